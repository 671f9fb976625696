//! ELAN's `.eaf` files.

use hashbrown::HashMap;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use super::{Tier, TierFile};
use crate::read::decode::lines;
use crate::read::document::{Span, Tally};
use crate::report::{excerpt, quoted};
use crate::{Refusal, limits};

/// An annotation as the file gives it.
struct Entry {
    tier: usize,
    anchor: Anchor,
    text: String,
}

enum Anchor {
    /// Between two time slots.
    Slots(String, String),
    /// Wherever another annotation is.
    Parent(String),
}

#[derive(Default)]
struct Parsed {
    /// `None` for a slot that is not aligned.
    slots: HashMap<String, Option<f64>>,
    tiers: Vec<Tier>,
    entries: Vec<Entry>,
    by_id: HashMap<String, usize>,
}

fn broken(what: impl std::fmt::Display) -> Refusal {
    Refusal::new(
        format!("a broken ELAN file: {}", excerpt(&what.to_string(), 120)),
        "Open it in ELAN and save it again.",
    )
}

pub fn parse(text: &str, tally: &mut Tally) -> Result<TierFile, Refusal> {
    let (mut reader, mut parsed) = (Reader::from_str(text), Parsed::default());
    reader.config_mut().expand_empty_elements = true;
    parsed.read(&mut reader, tally).map_err(|refusal| {
        let before = text.get(..reader.buffer_position() as usize).unwrap_or(text);
        refusal.at_row(lines(before).count() as u32)
    })?;
    parsed.into_tiers()
}

impl Parsed {
    fn read(&mut self, reader: &mut Reader<&[u8]>, tally: &mut Tally) -> Result<(), Refusal> {
        let (mut depth, mut is_in_value) = (0_usize, false);
        loop {
            let value = self.entries.last_mut().filter(|_| is_in_value).map(|entry| &mut entry.text);
            match (reader.read_event().map_err(broken)?, value) {
                (Event::Start(element), _) => {
                    depth += 1;
                    limits::check(depth, limits::NESTING, "levels of nesting")?;
                    is_in_value = element.local_name().as_ref() == "ANNOTATION_VALUE";
                    self.open(&element, tally)?;
                }
                (Event::End(_), _) => (depth, is_in_value) = (depth.saturating_sub(1), false),
                (Event::Text(text), Some(value)) => value.push_str(&text.xml10_content()),
                (Event::CData(text), Some(value)) => value.push_str(&text.xml10_content()),
                (Event::GeneralRef(entity), Some(value)) => {
                    value.push_str(&escape::unescape(&format!("&{};", &*entity)).map_err(broken)?)
                }
                (Event::Eof, _) if depth > 0 => return Err(broken("it ends too early")),
                (Event::Eof, _) => return Ok(()),
                _ => {}
            }
        }
    }

    fn open(&mut self, element: &BytesStart, tally: &mut Tally) -> Result<(), Refusal> {
        let attribute = |name: &str| match element.try_get_attribute(name).map_err(broken)? {
            Some(attribute) => attribute.normalized_value(XmlVersion::Explicit1_0).map(String::from).map_err(broken),
            None => Ok(String::new()),
        };
        let anchor = match element.local_name().as_ref() {
            "TIME_SLOT" => {
                limits::check(self.slots.len(), 2 * limits::ENTRIES, "time slots")?;
                let text = attribute("TIME_VALUE")?;
                let time = (!text.is_empty())
                    .then(|| text.trim().parse::<u32>().map_err(|_| broken(format!("{} is no time", quoted(&text)))));
                self.slots.insert(attribute("TIME_SLOT_ID")?, time.transpose()?.map(|time| f64::from(time) / 1000.0));
                return Ok(());
            }
            "TIER" => {
                let (name, participant, is_dependent) =
                    (attribute("TIER_ID")?, attribute("PARTICIPANT")?, !attribute("PARENT_REF")?.is_empty());
                self.tiers.push(Tier { name, participant, is_dependent, ..Tier::default() });
                return limits::check(self.tiers.len(), limits::ANNOTATORS + 1_000, "tiers");
            }
            "ALIGNABLE_ANNOTATION" => Anchor::Slots(attribute("TIME_SLOT_REF1")?, attribute("TIME_SLOT_REF2")?),
            "REF_ANNOTATION" => Anchor::Parent(attribute("ANNOTATION_REF")?),
            _ => return Ok(()),
        };
        tally.add_entries(1)?;
        let tier = self.tiers.len().checked_sub(1).ok_or_else(|| broken("an annotation is outside any tier"))?;
        self.by_id.insert(attribute("ANNOTATION_ID")?, self.entries.len());
        self.entries.push(Entry { tier, anchor, text: String::new() });
        Ok(())
    }

    /// The start and end of an entry, or of the one that it hangs from.
    fn times<'a>(&'a self, mut entry: &'a Entry) -> Result<[Option<f64>; 2], Refusal> {
        let missing = |id: &str| broken(format!("{} is referred to but not there", quoted(id)));
        for _ in 0..limits::NESTING {
            match &entry.anchor {
                Anchor::Parent(id) => entry = &self.entries[*self.by_id.get(id).ok_or_else(|| missing(id))?],
                Anchor::Slots(start, end) => {
                    let time = |id: &String| self.slots.get(id).copied().ok_or_else(|| missing(id));
                    return Ok([time(start)?, time(end)?]);
                }
            }
        }
        Err(broken("annotations refer to each other in a circle"))
    }

    fn into_tiers(mut self) -> Result<TierFile, Refusal> {
        let mut tiers = std::mem::take(&mut self.tiers);
        for entry in &self.entries {
            let ([start, end], tier) = (self.times(entry)?, &mut tiers[entry.tier]);
            tier.has_unaligned |= start.is_none() || end.is_none();
            let start = start.or(tier.spans.last().map(|span| span.end)).or(end).unwrap_or(0.0);
            tier.spans.push(Span { start, end: end.unwrap_or(start), text: entry.text.trim().into() });
        }
        Ok(TierFile { tiers, duration: None })
    }
}
