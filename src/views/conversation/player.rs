//! The conversation's recording, played from any utterance that has a time.

use std::collections::BTreeMap;

use crowdseg_formats::is_recording;
use leptos::html::Audio;
use leptos::prelude::*;

use super::cursor::Cursor;
use crate::browser::download::Address;
use crate::browser::element;
use crate::state::collecting::materials::{materials, stimulus};
use crate::views::widgets::cached;

#[component]
pub fn Player(cursor: Cursor) -> impl IntoView {
    let session = cursor.session;
    let audio = NodeRef::<Audio>::new();
    let name = Memo::new(move |_| stimulus(&cursor.conversation()).to_owned());
    let intake = session.intake();
    // As in a task: whose a recording is depends on the other conversations too.
    let recordings = Memo::new(move |_| {
        intake.track();
        let files = session.recordings.get();
        let all = if files.is_empty() { Vec::new() } else { materials(&session.document.read_untracked(), &files) };
        BTreeMap::from_iter(all.into_iter().filter_map(|it| Some((it.name().to_owned(), it.recording?))))
    });
    let recording = Memo::new(move |_| recordings.read().get(&cursor.conversation().name).cloned());
    let address = cached(move || recording.get().and_then(|recording| Address::of(&recording.1).ok()));
    Effect::new(move || cursor.can_play.set(recording.read().is_some()));
    Effect::watch(
        move || cursor.play.get(),
        move |utterance, _, _| {
            let start = utterance.and_then(|at| untrack(|| cursor.conversation()).start(at));
            audio.get_untracked().zip(start).into_iter().for_each(|(audio, start)| element::play_from(&audio, start));
        },
        false,
    );
    cursor.on_key(move |key| {
        let Some(audio) = audio.get().filter(|_| key.name == "p" && cursor.can_play.get()) else { return false };
        if !element::pause(&audio) {
            cursor.play.set(cursor.utterance.get().or(Some(0)));
        }
        true
    });
    let hint = move || {
        let conversation = cursor.conversation();
        let has_times =
            conversation.timeline.is_some() || conversation.transcript.iter().any(|one| one.start.is_some());
        match (recording.read().is_some(), has_times) {
            (true, false) => Some("Playing from an utterance needs a transcript with start times.".into()),
            (false, true) => {
                let extension = if is_recording(&name.read()) { "" } else { ".mp3" };
                Some(format!(
                    "To listen, add a recording named after this conversation, such as {}{extension}.",
                    name.get()
                ))
            }
            (false, false) if !session.recordings.read().is_empty() => {
                Some(format!("No recording is named after {}.", name.get()))
            }
            _ => None,
        }
    };
    let unplayable =
        move |_| session.alert("This browser cannot play that recording. Convert it to MP3 or WAV.".into());
    view! {
        <Show when=move || recording.read().is_some()>
            <audio
                controls
                aria-label="Recording"
                node_ref=audio
                src=move || address.read().as_ref().map(|address| address.as_str().to_owned())
                on:error=unplayable
            ></audio>
        </Show>
        {move || hint().map(|hint: String| view! { <p class="caption">{hint}</p> })}
    }
}
