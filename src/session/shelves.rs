//! Where in the browser's storage each shelf lies, and the sealing of what goes on the tab's own.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use wasm_bindgen::JsValue;

use crate::browser::files::Content;
use crate::browser::page;
use crate::browser::storage::{self, Files, Head, Sources, Stored, Texts};
use crate::state::document::Bytes;
use crate::state::seal::{Key, OVERHEAD, Seal};
use crate::state::stored::Shelf;

/// A blob is sealed in pieces of this many bytes, between which the page answers input.
const PIECE_BYTES: usize = 1 << 20;

#[derive(Clone)]
pub(super) struct Shelves {
    pub shared: Place,
    /// Only a page on disk has one.
    pub tab: Option<Place>,
}

#[derive(Clone)]
pub(super) struct Place {
    pub shelf: Shelf,
    pub key: String,
    seal: Option<Seal>,
}

impl Shelves {
    pub fn of_page(key: String) -> Self {
        let tab = page::is_on_disk().then(|| {
            let secret = page::tab_secret();
            let (cipher_key, id): (&Key, _) = secret.split_first_chunk().expect("a secret is a key and an id");
            let key = format!("tab {} {key}", BASE64_URL_SAFE_NO_PAD.encode(id));
            Place { shelf: Shelf::Tab, key, seal: Some(Seal::new(*cipher_key)) }
        });
        Self { shared: Place { shelf: Shelf::Shared, key, seal: None }, tab }
    }

    pub fn place(&self, shelf: Shelf) -> &Place {
        self.tab.as_ref().filter(|_| shelf == Shelf::Tab).unwrap_or(&self.shared)
    }

    /// The tab's own if it holds anything, and else the shared one.
    pub async fn first_in_use(&self) -> Result<&Place, JsValue> {
        match &self.tab {
            Some(tab) if storage::read_head(&tab.key).await?.is_some() => Ok(tab),
            _ => Ok(&self.shared),
        }
    }

    /// The text that lasts as long as the tab. From disk it is sealed too, as the next page in the tab could read it.
    pub fn tab_text(&self) -> Result<Option<String>, &'static str> {
        match self.tab.as_ref().and_then(|tab| Some(tab.open_text(Texts::OfTab.get(&tab.key)?))) {
            Some(opened) => opened.map(Some),
            None => Ok(Texts::OfTab.get(&self.shared.key)),
        }
    }

    pub fn set_tab_text(&self, text: Option<String>) {
        let place = self.place(Shelf::Tab);
        if self.tab.is_some() {
            Texts::OfTab.set(&self.shared.key, None);
        }
        Texts::OfTab.set(&place.key, text.map(|text| place.close_text(text)).as_deref());
    }
}

impl Place {
    pub async fn read_head(&self) -> Result<Option<Head>, JsValue> {
        storage::read_head(&self.key).await?.map(|head| self.open_head(head)).transpose()
    }

    pub async fn read(&self) -> Result<Option<Stored>, JsValue> {
        let Some(mut stored) = storage::read(&self.key).await? else { return Ok(None) };
        stored.head = self.open_head(stored.head)?;
        if let Some(sources) = &mut stored.sources {
            sources.account = self.open_text(std::mem::take(&mut sources.account))?;
        }
        if let Some(seal) = &self.seal {
            for blob in blobs(stored.project.as_mut(), stored.sources.as_mut()) {
                *blob = piecewise(blob, PIECE_BYTES + OVERHEAD, |piece| seal.open(piece)).await?;
            }
        }
        Ok(Some(stored))
    }

    /// As [`storage::write`].
    pub async fn write(
        &self,
        seen: &str,
        revision: &str,
        overlay: String,
        mut files: Option<Files>,
    ) -> Result<bool, JsValue> {
        if let Some((seal, Files { project, sources })) = self.seal.as_ref().zip(files.as_mut()) {
            if let Some(sources) = sources {
                sources.account = self.close_text(std::mem::take(&mut sources.account));
            }
            for blob in blobs(Some(project), sources.as_mut()) {
                *blob = piecewise(blob, PIECE_BYTES, |piece| Ok(seal.close(page::random_bytes(), piece))).await?;
            }
        }
        storage::write(&self.key, seen, revision, &self.close_text(overlay), files).await
    }

    fn open_head(&self, Head { revision, overlay }: Head) -> Result<Head, JsValue> {
        Ok(Head { revision, overlay: overlay.map(|text| self.open_text(text)).transpose()? })
    }

    fn close_text(&self, text: String) -> String {
        self.seal.as_ref().map(|seal| seal.close_text(page::random_bytes(), &text)).unwrap_or(text)
    }

    fn open_text(&self, text: String) -> Result<String, &'static str> {
        self.seal.as_ref().map(|seal| seal.open_text(&text)).unwrap_or(Ok(text))
    }
}

fn blobs<'a>(project: Option<&'a mut Content>, sources: Option<&'a mut Sources>) -> Vec<&'a mut Content> {
    let of_sources = sources.into_iter().flat_map(|Sources { base, files, .. }| std::iter::once(base).chain(files));
    project.into_iter().chain(of_sources).collect()
}

async fn piecewise(
    blob: &Content,
    piece_bytes: usize,
    change: impl Fn(&[u8]) -> Result<Vec<u8>, &'static str>,
) -> Result<Content, JsValue> {
    let mut pieces = Vec::new();
    for start in (0..blob.size() as u64).step_by(piece_bytes).map(|start| start as f64) {
        let piece = blob.slice(start, start + piece_bytes as f64).start(i32::MAX).await?;
        pieces.push(Content::new(&change(&piece)?));
    }
    Ok(Content::joined(&pieces, ""))
}
