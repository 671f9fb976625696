//! The columns in which an export states its [`facts`]. No form sees them.

use crowdseg_core::TimedMark;
use hashbrown::HashMap;

use super::sheet::{Column, Sheet};
use crate::read::facts::{self, Facts};
use crate::read::parsed::ParsedFile;
use crate::read::part::Labels;
use crate::read::{value, words};
use crate::{Refusal, Role};

/// Columns for people to read, which follow from the bins.
const IN_SECONDS: [&str; 3] = ["seconds", "startseconds", "endseconds"];

pub(crate) struct FactColumns {
    whole: Sheet,
    conversation: usize,
    /// Each fact's name, and its column.
    facts: Vec<(String, usize)>,
}

impl FactColumns {
    /// Takes them out of a table, if it has any.
    pub(crate) fn take(sheet: &mut Sheet) -> Option<Self> {
        let fact = |(at, column): (usize, &Column)| Some((facts::headed(&column.heading)?, at));
        let facts = Vec::from_iter(sheet.columns.iter().enumerate().filter_map(fact));
        facts.first()?;
        let taken = Self { conversation: sheet.called("conversation")?, facts, whole: sheet.clone() };
        let has_bins = taken.column_of(facts::BIN_SECONDS).is_some();
        let follows_bins = |heading: &str| has_bins && IN_SECONDS.contains(&words::split(heading).concat().as_str());
        sheet.columns.retain(|column| facts::headed(&column.heading).is_none() && !follows_bins(&column.heading));
        Some(taken)
    }

    fn column_of(&self, fact: &str) -> Option<usize> {
        self.facts.iter().find(|(name, _)| name == fact).map(|&(_, column)| column)
    }

    fn facts_on(&self, row: u32) -> Facts {
        let fact = |(name, column): &(String, usize)| (name.clone(), self.whole.text(row, *column).into());
        let mut facts = Facts::from_iter(self.facts.iter().map(fact));
        facts.retain(|_, text| !text.is_empty());
        facts
    }

    /// Adds what they say to what was read from the rest of the table.
    pub(crate) fn apply(&self, parsed: &mut ParsedFile) -> Result<(), Refusal> {
        let sheet = &self.whole;
        let annotator = sheet.called("annotator");
        let times_column = self.column_of(facts::TIMES);
        let mut first_rows = HashMap::new();
        let mut times = HashMap::<_, Vec<f64>>::new();
        let mut latest = None;
        for row in sheet.rows() {
            let names = || (sheet.text(row, self.conversation), sheet.text_or_empty(row, annotator));
            let ids = (sheet.id(row, self.conversation), annotator.map(|column| sheet.id(row, column)));
            if latest.replace(ids) != Some(ids) {
                let (conversation, annotator) = names();
                first_rows.entry(conversation).or_insert(row);
                self.note_groups(row, &annotator, parsed);
            }
            for time in sheet.text_or_empty(row, times_column).split_whitespace().filter_map(value::number) {
                parsed.tally.add_entries(1)?;
                times.entry(names()).or_default().push(time);
            }
        }
        for part in &mut parsed.parts {
            let Some(&row) = first_rows.get(part.conversation.as_str()) else { continue };
            facts::apply(&self.facts_on(row), part).map_err(|refusal| refusal.at_row(sheet.line(row)))?;
            let Some(timeline) = part.timeline else { continue };
            for track in &mut part.tracks {
                let own = times.remove(&(part.conversation.clone().into(), track.annotator.clone().into()));
                if let (Labels::Judged(annotation), Some(mut own)) = (&mut track.labels, own) {
                    own.sort_by(f64::total_cmp);
                    annotation.times =
                        own.into_iter().map(|seconds| TimedMark { seconds, site: timeline.site(seconds) }).collect();
                }
            }
        }
        Ok(())
    }

    fn note_groups(&self, row: u32, annotator: &str, parsed: &mut ParsedFile) {
        for (name, value) in self.facts_on(row) {
            if let Some(attribute) = name.strip_prefix(facts::GROUP) {
                parsed.choices.roles.insert(attribute.into(), Role::Group);
                parsed.attributes.entry(annotator.into()).or_default().insert(attribute.into(), value);
            }
        }
    }
}
