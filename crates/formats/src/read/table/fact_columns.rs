//! The columns in which an export states its [`facts`]. No form sees them.

use crowdseg_core::TimedMark;
use hashbrown::HashMap;

use super::sheet::Sheet;
use crate::read::facts::{self, Facts};
use crate::read::parsed::ParsedFile;
use crate::read::part::Labels;
use crate::read::{value, words};
use crate::{Refusal, Role};

/// Columns for people to read, which follow from the bins.
const IN_SECONDS: [&str; 3] = ["seconds", "start_seconds", "end_seconds"];

pub(super) struct FactColumns {
    whole: Sheet,
    conversation: usize,
    facts: Vec<usize>,
}

impl FactColumns {
    /// Takes them out of a table, if it has any.
    pub(super) fn take(sheet: &mut Sheet) -> Option<Self> {
        let is_fact = |heading: &str| heading.starts_with(words::FACT_PREFIX);
        let facts = Vec::from_iter((0..sheet.columns.len()).filter(|&at| is_fact(&sheet.columns[at].heading)));
        facts.first()?;
        let taken = Self { conversation: sheet.called("conversation")?, facts, whole: sheet.clone() };
        let has_bins = taken.headed(facts::BIN_SECONDS).is_some();
        sheet.columns.retain(|it| !(is_fact(&it.heading) || (has_bins && IN_SECONDS.contains(&it.heading.as_str()))));
        Some(taken)
    }

    fn headed(&self, heading: &str) -> Option<usize> {
        self.whole.columns.iter().position(|column| column.heading == heading)
    }

    fn facts_on(&self, row: u32) -> Facts {
        let fact = |&column: &usize| (self.whole.columns[column].heading.clone(), self.whole.text(row, column).into());
        let mut facts = Facts::from_iter(self.facts.iter().map(fact));
        facts.retain(|_, text| !text.is_empty());
        facts
    }

    /// Adds what they say to what was read from the rest of the table.
    pub(super) fn apply(&self, parsed: &mut ParsedFile) -> Result<(), Refusal> {
        let sheet = &self.whole;
        let annotator = self.headed("annotator");
        let times_column = self.headed(facts::TIMES);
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
