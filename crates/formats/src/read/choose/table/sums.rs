//! Columns of a wide table that are computed from the annotators' columns.
use hashbrown::HashMap;

use super::profile::Profile;
use super::sheet::Sheet;
use crate::Role;
use crate::read::words;

/// Each attempt reads the whole table, and a table of weights has thousands of columns that are not binary.
const TRIALS: usize = 40;

/// Among `open` columns, those that are a sum or mean of annotators, are named so, or follow from such a sum.
pub(crate) fn find(sheet: &Sheet, open: &[(usize, Profile)]) -> Vec<usize> {
    let is_named = |column: usize| words::is_sum(&sheet.columns[column].heading);
    let voters: Vec<usize> =
        sheet.columns_with(&[Role::Labels]).into_iter().filter(|&column| !is_named(column)).collect();
    let mut sums: Vec<usize> =
        open.iter().map(|&(column, _)| column).filter(|&column| is_named(column) && !voters.is_empty()).collect();
    let numeric = open.iter().rev().filter(|(_, profile)| !profile.is_binary() && profile.numbers * 2 > profile.filled);
    for &(column, _) in numeric.take(TRIALS) {
        let others: Vec<usize> = voters.iter().copied().filter(|&other| other != column).collect();
        let Some(terms) = terms(sheet, column, &others) else {
            sums.extend(adds_up_some(sheet, column, others).then_some(column));
            continue;
        };
        sums.push(column);
        let outside = open
            .iter()
            .map(|&(other, _)| other)
            .filter(|other| others.binary_search(other).is_ok() && terms.binary_search(other).is_err());
        let is_reference = |other: usize| words::is_reference(&sheet.columns[other].heading);
        sums.extend(outside.filter(|&other| !is_reference(other) && follows_from(sheet, other, column)));
    }
    sums.sort();
    sums.dedup();
    sums
}

/// The columns that are 1 just where enough annotators marked: a gold standard made by a vote. A careful annotator's
/// column can be like that too, so one of theirs needs a heading that says otherwise.
pub(crate) fn vote_rules(sheet: &Sheet) -> Vec<usize> {
    let is_named = |&column: &usize| words::is_verdict(&sheet.columns[column].heading);
    let (mut candidates, voters): (Vec<usize>, Vec<usize>) =
        sheet.columns_with(&[Role::Labels]).into_iter().partition(is_named);
    candidates.extend(sheet.columns_with(&[Role::Sum]));
    candidates.truncate(TRIALS);
    if candidates.is_empty() || voters.len() < 2 {
        return Vec::new();
    }
    let is_mark = |row: u32, column: usize| sheet.value(row, column).label() == Some(true);
    let votes = Vec::from_iter(sheet.rows().map(|row| voters.iter().filter(|&&voter| is_mark(row, voter)).count()));
    let is_rule = |&column: &usize| {
        let mut least_accepted = None;
        let mut most_refused = None;
        for (row, &votes) in sheet.rows().zip(&votes) {
            let value = sheet.value(row, column);
            match value.label() {
                Some(true) => least_accepted = Some(votes.min(least_accepted.unwrap_or(votes))),
                None if !value.is_absent() => return false,
                _ => most_refused = most_refused.max(Some(votes)),
            }
        }
        most_refused.is_some() && most_refused < least_accepted
    };
    candidates.retain(is_rule);
    candidates.sort();
    candidates
}

/// A run of two or more of `others` whose sum or mean is `column` in every row.
fn terms<'a>(sheet: &Sheet, column: usize, others: &'a [usize]) -> Option<&'a [usize]> {
    let count = others.len();
    let beside = others.partition_point(|&other| other < column);
    let runs = (0..=count).flat_map(|edge| [(0, edge), (edge, count), (edge, beside), (beside, edge)]);
    let mut viable: Vec<_> =
        runs.filter(|(from, to)| from + 2 <= *to).flat_map(|run| [(run, false), (run, true)]).collect();
    let mut running = Vec::new();
    for row in sheet.rows() {
        let Some(target) = sheet.value(row, column).amount() else { continue };
        running.clear();
        running.push((0.0, 0.0));
        running.extend(others.iter().scan((0.0, 0.0), |(sum, judged), &other| {
            if let Some(amount) = sheet.value(row, other).amount() {
                *sum += amount;
                *judged += 1.0;
            }
            Some((*sum, *judged))
        }));
        viable.retain(|&((from, to), is_mean)| {
            let (sum, judged): (f64, f64) = (running[to].0 - running[from].0, running[to].1 - running[from].1);
            // A mean may be rounded to two places, and may count blanks as 0.
            let is_near = |value: f64| (value - target).abs() < 0.0051;
            if is_mean { is_near(sum / judged.max(1.0)) || is_near(sum / (to - from) as f64) } else { is_near(sum) }
        });
        if viable.is_empty() {
            return None;
        }
    }
    viable.iter().map(|&((from, to), _)| &others[from..to]).max_by_key(|run| run.len())
}

/// Whether `column` is the sum or mean of those of `others` that are 0 wherever it is: a group's, wherever they stand.
fn adds_up_some(sheet: &Sheet, column: usize, mut others: Vec<usize>) -> bool {
    let amount = |row: u32, column: usize| sheet.value(row, column).amount().unwrap_or(0.0);
    for row in sheet.rows().filter(|&row| amount(row, column) == 0.0) {
        others.retain(|&other| amount(row, other) == 0.0);
    }
    let sum = |row: u32| others.iter().map(|&other| amount(row, other)).sum::<f64>();
    let divisor =
        (sheet.rows().map(sum).sum::<f64>() / sheet.rows().map(|row| amount(row, column)).sum::<f64>()).round();
    others.len() > 1 && sheet.rows().all(|row| (sum(row) / divisor - amount(row, column)).abs() < 0.0051)
}

/// Whether `column` varies, and is the same wherever `sum` is: a threshold of it, for one.
fn follows_from(sheet: &Sheet, column: usize, sum: usize) -> bool {
    let mut seen = HashMap::new();
    let is_function = sheet
        .rows()
        .all(|row| *seen.entry(sheet.id(row, sum)).or_insert(sheet.id(row, column)) == sheet.id(row, column));
    is_function && seen.values().any(|id| Some(id) != seen.values().next())
}
