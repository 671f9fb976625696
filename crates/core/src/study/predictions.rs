//! One method's predictions, scored against marks that it never saw.

use serde::{Deserialize, Serialize};

use super::Weightings;
use super::weightings::{LANES, add_weighted};

const BINS: usize = 10;

/// The left-out labels whose predicted chance of a mark lies in one tenth of the scale.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bin {
    /// Their mean predicted chance.
    pub predicted: f64,
    /// The share of them that are marks.
    pub observed: f64,
    pub labels: u64,
}

/// A prediction for one site, and what the annotators who were left out did there.
#[derive(Clone, Copy, Debug)]
pub struct Case {
    /// The stretch of sites that it is resampled with.
    pub stretch: usize,
    pub score: f64,
    pub accepted: bool,
    pub marks: f64,
    pub judges: f64,
}

/// A method's cases, ready to be scored under many resamplings.
pub struct Predictions {
    /// Highest score first.
    cases: Vec<Case>,
    /// The chance of a mark at a score of 0, and of 1.
    ends: [f64; 2],
    stretches: Vec<Totals>,
}

#[derive(Clone, Copy, Default)]
struct Totals {
    hits: f64,
    marks: f64,
    accepted: f64,
    loss: f64,
    judges: f64,
}

impl Predictions {
    /// Unless the scores are chances of a mark already, the straight line that best makes them so is fitted.
    pub fn new(mut cases: Vec<Case>, stretches: usize, are_chances: bool) -> Self {
        cases.sort_by(|a, b| b.score.total_cmp(&a.score));
        let ends = if are_chances { [0.0, 1.0] } else { fit_ends(&cases) };
        let mut predictions = Self { cases, ends, stretches: vec![Totals::default(); stretches] };
        for case in &predictions.cases {
            let chance = predictions.chance(case);
            let accepted = f64::from(case.accepted);
            let totals = &mut predictions.stretches[case.stretch];
            totals.hits += accepted * case.marks;
            totals.marks += case.marks;
            totals.accepted += accepted * case.judges;
            totals.loss -= case.marks * libm::log(chance) + (case.judges - case.marks) * libm::log(1.0 - chance);
            totals.judges += case.judges;
        }
        predictions
    }

    /// Kept off 0 and 1, which the vote shares reach where they stand in for a model.
    fn chance(&self, case: &Case) -> f64 {
        (self.ends[0] + (self.ends[1] - self.ends[0]) * case.score).clamp(1e-4, 1.0 - 1e-4)
    }

    /// Average precision, F1, log loss per label and F1 over chance, under each weighting of the stretches.
    pub fn measure(&self, weightings: &Weightings) -> Vec<[f64; 4]> {
        let total = |part: fn(&Totals) -> f64| weightings.totals(self.stretches.iter().map(part));
        let hits = total(|one| one.hits);
        let marks = total(|one| one.marks);
        let accepted = total(|one| one.accepted);
        let loss = total(|one| one.loss);
        let judges = total(|one| one.judges);
        let areas = self.areas(weightings);
        let measures = |at: usize| {
            let judges = judges[at].max(1.0);
            let f1 = |hits: f64| 2.0 * hits / (marks[at] + accepted[at]).max(1.0);
            let by_chance = f1(marks[at] * accepted[at] / judges);
            [areas[at] / marks[at].max(1.0), f1(hits[at]), loss[at] / judges, f1(hits[at]) - by_chance]
        };
        (0..hits.len()).map(measures).collect()
    }

    /// The precision at each mark's score, summed over the marks.
    fn areas(&self, weightings: &Weightings) -> Vec<f64> {
        let mut judged = Vec::new();
        let mut marked = Vec::new();
        // How many of each lie down to each score that has a mark. Only there does precision count.
        let mut steps = vec![[0, 0]];
        for tied in self.cases.chunk_by(|a, b| a.score == b.score) {
            judged.extend(tied.iter().map(|case| (case.stretch, case.judges)));
            marked.extend(tied.iter().filter(|case| case.marks > 0.0).map(|case| (case.stretch, case.marks)));
            if marked.len() > steps[steps.len() - 1][1] {
                steps.push([judged.len(), marked.len()]);
            }
        }
        weightings.each(|weights| {
            let mut area = [0.0; LANES];
            let mut hits = [0.0; LANES];
            let mut seen = [0.0; LANES];
            for (from, to) in steps.iter().zip(&steps[1..]) {
                seen = add_weighted(seen, weights, &judged[from[0]..to[0]]);
                let gained = add_weighted([0.0; LANES], weights, &marked[from[1]..to[1]]);
                for lane in 0..LANES {
                    hits[lane] += gained[lane];
                    area[lane] += gained[lane] * hits[lane] / seen[lane].max(1.0);
                }
            }
            area
        })
    }

    /// The tenths of the scale of chances that hold any case, ascending.
    pub fn calibration(&self) -> Vec<Bin> {
        let mut sums = [[0.0; 3]; BINS];
        for case in &self.cases {
            let chance = self.chance(case);
            let [predicted, marks, judges] = &mut sums[(chance * BINS as f64) as usize];
            *predicted += chance * case.judges;
            *marks += case.marks;
            *judges += case.judges;
        }
        let bin = |[predicted, marks, judges]: [f64; 3]| {
            (judges > 0.0).then(|| Bin {
                predicted: predicted / judges,
                observed: marks / judges,
                labels: judges as u64,
            })
        };
        sums.into_iter().filter_map(bin).collect()
    }
}

/// The likeliest chances of a mark without and with a boundary, if each score is the chance of a boundary. By EM.
fn fit_ends(cases: &[Case]) -> [f64; 2] {
    let mut ends = [0.1, 0.6];
    for _ in 0..30 {
        let mut marked = [0.5; 2];
        let mut silent = [0.5; 2];
        for case in cases {
            let chance = ends[0] + (ends[1] - ends[0]) * case.score;
            for (state, weight) in [1.0 - case.score, case.score].into_iter().enumerate() {
                if case.marks > 0.0 {
                    marked[state] += case.marks * weight * ends[state] / chance;
                }
                silent[state] += (case.judges - case.marks) * weight * (1.0 - ends[state]) / (1.0 - chance);
            }
        }
        ends = [0, 1].map(|state| marked[state] / (marked[state] + silent[state]));
    }
    ends
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cases(rows: &[(f64, f64, f64)]) -> Vec<Case> {
        let case = |(stretch, &(score, marks, judges))| Case { stretch, score, accepted: score > 0.5, marks, judges };
        rows.iter().enumerate().map(case).collect()
    }

    fn measured(predictions: &Predictions, weights: &[f64]) -> [f64; 4] {
        predictions.measure(&Weightings::new(&[weights.to_vec()]))[0]
    }

    #[test]
    fn measures_match_a_worked_example_with_a_tie() {
        let predictions =
            Predictions::new(cases(&[(0.4, 1.0, 2.0), (0.8, 1.0, 2.0), (0.4, 0.0, 2.0), (0.1, 1.0, 2.0)]), 4, true);
        let loss = -f64::ln(0.4 * 0.6 * 0.8 * 0.2 * 0.6 * 0.6 * 0.1 * 0.9) / 8.0;
        let expected = [(1.0 / 2.0 + 2.0 / 6.0 + 3.0 / 8.0) / 3.0, 2.0 / 5.0, loss, 2.0 / 5.0 - 1.5 / 5.0];
        assert!(
            measured(&predictions, &[1.0; 4])
                .iter()
                .zip(expected)
                .all(|(found, expected)| (found - expected).abs() < 1e-12)
        );
        assert_eq!(predictions.calibration()[1], Bin { predicted: 0.4, observed: 0.25, labels: 4 });
    }

    #[test]
    fn a_weight_is_a_repetition() {
        let [a, b, c] = [(0.9, 1.0, 3.0), (0.6, 2.0, 2.0), (0.2, 1.0, 4.0)];
        let weighted = measured(&Predictions::new(cases(&[a, b, c]), 3, true), &[2.0, 0.0, 1.0]);
        let repeated = measured(&Predictions::new(cases(&[a, a, c]), 3, true), &[1.0; 3]);
        assert!(weighted.iter().zip(repeated).all(|(weighted, repeated)| (weighted - repeated).abs() < 1e-12));
    }

    #[test]
    fn a_weighting_gives_among_others_what_it_gives_alone() {
        let predictions = Predictions::new(cases(&[(0.9, 1.0, 3.0), (0.6, 0.0, 2.0), (0.2, 1.0, 4.0)]), 3, false);
        let all = Vec::from_iter((0..19).map(|number| [2, 3, 5].map(|cycle| f64::from(number % cycle)).to_vec()));
        let alone = Vec::from_iter(all.iter().map(|weights| measured(&predictions, weights)));
        assert_eq!(predictions.measure(&Weightings::new(&all)), alone);
    }

    #[test]
    fn the_fitted_line_is_the_one_that_made_the_marks() {
        let [none, boundary] = fit_ends(&cases(&[(0.0, 200.0, 1e4), (0.5, 3600.0, 1e4), (1.0, 7000.0, 1e4)]));
        assert!((none - 0.02).abs() < 1e-3 && (boundary - 0.7).abs() < 1e-3);
    }
}
