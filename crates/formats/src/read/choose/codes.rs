//! Labels in other codes than yes and no: any two values, such as да and нет or 1 and 2, or any text among blanks.

use std::collections::BTreeMap;

use super::survey::Survey;
use crate::read::value::Value;
use crate::{FileChoices, Role, Values};

/// Some columns, and a choice under which they would hold labels.
pub(crate) struct Coding {
    pub columns: Vec<usize>,
    pub rules: FileChoices,
}

/// The likelier first: that the rarer value is the mark.
pub(crate) fn codings(survey: &Survey) -> Vec<Coding> {
    let sheet = survey.sheet.head(5_000);
    let is_open = |&column: &usize| {
        let may_be_labels =
            survey.named[column].is_none_or(|role| [Role::Label, Role::Labels, Role::Site].contains(&role));
        may_be_labels && (sheet.heading_line.is_none() || !survey.heading(column).is_empty())
    };
    let few = (0..sheet.columns.len()).filter(is_open).filter_map(|column| Some((column, sheet.values(column, 3)?)));
    let present = |(column, mut values): (usize, Vec<String>)| {
        values.retain(|value| !Value::of(value).is_absent());
        values.sort();
        (column, values)
    };
    let few: Vec<(usize, Vec<String>)> = few.map(present).filter(|(_, values)| values.len() < 3).collect();
    // A group or a condition has two values too, but keeps to one for many rows.
    let changes = |column: usize| {
        sheet
            .rows()
            .zip(sheet.rows().skip(1))
            .filter(|&(above, row)| sheet.id(above, column) != sheet.id(row, column))
            .count()
    };
    let mut pairs = BTreeMap::<&[String], usize>::new();
    for (column, values) in few.iter().filter(|(_, values)| {
        values.len() == 2 && values[0] != "0" && values.iter().any(|it| Value::of(it).label().is_none())
    }) {
        let rarer =
            values.iter().map(|value| sheet.rows().filter(|&row| sheet.text(row, *column) == **value).count()).min();
        *pairs.entry(values).or_default() +=
            Some(changes(*column)).filter(|&changes| Some(changes) >= rarer).unwrap_or(0).saturating_sub(1);
    }
    if let Some((pair, _)) = pairs.into_iter().filter(|&(_, changes)| changes > 1).max_by_key(|&(_, changes)| changes) {
        let columns = Vec::from_iter(
            few.iter()
                .filter(|(_, values)| !values.is_empty() && values.iter().all(|it| pair.contains(it)))
                .map(|(column, _)| *column),
        );
        let count = |value: &&String| {
            sheet
                .rows()
                .flat_map(|row| columns.iter().map(move |&column| (row, column)))
                .filter(|&(row, column)| sheet.text(row, column) == **value)
                .count()
        };
        let mut marks: Vec<&String> = pair.iter().collect();
        marks.sort_by_key(count);
        let coding = |mark: &String| Coding {
            columns: columns.clone(),
            rules: FileChoices { mark_value: Some(mark.clone()), ..FileChoices::default() },
        };
        return marks.into_iter().map(coding).collect();
    }
    let is_ticked = |(column, values): &&(usize, Vec<String>)| {
        values.len() == 1 && survey.profile(*column).blanks > 0 && survey.profile(*column).is_prose()
    };
    let columns = Vec::from_iter(few.iter().filter(|(_, values)| values.len() < 2).map(|(column, _)| *column));
    let rules = FileChoices { values: Some(Values::AnyText), ..FileChoices::default() };
    Vec::from_iter((few.iter().filter(is_ticked).count() > 1).then_some(Coding { columns, rules }))
}

/// The columns to which the user's choice of a mark applies: those said to hold labels, or else those that could.
pub(crate) fn chosen_columns(survey: &Survey) -> Vec<usize> {
    let is_labels = |&column: &usize| {
        survey.is_fixed(column)
            && survey.named[column].is_some_and(|role| [Role::Label, Role::Labels, Role::Site].contains(&role))
    };
    let stated: Vec<usize> = (0..survey.named.len()).filter(is_labels).collect();
    let named = || survey.named.iter().position(|&role| role == Some(Role::Label)).map(|column| vec![column]);
    if stated.is_empty() {
        codings(survey).pop().map(|coding| coding.columns).or_else(named).unwrap_or_default()
    } else {
        stated
    }
}
