//! The invariants that the estimators rely on, checked on a corpus that no reader of ours has made.

use crowdseg_core::names::natural_order;
use crowdseg_core::{Annotation, Conversation, Corpus, Timeline};
use crowdseg_formats::limits::{LABELS, UTTERANCES};

/// Says what is wrong, if anything is.
pub fn fault(corpus: &Corpus) -> Option<String> {
    if !corpus.conversations.is_sorted_by(|a, b| natural_order(&a.name, &b.name).is_lt()) {
        return Some("its conversations are repeated or out of order".into());
    }
    let in_conversation = |c: &Conversation| Some(format!("in conversation '{}', {}", c.name, conversation_fault(c)?));
    corpus.conversations.iter().find_map(|conversation| in_conversation(conversation)).or_else(|| {
        let utterances = corpus.conversations.iter().map(|conversation| u64::from(conversation.utterances)).sum();
        (corpus.labels().max(utterances) > LABELS as u64).then(|| format!("it holds more than {LABELS} labels"))
    })
}

fn conversation_fault(conversation: &Conversation) -> Option<String> {
    let utterances = conversation.utterances;
    let groups = [&conversation.annotations, &conversation.references, &conversation.systems];
    let fits =
        |timeline: Timeline| timeline.duration >= 0.0 && timeline.bin_seconds > 0.0 && timeline.bins() == utterances;
    let in_order =
        |group: &&Vec<Annotation>| group.is_sorted_by(|a, b| natural_order(&a.annotator, &b.annotator).is_lt());
    if !(1..=UTTERANCES).contains(&utterances) {
        Some(format!("the length is {utterances}, outside 1 to {UTTERANCES}"))
    } else if !conversation.timeline.is_none_or(fits) {
        Some("the duration and the bins do not give the length".into())
    } else if ![0, utterances as usize].contains(&conversation.transcript.len()) {
        Some("the transcript has another length than the labels".into())
    } else if conversation.noun_phrases.iter().any(|phrase| phrase.utterance >= utterances) {
        Some("a noun phrase lies past the last utterance".into())
    } else if !conversation.known.judged.is_empty() || !conversation.known.marks.is_empty() {
        Some("known labels stand among the labels as read".into())
    } else if !groups.iter().all(in_order) {
        Some("annotators are repeated or out of order".into())
    } else {
        let unsound = groups.into_iter().flatten().find(|annotation| !is_sound(annotation, utterances))?;
        Some(format!("the labels of '{}' are out of order or lie outside it", unsound.annotator))
    }
}

fn is_sound(annotation: &Annotation, utterances: u32) -> bool {
    let mut timed_sites: Vec<u32> = annotation.times.iter().map(|mark| mark.site).collect();
    timed_sites.dedup();
    annotation.judged.iter().all(|range| range.start < range.end && range.end < utterances)
        && annotation.judged.is_sorted_by(|a, b| a.end < b.start)
        && annotation.marks.is_sorted_by(|a, b| a < b)
        && annotation.marks.iter().all(|&mark| annotation.label(mark).is_some())
        && annotation.times.is_sorted_by_key(|mark| mark.seconds)
        && (timed_sites.is_empty() || timed_sites == annotation.marks)
        && annotation.descriptions.keys().chain(annotation.types.keys()).all(|&utterance| utterance < utterances)
}
