//! Answers as people type them: `Ann: 3, 7, 12`, a line each.

mod line;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use self::line::{answer, is_numbers, is_role, is_signed};
use crate::read::grid::Grid;
use crate::read::lines::filled_lines;
use crate::read::value;
use crate::report::quoted;
use crate::{Form, Refusal};

/// Chinese and Japanese keyboards type wide digits and signs.
fn narrowed(text: &str) -> Cow<'_, str> {
    const WIDE: std::ops::RangeInclusive<char> = '－'..='＝';
    const SHIFT: u32 = '０' as u32 - '0' as u32;
    if !text.chars().take(10_000).any(|letter| WIDE.contains(&letter)) {
        return text.into();
    }
    let narrow = |letter: char| char::from_u32(letter as u32 - SHIFT).unwrap_or(letter);
    text.chars().map(|letter| if WIDE.contains(&letter) { narrow(letter) } else { letter }).collect()
}

/// Whether the lines are one list with no name.
fn is_bare(lines: &[&str]) -> bool {
    // Numbers on lines of their own are a list only if they rise, which labels do not.
    let rises = lines.iter().map(|line| line.parse::<u32>().ok()).is_sorted_by(|a, b| a.is_some() && a < b)
        && lines.last() != Some(&"1");
    lines.iter().all(|line| is_numbers(line) && !line.contains('\t')) && (lines.len() == 1 || rises)
}

/// Whether the lines are named answers, and no rows of a table. `are_marks` if the user has said that they list marks.
fn are_answers(lines: &[&str], are_marks: bool) -> bool {
    let parted = || lines.iter().filter_map(|line| answer(line));
    let answers = Vec::from_iter(parted().filter(|(_, list)| is_numbers(list)));
    let blanks = parted().filter(|(_, list)| list.trim().is_empty() || value::is_empty_list(list.trim()));
    let others = lines.len() - answers.len() - blanks.filter(|(_, list)| !is_numbers(list)).count();
    let signed = lines.iter().filter(|line| is_signed(line)).count();
    if (are_marks && signed == lines.len()) || answers.len().min(signed) > others {
        return true;
    }
    // Without colons, a comma and a space tell a list from a row of a table.
    let has_commas = |list: &str| list.contains(", ") || (list.contains(',') && value::number(list.trim()).is_none());
    let has_tabs = lines.iter().any(|line| line.contains('\t'));
    others == 0
        && !answers.is_empty()
        && (answers.iter().any(|(_, list)| has_commas(list)) || (!has_tabs && are_spaced_lists(&answers, are_marks)))
}

/// The same for lines such as `Ann 2 6 10`.
fn are_spaced_lists(answers: &[(&str, &str)], are_marks: bool) -> bool {
    let names = BTreeSet::from_iter(answers.iter().map(|answer| answer.0));
    let has_name_each = names.len() == answers.len() && !names.iter().any(|name| is_role(name));
    let lengths = BTreeSet::from_iter(answers.iter().map(|(_, list)| list.split_whitespace().count()));
    let has_several = lengths.last().is_some_and(|&most| most > 1);
    if are_marks {
        return has_name_each || has_several;
    }
    let rises = |list: &str| {
        list.split_whitespace().map(|word| word.parse::<u32>().ok()).is_sorted_by(|a, b| a.is_some() && a < b)
    };
    let are_numbered = names.iter().all(|name| name.rsplit_once(' ').is_some_and(|(role, _)| is_role(role)));
    has_several && answers.iter().all(|(_, list)| rises(list)) && (lengths.len() > 1 || (has_name_each && are_numbered))
}

/// Such lines, or one bare list, as a table. `None` for any other text.
pub(crate) fn grid(text: &str, form: Option<Form>) -> Result<Option<Grid>, Refusal> {
    let text = &*narrowed(text);
    let sample = Vec::from_iter(filled_lines(text).take(200).map(|(_, line)| line));
    let is_bare = is_bare(&sample);
    let is_typed = is_bare || are_answers(&sample, form == Some(Form::Marks));
    if !is_typed || form.is_some_and(|form| !matches!(form, Form::Marks | Form::Lengths | Form::Rows | Form::Presses)) {
        return Ok(None);
    }
    let mut grid = Grid::default();
    grid.has_answers = true;
    grid.push_row(0, if is_bare { &["boundaries"][..] } else { &["boundaries", "annotator"] })?;
    let mut spellings = BTreeMap::new();
    for (number, line) in filled_lines(text) {
        let odd = || {
            Refusal::new(
                format!("{} has no name and colon", quoted(line)),
                "Write each answer like this: s1: 3, 7, 12.",
            )
        };
        let (name, list) = if is_bare { ("", line) } else { answer(line).ok_or_else(|| odd().at_row(number))? };
        let earlier = spellings.get(&name.trim().to_lowercase()).copied();
        if earlier.is_some() && !is_bare && !is_signed(line) && !list.contains(',') && !line.contains('\t') {
            let found = format!("{} comes twice, and the number after it may be part of the name", quoted(name));
            return Err(Refusal::new(found, "Put a colon after each name.").at_row(number));
        }
        spellings.insert(name.trim().to_lowercase(), earlier.unwrap_or(name));
        grid.push_row(number, [list, earlier.unwrap_or(name)])?;
    }
    Ok(Some(grid))
}
