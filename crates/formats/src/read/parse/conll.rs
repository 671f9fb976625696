//! CoNLL: a word per line, with tags that say which segment it is in.

use crowdseg_core::Annotation;

use crate::read::lines::{filled_lines, lines, trimmed};
use crate::read::parsed::ParsedFile;
use crate::read::part::{Labels, Part, Track, utterance};
use crate::read::words::{INSIDE, OUTSIDE};
use crate::{Form, Refusal};

/// A tag's letter and its type. CoNLL-U, as DISRPT uses it, has them among a line's last features.
fn tag(line: &str) -> Option<(char, &str)> {
    let fields: Vec<&str> = line.split_whitespace().collect();
    let last = fields[1..].last()?;
    if fields.len() == 10 && fields[0].starts_with(|first: char| first.is_ascii_digit()) {
        return Some((if last.contains("BeginSeg=Yes") || last.contains("Seg=B") { 'B' } else { 'I' }, ""));
    }
    let (letter, kind) = last.split_once(['-', '_']).unwrap_or((last, ""));
    "BIOESLU".chars().find(|known| letter.chars().eq([*known])).map(|letter| (letter, kind))
}

/// The name on a line that starts a document, which may be empty.
fn document(line: &str) -> Option<&str> {
    let named = line.strip_prefix("# newdoc").map(|rest| rest.split_once('=').map_or("", |(_, name)| name.trim()));
    let is_bare = line.starts_with("-DOCSTART-") || (line.starts_with("FILE ") && line.ends_with(" O"));
    named.or(is_bare.then_some(""))
}

/// Whether a line is no comment, no document's own line, and no range of words such as `3-4`.
fn is_word(line: &str) -> bool {
    let first = line.split_whitespace().next().unwrap_or_default();
    let is_range = line.matches('\t').count() == 9 && first.contains(['-', '.']);
    (first != "#" || tag(line).is_some()) && document(line).is_none() && !is_range
}

pub(crate) fn is_conll(text: &str) -> bool {
    let lines = filled_lines(text).map(|(_, line)| line).filter(|line| is_word(line)).take(300);
    // SALAMI's sections are letters too, but they follow a time.
    let has_words = || {
        lines.clone().any(|line| line.split_whitespace().rev().skip(1).any(|field| field.contains(char::is_alphabetic)))
    };
    let has = |wanted: char| lines.clone().any(|line| tag(line).is_some_and(|(letter, _)| letter == wanted));
    lines.clone().all(|line| tag(line).is_some()) && has('B') && has('I') && has_words()
}

pub(crate) fn read(text: &str, parsed: &mut ParsedFile) -> Result<(), Refusal> {
    parsed.set_form(Form::Conll);
    let mut lines = lines(text).map(|(row, line)| (row, trimmed(line))).peekable();
    let mut documents = Vec::new();
    let has_outside = filled_lines(text).any(|(_, line)| is_word(line) && matches!(tag(line), Some(('O', _))));
    while let Some(first) = lines.next() {
        let rest = std::iter::from_fn(|| lines.next_if(|(_, line)| document(line).is_none()));
        let part = words(std::iter::once(first).chain(rest).filter(|(_, line)| is_word(line)), parsed, has_outside)?;
        documents.extend(part.map(|part| Part { conversation: document(first.1).unwrap_or_default().into(), ..part }));
    }
    let has_several = documents.len() > 1;
    for (number, mut part) in (1..).zip(documents) {
        if has_several && part.conversation.is_empty() {
            part.conversation = format!("document {number}");
        }
        parsed.add(part)?;
    }
    if parsed.parts.is_empty() { Err(Refusal::not_of_form(Form::Conll)) } else { Ok(()) }
}

/// One document's words and segments, if it has any. A blank line ends a sentence, and no segment.
fn words<'a>(
    lines: impl Iterator<Item = (u32, &'a str)>,
    parsed: &mut ParsedFile,
    has_outside: bool,
) -> Result<Option<Part>, Refusal> {
    let mut transcript = Vec::new();
    let mut starts = Vec::new();
    let mut before = None;
    let mut opens_sentence = false;
    for (row, line) in lines {
        if line.is_empty() {
            opens_sentence = !transcript.is_empty();
            continue;
        }
        let position = transcript.len() as u32;
        let odd =
            || Refusal::new("this line does not end in a tag", "End it with a tag such as B-topic, I-topic or O.");
        let (letter, kind) = tag(line).ok_or_else(|| odd().at_row(row))?;
        let goes_on = match before.replace((letter, kind)) {
            Some(('O', _)) => letter == 'O',
            Some(('B' | 'I', earlier)) => "IEL".contains(letter) && (kind == earlier || kind.is_empty()),
            _ => false,
        };
        starts.extend((!goes_on).then_some((position, letter, kind)));
        let fields: Vec<&str> = line.split_whitespace().collect();
        let is_numbered = fields.len() > 2 && fields[0].parse::<u32>().is_ok();
        parsed.tally.add_entries(1)?;
        let mut word = utterance("", fields[usize::from(is_numbered)]);
        word.opens_sentence = std::mem::take(&mut opens_sentence);
        transcript.push(word);
    }
    if transcript.is_empty() {
        return Ok(None);
    }
    let marks = starts.iter().filter_map(|(position, ..)| position.checked_sub(1));
    let mut annotation = Annotation::complete("", transcript.len() as u32, marks);
    for (position, letter, kind) in starts {
        annotation.descriptions.insert(position, kind.into());
        let name = match (letter, kind) {
            ('O', _) => OUTSIDE,
            (_, "") if has_outside => INSIDE,
            _ => kind,
        };
        annotation.types.insert(position, name.into());
    }
    parsed.tally.add_labels(transcript.len())?;
    Ok(Some(Part { tracks: vec![Track::new("", Labels::Judged(annotation))], ..Part::transcribed(transcript) }))
}
