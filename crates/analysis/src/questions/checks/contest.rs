//! Leaving annotators out fold by fold, and setting every entrant's boundaries against their marks.

use std::collections::BTreeMap;

use crowdseg_core::agreement::matched;
use crowdseg_core::consensus::peaks;
use crowdseg_core::study::predictions::Case;
use crowdseg_core::{Annotation, Conversation, Near, Progress};

use super::matches::{Hits, STRETCH};
use super::sample::Sample;
use crate::{Analysis, Method, Settings};

/// Every annotator of a conversation is left out in one of this many fits.
const FOLDS: usize = 5;

/// One method's predictions in every fold.
pub(super) struct Entry {
    pub method: Method,
    /// In any conversation of any fold.
    pub is_defined: bool,
    pub cases: Vec<Case>,
    pub near: Hits,
}

pub(super) struct BaselineHits {
    pub exact: Hits,
    pub near: Hits,
}

pub(super) struct Contest<'a> {
    pub methods: Vec<Entry>,
    /// By the reference's number; `None` is the peaks.
    pub baselines: BTreeMap<Option<&'a str>, BaselineHits>,
    pub stretches: usize,
}

/// The annotators who were left out of one conversation.
struct Unseen<'a> {
    people: &'a Conversation,
    on_grid: &'a Conversation,
    near: Near,
    first_stretch: usize,
}

impl Unseen<'_> {
    fn stretch(&self, site: u32) -> usize {
        self.first_stretch + site as usize / STRETCH
    }

    fn add_near(&self, hits: &mut Hits, on_grid: &Annotation) {
        for person in &self.on_grid.annotations {
            let stretch = |step| self.stretch(self.near.site_of(self.people, step));
            hits.add(on_grid, person, self.near.steps(self.people), stretch);
        }
    }
}

impl<'a> Contest<'a> {
    pub(super) fn run(sample: &'a Sample, settings: &Settings, progress: Progress) -> Self {
        let length = |conversation: &Conversation| (conversation.sites() as usize).div_ceil(STRETCH);
        let stretches = sample.conversations.iter().map(length).sum();
        let entry = |&method| Entry { method, is_defined: false, cases: Vec::new(), near: Hits::new(stretches) };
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
                let is_scored = |site: u32| seen[site as usize].judged > 0 && conversation.known.label(site).is_none();
                let people = conversation.with_voters(part(index, true).map(|one| one.keeping(is_scored)).collect());
                let near = settings.nearness();
                let unseen = Unseen { on_grid: &near.on_grid(&people), people: &people, near, first_stretch };
                contest.add_methods(&fitted, index, &unseen);
                contest.add_baseline(None, &Annotation::complete("", people.sites(), peaks(seen)), &unseen);
                for reference in &conversation.references {
                    contest.add_baseline(Some(&reference.annotator), reference, &unseen);
                }
                first_stretch += length(conversation);
            }
        }
        contest
    }

    fn add_methods(&mut self, fitted: &Analysis, index: usize, unseen: &Unseen) {
        let votes = unseen.people.votes();
        let sites: Vec<usize> = (0..votes.len()).filter(|&site| votes[site].judged > 0).collect();
        for entry in self.methods.iter_mut().filter(|_| !sites.is_empty()) {
            // Where a method is undefined its user gets no boundaries, and it is scored so.
            let answer = fitted.answer(index, entry.method);
            let boundaries = answer.map_or(&[][..], |answer| answer.boundaries);
            entry.is_defined |= answer.is_some();
            entry.cases.extend(sites.iter().map(|&site| Case {
                stretch: unseen.stretch(site as u32),
                score: answer.map_or(0.0, |answer| answer.rank(site)),
                accepted: boundaries.binary_search(&(site as u32)).is_ok(),
                marks: f64::from(votes[site].marks),
                judges: f64::from(votes[site].judged),
            }));
            let nothing = || Annotation::complete("", unseen.on_grid.sites(), []);
            unseen.add_near(&mut entry.near, &fitted.on_grid(index, entry.method).unwrap_or_else(nothing));
        }
    }

    fn add_baseline(&mut self, name: Option<&'a str>, labels: &Annotation, unseen: &Unseen) {
        let people = &unseen.people.annotations;
        // A reference that is held as known has nothing left to be scored on.
        if name.is_some() && people.iter().all(|person| matched(labels, person, 0).f_score().is_none()) {
            return;
        }
        let none = || BaselineHits { exact: Hits::new(self.stretches), near: Hits::new(self.stretches) };
        let BaselineHits { exact, near } = self.baselines.entry(name).or_insert_with(none);
        people.iter().for_each(|person| exact.add(labels, person, 0, |site| unseen.stretch(site)));
        unseen.add_near(near, &unseen.near.labels_on_grid(unseen.people, labels));
    }
}
