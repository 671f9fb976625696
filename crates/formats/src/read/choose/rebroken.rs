//! One text that each annotator broke into lines or rows of their own, a segment each.

use std::collections::BTreeMap;

use crowdseg_core::Utterance;

use crate::read::parse::units::Units;
use crate::read::parsed::ParsedFile;
use crate::read::part::{Labels, Length, Part, Track, utterance};
use crate::read::words::letters;
use crate::{Form, Note, Refusal, limits, sentences};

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
pub(crate) struct Cut {
    pub transcript: Vec<Utterance>,
    pub labels: Vec<Labels>,
}

impl Cut {
    /// Utterances are sentences if everyone broke only between those, and else words.
    pub(crate) fn of(texts: &[Vec<String>], parsed: &mut ParsedFile) -> Result<Self, Refusal> {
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
        limits::check(said.len(), limits::UTTERANCES as usize, "units in one item")?;
        parsed.tally.add_entries(said.len())?;
        parsed.note(Note::new(format!(
            "each line or row was read as a segment of one text, and that text was cut into {unit}"
        )));
        let unit_ends = ends(&said);
        let site =
            |end: &usize| unit_ends.partition_point(|unit_end| unit_end <= end).checked_sub(1).map(|site| site as u32);
        let labels = breaks.iter().map(|ends| Labels::complete(said.len() as u32, ends.iter().filter_map(site)));
        Ok(Self { labels: labels.collect(), transcript: said.iter().map(|text| utterance("", text.trim())).collect() })
    }
}

/// The words of `model`, broken where `own` is. `None` unless nine words in ten are the same.
fn with_words_of(model: &[String], own: &[String]) -> Option<Vec<String>> {
    let words =
        |pieces: &[String]| Vec::from_iter(pieces.iter().flat_map(|piece| piece.split_whitespace()).map(String::from));
    let (old, new) = (words(own), words(model));
    let vocabulary = hashbrown::HashSet::<&String>::from_iter(&new);
    let is_close = |same: usize| same * 10 >= old.len().max(new.len()) * 9 && old.len() >= 20;
    // Comparing takes time in the product of the length and the differences.
    (is_close(old.iter().filter(|word| vocabulary.contains(word)).count())
        && old.len() < 20_000
        && old[..3] == new[..3])
        .then_some(())?;
    let changes = similar::capture_diff_slices(similar::Algorithm::Myers, &old, &new);
    is_close(changes.iter().filter(|it| it.tag() == similar::DiffTag::Equal).map(|it| it.old_range().len()).sum())
        .then_some(())?;
    let (mut done, mut start) = (0, 0);
    let piece = |piece: &String| {
        done += piece.split_whitespace().count();
        let change = changes.iter().find(|it| it.old_range().end > done);
        let end =
            change.map_or(new.len(), |it| (it.new_range().start + done - it.old_range().start).min(it.new_range().end));
        new[std::mem::replace(&mut start, end)..end].join(" ")
    };
    Some(own.iter().map(piece).collect())
}

/// Takes transcripts that hold the same words, broken differently, as a file per annotator.
pub(crate) fn adopt(parsed_files: &mut [ParsedFile]) {
    let pieces = |parsed: &ParsedFile| {
        let lines = Vec::from_iter(parsed.parts[0].transcript.iter().map(|said| said.text.clone()));
        // Where slashes or bars stand between the words, they are the breaks and the lines are not.
        let inline = [" / ", " | "]
            .into_iter()
            .find(|sign| lines.iter().map(|line| line.matches(sign).count()).sum::<usize>() > lines.len() / 2 + 1);
        inline.map_or(lines.clone(), |sign| lines.join(" ").split(sign).map(String::from).collect())
    };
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
    // Beside files with marks, texts that differ are more likely transcripts of different things.
    let allows_corrections = parsed_files.iter().all(|parsed| parsed.tracks().next().is_none());
    let mut texts = Vec::<(Vec<String>, Vec<usize>)>::new();
    let mut by_letters = BTreeMap::new();
    for &at in plain.iter().filter(|_| plain.len() > 1) {
        let own = pieces(&parsed_files[at]);
        let is_near = |(model, _): &(Vec<String>, _)| allows_corrections && with_words_of(model, &own).is_some();
        let near = || texts.iter().take(50).position(is_near).unwrap_or(texts.len());
        let position = *by_letters.entry(String::from_iter(letters(&own))).or_insert_with(near);
        texts.resize_with(texts.len().max(position + 1), || (own.clone(), Vec::new()));
        texts[position].1.push(at);
    }
    for (model, mut alike) in texts {
        // The text as it was handed out is nobody's work.
        let is_original = |at: usize| crate::read::words::mentions(parsed_files[at].stem(), "transcript original text");
        let is_all_so = alike.iter().all(|&at| is_original(at));
        let originals: Vec<usize> = alike.extract_if(.., |&mut at| !is_all_so && is_original(at)).collect();
        alike.sort();
        let mut texts: Vec<Vec<String>> = alike.iter().map(|&at| pieces(&parsed_files[at])).collect();
        for (text, &at) in texts.iter_mut().zip(&alike).filter(|(text, _)| !letters(text).eq(letters(&model))) {
            *text = with_words_of(&model, text).unwrap_or_default();
            parsed_files[at].note(
                Note::new(
                    "a few words differ from those in the other files, and were read as corrections to the same text",
                )
                .caution(),
            );
        }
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
    // What is left of one line is running text.
    for parsed in parsed_files.iter_mut().filter(|parsed| is_plain(parsed) && parsed.parts[0].offsets.len() == 2) {
        match Units::of(&parsed.parts[0].transcript[0].text.clone(), &[], parsed) {
            Ok(Units { transcript, offsets }) => parsed.parts[0] = Part { offsets, ..Part::transcribed(transcript) },
            Err(refusal) => parsed.refuse(refusal),
        }
    }
}
