//! The utterances, with the marks, posteriors and descriptions of the site after each.
//!
//! Only the rows in view exist. The scroll position is read as a row number, so rows may have any height.

use crowdseg_analysis::words::capitalised;
use crowdseg_analysis::{Analysis, Method};
use crowdseg_plots::Theme;
use leptos::html::Div;
use leptos::prelude::*;

use super::cursor::Cursor;
use crate::browser::element;
use crate::views::widgets::AnnotatorSwatch;

const ROWS_IN_VIEW: u32 = 22;
const SCROLL_PER_ROW: f64 = 34.0;
/// Browsers cap an element's height not far above this.
const MOST_SCROLL: f64 = 8e6;
const MOST_DOTS: usize = 12;
const MOST_DESCRIPTIONS: usize = 6;
pub const MODELS: [(Method, &str); 3] = [(Method::DcdHmm, "DCD"), (Method::IdHmm, "ID"), (Method::Consensus, "Repeat")];

#[component]
pub fn Transcript(cursor: Cursor) -> impl IntoView {
    let scroller = NodeRef::<Div>::new();
    let position = RwSignal::new(0.0);
    let clicked = StoredValue::new(None);
    let last = Memo::new(move |_| cursor.conversation().sites());
    let first = Memo::new(move |_| (position.get() as u32).min(last.get()));
    let follow = move || {
        scroller
            .get_untracked()
            .into_iter()
            .for_each(|it| position.set(element::scrolled(&it) * f64::from(last.get_untracked())))
    };
    Effect::new(move || {
        cursor.index.track();
        let picked = cursor.utterance.get();
        let Some(scroller) = scroller.get().filter(|_| picked.is_none() || clicked.write_value().take() != picked)
        else {
            return;
        };
        // The rows before it show the context, as many as are short enough to leave it in view.
        let conversation = untrack(|| cursor.conversation());
        let picked = picked.unwrap_or(0);
        let mut letters = 0;
        let before = (picked.saturating_sub(2)..picked).rev().take_while(|&row| {
            letters += conversation.transcript.get(row as usize).map_or(0, |utterance| utterance.text.len());
            letters += 100 * conversation.annotations.iter().filter(|it| it.descriptions.contains_key(&row)).count();
            letters < 160
        });
        element::scroll_to(
            &scroller,
            (f64::from(picked - before.count() as u32) + 0.02) / f64::from(conversation.sites().max(1)),
        );
        follow();
    });
    let rows = move |skip: u32, take: u32| {
        let analysis = cursor.analysis();
        let theme = cursor.session.theme.get();
        let method = cursor.session.method.get();
        let answer = analysis.adjudicated(cursor.index.get(), method).unwrap_or_default();
        let utterances = (first.get()..=last.get()).skip(skip as usize).take(take as usize);
        utterances.map(|utterance| row(cursor, &analysis, &theme, method, &answer, utterance, clicked)).collect_view()
    };
    view! {
        <div class="line heading" aria-hidden="true">
            <span class="number"></span>
            <span class="said">
                {move || format!("Coloured lines: {} boundaries", cursor.session.method.get().label())}
            </span>
            <span class="dots">"Marks"</span>
            {MODELS.map(|(_, heading)| view! { <span class="odds">{heading}</span> })}
        </div>
        <div
            id="transcript"
            class="transcript"
            role="group"
            aria-label="Utterances"
            tabindex="0"
            node_ref=scroller
            on:scroll=move |_| follow()
        >
            <div class="window">
                <div class="rows" style=move || format!("translate:0 {:.1}%", -100.0 * position.get().fract())>
                    {move || rows(0, 1)}
                    <div class="rest">{move || rows(1, ROWS_IN_VIEW)}</div>
                </div>
            </div>
            <div style=move || format!("height:{}px", (SCROLL_PER_ROW * f64::from(last.get())).min(MOST_SCROLL))></div>
        </div>
    }
}

fn row(
    cursor: Cursor,
    analysis: &Analysis,
    theme: &Theme,
    method: Method,
    answer: &[u32],
    utterance: u32,
    clicked: StoredValue<Option<u32>>,
) -> impl IntoView + use<> {
    let index = cursor.index.get();
    let conversation = &analysis.conversations()[index];
    let at = utterance as usize;
    let said = conversation.transcript.get(at).cloned().unwrap_or_default();
    let is_site = utterance < conversation.sites();
    let opens_turn = at == 0 || conversation.transcript.get(at - 1).is_none_or(|before| before.speaker != said.speaker);
    let is_reply = conversation.transcript.first().is_some_and(|first| first.speaker != said.speaker);

    let votes = analysis.votes(index).get(at).copied().unwrap_or_default();
    let dot = |annotation: &crowdseg_core::Annotation| {
        let (class, marked) = annotation.label(utterance).map_or(("unjudged", false), |marked| ("", marked));
        view! {
            <i
                class=class
                title=annotation.annotator.clone()
                style=marked.then(|| format!("background:{}", theme.annotator(&annotation.annotator).css()))
            ></i>
        }
    };
    let with_dots = is_site && conversation.annotations.len() <= MOST_DOTS;
    let dots = conversation.annotations.iter().filter(|_| with_dots).map(dot).collect_view();
    let tally = (votes.marks > 0).then(|| format!("{} of {}", votes.marks, votes.judged));
    let odds = MODELS.map(|(model, _)| {
        let posterior = analysis
            .answer(index, model)
            .filter(|_| is_site)
            .and_then(|answer| answer.strength.probability(at))
            .filter(|&p| p >= 0.005);
        view! {
            <span class="odds" class:accepted={analysis.accepts(index, model, utterance) == Some(true)}>
                {posterior.map(|p| format!("{p:.2}"))}
            </span>
        }
    });
    let described =
        conversation.annotations.iter().filter_map(|it| Some((&it.annotator, it.descriptions.get(&utterance)?)));
    let describe = |(name, text): (&String, &String)| {
        view! {
            <small>
                <AnnotatorSwatch name=name.clone() />
                {format!("{name}: {text}")}
            </small>
        }
    };
    let decision = analysis
        .review()
        .decision(&conversation.name, utterance)
        .map(|is_accepted| if is_accepted { "You accepted" } else { "You rejected" });
    let note = analysis.review().note(&conversation.name, utterance).filter(|note| !note.is_empty()).map(String::from);
    let rule = answer
        .binary_search(&utterance)
        .is_ok()
        .then(|| format!("border-bottom:2px solid {}", theme.method(method).css()));
    let has_time = conversation.start(utterance).is_some();
    let (number, title) = match conversation.timeline {
        Some(timeline) => {
            let end = format!("{} s", timeline.seconds(utterance));
            (end.clone(), format!("the bin that ends at {end}"))
        }
        None if said.id.is_empty() || said.id.len() > 7 => {
            ((utterance + 1).to_string(), format!("utterance {}", utterance + 1))
        }
        None => (said.id, format!("utterance {}", utterance + 1)),
    };
    let pick = move |_| {
        clicked.set_value(Some(utterance));
        cursor.point_at(utterance);
    };
    view! {
        <div
            class="line"
            style=rule
            aria-current=move || (cursor.utterance.get() == Some(utterance)).then_some("true")
            on:click=pick
        >
            <span class="number" title=capitalised(&title)>
                {number}
            </span>
            <div class="said" class:reply=is_reply>
                <button
                    class="play"
                    tabindex="-1"
                    aria-label=format!("Play from {title}")
                    hidden=move || !(has_time && cursor.can_play.get())
                    on:click=move |_| cursor.play.set(Some(utterance))
                >
                    "▶"
                </button>
                <b>{(opens_turn && !said.speaker.is_empty()).then(|| format!("{} ", said.speaker))}</b>
                {said.text}
                {decision.map(|decision| view! { <span class="tag">{decision}</span> })}
                {note.map(|note| view! { <small>{format!("Your note: {note}")}</small> })}
                {described.take(MOST_DESCRIPTIONS).map(describe).collect_view()}
            </div>
            <span class="dots">{dots} <span class:visually-hidden=with_dots>{tally}</span></span>
            {odds}
        </div>
    }
}
