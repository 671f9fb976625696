//! Collecting annotations: making a task, and following its answers.

mod answers;
mod choosing;
mod class;
mod making;
mod qualifying;
mod rekeying;

pub use class::Class;
use leptos::prelude::*;

use crate::browser::files::Content;
use crate::session::{Event, Session, session};
use crate::state::collecting::materials::{Material, materials};
use crate::state::collecting::outline::Outline;
use crate::state::collecting::plan::Plan;
use crate::state::route::{Route, View};
use crate::views::widgets::Tab;

#[derive(Clone, Copy)]
struct Planner {
    session: Session,
    materials: Memo<Vec<Material<Content>>>,
    outline: Memo<Outline<Content>>,
}

impl Planner {
    fn amend(self, change: impl FnOnce(&mut Plan)) {
        let mut plan = self.session.plan.get_untracked();
        change(&mut plan);
        self.session.send(Event::Plan(Box::new(plan)));
    }
}

#[component]
pub fn Collect() -> impl IntoView {
    let session = session();
    let materials = Memo::new(move |_| materials(&session.document.read(), &session.recordings.read()));
    let outline = Memo::new(move |_| Outline::new(session.plan.get(), &materials.read()));
    let planner = Planner { session, materials, outline };
    let shows = move |part: fn() -> Route| Memo::new(move |_| session.route.read().query == part().query);
    let [shows_class, shows_answers] = [Route::to_class, Route::to_answers].map(shows);
    let shows_making = Memo::new(move |_| !shows_class.get() && !shows_answers.get());
    view! {
        <div class="collect">
            <div class="learn-bar">
                <h1>"Collect annotations"</h1>
                <nav aria-label="Parts of collecting">
                    <Tab title="Make a task" to=Route::to(View::Collect, None) is_open=shows_making />
                    <Tab title="Class exercise" to=Route::to_class() is_open=shows_class />
                    <Tab title="Answers" to=Route::to_answers() is_open=shows_answers />
                </nav>
            </div>
            <Show when=move || shows_making.get()>
                <making::Making planner />
            </Show>
            <Show when=move || shows_class.get()>
                <Class />
            </Show>
            <Show when=move || shows_answers.get()>
                <answers::Answers planner />
            </Show>
        </div>
    }
}
