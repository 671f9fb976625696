//! The types of the answer's segments: what most of their units were given, unless the reviewer chose.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use crowdseg_core::Annotation;
use crowdseg_core::names::natural_order;

use crate::words::count;
use crate::{Analysis, Method};

/// One segment of the answer. A unit is an utterance or a bin.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Segment<'a> {
    pub units: Range<u32>,
    /// For each type, how many of its units were given that, summed over the annotators.
    votes: BTreeMap<&'a str, u32>,
    /// An entry for each annotator who gave any of it a type.
    pub given: Vec<Given<'a>>,
    pub chosen: Option<&'a str>,
}

/// The type that an annotator gave to most of a segment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Given<'a> {
    pub annotator: &'a str,
    pub name: &'a str,
    is_throughout: bool,
}

impl fmt::Display for Given<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}: {}{}", self.annotator, self.name, if self.is_throughout { "" } else { ", in part" })
    }
}

/// The types with the most votes.
fn leaders<'a>(votes: &BTreeMap<&'a str, u32>) -> Vec<&'a str> {
    let most = votes.values().max();
    votes.iter().filter(|(_, count)| Some(*count) == most).map(|(&name, _)| name).collect()
}

impl<'a> Segment<'a> {
    /// `None` where nobody gave it one, or the vote is tied and the reviewer has not chosen.
    pub fn name(&self) -> Option<&'a str> {
        self.chosen.or(if let [only] = self.leaders()[..] { Some(only) } else { None })
    }

    pub fn leaders(&self) -> Vec<&'a str> {
        leaders(&self.votes)
    }

    pub fn is_tied(&self) -> bool {
        self.leaders().len() > 1
    }

    pub fn last(&self) -> u32 {
        self.units.end - 1
    }
}

impl Analysis {
    /// Whether any annotator gave a segment a type.
    pub fn has_types(&self) -> bool {
        self.corpus().annotations().any(|one| !one.types.is_empty())
    }

    /// The types that the annotators use, in natural order.
    pub fn type_names(&self) -> Vec<&str> {
        let mut names =
            Vec::from_iter(self.corpus().annotations().flat_map(|one| one.types.values()).map(String::as_str));
        names.sort_unstable();
        names.dedup();
        names.sort_by(|a, b| natural_order(a, b));
        names
    }

    /// The segments between a conversation's [`adjudicated`](Self::adjudicated) boundaries. None if the method has none.
    pub fn segments(&self, index: usize, method: Method) -> Vec<Segment<'_>> {
        let Some(boundaries) = self.adjudicated(index, method) else { return Vec::new() };
        self.segments_between(index, &boundaries, &self.conversations()[index].annotations)
    }

    /// The segments between some ascending sites, with the types that `voters` gave them.
    pub(crate) fn segments_between<'a>(
        &'a self,
        index: usize,
        boundaries: &[u32],
        voters: &'a [Annotation],
    ) -> Vec<Segment<'a>> {
        let conversation = &self.conversations()[index];
        let mut segments = Vec::new();
        let mut start = 0;
        for end in boundaries.iter().map(|site| site + 1).chain([conversation.utterances]) {
            let chosen = self.review().chosen_type(&conversation.name, &(start..end));
            segments.push(Segment { units: start..end, chosen, ..Segment::default() });
            start = end;
        }
        for annotation in voters {
            let mut own = BTreeMap::<usize, BTreeMap<&str, u32>>::new();
            for (units, name) in annotation.typed_segments() {
                let first = boundaries.partition_point(|&site| site < units.start);
                let touched = segments[first..].iter().take_while(|segment| segment.units.start < units.end);
                for (position, segment) in (first..).zip(touched) {
                    let shared = segment.units.end.min(units.end) - segment.units.start.max(units.start);
                    *own.entry(position).or_default().entry(name).or_default() += shared;
                }
            }
            for (position, votes) in own {
                let segment = &mut segments[position];
                let name = leaders(&votes)[0];
                let is_throughout = votes[name] as usize == segment.units.len();
                segment.given.push(Given { annotator: &annotation.annotator, name, is_throughout });
                votes.into_iter().for_each(|(name, units)| *segment.votes.entry(name).or_default() += units);
            }
        }
        segments
    }
}

/// How many segments have no type since their vote is tied.
pub fn open_ties(analysis: &Analysis, method: Method) -> usize {
    let typed = if analysis.has_types() { analysis.conversations().len() } else { 0 };
    let all = (0..typed).flat_map(|index| analysis.segments(index, method));
    all.filter(|segment| segment.is_tied() && segment.chosen.is_none()).count()
}

/// To be said with an export.
pub fn caution(analysis: &Analysis, method: Method) -> Option<String> {
    let ties = open_ties(analysis, method);
    (ties > 0).then(|| {
        format!(
            "The vote on the type is tied in {}. Such a segment is exported without a type until you choose one in the app.",
            count(ties, "segment")
        )
    })
}
