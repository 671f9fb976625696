//! A project as files and the browser keep it, and the one conversion to and from the working [`Project`](super::Project).
//!
//! Each version has the fields of the one before and more, each with a default, so all are read alike. The corpus, the settings,
//! roles and exclusions are kept as they are in memory. A change that older files do not fit raises the version in
//! `file.rs`, is converted here, and adds a file to the tests.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crowdseg_core::Corpus;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};

use super::Role;
use super::exclusion::Exclusion;
use super::places::{ByPlace, Place};
use super::type_choices::TypeChoice;
use crate::review::Ruling;
use crate::{Method, Settings};

/// By conversation, and by site or, in the fields that start with `timed_`, by millisecond.
type Placed<T> = BTreeMap<String, BTreeMap<u32, T>>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Project {
    title: String,
    credit: String,
    #[serde(deserialize_with = "settings")]
    settings: Settings,
    edits: Edits,
    decisions: Placed<Decision>,
    #[serde(default)]
    timed_decisions: Placed<Decision>,
    /// Those on undecided places.
    #[serde(default)]
    notes: Placed<String>,
    #[serde(default)]
    timed_notes: Placed<String>,
    /// By millisecond, like the timed ones, but no reaction time moves these.
    #[serde(default)]
    fixed_decisions: Placed<Decision>,
    #[serde(default)]
    fixed_notes: Placed<String>,
    /// The types that were chosen, by conversation, the latest last.
    #[serde(default)]
    types: BTreeMap<String, Vec<ChosenType>>,
    #[serde(default)]
    trials: Trials,
    corpus: Corpus,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Edits {
    names: BTreeMap<String, String>,
    roles: BTreeMap<String, Role>,
    groups: BTreeMap<String, String>,
    exclusions: Vec<Exclusion>,
    neutral_names: bool,
    /// By conversation, annotator and site.
    votes: BTreeMap<String, Placed<bool>>,
    timed_votes: BTreeMap<String, Placed<bool>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Decision {
    boundary: bool,
    note: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ChosenType {
    /// The sites or milliseconds on either side. `null` is the conversation's start, or its end.
    edges: [Option<u32>; 2],
    timed: bool,
    name: String,
}

impl From<ChosenType> for TypeChoice {
    fn from(ChosenType { edges, timed, name }: ChosenType) -> Self {
        Self { edges: edges.map(|edge| edge.map(if timed { Place::Millis } else { Place::Site })), name }
    }
}

impl From<TypeChoice> for ChosenType {
    fn from(TypeChoice { edges, name }: TypeChoice) -> Self {
        let timed = edges.iter().any(|edge| matches!(edge, Some(Place::Millis(_))));
        Self {
            edges: edges.map(|edge| edge.map(|(Place::Site(at) | Place::Millis(at) | Place::Moment(at))| at)),
            timed,
            name,
        }
    }
}

fn converted<A, B: From<A>>(all: BTreeMap<String, Vec<A>>) -> BTreeMap<String, Vec<B>> {
    all.into_iter().map(|(conversation, own)| (conversation, own.into_iter().map(B::from).collect())).collect()
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Trials {
    left_out: BTreeSet<String>,
    threshold_before: Option<f64>,
    ties_before: Option<bool>,
}

/// Reads a stored method. Work that chose the graded model now has the consensus, whose engine that is.
pub fn method<'de, D: Deserializer<'de>>(stored: D) -> Result<Method, D::Error> {
    match String::deserialize(stored)?.as_str() {
        "graded" => Ok(Method::Consensus),
        name => Method::named(name).ok_or_else(|| D::Error::custom(format!("no method is named '{name}'"))),
    }
}

fn settings<'de, D: Deserializer<'de>>(stored: D) -> Result<Settings, D::Error> {
    let mut fields = Map::deserialize(stored)?;
    // Version 1 has no other nearness. In version 2 `near` stands, as the boundaries rest on it.
    if let Some(tolerance) = fields.remove("reference_tolerance") {
        let sites = u32::deserialize(tolerance).map_err(D::Error::custom)?;
        fields.entry("near").or_insert(sites.min(Settings::FARTHEST_NEAR).into());
    }
    if let Some(target) = fields.get_mut("cue_target") {
        *target = method(&*target).map_err(D::Error::custom)?.name().into();
    }
    Settings::deserialize(Value::Object(fields)).map_err(D::Error::custom)
}

/// The values of a field by site and of its timed and fixed twins, each with the outer key and its place.
fn with_places<T>(fields: [Placed<T>; 3]) -> Vec<(String, Place, T)> {
    let mut all = Vec::new();
    for (placed, place) in fields.into_iter().zip([Place::Site, Place::Millis, Place::Moment]) {
        for (key, values) in placed {
            all.extend(values.into_iter().map(|(at, value)| (key.clone(), place(at), value)));
        }
    }
    all
}

impl From<Project> for super::Project {
    fn from(stored: Project) -> Self {
        let mut rulings = BTreeMap::<String, ByPlace<Ruling>>::new();
        for (conversation, place, note) in with_places([stored.notes, stored.timed_notes, stored.fixed_notes]) {
            rulings.entry(conversation).or_default().entry(place).or_default().note = note;
        }
        for (conversation, place, decision) in
            with_places([stored.decisions, stored.timed_decisions, stored.fixed_decisions])
        {
            let ruling = rulings.entry(conversation).or_default().entry(place).or_default();
            ruling.boundary = Some(decision.boundary);
            if !decision.note.is_empty() {
                ruling.note = decision.note;
            }
        }

        let Edits { names, roles, groups, exclusions, neutral_names, votes, timed_votes } = stored.edits;
        let Trials { left_out, threshold_before, ties_before } = stored.trials;
        let mut flips = BTreeMap::<String, BTreeMap<String, ByPlace<bool>>>::new();
        let by_site = votes.into_iter().map(|(name, own)| (name, with_places([own, Placed::new(), Placed::new()])));
        let by_time =
            timed_votes.into_iter().map(|(name, own)| (name, with_places([Placed::new(), own, Placed::new()])));
        for (conversation, own) in by_site.chain(by_time) {
            for (annotator, place, marked) in own {
                flips.entry(conversation.clone()).or_default().entry(annotator).or_default().insert(place, marked);
            }
        }
        Self {
            title: stored.title,
            credit: stored.credit,
            settings: stored.settings,
            edits: super::Edits { names, roles, groups, exclusions, neutral_names },
            rulings: Arc::new(rulings),
            type_choices: Arc::new(converted(stored.types)),
            trials: super::trials::Trials { flips, left_out, threshold_before, ties_before },
            corpus: stored.corpus,
        }
    }
}

impl From<&super::Project> for Project {
    fn from(project: &super::Project) -> Self {
        let super::Project { title, credit, settings, edits, rulings, type_choices, trials, corpus } = project.clone();
        let super::Edits { names, roles, groups, exclusions, neutral_names } = edits;
        let super::trials::Trials { flips, left_out, threshold_before, ties_before } = trials;
        let mut stored = Self {
            title,
            credit,
            settings,
            edits: Edits { names, roles, groups, exclusions, neutral_names, ..Edits::default() },
            types: converted(Arc::unwrap_or_clone(type_choices)),
            trials: Trials { left_out, threshold_before, ties_before },
            corpus,
            ..Self::default()
        };
        for (conversation, rulings) in rulings.iter() {
            for (&place, Ruling { boundary, note }) in rulings {
                let (decisions, notes, at) = match place {
                    Place::Site(site) => (&mut stored.decisions, &mut stored.notes, site),
                    Place::Millis(time) => (&mut stored.timed_decisions, &mut stored.timed_notes, time),
                    Place::Moment(time) => (&mut stored.fixed_decisions, &mut stored.fixed_notes, time),
                };
                let note = note.clone();
                if let Some(boundary) = *boundary {
                    decisions.entry(conversation.clone()).or_default().insert(at, Decision { boundary, note });
                } else {
                    notes.entry(conversation.clone()).or_default().insert(at, note);
                }
            }
        }
        for (conversation, by_annotator) in flips {
            for (annotator, flips) in by_annotator {
                for (place, marked) in flips {
                    let (votes, at) = match place {
                        Place::Site(site) => (&mut stored.edits.votes, site),
                        Place::Millis(time) | Place::Moment(time) => (&mut stored.edits.timed_votes, time),
                    };
                    let of_conversation = votes.entry(conversation.clone()).or_default();
                    of_conversation.entry(annotator.clone()).or_default().insert(at, marked);
                }
            }
        }
        stored
    }
}
