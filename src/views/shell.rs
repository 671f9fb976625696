//! The frame around every view, and what the whole window answers: drops, pastes, links and undo.

use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::settings::SettingsPanel;
use super::sidebar::Sidebar;
use super::status::{Notices, Remarks, StatusLine};
use super::welcome::Welcome;
use super::widgets::{FileInputs, OneCondition, PaperChoice, Tab, say};
use crate::browser::{describe, element, files, page};
use crate::session::{Event, Session, session};
use crate::state::history::NextSteps;
use crate::state::route::{Route, View};
use crate::state::status::Status;

fn by_condition(content: fn() -> AnyView) -> AnyView {
    view! { <OneCondition>{content()}</OneCondition> }.into_any()
}

fn screen(view: View) -> AnyView {
    match view {
        View::Overview => super::overview::Overview().into_any(),
        View::Claims => by_condition(|| super::claims::Claims().into_any()),
        View::Conversation => super::conversation::Conversation().into_any(),
        View::Annotators => by_condition(|| super::annotators::Annotators().into_any()),
        View::Consistency => by_condition(|| super::consistency::Consistency().into_any()),
        View::Habits => by_condition(|| super::habits::Habits().into_any()),
        View::Groups => super::groups::Groups().into_any(),
        View::Systems => by_condition(|| super::systems::Systems().into_any()),
        View::Methods => by_condition(|| super::methods::Methods().into_any()),
        View::Intervals => by_condition(|| super::intervals::Intervals().into_any()),
        View::Agreement => by_condition(|| super::agreement::Agreement().into_any()),
        View::Density => by_condition(|| super::density::Density().into_any()),
        View::Cues => by_condition(|| super::cues::Cues().into_any()),
        View::Learn => super::learn::Learn().into_any(),
        View::Files => super::files::Files().into_any(),
        View::Export => super::export::Export().into_any(),
        View::Collect => super::collect::Collect().into_any(),
        View::Start => Welcome().into_any(),
        View::About => super::about::About().into_any(),
    }
}

#[component]
pub fn App() -> impl IntoView {
    let session = Session::start();
    let dragging = RwSignal::new(false);
    let settings_open = RwSignal::new(false);
    provide_context(PaperChoice::default());
    listen(session, dragging);
    let shown = session.screen;
    let with_sidebar =
        Memo::new(move |_| shown.get().needs_results() || (shown.get() == View::Files && session.has_results.get()));
    Effect::new(move || page::set_mode("dark", session.dark.get()));
    Effect::new(move || page::set_mode("presenting", session.presenting.get()));
    Effect::new(move || {
        page::set_title(&format!("{} · crowdseg", shown.get().title()));
        page::scroll_to_top();
    });
    // For tests and other programs, which should not depend on wording.
    let state = move || match session.status.get() {
        _ if session.is_busy.get() => "busy",
        Status::Stopped => "stopped",
        _ if session.has_results.get() => "fitted",
        _ => "empty",
    };
    view! {
        <button class="skip" on:click=|_| element::focus("main")>
            "Skip to the content"
        </button>
        <Header shown settings_open />
        <div class="layout">
            <Show when=move || with_sidebar.get()>
                <Sidebar />
            </Show>
            <main
                id="main"
                tabindex="-1"
                data-state=state
                data-conversations=move || session.analysis.read().conversations().len()
                data-computing=move || session.is_computing().to_string()
                data-kept=move || session.kept.read().name()
            >
                <section class="always-in-view" aria-label="Changes and unkept work">
                    <super::keeping::KeepingNotices />
                    <super::changes::Changes />
                    <super::changes::WaitingWork />
                    <Remarks />
                </section>
                <super::keeping::KeepQuestion />
                <StatusLine />
                <Notices />
                <SubTabs shown />
                // Keyed, or the next view would inherit elements, and their state, from the last.
                <For each=move || [shown.get()] key=|view| *view as usize children=screen />
                // A lesson has the screen to itself.
                <Show when=move || shown.get() != View::Learn>
                    <super::glossary::Footer />
                </Show>
            </main>
            <Show when=move || settings_open.get()>
                <SettingsPanel open=settings_open />
            </Show>
        </div>
        <super::glossary::Glossary />
        <FileInputs />
        <div class="drop-veil" hidden=move || !dragging.get()>
            "Drop to add these files"
        </div>
    }
}

#[component]
fn Header(shown: ReadSignal<View>, settings_open: RwSignal<bool>) -> impl IntoView {
    let session = session();
    let tab = move |&(title, family): &(&'static str, &'static [View])| {
        let view = family[0];
        let to = move || Route::to(view, session.route.read().conversation);
        let hidden = move || view.needs_results() && !session.has_results.get();
        view! { <Tab title=say(title) to is_open=move || family.contains(&shown.get()) attr:hidden=hidden /> }
    };
    let history = move |verb: &'static str,
                        symbol: &'static str,
                        next: fn(NextSteps) -> Option<&'static str>,
                        event: fn() -> Event| {
        let next = move || next(session.next_steps.get());
        let label = move || next().map_or(verb.into(), |name| format!("{verb} {name}"));
        let unused = move || session.next_steps.get() == NextSteps::default();
        view! {
            <button
                class="icon"
                aria-label=label
                title=label
                hidden=unused
                disabled=move || next().is_none()
                on:click=move |_| session.send(event())
            >
                {symbol}
            </button>
        }
    };
    view! {
        <header class="top">
            <a class="brand" href=Route::to(View::Start, None).href()>
                "crowdseg"
            </a>
            <nav aria-label="Views">{View::TABS.iter().map(tab).collect_view()}</nav>
            <div class="actions">
                {history("Undo", "↶", |steps| steps.undo, || Event::Undo)}
                {history("Redo", "↷", |steps| steps.redo, || Event::Redo)}
                <a
                    class="button"
                    href=Route::to(View::Export, None).href()
                    hidden=move || !session.has_results.get()
                    aria-current=move || (shown.get() == View::Export).then_some("page")
                >
                    "Export"
                </a> <super::keeping::SaveMenu />
                <button
                    aria-expanded=move || settings_open.get().to_string()
                    on:click=move |_| settings_open.update(|open| *open = !*open)
                >
                    "Settings"
                </button>
            </div>
        </header>
    }
}

#[component]
fn SubTabs(shown: ReadSignal<View>) -> impl IntoView {
    let session = session();
    let applies = move |view: View| match view {
        View::Consistency => session.analysis.read().conversations().len() > 1,
        View::Cues => super::cues::has_input(&session.analysis.read()),
        _ => true,
    };
    // What does not apply to the data is absent, unless a link has led to it.
    let family = Memo::new(move |_| {
        Vec::from_iter(shown.get().family().iter().copied().filter(|&view| view == shown.get() || applies(view)))
    });
    let link = move |&view: &View| {
        let to = move || Route::to(view, session.route.read().conversation);
        view! { <Tab title=view.title() to is_open=move || shown.get() == view /> }
    };
    view! {
        <Show when={move || family.read().len() > 1}>
            <nav class="sub-tabs" aria-label="Parts of this view">
                {move || family.get().iter().map(link).collect_view()}
            </nav>
        </Show>
    }
}

fn listen(session: Session, dragging: RwSignal<bool>) {
    window_event_listener(ev::popstate, move |_| session.send(Event::Arrived(Route::parse(&page::fragment()))));
    window_event_listener(ev::beforeunload, move |event| {
        if session.has_unkept_work.get_untracked() || !session.unkept_examples.read_untracked().is_empty() {
            event.prevent_default();
        }
    });
    window_event_listener(ev::dragover, move |event| {
        if files::carries_files(&event) {
            event.prevent_default();
            dragging.set(true);
        }
    });
    window_event_listener(ev::dragleave, move |event| {
        dragging.set(dragging.get_untracked() && event.related_target().is_some())
    });
    window_event_listener(ev::drop, move |event| {
        dragging.set(false);
        if !files::carries_files(&event) {
            return;
        }
        event.prevent_default();
        let dropped = files::dropped(&event);
        spawn_local(async move {
            match dropped.await {
                Ok(files) => session.send(Event::AddFiles(files)),
                Err(error) => {
                    session.alert(format!("The folder cannot be opened ({}). Choose its files.", describe(&error)))
                }
            }
        });
    });
    window_event_listener(ev::paste, move |event| {
        if !element::is_typing(&event) {
            session.send(Event::Paste(files::pasted(&event)));
        }
    });
    window_event_listener(ev::keydown, move |event| {
        if (event.ctrl_key() || event.meta_key()) && !element::is_typing(&event) {
            match (event.key().to_lowercase().as_str(), event.shift_key()) {
                ("z", false) => session.send(Event::Undo),
                ("z", true) | ("y", _) => session.send(Event::Redo),
                _ => return,
            }
            event.prevent_default();
        }
    });
}
