//! Refitting every method on some of the annotators: what the checks share.

use std::collections::BTreeMap;
use std::ops::Range;

use crowdseg_core::random::lot;
use crowdseg_core::{Annotation, Conversation, Corpus, TimedMark};

use crate::words::{count, grouped};
use crate::{Analysis, Settings, Stage};

/// A sample holds at most this many labels for each site of its budget.
const LABELS_PER_SITE: u64 = 40;
const TOLERANCE: f64 = 1e-3;

/// Conversations to try the methods on, with their labels alone.
pub(crate) struct Sample {
    /// In an order that follows from their labels and the seed, and named by it.
    pub conversations: Vec<Conversation>,
    pub eligible_sites: u64,
}

impl Sample {
    /// Draws up to `budget` sites from the conversations with at least this many annotators. The last one drawn may be
    /// cut short.
    pub(crate) fn draw(analysis: &Analysis, fewest_annotators: usize, budget: u32) -> Self {
        let seed = analysis.settings().seed;
        let mut eligible: Vec<&Conversation> = analysis.conversations().iter().map(AsRef::as_ref).collect();
        eligible.retain(|conversation| judges(conversation).count() >= fewest_annotators);
        eligible.sort_by_cached_key(|conversation| lot(seed, judges(conversation)));

        let mut room = u64::from(budget) * LABELS_PER_SITE;
        let mut conversations = Vec::new();
        for conversation in &eligible {
            let labels: u64 = judges(conversation).map(|one| u64::from(one.judged_sites())).sum();
            let cost = labels.div_ceil(conversation.sites().into()).max(LABELS_PER_SITE);
            let first = judges(conversation).map(|one| one.judged[0].start).min().unwrap_or(0);
            let sites = u64::from(conversation.sites()).min(room / cost) as u32;
            let start = first.min(conversation.sites() - sites);
            let offset = conversation.start(start).unwrap_or(0.0);
            let clipped = |labels: &Annotation| clipped(labels, start..start + sites, offset);
            let mut annotations: Vec<_> = judges(conversation).map(clipped).collect();
            annotations.retain(|one| !one.judged.is_empty());
            if annotations.len() >= fewest_annotators {
                let mut sampled = conversation.with_voters(annotations);
                sampled.name = conversations.len().to_string();
                sampled.utterances = sites + 1;
                sampled.known = clipped(&conversation.known);
                sampled.references = conversation.references.iter().map(clipped).collect();
                if let Some(bins) = sampled.timeline.as_mut().filter(|_| sites < conversation.sites()) {
                    bins.duration = f64::from(sites + 1) * bins.bin_seconds;
                }
                conversations.push(sampled);
            }
            if sites < conversation.sites() {
                break;
            }
            room -= u64::from(sites) * cost;
        }
        number_by_labels(&mut conversations);
        Self { conversations, eligible_sites: eligible.iter().map(|one| u64::from(one.sites())).sum() }
    }

    pub(crate) fn sites(&self) -> u64 {
        self.conversations.iter().map(|conversation| u64::from(conversation.sites())).sum()
    }

    /// Each conversation's annotators in a random order that owes nothing to their names.
    pub(crate) fn shuffled(&self, seed: u64) -> Vec<Vec<&Annotation>> {
        let shuffle = |conversation| {
            let mut annotations: Vec<_> = judges(conversation).collect();
            annotations.sort_by_cached_key(|&annotation| lot(seed, [annotation]));
            annotations
        };
        self.conversations.iter().map(shuffle).collect()
    }

    /// Every method's results when each conversation has only the annotators given for it.
    pub(crate) fn refit<'a, Kept: IntoIterator<Item = &'a Annotation>>(
        &self,
        kept: impl IntoIterator<Item = Kept>,
        settings: &Settings,
    ) -> Analysis {
        let reduced = self
            .conversations
            .iter()
            .zip(kept)
            .map(|(conversation, kept)| conversation.with_voters(kept.into_iter().cloned().collect()));
        let mut settings = settings.clone();
        // Dozens of fits are made, and the last digits of a posterior move no score.
        settings.em.restarts = 0;
        settings.em.tolerance = settings.em.tolerance.max(TOLERANCE);
        let analysis = Analysis::new(Corpus::new(reduced), settings);
        analysis.compute(Stage::Consensus, &mut |_| ());
        analysis
    }
}

/// The sites of a conversation's grid that two refits of a sample both judged, and that neither was told.
pub(super) fn common_ground(refits: [&Analysis; 2], index: usize) -> Annotation {
    let conversation = &refits[0].conversations()[index];
    let [ours, theirs] = refits.map(|one| one.votes(index));
    let mut open = Annotation::complete("", conversation.sites(), []);
    if ours.iter().chain(theirs).any(|votes| votes.judged == 0) {
        open = open.keeping(|site| ours[site as usize].judged > 0 && theirs[site as usize].judged > 0);
    }
    let open = open.without(&conversation.known);
    refits[0].settings().nearness().labels_on_grid(conversation, &open).into_owned()
}

/// Puts people in an order that follows from all their labels. Otherwise their names would decide between two who are
/// alike in one conversation, and with the order of a sum, between two sites that are tied.
fn number_by_labels(conversations: &mut [Conversation]) {
    let mut lots = BTreeMap::<String, u64>::new();
    for (position, conversation) in (0..).zip(&*conversations) {
        for annotation in &conversation.annotations {
            let own = lots.entry(annotation.annotator.clone()).or_default();
            *own = own.wrapping_add(lot(position, [annotation]));
        }
    }
    for conversation in conversations {
        for annotation in &mut conversation.annotations {
            annotation.annotator = format!("{} {}", lots[&annotation.annotator], annotation.annotator);
        }
        conversation.sort_annotators();
    }
}

/// The annotators who judged any of a conversation.
pub(crate) fn judges(conversation: &Conversation) -> impl Iterator<Item = &Annotation> {
    conversation.annotations.iter().filter(|annotation| !annotation.judged.is_empty())
}

/// The labels of some sites, which then count from 0, as do their times from `offset` seconds.
fn clipped(annotation: &Annotation, sites: Range<u32>, offset: f64) -> Annotation {
    let labels =
        annotation.labels().skip_while(|(site, _)| *site < sites.start).take_while(|(site, _)| *site < sites.end);
    let mut clipped =
        Annotation::from_sites(&annotation.annotator, labels.map(|(site, marked)| (site - sites.start, marked)));
    let times = annotation.times.iter().filter(|mark| sites.contains(&mark.site));
    clipped.times =
        times.map(|mark| TimedMark { seconds: mark.seconds - offset, site: mark.site - sites.start }).collect();
    clipped
}

/// That a check ran on a sample, if it did.
pub fn sampling(sites: u64, eligible_sites: u64) -> Option<String> {
    if sites >= eligible_sites {
        return None;
    }
    Some(format!("To stay quick, this used a random {} of {}.", grouped(sites), count(eligible_sites, "place")))
}
