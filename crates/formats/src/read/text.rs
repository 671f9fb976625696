//! Text that is no table: transcripts, subtitles, text with separators, and typed answers.

use crowdseg_core::{Annotation, Utterance, count_distinct};

use super::decode::{lines, trimmed};
use super::document::{Document, Labels, Part, Track, utterance};
use super::table::Grid;
use super::value;
use crate::{Form, Note, Refusal, limits};

fn filled_lines(text: &str) -> impl Iterator<Item = (u32, &str)> + Clone {
    lines(text).map(|(number, line)| (number, trimmed(line))).filter(|(_, line)| !line.is_empty())
}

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

pub(super) fn has_separators(text: &str) -> bool {
    let first_lines = || filled_lines(text).take(2_000).map(|(_, line)| line);
    first_lines().any(|line| separator(line).is_some())
        && !super::table::delimited::separator(text).1
        && !super::table::delimited::is_column(text)
}

/// A line per utterance, with a line of `=` or `-` between segments.
pub(super) fn separated(text: &str, document: &mut Document) -> Result<(), Refusal> {
    document.set_form(Form::Separated);
    let transcript =
        spoken(filled_lines(text).map(|(_, line)| line).filter(|line| separator(line).is_none()), document)?;
    let (mut marks, mut titles, mut count) = (Vec::new(), Vec::new(), 0_u32);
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
    document.tally.add_labels(transcript.len())?;
    document.add(Part { tracks: vec![Track::new("", Labels::Judged(annotation))], ..Part::transcribed(transcript) })
}

/// A line per utterance.
pub(super) fn plain(text: &str, document: &mut Document) -> Result<(), Refusal> {
    document.set_form(Form::Transcript);
    let transcript = spoken(filled_lines(text).map(|(_, line)| line), document)?;
    document.add(Part::transcribed(transcript))
}

/// Utterances from lines, without the running numbers and with the `Name:` that lines may start with.
pub(super) fn spoken<'a>(
    lines: impl Iterator<Item = &'a str> + Clone,
    document: &mut Document,
) -> Result<Vec<Utterance>, Refusal> {
    let count = lines.clone().take(limits::UTTERANCES as usize + 1).count();
    limits::check(count, limits::UTTERANCES as usize, "utterances in a conversation")?;
    document.tally.add_entries(count)?;
    if count == 0 {
        return Err(Refusal::new("there are no utterances", "Put each utterance on a line of its own."));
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

/// Lines such as `s1: 3, 7, 12`, or one bare list, as a table. `None` for any other text.
pub(super) fn typed_answers(text: &str, form: Option<Form>) -> Result<Option<Grid>, Refusal> {
    let is_list = |list: &str| {
        value::is_empty_list(list.trim()) || value::list_items(list).all(|item| item.parse::<u32>().is_ok())
    };
    let answer = |line| str::split_once(line, [':', '=']).filter(|(name, _)| !name.contains([',', ';', '\t']));
    let sample = || filled_lines(text).take(200).map(|(_, line)| line);
    let is_numbers = |list: &str| is_list(list) && list.contains(|character: char| character.is_ascii_digit());
    // Numbers on lines of their own are a list only if they rise, which labels do not.
    let rises = || {
        sample().map(|line| line.parse::<u32>().ok()).is_sorted_by(|a, b| a.is_some() && a < b)
            && sample().last() != Some("1")
    };
    let is_bare = sample().all(is_numbers) && (sample().count() == 1 || rises());
    let answers = sample().filter_map(answer).filter(|(_, list)| is_numbers(list)).count();
    let others = sample().filter(|line| !answer(line).is_some_and(|(_, list)| is_list(list))).count();
    if form.is_some_and(|form| !matches!(form, Form::Marks | Form::Lengths | Form::Rows))
        || !(is_bare || answers > others)
    {
        return Ok(None);
    }
    let mut grid = Grid::default();
    grid.push_row(0, if is_bare { &["boundaries"][..] } else { &["boundaries", "annotator"] })?;
    for (number, line) in filled_lines(text) {
        let odd = || {
            Refusal::new(
                format!("{} has no name and colon", crate::report::quoted(line)),
                "Write each answer like this: s1: 3, 7, 12.",
            )
        };
        let (name, list) = if is_bare { ("", line) } else { answer(line).ok_or_else(|| odd().at_row(number))? };
        grid.push_row(number, [list, name])?;
    }
    Ok(Some(grid))
}

/// The start and end on a line such as `00:01.000 --> 00:04.500 align:start`.
fn cue_times(line: &str) -> Option<(f64, f64)> {
    let (start, rest) = line.split_once("-->")?;
    Some((value::seconds(start.trim())?, value::seconds(rest.split_whitespace().next()?)?))
}

pub(super) fn is_subtitles(text: &str) -> bool {
    text.starts_with("WEBVTT")
        || filled_lines(text).take(3).any(|(_, line)| line.contains(':') && cue_times(line).is_some())
}

/// WebVTT and SRT: each cue is an utterance.
pub(super) fn subtitles(text: &str, document: &mut Document) -> Result<(), Refusal> {
    document.set_form(Form::Transcript);
    let (mut transcript, mut is_in_cue) = (Vec::<Utterance>::new(), false);
    let mut lines = lines(text).peekable();
    while let Some((number, line)) = lines.next() {
        let is_identifier =
            || line.trim().parse::<u32>().is_ok() && lines.clone().peek().is_some_and(|(_, next)| next.contains("-->"));
        if line.contains("-->") {
            let odd = || {
                Refusal::new(
                    format!("{} is not two times", crate::report::quoted(line)),
                    "Write them like 00:01:02.500 --> 00:01:04.000.",
                )
            };
            let (start, end) = cue_times(line).ok_or_else(|| odd().at_row(number))?;
            document.tally.add_entries(1)?;
            let mut cue = Utterance::default();
            (cue.start, cue.end, is_in_cue) = (Some(start), Some(end), true);
            transcript.push(cue);
        } else if line.is_empty() {
            is_in_cue = false;
        } else if let Some(cue) = transcript.last_mut().filter(|_| is_in_cue && !is_identifier()) {
            add_caption(cue, line);
        }
    }
    if transcript.is_empty() {
        return Err(Refusal::new("the subtitles are empty", "Export them again, or leave the file out."));
    } else if !transcript.is_sorted_by_key(|cue| cue.start) {
        document.note(Note::new("captions are not in the order of their times, and are kept in the file's order"));
    }
    document.add(Part::transcribed(transcript))
}

/// Adds a line of a caption without its styling. `<v Name>` names the speaker.
fn add_caption(cue: &mut Utterance, line: &str) {
    let mut pieces = line.split('<');
    let mut words = pieces.next().unwrap_or_default().to_string();
    for piece in pieces {
        let name =
            |tag: &str| tag.trim_start_matches('/').split([' ', '.']).next().unwrap_or_default().to_ascii_lowercase();
        let is_styling =
            |tag: &str| super::words::among(&name(tag), "v c i b u ruby rt lang font") || value::seconds(tag).is_some();
        match piece.split_once('>').filter(|(tag, _)| is_styling(tag)) {
            Some((tag, after)) => {
                if let Some((_, speaker)) = tag.split_once(' ').filter(|_| name(tag) == "v" && cue.speaker.is_empty()) {
                    cue.speaker = speaker.trim().into();
                }
                words += after;
            }
            None => words.extend(["<", piece]),
        }
    }
    let entities = [("&lt;", "<"), ("&gt;", ">"), ("&nbsp;", " "), ("&quot;", "\""), ("&#39;", "'"), ("&amp;", "&")];
    let words = entities.iter().fold(words, |words, (entity, character)| words.replace(entity, character));
    if !words.trim().is_empty() {
        cue.text.extend([if cue.text.is_empty() { "" } else { " " }, words.trim()]);
    }
}
