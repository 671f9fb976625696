//! CoNLL: a word per line, with tags that say which segment it is in.

use crowdseg_core::Annotation;

use crate::read::lines::filled_lines;
use crate::read::parsed::ParsedFile;
use crate::read::part::{Labels, Part, Track, utterance};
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

/// The lines that hold a word. A document's own line is none, nor a range of words such as `3-4`.
fn word_lines(text: &str) -> impl Iterator<Item = (u32, &str)> + Clone {
    let is_word = |line: &str| {
        let first = line.split_whitespace().next().unwrap_or_default();
        let is_comment = first == "#" && tag(line).is_none();
        let is_document = first == "-DOCSTART-" || (first == "FILE" && line.ends_with(" O"));
        let is_range = line.matches('\t').count() == 9 && first.contains(['-', '.']);
        !is_comment && !is_document && !is_range
    };
    filled_lines(text).filter(move |(_, line)| is_word(line))
}

pub(crate) fn is_conll(text: &str) -> bool {
    let lines = word_lines(text).take(300).map(|(_, line)| line);
    // SALAMI's sections are letters too, but they follow a time.
    let has_words = || {
        lines.clone().any(|line| line.split_whitespace().rev().skip(1).any(|field| field.contains(char::is_alphabetic)))
    };
    let has = |wanted: char| lines.clone().any(|line| tag(line).is_some_and(|(letter, _)| letter == wanted));
    lines.clone().all(|line| tag(line).is_some()) && has('B') && has('I') && has_words()
}

pub(crate) fn read(text: &str, parsed: &mut ParsedFile) -> Result<(), Refusal> {
    parsed.set_form(Form::Conll);
    let mut transcript = Vec::new();
    let mut starts = Vec::new();
    let mut before = None;
    for (position, (row, line)) in (0_u32..).zip(word_lines(text)) {
        let odd =
            || Refusal::new("a line that does not end in a tag", "End it with a tag such as B-topic, I-topic or O.");
        let (letter, kind) = tag(line).ok_or_else(|| odd().at_row(row))?;
        let goes_on = match before.replace((letter, kind)) {
            Some(('O', _)) => letter == 'O',
            Some(('B' | 'I', earlier)) => "IEL".contains(letter) && (kind == earlier || kind.is_empty()),
            _ => false,
        };
        starts.extend((!goes_on).then_some((position, kind)));
        let fields: Vec<&str> = line.split_whitespace().collect();
        let is_numbered = fields.len() > 2 && fields[0].parse::<u32>().is_ok();
        parsed.tally.add_entries(1)?;
        transcript.push(utterance("", fields[usize::from(is_numbered)]));
    }
    if transcript.is_empty() {
        return Err(Refusal::not_of_form(Form::Conll));
    }
    let marks = starts.iter().filter_map(|(position, _)| position.checked_sub(1));
    let mut annotation = Annotation::complete("", transcript.len() as u32, marks);
    annotation.descriptions = starts.into_iter().map(|(position, kind)| (position, kind.into())).collect();
    parsed.tally.add_labels(transcript.len())?;
    parsed.add(Part { tracks: vec![Track::new("", Labels::Judged(annotation))], ..Part::transcribed(transcript) })
}
