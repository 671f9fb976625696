//! How the methods compare on the corpus.

use crowdseg_core::Annotation;
use crowdseg_core::score::share;
use crowdseg_formats::{Cell, Column, Kind, Table, row};

use super::fits::{learnt, learnt_anywhere, weaknesses};
use crate::ascending::missing_from;
use crate::columns::{
    CONVERSATION, JUDGED, MEAN_LENGTH, METHOD, OTHER_METHOD, UTTERANCE, VOTES, columns, method_columns, seconds,
};
use crate::questions::answer::consensus::looks_like_chance;
use crate::words::{count, grouped};
use crate::{Analysis, Method};

pub fn conversations(analysis: &Analysis) -> Table {
    let analysis = analysis.clone();
    let methods = analysis.methods();
    let mut columns = columns(&[
        CONVERSATION,
        ("utterances", "Utterances", Kind::End(seconds("seconds", "Duration, s"))),
        ("annotators", "Annotators", Kind::Count),
        ("marks", "Marks", Kind::Count),
    ]);
    columns.extend(method_columns(&methods, Kind::Count));
    columns.push(Column::new("disputed", "Disputed", Kind::Count));
    columns.push(Column::new("cautions", "Cautions", Kind::Count));
    Table::lazy("conversations", columns, analysis.conversations().len(), move |index| {
        let conversation = &analysis.conversations()[index];
        let marks: usize = conversation.annotations.iter().map(Annotation::marks_as_given).sum();
        let mut row = row![&*conversation.name, conversation.utterances, conversation.annotations.len(), marks];
        row.extend(methods.iter().map(|&method| Cell::from(analysis.boundaries(index, method).map(<[u32]>::len))));
        row.extend(row![disputed(&analysis, index).len(), weaknesses(&analysis, index).len()]);
        row
    })
}

/// The sites that some but not all of the majority and the two HMMs accept, ascending.
pub fn disputed(analysis: &Analysis, conversation: usize) -> Vec<u32> {
    let papers_methods = [Method::Majority, Method::DcdHmm, Method::IdHmm];
    let lists: Vec<_> = papers_methods.iter().filter_map(|&method| analysis.boundaries(conversation, method)).collect();
    let mut sites = lists.concat();
    sites.sort();
    sites.chunk_by(|a, b| a == b).filter(|same| same.len() < lists.len()).map(|same| same[0]).collect()
}

/// How many boundaries a method finds, if it is defined for any conversation.
pub fn total(analysis: &Analysis, method: Method) -> Option<u64> {
    let counts = (0..analysis.conversations().len()).filter_map(|index| analysis.boundaries(index, method));
    counts.map(|boundaries| boundaries.len() as u64).reduce(|sum, count| sum + count)
}

pub fn methods(analysis: &Analysis) -> Table {
    let row = |method: Method| {
        let mut conversations = 0;
        let mut utterances = 0;
        let mut minority = 0;
        for (index, conversation) in analysis.conversations().iter().enumerate() {
            let Some(boundaries) = analysis.boundaries(index, method) else { continue };
            let votes = analysis.votes(index);
            minority += boundaries.iter().filter(|&&site| !votes[site as usize].is_majority()).count();
            conversations += 1;
            utterances += u64::from(conversation.utterances);
        }
        let total = total(analysis, method);
        let mean_length = total.and_then(|total| share(utterances, total + conversations));
        row![method.name(), total, total.map(|_| minority), mean_length, conversations]
    };
    let columns = columns(&[
        METHOD,
        ("boundaries", "Boundaries", Kind::Count),
        ("minority", "Marked by a minority", Kind::Count),
        MEAN_LENGTH,
        ("conversations", "Conversations", Kind::Count),
    ]);
    Table::new("methods", columns, analysis.methods().into_iter().map(row).collect())
}

/// For each pair of methods, on the conversations where both are defined.
pub fn differences(analysis: &Analysis) -> Table {
    let row = |(first, second): (Method, Method)| {
        let mut by_first = 0;
        let mut by_second = 0;
        let mut both = 0;
        let mut defined = false;
        for index in 0..analysis.conversations().len() {
            let Some((a, b)) = analysis.boundaries(index, first).zip(analysis.boundaries(index, second)) else {
                continue;
            };
            by_first += a.len();
            by_second += b.len();
            defined = true;
            both += a.len() - missing_from(a, b).count();
        }
        let [both, by_first, by_second] =
            [both, by_first - both, by_second - both].map(|count| defined.then_some(count));
        row![first.name(), second.name(), both, by_first, by_second]
    };
    let columns = columns(&[
        METHOD,
        OTHER_METHOD,
        ("both", "Both", Kind::Count),
        ("only_method", "Only the first", Kind::Count),
        ("only_other", "Only the other", Kind::Count),
    ]);
    Table::new("differences", columns, Method::pairs(&analysis.methods()).map(row).collect())
}

/// The sites that break the pattern that the 2015 paper saw: majority ⊆ ID HMM ⊆ DCD HMM.
pub fn exceptions(analysis: &Analysis) -> Table {
    let mut found = Vec::new();
    for index in 0..analysis.conversations().len() {
        for (inner, outer) in [(Method::Majority, Method::IdHmm), (Method::IdHmm, Method::DcdHmm)] {
            if let Some((a, b)) = analysis.boundaries(index, inner).zip(analysis.boundaries(index, outer)) {
                found.extend(missing_from(a, b).map(|site| (index, site, inner, outer)));
            }
        }
    }
    let columns = columns(&[
        CONVERSATION,
        UTTERANCE,
        VOTES,
        JUDGED,
        ("method", "Accepted by", Kind::Method),
        ("other_method", "But not by", Kind::Method),
    ]);
    let analysis = analysis.clone();
    Table::lazy("exceptions", columns, found.len(), move |row| {
        let (index, site, inner, outer) = found[row];
        let votes = analysis.votes(index)[site as usize];
        row![&*analysis.conversations()[index].name, site + 1, votes.marks, votes.judged, inner.name(), outer.name()]
    })
}

/// The corpus's boundaries by the papers' methods.
pub fn overview(analysis: &Analysis) -> String {
    let conversations = analysis.items(analysis.conversations().len());
    let majority = total(analysis, Method::Majority).unwrap_or(0);
    match total(analysis, Method::Final).filter(|_| learnt_anywhere(analysis)) {
        Some(agreed) if looks_like_chance(analysis) => format!(
            "The models put {} in {conversations} and a majority vote {}, as they do on any marks, chance ones too.",
            count(agreed, "boundary"),
            grouped(majority)
        ),
        Some(agreed) => format!(
            "The 2015 paper's two hidden Markov models (HMMs) agree on {} in {conversations}. A majority vote finds {}.",
            count(agreed, "boundary"),
            grouped(majority)
        ),
        None => format!(
            "A majority vote finds {} in {conversations}. These labels are too few or too alike to fit both models.",
            count(majority, "boundary")
        ),
    }
}

pub fn conversation_finding(analysis: &Analysis, index: usize) -> String {
    let conversation = &analysis.conversations()[index];
    let annotators = conversation.annotations.len();
    let utterances = conversation.utterances;
    let extent =
        conversation.timeline.map_or(analysis.nouns().unit.count(utterances), |time| format!("{:.0} s", time.duration));
    let size = format!("{} marked its {extent}.", count(annotators, "annotator"));
    let majority = analysis.boundaries(index, Method::Majority).unwrap_or_default();
    let Some(agreed) = analysis.boundaries(index, Method::Final).filter(|_| learnt(analysis, index)) else {
        return format!("{size} A majority vote finds {}.", count(majority.len(), "boundary"));
    };
    let minority = match missing_from(agreed, majority).count() as u64 {
        0 => String::new(),
        beyond => format!(", of which {} had no majority", grouped(beyond)),
    };
    let agreed = count(agreed.len(), "boundary");
    format!("{size} The 2015 paper's two models agree on {agreed}{minority}.")
}

/// Whether the methods nest as they did in the 2015 paper.
pub fn nesting(analysis: &Analysis) -> String {
    let pattern =
        "In the 2015 paper the ID HMM kept every majority boundary, and the DCD HMM kept every one of the ID HMM's";
    match exceptions(analysis).len() {
        _ if total(analysis, Method::IdHmm).is_none() => format!("{pattern}. Here the ID HMM is undefined."),
        _ if !learnt_anywhere(analysis) => {
            format!("{pattern}. Here the models could not be fitted, so it cannot be checked.")
        }
        _ if looks_like_chance(analysis) => format!("{pattern}. Marks that look like chance cannot test that."),
        0 => format!("{pattern}. That holds here too."),
        exceptions => format!("{pattern}. Here that has {}.", count(exceptions, "exception")),
    }
}
