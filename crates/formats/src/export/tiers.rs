//! Labels as ELAN and Praat tiers.

use std::collections::BTreeMap;

use crowdseg_core::Conversation;

use super::{ExportError, segments, unusual_standing};
use crate::read::facts;
use crate::read::words::{ANNOTATOR_PREFIX, CONVERSATION_PREFIX, NO_WORDS, SPEAKER_PREFIX};

/// A start and an end in milliseconds, and a text.
type Interval = (u64, u64, String);

/// A tier for each speaker, then one for each annotator, and one for each of the conversation's facts.
pub(crate) struct Tiers {
    tiers: Vec<(String, Vec<Interval>)>,
    duration: u64,
}

impl Tiers {
    /// `stem` is the name of the file that they go in.
    pub(super) fn of(conversation: &Conversation, stem: &str) -> Result<Self, ExportError> {
        let times = times(conversation)?;
        let mut speakers = BTreeMap::<&str, Vec<Interval>>::new();
        for (said, &(start, end)) in conversation.transcript.iter().zip(&times) {
            let text = if said.text.trim().is_empty() { NO_WORDS } else { &said.text };
            speakers.entry(&said.speaker).or_default().push((start, end, text.into()));
        }
        let is_alone = speakers.len() == 1;
        let name = |speaker: &str| {
            if speaker.is_empty() && is_alone { "utterances".into() } else { format!("{SPEAKER_PREFIX}{speaker}") }
        };
        let mut tiers: Vec<_> = speakers.into_iter().map(|(speaker, intervals)| (name(speaker), intervals)).collect();
        for annotation in conversation.everyone() {
            let interval = |((first, last), number): ((u32, u32), u32)| {
                let words = annotation.descriptions.get(&last).or(annotation.types.get(&last));
                let text = words.cloned().unwrap_or_else(|| format!("segment {number}"));
                (times[first as usize].0, times[last as usize].1, text)
            };
            let prefix =
                unusual_standing(conversation, annotation).map_or(ANNOTATOR_PREFIX.into(), |part| format!("{part}:"));
            tiers.push((
                format!("{prefix}{}", annotation.annotator),
                segments(conversation, annotation).zip(1..).map(interval).collect(),
            ));
        }
        // A reader takes an annotator's name off a file's name.
        if stem != conversation.name || conversation.everyone().all(|annotation| stem.contains(&annotation.annotator)) {
            tiers.push((format!("{CONVERSATION_PREFIX}{}", conversation.name), Vec::new()));
        }
        let duration = times.last().map_or(0, |&(_, end)| end);
        tiers.extend(facts::of(conversation).into_iter().map(|(name, value)| (name, vec![(0, duration, value)])));
        Ok(Self { tiers, duration })
    }
}

/// Times that do not overlap, as a tier's must not: an utterance is cut where the next starts, and lasts at least 1 ms.
pub(super) fn times(conversation: &Conversation) -> Result<Vec<(u64, u64)>, ExportError> {
    let milliseconds = |seconds: f64| (seconds * 1000.0).round().min(4e9) as u64;
    if conversation.timeline.is_some() {
        let edges =
            |bin: u32| [conversation.start(bin), conversation.seconds(bin)].map(|edge| edge.map_or(0, milliseconds));
        return Ok((0..conversation.utterances).map(edges).map(|[start, end]| (start, end.max(start + 1))).collect());
    }
    let mut times: Vec<(u64, u64)> = Vec::new();
    for index in 0..conversation.utterances {
        let missing = || ExportError::NoTimes { conversation: conversation.name.clone(), utterance: index + 1 };
        let said = conversation
            .transcript
            .get(index as usize)
            .filter(|said| said.start.or(said.end).is_some())
            .ok_or_else(missing)?;
        let next = conversation.transcript.get(index as usize + 1).and_then(|next| next.start).map(milliseconds);
        let start = said.start.map_or(0, milliseconds).max(times.last().map_or(0, |&(_, end)| end));
        let end = said.end.map(milliseconds).into_iter().chain(next).min().unwrap_or(start + 1000);
        times.push((start, end.max(start + 1)));
    }
    Ok(times)
}

pub(crate) fn elan(tiers: &Tiers) -> String {
    let mut times: Vec<(u64, usize)> = tiers
        .tiers
        .iter()
        .flat_map(|(_, intervals)| intervals)
        .flat_map(|&(start, end, _)| [start, end])
        .zip(1..)
        .collect();
    times.sort();
    let mut out = String::from(concat!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n",
        // The schema demands a date. A fixed one keeps equal labels in equal files.
        "<ANNOTATION_DOCUMENT AUTHOR=\"crowdseg\" DATE=\"2000-01-01T00:00:00Z\" FORMAT=\"3.0\" VERSION=\"3.0\" ",
        "xmlns:xsi=\"http://www.w3.org/2001/XMLSchema-instance\" ",
        "xsi:noNamespaceSchemaLocation=\"http://www.mpi.nl/tools/elan/EAFv3.0.xsd\">\n",
        "  <HEADER MEDIA_FILE=\"\" TIME_UNITS=\"milliseconds\"/>\n  <TIME_ORDER>\n",
    ));
    out.extend(
        times.iter().map(|(time, slot)| format!("    <TIME_SLOT TIME_SLOT_ID=\"ts{slot}\" TIME_VALUE=\"{time}\"/>\n")),
    );
    out += "  </TIME_ORDER>\n";
    let mut numbers = 1..;
    for (name, intervals) in &tiers.tiers {
        out += &format!("  <TIER LINGUISTIC_TYPE_REF=\"default-lt\" TIER_ID=\"{}\">\n", xml_text(name));
        for ((.., text), number) in intervals.iter().zip(&mut numbers) {
            let start = 2 * number - 1;
            let end = 2 * number;
            let text = xml_text(text);
            out += &format!(
                "    <ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID=\"a{number}\" TIME_SLOT_REF1=\"ts{start}\" \
                 TIME_SLOT_REF2=\"ts{end}\"><ANNOTATION_VALUE>{text}</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>\n"
            );
        }
        out += "  </TIER>\n";
    }
    out + "  <LINGUISTIC_TYPE GRAPHIC_REFERENCES=\"false\" LINGUISTIC_TYPE_ID=\"default-lt\" TIME_ALIGNABLE=\"true\"/>\n</ANNOTATION_DOCUMENT>\n"
}

pub(crate) fn textgrid(tiers: &Tiers) -> String {
    let string = |text: &str| format!("\"{}\"", text.replace('"', "\"\""));
    let extent = |indent: usize, start: u64, end: u64| {
        format!("{:indent$}xmin = {}\n{0:indent$}xmax = {}\n", "", start as f64 / 1000.0, end as f64 / 1000.0)
    };
    let mut out =
        format!("File type = \"ooTextFile\"\nObject class = \"TextGrid\"\n\n{}", extent(0, 0, tiers.duration));
    out += &format!("tiers? <exists>\nsize = {}\nitem []:\n", tiers.tiers.len());
    for ((name, intervals), number) in tiers.tiers.iter().zip(1..) {
        // Praat wants every moment in some interval.
        let mut filled = Vec::new();
        let mut reached = 0;
        for (start, end, text) in intervals {
            filled.extend((reached < *start).then_some((reached, *start, "")));
            filled.push((*start, *end, text));
            reached = *end;
        }
        filled.extend((reached < tiers.duration).then_some((reached, tiers.duration, "")));
        out += &format!("    item [{number}]:\n        class = \"IntervalTier\"\n        name = {}\n", string(name));
        out += &format!("{}        intervals: size = {}\n", extent(8, 0, tiers.duration), filled.len());
        for ((start, end, text), number) in filled.into_iter().zip(1..) {
            out += &format!(
                "        intervals [{number}]:\n{}            text = {}\n",
                extent(12, start, end),
                string(text)
            );
        }
    }
    out
}

/// Text for XML content or an attribute. Characters that XML forbids become U+FFFD.
fn xml_text(text: &str) -> String {
    let escaped = html_escape::encode_double_quoted_attribute(text);
    // Written as they are, these three would be read back as a space or as another line ending.
    let escaped = escaped.replace('\t', "&#9;").replace('\n', "&#10;").replace('\r', "&#13;");
    escaped.replace(|character| matches!(character, '\0'..' ' | '\u{fffe}' | '\u{ffff}'), "\u{fffd}")
}

#[cfg(test)]
mod tests {
    #[test]
    fn any_text_becomes_lawful_xml() {
        let escaped = super::xml_text("<a b=\"it's\">&amp;\t\r\n\0\u{ffff}é");
        assert_eq!(escaped, "&lt;a b=&quot;it's&quot;&gt;&amp;amp;&#9;&#13;&#10;\u{fffd}\u{fffd}é");
    }
}
