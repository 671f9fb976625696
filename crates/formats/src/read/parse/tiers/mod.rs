//! Tiers of intervals in time, from ELAN and Praat, and Sonic Visualiser's layers.

mod codes;
mod elan;
mod layer;
mod roles;
mod textgrid;

use std::collections::BTreeSet;

use crowdseg_core::Utterance;

use crate::read::facts::{self, Facts};
use crate::read::parsed::{PREVIEW_ROWS, PREVIEW_WIDTH, ParsedFile};
use crate::read::part::{Labels, Part, Span, Standing, Timing, Track, utterance};
use crate::read::value::Value;
use crate::read::words::{self, SPEAKER_PREFIX};
use crate::report::{excerpt, listed, quoted};
use crate::write::unique_name;
use crate::{Choice, ColumnReport, Form, Note, Refusal, Role};

#[derive(Default)]
struct Tier {
    name: String,
    participant: String,
    /// Whether it subdivides or comments on another tier.
    is_dependent: bool,
    /// The name of that tier.
    parent: String,
    /// Who made it, where the file says.
    annotator: String,
    has_unaligned: bool,
    spans: Vec<Span>,
}

struct TierFile {
    tiers: Vec<Tier>,
    duration: Option<f64>,
    /// Whether an interval with no text is silence, as in Praat, and not an utterance that is not yet typed.
    has_silences: bool,
}

fn is_textgrid(text: &str) -> bool {
    crate::read::lines::lines(text)
        .next()
        .is_some_and(|(_, line)| line.contains("\"ooTextFile") || line.contains(textgrid::CHRONOLOGICAL))
}

/// Whether the text is from Praat, or is XML and so from ELAN if it can be read at all.
pub(crate) fn is_tiers(text: &str) -> bool {
    is_textgrid(text)
        || ["<?xml", "<ANNOTATION_DOCUMENT", "<!DOCTYPE", "<!doctype", "<html"]
            .iter()
            .any(|start| text.starts_with(start))
}

pub(crate) fn read(text: &str, parsed: &mut ParsedFile) -> Result<(), Refusal> {
    if !is_textgrid(text) && text.contains("<sv>") {
        return layer::read(text, parsed);
    } else if !is_textgrid(text) && !text.contains("<ANNOTATION_DOCUMENT") {
        let remedy = "If crowdseg saved it, open it in a browser, and there download its project file under Export.";
        return Err(match text.contains("<html") {
            true => Refusal::new("this is a web page, and not a file of marks", remedy),
            false => Refusal::new(
                "crowdseg does not recognise the layout of this XML",
                "Give an ELAN file, or save the data as CSV.",
            ),
        });
    }
    parsed.set_form(Form::Tiers);
    if let Some(form) = parsed.choices.form.filter(|&form| form != Form::Tiers) {
        return Err(Refusal::not_of_form(form));
    }
    let parse = if is_textgrid(text) { textgrid::parse } else { elan::parse };
    let TierFile { mut tiers, duration, has_silences } = parse(text, &mut parsed.tally)?;
    let mut named =
        tiers.extract_if(.., |tier| tier.spans.is_empty() && tier.name.starts_with(words::CONVERSATION_PREFIX));
    let conversation =
        named.next().map(|tier| tier.name[words::CONVERSATION_PREFIX.len()..].to_string()).unwrap_or_default();
    drop(named);
    let stated = tiers.extract_if(.., |tier| tier.name.starts_with(words::FACT_PREFIX) && tier.spans.len() == 1);
    let stated = Facts::from_iter(stated.map(|mut tier| (tier.name, tier.spans.remove(0).text)));
    tiers.iter_mut().for_each(|tier| tier.spans.sort_by(|left, right| left.start.total_cmp(&right.start)));
    describe(&tiers, parsed);
    let columns = parsed.report.columns.clone();
    let with =
        |roles: &'static [Role]| tiers.iter().zip(&columns).filter(move |(_, column)| roles.contains(&column.role));
    let is_guess = |name: &&str| parsed.choices.role(name).is_none();
    let ignored: Vec<&str> = with(&[Role::Ignored]).map(|(_, column)| column.name.as_str()).filter(is_guess).collect();
    if !ignored.is_empty() {
        parsed.note(Note::new(format!("{} ignored", listed("tier", &ignored))));
    }
    if let Some((tier, _)) =
        with(&[Role::Text, Role::Labels, Role::Reference, Role::System]).find(|(tier, _)| tier.has_unaligned)
    {
        let found = format!("the tier {} has annotations with no time", quoted(&tier.name));
        return Err(Refusal::new(found, "Align them in ELAN, or ignore the tier.").settled_by(Choice::Roles));
    }
    let transcript = transcript(&with(&[Role::Text]).map(|(tier, _)| tier).collect::<Vec<_>>(), has_silences);
    let tracks = tracks(&with(Role::OF_TRACKS).collect::<Vec<_>>(), &transcript);
    let mut part = match (transcript.is_empty(), tracks.is_empty()) {
        (true, true) => {
            let remedy = "Say which tier is what, or leave the file out.";
            return Err(Refusal::new("no tier holds a transcript or segments", remedy).settled_by(Choice::Roles));
        }
        (true, false) => Part { conversation, tracks, duration, ..Part::default() },
        (false, _) => Part { conversation, tracks, ..Part::transcribed(transcript) },
    };
    facts::apply(&stated, &mut part)?;
    parsed.add(part)
}

/// A track for each annotator. ELAN hangs a tier from one parent only, so one coder may have a tier for each speaker.
fn tracks(tiers: &[(&Tier, &ColumnReport)], transcript: &[Utterance]) -> Vec<Track> {
    let coder = |tier: &'_ Tier| {
        let named = Some(tier.annotator.as_str()).filter(|name| !name.is_empty());
        named.or(tier.name.split_once('@').map(|(name, _)| name)).filter(|_| tier.is_dependent).map(String::from)
    };
    let mut groups = Vec::<Vec<(&Tier, &ColumnReport)>>::new();
    for &(tier, column) in tiers {
        let is_same_coder = |group: &&mut Vec<(&Tier, _)>| {
            coder(group[0].0) == coder(tier) && group.iter().all(|(other, _)| other.parent != tier.parent)
        };
        match coder(tier).and_then(|_| groups.iter_mut().find(is_same_coder)) {
            Some(group) => group.push((tier, column)),
            None => groups.push(vec![(tier, column)]),
        }
    }
    let signers = groups.iter().map(|group| &group[0].0.annotator).filter(|name| !name.is_empty());
    let are_signed = crowdseg_core::count_distinct(signers) == groups.len();
    let index = codes::Index::of(transcript);
    let track = |group: &Vec<(&Tier, &ColumnReport)>| {
        let (tier, column) = group[0];
        let own = if are_signed { Some(tier.annotator.clone()) } else { coder(tier).filter(|_| group.len() > 1) };
        let name = match own.as_deref().unwrap_or(&column.name) {
            _ if words::stated_role(&tier.name).is_some() => words::annotator_name(&tier.name),
            name if groups.len() == 1 && words::is_generic(name) => "",
            name => name,
        };
        let tiers: Vec<&Tier> = group.iter().map(|&(tier, _)| tier).collect();
        let labels = codes::labels(&tiers, &index, transcript.len() as u32).map(Labels::Judged).unwrap_or_else(|| {
            let mut spans: Vec<Span> = tiers.iter().flat_map(|tier| segments(tier, transcript)).collect();
            spans.sort_by(|left, right| left.start.total_cmp(&right.start));
            Labels::Times(spans, Timing::Tier)
        });
        Track { standing: Standing::of_heading(&tier.name, column.role), ..Track::new(name, labels) }
    };
    groups.iter().map(track).collect()
}

/// Reports each tier with its role and its first intervals.
fn describe(tiers: &[Tier], parsed: &mut ParsedFile) {
    let mut taken = BTreeSet::new();
    let name = |(number, tier): (usize, &Tier)| {
        unique_name(
            &if tier.name.trim().is_empty() { format!("tier {number}") } else { tier.name.trim().into() },
            200,
            &mut taken,
        )
    };
    let names: Vec<String> = (1..).zip(tiers).map(name).collect();
    let of_tiers = |role: Role| if Role::OF_TIERS.contains(&role) { role } else { Role::Ignored };
    let mut roles: Vec<_> = names.iter().map(|name| parsed.choices.role(name).map(of_tiers)).collect();
    roles::guess(tiers, &mut roles);
    parsed.report.columns = names
        .into_iter()
        .zip(roles)
        .map(|(name, role)| ColumnReport { name, role: role.unwrap_or(Role::Ignored), values: Vec::new() })
        .collect();
    let shown = |span: &Span| format!("{:.2}–{:.2} {}", span.start, span.end, excerpt(&span.text, PREVIEW_WIDTH));
    let rows = 0..tiers.iter().map(|tier| tier.spans.len()).max().unwrap_or(0).min(PREVIEW_ROWS);
    parsed.report.preview =
        rows.map(|row| tiers.iter().map(|tier| tier.spans.get(row).map(shown).unwrap_or_default()).collect()).collect();
}

/// The intervals with words, merged by start time.
fn transcript(tiers: &[&Tier], has_silences: bool) -> Vec<Utterance> {
    let mut transcript = Vec::new();
    for tier in tiers {
        let speaker = match tier.name.strip_prefix(SPEAKER_PREFIX) {
            Some(speaker) => speaker,
            None if tier.participant.is_empty() && tiers.len() > 1 => &tier.name,
            None => &tier.participant,
        };
        let keeps_blanks = !has_silences || tier.spans.iter().all(|span| span.text.is_empty());
        for span in tier.spans.iter().filter(|span| keeps_blanks || !span.text.is_empty()) {
            let mut spoken =
                utterance(&excerpt(speaker, 100), if span.text == words::NO_WORDS { "" } else { &span.text });
            spoken.start = Some(span.start);
            spoken.end = Some(span.end);
            transcript.push(spoken);
        }
    }
    transcript.sort_by(|left, right| {
        (left.start, left.end, &left.speaker)
            .partial_cmp(&(right.start, right.end, &right.speaker))
            .unwrap_or(std::cmp::Ordering::Equal)
    });
    transcript
}

/// An annotator's intervals. A tick on a single utterance marks its end.
fn segments(tier: &Tier, transcript: &[Utterance]) -> Vec<Span> {
    let is_single = |span: &Span| {
        let first = transcript.partition_point(|utterance| utterance.start < Some(span.start - 0.05));
        transcript.get(first + 1).is_none_or(|next| next.end > Some(span.end + 0.05))
    };
    let has_ticks = tier.is_ticks() && !transcript.is_empty() && tier.spans.iter().all(is_single);
    let segment =
        |span: &Span| Span::new(if has_ticks { span.end } else { span.start }, span.end, description(&span.text));
    tier.spans.iter().filter(|span| !has_ticks || Value::of(&span.text).label() == Some(true)).map(segment).collect()
}

/// What a segment's text says. One that only numbers or ticks it says nothing.
fn description(text: &str) -> String {
    let stem = text.trim_end_matches(|last: char| last.is_ascii_digit());
    if words::is_generic(stem) || Value::of(text).label().is_some() { String::new() } else { text.into() }
}
