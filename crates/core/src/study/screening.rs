//! Each annotator against the consensus of the others, and who deserves a second look.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::index::Index;
use super::{Estimate, Others, median};
use crate::agreement::matched;
use crate::chance::Matches;
use crate::consensus::{Account, Crowd, LEVEL};
use crate::score::Confusion;
use crate::summary::Summary;
use crate::{Conversation, Corpus, Near, Progress, Timeline};

/// Nearly silent is at most this share of the marks that the median annotator makes.
const SILENT_SHARE: f64 = 0.2;
/// A shortfall or an excess of fewer marks than this can be luck.
const FEWEST_MARKS: f64 = 6.0;
/// The fewest people who show what is usual in a conversation or a group.
const FEWEST_PEERS: usize = 3;
/// Someone marks like the rest of their group within this factor of its median.
const LIKE_PACE: f64 = 2.0;

/// A reason for a second look. Stored in project files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Flag {
    /// Shown to meet the others' marks no better than chance, where the others do better.
    Chance,
    /// Far fewer marks than the others.
    Silent,
    /// Marks on most sites, and far more than the others.
    Most,
    /// Steadily before the others, or after.
    Off,
    /// A near copy of another.
    Copy,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub name: String,
    pub conversations: u32,
    pub judged: u64,
    pub marks: u64,
    /// How many the median annotator of each conversation would have marked there.
    pub usual_marks: f64,
    /// Near F1 against the consensus of the others, with any lag taken off.
    pub score: Option<Estimate>,
    /// The mean score of their marks shifted round each conversation.
    pub chance: Option<f64>,
    /// What the consensus makes of them.
    pub account: Account,
    /// Their lag in seconds, where all that they did was timed.
    pub lag_seconds: Option<f64>,
    /// Their marks near the others' boundaries: before one, on it, and after it.
    pub timing: Timing,
    /// Their agreement index in each conversation where it is defined.
    pub indices: Vec<f64>,
    /// Why they deserve a second look, if they do.
    pub flags: Vec<Flag>,
}

/// Counts of marks by where they lie from the nearest boundary.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Timing {
    /// Just before it.
    pub early: u64,
    /// On it.
    pub exact: u64,
    /// Just after it.
    pub late: u64,
}

impl Timing {
    pub fn total(self) -> u64 {
        self.early + self.exact + self.late
    }

    /// Counts the marks that are at most `reach` from a boundary.
    fn count(&mut self, marks: &[u32], boundaries: &[u32], reach: u32) {
        for &mark in marks {
            let next = boundaries.partition_point(|&boundary| boundary < mark);
            let ahead = boundaries.get(next).map_or(u32::MAX, |boundary| boundary - mark);
            let behind = boundaries[..next].last().map_or(u32::MAX, |boundary| mark - boundary);
            self.exact += u64::from(ahead == 0);
            self.early += u64::from((1..=reach).contains(&ahead) && ahead < behind);
            self.late += u64::from(behind <= reach && behind < ahead);
        }
    }
}

impl Standing {
    pub fn index(&self) -> Option<f64> {
        Summary::of(self.indices.iter().copied()).map(|indices| indices.mean)
    }

    pub fn beats_chance(&self) -> bool {
        self.account.p.is_some_and(|p| p <= LEVEL)
    }

    /// Their marks over the usual number. One more of each keeps it from 0 and from infinity.
    fn pace(&self) -> f64 {
        (self.marks as f64 + 1.0) / (self.usual_marks + 1.0)
    }

    /// Nobody is flagged for marking as much as the rest of one of their groups, or as early or late.
    fn flags(&self, groups: &[&Usual]) -> Vec<Flag> {
        let marks = self.marks as f64;
        let is_silent = self.usual_marks >= FEWEST_MARKS && marks <= SILENT_SHARE * self.usual_marks;
        let marks_most = marks >= (self.judged as f64).midpoint(self.usual_marks).max(self.usual_marks + FEWEST_MARKS);
        let has_usual_pace =
            groups.iter().any(|usual| (1.0 / LIKE_PACE..=LIKE_PACE).contains(&(self.pace() / usual.pace)));
        let has_usual_lag = groups.iter().any(|usual| usual.lag * f64::from(self.account.lag) > 0.0);
        let flags = [
            (Flag::Chance, self.account.is_guesser && !is_silent),
            (Flag::Silent, is_silent && !has_usual_pace),
            (Flag::Most, marks_most && !has_usual_pace),
            (Flag::Off, self.account.lag != 0 && !has_usual_lag),
            (Flag::Copy, self.account.copy_of.is_some()),
        ];
        flags.into_iter().filter_map(|(flag, is_raised)| is_raised.then_some(flag)).collect()
    }
}

/// The medians of a group.
struct Usual {
    pace: f64,
    lag: f64,
}

/// What is added up over someone's conversations.
#[derive(Default)]
struct Record {
    conversations: u32,
    judged: u64,
    marks: u64,
    usual_marks: f64,
    timing: Timing,
    indices: Vec<f64>,
    counts: Confusion,
    matches: Matches,
    /// The step of each conversation's grid, in seconds.
    steps: Vec<Option<f64>>,
}

/// Everyone's standing, in the natural order of their names. `others` has an entry for each conversation.
pub fn screen(corpus: &Corpus, others: &[Others], crowd: &Crowd, near: Near, progress: Progress) -> Vec<Standing> {
    let mut records = BTreeMap::<&str, Record>::new();
    for (done, (conversation, others)) in corpus.conversations.iter().zip(others).enumerate() {
        progress(done as f64 / corpus.conversations.len() as f64);
        let index = Index::new(conversation);
        let on_grid = near.on_grid(conversation);
        let near = near.steps(conversation);
        let usual_rate = usual_rate(&on_grid);
        for (position, (in_bins, labels)) in conversation.annotations.iter().zip(&on_grid.annotations).enumerate() {
            let target = others.of(position);
            let aligned = crowd.aligned(labels);
            let record = records.entry(&in_bins.annotator).or_default();
            record.conversations += 1;
            record.judged += u64::from(labels.judged_sites());
            record.marks += labels.marks.len() as u64;
            record.usual_marks +=
                usual_rate.map_or(labels.marks.len() as f64, |rate| rate * f64::from(labels.judged_sites()));
            let reach = near.max(1) + crowd.account(&labels.annotator).lag.unsigned_abs();
            record.timing.count(&labels.marks, &target.marks, reach);
            record.indices.extend(index.of(in_bins));
            record.counts += matched(&aligned, target, near);
            record.matches += Matches::of(&aligned, target, near, Matches::SHIFTS);
            record.steps.push(on_grid.timeline.map(|grid| grid.bin_seconds));
        }
    }
    let standing = |name: &str| records.remove(name).unwrap_or_default().standing(name, crowd.account(name));
    let mut standings = Vec::from_iter(corpus.annotators().into_iter().map(standing));
    let usual = usual_in_groups(corpus, &standings);
    for standing in &mut standings {
        let groups = corpus.attributes.get(&standing.name).into_iter().flatten();
        standing.flags = standing.flags(&Vec::from_iter(groups.filter_map(|group| usual.get(&group))));
    }
    standings
}

impl Record {
    fn standing(self, name: &str, account: &Account) -> Standing {
        let step =
            self.steps.first().copied().flatten().filter(|&step| self.steps.iter().all(|&one| one == Some(step)));
        Standing {
            name: name.into(),
            conversations: self.conversations,
            judged: self.judged,
            marks: self.marks,
            usual_marks: self.usual_marks,
            score: Estimate::f_score(self.counts),
            chance: self.matches.chance_f1(),
            account: account.clone(),
            lag_seconds: step.map(|step| Timeline::tidy(step * f64::from(account.lag))),
            timing: self.timing,
            indices: self.indices,
            flags: Vec::new(),
        }
    }
}

/// The median share of sites marked. Of two people, neither is the usual one.
fn usual_rate(conversation: &Conversation) -> Option<f64> {
    let judges = conversation.annotations.iter().filter(|one| !one.judged.is_empty());
    let rates: Vec<f64> = judges.map(|one| one.marks.len() as f64 / f64::from(one.judged_sites())).collect();
    if rates.len() < FEWEST_PEERS { None } else { median(rates) }
}

/// By attribute and value.
fn usual_in_groups<'a>(corpus: &'a Corpus, standings: &[Standing]) -> BTreeMap<(&'a String, &'a String), Usual> {
    let mut groups = BTreeMap::<_, Vec<&Standing>>::new();
    for standing in standings {
        for group in corpus.attributes.get(&standing.name).into_iter().flatten() {
            groups.entry(group).or_default().push(standing);
        }
    }
    let usual = |(group, members): (_, Vec<&Standing>)| {
        let pace = median(members.iter().map(|one| one.pace()).collect())?;
        let lag = median(members.iter().map(|one| one.account.lag.into()).collect())?;
        (members.len() >= FEWEST_PEERS).then_some((group, Usual { pace, lag }))
    };
    groups.into_iter().filter_map(usual).collect()
}
