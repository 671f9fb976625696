//! On a time axis, the sites follow from the width of the bins.

use std::sync::Arc;

use crowdseg_core::gaps::Gaps;
use crowdseg_core::{Annotation, Conversation, Corpus, Timeline};
use crowdseg_formats::limits::{LABELS, UTTERANCES};

use super::places::Sites;
use super::{Project, Role, cast};
use crate::words::grouped;

impl Project {
    /// Why the corpus cannot be cut into bins of this width, if it cannot.
    pub fn bins_fault(&self, bin_seconds: f64) -> Option<String> {
        let mut labels = 0;
        for conversation in &self.corpus.conversations {
            let binned = conversation.timeline.map(|timeline| Timeline::new(timeline.duration, bin_seconds).bins());
            let Some(bins) = binned else { continue };
            labels += u64::from(bins) * conversation.everyone().count() as u64;
            if bins > UTTERANCES || labels > LABELS as u64 {
                let most_bins = grouped(UTTERANCES.into());
                let most_labels = grouped(LABELS as u64);
                return Some(format!(
                    "Bins of {bin_seconds} s would give more than the limit of {most_bins} bins in a recording or \
                     {most_labels} labels. Choose wider ones."
                ));
            }
        }
        None
    }

    /// The width that time axes are cut into, where that is not the one that they were read with.
    fn bin_seconds(&self) -> Option<f64> {
        self.settings.bin_seconds.filter(|&width| self.bins_fault(width).is_none())
    }

    /// The corpus as read, in the bins of the settings and with their reaction time taken off.
    pub(super) fn binned(&self) -> Corpus {
        let mut corpus = self.corpus.clone();
        let width = self.bin_seconds();
        for conversation in &mut corpus.conversations {
            if let Some(binned) = width.and_then(|width| conversation.with_bins(width)) {
                *conversation = Arc::new(binned);
            }
            if self.settings.reaction_seconds > 0.0 {
                self.take_reaction_time_off(Arc::make_mut(conversation));
            }
        }
        corpus
    }

    /// Off the marks of those who vote once the edits are made.
    fn take_reaction_time_off(&self, conversation: &mut Conversation) {
        let seconds = self.settings.reaction_seconds;
        let role =
            |(one, as_read): (&Annotation, Role)| self.edits.roles.get(&one.annotator).copied().unwrap_or(as_read);
        let roles = Vec::from_iter(cast(conversation).map(role));
        let timeline = conversation.timeline;
        let gaps = Gaps::of(&conversation.transcript);
        for (annotation, _) in conversation.everyone_mut().zip(roles).filter(|(_, role)| *role == Role::Voter) {
            *annotation = match timeline {
                Some(timeline) => timeline.earlier(annotation, seconds),
                None => gaps.earlier(annotation, seconds),
            };
        }
    }

    pub(super) fn as_read(&self, conversation: &str) -> Option<&Conversation> {
        Some(&self.corpus.conversations[self.corpus.position(conversation)?])
    }

    pub(super) fn sites(&self, conversation: &str) -> Sites {
        // Work that is stored apart from its corpus has no lengths to go by.
        let Some(read) = self.as_read(conversation) else { return Sites::Spoken(u32::MAX) };
        let Some(as_read) = read.timeline else { return Sites::Spoken(read.sites()) };
        let width = self.bin_seconds().unwrap_or(as_read.bin_seconds);
        Sites::Timed {
            as_read,
            binned: Timeline::new(as_read.duration, width),
            reaction: self.settings.reaction_seconds,
        }
    }
}
