//! Automatic segmenters, scored as people are.
//!
//! Marking often buys matches, so every verdict goes by the part of near F1 that is above chance.

mod grid;
mod scorer;
mod tally;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::scorer::{Entrant, Scorer};
use self::tally::{Tally, jackknife};
use super::{Estimate, Others};
use crate::agreement::Pair;
use crate::chance::Matches;
use crate::jackknife::Doubt;
use crate::{Corpus, Near, Progress, consensus};

/// Two scores are alike if their difference is shown to be less than this.
pub const MARGIN: f64 = 0.05;
/// Beyond this many systems, only the best are compared with each other.
pub(crate) const MOST_PAIRED: usize = 12;

/// What is scored against.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Against {
    /// Each annotator, but for oneself and for any who copy, guess or lag.
    Annotators,
    /// The consensus; for a person, that of the others.
    Consensus,
    /// The reference of this name.
    Reference(String),
}

impl Against {
    pub fn name(&self) -> &str {
        match self {
            Self::Annotators => "annotators",
            Self::Consensus => "consensus",
            Self::Reference(name) => name,
        }
    }
}

/// Everyone's scores against one thing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ranking {
    pub against: Against,
    /// The one that leads the annotators most, on its own conversations, comes first.
    pub systems: Vec<System>,
    /// Each annotator's name and score.
    pub people: Vec<(String, Score)>,
    /// The mean annotator, on every conversation that a system did.
    pub annotators: Matches,
    /// How many conversations those are.
    pub conversations: usize,
    /// Each pair of systems, in their order.
    pub duels: Vec<Duel>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub near_f1: Estimate,
    /// The near F1 of the same marks shifted.
    pub chance: f64,
    pub above_chance: Option<Estimate>,
}

/// One system, on the conversations that it segmented.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct System {
    pub name: String,
    pub conversations: usize,
    pub score: Score,
    /// The mean annotator, on the same conversations.
    pub annotators: Matches,
    /// Its part above chance minus theirs. The interval allows for how much people differ among themselves.
    pub lead: Option<Lead>,
    /// The best that cutting at regular steps does there.
    pub grid: Option<Grid>,
    /// The counts behind its Pk, WindowDiff and B.
    pub pair: Pair,
    /// The annotators'.
    pub annotators_pair: Pair,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grid {
    /// In sites of the conversations' own grids.
    pub every: u32,
    pub near_f1: f64,
}

/// Two systems, on the conversations that both segmented.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Duel {
    pub names: [String; 2],
    /// The first's part above chance minus the second's.
    pub lead: Lead,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lead {
    pub difference: Estimate,
    pub rating: Rating,
}

/// What a paired difference shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rating {
    /// Its interval is above 0.
    Better,
    /// Its interval is below 0.
    Worse,
    /// Its interval holds 0, both beat chance, and it is shown to fall short by less than [`MARGIN`], or than the
    /// standard deviation between annotators.
    AsGood,
    CannotTell,
}

impl Score {
    fn of(tally: &Tally) -> Option<Self> {
        let estimate = |measure: fn(Matches) -> Option<f64>| {
            jackknife([tally], |[matches]| measure(matches)).map(|(value, doubt)| Estimate::new(value, doubt))
        };
        Some(Self {
            near_f1: estimate(Matches::near_f1)?.between(0.0, 1.0),
            chance: tally.total.chance_f1()?,
            above_chance: estimate(Matches::above_chance).map(|it| it.between(f64::MIN, 1.0)),
        })
    }

    pub fn beats_chance(&self) -> bool {
        self.above_chance.is_some_and(|it| it.is_above(0.0) == Some(true))
    }
}

impl Lead {
    /// `spread` is the variance between the people whose mean `other` is.
    fn of(one: &Tally, other: &Tally, spread: Option<Doubt>) -> Option<Self> {
        let (value, doubt) = jackknife([one, other], |[one, other]| Some(one.above_chance()? - other.above_chance()?))?;
        let difference = Estimate::new(value, doubt.map(|doubt| doubt.and(spread)));
        let beats_chance = |tally| Score::of(tally).is_some_and(|score| score.beats_chance());
        let margin = spread.map_or(MARGIN, |spread| spread.sd().max(MARGIN));
        let is_close = Estimate::new(value, doubt).is_above(-margin) == Some(true);
        let rating = match difference.is_above(0.0) {
            Some(true) if beats_chance(one) => Rating::Better,
            Some(false) if beats_chance(other) => Rating::Worse,
            None if is_close && beats_chance(one) && beats_chance(other) => Rating::AsGood,
            _ => Rating::CannotTell,
        };
        Some(Self { difference, rating })
    }
}

/// The rankings against the annotators, the consensus and each reference; none without a system.
///
/// The corpus is on its grid, and `others` has an entry for each conversation.
pub fn rank(
    corpus: &Corpus,
    model: &consensus::Model,
    others: &[Others],
    near: Near,
    progress: Progress,
) -> Vec<Ranking> {
    let systems = corpus.systems();
    if systems.is_empty() {
        return Vec::new();
    }
    let references = corpus.references().into_iter().map(|name| Against::Reference(name.into()));
    let targets: Vec<Against> = [Against::Annotators, Against::Consensus].into_iter().chain(references).collect();
    let mut rankings = Vec::new();
    for (done, against) in targets.iter().enumerate() {
        let report = &mut |share: f64| progress((done as f64 + share) / targets.len() as f64);
        let scorer = Scorer::new(corpus, against, model, others, near, report);
        let mut systems: Vec<System> = systems.iter().filter_map(|name| system(&scorer, name)).collect();
        if !matches!(against, Against::Reference(_)) {
            withhold_ratings_on_noise(&mut systems, model);
        }
        let merit = |one: &System| {
            let lead = one.lead.map(|lead| lead.difference).or(one.score.above_chance);
            lead.map_or(f64::MIN, |lead| lead.value)
        };
        systems.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        let person = |name: &str| {
            let entrant = Entrant::Person(name);
            Some((name.to_owned(), Score::of(&scorer.tally(entrant, &scorer.items_of(entrant)))?))
        };
        let all = scorer.items_of(Entrant::MeanAnnotator);
        rankings.push(Ranking {
            against: against.clone(),
            people: corpus.annotators().into_iter().filter_map(person).collect(),
            annotators: scorer.tally(Entrant::MeanAnnotator, &all).total,
            conversations: all.len(),
            duels: duels(&scorer, &systems[..systems.len().min(MOST_PAIRED)]),
            systems,
        });
    }
    rankings
}

/// Each reference against the annotators, as if it were a system. The corpus is on its grid.
pub fn references(corpus: &Corpus, model: &consensus::Model, near: Near, progress: Progress) -> Vec<System> {
    let mut as_systems = corpus.clone();
    for conversation in &mut as_systems.conversations {
        let conversation = Arc::make_mut(conversation);
        conversation.systems = std::mem::take(&mut conversation.references);
    }
    let scorer = Scorer::new(&as_systems, &Against::Annotators, model, &[], near, progress);
    let mut references = Vec::from_iter(as_systems.systems().into_iter().filter_map(|name| system(&scorer, name)));
    withhold_ratings_on_noise(&mut references, model);
    references
}

/// Annotators whose marks look like chance set no standard.
fn withhold_ratings_on_noise(systems: &mut [System], model: &consensus::Model) {
    if model.crowd.looks_like_chance() {
        systems.iter_mut().flat_map(|one| &mut one.lead).for_each(|lead| lead.rating = Rating::CannotTell);
    }
}

fn system(scorer: &Scorer, name: &str) -> Option<System> {
    let items = scorer.items_of(Entrant::System(name));
    let own = scorer.tally(Entrant::System(name), &items);
    let annotators = scorer.tally(Entrant::MeanAnnotator, &items);
    let [pair, annotators_pair] = scorer.pairs(name, &items);
    Some(System {
        name: name.into(),
        conversations: items.len(),
        score: Score::of(&own)?,
        annotators: annotators.total,
        lead: Lead::of(&own, &annotators, scorer.spread_of_people(&items)),
        grid: grid::best(&Vec::from_iter(items.iter().map(|&item| &scorer.items[item]))),
        pair,
        annotators_pair,
    })
}

fn duels(scorer: &Scorer, systems: &[System]) -> Vec<Duel> {
    let mut duels = Vec::new();
    for (place, one) in systems.iter().enumerate() {
        for other in &systems[place + 1..] {
            let entrants = [one, other].map(|system| Entrant::System(&system.name));
            let [mut items, others_items] = entrants.map(|entrant| scorer.items_of(entrant));
            items.retain(|item| others_items.binary_search(item).is_ok());
            let [first, second] = entrants.map(|entrant| scorer.tally(entrant, &items));
            let names = [one.name.clone(), other.name.clone()];
            duels.extend(Lead::of(&first, &second, None).map(|lead| Duel { names, lead }));
        }
    }
    duels
}
