//! The shapes that a table can have. Each module proposes the plans of its form that could hold, and applies one.

mod annotators;
mod broken_text;
mod durations;
mod lengths;
mod long;
mod marks;
mod mturk;
mod noun_phrases;
mod places;
mod presses;
mod rows;
mod segments;
mod spans;
mod time_units;
mod transcript;
mod wide;

/// What most forms need.
mod prelude {
    pub(super) use super::needs;
    pub(super) use crate::read::choose::plan::{Candidate, Support};
    pub(super) use crate::read::choose::survey::draft::Draft;
    pub(super) use crate::read::choose::survey::keys::{self, Clash};
    pub(super) use crate::read::choose::survey::trend::{self, Trend};
    pub(super) use crate::read::choose::survey::{KEYS, POSITIONS, Survey};
    pub(super) use crate::read::choose::table::layout::{self, Numbering};
    pub(super) use crate::read::choose::table::profile::Profile;
    pub(super) use crate::read::choose::table::select;
    pub(super) use crate::read::choose::table::sheet::Sheet;
    pub(super) use crate::read::parsed::ParsedFile;
    pub(super) use crate::read::part::{Labels, Length, Part, Track};
    pub(super) use crate::read::value::{self, Value};
    pub(super) use crate::read::words;
    pub(super) use crate::report::{listed, quoted};
    pub(super) use crate::{Choice, Form, Note, Refusal, Role, limits};
}

use prelude::*;

use super::plan::Plan;
use super::survey::tools::{self, Tool};
use super::table::split_names;
use crate::FileChoices;
use crate::read::part::Timing;

struct Shape {
    form: Form,
    propose: fn(&Survey) -> Vec<Candidate>,
    apply: fn(&Sheet, &mut ParsedFile) -> Result<(), Refusal>,
    /// The roles that it reads, besides [`ANYWHERE`].
    uses: &'static [Role],
}

impl Shape {
    fn of(form: Form) -> Option<&'static Self> {
        SHAPES.iter().find(|shape| shape.form == form)
    }
}

const ANYWHERE: &[Role] = &[
    Role::Conversation,
    Role::Condition,
    Role::Annotator,
    Role::AnnotatorRole,
    Role::Group,
    Role::Duration,
    Role::Length,
    Role::Status,
    Role::Sum,
];

macro_rules! shapes {
    ($($form:ident by $propose:path, in $module:ident uses $($role:ident)*;)*) => {
        const SHAPES: &[Shape] = &[$(
            Shape { form: Form::$form, propose: $propose, apply: $module::apply, uses: &[$(Role::$role),*] }
        ),*];
    };
}

shapes! {
    Spans by spans::propose, in spans uses Spans Text;
    Mturk by mturk::propose, in mturk uses Utterance Label Site List First Last Description;
    NounPhrases by noun_phrases::propose, in noun_phrases uses Utterance UtteranceName Task Text Clause NounPhrase Referent Related Pronoun;
    Long by long::propose, in long uses Utterance UtteranceName Task Label Reference System Description Type Speaker Text Start End Pause;
    Wide by wide::propose, in wide uses Utterance UtteranceName Task Labels Reference System Description Type Speaker Text Start End Pause;
    Rows by rows::propose, in rows uses Site List;
    Lengths by lengths::propose, in lengths uses List;
    Marks by places::by_utterance, in marks uses Utterance UtteranceName Task List Description Type;
    Segments by segments::propose, in segments uses First Last Start End SegmentDuration Description Type;
    Presses by places::by_time, in presses uses Time Onset Label Description Type;
    BrokenText by broken_text::propose, in broken_text uses Text;
    Transcript by transcript::propose, in transcript uses Utterance UtteranceName Task Speaker Text Start End Pause;
    Durations by durations::propose, in durations uses;
    Annotators by annotators::propose, in annotators uses;
}

/// Every plan that could hold and that agrees with what the user chose.
pub(crate) fn propose(survey: &Survey) -> Vec<Candidate> {
    let mut all = Vec::new();
    for shape in SHAPES {
        let (read, unread): (Vec<Role>, Vec<Role>) = Role::OF_MARKS.iter().partition(|role| shape.uses.contains(role));
        if survey.choices.form.map_or(survey.fixes(&unread), |chosen| chosen != shape.form) {
            continue;
        }
        for mut candidate in (shape.propose)(survey) {
            // One form may propose another as the rival of its own reading.
            let uses = Shape::of(candidate.plan.form).map_or(shape.uses, |own| own.uses);
            let is_read = |role: &Role| ANYWHERE.contains(role) || uses.contains(role);
            let roles = candidate.plan.roles.iter_mut().enumerate();
            roles
                .filter(|(at, role)| !is_read(role) && !survey.is_fixed(*at))
                .for_each(|(_, role)| *role = Role::Ignored);
            if survey.fixes(&read) {
                candidate.support = candidate.support.max(Support::Likely);
            }
            all.push(candidate);
        }
        // No other form need look at what one tool's own headings settle.
        if all.iter().any(|candidate| candidate.support == Support::Certain) {
            break;
        }
    }
    all
}

/// What a plan makes of a table. `file` gives the name and the running totals.
pub(crate) fn apply(
    whole: &Sheet,
    plan: &Plan,
    file: &ParsedFile,
    choices: &FileChoices,
) -> Result<ParsedFile, Refusal> {
    let shape = Shape::of(plan.form).ok_or_else(|| Refusal::not_of_form(plan.form))?;
    let mut sheet = whole.cast(&plan.roles);
    let mut parsed = file.blank();
    parsed.set_form(plan.form);
    parsed.choices.overlay(&FileChoices { roles: choices.roles.clone(), ..plan.rules.clone() });
    select::keep_chosen(&mut sheet, &parsed.choices).into_iter().for_each(|note| parsed.note(note));
    let labels = sheet.columns_with(&[Role::Label, Role::Labels, Role::Site, Role::Reference, Role::System]);
    select::recode(&mut sheet, &labels, &parsed.choices);
    parsed.report.resolved.mark_value = parsed.choices.mark_value.clone();
    if matches!(plan.form, Form::Presses | Form::Marks | Form::Segments) {
        sheet.places = sheet.columns_with(&[
            Role::Time,
            Role::List,
            Role::Utterance,
            Role::Start,
            Role::End,
            Role::First,
            Role::Last,
        ]);
    }
    if sheet.len() == 0 && whole.len() > 0 {
        return Err(select::none_kept(whole, &parsed.choices));
    } else if sheet.len() == 0 && sheet.places.is_empty() {
        return Err(no_rows());
    } else if sheet.len() == 0 {
        parsed.note(Note::counted(1, "file", "with only a heading was read as the work of someone who marked nothing"));
        let is_timed = !sheet.columns_with(&[Role::Time, Role::Start]).is_empty();
        let labels = if is_timed { Labels::Times(Vec::new(), Timing::Presses) } else { Labels::Marks(Vec::new()) };
        parsed.add(Part { tracks: vec![Track::new("", labels)], ..Part::default() })?;
        return Ok(parsed);
    }
    select::drop_void(&mut sheet, plan.form, &mut parsed);
    sheet.check_widths()?;
    (shape.apply)(&sheet, &mut parsed)?;
    parsed.choices.split_names.into_iter().for_each(|order| split_names::apply(&mut parsed, order));
    if tools::tool(&sheet) == Some(Tool::Boris) {
        tools::drop_recording_from_coders(&mut parsed);
    }
    if parsed.parts.is_empty() && !matches!(plan.form, Form::Annotators | Form::Durations) {
        let remedy = "Say which columns hold them, or leave the file out.";
        return Err(Refusal::new("the table has no labels", remedy).settled_by(Choice::Roles));
    }
    Ok(parsed)
}

pub(crate) fn no_rows() -> Refusal {
    Refusal::new("the table is empty below its heading", "Add the rows, or leave the file out.")
}

/// The columns with any of these roles, of which a form needs at least one.
fn needs(sheet: &Sheet, roles: &[Role], what: &str) -> Result<Vec<usize>, Refusal> {
    let columns = sheet.columns_with(roles);
    if !columns.is_empty() {
        return Ok(columns);
    }
    let names: Vec<&str> = sheet.columns.iter().map(|column| column.name.as_str()).collect();
    let remedy = "Say which column holds them.";
    Err(Refusal::new(format!("no {what} were found in {}", listed("column", &names)), remedy).settled_by(Choice::Roles))
}
