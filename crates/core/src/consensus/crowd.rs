//! The one account of a crowd and of each person in it, which the consensus, the flags and the tables all read.
//!
//! The order matters. A steady lag is taken off first, so that it is not mistaken for guessing. Copies then count once,
//! so that they do not vouch for each other. Only then are the marks tested against chance, and people weighed.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::coincidence::{Coincidence, Item, LEVEL};
use super::copies::copies;
use super::evidence::{Evidence, gather};
use super::trust::weigh;
use crate::{Annotation, Conversation, Corpus, Near};

/// The first round finds those who lag a crowd, and the others join a crowd that is split between two timings.
const LAG_ROUNDS: usize = 4;
/// A crowd is split if one in so many has a second timing. Fewer may only prefer other places.
const SPLIT_ONE_IN: usize = 4;
/// A conversation is noise if its own p is above this,
const ITEM_LEVEL: f64 = 0.05;
/// though it would lie so many standard deviations above chance if it were like the rest.
const ITEM_POWER_Z: f64 = 12.0;
/// With less weight than this, someone has no part in the graded model.
const FAINT_WEIGHT: f64 = 0.2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Account {
    /// By how many sites of the grid they are steadily late, or with a negative number early.
    pub lag: i32,
    /// Whose near copy they are. In each conversation, only the first of some copies counts.
    pub copy_of: Option<String>,
    /// What their vote counts for, from nearly 0 to 1.
    pub weight: f64,
    /// The chance of meeting the others' marks as well by luck.
    pub p: Option<f64>,
    /// Whether they are shown to mark at chance, among people who do not.
    pub is_guesser: bool,
}

/// The account of someone of whom nothing is known.
static STRANGER: Account = Account { lag: 0, copy_of: None, weight: 1.0, p: None, is_guesser: false };

/// The annotators of one condition.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Crowd {
    accounts: BTreeMap<String, Account>,
    /// The groups of near copies. Each starts with the member who judged most.
    pub copies: Vec<Vec<String>>,
    /// The test of all the marks together, where there can be one.
    pub coincidence: Option<Coincidence>,
}

/// A conversation as a crowd has it.
pub(super) struct Screened {
    /// See [`Crowd::distinct`].
    pub distinct: Conversation,
    /// Whether it looks like chance, though the rest do not and it has marks enough to show.
    pub is_odd_noise: bool,
}

impl Crowd {
    /// A corpus on its grid, as it was marked but with copies once.
    pub fn distinct_corpus(corpus: &Corpus, near: Near) -> Corpus {
        let crowd = Self { copies: Self::with_lags_and_copies(corpus, near).copies, ..Self::default() };
        let mut distinct = Corpus::default();
        distinct.conversations = corpus.conversations.iter().map(|one| crowd.distinct(one).into()).collect();
        distinct
    }

    fn with_lags_and_copies(corpus: &Corpus, near: Near) -> Self {
        let mut crowd = Self::default();
        let mut aligned = corpus.clone();
        let mut is_split = false;
        for round in 0..LAG_ROUNDS {
            let conversations = Vec::from_iter(aligned.conversations.iter().map(AsRef::as_ref));
            let evidence = gather(&conversations, near, |_| 1.0, true);
            let how_many = |lag: fn(&Evidence) -> i32| evidence.values().filter(|one| lag(one) != 0).count();
            let lag: fn(&Evidence) -> i32 = if round == 0 && how_many(Evidence::lag) > 0 {
                Evidence::lag
            } else {
                is_split |= how_many(Evidence::lag_behind_half) >= evidence.len().div_ceil(SPLIT_ONE_IN).max(2);
                if is_split { Evidence::lag_behind_half } else { |_| 0 }
            };
            let is_settled = how_many(lag) == 0;
            for (&name, evidence) in &evidence {
                crowd.accounts.entry(name.into()).or_insert_with(|| STRANGER.clone()).lag += lag(evidence);
            }
            aligned = Corpus::new(corpus.conversations.iter().map(|one| crowd.distinct(one)));
            if is_settled {
                break;
            }
        }
        crowd.copies = copies(&aligned);
        crowd
    }

    /// The corpus is on its grid. Its conversations come back as this crowd has them.
    pub(super) fn of(corpus: &Corpus, near: Near) -> (Self, Vec<Screened>) {
        let mut crowd = Self::with_lags_and_copies(corpus, near);
        let distinct = Vec::from_iter(corpus.conversations.iter().map(|one| crowd.distinct(one)));
        let mut items = Vec::from_iter(distinct.iter().map(|one| Item::new(one, near)));
        crowd.coincidence = Coincidence::of(&mut items);
        let screen = |(distinct, item)| Screened { distinct, is_odd_noise: crowd.is_odd_noise(item) };
        let screened = Vec::from_iter(distinct.into_iter().zip(items).map(screen));
        let telling = Vec::from_iter(screened.iter().filter(|one| !one.is_odd_noise).map(|one| &one.distinct));
        let looks_like_chance = crowd.looks_like_chance();
        for (name, trust) in weigh(&telling, near) {
            let Some(account) = crowd.accounts.get_mut(name) else { continue };
            account.weight = trust.weight;
            account.p = trust.p;
            account.is_guesser = trust.is_guesser && !looks_like_chance;
        }
        for group in &crowd.copies {
            let original = Account { copy_of: Some(group[0].clone()), ..crowd.account(&group[0]).clone() };
            for copy in &group[1..] {
                let lag = crowd.account(copy).lag;
                crowd.accounts.insert(copy.clone(), Account { lag, ..original.clone() });
            }
        }
        (crowd, screened)
    }

    pub fn account(&self, name: &str) -> &Account {
        self.accounts.get(name).unwrap_or(&STRANGER)
    }

    pub fn accounts(&self) -> impl Iterator<Item = (&str, &Account)> {
        self.accounts.iter().map(|(name, account)| (name.as_str(), account))
    }

    /// Whether the marks as a whole coincide no more than they might by chance. A handful of marks can look so too.
    pub fn looks_like_chance(&self) -> bool {
        self.coincidence.is_some_and(|test| test.p > LEVEL)
    }

    /// A conversation on its grid, which may be new or edited.
    pub(super) fn screened(&self, conversation: &Conversation, near: Near) -> Screened {
        let distinct = self.distinct(conversation);
        Screened { is_odd_noise: self.is_odd_noise(Item::new(&distinct, near)), distinct }
    }

    fn is_odd_noise(&self, item: Item) -> bool {
        let Some(all) = self.coincidence.filter(|_| !self.looks_like_chance()) else { return false };
        all.z * libm::sqrt(item.meetings() / all.meetings) >= ITEM_POWER_Z
            && Coincidence::of(&mut [item]).is_some_and(|own| own.p > ITEM_LEVEL)
    }

    /// Someone's labels with their lag taken off. A mark that would leave the sites they judged stays where it is.
    pub fn aligned(&self, annotation: &Annotation) -> Annotation {
        let lag = self.account(&annotation.annotator).lag;
        let moved =
            |&site: &u32| site.checked_add_signed(-lag).filter(|&to| annotation.label(to).is_some()).unwrap_or(site);
        let mut marks = annotation.marks.clone();
        if lag != 0 {
            marks = BTreeSet::from_iter(marks.iter().map(moved)).into_iter().collect();
        }
        Annotation {
            annotator: annotation.annotator.clone(),
            marks,
            judged: annotation.judged.clone(),
            ..Annotation::default()
        }
    }

    /// A conversation's labels with lags taken off, and with copies once.
    pub fn distinct(&self, conversation: &Conversation) -> Conversation {
        let judges = conversation.annotations.iter().filter(|annotation| !annotation.judged.is_empty());
        let mut names = BTreeSet::from_iter(judges.map(|annotation| annotation.annotator.as_str()));
        for group in &self.copies {
            let first = group.iter().position(|name| names.contains(name.as_str())).unwrap_or(group.len());
            for name in group.iter().skip(first + 1) {
                names.remove(name.as_str());
            }
        }
        let kept = conversation.annotations.iter().filter(|one| names.contains(one.annotator.as_str()));
        conversation.with_voters(kept.map(|one| self.aligned(one)).collect())
    }

    /// Those of a distinct conversation whom the graded model reads: all but the faint, if that leaves two.
    pub fn trusted(&self, distinct: &Conversation) -> Conversation {
        let mut trusted = distinct.clone();
        trusted.annotations.retain(|one| self.account(&one.annotator).weight >= FAINT_WEIGHT);
        if trusted.annotations.len() >= 2 { trusted } else { distinct.clone() }
    }
}
