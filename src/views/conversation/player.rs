//! The conversation's film or sound, which goes to the picked moment.

use std::collections::BTreeMap;

use crowdseg_formats::{is_film, is_recording};
use leptos::prelude::*;

use super::cursor::Cursor;
use crate::browser::download::Address;
use crate::browser::media::Player as Media;
use crate::state::collecting::materials::{materials, stimulus};
use crate::state::search::at_time;
use crate::views::widgets::{Cautions, FilePicker, cached};

const ID: &str = "player";
/// On a time axis, playing starts this many seconds before the picked moment.
const RUN_UP: f64 = 3.0;

#[component]
pub fn Player(cursor: Cursor) -> impl IntoView {
    let session = cursor.session;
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
    let source = move || address.read().as_ref().map(|address| address.as_str().to_owned());
    let has_times = Memo::new(move |_| {
        let conversation = cursor.conversation();
        conversation.timeline.is_some() || conversation.transcript.iter().any(|one| one.start.is_some())
    });

    let moment = Memo::new(move |_| {
        let (analysis, index, picked) = (cursor.analysis(), cursor.index.get(), cursor.utterance.get()?);
        analysis.seconds(index, session.method.get(), picked).or(cursor.conversation().start(picked))
    });
    let seek = move || Media::with_id(ID).zip(moment.get()).into_iter().for_each(|(media, to)| media.seek(to));
    Effect::new(seek);
    let play = move || {
        let conversation = cursor.conversation();
        let start = match conversation.timeline {
            Some(_) => moment.get().map(|moment| (moment - RUN_UP).max(0.0)),
            None => cursor.utterance.get().and_then(|picked| conversation.start(picked)),
        };
        Media::with_id(ID).into_iter().for_each(|media| media.play_or_pause(start));
    };
    let pick_moment =
        move || cursor.pick(Media::with_id(ID).and_then(|it| at_time(&cursor.conversation(), it.seconds())));
    cursor.on_key(move |key| {
        match key.name {
            "p" if recording.read().is_some() => play(),
            "m" if recording.read().is_some() => pick_moment(),
            _ => return false,
        }
        true
    });

    let fault = RwSignal::new(None);
    let has_picture = RwSignal::new(true);
    Effect::watch(move || recording.track(), move |_, _, _| fault.set(None), false);
    let loaded = move |_| {
        has_picture.set(Media::with_id(ID).is_some_and(|media| media.has_picture()));
        seek();
    };
    let failed = move |_| {
        let file = recording.get().map(|recording| recording.0).unwrap_or_default();
        fault.set(Some(format!(
            "This browser cannot play {file}. Convert it to MP4 with H.264, MP3 or WAV, and add that under the same name."
        )));
    };
    let is_picture = Memo::new(move |_| recording.read().as_ref().map(|recording| is_film(&recording.0)));
    let media = move || {
        match is_picture.get()? {
        true => Some(view! {
            <video
                id=ID
                controls
                playsinline
                preload="auto"
                aria-label="Film"
                class:sound=move || !has_picture.get()
                src=source
                on:loadedmetadata=loaded
                on:error=failed
            ></video>
        }.into_any()),
        false => Some(view! { <audio id=ID controls aria-label="Recording" src=source on:loadedmetadata=loaded on:error=failed></audio> }.into_any()),
    }
    };
    let hint = move || match (recording.read().is_some(), has_times.get()) {
        (true, false) => Some("Going to a place needs a transcript with start times.".into()),
        (true, true) if is_picture.get() == Some(true) && !has_picture.get() => {
            Some("This browser finds no picture in the file. If it has one, convert it to MP4 with H.264.".into())
        }
        (false, true) => {
            let extension = if is_recording(&name.read()) { "" } else { ".mp4" };
            Some(format!(
                "To watch or listen, add a recording with a matching name, such as {}{extension}.",
                name.get()
            ))
        }
        (false, false) if !session.recordings.read().is_empty() => {
            Some(format!("No recording is named after {}.", name.get()))
        }
        _ => None,
    };
    view! {
        <div class="player" hidden=move || recording.read().is_none() || fault.read().is_some()>
            {media}
            <div class="toolbar" hidden=move || !has_times.get()>
                <button aria-keyshortcuts="P" on:click=move |_| play()>
                    "Play the picked place"
                </button>
                <button aria-keyshortcuts="M" on:click=move |_| pick_moment()>
                    "Pick the player's moment"
                </button>
            </div>
        </div>
        <Cautions list=move || Vec::from_iter(fault.get())>
            <FilePicker label="Replace the recording" />
        </Cautions>
        {move || hint().map(|hint: String| view! { <p class="caption">{hint}</p> })}
    }
}
