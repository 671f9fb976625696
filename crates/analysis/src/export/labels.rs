//! A method's answer in the shape of a corpus, which every label format can write.

use crowdseg_core::{Annotation, Conversation, Corpus};

use crate::{Analysis, Method};

/// The conversations on which a method is defined, with the method as their annotator.
///
/// Where a person decided on any site, each also has a second annotator, such as `consensus_adjudicated`: the method's
/// labels with those decisions laid over them. The method's own are never changed.
pub fn labels(analysis: &Analysis, method: Method) -> Corpus {
    let review = analysis.review();
    let is_adjudicated = analysis.conversations().iter().any(|one| review.decisions(one).next().is_some());
    let mut conversations = Vec::new();
    for (index, source) in analysis.conversations().iter().enumerate().filter(|(_, one)| !one.annotations.is_empty()) {
        let Some(boundaries) = analysis.boundaries(index, method) else { continue };
        let mut annotations = vec![Annotation::complete(method.name(), source.sites(), boundaries.to_vec())];
        if is_adjudicated {
            let undecided = boundaries.iter().copied().filter(|&site| review.decision(&source.name, site).is_none());
            let accepted = review.decisions(source).filter(|&(_, is_accepted)| is_accepted).map(|(site, _)| site);
            let name = format!("{}_adjudicated", method.name());
            annotations.push(Annotation::complete(name, source.sites(), undecided.chain(accepted)));
        }
        let mut conversation = Conversation::new(&source.name, source.utterances, annotations);
        conversation.transcript = source.transcript.clone();
        conversation.timeline = source.timeline;
        conversations.push(conversation);
    }
    Corpus::new(conversations)
}
