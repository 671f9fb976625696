//! Numbers whose sums are exact, so that the order of summing, and with it people's names, cannot decide a tie.

const STEP: f64 = 1.0 / (1 << 24) as f64;

/// The nearest multiple of a small power of two.
pub(crate) fn rounded(value: f64) -> f64 {
    libm::round(value / STEP) * STEP
}

/// Halfway between two such multiples, so that none ever equals it.
pub(crate) fn between_steps(value: f64) -> f64 {
    (libm::floor(value / STEP) + 0.5) * STEP
}
