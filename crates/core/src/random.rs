//! Seeded random numbers that are the same on every platform.

use std::hash::Hasher;

use fnv::FnvHasher;
use rand::RngExt;

use crate::Annotation;
pub use crate::chacha::Generator;

/// The stream of `seed` that is kept for one purpose, so that no job's draws depend on which others ran.
///
/// Never put a name in `purpose`: renaming must not change a result. Draw `u32`, `u64` or `f64`, not `usize`.
pub fn stream(seed: u64, purpose: &str) -> Generator {
    let mut hasher = FnvHasher::default();
    hasher.write(purpose.as_bytes());
    Generator::new(seed, hasher.finish())
}

/// A hash that is the same on every platform, for putting things in an order that owes nothing to their names.
pub(crate) fn fingerprint(values: impl IntoIterator<Item = u64>) -> u64 {
    values.into_iter().fold(0, |hash: u64, value| {
        let mixed = (hash ^ value).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (mixed ^ mixed >> 32).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(31)
    })
}

/// A random number that follows from the seed and these labels, whatever their order and whoever gave them.
///
/// Sorting by it shuffles conversations or annotators without regard to their names.
pub fn lot<'a>(seed: u64, annotations: impl IntoIterator<Item = &'a Annotation>) -> u64 {
    let fingerprint = |annotation: &Annotation| {
        let edges = annotation.judged.iter().flat_map(|range| [range.start, range.end]);
        let mix = |hash: u64, site: u32| (hash.rotate_left(5) ^ u64::from(site)).wrapping_mul(0x517c_c1b7_2722_0a95);
        let milliseconds = annotation.times.iter().map(|mark| libm::round(mark.seconds * 1e3) as u32);
        edges.chain(annotation.marks.iter().copied()).chain(milliseconds).fold(seed, mix)
    };
    stream(annotations.into_iter().map(fingerprint).fold(0, u64::wrapping_add), "lot").random()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Published results and stored links rest on these draws.
    #[test]
    fn a_seed_and_a_purpose_keep_their_draws() {
        let draws =
            [(1, ""), (1, "lot"), (7, "simulate 1 truth")].map(|(seed, purpose)| stream(seed, purpose).random::<u64>());
        assert_eq!(draws, [11735505193588758470, 14170920009837237861, 17974913989975042085]);
    }
}
