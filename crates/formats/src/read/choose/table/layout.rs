//! Sorts the rows of a table by conversation and annotator, and tells which utterance each is about.
use crowdseg_core::names::natural_order;
use hashbrown::HashMap;

use super::beside;
use super::sheet::Sheet;
use crate::read::grid::Id;
use crate::read::parsed::ParsedFile;
use crate::read::part::{Extent, Part, position};
use crate::read::paths::recording_in;
use crate::read::value::{self, Value};
use crate::read::words;
use crate::report::quoted;
use crate::{Choice, CountFrom, Note, Refusal, Role, limits};

/// The rows of one conversation.
pub(crate) struct Group {
    /// Empty where the table names none, as is an annotator.
    pub conversation: String,
    conditions: Vec<(String, String)>,
    extent: Option<Extent>,
    pub annotators: Vec<(String, Vec<u32>)>,
}

impl Group {
    /// Makes each row an annotator of its own, where a table names none.
    pub(crate) fn name_each_row(&mut self) {
        let rows = self.annotators.iter().flat_map(|(_, rows)| rows).zip(1..);
        self.annotators = rows.map(|(&row, number)| (format!("row {number}"), vec![row])).collect();
    }

    /// A part that knows no more than which conversation it is about.
    pub(crate) fn part(&self) -> Part {
        let conversation = self.conversation.clone();
        let conditions = self.conditions.clone();
        Part { conversation, conditions, extent: self.extent, ..Part::default() }
    }
}

/// Groups in the order of their first rows. What columns say of each annotator goes to `parsed`.
pub(crate) fn groups(sheet: &Sheet, parsed: &mut ParsedFile) -> Result<Vec<Group>, Refusal> {
    let task = sheet.column(Role::Task).filter(|_| sheet.column(Role::Conversation).is_none());
    let columns = [Role::Conversation, Role::Condition, Role::Annotator].map(|role| sheet.columns_with(&[role]));
    let mut keys: Vec<Key> = columns.concat().into_iter().map(Key::new).collect();
    let conversation_end = columns[0].len();
    let group_end = columns[0].len() + columns[1].len();
    let mut groups = Vec::<Group>::new();
    let mut stems = HashMap::<String, usize>::new();
    let mut group_of = HashMap::<(Id, Vec<Id>), usize>::new();
    let mut track_of = HashMap::<Vec<Id>, (usize, usize)>::new();
    let mut filled_down = Vec::new();
    let mut unanswered = Vec::new();
    // The ids of the present row's keys, and then one for its task's conversation.
    let mut ids = vec![Id::BLANK; keys.len() + 1];
    let mut latest = None;
    for row in sheet.rows() {
        if says_nothing(sheet, row, &mut keys) {
            unanswered.push(sheet.line(row));
            continue;
        }
        let mut is_same = true;
        for (key, known) in keys.iter_mut().zip(&mut ids) {
            let id = key.id(sheet, row, &mut filled_down)?;
            is_same &= std::mem::replace(known, id) == id;
        }
        if let Some(task) = task {
            let text = sheet.text(row, task);
            let (stem, _) = split_task(&text).ok_or_else(|| no_number(sheet, row, task))?;
            let next = stems.len();
            let id = Id::numbered(*stems.entry_ref(stem).or_insert(next));
            is_same &= std::mem::replace(&mut ids[keys.len()], id) == id;
        }
        let (group, track) = match latest.filter(|_| is_same).or_else(|| track_of.get(&ids).copied()) {
            Some(found) => found,
            None => {
                keys.iter().try_for_each(|key| check_quotes(sheet, row, key.column))?;
                let next = groups.len();
                let group = *group_of.entry((ids[keys.len()], ids[..group_end].to_vec())).or_insert(next);
                if group == next {
                    let stem = task.and_then(|task| Some(split_task(&sheet.text(row, task))?.0.to_owned()));
                    let condition = |(&column, &id): (&usize, &Id)| {
                        (sheet.columns[column].name.clone(), sheet.grid.text(id).into())
                    };
                    groups.push(Group {
                        conversation: stem.unwrap_or_else(|| joined(sheet, &ids[..conversation_end])),
                        conditions: columns[1].iter().zip(&ids[conversation_end..]).map(condition).collect(),
                        extent: None,
                        annotators: Vec::new(),
                    });
                }
                let annotator = joined(sheet, &ids[group_end..keys.len()]);
                beside::note_annotator(sheet, row, &annotator, parsed)?;
                groups[group].extent = groups[group].extent.or(beside::extent(sheet, row, parsed)?);
                groups[group].annotators.push((annotator, Vec::new()));
                let found = (group, groups[group].annotators.len() - 1);
                track_of.insert(ids.clone(), found);
                limits::check(found.1 + 1, limits::ANNOTATORS, "annotators")?;
                limits::check(groups.len(), limits::CONVERSATIONS, "items")?;
                limits::check(track_of.len(), limits::ANNOTATIONS, "pairs of an item and an annotator")?;
                found
            }
        };
        latest = Some((group, track));
        let rows = &mut groups[group].annotators[track].1;
        limits::reserve(rows, 1)?;
        rows.push(row);
    }
    parsed.note_rows(&filled_down, "blank name", "was filled in from the row above");
    parsed.note_rows(&unanswered, "row", "with no mark and no name was skipped");
    Ok(groups)
}

/// Whether a row lacks both a mark and a name, as one for a screen of instructions does. A name that it has holds below.
#[inline]
fn says_nothing(sheet: &Sheet, row: u32, keys: &mut [Key]) -> bool {
    let is_named = |key: &Key| sheet.id(row, key.column) != Id::BLANK;
    let has_no_mark = !sheet.places.is_empty() && sheet.places.iter().all(|&place| sheet.value(row, place).is_absent());
    let says_nothing = has_no_mark && !keys.iter().all(is_named);
    for key in keys.iter_mut().filter(|key| says_nothing && is_named(key)) {
        key.above = sheet.id(row, key.column);
    }
    says_nothing
}

/// The name that several columns give together.
fn joined(sheet: &Sheet, ids: &[Id]) -> String {
    let name = |text: &str| recording_in(text).unwrap_or(text).to_owned();
    ids.iter().map(|&id| name(&sheet.grid.text(id))).collect::<Vec<_>>().join(" / ")
}

fn check_quotes(sheet: &Sheet, row: u32, column: usize) -> Result<(), Refusal> {
    let name = sheet.text(row, column);
    if sheet.grid.has_stray_quote && name.starts_with('"') && name.matches('"').count() == 1 {
        let found = format!("the name {} starts with a stray quote", quoted(&name));
        return Err(Refusal::new(found, "Delete the quote.").at(sheet.place(row, column)));
    }
    Ok(())
}

/// A column of names. Merged cells leave a name only at the top of its block.
struct Key {
    column: usize,
    above: Id,
    has_blocks: Option<bool>,
}

impl Key {
    fn new(column: usize) -> Self {
        Self { column, above: Id::BLANK, has_blocks: None }
    }

    #[inline]
    fn id(&mut self, sheet: &Sheet, row: u32, filled_down: &mut Vec<u32>) -> Result<Id, Refusal> {
        let column = self.column;
        match sheet.id(row, column) {
            Id::BLANK => {
                let blanks = || sheet.rows().filter(|&row| sheet.id(row, column) == Id::BLANK).count();
                if self.above == Id::BLANK || !*self.has_blocks.get_or_insert_with(|| blanks() * 2 >= sheet.len()) {
                    if sheet.columns[column].role == Role::Condition {
                        return Ok(Id::BLANK);
                    }
                    let found = "this cell is empty, but it must hold a name";
                    return Err(Refusal::new(found, "Fill in the cell, or keep only the rows that have a name.")
                        .at(sheet.place(row, column)));
                }
                filled_down.push(sheet.line(row));
            }
            id => self.above = id,
        }
        Ok(self.above)
    }
}

/// `call01_12` or `call01-utt12` as a conversation and a number. `t12` names no conversation.
pub(crate) fn split_task(task: &str) -> Option<(&str, u64)> {
    let (stem, number) = value::trailing_number(task)?;
    let is_separator = |character: char| !character.is_alphanumeric() && !"()[]".contains(character);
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
    let remedy =
        "Correct the cell. If the column holds names and the rows are in order, give it the role of unit names.";
    Refusal::new(
        format!("{} is not the number of a word, sentence or other unit", quoted(&sheet.text(row, column))),
        remedy,
    )
    .at(sheet.place(row, column))
    .settled_by(Choice::Roles)
}

/// How rows are matched with utterances.
#[derive(Clone, Copy)]
pub(crate) enum Numbering {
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
    pub(crate) fn of(sheet: &Sheet, parsed: &mut ParsedFile) -> Result<Self, Refusal> {
        if let Some(column) = sheet.column(Role::UtteranceName) {
            let name = &sheet.columns[column].name;
            if parsed.choices.role(name).is_none() {
                parsed.note(Note::new(format!(
                    "the values in {} were read as names, in the order of the rows",
                    quoted(name)
                )));
            }
            return Ok(Self::Names { column });
        }
        let Some(column) = sheet.column(Role::Utterance).or(sheet.column(Role::Task)) else {
            return Ok(Self::RowOrder);
        };
        let has_thousands = has_thousands(sheet, column);
        let numbers = Self::Numbers { column, origin: 0, has_thousands };
        let mut has_zero = false;
        for row in sheet.rows() {
            has_zero |= numbers.number(sheet, row).ok_or_else(|| no_number(sheet, row, column))? == 0;
        }
        Ok(Self::Numbers { column, origin: resolve_origin(has_zero, parsed), has_thousands })
    }

    /// The number as the file writes it.
    #[inline]
    pub(crate) fn number(self, sheet: &Sheet, row: u32) -> Option<u64> {
        let Self::Numbers { column, has_thousands, .. } = self else { return None };
        let id = sheet.id(row, column);
        id.whole().map(u64::from).or_else(|| spelled_number(sheet, id, column, has_thousands))
    }

    /// The names of a group's utterances, in order, and the position of each.
    pub(crate) fn names(self, sheet: &Sheet, group: &Group, parsed: &mut ParsedFile) -> Result<Names, Refusal> {
        let Self::Names { column } = self else { return Ok(Names::default()) };
        let mut tracks: Vec<&Vec<u32>> = group.annotators.iter().map(|(_, rows)| rows).collect();
        tracks.sort_by_key(|rows| std::cmp::Reverse(rows.len()));
        let mut order = Vec::new();
        let mut positions = HashMap::new();
        for &row in tracks.iter().copied().flatten() {
            if sheet.id(row, column) == Id::BLANK {
                return Err(Refusal::new(
                    "this cell is empty, but it must name a word, sentence or other unit",
                    "Fill in the cell, or delete the row.",
                )
                .at(sheet.place(row, column)));
            }
            positions.entry(sheet.id(row, column)).or_insert_with(|| {
                order.push(sheet.id(row, column));
                order.len() as u32 - 1
            });
            limits::check(order.len(), limits::UTTERANCES as usize, "units in one item")?;
        }
        parsed.tally.add_entries(order.len())?;
        if tracks.len() > 1
            && !tracks.iter().all(|rows| rows.is_sorted_by_key(|&row| positions[&sheet.id(row, column)]))
        {
            order.sort_by(|&left, &right| natural_order(&sheet.grid.text(left), &sheet.grid.text(right)));
            positions = order.iter().copied().zip(0..).collect();
            parsed.note(Note::new(
                "the units were sorted by name, because the rows do not all have them in the same order",
            ));
        }
        Ok(Names { ids: order.into_iter().map(|id| sheet.grid.text(id).into_owned()).collect(), positions })
    }

    /// Each row's position and the row, by position.
    pub(crate) fn place(self, sheet: &Sheet, names: &Names, rows: &[u32]) -> Result<Vec<(u32, u32)>, Refusal> {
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
        placed.sort();
        Ok(placed)
    }
}

/// Whether a column's `1,000` is a thousand. As one to three decimal places, every number would be written so.
fn has_thousands(sheet: &Sheet, column: usize) -> bool {
    let is_large = |row: u32| sheet.id(row, column).whole().is_some_and(|number| number >= 100);
    let has_plain = || sheet.rows().any(|row| sheet.id(row, column).whole().is_some());
    sheet.rows().any(is_large) || (has_plain() && sheet.rows().any(|row| sheet.text(row, column).contains(',')))
}

/// Whether a column of utterances holds names such as `3.1`. A few among many numbers are more likely slips, unless
/// they are like `12a`.
pub(crate) fn holds_names(sheet: &Sheet, column: usize, has_annotators: bool) -> bool {
    let mut spelled = sheet.rows().filter(|&row| sheet.id(row, column).whole().is_none()).peekable();
    let has_thousands = spelled.peek().is_some() && has_thousands(sheet, column);
    let mut odd = spelled.filter(|&row| spelled_number(sheet, sheet.id(row, column), column, has_thousands).is_none());
    let Some(first) = odd.next() else { return false };
    let count = 1 + odd.count();
    let is_insertion = sheet.text(first, column).starts_with(|first: char| first.is_ascii_digit());
    count * 2 >= sheet.len() || (is_insertion && (count > 1 || !has_annotators))
}

pub(crate) fn too_long() -> Refusal {
    limits::exceeded(limits::UTTERANCES as usize, "units in one item")
}

/// The number of the first utterance: as chosen, else 0 where the data has a 0.
pub(crate) fn resolve_origin(has_zero: bool, parsed: &mut ParsedFile) -> u32 {
    parsed.has_zero |= has_zero;
    let origin = parsed.choices.count_from.unwrap_or(if parsed.has_zero { CountFrom::Zero } else { CountFrom::One });
    parsed.report.resolved.count_from = Some(origin);
    u32::from(origin == CountFrom::One)
}

#[derive(Default)]
pub(crate) struct Names {
    pub ids: Vec<String>,
    positions: HashMap<Id, u32>,
}
