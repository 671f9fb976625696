//! What annotators called each accepted segment (2015, Table 1).

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use crowdseg_core::Conversation;
use crowdseg_formats::{Kind, Table, row};

use crate::columns::{ANNOTATOR, CONVERSATION, columns, seconds};
use crate::{Analysis, Method, Scope};

/// An accepted segment that somebody described.
#[derive(Clone, Debug, PartialEq)]
pub struct Described {
    /// Its position among the conversation's segments.
    pub segment: usize,
    pub utterances: RangeInclusive<u32>,
    /// Each annotator's name, the utterance at which their own segment ended, and their words.
    pub descriptions: Vec<(String, u32, String)>,
}

/// Gives each description to the segment that ends where its author's did, else to the one that overlaps theirs most.
pub fn described(conversation: &Conversation, boundaries: &[u32]) -> Vec<Described> {
    let start = |ends: &[u32], segment: usize| segment.checked_sub(1).map_or(0, |before| ends[before] + 1);
    let span = |segment| start(boundaries, segment)..=boundaries.get(segment).copied().unwrap_or(conversation.sites());
    let containing = |ends: &[u32], utterance: u32| ends.partition_point(|&end| end < utterance);
    let mut placed = Vec::new();
    for annotation in &conversation.annotations {
        for (&last, text) in annotation.descriptions.iter().filter(|(last, _)| **last < conversation.utterances) {
            let first = start(&annotation.marks, containing(&annotation.marks, last));
            let misfit = |&segment: &usize| {
                let (from, to) = span(segment).into_inner();
                (to != last, Reverse(to.min(last) - from.max(first)), to.abs_diff(last))
            };
            let best = (containing(boundaries, first)..=containing(boundaries, last)).min_by_key(misfit);
            placed.extend(best.map(|segment| (segment, (annotation.annotator.clone(), last, text.clone()))));
        }
    }
    placed.sort_by_key(|entry| entry.0);
    let gather = |same: &[(usize, (String, u32, String))]| Described {
        segment: same[0].0,
        utterances: span(same[0].0),
        descriptions: same.iter().map(|entry| entry.1.clone()).collect(),
    };
    placed.chunk_by(|one, next| one.0 == next.0).map(gather).collect()
}

/// The described segments of a conversation under a method's labels, or the majority's where that is undefined.
pub fn segments(analysis: &Analysis, index: usize, method: Method) -> Vec<Described> {
    let boundaries = analysis.adjudicated(index, method).or_else(|| analysis.adjudicated(index, Method::Majority));
    described(&analysis.conversations()[index], &boundaries.unwrap_or_default())
}

pub fn table(scope: &Scope) -> Table {
    let mut rows = Vec::new();
    for (index, conversation) in scope.range().zip(scope.conversations()) {
        for Described { segment, utterances, descriptions } in segments(&scope.analysis, index, scope.method) {
            let name = &*conversation.name;
            let first = utterances.start() + 1;
            let last = utterances.end() + 1;
            rows.extend(
                descriptions.into_iter().map(|(who, at, text)| row![name, segment + 1, first, last, who, at + 1, text]),
            );
        }
    }
    let header = columns(&[
        CONVERSATION,
        ("segment", "Segment", Kind::Count),
        ("first", "From", Kind::Start(seconds("first_seconds", "From, s"))),
        ("last", "To", Kind::End(seconds("last_seconds", "To, s"))),
        ANNOTATOR,
        ("utterance", "Their segment ended at", Kind::Site(seconds("seconds", "Their segment ended at, s"))),
        ("description", "Description", Kind::Text),
    ]);
    Table::new("descriptions", header, rows)
}
