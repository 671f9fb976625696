//! Conversations, and what each annotator said about them.
//!
//! These types are stored in project files as they are: a new field needs `#[serde(default)]`.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::collection::Collection;
use crate::names::natural_order;
use crate::{TimedMark, Timeline};

/// Conversations in the natural order of their names, which are distinct. Cheap to clone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Corpus {
    /// Shared, so that an edit copies only the conversation that it touches.
    pub conversations: Vec<Arc<Conversation>>,
    /// What is known of the annotators, by name and then by attribute. Each value of an attribute is a group.
    #[serde(default)]
    pub attributes: Arc<BTreeMap<String, BTreeMap<String, String>>>,
    /// The tasks and answers that any of the labels came from.
    #[serde(default)]
    pub collection: Arc<Collection>,
    /// What its files call a conversation and an utterance.
    #[serde(default)]
    pub nouns: crate::Nouns,
}

impl Corpus {
    /// Puts conversations and their annotators in order, so that no result depends on the order of the input.
    pub fn new(conversations: impl IntoIterator<Item = Conversation>) -> Self {
        let sorted = |mut conversation: Conversation| {
            conversation.sort_annotators();
            Arc::new(conversation)
        };
        let mut conversations: Vec<_> = conversations.into_iter().map(sorted).collect();
        conversations.sort_by(|a, b| natural_order(&a.name, &b.name));
        Self { conversations, ..Self::default() }
    }

    /// The position of the conversation with this name.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.conversations.binary_search_by(|conversation| natural_order(&conversation.name, name)).ok()
    }

    /// Every voter's annotation, conversation by conversation.
    pub fn annotations(&self) -> impl Iterator<Item = &Annotation> {
        self.conversations.iter().flat_map(|conversation| &conversation.annotations)
    }

    /// The names of everyone who votes, in natural order.
    pub fn annotators(&self) -> Vec<&str> {
        distinct_names(self.annotations())
    }

    /// The names of the reference segmentations, in natural order.
    pub fn references(&self) -> Vec<&str> {
        distinct_names(self.conversations.iter().flat_map(|conversation| &conversation.references))
    }

    /// The names of the automatic segmenters, in natural order.
    pub fn systems(&self) -> Vec<&str> {
        distinct_names(self.conversations.iter().flat_map(|conversation| &conversation.systems))
    }

    /// The names of voters, references and systems together, in natural order.
    pub fn names(&self) -> Vec<&str> {
        distinct_names(self.conversations.iter().flat_map(|conversation| conversation.everyone()))
    }

    /// How many labels the voters gave.
    pub fn labels(&self) -> u64 {
        self.annotations().map(|annotation| u64::from(annotation.judged_sites())).sum()
    }
}

fn distinct_names<'a>(annotations: impl Iterator<Item = &'a Annotation>) -> Vec<&'a str> {
    // Each conversation has them in order already, which leaves the sort little to do.
    let mut seen = HashSet::new();
    let mut names: Vec<_> = annotations.map(|one| one.annotator.as_str()).filter(|&name| seen.insert(name)).collect();
    names.sort_by(|a, b| natural_order(a, b));
    names
}

/// One conversation or text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Conversation {
    /// Its name.
    pub name: String,
    /// How many utterances it has, or on a time axis how many bins: at least one.
    pub utterances: u32,
    /// The voters, in the natural order of their names.
    pub annotations: Vec<Annotation>,
    /// Segmentations that are scored against and do not vote, in the same order.
    pub references: Vec<Annotation>,
    /// An entry for each utterance, or empty.
    pub transcript: Vec<Utterance>,
    /// The coding of referential noun phrases, in the order of the clauses, or empty.
    pub noun_phrases: Vec<NounPhrase>,
    /// Automatic segmenters, which are scored and do not vote, in the natural order of their names.
    #[serde(default)]
    pub systems: Vec<Annotation>,
    /// Its duration and bins, where its axis is time.
    #[serde(default)]
    pub timeline: Option<Timeline>,
    /// What was segmented, where this is one of its conditions; else empty.
    #[serde(default)]
    pub stimulus: String,
    /// What sets this pass over the stimulus apart from others, such as `grain` and `coarse`.
    #[serde(default)]
    pub conditions: BTreeMap<String, String>,
    /// Labels that are taken as true. Every E step holds them, and they are never scored.
    #[serde(default)]
    pub known: Annotation,
}

impl Conversation {
    /// A conversation with labels alone.
    pub fn new(name: impl Into<String>, utterances: u32, annotations: Vec<Annotation>) -> Self {
        let mut conversation = Self { name: name.into(), utterances, annotations, ..Self::default() };
        conversation.sort_annotators();
        conversation
    }

    /// All that the models read of it, with other voters: no text, references or systems.
    pub fn with_voters(&self, annotations: Vec<Annotation>) -> Self {
        Self {
            timeline: self.timeline,
            conditions: self.conditions.clone(),
            known: self.known.clone(),
            ..Self::new(&self.name, self.utterances, annotations)
        }
    }

    /// A copy without its transcript and noun phrases, which can be most of its size.
    pub fn without_text(self: &Arc<Self>) -> Arc<Self> {
        if self.transcript.is_empty() && self.noun_phrases.is_empty() {
            return self.clone();
        }
        Arc::new(Self {
            references: self.references.clone(),
            systems: self.systems.clone(),
            stimulus: self.stimulus.clone(),
            ..self.with_voters(self.annotations.clone())
        })
    }

    /// The voters, the references and the systems.
    pub fn everyone(&self) -> impl Iterator<Item = &Annotation> + Clone {
        self.annotations.iter().chain(&self.references).chain(&self.systems)
    }

    /// The annotations of [`everyone`](Self::everyone), to change.
    pub fn everyone_mut(&mut self) -> impl Iterator<Item = &mut Annotation> {
        self.annotations.iter_mut().chain(&mut self.references).chain(&mut self.systems)
    }

    /// Restores the order of voters, references and systems after a change.
    pub fn sort_annotators(&mut self) {
        for group in [&mut self.annotations, &mut self.references, &mut self.systems] {
            group.sort_by(|a, b| natural_order(&a.annotator, &b.annotator));
        }
    }

    /// How many places could hold a boundary. The last utterance always ends a segment, so it has no site.
    pub fn sites(&self) -> u32 {
        self.utterances.saturating_sub(1)
    }

    /// Whether its axis is time, or a voter gave their marks as times beside a transcript.
    pub fn has_timed_marks(&self) -> bool {
        self.timeline.is_some() || self.annotations.iter().any(|annotation| !annotation.times.is_empty())
    }

    /// When a site is, on a time axis or after an utterance with times.
    pub fn seconds(&self, site: u32) -> Option<f64> {
        if let Some(timeline) = self.timeline {
            return Some(timeline.seconds(site));
        }
        let next_start = || self.transcript.get(site as usize + 1)?.start;
        self.transcript.get(site as usize)?.end.or_else(next_start)
    }

    /// When an utterance or a bin starts.
    pub fn start(&self, utterance: u32) -> Option<f64> {
        match self.timeline {
            Some(timeline) => Some(utterance.checked_sub(1).map_or(0.0, |before| timeline.seconds(before))),
            None => self.transcript.get(utterance as usize)?.start,
        }
    }

    /// The tally at each site.
    pub fn votes(&self) -> Vec<Votes> {
        let mut votes = vec![Votes::default(); self.sites() as usize];
        for annotation in &self.annotations {
            for range in &annotation.judged {
                votes[range.start as usize..range.end as usize].iter_mut().for_each(|site| site.judged += 1);
            }
            annotation.marks.iter().for_each(|&site| votes[site as usize].marks += 1);
        }
        votes
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Votes {
    pub marks: u32,
    pub judged: u32,
}

impl Votes {
    /// Marks / judged, and 0 where nobody judged.
    pub fn share(self) -> f64 {
        f64::from(self.marks) / f64::from(self.judged.max(1))
    }

    pub fn is_tie(self) -> bool {
        self.marks > 0 && 2 * self.marks == self.judged
    }

    /// Whether at least half marked it: the 2015 paper's majority, in which a tie is a boundary.
    pub fn is_majority(self) -> bool {
        self.marks > 0 && 2 * self.marks >= self.judged
    }
}

/// One annotator's labels on one conversation.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Annotation {
    /// The annotator's name.
    pub annotator: String,
    /// The sites labelled 1, ascending, all within `judged`.
    #[serde(with = "crate::packed")]
    pub marks: Vec<u32>,
    /// The sites that have a label: ascending ranges that are not empty and do not touch.
    pub judged: Vec<Range<u32>>,
    /// The annotator's words for a segment, by its last utterance.
    pub descriptions: BTreeMap<u32, String>,
    /// The marks as given, ascending, where those were times; else empty. Their sites are `marks`.
    #[serde(default)]
    pub times: Vec<TimedMark>,
    /// The type of a segment, such as `chorus`, by its last utterance.
    #[serde(default)]
    pub types: BTreeMap<u32, String>,
}

impl Annotation {
    /// An annotator who judged all of `sites` sites. Marks may come in any order; any past the last site are dropped.
    pub fn complete(annotator: impl Into<String>, sites: u32, marks: impl IntoIterator<Item = u32>) -> Self {
        let mut marks: Vec<u32> = marks.into_iter().filter(|&site| site < sites).collect();
        marks.sort();
        marks.dedup();
        let judged = (sites > 0).then_some(0..sites).into_iter().collect();
        Self { annotator: annotator.into(), marks, judged, ..Self::default() }
    }

    /// An annotator with one label for each site in turn, `None` where unjudged.
    ///
    /// ```
    /// let annotation = crowdseg_core::Annotation::from_labels("A", [Some(false), None, Some(true)]);
    /// assert_eq!((annotation.marks, annotation.judged), (vec![2], vec![0..1, 2..3]));
    /// ```
    pub fn from_labels(annotator: impl Into<String>, labels: impl IntoIterator<Item = Option<bool>>) -> Self {
        Self::from_sites(annotator, (0..).zip(labels).filter_map(|(site, label)| Some((site, label?))))
    }

    /// An annotator with the given labels, whose sites must be strictly ascending.
    pub fn from_sites(annotator: impl Into<String>, labels: impl IntoIterator<Item = (u32, bool)>) -> Self {
        let mut annotation = Self { annotator: annotator.into(), ..Self::default() };
        for (site, marked) in labels {
            match annotation.judged.last_mut() {
                Some(range) if range.end == site => range.end += 1,
                _ => annotation.judged.push(site..site + 1),
            }
            if marked {
                annotation.marks.push(site);
            }
        }
        annotation
    }

    /// The label at a site, `None` where unjudged.
    pub fn label(&self, site: u32) -> Option<bool> {
        let range = self.judged.get(self.judged.partition_point(|range| range.end <= site))?;
        range.contains(&site).then(|| self.marks.binary_search(&site).is_ok())
    }

    /// Each judged site with its label, ascending.
    pub fn labels(&self) -> impl Iterator<Item = (u32, bool)> + '_ {
        let mut marks = self.marks.iter().peekable();
        self.judged.iter().cloned().flatten().map(move |site| (site, marks.next_if_eq(&&site).is_some()))
    }

    /// These labels, with the sites that `other` judged made unjudged.
    pub fn without(&self, other: &Self) -> Cow<'_, Self> {
        if other.judged.is_empty() {
            return Cow::Borrowed(self);
        }
        Cow::Owned(self.keeping(|site| other.label(site).is_none()))
    }

    /// These labels and their times, on only some of the sites.
    pub fn keeping(&self, is_kept: impl Fn(u32) -> bool) -> Self {
        let times = self.times.iter().copied().filter(|mark| is_kept(mark.site)).collect();
        Self { times, ..Self::from_sites(&self.annotator, self.labels().filter(|&(site, _)| is_kept(site))) }
    }

    /// The utterances of each segment that has a type, ascending.
    pub fn typed_segments(&self) -> impl Iterator<Item = (Range<u32>, &str)> {
        let mut reached = 0;
        self.types.iter().map(move |(&last, name)| {
            let mark_before = self.marks[..self.marks.partition_point(|&mark| mark < last)].last();
            let first = mark_before.map_or(0, |mark| mark + 1).max(reached);
            reached = last + 1;
            (first..reached, name.as_str())
        })
    }

    /// How many marks were made. Two presses in one bin are two.
    pub fn marks_as_given(&self) -> usize {
        self.times.len().max(self.marks.len())
    }

    /// How many sites have a label.
    pub fn judged_sites(&self) -> u32 {
        self.judged.iter().map(|range| range.end - range.start).sum()
    }

    /// Whether all of a conversation's `sites` sites have a label.
    pub fn is_complete(&self, sites: u32) -> bool {
        self.judged_sites() == sites
    }
}

/// What is known about one utterance. Empty text means unknown; times are finite, in seconds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Utterance {
    /// Its name in the source, such as `3.1`, where that is not its number.
    pub id: String,
    /// Who spoke.
    pub speaker: String,
    /// What was said.
    pub text: String,
    /// When it starts.
    pub start: Option<f64>,
    /// When it ends.
    pub end: Option<f64>,
    /// The length of the pause before it, where the source states one.
    pub pause: Option<f64>,
    /// Whether it is a word that opens a new sentence, where the source says so.
    #[serde(default)]
    pub opens_sentence: bool,
}

/// One row of Passonneau & Litman's coding. A clause with no noun phrase is one row with no referent.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct NounPhrase {
    /// The clause's name. The rows of a clause stand together.
    pub clause: String,
    /// The utterance in which the phrase occurs.
    pub utterance: u32,
    /// Its words.
    pub text: String,
    /// What it refers to; empty for none.
    pub referent: String,
    /// The referents that it is inferable from.
    pub related: Vec<String>,
    /// Whether it is a third-person definite pronoun, where the coding says so. Otherwise its words decide.
    pub pronoun: Option<bool>,
}
