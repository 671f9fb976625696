//! Which rows of a log are the experiment's own doing, such as instructions or a film's start, and no one's marks.

use std::collections::{BTreeMap, BTreeSet};

use super::draft::Draft;
use super::trend::{distinct, keyed_rows, variety};
use super::{KEYS, Survey};
use crate::Role;
use crate::read::words;
use crate::report::quoted;

/// A column with more values than this does not sort rows into kinds.
const MOST_KINDS: usize = 40;

/// How to leave such rows out.
pub(crate) struct Filter {
    pub keep: BTreeMap<String, BTreeSet<String>>,
    pub doubt: String,
}

/// The fewest columns by which to leave them out, if there are any. `time` is the column of the marks.
pub(crate) fn filter(draft: &Draft, time: usize) -> Option<Filter> {
    let survey = draft.survey;
    let sheet = survey.sheet;
    // A label track starts at 0, and its first and last labels are alike for everyone.
    let is_track =
        sheet.columns.len() < 5 && survey.rows().next().is_some_and(|row| sheet.number(row, time) == Some(0.0));
    let is_kinds = |&column: &usize| {
        let is_words =
            survey.profile(column).times == 0 && !survey.heading(column).is_empty() && !survey.holds_word_lists(column);
        let is_key = survey.hint(column).is_some_and(|hint| KEYS.contains(&hint.role) && hint.is_sure());
        is_words && !is_key && (2..=MOST_KINDS).contains(&variety(survey, column))
    };
    let columns = draft.open.iter().copied().chain(draft.column(Role::Description)).take(200).filter(is_kinds);
    let people = draft.columns(&[Role::Annotator]);
    let mut kinds = Vec::from_iter(columns.map(|column| (column, scripted_values(survey, column, &people, is_track))));
    let mut rows: Vec<u32> = survey.rows().collect();
    let mut found: Option<Filter> = None;
    loop {
        let dropped = |(column, scripted): &(usize, BTreeSet<String>)| {
            rows.iter().filter(|&&row| scripted.contains(&*sheet.text(row, *column))).count()
        };
        kinds.retain(|kind| (1..rows.len()).contains(&dropped(kind)));
        let Some((column, scripted)) = kinds.iter().rev().max_by_key(|kind| dropped(kind)).cloned() else {
            return found;
        };
        rows.retain(|&row| !scripted.contains(&*sheet.text(row, column)));
        let name = &sheet.columns[column].name;
        let example = quoted(scripted.last()?);
        let doubt = format!("some rows may not be marks, such as those with {example} in {}", quoted(name));
        let filter = found.get_or_insert(Filter { keep: BTreeMap::new(), doubt });
        filter.keep.insert(name.clone(), rows.iter().map(|&row| sheet.text(row, column).into()).collect());
    }
}

/// The values that come singly and as often for one person as for the next, or whose words say what they are.
fn scripted_values(survey: &Survey, column: usize, people: &[usize], is_track: bool) -> BTreeSet<String> {
    let sheet = survey.sheet;
    let mut counts = BTreeMap::<String, (hashbrown::HashMap<_, usize>, usize)>::new();
    let mut above = None;
    for (row, person) in keyed_rows(survey, people) {
        let (by_person, runs) = counts.entry(sheet.text(row, column).into()).or_default();
        *by_person.entry(person.clone()).or_default() += 1;
        let own = (person, sheet.id(row, column));
        *runs += usize::from(above.replace(own.clone()) != Some(own));
    }
    let crowd = distinct(survey, people);
    let is_press = |value: &String| words::is_press(value) || words::mentions(value, "space key response");
    let has_presses = counts.keys().any(is_press);
    // A key goes down and then up, each as often as the other, and only the first is the press.
    if let [(_, (down, runs)), (_, (up, _))] = Vec::from_iter(&counts)[..]
        && down == up
        && *runs > 5
        && *runs * 2 == survey.rows().len()
    {
        return survey.rows().skip(1).take(1).map(|row| sheet.text(row, column).into()).collect();
    }
    let values: BTreeSet<String> = counts.keys().cloned().collect();
    counts.retain(|value, (by_person, runs)| {
        let mut each: Vec<usize> = by_person.values().copied().collect();
        each.sort_unstable();
        let alike = each.iter().filter(|&&count| count == each[each.len() / 2]).count();
        let is_regular = crowd > 2 && alike * 5 >= crowd * 4 && each.iter().sum::<usize>() <= 2 * *runs && !is_track;
        let is_named = value.len() < 30
            && words::mentions(value, "start started stop end ended onset offset fixation instructions pause");
        is_regular || (has_presses && is_named)
    });
    // Presses are of few kinds, and have a word of their own.
    let rest = Vec::from_iter(values.iter().filter(|value| !counts.contains_key(*value)));
    if !counts.is_empty() && rest.iter().any(|value| is_press(value)) {
        values.iter().filter(|value| counts.contains_key(*value) || !is_press(value)).cloned().collect()
    } else if rest.len() <= 3 && rest.iter().any(|value| !value.is_empty()) {
        counts.into_keys().collect()
    } else {
        BTreeSet::new()
    }
}
