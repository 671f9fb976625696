//! Mechanical Turk batch results. The answers of each assignment become rows of a plainer table.

use std::collections::BTreeMap;

use super::grid::Grid;
use super::profile::Profile;
use super::sheet::Sheet;
use crate::read::document::{Document, Labels, Length, Part};
use crate::read::value::{self, Value};
use crate::read::{json, words};
use crate::report::quoted;
use crate::{Choice, Form, Refusal, Role};

/// The field's name in `Answer.name`.
fn field<'a>(heading: &'a str, prefix: &str) -> Option<&'a str> {
    heading
        .split_at_checked(prefix.len() + 1)
        .filter(|(start, _)| start.trim_end_matches(['.', '_', ' ']).eq_ignore_ascii_case(prefix))
        .map(|(_, rest)| rest)
}

fn is_called(heading: &str, name: &str) -> bool {
    words::split(heading).concat() == name
}

pub fn is_batch(sheet: &Sheet) -> bool {
    let headings = || sheet.columns.iter().map(|column| column.heading.as_str());
    headings().any(|heading| field(heading, "answer").is_some())
        && headings().any(|heading| is_called(heading, "workerid"))
}

/// The last number in a field's name, and what follows it: 12 and `.on` for `utt12.on`.
fn field_number(name: &str) -> Option<(u64, &str)> {
    // In `utt12.1`, the part after the dot is the box's value.
    let base = name
        .split_once('.')
        .map(|(base, _)| base)
        .filter(|base| base.ends_with(|last: char| last.is_ascii_digit()))
        .unwrap_or(name);
    let end = base.rfind(|character: char| character.is_ascii_digit())? + 1;
    Some((value::trailing_number(&name[..end])?.1, &name[end..]))
}

/// What an answer field holds, given its name and whether its values are labels, lists or numbers.
fn role_of(name: &str, is_label: bool, is_numeric: bool) -> Role {
    let stem = name.replace(|character: char| character.is_ascii_digit(), " ");
    let (starts, ends) = (words::mentions(&stem, "start begin first from"), words::mentions(&stem, "end last to stop"));
    match field_number(name) {
        Some(_) if is_label => Role::Site,
        Some(_) if is_numeric && starts => Role::First,
        Some(_) if is_numeric && ends => Role::Last,
        Some(_) if is_numeric && words::mentions(&stem, "boundary boundaries mark break") => Role::List,
        Some(_) if is_numeric => Role::Ignored,
        Some(_) => Role::Description,
        None if is_numeric
            && !is_label
            && !words::mentions(name, "age time duration confidence difficulty rating seconds") =>
        {
            Role::List
        }
        None => Role::Ignored,
    }
}

/// Whether a ticked box gave its own number as its value, as `cb12` gives `12` or `utt12`.
fn is_own_value(name: &str, text: &str) -> bool {
    let is_own = |(number, _): (u64, &str)| {
        value::trailing_number(text).is_some_and(|(stem, value)| value == number && !stem.contains(' '))
    };
    role_of(name, false, true) == Role::Ignored && field_number(name).is_some_and(is_own)
}

fn is_numbers(text: &str) -> bool {
    value::is_empty_list(text) || value::list_items(text).all(|item| value::trailing_number(item).is_some())
}

pub fn assign(sheet: &mut Sheet, open: &[usize]) {
    let mut conversation = None;
    let is_per_utterance = sheet.columns.iter().any(|column| {
        field(&column.heading, "input")
            .and_then(words::hint)
            .is_some_and(|hint| hint.role == Role::Utterance && hint.is_sure())
    }) && sheet
        .columns
        .iter()
        .filter(|column| field(&column.heading, "answer").and_then(field_number).is_some())
        .count()
        == 0;
    for &column in open {
        let heading = sheet.columns[column].heading.as_str();
        let profile = || Profile::of(sheet, column, usize::MAX);
        let role = if let Some(name) = field(heading, "answer") {
            let profile = profile();
            let is_numeric = sheet
                .rows()
                .filter(|&row| sheet.value(row, column) != Value::Blank && is_numbers(&sheet.text(row, column)))
                .count()
                * 2
                > profile.filled;
            let is_edge = profile.wholes == profile.filled
                && profile.noes == 0
                && profile.filled > 0
                && words::mentions(&name.replace(char::is_numeric, " "), "start first from begin");
            match () {
                _ if is_called(name, "taskanswers") => Role::List,
                _ if profile.filled > 0
                    && sheet.rows().all(|row| {
                        sheet.value(row, column) == Value::Blank || is_own_value(name, &sheet.text(row, column))
                    }) =>
                {
                    Role::Site
                }
                _ if is_per_utterance
                    && profile.filled > 0
                    && profile.is_binary()
                    && sheet.column(Role::Label).is_none()
                    && !words::mentions(name, "no not off false") =>
                {
                    Role::Label
                }
                _ => role_of(
                    name,
                    profile.labels * 2 >= profile.filled && profile.largest <= 1.0 && !is_edge,
                    is_numeric,
                ),
            }
        } else if let Some(hint) = field(heading, "input").and_then(words::hint) {
            let is_short = sheet.rows().take(20).all(|row| sheet.text(row, column).len() < 200);
            if matches!(hint.role, Role::Conversation | Role::Task) && is_short {
                conversation = conversation.into_iter().chain([((hint.role == Role::Task, hint.rank), column)]).min();
            }
            if is_per_utterance && hint.role == Role::Utterance && profile().is_whole() {
                Role::Utterance
            } else {
                Role::Ignored
            }
        } else if is_called(heading, "workerid") {
            Role::Annotator
        } else if is_called(heading, "assignmentstatus") {
            Role::Status
        } else {
            Role::Ignored
        };
        sheet.columns[column].role = role;
    }
    let hit = open
        .iter()
        .copied()
        .find(|&column| is_called(&sheet.columns[column].heading, "hitid") && sheet.column(Role::Label).is_none());
    if let (None, Some(column)) = (sheet.column(Role::Conversation), conversation.map(|(_, column)| column).or(hit)) {
        sheet.columns[column].role = Role::Conversation;
    }
    // Beside boxes or ranges, a lone number answers some other question.
    if !sheet.columns_with(&[Role::Site, Role::First, Role::Last, Role::Label]).is_empty() {
        open.iter()
            .filter(|&&column| sheet.columns[column].role == Role::List)
            .copied()
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|column| sheet.columns[column].role = Role::Ignored);
    }
}

/// One assignment's answers, by the number in their fields' names.
#[derive(Default)]
struct Answers {
    boxes: BTreeMap<u64, String>,
    ranges: BTreeMap<u64, [String; 2]>,
    descriptions: BTreeMap<u64, String>,
    lists: Vec<String>,
}

impl Answers {
    fn of(sheet: &Sheet, row: u32) -> Result<Self, Refusal> {
        let mut answers = Self::default();
        for (index, column) in sheet.columns.iter().enumerate() {
            let (name, text) = (field(&column.heading, "answer").unwrap_or(&column.heading), sheet.text(row, index));
            if column.role != Role::List || !is_called(name, "taskanswers") {
                answers.add(name, column.role, &text);
                continue;
            }
            for (name, text) in json::fields(&text).map_err(|refusal| refusal.at(sheet.place(row, index)))? {
                let value = Value::of(&text);
                let is_edge = value.whole().is_some()
                    && matches!(role_of(&name, false, true), Role::First | Role::Last | Role::List);
                answers.add(&name, role_of(&name, value.label().is_some() && !is_edge, is_numbers(&text)), &text);
            }
        }
        Ok(answers)
    }

    fn add(&mut self, name: &str, role: Role, text: &str) {
        let (number, option) = field_number(name).unwrap_or((0, ""));
        // Mechanical Turk writes `{}` for a text field left empty.
        let text = if text == "{}" { "" } else { text };
        match role {
            // Of a pair of radio buttons, a chosen no is a no, and an unchosen one says nothing.
            Role::Site if Value::of(option.trim_start_matches('.')).label() == Some(false) => {
                let known = self.boxes.entry(number).or_default();
                if Value::of(text).label() == Some(true) {
                    *known = "0".into();
                }
            }
            Role::Site => {
                let known = self.boxes.entry(number).or_default();
                if Value::of(known).label() != Some(true) && !text.is_empty() {
                    *known = if is_own_value(name, text) && number > 0 { "1" } else { text }.into();
                }
            }
            _ if text.is_empty() => {}
            Role::First | Role::Last => {
                self.ranges.entry(number).or_default()[usize::from(role == Role::Last)] = text.into()
            }
            Role::Description => _ = self.descriptions.insert(number, text.into()),
            Role::List => self.lists.push(text.into()),
            _ => {}
        }
    }
}

pub fn read(sheet: &mut Sheet, document: &mut Document) -> Result<(), Refusal> {
    if let Some(label) = sheet.column(Role::Label) {
        return super::labels::by_rows(sheet, &[label], document);
    }
    let (mut has_boxes, mut has_ranges) = (false, false);
    for row in sheet.rows() {
        let answers = Answers::of(sheet, row)?;
        (has_boxes, has_ranges) = (has_boxes || !answers.boxes.is_empty(), has_ranges || !answers.ranges.is_empty());
        if has_boxes || has_ranges {
            break;
        }
    }
    let (form, roles) = match (has_boxes, has_ranges) {
        (true, _) => (Form::Long, [Role::Utterance, Role::Label]),
        (_, true) => (Form::Segments, [Role::First, Role::Last]),
        _ => (Form::Marks, [Role::List, Role::Ignored]),
    };
    let (mut grid, [conversation, worker]) =
        (Grid::default(), [Role::Conversation, Role::Annotator].map(|role| sheet.column(role)));
    for row in sheet.rows() {
        let answers = Answers::of(sheet, row)?;
        let names = [sheet.text_or_empty(row, worker), sheet.text_or_empty(row, conversation)];
        let mut push = |number: Option<u64>, first: &str, second: &str| {
            let description = number.and_then(|number| answers.descriptions.get(&number)).map_or("", String::as_str);
            grid.push_row(sheet.line(row), [first, second, description, &names[0], &names[1]])
        };
        match form {
            Form::Long => {
                answers.boxes.iter().try_for_each(|(&number, label)| push(Some(number), &number.to_string(), label))?
            }
            Form::Segments if answers.ranges.is_empty() => push(None, "", "")?,
            Form::Segments => {
                answers.ranges.iter().try_for_each(|(&number, [first, last])| push(Some(number), first, last))?
            }
            _ => {
                push(None, "", "")?;
                let mut items = answers
                    .lists
                    .iter()
                    .filter(|list| !value::is_empty_list(list))
                    .flat_map(|list| value::list_items(list));
                items.try_for_each(|item| match value::trailing_number(item) {
                    Some((_, number)) => push(Some(number), &number.to_string(), ""),
                    None => Err(Refusal::new(
                        format!("{} is not an utterance number", quoted(item)),
                        "Correct the answer, or say which fields hold the marks.",
                    )
                    .at_row(sheet.line(row))
                    .settled_by(Choice::Roles)),
                })?;
            }
        }
    }
    let last = if conversation.is_some() { Role::Conversation } else { Role::Ignored };
    let mut plain = Sheet::with_roles(grid, &[roles[0], roles[1], Role::Description, Role::Annotator, last]);
    match form {
        Form::Long => super::labels::by_rows(&mut plain, &[1], document)?,
        _ => super::read_form(&mut plain, form, document)?,
    }
    if form == Form::Long && document.report.resolved.blank == Some(crate::Blank::No) && document.parts.len() > 1 {
        document.parts.iter_mut().for_each(forget_length);
    }
    Ok(())
}

/// Where unticked boxes are blank, a short conversation looks as long as the longest: a transcript knows better.
fn forget_length(part: &mut Part) {
    part.length = part.length.known().map_or(Length::Unknown, Length::Perhaps);
    for track in &mut part.tracks {
        if let Labels::Judged(annotation) = &mut track.labels {
            track.labels = Labels::Ticks(std::mem::take(annotation));
        }
    }
}
