//! The one EM loop, over a group of conversations that share their annotators' rates.

use std::collections::BTreeMap;

use rand::RngExt;

use super::conversation_state::ConversationState;
use super::diagnosis::{marking_by_state, weaknesses};
use super::evidence::{Counts, LogRates, log_rates};
use super::hidden::Hidden;
use super::{Fit, Model, Options, Parameters, Rates, Run, Step, Unfitted};
use crate::{Conversation, Progress, Votes, random};

/// Fits one conversation by itself. `seed` matters only to restarts.
///
/// ```
/// use crowdseg_core::estimate::{Model, Options, fit};
/// use crowdseg_core::{Annotation, Conversation};
///
/// let crowd = [("A", vec![3, 8]), ("B", vec![3, 8]), ("C", vec![3, 5])];
/// let annotations = crowd.map(|(name, marks)| Annotation::complete(name, 11, marks));
/// let conversation = Conversation::new("call", 12, annotations.into());
/// let posterior = fit(&conversation, Model::DoubleChain, &Options::default(), 1).posterior.unwrap();
/// assert!(posterior[8] > 0.9 && posterior[5] < 0.1);
/// ```
pub fn fit(conversation: &Conversation, model: Model, options: &Options, seed: u64) -> Fit {
    fit_pooled(&[conversation], model, options, seed, &mut |_| ()).remove(0)
}

/// Fits conversations together, with one set of rates for each annotator's name.
pub fn fit_pooled(
    conversations: &[&Conversation],
    model: Model,
    options: &Options,
    seed: u64,
    progress: Progress,
) -> Vec<Fit> {
    fit_group(conversations, model, options, seed, &[], progress)
}

/// Fits a conversation while the annotators keep the rates that they had in `run`, a fit of `before`.
pub fn fit_holding_rates(
    conversation: &Conversation,
    model: Model,
    options: &Options,
    (before, run): (&Conversation, &Run),
) -> Fit {
    let names = before.annotations.iter().map(|annotation| annotation.annotator.as_str());
    let fixed: Vec<_> = names.zip(run.parameters.rates.chunks(run.parameters.contexts)).collect();
    fit_group(&[conversation], model, &Options { restarts: 0, ..*options }, 0, &fixed, &mut |_| ()).remove(0)
}

/// Every iteration of EM from a first guess at each site's posterior, before any relabelling of the states. For
/// Dawid-Skene, sites with the same labels must have the same guess.
pub fn steps(
    conversation: &Conversation,
    model: Model,
    options: &Options,
    guess: &[f64],
) -> Result<Vec<Step>, Unfitted> {
    let votes = conversation.votes();
    Unfitted::of(&votes).map_or(Ok(()), Err)?;
    let mut em = Em::new(vec![(conversation, votes)], model, options, &[]).ok_or(Unfitted::NoHazard)?;
    let mut steps = Vec::new();
    em.run(&mut |site, _| guess[site], &mut |em, objective, _| {
        let state = &em.conversations[0];
        steps.push(Step { parameters: em.parameters(state), posterior: state.site_posterior(), objective });
    });
    Ok(steps)
}

/// Annotators whose rates EM does not learn: each name, with its rates in each context.
type FixedRates<'a> = [(&'a str, &'a [Rates])];

fn fit_group(
    conversations: &[&Conversation],
    model: Model,
    options: &Options,
    seed: u64,
    fixed: &FixedRates,
    progress: Progress,
) -> Vec<Fit> {
    let mut learnable = Vec::new();
    let mut stand_in = |&conversation: &_| {
        let votes = Conversation::votes(conversation);
        let Some(reason) = Unfitted::of(&votes) else {
            learnable.push((conversation, votes));
            return None;
        };
        Some(Fit { posterior: Some(votes.iter().map(|site| site.share()).collect()), run: Err(reason) })
    };
    let stand_ins: Vec<Option<Fit>> = conversations.iter().map(&mut stand_in).collect();

    let (mut fitted, reason) = match Em::new(learnable, model, options, fixed) {
        Some(mut em) => (em.best_start(seed, progress).into_iter(), Unfitted::Swapped),
        None => (Vec::new().into_iter(), Unfitted::NoHazard),
    };
    let undefined = Fit { posterior: None, run: Err(reason) };
    stand_ins.into_iter().map(|fit| fit.or_else(|| fitted.next()).unwrap_or_else(|| undefined.clone())).collect()
}

struct Em<'a> {
    options: &'a Options,
    contexts: usize,
    hidden: Box<dyn Hidden>,
    conversations: Vec<ConversationState<'a>>,
    /// By channel, as are the next three.
    rates: Vec<Rates>,
    fixed: Vec<Option<Rates>>,
    counts: Vec<Counts>,
    logs: Vec<LogRates>,
    ratios: Vec<f64>,
    next_posterior: Vec<f64>,
}

impl<'a> Em<'a> {
    fn new(
        group: Vec<(&'a Conversation, Vec<Votes>)>,
        model: Model,
        options: &'a Options,
        fixed: &FixedRates,
    ) -> Option<Self> {
        let contexts = model.contexts();
        let mut first_channels = BTreeMap::new();
        let mut state = |(conversation, votes): (&'a Conversation, _)| {
            let channels = conversation.annotations.iter().map(|annotation| {
                let unused = (first_channels.len() * contexts) as u32;
                *first_channels.entry(annotation.annotator.as_str()).or_insert(unused)
            });
            ConversationState::new(conversation, votes, channels.collect(), model)
        };
        let conversations = group.into_iter().map(&mut state).collect();

        let channels = first_channels.len() * contexts;
        let mut fixed_rates = vec![None; channels];
        for (first, rates) in fixed.iter().filter_map(|(name, rates)| Some((*first_channels.get(name)?, *rates))) {
            fixed_rates[first as usize..][..contexts].iter_mut().zip(rates).for_each(|(slot, &r)| *slot = Some(r));
        }
        Some(Self {
            options,
            contexts,
            hidden: model.hidden()?,
            conversations,
            rates: vec![Rates { false_alarm: 0.5, hit: 0.5 }; channels],
            fixed: fixed_rates,
            counts: vec![Counts::default(); channels],
            logs: vec![LogRates::default(); channels],
            ratios: Vec::new(),
            next_posterior: Vec::new(),
        })
    }

    /// The fits from the start that reaches the highest objective; none if every start had to be discarded.
    fn best_start(&mut self, seed: u64, progress: Progress) -> Vec<Fit> {
        let mut best = Vec::new();
        let mut highest = f64::NEG_INFINITY;
        let starts = self.options.restarts + 1;
        let tolerance = self.options.tolerance;
        // A report can cost as much as a short conversation's iteration.
        let sites: usize = self.conversations.iter().map(|state| state.votes.len()).sum();
        let iterations_per_report = 1 + 10_000 / sites.max(1);
        for start in 0..starts {
            let mut generator = (start > 0).then(|| random::stream(seed, &format!("restart {start}")));
            let noise: f64 = generator.as_mut().map_or(0.0, |generator| generator.random());
            let mut blur = |_, share: f64| match &mut generator {
                Some(generator) => (1.0 - noise) * share + noise * generator.random::<f64>(),
                None => share,
            };
            let mut objective = Vec::new();
            let converged = self.run(&mut blur, &mut |_, reached, change| {
                objective.push(reached);
                if objective.len() % iterations_per_report == 0 {
                    // The change shrinks about geometrically, so its exponent is a fair measure of the way gone.
                    let done = (change.log2() / tolerance.log2()).clamp(0.0, 1.0);
                    progress((f64::from(start) + done) / f64::from(starts));
                }
            });
            let reached = objective.last().copied().unwrap_or(f64::NEG_INFINITY);
            if reached > highest
                && let Some(fits) = self.fits(objective, converged)
            {
                best = fits;
                highest = reached;
            }
        }
        best
    }

    /// Iterates from posteriors that `start` makes of each site and its vote share, and says whether they came to rest.
    fn run(&mut self, start: &mut dyn FnMut(usize, f64) -> f64, watch: &mut dyn FnMut(&Self, f64, f64)) -> bool {
        self.conversations.iter_mut().for_each(|state| state.start(start));
        (0..self.options.max_iterations.max(1)).any(|_| {
            let log_prior = self.maximise();
            let (log_likelihood, change) = self.expect();
            watch(self, log_likelihood + log_prior, change);
            change < self.options.tolerance
        })
    }

    /// The M step. Returns the new parameters' log-prior.
    fn maximise(&mut self) -> f64 {
        let mut log_prior = 0.0;
        self.counts.fill(Counts::default());
        for state in &mut self.conversations {
            state.evidence.count(&state.boundaries, &mut self.counts);
            state.expected.boundaries = state.boundaries.iter().sum();
            state.dynamics = self.hidden.learn(&state.expected, self.options);
            log_prior += state.dynamics.log_prior();
        }
        for (channel, counts) in self.counts.iter().enumerate() {
            // Rounding must not leave more marks than labels.
            let [false_alarm, hit] = [0, 1].map(|state| {
                let marks = counts.marks[state].max(0.0);
                self.options.rate(marks, counts.seen[state].max(marks))
            });
            self.rates[channel] = self.fixed[channel].unwrap_or(Rates { false_alarm, hit });
            self.logs[channel] = log_rates(self.rates[channel]);
            log_prior += self.logs[channel].as_flattened().iter().sum::<f64>();
        }
        self.options.pseudo_count * log_prior
    }

    /// The E step. Returns the log-likelihood, and the furthest that a posterior moved.
    fn expect(&mut self) -> (f64, f64) {
        let mut log_likelihood = 0.0;
        let mut change = 0.0_f64;
        for state in &mut self.conversations {
            log_likelihood += state.evidence.ratios(&self.logs, &mut self.ratios);
            self.next_posterior.resize(state.posterior.len(), 0.0);
            log_likelihood += state.infer(self.hidden.as_mut(), &self.ratios, &mut self.next_posterior);
            change = change.max(state.adopt(&self.next_posterior));
        }
        (log_likelihood, change)
    }

    fn parameters(&self, state: &ConversationState) -> Parameters {
        let rates = state.first_channels.iter().flat_map(|&first| &self.rates[first as usize..][..self.contexts]);
        Parameters { dynamics: state.dynamics, contexts: self.contexts, rates: rates.copied().collect() }
    }

    /// The present state as fits in which "boundary" is the state that is marked more often, if it can be made so.
    fn fits(&self, objective: Vec<f64>, converged: bool) -> Option<Vec<Fit>> {
        let posteriors: Vec<Vec<f64>> = self.conversations.iter().map(ConversationState::site_posterior).collect();
        let sites =
            self.conversations.iter().zip(&posteriors).flat_map(|(state, posterior)| state.votes.iter().zip(posterior));
        let [elsewhere, on_boundaries] = marking_by_state(sites);
        // Known labels say which state is which.
        let is_anchored = self.conversations.iter().any(|state| !state.conversation.known.judged.is_empty());
        let fit = |(state, mut posterior): (&ConversationState, Vec<f64>)| {
            let mut parameters = self.parameters(state);
            if !is_anchored && on_boundaries < elsewhere * (1.0 - 1e-9) {
                parameters.dynamics = parameters.dynamics.swapped()?;
                parameters.rates.iter_mut().for_each(|rates| std::mem::swap(&mut rates.hit, &mut rates.false_alarm));
                posterior.iter_mut().for_each(|boundary| *boundary = 1.0 - *boundary);
            }
            let weaknesses = weaknesses(state.conversation, &state.votes, &posterior);
            let run = Run { parameters, objective: objective.clone(), converged, weaknesses };
            Some(Fit { posterior: Some(posterior), run: Ok(run) })
        };
        self.conversations.iter().zip(posteriors).map(fit).collect()
    }
}
