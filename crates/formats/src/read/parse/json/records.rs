//! JSON of many shapes as the rows of one table.
use hashbrown::HashMap;

use super::spans;
use super::tree::Json;
use crate::read::grid::Grid;
use crate::read::words;
use crate::report::quoted;
use crate::{Refusal, Role, limits};

/// A table that grows by records. Its heading is the keys, in the order in which they are first met.
#[derive(Default)]
pub(crate) struct Records {
    grid: Grid,
    columns: HashMap<String, usize>,
    /// Those whom a segeval file names as references, systems or voters.
    standings: HashMap<String, &'static str>,
}

/// Adds an object's cells to `fields`, and its lists of objects to `nested`.
pub(crate) fn flatten<'a>(
    json: &'a Json,
    path: &str,
    fields: &mut Vec<(String, String)>,
    nested: &mut Vec<&'a [Json]>,
) -> Result<(), Refusal> {
    limits::check(path.len(), 1_000, "characters in a key")?;
    match (json, json.cell()) {
        (_, Some(cell)) => fields.push((path.into(), cell)),
        (Json::List(items), _) => nested.push(items),
        _ => {
            for (key, value) in json.entries() {
                flatten(value, &if path.is_empty() { key.clone() } else { format!("{path}.{key}") }, fields, nested)?;
            }
        }
    }
    limits::check(fields.len(), 100_000, "keys in a record")
}

pub(crate) fn unknown_shape() -> Refusal {
    let remedy = "Give a list of records with the keys 'conversation', 'annotator', 'utterance' and 'label', a \
        segeval file, or a Label Studio export.";
    Refusal::new("crowdseg does not recognise the layout of this JSON", remedy)
}

/// Whether a record is one annotation of a text or a recording, whose spans stay together in a cell.
fn has_spans(record: &Json) -> bool {
    let has = |key: &str| !record.get(key).is_null();
    let has_list = record.entries().iter().any(|(_, value)| spans::is_list(value));
    (has("annotation_id") && has("lead_time")) || (has_list && ["text", "data", "annotation_id"].into_iter().any(has))
}

/// Segment lengths from segeval's sets of boundary types, one for each gap. Where everyone's first set has a type,
/// there is one for each utterance instead, which says what starts there.
fn masses_of_sets(sets: &Json, everyone: &Json) -> Option<String> {
    let is_set = |set: &Json| matches!(set, Json::List(_)) && set.cell().is_some();
    let opens = |(_, sets): &(String, Json)| sets.items().first().is_some_and(|set| !set.items().is_empty());
    let gaps = sets.items().get(usize::from(everyone.entries().iter().all(opens))..).filter(|gaps| !gaps.is_empty())?;
    let masses = gaps.split(|set| !set.items().is_empty()).map(|within| (within.len() + 1).to_string());
    gaps.iter().all(is_set).then(|| Vec::from_iter(masses).join(", "))
}

impl Records {
    /// Adds a record, or a row that is a plain list.
    pub(crate) fn add(&mut self, json: &Json, line: u32) -> Result<(), Refusal> {
        match json {
            Json::Object(entries) if has_spans(json) => {
                let cell = |value: &Json| value.text().map_or_else(|| value.to_string(), String::from);
                let filled = entries.iter().filter(|(_, value)| !value.is_null());
                self.push(&Vec::from_iter(filled.map(|(key, value)| (key.clone(), cell(value)))), 0, line)
            }
            Json::Object(_) => self.add_nested(json, Vec::new(), line),
            Json::List(items) => self
                .grid
                .push_row(line, items.iter().map(Json::cell).collect::<Option<Vec<_>>>().ok_or_else(unknown_shape)?),
            other => self.grid.push_row(line, other.cell()),
        }
    }

    /// A record that holds a list of records gives a row for each of them.
    fn add_nested(&mut self, json: &Json, mut fields: Vec<(String, String)>, line: u32) -> Result<(), Refusal> {
        let mut nested = Vec::new();
        let outer = fields.len();
        flatten(json, "", &mut fields, &mut nested)?;
        match nested.as_slice() {
            [] => self.push(&fields, outer, line),
            [items] => {
                // An outer `id` names what the inner records are about.
                fields
                    .iter_mut()
                    .filter(|(key, _)| key == "id" && outer == 0)
                    .for_each(|(key, _)| *key = "document".into());
                let are_pairs = items.iter().all(|item| item.items().len() == 2);
                let lines = (1..).map(|number| if line == 0 { number } else { line });
                items.iter().zip(lines).zip(1..).try_for_each(|((item, line), number): (_, u32)| match item.cell() {
                    Some(list) => {
                        let own = match item.items() {
                            [Json::Scalar(start), Json::Scalar(end)] if are_pairs => {
                                [("start", start.clone()), ("end", end.clone())]
                            }
                            _ => [("list", format!("list {number}")), ("values", list)],
                        };
                        self.push(&[&fields[..], &own.map(|(key, text)| (key.into(), text))].concat(), outer, line)
                    }
                    None => self.add_nested(item, fields.clone(), line),
                })
            }
            _ => Err(unknown_shape().at_row(line)),
        }
    }

    /// The first `outer` fields come from enclosing records, and give way to a record's own.
    fn push(&mut self, fields: &[(String, String)], outer: usize, line: u32) -> Result<(), Refusal> {
        let mut cells = Vec::with_capacity(fields.len());
        for (index, (key, text)) in fields.iter().enumerate().rev() {
            let next = self.columns.len();
            if !self.columns.contains_key(key.as_str()) {
                fields
                    .iter()
                    .fold(next, |next, (key, _)| next.max(*self.columns.entry_ref(key.as_str()).or_insert(next) + 1));
            }
            cells.push((self.columns[key.as_str()], index >= outer, key, text));
        }
        limits::check(self.columns.len(), 100_000, "different keys")?;
        cells.sort_by_key(|&(column, ..)| column);
        if let Some(pair) = cells.windows(2).find(|pair| pair[0].0 == pair[1].0 && pair[1].1 && pair[0].3 != pair[1].3)
        {
            return Err(
                Refusal::new(format!("the key {} has two values", quoted(pair[0].2)), "Keep one of them.").at_row(line)
            );
        }
        cells.dedup_by_key(|&mut (column, ..)| column);
        let mut next = 0;
        for (column, _, _, text) in cells {
            self.grid.skip(column - next);
            self.grid.push(text)?;
            next = column + 1;
        }
        self.grid.end_row(line)
    }

    /// Adds an object that is the whole file.
    pub(crate) fn add_whole(&mut self, json: &Json) -> Result<(), Refusal> {
        let entries = json.entries();
        let role = |key: &str| words::hint(key).filter(|hint| hint.is_sure()).map(|hint| hint.role);
        let is_collection = |value: &Json| !value.entries().is_empty() || matches!(value, Json::List(_));
        let is_columns = entries
            .iter()
            .all(|(_, value)| is_collection(value) && value.items().iter().all(|item| item.cell().is_some()))
            && entries
                .iter()
                .any(|(key, _)| matches!(role(key), Some(Role::Utterance | Role::Annotator | Role::Task | Role::Text)));
        if has_spans(json) {
            self.add(json, 1)
        } else if !json.get("items").entries().is_empty() {
            if let Some(kind) =
                json.get("segmentation_type").text().filter(|kind| !kind.trim().eq_ignore_ascii_case("linear"))
            {
                return Err(Refusal::new(
                    format!("the segmentation type is {}", quoted(kind)),
                    "Give a linear segmentation.",
                ));
            }
            let standings = [("references", "reference"), ("systems", "system"), ("voters", "voter")];
            for (key, standing) in standings {
                let names = json.get(key).items().iter().filter_map(Json::text);
                self.standings.extend(names.map(|name| (name.to_owned(), standing)));
            }
            self.add_keyed(json.get("items"), "masses", json.get("crowdseg"))
        } else if let (Json::List(names), Json::List(rows)) = (json.get("columns"), json.get("data")) {
            self.grid.push_row(0, names.iter().filter_map(Json::cell))?;
            rows.iter().zip(1..).try_for_each(|(row, line)| self.add(row, line))
        } else if is_columns {
            self.add_columns(entries)
        } else if entries.iter().any(|(_, value)| value.items().iter().any(|item| item.cell().is_none())) {
            self.add_lists(json)
        } else if entries.iter().all(|(key, value)| {
            key.parse::<u32>().is_ok() && value.entries().iter().any(|(key, _)| role(key).is_some())
        }) {
            entries.iter().zip(1..).try_for_each(|((_, record), line)| self.add(record, line))
        } else if entries.iter().all(|(_, value)| {
            value.entries().iter().any(|(key, field)| field.text().is_some() && role(key) != Some(Role::Annotator))
        }) {
            entries.iter().zip(1..).try_for_each(|((name, record), line)| {
                self.add_nested(record, vec![("key".into(), name.clone())], line)
            })
        } else if entries.iter().all(|(_, value)| is_collection(value)) {
            let totals = |value: &Json| {
                value
                    .items()
                    .iter()
                    .map(|item| item.text()?.parse::<u32>().ok().filter(|&mass| mass > 0).map(u64::from))
                    .sum::<Option<u64>>()
            };
            let is_even = |group: &Json| {
                group
                    .entries()
                    .windows(2)
                    .all(|pair| totals(&pair[0].1).is_some() && totals(&pair[0].1) == totals(&pair[1].1))
            };
            let groups = || {
                entries
                    .iter()
                    .map(|(_, value)| value)
                    .filter(|value| value.entries().len() > 1)
                    .chain(Some(json).filter(|_| entries.len() > 1 && entries[0].1.entries().is_empty()))
            };
            // Lengths add up alike and need not rise; marks rise.
            let rises = |list: &Json| {
                list.items().is_sorted_by_key(|item| item.text().and_then(|text| text.parse::<u64>().ok()))
            };
            let is_masses = groups().all(is_even) && groups().flat_map(Json::entries).any(|(_, list)| !rises(list));
            self.add_keyed(json, if is_masses { "masses" } else { "boundaries" }, json.get("crowdseg"))
        } else {
            self.add(json, 0)
        }
    }

    /// `{"call01": [records], "call02": [records]}`, or one list of records among other things.
    fn add_lists(&mut self, json: &Json) -> Result<(), Refusal> {
        let is_records = |value: &Json| value.items().iter().any(|item| item.cell().is_none());
        if json.entries().iter().filter(|(_, value)| is_records(value)).count() == 1 {
            return self.add(json, 0);
        } else if !json.entries().iter().all(|(key, value)| is_records(value) && !words::is_generic(key)) {
            return Err(unknown_shape());
        }
        let mut records = json
            .entries()
            .iter()
            .flat_map(|(name, list)| list.items().iter().map(move |record| (name, record)))
            .zip(1..);
        records.try_for_each(|((name, record), line)| {
            self.add_nested(record, vec![("document".into(), name.clone())], line)
        })
    }

    /// `{conversation: {annotator: [numbers]}}`, or just `{annotator: [numbers]}`. `facts` has an export's, by conversation.
    fn add_keyed(&mut self, json: &Json, heading: &str, facts: &Json) -> Result<(), Refusal> {
        let facts: HashMap<&String, &Json> = facts.entries().iter().map(|(name, own)| (name, own)).collect();
        for (name, value) in json.entries() {
            let field = |key: &str, text: &str| (key.to_string(), text.to_string());
            if let Some(list) = value.cell() {
                self.push(&[field("annotator", name), field(heading, &list)], 0, 0)?;
            }
            for (annotator, list) in value.entries() {
                let list = list.cell().or_else(|| masses_of_sets(list, value)).ok_or_else(unknown_shape)?;
                let mut fields =
                    vec![field("conversation", name), field("annotator", annotator), field(heading, &list)];
                fields.extend(self.standings.get(annotator).map(|standing| field("annotator_role", standing)));
                let stated = facts.get(name).into_iter().flat_map(|own| own.entries());
                fields.extend(stated.filter_map(|(fact, value)| Some(field(fact, value.text()?))));
                self.push(&fields, 0, 0)?;
            }
        }
        Ok(())
    }

    /// `{"label": [1, 0]}` and `{"label": {"0": 1, "1": 0}}`, as R and pandas write a table.
    fn add_columns(&mut self, columns: &[(String, Json)]) -> Result<(), Refusal> {
        let keys = |column: &Json| {
            column.entries().iter().map(|(key, _)| key.as_str()).eq(columns[0]
                .1
                .entries()
                .iter()
                .map(|(key, _)| key.as_str()))
        };
        let length = |column: &Json| column.items().len() + column.entries().len();
        if let Some((name, _)) =
            columns.iter().find(|(_, column)| length(column) != length(&columns[0].1) || !keys(column))
        {
            return Err(Refusal::new(
                format!("the rows of {} are not those of {}", quoted(name), quoted(&columns[0].0)),
                "Give every column the same rows.",
            ));
        }
        self.grid.push_row(0, columns.iter().map(|(name, _)| name))?;
        for row in 0..length(&columns[0].1) {
            let cells = columns
                .iter()
                .map(|(_, column)| column.items().get(row).unwrap_or_else(|| &column.entries()[row].1).cell());
            self.grid.push_row(row as u32 + 1, cells.collect::<Option<Vec<_>>>().ok_or_else(unknown_shape)?)?;
        }
        Ok(())
    }

    pub(crate) fn finish(mut self) -> Result<Grid, Refusal> {
        let mut keys: Vec<_> = self.columns.into_iter().collect();
        keys.sort_by_key(|&(_, column)| column);
        self.grid.keys = keys.into_iter().map(|(key, _)| key).collect();
        Ok(self.grid)
    }
}
