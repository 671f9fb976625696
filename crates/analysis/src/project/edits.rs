//! Changes to annotators and their votes, laid over the corpus as read.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crowdseg_core::names::natural_order;
use crowdseg_core::{Annotation, Conversation, Corpus, Order};
use serde::{Deserialize, Serialize};

/// The part that an annotator plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    /// Their marks are evidence.
    Voter,
    /// Others are scored against them.
    Reference,
    /// They are ignored.
    LeftOut,
}

/// Every key is an annotator's name as read. An edit of someone who is not in the corpus waits for them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Edits {
    /// New names. Annotators who end up with one name are merged.
    pub names: BTreeMap<String, String>,
    /// Parts other than those that they were read with.
    pub roles: BTreeMap<String, Role>,
    /// Whether numbers stand in for the names.
    pub neutral_names: bool,
    /// Changed labels, by conversation, annotator and site.
    pub votes: BTreeMap<String, BTreeMap<String, BTreeMap<u32, bool>>>,
}

/// A corpus with edits applied.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Edited {
    /// The result. Conversations that no edit touches are shared with the original.
    pub corpus: Corpus,
    /// A sentence for each merge that could not be made, because the two contradict each other.
    pub conflicts: Vec<String>,
}

fn cast(conversation: &Conversation) -> impl Iterator<Item = (&Annotation, Role)> {
    let voters = conversation.annotations.iter().map(|annotation| (annotation, Role::Voter));
    voters.chain(conversation.references.iter().map(|annotation| (annotation, Role::Reference)))
}

impl Edits {
    /// The name under which each annotator of the corpus is shown.
    pub fn shown_names(&self, corpus: &Corpus) -> BTreeMap<String, String> {
        let renamed = |name: &str| self.names.get(name).map_or(name, String::as_str).to_owned();
        let (voters, references) = (corpus.annotators(), corpus.references());
        let mut shown: BTreeMap<_, _> = voters.iter().chain(&references).map(|&n| (n.to_owned(), renamed(n))).collect();
        if self.neutral_names {
            // Numbered in the order of the names, so that no result changes.
            let mut order: Vec<String> = shown.values().cloned().collect();
            order.order_by(|a, b| natural_order(a, b));
            order.dedup();
            for name in shown.values_mut() {
                *name = format!("Annotator {}", order.partition_point(|other| natural_order(other, name).is_lt()) + 1);
            }
        }
        shown
    }

    /// The names as read of those who are shown under this name.
    pub fn names_behind(&self, corpus: &Corpus, shown: &str) -> Vec<String> {
        if !self.neutral_names && self.names.is_empty() {
            return vec![shown.to_owned()];
        }
        self.shown_names(corpus).into_iter().filter(|(_, name)| name == shown).map(|(name, _)| name).collect()
    }

    /// Sets the label that the annotator shown as `shown` gives a site. Setting it back to what was read is no edit.
    pub fn set_vote(&mut self, corpus: &Corpus, conversation: usize, shown: &str, site: u32, marked: bool) {
        let (names, conversation) = (self.names_behind(corpus, shown), &corpus.conversations[conversation]);
        let changes = self.votes.entry(conversation.name.clone()).or_default();
        for (annotation, _) in cast(conversation).filter(|(annotation, _)| names.contains(&annotation.annotator)) {
            let sites = changes.entry(annotation.annotator.clone()).or_default();
            match annotation.label(site) == Some(marked) {
                true => sites.remove(&site),
                false => sites.insert(site, marked),
            };
        }
        changes.retain(|_, sites| !sites.is_empty());
        self.votes.retain(|_, changes| !changes.is_empty());
    }

    /// How many labels are changed.
    pub fn changed_votes(&self) -> usize {
        self.votes.values().flat_map(BTreeMap::values).map(BTreeMap::len).sum()
    }

    /// The corpus as the analysis sees it.
    pub fn apply(&self, corpus: &Corpus) -> Edited {
        let shown = if self.neutral_names { &self.shown_names(corpus) } else { &self.names };
        let mut edited = Edited { corpus: corpus.clone(), conflicts: Vec::new() };
        for conversation in &mut edited.corpus.conversations {
            let named = |name| shown.contains_key(name) || self.roles.contains_key(name);
            if self.votes.contains_key(&conversation.name) || cast(conversation).any(|(a, _)| named(&a.annotator)) {
                *conversation = Arc::new(self.edit(conversation, shown, &mut edited.conflicts));
            }
        }
        edited
    }

    fn edit(&self, read: &Conversation, shown: &BTreeMap<String, String>, conflicts: &mut Vec<String>) -> Conversation {
        let mut edited = read.clone();
        (edited.annotations, edited.references) = (Vec::new(), Vec::new());
        let mut taken = BTreeSet::new();
        for (annotation, role) in cast(read) {
            let name = &annotation.annotator;
            let role = self.roles.get(name).copied().unwrap_or(role);
            let group = match role {
                Role::Voter => &mut edited.annotations,
                Role::Reference => &mut edited.references,
                Role::LeftOut => continue,
            };
            let mut annotation = match self.votes.get(&read.name).and_then(|changes| changes.get(name)) {
                Some(changes) => relabelled(annotation, changes.range(..read.sites()).map(|(&s, &label)| (s, label))),
                None => annotation.clone(),
            };
            annotation.annotator = shown.get(name).unwrap_or(name).clone();
            let is_new = taken.insert((role == Role::Voter, annotation.annotator.clone()));
            let twin =
                (!is_new).then(|| group.iter().position(|other| other.annotator == annotation.annotator)).flatten();
            match twin.map(|twin| (twin, merged(&group[twin], &annotation))) {
                None => group.push(annotation),
                Some((twin, Ok(both))) => group[twin] = both,
                Some((_, Err(site))) => {
                    let (name, conversation, utterance) = (&annotation.annotator, &read.name, site + 1);
                    conflicts.push(format!(
                        "Two annotators named {name} both labelled {conversation} and differ after utterance \
                         {utterance}, so they cannot be one person there. Rename one, or leave one out."
                    ));
                    let mut spare = (2..).map(|number| format!("{name} ({number})"));
                    annotation.annotator =
                        spare.find(|n| taken.insert((role == Role::Voter, n.clone()))).unwrap_or_default();
                    group.push(annotation);
                }
            }
        }
        edited.sort_annotators();
        edited
    }
}

fn relabelled(annotation: &Annotation, changes: impl Iterator<Item = (u32, bool)>) -> Annotation {
    let mut labels: Vec<_> = changes.chain(annotation.labels()).collect();
    labels.order_by_key(|label| label.0);
    labels.dedup_by_key(|label| label.0);
    let mut relabelled = Annotation::from_sites(&annotation.annotator, labels);
    relabelled.descriptions = annotation.descriptions.clone();
    relabelled
}

/// Both annotations as one, or the first site on which they differ.
fn merged(first: &Annotation, second: &Annotation) -> Result<Annotation, u32> {
    if let Some((site, _)) = second.labels().find(|&(site, label)| first.label(site) == Some(!label)) {
        return Err(site);
    }
    let mut both = relabelled(first, second.labels());
    both.descriptions.extend(second.descriptions.clone());
    Ok(both)
}
