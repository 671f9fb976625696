//! Columns of times.

use super::sheet::Sheet;
use crate::read::parsed::ParsedFile;
use crate::read::{value, words};
use crate::report::quoted;
use crate::{Note, Refusal, TimeUnit};

/// Above this many seconds, a time is a date and not a place in a recording.
pub(crate) const CLOCK_TIME: f64 = 1e8;

/// A column of times, and their unit.
#[derive(Clone, Copy)]
pub(crate) struct Clock {
    pub column: usize,
    unit: TimeUnit,
}

impl Clock {
    /// The unit is the one that is chosen, else the heading's.
    pub(super) fn of(sheet: &Sheet, column: usize, parsed: &ParsedFile) -> Self {
        let unit = parsed.choices.time_unit.or(stated_unit(&sheet.columns[column].heading));
        Self { column, unit: unit.unwrap_or(TimeUnit::Seconds) }
    }

    /// For a column of durations, whose heading comes first: the unit that is chosen is that of the marks.
    pub(crate) fn of_durations(sheet: &Sheet, column: usize, parsed: &ParsedFile) -> Self {
        let clock = Self::of(sheet, column, parsed);
        Self { unit: stated_unit(&sheet.columns[column].heading).unwrap_or(clock.unit), ..clock }
    }

    fn parse(self, text: &str) -> Option<f64> {
        match self.unit {
            _ if text.contains(':') => value::seconds(text),
            TimeUnit::Seconds => value::seconds(text),
            // Nobody gives milliseconds to exactly three places, so `12,500` is in thousands.
            TimeUnit::Milliseconds if text.contains(',') && value::grouped_whole(text).is_some() => {
                value::grouped_whole(text).map(|milliseconds| milliseconds as f64 / 1000.0)
            }
            TimeUnit::Milliseconds => value::number(text).map(|milliseconds| milliseconds / 1000.0),
        }
    }

    pub(super) fn seconds(self, sheet: &Sheet, row: u32) -> Option<f64> {
        self.parse(&sheet.text(row, self.column))
    }

    /// The time in a cell, or in an item of its list.
    pub(super) fn read(self, sheet: &Sheet, row: u32, text: &str) -> Result<f64, Refusal> {
        let refusal = match self.parse(text) {
            Some(seconds) if seconds.abs() < CLOCK_TIME => return Ok(seconds),
            Some(_) => Refusal::new(
                format!("{} is a date, and not a time from the start of the stimulus", quoted(text)),
                "Subtract the time at which the stimulus started.",
            ),
            None => Refusal::new(format!("{} is not a time", quoted(text)), "Write seconds, such as 62.5, or 1:02.5."),
        };
        Err(refusal.at(sheet.place(row, self.column)))
    }
}

pub(crate) fn stated_unit(heading: &str) -> Option<TimeUnit> {
    let in_seconds = words::mentions(heading, "s sec secs second seconds ss");
    in_seconds.then_some(TimeUnit::Seconds).or(words::is_milliseconds(heading).then_some(TimeUnit::Milliseconds))
}

/// The units that times could be in, the likelier first, given the largest of them and the usual gap between two.
pub(crate) fn likely_units(largest: f64, gap: f64, are_whole: bool) -> &'static [TimeUnit] {
    if largest > 10.0 * CLOCK_TIME {
        &[TimeUnit::Seconds]
    } else if gap >= 1_500.0 && (are_whole || largest > 20_000.0) || (gap >= 300.0 && largest > 20_000.0) {
        // As seconds, these would be segments of over 25 minutes, or a recording of over five hours.
        &[TimeUnit::Milliseconds]
    } else if gap >= 300.0 && largest > 1_500.0 {
        &[TimeUnit::Seconds, TimeUnit::Milliseconds]
    } else {
        &[TimeUnit::Seconds]
    }
}

/// Reports the unit of marks' times, with a note where only their size suggests milliseconds.
pub(crate) fn note_unit(sheet: &Sheet, clock: Clock, parsed: &mut ParsedFile) {
    parsed.report.resolved.time_unit = Some(clock.unit);
    if clock.unit == TimeUnit::Milliseconds && stated_unit(&sheet.columns[clock.column].heading).is_none() {
        parsed.note(Note::new("times taken as milliseconds"));
    }
}
