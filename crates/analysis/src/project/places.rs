//! Where a ruling or a flipped vote lies. On a time axis that is a time, so that it stays there when the bins change.

use std::collections::BTreeMap;

use crowdseg_core::Timeline;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Place {
    /// A site of the conversation as it was read.
    Site(u32),
    /// A time by the marks' clock, which a reaction time moves along with them.
    Millis(u32),
    /// A time in the stimulus itself, which stays.
    Moment(u32),
}

pub(super) type ByPlace<T> = BTreeMap<Place, T>;

/// One conversation's sites, as the analysis sees them.
#[derive(Clone, Copy)]
pub(super) enum Sites {
    /// This many, between utterances.
    Spoken(u32),
    Timed {
        as_read: Timeline,
        binned: Timeline,
        /// The seconds that are taken off the marks.
        reaction: f64,
    },
}

impl Sites {
    /// How many utterances or bins there are.
    pub(super) fn units(self) -> u32 {
        match self {
            Self::Spoken(sites) => sites.saturating_add(1),
            Self::Timed { binned, .. } => binned.bins(),
        }
    }

    /// `None` where the conversation, as it is now read, has no such place.
    pub(super) fn site(self, place: Place) -> Option<u32> {
        match (self, place) {
            (Self::Spoken(sites), Place::Site(site)) if site < sites => Some(site),
            (Self::Spoken(_), _) => None,
            (Self::Timed { binned, .. }, _) => self.seconds(place).map(|seconds| binned.site(seconds)),
        }
    }

    /// When a place is, if it lies on the time axis.
    pub(super) fn seconds(self, place: Place) -> Option<f64> {
        let Self::Timed { as_read, binned, reaction } = self else { return None };
        let seconds = Timeline::tidy(match place {
            Place::Site(site) if site < as_read.bins() - 1 => as_read.seconds(site) - reaction,
            Place::Site(_) => return None,
            Place::Millis(time) => f64::from(time) / 1000.0 - reaction,
            Place::Moment(time) => f64::from(time) / 1000.0,
        });
        let end = (binned.duration.max(binned.bin_seconds) * 1000.0).ceil() / 1000.0;
        (0.0..=end).contains(&seconds).then_some(seconds)
    }

    /// Whether a place is at a site's very time, and not only in its bin.
    pub(super) fn is_at(self, place: Place, site: u32) -> bool {
        match (self, self.seconds(place)) {
            (Self::Timed { binned, .. }, Some(seconds)) => (seconds - binned.seconds(site)).abs() < 1e-3,
            _ => self.site(place) == Some(site),
        }
    }

    pub(super) fn place(self, site: u32) -> Place {
        match self {
            Self::Spoken(_) => Place::Site(site),
            Self::Timed { binned, reaction, .. } => {
                Place::Millis(((binned.seconds(site) + reaction) * 1000.0).round() as u32)
            }
        }
    }

    /// Each value with its site. Of several that share a bin, the latest in time comes last.
    pub(super) fn locate<T>(self, values: &ByPlace<T>) -> impl Iterator<Item = (u32, &T)> {
        values.iter().filter_map(move |(&place, value)| Some((self.site(place)?, value)))
    }

    /// Puts a value, or none, in the place of all that lie at a site.
    pub(super) fn put<T>(self, values: &mut ByPlace<T>, site: u32, value: Option<T>) {
        values.retain(|&place, _| self.site(place) != Some(site));
        if let Some(value) = value {
            values.insert(self.place(site), value);
        }
    }
}
