//! Lines of text as utterances.

use crowdseg_core::{Utterance, count_distinct};

use crate::read::parsed::ParsedFile;
use crate::read::part::utterance;
use crate::{Refusal, limits};

/// Utterances from lines, without the running numbers and with the `Name:` that lines may start with.
pub(crate) fn spoken<'a>(
    lines: impl Iterator<Item = &'a str> + Clone,
    parsed: &mut ParsedFile,
) -> Result<Vec<Utterance>, Refusal> {
    let count = lines.clone().take(limits::UTTERANCES as usize + 1).count();
    limits::check(count, limits::UTTERANCES as usize, "units in one item")?;
    parsed.tally.add_entries(count)?;
    if count == 0 {
        return Err(Refusal::new("there is no text", "Put each sentence or other unit on a line of its own."));
    }
    let after_number = |(number, line): (u32, &'a str)| {
        Some(line.strip_prefix(&number.to_string())?.strip_prefix(['.', ')', ':', '\t', ' '])?.trim_start())
    };
    let is_numbered = count > 1 && (1..).zip(lines.clone()).all(|line| after_number(line).is_some());
    let lines = (1..).zip(lines).map(|line| after_number(line).filter(|_| is_numbered).unwrap_or(line.1));
    let turn = |line: &'a str| {
        line.split_once([':', '\t']).filter(|(name, _)| {
            name.len() <= 24
                && name.split(' ').count() <= 3
                && name.contains(char::is_alphabetic)
                && !name.contains(['[', '('])
        })
    };
    let turns = lines.clone().filter_map(turn).count();
    let speakers = count_distinct(lines.clone().filter_map(turn).take(1_000).map(|(name, _)| name));
    let has_speakers = turns * 2 > count && (speakers < turns || turns == count);
    let spoken = |line| turn(line).filter(|_| has_speakers).unwrap_or(("", line));
    Ok(lines.map(spoken).map(|(speaker, words)| utterance(speaker.trim(), words.trim())).collect())
}
