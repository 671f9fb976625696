//! An annotator's labels as seen from each site that could be a boundary.

use super::parameters::{FARTHEST, Layout, Marking, REACHES, WINDOW};
use crate::Annotation;

/// The bit of a window that stands for its own site.
pub(super) const CENTRE: u16 = 1 << FARTHEST;

/// The labels within `FARTHEST` of a site, a bit each, the earliest lowest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Window {
    pub marked: u16,
    pub judged: u16,
}

impl Window {
    pub(super) const SLOTS: usize = 2 << WINDOW;

    /// As much of it as a span sees.
    pub(super) fn within(self, span: u16) -> Self {
        Self { marked: self.marked & span, judged: self.judged & span }
    }

    /// A number below `SLOTS`, which tells apart all windows within a span that was judged throughout.
    pub(super) fn slot(self, span: u16) -> usize {
        let slot = if self.judged == span { self.marked } else { 1 << WINDOW | (self.marked ^ self.judged) };
        usize::from(slot) % Self::SLOTS
    }

    /// Whether a span sees anything but all silence or nothing at all. Those two cases are handled in bulk.
    pub(crate) fn is_eventful(self, span: u16) -> bool {
        self.marked & span != 0 || (self.judged & span != 0 && self.judged & span != span)
    }
}

/// The bits of a span with this reach.
pub(super) fn span_bits(reach: usize) -> u16 {
    ((1 << (2 * reach + 1)) - 1) << (FARTHEST - reach)
}

/// The positions of the bits that are set.
pub(super) fn positions(mut bits: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(position)
    })
}

/// The sites whose windows are eventful for the widest span, in order. Takes time linear in the annotator's labels.
pub(super) fn eventful_windows(annotation: &Annotation, sites: u32) -> Vec<(u32, Window)> {
    let span = span_bits(FARTHEST);
    let ahead = FARTHEST as u32;
    let mut windows = Vec::with_capacity((annotation.marks.len() + 1) * WINDOW);
    let mut marks = annotation.marks.iter().peekable();
    let mut marked = 0;
    let mut judged = 0;
    for (position, range) in annotation.judged.iter().enumerate() {
        let next = annotation.judged.get(position + 1).map_or(u32::MAX, |next| next.start);
        // Slide on past the range until it has left the window, or the next one enters.
        for entering in range.start..next.min(range.end + WINDOW as u32) {
            marked = marked >> 1 | u16::from(marks.next_if_eq(&&entering).is_some()) << (WINDOW - 1);
            judged = judged >> 1 | u16::from(entering < range.end) << (WINDOW - 1);
            let site = entering.wrapping_sub(ahead);
            let window = Window { marked, judged };
            if window.is_eventful(span) && site < sites {
                windows.push((site, window));
            }
        }
    }
    windows
}

/// One annotator's way of marking boundaries of one width. It is given only windows that lie within such a span.
pub(super) struct Aim {
    span: u16,
    pub slip: [f64; WINDOW],
    pub per_false_alarm: f64,
}

impl Aim {
    pub(super) fn new(marking: &Marking, layout: &Layout, width: usize) -> Self {
        let span = span_bits(REACHES[width]);
        let slip = marking.slip(layout, width);
        Self { span, slip, per_false_alarm: 1.0 / marking.false_alarm[1] }
    }

    /// P(these labels | they notice a boundary here) / P(these labels | no boundary).
    ///
    /// Their mark for it fell on a marked site, which then needs no false alarm, or on one that they did not judge.
    pub(super) fn support(&self, window: Window) -> f64 {
        let slip_to = |bits: u16| positions(bits).map(|position| self.slip[position]).sum::<f64>();
        slip_to(window.marked) * self.per_false_alarm + slip_to(self.unjudged(window))
    }

    pub(super) fn unjudged(&self, window: Window) -> u16 {
        !window.judged & self.span
    }
}
