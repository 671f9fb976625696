//! What kind of marks some columns hold, where the user has said only that the marks are in them.

use crate::read::choose::table::profile::{Profile, SAMPLE};
use crate::read::choose::table::sheet::Sheet;
use crate::read::words;
use crate::{FileChoices, Form, Role};

/// Whole numbers of this size are more likely milliseconds than utterances.
const MANY_UTTERANCES: f64 = 20_000.0;

/// The choices with [`Role::Marks`] made into the roles that the values bear out.
pub(crate) fn resolve(sheet: &Sheet, choices: &FileChoices) -> FileChoices {
    let mut resolved = choices.clone();
    let is_pointed = |&column: &usize| choices.role(&sheet.columns[column].name) == Some(Role::Marks);
    let columns: Vec<usize> = (0..sheet.columns.len()).filter(is_pointed).collect();
    let profiles = Vec::from_iter(columns.iter().take(60).map(|&column| Profile::of(sheet, column, &[], SAMPLE)));
    let are_codes = choices.mark_value.is_some() || choices.values.is_some();
    let is_places =
        |own: &Profile| own.is_times() && !own.is_like_labels() && (own.has_lists() || own.repeats * 2 < own.filled);
    let has_places = !are_codes
        && (profiles.iter().filter(|own| own.filled > 0).all(is_places)
            || profiles.iter().any(|own| own.fractions > 0 && own.largest > 10.0));
    let is_timed = choices.time_unit.is_some()
        || columns.iter().any(|&column| words::is_time(&sheet.columns[column].heading))
        || profiles.iter().any(|own| own.fractions > own.lists || own.largest > MANY_UTTERANCES);
    let is_before = |first: usize, second: usize| {
        let pair = |row: u32| Some((sheet.number(row, first)?, sheet.number(row, second)?));
        let is_whole = profiles[0].filled == profiles[1].filled && !profiles[0].has_lists();
        is_whole && sheet.rows().take(SAMPLE).filter_map(pair).all(|(start, end)| start <= end)
    };
    let is_annotator =
        |column: &super::Column| column.hint.is_some_and(|hint| hint.role == Role::Annotator && hint.is_sure());
    let has_people_in_rows = choices.roles.values().any(|&role| role == Role::Annotator)
        || (sheet.height() < columns.len() || sheet.columns.iter().any(is_annotator));
    let roles = match columns[..] {
        [first, second] if has_places && (is_before(first, second) || is_before(second, first)) => {
            resolved.form = Some(Form::Segments);
            let [start, end] = if is_timed { [Role::Start, Role::End] } else { [Role::First, Role::Last] };
            if is_before(first, second) { [start, end] } else { [end, start] }
        }
        _ if has_places => [if is_timed { Role::Time } else { Role::List }; 2],
        [_] => [Role::Label; 2],
        _ if has_people_in_rows => [Role::Site; 2],
        _ => {
            resolved.form = Some(Form::Wide);
            [Role::Labels; 2]
        }
    };
    for (&column, role) in columns.iter().zip(roles.into_iter().cycle()) {
        resolved.roles.insert(sheet.columns[column].name.clone(), role);
    }
    resolved
}
