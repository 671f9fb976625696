//! Candidates that differ in the unit of their times.

use super::prelude::*;
use crate::TimeUnit;
use crate::read::choose::table::clock::{CLOCK_TIME, stated_unit};

/// The candidate once for each unit that the times in some columns could be in.
pub(crate) fn in_each_unit(
    survey: &Survey,
    columns: &[usize],
    trend: Option<&Trend>,
    candidate: Candidate,
) -> Vec<Candidate> {
    let texts =
        || survey.rows().take(500).flat_map(|row| columns.iter().map(move |&column| survey.sheet.text(row, column)));
    let is_stated = survey.choices.time_unit.is_some()
        || survey.choices.frame_rate.is_some()
        || columns.iter().any(|&column| stated_unit(survey.heading(column)).is_some());
    if is_stated {
        return vec![candidate];
    }
    let times: Vec<f64> =
        texts().flat_map(|text| Vec::from_iter(value::time_items(&text).filter_map(value::seconds))).collect();
    let mut rises: Vec<f64> =
        times.windows(2).map(|pair| (pair[1] - pair[0]).abs()).chain(times.first().copied()).collect();
    rises.sort_unstable_by(f64::total_cmp);
    let gap = trend.map_or(rises.get(rises.len() / 2).copied().unwrap_or(0.0), |trend| trend.gap);
    let largest = times.iter().copied().fold(0.0, f64::max);
    let are_whole = times.iter().all(|time| time.fract() == 0.0);
    let in_unit = |unit: TimeUnit| candidate.clone().with(|rules| rules.time_unit = Some(unit));
    let has_colons = texts().any(|text| value::time_items(&text).any(|time| time.contains(':')));
    // Someone typed 1.09 for 1:09, or a spreadsheet took 1:09 for an hour and nine minutes.
    let is_minutes = |time: &f64| {
        if has_colons {
            time % 60.0 == 0.0
        } else {
            time.fract() < 0.595 && ((time * 100.0).round() - time * 100.0).abs() < 1e-6
        }
    };
    let fractions = crowdseg_core::count_distinct(times.iter().map(|time| (time.fract() * 100.0).round() as i32));
    if times.len() >= 12 && times.iter().all(is_minutes) && (has_colons || fractions >= 10) {
        vec![in_unit(TimeUnit::MinutesDotSeconds), in_unit(TimeUnit::Seconds)]
    } else if has_colons {
        vec![candidate]
    } else if are_whole && columns.iter().any(|&column| words::is_frames(survey.heading(column))) {
        let rates: &[f64] = if gap > 20_000.0 { &[44_100.0, 48_000.0] } else { &[25.0, 30.0, 24.0] };
        let doubted =
            candidate.unless(Some("the times count frames, and the file does not say how many make a second".into()));
        rates.iter().map(|&rate| doubted.clone().leaning(2).with(|rules| rules.frame_rate = Some(rate))).collect()
    } else if largest > 10.0 * CLOCK_TIME {
        vec![candidate]
    } else if gap >= 1_500.0 && are_whole || (gap >= 300.0 && largest > 20_000.0) {
        // As seconds, these would be segments of over 25 minutes, or a recording of over five hours.
        vec![in_unit(TimeUnit::Milliseconds)]
    } else if gap >= 300.0 && largest > 1_500.0 {
        vec![in_unit(TimeUnit::Seconds), in_unit(TimeUnit::Milliseconds)]
    } else {
        vec![candidate]
    }
}
