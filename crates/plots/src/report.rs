//! The figures of the printed report.

use crowdseg_analysis::questions::answer::lanes::Selection;
use crowdseg_analysis::questions::answer::queue::Queue;
use crowdseg_analysis::questions::people::scores::records;
use crowdseg_analysis::{Analysis, Method, Scope};
use crowdseg_formats::Source;

use crate::figures::{cdf, consensus, histogram, posteriors, scores};
use crate::{Frame, Plot};

/// In pixels, at which the labels print at about 7 points.
const WHOLE_WIDTH: f64 = 860.0;
const THIRD_WIDTH: f64 = 280.0;
const MOST_STRIPS: usize = 4;
const MOST_ANNOTATORS: usize = 10;

/// Each figure as SVG, under its caption for a name: two of a page's width, and then three of a third.
pub fn figures(frame: &Frame, analysis: &Analysis, method: Method) -> Vec<Source> {
    let [whole, third] = [WHOLE_WIDTH, THIRD_WIDTH].map(|width| Frame { width, stands_alone: false, ..frame.clone() });
    let all = analysis.conversations();
    let shown = all.len().min(MOST_STRIPS);
    let of_some = if shown < all.len() { format!(" in the first {}", analysis.items(shown)) } else { String::new() };

    let references = analysis.corpus().references();
    let queue = match references.first() {
        Some(name) => Queue::of_reference(analysis, name),
        None => Queue::of_annotators(&Scope::whole(analysis, method)),
    };
    let worst = queue.entries.first();
    let index = worst.map_or(0, |entry| entry.conversation);
    let scope = Scope { analysis: analysis.clone(), method, conversation: Some(index) };
    let marks = posteriors::posteriors(&whole, &scope, &Selection::default(), 0..all[index].sites(), None);

    let one = analysis.in_condition(0);
    let lengths = histogram::histogram(&third, one.intervals(), None, one.hazard(), one.axis());
    let scores = scores::best_and_worst(&third, &records(&one, None), method, MOST_ANNOTATORS);
    let figure = |caption: String, plot: Plot| Source::new(caption, plot.svg.into_bytes());
    let mut figures = vec![
        figure(
            format!("The boundaries{of_some}. A bar's height is the chance that a new study would find it again."),
            consensus::strips(&whole, analysis, 0..shown),
        ),
        figure(format!("The marks in {}, above each method's probability of a boundary.", all[index].name), marks),
        figure(one.of_condition("The annotators' scores."), scores),
        figure(one.of_condition("The lengths of their segments."), lengths),
    ];
    let halves = one.of_condition("Those lengths in two random halves, which should look alike.");
    figures.extend(cdf::cdf(&third, &one, 0).map(|plot| figure(halves, plot)));
    figures
}
