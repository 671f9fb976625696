//! Tries every plan that could hold, and takes a clear winner or asks.

use super::plan::{Candidate, Evidence, Plan, Support};
use super::sheet::Sheet;
use super::survey::Survey;
use super::{forms, outcome};
use crate::read::parsed::ParsedFile;
use crate::report::listed;
use crate::{Choice, FileChoices, Note, Reading, Refusal, Role, Values};

const MOST_ATTEMPTS: usize = 8;
const MOST_READINGS: usize = 3;
/// Rival plans are tried on the first rows only, which hold about this many cells.
const ATTEMPT_CELLS: usize = 400_000;

/// What became of a table once its plans were weighed.
pub(crate) struct Weighed {
    /// The plan that was taken, or else the likeliest.
    pub plan: Option<Plan>,
    pub read: Result<ParsedFile, Refusal>,
    /// What to choose from, where it is refused.
    pub readings: Vec<Reading>,
}

/// A candidate, and what came of applying it.
struct Attempt {
    candidate: Candidate,
    read: Result<ParsedFile, Refusal>,
}

impl Attempt {
    fn of(candidate: Candidate, sheet: &Sheet, file: &ParsedFile) -> Self {
        let read = forms::apply(sheet, &candidate.plan, file);
        let doubt = read.as_ref().ok().and_then(outcome::doubt).map(String::from);
        Self { candidate: candidate.doubting(doubt), read }
    }

    /// A plan that fails still counts: a slip in one cell must not hand the table to a worse one.
    fn score(&self) -> i32 {
        self.candidate.evidence.score() - i32::from(self.read.is_err())
    }

    fn comes_to_the_same(&self, other: &Self) -> bool {
        matches!((&self.read, &other.read), (Ok(own), Ok(other)) if own.parts == other.parts)
    }
}

/// `file` gives the name, the user's choices and the running totals.
pub(crate) fn weigh(sheet: &Sheet, file: &ParsedFile) -> Weighed {
    let candidates = candidates(sheet, file, &file.choices);
    let attempt_rows = (ATTEMPT_CELLS / sheet.columns.len()).max(50);
    let is_sampled = sheet.len() > attempt_rows && candidates.len() > 1;
    let sample = sheet.head(attempt_rows);
    let mut attempts = ranked(candidates, if is_sampled { &sample } else { sheet }, file);
    if attempts.is_empty() {
        let refusal = match file.choices.form {
            Some(form) => crate::read::not_of_form(form),
            None if sheet.len() == 0 => forms::no_rows(),
            None => unknown_shape(sheet),
        };
        return Weighed { plan: None, read: Err(refusal), readings: Vec::new() };
    }
    let is_clear = is_clear(&attempts, &file.choices);
    if is_clear && is_sampled {
        let mut best = attempts[0].candidate.clone();
        best.evidence
            .doubts
            .retain(|doubt| Some(doubt.as_str()) != attempts[0].read.as_ref().ok().and_then(outcome::doubt));
        attempts[0] = Attempt::of(best, sheet, file);
    }
    let plan = Some(attempts[0].candidate.plan.clone());
    let is_far_fetched = attempts[0].candidate.evidence.support == Support::Possible && file.choices.form.is_none();
    let refusal = match &attempts[0].read {
        Ok(_) if is_clear => {
            return Weighed { plan, read: with_cautions(attempts.swap_remove(0)), readings: Vec::new() };
        }
        Ok(_) if is_far_fetched && sheet.len() == 1 => unknown_shape(sheet),
        Ok(_) => question(&attempts),
        // A cell that does not fit a far-fetched plan is not what is wrong.
        Err(refusal) if is_far_fetched && !refusal.place.is_empty() => unknown_shape(sheet),
        Err(refusal) => refusal.clone(),
    };
    if attempts[0].read.is_err() {
        let failed = attempts.remove(0);
        // Only a plan that would do by itself is worth offering in the place of one that the table seems meant for.
        attempts.extend(other_values(&failed, &sample, file));
        attempts.retain(|attempt| {
            attempt.score() >= Evidence::ENOUGH
                && attempt.read.as_ref().is_ok_and(|read| outcome::doubt(read).is_none())
        });
    }
    attempts.retain(|attempt| attempt.read.is_ok());
    attempts.truncate(MOST_READINGS);
    let is_partial = is_sampled || (sheet.len() > attempt_rows && refusal.choice == Some(Choice::Values));
    let readings =
        attempts.iter().filter_map(|attempt| reading(attempt, &attempts, &sample, file, is_partial)).collect();
    Weighed { plan, read: Err(refusal), readings }
}

/// The likeliest plans, the best first.
fn candidates(sheet: &Sheet, file: &ParsedFile, choices: &FileChoices) -> Vec<Candidate> {
    let mut candidates = forms::propose(&Survey::of(sheet, choices, file.stem()));
    candidates.sort_by_key(|candidate| -candidate.evidence.score());
    // Trying a plan costs it at most a doubt, so one that is further behind cannot come into question.
    let best = candidates.first().map_or(0, |best| best.evidence.score());
    candidates.retain(|candidate| candidate.evidence.score() > best - 3 - Evidence::CLEAR_LEAD);
    candidates.truncate(MOST_ATTEMPTS);
    candidates
}

/// Each candidate tried, the best first, and without those that come to the same as a better one.
fn ranked(candidates: Vec<Candidate>, sheet: &Sheet, file: &ParsedFile) -> Vec<Attempt> {
    let mut attempts: Vec<Attempt> =
        candidates.into_iter().map(|candidate| Attempt::of(candidate, sheet, file)).collect();
    attempts.sort_by_key(|attempt| -attempt.score());
    let mut distinct = Vec::<Attempt>::new();
    for attempt in attempts {
        if !distinct.iter().any(|known| known.comes_to_the_same(&attempt)) {
            distinct.push(attempt);
        }
    }
    distinct
}

fn is_clear(attempts: &[Attempt], choices: &FileChoices) -> bool {
    let best = attempts[0].score();
    let has_rival = attempts[1..].iter().any(|other| other.read.is_ok() && other.score() > best - Evidence::CLEAR_LEAD);
    attempts[0].read.is_ok() && !has_rival && (best >= Evidence::ENOUGH || choices.form.is_some())
}

fn with_cautions(attempt: Attempt) -> Result<ParsedFile, Refusal> {
    let mut parsed = attempt.read?;
    attempt.candidate.evidence.doubts.into_iter().for_each(|doubt| parsed.note(Note::new(doubt).caution()));
    Ok(parsed)
}

fn question(attempts: &[Attempt]) -> Refusal {
    let ways = attempts.iter().filter(|attempt| attempt.read.is_ok()).count();
    let refusal = match (attempts[0].candidate.evidence.doubts.first(), ways) {
        (Some(doubt), 1) => Refusal::new(doubt, "Correct the file, say which column is what, or take this reading."),
        (Some(doubt), _) => Refusal::new(doubt, "Choose the reading that is meant."),
        (None, 1) => Refusal::new("the headings do not say which column is what", "Take this reading if it is right."),
        (None, _) => Refusal::new("the table can be read in more than one way", "Choose the reading that is meant."),
    };
    refusal.settled_by(Choice::Roles)
}

fn unknown_shape(sheet: &Sheet) -> Refusal {
    let names: Vec<&str> = sheet.columns.iter().map(|column| column.name.as_str()).collect();
    let remedy =
        "Use headings such as conversation, annotator, and utterance and label or time; or say which column is what.";
    Refusal::new(format!("a table in a shape that is not known, with {}", listed("column", &names)), remedy)
        .settled_by(Choice::Roles)
}

/// Where a plan failed on a number that is no label, the same plan with other meanings for the numbers.
fn other_values(failed: &Attempt, sample: &Sheet, file: &ParsedFile) -> Vec<Attempt> {
    let is_about_values = failed.read.as_ref().is_err_and(|refusal| refusal.choice == Some(Choice::Values));
    let with_values = |values: Values| {
        let mut candidate = failed.candidate.clone();
        candidate.plan.values = Some(values);
        Attempt::of(candidate, sample, file)
    };
    // Where most cells are 0, they are no segments' numbers.
    let columns = sample.cast(&failed.candidate.plan.roles).columns_with(&[Role::Label, Role::Labels, Role::Site]);
    let cells = || {
        sample.rows().take(200).flat_map(|row| columns.iter().map(move |&column| sample.value(row, column).amount()))
    };
    let is_sparse = cells().filter(|amount| amount.is_none_or(|amount| amount == 0.0)).count() * 2 > cells().count();
    let values = if is_sparse { &[Values::AboveZero][..] } else { &[Values::AboveZero, Values::SegmentNumbers] };
    values.iter().copied().filter(|_| is_about_values).map(with_values).collect()
}

fn reading(attempt: &Attempt, all: &[Attempt], sample: &Sheet, file: &ParsedFile, is_partial: bool) -> Option<Reading> {
    let plan = &attempt.candidate.plan;
    let parsed = attempt.read.as_ref().ok()?;
    let summary = outcome::summary(parsed);
    Some(Reading {
        sentence: plan.sentence(sample),
        outcome: if is_partial { format!("{summary}, in the first {} rows", sample.len()) } else { summary },
        choices: choices_for(plan, all, sample, file),
        strips: parsed.parts.first().map(outcome::strips).unwrap_or_default(),
    })
}

/// The fewest choices with which a plan wins clearly.
fn choices_for(plan: &Plan, rivals: &[Attempt], sample: &Sheet, file: &ParsedFile) -> FileChoices {
    let is_contested =
        |column: usize| rivals.iter().any(|other| other.candidate.plan.roles[column] != plan.roles[column]);
    let is_used = |column: usize| plan.roles[column] != Role::Ignored || is_contested(column);
    let choices = |is_set: &dyn Fn(usize) -> bool, states_form: bool| {
        let columns = (0..plan.roles.len()).filter(|&column| is_set(column));
        FileChoices {
            form: states_form.then_some(plan.form),
            roles: columns.map(|column| (sample.columns[column].name.clone(), plan.roles[column])).collect(),
            values: plan.values,
            time_unit: plan.time_unit,
            ..FileChoices::default()
        }
    };
    let wins = |choices: &FileChoices| {
        let mut file = file.blank();
        file.choices.overlay(choices);
        let attempts = ranked(candidates(sample, &file, &file.choices), sample, &file);
        let is_plan =
            |best: &Attempt| (best.candidate.plan.form, &best.candidate.plan.roles) == (plan.form, &plan.roles);
        attempts.first().is_some_and(is_plan) && is_clear(&attempts, &file.choices)
    };
    let shorter = [
        choices(&|_| false, false),
        choices(&is_contested, false),
        choices(&is_contested, true),
        choices(&is_used, true),
    ];
    shorter.into_iter().find(wins).unwrap_or_else(|| choices(&|_| true, true))
}
