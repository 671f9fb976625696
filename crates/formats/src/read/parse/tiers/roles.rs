//! Tells the tiers of utterances from those of annotators.

use super::Tier;
use crate::Role;
use crate::read::value::Value;
use crate::read::words::{self, SPEAKER_PREFIX};

/// Names of tiers of speech, the most utterance-like first.
const SPEECH: [&str; 3] = [
    "utterance utterances utt utts transcript transcription ortho orthography sentence sentences speech tx",
    "text turn turns ipu ipus speaker spk phrase phrases",
    "word words token tokens",
];
const OTHER: &str = "phone phones phoneme phonemes syllable syllables pitch tone tones pos gloss translation comment comments notes \
                     gesture gestures gaze noise";

/// Fills in the roles that are `None`.
pub(crate) fn guess(tiers: &[Tier], roles: &mut [Option<Role>]) {
    let mentions = |tier: &Tier, list: &str| words::mentions(&tier.name.replace(char::is_numeric, " "), list);
    for (tier, role) in tiers.iter().zip(&mut *roles).filter(|(_, role)| role.is_none()) {
        *role = match () {
            _ if tier.name.starts_with(SPEAKER_PREFIX) => Some(Role::Text),
            _ if words::stated_role(&tier.name).is_some() => words::stated_role(&tier.name),
            _ if tier.spans.is_empty() || (mentions(tier, OTHER) && !tier.is_ticks()) => Some(Role::Ignored),
            _ if words::among(&tier.name.to_ascii_lowercase(), "utterance utterances") => Some(Role::Text),
            _ if tier.is_ticks() || words::is_person(&tier.name) && !tier.is_spoken() => Some(Role::Labels),
            _ if tier.is_dependent && tier.is_verdicts() => Some(Role::Labels),
            // Words may hang from a tier that only times and numbers the utterances.
            _ if tier.is_dependent
                && mentions(tier, SPEECH[0])
                && tiers.iter().any(|other| other.name == tier.parent && other.is_ids()) =>
            {
                Some(Role::Text)
            }
            _ if tier.is_dependent && !mentions(tier, "topic topics segment segments boundary boundaries") => {
                Some(Role::Ignored)
            }
            _ if tier.is_dependent => Some(Role::Labels),
            _ if tier.is_ids() && tiers.iter().any(|other| other.parent == tier.name && mentions(other, SPEECH[0])) => {
                Some(Role::Ignored)
            }
            _ => None,
        };
    }
    let rank = |tier: &Tier| {
        SPEECH.iter().position(|names| mentions(tier, names) && !mentions(tier, "topic topics segments boundaries"))
    };
    let mut open: Vec<usize> = (0..tiers.len()).filter(|&tier| roles[tier].is_none()).collect();
    open.sort_by_key(|&tier| (rank(&tiers[tier]).unwrap_or(SPEECH.len()), std::cmp::Reverse(tiers[tier].spans.len())));
    let mut speech: Vec<&Tier> =
        tiers.iter().zip(&*roles).filter(|(_, role)| **role == Some(Role::Text)).map(|(tier, _)| tier).collect();
    for &index in &open {
        let tier = &tiers[index];
        let is_speech = match speech.is_empty() {
            _ if !tier.has_words() || speech.len() > 50 => false,
            // Utterances are many more than the segments that lie over them.
            true => {
                let mut over = (0..tiers.len())
                    .filter(|&other| {
                        other != index && roles[other] != Some(Role::Ignored) && tiers[other].overlap(tier) > 0.5
                    })
                    .peekable();
                rank(tier).is_some()
                    || if over.peek().is_some() {
                        over.all(|other| tiers[other].spans.len() * 2 <= tier.spans.len()) && tier.is_varied()
                    } else {
                        tier.is_spoken()
                    }
            }
            // Another speaker talks mostly while the others do not.
            false => {
                speech.iter().map(|other| tier.overlap(other)).sum::<f64>() < 0.4 && !words::is_generic(&tier.name)
            }
        };
        let utterances: usize = speech.iter().map(|tier| tier.spans.len()).sum();
        let is_finer = utterances > 0 && (rank(tier).is_some() || tier.spans.len() > utterances);
        roles[index] = Some(if is_speech {
            Role::Text
        } else if is_finer {
            Role::Ignored
        } else {
            Role::Labels
        });
        speech.extend(is_speech.then_some(tier));
    }
}

impl Tier {
    /// Whether it holds only yes and no, with blanks between. Segments numbered 1, 2, 3 are not that.
    pub(crate) fn is_ticks(&self) -> bool {
        let mut values =
            self.spans.iter().map(|span| Value::of(&span.text)).filter(|&value| value != Value::Blank).peekable();
        values.peek().is_some() && values.all(|value| value.label().is_some())
    }

    /// Whether it holds only codes such as `boundary` and `continue`.
    fn is_verdicts(&self) -> bool {
        self.spans.iter().all(|span| span.text.split(' ').count() <= 2 && words::polarity(&span.text).is_some())
    }

    /// Whether its texts are no more than names such as `call01.007`, or blank.
    fn is_ids(&self) -> bool {
        self.spans.iter().all(|span| {
            span.text.is_empty() || (span.text.contains(char::is_numeric) && span.text.split(' ').count() <= 2)
        })
    }

    fn has_words(&self) -> bool {
        self.spans.iter().filter(|span| span.start < span.end && span.text.contains(char::is_alphabetic)).count() * 2
            > self.spans.len()
    }

    /// Whether its texts are more than one word with a running number.
    fn is_varied(&self) -> bool {
        let stems = self.spans.iter().map(|span| span.text.trim_end_matches(char::is_numeric));
        stems.clone().zip(stems.skip(1)).any(|(text, next)| text != next) || self.spans.len() >= 20
    }

    /// Whether its intervals are short and its texts are sentences.
    fn is_spoken(&self) -> bool {
        let count = self.spans.len();
        let words = self.spans.iter().map(|span| span.text.split(' ').count()).sum::<usize>();
        words >= 3 * count && self.duration() < 15.0 * count as f64 && !words::is_generic(&self.name)
    }

    fn duration(&self) -> f64 {
        self.spans.iter().map(|span| span.end - span.start).sum()
    }

    /// The share of its time that `other` covers too.
    fn overlap(&self, other: &Self) -> f64 {
        let mut own = self.spans.iter().peekable();
        let mut others = other.spans.iter().peekable();
        let mut shared = 0.0;
        while let (Some(left), Some(right)) = (own.peek(), others.peek()) {
            shared += (left.end.min(right.end) - left.start.max(right.start)).max(0.0);
            if left.end < right.end {
                own.next()
            } else {
                others.next()
            };
        }
        if self.duration() > 0.0 { shared / self.duration() } else { 1.0 }
    }
}
