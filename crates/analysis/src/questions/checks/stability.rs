//! "How many annotators?": how alike the labels from different groups of annotators are, by the groups' size.

use std::collections::BTreeSet;
use std::ops::Range;

use crowdseg_core::agreement::matched;
use crowdseg_core::score::Confusion;
use crowdseg_core::summary::Summary;
use crowdseg_core::{Annotation, Progress};
use crowdseg_formats::{Kind, Table, row};
use serde::{Deserialize, Serialize};

use super::advice::{SITES, with_ends};
use super::held_out;
use super::sample::{Sample, common_ground, judges};
use crate::ascending::has_near;
use crate::columns::{METHOD, columns};
use crate::questions::share::Share;
use crate::questions::{Reads, Work};
use crate::{Analysis, Method, Settings, Stage};

const SIZES: [usize; 12] = [1, 2, 3, 4, 5, 6, 7, 9, 12, 17, 25, 50];
const MOST_SITES: u32 = 2_500;
/// Groups are drawn until about this many sites have been fitted at each size, within the limits on draws.
const SITES_PER_SIZE: u64 = 5_000;
const DRAWS: [u64; 2] = [3, 12];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Output {
    /// By size of group, then by method; none where no conversation has two annotators.
    pub points: Vec<Point>,
    /// Every conversation used has at least this many annotators, so that all sizes are tried on the same ones.
    pub annotators: usize,
    /// How many times groups were drawn at each size.
    pub draws: u64,
    pub sites: u64,
    /// How many sites lie in conversations with that many annotators. Above `sites`, a sample was drawn.
    pub eligible_sites: u64,
}

/// One method at one size of group. Each F1 is a near one, summarised over the draws.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub annotators: usize,
    pub method: Method,
    /// Between the labels from two groups that share nobody, where there are enough annotators for two.
    pub between_groups: Option<Summary>,
    /// Between the labels from a group and from everybody. It flatters, since the group is part of everybody.
    pub with_everybody: Option<Summary>,
    pub repetition: Option<Repetition>,
}

/// What two groups that share nobody make of each other's boundaries, over all draws.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Repetition {
    /// How many one group has, on average.
    pub boundaries: f64,
    /// The share of them that the other has a boundary near.
    pub found_again: f64,
    /// That share if the other's fell anywhere.
    pub luck: f64,
}

/// Two sets of boundaries, set against each other.
#[derive(Default)]
struct Meeting {
    counts: Confusion,
    /// Those of both.
    boundaries: f64,
    found_again: f64,
    by_luck: f64,
}

pub(in crate::questions) const STAGE: Work =
    Work { label: "Refitting with fewer annotators", needs: &[Stage::Consensus], reads: Reads::Votes };

pub(in crate::questions) fn inputs(settings: &Settings) -> impl PartialEq {
    held_out::inputs(settings)
}

pub(in crate::questions) fn compute(analysis: &Analysis, progress: Progress) -> Output {
    compute_share(analysis, Share::WHOLE, progress)
}

pub(in crate::questions) fn joined(mut ours: Output, theirs: Output) -> Output {
    ours.points.extend(theirs.points);
    ours.points.sort_by_key(|point| point.annotators);
    ours
}

/// The points of some of the sizes.
pub(in crate::questions) fn compute_share(analysis: &Analysis, share: Share, progress: Progress) -> Output {
    let settings = analysis.settings();
    let annotators = usual_crowd(analysis);
    let sample = Sample::draw(analysis, annotators, MOST_SITES);
    let draws = (SITES_PER_SIZE / sample.sites().max(1)).clamp(DRAWS[0], DRAWS[1]);
    let orders: Vec<_> =
        (0..draws).map(|draw| sample.shuffled(settings.seed.wrapping_mul(DRAWS[1]).wrapping_add(draw))).collect();
    let everybody = sample.refit(sample.conversations.iter().map(judges), settings);

    let half = Some(annotators / 2).filter(|&half| half < SIZES[SIZES.len() - 1]);
    let mut sizes = BTreeSet::from_iter(SIZES.into_iter().chain(half));
    sizes.retain(|&size| size < annotators && sample.sites() > 0);
    let sizes = share.of(sizes);
    let mut points = Vec::new();
    for (position, &size) in sizes.iter().enumerate() {
        let mut compared = Vec::from_iter(Method::ALL.iter().map(|_| [Vec::new(), Vec::new()]));
        for (draw, order) in orders.iter().enumerate() {
            progress((position as f64 + draw as f64 / draws as f64) / sizes.len() as f64);
            let group =
                |ranks: Range<usize>| sample.refit(order.iter().map(|all| all[ranks.clone()].to_vec()), settings);
            let first = group(0..size);
            let second = (2 * size <= annotators).then(|| group(size..2 * size));
            let mut with_second = second.iter().flat_map(|second| meetings([&first, second]));
            for ([between, with_all], with_everybody) in compared.iter_mut().zip(meetings([&first, &everybody])) {
                between.extend(with_second.next());
                with_all.push(with_everybody);
            }
        }
        points.extend(Method::ALL.iter().zip(compared).map(|(&method, [between, with_all])| Point {
            annotators: size,
            method,
            between_groups: Summary::of(between.iter().filter_map(|one| one.counts.f_score())),
            with_everybody: Summary::of(with_all.iter().filter_map(|one| one.counts.f_score())),
            repetition: repetition(&between),
        }));
    }
    Output { points, annotators, draws, sites: sample.sites(), eligible_sites: sample.eligible_sites }
}

/// The most annotators that at least half of the sites have, among conversations with two or more.
fn usual_crowd(analysis: &Analysis) -> usize {
    let sizes = analysis.conversations().iter().map(|one| (judges(one).count(), u64::from(one.sites())));
    let mut sizes: Vec<_> = sizes.filter(|&(annotators, _)| annotators >= 2).collect();
    sizes.sort_by(|a, b| b.cmp(a));
    let total = sizes.iter().map(|size| size.1).sum::<u64>();
    let mut passed = 0;
    let middle = sizes.into_iter().find(|&(_, sites)| {
        passed += sites;
        2 * passed >= total
    });
    middle.map_or(2, |(annotators, _)| annotators)
}

/// Each method's boundaries in two refits of the same conversations, on the sites that both have judged.
fn meetings(refits: [&Analysis; 2]) -> Vec<Meeting> {
    let mut meetings = Vec::from_iter(Method::ALL.iter().map(|_| Meeting::default()));
    for (index, conversation) in refits[0].conversations().iter().enumerate() {
        let near = refits[0].settings().nearness().steps(conversation);
        let open = common_ground(refits, index);
        let in_the_open = |labels: Annotation| match labels.judged == open.judged {
            true => labels,
            false => labels.keeping(|site| open.label(site).is_some()),
        };
        for (meeting, &method) in meetings.iter_mut().zip(Method::ALL) {
            let [Some(first), Some(second)] = refits.map(|one| one.on_grid(index, method)) else { continue };
            let [first, second] = [first, second].map(in_the_open);
            meeting.counts += matched(&first, &second, near);
            for [ours, theirs] in [[&first, &second], [&second, &first]] {
                let marks = ours.marks.len() as f64;
                meeting.boundaries += marks;
                meeting.found_again +=
                    ours.marks.iter().filter(|&&site| has_near(&theirs.marks, site, near)).count() as f64;
                meeting.by_luck +=
                    marks * f64::from(covered(&open, &theirs.marks, near)) / f64::from(open.judged_sites().max(1));
            }
        }
    }
    meetings
}

/// How many of the sites that are judged in `open` lie near one of some ascending marks.
fn covered(open: &Annotation, marks: &[u32], near: u32) -> u32 {
    let mut count = 0;
    let mut reached = 0;
    for mark in marks {
        let start = mark.saturating_sub(near).max(reached);
        reached = mark.saturating_add(near).saturating_add(1);
        let later = &open.judged[open.judged.partition_point(|range| range.end <= start)..];
        let met = later.iter().take_while(|range| range.start < reached);
        count += met.map(|range| range.end.min(reached) - range.start.max(start)).sum::<u32>();
    }
    count
}

fn repetition(draws: &[Meeting]) -> Option<Repetition> {
    let total = |part: fn(&Meeting) -> f64| draws.iter().map(part).sum::<f64>();
    let boundaries = Some(total(|one| one.boundaries)).filter(|&boundaries| boundaries > 0.0)?;
    Some(Repetition {
        boundaries: boundaries / (2 * draws.len()) as f64,
        found_again: total(|one| one.found_again) / boundaries,
        luck: total(|one| one.by_luck) / boundaries,
    })
}

/// A row for each size of group and method: the mean F1 between groups' labels, and its range over the draws.
pub fn table(analysis: &Analysis) -> Table {
    let mut all = columns(&[("annotators", "Annotators", Kind::Count), METHOD]);
    all.extend(
        [["between_groups", "Near F1 between groups"], ["with_everybody", "Near F1 with everybody"]]
            .into_iter()
            .flat_map(with_ends),
    );
    all.extend(columns(&SITES));
    all.extend(columns(&[("found_again", "Found again", Kind::Percent), ("luck", "By luck", Kind::Percent)]));
    let cells = |f1: Option<Summary>| row![f1.map(|f1| f1.mean), f1.map(|f1| f1.min), f1.map(|f1| f1.max)];
    let rows = analysis.stability().into_iter().flat_map(|curve| {
        curve.points.iter().map(move |point| {
            let size = row![point.annotators, point.method.name()];
            let sites = row![curve.sites, curve.eligible_sites];
            let again = row![point.repetition.map(|it| it.found_again), point.repetition.map(|it| it.luck)];
            [size, cells(point.between_groups), cells(point.with_everybody), sites, again].concat()
        })
    });
    Table::new("stability", all, rows.collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_covered_sites_are_those_with_a_mark_near() {
        let open = Annotation::complete("", 40, []).keeping(|site| site % 7 != 3 && !(20..26).contains(&site));
        let marks = [0, 4, 5, 11, 19, 26, 39];
        for near in 0..9 {
            let expected = open.labels().filter(|&(site, _)| has_near(&marks, site, near)).count();
            assert_eq!(covered(&open, &marks, near) as usize, expected);
        }
    }
}
