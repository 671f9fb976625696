//! The answer in the shape of a corpus, which every label format can write.

use crowdseg_core::{Annotation, Conversation, Corpus};

use crate::{Analysis, Method};

/// The answer on each conversation for which a method is defined, with the method as its annotator.
pub fn labels(analysis: &Analysis, method: Method) -> Corpus {
    let mut conversations = Vec::new();
    for (index, source) in analysis.conversations().iter().enumerate() {
        if source.annotations.is_empty() && analysis.decided(index..index + 1) == 0 {
            continue;
        }
        let Some(boundaries) = analysis.adjudicated(index, method) else { continue };
        let answer = Annotation::complete(method.name(), source.sites(), boundaries.iter().copied());
        let mut conversation = Conversation::new(&source.name, source.utterances, vec![answer]);
        conversation.transcript = source.transcript.clone();
        conversation.timeline = source.timeline;
        conversation.stimulus = source.stimulus.clone();
        conversation.conditions = source.conditions.clone();
        conversations.push(conversation);
    }
    Corpus::new(conversations)
}
