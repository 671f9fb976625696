//! What the browser can tell of a recording, and playing it.

use js_sys::{Function, Promise};
use leptos::prelude::document;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{HtmlMediaElement, HtmlVideoElement};

use super::download::Address;
use super::files::Content;

/// A browser that saves data loads nothing until it is asked to play.
const LOAD_MILLISECONDS: i32 = 3000;
const SEEK_MILLISECONDS: i32 = 30_000;

/// How many seconds it lasts, if the browser can play it.
pub async fn duration(recording: &Content) -> Option<f64> {
    let player: HtmlMediaElement = document().create_element("audio").ok()?.unchecked_into();
    player.set_preload("metadata");
    let _address = load(&player, recording, |done| player.set_onloadedmetadata(Some(done))).await?;
    if player.duration().is_infinite() {
        // A file that was recorded as a stream stores no length, but a jump past its end finds it.
        let jumped = wait(&player, SEEK_MILLISECONDS, |done| player.set_onseeked(Some(done)));
        player.set_current_time(f64::from(u32::MAX));
        jumped.await.ok()?;
    }
    Some(player.duration()).filter(|seconds| seconds.is_finite() && *seconds > 0.0)
}

/// A browser that cannot decode a film's picture plays its sound, and reports no error.
pub async fn shows_picture(film: &Content) -> bool {
    let Ok(player) = document().create_element("video") else { return false };
    let player: HtmlVideoElement = player.unchecked_into();
    player.set_preload("auto");
    load(&player, film, |done| player.set_onloadeddata(Some(done))).await;
    player.video_width() > 0
}

/// Waits for the event that `listen` listens to. The recording can be read for as long as its address is kept.
async fn load(player: &HtmlMediaElement, recording: &Content, listen: impl Fn(&Function)) -> Option<Address> {
    let address = Address::of(recording).ok()?;
    let loaded = wait(player, LOAD_MILLISECONDS, listen);
    player.set_src(address.as_str());
    loaded.await.ok().map(|_| address)
}

fn wait(player: &HtmlMediaElement, most_milliseconds: i32, listen: impl Fn(&Function)) -> JsFuture {
    JsFuture::from(Promise::new(&mut |done, failed| {
        listen(&done);
        player.set_onerror(Some(&failed));
        _ = leptos::prelude::window().set_timeout_with_callback_and_timeout_and_arguments_0(&failed, most_milliseconds);
    }))
}

/// A film or a sound on the page.
pub struct Player(HtmlMediaElement);

impl Player {
    pub fn with_id(id: &str) -> Option<Self> {
        document().get_element_by_id(id)?.dyn_into().ok().map(Self)
    }

    pub fn seconds(&self) -> f64 {
        self.0.current_time()
    }

    pub fn seek(&self, seconds: f64) {
        self.0.set_current_time(seconds);
    }

    pub fn has_picture(&self) -> bool {
        self.0.dyn_ref::<HtmlVideoElement>().is_some_and(|film| film.video_width() > 0)
    }

    /// Plays from a time, or else from where it is; or pauses, if it is playing.
    pub fn play_or_pause(&self, from: Option<f64>) {
        if !self.0.paused() {
            _ = self.0.pause();
            return;
        }
        from.into_iter().for_each(|seconds| self.seek(seconds));
        // A recording that cannot be played raises the element's own error event.
        if let Ok(playing) = self.0.play() {
            wasm_bindgen_futures::spawn_local(async { _ = JsFuture::from(playing).await });
        }
    }
}
