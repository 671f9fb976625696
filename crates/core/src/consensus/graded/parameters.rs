//! The model's parameters, their priors and the M step.
//!
//! Every parameter is a row of probabilities. Expected counts and pseudo-counts have the same shape, so one type holds
//! all three.

use serde::{Deserialize, Serialize};

/// How many degrees of salience a boundary can have.
pub(super) const LEVELS: usize = 3;
/// How far from a boundary its marks may fall, for each width of span.
pub(super) const REACHES: [usize; 4] = [0, 1, 2, FARTHEST];
pub(super) const FARTHEST: usize = 4;
/// The sites that the widest span covers.
pub(super) const WINDOW: usize = 2 * FARTHEST + 1;

/// The weight of every prior, in observations, apart from the two below.
const PSEUDO_COUNT: f64 = 20.0;
/// False alarms are rare, so their prior is weighed in false alarms and not in sites.
const PSEUDO_FALSE_ALARMS: f64 = 5.0;
const PSEUDO_DISTANCES: f64 = 8.0;
/// No chance of a mark comes nearer than this to 0 or 1.
const MARGIN: f64 = 1e-9;

/// Rows of probabilities, or of counts.
pub(super) trait Rows: Clone {
    fn rows(&self) -> impl Iterator<Item = &[f64]>;
    fn rows_mut(&mut self) -> impl Iterator<Item = &mut [f64]>;

    fn plus(mut self, other: &Self) -> Self {
        self.rows_mut().flatten().zip(other.rows().flatten()).for_each(|(sum, count)| *sum += count);
        self
    }

    fn normalised(mut self) -> Self {
        for row in self.rows_mut() {
            let total: f64 = row.iter().sum();
            row.iter_mut().for_each(|count| *count /= total);
        }
        self
    }

    /// The log-prior of `chances` under these pseudo-counts, up to a constant.
    fn log_prior(&self, chances: &Self) -> f64 {
        let cells = self.rows().flatten().zip(chances.rows().flatten());
        cells.filter(|(count, _)| **count > 0.0).map(|(count, &chance)| count * libm::log(chance)).sum()
    }
}

/// Where boundaries fall, and of what kind they are.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Layout {
    /// Whether a span opens (no, yes): straight after another or at the start, and after a site outside any span.
    pub opening: [[f64; 2]; 2],
    pub level: [f64; LEVELS],
    /// By position in `REACHES`.
    pub width: [f64; REACHES.len()],
    /// For each width, how far away a mark falls that misses the boundary's site: 1, 2, ... sites.
    pub distance: [[f64; FARTHEST]; REACHES.len()],
}

impl Layout {
    /// Pseudo-counts for a corpus with this share of marks, in which only the first `widths` widths occur.
    pub(super) fn prior(marking_rate: f64, widths: usize) -> Self {
        let opening = either((1.5 * marking_rate).min(0.5), PSEUDO_COUNT / 2.0);
        Self {
            opening: [opening; 2],
            level: falling(0.6, LEVELS, PSEUDO_COUNT),
            width: falling(0.5, widths, PSEUDO_COUNT),
            distance: REACHES.map(|reach| falling(0.6, reach, PSEUDO_DISTANCES)),
        }
    }

    /// The reach of each width that occurs.
    pub(crate) fn reaches(&self) -> &'static [usize] {
        &REACHES[..self.width.iter().filter(|&&share| share > 0.0).count()]
    }
}

impl Rows for Layout {
    fn rows(&self) -> impl Iterator<Item = &[f64]> {
        let distances = self.distance.iter().zip(REACHES).map(|(row, reach)| &row[..reach]);
        self.opening.iter().map(|row| &row[..]).chain([&self.level[..], &self.width]).chain(distances)
    }

    fn rows_mut(&mut self) -> impl Iterator<Item = &mut [f64]> {
        let distances = self.distance.iter_mut().zip(REACHES).map(|(row, reach)| &mut row[..reach]);
        self.opening.iter_mut().map(|row| &mut row[..]).chain([&mut self.level[..], &mut self.width]).chain(distances)
    }
}

/// How one annotator, or the crowd, marks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Marking {
    /// Whether they notice a boundary of each level (no, yes).
    pub notice: [[f64; 2]; LEVELS],
    /// Whether they mark a site for no boundary (no, yes).
    pub false_alarm: [f64; 2],
    /// Where their mark for a blurred boundary falls: before its site, on it, after it.
    pub timing: [f64; 3],
}

impl Marking {
    /// The crowd's pseudo-counts, for a corpus with this share of marks.
    pub(super) fn prior(marking_rate: f64) -> Self {
        Self::pseudo_counts([0.15, 0.45, 0.85], marking_rate / 5.0, [0.2, 0.6, 0.2])
    }

    /// The pseudo-counts of a member of this crowd who makes `pace` times as many marks as the others.
    pub(crate) fn member_prior(&self, pace: f64) -> Self {
        let paced = |[no, yes]: [f64; 2]| pace * yes / (no + pace * yes);
        Self::pseudo_counts(self.notice.map(paced), paced(self.false_alarm), self.timing)
    }

    fn pseudo_counts(notice: [f64; LEVELS], false_alarm: f64, timing: [f64; 3]) -> Self {
        Self {
            notice: notice.map(|chance| either(chance, PSEUDO_COUNT)),
            false_alarm: either(false_alarm, PSEUDO_FALSE_ALARMS / false_alarm),
            timing: timing.map(|share| share * PSEUDO_COUNT),
        }
    }

    /// The likeliest rates for these counts among those that never fall from one level to the next.
    pub(super) fn estimate(&self) -> Self {
        let pooled = |from: usize, to: usize| {
            let total = |outcome: usize| self.notice[from..=to].iter().map(|row| row[outcome]).sum::<f64>();
            total(1) / (total(0) + total(1))
        };
        // Isotonic regression in its max-min form.
        let lowest_from = |from: usize, level: usize| (level..LEVELS).map(|to| pooled(from, to)).fold(1.0, f64::min);
        let ordered = |level: usize| (0..=level).map(|from| lowest_from(from, level)).fold(0.0, f64::max);
        let bounded = |chance: f64| either(chance.clamp(MARGIN, 1.0 - MARGIN), 1.0);
        let free = self.clone().normalised();
        let notice = std::array::from_fn(|level| bounded(ordered(level)));
        Self { notice, false_alarm: bounded(free.false_alarm[1]), timing: free.timing }
    }

    /// Where in the window around a boundary of this width their mark falls, if they notice it.
    pub(super) fn slip(&self, layout: &Layout, width: usize) -> [f64; WINDOW] {
        let mut slip = [0.0; WINDOW];
        slip[FARTHEST] = if REACHES[width] == 0 { 1.0 } else { self.timing[1] };
        for (step, share) in layout.distance[width][..REACHES[width]].iter().enumerate() {
            slip[FARTHEST - 1 - step] = self.timing[0] * share;
            slip[FARTHEST + 1 + step] = self.timing[2] * share;
        }
        slip
    }
}

impl Rows for Marking {
    fn rows(&self) -> impl Iterator<Item = &[f64]> {
        self.notice.iter().map(|row| &row[..]).chain([&self.false_alarm[..], &self.timing])
    }

    fn rows_mut(&mut self) -> impl Iterator<Item = &mut [f64]> {
        self.notice.iter_mut().map(|row| &mut row[..]).chain([&mut self.false_alarm[..], &mut self.timing])
    }
}

fn either(chance: f64, total: f64) -> [f64; 2] {
    [(1.0 - chance) * total, chance * total]
}

/// `length` counts that sum to `total`, each `ratio` times the one before, and then zeros.
fn falling<const N: usize>(ratio: f64, length: usize, total: f64) -> [f64; N] {
    let first = total * (1.0 - ratio) / (1.0 - libm::pow(ratio, length as f64));
    std::array::from_fn(|step| if step < length { first * libm::pow(ratio, step as f64) } else { 0.0 })
}

/// All that one fit learns.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Parameters {
    pub layout: Layout,
    pub crowd: Marking,
    /// By position among the model's annotators; empty while everyone is taken to mark like the crowd.
    pub members: Vec<Marking>,
}

impl Parameters {
    /// The rates of a member, or the crowd's for anyone else.
    pub(super) fn marking(&self, member: Option<usize>) -> &Marking {
        member.and_then(|member| self.members.get(member)).unwrap_or(&self.crowd)
    }

    /// The lowest level that counts as major: the middle one goes with the level whose rate is nearer to its own.
    pub(crate) fn first_major(&self) -> usize {
        let [low, middle, high] = self.crowd.notice.map(|[_, yes]| yes);
        if high - middle < middle - low { 1 } else { 2 }
    }
}
