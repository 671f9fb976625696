//! The annotator's page, from the files of `web/task`. It is given the task alone, so it can hold no key and no marks.

use base64::prelude::{BASE64_STANDARD, Engine};
use crowdseg_core::collection::Task;
use crowdseg_formats::collect::{file_name, tag};

const TEMPLATE: &str = include_str!("../../../web/task/page.html");
const STYLE: &str = concat!(include_str!("../../../style/base.css"), include_str!("../../../web/task/task.css"));
const SCRIPT: &str = concat!(
    include_str!("../../../web/task/basics.js"),
    include_str!("../../../web/task/progress.js"),
    include_str!("../../../web/task/answer.js"),
    include_str!("../../../web/task/recordings.js"),
    include_str!("../../../web/task/ticks.js"),
    include_str!("../../../web/task/presses.js"),
    include_str!("../../../web/task/item.js"),
    include_str!("../../../web/task/welcome.js"),
    include_str!("../../../web/task/main.js"),
);

/// A page's text, in two parts with its recordings to go between.
pub struct Page {
    pub name: String,
    pub opening: String,
    /// The script comes last, so that a page which was cut short does not start without its recordings.
    pub closing: String,
}

/// `films` names the recordings that have a picture, so that the page can tell when a browser does not show it.
pub fn page(task: &Task, films: &[String]) -> Page {
    let (before, after) = TEMPLATE.split_once("<!--task-->").expect("the template has a place for the task");
    let before = before.replace("<!--style-->", &format!("<style>{STYLE}</style>"));
    // With no `<` in it, nobody's text can end the element.
    let element = |id: &str, json: serde_json::Result<String>| {
        let json = json.expect("every key is text").replace('<', "\\u003c");
        format!("<script id=\"{id}\" type=\"application/json\">{json}</script>\n")
    };
    let data = element("crowdseg-task", serde_json::to_string(task)) + &element("films", serde_json::to_string(films));
    Page {
        name: file_name(&[&task.title, &tag(&task.id)], "html"),
        opening: before + &data,
        closing: format!("<script>\"use strict\";\n{SCRIPT}</script>{after}"),
    }
}

/// The element that holds a recording. It is numbered after the first item that plays it.
pub fn recording(task: &Task, file: &str, bytes: &[u8]) -> String {
    let first = task.items.iter().position(|item| item.recording.as_ref().is_some_and(|it| it.file == file));
    let packed = BASE64_STANDARD.encode(bytes);
    format!("<script id=\"recording-{}\" type=\"application/octet-stream\">{packed}</script>\n", first.unwrap_or(0))
}
