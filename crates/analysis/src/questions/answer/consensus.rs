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
use crate::{Analysis, Method, Scope, Settings};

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
    ("grade", "Major or minor", Kind::Text),
    ("support", "Share who marked it", Kind::Decimals(2)),
    ("repeat", "Chance of being found again", Kind::Decimals(2)),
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
        let decision = if is_accepted { "accepted" } else { "rejected" };
        return Some(format!("You {decision} it. Its chance of being found again is {repeat}."));
    }
    let boundaries = &analysis.consensus_on(index)?.boundaries;
    let next = boundaries.get(boundaries.partition_point(|one| one.to < site));
    let Some(one) = next.filter(|one| one.from <= site) else {
        let repeat = analysis.probability(index, Method::Consensus, site)?;
        return Some(format!(
            "The consensus has no boundary here. A new study's chance of finding one is {}.",
            percent(repeat)
        ));
    };
    let axis = analysis.axis_of(&analysis.conversations()[index]);
    let kind = one.major.map_or("a", |is_major| if is_major { "a major" } else { "a minor" });
    let place = axis.place(one.site);
    Some(format!(
        "The consensus has {kind} boundary {place}, which {} marked. Its chance of being found again is {}.",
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

/// The answer in words, for one conversation or one condition.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    /// How many boundaries there are.
    pub headline: String,
    /// How many a new study would find again. Empty where there are none.
    pub repeat: String,
    /// Which of them to believe. Empty where there are none.
    pub belief: String,
}

/// The answer of each condition, as one text each.
pub fn findings(analysis: &Analysis) -> Vec<String> {
    let told = |one: Analysis| {
        let Answer { headline, repeat, belief } = answer(&Scope::whole(&one, Method::Consensus))?;
        Some(one.of_condition(format!("{headline} {repeat} {belief}").trim_end()))
    };
    analysis.each_condition().filter_map(told).collect()
}

pub fn answer(scope: &Scope) -> Option<Answer> {
    let scope = scope.in_condition(0);
    let analysis = &scope.analysis;
    let range = scope.range();
    let Sureness { boundaries, expected_again, by_luck, sure, by_votes } = Sureness::of(analysis, range.clone())?;
    let place = match scope.conversation {
        Some(_) => format!("this {}", analysis.nouns().item),
        None => analysis.items(range.len()),
    };
    let decided = match analysis.decided(range.clone()) {
        0 => String::new(),
        decided => format!(", with {} decided by you", count(decided, "place")),
    };
    let found = if boundaries == 0 { "no boundary".into() } else { count(boundaries, "boundary") };
    let headline = format!("The consensus has {found} in {place}{decided}.");
    let is_noise = |index| analysis.consensus_on(index).is_some_and(|sites| sites.is_noise);
    if by_votes == range.len() {
        let repeat = "These labels are too few or too alike to learn from, so the consensus is simply the vote.".into();
        return Some(Answer { headline, repeat, belief: "The data cannot tell how sure that is.".into() });
    } else if looks_like_chance(analysis) || range.clone().all(is_noise) {
        let repeat = "The marks look like chance: another crowd would not be expected to find the same places more often than by luck.";
        return Some(Answer { headline, repeat: repeat.into(), belief: "Do not rely on any boundary.".into() });
    } else if boundaries == 0 {
        return Some(Answer { headline, repeat: String::new(), belief: String::new() });
    }

    let near = analysis.near();
    let mut repeat = match boundaries {
        1 => format!(
            "If you ran the study again with the same number of people, its chance of coming back, within {near}, would be {}. \
             Luck alone would give {}.",
            percent(expected_again),
            percent(by_luck)
        ),
        _ => format!(
            "If you ran the study again with the same number of people, {} of these {found} would come back, within \
             {near}. Luck alone would bring back about {}.",
            match expected_again.round() as u64 {
                again if again == boundaries => "all or nearly all".into(),
                again => format!("about {}", grouped(again)),
            },
            grouped(by_luck.round() as u64),
        ),
    };
    if by_votes > 0 {
        repeat += &format!(" In {} there was nothing to learn from, and the vote stands in.", analysis.items(by_votes));
    }
    Some(Answer { headline, repeat, belief: belief(sure, boundaries, by_luck / boundaries as f64) })
}

/// From this chance of being found again by luck, "sure" says less than it seems to.
const MUCH_LUCK: f64 = 0.5;
/// From this one, it says nothing.
const NEARLY_ALL_LUCK: f64 = 0.85;

/// `luck` is the chance of being found again for a place that is picked blindly.
fn belief(sure: u64, boundaries: u64, luck: f64) -> String {
    if luck >= NEARLY_ALL_LUCK {
        return format!(
            "It is hard to say. The boundaries lie so close together that even a place picked blindly has a chance of {} of \
             being found again. For a stricter test, make “Near” smaller in Settings.",
            percent(luck)
        );
    }
    let what = format!("a chance of {} or more of being found again", percent(SAFE));
    let share = match sure as f64 / boundaries as f64 {
        ..0.1 => "only a few",
        ..=0.5 => "some",
        _ => "most",
    };
    let belief = match sure {
        0 => return format!("Treat them as suggestions. No boundary is sure: none has {what}."),
        _ if sure == boundaries => format!("You can believe them. Every boundary is sure, with {what}."),
        _ => format!(
            "You can believe {share} of them. {} {} sure, with {what}. Treat the other {} with care.",
            count(sure, "boundary"),
            if sure == 1 { "is" } else { "are" },
            grouped(boundaries - sure)
        ),
    };
    if luck < MUCH_LUCK {
        return belief;
    }
    format!("{belief} For comparison, a place picked blindly has a chance of {}.", percent(luck))
}
