//! One text that each annotator broke into lines or rows of their own, a segment each.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use crowdseg_core::Utterance;

use super::parsed::ParsedFile;
use super::part::{Labels, Length, Track, utterance};
use crate::{Form, Note, Refusal, limits, sentences};

/// What a text is without its spacing and punctuation.
pub(super) fn letters(pieces: &[impl AsRef<str>]) -> impl Iterator<Item = char> {
    pieces.iter().flat_map(|piece| piece.as_ref().chars()).filter(|letter| letter.is_alphanumeric())
}

/// How many letters come before the end of each piece.
fn ends(pieces: &[impl AsRef<str>]) -> Vec<usize> {
    let lengths = pieces.iter().map(|piece| letters(&[piece]).count());
    let running = lengths.scan(0, |total, length| {
        *total += length;
        Some(*total)
    });
    running.collect()
}

/// The utterances that texts with the same letters share, and each text's breaks as labels on them.
pub(super) struct Cut {
    pub transcript: Vec<Utterance>,
    pub labels: Vec<Labels>,
}

impl Cut {
    /// Utterances are sentences if everyone broke only between those, and else words.
    pub(super) fn of(texts: &[Vec<String>], parsed: &mut ParsedFile) -> Result<Self, Refusal> {
        let breaks: Vec<Vec<usize>> = texts.iter().map(|pieces| ends(pieces)).collect();
        let whole = texts[0].join(" ");
        let ways: [(&str, Vec<&str>); 3] = [
            ("sentences", sentences(&whole).collect()),
            ("words", whole.split_inclusive(' ').collect()),
            ("characters", whole.split_inclusive(|_| true).collect()),
        ];
        let holds_every_break = |(_, pieces): &(&str, Vec<&str>)| {
            let ends = ends(pieces);
            breaks.iter().flatten().all(|end| *end == 0 || ends.binary_search(end).is_ok())
        };
        let (unit, pieces) = ways.into_iter().find(holds_every_break).unwrap_or_default();
        let mut said = Vec::<String>::new();
        for piece in pieces {
            match said.last_mut().filter(|_| letters(&[piece]).next().is_none()) {
                Some(before) => before.push_str(piece),
                None => said.push(piece.into()),
            }
        }
        limits::check(said.len(), limits::UTTERANCES as usize, "utterances in a conversation")?;
        parsed.tally.add_entries(said.len())?;
        parsed.note(Note::new(format!("each line or row taken as a segment of one text, which is cut into {unit}")));
        let unit_ends = ends(&said);
        let site =
            |end: &usize| unit_ends.partition_point(|unit_end| unit_end <= end).checked_sub(1).map(|site| site as u32);
        let labels = breaks.iter().map(|ends| Labels::complete(said.len() as u32, ends.iter().filter_map(site)));
        Ok(Self { labels: labels.collect(), transcript: said.iter().map(|text| utterance("", text.trim())).collect() })
    }
}

/// Takes transcripts that hold the same words, broken differently, as a file per annotator.
pub(super) fn adopt(parsed_files: &mut [ParsedFile]) {
    let pieces = |parsed: &ParsedFile| Vec::from_iter(parsed.parts[0].transcript.iter().map(|said| said.text.clone()));
    let is_plain = |parsed: &ParsedFile| match parsed.parts.as_slice() {
        [part] => {
            parsed.report.form == Some(Form::Transcript)
                && part.tracks.is_empty()
                && part.transcript.iter().all(|said| said.start.is_none())
        }
        _ => false,
    };
    let plain: Vec<usize> = (0..parsed_files.len())
        .filter(|&at| is_plain(&parsed_files[at]) && parsed_files[at].choices.form.is_none())
        .collect();
    let mut by_words = BTreeMap::<u64, Vec<usize>>::new();
    for &at in plain.iter().filter(|_| plain.len() > 1) {
        let mut hasher = DefaultHasher::new();
        letters(&pieces(&parsed_files[at])).for_each(|letter| letter.hash(&mut hasher));
        by_words.entry(hasher.finish()).or_default().push(at);
    }
    for mut alike in by_words.into_values() {
        // The text as it was handed out is nobody's work.
        let is_original = |at: usize| super::words::mentions(parsed_files[at].stem(), "transcript original text");
        let is_all_so = alike.iter().all(|&at| is_original(at));
        let originals: Vec<usize> = alike.extract_if(.., |&mut at| !is_all_so && is_original(at)).collect();
        alike.sort();
        let texts: Vec<Vec<String>> = alike.iter().map(|&at| pieces(&parsed_files[at])).collect();
        if texts.windows(2).all(|pair| ends(&pair[0]) == ends(&pair[1])) {
            continue;
        }
        match Cut::of(&texts, &mut parsed_files[alike[0]]) {
            Ok(cut) => {
                for (&at, labels) in alike.iter().zip(cut.labels) {
                    parsed_files[at].set_form(Form::BrokenText);
                    let part = &mut parsed_files[at].parts[0];
                    part.ids.clear();
                    part.length = Length::Exactly(cut.transcript.len() as u32);
                    part.transcript = cut.transcript.clone();
                    part.tracks = vec![Track::new("", labels)];
                }
                originals.into_iter().for_each(|at| parsed_files[at].skip("copy of the text"));
            }
            Err(refusal) => alike.iter().for_each(|&at| parsed_files[at].refuse(refusal.clone())),
        }
    }
}
