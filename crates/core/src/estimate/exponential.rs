//! The exponential function of `libm`, which is FreeBSD's, without its branches, so that a loop over it vectorises.

use std::f64::consts::LOG2_E;

/// log 2 in two parts, of which the first can be multiplied by a small whole number exactly.
const LN_2_PARTS: [f64; 2] = [0.693_147_180_369_123_8, 1.908_214_929_270_587_7e-10];
const POLYNOMIAL: [f64; 5] = [
    0.166_666_666_666_666_02,
    -2.777_777_777_701_559_3e-3,
    6.613_756_321_437_934e-5,
    -1.653_390_220_546_525_2e-6,
    4.138_136_797_057_238_5e-8,
];
/// Adding this rounds a small number to a whole one, and leaves that in the lowest bits.
const ROUNDER: f64 = (3_u64 << 51) as f64;

/// e^x, for an x within ±700.
#[inline(always)]
pub(super) fn exp(x: f64) -> f64 {
    // x = k log 2 + r, where k is whole and |r| ≤ log 2 / 2.
    let rounded = x * LOG2_E + ROUNDER;
    let k = rounded - ROUNDER;
    let high = x - k * LN_2_PARTS[0];
    let low = k * LN_2_PARTS[1];
    let r = high - low;
    let square = r * r;
    let [p1, p2, p3, p4, p5] = POLYNOMIAL;
    let c = r - square * (p1 + square * (p2 + square * (p3 + square * (p4 + square * p5))));
    let power_of_two = f64::from_bits((rounded.to_bits() + 1023) << 52);
    (1.0 + (r * c / (2.0 - c) - low + high)) * power_of_two
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_equals_the_librarys() {
        for x in (-70_000..=70_000).map(|step| f64::from(step) * 0.009_999_7) {
            assert_eq!(exp(x), libm::exp(x), "{x}");
        }
    }
}
