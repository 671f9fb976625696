//! A rough measure of whether people mark the same places, by which readings are compared.

/// Counts over pairs of passes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Agreement {
    marks: usize,
    /// How many marks the other has too, exactly and nearly, and how many of the latter chance would give.
    same: usize,
    near: usize,
    by_chance: f64,
}

impl Agreement {
    /// Adds two ascending lists of marks between 0 and `end`. Near is a tenth of the mean gap.
    pub(crate) fn add(&mut self, own: &[f64], others: &[f64], end: f64) {
        if others.is_empty() || end <= 0.0 {
            return;
        }
        let reach = 0.1 * end / others.len() as f64;
        let has_within = |mark: f64, reach: f64| {
            others
                .get(others.partition_point(|&other| other < mark - reach))
                .is_some_and(|&other| other <= mark + reach)
        };
        let are_whole = own.iter().chain(others).all(|mark| mark.fract() == 0.0);
        let covered = if are_whole { (2.0 * reach.floor() + 1.0) * others.len() as f64 / end } else { 0.2 };
        self.marks += own.len();
        self.same += own.iter().filter(|&&mark| has_within(mark, 0.0)).count();
        self.near += own.iter().filter(|&&mark| has_within(mark, reach)).count();
        self.by_chance += covered.min(1.0) * own.len() as f64;
    }

    /// 0 for chance, and 1 where every mark is matched.
    pub(crate) fn strength(self) -> f64 {
        (self.near as f64 - self.by_chance) / (self.marks as f64 - self.by_chance).max(1.0)
    }

    pub(crate) fn is_good(self) -> bool {
        self.near as f64 > self.by_chance + 3.0 * self.by_chance.sqrt() && self.strength() > 0.1
    }

    /// Whether there are marks enough to show agreement, and they do not.
    pub(crate) fn is_chance(self) -> bool {
        self.marks >= 30 && !self.is_good()
    }

    /// Whether there are too few marks to tell anything.
    pub(crate) fn is_slight(self) -> bool {
        self.marks < 8
    }

    pub(crate) fn is_perfect(self) -> bool {
        self.marks >= 20 && self.same == self.marks
    }
}
