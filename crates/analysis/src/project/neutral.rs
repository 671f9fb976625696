//! A copy of a project that tells nobody who the annotators are, and gives the same numbers.
//!
//! It is built up from what may go in, so a field that is added later stays out until it is listed here.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crowdseg_core::collection::{Collection, Receipt};
use crowdseg_core::names::natural_order;
use crowdseg_core::{Annotation, Conversation, Corpus};

use super::edits::Attributes;
use super::exclusion::Exclusion;
use super::merging::parts_as_read;
use super::stand_ins::StandIns;
use super::trials::Trials;
use super::{Edits, Project, Role};

/// One person's name may stand in their id, their new name, their full name and their address.
const MOST_USES_OF_A_NAME: usize = 4;

/// What takes the place of a name as read.
pub(super) struct NeutralName {
    /// Merged annotators stay apart in the corpus, so that the merge remains an edit.
    stored: String,
    pub shown: String,
}

fn title(role: Role) -> &'static str {
    match role {
        Role::Voter | Role::LeftOut => "Annotator",
        Role::Reference | Role::Gold => "Reference",
        Role::System => "System",
    }
}

impl Edits {
    /// Voters are numbered first, so that no reference or system changes their numbers, and in the order of their names
    /// as read, which seeded draws go by.
    pub(super) fn neutral_names(&self, corpus: &Corpus) -> BTreeMap<String, NeutralName> {
        let mut everyone = Vec::new();
        for (name, as_read) in parts_as_read(corpus) {
            let role = self.roles.get(name).copied().filter(|&role| role != Role::LeftOut).unwrap_or(as_read);
            everyone.push((title(if role == Role::Voter { role } else { as_read }), name, title(role)));
        }
        everyone.sort_by(|a, b| a.0.cmp(b.0).then_with(|| natural_order(a.1, b.1)));
        let mut people = BTreeMap::<&str, (usize, &str, usize)>::new();
        let mut names = BTreeMap::new();
        for (stored_title, name, shown_title) in everyone {
            let next = people.len() + 1;
            let (number, shown_title, uses) = people.entry(self.renamed(name)).or_insert((next, shown_title, 0));
            *uses += 1;
            let suffix = if *uses == 1 { String::new() } else { format!(".{uses}") };
            let stored = format!("{stored_title} {number}{suffix}");
            names.insert(name.to_owned(), NeutralName { stored, shown: format!("{shown_title} {number}") });
        }
        names
    }
}

impl Project {
    /// Text stays as it is, names of conversations included. Work that waits for an annotator stays out.
    pub fn without_names(&self) -> Self {
        let names = self.edits.neutral_names(&self.corpus);
        let stored = StandIns::from_pairs(names.iter().map(|(name, neutral)| (name.clone(), neutral.stored.clone())));

        let mut corpus = Corpus::new(self.corpus.conversations.iter().map(|one| conversation(one, &stored)));
        let by_person = self.edits.attributes(&self.corpus, |name| Some(names.get(name)?.shown.clone()));
        let own_names = BTreeSet::from_iter(names.keys().chain(self.edits.names.values()));
        let groups = groups(&by_person, &own_names);
        let attributes = names.values().filter_map(|it| Some((it.stored.clone(), groups.get(&it.shown)?.clone())));
        corpus.attributes = Arc::new(attributes.collect());
        corpus.nouns = self.corpus.nouns;
        corpus.collection = Arc::new(collection(&self.corpus.collection, &stored));

        let renamed = names.values().filter(|it| it.stored != it.shown);
        let edits = Edits {
            names: renamed.map(|it| (it.stored.clone(), it.shown.clone())).collect(),
            roles: stored.rekeyed(&self.edits.roles),
            exclusions: self.edits.exclusions.iter().map(|done| exclusion(done, &stored)).collect(),
            ..Edits::default()
        };
        let mut flips =
            BTreeMap::from_iter(self.trials.flips.iter().map(|(at, own)| (at.clone(), stored.rekeyed(own))));
        flips.retain(|_, own| !own.is_empty());
        let trials = Trials {
            flips,
            left_out: self.trials.left_out.iter().filter_map(|name| stored.get(name)).collect(),
            threshold_before: self.trials.threshold_before,
            ties_before: self.trials.ties_before,
        };
        Self {
            title: self.title.clone(),
            credit: self.credit.clone(),
            settings: self.settings.clone(),
            edits,
            rulings: self.rulings.clone(),
            type_choices: self.type_choices.clone(),
            trials,
            corpus,
        }
    }
}

/// Someone's labels and their times, under this name.
pub(super) fn labels_of(own: &Annotation, name: String) -> Annotation {
    let mut labels = Annotation::default();
    labels.annotator = name;
    labels.marks = own.marks.clone();
    labels.judged = own.judged.clone();
    labels.times = own.times.clone();
    labels
}

fn conversation(own: &Conversation, stored: &StandIns) -> Conversation {
    let renamed = |own: &Annotation| {
        let mut annotation = labels_of(own, stored.of(&own.annotator));
        annotation.descriptions = own.descriptions.clone();
        annotation.types = own.types.clone();
        annotation
    };
    let mut copy = Conversation::new(&own.name, own.utterances, own.annotations.iter().map(renamed).collect());
    copy.references = own.references.iter().map(renamed).collect();
    copy.systems = own.systems.iter().map(renamed).collect();
    copy.transcript = own.transcript.clone();
    copy.noun_phrases = own.noun_phrases.clone();
    copy.timeline = own.timeline;
    copy.stimulus = own.stimulus.clone();
    copy.conditions = own.conditions.clone();
    copy
}

fn exclusion(Exclusion { rule, among, people }: &Exclusion, stored: &StandIns) -> Exclusion {
    let people = people.iter().map(|names| Vec::from_iter(names.iter().filter_map(|name| stored.get(name))));
    Exclusion { rule: rule.clone(), among: *among, people: people.filter(|names| !names.is_empty()).collect() }
}

/// The attributes that group people. A value keeps its words only where it plainly names a group: several people share
/// it, the attribute has few values, and none of those is an address or has a word of somebody's name.
fn groups(by_person: &Attributes, own_names: &BTreeSet<&String>) -> Attributes {
    let mut members = BTreeMap::<&String, BTreeMap<&String, Vec<&String>>>::new();
    for (person, attributes) in by_person {
        for (attribute, value) in attributes {
            members.entry(attribute).or_default().entry(value).or_default().push(person);
        }
    }
    let personal = members.values().filter(|members| members.values().all(|people| people.len() == 1));
    let personal = personal_words(own_names.iter().chain(personal.flat_map(BTreeMap::keys)).copied());
    let names_somebody = |value: &&String| {
        // Some scripts put no space around a name.
        let has_name = |name: &&String| *name == *value || !name.is_ascii() && value.contains(*name);
        value.contains('@') || own_names.iter().any(has_name) || !words(value).is_disjoint(&personal)
    };
    let mut groups = Attributes::new();
    for (attribute, members) in members {
        let (shared, single): (Vec<&String>, Vec<&String>) =
            members.keys().partition(|value| members[*value].len() > 1);
        if shared.is_empty() {
            continue;
        }
        let people: usize = members.values().map(Vec::len).sum();
        let is_grouping = 2 * members.len() <= people + 1 && !shared.iter().any(names_somebody);
        let shared = StandIns::new("Group", shared);
        let single = StandIns::new("Other", single);
        for (value, people) in members {
            let shown = single.get(value).unwrap_or_else(|| if is_grouping { value.clone() } else { shared.of(value) });
            for person in people {
                groups.entry(person.clone()).or_default().insert(attribute.clone(), shown.clone());
            }
        }
    }
    groups
}

/// Those of three characters or more, in lower case.
fn words(text: &str) -> BTreeSet<String> {
    let all = text.split(|letter: char| !letter.is_alphanumeric());
    all.filter(|word| word.chars().count() >= 3).map(str::to_lowercase).collect()
}

/// The words of names and addresses, but for those that many share, as `expert 1` to `expert 9` do.
fn personal_words<'a>(texts: impl Iterator<Item = &'a String>) -> BTreeSet<String> {
    let mut uses = BTreeMap::<String, usize>::new();
    texts.flat_map(|text| words(text)).for_each(|word| *uses.entry(word).or_default() += 1);
    uses.into_iter().filter(|&(_, uses)| uses <= MOST_USES_OF_A_NAME).map(|(word, _)| word).collect()
}

/// The tasks, and what each person did on them, but not their id or when they did it.
fn collection(own: &Collection, stored: &StandIns) -> Collection {
    let unlabelled = own.receipts.iter().map(|it| &it.annotator).filter(|name| stored.get(name).is_none());
    let unlabelled = StandIns::new("Other person", unlabelled);
    let receipt = |own: &Receipt| {
        let annotator = stored.get(&own.annotator).unwrap_or_else(|| unlabelled.of(&own.annotator));
        Receipt {
            task_id: own.task_id.clone(),
            task_title: own.task_title.clone(),
            person: annotator.clone(),
            annotator,
            saved: String::new(),
            share: own.share,
            efforts: own.efforts.clone(),
            qualifying: own.qualifying.clone(),
            qualifying_marks: own.qualifying_marks.clone(),
            is_waived: own.is_waived,
        }
    };
    let mut receipts = Vec::from_iter(own.receipts.iter().map(receipt));
    receipts.sort_by(|a, b| natural_order(&a.annotator, &b.annotator));
    Collection { tasks: own.tasks.clone(), receipts }
}
