//! Files that come in by drop, file input or paste.

use js_sys::{Array, Promise, Reflect, Uint8Array};
use send_wrapper::SendWrapper;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    Blob, BlobPropertyBag, ClipboardEvent, DragEvent, Event, File, FileList, FileSystemDirectoryEntry, FileSystemEntry,
    FileSystemFileEntry, HtmlInputElement, Response,
};

use crate::state::document::Bytes;
use crate::state::intake::PASTED;

/// Bytes that the browser holds, outside the app's own memory.
#[derive(Clone, Debug)]
pub struct Content(SendWrapper<Blob>);

/// A file's name, with any folders, and its content.
pub type Named = (String, Content);

impl PartialEq for Content {
    fn eq(&self, other: &Self) -> bool {
        self.blob() == other.blob()
    }
}

impl Default for Content {
    fn default() -> Self {
        Self::new(&[])
    }
}

impl Bytes for Content {
    fn size(&self) -> f64 {
        self.0.size()
    }
}

impl From<Blob> for Content {
    fn from(blob: Blob) -> Self {
        Self(SendWrapper::new(blob))
    }
}

impl Content {
    pub fn new(bytes: &[u8]) -> Self {
        Self::of_parts(&Array::of1(&Uint8Array::from(bytes)), "")
    }

    /// Several contents end to end, with a media type.
    pub fn joined(parts: &[Self], media_type: &str) -> Self {
        Self::of_parts(&parts.iter().map(Self::blob).collect(), media_type)
    }

    fn of_parts(parts: &Array, media_type: &str) -> Self {
        let options = BlobPropertyBag::new();
        options.set_type(media_type);
        Blob::new_with_u8_array_sequence_and_options(parts, &options).expect("the parts are bytes").into()
    }

    pub fn blob(&self) -> &Blob {
        &self.0
    }

    /// The bytes from `start` up to `end`, as far as there are any.
    pub fn slice(&self, start: f64, end: f64) -> Self {
        self.0.slice_with_f64_and_f64(start, end).expect("any range is cut to fit").into()
    }

    /// The first bytes, or all if there are fewer.
    pub async fn start(&self, length: i32) -> Result<Vec<u8>, JsValue> {
        Ok(Uint8Array::new(&JsFuture::from(self.0.slice_with_i32_and_i32(0, length)?.array_buffer()).await?).to_vec())
    }

    pub async fn text(&self) -> Result<String, JsValue> {
        Ok(JsFuture::from(self.0.text()).await?.as_string().unwrap_or_default())
    }

    /// A copy that stays readable when the file on disk is changed or moved.
    pub async fn snapshot(&self) -> Result<Self, JsValue> {
        let copy = Response::new_with_opt_readable_stream(Some(&self.0.stream()))?.blob()?;
        Ok(JsFuture::from(copy).await?.unchecked_into::<Blob>().into())
    }
}

fn listed(files: Option<FileList>) -> Vec<Named> {
    let named = |file: File| {
        let path = Reflect::get(&file, &"webkitRelativePath".into()).ok().and_then(|path| path.as_string());
        (path.filter(|path| !path.is_empty()).unwrap_or_else(|| file.name()), Blob::from(file).into())
    };
    files.iter().flat_map(|files| (0..files.length()).filter_map(|index| files.get(index))).map(named).collect()
}

/// The files of a file input, which is emptied so that the same ones can be chosen again.
pub fn chosen(event: &Event) -> Vec<Named> {
    let Some(input) = event.target().and_then(|target| target.dyn_into::<HtmlInputElement>().ok()) else {
        return vec![];
    };
    let files = listed(input.files());
    input.set_value("");
    files
}

/// Text as a file, unless it is blank.
pub fn of_text(text: &str) -> Vec<Named> {
    Vec::from_iter((!text.trim().is_empty()).then(|| (PASTED.into(), Content::new(text.as_bytes()))))
}

/// Pasted files, or text. Cells copied from a spreadsheet come as both, the file being a picture of them.
pub fn pasted(event: &ClipboardEvent) -> Vec<Named> {
    let Some(data) = event.clipboard_data() else { return Vec::new() };
    let text = data.get_data("text/plain").unwrap_or_default();
    let files = listed(data.files());
    let is_text = files.is_empty() || text.contains(['\t', '\n']) && files[0].0.starts_with("image.");
    if is_text { of_text(&text) } else { files }
}

pub fn carries_files(event: &DragEvent) -> bool {
    event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0))
}

/// The dropped files, and those in dropped folders. Must be called within the event's handler.
pub fn dropped(event: &DragEvent) -> impl Future<Output = Result<Vec<Named>, JsValue>> + use<> {
    let data = event.data_transfer();
    let items = data.iter().flat_map(|data| (0..data.items().length()).filter_map(|index| data.items().get(index)));
    let mut entries: Vec<FileSystemEntry> = items.filter_map(|item| item.webkit_get_as_entry().ok()?).collect();
    let mut files = Vec::new();
    if !entries.iter().any(FileSystemEntry::is_directory) {
        (files, entries) = (listed(data.and_then(|data| data.files())), Vec::new());
    }
    async move {
        while let Some(entry) = entries.pop() {
            if entry.is_directory() {
                entries.extend(children(entry.unchecked_ref()).await?);
                continue;
            }
            let file: &FileSystemFileEntry = entry.unchecked_ref();
            let opened = Promise::new(&mut |done, failed| file.file_with_callback_and_callback(&done, &failed));
            let content = JsFuture::from(opened).await?.unchecked_into::<Blob>().into();
            files.push((entry.full_path().trim_start_matches('/').to_owned(), content));
        }
        Ok(files)
    }
}

async fn children(folder: &FileSystemDirectoryEntry) -> Result<Vec<FileSystemEntry>, JsValue> {
    let reader = folder.create_reader();
    let mut children = Vec::new();
    loop {
        let batch =
            Promise::new(&mut |done, failed| _ = reader.read_entries_with_callback_and_callback(&done, &failed));
        let batch: Array = JsFuture::from(batch).await?.unchecked_into();
        if batch.length() == 0 {
            return Ok(children);
        }
        children.extend(batch.iter().map(JsCast::unchecked_into));
    }
}
