//! The task file, and what makes a task sound.

use std::collections::BTreeSet;

use crowdseg_core::collection::{Issued, Item, Key, Marking, Task};
use serde::{Deserialize, Serialize};

use super::{MOST_SHARES, VERSION, digest, file_name, has_key, parse, tag};
use crate::report::quoted;
use crate::{Refusal, Source, limits};

const VERSION_KEY: &str = "crowdseg_task";

const MOST_ITEMS: usize = 1_000;
/// A page shows all of a conversation at once, on a phone too.
const MOST_UTTERANCES_IN_ITEM: usize = 5_000;
/// These two keep an answer, which repeats the text, small enough to be read.
const MOST_UTTERANCES: usize = 100_000;
const MOST_TEXT_BYTES: usize = 16 << 20;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    crowdseg_task: u32,
    task: Task,
    key: Option<Key>,
}

/// Checks a task, and gives it its id. The key has no part in that, or it could be worked out from a page.
pub fn issue(mut task: Task, key: Option<Key>) -> Result<Issued, Refusal> {
    check(&task, key.as_ref())?;
    task.id.clear();
    task.id = digest(&serde_json::to_string(&task).expect("every key is text"));
    Ok(Issued { task, key })
}

/// The file that the owner keeps.
pub fn task_file(Issued { task, key }: &Issued) -> Source {
    let file = File { crowdseg_task: VERSION, task: task.clone(), key: key.clone() };
    let bytes = serde_json::to_vec_pretty(&file).expect("every key is text");
    Source::new(file_name(&[&task.title, &tag(&task.id)], "task.json"), bytes)
}

/// The id of the task in a file, if it holds one.
pub fn task_id(file: &Source) -> Option<String> {
    let text = str::from_utf8(&file.bytes).ok().filter(|text| is_task(text))?;
    Some(open_task(text).ok()?.task.id)
}

pub(crate) fn is_task(text: &str) -> bool {
    has_key(text, VERSION_KEY)
}

pub(crate) fn open_task(text: &str) -> Result<Issued, Refusal> {
    let File { task, key, .. } = parse(text, VERSION_KEY, "Take another copy, or make the same task again.")?;
    check(&task, key.as_ref())?;
    Ok(Issued { task, key })
}

fn check(task: &Task, key: Option<&Key>) -> Result<(), Refusal> {
    check_items(task.items.iter(), task.marking)?;
    limits::check(task.shares.len(), MOST_SHARES, "shares of a task")?;
    if task.items.iter().all(|item| item.qualifying) {
        return Err(Refusal::new(
            "the task has nothing for annotators to mark",
            "Choose at least one text or recording.",
        ));
    }
    if task.shares.iter().flatten().any(|&at| task.items.get(at).is_none_or(|item| item.qualifying)) {
        return Err(Refusal::new("a share names an item that is not in the task", "Make the task again."));
    }
    match (task.items.iter().find(|item| item.qualifying), key) {
        (None, None) => Ok(()),
        (Some(item), Some(key)) if !key.marks.is_empty() => check_key(key, item, task.marking),
        (Some(_), _) => Err(Refusal::new("the answer key is empty", "Say where its segments end.")),
        (None, Some(_)) => Err(Refusal::new("there is an answer key but no qualifying item", "Make the task again.")),
    }
}

fn check_key(key: &Key, item: &Item, marking: Marking) -> Result<(), Refusal> {
    if !(0.0..=1.0).contains(&key.pass_mark) {
        return Err(Refusal::new("the pass mark is not between 0 and 100%", "Correct it."));
    } else if !(0.0..f64::INFINITY).contains(&key.tolerance) {
        return Err(Refusal::new("the tolerance is below 0", "Correct it."));
    }
    let fault = mark_fault(&key.marks, item, marking);
    fault.map_or(Ok(()), |fault| Err(Refusal::new(format!("in the answer key, {fault}"), "Correct it.")))
}

pub(super) fn check_items<'a>(items: impl Iterator<Item = &'a Item> + Clone, marking: Marking) -> Result<(), Refusal> {
    let lines = || items.clone().flat_map(|item| item.utterances.iter());
    limits::check(items.clone().count(), MOST_ITEMS, "items in a task")?;
    limits::check(lines().count(), MOST_UTTERANCES, "lines of text in a task")?;
    if lines().map(|line| line.speaker.len() + line.text.len()).sum::<usize>() > MOST_TEXT_BYTES {
        return Err(limits::exceeded(MOST_TEXT_BYTES >> 20, "MB of text in a task"));
    } else if items.clone().filter(|item| item.qualifying).count() > 1 {
        return Err(Refusal::new("there are two qualifying items", "Keep one."));
    }
    let mut names = BTreeSet::new();
    for item in items {
        let name = quoted(&item.name);
        limits::check(item.utterances.len(), MOST_UTTERANCES_IN_ITEM, &format!("lines of text in {name}"))?;
        let is_playable = item.recording.as_ref().is_some_and(|recording| recording.seconds > 0.0);
        let fault = match marking {
            _ if item.name.trim().is_empty() => "has no name",
            _ if !names.insert(&item.name) => "comes twice",
            Marking::Ticks if item.utterances.len() < 2 => "has fewer than two lines of text",
            Marking::Presses if !is_playable => "has no recording",
            _ => continue,
        };
        return Err(Refusal::new(format!("the item {name} {fault}"), "Make the task without it."));
    }
    Ok(())
}

/// What is wrong with these marks on an item, if anything is.
pub(super) fn mark_fault(marks: &[f64], item: &Item, marking: Marking) -> Option<String> {
    let last_site = item.utterances.len().saturating_sub(1) as f64;
    let seconds = item.recording.as_ref().map_or(0.0, |recording| recording.seconds);
    let is_allowed = |mark: f64| match marking {
        Marking::Ticks => mark.fract() == 0.0 && (1.0..=last_site).contains(&mark),
        Marking::Presses => mark > 0.0 && mark <= seconds,
    };
    if let Some(stray) = marks.iter().find(|&&mark| !is_allowed(mark)) {
        return Some(match marking {
            Marking::Ticks => format!("{stray} is not a line number from 1 to {last_site}"),
            Marking::Presses => format!("{stray} is not a time within the recording's {seconds} s"),
        });
    }
    let disorder = marks.windows(2).find(|pair| pair[0] >= pair[1])?;
    Some(format!("{} comes after {}, but marks must be in rising order", disorder[1], disorder[0]))
}
