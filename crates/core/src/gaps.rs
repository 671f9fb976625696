//! Marks in time beside a transcript with times: each belongs to the nearest gap between two utterances.

use std::collections::BTreeMap;

use crate::{Annotation, TimedMark, Utterance};

/// When an utterance starts and ends, as far as it and the next one say.
pub fn extent(transcript: &[Utterance], position: usize) -> Option<[f64; 2]> {
    let own = &transcript[position];
    let end = own.end.or(transcript.get(position + 1).map_or(own.start, |next| next.start))?;
    Some([own.start.unwrap_or(end), end])
}

pub struct Gaps {
    /// Each end and start in order, with the position of the utterance before that gap. The first start has none.
    edges: Vec<(f64, Option<u32>)>,
    /// The position of the last utterance, which has no site.
    last: u32,
}

impl Gaps {
    pub fn of(transcript: &[Utterance]) -> Self {
        let mut ends = Vec::new();
        let mut starts = Vec::new();
        for (position, utterance) in (0_u32..).zip(transcript) {
            let Some([start, end]) = extent(transcript, position as usize) else { continue };
            ends.extend((end > start || utterance.end.is_some()).then_some((end, Some(position))));
            starts.extend(utterance.start.map(|start| (start, position.checked_sub(1))));
        }
        let mut edges = [ends, starts].concat();
        edges.sort_by(|left, right| left.0.total_cmp(&right.0));
        Self { edges, last: transcript.len().saturating_sub(1) as u32 }
    }

    /// The utterance before the gap that is nearest. Of an end and a start at one time, the end counts.
    pub fn nearest(&self, time: f64) -> Option<u32> {
        let after = self.edges.partition_point(|&(edge, _)| edge <= time);
        let around = &self.edges[after.saturating_sub(1)..self.edges.len().min(after + 1)];
        let (nearest, _) =
            around.iter().min_by(|left, right| (left.0 - time).abs().total_cmp(&(right.0 - time).abs()))?;
        self.edges[self.edges.partition_point(|(edge, _)| edge < nearest)].1
    }

    /// An annotation with a reaction time taken off each mark. One that was not given in times stays as it is.
    pub fn earlier(&self, annotation: &Annotation, seconds: f64) -> Annotation {
        if annotation.times.is_empty() || self.edges.is_empty() {
            return annotation.clone();
        }
        let shift = |mark: &TimedMark| {
            let seconds = crate::Timeline::tidy(mark.seconds - seconds);
            Some(TimedMark { seconds, site: self.nearest(seconds).filter(|&site| site < self.last)? })
        };
        let times = Vec::from_iter(annotation.times.iter().filter_map(shift));
        let mut shifted = Annotation::complete(&annotation.annotator, self.last, times.iter().map(|mark| mark.site));
        // Where utterances overlap, the order of the times may not be that of their sites.
        if times.is_sorted_by_key(|mark| mark.site) {
            shifted.times = times;
        }
        let new_last = |last: u32| match annotation.times.get(annotation.times.partition_point(|mark| mark.site < last))
        {
            Some(closing_mark) => shift(closing_mark).map(|mark| mark.site),
            None => Some(self.last),
        };
        // Of the segments that now end at one site, only the first still has any utterances.
        let moved = |words: &BTreeMap<u32, String>| {
            words.iter().rev().filter_map(|(&last, text)| Some((new_last(last)?, text.clone()))).collect()
        };
        shifted.descriptions = moved(&annotation.descriptions);
        shifted.types = moved(&annotation.types);
        shifted
    }
}
