//! The two files of a collection: the task, which its owner keeps, and an annotator's answer.
//!
//! Both are versioned JSON, described in `docs/collecting.md`. `web/task/answer.js` writes answers too.

mod answer;
mod deal;
mod task;

use std::hash::Hasher;

pub use crate::wording::is_same_or_corrected;
pub use answer::{Answer, Mark, Person, TaskName, Work};
pub use deal::{MOST_SHARES, deal, share_count};
use fnv::FnvHasher;
use serde::de::DeserializeOwned;
pub(crate) use task::{is_task, open_task};
pub use task::{issue, task_file, task_id};

use crate::{Refusal, limits};

/// The version of both files that is written, and the newest that is read.
const VERSION: u32 = 1;

const MOST_BYTES: usize = 64 << 20;

/// A word that is the same for the same text.
pub fn digest(text: &str) -> String {
    let mut hasher = FnvHasher::default();
    hasher.write(text.as_bytes());
    // Reversed, since the first digits stand for the whole in names, and the last bytes stir the low bits most.
    format!("{:016x}", hasher.finish().reverse_bits())
}

/// The start of an id, by which people can tell it from another.
pub fn tag(id: &str) -> String {
    id.chars().take(4).collect()
}

/// Words joined into a name that any system allows a file.
pub fn file_name(words: &[&str], extension: &str) -> String {
    let safe = |letter: char| if letter.is_alphanumeric() { letter } else { ' ' };
    let short = |word: &&str| word.chars().take(30).map(safe).collect::<String>();
    let spaced = Vec::from_iter(words.iter().map(short)).join(" ");
    format!("{}.{extension}", Vec::from_iter(spaced.split_whitespace()).join("-"))
}

fn has_key(text: &str, key: &str) -> bool {
    text.starts_with('{') && text.contains(&format!("\"{key}\""))
}

/// Parses a file whose version stands under `key`. `remedy` is what to do if it is damaged.
fn parse<T: DeserializeOwned>(text: &str, key: &str, remedy: &str) -> Result<T, Refusal> {
    #[derive(serde::Deserialize)]
    struct Versions {
        crowdseg_answer: Option<u32>,
        crowdseg_task: Option<u32>,
    }
    if text.len() > MOST_BYTES {
        return Err(limits::exceeded(MOST_BYTES >> 20, "MB in a task or an answer"));
    }
    let damaged = |error: serde_json::Error| {
        let message = error.to_string();
        let cause = crate::report::excerpt(message.split(" at line").next().unwrap_or_default(), 120);
        let place = format!("row {}, character {}", error.line(), error.column());
        Refusal::new(format!("the file is damaged ({cause})"), remedy).at(place)
    };
    let versions: Versions = serde_json::from_str(text).map_err(damaged)?;
    match versions.crowdseg_answer.or(versions.crowdseg_task).unwrap_or(0) {
        0 => Err(Refusal::new(format!("'{key}' does not say which version the file has"), remedy)),
        version if version > VERSION => Err(Refusal::new(
            format!("the file has version {version}, and this crowdseg reads up to version {VERSION}"),
            "Open it in a newer crowdseg.",
        )),
        _ => serde_json::from_str(text).map_err(damaged),
    }
}
