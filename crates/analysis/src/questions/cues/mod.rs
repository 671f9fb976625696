//! Do pauses, cue words and noun phrases find the boundaries that people do?

pub mod excerpt;
pub mod proposals;
pub mod rates;

use crowdseg_core::Progress;
use crowdseg_core::cues::{CueList, Evaluation, PausePoint, Proposals, Segmenter, pause_before, pause_curve};
use serde::{Deserialize, Serialize};

use super::{Reads, Work};
use crate::{Analysis, Settings};

/// What the segmenters propose and how well they do.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Output {
    pub proposals: Vec<Proposals>,
    /// Each conversation's scores; empty where the target is undefined. In a corpus with any input for a segmenter,
    /// they are also empty for conversations with none, so that annotators and segmenters meet the same material.
    pub evaluations: Vec<Evaluation>,
    /// The pause segmenter at every minimum.
    pub pause_curve: Vec<PausePoint>,
}

impl Output {
    pub fn has_input(&self) -> bool {
        self.proposals.iter().any(|proposals| proposals.iter().next().is_some())
    }

    /// The point of the pause curve that a minimum gives. Above the longest pause there is none.
    pub fn pause_point(&self, minimum: f64) -> Option<&PausePoint> {
        let proposes = |one: &Proposals| one.boundaries(Segmenter::Pause).is_some_and(|sites| !sites.is_empty());
        self.pause_curve.iter().rfind(|point| point.minimum <= minimum).filter(|_| self.proposals.iter().any(proposes))
    }
}

pub(super) const STAGE: Work = Work { label: "Reading the cues", needs: &[], reads: Reads::Text };

pub(super) fn inputs(settings: &Settings) -> impl PartialEq {
    (settings.for_labelling(), settings.cue_words.clone(), settings.minimum_pause, settings.cue_target)
}

pub(super) fn compute(analysis: &Analysis, progress: Progress) -> Output {
    let settings = analysis.settings();
    let conversations = analysis.conversations();
    if let Some(stage) = settings.cue_target.stage() {
        analysis.compute(stage, progress);
    }
    let mut transcripts = conversations.iter().map(|conversation| &conversation.transcript);
    let has_pauses = transcripts.any(|lines| (0..lines.len()).any(|line| pause_before(lines, line).is_some()));
    let cues = CueList::parse(&settings.cue_words);
    let minimum = has_pauses.then_some(settings.minimum_pause);
    let proposals: Vec<_> = conversations.iter().map(|one| Proposals::of(one, &cues, minimum)).collect();

    let has_input = |proposals: &Proposals| proposals.iter().next().is_some();
    let any_input = proposals.iter().any(has_input);
    let target = |index: usize| Some((&*conversations[index], analysis.boundaries(index, settings.cue_target)?));
    let evaluate = |(index, proposals): (usize, &Proposals)| {
        progress(index as f64 / conversations.len() as f64);
        let scored = (has_input(proposals) == any_input).then(|| target(index)).flatten();
        scored.map(|(conversation, target)| Evaluation::of(conversation, proposals, target)).unwrap_or_default()
    };
    let evaluations = proposals.iter().enumerate().map(evaluate).collect();
    let pause_curve = pause_curve((0..conversations.len()).filter(|_| has_pauses).filter_map(target));
    Output { proposals, evaluations, pause_curve }
}
