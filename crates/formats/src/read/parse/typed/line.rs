//! Where the name ends in one typed line, and the list begins.

use crate::read::{value, words};

/// A line's name and what follows it.
pub(super) fn answer(line: &str) -> Option<(&str, &str)> {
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
    // The dash of `Ann - 3, 6`, which is not that of `Ann 1 - 3`.
    let is_name = |name: &str| name.rsplit_once(' ').is_none_or(|(role, last)| is_role(role) || !is_numbers(last));
    let dashed = [" - ", " – "].iter().find_map(|dash| line.split_once(dash)).filter(|(name, _)| is_name(name));
    let (name, list) = match line.split_once('\t').or(dashed) {
        Some((name, list)) => (name, list),
        None => line.split_at(start_of_list(line)?),
    };
    (name.contains(char::is_alphabetic)
        && !name.contains(';')
        && !name.replace(", ", "").contains(',')
        && !list.contains('\t'))
    .then_some((name, list))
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
pub(super) fn is_role(word: &str) -> bool {
    words::among(&word.to_lowercase(), "student pupil person participant subject annotator coder rater group team")
}

fn is_item(item: &str) -> bool {
    item.parse::<u32>().is_ok()
        || value::range(item).is_some()
        || (item.contains([':', '.', ',']) && value::seconds(item).is_some())
}

pub(super) fn is_numbers(list: &str) -> bool {
    let mut items = value::list_items(list).peekable();
    items.peek().is_some() && items.all(is_item)
}

/// Whether a colon or the like follows the name.
pub(super) fn is_signed(line: &str) -> bool {
    answer(line).is_some_and(|(name, _)| line[name.len()..].trim_start().starts_with([':', '=', '-', '–']))
}
