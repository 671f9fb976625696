//! What counting votes can do: by the size of the crowd, and by the number of votes that a boundary needs.

use crowdseg_core::Conversation;
use crowdseg_core::score::share;

use crate::{Average, Crowd};

const LARGEST_CROWD: u32 = 25;

/// For each odd size of crowd, the chance that most mark a site, if each does so independently at this rate.
pub fn majority_by_size(rate: f64) -> Vec<(u32, f64)> {
    // The chance of each number of marks, as one annotator after another joins.
    let mut chances = vec![1.0];
    let mut by_size = Vec::new();
    for size in 1..=LARGEST_CROWD {
        chances.push(0.0);
        for marks in (0..chances.len()).rev() {
            let one_fewer = if marks == 0 { 0.0 } else { chances[marks - 1] };
            chances[marks] = chances[marks] * (1.0 - rate) + one_fewer * rate;
        }
        if size % 2 == 1 {
            by_size.push((size, chances[size as usize / 2 + 1..].iter().sum()));
        }
    }
    by_size
}

/// The sites with at least so many marks.
pub fn accepted(conversation: &Conversation, needed: u32) -> Vec<u32> {
    (0..).zip(conversation.votes()).filter(|(_, votes)| votes.marks >= needed).map(|(site, _)| site).collect()
}

/// For each number of marks that occurs, the share of such sites that are true boundaries, over many crowds like this.
pub fn true_share_by_marks(crowd: &Crowd) -> Vec<(u32, f64)> {
    let mut sites = vec![0; crowd.names().len() + 1];
    let mut boundaries = sites.clone();
    for (conversation, _) in Average::crowds(crowd).iter().map(Crowd::simulate) {
        let votes = conversation.votes();
        votes.iter().for_each(|site| sites[site.marks as usize] += 1);
        conversation.references[0].marks.iter().for_each(|&site| boundaries[votes[site as usize].marks as usize] += 1);
    }
    (0..)
        .zip(boundaries.into_iter().zip(sites))
        .filter_map(|(marks, (part, all))| Some((marks, share(part, all)?)))
        .collect()
}
