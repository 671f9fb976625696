//! The order of names.

use std::cmp::Ordering;

/// Orders names as people do: `R2` before `R10`, whatever the case. Only identical names are equal.
///
/// ```
/// use crowdseg_core::names::natural_order;
/// assert!(natural_order("R2", "r10").is_lt());
/// assert!(natural_order("007", "7").is_ne());
/// ```
pub fn natural_order(left: &str, right: &str) -> Ordering {
    pieces(left).cmp(pieces(right)).then_with(|| left.cmp(right))
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Piece<'a> {
    Number { width: usize, digits: &'a str },
    Letter(char),
}

fn pieces(mut rest: &str) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let run = rest.bytes().take_while(u8::is_ascii_digit).count();
        let (piece, after) = rest.split_at(run.max(first.len_utf8()));
        rest = after;
        let digits = piece.trim_start_matches('0');
        Some(match run {
            0 => Piece::Letter(first.to_lowercase().next().unwrap_or(first)),
            _ => Piece::Number { width: digits.len(), digits },
        })
    })
}
