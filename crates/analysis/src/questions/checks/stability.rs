//! "How many annotators?": how alike the labels from different groups of annotators are, by the groups' size.

use std::ops::Range;

use crowdseg_core::score::Confusion;
use crowdseg_core::summary::Summary;
use crowdseg_core::{Annotation, Progress};
use crowdseg_formats::{Kind, Table, row};
use serde::{Deserialize, Serialize};

use super::advice::{SITES, SLIGHT, with_ends};
use super::held_out;
use super::sample::{Sample, judges};
use crate::columns::{METHOD, columns};
use crate::questions::{Reads, Work};
use crate::words::count;
use crate::{Analysis, Method, Settings};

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

/// One method at one size of group. Each figure is an F1, summarised over the draws.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub annotators: usize,
    pub method: Method,
    /// Between the labels from two groups that share nobody, where there are enough annotators for two.
    pub between_groups: Option<Summary>,
    /// Between the labels from a group and from everybody. It flatters, since the group is part of everybody.
    pub with_everybody: Option<Summary>,
}

pub(in crate::questions) const STAGE: Work =
    Work { label: "Refitting with fewer annotators", needs: &[], reads: Reads::Votes };

pub(in crate::questions) fn inputs(settings: &Settings) -> impl PartialEq {
    held_out::inputs(settings)
}

pub(in crate::questions) fn compute(analysis: &Analysis, progress: Progress) -> Output {
    let settings = analysis.settings();
    let annotators = usual_crowd(analysis);
    let sample = Sample::draw(analysis, annotators, MOST_SITES);
    let draws = (SITES_PER_SIZE / sample.sites().max(1)).clamp(DRAWS[0], DRAWS[1]);
    let orders: Vec<_> =
        (0..draws).map(|draw| sample.shuffled(settings.seed.wrapping_mul(DRAWS[1]).wrapping_add(draw))).collect();
    let everybody = sample.refit(sample.conversations.iter().map(judges), settings);

    let sizes: Vec<_> = SIZES.into_iter().filter(|&size| size < annotators && sample.sites() > 0).collect();
    let mut points = Vec::new();
    for (position, &size) in sizes.iter().enumerate() {
        let mut compared = vec![[Vec::new(), Vec::new()]; Method::ALL.len()];
        for (draw, order) in orders.iter().enumerate() {
            progress((position as f64 + draw as f64 / draws as f64) / sizes.len() as f64);
            let group =
                |ranks: Range<usize>| sample.refit(order.iter().map(|all| all[ranks.clone()].to_vec()), settings);
            let first = group(0..size);
            let second = (2 * size <= annotators).then(|| group(size..2 * size));
            for (&method, [between, with_all]) in Method::ALL.iter().zip(&mut compared) {
                between.extend(second.as_ref().and_then(|second| likeness(&first, second, method)));
                with_all.extend(likeness(&first, &everybody, method));
            }
        }
        points.extend(Method::ALL.iter().zip(compared).map(|(&method, [between, with_all])| Point {
            annotators: size,
            method,
            between_groups: Summary::of(between),
            with_everybody: Summary::of(with_all),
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

/// The F1 between a method's labels in two analyses of the same conversations, on the sites that both have judged.
fn likeness(first: &Analysis, second: &Analysis, method: Method) -> Option<f64> {
    let in_conversation = |index: usize| {
        let ours = first.boundaries(index, method)?;
        let theirs = second.boundaries(index, method)?;
        let tallies = (0..).zip(first.votes(index).iter().zip(second.votes(index)));
        let shared = tallies.filter(|(_, (one, other))| one.judged > 0 && other.judged > 0);
        let shared = shared.filter(|&(site, _)| first.conversations()[index].known.label(site).is_none());
        let labels = Annotation::from_sites("", shared.map(|(site, _)| (site, ours.binary_search(&site).is_ok())));
        Some(Confusion::of(&labels, theirs))
    };
    (0..first.conversations().len()).filter_map(in_conversation).sum::<Confusion>().f_score()
}

/// A row for each size of group and method: the mean F1 between groups' labels, and its range over the draws.
pub fn table(analysis: &Analysis) -> Table {
    let mut all = columns(&[("annotators", "Annotators", Kind::Count), METHOD]);
    all.extend(
        [["between_groups", "F1 between groups"], ["with_everybody", "F1 with everybody"]]
            .into_iter()
            .flat_map(with_ends),
    );
    all.extend(columns(&SITES));
    let cells = |f1: Option<Summary>| row![f1.map(|f1| f1.mean), f1.map(|f1| f1.min), f1.map(|f1| f1.max)];
    let rows = analysis.stability().into_iter().flat_map(|curve| {
        curve.points.iter().map(move |point| {
            let size = row![point.annotators, point.method.name()];
            let sites = row![curve.sites, curve.eligible_sites];
            [size, cells(point.between_groups), cells(point.with_everybody), sites].concat()
        })
    });
    Table::new("stability", all, rows.collect())
}

/// How a method's labels steady as annotators are added.
pub fn finding(curve: &Output, method: Method) -> String {
    let points = curve.points.iter().filter(|point| point.method == method);
    let between: Vec<_> = points.filter_map(|point| Some((point.annotators, point.between_groups?.mean))).collect();
    let name = method.label();
    match between[..] {
        [] => format!(
            "There are no {name} labels to compare: that takes two annotators who marked the same conversation."
        ),
        [(size, only)] => format!(
            "The {name} labels from two groups of {} agree at F1 {only:.2}. Comparing larger groups takes more annotators.",
            count(size, "annotator")
        ),
        [(fewest, first), ..] => {
            let (most, last) = between[between.len() - 1];
            let outlook = match last {
                0.9.. => "More annotators would change little.",
                _ if last > first + SLIGHT => {
                    "More annotators steady the labels, and at that size they have not yet settled."
                }
                _ => "Up to that size, more annotators have not steadied the labels.",
            };
            format!(
                "The {name} labels from two separate groups agree at F1 {first:.2} with {} in each, and at {last:.2} with {most}. {outlook}",
                count(fewest, "annotator")
            )
        }
    }
}
