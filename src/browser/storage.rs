//! Work kept in the browser: the user's own in IndexedDB through `web/shelf.js`, an open example or exercise with its tab.
//!
//! What a release has stored must keep opening. The parts under a key are:
//!
//! - `project`: a blob of the project file;
//! - `sources`: `[account, base, ...files]`, with a JSON text that names the files and says how they were read, a blob
//!   of a project file for the corpus that they add to, and a blob of each file; or null. Without it, the work is whole
//!   but its files can no longer be read again.

use js_sys::{Array, Object, Reflect};
use leptos::prelude::window;
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use super::files::Content;

#[wasm_bindgen(js_namespace = ["crowdseg", "shelf"])]
extern "C" {
    #[wasm_bindgen(catch, js_name = read)]
    async fn read_parts(key: &str, parts: Vec<String>) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(catch, js_name = write)]
    async fn write_parts(key: &str, seen: Option<String>, parts: Option<Object>) -> Result<JsValue, JsValue>;
}

pub struct Sources {
    pub account: String,
    pub base: Content,
    pub files: Vec<Content>,
}

pub struct Kept {
    pub revision: String,
    pub project: Content,
    pub sources: Option<Sources>,
}

pub async fn read(key: &str) -> Result<Option<Kept>, JsValue> {
    let parts = read_parts(key, vec!["project".into(), "sources".into()]).await?;
    let content = |value: JsValue| value.dyn_into::<Blob>().ok().map(Content::from);
    let sources = |sources: Array| {
        let files = sources.iter().skip(2).map(content).collect::<Option<_>>()?;
        Some(Sources { account: sources.get(0).as_string()?, base: content(sources.get(1))?, files })
    };
    let kept = |parts: Array| {
        let sources = parts.get(2).dyn_into().ok().and_then(sources);
        Some(Kept { revision: parts.get(0).as_string()?, project: content(parts.get(1))?, sources })
    };
    Ok(parts.dyn_into().ok().and_then(kept))
}

/// Stores a project and, unless `sources` is `None`, replaces the sources. `seen` is the revision that this tab knows,
/// empty for none; `None` writes regardless. Returns the new revision, or `None` if another tab wrote since.
pub async fn write(
    key: &str,
    seen: Option<String>,
    project: &Content,
    sources: Option<Option<Sources>>,
) -> Result<Option<String>, JsValue> {
    let parts = Object::new();
    Reflect::set(&parts, &"project".into(), project.blob())?;
    if let Some(sources) = sources {
        let listed = |sources: Sources| {
            let blobs =
                std::iter::once(&sources.base).chain(&sources.files).map(|content| JsValue::from(content.blob()));
            std::iter::once(sources.account.as_str().into()).chain(blobs).collect::<Array>().into()
        };
        Reflect::set(&parts, &"sources".into(), &sources.map_or(JsValue::NULL, listed))?;
    }
    Ok(write_parts(key, seen, Some(parts)).await?.as_string())
}

/// Removes all that is stored under a key, on the same terms as [`write`].
pub async fn remove(key: &str, seen: Option<String>) -> Result<Option<String>, JsValue> {
    Ok(write_parts(key, seen, None).await?.as_string())
}

/// A text that lasts as long as the tab, and that no other tab sees.
pub fn tab_text(key: &str) -> Option<String> {
    window().session_storage().ok()??.get_item(key).ok()?
}

/// Where this is refused, the tab only forgets the text on a reload.
pub fn set_tab_text(key: &str, text: Option<&str>) {
    if let Ok(Some(storage)) = window().session_storage() {
        _ = text.map_or_else(|| storage.remove_item(key), |text| storage.set_item(key, text));
    }
}
