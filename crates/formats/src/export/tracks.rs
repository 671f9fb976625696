//! Segments in time, a file for each conversation and annotator: label tracks, and BIDS's events.

use std::collections::BTreeSet;

use crowdseg_core::{Annotation, Conversation, Timeline};

use super::{ExportError, file_stem, segments, tiers, type_of, with_gaps};
use crate::Source;
use crate::write::{guarded, unique_name};

struct Interval {
    start: f64,
    end: f64,
    /// Never empty, which mir_eval would refuse.
    label: String,
}

/// The segments, each starting where the one before it ends.
fn intervals(conversation: &Conversation, annotation: &Annotation) -> Result<Vec<Interval>, ExportError> {
    let times = tiers::times(conversation)?;
    let seconds = |milliseconds: u64| milliseconds as f64 / 1000.0;
    let mut start = seconds(times[0].0);
    let mut intervals = Vec::new();
    for (_, last) in segments(conversation, annotation) {
        // A mark's own time is more exact than its bin's.
        let own = annotation.times.get(annotation.times.partition_point(|mark| mark.site < last));
        let own = own.filter(|mark| mark.site == last && conversation.timeline.is_some()).map(|mark| mark.seconds);
        let end = own.unwrap_or(seconds(times[last as usize].1));
        let label = with_gaps(type_of(annotation, last), " ");
        if end > start {
            intervals.push(Interval { start, end, label: if label.is_empty() { "segment".into() } else { label } });
            start = end;
        }
    }
    Ok(intervals)
}

/// `name` makes a file's name from the conversation's, and from the annotator's where it has several.
fn files(
    conversations: &[&Conversation],
    mut name: impl FnMut(&str, Option<&str>) -> String,
    text: impl Fn(&[Interval]) -> String,
) -> Result<Vec<Source>, ExportError> {
    let mut files = Vec::new();
    for conversation in conversations {
        let has_several = conversation.everyone().nth(1).is_some();
        for annotation in conversation.everyone() {
            let name = name(&conversation.name, has_several.then_some(&annotation.annotator));
            files.push(Source::new(name, text(&intervals(conversation, annotation)?).into_bytes()));
        }
    }
    Ok(files)
}

pub(super) fn label_tracks(conversations: &[&Conversation]) -> Result<Vec<Source>, ExportError> {
    let mut taken = BTreeSet::new();
    let name = |conversation: &str, annotator: Option<&str>| {
        let stem = annotator.map_or(conversation.into(), |annotator| format!("{conversation}_{annotator}"));
        format!("{}.lab", unique_name(&file_stem(&stem), 100, &mut taken))
    };
    let line = |Interval { start, end, label }: &Interval| format!("{start:.6}\t{end:.6}\t{label}\n");
    files(conversations, name, |intervals| intervals.iter().map(line).collect())
}

pub(super) fn events(conversations: &[&Conversation]) -> Result<Vec<Source>, ExportError> {
    // BIDS allows only ASCII letters and digits in a name's parts.
    let part = |name: &str| {
        let letters = String::from_iter(name.chars().filter(char::is_ascii_alphanumeric).take(80));
        if letters.is_empty() { "unnamed".into() } else { letters }
    };
    let mut taken = BTreeSet::new();
    let name = |conversation: &str, annotator: Option<&str>| {
        let subject = annotator.map(|annotator| format!("sub-{}_", part(annotator))).unwrap_or_default();
        let first = format!("{subject}task-{}", part(conversation));
        let mut stems = std::iter::once(first.clone()).chain((2..).map(|run| format!("{first}_run-{run}")));
        format!("{}_events.tsv", stems.find(|stem| taken.insert(stem.to_lowercase())).unwrap_or_default())
    };
    files(conversations, name, |intervals| {
        let mut text = String::from("onset\tduration\ttrial_type\n");
        for Interval { start, end, label } in intervals {
            // An odd quote would make a reader of tables swallow the rows that follow.
            text += &format!("{start}\t{}\t{}\n", Timeline::tidy(end - start), guarded(&label.replace('"', "'")));
        }
        text
    })
}
