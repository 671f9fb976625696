//! Files that go out.

use js_sys::Promise;
use leptos::prelude::document;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, CanvasRenderingContext2d, HtmlAnchorElement, HtmlCanvasElement, HtmlImageElement, Url};

use super::files::Content;
use super::time::sleep;

/// The signature and the `IHDR` chunk, with which every PNG starts.
const PNG_HEADER_BYTES: f64 = 33.0;
/// A browser counts 96 pixels to the inch.
const PIXELS_PER_METRE: f64 = 96.0 / 0.0254;

/// An address for some content, which lasts until this is dropped.
pub struct Address(String);

impl Address {
    pub fn of(content: &Content) -> Result<Self, JsValue> {
        Url::create_object_url_with_blob(content.blob()).map(Self)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Drop for Address {
    fn drop(&mut self) {
        _ = Url::revoke_object_url(&self.0);
    }
}

pub fn save(name: &str, content: &Content) -> Result<(), JsValue> {
    let address = Address::of(&Content::joined(std::slice::from_ref(content), "application/octet-stream"))?;
    let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    link.set_href(address.as_str());
    link.set_download(name);
    link.click();
    spawn_local(async move {
        // Nothing tells when the browser has begun the download.
        sleep(30_000).await;
        drop(address);
    });
    Ok(())
}

/// An SVG as a PNG with `scale` times its pixels, which prints at the SVG's size.
pub async fn png(svg: &str, scale: f64) -> Result<Content, JsValue> {
    let address = Address::of(&Content::joined(&[Content::new(svg.as_bytes())], "image/svg+xml"))?;
    let image = HtmlImageElement::new()?;
    image.set_src(address.as_str());
    JsFuture::from(image.decode()).await?;

    let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
    canvas.set_width((scale * f64::from(image.natural_width())) as u32);
    canvas.set_height((scale * f64::from(image.natural_height())) as u32);
    let context: CanvasRenderingContext2d = canvas.get_context("2d")?.ok_or("there is no canvas")?.unchecked_into();
    let width = canvas.width().into();
    let height = canvas.height().into();
    context.draw_image_with_html_image_element_and_dw_and_dh(&image, 0.0, 0.0, width, height)?;
    let encoded =
        Promise::new(&mut |done, failed| _ = canvas.to_blob(&done).map_err(|e| failed.call1(&JsValue::NULL, &e)));
    let png: Content =
        JsFuture::from(encoded).await?.dyn_into::<Blob>().map_err(|_| "the picture is too large")?.into();
    let [header, rest] = [png.slice(0.0, PNG_HEADER_BYTES), png.slice(PNG_HEADER_BYTES, png.blob().size())];
    Ok(Content::joined(&[header, Content::new(&resolution_chunk(scale * PIXELS_PER_METRE)), rest], "image/png"))
}

/// A PNG's `pHYs` chunk, which a canvas does not write. Without it, programs place the picture several times too large.
fn resolution_chunk(dots_per_metre: f64) -> Vec<u8> {
    const IN_METRES: u8 = 1;
    let dots = (dots_per_metre.round() as u32).to_be_bytes();
    let data = [&dots[..], &dots, &[IN_METRES]].concat();
    let named = [&b"pHYs"[..], &data].concat();
    [&(data.len() as u32).to_be_bytes()[..], &named, &crc32fast::hash(&named).to_be_bytes()].concat()
}
