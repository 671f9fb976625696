//! ELAN's `.eaf` files.

use hashbrown::HashMap;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use super::{Tier, TierFile};

use crate::read::lines::lines;
use crate::read::parsed::Tally;
use crate::read::part::Span;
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
    /// Within another annotation, after the one named second if it shares that with others.
    Parent(String, String),
}

#[derive(Default)]
struct Elements {
    /// `None` for a slot that is not aligned.
    slots: HashMap<String, Option<f64>>,
    tiers: Vec<Tier>,
    entries: Vec<Entry>,
    by_id: HashMap<String, usize>,
    /// How far into the first recording the annotations' time starts, in seconds.
    origin: Option<f64>,
}

fn broken(what: impl std::fmt::Display) -> Refusal {
    Refusal::new(
        format!("this is a broken ELAN file: {}", excerpt(&what.to_string(), 120)),
        "Open it in ELAN and save it again.",
    )
}

pub(crate) fn parse(text: &str, tally: &mut Tally) -> Result<TierFile, Refusal> {
    let mut reader = Reader::from_str(text);
    let mut elements = Elements::default();
    reader.config_mut().expand_empty_elements = true;
    elements.read(&mut reader, tally).map_err(|refusal| {
        let before = text.get(..reader.buffer_position() as usize).unwrap_or(text);
        refusal.at_row(lines(before).count() as u32)
    })?;
    elements.into_tiers()
}

impl Elements {
    fn read(&mut self, reader: &mut Reader<&[u8]>, tally: &mut Tally) -> Result<(), Refusal> {
        let mut depth = 0_usize;
        let mut is_in_value = false;
        loop {
            let value = self.entries.last_mut().filter(|_| is_in_value).map(|entry| &mut entry.text);
            match (reader.read_event().map_err(broken)?, value) {
                (Event::Start(element), _) => {
                    depth += 1;
                    limits::check(depth, limits::NESTING, "levels of nesting")?;
                    is_in_value = element.local_name().as_ref() == "ANNOTATION_VALUE";
                    self.open(&element, tally)?;
                }
                (Event::End(_), _) => {
                    depth = depth.saturating_sub(1);
                    is_in_value = false;
                }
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
                let time = (!text.is_empty()).then(|| {
                    text.trim().parse::<u32>().map_err(|_| broken(format!("{} is not a time", quoted(&text))))
                });
                self.slots.insert(attribute("TIME_SLOT_ID")?, time.transpose()?.map(|time| f64::from(time) / 1000.0));
                return Ok(());
            }
            "MEDIA_DESCRIPTOR" => {
                let milliseconds = attribute("TIME_ORIGIN")?.trim().parse::<i32>().unwrap_or(0);
                self.origin.get_or_insert(f64::from(milliseconds) / 1000.0);
                return Ok(());
            }
            "TIER" => {
                let parent = attribute("PARENT_REF")?;
                self.tiers.push(Tier {
                    name: attribute("TIER_ID")?,
                    participant: attribute("PARTICIPANT")?,
                    annotator: attribute("ANNOTATOR")?,
                    is_dependent: !parent.is_empty(),
                    parent,
                    ..Tier::default()
                });
                return limits::check(self.tiers.len(), limits::ANNOTATORS + 1_000, "tiers");
            }
            "ALIGNABLE_ANNOTATION" => Anchor::Slots(attribute("TIME_SLOT_REF1")?, attribute("TIME_SLOT_REF2")?),
            "REF_ANNOTATION" => Anchor::Parent(attribute("ANNOTATION_REF")?, attribute("PREVIOUS_ANNOTATION")?),
            _ => return Ok(()),
        };
        tally.add_entries(1)?;
        let tier = self.tiers.len().checked_sub(1).ok_or_else(|| broken("an annotation is outside any tier"))?;
        self.by_id.insert(attribute("ANNOTATION_ID")?, self.entries.len());
        self.entries.push(Entry { tier, anchor, text: String::new() });
        Ok(())
    }

    /// Which of how many parts of its parent each entry is. Most are the only one.
    fn shares(&self) -> Vec<(usize, usize)> {
        let mut next = HashMap::new();
        for (at, entry) in self.entries.iter().enumerate() {
            if let Anchor::Parent(_, previous) = &entry.anchor {
                next.extend(self.by_id.get(previous).map(|&before| (before, at)));
            }
        }
        let mut shares = vec![(0, 1); self.entries.len()];
        let is_first =
            |&at: &usize| matches!(&self.entries[at].anchor, Anchor::Parent(_, previous) if previous.is_empty());
        for first in (0..self.entries.len()).filter(is_first) {
            let parts: Vec<usize> = std::iter::successors(Some(first), |at| next.remove(at)).collect();
            parts.iter().enumerate().for_each(|(place, &at)| shares[at] = (place, parts.len()));
        }
        shares
    }

    /// The start and end of an entry. The parts of a parent share its time evenly, as ELAN shows them.
    fn times(&self, at: usize, shares: &[(usize, usize)], depth: usize) -> Result<[Option<f64>; 2], Refusal> {
        let missing = |id: &str| broken(format!("{} is referred to but not there", quoted(id)));
        match &self.entries[at].anchor {
            _ if depth > limits::NESTING => Err(broken("annotations refer to each other in a circle")),
            Anchor::Slots(start, end) => {
                let time = |id: &String| {
                    self.slots
                        .get(id)
                        .ok_or_else(|| missing(id))
                        .map(|time| time.map(|time| time + self.origin.unwrap_or(0.0)))
                };
                Ok([time(start)?, time(end)?])
            }
            Anchor::Parent(id, _) => {
                let whole = self.times(*self.by_id.get(id).ok_or_else(|| missing(id))?, shares, depth + 1)?;
                let ((place, parts @ 2..), [Some(start), Some(end)]) = (shares[at], whole) else { return Ok(whole) };
                Ok([place, place + 1].map(|edge| Some(start + (end - start) * edge as f64 / parts as f64)))
            }
        }
    }

    fn into_tiers(mut self) -> Result<TierFile, Refusal> {
        let mut tiers = std::mem::take(&mut self.tiers);
        let shares = self.shares();
        for (at, entry) in self.entries.iter().enumerate() {
            let [start, end] = self.times(at, &shares, 0)?;
            let tier = &mut tiers[entry.tier];
            tier.has_unaligned |= start.is_none() || end.is_none();
            let start = start.or(tier.spans.last().map(|span| span.end)).or(end).unwrap_or(0.0);
            tier.spans.push(Span::new(start, end.unwrap_or(start), entry.text.trim()));
        }
        // A tier of words names no speaker of its own where its parent does.
        let participants: HashMap<String, String> =
            tiers.iter().map(|tier| (tier.name.clone(), tier.participant.clone())).collect();
        for tier in tiers.iter_mut().filter(|tier| tier.participant.is_empty()) {
            tier.participant = participants.get(&tier.parent).cloned().unwrap_or_default();
        }
        Ok(TierFile { tiers, duration: None, has_silences: false })
    }
}
