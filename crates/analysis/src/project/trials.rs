//! What-ifs. Unlike edits they are meant to be taken back, and results are compared with those without them.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::Project;
use super::edits::Flip;
use super::places::ByPlace;

/// Annotators have their names as read.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Trials {
    /// Changed labels, by conversation and annotator.
    pub flips: BTreeMap<String, BTreeMap<String, ByPlace<bool>>>,
    pub left_out: BTreeSet<String>,
    /// The setting from before a trial changed it.
    pub threshold_before: Option<f64>,
    pub ties_before: Option<bool>,
}

impl Project {
    /// Those who are left out, for good or on trial, by their names as read.
    pub(crate) fn left_out(&self) -> impl Iterator<Item = &String> {
        let excluded = self.edits.roles.iter().filter(|(_, role)| **role == super::Role::LeftOut);
        excluded.map(|(name, _)| name).chain(&self.trials.left_out)
    }

    /// Tries the results without the annotator who is shown under this name.
    pub fn try_without(&mut self, shown: &str) {
        self.trials.left_out.extend(self.edits.names_behind(&self.corpus, shown));
    }

    pub fn try_threshold(&mut self, threshold: f64) {
        let before = self.trials.threshold_before.unwrap_or(self.settings.threshold);
        self.trials.threshold_before = if before == threshold { None } else { Some(before) };
        self.settings.threshold = threshold;
    }

    pub fn try_ties(&mut self, are_boundaries: bool) {
        let before = self.trials.ties_before.unwrap_or(self.settings.ties_are_boundaries);
        self.trials.ties_before = if before == are_boundaries { None } else { Some(before) };
        self.settings.ties_are_boundaries = are_boundaries;
    }

    /// Changes the settings for good, so that one which was being tried no longer is.
    pub fn settle(&mut self, settings: crate::Settings) {
        self.trials.threshold_before.take_if(|_| settings.threshold != self.settings.threshold);
        self.trials.ties_before.take_if(|_| settings.ties_are_boundaries != self.settings.ties_are_boundaries);
        self.settings = settings;
    }

    pub fn has_trials(&self) -> bool {
        self.trials != Trials::default()
    }

    pub fn without_trials(&self) -> Self {
        let mut plain = Self { trials: Trials::default(), ..self.clone() };

        plain.settings.threshold = self.trials.threshold_before.unwrap_or(self.settings.threshold);
        plain.settings.ties_are_boundaries = self.trials.ties_before.unwrap_or(self.settings.ties_are_boundaries);
        plain
    }

    /// Tries another label by the annotator shown as `shown`, at a site of the [`edited`](Self::edited) corpus. The
    /// label that was read is no trial.
    pub fn set_vote(&mut self, conversation: &str, shown: &str, site: u32, marked: bool) {
        let binned = self.binned();
        let Some(index) = binned.position(conversation) else { return };
        let names = self.edits.names_behind(&binned, shown);
        for annotation in binned.conversations[index].everyone().filter(|one| names.contains(&one.annotator)) {
            let flip = if annotation.label(site) == Some(marked) { None } else { Some(marked) };
            self.put_flip(conversation, &annotation.annotator, site, flip);
        }
    }

    pub(super) fn put_flip(&mut self, conversation: &str, annotator: &str, site: u32, marked: Option<bool>) {
        let sites = self.sites(conversation);
        let by_annotator = self.trials.flips.entry(conversation.into()).or_default();
        sites.put(by_annotator.entry(annotator.into()).or_default(), site, marked);
        by_annotator.retain(|_, flips| !flips.is_empty());
        self.trials.flips.retain(|_, by_annotator| !by_annotator.is_empty());
    }

    pub(crate) fn has_flips(&self) -> bool {
        !self.trials.flips.is_empty()
    }

    /// The flips of those who are in the corpus.
    pub(super) fn flips(&self) -> Vec<Flip> {
        let mut all = Vec::new();
        if !self.has_flips() {
            return all;
        }
        let shown = self.edits.shown_names(&self.corpus);
        for (conversation, by_annotator) in &self.trials.flips {
            let Some(read) = self.as_read(conversation) else { continue };
            for annotator in read.everyone().map(|annotation| &annotation.annotator) {
                let Some(flips) = by_annotator.get(annotator) else { continue };
                for (site, &marked) in BTreeMap::from_iter(self.sites(conversation).locate(flips)) {
                    all.push(Flip {
                        conversation: conversation.clone(),
                        annotator: annotator.clone(),
                        shown: shown[annotator].clone(),
                        site,
                        marked,
                    });
                }
            }
        }
        all
    }
}
