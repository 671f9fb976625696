//! How many votes make a boundary: the observed pile-ups against those of shuffled marks.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::{Undefined, by_content};
use crate::random::{Generator, stream};
use crate::{Annotation, Conversation, Corpus, Progress};

/// The level at which the 1993 paper tests.
pub const SIGNIFICANCE: f64 = 0.01;

/// One conversation's votes against shuffles of each annotator's marks among the sites that they judged.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct VoteTest {
    /// How many shuffles were made.
    pub draws: u32,
    /// The chance of as many pairs of marks on the same site: Cochran's test without the χ² approximation.
    pub p: f64,
    /// Each number of votes from 2 to the most that a site has.
    pub levels: Vec<Level>,
}

/// The sites with at least some number of votes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Level {
    /// That number.
    pub votes: u32,
    /// How many sites reach it.
    pub sites: u32,
    /// How many do in the mean shuffle.
    pub expected: f64,
    /// The chance of at least `sites`.
    pub p: f64,
}

impl VoteTest {
    /// 9,999 draws, or fewer where a corpus would take more than a second or two. The least, 199, still resolves .01.
    pub fn affordable_draws(corpus: &Corpus) -> u32 {
        let marks: u64 = corpus.annotations().map(|annotation| annotation.marks.len() as u64 + 1).sum();
        let work = marks + corpus.conversations.iter().map(|one| u64::from(one.sites()) / 32).sum::<u64>();
        [9999, 999].into_iter().find(|&draws| u64::from(draws) * work <= 100_000_000).unwrap_or(199)
    }

    pub fn of(conversation: &Conversation, draws: u32, seed: u64, progress: Progress) -> Result<Self, Undefined> {
        let annotations = by_content(conversation.annotations.iter());
        if conversation.votes().iter().all(|site| site.judged < 2) {
            return Err(Undefined::NoOverlap);
        }
        if annotations.iter().all(|one| one.marks.is_empty() || one.marks.len() as u32 == one.judged_sites()) {
            return Err(Undefined::NothingToShuffle);
        }
        let mut pile = Pile::new(conversation);
        annotations.iter().flat_map(|annotation| &annotation.marks).for_each(|&site| pile.add(site));
        let observed_pairs = pile.pairs();
        let level = |(votes, &sites)| Level { votes, sites, expected: 0.0, p: 1.0 };
        let mut levels: Vec<Level> = (0..).zip(&pile.at_least).skip(2).map(level).filter(|one| one.sites > 0).collect();
        let mut decks: Vec<Deck> = annotations.into_iter().map(Deck::new).collect();
        let mut generator = stream(seed, "votes");
        let mut p = 1.0;
        for draw in 0..draws {
            if draw % draws.div_ceil(20) == 0 {
                progress(f64::from(draw) / f64::from(draws));
            }
            pile.clear();
            decks.iter_mut().for_each(|deck| deck.deal(&mut generator, &mut pile));
            p += f64::from(pile.pairs() >= observed_pairs);
            for (level, &sites) in levels.iter_mut().zip(&pile.at_least[2..]) {
                level.expected += f64::from(sites);
                level.p += f64::from(sites >= level.sites);
            }
        }
        for level in &mut levels {
            level.expected /= f64::from(draws.max(1));
            level.p /= f64::from(draws) + 1.0;
        }
        Ok(Self { draws, p: p / (f64::from(draws) + 1.0), levels })
    }

    /// The fewest votes that significantly many sites reach. The test as a whole must be significant first, or trying
    /// every level would find one in random marks too often.
    pub fn threshold(&self) -> Option<u32> {
        self.levels.iter().find(|level| self.p <= SIGNIFICANCE && level.p <= SIGNIFICANCE).map(|level| level.votes)
    }
}

/// The sites that one annotator judged, from which their number of marks is dealt.
struct Deck {
    sites: Vec<u32>,
    marks: u32,
}

impl Deck {
    fn new(annotation: &Annotation) -> Self {
        Self { sites: annotation.judged.iter().cloned().flatten().collect(), marks: annotation.marks.len() as u32 }
    }

    fn deal(&mut self, generator: &mut Generator, pile: &mut Pile) {
        for dealt in 0..self.marks {
            let chosen = generator.random_range(dealt..self.sites.len() as u32);
            self.sites.swap(dealt as usize, chosen as usize);
            pile.add(self.sites[dealt as usize]);
        }
    }
}

/// Votes by site, and how many sites have reached each number.
struct Pile {
    votes: Vec<u16>,
    at_least: Vec<u32>,
}

impl Pile {
    fn new(conversation: &Conversation) -> Self {
        Self { votes: vec![0; conversation.sites() as usize], at_least: vec![0; conversation.annotations.len() + 1] }
    }

    fn clear(&mut self) {
        self.votes.fill(0);
        self.at_least.fill(0);
    }

    fn add(&mut self, site: u32) {
        let votes = &mut self.votes[site as usize];
        *votes = votes.saturating_add(1);
        self.at_least[usize::from(*votes)] += 1;
    }

    /// A site's kth vote makes k − 1 new pairs.
    fn pairs(&self) -> u64 {
        (0..).zip(&self.at_least[1..]).map(|(earlier, &sites)| earlier * u64::from(sites)).sum()
    }
}
