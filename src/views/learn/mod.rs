//! The Learn tab. Its state is the link; it reads the user's work, and changes it only when told to.

mod arithmetic;
mod board;
mod dials;
mod em;
mod lesson;
mod panels;
mod playground;
mod showing;
mod story;
mod transport;
mod votes;

use crowdseg_learn::{Crowd, Outcome, Page, Part, Situation};
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::browser::page;
use crate::session::{Event, Session, session};
use crate::state::history::Step;
use crate::state::route::{Route, View};
use crate::views::widgets::Tab;

#[derive(Clone, Copy)]
struct Lab {
    session: Session,
    situation: Memo<Situation>,
    crowd: Memo<Crowd>,
    outcome: Memo<Outcome>,
    parts: Memo<Vec<Part>>,
}

impl Lab {
    fn route(self, situation: &Situation) -> Route {
        Route { query: situation.query(), ..Route::to(View::Learn, self.session.route.read_untracked().conversation) }
    }

    /// A change too small for the back button, which Undo takes back.
    fn change(self, step: Step, change: impl FnOnce(&mut Situation)) {
        let mut situation = self.situation.get_untracked();
        change(&mut situation);
        self.session.send(Event::Play(step, situation.query()));
    }

    fn go(self, situation: &Situation) {
        self.session.send(Event::Go(self.route(situation)));
    }

    fn shows(self, part: Part) -> bool {
        self.parts.read().contains(&part)
    }

    /// Takes a click on an annotator, by their position, on a site, or on both.
    fn pick(self, annotator: Option<u32>, site: Option<u32>) {
        self.change(Step::in_run("picking on the picture", ""), |situation| situation.pick(annotator, site));
    }

    fn flip(self, annotator: &str, site: u32) {
        self.change(Step::single("flipping a mark"), |situation| situation.crowd.flip(annotator, site));
    }
}

#[component]
pub fn Learn() -> impl IntoView {
    let session = session();
    let situation = Memo::new(move |_| Situation::parse(&session.route.read().query));
    let crowd = Memo::new(move |_| situation.read().crowd.clone());
    let outcome = Memo::new(move |_| Outcome::of(&crowd.read()));
    let parts = Memo::new(move |_| situation.read().parts());
    let lab = Lab { session, situation, crowd, outcome, parts };
    let shown = Memo::new(move |_| situation.read().page);
    let tab = move |(page, _, title): (Page, _, &'static str)| {
        let to = move || lab.route(&situation.read().on_page(page));
        view! { <Tab title to is_open=move || shown.get() == page /> }
    };
    let copied = RwSignal::new(None);
    let copy = move |_| {
        let link = page::address_with(&Route { conversation: None, ..lab.route(&situation.get()) }.href());
        let copying = page::copy(async { Some(link) });
        spawn_local(async move {
            match copying.await {
                true => _ = copied.try_set(situation.try_get_untracked()),
                false => session.alert("The browser did not allow copying. Copy its address bar instead.".into()),
            }
        });
    };
    view! {
        <div class="learn">
            <div class="learn-bar">
                <h1>"Learn"</h1>
                <nav aria-label="Parts of Learn">{Page::ALL.map(tab)}</nav>
                <Show when=move || shown.get() != Page::Class>
                    <button aria-live="polite" on:click=copy>
                        {move || if copied.get() == Some(situation.get()) { "Copied" } else { "Copy link" }}
                    </button>
                </Show>
                <button
                    aria-pressed=move || session.presenting.get().to_string()
                    on:click=move |_| session.send(Event::Present(!session.presenting.get()))
                >
                    "Present"
                </button>
            </div>
            {move || match shown.get() {
                Page::Lessons => view! { <lesson::Lecture lab /> }.into_any(),
                Page::Playground => view! { <playground::Playground lab /> }.into_any(),
                Page::Em => view! { <em::Em lab /> }.into_any(),
                Page::Class => super::collect::Class().into_any(),
            }}
            <Show when=move || matches!(shown.get(), Page::Playground | Page::Em)>
                <super::glossary::Footer />
            </Show>
        </div>
    }
}
