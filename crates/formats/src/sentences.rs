//! Running text cut into sentences.
//!
//! Unicode's own rules (UAX #29) will not do: they cut after "Dr." and "U.S.", and never in a text without capitals.

/// What ends a sentence even with no space after it.
const UNSPACED_STOPS: [char; 4] = ['。', '！', '？', '।'];
const SPACED_STOPS: [char; 5] = ['.', '!', '?', '…', '؟'];
/// What may stand between a stop and the space.
const CLOSERS: [char; 13] = ['"', '\'', '”', '’', '“', ')', ']', '»', '«', '」', '』', '）', '》'];
/// Never the end of a sentence. The English ones, and the commonest of German, French and Spanish.
const SHORT_FORMS: &str = "mr mrs ms dr prof st mt vs cf approx hr fr bzw ca vgl ggf evtl mme mlle sr sra dra";
/// Not the end of a sentence if a number follows.
const BEFORE_NUMBERS: &str = "fig figs tab no nr p pp vol ch sec eq art abb kap";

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
            // An opening quote follows a Chinese stop as closely as a closing one.
            let closes = |letter| UNSPACED_STOPS.contains(&letter) || (CLOSERS.contains(&letter) && letter != '“');
            return text.len() - text[end..].trim_start_matches(closes).len();
        }
        if !word.trim_end_matches(CLOSERS).ends_with(SPACED_STOPS) {
            continue;
        }
        let mut rest = text[end..].trim_start();
        // French sets its closing quote off with a space, where German opens with the same sign and no space.
        let closed = rest.strip_prefix('»').filter(|after| !after.starts_with(char::is_alphanumeric));
        rest = closed.map_or(rest, str::trim_start);
        // In a transcript without capitals, a small letter is no sign that the sentence goes on.
        let began_small = first_letter.is_some_and(char::is_lowercase);
        if !is_short_form(word, rest) && (began_small || !rest.starts_with(char::is_lowercase)) {
            return if closed.is_some() { text.len() - rest.len() } else { end };
        }
    }
    end
}

/// Whether a word is such as "Dr.", "U.S." or "J.", given the text after it.
fn is_short_form(word: &str, rest: &str) -> bool {
    let Some(stem) = word.trim_start_matches(|letter: char| !letter.is_alphanumeric()).strip_suffix('.') else {
        return false;
    };
    let is_letter = |part: &str| part.chars().count() == 1 && part.starts_with(char::is_alphabetic);
    let is_among = |list: &str| list.split(' ').any(|form| form.eq_ignore_ascii_case(stem));
    // As the z. of "z. B.".
    let has_second_half = rest.chars().nth(1) == Some('.');
    (is_letter(stem) && (has_second_half || (stem != "I" && stem.starts_with(char::is_uppercase))))
        || (stem.contains('.') && stem.split('.').all(is_letter))
        || is_among(SHORT_FORMS)
        || (is_among(BEFORE_NUMBERS) && rest.starts_with(|first: char| first.is_ascii_digit()))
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
            "She said, “Dr. Oak is in.” |See Fig. 3 (cf. Smith). |I ate a fig. |Then I said no. |Fine.",
            "Es gibt z. B. Äpfel. |Er rief: „Halt!“ |»Nein«, sagte sie. |»Doch.« |Gut.",
            "Il a dit : « Viens. » |Elle est venue. |« Où ? » dit-elle.",
            "他说：“好。”|“对！？”|彼は「はい。」|次。",
        ] {
            assert_eq!(Vec::from_iter(sentences(&marked.replace('|', ""))).join("|"), marked);
        }
    }
}
