//! Numbers and lists as they stand in sentences.

use crowdseg_core::study::Estimate;
use crowdseg_core::study::systems::Rating;
pub use crowdseg_core::words::{capitalised, count, grouped, list};
use crowdseg_core::{Conversation, Utterance};

/// A clause as a sentence of its own.
pub fn sentence(clause: &str) -> String {
    capitalised(clause) + "."
}

/// Such as `grain coarse, sound off`.
pub(crate) fn condition_label<'a>(conditions: impl IntoIterator<Item = (&'a String, &'a String)>) -> String {
    let parts = Vec::from_iter(conditions.into_iter().map(|(name, value)| format!("{name} {value}")));
    if parts.is_empty() { "no condition".into() } else { parts.join(", ") }
}

/// "annotator 7", so that a name which is a number is not read as a count. Neutral names have the word already.
pub(crate) fn annotators(names: &[impl AsRef<str>], most: usize) -> String {
    if names.iter().all(|name| name.as_ref().to_lowercase().starts_with("annotator")) {
        return list(names, most);
    }
    format!("annotator{} {}", if names.len() == 1 { "" } else { "s" }, list(names, most))
}

pub(crate) fn grade(is_major: bool) -> &'static str {
    if is_major { "major" } else { "minor" }
}

/// A rating as tables have it.
pub(crate) fn rating(rating: Rating) -> &'static str {
    match rating {
        Rating::Better => "better",
        Rating::Worse => "worse",
        Rating::AsGood => "as good",
        Rating::CannotTell => "cannot tell",
    }
}

/// The words on both sides of the site after an utterance, with a bar between them. `None` where there are none.
pub(crate) fn context(conversation: &Conversation, utterance: u32) -> Option<String> {
    const LETTERS: usize = 36;
    let (before, after) = conversation.transcript.split_at_checked(utterance as usize + 1)?;
    // Up to a space, where the script has any.
    let clipped = |letters: &mut dyn Iterator<Item = char>| {
        let text = String::from_iter(letters.take(LETTERS + 1));
        if text.chars().count() <= LETTERS {
            return text.trim_end().to_owned();
        }
        format!("{}…", text.rsplit_once(' ').map_or(&*text, |(whole_words, _)| whole_words))
    };
    let has_words = |said: &&Utterance| !said.text.is_empty();
    let before = before.iter().rev().take(LETTERS).filter(has_words);
    let before = clipped(&mut before.flat_map(|said| said.text.chars().rev().chain([' '])));
    let after =
        clipped(&mut after.iter().take(LETTERS).filter(has_words).flat_map(|said| said.text.chars().chain([' '])));
    let before = String::from_iter(before.chars().rev());
    (!before.is_empty() || !after.is_empty()).then(|| format!("{before} ‖ {after}").trim().into())
}

pub fn percent(share: f64) -> String {
    // Rounding must not turn nearly all into all.
    let nearly_all = (0.995..1.0).contains(&share);
    if nearly_all { "over 99%".into() } else { format!("{:.0}%", 100.0 * share) }
}

pub(crate) fn p_value(p: f64) -> String {
    if p < 0.001 { "p < .001".into() } else { format!("p = {p:.3}").replace("0.", ".") }
}

/// A number to so many places. One that rounds to nothing has no sign.
pub fn decimals(value: f64, places: usize) -> String {
    let size = format!("{:.places$}", value.abs());
    if value < 0.0 && size.contains(|digit| ('1'..='9').contains(&digit)) { format!("−{size}") } else { size }
}

/// Odds run over many powers of ten, so they get so many digits whatever their size.
pub fn odds(odds: f64, digits: usize) -> String {
    match odds {
        0.001..1e6 => decimals(odds, (digits as f64 - 1.0 - odds.log10().floor()).max(0.0) as usize),
        _ if odds.is_finite() => format!("{odds:.*e}", digits - 1),
        _ => "over 1e308".into(),
    }
}

/// A probability to two places, which rounding does not make impossible or certain.
pub fn chance(chance: f64) -> String {
    match chance {
        ..0.005 => "<0.01".into(),
        0.995.. => ">0.99".into(),
        _ => decimals(chance, 2),
    }
}

pub(crate) fn with_interval(estimate: Estimate, places: usize) -> String {
    let value = decimals(estimate.value, places);
    match estimate.interval.map(|ends| ends.map(|end| decimals(end, places))) {
        Some([low, high]) => format!("{value} (95% interval {low} to {high})"),
        None => value,
    }
}
