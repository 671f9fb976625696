//! The answer in the shape of a corpus, which every label format can write.

use std::collections::BTreeMap;
use std::sync::Arc;

use crowdseg_core::{Annotation, Conversation, Corpus, TimedMark};

use crate::{Analysis, Method};

/// The answer on each conversation for which a method is defined, with the method as its annotator.
pub fn labels(analysis: &Analysis, method: Method) -> Corpus {
    of_each(analysis, |index, source| {
        if source.annotations.is_empty() && analysis.decided(index..index + 1) == 0 {
            return None;
        }
        let boundaries = analysis.adjudicated(index, method)?;
        let answer = Annotation::complete(method.name(), source.sites(), boundaries.iter().copied());
        Some(with_types(answer, analysis, index, &source.annotations))
    })
}

/// A reference with the decisions and the chosen types laid over it, as the annotator `corrected`.
pub(super) fn corrected(analysis: &Analysis, name: &str) -> Corpus {
    of_each(analysis, |index, source| {
        let reference = source.references.iter().find(|one| one.annotator == name)?;
        let labels = BTreeMap::from_iter(reference.labels().chain(analysis.review().decisions(source)));
        let mut corrected = Annotation::from_sites("corrected", labels);
        let own_times = BTreeMap::from_iter(reference.times.iter().rev().map(|mark| (mark.site, mark.seconds)));
        let timed = |&site: &u32| {
            let seconds = own_times.get(&site).copied().or(analysis.seconds(index, Method::Consensus, site))?;
            Some(TimedMark { seconds, site })
        };
        if !own_times.is_empty() {
            corrected.times = corrected.marks.iter().filter_map(timed).collect();
        }
        Some(with_types(corrected, analysis, index, std::slice::from_ref(reference)))
    })
}

fn with_types(mut labels: Annotation, analysis: &Analysis, index: usize, voters: &[Annotation]) -> Annotation {
    let segments = analysis.segments_between(index, &labels.marks, voters).into_iter();
    labels.types = segments.filter_map(|segment| Some((segment.last(), segment.name()?.into()))).collect();
    labels
}

/// The conversations for which `labels` gives any, with those alone.
fn of_each(analysis: &Analysis, labels: impl Fn(usize, &Conversation) -> Option<Annotation>) -> Corpus {
    let mut conversations = Vec::new();
    for (index, source) in analysis.conversations().iter().enumerate() {
        let Some(labels) = labels(index, source) else { continue };
        let mut conversation = Conversation::new(&source.name, source.utterances, vec![labels]);
        conversation.transcript = source.transcript.clone();
        conversation.timeline = source.timeline;
        conversation.stimulus = source.stimulus.clone();
        conversation.conditions = source.conditions.clone();
        conversations.push(conversation);
    }
    Corpus::new(conversations)
}

/// Gives the boundaries of [`labels`] their own times, which in wide bins are more exact than their sites.
pub(super) fn add_times(labels: &mut Corpus, analysis: &Analysis, method: Method) {
    for conversation in &mut labels.conversations {
        let Some(index) = analysis.corpus().position(&conversation.name) else { continue };
        let timed = |&site: &u32| Some(TimedMark { seconds: analysis.seconds(index, method, site)?, site });
        for answer in &mut Arc::make_mut(conversation).annotations {
            answer.times = answer.marks.iter().filter_map(timed).collect();
        }
    }
}
