//! Positive numbers of any size, so that a large crowd or a long conversation cannot overflow or underflow.
//!
//! Spans overlap, so there is no one scale per site to divide by, and sums of logarithms would be several times slower.

use std::ops::{Add, Mul};

const HIGH: f64 = f64::from_bits((1023 + 128) << 52);
const LOW: f64 = 1.0 / HIGH;
const STEP: f64 = HIGH * HIGH;

/// `digits` × 2^(256 `steps`), with `digits` within 2^±128.
#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed(4))]
pub(super) struct Wide {
    digits: f64,
    steps: i32,
}

impl Wide {
    pub(crate) const ONE: Self = Self { digits: 1.0, steps: 0 };
    /// Stands for zero: it is far below the probability of any corpus, and a few may be multiplied together.
    pub(super) const NOTHING: Self = Self { digits: 1.0, steps: -(1 << 27) };

    fn new(digits: f64, steps: i32) -> Self {
        if digits > HIGH {
            Self { digits: digits / STEP, steps: steps + 1 }
        } else if digits < LOW {
            Self { digits: digits * STEP, steps: steps - 1 }
        } else {
            Self { digits, steps }
        }
    }

    pub(crate) fn inverse(self) -> Self {
        Self { digits: 1.0 / self.digits, steps: -self.steps }
    }

    pub(super) fn log(self) -> f64 {
        libm::log(self.digits) + f64::from(self.steps) * 256.0 * std::f64::consts::LN_2
    }

    /// A probability as an ordinary number: 0 below 2^-128.
    pub(super) fn chance(self) -> f64 {
        if self.steps == 0 { self.digits } else { 0.0 }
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
