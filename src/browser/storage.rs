//! What the browser keeps: the user's own work in IndexedDB, through `web/store.js`, and small texts.
//!
//! What a release has stored must keep opening. The parts under a key are:
//!
//! - `revision`: a text that every write changes;
//! - `project`: a blob of the project file, as it was when its files last changed;
//! - `overlay`, since version 2: `[revision, text]`, with a project file that has no corpus. If the revision is the
//!   present one, it takes the place of all in `project` but the corpus;
//! - `sources`: `[account, base, ...files]`, with a JSON text that names the files and says how they were read, a blob
//!   of a project file for the corpus that they add to, and a blob of each file; or null. Without it, the work is whole
//!   but its files can no longer be read again.
//!
//! Since version 2, each blob is stored as an array buffer. A large one is stored as `{pieces: [numbers]}`, with the
//! array buffer of each piece under `[key, part, number]`.
//!
//! A tab's own shelf has a key that starts with `tab `, and the same parts, of which all texts and blobs but the revision
//! are sealed. Its `written` is when it last changed, in milliseconds since 1970.

use js_sys::{Array, Object, Reflect};
use leptos::prelude::window;
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use super::files::Content;

#[wasm_bindgen(js_namespace = ["crowdseg", "store"])]
extern "C" {
    #[wasm_bindgen(catch, js_name = read)]
    async fn read_parts(key: &str, parts: Vec<String>) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(catch, js_name = write)]
    async fn write_parts(key: &str, seen: &str, parts: Option<Object>) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(js_name = watch)]
    fn watch_keys(keys: Vec<String>, listener: &JsValue);

    /// Removes the work of other tabs that has not changed for a month. Once a tab is gone, nobody has its key.
    #[wasm_bindgen(js_name = sweep)]
    pub fn sweep_all_but(key: &str);

    pub fn persist();
}

pub struct Sources {
    pub account: String,
    pub base: Content,
    pub files: Vec<Content>,
}

/// The parts that are written only when the files have changed.
pub struct Files {
    pub project: Content,
    pub sources: Option<Sources>,
}

/// The small parts, which tell whether the rest is worth reading.
pub struct Head {
    pub revision: String,
    pub overlay: Option<String>,
}

impl Head {
    /// From parts that start with `revision` and `overlay`.
    fn of(parts: &Array) -> Option<Self> {
        let overlay = parts.get(1).dyn_into::<Array>().ok().filter(|overlay| overlay.get(0) == parts.get(0));
        let overlay = overlay.and_then(|overlay| overlay.get(1).as_string());
        Some(Self { revision: parts.get(0).as_string()?, overlay })
    }
}

pub struct Stored {
    pub head: Head,
    pub project: Option<Content>,
    pub sources: Option<Sources>,
}

pub async fn read_head(key: &str) -> Result<Option<Head>, JsValue> {
    let parts = read_parts(key, ["revision", "overlay"].map(String::from).into()).await?;
    Ok(parts.dyn_ref().and_then(Head::of))
}

pub async fn read(key: &str) -> Result<Option<Stored>, JsValue> {
    let parts = read_parts(key, ["revision", "overlay", "project", "sources"].map(String::from).into()).await?;
    let content = |value: JsValue| value.dyn_into::<Blob>().ok().map(Content::from);
    let sources = |sources: Array| {
        let files = sources.iter().skip(2).map(content).collect::<Option<_>>()?;
        Some(Sources { account: sources.get(0).as_string()?, base: content(sources.get(1))?, files })
    };
    let stored = |parts: Array| {
        Some(Stored {
            head: Head::of(&parts)?,
            project: content(parts.get(2)),
            sources: parts.get(3).dyn_into().ok().and_then(sources),
        })
    };
    Ok(parts.dyn_into().ok().and_then(stored))
}

/// Replaces the revision `seen`, which is empty for none. False if another tab has written since.
pub async fn write(
    key: &str,
    seen: &str,
    revision: &str,
    overlay: &str,
    files: Option<Files>,
) -> Result<bool, JsValue> {
    let parts = Object::new();
    Reflect::set(&parts, &"revision".into(), &revision.into())?;
    Reflect::set(&parts, &"overlay".into(), &Array::of2(&revision.into(), &overlay.into()))?;
    Reflect::set(&parts, &"written".into(), &js_sys::Date::now().into())?;
    if let Some(Files { project, sources }) = files {
        let listed = |sources: Sources| {
            let blobs =
                std::iter::once(&sources.base).chain(&sources.files).map(|content| JsValue::from(content.blob()));
            std::iter::once(sources.account.as_str().into()).chain(blobs).collect::<Array>().into()
        };
        Reflect::set(&parts, &"project".into(), project.blob())?;
        Reflect::set(&parts, &"sources".into(), &sources.map_or(JsValue::NULL, listed))?;
    }
    Ok(write_parts(key, seen, Some(parts)).await?.is_truthy())
}

/// Removes all that is stored under a key, on the same terms as [`write`].
pub async fn remove(key: &str, seen: &str) -> Result<bool, JsValue> {
    Ok(write_parts(key, seen, None).await?.is_truthy())
}

/// From now on, calls `listener` whenever another tab may have changed what is under these keys, or the shared texts.
pub fn watch(keys: Vec<String>, listener: impl Fn() + 'static) {
    watch_keys(keys, &Closure::<dyn Fn()>::new(listener).into_js_value());
}

/// Small texts, which are read and written at once. Where the browser refuses, a reload forgets them.
#[derive(Clone, Copy)]
pub enum Texts {
    /// They last as long as the tab, and no other tab sees them.
    OfTab,
    Shared,
}

impl Texts {
    fn storage(self) -> Option<web_sys::Storage> {
        match self {
            Self::OfTab => window().session_storage().ok()?,
            Self::Shared => window().local_storage().ok()?,
        }
    }

    pub fn get(self, key: &str) -> Option<String> {
        self.storage()?.get_item(key).ok()?
    }

    pub fn set(self, key: &str, text: Option<&str>) {
        let Some(storage) = self.storage() else { return };
        let is_written = text.is_some_and(|text| storage.set_item(key, text).is_ok());
        // An earlier text must not pass for one that there was no room for.
        if !is_written {
            _ = storage.remove_item(key);
        }
    }
}
