//! The E step: expected counts from a conversation's posterior.

use super::parameters::{FARTHEST, LEVELS, Layout, Marking};
use super::pass::{AnnotatorLabels, Pass};
use super::window::{Aim, CENTRE};

/// Expected counts over a corpus.
pub(super) struct Counts {
    pub layout: Layout,
    pub members: Vec<Marking>,
    pub log_likelihood: f64,
}

impl Counts {
    pub(super) fn new(members: usize) -> Self {
        Self { layout: Layout::default(), members: vec![Marking::default(); members], log_likelihood: 0.0 }
    }

    /// Adds a conversation, whose annotations are those of `members`.
    pub(super) fn add(&mut self, pass: &Pass, members: &[Option<usize>]) {
        self.log_likelihood += pass.log_likelihood;
        let openings = self.layout.opening.as_flattened_mut().iter_mut().zip(pass.openings.as_flattened());
        openings.for_each(|(sum, count)| *sum += count);

        // The expected number of boundaries of each level before each site.
        let mut before = Vec::with_capacity(pass.sites() + 1);
        let mut so_far = [0.0; LEVELS];
        before.push(so_far);
        for site in 0..pass.sites() {
            for (spans, of_width) in pass.spans.iter().zip(&mut self.layout.width) {
                let chances = spans[site].map(|chance| chance.chance());
                *of_width += chances.iter().sum::<f64>();
                so_far = std::array::from_fn(|level| so_far[level] + chances[level]);
            }
            before.push(so_far);
        }
        self.layout.level.iter_mut().zip(so_far).for_each(|(sum, count)| *sum += count);

        for (labels, &member) in pass.annotators.iter().zip(members.iter().flatten()) {
            self.add_annotator(pass, labels, member, &before);
        }
    }

    fn add_annotator(&mut self, pass: &Pass, labels: &AnnotatorLabels, member: usize, before: &[[f64; LEVELS]]) {
        let counts = &mut self.members[member];
        let mut met = [0.0; LEVELS];
        let mut noticed = [0.0; LEVELS];
        let mut explained_marks = 0.0;
        for range in &labels.annotation.judged {
            let start = before[range.start as usize];
            let end = before[range.end as usize];
            met = std::array::from_fn(|level| met[level] + end[level] - start[level]);
        }
        for (width, spans) in pass.spans.iter().enumerate() {
            let aim = Aim::new(labels.marking, pass.layout, width);
            for &window in labels.windows.iter().filter(|window| window.is_eventful(aim.span)) {
                let support = aim.support(window);
                let mut per_support = 0.0;
                for (level, [no, yes]) in labels.marking.notice.into_iter().enumerate() {
                    let chance = spans[window.site as usize][level].chance();
                    let share = chance * yes / (no + yes * support);
                    noticed[level] += share * support;
                    per_support += share;
                    if window.judged & CENTRE == 0 {
                        met[level] += chance;
                    }
                }
                for (position, weight) in aim.landings(window) {
                    let count = per_support * weight;
                    explained_marks += count * f64::from(window.marked >> position & 1);
                    if width > 0 {
                        counts.timing[(position.cmp(&FARTHEST) as isize + 1) as usize] += count;
                    }
                    if position != FARTHEST {
                        self.layout.distance[width][position.abs_diff(FARTHEST) - 1] += count;
                    }
                }
            }
        }
        for (level, [no, yes]) in counts.notice.iter_mut().enumerate() {
            *no += (met[level] - noticed[level]).max(0.0);
            *yes += noticed[level];
        }
        let marks = labels.annotation.marks.len() as f64;
        counts.false_alarm[0] += f64::from(labels.annotation.judged_sites()) - marks;
        counts.false_alarm[1] += (marks - explained_marks).max(0.0);
    }
}
