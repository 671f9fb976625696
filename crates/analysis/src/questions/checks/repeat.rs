//! Does `repeat` come true here? Half of the annotators state it, and the other half run the study again.

use crowdseg_core::{Annotation, Progress};
use crowdseg_formats::{Kind, Table, row};
use serde::{Deserialize, Serialize};

use super::sample::{Sample, common_ground};
use crate::ascending::has_near;
use crate::columns::columns;
use crate::questions::answer::consensus::looks_like_chance;
use crate::questions::share::Share;
use crate::questions::{Reads, Work};
use crate::words::percent;
use crate::{Analysis, Method, Settings, Stage};

/// Two for each half.
const FEWEST_ANNOTATORS: usize = 4;
const MOST_SITES: u32 = 20_000;
pub(in crate::questions) const DRAWS: u64 = 3;
const BINS: usize = 5;

/// The boundaries of every half, over all draws.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Output {
    /// All of them together; `None` if there are none.
    pub all: Option<Bin>,
    /// In five groups of about equal size, the least sure first; fewer where many have one `repeat`.
    pub bins: Vec<Bin>,
    pub halves: u64,
    pub sites: u64,
    /// How many lie in conversations with four annotators or more. Above `sites`, a sample was drawn.
    pub eligible_sites: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bin {
    /// Their mean `repeat`.
    pub stated: f64,
    /// The share of them that the other half has a boundary near.
    pub found: f64,
    /// The share of sites that are near one of the other half's boundaries.
    pub luck: f64,
    pub boundaries: u64,
}

/// Some of the draws, before their claims are binned.
#[derive(Serialize, Deserialize)]
pub(in crate::questions) struct Draws {
    /// With each draw's number.
    claims: Vec<(u64, Vec<Claim>)>,
    sites: u64,
    eligible_sites: u64,
}

#[derive(Serialize, Deserialize)]
struct Claim {
    repeat: f64,
    came_true: bool,
    luck: f64,
}

impl Bin {
    fn of(claims: &[Claim]) -> Option<Self> {
        let mean = |value: fn(&Claim) -> f64| claims.iter().map(value).sum::<f64>() / claims.len() as f64;
        (!claims.is_empty()).then(|| Self {
            stated: mean(|claim| claim.repeat),
            found: mean(|claim| claim.came_true.into()),
            luck: mean(|claim| claim.luck),
            boundaries: claims.len() as u64,
        })
    }
}

pub(in crate::questions) const STAGE: Work = Work {
    label: "Running the study again on each half of the annotators",
    needs: &[Stage::Consensus],
    reads: Reads::Votes,
};

pub(in crate::questions) fn inputs(settings: &Settings) -> impl PartialEq {
    (settings.for_consensus(), settings.seed)
}

pub(in crate::questions) fn compute(analysis: &Analysis, progress: Progress) -> Output {
    Draws::run(analysis, Share::WHOLE, progress).into_output()
}

impl Draws {
    pub(in crate::questions) fn run(analysis: &Analysis, share: Share, progress: Progress) -> Self {
        let settings = analysis.settings();
        let sample = Sample::draw(analysis, FEWEST_ANNOTATORS, MOST_SITES);
        let draws = share.of(0..DRAWS);
        let mut claims = Vec::new();
        for &draw in &draws {
            progress(claims.len() as f64 / draws.len() as f64);
            let order = sample.shuffled(settings.seed.wrapping_mul(DRAWS).wrapping_add(draw));
            let [first, second] = [0, 1].map(|side| {
                let half =
                    |all: &Vec<_>| -> Vec<&Annotation> { all[side * (all.len() / 2)..][..all.len() / 2].to_vec() };
                sample.refit(order.iter().map(half), settings)
            });
            claims.push((draw, tested(&first, &second).into_iter().chain(tested(&second, &first)).collect()));
        }
        Self { claims, sites: sample.sites(), eligible_sites: sample.eligible_sites }
    }

    pub(in crate::questions) fn joined(mut self, other: Self) -> Self {
        self.claims.extend(other.claims);
        self.claims.sort_by_key(|&(draw, _)| draw);
        self
    }

    pub(in crate::questions) fn into_output(self) -> Output {
        let mut claims = Vec::from_iter(self.claims.into_iter().flat_map(|(_, claims)| claims));
        claims.sort_by(|a, b| a.repeat.total_cmp(&b.repeat));
        // An edge moves back to the first of equal claims, so that their order decides nothing.
        let edge = |bin: usize| match claims.get(claims.len() * bin / BINS) {
            Some(at) => claims.partition_point(|claim| claim.repeat < at.repeat),
            None => claims.len(),
        };
        Output {
            all: Bin::of(&claims),
            bins: (0..BINS).filter_map(|bin| Bin::of(&claims[edge(bin)..edge(bin + 1)])).collect(),
            halves: 2 * DRAWS,
            sites: self.sites,
            eligible_sites: self.eligible_sites,
        }
    }
}

/// The boundaries of `stating` on sites that `repeating` judged, and that neither was told.
fn tested(stating: &Analysis, repeating: &Analysis) -> Vec<Claim> {
    let mut claims = Vec::new();
    let near = stating.settings().nearness();
    for (index, conversation) in stating.conversations().iter().enumerate() {
        let [Some(ours), Some(theirs)] = [stating, repeating].map(|half| half.consensus_on(index)) else { continue };
        let Some(again) = repeating.on_grid(index, Method::Consensus) else { continue };
        let open = common_ground([stating, repeating], index);
        for boundary in &ours.boundaries {
            let step = near.grid(conversation).zip(boundary.seconds).map_or(boundary.site, |(grid, at)| grid.site(at));
            if open.label(step).is_some() {
                let came_true = has_near(&again.marks, step, near.steps(conversation));
                claims.push(Claim { repeat: boundary.repeat, came_true, luck: theirs.luck });
            }
        }
    }
    claims
}

/// A row for each group of boundaries in the check of `repeat`.
pub fn table(analysis: &Analysis) -> Table {
    let header = columns(&[
        ("stated", "Stated chance", Kind::Percent),
        ("found", "Found again", Kind::Percent),
        ("boundaries", "Boundaries", Kind::Count),
        ("luck", "By luck", Kind::Percent),
    ]);
    let bins = analysis.repeat_check().into_iter().flat_map(|check| &check.bins);
    Table::new("repeat_check", header, bins.map(|bin| row![bin.stated, bin.found, bin.boundaries, bin.luck]).collect())
}

/// With fewer boundaries in a half, the share that is found again is mostly luck.
const FEWEST_BOUNDARIES: u64 = 20;

const WIDE_GAP: f64 = 0.1;

/// Whether the stated chances came true, in a sentence.
pub fn verdict(analysis: &Analysis) -> Option<String> {
    let check = analysis.repeat_check()?;
    let Some(all) = check.all else {
        return Some(match check.eligible_sites {
            0 => analysis.reword("The stated chances cannot be checked: that takes a conversation with at least four annotators."),
            _ => {
                "The stated chances cannot be checked: the two halves of the annotators have no boundary where both judged.".into()
            }
        });
    };
    let outcome = match all.stated - all.found {
        _ if looks_like_chance(analysis) => "shows nothing, as the marks look like chance",
        _ if all.boundaries < FEWEST_BOUNDARIES * check.halves => "says little, as there are so few boundaries",
        gap if gap > WIDE_GAP => "found the stated chances too high",
        gap if gap < -WIDE_GAP => "found the stated chances too low",
        _ => "found the stated chances right on average, to within ten points",
    };
    Some(format!("A test on two halves of your annotators {outcome}."))
}

/// The verdict, with its numbers.
pub fn finding(analysis: &Analysis) -> Option<String> {
    let numbers = analysis.repeat_check()?.all.map(|all| {
        format!(
            " By those chances, the second half should have found {} of the first half's boundaries, and it found {}. Luck \
             alone would give {}.",
            percent(all.stated),
            percent(all.found),
            percent(all.luck)
        )
    });
    Some(verdict(analysis)? + &numbers.unwrap_or_default())
}
