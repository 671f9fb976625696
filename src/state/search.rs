//! Finding places in a conversation.

use crowdseg_core::Conversation;

use super::collecting::plan::number_or_time;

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
    found.extend(numbered(conversation, &query));
    found.sort();
    found.dedup();
    found
}

/// The utterance with this number, or the place at this time. Among utterances, a time has a colon or ends in `s`.
pub fn numbered(conversation: &Conversation, query: &str) -> Option<u32> {
    let query = query.trim();
    match query.parse::<u32>() {
        Ok(number) if conversation.timeline.is_none() => {
            number.checked_sub(1).filter(|&at| at < conversation.utterances)
        }
        _ => at_time(conversation, number_or_time(query.trim_end_matches(['s', ' ']))?),
    }
}

/// The site nearest to a time, or the utterance that began last before it.
pub fn at_time(conversation: &Conversation, seconds: f64) -> Option<u32> {
    if let Some(timeline) = conversation.timeline {
        return (seconds <= timeline.duration).then(|| timeline.site(seconds));
    }
    let begun = (0..).zip(&conversation.transcript).filter_map(|(at, said)| Some((at, said.start?)));
    begun.filter(|&(_, start)| start <= seconds).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(at, _)| at)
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
    use crowdseg_core::{Annotation, Timeline, Utterance};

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
    fn a_time_is_in_seconds_or_on_the_clock() {
        let timeline = Timeline::new(200.0, 1.0);
        let mut film = Conversation::new("film", 200, Vec::new());
        film.timeline = Some(timeline);
        let site = Some(timeline.site(100.0));
        assert_eq!(["100", "100 s", "1:40", "4:00"].map(|query| numbered(&film, query)), [site, site, site, None]);

        let mut call = Conversation::new("call", 30, Vec::new());
        call.transcript = vec![Utterance::default(); 30];
        (0..).zip(&mut call.transcript).for_each(|(at, said)| said.start = Some(10.0 * f64::from(at)));
        assert_eq!(["0:55", "55 s", "20"].map(|query| numbered(&call, query)), [5, 5, 19].map(Some));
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
