//! The places that the consensus is least sure of, and where another annotator would help most.

use crowdseg_core::consensus::Candidate;
use crowdseg_formats::{Kind, Table, row};

use crate::Analysis;
use crate::columns::{CONVERSATION, columns};
use crate::words::list;

/// A conversation's places whose `repeat` lies between 0.1 and 0.9, those nearest to even odds first.
pub(super) fn doubtful(analysis: &Analysis, index: usize) -> Vec<Candidate> {
    let mut places = analysis.consensus_on(index).map(|sites| sites.candidates.clone()).unwrap_or_default();
    places.retain(|place| (0.1..=0.9).contains(&place.repeat));
    places.sort_by(|a, b| (a.repeat - 0.5).abs().total_cmp(&(b.repeat - 0.5).abs()));
    places
}

/// The chance that another crowd decides a place the other way.
fn doubt(place: &Candidate) -> f64 {
    if place.is_boundary { 1.0 - place.repeat } else { place.repeat }
}

/// How far one annotator more would lower that. The log-odds of `repeat` grow with the root of the crowd's size.
fn relief(place: &Candidate, annotators: u32) -> f64 {
    let doubt = doubt(place).min(0.5);
    let growth = libm::sqrt(1.0 + 1.0 / f64::from(annotators.max(1)));
    doubt - 1.0 / (1.0 + libm::pow((1.0 - doubt) / doubt, growth))
}

/// A row for each conversation: first those in which nothing could be learnt, then by what one more annotator would settle.
pub fn table(analysis: &Analysis) -> Table {
    struct Need {
        index: usize,
        /// `None` where the vote stands in.
        relief: Option<f64>,
    }
    let all = (0..analysis.conversations().len()).map(|index| analysis.consensus_on(index).cloned());
    let all: Vec<_> = Option::from_iter(all).unwrap_or_default();
    let need = |index: usize| {
        let of_place = |place: &Candidate| relief(place, analysis.votes(index)[place.site as usize].judged);
        let relief =
            if all[index].unfitted.is_none() { Some(all[index].candidates.iter().map(of_place).sum()) } else { None };
        Need { index, relief }
    };
    let mut needs: Vec<Need> =
        (0..all.len()).filter(|&index| analysis.conversations()[index].sites() > 0).map(need).collect();
    needs.sort_by(|a, b| b.relief.unwrap_or(f64::INFINITY).total_cmp(&a.relief.unwrap_or(f64::INFINITY)));

    let header = columns(&[
        CONVERSATION,
        ("annotators", "Annotators", Kind::Count),
        ("boundaries", "Boundaries", Kind::Count),
        ("would_differ", "A new study would differ at", Kind::Decimals(1)),
        ("would_settle", "One more would settle", Kind::Decimals(2)),
        ("least_sure", "Least sure", Kind::Text),
    ]);
    let analysis = analysis.clone();
    Table::lazy("next_annotator", header, needs.len(), move |position| {
        let Need { index, relief } = needs[position];
        let conversation = &analysis.conversations()[index];
        let differing = relief.map(|_| all[index].candidates.iter().map(doubt).sum::<f64>());
        let places = doubtful(&analysis, index);
        let least_sure =
            Vec::from_iter(places.iter().take(5).map(|place| analysis.axis_of(conversation).site(place.site)));
        let annotators = conversation.annotations.len();
        row![&*conversation.name, annotators, all[index].boundaries.len(), differing, relief, list(&least_sure, 5)]
    })
}
