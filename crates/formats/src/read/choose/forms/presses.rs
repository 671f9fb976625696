//! Reads marks by their times.

use super::prelude::*;
use crate::read::choose::table::clock::{Clock, note_unit};
use crate::read::choose::table::lists::Spread;
use crate::read::part::{Span, Timing};

pub(crate) fn apply(sheet: &Sheet, parsed: &mut ParsedFile) -> Result<(), Refusal> {
    let columns = needs(sheet, &[Role::Time], "times")?;
    let clocks: Vec<Clock> = columns.iter().map(|&column| Clock::of(sheet, column, parsed)).collect();
    note_unit(sheet, clocks[0], parsed);
    let spread = Spread::of(sheet, &columns, parsed);
    // Where times are in brackets, a bare number is how long another screen took.
    let is_bracketed = |row: u32| columns.iter().any(|&column| sheet.text(row, column).starts_with('['));
    let needs_brackets = sheet.rows().take(1_000).any(is_bracketed) && !sheet.grid.has_answers;
    let is_comma_list = |row: u32, column: usize| {
        sheet.value(row, column) == Value::Text && value::is_comma_list(&sheet.text(row, column))
    };
    let has_comma_lists = sheet.rows().any(|row| columns.iter().any(|&column| is_comma_list(row, column)));
    let mut timeless = Vec::new();
    for mut group in layout::groups(sheet, parsed)? {
        if spread == Spread::Rows {
            group.name_each_row();
        }
        for clocks in clocks.chunks(if spread == Spread::Conversations { 1 } else { clocks.len() }) {
            let mut part = spread.part(&group, sheet, clocks[0].column);
            for (annotator, rows) in &group.annotators {
                for own in clocks.chunks(if spread == Spread::Annotators { 1 } else { clocks.len() }) {
                    let column = own[0].column;
                    // A blank column is a conversation that was skipped. But a log has rows for whatever was shown.
                    let is_skipped = rows.iter().all(|&row| sheet.value(row, column) == Value::Blank)
                        && (spread == Spread::Annotators || (spread == Spread::Conversations && rows.len() == 1));
                    let name = if spread == Spread::Annotators {
                        words::annotator_name(&sheet.columns[column].name)
                    } else {
                        annotator
                    };
                    let (rows, others): (Vec<u32>, Vec<u32>) =
                        rows.iter().partition(|&&row| !needs_brackets || is_bracketed(row));
                    timeless.extend(others.into_iter().map(|row| sheet.line(row)));
                    let presses = presses(sheet, &rows, own, has_comma_lists, &mut timeless, parsed)?;
                    part.tracks
                        .extend((!is_skipped).then(|| Track::new(name, Labels::Times(presses, Timing::Presses))));
                }
            }
            if !part.tracks.is_empty() {
                parsed.add(part)?;
            }
        }
    }
    if columns.len() == 1 {
        parsed.note_rows(&timeless, "row", "with no time was read as no mark");
    }
    Ok(())
}

/// The presses in some cells, in order. The lines of rows that have none go to `timeless`.
fn presses(
    sheet: &Sheet,
    rows: &[u32],
    clocks: &[Clock],
    has_comma_lists: bool,
    timeless: &mut Vec<u32>,
    parsed: &mut ParsedFile,
) -> Result<Vec<Span>, Refusal> {
    let label = sheet.column(Role::Label);
    let description = sheet.column(Role::Description);
    let mut presses = Vec::new();
    for &row in rows.iter().filter(|&&row| label.is_none_or(|label| sheet.value(row, label).label() == Some(true))) {
        let before = presses.len();
        let is_padding = |clock: &Clock| clocks.len() > 1 && sheet.value(row, clock.column) == Value::Number(0.0);
        for clock in clocks.iter().filter(|clock| !sheet.value(row, clock.column).is_absent() && !is_padding(clock)) {
            let mut text = sheet.text(row, clock.column);
            // Beside `6,18,30`, the cell `7,19` is two times and not one with a decimal comma.
            if has_comma_lists && value::seconds(&text).is_some() {
                text = text.replace(',', " ").into();
            }
            for item in value::time_items(&text).filter(|_| !value::is_empty_list(&text)) {
                parsed.tally.add_entries(1)?;
                let press = Span::point(clock.read(sheet, row, item)?, sheet.text_or_empty(row, description));
                presses.push(Span { row: sheet.line(row), segment_type: sheet.segment_type(row), ..press });
            }
        }
        timeless.extend((presses.len() == before).then(|| sheet.line(row)));
    }
    presses.sort_by(|left, right| left.start.total_cmp(&right.start));
    Ok(presses)
}
