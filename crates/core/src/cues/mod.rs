//! Passonneau & Litman's three segmenters, which read the transcript and not the votes, and their combinations.
//!
//! ```
//! use crowdseg_core::cues::{CueList, leading_pause};
//! assert_eq!(leading_pause("[2.9 [.9] A-nd] he climbs"), Some(2.9));
//! assert_eq!(CueList::default().opening("[2.9 [.9] A-nd] he climbs"), Some("and"));
//! ```

mod evaluation;
mod noun_phrases;
mod pauses;
mod words;

use serde::{Deserialize, Serialize};

use crate::Conversation;
pub use evaluation::{Evaluation, PausePoint, Rates, Strength, pause_curve};
pub use noun_phrases::{Clause, Link, clauses, is_pronoun};
pub use pauses::{leading_pause, pause_before};
pub use words::CueList;

/// A way to place boundaries from the transcript.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Segmenter {
    /// Before a clause that no noun phrase links to what came before.
    NounPhrase,
    /// Before an utterance that opens with a cue word.
    Cue,
    /// Before an utterance that follows a pause.
    Pause,
    /// Where any of those that have their input puts one.
    Any,
    AtLeastTwo,
    All,
}

impl Segmenter {
    /// The paper's three, then the combinations.
    pub const EVERY: [Self; 6] = [Self::NounPhrase, Self::Cue, Self::Pause, Self::Any, Self::AtLeastTwo, Self::All];

    pub fn name(self) -> &'static str {
        ["np", "cue", "pause", "any", "at_least_two", "all"][self as usize]
    }

    pub fn title(self) -> &'static str {
        ["Noun phrases", "Cue words", "Pauses", "Any cue", "At least two cues", "All cues"][self as usize]
    }
}

/// The boundaries that the segmenters put in one conversation.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Proposals([Option<Vec<u32>>; 6]);

impl Proposals {
    /// Runs every segmenter that has its input. A pause counts if it is longer than `minimum_pause` seconds; pass
    /// `None` for a corpus that does not record pauses.
    pub fn of(conversation: &Conversation, cues: &CueList, minimum_pause: Option<f64>) -> Self {
        let transcript = &conversation.transcript;
        let before = |opens: &dyn Fn(usize) -> bool| -> Vec<u32> {
            (0..conversation.sites()).filter(|&site| opens(site as usize + 1)).collect()
        };
        let noun_phrase = (!conversation.noun_phrases.is_empty()).then(|| {
            let mut sites: Vec<u32> = clauses(conversation).iter().filter_map(|clause| clause.boundary).collect();
            sites.sort();
            sites.dedup();
            sites
        });
        let cue = (transcript.iter().any(|utterance| !utterance.text.is_empty()))
            .then(|| before(&|next| transcript.get(next).is_some_and(|next| cues.opening(&next.text).is_some())));
        let pause = (minimum_pause.filter(|_| !transcript.is_empty()))
            .map(|minimum| before(&|next| pause_before(transcript, next).is_some_and(|pause| pause > minimum)));

        let present: Vec<&Vec<u32>> = [&noun_phrase, &cue, &pause].into_iter().flatten().collect();
        let mut proposed: Vec<u32> = present.iter().copied().flatten().copied().collect();
        proposed.sort();
        let [any, two, all] = [1, 2, present.len()].map(|needed| {
            let agreed = proposed.chunk_by(u32::eq).filter(|run| run.len() >= needed);
            (present.len() > 1).then(|| agreed.map(|run| run[0]).collect())
        });
        Self([noun_phrase, cue, pause, any, two, all])
    }

    /// A segmenter's boundaries, ascending, or `None` if it lacks its input. Combinations need two segmenters.
    pub fn boundaries(&self, segmenter: Segmenter) -> Option<&[u32]> {
        self.0[segmenter as usize].as_deref()
    }

    /// Whether a segmenter puts a boundary at a site.
    pub fn at(&self, segmenter: Segmenter, site: u32) -> Option<bool> {
        Some(self.boundaries(segmenter)?.binary_search(&site).is_ok())
    }

    /// The segmenters that have their input, with their boundaries.
    pub fn iter(&self) -> impl Iterator<Item = (Segmenter, &[u32])> {
        Segmenter::EVERY.into_iter().filter_map(|segmenter| Some((segmenter, self.boundaries(segmenter)?)))
    }
}
