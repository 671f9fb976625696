//! Places and lengths in the data's own terms: utterances, or seconds where the axis is time.

use crowdseg_core::{Conversation, Corpus, Noun, Timeline};

use crate::words::{capitalised, grouped};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Axis {
    /// Utterances, under the user's word for them.
    Units(Noun),
    /// Bins of this many seconds.
    Time(f64),
    /// Different things in different conversations.
    Mixed(Noun),
}

impl Axis {
    pub fn of(conversation: &Conversation, unit: Noun) -> Self {
        conversation.timeline.map_or(Self::Units(unit), |timeline| Self::Time(timeline.bin_seconds))
    }

    pub(crate) fn of_corpus(corpus: &Corpus, unit: Noun) -> Self {
        let axes = corpus.conversations.iter().map(|conversation| Self::of(conversation, unit));
        axes.reduce(|axis, other| if axis == other { axis } else { Self::Mixed(unit) }).unwrap_or(Self::Units(unit))
    }

    /// Whether any of it is time.
    pub fn has_time(self) -> bool {
        !matches!(self, Self::Units(_))
    }

    /// The width of a bin, where the axis is time.
    pub fn bin_seconds(self) -> Option<f64> {
        if let Self::Time(seconds) = self { Some(seconds) } else { None }
    }

    pub fn units(self) -> String {
        match self {
            Self::Units(unit) => unit.plural(),
            Self::Time(_) => "seconds".into(),
            Self::Mixed(unit) => format!("{} or bins", unit.plural()),
        }
    }

    /// What a rate of marking is counted by.
    pub fn per_site(self) -> String {
        match self {
            Self::Units(unit) => format!("per {unit}"),
            Self::Time(1.0) => "per second".into(),
            Self::Time(width) => format!("per {width} s"),
            Self::Mixed(unit) => format!("per {unit} or bin"),
        }
    }

    /// A number of utterances or bins, in those units.
    pub fn length(self, steps: impl Into<f64>) -> f64 {
        let steps = steps.into();
        self.bin_seconds().map_or(steps, |width| Timeline::tidy(steps * width))
    }

    /// A number of utterances or bins in words: `3 utterances`, or `1.5 s`.
    pub fn span(self, steps: u32) -> String {
        match self {
            Self::Units(unit) => unit.count(steps),
            Self::Time(_) => format!("{} s", self.length(steps)),
            Self::Mixed(unit) if steps == 1 => format!("1 {unit} or bin"),
            Self::Mixed(_) => format!("{} {}", grouped(steps.into()), self.units()),
        }
    }

    /// Those of `sites` sites that lie from one utterance or second to another. `None` is the start or the end.
    pub fn sites_between(self, from: Option<f64>, to: Option<f64>, sites: u32) -> std::ops::Range<u32> {
        let steps = |place: f64| Timeline::tidy(place / self.length(1));
        let end = to.map_or(sites, |to| (steps(to).floor() as u32).min(sites));
        from.map_or(0, |from| (steps(from).ceil() as u32).saturating_sub(1)).min(end)..end
    }

    /// A site in a list: `12`, or `12 s`.
    pub fn site(self, site: u32) -> String {
        if let Self::Time(_) = self { self.span(site + 1) } else { (site + 1).to_string() }
    }

    /// What stands before such a list: `after`, or `at`.
    pub fn preposition(self) -> &'static str {
        if let Self::Time(_) = self { "at" } else { "after" }
    }

    /// A site in a sentence: `after utterance 12`, or `at 12 s`.
    pub fn place(self, site: u32) -> String {
        match self {
            Self::Time(_) => format!("at {}", self.site(site)),
            Self::Units(unit) | Self::Mixed(unit) => format!("after {unit} {}", self.site(site)),
        }
    }

    /// The title of an axis along which sites lie.
    pub fn title(self) -> String {
        match self {
            Self::Units(unit) => format!("After {unit}"),
            Self::Time(_) => "Time, in seconds".into(),
            Self::Mixed(unit) => format!("After {unit} or bin"),
        }
    }

    /// The utterances or bins from `first` to `last`, as a heading.
    pub fn stretch(self, first: u32, last: u32) -> String {
        match self {
            Self::Time(_) => format!("{}–{}", self.length(first), self.site(last)),
            Self::Units(unit) | Self::Mixed(unit) if first == last => capitalised(&format!("{unit} {}", first + 1)),
            Self::Units(unit) | Self::Mixed(unit) => {
                capitalised(&format!("{} {}–{}", unit.plural(), first + 1, last + 1))
            }
        }
    }
}
