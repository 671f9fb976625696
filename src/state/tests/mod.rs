//! The reducer, driven through a simulated browser.

mod ahead;
mod browser;
mod random;
mod stories;

use std::sync::Arc;

use super::event::Event;
use super::route::Site;
use crate::examples::{self, Example};

const PEOPLE: [&str; 3] = ["ann", "bob", "cy"];

/// A small simulated conversation, in a file of its name.
fn drop_of(conversation: &str) -> Event<String> {
    let mark =
        |utterance: usize, who: usize| u8::from(utterance.is_multiple_of(4) || utterance == who + conversation.len());
    let row = |utterance| format!("{utterance},{},{},{}\n", mark(utterance, 0), mark(utterance, 1), mark(utterance, 2));
    let text = format!("utterance,{}\n{}", PEOPLE.join(","), String::from_iter((1..=12).map(row)));
    Event::AddFiles(vec![(format!("{conversation}.csv"), text)])
}

fn removal_of(conversation: &str) -> Event<String> {
    let name = format!("{conversation}.csv");
    Event::Revise("removing a file", Arc::new(move |intake| intake.remove(&name)))
}

fn at(conversation: &str, site: u32) -> Site {
    Site { conversation: conversation.into(), site }
}

fn small_example() -> &'static Example {
    examples::ALL.iter().find(|example| example.title == "Stargazer").unwrap()
}
