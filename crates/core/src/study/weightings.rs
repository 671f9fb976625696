//! Sums over the same parts under many weightings, as a bootstrap takes them.

/// Weightings whose sums are formed together, which lets the compiler keep them in vector registers.
pub(super) const LANES: usize = 8;

/// A number for each of so many weightings.
type Lanes = [f64; LANES];

/// How often each part counts, in each of some weightings.
pub struct Weightings {
    count: usize,
    /// `LANES` weightings at a time, part by part.
    blocks: Vec<Vec<Lanes>>,
}

impl Weightings {
    /// Each has a weight for every part.
    pub fn new(weightings: &[Vec<f64>]) -> Self {
        let transposed = |block: &[Vec<f64>]| {
            let of_part =
                |part: usize| std::array::from_fn(|lane| block.get(lane).map_or(0.0, |weights| weights[part]));
            (0..block[0].len()).map(of_part).collect()
        };
        Self { count: weightings.len(), blocks: weightings.chunks(LANES).map(transposed).collect() }
    }

    /// The sum of a value for each part, under each weighting.
    pub fn totals(&self, values: impl Iterator<Item = f64>) -> Vec<f64> {
        self.totals_of(&Vec::from_iter(values.enumerate()))
    }

    /// Kept apart from its generic caller so that it is compiled with this crate, which is optimised for speed.
    #[inline(never)]
    fn totals_of(&self, terms: &[(usize, f64)]) -> Vec<f64> {
        self.each(|weights| add_weighted([0.0; LANES], weights, terms))
    }

    pub(super) fn each(&self, of_block: impl Fn(&[Lanes]) -> Lanes) -> Vec<f64> {
        self.blocks.iter().flat_map(|weights| of_block(weights)).take(self.count).collect()
    }
}

/// Each term is a part and a value.
#[inline(always)]
pub(super) fn add_weighted(mut sums: Lanes, weights: &[Lanes], terms: &[(usize, f64)]) -> Lanes {
    for &(part, value) in terms {
        let weights = &weights[part];
        for lane in 0..LANES {
            sums[lane] += weights[lane] * value;
        }
    }
    sums
}
