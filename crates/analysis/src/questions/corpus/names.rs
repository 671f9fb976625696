//! What names give away: one name typed in two ways, and groups.

use std::collections::BTreeMap;

use crowdseg_core::Corpus;

use crate::questions::groups::factor::MOST_GROUPS;

/// Cautions about conversations, and about annotators, whose names differ only as typing does.
pub fn look_alikes(corpus: &Corpus) -> Vec<String> {
    let conversations = corpus.conversations.iter().map(|conversation| conversation.name.as_str()).collect();
    let cautions = [
        caution(conversations, &corpus.nouns.item.plural(), "spell them alike in the files"),
        caution(corpus.annotators(), "annotators", "give them one name"),
    ];
    cautions.into_iter().flatten().collect()
}

/// The groups that names such as e1, e2, n1 and n2 suggest, each with its stem. Empty unless there are a few, and they hold nearly everyone.
pub fn by_stem(names: &[&str]) -> Vec<(String, Vec<String>)> {
    let mut groups = BTreeMap::<&str, Vec<String>>::new();
    for &name in names {
        let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        if stem != name {
            groups.entry(stem.trim_end_matches([' ', '_', '-', '.'])).or_default().push(name.into());
        }
    }
    groups.retain(|stem, members| !stem.is_empty() && members.len() > 1);
    let held: usize = groups.values().map(Vec::len).sum();
    let is_a_scheme = (2..=MOST_GROUPS).contains(&groups.len()) && 5 * held >= 4 * names.len();
    groups.into_iter().filter(|_| is_a_scheme).map(|(stem, members)| (stem.into(), members)).collect()
}

fn caution(names: Vec<&str>, kind: &str, remedy: &str) -> Option<String> {
    let mut outlined: Vec<_> = names.into_iter().map(|name| (outline(name), name)).collect();
    outlined.sort();
    let mut groups = outlined.chunk_by(|one, other| one.0 == other.0).filter(|group| group.len() > 1);
    let first = groups.next()?;
    let others = if groups.next().is_some() { ", as are other such pairs" } else { "" };
    Some(format!(
        "'{}' and '{}' are taken as different {kind}{others}. If they are one, {remedy}.",
        first[0].1, first[1].1
    ))
}

/// A name without its case, its kind of spaces, a final stop, the width of its letters, and how accents are encoded.
fn outline(name: &str) -> String {
    const ACCENTED: char = '\u{fffd}';
    let mut outline = String::new();
    for letter in name.trim_end_matches('.').chars().flat_map(char::to_lowercase) {
        match letter {
            '\u{300}'..='\u{36f}' => {
                outline.pop();
                outline.push(ACCENTED);
            }
            'à'..='ɏ' => outline.push(ACCENTED),
            '！'..='～' => outline.extend(char::from_u32(u32::from(letter) - u32::from('！') + u32::from('!'))),
            _ if letter.is_whitespace() || letter == '_' => outline.extend((!outline.ends_with(' ')).then_some(' ')),
            _ => outline.push(letter),
        }
    }
    outline
}

#[cfg(test)]
mod tests {
    use crowdseg_core::{Annotation, Conversation};

    use super::*;

    fn cautions(conversations: &[&str], annotators: &[&str]) -> Vec<String> {
        let crowd = || annotators.iter().map(|&name| Annotation::complete(name, 1, [])).collect();
        look_alikes(&Corpus::new(conversations.iter().map(|&name| Conversation::new(name, 2, crowd()))))
    }

    #[test]
    fn only_slips_of_typing_are_pointed_out() {
        for slip in ["CAFÉ 1", "cafe\u{301} 1", "café\u{a0}1", "café  1", "café_1", "café 1.", "ｃａｆé 1"] {
            assert_eq!(cautions(&["café 1", slip], &["café 1", slip]).len(), 2, "{slip}");
        }
        assert_eq!(cautions(&["1.1", "11", "1-1", "甲", "乙"], &["A", "A+", "a1", "a 1"]), [""; 0]);
        assert_eq!(
            cautions(&["c"], &["r1", "R1"]),
            ["'R1' and 'r1' are taken as different annotators. If they are one, give them one name."]
        );
    }
}
