//! The annotators' side of every model: labels to likelihood ratios, and posteriors to expected counts.
//!
//! Marks are rare, so most sites look alike. Sites with the same judges and the same labels share a *pattern*, and all
//! arithmetic is done once per pattern. An annotator in one context is a *channel*, with one pair of rates.

use std::collections::HashMap;
use std::hash::BuildHasherDefault;
use std::ops::Range;

use fnv::FnvHasher;

use super::exponential::exp;
use super::hidden::LOG_RATIO_LIMIT;
use super::{Context, Rates};
use crate::{Annotation, Conversation};

/// A label other than the usual one, which is silence in the annotator's first channel.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Event {
    channel: u32,
    usual_channel: u32,
    marked: bool,
}

/// Consecutive sites with the same judges.
struct Stretch {
    usual_channels: Vec<u32>,
    patterns: Range<usize>,
}

pub(super) struct Evidence {
    /// The pattern at each site.
    pub sites: Vec<u32>,
    /// How many sites have each pattern.
    pub occurrences: Vec<f64>,
    /// The label that each pattern's sites are known to have, if any.
    pub known: Vec<Option<bool>>,
    events: Vec<Vec<Event>>,
    stretches: Vec<Stretch>,
}

/// log P(label | state) for one channel, as `[label][state]`.
pub(super) type LogRates = [[f64; 2]; 2];

pub(super) fn log_rates(rates: Rates) -> LogRates {
    let Rates { false_alarm, hit } = rates;
    [[libm::log(1.0 - false_alarm), libm::log(1.0 - hit)], [libm::log(false_alarm), libm::log(hit)]]
}

/// One channel's expected counts, by state.
#[derive(Clone, Copy, Default)]
pub(super) struct Counts {
    pub marks: [f64; 2],
    pub seen: [f64; 2],
}

impl Evidence {
    /// `first_channels` says where each annotator's `contexts` channels start.
    pub(super) fn new(conversation: &Conversation, first_channels: &[u32], contexts: usize) -> Self {
        let mut events = Vec::new();
        let mut changes = Vec::new();
        for (annotation, &usual) in conversation.annotations.iter().zip(first_channels) {
            add_unusual_labels(&mut events, annotation, usual, contexts);
            changes.extend(annotation.judged.iter().flat_map(|range| [(range.start, usual), (range.end, usual)]));
        }
        changes.sort_unstable();
        let (events, starts) = by_site(events, conversation.sites());

        let mut evidence =
            Self { sites: vec![], occurrences: vec![], known: vec![], events: vec![], stretches: vec![] };
        let mut changes = changes.into_iter().peekable();
        let mut judges = Vec::new();
        let mut start = 0;
        while start < conversation.sites() {
            while let Some((_, judge)) = changes.next_if(|change| change.0 == start) {
                match judges.binary_search(&judge) {
                    Ok(leaves) => _ = judges.remove(leaves),
                    Err(joins) => judges.insert(joins, judge),
                }
            }
            let end = changes.peek().map_or(conversation.sites(), |change| change.0);
            let events_at = |site: usize| &events[starts[site] as usize..starts[site + 1] as usize];
            let events_by_site = (start..end).map(|site| (events_at(site as usize), conversation.known.label(site)));
            evidence.add_stretch(judges.clone(), events_by_site);
            start = end;
        }
        evidence
    }

    /// `sites` has each site's events, and any label that it is known to have.
    fn add_stretch<'a>(&mut self, usual_channels: Vec<u32>, sites: impl Iterator<Item = (&'a [Event], Option<bool>)>) {
        let first = self.events.len();
        let mut patterns = HashMap::<_, _, BuildHasherDefault<FnvHasher>>::default();
        for (events, known) in sites {
            let pattern = *patterns.entry((events, known)).or_insert_with(|| {
                self.events.push(events.to_vec());
                self.known.push(known);
                self.occurrences.push(0.0);
                self.events.len() - 1
            });
            self.occurrences[pattern] += 1.0;
            self.sites.push(pattern as u32);
        }
        self.stretches.push(Stretch { usual_channels, patterns: first..self.events.len() });
    }

    /// Sets each pattern's P(labels | boundary) / P(labels | none), and returns the part of the log-likelihood that
    /// those ratios leave out.
    pub(crate) fn ratios(&self, logs: &[LogRates], ratios: &mut Vec<f64>) -> f64 {
        ratios.clear();
        let mut left_out = 0.0;
        for stretch in &self.stretches {
            let silent = |state: usize| stretch.usual_channels.iter().map(|&c| logs[c as usize][0][state]).sum::<f64>();
            let all_silent = [silent(0), silent(1)];
            for pattern in stretch.patterns.clone() {
                let mut log = all_silent;
                for event in &self.events[pattern] {
                    let actual = logs[event.channel as usize][usize::from(event.marked)];
                    let usual = logs[event.usual_channel as usize][0];
                    log = [log[0] + actual[0] - usual[0], log[1] + actual[1] - usual[1]];
                }
                // The state that a site is known not to have is impossible, and the clamp below keeps that finite.
                if let Some(is_boundary) = self.known[pattern] {
                    log[usize::from(!is_boundary)] = f64::NEG_INFINITY;
                }
                ratios.push((log[1] - log[0]).clamp(-LOG_RATIO_LIMIT, LOG_RATIO_LIMIT));
                left_out += self.occurrences[pattern] * log[0].max(log[1] - LOG_RATIO_LIMIT);
            }
        }
        ratios.iter_mut().for_each(|ratio| *ratio = exp(*ratio));
        left_out
    }

    /// Adds each channel's expected counts, given the expected number of boundaries among each pattern's sites.
    pub(super) fn count(&self, boundaries: &[f64], counts: &mut [Counts]) {
        let add = |sum: &mut [f64; 2], sign: f64, weight: [f64; 2]| {
            *sum = [sum[0] + sign * weight[0], sum[1] + sign * weight[1]]
        };
        for stretch in &self.stretches {
            let mut whole = [0.0; 2];
            for pattern in stretch.patterns.clone() {
                let weight = [self.occurrences[pattern] - boundaries[pattern], boundaries[pattern]];
                add(&mut whole, 1.0, weight);
                for event in &self.events[pattern] {
                    add(&mut counts[event.usual_channel as usize].seen, -1.0, weight);
                    let channel = &mut counts[event.channel as usize];
                    add(&mut channel.seen, 1.0, weight);
                    add(&mut channel.marks, f64::from(event.marked), weight);
                }
            }
            stretch.usual_channels.iter().for_each(|&channel| add(&mut counts[channel as usize].seen, 1.0, whole));
        }
    }
}

/// The events in order, site by site, and where each site's start and the last one's end.
fn by_site(events: Vec<(u32, Event)>, sites: u32) -> (Vec<Event>, Vec<u32>) {
    let mut starts = vec![0; sites as usize + 1];
    events.iter().for_each(|&(site, _)| starts[site as usize] += 1);
    (1..starts.len()).for_each(|site| starts[site] += starts[site - 1]);
    let mut sorted = vec![Event::default(); events.len()];
    for (site, event) in events.into_iter().rev() {
        starts[site as usize] -= 1;
        sorted[starts[site as usize] as usize] = event;
    }
    starts.windows(2).for_each(|ends| sorted[ends[0] as usize..ends[1] as usize].sort_unstable());
    (sorted, starts)
}

fn add_unusual_labels(events: &mut Vec<(u32, Event)>, annotation: &Annotation, usual_channel: u32, contexts: usize) {
    let mut add = |site: u32, context: Context, marked: bool| {
        let channel = usual_channel + (context as usize % contexts) as u32;
        if marked || channel != usual_channel {
            events.push((site, Event { channel, usual_channel, marked }));
        }
    };
    let mut marks = annotation.marks.iter().copied().peekable();
    for range in &annotation.judged {
        // The next site that is unusual even if it is unmarked, and why.
        let mut next = (range.start, Context::Fresh);
        while let Some(mark) = marks.next_if(|&mark| mark < range.end) {
            if mark > next.0 {
                add(next.0, next.1, false);
            }
            add(mark, if mark == next.0 { next.1 } else { Context::AfterSilence }, true);
            next = (mark + 1, Context::AfterMark);
        }
        if next.0 < range.end {
            add(next.0, next.1, false);
        }
    }
}
