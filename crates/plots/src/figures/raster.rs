//! Marks as they were read: a row for each annotator.

use crowdseg_analysis::Axis;
use crowdseg_analysis::columns::{ANNOTATOR, columns};
use crowdseg_analysis::questions::answer::plotted;
use crowdseg_analysis::words::{capitalised, count};
use crowdseg_core::{Annotation, Conversation, Noun};
use crowdseg_formats::{Kind, Strip, Table, row};

use crate::canvas::{self, Align};
use crate::chart::AXIS_BELOW;
use crate::geometry::Rect;
use crate::layouts::track::{ROW, Track};
use crate::text::{shortened, widest};
use crate::{Frame, Plot, Tip};

const MOST_ROWS: usize = 24;

/// With `first`, that annotator's row leads.
pub fn raster(frame: &Frame, conversation: &Conversation, unit: Noun, first: Option<&str>) -> Plot {
    let is_first = |annotation: &&Annotation| Some(annotation.annotator.as_str()) == first;
    let (leading, others): (Vec<_>, Vec<_>) = conversation.everyone().partition(is_first);
    let rows: Vec<&Annotation> = leading.into_iter().chain(others).take(MOST_ROWS).collect();
    let hidden = conversation.everyone().count() - rows.len();
    let name_width = widest(rows.iter().map(|row| &*row.annotator)).min(frame.width * 0.22);
    let track = Track::new(0..conversation.sites(), [name_width + 12.0, frame.width - 18.0]);
    let bottom = ROW * (rows.len() + usize::from(hidden > 0)) as f64 + 4.0;
    let axis = Axis::of(conversation, unit);
    let table = plotted::labels(conversation, track.sites.clone(), &rows);
    let plot = canvas::draw(frame, bottom + AXIS_BELOW, table, |canvas| {
        for (row, top) in rows.iter().zip((0..).map(|place| ROW * f64::from(place))) {
            track.unjudged(canvas, row, [top + 1.0, top + ROW - 1.0], frame.theme.muted().faded(0.22));
            track.marks(canvas, &row.annotator, &row.marks, top, frame.theme.accent());
        }
        if hidden > 0 {
            let note = format!("and {}", count(hidden, "more annotator"));
            canvas.text(&note, (track.x.pixels[0], bottom - 4.0 - ROW / 2.0), Align::Left, frame.theme.muted());
        }
        track.axis(canvas, axis, bottom);
    });
    plot.with_hover(move |x, _| {
        let site = (track.x.value(x).round() as u32).checked_sub(1).filter(|site| track.sites.contains(site))?;
        let area = track.bar(&(site..site + 1), [0.0, bottom]);
        Some(Tip::new(area, vec![capitalised(&axis.place(site))]))
    })
}

/// A small picture of one way to read a file.
pub fn thumbnail(frame: &Frame, strips: &[Strip]) -> Plot {
    let left = widest(strips.iter().map(|strip| &*strip.annotator)).min(90.0) + 8.0;
    let right = frame.width - 4.0;
    let header = columns(&[ANNOTATOR, ("share", "How far along", Kind::Percent)]);
    let rows = strips.iter().flat_map(|strip| strip.marks.iter().map(|&share| row![&*strip.annotator, share]));
    canvas::draw(frame, ROW * strips.len().max(1) as f64, Table::new("marks", header, rows.collect()), |canvas| {
        for (strip, top) in strips.iter().zip((0..).map(|place| ROW * f64::from(place))) {
            let middle = top + ROW / 2.0;
            canvas.text(&shortened(&strip.annotator, 90.0), (left - 6.0, middle), Align::Right, frame.theme.ink());
            canvas.line(&[(left, middle), (right, middle)], frame.theme.grid(), 1.0);
            let bar = |share: &f64| Rect::centred(left + share * (right - left), 2.0, [top + 2.0, top + ROW - 2.0]);
            canvas.rects(strip.marks.iter().map(bar), frame.theme.accent());
        }
    })
}
