//! A copy of a project that holds no text but the annotators' names, and gives the same numbers.
//!
//! It is built up from what may go in, so a field that is added later stays out until it is listed here.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crowdseg_core::collection::{Collection, Effort, Issued, Item, Receipt, Task};
use crowdseg_core::cues::{CueList, is_pronoun, leading_pause};
use crowdseg_core::{Annotation, Conversation, Corpus, NounPhrase, Utterance};

use super::neutral::labels_of;
use super::stand_ins::StandIns;
use super::trials::Trials;
use super::{Edits, Project};
use crate::Settings;

/// The text of an utterance that opens with a cue word, and so the whole of the copy's cue list.
pub(super) const CUE_STAND_IN: &str = "(cue word)";
const TEXT_STAND_IN: &str = "(text)";

/// Stand-ins for names that each have values, as conditions and attributes do.
struct Keyed {
    names: StandIns,
    values: BTreeMap<String, StandIns>,
}

impl Keyed {
    fn new<'a>(titles: [&str; 2], all: impl Iterator<Item = &'a BTreeMap<String, String>>) -> Self {
        let mut values = BTreeMap::<&String, BTreeSet<&String>>::new();
        all.flatten().for_each(|(name, value)| _ = values.entry(name).or_default().insert(value));
        Self {
            names: StandIns::new(titles[0], values.keys().copied()),
            values: values.into_iter().map(|(name, own)| (name.clone(), StandIns::new(titles[1], own))).collect(),
        }
    }

    fn of(&self, own: &BTreeMap<String, String>) -> BTreeMap<String, String> {
        own.iter().map(|(name, value)| (self.names.of(name), self.values[name].of(value))).collect()
    }
}

impl Project {
    /// Conversations, stimuli, conditions, groups, types and tasks are numbered. Of a transcript there stays what the cue
    /// segmenters read: times, pauses, whether an utterance opens with a cue word, and which phrases corefer.
    pub fn without_text(&self) -> Self {
        let all = &self.corpus.conversations;
        let names = StandIns::new("Conversation", all.iter().map(|one| &one.name));
        let stimuli = StandIns::new("Stimulus", all.iter().map(|one| &one.stimulus));
        let conditions = Keyed::new(["Condition", "Level"], all.iter().map(|one| &one.conditions));
        let cues = CueList::parse(&self.settings.cue_words);
        let given = all.iter().flat_map(|one| one.everyone()).flat_map(|one| one.types.values());
        let types = StandIns::new("Type", given.chain(self.type_choices.values().flatten().map(|choice| &choice.name)));
        let unworded = |own: &Annotation| {
            let mut labels = labels_of(own, own.annotator.clone());
            labels.types = own.types.iter().map(|(&last, name)| (last, types.of(name))).collect();
            labels
        };
        let mut type_choices = names.rekeyed(&self.type_choices);
        type_choices.values_mut().flatten().for_each(|choice| choice.name = types.of(&choice.name));
        let mut corpus = Corpus::new(all.iter().map(|own| {
            let voters = own.annotations.iter().map(unworded).collect();
            let mut copy = Conversation::new(names.of(&own.name), own.utterances, voters);
            copy.references = own.references.iter().map(unworded).collect();
            copy.systems = own.systems.iter().map(unworded).collect();
            copy.transcript = own.transcript.iter().map(|said| utterance(said, &cues)).collect();
            copy.noun_phrases = noun_phrases(&own.noun_phrases);
            copy.timeline = own.timeline;
            copy.stimulus = stimuli.of(&own.stimulus);
            copy.conditions = conditions.of(&own.conditions);
            copy
        }));
        let attributes = self.edits.attributes(&self.corpus, |name| Some(name.into()));
        let groups = Keyed::new(["Attribute", "Group"], attributes.values());
        corpus.attributes = Arc::new(attributes.iter().map(|(name, own)| (name.clone(), groups.of(own))).collect());
        corpus.nouns = self.corpus.nouns;
        corpus.collection = Arc::new(collection(&self.corpus.collection, &names));

        let has_text = all.iter().flat_map(|one| &one.transcript).any(|said| !said.text.is_empty());
        let cue_words = if has_text { CUE_STAND_IN.into() } else { Settings::default().cue_words };
        Self {
            title: String::new(),
            credit: String::new(),
            settings: Settings { cue_words, ..self.settings.clone() },
            edits: Edits {
                names: self.edits.names.clone(),
                roles: self.edits.roles.clone(),
                exclusions: self.edits.exclusions.clone(),
                neutral_names: self.edits.neutral_names,
                ..Edits::default()
            },
            rulings: Arc::new(names.rekeyed(&self.decisions_alone())),
            type_choices: Arc::new(type_choices),
            trials: Trials {
                flips: names.rekeyed(&self.trials.flips),
                left_out: self.trials.left_out.clone(),
                threshold_before: self.trials.threshold_before,
                ties_before: self.trials.ties_before,
            },
            corpus,
        }
    }
}

fn utterance(said: &Utterance, cues: &CueList) -> Utterance {
    let mut copy = Utterance::default();
    if !said.text.is_empty() {
        copy.text = if cues.opening(&said.text).is_some() { CUE_STAND_IN } else { TEXT_STAND_IN }.into();
    }
    copy.start = said.start;
    copy.end = said.end;
    copy.pause = said.pause.or_else(|| leading_pause(&said.text));
    copy
}

fn noun_phrases(all: &[NounPhrase]) -> Vec<NounPhrase> {
    let clauses = StandIns::new("Clause", all.iter().map(|phrase| &phrase.clause));
    let referents = StandIns::new("Referent", all.iter().flat_map(|it| it.related.iter().chain([&it.referent])));
    let unworded = |phrase: &NounPhrase| {
        let mut copy = NounPhrase::default();
        copy.clause = clauses.of(&phrase.clause);
        copy.utterance = phrase.utterance;
        copy.referent = referents.of(&phrase.referent);
        copy.related = phrase.related.iter().map(|source| referents.of(source)).collect();
        copy.pronoun = Some(is_pronoun(phrase));
        copy
    };
    all.iter().map(unworded).collect()
}

fn collection(own: &Collection, conversations: &StandIns) -> Collection {
    let ids = own.tasks.iter().map(|issued| &issued.task.id).chain(own.receipts.iter().map(|it| &it.task_id));
    let tasks = StandIns::new("Task", ids);
    let items = own.tasks.iter().flat_map(|issued| &issued.task.items).map(|item| &item.name);
    let efforts = own.receipts.iter().flat_map(|it| it.efforts.iter().chain(&it.qualifying));
    let named = items.chain(efforts.map(|effort| &effort.conversation));
    let unlabelled = StandIns::new("Item", named.filter(|name| conversations.get(name).is_none()));
    let name_of = |name: &str| conversations.get(name).unwrap_or_else(|| unlabelled.of(name));
    let people = StandIns::new("Person", own.receipts.iter().map(|it| &it.person));

    let item = |own: &Item| Item { name: name_of(&own.name), qualifying: own.qualifying, ..Item::default() };
    let issued = |Issued { task, key }: &Issued| Issued {
        task: Task {
            id: tasks.of(&task.id),
            title: tasks.of(&task.id),
            marking: task.marking,
            items: task.items.iter().map(item).collect(),
            shares: task.shares.clone(),
            ..Task::default()
        },
        key: key.clone(),
    };
    let effort = |own: &Effort| Effort {
        conversation: name_of(&own.conversation),
        is_finished: own.is_finished,
        marks: own.marks,
        seconds: own.seconds,
        is_counted: own.is_counted,
    };
    let receipt = |own: &Receipt| Receipt {
        task_id: tasks.of(&own.task_id),
        task_title: tasks.of(&own.task_id),
        person: people.of(&own.person),
        annotator: own.annotator.clone(),
        saved: String::new(),
        share: own.share,
        efforts: own.efforts.iter().map(effort).collect(),
        qualifying: own.qualifying.as_ref().map(effort),
        qualifying_marks: own.qualifying_marks.clone(),
        is_waived: own.is_waived,
    };
    Collection { tasks: own.tasks.iter().map(issued).collect(), receipts: own.receipts.iter().map(receipt).collect() }
}
