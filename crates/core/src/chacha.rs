//! The ChaCha8 generator (Bernstein 2008), with the very draws of `rand_chacha`'s.
//!
//! That crate has no vector code for WebAssembly, where its draws took most of the time of a permutation test.

use std::convert::Infallible;

use rand::rand_core::block::{self, BlockRng};
use rand::{SeedableRng, TryRng};

const WORDS: usize = 16;
/// Blocks that are made together, which lets the compiler give each a lane of its vectors.
const BLOCKS: usize = 4;
/// "expand 32-byte k".
const CONSTANTS: [u32; 4] = [0x6170_7865, 0x3320_646e, 0x7962_2d32, 0x6b20_6574];

#[derive(Clone)]
pub struct Generator(BlockRng<Blocks>);

#[derive(Clone)]
struct Blocks {
    key: [u32; 8],
    stream: u64,
    next: u64,
}

impl Generator {
    pub(crate) fn new(seed: u64, stream: u64) -> Self {
        Self(BlockRng::new(Blocks { stream, ..Blocks::seed_from_u64(seed) }))
    }
}

impl SeedableRng for Blocks {
    type Seed = [u8; 32];

    fn from_seed(seed: Self::Seed) -> Self {
        Self { key: std::array::from_fn(|word| u32::from_le_bytes(seed.as_chunks().0[word])), stream: 0, next: 0 }
    }
}

impl block::Generator for Blocks {
    type Output = [u32; WORDS * BLOCKS];

    #[inline(never)]
    #[expect(clippy::needless_range_loop, reason = "the compiler vectorises these loops as they stand")]
    fn generate(&mut self, output: &mut Self::Output) {
        let mut words = [[0; BLOCKS]; WORDS];
        for lane in 0..BLOCKS {
            let [c0, c1, c2, c3] = CONSTANTS;
            let [k0, k1, k2, k3, k4, k5, k6, k7] = self.key;
            let [n0, n1] = halves(self.next + lane as u64);
            let [s0, s1] = halves(self.stream);
            let start = [c0, c1, c2, c3, k0, k1, k2, k3, k4, k5, k6, k7, n0, n1, s0, s1];
            let mut state = start;
            // Written out, since only an innermost loop is vectorised.
            double_round(&mut state);
            double_round(&mut state);
            double_round(&mut state);
            double_round(&mut state);
            for word in 0..WORDS {
                words[word][lane] = state[word].wrapping_add(start[word]);
            }
        }
        for lane in 0..BLOCKS {
            for word in 0..WORDS {
                output[WORDS * lane + word] = words[word][lane];
            }
        }
        self.next += BLOCKS as u64;
    }
}

fn halves(number: u64) -> [u32; 2] {
    [number as u32, (number >> 32) as u32]
}

#[inline(always)]
fn double_round(state: &mut [u32; WORDS]) {
    quarter_round(state, 0, 4, 8, 12);
    quarter_round(state, 1, 5, 9, 13);
    quarter_round(state, 2, 6, 10, 14);
    quarter_round(state, 3, 7, 11, 15);
    quarter_round(state, 0, 5, 10, 15);
    quarter_round(state, 1, 6, 11, 12);
    quarter_round(state, 2, 7, 8, 13);
    quarter_round(state, 3, 4, 9, 14);
}

#[inline(always)]
fn quarter_round(state: &mut [u32; WORDS], a: usize, b: usize, c: usize, d: usize) {
    for (sum, term, turned, bits) in [(a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7)] {
        state[sum] = state[sum].wrapping_add(state[term]);
        state[turned] = (state[turned] ^ state[sum]).rotate_left(bits);
    }
}

impl TryRng for Generator {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(self.0.next_word())
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(self.0.next_u64_from_u32())
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.fill_bytes(bytes);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;

    #[test]
    fn it_draws_what_the_library_does() {
        for (seed, stream) in [(0, 0), (1, 0x1234_5678_9abc_def0), (u64::MAX, u64::MAX)] {
            let mut ours = Generator::new(seed, stream);
            let mut theirs = rand_chacha::ChaCha8Rng::seed_from_u64(seed);
            theirs.set_stream(stream);
            // Three words a turn, so that some wide draws straddle two batches of blocks.
            for _ in 0..500 {
                assert_eq!((ours.next_u32(), ours.next_u64()), (theirs.next_u32(), theirs.next_u64()));
            }
        }
    }
}
