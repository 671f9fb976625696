//! Columns of times.

use crowdseg_core::Timeline;

use super::sheet::Sheet;
use crate::read::parsed::ParsedFile;
use crate::read::{value, words};
use crate::report::quoted;
use crate::{Note, Refusal, Role, TimeUnit};

/// Above this many seconds, a time is a date and not a place in a recording.
pub(crate) const CLOCK_TIME: f64 = 1e8;

/// A column of times, and their unit.
#[derive(Clone, Copy)]
pub(crate) struct Clock {
    pub column: usize,
    unit: TimeUnit,
    frame_rate: Option<f64>,
    /// The column that says when the stimulus started by the same clock.
    onset: Option<usize>,
}

impl Clock {
    /// The unit is the one that is chosen, else the heading's.
    pub(crate) fn of(sheet: &Sheet, column: usize, parsed: &ParsedFile) -> Self {
        let unit = parsed.choices.time_unit.or(stated_unit(&sheet.columns[column].heading));
        Self {
            column,
            unit: unit.unwrap_or(TimeUnit::Seconds),
            frame_rate: parsed.choices.frame_rate,
            onset: sheet.column(Role::Onset),
        }
    }

    /// For a column of durations, whose heading comes first: the unit that is chosen is that of the marks.
    pub(crate) fn of_durations(sheet: &Sheet, column: usize, parsed: &ParsedFile) -> Self {
        let clock = Self { onset: None, ..Self::of(sheet, column, parsed) };
        stated_unit(&sheet.columns[column].heading).map_or(clock, |unit| Self {
            column,
            unit,
            frame_rate: None,
            onset: None,
        })
    }

    fn parse(self, text: &str) -> Option<f64> {
        match self.unit {
            TimeUnit::MinutesDotSeconds if text.contains(':') => {
                value::seconds(text).map(|time| if time % 60.0 == 0.0 { time / 60.0 } else { time })
            }
            _ if text.contains(':') => value::seconds(text),
            _ if self.frame_rate.is_some() => Some(value::number(text)? / self.frame_rate?),
            TimeUnit::Seconds => value::seconds(text),
            TimeUnit::Minutes => value::number(text).map(|minutes| Timeline::tidy(minutes * 60.0)),
            TimeUnit::MinutesDotSeconds => {
                value::number(text).map(|time| Timeline::tidy(time.trunc() * 60.0 + time.fract() * 100.0))
            }
            // Nobody gives milliseconds to exactly three places, so `12,500` is in thousands.
            TimeUnit::Milliseconds if text.contains(',') && value::grouped_whole(text).is_some() => {
                value::grouped_whole(text).map(|milliseconds| milliseconds as f64 / 1000.0)
            }
            TimeUnit::Milliseconds => value::number(text).map(|milliseconds| milliseconds / 1000.0),
        }
    }

    pub(crate) fn seconds(self, sheet: &Sheet, row: u32) -> Option<f64> {
        self.parse(&sheet.text(row, self.column))
    }

    /// The time in a cell, or in an item of its list.
    pub(crate) fn read(self, sheet: &Sheet, row: u32, text: &str) -> Result<f64, Refusal> {
        let since = |onset: usize, time: f64| Some(Timeline::tidy(time - self.parse(&sheet.text(row, onset))?));
        let refusal = match self.parse(text).and_then(|time| self.onset.map_or(Some(time), |onset| since(onset, time)))
        {
            Some(seconds) if seconds.abs() < CLOCK_TIME => return Ok(seconds),
            Some(_) => Refusal::new(
                format!("{} is a date, and not a time from the start of the stimulus", quoted(text)),
                "Give the role 'onset' to a column that says when the stimulus started, or subtract that time.",
            ),
            None => Refusal::new(format!("{} is not a time", quoted(text)), "Write seconds, such as 62.5, or 1:02.5."),
        };
        Err(refusal.at(sheet.place(row, self.column)))
    }
}

pub(crate) fn stated_unit(heading: &str) -> Option<TimeUnit> {
    let has = |list: &str| words::mentions(heading, list);
    let in_minutes = has("min mins minute minutes mm");
    match has("s sec secs second seconds ss") {
        true if in_minutes && heading.contains('.') && !heading.contains(':') => Some(TimeUnit::MinutesDotSeconds),
        true => Some(TimeUnit::Seconds),
        false if in_minutes => Some(TimeUnit::Minutes),
        false => has("ms msec millis milliseconds").then_some(TimeUnit::Milliseconds),
    }
}

/// Reports the unit of marks' times, with a note where only their size suggests milliseconds.
pub(crate) fn note_unit(sheet: &Sheet, clock: Clock, parsed: &mut ParsedFile) {
    parsed.report.resolved.time_unit = Some(clock.unit);
    parsed.report.resolved.frame_rate = clock.frame_rate;
    if clock.unit == TimeUnit::Milliseconds && stated_unit(&sheet.columns[clock.column].heading).is_none() {
        parsed.note(Note::new("the times were read as milliseconds"));
    }
}
