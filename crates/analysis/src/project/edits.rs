//! Changes to annotators, laid over the corpus as read.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crowdseg_core::{Annotation, Conversation, Corpus, TimedMark};
use serde::{Deserialize, Serialize};

use super::exclusion::Exclusion;
use crate::roster::Roster;
use crate::{Axis, Input, Settings};

/// The attribute that holds the groups which the user made.
const OWN_GROUPS: &str = "manual assignment";

/// By annotator, and then by attribute.
pub(super) type Attributes = BTreeMap<String, BTreeMap<String, String>>;

/// The part that an annotator plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// Their marks are evidence.
    Voter,
    /// Others are scored against them.
    Reference,
    /// They are ignored.
    LeftOut,
    /// An automatic segmenter, which is scored and does not vote.
    System,
    /// A reference whose labels are taken as true, so that they steer the fits.
    Gold,
}

impl Role {
    /// What giving it to someone does to them.
    pub(super) fn given(self) -> &'static str {
        match self {
            Self::LeftOut => "left out",
            Self::Voter => "made a voter",
            Self::Reference => "made a reference",
            Self::System => "made a system",
            Self::Gold => "taken as known labels",
        }
    }
}

/// Every key is an annotator's name as read. An edit of someone who is not in the corpus waits for them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Edits {
    /// New names. Annotators who end up with one name are merged.
    pub names: BTreeMap<String, String>,
    /// Parts other than those that they were read with.
    pub roles: BTreeMap<String, Role>,
    pub groups: BTreeMap<String, String>,
    /// The rules by which annotators were left out, in turn.
    pub exclusions: Vec<Exclusion>,
    pub neutral_names: bool,
}

/// A flipped vote, at a site of the [`edited`](super::Project::edited) corpus.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Flip {
    pub conversation: String,
    pub annotator: String,
    pub shown: String,
    pub site: u32,
    pub marked: bool,
}

/// A corpus with edits applied.
#[derive(Clone, Debug)]
pub struct Edited {
    /// The result. Conversations that no edit touches are shared with the original.
    pub corpus: Corpus,
    /// A sentence for each merge that could not be made, because the two contradict each other or have different roles.
    pub conflicts: Vec<String>,
    /// The names that those merges would have had.
    pub(super) apart: BTreeSet<String>,
    /// For each name on show that an edit gave, the first name as read behind it.
    as_read: BTreeMap<String, String>,
}

impl Edited {
    /// People are numbered by their names as read, so that no renaming changes a result.
    pub fn into_input(self, settings: Settings) -> Input {
        let roster = Roster::of(&self.corpus, &self.as_read);
        Input::with_roster(self.corpus, roster, settings)
    }
}

/// Each annotation, with the part that it was read with.
pub fn cast(conversation: &Conversation) -> impl Iterator<Item = (&Annotation, Role)> {
    let groups = [
        (&conversation.annotations, Role::Voter),
        (&conversation.references, Role::Reference),
        (&conversation.systems, Role::System),
    ];
    groups.into_iter().flat_map(|(group, role)| group.iter().map(move |annotation| (annotation, role)))
}

impl Edits {
    /// The name under which each annotator of the corpus is shown.
    pub fn shown_names(&self, corpus: &Corpus) -> BTreeMap<String, String> {
        if self.neutral_names {
            return self.neutral_names(corpus).into_iter().map(|(name, neutral)| (name, neutral.shown)).collect();
        }
        corpus.names().into_iter().map(|name| (name.to_owned(), self.renamed(name).to_owned())).collect()
    }

    /// An annotator's new name, or else their own.
    pub(super) fn renamed<'a>(&'a self, name: &'a str) -> &'a str {
        self.names.get(name).map_or(name, String::as_str)
    }

    /// Whether each of those who were given another part now votes. Reading needs that, as only voters set a length.
    pub fn recast(&self) -> BTreeMap<String, bool> {
        let recast = self.roles.iter().filter(|(_, role)| **role != Role::LeftOut);
        recast.map(|(name, &role)| (name.clone(), role == Role::Voter)).collect()
    }

    /// The names as read of those who are shown under this name.
    pub(crate) fn names_behind(&self, corpus: &Corpus, shown: &str) -> Vec<String> {
        if !self.neutral_names && self.names.is_empty() {
            return vec![shown.to_owned()];
        }
        self.shown_names(corpus).into_iter().filter(|(_, name)| name == shown).map(|(name, _)| name).collect()
    }

    /// For each of some names on show that is somebody's, the names as read behind it.
    pub fn names_behind_each<'a>(&self, corpus: &Corpus, shown: impl IntoIterator<Item = &'a str>) -> Vec<Vec<String>> {
        let mut behind = BTreeMap::<String, Vec<String>>::new();
        for (name, shown) in self.shown_names(corpus) {
            behind.entry(shown).or_default().push(name);
        }
        shown.into_iter().filter_map(|shown| behind.remove(shown)).collect()
    }

    /// How many names each of the user's groups holds.
    pub fn group_sizes(&self) -> BTreeMap<String, usize> {
        let mut sizes = BTreeMap::new();
        self.groups.values().for_each(|group| *sizes.entry(group.clone()).or_default() += 1);
        sizes
    }

    /// What is known of each person, the user's groups included, under the name that `shown` gives, if it gives one.
    pub(super) fn attributes(&self, corpus: &Corpus, shown: impl Fn(&str) -> Option<String>) -> Attributes {
        let mut attributes = Attributes::new();
        for (name, own) in corpus.attributes.iter() {
            shown(name).into_iter().for_each(|shown| attributes.entry(shown).or_default().extend(own.clone()));
        }
        for (name, group) in &self.groups {
            if let Some(shown) = shown(name) {
                attributes.entry(shown).or_default().insert(OWN_GROUPS.into(), group.clone());
            }
        }
        attributes
    }

    pub(super) fn apply(&self, corpus: &Corpus, flips: &[Flip]) -> Edited {
        let mut edited =
            Edited { corpus: corpus.clone(), conflicts: Vec::new(), apart: BTreeSet::new(), as_read: BTreeMap::new() };
        let mut edits = Self { roles: self.roles_of_people(corpus), ..self.clone() };
        for mixed in edits.mixed_parts(corpus) {
            edited.conflicts.push(mixed.to_string());
            edits.keep_apart(&mixed);
            edited.apart.insert(mixed.wanted);
        }
        edited.as_read = first_names_as_read(corpus, &edits.names);
        for (index, conversation) in corpus.conversations.iter().enumerate() {
            let is_edited = |name| edits.names.contains_key(name) || edits.roles.contains_key(name);
            let flips = Vec::from_iter(flips.iter().filter(|flip| flip.conversation == conversation.name));
            if !flips.is_empty() || conversation.everyone().any(|annotation| is_edited(&annotation.annotator)) {
                edited.corpus.conversations[index] = Arc::new(edits.edit(conversation, &flips, &mut edited));
            }
        }
        if !edits.names.is_empty() || !edits.groups.is_empty() {
            let present = BTreeSet::from_iter(corpus.names());
            let shown = |name: &str| present.get(name).map(|name| edits.renamed(name).to_owned());
            edited.corpus.attributes = Arc::new(edits.attributes(corpus, shown));
        }
        super::people::show_names(&mut edited.corpus, &edits.names);
        edited
    }

    fn edit(&self, read: &Conversation, flips: &[&Flip], outcome: &mut Edited) -> Conversation {
        let mut edited = read.clone();
        (edited.annotations, edited.references, edited.systems) = Default::default();
        // Each name on show, with the first who has it, as read.
        let mut taken = BTreeMap::<String, &String>::new();
        for (annotation, role) in cast(read) {
            let name = &annotation.annotator;
            let role = self.roles.get(name).copied().unwrap_or(role);
            let group = match role {
                Role::Voter => &mut edited.annotations,
                Role::Reference | Role::Gold => &mut edited.references,
                Role::System => &mut edited.systems,
                Role::LeftOut => continue,
            };
            let changes = Vec::from_iter(
                flips.iter().filter(|flip| flip.annotator == *name).map(|flip| (flip.site, flip.marked)),
            );
            let mut annotation = if changes.is_empty() { annotation.clone() } else { relabelled(annotation, changes) };
            keep_times_in_step(&mut annotation, read);
            if role == Role::Gold {
                match merged(&edited.known, &annotation) {
                    Ok(both) => edited.known = Annotation::from_sites("", both.labels()),
                    Err(site) => outcome.conflicts.push(format!(
                        "Two sets of known labels differ {} in {}, so only the first is held there. Choose one.",
                        Axis::of(read, outcome.corpus.nouns.unit).place(site),
                        read.name
                    )),
                }
            }
            annotation.annotator = self.renamed(name).into();
            let is_namesake = *taken.entry(annotation.annotator.clone()).or_insert(name) != name;
            if !is_namesake {
                group.push(annotation);
                continue;
            }
            let twin = group.iter_mut().find(|other| other.annotator == annotation.annotator);
            let cause = match twin.map(|twin| (merged(twin, &annotation), twin)) {
                Some((Ok(both), twin)) => {
                    *twin = both;
                    keep_times_in_step(twin, read);
                    continue;
                }
                Some((Err(site), _)) => format!("differ {}", Axis::of(read, outcome.corpus.nouns.unit).place(site)),
                None => "have different roles".into(),
            };
            let wanted = annotation.annotator;
            outcome.conflicts.push(format!(
                "Two annotators named {wanted} both labelled {} and {cause}, so they cannot be one person there. \
                 Rename one, or leave one out.",
                read.name
            ));
            let mut spare = (2..).map(|number| format!("{wanted} ({number})"));
            annotation.annotator = spare.find(|spare| !taken.contains_key(spare)).unwrap_or_default();
            taken.insert(annotation.annotator.clone(), name);
            outcome.apart.insert(wanted);
            outcome.as_read.insert(annotation.annotator.clone(), name.clone());
            group.push(annotation);
        }
        edited.sort_annotators();
        edited
    }
}

fn first_names_as_read(corpus: &Corpus, shown: &BTreeMap<String, String>) -> BTreeMap<String, String> {
    let mut as_read = BTreeMap::new();
    if !shown.is_empty() {
        for name in corpus.names() {
            let shown = shown.get(name).map_or(name, String::as_str);
            as_read.entry(shown.to_owned()).or_insert(name.to_owned());
        }
    }
    as_read
}

fn relabelled(annotation: &Annotation, changes: impl IntoIterator<Item = (u32, bool)>) -> Annotation {
    let mut labels: Vec<_> = changes.into_iter().chain(annotation.labels()).collect();
    labels.sort_by_key(|label| label.0);
    labels.dedup_by_key(|label| label.0);
    let mut relabelled = Annotation::from_sites(&annotation.annotator, labels);
    relabelled.descriptions = annotation.descriptions.clone();
    relabelled.types = annotation.types.clone();
    relabelled.times = annotation.times.clone();
    relabelled
}

/// Drops the times of marks that are gone, and gives each new mark the time of its site.
fn keep_times_in_step(annotation: &mut Annotation, conversation: &Conversation) {
    let Annotation { times, marks, .. } = annotation;
    if times.is_empty() {
        return;
    }
    times.retain(|time| marks.binary_search(&time.site).is_ok());
    let timed: BTreeSet<u32> = times.iter().map(|time| time.site).collect();
    let untimed = marks.iter().filter(|site| !timed.contains(site));
    match untimed
        .map(|&site| Some(TimedMark { seconds: conversation.seconds(site)?, site }))
        .collect::<Option<Vec<_>>>()
    {
        Some(added) => times.extend(added),
        None => times.clear(),
    }
    times.sort_by_key(|time| time.site);
}

/// Both annotations as one, or the first site on which they differ.
pub(super) fn merged(first: &Annotation, second: &Annotation) -> Result<Annotation, u32> {
    if let Some((site, _)) = second.labels().find(|&(site, label)| first.label(site) == Some(!label)) {
        return Err(site);
    }
    let mut both = relabelled(first, second.labels());
    both.descriptions.extend(second.descriptions.clone());
    both.types.extend(second.types.clone());
    Ok(both)
}
