//! Leaving each annotator out of each conversation in turn.

use crowdseg_core::{Conversation, Corpus, Noun, Progress};
use crowdseg_formats::{Cell, Column, Kind, Table, row};
use serde::{Deserialize, Serialize};

use super::close_up::{CloseUp, Refit};
use super::consensus;
use crate::ascending::missing_from;
use crate::columns::{CONVERSATION, METHOD, columns, in_groups};
use crate::questions::{Reads, Work};
use crate::{Analysis, Axis, Method, Settings, Stage, StageResult, words};

/// What leaving out one annotator does to one method's boundaries.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Effect {
    pub annotator: String,
    pub method: Method,
    /// `None` where the method is undefined with or without them.
    pub shift: Option<Shift>,
}

/// The boundaries that a change has brought, and those that it has taken.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shift {
    pub gained: Vec<u32>,
    pub lost: Vec<u32>,
}

/// How a conversation's boundaries differ from those in an earlier analysis of it.
pub fn shift(earlier: &Analysis, now: &Analysis, index: usize, method: Method) -> Option<Shift> {
    let before = earlier.boundaries(earlier.corpus().position(&now.conversations()[index].name)?, method)?;
    let after = now.boundaries(index, method)?;
    Some(Shift { gained: missing_from(after, before).collect(), lost: missing_from(before, after).collect() })
}

/// The effects in each conversation.
pub type Output = Vec<Vec<Effect>>;

pub(in crate::questions) const STAGE: Work =
    Work { label: "Leaving out each annotator", needs: &[Stage::Consensus], reads: Reads::Votes };

pub(in crate::questions) fn inputs(settings: &Settings) -> impl PartialEq {
    settings.for_labelling()
}

pub(in crate::questions) fn compute(analysis: &Analysis, progress: Progress) -> Output {
    let count = analysis.conversations().len();
    let effects =
        |index| analysis.close_up(index).leave_each_out(&mut |share| progress((index as f64 + share) / count as f64));
    (0..count).map(effects).collect()
}

impl CloseUp {
    /// The effect of leaving out each annotator in turn, on each method.
    pub fn leave_each_out(&self, progress: Progress) -> Vec<Effect> {
        let whole = self.alone(self.conversation.clone());
        let annotations = &self.conversation.annotations;
        let mut effects = Vec::new();
        for (position, annotation) in annotations.iter().enumerate() {
            let mut rest = self.conversation.clone();
            rest.annotations.remove(position);
            let without = self.alone(rest);
            let annotator = &annotation.annotator;
            let effect =
                |method| Effect { annotator: annotator.clone(), method, shift: shift(&whole, &without, 0, method) };
            effects.extend(whole.methods().into_iter().map(effect));
            progress((position + 1) as f64 / annotations.len() as f64);
        }
        effects
    }

    /// An analysis that holds only a version of the conversation, fitted with what the whole corpus taught.
    fn alone(&self, version: Conversation) -> Analysis {
        let Refit { fits, consensus } = self.refit(&version);
        let analysis = Analysis::new(Corpus::new([version]), self.settings.clone());
        analysis.store_fits(&[0], vec![fits]);
        if let Some((model, sites)) = self.consensus.clone().zip(consensus) {
            let output = consensus::Output { model, conversations: vec![sites] };
            analysis.store(StageResult::Consensus(vec![output.into()]));
        }
        analysis
    }
}

fn places(axis: Axis, sites: &[u32]) -> String {
    words::list(&sites.iter().map(|&site| axis.site(site)).collect::<Vec<_>>(), 12)
}

fn effect_columns() -> Vec<Column> {
    columns(&[
        CONVERSATION,
        ("annotator", "Left out", Kind::Annotator),
        METHOD,
        ("gained", "Boundaries gained", Kind::Count),
        ("lost", "Lost", Kind::Count),
        ("gained_at", "Where gained", Kind::Text),
        ("lost_at", "Where lost", Kind::Text),
    ])
}

fn effect_row(conversation: &Conversation, annotator: &str, effect: &Effect) -> Vec<Cell> {
    let axis = Axis::of(conversation, Noun::UNIT);
    let gained = effect.shift.as_ref().map(|shift| &shift.gained[..]);
    let lost = effect.shift.as_ref().map(|shift| &shift.lost[..]);
    row![
        &*conversation.name,
        annotator,
        effect.method.name(),
        gained.map(<[u32]>::len),
        lost.map(<[u32]>::len),
        gained.map(|sites| places(axis, sites)),
        lost.map(|sites| places(axis, sites)),
    ]
}

/// The effects on one method, as a close-up of the conversation gave them.
pub fn of_conversation(conversation: &Conversation, effects: &[Effect], method: Method) -> Table {
    let of_method = effects.iter().filter(|effect| effect.method == method);
    let rows = of_method.map(|effect| effect_row(conversation, &effect.annotator, effect));
    Table::new("leave_one_out", effect_columns(), rows.collect())
}

pub fn leave_one_out(analysis: &Analysis) -> Table {
    let all = analysis.influence().cloned().unwrap_or_default();
    let analysis = analysis.clone();
    let sizes: Vec<_> = all.iter().map(Vec::len).collect();
    in_groups("leave_one_out", effect_columns(), sizes, move |index, at| {
        let effect = &all[index][at];
        effect_row(&analysis.conversations()[index], &analysis.name(&effect.annotator), effect)
    })
}
