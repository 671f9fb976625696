//! What one file says about one conversation: its transcript, its length and each annotator's labels.

use crowdseg_core::{Annotation, NounPhrase, Timeline, Utterance};

use super::words::VOTER_PREFIX;
use crate::report::quoted;
use crate::{Choice, Refusal, Role, limits};

/// What one file says about one conversation.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Part {
    /// Empty until naming, where the content has no name.
    pub conversation: String,
    /// Whether that name came from the file's name, and so may give way to a better one.
    pub is_named_by_file: bool,
    pub length: Length,
    /// What sets this pass over the stimulus apart: each condition's name and value.
    pub conditions: Vec<(String, String)>,
    /// The name without the conditions, once those are a part of it.
    pub stimulus: String,
    /// How long the whole is, where a column says so.
    pub extent: Option<Extent>,
    /// The length of the recording in seconds, where the tool that made the file noted it.
    pub duration: Option<f64>,
    /// The bins, where the file states them or once it is settled that the axis is time.
    pub timeline: Option<Timeline>,
    /// Where each line of a plain text starts, and where the last ends, in characters.
    pub offsets: Vec<usize>,
    /// The utterances' names, where positions are indices into these.
    pub ids: Vec<String>,
    pub transcript: Vec<Utterance>,
    pub noun_phrases: Vec<NounPhrase>,
    pub tracks: Vec<Track>,
}

impl Part {
    pub(crate) fn stimulus(&self) -> &str {
        if self.stimulus.is_empty() { &self.conversation } else { &self.stimulus }
    }

    /// Whether any of its marks are given as times.
    pub(crate) fn is_timed(&self) -> bool {
        self.tracks.iter().any(|track| track.labels.spans().is_some())
    }

    pub(crate) fn has_voters(&self) -> bool {
        self.tracks.iter().any(|track| track.votes)
    }

    /// Whether it may say how long its conversation is. A reference's or a system's file may only as a whole transcript.
    pub(crate) fn has_a_say(&self) -> bool {
        let is_transcript = !self.transcript.is_empty() && matches!(self.length, Length::Exactly(_));
        self.has_voters() || self.tracks.is_empty() || is_transcript
    }

    /// Its length, as it would be without the rows of any reference or system that runs on past its voters.
    pub(crate) fn voters_length(&self) -> Length {
        if !self.has_voters() || !self.transcript.is_empty() || !self.ids.is_empty() {
            return self.length;
        }
        let reach = |track: &Track| track.labels.reach(1);
        let everyone = self.tracks.iter().map(reach).max().unwrap_or(0);
        let excess = everyone - self.tracks.iter().filter(|track| track.votes).map(reach).max().unwrap_or(0);
        let is_by_rows = self.tracks.iter().all(|track| matches!(track.labels, Labels::Judged(_)));
        match self.length {
            Length::AtLeast(length) if is_by_rows && length == everyone => Length::AtLeast((length - excess).max(1)),
            Length::Perhaps(length) => Length::Perhaps(length.saturating_sub(excess).max(1)),
            other => other,
        }
    }

    /// A whole transcript, which fixes the length.
    pub(crate) fn transcribed(transcript: Vec<Utterance>) -> Self {
        Self { length: Length::Exactly(transcript.len() as u32), transcript, ..Self::default() }
    }
}

/// How long a conversation is said to be.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Extent {
    Seconds(f64),
    /// Utterances; or seconds, if the marks turn out to be times.
    Count(u32),
}

/// The part that a segmentation plays.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Standing {
    Voter,
    Reference,
    System,
}

impl Standing {
    /// What the role of a column or tier says. One annotator's labels may yet be named as a reference is.
    pub(crate) fn of(role: Role) -> Option<Self> {
        match role {
            Role::Reference => Some(Self::Reference),
            Role::System => Some(Self::System),
            _ => None,
        }
    }

    /// The part that the annotator of a column or tier plays, where its role or its heading says.
    pub(crate) fn of_heading(heading: &str, role: Role) -> Option<Self> {
        Self::of(role).or(heading.starts_with(VOTER_PREFIX).then_some(Self::Voter))
    }

    pub(crate) fn named(word: &str) -> Option<Self> {
        match word.to_ascii_lowercase().as_str() {
            "voter" => Some(Self::Voter),
            "reference" => Some(Self::Reference),
            "system" => Some(Self::System),
            _ => None,
        }
    }
}

/// What a part knows of its conversation's length.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Length {
    #[default]
    Unknown,
    /// A likely value, used with a note when nothing else gives one.
    Perhaps(u32),
    AtLeast(u32),
    Exactly(u32),
}

impl Length {
    pub(crate) fn known(self) -> Option<u32> {
        match self {
            Self::AtLeast(length) | Self::Exactly(length) => Some(length),
            Self::Unknown | Self::Perhaps(_) => None,
        }
    }
}

/// One annotator's work on one conversation.
#[derive(Clone, PartialEq)]
pub(crate) struct Track {
    /// Empty until naming, where the content has no name.
    pub annotator: String,
    /// The part that its column or tier states.
    pub standing: Option<Standing>,
    /// The part that it has in the corpus, and whether it votes once the user's edits are made. `cast` settles both.
    pub cast: Standing,
    pub votes: bool,
    pub labels: Labels,
}

impl Track {
    pub(crate) fn new(annotator: impl Into<String>, labels: Labels) -> Self {
        Self { annotator: annotator.into(), standing: None, cast: Standing::Voter, votes: true, labels }
    }
}

/// Labels as a file gives them.
#[derive(Clone, PartialEq)]
pub(crate) enum Labels {
    /// A label on each judged utterance, the last one too. A description or a type may be on any utterance of its segment.
    Judged(Annotation),
    /// Labels on some utterances. Every site without a mark is 0, however long the conversation turns out to be.
    Ticks(Annotation),
    /// The marked utterances, numbered as the file numbers them; every other site is 0.
    Marks(Vec<Mark>),
    /// Segments in time, in order; a point has no duration.
    Times(Vec<Span>, Timing),
    /// Stretches of a text that is in another file.
    Regions(Vec<Region>),
    /// The labels of a time axis, in its bins.
    Binned(Annotation),
}

/// What kind of thing gave some times, which decides whether the first and the last are marks.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Timing {
    /// Points alone.
    Presses,
    /// A label track, whose outer edges are no marks.
    LabelTrack,
    /// A tier over a whole recording, in which a segment may start late or end early.
    Tier,
}

/// A stretch of a text, between two offsets in characters.
#[derive(Clone, PartialEq)]
pub(crate) struct Region {
    pub start: usize,
    pub end: usize,
    /// Its label, which may say that it marks a start or an end and is no segment.
    pub label: String,
    pub description: String,
}

impl Labels {
    pub(crate) fn spans(&self) -> Option<&[Span]> {
        if let Self::Times(spans, _) = self { Some(spans) } else { None }
    }

    /// How many utterances they need, where the first has the number `origin`. Times and offsets need none.
    pub(crate) fn reach(&self, origin: u32) -> u32 {
        let reach = match self {
            Self::Judged(given) | Self::Ticks(given) => given.judged.last().map(|range| range.end),
            Self::Marks(marks) => marks.iter().map(|mark| mark.number.saturating_add(1).saturating_sub(origin)).max(),
            Self::Times(..) | Self::Regions(_) | Self::Binned(_) => None,
        };
        reach.unwrap_or(0).min(limits::UTTERANCES)
    }

    /// Every one of `length` utterances judged, with these marked.
    pub(crate) fn complete(length: u32, marks: impl IntoIterator<Item = u32>) -> Self {
        Self::Judged(Annotation::complete("", length, marks))
    }
}

#[derive(Clone, PartialEq)]
pub(crate) struct Mark {
    pub number: u32,
    pub row: u32,
    pub description: String,
    pub segment_type: String,
}

impl Mark {
    pub(crate) fn bare(number: u32, row: u32) -> Self {
        Self { number, row, description: String::new(), segment_type: String::new() }
    }
}

#[derive(Clone, PartialEq)]
pub(crate) struct Span {
    pub start: f64,
    pub end: f64,
    pub text: String,
    pub segment_type: String,
    /// The row of its table, or 0.
    pub row: u32,
}

impl Span {
    pub(crate) fn new(start: f64, end: f64, text: impl Into<String>) -> Self {
        Self { start, end, text: text.into(), segment_type: String::new(), row: 0 }
    }

    pub(crate) fn point(seconds: f64, text: impl Into<String>) -> Self {
        Self::new(seconds, seconds, text)
    }

    /// A point with this span's words.
    pub(crate) fn at(&self, seconds: f64) -> Self {
        Self { start: seconds, end: seconds, ..self.clone() }
    }
}

/// An utterance with these words.
pub(crate) fn utterance(speaker: &str, text: &str) -> Utterance {
    let mut utterance = Utterance::default();
    utterance.speaker = speaker.into();
    utterance.text = text.into();
    utterance
}

/// The position, from 0, of the utterance that a file numbers `number`.
#[inline]
pub(crate) fn position(number: u64, origin: u32) -> Result<u32, Refusal> {
    match number.checked_sub(origin.into()) {
        Some(position) if position < limits::UTTERANCES.into() => Ok(position as u32),
        Some(_) => Err(Refusal::new(
            format!("unit {number} is past the limit of 1,000,000 units in one item"),
            "Correct the number. If these numbers are only names, give the column the role of unit names.",
        )
        .settled_by(Choice::Roles)),
        None => Err(Refusal::new(
            "there is a unit 0, but the units are numbered from 1",
            "Choose that they are numbered from 0, or correct the number.",
        )
        .settled_by(Choice::CountFrom)),
    }
}

pub(crate) fn timeline_fault(
    Timeline { duration, bin_seconds: width, .. }: Timeline,
    conversation: &str,
) -> Option<Refusal> {
    if duration <= 0.0 {
        let found = format!("nobody marks a time in {}, so it is not known how long it lasts", quoted(conversation));
        return Some(Refusal::new(found, "Give its duration, or leave it out."));
    }
    let fits = width > 0.0 && width.is_finite() && duration / width <= limits::UTTERANCES.into();
    let found = format!("bins of {width} s do not cut {duration} s into between 1 and 1,000,000 parts");
    (!fits).then(|| {
        Refusal::new(found, "Choose a larger width, or check whether the times are in seconds.")
            .settled_by(Choice::BinSeconds)
    })
}
