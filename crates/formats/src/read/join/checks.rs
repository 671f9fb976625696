//! What only the joined files can show to be wrong or odd.

use crowdseg_core::{Conversation, Utterance};

use crate::report::quoted;
use crate::wording::has_same_words;
use crate::{Note, Refusal};

/// Compares a file's words for a conversation with those of the file `other`.
pub(crate) fn same_text(own: &[Utterance], others: &[Utterance], other: &str) -> Result<Option<Note>, Refusal> {
    let is_same = |own: &Utterance, other: &Utterance| has_same_words(&own.text, &other.text);
    let pairs = |own_skip: usize, other_skip: usize| {
        let pairs = own.iter().skip(own_skip).zip(others.iter().skip(other_skip));
        pairs.filter(|(own, other)| !own.text.is_empty() && !other.text.is_empty())
    };
    let differing = pairs(0, 0).filter(|(own, other)| !is_same(own, other)).count();
    let Some(first) = own
        .iter()
        .zip(others)
        .position(|(own, other)| !own.text.is_empty() && !other.text.is_empty() && !is_same(own, other))
    else {
        return Ok(None);
    };
    // Most of what differs is the same a line or two further on.
    let is_shifted = |(own_skip, other_skip): (usize, usize)| {
        differing > 1
            && pairs(first + own_skip, first + other_skip).filter(|(own, other)| is_same(own, other)).count() * 2
                >= differing
    };
    if (1..=3).flat_map(|by| [(by, 0), (0, by)]).any(is_shifted) {
        let found = format!(
            "from line {} on ({}), the text is out of step with that of {other}",
            first + 1,
            quoted(&own[first].text)
        );
        return Err(Refusal::new(
            found,
            "Remove the line that one of them has too many, or add the one that it lacks.",
        ));
    }
    Ok(Some(Note::counted(differing, "line", &format!("was worded differently than in {other}")).caution()))
}

/// A label or two far beyond all others is more likely a slip than the end of a long unjudged stretch.
pub(crate) fn stray_utterance(conversation: &Conversation) -> Option<Note> {
    let mut ranges: Vec<_> = conversation.everyone().flat_map(|annotation| annotation.judged.iter().cloned()).collect();
    ranges.push(conversation.sites()..conversation.utterances);
    ranges.sort_unstable_by_key(|range| range.start);
    let mut reached = 0;
    let mut judged = 0;
    for (at, range) in ranges.iter().enumerate() {
        let is_far = range.start > reached + 20 && range.start > reached + reached / 2 && judged * 2 > reached;
        if is_far
            && ranges[at..].iter().map(|range| range.len()).sum::<usize>() <= 3
            && conversation
                .transcript
                .last()
                .is_none_or(|_| conversation.transcript[reached as usize + 1].text.is_empty())
        {
            let name = quoted(&conversation.name);
            let stray = range.start + 1;
            return Some(
                Note::new(format!(
                    "{name} has a label on unit {stray}, but the one before it is on unit \
                {reached}, so {stray} may be a typing mistake"
                ))
                .caution(),
            );
        }
        judged += range.end.saturating_sub(range.start.max(reached));
        reached = reached.max(range.end);
    }
    None
}
