//! The best division of the crowd into two camps, where one passes its test. It is a table to look at, and no verdict:
//! a habit, such as marking only the plainest boundaries, can divide a crowd too.

use crowdseg_core::study::camps::{Camps, find};
use crowdseg_core::{Corpus, Progress};
use crowdseg_formats::{Kind, Table, row};

use crate::columns::{ANNOTATOR, P, columns};
use crate::questions::{Reads, Work};
use crate::{Analysis, Settings, Stage};

pub type Output = Option<Camps>;

pub(in crate::questions) const STAGE: Work =
    Work { label: "Looking for camps", needs: &[Stage::Consensus], reads: Reads::Votes };

pub(in crate::questions) fn inputs(settings: &Settings) -> impl PartialEq {
    (settings.nearness(), settings.seed)
}

/// Copies would be a camp of their own, so only those who count towards the consensus take part.
pub(in crate::questions) fn compute(analysis: &Analysis, progress: Progress) -> Output {
    let crowd = &analysis.consensus()?.model.crowd;
    let on_grid = analysis.settings().nearness().corpus_on_grid(analysis.corpus());
    let corpus = Corpus::new(on_grid.conversations.iter().map(|one| crowd.trusted(&crowd.distinct(one))));
    find(&corpus, &analysis.settings().for_study(), progress)
}

/// The camps with their members' names, if they are in and there are any.
fn named(analysis: &Analysis) -> Option<Camps> {
    let mut camps = Option::clone(analysis.camps()?)?;
    for member in camps.members.iter_mut().flatten() {
        *member = analysis.name(member);
    }
    Some(camps)
}

pub fn table(analysis: &Analysis) -> Table {
    let header = columns(&[
        ANNOTATOR,
        ("camp", "Camp", Kind::Count),
        ("within", "Near F1 among them", Kind::Decimals(3)),
        ("across", "Across the two", Kind::Decimals(3)),
        P,
    ]);
    let mut rows = Vec::new();
    if let Some(camps) = named(analysis) {
        for (side, members) in camps.members.iter().enumerate() {
            rows.extend(members.iter().map(|name| row![&**name, side + 1, camps.within[side], camps.across, camps.p]));
        }
    }
    Table::new("camps", header, rows)
}
