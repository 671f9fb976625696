//! Why a site is a boundary, or is not.

use crowdseg_core::consensus::{Explanation, Ground};
use crowdseg_core::{Annotation, estimate};
use crowdseg_formats::{Cell, Kind, Table, row};
use serde::{Deserialize, Serialize};

use super::close_up::CloseUp;
use crate::columns::{ANNOTATOR, columns};
use crate::words::percent;
use crate::{Analysis, Axis, Method};

/// No more sites than this are shown on each side of the one that is explained.
const MOST_AROUND: u32 = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Why {
    /// From one of the papers' models.
    Odds(Reasons),
    /// From the consensus: the site and those around it that could compete with it, ascending.
    Gains(Vec<Explanation>),
}

/// A site's posterior log-odds, taken apart.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reasons {
    pub method: Method,
    pub site: u32,
    /// The log-odds from everything but the site's own labels.
    pub context: f64,
    pub pushes: Vec<Push>,
    /// The sum of the context and the pushes.
    pub log_odds: f64,
}

/// What the label of one annotator who judged the site adds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Push {
    pub annotator: String,
    pub marked: bool,
    pub log_ratio: f64,
}

impl Reasons {
    /// The posterior that the log-odds amount to.
    pub fn probability(&self) -> f64 {
        1.0 / (1.0 + (-self.log_odds).exp())
    }
}

impl CloseUp {
    /// `None` for a method that gives no reasons, or was not fitted.
    pub fn explain(&self, method: Method, site: u32) -> Option<Why> {
        let mut voters = self.roster.voters(&self.conversation);
        if method == Method::Consensus {
            let near = self.settings.nearness();
            let reach = near.site_of(&voters, 2 * near.steps(&voters) + 1).clamp(1, MOST_AROUND) + 1;
            let around = site.saturating_sub(reach)..site.saturating_add(reach + 1);
            return Some(Why::Gains(self.consensus.as_ref()?.explain(&voters, around)));
        }
        // A known label has no reasons, so these are the ones that it would have otherwise.
        voters.known = voters.known.without(&Annotation::from_sites("", [(site, false)])).into_owned();
        let run = self.runs[method.among_fitted()?].as_ref()?;
        let sum = estimate::explain(&voters, method.model(self.hazard.as_ref())?, &run.parameters, site)?;
        let pushes = sum.pushes.iter().map(|push| Push {
            annotator: self.roster.name(&voters.annotations[push.annotator].annotator).into(),
            marked: push.marked,
            log_ratio: push.log_ratio,
        });
        let log_odds = sum.log_odds();
        Some(Why::Odds(Reasons { method, site, context: sum.context, pushes: pushes.collect(), log_odds }))
    }
}

/// Whether a site is a boundary by a method, and whether the reviewer decided otherwise.
pub fn verdict(analysis: &Analysis, index: usize, method: Method, site: u32) -> String {
    let conversation = &analysis.conversations()[index];
    let name = method.in_sentence();
    let label = crate::words::capitalised(name);
    let Some(is_boundary) = analysis.accepts(index, method, site) else {
        return format!("{label} gave no result here.");
    };
    let votes = analysis.votes(index)[site as usize];
    let threshold = analysis.settings().threshold;
    let side = if is_boundary { "above" } else { "not above" };
    let reason = match (method, analysis.probability(index, method, site)) {
        (Method::Majority, _) => format!(": {} of {} marked it", votes.marks, votes.judged),
        (Method::Consensus, _) | (_, None) => String::new(),
        (Method::Final, Some(lower)) => {
            format!(
                ": the lower of the two HMMs' probabilities is {lower:.3}, which is {side} the threshold of {threshold}"
            )
        }
        (_, Some(chance)) => format!(": its probability is {chance:.3}, which is {side} the threshold of {threshold}"),
    };
    let [is, own] = if is_boundary { ["A boundary", "a boundary"] } else { ["No boundary", "no boundary"] };
    match analysis.review().decision(&conversation.name, site) {
        None => format!("{is}, by {name}{reason}."),
        Some(true) => format!("A boundary, since you accepted it. {label} found {own}{reason}."),
        Some(false) => format!("No boundary, since you rejected it. {label} found {own}{reason}."),
    }
}

/// Why a site is a boundary of the consensus, or is not.
pub fn ground(axis: Axis, at: &Explanation) -> String {
    let place = axis.place(at.site);
    let gain = format!("{:.2}", at.gain);
    let cut = format!("{:.2}", at.cut);
    let label = |accepted: bool| if accepted { "A boundary" } else { "No boundary" };
    match at.ground {
        Ground::Known { accepted } => format!("{} {place}: its label was given as known.", label(accepted)),
        Ground::Unjudged => format!("No boundary {place}: nobody who counts judged it."),
        Ground::ByVotes { accepted } => {
            format!("{} {place}: with nothing to learn from, the vote decides.", label(accepted))
        }
        Ground::Unanimous => format!("A boundary {place}: everyone marked it, which in so small a crowd decides."),
        Ground::Unmarked => format!("No boundary {place}: nobody who counts marked near it."),
        Ground::BesideMajority => {
            format!("No boundary {place}: nobody who counts marked it, and most marked a place near it.")
        }
        Ground::Accepted => format!(
            "A boundary {place}: a new annotator would mark near it with a chance of {}. That gives it a merit of {gain}, and a boundary needs {cut}. Its chance of being found again is {}.",
            percent(at.mark_near),
            percent(at.repeat)
        ),
        Ground::BelowCut => format!(
            "No boundary {place}: a new annotator would mark near it with a chance of {}. That gives it a merit of only {gain}, and a boundary needs {cut}.",
            percent(at.mark_near)
        ),
        Ground::Surplus => format!(
            "No boundary {place}: its merit of {gain} is above the {cut} that a boundary needs, but enough better ones were found."
        ),
        Ground::Claimed { by } => format!(
            "No boundary {place}: its merit of {gain} is above the {cut} that a boundary needs, but the same marks count for the boundary {}.",
            axis.place(by)
        ),
    }
}

/// The terms of a site's log-odds, and their sum.
pub fn terms(reasons: &Reasons) -> Table {
    let mut rows = vec![row!["context", Cell::Empty, reasons.context]];
    let push = |push: &Push| row![if push.marked { "mark" } else { "silence" }, &*push.annotator, push.log_ratio];
    rows.extend(reasons.pushes.iter().map(push));
    rows.push(row!["posterior", Cell::Empty, reasons.log_odds]);
    let columns = columns(&[("term", "Term", Kind::Text), ANNOTATOR, ("log_odds", "Log-odds", Kind::Decimals(3))]);
    Table::new("why", columns, rows)
}

/// What one step of the sum stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Term<'a> {
    /// Everything but the site's own labels.
    Context,
    Mark(&'a str),
    Silence(&'a str),
    /// So many annotators who pushed least.
    Others(usize),
    /// The whole sum, from 0.
    Posterior,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step<'a> {
    pub term: Term<'a>,
    /// The sum before it.
    pub from: f64,
    /// The sum after it.
    pub to: f64,
}

/// The `most_named` annotators who push furthest have a step each, those in favour first.
pub fn steps(reasons: &Reasons, most_named: usize) -> Vec<Step<'_>> {
    let mut named: Vec<_> = reasons.pushes.iter().collect();
    named.sort_by(|a, b| b.log_ratio.abs().total_cmp(&a.log_ratio.abs()));
    let others = named.split_off(named.len().min(most_named));
    named.sort_by(|a, b| b.log_ratio.total_cmp(&a.log_ratio));

    let mut steps = Vec::new();
    let mut sum = 0.0;
    let mut add = |term, log_odds: f64| {
        steps.push(Step { term, from: sum, to: sum + log_odds });
        sum += log_odds;
    };
    add(Term::Context, reasons.context);
    for Push { annotator, marked, log_ratio } in named {
        add(if *marked { Term::Mark(annotator) } else { Term::Silence(annotator) }, *log_ratio);
    }
    if !others.is_empty() {
        add(Term::Others(others.len()), others.iter().map(|push| push.log_ratio).sum());
    }
    steps.push(Step { term: Term::Posterior, from: 0.0, to: reasons.log_odds });
    steps
}
