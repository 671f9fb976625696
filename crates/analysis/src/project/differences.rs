//! Everything that makes a project's results differ from those of its files as read.

use std::collections::BTreeMap;

use crowdseg_core::consensus::BoundaryCount;
use crowdseg_core::hazard::HazardKind;

use super::edits::Flip;
use super::places::Sites;
use super::textless::CUE_STAND_IN;
use super::{Project, Role, cast};
use crate::words::{count, list};
use crate::{Axis, Settings};

/// One trial, edit or setting.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    /// What it is, in a line. Annotators have the names that are on show.
    pub text: String,
    change: Change,
}

#[derive(Clone, Debug, PartialEq)]
enum Change {
    Flip(Flip),
    TriedWithout(String),
    TriedThreshold,
    TriedTies,
    Role(String, Role),
    /// The annotator who was given another's name, and whether their labels let them be one person.
    Merge(String, bool),
    /// A position in [`SETTINGS`].
    Setting(usize),
}

/// A setting that results depend on.
struct Setting {
    describe: fn(&Settings) -> String,
    copy: fn(&mut Settings, &Settings),
}

macro_rules! setting {
    ($($field:ident).+, $describe:expr) => {
        Setting { describe: $describe, copy: |to, from| to.$($field).+.clone_from(&from.$($field).+) }
    };
}

const SETTINGS: &[Setting] = &[
    setting!(threshold, |s| format!("threshold {}", s.threshold)),
    setting!(ties_are_boundaries, |s| tie_rule(s).into()),
    setting!(bin_seconds, |s| format!("bins of {} s", s.bin_seconds.unwrap_or_default())),
    setting!(grain, |s| format!("{} boundaries ({})", if s.grain < 0.0 { "fewer" } else { "more" }, s.grain)),
    setting!(boundary_count, |s| match s.boundary_count {
        Some(BoundaryCount::Exactly(number)) => format!("{} each", count(number, "boundary")),
        _ => "as many boundaries as the median annotator".into(),
    }),
    setting!(reaction_seconds, |s| format!("reaction time of {} s taken off", s.reaction_seconds)),
    setting!(kernel, |s| format!("density smoothed over {}", s.kernel)),
    setting!(near, |s| format!("near within {}", count(s.near, "place"))),
    setting!(near_seconds, |s| format!("near within {} s", s.near_seconds)),
    setting!(learn_from_decisions, |_| "learning from decisions".into()),
    setting!(hazard, |s| format!("{} hazard", hazard_name(s.hazard))),
    setting!(pooled, |_| "pooled rates".into()),
    setting!(em.restarts, |s| count(s.em.restarts, "restart")),
    setting!(em.pseudo_count, |s| format!("pseudo-count {}", s.em.pseudo_count)),
    setting!(em.tolerance, |s| format!("tolerance {:e}", s.em.tolerance)),
    setting!(em.max_iterations, |s| format!("at most {}", count(s.em.max_iterations, "iteration"))),
    setting!(seed, |s| format!("seed {}", s.seed)),
    setting!(splits, |s| count(s.splits, "random split")),
    setting!(split_by, |_| "random splits of whole items".into()),
    setting!(draws, |s| count(s.draws.unwrap_or_default(), "draw")),
    setting!(cue_words, |_| "other cue words".into()),
    setting!(minimum_pause, |s| format!("minimum pause {} s", s.minimum_pause)),
    setting!(cue_target, |s| format!("cues scored against {}", s.cue_target.label())),
];

fn tie_rule(settings: &Settings) -> &'static str {
    if settings.ties_are_boundaries { "ties accepted" } else { "ties rejected" }
}

fn hazard_name(hazard: HazardKind) -> &'static str {
    match hazard {
        HazardKind::Smoothed => "smoothed",
        HazardKind::Poisson => "Poisson",
        HazardKind::Geometric => "geometric",
        HazardKind::NegativeBinomial { .. } => "negative binomial",
        _ => "observed",
    }
}

impl Difference {
    /// Whether it is a what-if, and not an edit or a setting.
    pub fn is_trial(&self) -> bool {
        matches!(self.change, Change::Flip(_) | Change::TriedWithout(_) | Change::TriedThreshold | Change::TriedTies)
    }

    /// The conversation and site of a flipped vote.
    pub fn place(&self) -> Option<(&str, u32)> {
        if let Change::Flip(flip) = &self.change { Some((&flip.conversation, flip.site)) } else { None }
    }

    /// What is counted and what was done to it, unless it is one of a kind.
    fn counted_as(&self) -> Option<(&'static str, &'static str)> {
        match self.change {
            Change::Flip(_) => Some(("vote", "flipped")),
            Change::TriedWithout(_) => Some(("annotator", "left out on trial")),
            Change::Role(_, Role::LeftOut) => Some(("annotator", "left out")),
            Change::Role(_, Role::Gold) => Some(("reference", "taken as known labels")),
            Change::Role(..) => Some(("role", "changed")),
            Change::Merge(_, true) => Some(("name", "merged")),
            Change::Merge(_, false) => Some(("merge", "refused")),
            Change::TriedThreshold | Change::TriedTies | Change::Setting(_) => None,
        }
    }

    /// Such as "2 votes flipped and threshold 0.7". It names nobody.
    pub fn summary<'a>(differences: impl IntoIterator<Item = &'a Self>) -> String {
        let differences = Vec::from_iter(differences);
        let alike = differences.chunk_by(|a, b| a.counted_as().is_some() && a.counted_as() == b.counted_as());
        let parts = alike.map(|alike| match alike[0].counted_as() {
            Some((noun, done)) => format!("{} {done}", count(alike.len(), noun)),
            None => alike[0].text.clone(),
        });
        list(&Vec::from_iter(parts), usize::MAX)
    }

    /// How many there are of each kind that the methods paragraph reports.
    pub(crate) fn tally(differences: &[Self]) -> Tally {
        let mut tally = Tally::default();
        for difference in differences {
            match difference.change {
                Change::TriedWithout(_) | Change::Role(_, Role::LeftOut) => tally.left_out += 1,
                Change::Merge(_, true) => tally.merged += 1,
                Change::Merge(_, false) => tally.unmerged += 1,
                Change::Flip(_) => tally.flipped += 1,
                Change::Role(..) => tally.recast += 1,
                Change::TriedThreshold | Change::TriedTies | Change::Setting(_) => {}
            }
        }
        tally
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Tally {
    pub left_out: usize,
    pub recast: usize,
    pub merged: usize,
    pub unmerged: usize,
    pub flipped: usize,
}

impl Project {
    /// Trials first, and like ones together. What bears on nobody in the corpus is not among them.
    pub fn differences(&self) -> Vec<Difference> {
        let has_edits = !(self.edits.names.is_empty() && self.edits.roles.is_empty()) || self.has_trials();
        let shown = if has_edits { self.edits.shown_names(&self.corpus) } else { BTreeMap::new() };
        let mut differences = self.trial_differences(&shown);
        differences.extend(self.role_differences(&shown));
        differences.extend(self.merge_differences(&shown));

        let settings = self.without_trials().settings;
        let defaults = self.default_settings();
        for (at, setting) in SETTINGS.iter().enumerate() {
            let mut reset = settings.clone();
            (setting.copy)(&mut reset, &defaults);
            if reset != settings {
                differences.push(Difference { text: (setting.describe)(&settings), change: Change::Setting(at) });
            }
        }
        differences
    }

    pub fn take_back(&mut self, difference: &Difference) {
        let plain = self.without_trials().settings;
        match &difference.change {
            Change::Flip(flip) => self.put_flip(&flip.conversation, &flip.annotator, flip.site, None),
            Change::TriedWithout(name) => _ = self.trials.left_out.remove(name),
            Change::TriedThreshold => self.try_threshold(plain.threshold),
            Change::TriedTies => self.try_ties(plain.ties_are_boundaries),
            Change::Role(name, _) => self.recast(vec![(name.clone(), None)]),
            Change::Merge(name, _) => _ = self.edits.names.remove(name),
            Change::Setting(at) => {
                let mut settings = self.settings.clone();
                (SETTINGS[*at].copy)(&mut settings, &Settings::default());
                self.settle(settings);
            }
        }
    }

    /// The defaults, with the project's own bin width where that changes nothing, and a textless copy's cue list.
    fn default_settings(&self) -> Settings {
        let mut timelines = self.corpus.conversations.iter().filter_map(|conversation| conversation.timeline);
        let is_as_read = timelines.all(|timeline| Some(timeline.bin_seconds) == self.settings.bin_seconds);
        let mut defaults =
            Settings { bin_seconds: self.settings.bin_seconds.filter(|_| is_as_read), ..Settings::default() };
        if self.settings.cue_words == CUE_STAND_IN {
            defaults.cue_words = CUE_STAND_IN.into();
        }
        defaults
    }

    fn is_excluded(&self, name: &str) -> bool {
        self.edits.roles.get(name) == Some(&Role::LeftOut)
    }

    fn trial_differences(&self, shown: &BTreeMap<String, String>) -> Vec<Difference> {
        let mut differences = Vec::new();
        for flip in self.flips().into_iter().filter(|flip| !self.is_excluded(&flip.annotator)) {
            let axis = match self.sites(&flip.conversation) {
                Sites::Spoken(_) => Axis::Units(self.nouns().unit),
                Sites::Timed { binned, .. } => Axis::Time(binned.bin_seconds),
            };
            let done = if flip.marked { "mark added for" } else { "mark removed for" };
            let text = format!("{done} {} {} in {}", flip.shown, axis.place(flip.site), flip.conversation);
            differences.push(Difference { text, change: Change::Flip(flip) });
        }
        for name in self.trials.left_out.iter().filter(|name| shown.contains_key(*name) && !self.is_excluded(name)) {
            let text = format!("{} left out on trial", shown[name]);
            differences.push(Difference { text, change: Change::TriedWithout(name.clone()) });
        }
        if self.trials.threshold_before.is_some() {
            let text = format!("threshold {} on trial", self.settings.threshold);
            differences.push(Difference { text, change: Change::TriedThreshold });
        }
        if self.trials.ties_before.is_some() {
            differences
                .push(Difference { text: format!("{} on trial", tie_rule(&self.settings)), change: Change::TriedTies });
        }
        differences
    }

    fn role_differences(&self, shown: &BTreeMap<String, String>) -> Vec<Difference> {
        let mut recast = BTreeMap::new();
        let conversations = self.corpus.conversations.iter().filter(|_| !self.edits.roles.is_empty());
        for (annotation, as_read) in conversations.flat_map(|conversation| cast(conversation)) {
            let name = &annotation.annotator;
            if let Some(&role) = self.edits.roles.get(name).filter(|&&role| role != as_read) {
                recast.insert((role != Role::LeftOut, role == Role::Gold, name), role);
            }
        }
        let difference = |((.., name), role): ((bool, bool, &String), Role)| {
            let done = role.given();
            Difference { text: format!("{} {done}", shown[name]), change: Change::Role(name.clone(), role) }
        };
        recast.into_iter().map(difference).collect()
    }

    fn merge_differences(&self, shown: &BTreeMap<String, String>) -> Vec<Difference> {
        let mut behind = BTreeMap::<&String, Vec<&String>>::new();
        let roles = self.edits.roles_of_people(&self.corpus);
        for (name, shown) in shown.iter().filter(|(name, _)| roles.get(*name) != Some(&Role::LeftOut)) {
            behind.entry(shown).or_default().push(name);
        }
        behind.retain(|_, names| names.len() > 1);
        let apart = if behind.is_empty() { Default::default() } else { self.edited().apart };
        let mut differences = Vec::new();
        for (shown, mut names) in behind {
            // The one whom the others join is the one who was not renamed, if any.
            names.remove(names.iter().position(|name| !self.edits.names.contains_key(*name)).unwrap_or(0));
            let is_merged = !apart.contains(shown);
            for name in names {
                let who = if self.edits.neutral_names { "another name" } else { name };
                let text = match is_merged {
                    true => format!("{who} merged into {shown}"),
                    false => format!("{who} kept apart from {shown}, where they cannot be one person"),
                };
                differences.push(Difference { text, change: Change::Merge(name.clone(), is_merged) });
            }
        }
        differences.sort_by_key(Difference::counted_as);
        differences
    }
}
