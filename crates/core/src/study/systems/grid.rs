//! The baseline that knows nothing of the material: a cut at regular steps.

use super::Grid;
use super::scorer::Item;
use crate::Annotation;
use crate::agreement::matched;
use crate::score::Confusion;

/// Each step that is tried is a twelfth longer than the last, or at least one site.
const GROWTH: u32 = 12;
/// The baseline is scored against no more than this many of a conversation's annotators.
const MOST_TARGETS: usize = 40;

/// The step with the highest near F1.
pub(super) fn best(items: &[&Item]) -> Option<Grid> {
    let longest = items.iter().map(|item| item.conversation.sites()).max()?;
    let steps = std::iter::successors(Some(1), |every: &u32| Some(every + (every / GROWTH).max(1)));
    let scored = |every: u32| {
        let mut counts = Confusion::default();
        for item in items {
            let sites = item.conversation.sites();
            let cuts = Annotation::complete("", sites, (every - 1..sites).step_by(every as usize));
            counts +=
                item.targets.iter().take(MOST_TARGETS).map(|target| matched(&cuts, &target.labels, item.near)).sum();
        }
        Some(Grid { every, near_f1: counts.f_score()? })
    };
    steps.take_while(|&every| every <= longest).filter_map(scored).max_by(|a, b| a.near_f1.total_cmp(&b.near_f1))
}
