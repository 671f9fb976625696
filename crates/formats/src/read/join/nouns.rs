//! The user's own words for an item and a unit, from headings, names and the text.

use crowdseg_core::{Corpus, Noun, Nouns, Utterance};

use crate::Role;
use crate::read::parsed::ParsedFile;
use crate::read::words;

/// So many utterances are enough to tell words and sentences from anything else.
const MOST_LOOKED_AT: usize = 2000;

/// The long table's own headings say little, since every export has them. So they come last.
pub(crate) fn nouns(corpus: &Corpus, parsed_files: &[ParsedFile], base: &Corpus) -> Nouns {
    if !base.conversations.is_empty() || base.nouns != Nouns::default() {
        return base.nouns;
    }
    let files = || parsed_files.iter().filter(|parsed| parsed.is_read()).map(|parsed| &parsed.report);
    let headed = |roles: &[Role], nouns: &[Noun]| -> Vec<Noun> {
        let columns = files().flat_map(|file| &file.columns).filter(|column| roles.contains(&column.role));
        columns.filter_map(|column| mentioned(&column.name, nouns)).collect()
    };
    let items = headed(&[Role::Conversation], Noun::ITEMS);
    let units = headed(&[Role::Utterance, Role::UtteranceName], Noun::UNITS);
    let said = corpus.conversations.iter().flat_map(|one| &one.transcript).filter(|said| !said.text.is_empty());
    let said = Vec::from_iter(said.take(MOST_LOOKED_AT));
    let is_spoken = said.iter().any(|said| !said.speaker.is_empty());
    let is_timed = corpus.conversations.iter().all(|one| one.timeline.is_some());

    let item = (items.iter().copied().find(|&noun| noun != Noun::CONVERSATION))
        .or_else(|| in_all(corpus.conversations.iter().map(|one| one.name.as_str())))
        .or_else(|| in_all(files().map(|file| file.name.as_str())));
    let unit = (units.iter().copied().find(|&noun| noun != Noun::UTTERANCE)).or_else(|| kind_of_text(&said, is_spoken));
    let has_papers_words = is_spoken || !items.is_empty() || !units.is_empty();
    Nouns {
        item: item.unwrap_or(match (is_timed, has_papers_words) {
            (true, _) => Noun::RECORDING,
            (false, true) => Noun::CONVERSATION,
            (false, false) => Noun::ITEM,
        }),
        unit: unit.unwrap_or(if has_papers_words { Noun::UTTERANCE } else { Noun::UNIT }),
    }
}

fn mentioned(name: &str, nouns: &[Noun]) -> Option<Noun> {
    words::split(name).iter().find_map(|word| Noun::among(nouns, word.trim_end_matches(char::is_numeric)))
}

/// The item that every one of some names mentions, such as `story11` and `story12`.
fn in_all<'a>(mut names: impl Iterator<Item = &'a str>) -> Option<Noun> {
    let noun = mentioned(names.next()?, Noun::ITEMS)?;
    names.all(|name| mentioned(name, &[noun]).is_some()).then_some(noun)
}

/// Word or sentence, where nine in ten utterances are one.
fn kind_of_text(said: &[&Utterance], is_spoken: bool) -> Option<Noun> {
    let nearly_all =
        |is_one: fn(&str) -> bool| 10 * said.iter().filter(|said| is_one(&said.text)).count() > 9 * said.len();
    // A script without spaces has whole sentences that look like one word.
    let is_word = |text: &str| !text.contains(' ') && text.chars().all(|letter| letter < '\u{0e00}' || letter == '’');
    let is_sentence = |text: &str| {
        text.trim_end_matches(['"', '”', '’', '\'']).ends_with(['.', '!', '?', '。'])
            && crate::sentences(text).count() <= 2
    };
    if nearly_all(is_word) {
        Some(Noun::WORD)
    } else {
        (!is_spoken && nearly_all(is_sentence)).then_some(Noun::SENTENCE)
    }
}
