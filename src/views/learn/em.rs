//! EM on screen, on the playground's crowd or on one of the user's conversations.

use crowdseg_analysis::Method;
use crowdseg_analysis::words::sentence;
use crowdseg_core::estimate::Context;
use crowdseg_learn::{Phase, Replay, SITES};
use crowdseg_plots::figures::ascent::ascent;
use crowdseg_plots::{Frame, Theme};
use leptos::prelude::*;

use super::Lab;
use super::arithmetic::{RateCard, SiteCard, rate};
use super::board::{Block, Board, Cell, Reading, Row, Sheet, decimals};
use super::showing::Showing;
use crate::browser::time;
use crate::session::{Event, Task};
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
    let lesson = Memo::new(move |_| lab.situation.read().lesson);
    Effect::new(move || wants_own.set(lesson.get().is_none() && wants_own.get_untracked()));
    let own = Memo::new(move |_| (wants_own.get() && session.has_results.get()).then(|| session.scope.get()));
    let sites = Memo::new(move |_| own.get().map_or(SITES, |own| own.analysis.conversations()[own.index()].sites()));
    let pages = move || sites.get().div_ceil(SITES).max(1);
    let first = Memo::new(move |_| ((own_page.get() as u32).clamp(1, pages()) - 1) * SITES);
    let offset = Memo::new(move |_| Replay::offset_of(first.get()));
    let model = Memo::new(move |_| lab.situation.read().model);
    let replay = Memo::new(move |_| match own.get() {
        Some(own) => Replay::new(&own.analysis, own.index(), model.get(), offset.get()),
        None => Replay::new(&lab.outcome.read().analysis, 0, model.get(), 0),
    });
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
        showing.with(|replay| Some(sheet(replay, showing, window.get(), &session.theme.read()))).unwrap_or_default()
    });
    let pick = move |(row, site): (usize, u32)| {
        let is_annotator = showing.with(|replay| Some(row < replay.excerpt.annotations.len())) == Some(true);
        let picked = Some((if is_annotator { row } else { focus.get().0 } as u32, site - offset.get()));
        if own.get().is_some() {
            own_focus.set(picked)
        } else {
            lab.change(Step::single("picking a site"), |situation| situation.focus = picked)
        }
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
        lab.change(Step::single("leaving the lesson"), |situation| (situation.lesson, situation.moment) = (None, 0));
    };
    let fitted = Memo::new(move |_| replay.read().is_ok());
    let conversations = move || session.analysis.read().conversations().len() as f64;
    let open =
        move |to: f64| session.send(Event::Stay(Route { conversation: Some(to as usize - 1), ..session.route.get() }));
    view! {
        <section class="card em" aria-label="EM">
            <div class="toolbar">
                <Transport lab showing />
                {one_of("Model", models, move || model.get(), choose)}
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
                        label="Conversation"
                        range=move || [1.0, conversations(), 1.0]
                        value=move || session.scope.read().index() as f64 + 1.0
                        on_change=open
                    />
                </Show>
                <Show when={move || pages() > 1}>
                    <Slider
                        label="Page of sites"
                        range=move || [1.0, pages().into(), 1.0]
                        value=move || f64::from(first.get() / SITES + 1)
                        on_change=move |to| own_page.set(to)
                    />
                </Show>
            </div>
            <Show when=move || fitted.get()>
                <Board
                    label="Votes, rates and posteriors. Arrow keys move, and Space picks an annotator and a site."
                    sheet
                    on_pick=pick
                />
            </Show>
            <Cautions list=Signal::derive(notes) />
        </section>
        <Show when=move || fitted.get()>
            <div class="sums">
                <RateCard showing />
                <SiteCard showing />
                <Objective showing />
            </div>
        </Show>
    }
}

#[component]
fn Transport(lab: Lab, showing: Showing) -> impl IntoView {
    let playing = RwSignal::new(false);
    let moment = showing.moment;
    let go = move |to: u32| lab.change(Step::in_run("stepping through EM", ""), |situation| situation.moment = to);
    let seek = move |to: u32| {
        playing.set(false);
        go(to.min(showing.end()));
    };
    Effect::new(move |_: Option<Option<Task>>| {
        let now = playing.get().then(|| moment.get())?;
        if now >= showing.end() {
            playing.set(false);
            return None;
        }
        Some(Task::spawn(async move {
            // Slow while much changes, and quick through the long tail.
            time::sleep((3600 / (3 + now as i32)).max(120)).await;
            if !playing.is_disposed() {
                go(now + 1);
            }
        }))
    });
    let play = move |_| {
        if moment.get() == showing.end() {
            go(0);
        }
        playing.update(|playing| *playing = !*playing);
    };
    let status = move || match (Phase::at(moment.get()), moment.get().div_ceil(2), showing.end() / 2) {
        (Phase::Start, ..) => "Start: the vote shares".into(),
        (phase, iteration, of) => format!("{phase:?} step {iteration} of {of}"),
    };
    view! {
        <button class="primary play" on:click=play>
            {move || if playing.get() { "Pause" } else { "Play" }}
        </button>
        <button on:click=move |_| seek(moment.get().saturating_sub(1))>"Back"</button>
        <button on:click=move |_| seek(moment.get() + 1)>"Step"</button>
        <input
            type="range"
            aria-label="Steps of EM"
            aria-valuetext=status
            max=move || showing.end()
            prop:value=move || (moment.get(), showing.end()).0
            on:input=move |event| event_target_value(&event).parse().into_iter().for_each(seek)
        />
        <strong class="moment" aria-live=move || if playing.get() { "off" } else { "polite" }>
            {status}
        </strong>
    }
}

#[component]
fn Objective(showing: Showing) -> impl IntoView {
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
    let draw = move |frame: Frame| ascent(&frame, &series.read(), done(), frame.theme.method(showing.model.get()));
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

fn sheet(replay: &Replay, showing: Showing, window: std::ops::Range<u32>, theme: &Theme) -> Sheet {
    let moment = showing.moment.get();
    let (picked, picked_site) = showing.focus.get();
    let cells = |cell: &dyn Fn(u32) -> Cell| -> Vec<Cell> {
        let lit = |site| {
            let mut cell = cell(site);
            cell.add(if site == picked_site { "picked" } else { "" }, "");
            cell
        };
        window.clone().map(lit).collect()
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
        let colour = if at == picked { theme.contrast() } else { theme.accent() };
        let cells = cells(&|site| Cell::vote(annotation, site));
        Row { name: annotation.annotator.clone(), about: "", colour, cells, readings }
    });
    let posterior = |site| {
        let bar = replay.posterior(moment)[site as usize];
        Cell { look: "posterior".into(), says: decimals(bar, 2), bar }
    };
    let posterior = Row {
        name: if moment < 2 { "Vote share" } else { "Posterior" }.into(),
        about: "The probability of a boundary at each site.",
        colour: theme.method(showing.model.get()),
        cells: cells(&posterior),
        readings: vec![Reading::default(); headings.len()],
    };
    let look = if Phase::at(moment) == Phase::M { "learning" } else { "inferring" };
    let rows = annotators.chain([posterior]).collect();
    let blocks = vec![Block { title: "Site", look, headings, rows }];
    Sheet { sites: replay.offset + window.start..replay.offset + window.end, blocks }
}
