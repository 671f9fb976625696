//! Each verdict on simulated studies whose truth is known: it stays silent where there is nothing, and finds what is planted.
//!
//! `cargo test -p crowdseg-analysis verdicts -- --nocapture` prints the rates that the docs give.

mod agreement;
mod answer;
mod conditions;
mod groups;
mod overview;
mod paragraph;
mod people;
mod reference;
mod systems;

use std::ops::RangeInclusive;

use crowdseg_analysis::{Analysis, Settings, Stage};
use crowdseg_core::random::{Generator, stream};
use crowdseg_core::{Annotation, Conversation, Corpus, Timeline};
use rand::RngExt;

#[derive(Clone, Copy)]
struct Skill {
    notices: f64,
    false_alarms: f64,
    slips: f64,
}

const USUAL: Skill = Skill { notices: 0.7, false_alarms: 0.01, slips: 0.2 };

fn noticing(notices: f64) -> Skill {
    Skill { notices, ..USUAL }
}

fn guessing(rate: f64) -> Skill {
    Skill { notices: 0.0, false_alarms: rate, slips: 0.0 }
}

/// One conversation with its true boundaries, on which people are set to work.
struct Material<'a> {
    random: &'a mut Generator,
    position: usize,
    sites: u32,
    truth: Vec<u32>,
}

impl Material<'_> {
    /// Someone for whom these are the boundaries.
    fn follower(&mut self, name: impl Into<String>, boundaries: &[u32], skill: Skill) -> Annotation {
        let mut marks = Vec::from_iter((0..self.sites).filter(|_| self.random.random_bool(skill.false_alarms)));
        for &boundary in boundaries {
            let slip = if self.random.random_bool(skill.slips) { 2 * self.random.random_range(0..2) } else { 1 };
            marks.extend(self.random.random_bool(skill.notices).then_some(boundary + slip - 1));
        }
        Annotation::complete(name, self.sites, marks)
    }

    fn person(&mut self, name: impl Into<String>, skill: Skill) -> Annotation {
        self.follower(name, &self.truth.clone(), skill)
    }

    /// They are named p0, p1 and so on, after the stem.
    fn crowd(&mut self, stem: &str, people: usize, skill: Skill) -> Vec<Annotation> {
        (0..people).map(|number| self.person(format!("{stem}{number}"), skill)).collect()
    }

    /// Key presses on a film of one site a second, each a little off and `lag` seconds late.
    fn viewer(&mut self, name: impl Into<String>, lag: f64) -> Annotation {
        let mut times = Vec::new();
        for &boundary in &self.truth {
            let time = f64::from(boundary) + lag + self.random.random_range(-1.0..1.0);
            times.extend((self.random.random_bool(0.8) && time < f64::from(self.sites)).then_some(time));
        }
        Timeline::new(f64::from(self.sites + 1), 1.0).annotation(&name.into(), times)
    }
}

/// Conversations with a true boundary about every `gap` sites, which is their reference.
fn study(
    seed: u64,
    [conversations, sites, gap]: [u32; 3],
    mut people: impl FnMut(&mut Material) -> Vec<Annotation>,
) -> Corpus {
    let random = &mut stream(seed, "verdicts");
    let conversation = |position: usize| {
        let mut truth = vec![random.random_range(2..gap)];
        while let Some(next) =
            Some(truth[truth.len() - 1] + random.random_range(3..2 * gap - 2)).filter(|&next| next < sites - 1)
        {
            truth.push(next);
        }
        let mut material = Material { random, position, sites, truth };
        let mut conversation = Conversation::new(format!("c{position}"), sites + 1, people(&mut material));
        if conversation.annotations.iter().any(|one| !one.times.is_empty()) {
            conversation.timeline = Some(Timeline::new(f64::from(sites + 1), 1.0));
        }
        conversation.references.push(Annotation::complete("truth", sites, material.truth));
        conversation
    };
    Corpus::new((0..conversations as usize).map(conversation))
}

/// The same stimuli under several values of the condition `kind`.
fn under_conditions<const N: usize>(passes: [(&str, Corpus); N]) -> Corpus {
    let mut all = Vec::new();
    for (value, corpus) in passes {
        for conversation in corpus.conversations {
            let mut pass = Conversation::clone(&conversation);
            pass.stimulus = std::mem::replace(&mut pass.name, format!("{} ({value})", conversation.name));
            pass.conditions.insert("kind".into(), value.into());
            all.push(pass);
        }
    }
    Corpus::new(all)
}

fn analysed(corpus: Corpus) -> Analysis {
    let mut settings = Settings::default();
    settings.draws = Some(199);
    Analysis::new(corpus, settings)
}

fn computed(corpus: Corpus, stage: Stage) -> Analysis {
    let analysis = analysed(corpus);
    analysis.compute(stage, &mut |_| ());
    analysis
}

/// A test at 5%, over [`MANY`] trials. One that never or twice as often fires is outside it.
const ONE_IN_TWENTY: RangeInclusive<f64> = 0.02..=0.085;
/// A 95% interval, over as many.
const COVERS: RangeInclusive<f64> = 0.915..=0.995;
const MANY: u64 = 400;

/// Asserts that each outcome's share of some trials is within its bounds.
#[track_caller]
fn assert_rates<const N: usize>(bounds: [(&str, RangeInclusive<f64>); N], trials: impl IntoIterator<Item = [bool; N]>) {
    let trials = Vec::from_iter(trials);
    let rates = Vec::from_iter((0..N).map(|at| mean(trials.iter().map(|trial| f64::from(trial[at])))));
    for ((name, _), rate) in bounds.iter().zip(&rates) {
        println!("{name}: {:.1}% of {}", 100.0 * rate, trials.len());
    }
    for ((name, bounds), rate) in bounds.iter().zip(&rates) {
        assert!(bounds.contains(rate), "{name}: {rate}");
    }
}

fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let values = Vec::from_iter(values);
    values.iter().sum::<f64>() / values.len() as f64
}
