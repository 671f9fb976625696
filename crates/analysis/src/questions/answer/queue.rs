//! What a reviewer has to decide, in one list over the whole corpus.

use std::ops::Range;

use crowdseg_core::consensus::MOST_IN_SMALL_CROWD;
use crowdseg_formats::{Kind, Table, row};

use super::disagreements;
use super::next_annotator::doubtful;
use super::types::{self, Segment};
use crate::columns::{CONTEXT, CONVERSATION, DECISION, JUDGED, NOTE, UTTERANCE, VOTES, columns, seconds};
use crate::questions::reference::places::Places;
use crate::words::{context, count};
use crate::{Analysis, Method, Scope};

impl Analysis {
    /// Whether the queue is the annotators' disagreements in every conversation.
    pub fn has_small_crowds(&self) -> bool {
        self.conversations().iter().all(|one| one.annotations.len() <= MOST_IN_SMALL_CROWD)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Question {
    /// Whether there is a boundary, and at which of these ascending sites.
    Place(Vec<u32>),
    /// The type of the segment with these utterances or bins.
    Type(Range<u32>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub conversation: usize,
    /// The likeliest site, or the segment's last utterance.
    pub utterance: u32,
    pub question: Question,
    pub is_open: bool,
    /// Lower ones come first. Equal ones are in the order of the corpus.
    rank: f64,
    /// For a type: what each annotator gave, and what the answer has.
    pub(crate) given: String,
    answer: Option<String>,
}

impl Entry {
    fn of_place(analysis: &Analysis, conversation: usize, utterance: u32, sites: Vec<u32>, rank: f64) -> Self {
        let name = &analysis.conversations()[conversation].name;
        let is_open = sites.iter().any(|&site| analysis.review().decision(name, site).is_none());
        Self {
            conversation,
            utterance,
            question: Question::Place(sites),
            is_open,
            rank,
            given: String::new(),
            answer: None,
        }
    }

    fn of_type(conversation: usize, segment: &Segment, rank: f64) -> Self {
        Self {
            conversation,
            utterance: segment.last(),
            question: Question::Type(segment.units.clone()),
            is_open: segment.chosen.is_none(),
            rank,
            given: Vec::from_iter(segment.given.iter().map(ToString::to_string)).join("; "),
            answer: segment.name().map(String::from),
        }
    }

    /// The first and last site, or the first and last utterance.
    pub fn ends(&self) -> [u32; 2] {
        match &self.question {
            Question::Place(sites) => [sites[0], sites[sites.len() - 1]],
            Question::Type(units) => [units.start, units.end - 1],
        }
    }

    pub fn is_of_type(&self) -> bool {
        matches!(self.question, Question::Type(_))
    }

    /// Whether an utterance lies between its ends.
    pub fn holds(&self, conversation: usize, utterance: u32) -> bool {
        let [first, last] = self.ends();
        self.conversation == conversation && (first..=last).contains(&utterance)
    }

    /// A segment's type comes after the places inside it and at its end, which may change it.
    fn order(&self) -> (f64, usize, u32, bool) {
        let [first, last] = self.ends();
        (self.rank, self.conversation, if self.is_of_type() { last } else { first }, self.is_of_type())
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Queue {
    pub entries: Vec<Entry>,
}

impl Queue {
    /// A small crowd's disagreements, as they come; and where the crowd is larger, the places whose `repeat` is nearest to
    /// even odds, and then the tied types.
    pub fn of_annotators(scope: &Scope) -> Self {
        let Scope { ref analysis, method, .. } = *scope;
        let has_types = analysis.has_types();
        let mut entries = Vec::new();
        for index in scope.range() {
            if analysis.conversations()[index].annotations.len() <= MOST_IN_SMALL_CROWD {
                let disputes = disagreements::of_place(analysis, index, method);
                if has_types {
                    let segments = disagreements::of_type(analysis, index, method, &disputes);
                    entries.extend(segments.iter().map(|segment| Entry::of_type(index, segment, 0.0)));
                }
                entries
                    .extend(disputes.into_iter().map(|one| Entry::of_place(analysis, index, one.lead, one.sites, 0.0)));
                continue;
            }
            for place in doubtful(analysis, index) {
                entries.push(Entry::of_place(
                    analysis,
                    index,
                    place.site,
                    vec![place.site],
                    (place.repeat - 0.5).abs(),
                ));
            }
            if has_types {
                let tied = analysis.segments(index, method).into_iter().filter(Segment::is_tied);
                entries.extend(tied.map(|segment| Entry::of_type(index, &segment, 1.0)));
            }
        }
        entries.sort_by(|a, b| {
            a.rank.total_cmp(&b.rank).then_with(|| a.order().partial_cmp(&b.order()).expect("no rank is NaN"))
        });
        Self { entries }
    }

    /// A reference's doubtful places, in the order of their table.
    pub fn of_reference(analysis: &Analysis, name: &str) -> Self {
        let places = (0_u32..).zip(Places::of(analysis, name).doubtful);
        let entries =
            places.map(|(rank, it)| Entry::of_place(analysis, it.conversation, it.site, vec![it.site], rank.into()));
        Self { entries: entries.collect() }
    }

    pub fn left(&self) -> usize {
        self.entries.iter().filter(|entry| entry.is_open).count()
    }

    /// The entry that a picked utterance is in: an open one if there is any, and a place before a type.
    pub fn at(&self, conversation: usize, utterance: u32) -> Option<&Entry> {
        let here = self.entries.iter().filter(|entry| entry.holds(conversation, utterance));
        here.min_by_key(|entry| (!entry.is_open, entry.is_of_type(), entry.utterance != utterance))
    }

    /// The first open entry from where one stood in this queue or an earlier one. Those that were skipped stay behind.
    pub fn next_from(&self, decided: &Entry) -> Option<&Entry> {
        let (rank, conversation, place, _) = decided.order();
        self.entries.iter().find(|entry| entry.is_open && entry.order() >= (rank, conversation, place, false))
    }

    /// The next open entry that lies elsewhere than the picked utterance, or with `back` the one before, going round.
    pub fn step(&self, conversation: usize, picked: Option<u32>, back: bool) -> Option<&Entry> {
        let current = picked.and_then(|utterance| self.at(conversation, utterance));
        let position = match current {
            Some(current) => self.entries.iter().position(|entry| entry == current)? + usize::from(!back),
            None => 0,
        };
        let (before, after) = self.entries.split_at(position);
        let is_elsewhere = |entry: &&Entry| (entry.conversation, Some(entry.utterance)) != (conversation, picked);
        let mut open = after.iter().chain(before).filter(|entry| entry.is_open).filter(is_elsewhere);
        if back { open.next_back() } else { open.next() }
    }

    /// What accepting, rejecting or clearing a site amounts to. The other sites of its entry that are still undecided are
    /// rejected with it, so that one decision settles one disagreement.
    pub fn rulings(
        &self,
        analysis: &Analysis,
        index: usize,
        site: u32,
        boundary: Option<bool>,
    ) -> Vec<(u32, Option<bool>)> {
        let here = self.entries.iter().filter(|entry| entry.holds(index, site) && !entry.is_of_type());
        let mut rulings = vec![(site, boundary)];
        let Some(Question::Place(sites)) = here.min_by_key(|entry| entry.utterance != site).map(|it| &it.question)
        else {
            return rulings;
        };
        for &other in sites.iter().filter(|&&other| other != site) {
            match (boundary, analysis.review().decision(&analysis.conversations()[index].name, other)) {
                (Some(_), None) => rulings.push((other, Some(false))),
                (None, Some(_)) => rulings.push((other, None)),
                _ => {}
            }
        }
        rulings
    }

    /// What moving a boundary amounts to. One that only the reviewer had put there leaves no rejection behind.
    pub fn moving(&self, scope: &Scope, from: u32, to: u32) -> Vec<(u32, Option<bool>)> {
        let Scope { ref analysis, method, .. } = *scope;
        let index = scope.index();
        let mut rulings = self.rulings(analysis, index, from, Some(false));
        let is_asked = self.entries.iter().any(|entry| entry.holds(index, from) && !entry.is_of_type());
        if !is_asked && analysis.accepts(index, method, from) != Some(true) {
            rulings[0].1 = None;
        }
        rulings.retain(|ruling| ruling.0 != to);
        rulings.push((to, Some(true)));
        rulings
    }
}

/// To be said with an export: a small crowd's open disagreements of place, and any tied types.
pub fn cautions(scope: &Scope) -> Vec<String> {
    let is_small =
        |entry: &&Entry| scope.analysis.conversations()[entry.conversation].annotations.len() <= MOST_IN_SMALL_CROWD;
    let queue = Queue::of_annotators(scope);
    let open = queue.entries.iter().filter(is_small).filter(|entry| entry.is_open && !entry.is_of_type()).count();
    let of_places = (open > 0).then(|| {
        format!(
            "You have not settled {} of place. There the export follows {}.",
            count(open, "disagreement"),
            scope.method.label()
        )
    });
    of_places.into_iter().chain(types::caution(&scope.analysis, scope.method)).collect()
}

/// The mean of the two HMMs' posteriors, or the one that is defined.
fn mean_posterior(analysis: &Analysis, index: usize, site: u32) -> f64 {
    let both: Vec<_> = [Method::DcdHmm, Method::IdHmm].iter().filter_map(|&m| analysis.posterior(index, m)).collect();
    both.iter().map(|posterior| posterior[site as usize]).sum::<f64>() / both.len().max(1) as f64
}

pub fn table(scope: &Scope) -> Table {
    let columns = columns(&[
        CONVERSATION,
        UTTERANCE,
        VOTES,
        JUDGED,
        ("consensus", "Consensus", Kind::YesNo),
        ("repeat", "Chance of being found again", Kind::Decimals(2)),
        ("mean_posterior", "Mean of the HMMs", Kind::Decimals(2)),
        ("final", "Both HMMs", Kind::YesNo),
        DECISION,
        NOTE,
        ("kind", "About", Kind::Text),
        ("from", "From", Kind::End(seconds("from_seconds", "From, s"))),
        ("to", "To", Kind::End(seconds("to_seconds", "To, s"))),
        ("types", "Types given", Kind::Note),
        ("type", "Type", Kind::Note),
        ("settled", "Settled", Kind::YesNo),
        CONTEXT,
    ]);
    let entries = Queue::of_annotators(scope).entries;
    let analysis = scope.analysis.clone();
    Table::lazy("queue", columns, entries.len(), move |at| {
        let entry = &entries[at];
        let index = entry.conversation;
        let conversation = &analysis.conversations()[index];
        let site = Some(entry.utterance).filter(|&site| site < conversation.sites());
        let votes = site.map(|site| analysis.votes(index)[site as usize]);
        let [first, last] = entry.ends();
        row![
            &*conversation.name,
            entry.utterance + 1,
            votes.map(|votes| votes.marks),
            votes.map(|votes| votes.judged),
            site.and_then(|site| analysis.accepts(index, Method::Consensus, site)),
            site.and_then(|site| analysis.probability(index, Method::Consensus, site)),
            site.map(|site| mean_posterior(&analysis, index, site)),
            site.and_then(|site| analysis.accepts(index, Method::Final, site)),
            analysis.review().decision(&conversation.name, entry.utterance),
            analysis.review().note(&conversation.name, entry.utterance),
            if entry.is_of_type() { "type" } else { "place" },
            first + 1,
            last + 1,
            &*entry.given,
            entry.answer.as_deref(),
            !entry.is_open,
            context(conversation, entry.utterance),
        ]
    })
}
