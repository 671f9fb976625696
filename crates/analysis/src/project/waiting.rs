//! Work whose data is not there for now. It changes no result, and is in force again once the data is back.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::places::Place;
use super::type_choices::TypeChoice;
use super::{Project, Role};
use crate::words::{count, list};

/// All that waits for one annotator or one conversation, or one rejection that waits for narrower bins.
#[derive(Clone, Debug, PartialEq)]
pub struct Waiting {
    /// What it is and what it waits for, in a line. Under neutral names it names no annotator.
    pub text: String,
    work: Work,
}

#[derive(Clone, Debug, PartialEq)]
enum Work {
    Annotator(String),
    Conversation(String),
    Rejection(String, Place),
}

impl Project {
    pub fn waiting(&self) -> Vec<Waiting> {
        let mut waiting = Vec::new();
        for name in self.absent_annotators() {
            let who = if self.edits.neutral_names { "an annotator" } else { name };
            let text = format!("{who} is not in the files: {}", list(&self.done_to(name), usize::MAX));
            waiting.push(Waiting { text, work: Work::Annotator(name.clone()) });
        }
        for name in
            BTreeSet::from_iter(self.rulings.keys().chain(self.type_choices.keys()).chain(self.trials.flips.keys()))
        {
            waiting.extend(self.waiting_on(name));
            waiting.extend(self.outweighed_rejections(name));
        }
        waiting
    }

    pub fn discard(&mut self, waiting: &Waiting) {
        match &waiting.work {
            Work::Annotator(name) => {
                self.edits.names.remove(name);
                self.edits.roles.remove(name);
                self.edits.groups.remove(name);
                self.trials.left_out.remove(name);
                self.trials.flips.values_mut().for_each(|by_annotator| _ = by_annotator.remove(name));
                for exclusion in &mut self.edits.exclusions {
                    exclusion.people.retain(|names| !names.contains(name));
                }
                self.edits.exclusions.retain(|exclusion| !exclusion.people.is_empty());
            }
            Work::Conversation(name) => {
                let is_there = self.has_place_in(name);
                let rulings = Arc::make_mut(&mut self.rulings);
                rulings.get_mut(name).into_iter().for_each(|own| own.retain(|&place, _| is_there(place)));
                rulings.retain(|_, own| !own.is_empty());
                let fits = self.has_stretch_in(name);
                let choices = Arc::make_mut(&mut self.type_choices);
                choices.get_mut(name).into_iter().for_each(|own| own.retain(&fits));
                choices.retain(|_, own| !own.is_empty());
                if let Some(by_annotator) = self.trials.flips.get_mut(name) {
                    by_annotator.values_mut().for_each(|flips| flips.retain(|&place, _| is_there(place)));
                    by_annotator.retain(|_, flips| !flips.is_empty());
                }
            }
            Work::Rejection(name, place) => self.change_ruling(name, *place, |ruling| ruling.boundary = None),
        }
        self.trials.flips.retain(|_, by_annotator| !by_annotator.is_empty());
    }

    fn absent_annotators(&self) -> BTreeSet<&String> {
        let edits = &self.edits;
        let mut names = BTreeSet::from_iter(edits.names.keys().chain(edits.roles.keys()).chain(edits.groups.keys()));
        names.extend(&self.trials.left_out);
        names.extend(self.trials.flips.values().flat_map(|by_annotator| by_annotator.keys()));
        if !names.is_empty() {
            let present = BTreeSet::from_iter(self.corpus.names());
            names.retain(|name| !present.contains(name.as_str()));
        }
        names
    }

    fn done_to(&self, annotator: &String) -> Vec<&'static str> {
        let has_flips = self.trials.flips.values().any(|by_annotator| by_annotator.contains_key(annotator));
        let done = [
            self.edits.names.get(annotator).map(|_| "renamed"),
            self.edits.roles.get(annotator).copied().map(Role::given),
            self.edits.groups.get(annotator).map(|_| "put in a group"),
            self.trials.left_out.get(annotator).map(|_| "left out on trial"),
            has_flips.then_some("votes flipped"),
        ];
        done.into_iter().flatten().collect()
    }

    /// Tells whether a conversation, as it is now read, has a place.
    fn has_place_in(&self, conversation: &str) -> impl Fn(Place) -> bool + use<> {
        let sites = self.as_read(conversation).map(|_| self.sites(conversation));
        move |place| sites.is_some_and(|sites| sites.site(place).is_some())
    }

    fn has_stretch_in(&self, conversation: &str) -> impl Fn(&TypeChoice) -> bool + use<> {
        let sites = self.as_read(conversation).map(|_| self.sites(conversation));
        move |choice| sites.is_some_and(|sites| choice.units(sites).is_some())
    }

    fn waiting_on(&self, name: &String) -> Option<Waiting> {
        let is_there = self.has_place_in(name);
        let rulings = self.rulings.get(name).into_iter().flatten().filter(|(place, _)| !is_there(**place));
        let flips = self.trials.flips.get(name).into_iter().flatten().flat_map(|(_, flips)| flips.keys());
        let fits = self.has_stretch_in(name);
        let numbers = [
            (rulings.clone().filter(|(_, ruling)| ruling.boundary.is_some()).count(), "decision"),
            (rulings.filter(|(_, ruling)| !ruling.note.is_empty()).count(), "note"),
            (self.type_choices.get(name).into_iter().flatten().filter(|choice| !fits(choice)).count(), "chosen type"),
            (flips.filter(|&&place| !is_there(place)).count(), "flipped vote"),
        ];
        let parts = Vec::from_iter(numbers.into_iter().filter(|it| it.0 > 0).map(|(number, noun)| count(number, noun)));
        if parts.is_empty() {
            return None;
        }
        let why = if self.as_read(name).is_some() { "has no such place now" } else { "is not in the files" };
        let text = format!("{name} {why}: {}", list(&parts, usize::MAX));
        Some(Waiting { text, work: Work::Conversation(name.clone()) })
    }

    fn outweighed_rejections(&self, name: &String) -> Vec<Waiting> {
        let sites = self.sites(name);
        let by_site = self.rulings_by_site(name);
        let mut waiting = Vec::new();
        for (&place, ruling) in self.rulings.get(name).into_iter().flatten() {
            let Some((site, seconds)) = sites.site(place).zip(sites.seconds(place)) else { continue };
            if ruling.boundary == Some(false) && by_site[&site].boundary == Some(true) {
                let text =
                    format!("{name} has bins so wide that your rejection at {seconds} s clashes with an acceptance");
                waiting.push(Waiting { text, work: Work::Rejection(name.clone(), place) });
            }
        }
        waiting
    }
}
