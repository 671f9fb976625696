//! Answers as people type them: `Ann: 3, 7, 12`, a line each.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use crate::read::grid::Grid;
use crate::read::lines::filled_lines;
use crate::read::{value, words};
use crate::report::quoted;
use crate::{Form, Refusal};

fn is_item(item: &str) -> bool {
    item.parse::<u32>().is_ok()
        || value::range(item).is_some()
        || (item.contains([':', '.', ',']) && value::seconds(item).is_some())
}

fn is_numbers(list: &str) -> bool {
    let mut items = value::list_items(list).peekable();
    items.peek().is_some() && items.all(is_item)
}

/// With no colon, a list starts at the word before its first comma, and else with the numbers that end the line.
fn start_of_list(line: &str) -> Option<usize> {
    let mut commas = line.match_indices([',', ';']).map(|(at, _)| at);
    let comma = commas.find(|&at| line[..at].ends_with(|last: char| last.is_ascii_digit()));
    let word = line[..comma.unwrap_or(line.len())].trim_end().rfind(' ')?;
    if comma.is_some() || !is_numbers(&line[word..]) {
        return Some(word);
    }
    let numbers = line.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == ' ').len();
    let start = line[numbers..].find(' ').map_or(word, |space| numbers + space);
    let list = line[start..].trim_start();
    let after_number = list.find(' ').map(|space| line.len() - list.len() + space);
    Some(after_number.filter(|_| is_role(&line[..start])).unwrap_or(start))
}

/// Whether a word is no name without a number, as in `Student 1 2 6`.
fn is_role(word: &str) -> bool {
    words::among(&word.to_lowercase(), "student pupil person participant subject annotator coder rater group team")
}

/// Whether lines such as `Ann 2 6 10` are answers, and no rows of a table.
fn are_spaced_lists<'a>(lines: impl Iterator<Item = &'a str>, form: Option<Form>) -> bool {
    let mut lengths = BTreeSet::new();
    let mut names = Vec::new();
    for (name, list) in lines.filter_map(answer) {
        let numbers =
            Vec::from_iter(list.split(' ').filter(|word| !word.is_empty()).map(|word| word.parse::<u32>().ok()));
        if !numbers.is_sorted_by(|a, b| a.is_some() && a < b) {
            return false;
        }
        lengths.insert(numbers.len());
        names.push(name);
    }
    let is_numbered = |name: &&str| name.rsplit_once(' ').is_some_and(|(role, _)| is_role(role));
    let are_numbered = names.iter().all(is_numbered) && BTreeSet::from_iter(&names).len() == names.len();
    let has_several = lengths.last().is_some_and(|&most| most > 1);
    (has_several && (lengths.len() > 1 || are_numbered || form == Some(Form::Marks)))
        || (are_numbered && form == Some(Form::Marks))
}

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

/// A line's name and what follows it.
fn answer(line: &str) -> Option<(&str, &str)> {
    // The colon of `0:06` has digits on both sides, and that of `s1:3` has a name before them.
    let is_in_time = |at: usize| {
        let before = line[..at].trim_end_matches(|last: char| last.is_ascii_digit());
        before.len() < at
            && !before.ends_with(char::is_alphabetic)
            && line[at + 1..].starts_with(|first: char| first.is_ascii_digit())
    };
    if let Some((at, _)) = line.match_indices([':', '=']).find(|&(at, sign)| sign == "=" || !is_in_time(at)) {
        let name = &line[..at];
        let list = &line[at + 1..];
        let is_table =
            name.contains([';', '\t']) || name.matches(',').count() > 1 || name.replace(", ", "").contains(',');
        return (!is_table).then_some((name, list));
    }
    let (name, list) = match line.split_once('\t') {
        Some((name, list)) => (name, list),
        None => line.split_at(start_of_list(line)?),
    };
    (name.contains(char::is_alphabetic)
        && !name.contains(';')
        && !name.replace(", ", "").contains(',')
        && !list.contains('\t'))
    .then_some((name, list))
}

/// Such lines, or one bare list, as a table. `None` for any other text.
pub(crate) fn grid(text: &str, form: Option<Form>) -> Result<Option<Grid>, Refusal> {
    let text = &*narrowed(text);
    let sample = || filled_lines(text).take(200).map(|(_, line)| line);
    // Numbers on lines of their own are a list only if they rise, which labels do not.
    let rises = || {
        sample().map(|line| line.parse::<u32>().ok()).is_sorted_by(|a, b| a.is_some() && a < b)
            && sample().last() != Some("1")
    };
    let is_bare = sample().all(|line| is_numbers(line) && !line.contains('\t')) && (sample().count() == 1 || rises());
    let is_signed = |line: &str| answer(line).is_some_and(|(name, _)| line[name.len()..].starts_with([':', '=']));
    let is_list = |line: &&str| answer(line).is_some_and(|(_, list)| is_numbers(list));
    let is_blank =
        |line: &&str| answer(line).is_some_and(|(_, list)| list.trim().is_empty() || value::is_empty_list(list.trim()));
    let answers = sample().filter(is_list).count();
    let others = sample().filter(|line| !is_list(line) && !is_blank(line)).count();
    // Without colons, only a comma and a space tell a list from a row of a table.
    let has_lists = || {
        others == 0
            && sample().any(|line| {
                is_list(&line)
                    && answer(line).is_some_and(|(_, list)| {
                        list.contains(", ") || (list.contains(',') && value::number(list.trim()).is_none())
                    })
            })
    };
    let has_spaced_lists = || others == 0 && !text.contains('\t') && are_spaced_lists(sample(), form);
    let has_signs = sample().filter(|line| is_signed(line)).count() > others;
    let is_typed = is_bare || (answers > others && (has_signs || has_lists() || has_spaced_lists()));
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
