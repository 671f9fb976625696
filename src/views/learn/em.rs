//! EM on screen, on the playground's crowd or on one of the user's conversations.

use crowdseg_analysis::Method;
use crowdseg_analysis::words::{decimals, sentence};
use crowdseg_core::estimate::Context;
use crowdseg_learn::{Page, Part, Phase, Replay, SITES, Start};
use crowdseg_plots::figures::ascent::ascent;
use crowdseg_plots::{Frame, Theme};
use leptos::prelude::*;

use super::Lab;
use super::arithmetic::{RateCard, SiteCard, rate};
use super::board::{Block, Board, Cell, Reading, Row, Sheet};
use super::showing::Showing;
use super::transport::Transport;
use super::votes::truth_row;
use crate::session::Event;
use crate::state::history::Step;
use crate::state::route::Route;
use crate::views::widgets::{Cautions, Figure, Select, Slider, one_of};

#[component]
pub fn Em(lab: Lab) -> impl IntoView {
    let session = lab.session;
    // What is picked in the user's own conversation stays out of the link.
    let wants_own = RwSignal::new(false);
    let own_focus = RwSignal::new(None);
    let own_page = RwSignal::new(1.0);
    let is_free = Memo::new(move |_| lab.situation.read().page == Page::Em);
    let own = Memo::new(move |_| (wants_own.get() && session.has_results.get()).then(|| session.scope.get()));
    let sites = Memo::new(move |_| own.get().map_or(SITES, |own| own.analysis.conversations()[own.index()].sites()));
    let pages = move || sites.get().div_ceil(SITES).max(1);
    let first = Memo::new(move |_| ((own_page.get() as u32).clamp(1, pages()) - 1) * SITES);
    let offset = Memo::new(move |_| Replay::offset_of(first.get()));
    let model = Memo::new(move |_| lab.situation.read().model);
    let start = Memo::new(move |_| lab.situation.read().start);
    let shows_truth = Memo::new(move |_| own.read().is_none() && lab.shows(Part::Truth));
    let replay_from = move |start| match own.get() {
        Some(own) => Replay::new(&own.analysis, own.index(), model.get(), offset.get(), start),
        None => {
            let replay = Replay::new(&lab.outcome.read().analysis, 0, model.get(), 0, start)?;
            Ok(if shows_truth.get() { replay } else { replay.without_names() })
        }
    };
    let replay = Memo::new(move |_| replay_from(start.get()));
    let usual_peak =
        Memo::new(move |_| (start.get() != Start::Votes).then(|| replay_from(Start::Votes).ok()?.objective().pop())?);
    let window = Memo::new(move |_| first.get() - offset.get()..sites.get().min(first.get() + SITES) - offset.get());
    let moment = Memo::new(move |_| lab.situation.read().moment.min(replay.read().as_ref().map_or(0, Replay::end)));
    let focus = Memo::new(move |_| {
        let picked = if own.read().is_some() { own_focus.get() } else { lab.situation.read().focus };
        replay.read().as_ref().map_or((0, 0), |replay| {
            let (annotator, site) = picked.unwrap_or((0, u32::MAX));
            let site = if window.read().contains(&site) { site } else { replay.liveliest_site(window.get()) };
            ((annotator as usize).min(replay.excerpt.annotations.len() - 1), site)
        })
    });
    let showing = Showing { replay, model, moment, focus };
    let sheet = Memo::new(move |_| {
        let theme = session.theme.read();
        let lit = match start.get() {
            _ if lab.shows(Part::MStep) => Some(focus.get().0),
            Start::Annotator(position) => Some(position as usize),
            _ => None,
        };
        let picked = (lit, lab.shows(Part::EStep).then(|| focus.get().1));
        let mut sheet = showing.with(|it| Some(sheet(it, showing, picked, window.get(), &theme))).unwrap_or_default();
        if let Some(block) = sheet.blocks.first_mut().filter(|_| shows_truth.get()) {
            block.rows.push(truth_row(&lab.outcome.read(), false, &theme, block.headings.len()));
        }
        sheet
    });
    let pick = move |(row, site): (usize, Option<u32>)| {
        let annotator = showing.with(|replay| (row < replay.excerpt.annotations.len()).then_some(row as u32));
        let annotator_or_last = annotator.unwrap_or(focus.get().0 as u32);
        let picked = Some((annotator_or_last, site.map_or(focus.get().1, |site| site - offset.get())));
        if own.get().is_some() {
            own_focus.set(picked)
        } else if lab.shows(Part::PickingStart) {
            lab.pick(annotator, None)
        } else {
            lab.change(Step::single("picking a place"), |situation| situation.focus = picked)
        }
    };
    let starts = Memo::new(move |_| {
        let mut starts = vec![(Start::Votes, "The votes".into()), (Start::Reversed, "The votes, upside down".into())];
        let everyone = showing.with(|replay| Some(replay.excerpt.annotations.clone())).unwrap_or_default();
        starts.extend((0..).zip(everyone).map(|(at, one)| (Start::Annotator(at), one.annotator)));
        starts
    });
    let start_from = move |at: usize| {
        let to = starts.read()[at].0;
        lab.change(Step::single("choosing a start"), |situation| (situation.start, situation.moment) = (to, 0));
    };
    let notes = move || replay.read().as_ref().map_or_else(|why| vec![sentence(why)], |replay| replay.notes.clone());
    let models = Method::FITTED.iter().map(|&method| (method, method.label()));
    let choose = move |to| lab.change(Step::single("choosing a model"), |situation| situation.model = to);
    let sources = move || {
        let scope = session.scope.get();
        vec!["The playground's".into(), scope.analysis.conversations()[scope.index()].name.clone()]
    };
    let choose_source = move |at: usize| {
        wants_own.set(at == 1);
        lab.change(Step::single("choosing the labels"), |situation| situation.moment = 0);
    };
    let fitted = Memo::new(move |_| replay.read().is_ok());
    let conversations = move || session.analysis.read().conversations().len() as f64;
    let open =
        move |to: f64| session.send(Event::Stay(Route { conversation: Some(to as usize - 1), ..session.route.get() }));
    view! {
        <section class="card em" aria-label="EM">
            <div class="toolbar">
                <Transport lab showing />
            </div>
            <div class="toolbar" hidden=move || !is_free.get()>
                {one_of("Model", models, move || model.get(), choose)}
                <Select
                    label="Start from"
                    options=move || Vec::from_iter(starts.get().into_iter().map(|start| start.1))
                    value=move || starts.read().iter().position(|it| it.0 == start.get()).unwrap_or(0)
                    on_change=start_from
                />
                <Show when=move || session.has_results.get()>
                    <Select
                        label="Labels"
                        options=sources
                        value=move || usize::from(wants_own.get())
                        on_change=choose_source
                    />
                </Show>
            </div>
            <div class="toolbar paging" hidden=move || own.read().is_none() || (conversations() < 2.0 && pages() < 2)>
                <Show when={move || conversations() > 1.0}>
                    <Slider
                        label="Item"
                        range=move || [1.0, conversations(), 1.0]
                        value=move || session.scope.read().index() as f64 + 1.0
                        on_change=open
                    />
                </Show>
                <Show when={move || pages() > 1}>
                    <Slider
                        label="Page of places"
                        range=move || [1.0, pages().into(), 1.0]
                        value=move || f64::from(first.get() / SITES + 1)
                        on_change=move |to| own_page.set(to)
                    />
                </Show>
            </div>
            <Show when=move || fitted.get()>
                <Board label="Votes, rates and posteriors. Arrow keys move, and Space picks." sheet on_pick=pick />
            </Show>
            <Cautions list=Signal::derive(notes) />
        </section>
        <Show when=move || fitted.get()>
            <div class="sums">
                <Show when=move || lab.shows(Part::MStep)>
                    <RateCard showing />
                </Show>
                <Show when=move || lab.shows(Part::EStep)>
                    <SiteCard showing />
                </Show>
                <Show when=move || lab.shows(Part::Objective)>
                    <Objective showing usual_peak />
                </Show>
            </div>
        </Show>
    }
}

/// `usual_peak` is where a start from the votes ends, if this start is another.
#[component]
fn Objective(showing: Showing, usual_peak: Memo<Option<f64>>) -> impl IntoView {
    let series = Memo::new(move |_| showing.with(|replay| Some(replay.objective())).unwrap_or_default());
    let done = move || showing.moment.get() as usize / 2;
    let title = move || match done().checked_sub(1).and_then(|at| series.read().get(at).copied()) {
        Some(objective) => format!("Objective {}", decimals(objective, 2)),
        None => "Objective".into(),
    };
    let alt = move || {
        let [first, last] = [series.read().first(), series.read().last()].map(|end| decimals(*end.unwrap_or(&0.0), 2));
        format!("The objective rises from {first} to {last} in {} iterations.", series.read().len())
    };
    let draw = move |frame: Frame| {
        ascent(&frame, &series.read(), done(), usual_peak.get(), frame.theme.method(showing.model.get()))
    };
    view! {
        <Figure
            title
            name="em-objective"
            alt
            caption="How well the model explains the marks: the log-likelihood plus a weak prior."
            draw
        />
    }
}

/// `picked` is the annotator and the site that stand out, if any.
fn sheet(
    replay: &Replay,
    showing: Showing,
    picked: (Option<usize>, Option<u32>),
    window: std::ops::Range<u32>,
    theme: &Theme,
) -> Sheet {
    let moment = showing.moment.get();
    let cells = |cell: &dyn Fn(u32) -> Cell| -> Vec<Cell> {
        window.clone().map(|site| cell(site).picked_if(Some(site) == picked.1)).collect()
    };
    let (contexts, headings): (&[Context], &[&str]) = match showing.model.get() {
        Method::DcdHmm => (
            &[Context::AfterSilence, Context::AfterMark],
            &["Hit rate", "False alarms", "Hits after a mark", "False after a mark"],
        ),
        _ => (&[Context::AfterSilence], &["Hit rate", "False alarms"]),
    };
    let annotators = replay.excerpt.annotations.iter().enumerate().map(|(at, annotation)| {
        let rates = contexts.iter().map(|&context| replay.rates_in(moment, at, context));
        let shares = rates.flat_map(|rates| [rates.map(|rates| rates.hit), rates.map(|rates| rates.false_alarm)]);
        let readings = shares.map(|share| share.map_or(Reading::share(None), |it| Reading(rate(it), it))).collect();
        let colour = if Some(at) == picked.0 { theme.contrast() } else { theme.accent() };
        let cells = cells(&|site| Cell::vote(annotation, site));
        Row { name: annotation.annotator.clone(), about: "", colour, cells, readings }
    });
    let posterior = |site| {
        let bar = replay.posterior(moment)[site as usize];
        Cell { look: "posterior".into(), says: decimals(bar, 2), bar }
    };
    let posterior = Row {
        name: if moment < 2 { "First guess" } else { "Posterior" }.into(),
        about: "The probability of a boundary at each place.",
        colour: theme.method(showing.model.get()),
        cells: cells(&posterior),
        readings: vec![Reading::default(); headings.len()],
    };
    let look = if Phase::at(moment) == Phase::M { "learning" } else { "inferring" };
    let rows = annotators.chain([posterior]).collect();
    let blocks = vec![Block { title: "Place", look, headings: headings.into(), rows }];
    Sheet { sites: replay.offset + window.start..replay.offset + window.end, blocks }
}
