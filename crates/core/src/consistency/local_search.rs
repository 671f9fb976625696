//! A good order where the best is out of reach: each player in turn moves to the place that helps most.
//!
//! Call a player's pull the inconsistent pairs in which they are the lower, less those in which they are the upper.
//! Then SI = Σ place × pull, and passing one neighbour changes I, SI and both pulls by amounts known at once.

/// Late sweeps gain little, and a large matrix pays for this many in every draw.
const MOST_SWEEPS: usize = 8;

/// Above any change in SI, so that one number compares I first.
const PER_INCONSISTENCY: i64 = 1 << 40;

/// Rearranges `order` and returns its I and SI.
pub(super) fn sort(signs: &[i8], order: &mut [usize]) -> (u64, u64) {
    let size = order.len();
    let row = |player: usize| &signs[player * size..][..size];
    let mut places = vec![0_i16; size];
    (0..).zip(&*order).for_each(|(place, &player)| places[player] = place);
    // By player: the inconsistent pairs in which they are the upper.
    let mut upsets = vec![0_i64; size];
    // By place.
    let mut pulls = vec![0_i64; size];
    for (player, &place) in places.iter().enumerate() {
        let mut as_upper = 0;
        let mut as_lower = 0;
        for (&sign, &theirs) in row(player).iter().zip(&places) {
            as_upper += i16::from((sign < 0) & (theirs > place));
            as_lower += i16::from((sign > 0) & (theirs < place));
        }
        upsets[player] = as_upper.into();
        pulls[place as usize] = (as_lower - as_upper).into();
    }

    let mut unmoved = 0;
    for from in (0..size).cycle().take(MOST_SWEEPS * size) {
        let player = order[from];
        let signs = row(player);
        let pull = pulls[from];
        let down = best_move::<1>(signs, pull, upsets[player], order[from + 1..].iter().zip(&pulls[from + 1..]));
        let up = best_move::<-1>(signs, pull, upsets[player] + pull, order[..from].iter().zip(&pulls[..from]).rev());
        let (steps, direction) = if down.0 <= up.0 { (down.1, 1) } else { (up.1, -1) };
        let mut place = from;
        for _ in 0..steps {
            let next = place.wrapping_add_signed(direction as isize);
            let sign = i64::from(signs[order[next]]);
            upsets[player] -= direction * i64::from(sign < 0);
            upsets[order[next]] += direction * i64::from(sign > 0);
            (pulls[place], pulls[next]) = (pulls[next] - direction * sign.abs(), pulls[place] + direction * sign.abs());
            order.swap(place, next);
            place = next;
        }
        unmoved = if steps == 0 { unmoved + 1 } else { 0 };
        if unmoved == size {
            break;
        }
    }
    (upsets.iter().sum::<i64>() as u64, (0..).zip(&pulls).map(|(place, pull)| place * pull).sum::<i64>() as u64)
}

/// The lowest change in cost from passing some of `others` in turn, down (1) or up (−1), and how many that is. Passing
/// them all would mend `mendable` inconsistent pairs, so no move that makes more than that is tried.
fn best_move<'a, const DIRECTION: i64>(
    signs: &[i8],
    mut pull: i64,
    mendable: i64,
    others: impl Iterator<Item = (&'a usize, &'a i64)>,
) -> (i64, usize) {
    let mut change = 0;
    let mut made = 0;
    let mut best = (0, 0);
    for (passed, (&other, &their_pull)) in others.enumerate() {
        let sign = i64::from(signs[other]);
        made += i64::from(sign == DIRECTION);
        if made > mendable {
            break;
        }
        pull += DIRECTION * (sign & 1);
        change += DIRECTION * (sign * PER_INCONSISTENCY + pull - their_pull);
        best = std::hint::select_unpredictable(change < best.0, (change, passed + 1), best);
    }
    best
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::random::stream;

    fn cost(signs: &[i8], order: &[usize]) -> (u64, u64) {
        let pairs = (0..order.len()).flat_map(|lower| (0..lower).map(move |upper| (upper, lower)));
        let inconsistent = pairs.filter(|&(upper, lower)| signs[order[upper] * order.len() + order[lower]] < 0);
        inconsistent.fold((0, 0), |(pairs, strength), (upper, lower)| (pairs + 1, strength + (lower - upper) as u64))
    }

    #[test]
    fn each_move_is_the_best_of_all_that_could_be_tried() {
        let generator = &mut stream(1, "tournaments");
        for (size, meeting) in [(13, 1.0), (16, 0.2), (20, 0.6), (25, 0.9), (25, 0.1)] {
            let mut signs = vec![0; size * size];
            for (one, other) in (0..size).flat_map(|one| (0..one).map(move |other| (one, other))) {
                let sign = i8::from(generator.random_bool(meeting)) * if generator.random() { 1 } else { -1 };
                (signs[one * size + other], signs[other * size + one]) = (sign, -sign);
            }
            let mut expected = Vec::from_iter(0..size);
            for from in (0..size).cycle().take(MOST_SWEEPS * size) {
                let moved = |to: usize| {
                    let mut order = expected.clone();
                    let player = order.remove(from);
                    order.insert(to, player);
                    order
                };
                let nearest_first = (from..size).chain((0..from).rev());
                expected = nearest_first.map(moved).min_by_key(|order| cost(&signs, order)).unwrap();
            }
            let mut order = Vec::from_iter(0..size);
            assert_eq!((sort(&signs, &mut order), order), (cost(&signs, &expected), expected));
        }
    }
}
