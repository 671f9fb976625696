//! What the real estimators make of a playground crowd, and how that compares with the truth.

use crowdseg_analysis::questions::answer::plotted::has_bars;
use crowdseg_analysis::questions::answer::workings::Workings;
use crowdseg_analysis::{Analysis, Method, Settings, Stage};
use crowdseg_core::agreement::Agreement;
use crowdseg_core::estimate::{Context, Rates};
use crowdseg_core::score::Confusion;
use crowdseg_core::{Annotation, Conversation, Corpus, random};
use rand::seq::SliceRandom;

use crate::crowd::stranger;
use crate::{Crowd, Dial, Part, Replay, SITES, Situation, Start};

/// A crowd's labels, with every method's answer. The methods never see the truth.
#[derive(Clone, PartialEq)]
pub struct Outcome {
    pub analysis: Analysis,
    /// The true boundaries that lumpers mark too.
    pub major: Vec<u32>,
}

impl Outcome {
    pub fn of(crowd: &Crowd) -> Self {
        let (conversation, major) = crowd.simulate();
        let mut settings = Settings::default();
        settings.hazard = crowd.hazard();
        let analysis = Analysis::new(Corpus::new([conversation]), settings);
        analysis.compute(Stage::Consensus, &mut |_| ());
        Self { analysis, major }
    }

    pub fn conversation(&self) -> &Conversation {
        &self.analysis.conversations()[0]
    }

    pub fn truth(&self) -> &[u32] {
        &self.conversation().references[0].marks
    }

    /// The sites that a method accepts, if it is defined.
    pub fn boundaries(&self, method: Method) -> Option<Vec<u32>> {
        self.analysis.boundaries(0, method).map(Vec::from)
    }

    pub fn accepts(&self, method: Method, site: u32) -> bool {
        self.analysis.boundaries(0, method).is_some_and(|boundaries| boundaries.contains(&site))
    }

    /// A method's probability of a boundary at each site: for the majority the vote shares, and none for the final
    /// labels.
    pub fn chances(&self, method: Method) -> Vec<f64> {
        let answer = self.analysis.answer(0, method).filter(|_| has_bars(method));
        answer.iter().flat_map(|answer| (0..SITES as usize).map(|site| answer.strength.at(site))).collect()
    }

    /// Some marks against the truth. Only the exact site counts.
    pub fn score(&self, marks: &[u32]) -> Confusion {
        Confusion::of(&Annotation::complete("", SITES, marks.iter().copied()), self.truth())
    }

    /// Dawid-Skene's hit rate less its false-alarm rate, for the annotator at this position: 0 where their marks say
    /// nothing, 1 where they settle the matter.
    pub fn trust(&self, annotator: usize) -> Option<f64> {
        let run = self.analysis.fits(0).of(Method::DawidSkene)?.run.as_ref().ok()?;
        let Rates { hit, false_alarm } = run.parameters.rates(annotator, Context::Fresh);
        Some(hit - false_alarm)
    }

    /// The annotator at this position, or else the last.
    pub fn annotator(&self, position: u32) -> &Annotation {
        let everyone = &self.conversation().annotations;
        &everyone[(position as usize).min(everyone.len() - 1)]
    }

    pub fn position(&self, name: &str) -> Option<u32> {
        self.conversation().annotations.iter().position(|one| one.annotator == name).map(|at| at as u32)
    }

    /// The annotators' positions, from the grid's first row to its last.
    pub fn order(&self, situation: &Situation) -> Vec<u32> {
        let mut order = Vec::from_iter(situation.crowd.names().iter().filter_map(|name| self.position(name)));
        if situation.parts().contains(&Part::Shuffled) {
            order.shuffle(&mut random::stream(situation.crowd[Dial::Seed].into(), "rows"));
        }
        order
    }

    /// A name such as "Spammer 1" is part of the truth, and is hidden with it.
    pub fn shown_name(&self, situation: &Situation, position: u32) -> String {
        if situation.parts().contains(&Part::Truth) {
            return self.annotator(position).annotator.clone();
        }
        stranger(self.order(situation).iter().position(|&other| other == position).unwrap_or(0))
    }

    /// What an HMM holds around a site, with the chain of the annotator at this position.
    pub fn workings(&self, model: Method, (annotator, site): (u32, u32)) -> Option<Workings> {
        self.analysis.close_up(0).workings(model, site, &self.annotator(annotator).annotator)
    }

    /// Dawid-Skene's EM from a start, if there is anything to learn.
    pub fn replay(&self, start: Start) -> Option<Replay> {
        Replay::new(&self.analysis, 0, Method::DawidSkene, 0, start).ok()
    }

    /// The share of labels that agree with the majority, and Krippendorff's α, where they are defined.
    pub fn agreement(&self) -> [Option<f64>; 2] {
        let tallies = Agreement::of(self.conversation()).tallies;
        [tallies.percent(true).all.ok(), tallies.alpha().ok()]
    }
}

/// Each method's score, pooled over crowds that differ only in their seed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Average([Confusion; Method::ALL.len()]);

impl Average {
    pub const CROWDS: u32 = 50;

    /// The crowds to pool: these settings with the first seeds, and no flips.
    pub fn crowds(crowd: &Crowd) -> Vec<Crowd> {
        let seeded = |seed| {
            let mut crowd = crowd.clone();
            crowd.set(Dial::Seed, seed);
            crowd.unflip();
            crowd
        };
        (1..=Self::CROWDS).map(seeded).collect()
    }

    /// Adds one crowd. Where a method is undefined it has found nothing.
    pub fn add(&mut self, outcome: &Outcome) {
        for (total, &method) in self.0.iter_mut().zip(Method::ALL) {
            *total += outcome.score(&outcome.boundaries(method).unwrap_or_default());
        }
    }

    /// A method's pooled counts.
    pub fn of(&self, method: Method) -> Confusion {
        self.0[method as usize]
    }
}
