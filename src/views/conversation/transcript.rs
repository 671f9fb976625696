//! The conversation as running text, with each person's boundaries and the answer's set in it.
//!
//! Only a passage around the picked utterance is on the page.

use crowdseg_analysis::Analysis;
use crowdseg_analysis::questions::answer::types::Segment;
use crowdseg_core::Annotation;
use crowdseg_core::consensus::MOST_IN_SMALL_CROWD;
use crowdseg_plots::Theme;
use leptos::prelude::*;

use super::cursor::Cursor;
use crate::browser::element;
use crate::state::passage::{is_well_within, passage};

/// Up to this many annotators, each mark is a tick in its maker's colour.
const MOST_TICKS: usize = 8;
const LONGEST_WORD: usize = 20;

#[component]
pub fn Transcript(cursor: Cursor) -> impl IntoView {
    let centre = RwSignal::new(0);
    let shown = Memo::new(move |_| passage(&cursor.conversation(), centre.get()));
    let show = move |utterance: u32| {
        centre.set(utterance);
        request_animation_frame(move || element::centre_within("transcript", &format!("utterance-{utterance}")));
    };
    Effect::new(move || {
        cursor.index.track();
        let picked = cursor.utterance.get().unwrap_or(0);
        let length = untrack(|| cursor.conversation().utterances);
        if !is_well_within(&shown.get_untracked(), picked, length) {
            centre.set(picked);
        }
        request_animation_frame(move || element::centre_within("transcript", &format!("utterance-{picked}")));
    });
    let text = move || {
        let analysis = cursor.analysis();
        let theme = cursor.session.theme.get();
        let segments = analysis.segments(cursor.index.get(), cursor.session.method.get());
        shown.get().map(|at| utterance(cursor, &analysis, &theme, &segments, at)).collect_view()
    };
    let bar = move || format!("--bar:{}", cursor.session.theme.read().method(cursor.session.method.get()).css());
    let has_references = move || !cursor.conversation().references.is_empty();
    view! {
        <div id="transcript" class="transcript" role="group" aria-label="The text" tabindex="0" style=bar>
            <button hidden=move || shown.read().start == 0 on:click=move |_| show(shown.get().start)>
                "Earlier text"
            </button>
            <p>{text}</p>
            <button
                hidden=move || shown.read().end == cursor.conversation().utterances
                on:click=move |_| show(shown.get().end - 1)
            >
                "Later text"
            </button>
        </div>
        <p class="caption text-key" style=bar>
            <span class="bar"></span>
            {move || {
                format!(
                    " a boundary ({}, with your decisions). Beside it: who marked there",
                    cursor.session.method.get().label(),
                )
            }}
            {move || if has_references() { ", and ◆ for a reference" } else { "" }}
            ". Click any word to pick the place after it."
        </p>
    }
}

fn utterance(
    cursor: Cursor,
    analysis: &Analysis,
    theme: &Theme,
    segments: &[Segment],
    at: u32,
) -> impl IntoView + use<> {
    let index = cursor.index.get();
    let conversation = &analysis.conversations()[index];
    let said = conversation.transcript.get(at as usize).cloned().unwrap_or_default();
    let before = at.checked_sub(1).and_then(|before| conversation.transcript.get(before as usize));
    let opens_turn = before.is_none_or(|before| before.speaker != said.speaker);
    let speaker = (opens_turn && !said.speaker.is_empty()).then(|| view! { <b>{format!("{} ", said.speaker)}</b> });
    // A word needs no number, and would be lost among them.
    let is_word = !said.text.is_empty() && !said.text.contains(' ') && said.text.chars().count() < LONGEST_WORD;
    let number = match conversation.timeline {
        Some(_) => analysis.axis_of(conversation).site(at),
        None if said.id.is_empty() || said.id.len() > 7 => (at + 1).to_string(),
        None => said.id,
    };

    let segment = segments.get(segments.partition_point(|segment| segment.last() < at));
    let type_label = segment.filter(|segment| segment.units.start == at).and_then(|segment| match segment.name() {
        Some(name) => Some(name.to_owned()),
        None => segment.is_tied().then(|| format!("{}?", segment.leaders().join(" or "))),
    });
    let is_boundary = at < conversation.sites() && segment.is_some_and(|segment| segment.last() == at);
    let decision = analysis.review().decision(&conversation.name, at).map(|is_accepted| {
        let (sign, title) = if is_accepted { ("✓", "You accepted") } else { ("✗", "You rejected") };
        view! {
            <span class="decided" title=title>
                {sign}
            </span>
        }
    });
    let note = analysis.review().note(&conversation.name, at).filter(|note| !note.is_empty());
    let note = note.map(|note| {
        view! {
            <span class="decided" title=format!("Your note: {note}")>
                "✎"
            </span>
        }
    });
    let has_mark = |one: &&Annotation| one.label(at) == Some(true);
    let references = conversation.references.iter().filter(has_mark);
    let references = references.map(|one| {
        view! {
            <span class="reference" title=one.annotator.clone()>
                "◆"
            </span>
        }
    });
    // The marks never start a line: they stay with the last word, unless that is too long to be one.
    let last_word = said.text.rsplit(' ').next().filter(|word| word.chars().count() < LONGEST_WORD).unwrap_or_default();
    let (opening, last_word) = said.text.split_at(said.text.len() - last_word.len());
    let is_asked = move || cursor.entry.read().as_ref().is_some_and(|entry| entry.holds(index, at));
    view! {
        {(opens_turn && at > 0).then(|| view! { <br /> })}
        {speaker}
        {type_label.map(|label| view! { <span class="type">{label}</span> })}
        <span
            id=format!("utterance-{at}")
            class="line"
            class:asked=is_asked
            aria-current=move || (cursor.utterance.get() == Some(at)).then_some("true")
            on:click=move |_| cursor.point_at(at)
        >
            <sup class="number" hidden=is_word>
                {number}
            </sup>
            {opening.to_owned()}
            <span class="ending">
                {last_word.to_owned()}
                <span class="marks">
                    {is_boundary.then(|| view! { <span class="bar" role="img" aria-label="boundary"></span> })}
                    {marks(analysis, theme, index, at)} {references.collect_view()} {decision} {note}
                </span>
            </span>
        </span>
        " "
    }
}

/// Who marked the site after an utterance: by name in a small crowd, and else as a tally.
fn marks(analysis: &Analysis, theme: &Theme, index: usize, site: u32) -> Option<AnyView> {
    let votes = analysis.votes(index).get(site as usize).filter(|votes| votes.marks > 0)?;
    let everyone = &analysis.conversations()[index].annotations;
    let markers = everyone.iter().filter(|one| one.label(site) == Some(true)).map(|one| &one.annotator);
    let colour = |name: &str| format!("--own:{}", theme.annotator(name).css());
    if everyone.len() <= MOST_IN_SMALL_CROWD {
        // Agreement is said quietly, so that the names stand out where people differ.
        if votes.marks > 1 && votes.marks as usize == everyone.len() {
            return Some(
                view! { <span class="tally">{if votes.marks == 2 { "both" } else { "all" }}</span> }.into_any(),
            );
        }
        let chip = |name: &String| {
            view! {
                <span class="who" style=colour(name) title=name.clone()>
                    {name.clone()}
                </span>
            }
        };
        return Some(markers.map(chip).collect_view().into_any());
    }
    let tick = |name: &String| view! { <i style=colour(name) title=name.clone()></i> };
    let ticks = markers.filter(|_| everyone.len() <= MOST_TICKS).map(tick).collect_view();
    Some(view! { <span class="tally">{ticks} {format!("{}/{}", votes.marks, votes.judged)}</span> }.into_any())
}
