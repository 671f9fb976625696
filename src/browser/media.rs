//! What the browser can tell of a recording.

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
