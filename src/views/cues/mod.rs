//! Whether pauses, cue words and noun phrases find the boundaries that people do.

mod excerpt;

use crowdseg_analysis::questions::cues::rates;
use crowdseg_analysis::{Analysis, Method, Stage};
use crowdseg_core::Utterance;
use crowdseg_core::cues::{CueList, Segmenter, pause_before};
use leptos::prelude::*;

use self::excerpt::Excerpt;
use super::settings::{number, setting};
use super::widgets::{FilePicker, Finding, Fold, NamedFigure, NamedTable, Staged, Within, one_of, say};
use crate::session::session;

/// The file that each segmenter needs.
const INPUTS: [(Segmenter, &str); 3] = [
    (
        Segmenter::Cue,
        "a transcript: plain text, subtitles, or a table with the columns conversation, utterance and text.",
    ),
    (Segmenter::Pause, "a transcript with start and end times, a pause column, or pauses in brackets such as [.35]."),
    (
        Segmenter::NounPhrase,
        "a table with a row per noun phrase, and the columns conversation, clause, utterance, np, referent and related.",
    ),
];

fn has_words(analysis: &Analysis) -> bool {
    analysis.conversations().iter().flat_map(|one| &one.transcript).any(|said| !said.text.is_empty())
}

/// Whether there is anything to take a cue from.
pub fn has_input(analysis: &Analysis) -> bool {
    let has_pauses = |lines: &[Utterance]| (0..lines.len()).any(|line| pause_before(lines, line).is_some());
    has_words(analysis)
        || analysis.conversations().iter().any(|one| !one.noun_phrases.is_empty() || has_pauses(&one.transcript))
}

#[component]
pub fn Cues() -> impl IntoView {
    let session = session();
    let has_words = Memo::new(move |_| has_words(&session.analysis.read()));
    let has_input = Memo::new(move |_| has_input(&session.analysis.read()));
    let ready = move || session.has(Stage::Cues);
    // The last finding stays up while the next is worked out, so that the settings below it do not jump.
    let finding = Memo::new(move |last: Option<&String>| match (ready(), session.scope.get()) {
        (true, scope) => rates::finding(&scope.analysis, scope.conversation),
        (false, _) => last.cloned().unwrap_or_default(),
    });
    let lacking = || {
        view! {
            <Finding text="Pauses, cue words and noun phrases can be tried as signs of a boundary once there is a transcript."
                .to_owned() />
            <Needs segmenters=Segmenter::EVERY.to_vec() />
        }
    };
    view! {
        <h1>"Do pauses and words signal a boundary? " <small>{move || session.scope.read().title()}</small></h1>
        <Show when=move || has_input.get() fallback=lacking>
            <Finding text=finding />
            <CueSettings />
            <Staged stage=Stage::Cues>
                <Results />
            </Staged>
            <Fold title="How long must a pause be?">
                <Show when=ready>
                    <Pauses />
                </Show>
            </Fold>
            <Show when=move || ready() && has_words.get()>
                <Excerpt />
            </Show>
            <Fold title="Every place and clause as tables">
                <NamedTable name="cues" title="Cues at each place" />
                <NamedTable name="clauses" title="Clauses and their links" empty="There is no noun-phrase coding." />
            </Fold>
        </Show>
    }
}

#[component]
fn Needs(#[prop(into)] segmenters: Signal<Vec<Segmenter>>) -> impl IntoView {
    let needs = move || INPUTS.into_iter().filter(move |input| segmenters.read().contains(&input.0));
    let item = |(segmenter, file): (Segmenter, &'static str)| {
        view! {
            <li>
                <b>{segmenter.title()}</b>
                " need "
                {file}
            </li>
        }
    };
    view! {
        <div class="explanation" hidden=move || needs().next().is_none()>
            <ul>{move || needs().map(item).collect_view()}</ul>
            <FilePicker label="Add such a file" />
        </div>
    }
}

#[component]
fn CueSettings() -> impl IntoView {
    let session = session();
    let words = setting(|settings| settings.cue_words.clone());
    let set_words =
        move |list: CueList| session.adjust("the cue words", |settings| settings.cue_words = list.to_string());
    let methods = || Method::ALL.iter().map(|&method| (method, method.label()));
    let target = setting(|settings| settings.cue_target);
    let set_target = move |to| session.adjust("the cues' target", |settings| settings.cue_target = to);
    view! {
        <Fold title="Change the cue words, the minimum pause or the target">
            <div class="toolbar">
                {one_of("Score against", methods(), move || target.get(), set_target)}
                {number(
                    "Minimum pause, in seconds",
                    "the minimum pause",
                    |s| s.minimum_pause,
                    |s, to| s.minimum_pause = to,
                )}
            </div>
            <label class="cue-words">
                <span>"Cue words and phrases, separated by commas"</span>
                <textarea
                    rows="3"
                    spellcheck="false"
                    prop:value=words
                    on:change=move |event| set_words(CueList::parse(&event_target_value(&event)))
                />
            </label>
            <div class="toolbar">
                // Leaving the field applies it; this gives the pointer somewhere to go.
                <button>"Apply the list"</button>
                <button on:click=move |_| set_words(CueList::default())>"Restore the default list"</button>
            </div>
        </Fold>
    }
}

#[component]
fn Results() -> impl IntoView {
    let session = session();
    let analysis = move || session.analysis.get();
    let absent = move || {
        let output = analysis().cues().cloned().unwrap_or_default();
        Segmenter::EVERY
            .into_iter()
            .filter(|&segmenter| output.proposals.iter().all(|one| one.boundaries(segmenter).is_none()))
            .collect::<Vec<_>>()
    };
    let finding = move || rates::finding(&analysis(), None);
    view! {
        <NamedFigure
            name="cue-scores"
            title=say("Cues beside people, over all conversations")
            alt=move || format!("The recall and precision of each segmenter and of the mean annotator. {}", finding())
            caption="Recall is the share of boundaries that a cue finds, and precision the share of its proposals that are \
            boundaries. Top right is best. The annotators have a head start, since their votes made the target."
        />
        <NamedTable
            name="scores_overall"
            title="Scores of the segmenters"
            caption=say(
                "The 1993 paper's Table 3: means over conversations. Fallout is the share of non-boundaries proposed, and \
            error the share of all places that are wrong. A combination needs any, two or all of the cues at one place.",
            )
        />
        <Needs segmenters=absent />
        <Fold title=say("The scores' spread, and each conversation's")>
            <NamedTable name="scores_summary" title=say("Spread over conversations") />
            <NamedTable name="scores" within=Within::Picked title=say("Scores per conversation") />
        </Fold>
        <Fold title="Do cues favour the boundaries that more people mark?">
            <NamedFigure
                name="cue-strengths"
                title="Recall by boundary strength"
                alt="A line for each segmenter and for the mean annotator. The table below gives the values."
                caption="A line that rises belongs to a cue that is more often there when more annotators agree."
            />
            <NamedTable
                name="scores_by_strength"
                title="Scores by boundary strength"
                rows=14
                caption="The 1993 paper's Table 4. The target is the places with exactly that many votes."
            />
        </Fold>
    }
}

#[component]
fn Pauses() -> impl IntoView {
    let session = session();
    let analysis = move || session.analysis.get();
    let best = Memo::new(move |_| rates::best_pause(&analysis().cues()?.pause_curve));
    let adopt = move |_| {
        best.get()
            .into_iter()
            .for_each(|best| session.adjust("the minimum pause", |settings| settings.minimum_pause = best.0))
    };
    view! {
        <Finding text=move || best.get().map_or("No recorded pause falls on a boundary.".into(), |best| best.1) />
        <NamedFigure
            name="pause-curve"
            title="Precision and recall as the minimum rises"
            alt="The pause segmenter's precision against its recall. The table below gives the values."
            caption=say(
                "From right to left, only longer pauses count. Places are pooled over all conversations. The best minimum is picked \
            on these same data, so expect it to do a little worse on new ones.",
            )
        >
            <button hidden=move || best.read().is_none() on:click=adopt>
                "Use the best minimum"
            </button>
        </NamedFigure>
        <NamedTable name="pause_curve" title="Pauses at each minimum" />
    }
}
