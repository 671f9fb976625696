//! A line per utterance: plain transcripts, and text with separators.

use crowdseg_core::Annotation;

use super::spoken::spoken;
use super::units;
use crate::read::lines::filled_lines;
use crate::read::parsed::ParsedFile;
use crate::read::part::{Labels, Part, Track};
use crate::{Form, Refusal};

/// The words on a line such as `=====` or `--- the rent ---`, if it separates segments.
fn separator(line: &str) -> Option<&str> {
    let is_rule = |character: char| "=-_*—–".contains(character);
    let words = line.trim_matches(is_rule);
    let is_titled = line.starts_with("===") || (line.starts_with("---") && line.ends_with("---"));
    (words.trim_matches(|character: char| is_rule(character) || character == ' ').is_empty()
        && (line.chars().count() >= 2 || line == "=" || line == "-"))
        .then_some("")
        .or_else(|| is_titled.then(|| words.trim_matches([' ', ','])))
}

pub(crate) fn has_separators(text: &str) -> bool {
    let first_lines = || filled_lines(text).take(2_000).map(|(_, line)| line);
    first_lines().any(|line| separator(line).is_some())
        && !super::delimited::separator(text).is_table
        && !super::delimited::is_column(text)
}

/// A line per utterance, with a line of `=` or `-` between segments.
pub(crate) fn separated(text: &str, parsed: &mut ParsedFile) -> Result<(), Refusal> {
    parsed.set_form(Form::Separated);
    let transcript = spoken(filled_lines(text).map(|(_, line)| line).filter(|line| separator(line).is_none()), parsed)?;
    let mut marks = Vec::new();
    let mut titles = Vec::new();
    let mut count = 0_u32;
    for (_, line) in filled_lines(text) {
        match separator(line) {
            None => count += 1,
            Some(title) if marks.last().map(|mark| mark + 1) != Some(count) => {
                marks.extend(count.checked_sub(1));
                titles.extend((!title.is_empty() && count < transcript.len() as u32).then_some((count, title)));
                titles.dedup_by_key(|&mut (first, _)| first);
            }
            Some(_) => {}
        }
    }
    let mut annotation = Annotation::complete("", count, marks);
    annotation.descriptions = titles.into_iter().map(|(first, title)| (first, title.into())).collect();
    parsed.tally.add_labels(transcript.len())?;
    parsed.add(Part { tracks: vec![Track::new("", Labels::Judged(annotation))], ..Part::transcribed(transcript) })
}

/// A line per utterance.
pub(crate) fn plain(text: &str, parsed: &mut ParsedFile) -> Result<(), Refusal> {
    parsed.set_form(Form::Transcript);
    let transcript = spoken(filled_lines(text).map(|(_, line)| line), parsed)?;
    let offsets = units::offsets(text.split_inclusive('\n'), units::characters);
    let offsets = if offsets.len() == transcript.len() + 1 { offsets } else { Vec::new() };
    parsed.add(Part { offsets, ..Part::transcribed(transcript) })
}
