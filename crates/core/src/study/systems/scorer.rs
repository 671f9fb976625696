//! Everyone's matches with one kind of target, on the conversations that a system did.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::Against;
use super::tally::Tally;
use crate::agreement::{Pair, marks_within, near_pairs};
use crate::chance::Matches;
use crate::jackknife::Doubt;
use crate::study::Others;
use crate::study::pairs::{MOST_COMPARED, sample};
use crate::summary::Summary;
use crate::{Annotation, Conversation, Corpus, Near, Progress, consensus, exact};

/// With fewer conversations than this, the parts that are left out in turn are stretches of them.
const FEWEST_CONVERSATIONS: usize = 5;
const STRETCHES: usize = 8;
/// The annotators' own Pk, WindowDiff and B come from at most this many of them in a conversation.
const MOST_IN_PAIRS: usize = 40;

#[derive(Clone, Copy)]
pub(super) enum Entrant<'a> {
    Person(&'a str),
    System(&'a str),
    MeanAnnotator,
}

/// Something to score against, and the annotator whose own labels it is.
pub(super) struct Target<'a> {
    pub labels: Cow<'a, Annotation>,
    owner: Option<&'a str>,
}

/// One segmentation against the targets of its conversation.
#[derive(Default)]
struct Row<'a> {
    stretches: [Matches; STRETCHES],
    by_owner: Vec<(&'a str, Matches)>,
}

pub(super) struct Item<'a> {
    pub conversation: &'a Conversation,
    pub near: u32,
    /// What a system is scored against.
    pub targets: Vec<Target<'a>>,
    /// The annotators who set the standard: not the copies, the guessers or those who lag.
    standard: Vec<&'a str>,
    people: BTreeMap<&'a str, Row<'a>>,
    systems: BTreeMap<&'a str, Row<'a>>,
    annotators_pair: Pair,
}

pub(super) struct Scorer<'a> {
    pub items: Vec<Item<'a>>,
}

impl<'a> Item<'a> {
    fn new(
        conversation: &'a Conversation,
        against: &Against,
        model: &consensus::Model,
        others: Option<&'a Others>,
        near: u32,
    ) -> Self {
        let counts = |&position: &usize| {
            let account = model.crowd.account(&conversation.annotations[position].annotator);
            !account.is_guesser && account.copy_of.is_none() && account.lag == 0
        };
        let standard = Vec::from_iter(sample(conversation, usize::MAX).into_iter().filter(counts).take(MOST_COMPARED));
        let people = || standard.iter().map(|&position| &conversation.annotations[position]);
        let open = |labels: &'a Annotation, owner| Target { labels: labels.without(&conversation.known), owner };
        let targets = match against {
            Against::Annotators => people().map(|one| open(one, Some(&one.annotator))).collect(),
            Against::Consensus => {
                vec![Target {
                    labels: Cow::Owned(Others::labels(conversation, &model.infer(conversation))),
                    owner: None,
                }]
            }
            Against::Reference(name) => {
                conversation.references.iter().filter(|one| one.annotator == *name).map(|one| open(one, None)).collect()
            }
        };
        let mut item = Self {
            conversation,
            near,
            targets,
            standard: people().map(|one| one.annotator.as_str()).collect(),
            people: BTreeMap::new(),
            systems: BTreeMap::new(),
            annotators_pair: Pair::default(),
        };
        for (position, one) in conversation.annotations.iter().enumerate() {
            // Nobody is scored against what they had a part in.
            let consensus_of_others = others.map(|all| Target { labels: Cow::Borrowed(all.of(position)), owner: None });
            let targets = if *against == Against::Consensus { consensus_of_others.as_slice() } else { &item.targets };
            let targets = Vec::from_iter(targets.iter().filter(|target| target.owner != Some(&one.annotator)));
            if standard.iter().take(MOST_IN_PAIRS).any(|&other| other == position) {
                for target in targets.iter().take(MOST_IN_PAIRS) {
                    item.annotators_pair += Pair::of(&target.labels, one, conversation.utterances);
                }
            }
            let row = item.row(one, &targets);
            item.people.insert(&one.annotator, row);
        }
        for one in &conversation.systems {
            let row = item.row(one, &Vec::from_iter(&item.targets));
            item.systems.insert(&one.annotator, row);
        }
        item
    }

    fn row(&self, own: &Annotation, targets: &[&Target<'a>]) -> Row<'a> {
        let stretch = |site: u32| site as usize * STRETCHES / self.conversation.sites() as usize;
        let mut row = Row::default();
        for target in targets {
            let whole = Matches::of(own, &target.labels, self.near, Matches::shifts_in_crowd(self.targets.len()));
            row.by_owner.extend(target.owner.map(|owner| (owner, whole)));
            let marks = marks_within(own, &target.labels);
            let boundaries = marks_within(&target.labels, own);
            for &site in marks.iter().chain(boundaries.iter()) {
                row.stretches[stretch(site)] +=
                    Matches { pairs: 0.0, by_chance: exact::rounded(whole.by_chance / whole.marks), marks: 1.0 };
            }
            for (mark, boundary) in near_pairs(&marks, &boundaries, self.near) {
                row.stretches[stretch(mark)].pairs += 0.5;
                row.stretches[stretch(boundary)].pairs += 0.5;
            }
        }
        row
    }

    /// An entrant's rows, each with the annotator without whom it would be gone.
    fn rows(&self, entrant: Entrant) -> Vec<(Option<&'a str>, &Row<'a>)> {
        match entrant {
            Entrant::Person(name) => Vec::from_iter(self.people.get(name).map(|row| (None, row))),
            Entrant::System(name) => Vec::from_iter(self.systems.get(name).map(|row| (None, row))),
            Entrant::MeanAnnotator => self.standard.iter().map(|&name| (Some(name), &self.people[name])).collect(),
        }
    }
}

impl<'a> Scorer<'a> {
    /// `others` is read only against the consensus.
    pub(super) fn new(
        corpus: &'a Corpus,
        against: &Against,
        model: &consensus::Model,
        others: &'a [Others],
        near: Near,
        progress: Progress,
    ) -> Self {
        let mut items = Vec::new();
        for (done, conversation) in corpus.conversations.iter().enumerate() {
            progress(done as f64 / corpus.conversations.len() as f64);
            if !conversation.systems.is_empty() {
                items.push(Item::new(conversation, against, model, others.get(done), near.steps(conversation)));
            }
        }
        items.retain(|item| item.targets.iter().any(|target| !target.labels.judged.is_empty()));
        Self { items }
    }

    /// The positions of the items that an entrant did.
    pub(super) fn items_of(&self, entrant: Entrant) -> Vec<usize> {
        (0..self.items.len()).filter(|&item| !self.items[item].rows(entrant).is_empty()).collect()
    }

    pub(super) fn tally(&self, entrant: Entrant, items: &[usize]) -> Tally<'a> {
        let mut tally = Tally::default();
        for &item in items {
            let mut stretches = [Matches::default(); STRETCHES];
            for (person, row) in self.items[item].rows(entrant) {
                stretches.iter_mut().zip(row.stretches).for_each(|(sum, stretch)| *sum += stretch);
                let own = person.map(|person| (person, row.stretches.into_iter().sum()));
                for (name, matches) in row.by_owner.iter().copied().chain(own) {
                    *tally.people.entry(name).or_default() += matches;
                }
            }
            let whole = stretches.into_iter().sum();
            tally.total += whole;
            if items.len() < FEWEST_CONVERSATIONS { tally.parts.extend(stretches) } else { tally.parts.push(whole) }
        }
        tally
    }

    /// The variance between annotators' true parts above chance. What someone gains on the mean annotator in the odd
    /// stretches and in the even ones has only their skill in common, so that is the covariance of the two.
    pub(super) fn spread_of_people(&self, items: &[usize]) -> Option<Doubt> {
        let halves = |row: &Row| [0, 1].map(|start| row.stretches.into_iter().skip(start).step_by(2).sum::<Matches>());
        let mut people = BTreeMap::<&str, [[Matches; 2]; 2]>::new();
        for item in items.iter().map(|&item| &self.items[item]) {
            let all =
                [0, 1].map(|half| item.standard.iter().map(|name| halves(&item.people[name])[half]).sum::<Matches>());
            for &name in &item.standard {
                let sums = people.entry(name).or_default();
                for (half, [own, mean]) in sums.iter_mut().enumerate() {
                    *own += halves(&item.people[name])[half];
                    *mean += all[half];
                }
            }
        }
        let gain = |[own, mean]: [Matches; 2]| Some(own.above_chance()? - mean.above_chance()?);
        let products = Summary::of(people.into_values().filter_map(|[even, odd]| Some(gain(even)? * gain(odd)?)))?;
        let count = products.count as f64;
        (products.count > 1).then(|| Doubt::new(products.mean.max(0.0) * count / (count - 1.0), products.count))
    }

    /// The counts behind Pk, WindowDiff and B: a system's, and the annotators' on the same conversations.
    pub(super) fn pairs(&self, system: &str, items: &[usize]) -> [Pair; 2] {
        let mut own = Pair::default();
        let mut annotators = Pair::default();
        for Item { conversation, targets, annotators_pair, .. } in items.iter().map(|&item| &self.items[item]) {
            for labels in conversation.systems.iter().filter(|one| one.annotator == system) {
                targets.iter().for_each(|target| own += Pair::of(&target.labels, labels, conversation.utterances));
            }
            annotators += *annotators_pair;
        }
        [own, annotators]
    }
}
