//! What the user calls the things that were segmented, and their parts.

use std::fmt;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use crate::words::{capitalised, count, plural};

/// A word from a fixed list, so that its plural is right and it gives away nothing of the data.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Noun(&'static str);

impl Noun {
    /// The papers' word for an item.
    pub const CONVERSATION: Self = Self("conversation");
    /// The papers' word for a unit.
    pub const UTTERANCE: Self = Self("utterance");
    /// An item whose axis is time, of no known kind.
    pub const RECORDING: Self = Self("recording");
    /// An item of no known kind.
    pub const ITEM: Self = Self("item");
    /// A unit of no known kind.
    pub const UNIT: Self = Self("unit");
    /// A unit that a text can show itself to have.
    pub const WORD: Self = Self("word");
    /// The other such unit.
    pub const SENTENCE: Self = Self("sentence");
    /// The unit of a time axis.
    pub const BIN: Self = Self("bin");

    /// The words for what was segmented.
    #[rustfmt::skip]
    pub const ITEMS: &[Self] = &[
        Self("article"), Self("call"), Self("chapter"), Self("clip"), Self::CONVERSATION, Self("dialogue"),
        Self("document"), Self("episode"), Self("essay"), Self("film"), Self("interview"), Self::ITEM,
        Self("lecture"), Self("meeting"), Self("movie"), Self("narrative"), Self("piece"), Self("poem"),
        Self::RECORDING, Self("session"), Self("song"), Self("story"), Self("text"), Self("video"),
    ];

    /// The words for what a boundary comes after.
    #[rustfmt::skip]
    pub const UNITS: &[Self] = &[
        Self("bar"), Self("beat"), Self("clause"), Self("frame"), Self("line"), Self("message"), Self("note"),
        Self("page"), Self("paragraph"), Self("phrase"), Self::SENTENCE, Self("shot"), Self("step"),
        Self("syllable"), Self("token"), Self("turn"), Self::UNIT, Self::UTTERANCE, Self::WORD,
    ];

    /// The one of some nouns that a word is, in the singular or the plural.
    pub fn among(nouns: &[Self], word: &str) -> Option<Self> {
        nouns
            .iter()
            .copied()
            .find(|noun| word.eq_ignore_ascii_case(noun.0) || word.eq_ignore_ascii_case(&noun.plural()))
    }

    /// The item or unit that a word is.
    pub fn named(word: &str) -> Option<Self> {
        Self::among(Self::ITEMS, word).or_else(|| Self::among(Self::UNITS, word))
    }

    /// Such as `story`.
    pub fn singular(self) -> &'static str {
        self.0
    }

    /// Such as `stories`.
    pub fn plural(self) -> String {
        plural(self.0)
    }

    /// Such as `1 story` or `16 stories`.
    pub fn count(self, number: impl TryInto<u64>) -> String {
        count(number, self.0)
    }

    fn article(self) -> &'static str {
        if self.0.starts_with(['a', 'e', 'i', 'o']) || self == Self::UTTERANCE { "an" } else { "a" }
    }
}

impl fmt::Display for Noun {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.0)
    }
}

impl<'de> Deserialize<'de> for Noun {
    fn deserialize<D: Deserializer<'de>>(stored: D) -> Result<Self, D::Error> {
        let word = String::deserialize(stored)?;
        Self::named(&word).ok_or_else(|| D::Error::custom(format!("'{word}' is no known word for an item or a unit")))
    }
}

/// The code says conversation and utterance, as the papers do. People read these words in their place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Nouns {
    /// What was segmented.
    pub item: Noun,
    /// What a boundary comes after.
    pub unit: Noun,
}

impl Default for Nouns {
    fn default() -> Self {
        Self { item: Noun::CONVERSATION, unit: Noun::UTTERANCE }
    }
}

impl Nouns {
    /// A text with these nouns for "conversation" and "utterance". It must hold none of the user's own text or names.
    pub fn reword(self, text: &str) -> String {
        let mut text = text.to_owned();
        for (ours, theirs) in [(Noun::CONVERSATION, self.item), (Noun::UTTERANCE, self.unit)] {
            let with_article = |noun: Noun| format!("{} {noun}", noun.article());
            // The space keeps "than utterance" from being taken for "an utterance".
            let forms = |noun: Noun| {
                [noun.plural(), format!(" {}", with_article(noun)), capitalised(&with_article(noun)), noun.to_string()]
            };
            for (old, new) in forms(ours).iter().zip(&forms(theirs)) {
                text = text.replace(old, new).replace(&capitalised(old), &capitalised(new));
            }
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn nouns(item: &str, unit: &str) -> Nouns {
        Nouns { item: Noun::named(item).unwrap(), unit: Noun::named(unit).unwrap() }
    }

    #[test]
    fn rewording_keeps_number_case_and_article() {
        let text = "A conversation has an utterance. Conversations: each conversation's utterances. Utterance 3.";
        assert_eq!(Nouns::default().reword(text), text);
        assert_eq!(nouns("Stories", "word").reword(text), "A story has a word. Stories: each story's words. Word 3.");
        assert_eq!(
            nouns("interview", "unit").reword(text),
            "An interview has a unit. Interviews: each interview's units. Unit 3."
        );
    }
}
