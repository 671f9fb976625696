//! WebVTT and SRT: each cue is an utterance.

use crowdseg_core::Utterance;

use crate::read::lines::{filled_lines, lines};
use crate::read::parsed::ParsedFile;
use crate::read::part::Part;
use crate::read::value;
use crate::{Form, Note, Refusal};

/// The start and end on a line such as `00:01.000 --> 00:04.500 align:start`.
fn cue_times(line: &str) -> Option<(f64, f64)> {
    let (start, rest) = line.split_once("-->")?;
    Some((value::seconds(start.trim())?, value::seconds(rest.split_whitespace().next()?)?))
}

pub(crate) fn is_subtitles(text: &str) -> bool {
    text.starts_with("WEBVTT")
        || filled_lines(text).take(3).any(|(_, line)| line.contains(':') && cue_times(line).is_some())
}

pub(crate) fn read(text: &str, parsed: &mut ParsedFile) -> Result<(), Refusal> {
    parsed.set_form(Form::Transcript);
    let mut transcript = Vec::<Utterance>::new();
    let mut is_in_cue = false;
    let mut lines = lines(text).peekable();
    while let Some((number, line)) = lines.next() {
        let is_identifier =
            || line.trim().parse::<u32>().is_ok() && lines.clone().peek().is_some_and(|(_, next)| next.contains("-->"));
        // Unlike WebVTT, SRT allows an arrow in a caption.
        let is_caption = is_in_cue && !(line.starts_with(|first: char| first.is_ascii_digit()) && line.contains(':'));
        if line.contains("-->") && !is_caption {
            let odd = || {
                Refusal::new(
                    format!("{} is not a start time and an end time", crate::report::quoted(line)),
                    "Write them like 00:01:02.500 --> 00:01:04.000.",
                )
            };
            let (start, end) = cue_times(line).ok_or_else(|| odd().at_row(number))?;
            parsed.tally.add_entries(1)?;
            let mut cue = Utterance::default();
            cue.start = Some(start);
            cue.end = Some(end);
            is_in_cue = true;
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
        parsed.note(Note::new("the captions are not in the order of their times, and are kept in the file's order"));
    }
    parsed.add(Part::transcribed(transcript))
}

/// Adds a line of a caption without its styling. `<v Name>` names the speaker.
fn add_caption(cue: &mut Utterance, line: &str) {
    let mut pieces = line.split('<');
    let mut words = pieces.next().unwrap_or_default().to_string();
    for piece in pieces {
        let name =
            |tag: &str| tag.trim_start_matches('/').split([' ', '.']).next().unwrap_or_default().to_ascii_lowercase();
        let is_styling = |tag: &str| {
            crate::read::words::among(&name(tag), "v c i b u ruby rt lang font") || value::seconds(tag).is_some()
        };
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
    // SRT files borrow position tags such as `{\an8}` from SubStation Alpha.
    while let Some((start, length)) = words.find("{\\").and_then(|start| Some((start, words[start..].find('}')?))) {
        words.replace_range(start..=start + length, "");
    }
    let words = html_escape::decode_html_entities(&words).replace('\u{a0}', " ");
    if !words.trim().is_empty() {
        cue.text.extend([if cue.text.is_empty() { "" } else { " " }, words.trim()]);
    }
}
