//! Sentences, warnings and folded sections.

use crowdseg_plots::Colour;
use leptos::prelude::*;

use crate::state::route::Route;

/// What a view or section found, in a sentence computed from the data.
#[component]
pub fn Finding(#[prop(into)] text: Signal<String>) -> impl IntoView {
    view! { <p class="finding">{Memo::new(move |_| text.get())}</p> }
}

/// What the data cannot show. Children, such as a remedy's button, follow the list; an empty list shows nothing.
#[component]
pub fn Cautions(
    #[prop(into)] list: Signal<Vec<String>>,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let list = Memo::new(move |_| list.get());
    view! {
        <div class="caution" hidden=move || list.read().is_empty()>
            <ul>{move || list.get().into_iter().map(|caution| view! { <li>{caution}</li> }).collect_view()}</ul>
            {children.map(|children| children())}
        </div>
    }
}

#[component]
pub fn Card(
    #[prop(into)] title: TextProp,
    #[prop(optional, into)] caption: Option<TextProp>,
    children: Children,
) -> impl IntoView {
    view! {
        <section class="card">
            <header>
                <h2>{super::worded(title)}</h2>
            </header>
            {children()}
            {caption.map(|caption| view! { <p class="caption">{super::worded(caption)}</p> })}
        </section>
    }
}

/// A link that says whether it leads to what is on show.
#[component]
pub fn Tab(
    #[prop(into)] title: TextProp,
    #[prop(into)] to: Signal<Route>,
    #[prop(into)] is_open: Signal<bool>,
) -> impl IntoView {
    view! {
        <a href=move || to.read().href() aria-current=move || is_open.get().then_some("page")>
            {super::worded(title)}
        </a>
    }
}

/// For the corner of a small figure or table: the way to its full view.
pub fn link_to(text: &'static str, route: impl Fn() -> Route + Copy + Send + Sync + 'static) -> ViewFn {
    ViewFn::from(move || view! { <a href=move || route().href()>{text}</a> })
}

/// A section that stays folded, and costs nothing, until it is opened.
#[component]
pub fn Fold(#[prop(into)] title: TextProp, children: ChildrenFn) -> impl IntoView {
    let open = RwSignal::new(false);
    view! {
        // Leptos reuses elements between views, so the state is set and not only read.
        <details class="fold" prop:open=open on:toggle=move |event| open.set(crate::browser::element::is_open(&event))>
            <summary>{super::worded(title)}</summary>
            {move || open.get().then(|| children())}
        </details>
    }
}

/// The colour of a method or annotator, to stand beside its name.
#[component]
pub fn Swatch(colour: Colour) -> impl IntoView {
    view! { <span class="swatch" style=format!("background:{}", colour.css())></span> }
}

/// Nothing, in a crowd that is too large for colours.
#[component]
pub fn AnnotatorSwatch(name: String) -> impl IntoView {
    let theme = crate::session::session().theme;
    move || theme.read().own_colour(&name).map(|colour| view! { <Swatch colour /> })
}
