//! What the browser can tell of a recording, and playing it.

use js_sys::{Function, Promise};
use leptos::prelude::document;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{HtmlMediaElement, HtmlVideoElement};

use super::download::Address;
use super::files::Content;

/// How many seconds it lasts, if the browser can play it and the file says.
pub async fn duration(recording: &Content) -> Option<f64> {
    let player: HtmlMediaElement = document().create_element("audio").ok()?.unchecked_into();
    player.set_preload("metadata");
    load(&player, recording, |done| player.set_onloadedmetadata(Some(done))).await?;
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

/// Waits for the event that `listen` listens to.
async fn load(player: &HtmlMediaElement, recording: &Content, listen: impl Fn(&Function)) -> Option<()> {
    let address = Address::of(recording).ok()?;
    let loaded = Promise::new(&mut |done, failed| {
        listen(&done);
        player.set_onerror(Some(&failed));
        // A browser that saves data loads nothing until it is asked to play.
        _ = leptos::prelude::window().set_timeout_with_callback_and_timeout_and_arguments_0(&failed, 3000);
    });
    player.set_src(address.as_str());
    JsFuture::from(loaded).await.ok().map(drop)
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
