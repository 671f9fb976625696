//! The browser's services, behind plain Rust. With `worker`, this is the only code that calls web-sys.

pub mod download;
pub mod element;
pub mod files;
pub mod media;
pub mod page;
pub mod storage;
pub mod time;

use wasm_bindgen::{JsCast, JsValue};

pub fn describe(error: &JsValue) -> String {
    let of_error = |error: &js_sys::Error| String::from(error.message());
    error.dyn_ref().map(of_error).or_else(|| error.as_string()).unwrap_or_else(|| "an unknown error".into())
}
