//! Leaving annotators out fold by fold, and setting every entrant's boundaries against their marks.

use std::collections::BTreeMap;

use crowdseg_core::consensus::peaks;
use crowdseg_core::{Annotation, Conversation, Progress};

use super::matches::{Matches, STRETCH};
use super::sample::Sample;
use super::scoring::Case;
use crate::{Analysis, Method, Settings};

/// Every annotator of a conversation is left out in one of this many fits.
const FOLDS: usize = 5;

/// One method's predictions in every fold.
pub(super) struct Entry {
    pub method: Method,
    /// In any conversation of any fold.
    pub is_defined: bool,
    pub cases: Vec<Case>,
    pub near: Matches,
}

pub(super) struct BaselineMatches {
    pub exact: Matches,
    pub near: Matches,
}

pub(super) struct Contest<'a> {
    pub methods: Vec<Entry>,
    /// By the reference's number; `None` is the peaks.
    pub baselines: BTreeMap<Option<&'a str>, BaselineMatches>,
    pub stretches: usize,
}

impl<'a> Contest<'a> {
    pub(super) fn run(sample: &'a Sample, settings: &Settings, progress: Progress) -> Self {
        let length = |conversation: &Conversation| (conversation.sites() as usize).div_ceil(STRETCH);
        let stretches = sample.conversations.iter().map(length).sum();
        let entry = |&method| Entry { method, is_defined: false, cases: Vec::new(), near: Matches::new(stretches) };
        let mut contest =
            Self { methods: Method::ALL.iter().map(entry).collect(), baselines: BTreeMap::new(), stretches };
        let annotators = sample.shuffled(settings.seed);
        for fold in 0..FOLDS {
            progress(fold as f64 / FOLDS as f64);
            let part = |index: usize, left_out: bool| {
                let ranked = annotators[index].iter().enumerate();
                ranked.filter(move |(rank, _)| ((rank + index) % FOLDS == fold) == left_out).map(|(_, &one)| one)
            };
            let fitted = sample.refit((0..annotators.len()).map(|index| part(index, false)), settings);
            let mut first_stretch = 0;
            for (index, conversation) in sample.conversations.iter().enumerate() {
                let seen = fitted.votes(index);
                let is_scored = |&(site, _): &(u32, bool)| {
                    seen[site as usize].judged > 0 && conversation.known.label(site).is_none()
                };
                let scored = |one: &Annotation| Annotation::from_sites("", one.labels().filter(is_scored));
                let unseen = conversation.with_voters(part(index, true).map(scored).collect());
                contest.add_methods(&fitted, index, &unseen, first_stretch);
                let peaks = Annotation::complete("", unseen.sites(), peaks(seen));
                contest.add_baseline(None, &peaks, &fitted, &unseen, first_stretch);
                for reference in &conversation.references {
                    contest.add_baseline(Some(&reference.annotator), reference, &fitted, &unseen, first_stretch);
                }
                first_stretch += length(conversation);
            }
        }
        contest
    }

    fn add_methods(&mut self, fitted: &Analysis, index: usize, unseen: &Conversation, first_stretch: usize) {
        let votes = unseen.votes();
        let sites: Vec<usize> = (0..votes.len()).filter(|&site| votes[site].judged > 0).collect();
        for entry in self.methods.iter_mut().filter(|_| !sites.is_empty()) {
            // Where a method is undefined its user gets no boundaries, and it is scored so.
            let answer = fitted.answer(index, entry.method);
            let boundaries = answer.map_or(&[][..], |answer| answer.boundaries);
            entry.is_defined |= answer.is_some();
            entry.cases.extend(sites.iter().map(|&site| Case {
                stretch: first_stretch + site / STRETCH,
                score: answer.map_or(0.0, |answer| answer.rank(site)),
                accepted: boundaries.binary_search(&(site as u32)).is_ok(),
                marks: f64::from(votes[site].marks),
                judges: f64::from(votes[site].judged),
            }));
            for person in &unseen.annotations {
                entry.near.add(first_stretch, &judged_by(person, boundaries), &person.marks, fitted.near_in(unseen));
            }
        }
    }

    fn add_baseline(
        &mut self,
        name: Option<&'a str>,
        labels: &Annotation,
        fitted: &Analysis,
        unseen: &Conversation,
        first_stretch: usize,
    ) {
        for person in &unseen.annotations {
            let boundaries = judged_by(person, &labels.marks);
            let marks = judged_by(labels, &person.marks);
            // A reference that is held as known has nothing left to be scored on.
            if name.is_none() || !(boundaries.is_empty() && marks.is_empty()) {
                let none =
                    || BaselineMatches { exact: Matches::new(self.stretches), near: Matches::new(self.stretches) };
                let BaselineMatches { exact, near } = self.baselines.entry(name).or_insert_with(none);
                exact.add(first_stretch, &boundaries, &marks, 0);
                near.add(first_stretch, &boundaries, &marks, fitted.near_in(unseen));
            }
        }
    }
}

fn judged_by(annotation: &Annotation, sites: &[u32]) -> Vec<u32> {
    sites.iter().copied().filter(|&site| annotation.label(site).is_some()).collect()
}
