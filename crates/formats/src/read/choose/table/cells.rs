//! Turns cells into labels: ticks, 0 and 1, weights or segment numbers.

use crowdseg_core::Annotation;

use super::profile::Profile;
use super::sheet::Sheet;
use crate::read::grid::Id;
use crate::read::parsed::ParsedFile;
use crate::read::value::Value;
use crate::read::words;
use crate::report::quoted;
use crate::{Blank, Choice, MarkAt, Note, Refusal, Role, Values};

/// A cell that holds a label, and the position of its utterance.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Spot {
    pub position: u32,
    pub row: u32,
    pub column: usize,
}

/// Turns cells into labels, the same way throughout a table.
pub(crate) struct LabelReader<'a> {
    sheet: &'a Sheet,
    pub values: Values,
    pub blank: Blank,
    /// Whether an annotator who only ticks means no by a blank, though others write their noes.
    judges_each_alone: bool,
    /// Whether a dash is a blank, as it is among ticks alone.
    has_dashes_for_no: bool,
    repeated: Vec<u32>,
}

impl<'a> LabelReader<'a> {
    pub(crate) fn new(sheet: &'a Sheet, columns: &[usize], is_long: bool, parsed: &mut ParsedFile) -> Self {
        let cells = || sheet.rows().flat_map(|row| columns.iter().map(move |&column| sheet.value(row, column)));
        let by_columns = sheet.columns[columns[0]].role == Role::Site;
        let keys = sheet.columns_with(&[Role::Conversation, Role::Condition, Role::Annotator]);
        let profiles: Vec<Profile> = columns
            .iter()
            .filter(|_| !by_columns)
            .map(|&column| Profile::of(sheet, column, &keys, if is_long { 2_000 } else { usize::MAX }))
            .collect();
        let has_noes = cells().any(|value| value.label() == Some(false));
        let has_segments =
            if by_columns { rows_have_segments(sheet, columns) } else { have_segments(sheet, columns[0], &profiles) };
        let values = parsed.choices.values.unwrap_or(if has_segments { Values::SegmentNumbers } else { Values::YesNo });
        let has_dashes_for_no = !has_noes
            && values != Values::SegmentNumbers
            && sheet.rows().any(|row| columns.iter().any(|&column| is_dash(sheet, row, column)));
        let means_no = match values {
            // A number only where a segment opens.
            Values::SegmentNumbers => {
                !by_columns
                    && profiles.iter().all(|profile| profile.repeats == 0)
                    && profiles.iter().any(|profile| profile.blanks >= profile.filled && profile.filled > 0)
            }
            _ => has_dashes_for_no || (!has_noes && cells().any(|value| value == Value::Blank)),
        };
        let blank = parsed.choices.blank.unwrap_or(if means_no { Blank::No } else { Blank::Unjudged });
        if parsed.choices.values.is_none() && has_segments {
            parsed.note(Note::new("the values were read as segment numbers"));
        }
        if parsed.choices.blank.is_none() && means_no {
            parsed.note(Note::new("blank cells were read as no boundary, because only boundaries are filled in"));
        }
        if values != Values::SegmentNumbers {
            let starts = is_long && words::suggests_starts(&sheet.columns[columns[0]].heading);
            parsed.resolve_mark_at(if starts { MarkAt::Start } else { MarkAt::End });
        }
        parsed.report.resolved.values = Some(values);
        parsed.report.resolved.blank = Some(blank);
        let judges_each_alone =
            !is_long && parsed.choices.blank.is_none() && blank == Blank::Unjudged && values == Values::YesNo;
        Self { sheet, values, blank, judges_each_alone, has_dashes_for_no, repeated: Vec::new() }
    }

    /// The labels in `spots`, which are in order. `None` where all are blank: the annotator skipped the conversation.
    pub(crate) fn annotation(
        &mut self,
        name: &str,
        spots: impl Iterator<Item = Spot> + Clone,
        parsed: &mut ParsedFile,
    ) -> Result<Option<Annotation>, Refusal> {
        let sheet = self.sheet;
        let mut values = spots.clone().map(|spot| sheet.value(spot.row, spot.column));
        let is_long = spots.clone().next().is_some_and(|spot| sheet.columns[spot.column].role == Role::Label);
        if values.clone().all(Value::is_absent) && !(is_long && self.blank == Blank::No) {
            return Ok(None);
        }
        let mut blank = self.blank;
        if self.judges_each_alone
            && values.clone().any(|value| value == Value::Blank)
            && values.all(|value| matches!(value, Value::Blank | Value::Yes))
            && spots.clone().all(|spot| !sheet.text(spot.row, spot.column).eq_ignore_ascii_case("true"))
        {
            parsed.note(Note::new(format!(
                "the blank cells among the ticks of {} were read as no boundary",
                quoted(name)
            )));
            blank = Blank::No;
        }
        let mut judged: Vec<(u32, Reading)> = Vec::new();
        let mut previous: Option<Spot> = None;
        for spot in spots {
            let Some(reading) = self.reading(spot, blank, judged.last().map(|&(_, reading)| reading))? else {
                continue;
            };
            match previous.filter(|previous| previous.position == spot.position) {
                None => judged.push((spot.position, reading)),
                Some(_) if judged.last() == Some(&(spot.position, reading)) => self.repeated.push(sheet.line(spot.row)),
                Some(earlier) => return Err(self.contradiction(name, earlier, spot)),
            }
            previous = Some(spot);
        }
        parsed.tally.add_labels(judged.len())?;
        let labels = judged.iter().enumerate().filter_map(|(index, &(position, reading))| {
            match (reading, judged.get(index + 1)) {
                (Reading::Label(label), _) => Some((position, label)),
                (_, Some(&(next, other))) => (next == position + 1).then_some((position, other != reading)),
                (_, None) => Some((position, true)),
            }
        });
        Ok(Some(Annotation::from_sites("", labels)))
    }

    #[inline]
    fn reading(&self, spot: Spot, blank: Blank, before: Option<Reading>) -> Result<Option<Reading>, Refusal> {
        let id = self.sheet.id(spot.row, spot.column);
        let value = self.sheet.grid.value(id);
        Ok(match (self.values, value) {
            (_, Value::Missing)
                if self.has_dashes_for_no && blank == Blank::No && is_dash(self.sheet, spot.row, spot.column) =>
            {
                Some(Reading::Label(false))
            }
            (_, Value::Missing) => None,
            (_, Value::Blank) if blank == Blank::Unjudged => None,
            (Values::SegmentNumbers, Value::Blank) => before.or(Some(Reading::Named(id))),
            (Values::SegmentNumbers, Value::Number(number)) => Some(Reading::Numbered(number)),
            (Values::SegmentNumbers, _) if value != Value::Text || !self.sheet.grid.text(id).contains(['/', '?']) => {
                Some(Reading::Named(id))
            }
            (_, Value::Blank) => Some(Reading::Label(false)),
            (Values::AboveZero, Value::Number(number)) => Some(Reading::Label(number > 0.0)),
            _ => Some(Reading::Label(value.label().ok_or_else(|| self.not_a_label(spot, value))?)),
        })
    }

    #[cold]
    fn not_a_label(&self, spot: Spot, value: Value) -> Refusal {
        let found = format!("{} is not a label", quoted(&self.sheet.text(spot.row, spot.column)));
        let refusal = match value {
            Value::Number(_) => Refusal::new(
                found,
                "Write 1 or 0, or choose that any value above 0 is a mark, or that values are segment numbers.",
            )
            .settled_by(Choice::Values),
            _ => Refusal::new(found, "Write 1 for a boundary, 0 for none, or NA where there is no judgement."),
        };
        refusal.at(self.sheet.place(spot.row, spot.column))
    }

    #[cold]
    fn contradiction(&self, name: &str, earlier: Spot, spot: Spot) -> Refusal {
        let sheet = self.sheet;
        let who = if name.is_empty() { "the annotator".into() } else { quoted(name) };
        let [now, before] = [spot, earlier].map(|spot| quoted(&sheet.text(spot.row, spot.column)));
        let found =
            format!("{who} gives {now} here, but {before} for the same place in row {}", sheet.line(earlier.row));
        let refusal = match sheet.column(Role::Conversation).is_some() && !name.is_empty() {
            true => Refusal::new(found, "Delete or correct one of the two rows."),
            false => Refusal::new(
                found,
                "Delete one of the two rows, or say which columns name the item (story, film, …) and the annotator.",
            )
            .settled_by(Choice::Roles),
        };
        refusal.at_row(sheet.line(spot.row))
    }

    pub(crate) fn finish(mut self, parsed: &mut ParsedFile) {
        self.repeated.sort();
        self.repeated.dedup();
        parsed.note_rows(&self.repeated, "repeated row", "was counted once");
    }
}

/// What a cell says: a label, or which segment its utterance is in.
#[derive(Clone, Copy, PartialEq)]
enum Reading {
    Label(bool),
    Numbered(f64),
    Named(Id),
}

fn is_dash(sheet: &Sheet, row: u32, column: usize) -> bool {
    sheet.value(row, column) == Value::Missing && sheet.text(row, column).starts_with(['-', '–', '—'])
}

/// Whether most columns run 1, 1, 2, 2, or a long table's labels are headed "segment" and are not yes or no.
fn have_segments(sheet: &Sheet, first: usize, profiles: &[Profile]) -> bool {
    let is_long = sheet.columns[first].role == Role::Label;
    let running = profiles
        .iter()
        .filter(|profile| profile.is_running() && (profile.falls + profile.noes == 0 || !is_long))
        .count();
    let varying = profiles.iter().filter(|profile| profile.repeats + 1 < profile.filled).count();
    let heading = words::split(&sheet.columns[first].heading).concat();
    let is_named_so =
        is_long && words::among(&heading, "segment seg topic segmentid segid topicid segmentnumber segmentno");
    running * 2 >= varying.max(1)
        || (is_named_so
            && !profiles[0].is_binary()
            && (profiles[0].noes * 2 < profiles[0].filled || profiles[0].falls == 0))
}

/// Whether no row falls, and some row reaches 2.
fn rows_have_segments(sheet: &Sheet, columns: &[usize]) -> bool {
    let numbers = |row: u32| columns.iter().filter_map(move |&column| sheet.value(row, column).whole());
    sheet.rows().all(|row| numbers(row).is_sorted()) && sheet.rows().flat_map(numbers).any(|number| number == 2)
}
