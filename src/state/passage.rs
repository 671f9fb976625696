//! The part of a long text that is on the page.

use std::ops::Range;

use crowdseg_core::Conversation;

/// On each side of the middle. Either is several screens.
const MOST_UTTERANCES: usize = 300;
const MOST_BYTES: usize = 6000;

/// The utterances around one.
pub fn passage(conversation: &Conversation, middle: u32) -> Range<u32> {
    let middle = middle.min(conversation.sites());
    let reach = |utterances: &mut dyn Iterator<Item = u32>| {
        let mut bytes = 0;
        let fits = |&utterance: &u32| {
            let has_room = bytes < MOST_BYTES;
            bytes += conversation.transcript.get(utterance as usize).map_or(0, |said| said.text.len());
            has_room
        };
        utterances.take(MOST_UTTERANCES).take_while(fits).count() as u32
    };
    middle - reach(&mut (0..middle).rev())..middle + 1 + reach(&mut (middle + 1..conversation.utterances))
}

/// Whether a passage has enough on both sides of an utterance, or all that there is.
pub fn is_well_within(passage: &Range<u32>, utterance: u32, length: u32) -> bool {
    let margin = passage.len() as u32 / 4;
    let start = if passage.start == 0 { 0 } else { passage.start + margin };
    let end = if passage.end == length { length } else { passage.end - margin };
    (start..end).contains(&utterance)
}

#[cfg(test)]
mod tests {
    use crowdseg_core::Utterance;

    use super::*;

    #[test]
    fn a_passage_is_bounded_in_utterances_and_in_letters() {
        let mut text = Conversation::new("text", 1000, Vec::new());
        text.transcript = vec![Utterance::default(); 1000];
        assert_eq!([0, 500, 5000].map(|middle| passage(&text, middle)), [0..301, 200..801, 699..1000]);
        assert_eq!([0, 220, 299].map(|picked| is_well_within(&(0..301), picked, 1000)), [true, true, false]);
        text.transcript.iter_mut().for_each(|said| said.text = "x".repeat(10_000));
        assert_eq!(passage(&text, 500), 499..502);
    }
}
