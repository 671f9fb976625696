//! Where two or three annotators disagree, on a place or on a type.

use std::collections::BTreeSet;
use std::ops::Range;

use crowdseg_core::Conversation;

use super::types::Segment;
use crate::{Analysis, Method};

/// Different people's marks that are near each other, and on which the annotators differ.
pub(super) struct Dispute {
    /// The marked sites, and any near them at which only the method has a boundary. Ascending.
    pub sites: Vec<u32>,
    /// The one to put to the reviewer first.
    pub lead: u32,
    /// Whether everyone has a boundary here, and they differ only on where.
    is_slip: bool,
}

/// How many sites count as near.
fn near_sites(analysis: &Analysis, conversation: &Conversation) -> u32 {
    let settings = analysis.settings();
    conversation.timeline.map_or(settings.near, |bins| (settings.near_seconds / bins.bin_seconds + 1e-9) as u32)
}

pub(super) fn of_place(analysis: &Analysis, index: usize, method: Method) -> Vec<Dispute> {
    let conversation = &analysis.conversations()[index];
    let votes = analysis.votes(index);
    let near = near_sites(analysis, conversation);
    let markers = |site: u32| {
        BTreeSet::from_iter(
            (0..).zip(&conversation.annotations).filter(|(_, one)| one.label(site) == Some(true)).map(|it| it.0),
        )
    };
    let mut groups: Vec<(Vec<u32>, BTreeSet<usize>)> = Vec::new();
    for (site, _) in (0..).zip(votes).filter(|(_, votes)| votes.marks > 0 && votes.marks < votes.judged) {
        let own = markers(site);
        // Two marks by one person are two boundaries, such as the edges of a one-word segment.
        let joins = |(sites, people): &&mut (Vec<u32>, BTreeSet<usize>)| {
            let is_near = site - sites[sites.len() - 1] <= near && site - sites[0] <= near.saturating_mul(2);
            is_near && people.is_disjoint(&own)
        };
        match groups.last_mut().filter(joins) {
            Some((sites, people)) => {
                sites.push(site);
                people.extend(own);
            }
            None => groups.push((vec![site], own)),
        }
    }

    let boundaries = analysis.boundaries(index, method).unwrap_or_default();
    let dispute = |(mut sites, people): (Vec<u32>, BTreeSet<usize>)| {
        let appeal = |&&site: &&u32| (boundaries.binary_search(&site).is_ok(), votes[site as usize].marks);
        let lead = *sites.iter().rev().max_by_key(appeal).expect("a group has a place");
        let reach = sites[0].saturating_sub(near)..=sites[sites.len() - 1].saturating_add(near);
        let later = &boundaries[boundaries.partition_point(|site| site < reach.start())..];
        sites.extend(
            later.iter().take_while(|site| reach.contains(site)).filter(|&&site| votes[site as usize].marks == 0),
        );
        sites.sort();
        Dispute { sites, lead, is_slip: people.len() as u32 >= votes[lead as usize].judged }
    };
    groups.into_iter().map(dispute).collect()
}

/// The segments whose type is a question of its own. Someone who lacks a boundary runs one type on into the next
/// segment, and that is no second disagreement, unless it leaves a tie once the place is decided.
pub(super) fn of_type<'a>(
    analysis: &'a Analysis,
    index: usize,
    method: Method,
    disputes: &[Dispute],
) -> Vec<Segment<'a>> {
    let conversation = &analysis.conversations()[index];
    let is_agreed = |site: &u32| {
        let votes = analysis.votes(index)[*site as usize];
        votes.marks > 0 && votes.marks == votes.judged
    };
    let mut shared = Vec::from_iter((0..conversation.sites()).filter(is_agreed));
    shared.extend(disputes.iter().filter(|dispute| dispute.is_slip).map(|dispute| dispute.lead));
    shared.sort();
    let lacking = Vec::from_iter(disputes.iter().filter(|dispute| !dispute.is_slip));
    let lacking_at = |sites: Range<u32>| {
        let [start, end] = [sites.start, sites.end].map(|edge| lacking.partition_point(|dispute| dispute.lead < edge));
        &lacking[start..end]
    };
    let typed = Vec::from_iter(conversation.annotations.iter().map(|one| Vec::from_iter(one.typed_segments())));
    let has_common_type = |units: &Range<u32>| {
        let each = typed.iter().map(|own| {
            let [start, end] =
                [units.start, units.end].map(|edge| own.partition_point(|(units, _)| middle(units) < edge));
            BTreeSet::from_iter(own[start..end].iter().map(|(_, name)| *name))
        });
        each.filter(|names| !names.is_empty()).reduce(|a, b| &a & &b).is_some_and(|names| !names.is_empty())
    };
    let is_undecided = |dispute: &&Dispute| analysis.review().decision(&conversation.name, dispute.lead).is_none();

    let mut segments = analysis.segments(index, method);
    segments.retain(|segment| {
        if !segment.is_tied() && segment.given.iter().all(|one| one.name == segment.given[0].name) {
            return false;
        }
        // The stretch between two boundaries that everyone has.
        let after = shared.partition_point(|&site| site < middle(&segment.units));
        let start = after.checked_sub(1).map_or(0, |before| shared[before] + 1);
        let stretch = start..shared.get(after).map_or(conversation.utterances, |site| site + 1);
        let follows_from_place = !lacking_at(stretch.clone()).is_empty() && has_common_type(&stretch);
        let edges = segment.units.start.saturating_sub(1)..segment.units.end;
        !follows_from_place || (segment.is_tied() && !lacking_at(edges).iter().any(is_undecided))
    });
    segments
}

fn middle(units: &Range<u32>) -> u32 {
    units.start.midpoint(units.end - 1)
}
