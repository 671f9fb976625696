//! Questions about single elements and their events.

use std::rc::Rc;

use leptos::prelude::{on_cleanup, request_animation_frame};
use send_wrapper::SendWrapper;
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, HtmlElement, MouseEvent, ResizeObserver};

/// Tells `resized` an element's width, before it is painted and whenever it changes, for as long as the calling component lives.
pub fn watch_width(element: &Element, resized: impl Fn(f64) + 'static) {
    let watched = element.clone();
    let report = Rc::new(move || resized(f64::from(watched.client_width())));
    // In the next frame, so that building a view and drawing its plots are two tasks and not one long one.
    let first_report = report.clone();
    request_animation_frame(move || first_report());
    let listener = Closure::<dyn Fn()>::new(move || report());
    if let Ok(observer) = ResizeObserver::new(listener.as_ref().unchecked_ref()) {
        observer.observe(element);
        let alive = SendWrapper::new((observer, listener));
        on_cleanup(move || alive.0.disconnect());
    }
}

/// Where the pointer is within an element, as shares of its width and height.
pub fn pointer_within(element: &Element, event: &MouseEvent) -> (f64, f64) {
    let area = element.get_bounding_client_rect();
    let x = f64::from(event.client_x()) - area.left();
    let y = f64::from(event.client_y()) - area.top();
    (x / area.width().max(1.0), y / area.height().max(1.0))
}

/// Whether an event is meant for a field that takes text, so that no shortcut should answer it.
pub fn is_typing(event: &Event) -> bool {
    comes_from(event, "textarea, input:not([type=checkbox], [type=radio], [type=range], [type=file])")
}

/// Whether an event comes from an element that a selector matches.
pub fn comes_from(event: &Event, selector: &str) -> bool {
    target(event).is_some_and(|element| element.matches(selector).unwrap_or(false))
}

/// Whether the `details` element that an event came from is open.
pub fn is_open(event: &Event) -> bool {
    target(event).is_some_and(|element| element.has_attribute("open"))
}

/// The id of the element that an event came from.
pub fn target_id(event: &Event) -> String {
    target(event).map(|element| element.id()).unwrap_or_default()
}

/// Brings the attributes of the cells after a row's heading from `shown` to `wanted`, touching only what differs.
pub fn patch_cells<const N: usize>(row: &Element, names: [&str; N], shown: &[[String; N]], wanted: &[[String; N]]) {
    let cells = std::iter::successors(row.first_element_child(), Element::next_element_sibling).skip(1);
    for (at, (cell, values)) in cells.zip(wanted).enumerate() {
        for which in (0..N).filter(|&which| shown.get(at).is_none_or(|old| old[which] != values[which])) {
            _ = cell.set_attribute(names[which], &values[which]);
        }
    }
}

/// Moves the keyboard's focus to the element with this id.
pub fn focus(id: &str) {
    if let Some(element) = leptos::prelude::document().get_element_by_id(id) {
        _ = element.unchecked_into::<HtmlElement>().focus();
    }
}

pub fn click(id: &str) {
    if let Some(element) = leptos::prelude::document().get_element_by_id(id) {
        element.unchecked_into::<HtmlElement>().click();
    }
}

/// Unless the upper part of the element with the id `wanted` is in view, scrolls the page to the one with the id `start`.
pub fn reveal(wanted: &str, start: &str) {
    let [wanted, start] = [wanted, start].map(|id| leptos::prelude::document().get_element_by_id(id));
    let height = leptos::prelude::window().inner_height().ok().and_then(|height| height.as_f64()).unwrap_or(0.0);
    if wanted.is_some_and(|wanted| !(50.0..height - 250.0).contains(&wanted.get_bounding_client_rect().top())) {
        start.iter().for_each(Element::scroll_into_view);
    }
}

fn target(event: &Event) -> Option<Element> {
    event.target()?.dyn_into().ok()
}

pub fn play_from(player: &web_sys::HtmlMediaElement, seconds: f64) {
    player.set_current_time(seconds);
    // A recording that cannot be played raises the element's own error event.
    let playing = player.play().map(wasm_bindgen_futures::JsFuture::from);
    playing.into_iter().for_each(|playing| wasm_bindgen_futures::spawn_local(async { _ = playing.await }));
}

/// Pauses a player, and says whether it was playing.
pub fn pause(player: &web_sys::HtmlMediaElement) -> bool {
    !player.paused() && player.pause().is_ok()
}

/// How far an element is scrolled, from 0 to 1.
pub fn scrolled(element: &Element) -> f64 {
    (f64::from(element.scroll_top()) / scroll_room(element)).clamp(0.0, 1.0)
}

pub fn scroll_to(element: &Element, share: f64) {
    element.set_scroll_top((share * scroll_room(element)).round() as i32);
}

fn scroll_room(element: &Element) -> f64 {
    f64::from(element.scroll_height() - element.client_height()).max(1.0)
}
