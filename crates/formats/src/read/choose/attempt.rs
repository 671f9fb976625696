//! A plan tried on the first rows of like tables, and the study that came of it.

use super::plan::Candidate;
use super::survey::{Survey, pointed};
use super::table::select;
use super::table::sheet::Sheet;
use super::{codes, forms, names};
use crate::read::agreement::Agreement;
use crate::read::parsed::ParsedFile;
use crate::read::study::Study;
use crate::{FileChoices, Form, MarkAt, Refusal};

/// Rival plans are tried on about this many cells, of at most so many files.
const CELLS: usize = 400_000;
const FILES: usize = 120;
const MOST_CANDIDATES: usize = 16;

pub(crate) struct Sample<'a> {
    tables: Vec<(Sheet, &'a ParsedFile)>,
    /// Whether that is every row of every table.
    pub is_whole: bool,
    pub stacked: Sheet,
    /// The rows of `stacked` that the user keeps.
    pub kept: Sheet,
    pub choices: FileChoices,
    /// Whether the user named a form, and did not merely point at columns that imply one.
    pub is_form_chosen: bool,
}

impl<'a> Sample<'a> {
    pub(crate) fn of(all: &[(&Sheet, &'a ParsedFile)]) -> Self {
        let mut rows_left = (CELLS / all[0].0.columns.len()).max(50);
        let most_rows = rows_left / all.len().min(8);
        let mut tables = Vec::new();
        for &(sheet, file) in all.iter().take(FILES) {
            if rows_left > 0 {
                let mut kept = sheet.clone();
                select::keep_chosen(&mut kept, &file.choices);
                tables.push((if sheet.len() <= most_rows { sheet.clone() } else { kept.head(most_rows) }, file));
                rows_left = rows_left.saturating_sub(sheet.len().min(most_rows));
            }
        }
        let is_whole = tables.len() == all.len() && all.iter().all(|(sheet, _)| sheet.len() <= most_rows);
        // One table's columns are surveyed on all its rows.
        let heads =
            Vec::from_iter(tables.iter().map(|(sheet, _)| if all.len() == 1 { all[0].0 } else { sheet }).cloned());
        let stacked = Sheet::stacked(&heads).unwrap_or_else(|_| heads[0].clone());
        let mut kept = stacked.clone();
        select::keep_chosen(&mut kept, &all[0].1.choices);
        Self {
            choices: pointed::resolve(&kept, &all[0].1.choices),
            is_form_chosen: all[0].1.choices.form.is_some(),
            tables,
            is_whole,
            stacked,
            kept,
        }
    }

    pub(crate) fn stem(&self) -> &str {
        self.tables[0].1.stem()
    }

    pub(crate) fn rows(&self) -> usize {
        self.tables.iter().map(|(sheet, _)| sheet.len()).sum()
    }

    /// The likeliest plans under some choices, the best first. `coded` are columns whose values those make labels of.
    pub(crate) fn candidates(&self, choices: &FileChoices, coded: &[usize]) -> Vec<Candidate> {
        let mut sheet = self.kept.clone();
        select::keep_chosen(&mut sheet, choices);
        if sheet.len() == 0 && self.stacked.len() > 0 {
            return Vec::new();
        }
        if choices.mark_value.is_some() || choices.values == Some(crate::Values::AnyText) {
            let chosen = if coded.is_empty() {
                codes::chosen_columns(&Survey::of(&sheet, choices, self.stem()))
            } else {
                coded.into()
            };
            select::recode(&mut sheet, &chosen, choices);
        }
        let mut candidates = forms::propose(&Survey::of(&sheet, choices, self.stem()));
        candidates.sort_by_key(|candidate| -candidate.score());
        // Trying a plan costs it at most a grave doubt, so one that is further behind cannot come into question.
        let best = candidates.first().map_or(0, Candidate::score);
        let is_stated = candidates.first().is_some_and(Candidate::is_stated);
        candidates.retain(|candidate| candidate.score() > best - if is_stated { 4 } else { 8 });
        candidates.truncate(MOST_CANDIDATES);
        candidates
    }
}

pub(crate) struct Attempt {
    pub candidate: Candidate,
    /// What it made of each table.
    pub read: Vec<Result<ParsedFile, Refusal>>,
    pub has_marks: bool,
    pub is_shared: bool,
    pub is_lone: bool,
    pub agreement: Agreement,
    /// Whether its lack of agreement is a reason to ask.
    pub is_like_chance: bool,
    pub oddity: Option<&'static str>,
    pub sign_of_starts: Option<&'static str>,
    pub signature: (u64, Option<Form>),
}

impl Attempt {
    pub(crate) fn of(mut candidate: Candidate, sample: &Sample) -> Self {
        let apply = |(sheet, file): &(Sheet, &ParsedFile)| forms::apply(sheet, &candidate.plan, file, &sample.choices);
        let read: Vec<_> = sample.tables.iter().map(apply).collect();
        let study = study(&read);
        let has_marks = study.has_marks();
        // The first rows of a long table may well be one person's, or have no mark.
        let is_by_place = matches!(candidate.plan.form, Form::Presses | Form::Marks);
        let is_silent = is_by_place && !has_marks && sample.rows() > 1;
        let oddity = study
            .doubt()
            .or(is_silent.then_some("nobody marks anything"))
            .filter(|_| sample.is_whole || !candidate.is_stated());
        let doubt = oddity.map(String::from);
        candidate = if (is_by_place || !has_marks) && !candidate.is_stated() {
            candidate.unless(doubt)
        } else {
            candidate.doubting(doubt)
        };
        let takes_ends = read.iter().flatten().any(|file| file.report.resolved.mark_at == Some(MarkAt::End));
        Self {
            has_marks,
            is_shared: study.is_shared() || !sample.is_whole,
            is_lone: study.is_lone(),
            agreement: study.agreement(),
            is_like_chance: false,
            oddity,
            sign_of_starts: study.sign_of_starts().filter(|_| takes_ends && sample.is_whole),
            signature: (study.signature(), Some(candidate.plan.form).filter(|_| !has_marks)),
            candidate,
            read,
        }
    }

    pub(crate) fn doubt(&mut self, doubt: &str) {
        self.candidate = self.candidate.clone().unless(Some(doubt.into()));
    }

    pub(crate) fn study(&self) -> Study<'_> {
        study(&self.read)
    }

    /// Why it fails, if it does on most tables. A slip in a few leaves only those out.
    pub(crate) fn failure(&self) -> Option<&Refusal> {
        let failures = || {
            self.read
                .iter()
                .filter_map(|read| read.as_ref().err())
                .filter(|it| it.choice != Some(crate::Choice::Keep) || self.read.len() == 1)
        };
        failures().next().filter(|_| failures().count() * 2 > self.read.len())
    }

    /// A plan that fails still counts: a slip in one cell must not hand the table to a worse one.
    pub(crate) fn score(&self) -> i32 {
        self.candidate.score() - i32::from(self.failure().is_some())
    }
}

fn study(read: &[Result<ParsedFile, Refusal>]) -> Study<'_> {
    names::study(&Vec::from_iter(read.iter().flatten()))
}
