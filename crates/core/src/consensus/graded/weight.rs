//! The numbers in which tilings are weighed: ordinary ones, or for a large crowd ones of any size.

use std::ops::{Add, Mul};

const HIGH: f64 = f64::from_bits((1023 + 128) << 52);
const LOW: f64 = 1.0 / HIGH;
pub(super) const NEGLIGIBLE: f64 = LOW;
const STEP: f64 = HIGH * HIGH;

/// A positive number.
pub(super) trait Weight: Copy + Add<Output = Self> + Mul<Output = Self> + Mul<f64, Output = Self> {
    const ONE: Self;
    const NOTHING: Self;

    fn inverse(self) -> Self;
    fn log(self) -> f64;
    /// A probability as an ordinary number, which may be 0 below [`NEGLIGIBLE`].
    fn chance(self) -> f64;
    /// Whether it has strayed so far from 1 that a further product could leave its range.
    fn needs_rescaling(self) -> bool;
}

impl Weight for f64 {
    const ONE: Self = 1.0;
    const NOTHING: Self = 0.0;

    fn inverse(self) -> Self {
        1.0 / self
    }

    fn log(self) -> f64 {
        libm::log(self)
    }

    fn chance(self) -> f64 {
        self
    }

    fn needs_rescaling(self) -> bool {
        !(LOW..=HIGH).contains(&self)
    }
}

/// `digits` × 2^(256 `steps`), with `digits` within 2^±128. Sums of logarithms would be several times slower.
#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed(4))]
pub(super) struct Wide {
    digits: f64,
    steps: i32,
}

impl Wide {
    fn new(digits: f64, steps: i32) -> Self {
        if digits > HIGH {
            Self { digits: digits / STEP, steps: steps + 1 }
        } else if digits < LOW {
            Self { digits: digits * STEP, steps: steps - 1 }
        } else {
            Self { digits, steps }
        }
    }
}

impl Weight for Wide {
    const ONE: Self = Self { digits: 1.0, steps: 0 };
    /// Stands for zero: it is far below the probability of any corpus, and a few may be multiplied together.
    const NOTHING: Self = Self { digits: 1.0, steps: -(1 << 27) };

    fn inverse(self) -> Self {
        Self { digits: 1.0 / self.digits, steps: -self.steps }
    }

    fn log(self) -> f64 {
        libm::log(self.digits) + f64::from(self.steps) * 256.0 * std::f64::consts::LN_2
    }

    fn chance(self) -> f64 {
        if self.steps == 0 { self.digits } else { 0.0 }
    }

    fn needs_rescaling(self) -> bool {
        false
    }
}

impl Mul for Wide {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::new(self.digits * other.digits, self.steps + other.steps)
    }
}

/// The factor must lie within 2^±256.
impl Mul<f64> for Wide {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.digits * factor, self.steps)
    }
}

impl Add for Wide {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        match self.steps - other.steps {
            0 => Self::new(self.digits + other.digits, self.steps),
            1 => Self::new(self.digits + other.digits / STEP, self.steps),
            -1 => Self::new(other.digits + self.digits / STEP, other.steps),
            2.. => self,
            _ => other,
        }
    }
}
