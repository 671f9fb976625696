//! Running text cut into sentences.
//!
//! Unicode's own rules (UAX #29) will not do: they cut after "Dr." and "U.S.", and never in a text without capitals.

/// What ends a sentence even with no space after it.
const UNSPACED_STOPS: [char; 4] = ['。', '！', '？', '।'];
const SPACED_STOPS: [char; 5] = ['.', '!', '?', '…', '؟'];
/// What may stand between a stop and the space.
const CLOSERS: [char; 6] = ['"', '\'', '”', '’', ')', '»'];
const SHORT_FORMS: [&str; 7] = ["Mr.", "Mrs.", "Ms.", "Dr.", "Prof.", "St.", "vs."];

/// Cuts after a full stop, question mark or the like, unless it ends a title or an initial, or a sentence that began
/// with a capital goes on in small letters. The pieces keep their spaces, so together they are the whole text.
pub fn sentences(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let (sentence, after) = rest.split_at(first_end(rest));
        rest = after;
        Some(sentence)
    })
}

/// The byte at which a text's first sentence ends.
fn first_end(text: &str) -> usize {
    let mut first_letter = None;
    let mut end = 0;
    for piece in text.split_inclusive(|letter: char| letter.is_whitespace() || UNSPACED_STOPS.contains(&letter)) {
        end += piece.len();
        let word = piece.trim_end();
        if first_letter.is_none() {
            first_letter = word.chars().find(|letter| letter.is_alphabetic());
        }
        if word.ends_with(UNSPACED_STOPS) {
            break;
        }
        if word.trim_end_matches(CLOSERS).ends_with(SPACED_STOPS) && !is_short_form(word) {
            // In a transcript without capitals, a small letter is no sign that the sentence goes on.
            let began_small = first_letter.is_some_and(char::is_lowercase);
            if began_small || !text[end..].trim_start().starts_with(char::is_lowercase) {
                break;
            }
        }
    }
    end
}

/// Whether a word is such as "Dr.", "U.S." or "J.".
fn is_short_form(word: &str) -> bool {
    let Some(stem) = word.strip_suffix('.') else { return false };
    let is_initial = stem.len() == 1 && stem != "I" && stem.starts_with(char::is_uppercase);
    let is_initials = stem.contains('.') && stem.split('.').all(|part| part.chars().count() == 1);
    SHORT_FORMS.contains(&word) || is_initial || is_initials
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_is_cut_where_a_reader_would_and_nothing_is_lost() {
        for marked in [
            "Dr. J. Oak paid 3.50 for it. |“Why?” she asked. |So did I. | The U.S. Army left.",
            "okay. |so we left, e.g. by bus. |did it rain? |yes",
            "好。|对！|ठीक है।| हाँ",
        ] {
            assert_eq!(Vec::from_iter(sentences(&marked.replace('|', ""))).join("|"), marked);
        }
    }
}
