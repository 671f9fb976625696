//! Finding places in a conversation.

use crowdseg_core::Conversation;

/// The utterances whose speaker, text or descriptions hold `query`, whatever the case, and the one with that number or time.
pub fn matches(conversation: &Conversation, query: &str) -> Vec<u32> {
    let query = query.trim().to_lowercase();
    if query.is_empty() {
        return Vec::new();
    }
    let holds = |text: &str| text.len() >= query.len() && text.to_lowercase().contains(&query);
    let said = (0..)
        .zip(&conversation.transcript)
        .filter(|(_, said)| holds(&said.text) || holds(&said.speaker) || said.id == query);
    let descriptions = conversation.annotations.iter().flat_map(|annotation| &annotation.descriptions);
    let mut found: Vec<u32> = said.map(|(utterance, _)| utterance).collect();
    found.extend(descriptions.filter(|(_, text)| holds(text)).map(|(&utterance, _)| utterance));
    found.extend(match conversation.timeline {
        Some(timeline) => {
            let seconds = query.trim_end_matches(['s', ' ']).parse().ok();
            seconds.filter(|seconds| (0.0..=timeline.duration).contains(seconds)).map(|seconds| timeline.site(seconds))
        }
        None => query
            .parse::<u32>()
            .ok()
            .and_then(|number| number.checked_sub(1))
            .filter(|&at| at < conversation.utterances),
    });
    found.sort();
    found.dedup();
    found
}

/// The next of some ascending places after `from`, or with `back` the one before, going round at the ends.
pub fn step(places: &[u32], from: Option<u32>, back: bool) -> Option<u32> {
    let found = match back {
        true => places.iter().rfind(|&&place| from.is_none_or(|from| place < from)).or(places.last()),
        false => places.iter().find(|&&place| from.is_none_or(|from| place > from)).or(places.first()),
    };
    found.copied()
}

#[cfg(test)]
mod tests {
    use crowdseg_core::{Annotation, Utterance};

    use super::*;

    #[test]
    fn a_search_covers_text_descriptions_and_numbers() {
        let mut conversation = Conversation::new("c", 3, vec![Annotation::complete("A", 2, [1])]);
        conversation.transcript = vec![Utterance::default(); 3];
        conversation.transcript[2].text = "Le CAFÉ à 1 euro".into();
        conversation.annotations[0].descriptions.insert(1, "about the café".into());
        assert_eq!([" café", "1", ""].map(|query| matches(&conversation, query)), [vec![1, 2], vec![0, 2], vec![]]);
    }

    #[test]
    fn steps_go_round() {
        let from = |place, back| step(&[2, 5], place, back);
        assert_eq!(
            [from(None, false), from(Some(2), false), from(Some(5), false), from(Some(2), true)],
            [2, 5, 2, 5].map(Some)
        );
    }
}
