//! Mechanical Turk batch results. The answers of each assignment become rows of a plainer table.

mod fields;

use fields::{Answers, field};

use super::prelude::*;
use crate::Blank;
use crate::read::choose::table::labels;
use crate::read::grid::Grid;

pub(crate) fn propose(survey: &Survey) -> Vec<Candidate> {
    let sheet = survey.sheet;
    let has_answers = || sheet.columns.iter().any(|column| field(&column.heading, "answer").is_some());
    if survey.choices.form.is_none() && !(sheet.called("workerid").is_some() && has_answers()) {
        return Vec::new();
    }
    let mut draft = Draft::of(survey);
    draft.reopen(Role::ALL);
    let input_hint = |column: usize| field(survey.heading(column), "input").and_then(words::hint);
    let is_numbered = |column: usize| field(survey.heading(column), "answer").and_then(fields::numbered).is_some();
    let is_position = |&column: &usize| {
        input_hint(column).is_some_and(|hint| hint.role == Role::Utterance && hint.is_sure())
            && survey.profile(column).is_whole()
    };
    let position = draft.open.iter().copied().find(is_position).filter(|_| !(0..sheet.columns.len()).any(is_numbered));
    let mut roles = draft.roles.clone();
    for &column in draft.open.iter().take(limits::ANNOTATORS * 2) {
        if let Some(name) = field(survey.heading(column), "answer") {
            roles[column] = answer_role(survey, column, name, position.is_some() && !roles.contains(&Role::Label));
        }
    }
    draft.roles = roles;
    let rank = |&column: &usize| {
        let hint = input_hint(column).filter(|hint| matches!(hint.role, Role::Conversation | Role::Task))?;
        let is_short = sheet.rows().take(20).all(|row| sheet.text(row, column).len() < 200);
        is_short.then_some((hint.role == Role::Task, hint.rank, column))
    };
    let conversation = draft.open.iter().filter_map(rank).min().map(|(.., column)| column);
    let conversation = conversation.or(sheet.called("hitid").filter(|_| position.is_none() && !draft.has(Role::Label)));
    let named = [
        (conversation, Role::Conversation),
        (position, Role::Utterance),
        (sheet.called("workerid"), Role::Annotator),
        (sheet.called("assignmentstatus"), Role::Status),
    ];
    for (column, role) in named {
        column.filter(|_| !draft.has(role)).into_iter().for_each(|column| draft.give(column, role));
    }
    // Beside boxes or ranges, a lone number answers some other question.
    if draft.has_any(&[Role::Site, Role::First, Role::Last, Role::Label]) {
        draft.rename(Role::List, Role::Ignored);
    }
    draft.offer(Form::Mturk, Some(Support::Certain))
}

/// `wants_label` is for a batch with an assignment for each utterance.
fn answer_role(survey: &Survey, column: usize, name: &str, wants_label: bool) -> Role {
    let sheet = survey.sheet;
    let profile = survey.whole_profile(column);
    let filled =
        || sheet.rows().filter(|&row| sheet.value(row, column) != Value::Blank).map(|row| sheet.text(row, column));
    let is_numeric = filled().filter(|text| fields::is_numbers(text)).count() * 2 > profile.filled;
    let is_edge = profile.wholes == profile.filled
        && profile.noes == 0
        && fields::edge(name).is_some_and(|edge| edge == Role::First || name.ends_with('e') || profile.filled == 0);
    match () {
        _ if fields::is_json(name) => Role::List,
        _ if profile.filled > 0 && filled().all(|text| fields::is_own_value(name, &text)) => Role::Site,
        _ if wants_label && profile.filled > 0 && profile.is_binary() && words::polarity(name) != Some(false) => {
            Role::Label
        }
        // A field that nobody filled in says nothing of its kind, unless its name does.
        _ if profile.filled == 0
            && (is_edge || words::mentions(&name.replace(char::is_numeric, " "), "description desc summary title")) =>
        {
            Role::Ignored
        }
        _ => fields::role_of(
            name,
            profile.labels * 2 >= profile.filled && profile.largest <= 1.0 && !is_edge,
            is_numeric,
        ),
    }
}

pub(crate) fn apply(sheet: &Sheet, parsed: &mut ParsedFile) -> Result<(), Refusal> {
    needs(sheet, &[Role::Annotator], "worker")?;
    needs(sheet, &[Role::Site, Role::List, Role::First, Role::Last, Role::Label], "answers")?;
    if let Some(label) = sheet.column(Role::Label) {
        return labels::by_rows(sheet, &[label], parsed);
    }
    let form = form_of_answers(sheet)?;
    let kept = [sheet.columns_with(KEYS), sheet.columns_beside().to_vec()].concat();
    let mut grid = Grid::default();
    for row in sheet.rows() {
        let mut answers = Answers::of(sheet, row)?;
        let lines = plain_rows(sheet, row, &mut answers, form).map_err(|refusal| refusal.at_row(sheet.line(row)))?;
        for (number, first, second) in lines {
            let description = number.and_then(|number| answers.descriptions.get(&number)).map_or("", String::as_str);
            [&*first, &*second, description].into_iter().try_for_each(|cell| grid.push(cell))?;
            grid.push_row(sheet.line(row), kept.iter().map(|&column| sheet.text(row, column)))?;
        }
    }
    let leading = match form {
        Form::Long => [Role::Utterance, Role::Label, Role::Description],
        Form::Segments => [Role::First, Role::Last, Role::Description],
        _ => [Role::List, Role::Ignored, Role::Description],
    };
    let roles: Vec<Role> = leading.into_iter().chain(kept.iter().map(|&column| sheet.columns[column].role)).collect();
    let mut plain = Sheet::with_roles(grid, &roles).cast(&roles);
    plain.columns[leading.len()..]
        .iter_mut()
        .zip(kept)
        .for_each(|(own, column)| own.name = sheet.columns[column].name.clone());
    match form {
        Form::Long => labels::by_rows(&plain, &[1], parsed)?,
        Form::Segments => super::segments::apply(&plain, parsed)?,
        _ => super::marks::apply(&plain, parsed)?,
    }
    if form == Form::Long && parsed.report.resolved.blank == Some(Blank::No) {
        parsed.parts.iter_mut().for_each(forget_length);
    }
    Ok(())
}

/// The form of the plainer table.
fn form_of_answers(sheet: &Sheet) -> Result<Form, Refusal> {
    for row in sheet.rows() {
        let answers = Answers::of(sheet, row)?;
        if answers.has_boxes() || sheet.column(Role::Utterance).is_some() {
            return Ok(Form::Long);
        } else if !answers.ranges.is_empty() {
            return Ok(Form::Segments);
        } else if !answers.lists.is_empty() {
            return Ok(Form::Marks);
        }
    }
    let found = "the answers have no numbered boxes, starts and ends, or lists of numbers";
    Err(Refusal::new(found, "Say which fields hold the marks.").settled_by(Choice::Roles))
}

/// An assignment's rows in the plainer table: the number that its description goes by, and two cells.
fn plain_rows(
    sheet: &Sheet,
    row: u32,
    answers: &mut Answers,
    form: Form,
) -> Result<Vec<(Option<u64>, String, String)>, Refusal> {
    let nothing = (None, String::new(), String::new());
    if let Some(position) = sheet.column(Role::Utterance) {
        let &[verdict] = answers.verdicts.as_slice() else {
            let found = "Answer.taskAnswers does not hold exactly one yes or no";
            return Err(Refusal::new(found, "Put the answer to the question about boundaries in a column of its own."));
        };
        return Ok(vec![(None, sheet.text(row, position).into(), u8::from(verdict).to_string())]);
    }
    Ok(match form {
        Form::Long => {
            answers.boxes()?.into_iter().map(|(number, label)| (Some(number), number.to_string(), label)).collect()
        }
        Form::Segments if answers.ranges.is_empty() => vec![nothing],
        Form::Segments => {
            answers.ranges.iter().map(|(&number, [first, last])| (Some(number), first.clone(), last.clone())).collect()
        }
        _ => {
            let lists = answers.lists.iter().filter(|list| !value::is_empty_list(list));
            let mark = |item: &str| match value::trailing_number(item) {
                Some((_, number)) => Ok((Some(number), number.to_string(), String::new())),
                None => {
                    let remedy = "Correct the answer, or say which fields hold the marks.";
                    Err(Refusal::new(
                        format!("{} is not the number of a word, sentence or other unit", quoted(item)),
                        remedy,
                    )
                    .settled_by(Choice::Roles))
                }
            };
            [Ok(nothing)]
                .into_iter()
                .chain(lists.flat_map(|list| value::list_items(list)).map(mark))
                .collect::<Result<_, _>>()?
        }
    })
}

/// An unticked box is blank, or has no column if nobody ticked it. So only a transcript knows the length for sure.
fn forget_length(part: &mut Part) {
    part.length = part.length.known().map_or(Length::Unknown, Length::Perhaps);
    for track in &mut part.tracks {
        if let Labels::Judged(annotation) = &mut track.labels {
            track.labels = Labels::Ticks(std::mem::take(annotation));
        }
    }
}
