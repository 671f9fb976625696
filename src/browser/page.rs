//! The page as a whole: its address, its colours, and what `web/boot.js` provides.

use leptos::prelude::{document, window};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = crowdseg)]
extern "C" {
    #[wasm_bindgen(catch, js_name = spawnWorker)]
    pub fn spawn_worker() -> Result<web_sys::Worker, JsValue>;

    /// The HTML of the app as one file.
    #[wasm_bindgen(js_name = blankPage)]
    pub fn blank_page() -> String;

    #[wasm_bindgen(catch, js_name = copy)]
    fn copy_promised(text: &js_sys::Promise) -> Result<js_sys::Promise, JsValue>;

    /// Random bytes that lie in this tab's history, which outlives a reload and which no other page can read.
    #[wasm_bindgen(js_name = tabSecret)]
    pub fn tab_secret() -> Vec<u8>;

    /// The key under which the browser keeps this page's work.
    #[wasm_bindgen(js_name = storageKey)]
    pub fn storage_key() -> String;

    /// Replaces the page by a message.
    fn fail(cause: &str);
}

/// False in a worker.
pub fn is_page() -> bool {
    web_sys::window().is_some()
}

pub fn start() {
    std::panic::set_hook(Box::new(|panic| fail(&panic.to_string())));
}

pub fn cores() -> usize {
    window().navigator().hardware_concurrency() as usize
}

pub fn is_on_disk() -> bool {
    window().location().protocol().is_ok_and(|protocol| protocol == "file:")
}

pub fn reload() {
    _ = window().location().reload();
}

/// What a saved page carries: the project's text, and the value of each of these attributes.
pub fn embedded_project(attributes: [&str; 3]) -> Option<(String, [String; 3])> {
    let element = document().get_element_by_id("project")?;
    Some((element.text_content()?, attributes.map(|name| element.get_attribute(name).unwrap_or_default())))
}

/// The licence notices that the page carries.
pub fn notices() -> String {
    document().get_element_by_id("notices").and_then(|notices| notices.text_content()).unwrap_or_default()
}

pub fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

/// The page's whole address, with another fragment.
pub fn address_with(fragment: &str) -> String {
    let address = window().location().href().unwrap_or_default();
    format!("{}{fragment}", address.split('#').next().unwrap_or_default())
}

pub fn print() {
    _ = window().print();
}

/// Changes the address without an event. With `remember`, the back button returns to the present one.
pub fn set_fragment(fragment: &str, remember: bool) {
    if let Ok(history) = window().history() {
        let secret = history.state().unwrap_or_default();
        // Browsers refuse a flood of these, and the app does not depend on the address.
        _ = match remember {
            true => history.push_state_with_url(&secret, "", Some(fragment)),
            false => history.replace_state_with_url(&secret, "", Some(fragment)),
        };
    }
}

pub fn set_title(title: &str) {
    document().set_title(title);
}

pub fn scroll_to_top() {
    window().scroll_to_with_x_and_y(0.0, 0.0);
}

/// Switches a class of the root element, which the style sheets follow.
pub fn set_mode(class: &str, on: bool) {
    if let Some(root) = document().document_element() {
        _ = root.class_list().toggle_with_force(class, on);
    }
}

/// Says whether a media query holds, and from then on tells `changed`.
pub fn watch_media(query: &str, changed: impl Fn(bool) + 'static) -> bool {
    let Ok(Some(list)) = window().match_media(query) else { return false };
    let watched = list.clone();
    list.set_onchange(Some(
        Closure::<dyn Fn()>::new(move || changed(watched.matches())).into_js_value().unchecked_ref(),
    ));
    list.matches()
}

/// Puts text on the clipboard once there is any, and says whether that was done. Must be called within a click.
pub fn copy<T: Future<Output = Option<String>> + 'static>(text: T) -> impl Future<Output = bool> + use<T> {
    let text = wasm_bindgen_futures::future_to_promise(async { text.await.map(JsValue::from).ok_or(JsValue::NULL) });
    let copying = copy_promised(&text);
    async {
        let Ok(copying) = copying else { return false };
        wasm_bindgen_futures::JsFuture::from(copying).await.is_ok()
    }
}

/// Such that no two tabs draw the same.
pub fn random_word() -> String {
    format!("{:x}", js_sys::Math::random().to_bits())
}

/// Random enough for a cipher.
pub fn random_bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    let drawn = window().crypto().and_then(|crypto| crypto.get_random_values_with_u8_array(&mut bytes));
    drawn.expect("every browser draws random bytes");
    bytes
}

/// Has `is_refused` see each click on a button before the button does, with its number in a run of quick clicks.
pub fn screen_clicks(is_refused: impl Fn(i32) -> bool + 'static) {
    let listener = Closure::<dyn Fn(web_sys::MouseEvent)>::new(move |click: web_sys::MouseEvent| {
        if is_refused(click.detail()) && super::element::comes_from(&click, "button, button *") {
            click.stop_propagation();
            click.prevent_default();
        }
    });
    _ = window().add_event_listener_with_callback_and_bool("click", listener.into_js_value().unchecked_ref(), true);
}
