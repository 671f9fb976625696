//! The graded model: boundaries that differ in salience, and marks that may miss them by a few sites.
//!
//! A conversation is tiled with plain sites and *spans*. A span is a boundary with the 0, 1, 2 or 4 sites on each side
//! on which its marks may fall. Each annotator notices a boundary with a chance that grows with its salience, and then
//! marks it once: early, on its site or late. Any site may also draw a false alarm. All parameters are shared over the
//! corpus. `docs/graded.md` has the assumptions and the measurements.

mod chances;
mod counts;
mod em;
#[cfg(test)]
mod enumeration;
mod forecast;
mod habits;
mod labels;
mod parameters;
mod pass;
#[cfg(test)]
mod tests;
mod weight;
mod window;

use serde::{Deserialize, Serialize};

pub(super) use chances::Chances;
pub use habits::{Granularity, Habits};

use crate::estimate::Unfitted;
use crate::{Conversation, Corpus, Progress};
use em::{Ascent, Training, members};
use forecast::Newcomer;
use parameters::{Parameters, REACHES};
use pass::Pass;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Model {
    /// The habits of each annotator who judged a conversation with something to learn from, in natural order.
    pub habits: Vec<Habits>,
    /// The runs of EM: the crowd's and then the annotators', and the same two for the twin without near misses.
    ascents: Vec<Ascent>,
    names: Vec<String>,
    blurred: Learnt,
    /// Near misses are not blind: they favour sites that are good boundaries in their own right. A twin that takes
    /// every mark at its word captures that, and has half the say in what a new annotator would mark.
    sharp: Learnt,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Learnt {
    parameters: Parameters,
    newcomer: Newcomer,
}

impl Model {
    /// Learns from every conversation in which there is something to learn.
    pub(super) fn fit(corpus: &Corpus, progress: Progress) -> Self {
        let training = Training::new(corpus);
        let blurred = training.fit(REACHES.len(), &mut |done| progress(0.7 * done));
        let sharp = training.fit(1, &mut |done| progress(0.7 + 0.28 * done));

        let active = training.activity.iter().enumerate().filter(|(_, activity)| activity.judged > 0.0);
        let habits_of = |(member, &activity): (usize, &_)| {
            Habits::new(&training.names[member], &blurred.parameters, member, activity)
        };
        let habits = active.map(habits_of).collect();
        let ascents = blurred.ascents.into_iter().chain(sharp.ascents).collect();
        let [blurred, sharp] = [blurred.parameters, sharp.parameters].map(|parameters| {
            let newcomer = Newcomer::new(&parameters, &training.activity);
            Learnt { parameters, newcomer }
        });
        progress(1.0);
        Self { habits, ascents, names: training.names, blurred, sharp }
    }

    /// Whether every run of EM levelled off before the cap on iterations.
    pub(super) fn converged(&self) -> bool {
        self.ascents.iter().all(|ascent| ascent.converged)
    }

    /// Infers one conversation with the parameters held. It may be new or edited: an unknown annotator has the crowd's
    /// rates.
    pub(super) fn infer(&self, conversation: &Conversation) -> Chances {
        let votes = conversation.votes();
        if let Some(reason) = Unfitted::of(&votes) {
            return Chances::from_votes(&votes, reason);
        }
        let (labels, patterns) = labels::lay_out(vec![(conversation, members(&self.names, conversation))]);
        let pass_with = |parameters| Pass::new(&labels[0], &patterns.factors(parameters), parameters);
        let sharp = self.sharp.newcomer.forecast(&pass_with(&self.sharp.parameters));
        let pass = pass_with(&self.blurred.parameters);
        let blurred = self.blurred.newcomer.forecast(&pass);
        let mark = blurred.into_iter().zip(sharp).map(|(blurred, sharp)| blurred.midpoint(sharp)).collect();
        Chances::from_pass(&pass, mark, self.blurred.parameters.first_major())
    }
}
