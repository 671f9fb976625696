//! Like tables, stacked and read by one plan.

use std::collections::{BTreeMap, BTreeSet};

use super::forms;
use super::plan::Plan;
use super::survey::tools;
use super::table::fact_columns::FactColumns;
use super::table::profile::Profile;
use super::table::sheet::{Column, Sheet};
use super::weigh::{Weighed, weigh};
use crate::read::parse::heading::Outline;
use crate::read::parsed::{PREVIEW_ROWS, PREVIEW_WIDTH, ParsedFile, Tally, ask};
use crate::read::study::{Names, Study};
use crate::read::words;
use crate::report::{excerpt, listed};
use crate::{Choice, ColumnReport, FileChoices, Form, Note, Refusal, Role, limits};

/// Up to this many values of a column are listed, to choose rows or a mark by.
const MOST_VALUES: usize = 30;

struct Table<'a> {
    file: &'a mut ParsedFile,
    sheet: Sheet,
    facts: Option<FactColumns>,
}

/// Reads every file that holds a grid.
pub(crate) fn read_tables(parsed_files: &mut [ParsedFile], mut tally: Tally) {
    let mut positions = BTreeMap::new();
    let mut stacks = Vec::<Vec<Table>>::new();
    for file in parsed_files.iter_mut().filter(|file| file.grid.is_some()) {
        match sheet(file) {
            Ok((sheet, facts)) => {
                let position = *positions.entry(likeness(&sheet, file)).or_insert(stacks.len());
                stacks.resize_with(stacks.len().max(position + 1), Vec::new);
                stacks[position].push(Table { file, sheet, facts });
            }
            Err(refusal) => file.refuse(refusal),
        }
    }
    stacks.into_iter().for_each(|tables| read_stack(tables, &mut tally));
    skip_files_not_kept(parsed_files);
}

fn sheet(file: &mut ParsedFile) -> Result<(Sheet, Option<FactColumns>), Refusal> {
    let grid = file.grid.take().unwrap_or_default();
    let outline = Outline::of(&grid);
    let mut sheet = Sheet::new(grid, &outline)?;
    let facts = FactColumns::take(&mut sheet);
    outline.notes.into_iter().for_each(|note| file.note(note));
    let named = sheet.columns.iter().filter(|column| column.hint.is_some_and(words::Hint::is_sure));
    limits::check(named.count().saturating_sub(100), limits::ANNOTATORS, "annotators or columns")?;
    Ok((sheet, facts))
}

/// The same for like tables: those with the same headings, or from one tool that leaves out columns which nobody filled
/// in, or with no heading and numbers in the same columns. What the user chose for them must be the same too.
fn likeness(sheet: &Sheet, file: &ParsedFile) -> (Vec<String>, String) {
    let kind = |(at, column): (usize, &Column)| {
        let profile = Profile::of(sheet, at, &[], 20);
        (at == 0 || profile.is_times() || profile.numbers > 0)
            .then(|| format!("{} {}", column.name, profile.is_times()))
    };
    let mut shape: Vec<String> = match tools::mark_of_open_log(sheet) {
        Some(heading) => vec![heading.into()],
        None if sheet.heading_line.is_some() => {
            sheet.columns.iter().map(|column| column.heading.clone()).filter(|it| !it.is_empty()).collect()
        }
        None => sheet.columns.iter().enumerate().filter_map(kind).collect(),
    };
    shape.sort();
    let choices = FileChoices { conversation: None, annotator: None, encoding: None, ..file.choices.clone() };
    (shape, format!("{choices:?} {}", sheet.grid.has_answers))
}

fn read_stack(mut tables: Vec<Table>, tally: &mut Tally) {
    let mut names = BTreeSet::new();
    let all = tables.iter().flat_map(|table| &table.sheet.columns);
    let columns: Vec<Column> = all.filter(|column| names.insert(column.name.clone())).cloned().collect();
    for table in &mut tables {
        table.sheet.align(&columns);
        table.file.tally = *tally;
    }
    let Weighed { plan, choices, outcome, offers, likeliest, sample } =
        weigh(&Vec::from_iter(tables.iter().map(|table| (&table.sheet, &*table.file))));
    let first = tables[0].file.report.name.clone();
    for table in &mut tables {
        describe(table, plan.as_ref());
        table.file.report.first_alike = first.clone();
    }
    let report = &mut tables[0].file.report;
    report
        .columns
        .iter_mut()
        .enumerate()
        .take(300)
        .for_each(|(at, column)| column.values = sample.values(at, MOST_VALUES).unwrap_or_default());
    report.likeliest = likeliest;
    let (plan, verdict) = match (plan, outcome) {
        (Some(plan), Ok(verdict)) => (plan, verdict),
        (_, outcome) => {
            let mut files = Vec::from_iter(tables.into_iter().map(|table| table.file));
            return ask(&mut files, &outcome.err().unwrap_or_default(), offers);
        }
    };
    let mut done = verdict.read.into_iter();
    for table in &mut tables {
        table.file.tally = *tally;
        let read = done.next().unwrap_or_else(|| forms::apply(&table.sheet, &plan, table.file, &choices));
        match read.and_then(|read| take_over(table, read, &plan, tally)) {
            Ok(()) => table.file.is_guessed = verdict.is_guessed,
            Err(refusal) => table.file.refuse(refusal),
        }
    }
    let is_alone = tables.len() == 1;
    if let Some(table) = tables.iter_mut().find(|table| table.file.is_read()) {
        // A large table was tried on its first rows only.
        let of_whole = (is_alone && verdict.doubts.is_empty())
            .then(|| Study::of([(&*table.file, Names::default())]).doubt())
            .flatten();
        verdict
            .doubts
            .into_iter()
            .chain(of_whole.map(String::from))
            .for_each(|doubt| table.file.note(Note::new(doubt).caution()));
        table.file.offers = offers;
    }
    refuse_other_units(&mut tables);
}

fn take_over(table: &mut Table, read: ParsedFile, plan: &Plan, tally: &mut Tally) -> Result<(), Refusal> {
    let Table { file, sheet, facts } = table;
    file.tally = read.tally;
    file.adopt(read);
    facts.as_ref().map_or(Ok(()), |columns| columns.apply(file))?;
    *tally = file.tally;
    file.report.sentence = plan.sentence(sheet);
    note_unused(&sheet.cast(&plan.roles), plan.form, file);
    if let Some(line) = sheet.cut_row() {
        file.note(Note::on_rows(&[line], "row", "was cut short by the end of the file").caution());
    }
    Ok(())
}

/// One file in milliseconds among others in seconds has the same headings, but cannot have the same plan.
fn refuse_other_units(tables: &mut [Table]) {
    let range = |file: &ParsedFile| {
        let times = || file.tracks().filter_map(|track| track.labels.spans()).flatten().map(|span| span.end);
        times().nth(1).and(times().filter(|&time| time > 0.0).reduce(f64::min)).zip(times().reduce(f64::max))
    };
    let mut lasts = Vec::from_iter(tables.iter().filter_map(|table| Some(range(table.file)?.1)));
    lasts.sort_by(f64::total_cmp);
    let Some(&usual) = lasts.get(lasts.len().saturating_sub(1) / 2) else { return };
    for table in tables.iter_mut().filter(|table| {
        range(table.file)
            .is_some_and(|(first, last)| (first > 10.0 * usual && last > 200.0 * usual) || last < usual / 200.0)
    }) {
        let remedy = "Choose whether this file's times are in seconds, milliseconds or minutes.";
        table.file.refuse(
            Refusal::new("its times are much larger or smaller than those in the other files", remedy)
                .settled_by(Choice::TimeUnit),
        );
    }
}

/// A file with no row that is to be kept is no fault, so long as another has such rows.
fn skip_files_not_kept(parsed_files: &mut [ParsedFile]) {
    let is_filtered =
        |parsed: &ParsedFile| parsed.report.columns.iter().any(|column| parsed.choices.kept(&column.name).is_some());
    if parsed_files.iter().any(|parsed| parsed.is_read() && is_filtered(parsed)) {
        let has_none = |parsed: &&mut ParsedFile| {
            parsed.refusal.as_ref().is_some_and(|refusal| refusal.choice == Some(Choice::Keep))
        };
        parsed_files.iter_mut().filter(has_none).for_each(|parsed| parsed.skip("unselected file"));
    }
}

/// Reports the columns, with their roles under a plan, and the first rows.
fn describe(Table { file: parsed, sheet, .. }: &mut Table, plan: Option<&Plan>) {
    plan.into_iter().for_each(|plan| parsed.set_form(plan.form));
    let report = |(at, column): (usize, &Column)| {
        let role = plan.map(|plan| plan.roles[at]).or(parsed.choices.role(&column.name));
        ColumnReport { name: column.name.clone(), role: role.unwrap_or(Role::Ignored), values: Vec::new() }
    };
    parsed.report.columns = sheet.columns.iter().enumerate().map(report).collect();
    let cells =
        |row: u32| (0..sheet.columns.len()).map(|column| excerpt(&sheet.text(row, column), PREVIEW_WIDTH)).collect();
    parsed.report.preview =
        sheet.rows().take(PREVIEW_ROWS.min(1 + 100_000 / sheet.columns.len().max(1))).map(cells).collect();
}

fn note_unused(sheet: &Sheet, form: Form, parsed: &mut ParsedFile) {
    let fates = [
        (Role::Sum, "read as a sum of other columns"),
        (Role::Reference, "read as a reference, which does not vote"),
        (Role::Group, "read as groups of annotators"),
        (Role::Ignored, "ignored"),
    ];
    for (role, fate) in fates {
        let is_guess = |column: &&Column| {
            column.role == role
                && parsed.choices.role(&column.name).is_none()
                && parsed.choices.kept(&column.name).is_none()
                // Those that are named as references have a note already, or need none.
                && !(role == Role::Reference && (words::is_reference(&column.name) || column.name.contains(':')))
        };
        let is_index = |column: &&Column| column.name == "column 1" || words::mentions(&column.name, "unnamed");
        let names: Vec<&str> = sheet
            .columns
            .iter()
            .filter(is_guess)
            .filter(|column| !is_index(column) || sheet.heading_line.is_none())
            .map(|column| column.name.as_str())
            .collect();
        if !names.is_empty() && form != Form::Mturk {
            let verb = if names.len() == 1 { "was" } else { "were" };
            parsed.note(Note::new(format!("{} {verb} {fate}", listed("column", &names))));
        }
    }
}
