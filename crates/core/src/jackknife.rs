//! How unsure a number is, from leaving out each part of the material, or each person, in turn.

use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::summary::Summary;

/// Fewer say too little about their own spread.
const FEWEST: u64 = 3;

/// The variance of a number. Independent sources of it add up.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Doubt {
    variance: f64,
    /// Σ variance² / degrees of freedom, from which the sum's degrees of freedom follow (Satterthwaite).
    roughness: f64,
}

impl Doubt {
    pub(crate) fn new(variance: f64, sample_size: u64) -> Self {
        Self { variance, roughness: variance * variance / (sample_size.max(2) - 1) as f64 }
    }

    /// From the number as it is without each part in turn.
    pub(crate) fn of(without_each: impl IntoIterator<Item = f64>) -> Option<Self> {
        let values = Summary::of(without_each).filter(|values| values.count >= FEWEST)?;
        let count = values.count as f64;
        Some(Self::new(values.variance? * (count - 1.0) * (count - 1.0) / count, values.count))
    }

    pub(crate) fn and(self, other: Option<Self>) -> Self {
        let other = other.unwrap_or_default();
        Self { variance: self.variance + other.variance, roughness: self.roughness + other.roughness }
    }

    pub(crate) fn sd(self) -> f64 {
        libm::sqrt(self.variance)
    }

    /// The 95% interval of a value with this variance.
    pub(crate) fn interval(self, value: f64) -> [f64; 2] {
        let reach =
            if self.roughness > 0.0 { t_95(self.variance * self.variance / self.roughness) * self.sd() } else { 0.0 };
        [value - reach, value + reach]
    }
}

/// How many standard errors a 95% interval reaches to each side.
pub(crate) fn t_95(degrees_of_freedom: f64) -> f64 {
    let t = StudentsT::new(0.0, 1.0, libm::round(degrees_of_freedom).clamp(1.0, 1e4)).expect("it is at least 1");
    // Platforms differ in the last digits.
    libm::round(t.inverse_cdf(0.975) * 1e4) / 1e4
}
