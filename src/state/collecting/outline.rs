//! A plan applied to the materials: the task that comes of it, and what to tell its owner.

use std::collections::{BTreeMap, BTreeSet};

use crowdseg_analysis::words::{count, list};
use crowdseg_core::collection::{Issued, Item, Marking, Recording, Task};
use crowdseg_formats::collect::{MOST_SHARES, deal, share_count};

use super::materials::Material;
use super::plan::{Delivery, Plan, checked};
use crate::state::document::Bytes;

/// The most that goes inside a page, which a phone must hold in memory several times over.
const MOST_MEGABYTES_INSIDE: f64 = 50.0;

const TICK_INSTRUCTION: &str = "Divide the conversation into segments, so that in each the speakers are doing one \
                                thing. Tick the last utterance of each segment.";
const PRESS_INSTRUCTION: &str =
    "Play the recording. Press whenever you feel that one meaningful unit has ended and another begins.";

#[derive(Clone, PartialEq)]
pub struct Outline<C> {
    pub plan: Plan,
    pub marking: Marking,
    /// Those that can be marked in that way, chosen or not.
    pub suitable: Vec<Material<C>>,
    unsuitable: Vec<Material<C>>,
}

impl<C: Bytes> Outline<C> {
    pub fn new(plan: Plan, materials: &[Material<C>]) -> Self {
        let can = |marking: &Marking| materials.iter().any(|material| material.suits(*marking));
        let marking = plan.marking.or([Marking::Ticks, Marking::Presses].into_iter().find(can)).unwrap_or_default();
        let (suitable, unsuitable) = materials.iter().cloned().partition(|it| it.suits(marking));
        Self { plan, marking, suitable, unsuitable }
    }

    pub fn instructions(&self) -> String {
        let usual = if self.marking == Marking::Ticks { TICK_INSTRUCTION } else { PRESS_INSTRUCTION };
        let more = if self.plan.asks_descriptions { " Say in a few words what happens in each." } else { "" };
        self.plan.instructions.clone().unwrap_or_else(|| format!("{usual}{more}"))
    }

    pub fn qualifying(&self) -> Option<&Material<C>> {
        self.suitable.iter().find(|material| Some(material.name()) == self.plan.qualifying.as_deref())
    }

    /// Those that could be marked for the corpus.
    pub fn candidates(&self) -> impl Iterator<Item = &Material<C>> {
        self.suitable.iter().filter(|material| Some(material.name()) != self.plan.qualifying.as_deref())
    }

    pub fn chosen(&self) -> impl Iterator<Item = &Material<C>> {
        self.candidates().filter(|material| !self.plan.left_out.contains(material.name()))
    }

    fn items(&self) -> impl Iterator<Item = &Material<C>> {
        self.qualifying().into_iter().chain(self.chosen())
    }

    pub fn delivery(&self) -> Delivery {
        let is_needed = self.marking == Marking::Presses && self.plan.delivery == Delivery::Omitted;
        if is_needed { Delivery::Inside } else { self.plan.delivery }
    }

    /// The recordings that the task plays, by name.
    pub fn recordings(&self) -> BTreeMap<String, C> {
        let played = self.items().filter(|_| self.delivery() != Delivery::Omitted);
        played.filter_map(|material| material.recording.clone()).collect()
    }

    /// Asks for the recordings that the task would play, and that are no longer here.
    pub fn missing_recordings(&self) -> Option<String> {
        let wanted = |material: &&Material<C>| !self.plan.left_out.contains(material.name());
        // Without its recording, a conversation is not even on offer for presses.
        let unoffered = self.unsuitable.iter().filter(|_| self.marking == Marking::Presses);
        let is_needed = |material: &&Material<C>| {
            self.suitable.is_empty() || Some(material.name()) == self.plan.qualifying.as_deref()
        };
        let needed = self.items().chain(unoffered.filter(wanted).filter(is_needed));
        let missing = BTreeSet::from_iter(needed.filter_map(|material| material.missing.as_ref()));
        if missing.is_empty() || self.delivery() == Delivery::Omitted {
            return None;
        }
        let instead = if self.marking == Marking::Ticks { ", or set Recordings to “Left out”" } else { "" };
        let files = list(&Vec::from_iter(missing), 3);
        Some(format!(
            "The app does not keep recordings after a reload, and this task needs {files}. Add the \
                recordings again{instead}."
        ))
    }

    fn megabytes(&self) -> f64 {
        self.recordings().values().map(Bytes::size).sum::<f64>() / 1e6
    }

    pub fn holds_recordings(&self) -> bool {
        self.delivery() == Delivery::Inside && self.megabytes() <= MOST_MEGABYTES_INSIDE
    }

    /// The most conversations for one person, if that is fewer than there are.
    fn most_each(&self) -> Option<usize> {
        self.plan.most_each.filter(|&most| most < self.chosen().count())
    }

    /// Who does how much.
    pub fn dealing(&self) -> String {
        let conversations = self.chosen().count();
        let Some(most) = self.most_each() else {
            return format!("Everyone who gets the page marks {}.", count(conversations, "item"));
        };
        let annotators = self.plan.annotators;
        let shares = share_count(conversations, annotators, most).max(1);
        let places = conversations.saturating_mul(annotators);
        let fewest = if places.is_multiple_of(shares) { String::new() } else { format!("{} or ", places / shares) };
        format!(
            "That makes {} of {fewest}{}, so that each item gets {}. Give each person the number of a share.",
            count(shares, "share"),
            count(places.div_ceil(shares), "item"),
            count(annotators, "annotator"),
        )
    }

    /// How the recordings will travel, if there are any.
    pub fn travel(&self) -> Option<String> {
        let megabytes = Some(self.megabytes()).filter(|_| !self.recordings().is_empty())?;
        let beside = "Send them along with the page, which asks each annotator to open them.";
        // Base64 takes four letters for three bytes.
        let added = megabytes * 4.0 / 3.0;
        let mail = if added > 18.0 { " That is more than most email takes, so share it as a link." } else { "" };
        Some(match self.delivery() {
            _ if self.holds_recordings() => format!("The recordings add {:.1} MB to the page.{mail}", added.max(0.1)),
            Delivery::Inside => {
                format!("The recordings are over the {MOST_MEGABYTES_INSIDE} MB that go inside a page. {beside}")
            }
            _ => format!("The recordings stay outside the page. {beside}"),
        })
    }

    /// What will be missing from the task.
    pub fn cautions(&self) -> Vec<String> {
        let lack = match self.marking {
            Marking::Ticks => "a transcript of two lines or more",
            Marking::Presses => "a recording of the same name, or times in the transcript",
        };
        let mut cautions = Vec::new();
        if !self.unsuitable.is_empty() {
            cautions.push(format!(
                "The task cannot include {}, because each item needs {lack}.",
                list(&Vec::from_iter(self.unsuitable.iter().map(Material::name)), 3)
            ));
        }
        if let Some(name) = self.plan.qualifying.as_ref().filter(|_| self.qualifying().is_none()) {
            cautions.push(format!("The task cannot include {name}, so it has no qualifying item."));
        }
        let silent = Vec::from_iter(
            self.items().filter(|it| it.recording.is_none() && it.missing.is_none()).map(Material::name),
        );
        if !silent.is_empty() && !self.recordings().is_empty() {
            cautions.push(format!("No recording is named after {}.", list(&silent, 3)));
        }
        cautions
    }

    /// The task, given how many seconds each recording lasts; or in sentences why it cannot be made.
    pub fn issue(&self, seconds: &BTreeMap<String, f64>) -> Result<Issued, String> {
        self.missing_recordings().map_or(Ok(()), Err)?;
        if let Some(file) = self.recordings().keys().find(|file| file.contains('/') && !self.holds_recordings()) {
            return Err(format!("Annotators could not tell {file} from another recording of that name. Rename one."));
        }
        let item = |material: &Material<C>| {
            let recording =
                |(file, _): &(String, C)| Some(Recording { file: file.clone(), seconds: *seconds.get(file)? });
            Item {
                name: material.name().into(),
                utterances: if self.marking == Marking::Ticks { material.lines().into() } else { Default::default() },
                recording: material.recording.as_ref().and_then(recording),
                qualifying: Some(material.name()) == self.plan.qualifying.as_deref(),
            }
        };
        let mut task = Task {
            title: Some(self.plan.title.trim()).filter(|title| !title.is_empty()).unwrap_or("Segmentation task").into(),
            instructions: self.instructions(),
            marking: self.marking,
            asks_descriptions: self.plan.asks_descriptions,
            items: self.items().map(item).collect(),
            ..Task::default()
        };
        let utterances = self.qualifying().map(|material| material.conversation.transcript.len());
        let key = utterances.map(|utterances| self.plan.answer_key(self.marking, utterances)).transpose()?;
        // The limits come before the dealing, which takes long on what is far past them.
        checked(task.clone(), key.clone())?;
        task.shares = self.shares()?;
        checked(task, key)
    }

    /// How the typed key is read, or why it cannot be.
    pub fn key_as_read(&self) -> String {
        match self.plan.key_marks(self.marking) {
            Err(why) => why,
            Ok(marks) if marks.is_empty() => String::new(),
            Ok(marks) if self.marking == Marking::Ticks => {
                let places = Vec::from_iter(marks.iter().map(f64::to_string));
                format!("Read as {}, after {}.", count(marks.len(), "mark"), list(&places, usize::MAX))
            }
            Ok(marks) => {
                let times = Vec::from_iter(marks.iter().map(|seconds| format!("{seconds} s")));
                format!("Read as {}, at {}.", count(marks.len(), "mark"), list(&times, usize::MAX))
            }
        }
    }

    fn shares(&self) -> Result<Vec<Vec<usize>>, String> {
        let Some(most) = self.most_each() else { return Ok(Vec::new()) };
        let conversations = self.chosen().count();
        if share_count(conversations, self.plan.annotators, most) > MOST_SHARES {
            let limit = count(MOST_SHARES, "share");
            return Err(format!(
                "A task has at most {limit}. Give each person more items, or each item fewer annotators."
            ));
        }
        let mut shares = deal(conversations, self.plan.annotators, most);
        // The qualifying conversation is the first item.
        shares.iter_mut().flatten().for_each(|item| *item += usize::from(self.qualifying().is_some()));
        Ok(shares)
    }
}
