//! The consensus: its boundaries, who does not count towards them, and what to say of both.

use std::sync::Arc;

use crowdseg_core::Progress;
use crowdseg_core::consensus::{Model, Sites};
use crowdseg_formats::{Cell, Kind, Table, row};
use serde::{Deserialize, Serialize};

use crate::columns::{ANNOTATOR, CONVERSATION, DECISION, SECONDS, Spec, UTTERANCE, columns, of_sites, seconds};
use crate::questions::{Reads, Work};
use crate::words::{count, grade, grouped, list, percent};
use crate::{Analysis, Axis, Method, Scope, Settings};

/// What was learnt from the corpus, and the answer for each conversation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Output {
    pub model: Arc<Model>,
    pub conversations: Vec<Arc<Sites>>,
}

pub(in crate::questions) const STAGE: Work = Work { label: "Finding the consensus", needs: &[], reads: Reads::Votes };

pub(in crate::questions) fn inputs(settings: &Settings) -> impl PartialEq {
    settings.for_consensus()
}

pub(in crate::questions) fn compute(analysis: &Analysis, progress: Progress) -> Output {
    let options = analysis.settings().for_consensus();
    let model = match &analysis.input().learnt {
        Some(learnt) => learnt.with_grain(options.grain),
        None => Model::fit(analysis.corpus(), &options, &mut |done| progress(0.9 * done)),
    };
    let conversations =
        analysis.conversations().iter().map(|conversation| Arc::new(model.infer(conversation))).collect();
    Output { model: Arc::new(model), conversations }
}

/// What a list of the consensus's boundaries says of each.
pub(super) const DETAILS: [Spec; 5] = [
    ("from", "Marked from", Kind::End(seconds("from_seconds", "Marked from, s"))),
    ("to", "Marked to", Kind::End(seconds("to_seconds", "Marked to, s"))),
    ("grade", "Grade", Kind::Text),
    ("support", "Support", Kind::Decimals(2)),
    ("repeat", "Repeat", Kind::Decimals(2)),
];

/// A boundary that only a person accepted has its repeat alone, and a rejected one has nothing.
pub(super) fn detail_cells(analysis: &Analysis, index: usize, site: u32) -> Vec<Cell> {
    let is_rejected = analysis.review().decision(&analysis.conversations()[index].name, site) == Some(false);
    let Some(sites) = analysis.consensus_on(index).filter(|_| !is_rejected) else {
        return vec![Cell::Empty; DETAILS.len()];
    };
    match sites.boundary_at(site) {
        Some(one) => row![one.from + 1, one.to + 1, one.major.map(grade), one.support, one.repeat],
        None => [vec![Cell::Empty; DETAILS.len() - 1], row![sites.repeat[site as usize]]].concat(),
    }
}

pub fn table(analysis: &Analysis) -> Table {
    let header = columns(&[&[CONVERSATION, UTTERANCE, SECONDS][..], &DETAILS, &[DECISION]].concat());
    let sites = |index| analysis.adjudicated(index, Method::Consensus).unwrap_or_default().into_owned();
    of_sites("consensus", header, &Scope::whole(analysis, Method::Consensus), sites, |analysis, index, site| {
        let conversation = &analysis.conversations()[index];
        let mut row = row![&*conversation.name, site + 1, conversation.seconds(site)];
        row.extend(detail_cells(analysis, index, site));
        row.push(analysis.review().decision(&conversation.name, site).into());
        row
    })
}

/// Any decision on a site; else the boundary whose range holds it, or else its own chance of becoming one.
pub fn remark(analysis: &Analysis, index: usize, site: u32) -> Option<String> {
    if let Some(is_accepted) = analysis.review().decision(&analysis.conversations()[index].name, site) {
        let repeat = percent(analysis.consensus_on(index)?.repeat[site as usize]);
        return Some(format!("You {} it; repeat {repeat}", if is_accepted { "accepted" } else { "rejected" }));
    }
    let boundaries = &analysis.consensus_on(index)?.boundaries;
    let next = boundaries.get(boundaries.partition_point(|one| one.to < site));
    let Some(one) = next.filter(|one| one.from <= site) else {
        let repeat = analysis.probability(index, Method::Consensus, site)?;
        return Some(format!("Consensus: no boundary, repeat {}", percent(repeat)));
    };
    let axis = Axis::of(&analysis.conversations()[index]);
    let kind = one.major.map_or("a", |is_major| if is_major { "a major" } else { "a minor" });
    let place = format!("{} {}", axis.preposition(), axis.site(one.site));
    Some(format!(
        "Consensus: {kind} boundary {place}, support {}, repeat {}",
        percent(one.support),
        percent(one.repeat)
    ))
}

/// A row for each annotator who is a copy or a guesser.
pub fn discounted(analysis: &Analysis) -> Table {
    let mut rows = Vec::new();
    if let Some(crowd) = analysis.consensus().map(|consensus| &consensus.model.crowd) {
        for group in &crowd.copies {
            rows.extend(group[1..].iter().map(|copy| row![analysis.name(copy), "copy", analysis.name(&group[0])]));
        }
        rows.extend(crowd.guessers.iter().map(|guesser| row![analysis.name(guesser), "guesser", Cell::Empty]));
    }
    let header = columns(&[ANNOTATOR, ("reason", "Why", Kind::Text), ("copy_of", "Copy of", Kind::Text)]);
    Table::new("discounted", header, rows)
}

/// A boundary is called safe from this `repeat` on.
pub const SAFE: f64 = 0.9;

/// Whether the marks are known to coincide no more than they might by chance.
pub fn looks_like_chance(analysis: &Analysis) -> bool {
    analysis.consensus().is_some_and(|consensus| consensus.model.crowd.looks_like_chance)
}

/// What is amiss with the crowd, to be said before any result.
pub fn warnings(analysis: &Analysis) -> Vec<String> {
    let Some(model) = analysis.consensus().map(|consensus| &consensus.model) else { return Vec::new() };
    let crowd = &model.crowd;
    let named = |numbers: &[String]| list(&Vec::from_iter(numbers.iter().map(|number| analysis.name(number))), 4);
    let mut warnings = Vec::new();
    if crowd.looks_like_chance {
        warnings.push(
            "These marks coincide no more than they might by chance, or are too few to show otherwise. Do not rely on \
             any method's boundaries or scores."
                .into(),
        );
    }
    if !crowd.copies.is_empty() {
        let groups = Vec::from_iter(crowd.copies.iter().take(3).map(|group| named(group)));
        let more = (crowd.copies.len() > 3).then(|| format!("; and {}", count(crowd.copies.len() - 3, "more group")));
        warnings.push(format!(
            "Some annotators mark so alike that they look like copies ({}{}). The consensus counts them once. The other \
             methods take their agreement for reliability, which flatters their scores.",
            groups.join("; "),
            more.unwrap_or_default()
        ));
    }
    if !crowd.guessers.is_empty() {
        warnings.push(format!(
            "The marks of {} match the others' no better than chance. The consensus leaves them out wherever two others remain.",
            named(&crowd.guessers)
        ));
    }
    if !model.converged() {
        warnings.push("Consensus: EM stopped at its cap without converging.".into());
    }
    warnings
}

/// The boundaries of one conversation or, with `None`, of the corpus, and how many would be found again.
pub fn finding(analysis: &Analysis, conversation: Option<usize>) -> Option<String> {
    let all = &analysis.consensus()?.conversations;
    let range = conversation.map_or(0..all.len(), |index| index..index + 1);
    let within = &all[range.clone()];
    let place = if conversation.is_some() { "here".into() } else { format!("in {}", count(all.len(), "conversation")) };
    let place = match analysis.decided(range.clone()) {
        0 => place,
        decided => format!("{place}, after your {}", count(decided, "decision")),
    };
    let mut repeats = Vec::new();
    for index in range {
        let boundaries = analysis.adjudicated(index, Method::Consensus)?;
        repeats.extend(boundaries.iter().map(|&site| all[index].repeat[site as usize]));
    }
    let found = count(repeats.len(), "boundary");
    let by_votes = within.iter().filter(|sites| sites.unfitted.is_some()).count();
    if by_votes == within.len() {
        return Some(format!(
            "These labels are too few or too alike to learn from, so the consensus is the vote: {found} {place}."
        ));
    } else if looks_like_chance(analysis) {
        return Some(format!(
            "The consensus lists {found} {place}, but another crowd would not be expected to find them more often than by luck."
        ));
    } else if repeats.is_empty() {
        return Some(format!("The consensus has no boundary {place}."));
    }
    let expected = repeats.iter().sum::<f64>().round() as u64;
    let safe = repeats.iter().filter(|&&repeat| repeat >= SAFE).count() as u64;
    let rough = (by_votes > 0).then(|| {
        format!(" In {} there was nothing to learn from, and the vote stands in.", count(by_votes, "conversation"))
    });
    Some(format!(
        "The consensus has {found} {place}. As many new annotators would find about {} again, within {}; {} {} a chance of {} or more.{}",
        grouped(expected),
        analysis.near(),
        if safe == 0 { "none".into() } else { grouped(safe) },
        if safe > 1 { "have" } else { "has" },
        percent(SAFE),
        rough.unwrap_or_default()
    ))
}
