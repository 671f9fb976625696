//! The answer in the shape of a corpus, which every label format can write.

use std::sync::Arc;

use crowdseg_core::{Annotation, Conversation, Corpus, TimedMark};

use crate::{Analysis, Method};

/// The answer on each conversation for which a method is defined, with the method as its annotator.
pub fn labels(analysis: &Analysis, method: Method) -> Corpus {
    let mut conversations = Vec::new();
    for (index, source) in analysis.conversations().iter().enumerate() {
        if source.annotations.is_empty() && analysis.decided(index..index + 1) == 0 {
            continue;
        }
        let Some(boundaries) = analysis.adjudicated(index, method) else { continue };
        let mut answer = Annotation::complete(method.name(), source.sites(), boundaries.iter().copied());
        let segments = analysis.segments(index, method).into_iter();
        answer.types = segments.filter_map(|segment| Some((segment.last(), segment.name()?.into()))).collect();
        let mut conversation = Conversation::new(&source.name, source.utterances, vec![answer]);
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
