//! SALAMI's levels, of which one listener has a file each.

use std::collections::BTreeSet;

use super::columns::{GRAIN, salami_level};
use crate::read::parsed::ParsedFile;
use crate::{FileChoices, Reading};

/// Of SALAMI's files for one listener the coarsest is read, unless the user says otherwise.
pub(crate) fn keep_one_level(parsed_files: &mut [ParsedFile]) {
    let level = |parsed: &ParsedFile| salami_level(&parsed.path).map(String::from);
    let levels = BTreeSet::from_iter(parsed_files.iter().filter_map(level));
    let only = |levels: &[&str]| FileChoices {
        keep: [(GRAIN.into(), levels.iter().map(|&it| it.into()).collect())].into(),
        ..FileChoices::default()
    };
    let offer = |sentence: &str, levels: &[&str]| Reading {
        sentence: sentence.into(),
        choices: only(levels),
        ..Reading::default()
    };
    for parsed in parsed_files
        .iter_mut()
        .filter(|parsed| levels.len() > 1 && levels.contains("uppercase") && level(parsed).is_some())
    {
        if parsed.choices.kept(GRAIN).is_none() && parsed.choices.role(GRAIN).is_none() {
            parsed.choices.overlay(&only(&["uppercase"]));
            let others = [
                ("lowercase", offer("Only the fine sections, in lower case.", &["lowercase"])),
                (
                    "lowercase",
                    offer("The coarse and the fine sections, as two conditions.", &["uppercase", "lowercase"]),
                ),
                ("functions", offer("Only the sections by function, such as verse and chorus.", &["functions"])),
            ];
            parsed.report.readings =
                others.into_iter().filter(|(level, _)| levels.contains(*level)).map(|(_, offer)| offer).collect();
        }
    }
}
