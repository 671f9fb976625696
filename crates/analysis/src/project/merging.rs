//! Several names as read that were given one name are one person, who plays one part.

use std::collections::BTreeMap;
use std::fmt;

use crowdseg_core::Corpus;

use super::edits::merged;
use super::{Edits, Project, Role, cast};

/// Annotators who were given one name, and do not play one part.
#[derive(Clone, Debug, PartialEq)]
pub struct MixedParts {
    /// That name.
    pub wanted: String,
    /// The names as read of those who do not get it.
    others: Vec<String>,
}

impl fmt::Display for MixedParts {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(
            out,
            "Two annotators named {} have different roles, so they cannot be one person. Rename one, or give both one role.",
            self.wanted
        )
    }
}

/// The part that each name was first read with.
pub(super) fn parts_as_read(corpus: &Corpus) -> BTreeMap<&str, Role> {
    let mut parts = BTreeMap::new();
    for (annotation, role) in corpus.conversations.iter().flat_map(|conversation| cast(conversation)) {
        parts.entry(annotation.annotator.as_str()).or_insert(role);
    }
    parts
}

impl Edits {
    /// Each name that several bear, with their names and parts as read. Whoever was not renamed comes first.
    fn namesakes<'a>(&'a self, corpus: &'a Corpus) -> BTreeMap<&'a str, Vec<(&'a str, Role)>> {
        let mut namesakes = BTreeMap::<_, Vec<_>>::new();
        if !self.names.is_empty() {
            for (name, role) in parts_as_read(corpus) {
                namesakes.entry(self.renamed(name)).or_default().push((name, role));
            }
        }
        namesakes.retain(|_, bearers| bearers.len() > 1);
        for bearers in namesakes.values_mut() {
            bearers.sort_by_key(|(name, _)| self.names.contains_key(*name));
        }
        namesakes
    }

    /// The names as read of each person who has several. Those who differ in a label or were read with different parts
    /// are not one person, whatever they are called.
    fn merged_people(&self, corpus: &Corpus) -> Vec<Vec<String>> {
        let mut people = self.namesakes(corpus);
        people.retain(|_, bearers| bearers.iter().all(|(_, role)| *role == bearers[0].1));
        for conversation in &corpus.conversations {
            if people.is_empty() {
                break;
            }
            let mut latest = BTreeMap::new();
            for annotation in conversation.everyone() {
                let person = self.renamed(&annotation.annotator);
                if latest.insert(person, annotation).is_some_and(|other| merged(other, annotation).is_err()) {
                    people.remove(person);
                }
            }
        }
        people.into_values().map(|bearers| bearers.into_iter().map(|(name, _)| name.into()).collect()).collect()
    }

    /// The parts that were given, where leaving out one of a person's names leaves out the rest.
    pub fn roles_of_people(&self, corpus: &Corpus) -> BTreeMap<String, Role> {
        let mut roles = self.roles.clone();
        if !roles.values().any(|&role| role == Role::LeftOut) {
            return roles;
        }
        for names in self.merged_people(corpus) {
            if names.iter().any(|name| self.roles.get(name) == Some(&Role::LeftOut)) {
                names.into_iter().for_each(|name| _ = roles.entry(name).or_insert(Role::LeftOut));
            }
        }
        roles
    }

    pub fn mixed_parts(&self, corpus: &Corpus) -> Vec<MixedParts> {
        let part = |(name, as_read): (&str, Role)| match self.roles.get(name).copied().unwrap_or(as_read) {
            Role::LeftOut => None,
            Role::Gold => Some((name.to_owned(), Role::Reference)),
            role => Some((name.to_owned(), role)),
        };
        let mut mixed = Vec::new();
        for (wanted, bearers) in self.namesakes(corpus) {
            let parts = Vec::from_iter(bearers.into_iter().filter_map(part));
            let others = Vec::from_iter(parts.iter().filter(|it| it.1 != parts[0].1).map(|it| it.0.clone()));
            if !others.is_empty() {
                mixed.push(MixedParts { wanted: wanted.into(), others });
            }
        }
        mixed
    }

    pub(super) fn keep_apart(&mut self, mixed: &MixedParts) {
        for (number, name) in (2..).zip(&mixed.others) {
            self.names.insert(name.clone(), format!("{} ({number})", mixed.wanted));
        }
    }
}

impl Project {
    /// Gives people their parts, by any of their names as read. `None` restores the part that they were read with.
    pub fn recast(&mut self, roles: Vec<(String, Option<Role>)>) {
        let people = self.edits.merged_people(&self.corpus);
        for (name, role) in roles {
            // Leaving out one name leaves out the rest for only as long as they are merged with it.
            let person = people.iter().find(|names| role != Some(Role::LeftOut) && names.contains(&name));
            for name in person.cloned().unwrap_or(vec![name]) {
                match role {
                    Some(role) => self.edits.roles.insert(name, role),
                    None => self.edits.roles.remove(&name),
                };
            }
        }
    }
}
