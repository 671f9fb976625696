//! The pause before an utterance.

use crate::Utterance;

/// The seconds of silence before utterance `index`: its stated pause, else its leading bracket, else the gap since the
/// utterance before it ended. `None` where the transcript gives none of these.
pub fn pause_before(transcript: &[Utterance], index: usize) -> Option<f64> {
    let utterance = transcript.get(index)?;
    let gap = || {
        let gap = utterance.start? - transcript[index.checked_sub(1)?].end?;
        // To the microsecond, or 1.3 − 1.0 would be above a minimum of 0.3.
        Some((gap.clamp(0.0, 1e9) * 1e6).round() / 1e6)
    };
    utterance.pause.or_else(|| leading_pause(&utterance.text)).or_else(gap)
}

/// The first number in the brackets that open `text`, as in `[.35+ and [.35]]`. `[laughter]` has none.
pub fn leading_pause(text: &str) -> Option<f64> {
    let mut depth = 0_usize;
    let outside = |letter: char| {
        depth = depth_after(letter, depth);
        depth == 0 && letter.is_alphanumeric()
    };
    text[..text.find(outside).unwrap_or(text.len())].split(is_break).find_map(duration)
}

/// How many brackets are open after `letter`.
pub(super) fn depth_after(letter: char, depth: usize) -> usize {
    (depth + usize::from(letter == '[')).saturating_sub(usize::from(letter == ']'))
}

pub(super) fn is_break(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '[' | ']')
}

/// Reads `.35`, `.35+`, `1,5`, `2s` or `250ms` as seconds.
pub(super) fn duration(token: &str) -> Option<f64> {
    let token = token.trim_start_matches(['~', '<', '>']).trim_end_matches(['+', '?', ',', '.']);
    let (number, unit) = token.split_at(token.find(|c| !matches!(c, '0'..='9' | '.' | ',')).unwrap_or(token.len()));
    let per_second = match unit {
        "" | "s" | "sec" => 1.0,
        "ms" => 1000.0,
        _ => return None,
    };
    number.replace(',', ".").parse::<f64>().ok().filter(|number| number.is_finite()).map(|number| number / per_second)
}
