//! Answers as people type them: `Ann: 3, 7, 12`, a line each.

use crate::read::grid::Grid;
use crate::read::lines::filled_lines;
use crate::read::value;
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
    // With no colon, the list starts at the word before its first comma.
    let (name, list) = match line.split_once('\t') {
        Some((name, list)) => (name, list),
        None => line.split_at(
            line[..line
                .match_indices([',', ';'])
                .map(|(at, _)| at)
                .find(|&at| line[..at].ends_with(|last: char| last.is_ascii_digit()))
                .unwrap_or(line.len())]
                .trim_end()
                .rfind(' ')?,
        ),
    };
    (name.contains(char::is_alphabetic)
        && !name.contains(';')
        && !name.replace(", ", "").contains(',')
        && !list.contains('\t'))
    .then_some((name, list))
}

/// Such lines, or one bare list, as a table. `None` for any other text.
pub(crate) fn grid(text: &str, form: Option<Form>) -> Result<Option<Grid>, Refusal> {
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
    let is_typed =
        is_bare || (answers > others && (sample().filter(|line| is_signed(line)).count() > others || has_lists()));
    if !is_typed || form.is_some_and(|form| !matches!(form, Form::Marks | Form::Lengths | Form::Rows | Form::Presses)) {
        return Ok(None);
    }
    let mut grid = Grid::default();
    grid.has_answers = true;
    grid.push_row(0, if is_bare { &["boundaries"][..] } else { &["boundaries", "annotator"] })?;
    for (number, line) in filled_lines(text) {
        let odd = || {
            Refusal::new(
                format!("{} has no name and colon", quoted(line)),
                "Write each answer like this: s1: 3, 7, 12.",
            )
        };
        let (name, list) = if is_bare { ("", line) } else { answer(line).ok_or_else(|| odd().at_row(number))? };
        grid.push_row(number, [list, name])?;
    }
    Ok(Some(grid))
}
