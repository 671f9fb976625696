//! JSON values that keep the order and the repeats of their keys, within a budget of memory.

use std::cell::Cell;
use std::fmt;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

use crate::{Refusal, limits};

pub(crate) enum Json {
    Null,
    /// Text, a number, or true or false, as a cell would hold it.
    Scalar(String),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
}

impl Json {
    /// The value under a key, whatever its case; null where there is none.
    pub(crate) fn get(&self, key: &str) -> &Self {
        self.entries()
            .iter()
            .find(|(name, _)| name.trim().eq_ignore_ascii_case(key))
            .map_or(&Self::Null, |(_, value)| value)
    }

    pub(crate) fn entries(&self) -> &[(String, Self)] {
        if let Self::Object(entries) = self { entries } else { &[] }
    }

    pub(crate) fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    pub(crate) fn text(&self) -> Option<&str> {
        if let Self::Scalar(text) = self { Some(text) } else { None }
    }

    pub(crate) fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    /// A scalar, or a list of them with commas between, as one cell.
    pub(crate) fn cell(&self) -> Option<String> {
        match self {
            Self::Null => Some(String::new()),
            Self::Scalar(text) => Some(text.clone()),
            Self::List(items) => {
                let texts = items.iter().map(|item| if item.is_null() { Some("NA") } else { item.text() });
                texts.collect::<Option<Vec<_>>>().map(|texts| format!("[{}]", texts.join(", ")))
            }
            Self::Object(_) => None,
        }
    }
}

/// As JSON again, with every scalar as a string.
impl fmt::Display for Json {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let string = |text: &str| serde_json::Value::from(text);
        let joined = |parts: Vec<String>| parts.join(",");
        match self {
            Self::Null => out.write_str("null"),
            Self::Scalar(text) => write!(out, "{}", string(text)),
            Self::List(items) => write!(out, "[{}]", joined(items.iter().map(Self::to_string).collect())),
            Self::Object(entries) => {
                write!(
                    out,
                    "{{{}}}",
                    joined(entries.iter().map(|(key, value)| format!("{}:{value}", string(key))).collect())
                )
            }
        }
    }
}

/// Calls `visit` with each value of JSON or JSON Lines, its line or 0, and whether it is an item of a top-level list.
/// Only one such value is in memory at a time.
pub(crate) fn each(text: &str, visit: &mut dyn FnMut(Json, u32, bool) -> Result<(), Refusal>) -> Result<(), Refusal> {
    let mut rest = text;
    let mut line = 1;
    loop {
        let value =
            rest.trim_start_matches(|first: char| first.is_whitespace() || first == '\u{feff}' || first == '\x1a');
        if value.is_empty() {
            return Ok(());
        }
        line += line_ends(&rest[..rest.len() - value.len()]);
        // Skipping a value finds its end and its faults, with no memory taken.
        let mut stream = serde_json::Deserializer::from_str(value).into_iter::<de::IgnoredAny>();
        let broken = |error: serde_json::Error| {
            let message = error.to_string();
            let found = format!("this is broken JSON ({})", message.split(" at line").next().unwrap_or_default());
            let place = format!("row {}, character {}", line as usize + error.line().saturating_sub(1), error.column());
            match value.trim_start_matches(['[', '{']).starts_with('\'') {
                true => Refusal::new(
                    "this is Python's way of writing lists, and not JSON",
                    "Give the file as it was exported.",
                ),
                false => Refusal::new(found, "Correct it, or export the file again.").at(place),
            }
        };
        stream.next().transpose().map_err(broken)?;
        let (value, after) = value.split_at(stream.byte_offset());
        let budget = Cell::new(NODES);
        let refusal = Cell::new(None);
        let node = Node { depth: 0, budget: &budget, refusal: &refusal };
        let mut parser = serde_json::Deserializer::from_str(value);
        let is_whole_list = value.starts_with('[') && rest.len() == text.len() && after.trim().is_empty();
        let parsed = match is_whole_list {
            true => de::Deserializer::deserialize_seq(&mut parser, Items { node, visit }).map(|()| None),
            false => node.deserialize(&mut parser).map(Some),
        };
        if let Some(json) = parsed.map_err(|error| refusal.take().unwrap_or_else(|| broken(error)))? {
            visit(json, line, false)?;
        }
        rest = after;
        line += line_ends(value);
    }
}

fn line_ends(text: &str) -> u32 {
    let count = |end: u8| text.bytes().filter(|&byte| byte == end).count();
    count(b'\n').max(count(b'\r')) as u32
}

/// Values held at once, at up to a hundred bytes each.
const NODES: usize = 4_000_000;

#[derive(Clone, Copy)]
struct Node<'a> {
    depth: usize,
    budget: &'a Cell<usize>,
    /// Carries a refusal past serde's errors.
    refusal: &'a Cell<Option<Refusal>>,
}

impl Node<'_> {
    fn stop<E: de::Error>(self, refusal: Refusal) -> E {
        self.refusal.set(Some(refusal));
        E::custom("refused")
    }

    fn inner<E: de::Error>(self) -> Result<Self, E> {
        limits::check(self.depth + 1, limits::NESTING, "levels of nesting").map_err(|refusal| self.stop(refusal))?;
        Ok(Self { depth: self.depth + 1, ..self })
    }
}

impl<'de> DeserializeSeed<'de> for Node<'_> {
    type Value = Json;

    fn deserialize<D: de::Deserializer<'de>>(self, parser: D) -> Result<Json, D::Error> {
        let left = self
            .budget
            .get()
            .checked_sub(1)
            .ok_or_else(|| self.stop(limits::exceeded(NODES, "values in one JSON object")))?;
        self.budget.set(left);
        parser.deserialize_any(self)
    }
}

macro_rules! scalars {
    ($($method:ident: $kind:ty),*) => {$(
        fn $method<E>(self, value: $kind) -> Result<Json, E> {
            Ok(Json::Scalar(value.to_string()))
        }
    )*};
}

impl<'de> Visitor<'de> for Node<'_> {
    type Value = Json;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("JSON")
    }

    scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E>(self) -> Result<Json, E> {
        Ok(Json::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Json, A::Error> {
        let inner = self.inner()?;
        let mut items =
            std::iter::from_fn(|| list.next_element_seed(inner).transpose()).collect::<Result<Vec<_>, _>>()?;
        items.shrink_to_fit();
        Ok(Json::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Json, A::Error> {
        let inner = self.inner()?;
        let mut entries = Vec::new();
        while let Some(key) = object.next_key()? {
            entries.push((key, object.next_value_seed(inner)?));
        }
        entries.shrink_to_fit();
        Ok(Json::Object(entries))
    }
}

struct Items<'a> {
    node: Node<'a>,
    visit: &'a mut dyn FnMut(Json, u32, bool) -> Result<(), Refusal>,
}

impl<'de> Visitor<'de> for Items<'_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        while let Some(item) = list.next_element_seed(self.node.inner()?)? {
            (self.visit)(item, 0, true).map_err(|refusal| self.node.stop(refusal))?;
            self.node.budget.set(NODES);
        }
        Ok(())
    }
}
