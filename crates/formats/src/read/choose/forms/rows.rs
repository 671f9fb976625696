//! A row per annotator, with a label for every utterance: in a column each, in a list, or in a string such as `00100`.

use std::collections::BTreeMap;

use crowdseg_core::count_distinct;

use super::prelude::*;
use crate::read::choose::survey::tools::{self, Tool};
use crate::read::choose::table::cells::{LabelReader, Spot};
use crate::read::choose::table::lists;
use crate::read::grid::Grid;
use crate::read::part::position;

pub(crate) fn propose(survey: &Survey) -> Vec<Candidate> {
    let mut draft = Draft::of(survey);
    let is_chosen = survey.choices.form.is_some() || draft.has(Role::Site);
    if !is_chosen
        && draft.columns(POSITIONS).iter().any(|&column| !survey.hint(column).is_some_and(|hint| hint.is_bare_id()))
    {
        return Vec::new();
    }
    let is_bits = |profile: &Profile| profile.filled > 0 && profile.bits == profile.filled;
    let answers = [draft.columns(&[Role::List, Role::Label]), draft.open_where(is_bits)].concat();
    let bits = answers.into_iter().find(|&column| is_bits(survey.profile(column)));
    bits.into_iter().for_each(|column| draft.give(column, Role::List));
    let support = if draft.has(Role::List) && !draft.has(Role::Site) {
        draft.run_on(Role::List);
        let columns = draft.columns(&[Role::List]);
        let holds_labels = bits.is_some() || lists::are_labels(survey.sheet, &columns);
        (holds_labels && !super::lengths::is_heading(survey.heading(columns[0]))).then_some(Support::Named)
    } else {
        with_sites(&mut draft, is_chosen)
    };
    keys::name_annotators(&mut draft);
    if support.is_none() && !is_chosen {
        return Vec::new();
    }
    draft.reopen(POSITIONS);
    keys::answers(draft, Form::Rows, support.unwrap_or(Support::Possible))
}

/// Gives the role of a site to the columns whose headings count utterances, or to all where there are no headings.
fn with_sites(draft: &mut Draft, is_chosen: bool) -> Option<Support> {
    let survey = draft.survey;
    let sheet = draft.survey.sheet;
    if draft.has(Role::Site) {
        return Some(Support::Named);
    }
    let is_name = |row: u32| sheet.value(row, 0).amount().is_none() || sheet.value(row, 0) == Value::Yes;
    let starts_with_names = draft.roles[0] == Role::Ignored && survey.rows().take(500).all(is_name);
    let mut families = BTreeMap::<&str, Vec<usize>>::new();
    for &column in draft.open.iter().filter(|&&column| column > 0 || !starts_with_names) {
        // A form's grid repeats its question before each row: `Does a part end here? [We met.]`.
        let question = survey.heading(column).strip_suffix(']').and_then(|rest| rest.split_once(" ["));
        let stem =
            question.map(|(stem, _)| stem).or(value::trailing_number(survey.heading(column)).map(|(stem, _)| stem));
        stem.or(sheet.heading_line.is_none().then_some(""))
            .into_iter()
            .for_each(|stem| families.entry(stem).or_default().push(column));
    }
    let numbered: usize = families.values().map(Vec::len).sum();
    let support = match sheet.heading_line {
        _ if is_chosen => Support::Named,
        _ if draft.has(Role::Text) && !draft.has(Role::Annotator) => return None,
        None if starts_with_names && sheet.columns.len() > sheet.height().max(4) => Support::Named,
        Some(_)
            if draft.has(Role::Annotator) && numbered >= 2 && !families.keys().any(|stem| words::is_person(stem)) =>
        {
            Support::Named
        }
        Some(_)
            if starts_with_names
                && numbered > sheet.height().max(2)
                && !families.keys().any(|stem| words::is_person(stem)) =>
        {
            Support::Named
        }
        // The names may stand anywhere, but then so may other words.
        Some(_) if numbered > sheet.height().max(8) && !draft.open_where(Profile::is_prose).is_empty() => {
            Support::Likely
        }
        Some(_) if families.keys().any(|stem| stem.contains(' ') && stem.len() > 12) && numbered > 2 => Support::Likely,
        _ => return None,
    };
    let (fitting, others): (Vec<_>, Vec<_>) =
        families.into_values().partition(|columns| columns.len() > 1 && holds_labels(survey, columns));
    let mut sites = if fitting.is_empty() { others.concat() } else { fitting.concat() };
    sites.sort();
    draft.give_all(&sites, Role::Site);
    let has_rival = draft.column(Role::Label).is_some_and(|label| survey.profile(label).is_marked());
    Some(if fitting.is_empty() || has_rival { Support::Possible } else { support })
}

/// Whether most cells are yes or no, or each row numbers its segments 1, 1, 2.
fn holds_labels(survey: &Survey, columns: &[usize]) -> bool {
    let sheet = survey.sheet;
    let filled =
        |row: u32| columns.iter().map(move |&column| sheet.value(row, column)).filter(|value| !value.is_absent());
    let cells = || survey.rows().take(100).flat_map(filled);
    let runs_on = |row: u32| {
        let numbers: Vec<Option<u64>> = filled(row).map(Value::whole).collect();
        numbers.windows(2).all(|pair| matches!(pair, [Some(a), Some(b)] if b == a || *b == a + 1))
    };
    cells().filter(|value| value.label().is_some()).count() * 10 >= cells().count() * 8
        || survey.rows().take(100).all(runs_on)
}

pub(crate) fn apply(sheet: &Sheet, parsed: &mut ParsedFile) -> Result<(), Refusal> {
    let sites = sheet.columns_with(&[Role::Site]);
    if sites.is_empty() {
        let spread = spread(sheet, &needs(sheet, &[Role::List], "labels")?)?;
        return by_columns(&spread, &spread.columns_with(&[Role::Site]), "", parsed);
    }
    // `Q1_1, Q1_2, Q2_1, Q2_2` are the utterances of two conversations.
    let mut families = BTreeMap::<&str, Vec<usize>>::new();
    let numbered = |&column: &usize| value::trailing_number(&sheet.columns[column].heading);
    for &column in &sites {
        families.entry(numbered(&column).map_or("", |(stem, _)| stem)).or_default().push(column);
    }
    let numbers_come_again = count_distinct(sites.iter().filter_map(numbered).map(|(_, number)| number)) < sites.len();
    if families.len() == 1
        || !numbers_come_again
        || families.contains_key("")
        || sheet.column(Role::Conversation).is_some()
    {
        return by_columns(sheet, &sites, "", parsed);
    }
    parsed.note(Note::new("each run of numbered columns was read as a separate item (story, film, …)"));
    families
        .iter()
        .try_for_each(|(stem, columns)| by_columns(sheet, columns, stem.trim_end_matches(['_', '.', ' ', '-']), parsed))
}

/// Lists with a value for every utterance, spread over a column each.
fn spread(sheet: &Sheet, columns: &[usize]) -> Result<Sheet, Refusal> {
    let kept = [sheet.columns_with(KEYS), sheet.columns_beside().to_vec()].concat();
    let mut grid = Grid::default();
    let mut widest = 1;
    for row in sheet.rows() {
        kept.iter().try_for_each(|&column| grid.push(&sheet.text(row, column)))?;
        let mut width = 0;
        lists::each_item(sheet, row, columns, |item, _| {
            let values = if value::is_bits(item) { item.split_inclusive(|_| true).collect() } else { vec![item] };
            width += values.len();
            values.into_iter().try_for_each(|value| grid.push(value))
        })?;
        widest = widest.max(width);
        grid.end_row(sheet.line(row))?;
    }
    let roles: Vec<Role> =
        kept.iter().map(|&column| sheet.columns[column].role).chain(std::iter::repeat_n(Role::Site, widest)).collect();
    let mut spread = Sheet::with_roles(grid, &roles).cast(&roles);
    spread.columns.iter_mut().zip(kept).for_each(|(own, column)| own.name = sheet.columns[column].name.clone());
    Ok(spread)
}

/// `conversation` is for a table that names none.
fn by_columns(sheet: &Sheet, columns: &[usize], conversation: &str, parsed: &mut ParsedFile) -> Result<(), Refusal> {
    let numbers = columns.iter().map(|&column| Some(value::trailing_number(&sheet.columns[column].heading)?.1));
    let mut positions: Vec<u32> = (0..columns.len() as u32).collect();
    let mut ids = Vec::new();
    match numbers.collect::<Option<Vec<u64>>>().filter(|numbers| count_distinct(numbers) == numbers.len()) {
        // Qualtrics numbers choices as they were made, and gives their columns in the order shown.
        Some(_) if tools::tool(sheet) == Some(Tool::Qualtrics) => {}
        Some(numbers) => {
            let origin = layout::resolve_origin(numbers.contains(&0), parsed);
            positions = numbers.into_iter().map(|number| position(number, origin)).collect::<Result<_, _>>()?;
        }
        None if sheet.heading_line.is_some() => {
            ids = columns.iter().map(|&column| sheet.columns[column].name.clone()).collect()
        }
        None => {}
    }
    let mut reader = LabelReader::new(sheet, columns, false, parsed);
    for mut group in layout::groups(sheet, parsed)? {
        let mut tracks = Vec::new();
        let mut length = 0;
        let mut part = group.part();
        part.conversation += conversation;
        // A file of one row is one annotator's, and is named for them.
        if sheet.column(Role::Annotator).is_none() && sheet.len() > 1 {
            group.name_each_row();
        }
        for (name, rows) in group.annotators {
            limits::check(rows.len().saturating_mul(columns.len()), limits::LABELS, "labels")?;
            let row_spots = |&row: &u32| {
                columns.iter().zip(&positions).map(move |(&column, &position)| Spot { position, row, column })
            };
            let mut spots: Vec<Spot> = rows.iter().flat_map(row_spots).collect();
            spots.sort();
            if let Some(annotation) = reader.annotation(&name, spots.iter().copied(), parsed)? {
                length = length.max(annotation.judged.last().map_or(0, |range| range.end));
                tracks.push(Track::new(name, Labels::Judged(annotation)));
            }
        }
        if length > 0 {
            parsed.tally.add_entries(ids.len())?;
            let length = Length::AtLeast(length.max(ids.len() as u32));
            parsed.add(Part { length, ids: ids.clone(), tracks, ..part })?;
        }
    }
    reader.finish(parsed);
    Ok(())
}
