//! Are there enough intervals to trust their distribution? Random halves of them, compared (2015, Figure 5).

use std::f64::consts::PI;

use rand::RngExt;
use serde::{Deserialize, Serialize};

use crate::intervals::Intervals;
use crate::{Corpus, random};

/// What is dealt into the two halves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SplitBy {
    /// Single intervals, as in the paper.
    #[default]
    Interval,
    /// Whole conversations, which also shows how much they differ.
    Conversation,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Split {
    pub sizes: [u64; 2],
    /// Each length that occurs, with each half's share of intervals that are no longer.
    pub cdfs: Vec<(u32, [f64; 2])>,
    /// The entry of `cdfs` where the two are furthest apart.
    pub widest: usize,
    pub max_gap: f64,
    /// The two-sample Kolmogorov-Smirnov p. Tied lengths make it conservative.
    pub p: f64,
}

/// `count` random splits; none where there are not two things to deal out.
pub fn splits(corpus: &Corpus, by: SplitBy, count: u32, seed: u64) -> Vec<Split> {
    let pooled = Intervals::of(corpus.annotations());
    let lengths: Vec<u32> = pooled.counts().map(|(length, _)| length).collect();
    let slot = |length| lengths.partition_point(|&shorter| shorter < length);

    // A lot is dealt whole: the counts that it adds to a half, and how many such lots there are.
    let mut lots: Vec<(Vec<(usize, u64)>, u64)> = match by {
        SplitBy::Interval => pooled.counts().map(|(length, count)| (vec![(slot(length), 1)], count)).collect(),
        SplitBy::Conversation => (corpus.conversations.iter())
            .map(|conversation| Intervals::of(&conversation.annotations))
            .filter(|intervals| intervals.total() > 0)
            .map(|intervals| (intervals.counts().map(|(length, count)| (slot(length), count)).collect(), 1))
            .collect(),
    };
    lots.sort();
    let total: u64 = lots.iter().map(|lot| lot.1).sum();
    if total < 2 {
        return Vec::new();
    }

    let mut generator = random::stream(seed, "splits");
    let deal = |_| {
        let mut halves = vec![[0; 2]; lengths.len()];
        let mut left = total as u32;
        let mut wanted = total as u32 / 2;
        for (adds, copies) in &lots {
            for _ in 0..*copies {
                let first = generator.random_range(0..left) < wanted;
                left -= 1;
                wanted -= u32::from(first);
                adds.iter().for_each(|&(slot, count)| halves[slot][usize::from(!first)] += count);
            }
        }
        compare(&lengths, &halves)
    };
    (0..count).map(deal).collect()
}

fn compare(lengths: &[u32], halves: &[[u64; 2]]) -> Split {
    let sizes = [0, 1].map(|half| halves.iter().map(|counts| counts[half]).sum::<u64>());
    let cumulative = halves.iter().scan([0; 2], |so_far, counts| {
        *so_far = [so_far[0] + counts[0], so_far[1] + counts[1]];
        Some([0, 1].map(|half| so_far[half] as f64 / sizes[half] as f64))
    });
    let cdfs: Vec<_> = lengths.iter().copied().zip(cumulative).collect();
    let gap = |entry: usize| (cdfs[entry].1[0] - cdfs[entry].1[1]).abs();
    let widest = (0..cdfs.len()).fold(0, |widest, entry| if gap(entry) > gap(widest) { entry } else { widest });
    let max_gap = gap(widest);
    Split { sizes, cdfs, widest, max_gap, p: kolmogorov_smirnov_p(max_gap, sizes) }
}

/// The asymptotic two-sample p for a largest gap, with Stephens's correction for the samples' sizes.
pub fn kolmogorov_smirnov_p(gap: f64, sizes: [u64; 2]) -> f64 {
    let root = (sizes[0] as f64 * sizes[1] as f64 / (sizes[0] + sizes[1]) as f64).sqrt();
    let lambda = (root + 0.12 + 0.11 / root) * gap;
    let series = |term: &dyn Fn(f64) -> f64| (1..=7).step_by(2).map(|odd| term(f64::from(odd))).sum::<f64>();
    // Two forms of the same function, each of which converges in a few terms on its own side.
    if lambda < 0.1 {
        1.0
    } else if lambda < 1.0 {
        1.0 - (2.0 * PI).sqrt() / lambda * series(&|k| libm::exp(-k * k * PI * PI / (8.0 * lambda * lambda)))
    } else {
        let term = |k: f64| libm::exp(-2.0 * k * k * lambda * lambda);
        2.0 * series(&|k| term(k) - term(k + 1.0))
    }
}
