//! Questions about single elements and their events.

use std::rc::Rc;

use leptos::prelude::{on_cleanup, request_animation_frame};
use send_wrapper::SendWrapper;
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, HtmlElement, MouseEvent, ResizeObserver, ScrollIntoViewOptions, ScrollLogicalPosition};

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

/// Scrolls the page no further than it takes to show the element with this id.
pub fn reveal(id: &str) {
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Nearest);
    if let Some(element) = leptos::prelude::document().get_element_by_id(id) {
        element.scroll_into_view_with_scroll_into_view_options(&options);
    }
}

/// Unless the end of one element is well in view within another, scrolls that other to have it in the middle.
pub fn centre_within(scroller: &str, wanted: &str) {
    const MARGIN: f64 = 30.0;
    let [scroller, wanted] = [scroller, wanted].map(|id| leptos::prelude::document().get_element_by_id(id));
    let Some((scroller, wanted)) = scroller.zip(wanted) else { return };
    let view = scroller.get_bounding_client_rect();
    let end = wanted.get_bounding_client_rect().bottom() - view.top();
    if !(2.0 * MARGIN..view.height() - MARGIN).contains(&end) {
        scroller.set_scroll_top(scroller.scroll_top() + (end - view.height() / 2.0) as i32);
    }
}

/// Scrolls an element sideways, if one within it lies outside its middle third.
pub fn reveal_across(scroller: &Element, wanted: &str) {
    let Some(wanted) = leptos::prelude::document().get_element_by_id(wanted) else { return };
    let view = scroller.get_bounding_client_rect();
    let off_centre = wanted.get_bounding_client_rect().left() - view.left() - view.width() / 2.0;
    if off_centre.abs() > view.width() / 6.0 {
        scroller.set_scroll_left(scroller.scroll_left() + off_centre as i32);
    }
}

fn target(event: &Event) -> Option<Element> {
    event.target()?.dyn_into().ok()
}
