//! Sorts the rows of a table by conversation and annotator, and tells which utterance each is about.

use crowdseg_core::Order;
use crowdseg_core::names::natural_order;
use hashbrown::HashMap;

use super::grid::Id;
use super::sheet::Sheet;
use crate::read::document::{Document, position};
use crate::read::value::{self, Value};
use crate::read::words;
use crate::report::quoted;
use crate::{Choice, CountFrom, Note, Refusal, Role, limits};

/// The rows of one conversation.
pub struct Group {
    /// Empty where the table names none, as is an annotator.
    pub conversation: String,
    pub annotators: Vec<(String, Vec<u32>)>,
}

/// Groups in the order of their first rows.
pub fn groups(sheet: &Sheet, document: &mut Document) -> Result<Vec<Group>, Refusal> {
    let task = sheet.column(Role::Task).filter(|_| sheet.column(Role::Conversation).is_none());
    let mut keys = [Role::Conversation, Role::Annotator].map(|role| Key::new(sheet, role));
    let (mut groups, mut by_name) = (Vec::<Group>::new(), HashMap::<String, usize>::new());
    let (mut tracks, mut latest, mut filled_down) = (HashMap::new(), None, Vec::new());
    let mut by_id = HashMap::new();
    for row in sheet.rows() {
        let (conversation, annotator) =
            (keys[0].id(sheet, row, &mut filled_down)?, keys[1].id(sheet, row, &mut filled_down)?);
        let (group, track) = match latest {
            Some((ids, found)) if task.is_none() && ids == (conversation, annotator) => found,
            _ => {
                let mut group_named = |name: &str| {
                    *by_name.entry_ref(name).or_insert_with(|| {
                        groups.push(Group { conversation: name.into(), annotators: Vec::new() });
                        groups.len() - 1
                    })
                };
                let group = match task {
                    Some(task) => {
                        group_named(split_task(&sheet.text(row, task)).ok_or_else(|| no_number(sheet, row, task))?.0)
                    }
                    None => *by_id.entry(conversation).or_insert_with(|| group_named(&sheet.grid.text(conversation))),
                };
                let annotators = &mut groups[group].annotators;
                let track = *tracks.entry((group, annotator)).or_insert_with(|| {
                    annotators.push((sheet.grid.text(annotator).into_owned(), Vec::new()));
                    annotators.len() - 1
                });
                limits::check(annotators.len(), limits::ANNOTATORS, "annotators")?;
                limits::check(groups.len(), limits::CONVERSATIONS, "conversations")?;
                limits::check(tracks.len(), limits::ANNOTATIONS, "pairs of a conversation and an annotator")?;
                (group, track)
            }
        };
        latest = Some(((conversation, annotator), (group, track)));
        let rows = &mut groups[group].annotators[track].1;
        limits::reserve(rows, 1)?;
        rows.push(row);
    }
    document.note_rows(&filled_down, "blank name", "taken from the row above");
    Ok(groups)
}

/// A column of names. Merged cells leave a name only at the top of its block.
struct Key {
    column: Option<usize>,
    above: Id,
    has_blocks: Option<bool>,
}

impl Key {
    fn new(sheet: &Sheet, role: Role) -> Self {
        Self { column: sheet.column(role), above: Id::BLANK, has_blocks: None }
    }

    #[inline]
    fn id(&mut self, sheet: &Sheet, row: u32, filled_down: &mut Vec<u32>) -> Result<Id, Refusal> {
        let Some(column) = self.column else { return Ok(Id::BLANK) };
        match sheet.id(row, column) {
            Id::BLANK => {
                let blanks = || sheet.rows().filter(|&row| sheet.id(row, column) == Id::BLANK).count();
                if self.above == Id::BLANK || !*self.has_blocks.get_or_insert_with(|| blanks() * 2 >= sheet.len()) {
                    let found = format!("no {} is named", sheet.columns[column].role.name());
                    return Err(
                        Refusal::new(found, "Fill in the cell, or delete the row.").at(sheet.place(row, column))
                    );
                }
                filled_down.push(sheet.line(row));
            }
            id => self.above = id,
        }
        Ok(self.above)
    }
}

/// `call01_12` or `call01-utt12` as a conversation and a number. `t12` names no conversation.
fn split_task(task: &str) -> Option<(&str, u64)> {
    let (stem, number) = value::trailing_number(task)?;
    let is_separator = |character: char| !character.is_alphanumeric();
    let stem = stem.trim_end_matches(is_separator);
    let (before, word) = stem.rsplit_once(is_separator).unwrap_or(("", stem));
    let is_unit =
        words::among(&word.to_ascii_lowercase(), "u utt utterance s sent sentence t turn line unit site task item");
    let is_fused = task[stem.len()..].starts_with(|first: char| first.is_ascii_digit());
    // Such an id is a hash that happens to end in a digit.
    let is_hash = is_fused && word.len() > 4 && word.contains(|character: char| character.is_ascii_digit());
    match (is_unit, is_fused) {
        (true, _) if is_fused || !before.is_empty() => Some((before.trim_end_matches(is_separator), number)),
        _ if is_hash => None,
        _ => Some((stem, number)),
    }
}

/// A number that is not plain digits.
#[cold]
fn spelled_number(sheet: &Sheet, id: Id, column: usize, has_thousands: bool) -> Option<u64> {
    let text = sheet.grid.text(id);
    match sheet.columns[column].role {
        Role::Task => split_task(&text).map(|(_, number)| number),
        _ => value::grouped_whole(&text).filter(|_| has_thousands).or_else(|| Value::of(&text).whole()),
    }
}

fn no_number(sheet: &Sheet, row: u32, column: usize) -> Refusal {
    let remedy = "Correct the cell; or, if these are names in row order, give the column the role of utterance names.";
    Refusal::new(format!("{} gives no utterance number", quoted(&sheet.text(row, column))), remedy)
        .at(sheet.place(row, column))
        .settled_by(Choice::Roles)
}

/// How rows are matched with utterances.
#[derive(Clone, Copy)]
pub enum Numbering {
    Numbers {
        column: usize,
        origin: u32,
        has_thousands: bool,
    },
    Names {
        column: usize,
    },
    RowOrder,
    /// Row order, in which an empty row is an utterance too. The first is on this line.
    Lines(u32),
}

impl Numbering {
    pub fn of(sheet: &mut Sheet, document: &mut Document) -> Result<Self, Refusal> {
        if let Some(column) = sheet.column(Role::UtteranceName) {
            return Ok(Self::Names { column });
        }
        let Some(column) = sheet.column(Role::Utterance).or(sheet.column(Role::Task)) else {
            return Ok(Self::RowOrder);
        };
        let has_thousands = sheet.rows().any(|row| sheet.id(row, column).whole() == Some(999));
        let numbers = Self::Numbers { column, origin: 0, has_thousands };
        let (mut has_zero, mut odd, mut first_odd) = (false, 0, None);
        for row in sheet.rows() {
            match numbers.number(sheet, row) {
                Some(number) => has_zero |= number == 0,
                None => (odd, first_odd) = (odd + 1, first_odd.or(Some(row))),
            }
        }
        if let Some(row) = first_odd {
            // A few names among many numbers are more likely slips, unless they are like `12a` or `12.1`.
            let text = sheet.text(row, column);
            let is_insertion = text.starts_with(|first: char| first.is_ascii_digit())
                && (odd > 1 || sheet.column(Role::Annotator).is_none());
            let is_chosen = document.choices.role(&sheet.columns[column].name).is_some()
                || sheet.columns[column].role == Role::Task;
            if is_chosen || (odd * 2 < sheet.len() && !is_insertion) {
                return Err(no_number(sheet, row, column));
            }
            document.note(Note::new(format!(
                "the values of {} taken as names, in row order",
                quoted(&sheet.columns[column].name)
            )));
            sheet.columns[column].role = Role::UtteranceName;
            return Ok(Self::Names { column });
        }
        Ok(Self::Numbers { column, origin: resolve_origin(has_zero, document), has_thousands })
    }

    /// The number as the file writes it.
    #[inline]
    pub fn number(self, sheet: &Sheet, row: u32) -> Option<u64> {
        let Self::Numbers { column, has_thousands, .. } = self else { return None };
        let id = sheet.id(row, column);
        id.whole().map(u64::from).or_else(|| spelled_number(sheet, id, column, has_thousands))
    }
    /// The names of a group's utterances, in order, and the position of each.
    pub fn names(self, sheet: &Sheet, group: &Group, document: &mut Document) -> Result<Names, Refusal> {
        let Self::Names { column } = self else { return Ok(Names::default()) };
        let mut tracks: Vec<&Vec<u32>> = group.annotators.iter().map(|(_, rows)| rows).collect();
        tracks.order_by_key(|rows| std::cmp::Reverse(rows.len()));
        let (mut order, mut positions) = (Vec::new(), HashMap::new());
        for &row in tracks.iter().copied().flatten() {
            if sheet.id(row, column) == Id::BLANK {
                return Err(Refusal::new("no utterance is named", "Fill in the cell, or delete the row.")
                    .at(sheet.place(row, column)));
            }
            positions.entry(sheet.id(row, column)).or_insert_with(|| {
                order.push(sheet.id(row, column));
                order.len() as u32 - 1
            });
            limits::check(order.len(), limits::UTTERANCES as usize, "utterances in a conversation")?;
        }
        document.tally.add_entries(order.len())?;
        if tracks.len() > 1
            && !tracks.iter().all(|rows| rows.is_sorted_by_key(|&row| positions[&sheet.id(row, column)]))
        {
            order.order_by(|&left, &right| natural_order(&sheet.grid.text(left), &sheet.grid.text(right)));
            positions = order.iter().copied().zip(0..).collect();
            document.note(Note::new("utterances put in the order of their names, as the rows give no one order"));
        }
        Ok(Names { ids: order.into_iter().map(|id| sheet.grid.text(id).into_owned()).collect(), positions })
    }

    /// Each row's position and the row, by position.
    pub fn place(self, sheet: &Sheet, names: &Names, rows: &[u32]) -> Result<Vec<(u32, u32)>, Refusal> {
        let mut placed = Vec::new();
        limits::reserve(&mut placed, rows.len())?;
        for (index, &row) in rows.iter().enumerate() {
            let found = match self {
                Self::Numbers { origin, .. } => position(self.number(sheet, row).unwrap_or_default(), origin),
                Self::Names { column } => Ok(names.positions[&sheet.id(row, column)]),
                Self::RowOrder => position(index as u64 + 1, 1).map_err(|_| too_long()),
                Self::Lines(first) => position(sheet.line(row).saturating_sub(first).into(), 0).map_err(|_| too_long()),
            };
            placed.push((found.map_err(|refusal| refusal.at_row(sheet.line(row)))?, row));
        }
        placed.order();
        Ok(placed)
    }
}

pub fn too_long() -> Refusal {
    limits::exceeded(limits::UTTERANCES as usize, "utterances in a conversation")
}

/// The number of the first utterance: as chosen, else 0 where the data has a 0.
pub fn resolve_origin(has_zero: bool, document: &mut Document) -> u32 {
    document.has_zero |= has_zero;
    let origin =
        document.choices.count_from.unwrap_or(if document.has_zero { CountFrom::Zero } else { CountFrom::One });
    document.report.resolved.count_from = Some(origin);
    u32::from(origin == CountFrom::One)
}

#[derive(Default)]
pub struct Names {
    pub ids: Vec<String>,
    positions: HashMap<Id, u32>,
}
