//! The cues between a transcript's lines (the 1993 paper's Figure 2).

use std::collections::BTreeMap;

use crowdseg_core::cues::{CueList, Segmenter, clauses, pause_before};

use super::proposals::reason;
use crate::Analysis;

/// Something that the line after a site shows.
#[derive(Clone, Debug, PartialEq)]
pub struct Sign {
    /// The segmenter that takes it for a boundary; `None` for a clause that continues its segment.
    pub segmenter: Option<Segmenter>,
    /// What kind it is, in a word.
    pub kind: &'static str,
    /// The word, the length or the link.
    pub detail: String,
}

pub struct Excerpt {
    analysis: Analysis,
    index: usize,
    cue_words: CueList,
    clauses: BTreeMap<u32, Vec<Sign>>,
}

impl Excerpt {
    pub fn of(analysis: &Analysis, index: usize) -> Self {
        let mut by_site: BTreeMap<u32, Vec<Sign>> = BTreeMap::new();
        for clause in clauses(&analysis.conversations()[index]) {
            let Some(site) = clause.site else { continue };
            let opens = clause.boundary.is_some();
            by_site.entry(site).or_default().push(Sign {
                segmenter: opens.then_some(Segmenter::NounPhrase),
                kind: if opens { "NP" } else { "Linked:" },
                detail: reason(&clause),
            });
        }
        let cue_words = CueList::parse(&analysis.settings().cue_words);
        Self { analysis: analysis.clone(), index, cue_words, clauses: by_site }
    }

    /// The signs at a site. Pauses are among them once the cues' stage is in.
    pub fn at(&self, site: u32) -> Vec<Sign> {
        let transcript = &self.analysis.conversations()[self.index].transcript;
        let next = site as usize + 1;
        let mut signs = self.clauses.get(&site).cloned().unwrap_or_default();
        if let Some(word) = transcript.get(next).and_then(|next| self.cue_words.opening(&next.text)) {
            signs.push(Sign { segmenter: Some(Segmenter::Cue), kind: "CUE", detail: format!("“{word}”") });
        }
        let proposal = self.analysis.cues().and_then(|cues| cues.proposals[self.index].at(Segmenter::Pause, site));
        if let Some(seconds) = pause_before(transcript, next).filter(|_| proposal == Some(true)) {
            signs.push(Sign { segmenter: Some(Segmenter::Pause), kind: "PAUSE", detail: format!("{seconds} s") });
        }
        signs
    }
}
