//! Descriptive statistics of a few numbers.

use serde::{Deserialize, Serialize};

/// Where some numbers lie and how they spread.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub count: u64,
    pub mean: f64,
    /// Their sample variance, undefined for a single number.
    pub variance: Option<f64>,
    pub min: f64,
    pub max: f64,
}

impl Summary {
    /// Summarises some numbers, if there are any. Their order changes no bit of the result.
    pub fn of(values: impl IntoIterator<Item = f64>) -> Option<Self> {
        let mut values: Vec<_> = values.into_iter().map(|value| (value, 1)).collect();
        values.sort_by(|a, b| a.0.total_cmp(&b.0));
        Self::of_counted(&values)
    }

    /// Summarises numbers that each occur a given number of times.
    pub(crate) fn of_counted(values: &[(f64, u64)]) -> Option<Self> {
        let count: u64 = values.iter().map(|&(_, times)| times).sum();
        let total = |term: &dyn Fn(f64) -> f64| values.iter().map(|&(x, times)| term(x) * times as f64).sum::<f64>();
        let mean = total(&|x| x) / count as f64;
        (count > 0).then(|| Self {
            count,
            mean,
            variance: (count > 1).then(|| total(&|x| (x - mean) * (x - mean)) / (count - 1) as f64),
            min: values.iter().fold(f64::INFINITY, |min, &(x, _)| min.min(x)),
            max: values.iter().fold(f64::NEG_INFINITY, |max, &(x, _)| max.max(x)),
        })
    }

    pub fn sd(&self) -> Option<f64> {
        self.variance.map(f64::sqrt)
    }
}

/// Pearson's correlation, undefined where either side does not vary.
///
/// ```
/// use crowdseg_core::summary::pearson;
/// // Huang, Zhong & Passonneau's Table 4: the two HMMs' F-scores, which they report to correlate at 0.80.
/// let scores = [(0.71, 0.68), (0.36, 0.38), (0.63, 0.46), (0.56, 0.55), (0.50, 0.52), (0.55, 0.49)];
/// assert!((pearson(&scores).unwrap() - 0.80).abs() < 0.01);
/// assert_eq!(pearson(&[(0.1, 1.0), (0.1, 2.0), (0.1, 4.0)]), None);
/// ```
pub fn pearson(pairs: &[(f64, f64)]) -> Option<f64> {
    let x = Summary::of(pairs.iter().map(|pair| pair.0)).filter(|x| x.min < x.max)?;
    let y = Summary::of(pairs.iter().map(|pair| pair.1)).filter(|y| y.min < y.max)?;
    let products: f64 = pairs.iter().map(|pair| (pair.0 - x.mean) * (pair.1 - y.mean)).sum();
    Some((products / (x.count - 1) as f64 / (x.sd()? * y.sd()?)).clamp(-1.0, 1.0))
}
