//! The consensus: its boundaries, and how sure they are.

use std::ops::Range;
use std::sync::Arc;

use crowdseg_core::Progress;
use crowdseg_core::consensus::{Model, Sites};
use crowdseg_formats::{Cell, Kind, Table, row};
use serde::{Deserialize, Serialize};

use crate::columns::{CONVERSATION, DECISION, SECONDS, Spec, UTTERANCE, columns, of_sites, seconds};
use crate::questions::{Reads, Work};
use crate::words::{count, grade, grouped, percent};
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
    let (model, sites) = match analysis.input().learnt.first() {
        Some(learnt) => {
            let model = learnt.with_amount(options.grain, options.count);
            let sites = analysis.conversations().iter().map(|conversation| model.infer(conversation)).collect();
            (model, sites)
        }
        None => Model::fit_and_infer(analysis.corpus(), &options, &mut |done| progress(0.9 * done)),
    };
    Output { model: Arc::new(model), conversations: sites.into_iter().map(Arc::new).collect() }
}

/// Whether the marks of one condition are known to coincide no more than they might by chance.
pub fn looks_like_chance(analysis: &Analysis) -> bool {
    analysis.consensus().is_some_and(|consensus| consensus.model.crowd.looks_like_chance())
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

const LUCK: Spec = ("luck", "By luck", Kind::Decimals(2));

pub fn table(analysis: &Analysis) -> Table {
    let header = columns(&[&[CONVERSATION, UTTERANCE, SECONDS][..], &DETAILS, &[DECISION, LUCK]].concat());
    let sites = |index| analysis.adjudicated(index, Method::Consensus).unwrap_or_default().into_owned();
    of_sites("consensus", header, &Scope::whole(analysis, Method::Consensus), sites, |analysis, index, site| {
        let conversation = &analysis.conversations()[index];
        let mut row = row![&*conversation.name, site + 1, analysis.seconds(index, Method::Consensus, site)];
        row.extend(detail_cells(analysis, index, site));
        row.push(analysis.review().decision(&conversation.name, site).into());
        row.push(analysis.consensus_on(index).map(|sites| sites.luck).into());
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

/// A boundary is called sure from this `repeat` on.
pub const SAFE: f64 = 0.9;

/// How many of some conversations' boundaries, with any decisions, another crowd would find.
pub(crate) struct Sureness {
    pub boundaries: u64,
    pub expected_again: f64,
    /// How many it would find if its own boundaries fell anywhere.
    pub by_luck: f64,
    pub sure: u64,
    /// In how many conversations the vote stands in.
    pub by_votes: usize,
}

impl Sureness {
    pub(crate) fn of(analysis: &Analysis, conversations: Range<usize>) -> Option<Self> {
        let mut all = Self { boundaries: 0, expected_again: 0.0, by_luck: 0.0, sure: 0, by_votes: 0 };
        for index in conversations {
            let sites = analysis.consensus_on(index)?;
            all.by_votes += usize::from(sites.unfitted.is_some());
            for &site in analysis.adjudicated(index, Method::Consensus)?.iter() {
                all.boundaries += 1;
                all.expected_again += sites.repeat[site as usize];
                all.by_luck += sites.luck;
                all.sure += u64::from(sites.repeat[site as usize] >= SAFE);
            }
        }
        Some(all)
    }
}

/// What [`finding`] says of each condition.
pub fn findings(analysis: &Analysis) -> Vec<String> {
    analysis
        .each_condition()
        .filter_map(|one| Some(one.of_condition(&finding(&Scope::whole(&one, Method::Consensus))?)))
        .collect()
}

/// The boundaries of one conversation or one condition, and how many would be found again.
pub fn finding(scope: &Scope) -> Option<String> {
    let scope = scope.in_condition(0);
    let analysis = &scope.analysis;
    let range = scope.range();
    let Sureness { boundaries, expected_again, by_luck, sure, by_votes } = Sureness::of(analysis, range.clone())?;
    let place =
        if scope.conversation.is_some() { "here".into() } else { format!("in {}", count(range.len(), "conversation")) };
    let place = match analysis.decided(range.clone()) {
        0 => place,
        decided => format!("{place}, with {} decided by you", count(decided, "place")),
    };
    let found = count(boundaries, "boundary");
    let is_noise = |index| analysis.consensus_on(index).is_some_and(|sites| sites.is_noise);
    if by_votes == range.len() {
        return Some(format!(
            "These labels are too few or too alike to learn from, so the consensus is the vote: {found} {place}."
        ));
    } else if looks_like_chance(analysis) || range.clone().all(is_noise) {
        return Some(format!(
            "The consensus lists {found} {place}, but another crowd would not be expected to find them more often than by luck."
        ));
    } else if boundaries == 0 {
        return Some(format!("The consensus has no boundary {place}."));
    }
    let rough = (by_votes > 0).then(|| {
        format!(" In {} there was nothing to learn from, and the vote stands in.", count(by_votes, "conversation"))
    });
    Some(format!(
        "The consensus has {found} {place}. If you ran the study again with the same number of people, about {} would come \
         back, within {}; by luck alone, about {} would. {} a chance of {} or more.{}",
        grouped(expected_again.round() as u64),
        analysis.near(),
        grouped(by_luck.round() as u64),
        match sure {
            0 => "None has".into(),
            1 => "One has".into(),
            _ => format!("Of the boundaries, {} have", grouped(sure)),
        },
        percent(SAFE),
        rough.unwrap_or_default()
    ))
}
