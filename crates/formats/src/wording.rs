//! Whether two transcripts are one text, perhaps with a few words put right.

use std::collections::BTreeSet;

/// Whether two texts differ in no more than case, spacing and punctuation.
pub(crate) fn has_same_words(own: &str, other: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        text.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase)
    }
    own == other || letters(own).eq(letters(other))
}

/// True where marks on one text hold for the other: as many utterances, a quarter of them reworded at most, and none
/// of those replaced outright. An empty utterance in `known` fits any.
pub fn is_same_or_corrected<'a>(
    known: impl IntoIterator<Item = &'a String>,
    other: impl IntoIterator<Item = &'a String>,
) -> bool {
    let [known, other] = [Vec::from_iter(known), Vec::from_iter(other)];
    let differing =
        || known.iter().zip(&other).filter(|(known, other)| !known.is_empty() && !has_same_words(known, other));
    known.len() == other.len()
        && differing().count() <= (known.len() / 4).max(1)
        && differing().all(|(known, other)| is_reworded(known, other))
}

/// Whether one word, or up to half of them, have changed.
fn is_reworded(known: &str, other: &str) -> bool {
    let [known, other] = [known, other].map(|line| BTreeSet::from_iter(line.split_whitespace()));
    let words = known.len().max(other.len());
    words - known.intersection(&other).count() <= (words / 2).max(1)
}
