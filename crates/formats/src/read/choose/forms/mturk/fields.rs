//! What the answer fields of a Mechanical Turk assignment say, going by their names.

use std::collections::BTreeMap;

use crate::read::choose::forms::prelude::*;
use crate::read::parse::json;

const RATINGS: &str = "age time duration confidence difficulty rating seconds sure quality";

/// The field's name in `Answer.name`.
pub(crate) fn field<'a>(heading: &'a str, prefix: &str) -> Option<&'a str> {
    heading
        .split_at_checked(prefix.len() + 1)
        .filter(|(start, _)| start.trim_end_matches(['.', '_', ' ']).eq_ignore_ascii_case(prefix))
        .map(|(_, rest)| rest)
}

pub(crate) fn is_json(name: &str) -> bool {
    words::split(name).concat() == "taskanswers"
}

/// A field's name around its last number: `utt`, 12 and `.on` for `utt12.on`.
pub(crate) fn numbered(name: &str) -> Option<(&str, u64, &str)> {
    // In `utt12.1`, the part after the dot is the box's value.
    let base = name.split_once('.').map(|(base, _)| base);
    let base = base.filter(|base| base.ends_with(|last: char| last.is_ascii_digit())).unwrap_or(name);
    let end = base.rfind(|character: char| character.is_ascii_digit())? + 1;
    let (stem, number) = value::trailing_number(&name[..end])?;
    Some((stem, number, &name[end..]))
}

/// Whether a numbered field is for a segment's first or last utterance, as `start2` and `2e` are.
pub(crate) fn edge(name: &str) -> Option<Role> {
    let stem = name.replace(|character: char| character.is_ascii_digit(), " ");
    match numbered(name)? {
        (.., "s" | "_s") => Some(Role::First),
        (.., "e" | "_e") => Some(Role::Last),
        _ if words::mentions(&stem, "start begin first from") => Some(Role::First),
        _ => words::mentions(&stem, "end last to stop").then_some(Role::Last),
    }
}

/// What an answer field holds, given its name and whether its values are labels, lists or numbers.
pub(crate) fn role_of(name: &str, is_label: bool, is_numeric: bool) -> Role {
    let stem = name.replace(|character: char| character.is_ascii_digit(), " ");
    let otherwise = if words::mentions(&stem, "boundary boundaries mark break") { Role::List } else { Role::Ignored };
    match numbered(name) {
        _ if words::mentions(&stem, RATINGS) => Role::Ignored,
        Some(_) if is_label => Role::Site,
        Some(_) if is_numeric => edge(name).unwrap_or(otherwise),
        Some(_) => Role::Description,
        None if is_numeric && !is_label => Role::List,
        None => Role::Ignored,
    }
}

/// Whether a ticked box gave its own number as its value, as `cb12` gives `12` or `utt12`.
pub(crate) fn is_own_value(name: &str, text: &str) -> bool {
    let is_own = |(_, number, _): (&str, u64, &str)| {
        value::trailing_number(text).is_some_and(|(stem, value)| value == number && !stem.contains(' '))
    };
    role_of(name, false, true) == Role::Ignored && !words::mentions(name, RATINGS) && numbered(name).is_some_and(is_own)
}

pub(crate) fn is_numbers(text: &str) -> bool {
    value::is_empty_list(text) || value::list_items(text).all(|item| value::trailing_number(item).is_some())
}

/// Boxes or radio buttons whose names differ only in their number and their option.
#[derive(Default)]
struct Family {
    /// What each number's field says.
    boxes: BTreeMap<u64, String>,
    /// The options that are not known to mean no.
    options: Vec<String>,
}

/// One assignment's answers, by the number in their fields' names.
#[derive(Default)]
pub(crate) struct Answers {
    families: BTreeMap<String, Family>,
    pub ranges: BTreeMap<u64, [String; 2]>,
    pub descriptions: BTreeMap<u64, String>,
    pub lists: Vec<String>,
    /// The answers of yes or no that have no number.
    pub verdicts: Vec<bool>,
}

impl Answers {
    pub(crate) fn of(sheet: &Sheet, row: u32) -> Result<Self, Refusal> {
        let mut answers = Self::default();
        for (index, column) in sheet.columns.iter().enumerate() {
            let name = field(&column.heading, "answer").unwrap_or(&column.heading);
            let text = sheet.text(row, index);
            if column.role != Role::List || !is_json(name) {
                answers.add(name, column.role, &text);
                continue;
            }
            for (name, text) in json::fields(&text).map_err(|refusal| refusal.at(sheet.place(row, index)))? {
                let value = Value::of(&text);
                let is_edge = value.whole().is_some()
                    && matches!(role_of(&name, false, true), Role::First | Role::Last | Role::List);
                answers.add(&name, role_of(&name, value.label().is_some() && !is_edge, is_numbers(&text)), &text);
                if numbered(&name).is_none() && !words::mentions(&name, RATINGS) {
                    let option = name
                        .rsplit_once('.')
                        .and_then(|(_, option)| words::polarity(option).filter(|_| option != "on"));
                    answers.verdicts.extend(match (option, words::polarity(&text)) {
                        (Some(option), Some(chosen)) => chosen.then_some(option),
                        (_, verdict) => verdict,
                    });
                }
            }
        }
        Ok(answers)
    }

    fn add(&mut self, name: &str, role: Role, text: &str) {
        let (stem, number, option) = numbered(name).unwrap_or(("", 0, ""));
        // Mechanical Turk writes `{}` for a text field left empty.
        let text = if text == "{}" { "" } else { text };
        match role {
            Role::Site => {
                let option = option.strip_suffix(".on").unwrap_or(option).trim_matches(['.', '_', '-']);
                let is_no = words::polarity(option).or(words::polarity(stem)) == Some(false);
                let key = words::split(stem).into_iter().filter(|word| !words::among(word, "yes no"));
                let family = self.families.entry(key.collect()).or_default();
                let known = family.boxes.entry(number).or_default();
                // Of a pair of radio buttons, a chosen no is a no, and an unchosen one says nothing.
                if is_no && Value::of(text).label() == Some(true) {
                    *known = "0".into();
                } else if !is_no && Value::of(known).label() != Some(true) && !text.is_empty() {
                    *known = if is_own_value(name, text) && number > 0 { "1" } else { text }.into();
                }
                if !is_no && family.options.len() < 3 && !family.options.iter().any(|known| known == option) {
                    family.options.push(option.into());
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

    pub(crate) fn has_boxes(&self) -> bool {
        !self.families.is_empty()
    }

    /// What is said of each utterance. Beside other boxes, a few of which just one is chosen are a rating.
    pub(crate) fn boxes(&mut self) -> Result<BTreeMap<u64, String>, Refusal> {
        let chosen =
            |family: &Family| family.boxes.values().filter(|text| Value::of(text).label() == Some(true)).count();
        let widest = self.families.values().map(|family| family.boxes.len()).max().unwrap_or(0);
        self.families.retain(|_, family| family.boxes.len() == widest || family.boxes.len() > 10 || chosen(family) > 1);
        let stems: Vec<&String> = self.families.keys().collect();
        let options = self.families.values().next().map_or(&[][..], |family| &family.options);
        let is_numbering = |option: &String| option.parse::<u32>().is_ok();
        let found = match (stems.len(), options.len()) {
            (2.., _) => format!("it is not clear which of {} hold the marks", listed("field", &stems)),
            (_, 2..) if !options.iter().all(is_numbering) => {
                format!("it is not clear which of {} is a mark", listed("option", options))
            }
            _ => return Ok(self.families.pop_first().map(|(_, family)| family.boxes).unwrap_or_default()),
        };
        Err(Refusal::new(found, "Ignore the columns that hold no marks.").settled_by(Choice::Roles))
    }
}
