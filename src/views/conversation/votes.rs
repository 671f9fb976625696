//! The picked site's votes, each of which can be flipped.

use crowdseg_analysis::Method;
use crowdseg_analysis::words::{capitalised, count};
use crowdseg_core::Annotation;
use leptos::prelude::*;

use super::cursor::Cursor;
use crate::state::editing::{Edit, Trial};
use crate::state::route::Site;
use crate::views::widgets::AnnotatorSwatch;

/// In a larger crowd, those who marked come first.
const MOST_IN_ORDER: usize = 12;
const MOST_SHOWN: usize = 60;
const MOST_DESCRIPTIONS: usize = 6;
const MODELS: [(Method, &str); 3] =
    [(Method::DcdHmm, "DCD HMM"), (Method::IdHmm, "ID HMM"), (Method::Consensus, "Chance of being found again")];

#[component]
pub fn Votes(cursor: Cursor, children: Children) -> impl IntoView {
    let heading = move || match (cursor.utterance.get(), cursor.site.get()) {
        (_, Some(site)) => capitalised(&cursor.axis().place(site)),
        (Some(_), None) => "The end of the last segment".into(),
        (None, None) => "Pick a place".into(),
    };
    let labels = Memo::new(move |_| {
        let conversation = cursor.conversation();
        let site = cursor.site.get()?;
        let mut labels: Vec<_> =
            conversation.annotations.iter().map(|it| (it.annotator.clone(), it.label(site))).collect();
        if labels.len() > MOST_IN_ORDER {
            // By the labels before any flip, so that no button moves from under the pointer.
            let review = cursor.analysis().review().clone();
            let is_flipped = |name: &str| review.flips(&conversation.name, name).contains(&site);
            labels.sort_by_cached_key(|(name, label)| (*label == Some(true)) == is_flipped(name));
        }
        Some(labels)
    });
    let names =
        move || labels.get().unwrap_or_default().into_iter().take(MOST_SHOWN).map(|label| label.0).collect::<Vec<_>>();
    let vote = move |name: String| {
        let name = StoredValue::new(name);
        let label = move || labels.read().as_ref()?.iter().find(|label| label.0 == *name.read_value())?.1;
        let flip = move |_| {
            let Some(at) = cursor.picked() else { return };
            cursor.session.edit(Edit::Try(Trial::Vote {
                at,
                annotator: name.get_value(),
                marked: label() != Some(true),
            }));
        };
        let is_flipped = move || {
            let is_at =
                |at: Site| cursor.analysis().review().flips(&at.conversation, &name.read_value()).contains(&at.site);
            cursor.picked().is_some_and(is_at)
        };
        view! {
            <button
                class:flipped=is_flipped
                aria-label=format!("Mark by {}", name.get_value())
                aria-pressed=move || (label() == Some(true)).to_string()
                on:click=flip
            >
                <AnnotatorSwatch name=name.get_value() />
                {name.get_value()}
                {move || label().map_or(" ?", |marked| if marked { " ✓" } else { "" })}
            </button>
        }
    };
    let caption = move || {
        let Some(votes) = cursor.site.get().map(|site| cursor.analysis().votes(cursor.index.get())[site as usize])
        else {
            return "Click in the plot or the text to see why a place has its result, to flip a vote, or to decide on it.".into();
        };
        let hidden = labels.read().as_ref().map_or(0, Vec::len).saturating_sub(MOST_SHOWN);
        let more = if hidden > 0 { format!(" Not listed: {}.", count(hidden, "annotator")) } else { String::new() };
        format!("{} of {} marked. Click a name to flip their vote.{more}", votes.marks, votes.judged)
    };
    let chances = move || {
        let site = cursor.site.get()?;
        let analysis = cursor.analysis();
        let chance = |(method, name): (Method, &str)| {
            let chance = analysis.probability(cursor.index.get(), method, site)?;
            Some(format!("{name} {chance:.2}"))
        };
        Some(view! { <p class="caption">{Vec::from_iter(MODELS.into_iter().filter_map(chance)).join(" · ")}</p> })
    };
    let references = move || {
        let site = cursor.site.get()?;
        let says = |one: &Annotation| {
            Some(format!(
                "“{}” has {} here.",
                one.annotator,
                if one.label(site)? { "a boundary" } else { "no boundary" }
            ))
        };
        let said = Vec::from_iter(cursor.conversation().references.iter().filter_map(says));
        (!said.is_empty()).then(|| view! { <p>"◆ " {said.join(" ")}</p> })
    };
    let descriptions = move || {
        let last = cursor.utterance.get()?;
        let words = |one: &Annotation| {
            let text = one.descriptions.get(&last).filter(|&text| Some(text) != one.types.get(&last))?;
            Some(view! {
                <p class="caption">
                    <AnnotatorSwatch name=one.annotator.clone() />
                    {format!("{}: {text}", one.annotator)}
                </p>
            })
        };
        Some(cursor.conversation().annotations.iter().filter_map(words).take(MOST_DESCRIPTIONS).collect_view())
    };
    view! {
        <header>
            <h2 aria-live="polite">{heading}</h2>
            {chances}
        </header>
        {children()}
        {references}
        <div class="votes">
            <For each=names key=String::clone children=vote />
        </div>
        <p class="caption">{caption}</p>
        {descriptions}
    }
}
