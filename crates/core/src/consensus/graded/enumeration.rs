//! Inference against the model's story, told in full: every tiling, and every way each annotator can respond to it.

use rand::RngExt;

use super::em::Activity;
use super::forecast::Newcomer;
use super::labels::lay_out;
use super::parameters::{FARTHEST, LEVELS, Layout, Marking, Parameters, REACHES, Rows};
use super::pass::Pass;
use super::weight::Wide;
use crate::random::{Generator, stream};
use crate::{Annotation, Conversation};

/// A boundary's site, width and level.
type Span = (usize, usize, usize);

/// Every tiling of `from..sites`, with its prior probability.
fn tilings(layout: &Layout, from: usize, sites: usize, after_plain: bool) -> Vec<(Vec<Span>, f64)> {
    if from == sites {
        return vec![(Vec::new(), 1.0)];
    }
    let [stays, opens] = layout.opening[usize::from(after_plain)];
    let mut all: Vec<_> =
        tilings(layout, from + 1, sites, true).into_iter().map(|(rest, p)| (rest, p * stays)).collect();
    for (width, reach) in REACHES.into_iter().enumerate().filter(|(_, reach)| from + 2 * reach < sites) {
        for (rest, chance) in tilings(layout, from + 2 * reach + 1, sites, false) {
            for level in 0..LEVELS {
                let spans = [&[(from + reach, width, level)], &rest[..]].concat();
                all.push((spans, chance * opens * layout.width[width] * layout.level[level]));
            }
        }
    }
    all
}

/// P(these labels | these spans), where the bits of `aimed` are the sites already marked for a boundary.
fn likelihood(labels: &[Option<bool>], marking: &Marking, layout: &Layout, spans: &[Span], aimed: u32) -> f64 {
    let Some((&(centre, width, level), rest)) = spans.split_first() else {
        let chance = |(site, label): (usize, &Option<bool>)| match label {
            None => 1.0,
            Some(marked) if aimed >> site & 1 == 1 => f64::from(*marked),
            Some(marked) => marking.false_alarm[usize::from(*marked)],
        };
        return labels.iter().enumerate().map(chance).product();
    };
    let [missed, noticed] = marking.notice[level];
    let slip = marking.slip(layout, width);
    let landings = (centre - REACHES[width]..=centre + REACHES[width]).filter(|&site| labels[site] != Some(false));
    let landed =
        |site: usize| slip[site + FARTHEST - centre] * likelihood(labels, marking, layout, rest, aimed | 1 << site);
    missed * likelihood(labels, marking, layout, rest, aimed) + noticed * landings.map(landed).sum::<f64>()
}

fn random_rows<T: Rows + Default>(generator: &mut Generator) -> T {
    let mut rows = T::default();
    rows.rows_mut().flatten().for_each(|cell| *cell = generator.random_range(0.05..1.0));
    rows.normalised()
}

#[test]
fn inference_equals_enumeration() {
    let generator = &mut stream(1, "enumeration");
    for sites in [1, 2, 3, 3, 4, 5, 5, 6, 6, 7, 9] {
        let members: Vec<Marking> = (0..3).map(|_| random_rows(generator)).collect();
        let parameters = Parameters { layout: random_rows(generator), crowd: random_rows(generator), members };
        let mut label = |_| generator.random_bool(0.85).then(|| generator.random_bool(0.25));
        let labels: Vec<Vec<_>> = (0..3).map(|_| (0..sites).map(&mut label).collect()).collect();
        let annotations = (0..3).map(|one| Annotation::from_labels(one.to_string(), labels[one].clone()));
        let conversation = Conversation::new("", sites as u32 + 1, annotations.collect());
        let (laid_out, patterns) = lay_out(vec![(&conversation, vec![Some(0), Some(1), Some(2)])]);
        let pass = Pass::new(&laid_out[0], &patterns.factors(&parameters), &parameters);

        let layout = &parameters.layout;
        let mut total = 0.0;
        let mut joint = vec![[[0.0; LEVELS]; REACHES.len()]; sites];
        let mut marks = vec![0.0; sites];
        for (spans, prior) in tilings(layout, 0, sites, false) {
            let annotators = labels.iter().zip(&parameters.members);
            let weight =
                annotators.fold(prior, |p, (labels, marking)| p * likelihood(labels, marking, layout, &spans, 0));
            total += weight;
            spans.iter().for_each(|&(site, width, level)| joint[site][width][level] += weight);
            for (site, mark) in marks.iter_mut().enumerate() {
                let one_mark: Vec<_> = (0..sites).map(|other| (other == site).then_some(true)).collect();
                let covering = spans.iter().filter(|(centre, width, _)| centre.abs_diff(site) <= REACHES[*width]);
                *mark +=
                    weight * likelihood(&one_mark, &parameters.crowd, layout, &Vec::from_iter(covering.copied()), 0);
            }
        }

        assert!((pass.log_likelihood - total.ln()).abs() < 1e-10, "{sites} sites");
        let forecast = Newcomer::new(&parameters, &[Activity::default(); 3]).forecast(&pass);
        for site in 0..sites {
            assert!((forecast[site] - marks[site] / total).abs() < 1e-10, "forecast at {site} of {sites}");
            for (spans, expected) in pass.spans.iter().zip(joint[site]) {
                let gaps = spans[site].iter().zip(expected).map(|(found, joint)| (found - joint / total).abs());
                assert!(gaps.sum::<f64>() < 1e-10, "site {site} of {sites}");
            }
        }
    }
}

#[test]
fn ordinary_numbers_give_what_wide_ones_do_in_any_crowd_that_they_are_used_for() {
    let generator = &mut stream(1, "weights");
    for people in [2, 10, 40, 70, 100, 150, 400] {
        let marking = Marking::prior(0.02).estimate();
        let parameters = Parameters { layout: random_rows(generator), crowd: marking, members: Vec::new() };
        // Runs of unanimous marks and long silences take the weights furthest, each way.
        let mut label = |site: u32| {
            let chance = if site % 300 < 12 { 1.0 } else { f64::from(site.is_multiple_of(7) && site < 600) * 0.4 };
            (site % 500 < 480 || generator.random_bool(0.5)).then(|| generator.random_bool(chance))
        };
        let annotations = (0..people).map(|one| Annotation::from_labels(one.to_string(), (0..1500).map(&mut label)));
        let mut conversation = Conversation::new("", 1501, annotations.collect());
        for known in [vec![], vec![(3, true), (4, false), (700, true), (750, false)]] {
            conversation.known = Annotation::from_sites("", known);
            let (labels, patterns) = lay_out(vec![(&conversation, vec![None; people])]);
            let factors = patterns.factors(&parameters);
            let [found, wide] =
                [Pass::new, Pass::weighed_in::<Wide>].map(|pass| pass(&labels[0], &factors, &parameters));
            assert!((found.log_likelihood / wide.log_likelihood - 1.0).abs() < 1e-12, "{people} people");
            let chances = |pass: Pass| pass.spans.into_iter().flatten().flatten();
            assert!(chances(found).zip(chances(wide)).all(|(found, wide)| (found - wide).abs() < 1e-10));
        }
    }
}

#[test]
fn levels_out_of_order_are_pooled() {
    let counts = Marking { notice: [[9.0, 1.0], [2.0, 8.0], [18.0, 12.0]], false_alarm: [1.0; 2], timing: [1.0; 3] };
    assert_eq!(counts.estimate().notice.map(|[_, yes]| yes), [0.1, 0.5, 0.5]);
}
