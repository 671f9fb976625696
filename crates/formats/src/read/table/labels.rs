//! Reads label cells: those of a long table, of a wide one, and of annotators in rows.

use crowdseg_core::Annotation;

use super::grid::Id;
use super::layout::{self, Numbering};
use super::profile::Profile;
use super::sheet::Sheet;
use super::transcript::Transcriber;
use crate::read::document::{Document, Labels, Length, Part, Track, position};
use crate::read::value::{self, Value};
use crate::read::words;
use crate::report::{listed, quoted};
use crate::{Blank, Choice, MarkAt, Note, Refusal, Role, Values, limits};

/// A cell that holds a label, and the position of its utterance.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Spot {
    position: u32,
    row: u32,
    column: usize,
}

/// A row per utterance, or per utterance and annotator.
pub fn by_rows(sheet: &mut Sheet, columns: &[usize], document: &mut Document) -> Result<(), Refusal> {
    let mut numbering = Numbering::of(sheet, document)?;
    let sheet = &*sheet;
    let groups = layout::groups(sheet, document)?;
    let is_long = sheet.columns[columns[0]].role == Role::Label;
    let mut reader = Reader::new(sheet, columns, is_long, document);
    let is_bare = !is_long && columns.len() == sheet.columns.len();
    let counts_empty_rows = is_bare && (reader.blank == Blank::No || sheet.heading_line.is_none());
    let mut least = 0;
    if matches!(numbering, Numbering::RowOrder) && counts_empty_rows {
        let first = sheet.heading_line.map_or_else(
            || {
                if sheet.line(0) == sheet.rows().next().map_or(0, |row| sheet.line(row)) {
                    1
                } else {
                    sheet.rows().next().map_or(1, |row| sheet.line(row))
                }
            },
            |line| line.saturating_add(1),
        );
        least = position(sheet.grid.last_line.saturating_sub(first).into(), 0).map_err(|_| layout::too_long())? + 1;
        numbering = Numbering::Lines(first);
    } else if matches!(numbering, Numbering::RowOrder) && is_long {
        document.note(Note::new("no column of utterance numbers, so rows taken in their order"));
    }
    let description = sheet.column(Role::Description).filter(|_| columns.len() == 1);
    for group in groups {
        let names = numbering.names(sheet, &group, document)?;
        let mut transcriber = Transcriber::new(sheet, matches!(numbering, Numbering::RowOrder));
        let (mut tracks, mut length) = (Vec::new(), least);
        for (annotator, rows) in &group.annotators {
            let placed = numbering.place(sheet, &names, rows)?;
            transcriber.add(&placed, document)?;
            for &column in columns {
                let name = if is_long { annotator } else { words::annotator_name(wide_name(sheet, column)) };
                let spots = placed.iter().map(|&(position, row)| Spot { position, row, column });
                let Some(mut annotation) = reader.annotation(name, spots, document)? else { continue };
                if counts_empty_rows
                    && reader.blank == Blank::No
                    && reader.values != Values::SegmentNumbers
                    && annotation.judged_sites() as usize == placed.len()
                {
                    annotation = Annotation::complete("", least, annotation.marks);
                }
                length = length.max(annotation.judged.last().map_or(0, |range| range.end));
                for &(position, row) in placed.iter().filter(|_| description.is_some()) {
                    let text = sheet.text_or_empty(row, description);
                    if !Value::of(&text).is_absent()
                        && annotation.descriptions.last_key_value().is_none_or(|(_, last)| {
                            *last != text || annotation.label(position.saturating_sub(1)) == Some(true)
                        })
                    {
                        document.tally.add_entries(1)?;
                        annotation.descriptions.insert(position, text.into_owned());
                    }
                }
                let is_reference = sheet.columns[column].role == Role::Reference;
                tracks.push(Track { is_reference, ..Track::new(name, Labels::Judged(annotation)) });
            }
        }
        let transcript = transcriber.finish(document);
        let length = length.max(transcript.len().max(names.ids.len()) as u32);
        if length == 0 {
            document.note(Note::counted(
                1,
                &format!("conversation with no label, {},", quoted(&group.conversation)),
                "left out",
            ));
            continue;
        }
        let length = Length::AtLeast(length);
        document.add(Part {
            conversation: group.conversation,
            length,
            ids: names.ids,
            transcript,
            tracks,
            ..Part::default()
        })?;
    }
    if !is_long {
        let is_idle = |&&column: &&usize| sheet.rows().all(|row| sheet.value(row, column).is_absent());
        let idle: Vec<&str> =
            columns.iter().filter(is_idle).map(|&column| sheet.columns[column].name.as_str()).collect();
        if !idle.is_empty() {
            document.note(Note::new(format!("{} blank, so taken as skipped", listed("column", &idle))));
        }
    }
    reader.finish(document);
    Ok(())
}

fn wide_name(sheet: &Sheet, column: usize) -> &str {
    let column = &sheet.columns[column];
    if column.heading.is_empty() { &column.name } else { &column.heading }
}

/// A row per annotator and a column per utterance.
pub fn by_columns(sheet: &Sheet, columns: &[usize], document: &mut Document) -> Result<(), Refusal> {
    let numbers = columns.iter().map(|&column| Some(value::trailing_number(&sheet.columns[column].heading)?.1));
    let mut positions: Vec<u32> = (0..columns.len() as u32).collect();
    let mut ids = Vec::new();
    match numbers
        .collect::<Option<Vec<u64>>>()
        .filter(|numbers| numbers.iter().collect::<hashbrown::HashSet<_>>().len() == numbers.len())
    {
        Some(numbers) => {
            let origin = layout::resolve_origin(numbers.contains(&0), document);
            positions = numbers.into_iter().map(|number| position(number, origin)).collect::<Result<_, _>>()?;
        }
        None if sheet.heading_line.is_some() => {
            ids = columns.iter().map(|&column| sheet.columns[column].name.clone()).collect()
        }
        None => {}
    }
    let mut reader = Reader::new(sheet, columns, false, document);
    for group in layout::groups(sheet, document)? {
        let (mut tracks, mut length) = (Vec::new(), 0);
        let is_nameless = sheet.column(Role::Annotator).is_none();
        let each_row =
            |rows: &Vec<u32>| rows.iter().zip(1..).map(|(&row, number)| (format!("row {number}"), vec![row])).collect();
        for (name, rows) in if is_nameless { each_row(&group.annotators[0].1) } else { group.annotators } {
            limits::check(rows.len().saturating_mul(columns.len()), limits::LABELS, "labels")?;
            let row_spots = |&row: &u32| {
                columns.iter().zip(&positions).map(move |(&column, &position)| Spot { position, row, column })
            };
            let mut spots: Vec<Spot> = rows.iter().flat_map(row_spots).collect();
            spots.sort_unstable();
            if let Some(annotation) = reader.annotation(&name, spots.iter().copied(), document)? {
                length = length.max(annotation.judged.last().map_or(0, |range| range.end));
                tracks.push(Track::new(name, Labels::Judged(annotation)));
            }
        }
        if length > 0 {
            document.tally.add_entries(ids.len())?;
            let length = Length::AtLeast(length.max(ids.len() as u32));
            document.add(Part {
                conversation: group.conversation,
                length,
                ids: ids.clone(),
                tracks,
                ..Part::default()
            })?;
        }
    }
    reader.finish(document);
    Ok(())
}

/// Turns cells into labels, the same way throughout a table.
struct Reader<'a> {
    sheet: &'a Sheet,
    values: Values,
    blank: Blank,
    /// Whether an annotator who only ticks means no by a blank, though others write their noes.
    judges_each_alone: bool,
    repeated: Vec<u32>,
}

impl<'a> Reader<'a> {
    fn new(sheet: &'a Sheet, columns: &[usize], is_long: bool, document: &mut Document) -> Self {
        let cells = || sheet.rows().flat_map(|row| columns.iter().map(move |&column| sheet.value(row, column)));
        let by_columns = sheet.columns[columns[0]].role == Role::Site;
        let profiles: Vec<Profile> = columns
            .iter()
            .filter(|_| !by_columns)
            .map(|&column| Profile::of(sheet, column, if is_long { 2_000 } else { usize::MAX }))
            .collect();
        let has_noes = cells().any(|value| value.label() == Some(false));
        let names_segments = |column: usize| {
            is_long
                && words::among(
                    &words::split(&sheet.columns[column].heading).join("_"),
                    "segment seg topic segment_id seg_id topic_id segment_number segment_no",
                )
        };
        let has_segments = match by_columns {
            true => {
                cells().any(|value| value == Value::Number(2.0))
                    && sheet
                        .rows()
                        .all(|row| columns.iter().filter_map(|&column| sheet.value(row, column).whole()).is_sorted())
            }
            false => {
                profiles.iter().filter(|profile| profile.is_running() && (profile.falls == 0 || !is_long)).count() * 2
                    >= profiles
                        .iter()
                        .filter(|profile| {
                            profile.repeats + profile.steps < profile.filled.saturating_sub(1) || profile.steps > 0
                        })
                        .count()
                        .max(1)
                    || (names_segments(columns[0])
                        && !profiles[0].is_binary()
                        && profiles[0].noes * 2 < profiles[0].filled)
            }
        };
        let values =
            document.choices.values.unwrap_or(if has_segments { Values::SegmentNumbers } else { Values::YesNo });
        let means_no = match values {
            // A number only where a segment opens.
            Values::SegmentNumbers => {
                !by_columns
                    && profiles.iter().all(|profile| profile.repeats == 0)
                    && profiles.iter().any(|profile| profile.blanks >= profile.filled && profile.filled > 0)
            }
            _ => !has_noes && cells().any(|value| value == Value::Blank),
        };
        let blank = document.choices.blank.unwrap_or(if means_no { Blank::No } else { Blank::Unjudged });
        if document.choices.values.is_none() && has_segments {
            document.note(Note::new("values taken as segment numbers"));
        }
        if document.choices.blank.is_none() && means_no {
            document.note(Note::new("blanks taken as no boundary, as only boundaries are filled in"));
        }
        if values != Values::SegmentNumbers {
            let starts = is_long && words::suggests_starts(&sheet.columns[columns[0]].heading);
            document.resolve_mark_at(if starts { MarkAt::Start } else { MarkAt::End });
        }
        (document.report.resolved.values, document.report.resolved.blank) = (Some(values), Some(blank));
        let judges_each_alone =
            !is_long && document.choices.blank.is_none() && blank == Blank::Unjudged && values == Values::YesNo;
        Self { sheet, values, blank, judges_each_alone, repeated: Vec::new() }
    }

    /// The labels in `spots`, which are in order. `None` where all are blank: the annotator skipped the conversation.
    fn annotation(
        &mut self,
        name: &str,
        spots: impl Iterator<Item = Spot> + Clone,
        document: &mut Document,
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
            document.note(Note::new(format!("the blanks among the ticks of {} taken as no boundary", quoted(name))));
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
        document.tally.add_labels(judged.len())?;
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
            format!("{who} gives {now} here, but {before} for the same utterance in row {}", sheet.line(earlier.row));
        let refusal = match sheet.column(Role::Conversation).is_some() && !name.is_empty() {
            true => Refusal::new(found, "Delete or correct one of the two rows."),
            false => Refusal::new(
                found,
                "Delete one of the two rows, or say which columns name the conversation and the annotator.",
            )
            .settled_by(Choice::Roles),
        };
        refusal.at_row(sheet.line(spot.row))
    }

    fn finish(mut self, document: &mut Document) {
        self.repeated.sort_unstable();
        self.repeated.dedup();
        document.note_rows(&self.repeated, "repeated row", "counted once");
    }
}

/// What a cell says: a label, or which segment its utterance is in.
#[derive(Clone, Copy, PartialEq)]
enum Reading {
    Label(bool),
    Numbered(f64),
    Named(Id),
}
