//! Results that are pooled over conversations, shown for one condition at a time.

use crowdseg_analysis::Scope;
use crowdseg_analysis::words::capitalised;
use leptos::context::Provider;
use leptos::prelude::*;

use super::menus::Select;
use crate::session::{Event, session};
use crate::state::route::Route;

/// Where the corpus has several conditions, offers the choice of one, and gives its children a session of that one alone.
#[component]
pub fn OneCondition(children: ChildrenFn) -> impl IntoView {
    let session = session();
    let labels =
        Memo::new(move |_| Vec::from_iter(session.analysis.read().condition_labels().into_iter().map(capitalised)));
    let chosen = Memo::new(move |_| {
        let scope = session.scope.read();
        let count = scope.analysis.condition_labels().len();
        let picked = scope.conversation.filter(|_| session.view.get().follows_conversation());
        let of_picked = picked.map(|index| scope.analysis.home(index).condition);
        (count > 0).then(|| of_picked.unwrap_or_else(|| session.wanted_condition.get().min(count - 1)))
    });
    Effect::new(move || chosen.get().into_iter().for_each(|condition| session.wanted_condition.set(condition)));
    let choose = move |condition| {
        session.wanted_condition.set(condition);
        let Scope { analysis, conversation: Some(picked), .. } = session.scope.get_untracked() else { return };
        let all = analysis.conversations();
        let is_same_stimulus =
            |&index: &usize| analysis.home(index).condition == condition && all[index].stimulus == all[picked].stimulus;
        session.send(Event::Go(Route::to(session.view.get_untracked(), (0..all.len()).find(is_same_stimulus))));
    };
    let content = move |condition: Option<usize>| {
        let children = children.clone();
        let value = condition.map_or(session, |condition| session.in_condition(condition));
        view! { <Provider value>{children()}</Provider> }
    };
    view! {
        <Show when=move || chosen.get().is_some()>
            <div class="toolbar">
                <Select
                    label="Condition"
                    options=labels
                    value=Signal::derive(move || chosen.get().unwrap_or(0))
                    on_change=choose
                />
                <span class="muted">"Each condition is analysed by itself."</span>
            </div>
        </Show>
        <For each=move || [chosen.get()] key=|condition| *condition children=content />
    }
}
