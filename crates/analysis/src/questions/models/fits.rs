//! How each fit went, and what it learnt.

use crowdseg_core::estimate::{Context, Fit};
use crowdseg_formats::{Kind, Table, row};

use crate::columns::{ANNOTATOR, CONVERSATION, METHOD, columns, in_groups};
use crate::questions::intervals::lengths;
use crate::words::{self, count, list, sentence};
use crate::{Analysis, Fits, Method, Scope};

fn reasons(fit: &Fit) -> Vec<String> {
    let run = match &fit.run {
        Ok(run) => run,
        Err(reason) => return vec![reason.to_string()],
    };
    let capped = || {
        format!("the fit reached its limit of {} before it had settled", words::count(run.objective.len(), "iteration"))
    };
    run.weaknesses.iter().map(ToString::to_string).chain((!run.converged).then(capped)).collect()
}

/// Each reason why a conversation's fits cannot mean much, with the methods that it holds for.
pub(super) fn weaknesses(analysis: &Analysis, conversation: usize) -> Vec<(String, Vec<Method>)> {
    let mut cautions: Vec<(String, Vec<Method>)> = Vec::new();
    for &method in Method::FITTED {
        for reason in analysis.fits(conversation).of(method).into_iter().flat_map(reasons) {
            match cautions.iter_mut().find(|caution| caution.0 == reason) {
                Some(caution) => caution.1.push(method),
                None => cautions.push((reason, vec![method])),
            }
        }
    }
    cautions
}

/// A row for each conversation and fitted method.
pub fn table(scope: &Scope) -> Table {
    let analysis = &scope.analysis;
    let conversations = scope.range();
    let columns = columns(&[
        CONVERSATION,
        METHOD,
        ("iterations", "Iterations", Kind::Count),
        ("converged", "Converged", Kind::YesNo),
        ("objective", "Objective", Kind::Decimals(2)),
        ("cautions", "Cautions", Kind::Text),
    ]);
    let shared = analysis.clone();
    let sizes = scope.conversations().iter().map(|_| Method::FITTED.len());
    in_groups("fits", columns, sizes, move |group, row| {
        let index = conversations.start + group;
        let fit = shared.fits(index).of(Method::FITTED[row]);
        let run = fit.and_then(|fit| fit.run.as_ref().ok());
        row![
            &*shared.conversations()[index].name,
            Method::FITTED[row].name(),
            run.map(|run| run.objective.len()),
            run.map(|run| run.converged),
            run.and_then(|run| run.objective.last().copied()),
            fit.map(|fit| reasons(fit).join("; ")),
        ]
    })
}

/// A row for each conversation, annotator, fitted method and, in the double chain, previous label.
pub fn rates(scope: &Scope) -> Table {
    let analysis = &scope.analysis;
    let conversations = scope.range();
    const KINDS: [(Method, Context, &str); 5] = [
        (Method::DawidSkene, Context::Fresh, "any"),
        (Method::DcdHmm, Context::AfterSilence, "no mark"),
        (Method::DcdHmm, Context::AfterMark, "mark"),
        (Method::DcdHmm, Context::Fresh, "none"),
        (Method::IdHmm, Context::Fresh, "any"),
    ];
    let columns = columns(&[
        CONVERSATION,
        ANNOTATOR,
        METHOD,
        ("previous", "Previous label", Kind::Text),
        ("hit", "P(mark | boundary)", Kind::Decimals(3)),
        ("false_alarm", "P(mark | none)", Kind::Decimals(3)),
    ]);
    let shared = analysis.clone();
    let sizes = scope.conversations().iter().map(|c| c.annotations.len() * KINDS.len());
    let ranks = Vec::from_iter(scope.conversations().iter().map(|one| analysis.roster().ranks(one)));
    in_groups("rates", columns, sizes, move |group, row| {
        let index = conversations.start + group;
        let conversation = &shared.conversations()[index];
        let annotator = row / KINDS.len();
        let (method, context, previous) = KINDS[row % KINDS.len()];
        let run = shared.fits(index).of(method).and_then(|fit| fit.run.as_ref().ok());
        let rates = run.map(|run| run.parameters.rates(ranks[group][annotator], context));
        let name = &*conversation.annotations[annotator].annotator;
        let hit = rates.map(|rates| rates.hit);
        row![&*conversation.name, name, method.name(), previous, hit, rates.map(|rates| rates.false_alarm)]
    })
}

/// Whether the models had anything to learn from in a conversation.
pub(crate) fn learnt(analysis: &Analysis, index: usize) -> bool {
    analysis.fits(index).of(Method::IdHmm).is_some_and(|fit| fit.run.is_ok())
}

pub(crate) fn learnt_anywhere(analysis: &Analysis) -> bool {
    (0..analysis.conversations().len()).any(|index| learnt(analysis, index))
}

/// How EM ended on one conversation.
pub fn convergence(analysis: &Analysis, index: usize) -> String {
    let outcome = |&method: &Method| match analysis.fits(index).of(method).and_then(|fit| fit.run.as_ref().ok()) {
        Some(run) if run.converged => format!("{} after {}", method.label(), count(run.objective.len(), "iteration")),
        Some(_) => format!("{} not reached", method.label()),
        None => format!("{} not fitted", method.label()),
    };
    format!("How the fits settled: {}", Method::FITTED.iter().map(outcome).collect::<Vec<_>>().join(", "))
}

pub fn conversation_cautions(analysis: &Analysis, index: usize) -> Vec<String> {
    let word = |(reason, methods): (String, Vec<Method>)| match methods.len() == Method::FITTED.len() {
        true => sentence(&reason),
        false => format!("{}: {reason}.", list(&methods.iter().map(|method| method.label()).collect::<Vec<_>>(), 3)),
    };
    weaknesses(analysis, index).into_iter().map(word).collect()
}

/// Everything to be careful about in the corpus, each reason once.
pub fn cautions(analysis: &Analysis) -> Vec<String> {
    let mut reasons: Vec<(String, Vec<&str>)> = Vec::new();
    for (index, conversation) in analysis.conversations().iter().enumerate() {
        for reason in conversation_cautions(analysis, index) {
            match reasons.iter_mut().find(|known| known.0 == reason) {
                Some(known) => known.1.push(&conversation.name),
                None => reasons.push((reason, vec![&conversation.name])),
            }
        }
    }
    let word =
        |(reason, names): (String, Vec<&str>)| format!("{} (in {}).", reason.trim_end_matches('.'), list(&names, 3));
    reasons.into_iter().map(word).chain(lengths::cautions(analysis)).collect()
}

/// How far one run of EM had raised its objective after each iteration.
pub struct Gains {
    pub method: Method,
    /// The objective less that of the first iteration.
    pub by_iteration: Vec<f64>,
}

/// Those of each model that was fitted.
pub fn gains(fits: &Fits) -> Vec<Gains> {
    let of = |&method: &Method| {
        let objective = &fits.of(method)?.run.as_ref().ok()?.objective;
        Some(Gains { method, by_iteration: objective.iter().map(|value| value - objective[0]).collect() })
    };
    Method::FITTED.iter().filter_map(of).collect()
}
