//! The E step: expected counts from the conversations' posteriors.

use super::labels::{Factors, Labels, Patterns};
use super::parameters::{FARTHEST, LEVELS, Layout, Marking, Parameters, REACHES, WINDOW};
use super::pass::Pass;
use super::window::{Aim, CENTRE, positions};

/// Expected counts over a corpus.
pub(super) struct Counts {
    pub layout: Layout,
    pub members: Vec<Marking>,
}

/// The sums over conversations from which the counts follow.
pub(super) struct Totals {
    pub log_likelihood: f64,
    layout: Layout,
    members: Vec<Own>,
    /// For each width and pattern, the expected number of spans of each level that see it.
    sighted: Vec<Vec<[f64; LEVELS]>>,
}

/// One member's sums. The first three are expected numbers.
#[derive(Clone, Default)]
struct Own {
    /// The boundaries of each level that they could have marked,
    met: [f64; LEVELS],
    /// and those that they did.
    noticed: [f64; LEVELS],
    explained_marks: f64,
    marks: f64,
    judged: f64,
}

impl Totals {
    pub(super) fn new(members: usize, factors: &Factors) -> Self {
        Self {
            log_likelihood: 0.0,
            layout: Layout::default(),
            members: vec![Own::default(); members],
            sighted: factors.0.iter().map(|patterns| vec![[0.0; LEVELS]; patterns.len()]).collect(),
        }
    }

    pub(super) fn add(&mut self, labels: &Labels, pass: &Pass) {
        self.log_likelihood += pass.log_likelihood;
        let openings = self.layout.opening.as_flattened_mut().iter_mut().zip(pass.openings.as_flattened());
        openings.for_each(|(sum, count)| *sum += count);

        // The expected number of boundaries of each level, from the start to the site that has been reached.
        let mut so_far = [0.0; LEVELS];
        let mut reached = 0;
        for edge in &labels.edges {
            add_levels(&mut so_far, self.add_spans(pass, reached..edge.site as usize));
            reached = edge.site as usize;
            if let Some(member) = edge.member {
                add_levels(&mut self.members[member].met, if edge.starts { so_far.map(|sum| -sum) } else { so_far });
            }
        }
        self.add_spans(pass, reached..pass.sites());

        for (annotation, &member) in labels.conversation.annotations.iter().zip(labels.members.iter().flatten()) {
            self.members[member].marks += annotation.marks.len() as f64;
            self.members[member].judged += f64::from(annotation.judged_sites());
        }
        for ((sighted, sightings), spans) in self.sighted.iter_mut().zip(&labels.sightings).zip(&pass.spans) {
            sightings
                .iter()
                .for_each(|seen| add_levels(&mut sighted[seen.pattern as usize], spans[seen.site as usize]));
        }
    }

    /// Counts the boundaries on some sites by width and level, and returns how many are of each level.
    fn add_spans(&mut self, pass: &Pass, sites: std::ops::Range<usize>) -> [f64; LEVELS] {
        let mut all = [0.0; LEVELS];
        for (spans, of_width) in pass.spans.iter().zip(&mut self.layout.width) {
            let mut levels = [0.0; LEVELS];
            spans[sites.clone()].iter().for_each(|&chances| add_levels(&mut levels, chances));
            *of_width += levels.iter().sum::<f64>();
            add_levels(&mut all, levels);
        }
        add_levels(&mut self.layout.level, all);
        all
    }

    /// Shares out what each pattern saw between noticing, slipping and false alarms.
    pub(super) fn counts(mut self, patterns: &Patterns, parameters: &Parameters) -> Counts {
        let mut members = vec![Marking::default(); self.members.len()];
        for (width, sighted) in self.sighted.iter().enumerate() {
            let mut sighted = sighted.iter();
            for (member, windows) in patterns.by_member(width) {
                let marking = parameters.marking(member);
                let aim = Aim::new(marking, &parameters.layout, width);
                let member = member.expect("only members are learnt from");
                let own = &mut self.members[member];
                // At each position, Σ noticing / σ over the patterns in which it is marked, and in which it is unjudged.
                let mut marked = [0.0; WINDOW];
                let mut unjudged = [0.0; WINDOW];
                for (window, &chances) in windows.zip(&mut sighted) {
                    let support = aim.support(window);
                    let share = |level: usize| {
                        let [no, yes] = marking.notice[level];
                        chances[level] * yes / (no + yes * support)
                    };
                    let shares: [f64; LEVELS] = std::array::from_fn(share);
                    add_levels(&mut own.noticed, shares.map(|share| share * support));
                    if window.judged & CENTRE == 0 {
                        add_levels(&mut own.met, chances);
                    }
                    let per_support: f64 = shares.iter().sum();
                    positions(window.marked).for_each(|position| marked[position] += per_support);
                    positions(aim.unjudged(window)).for_each(|position| unjudged[position] += per_support);
                }
                for position in FARTHEST - REACHES[width]..=FARTHEST + REACHES[width] {
                    let explained = marked[position] * aim.slip[position] * aim.per_false_alarm;
                    let count = explained + unjudged[position] * aim.slip[position];
                    own.explained_marks += explained;
                    if width > 0 {
                        members[member].timing[(position.cmp(&FARTHEST) as isize + 1) as usize] += count;
                    }
                    if position != FARTHEST {
                        self.layout.distance[width][position.abs_diff(FARTHEST) - 1] += count;
                    }
                }
            }
        }
        for (counts, own) in members.iter_mut().zip(self.members) {
            counts.notice = std::array::from_fn(|at| [(own.met[at] - own.noticed[at]).max(0.0), own.noticed[at]]);
            counts.false_alarm = [own.judged - own.marks, (own.marks - own.explained_marks).max(0.0)];
        }
        Counts { layout: self.layout, members }
    }
}

fn add_levels(sums: &mut [f64; LEVELS], terms: [f64; LEVELS]) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
}
