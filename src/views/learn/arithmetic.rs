//! One rate's M step and one site's E step, written out with the present numbers.

use crowdseg_analysis::Method;
use crowdseg_analysis::words::{decimals, odds};
use crowdseg_core::estimate::Context;
use crowdseg_learn::{Phase, RateSum, Replay, SiteSum};
use leptos::prelude::*;

use super::showing::Showing;

/// A factor can come from a rate or from 1 less it, so the smaller of the two gets three digits.
pub fn rate(rate: f64) -> String {
    decimals(rate, (2.0 - rate.min(1.0 - rate).log10().floor()).min(9.0) as usize)
}

/// A number, with what it is written beneath.
fn term(sign: &'static str, number: String, meaning: String) -> impl IntoView {
    view! {
        <span class="term">
            <span>{sign} " " <b>{number}</b></span>
            " "
            <small>{meaning}</small>
            " "
        </span>
    }
}

fn card(showing: Showing, phase: Phase, title: Signal<String>, body: Memo<Body>) -> impl IntoView {
    let terms =
        move || body.get().0.into_iter().map(|(sign, number, meaning)| term(sign, number, meaning)).collect_view();
    view! {
        <section
            class="card sum"
            class:current=move || Phase::at(showing.moment.get()) == phase
            aria-label=format!("{phase:?} step")
        >
            <h2>{title}</h2>
            <p class="factors">{terms}</p>
            <p class="caption">{move || body.get().1}</p>
        </section>
    }
}

/// Terms, and a caption.
type Body = (Vec<(&'static str, String, String)>, String);

fn name(replay: &Replay, annotator: usize) -> Option<String> {
    Some(replay.excerpt.annotations.get(annotator)?.annotator.clone())
}

#[component]
pub fn RateCard(showing: Showing) -> impl IntoView {
    let who = move || showing.with(|replay| name(replay, showing.focus.get().0)).unwrap_or_default();
    let body = Memo::new(move |_| {
        let Some(sum) = showing.with(|replay| replay.rate_sum(showing.moment.get(), showing.focus.get().0)) else {
            return (
                Vec::new(),
                "An M step rates each annotator, taking the present guess for the truth. Press Step.".into(),
            );
        };
        let RateSum { marked, judged, pseudo_count, rate: hit } = sum;
        let terms = vec![
            ("", format!("({marked:.3} + {pseudo_count})"), "boundaries marked".into()),
            ("÷", format!("({judged:.3} + {})", 2.0 * pseudo_count), "boundaries in all".into()),
            ("=", rate(hit), "hit rate".into()),
        ];
        let context = match showing.model.get() {
            Method::DcdHmm => " These are the rates after a silence; the double chain has others after a mark.",
            _ => "",
        };
        (
            terms,
            format!(
                "Each place counts as much of a boundary as the last guess says. The {pseudo_count} keeps a rate off 0 and 1.{context} Click a cell for another annotator and place."
            ),
        )
    });
    card(showing, Phase::M, Signal::derive(move || format!("M step: the hit rate of {}", who())), body)
}

#[component]
pub fn SiteCard(showing: Showing) -> impl IntoView {
    let site = move || showing.focus.get().1;
    let written = move |replay: &Replay| {
        // After an M step the card is a step ahead of the posteriors, so that its factors come from the rates on show.
        let is_ahead = Phase::at(showing.moment.get()) == Phase::M;
        let moment = showing.moment.get() + u32::from(is_ahead);
        let SiteSum { before, factors, odds: product, posterior } = replay.site_sum(moment, site())?;
        let factor = |(annotator, marked, factor)| {
            let context = replay.context(annotator, site());
            let rates = replay.rates_in(moment, annotator, context)?;
            let when = match context {
                Context::AfterSilence => String::new(),
                Context::AfterMark => " after a mark".into(),
                // The grid has no column for these.
                Context::Fresh => format!(" at a start (rates {} and {})", rate(rates.hit), rate(rates.false_alarm)),
            };
            let label = if marked { "marks" } else { "silent" };
            Some(("×", odds(factor, 3), format!("{} {label}{when}", name(replay, annotator)?)))
        };
        let (start, source) = match showing.model.get() {
            Method::DawidSkene => ("prior odds", "The prior odds are those of any place."),
            _ => ("context", "The context is the odds from all the other places."),
        };
        let mut terms = vec![("", odds(before, 3), start.into())];
        terms.extend(factors.into_iter().filter_map(factor));
        let outcome = if is_ahead { "next posterior" } else { "posterior" };
        terms.extend([("=", odds(product, 3), "odds".into()), ("→", decimals(posterior, 2), outcome.into())]);
        Some((
            terms,
            format!(
                "{source} A mark multiplies them by hit rate ÷ false alarms, and a silence by (1 − hit rate) ÷ (1 − false alarms). The posterior is odds ÷ (1 + odds)."
            ),
        ))
    };
    let body = Memo::new(move |_| {
        let waiting = "An E step makes a better guess at each place, by Bayes's rule, taking the rates for true.";
        showing.with(written).unwrap_or((Vec::new(), waiting.into()))
    });
    let number = move || showing.with(|replay| Some(replay.offset + site() + 1)).unwrap_or(1);
    card(showing, Phase::E, Signal::derive(move || format!("E step: is place {} a boundary?", number())), body)
}
