//! Automatic segmenters, scored as people are.

mod scorer;

use serde::{Deserialize, Serialize};

use self::scorer::{Entrant, Scorer};
use super::{Estimate, Options, Others};
use crate::agreement::Pair;
use crate::{Annotation, Corpus, Progress};

/// Two scores are alike if their difference is shown to be less than this.
pub const MARGIN: f64 = 0.05;
/// Beyond this many systems, only the best are compared with each other.
pub(crate) const MOST_PAIRED: usize = 12;

/// What is scored against.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Against {
    /// Each annotator, but for oneself.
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

/// Everyone's near F1 against one thing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ranking {
    pub against: Against,
    /// The best first.
    pub systems: Vec<System>,
    /// Each annotator's name and score.
    pub people: Vec<(String, Estimate)>,
    /// Each pair of systems, the better first.
    pub duels: Vec<Duel>,
}

/// One system, on the conversations that it segmented.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct System {
    pub name: String,
    /// Its mean near F1.
    pub score: Estimate,
    /// The mean annotator's, on the same conversations.
    pub annotators: Option<f64>,
    /// Its score minus theirs, paired.
    pub lead: Option<Estimate>,
    /// The counts behind its Pk, WindowDiff and B.
    pub pair: Pair,
    /// The annotators'.
    pub annotators_pair: Pair,
}

/// Two systems, on the conversations that both segmented.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Duel {
    pub names: [String; 2],
    /// The first's score minus the second's, paired.
    pub lead: Estimate,
}

/// What a paired difference shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rating {
    /// Its interval is above 0.
    Better,
    /// Its interval is below 0.
    Worse,
    /// Its interval holds 0, and does not reach down to −[`MARGIN`].
    AsGood,
    Unclear,
}

impl Rating {
    pub fn of(lead: &Estimate) -> Self {
        match lead.interval {
            Some([low, _]) if low > 0.0 => Self::Better,
            Some([_, high]) if high < 0.0 => Self::Worse,
            Some([low, _]) if low > -MARGIN => Self::AsGood,
            _ => Self::Unclear,
        }
    }
}

/// The rankings against the annotators, the consensus and each reference; none without a system.
///
/// `consensus` and `others` have an entry for each conversation.
pub fn rank(
    corpus: &Corpus,
    consensus: &[Annotation],
    others: &[Others],
    options: &Options,
    progress: Progress,
) -> Vec<Ranking> {
    let systems = corpus.systems();
    if systems.is_empty() {
        return Vec::new();
    }
    let references = corpus.references().into_iter().map(|name| Against::Reference(name.into()));
    let targets: Vec<Against> = [Against::Annotators, Against::Consensus].into_iter().chain(references).collect();
    let people = corpus.annotators();
    let mut rankings = Vec::new();
    for (done, against) in targets.iter().enumerate() {
        let mut scorer = Scorer::new(corpus, against, consensus, others, options);
        let mut report = |share: f64| progress((done as f64 + share) / targets.len() as f64);
        scorer.score_whole_conversations(&mut report);
        let mut systems: Vec<System> = systems.iter().filter_map(|name| system(&mut scorer, name)).collect();
        systems.sort_by(|a, b| b.score.value.total_cmp(&a.score.value));
        let person = |&name: &&str| Some((name.to_owned(), scorer.score(Entrant::Person(name))?));
        let people = people.iter().filter_map(person).collect();
        let duels = duels(&mut scorer, &systems[..systems.len().min(MOST_PAIRED)]);
        rankings.push(Ranking { against: against.clone(), systems, people, duels });
    }
    rankings
}

fn system(scorer: &mut Scorer, name: &str) -> Option<System> {
    let entrant = Entrant::System(name);
    let [pair, annotators_pair] = scorer.pairs(name);
    Some(System {
        name: name.into(),
        score: scorer.score(entrant)?,
        annotators: scorer.mean_annotator_beside(entrant),
        lead: scorer.lead(entrant, Entrant::MeanAnnotator),
        pair,
        annotators_pair,
    })
}

fn duels(scorer: &mut Scorer, systems: &[System]) -> Vec<Duel> {
    let mut duels = Vec::new();
    for (place, one) in systems.iter().enumerate() {
        for other in &systems[place + 1..] {
            let lead = scorer.lead(Entrant::System(&one.name), Entrant::System(&other.name));
            duels.extend(lead.map(|lead| Duel { names: [one.name.clone(), other.name.clone()], lead }));
        }
    }
    duels
}
