//! The referential noun-phrase algorithm: Figure 5 of Passonneau & Litman.

use std::collections::BTreeSet;

use super::words::words;
use crate::{Conversation, NounPhrase};

const PRONOUNS: &str =
    "he him his himself she her hers herself it its itself they them their theirs themselves themself";

/// The first test that tied a clause to its segment, with the phrase that passed it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Link<'a> {
    /// It is the first clause.
    First,
    /// The phrase's referent is in the clause before.
    Coreference(&'a NounPhrase),
    /// The phrase is inferable from this referent of the clause before.
    Inference(&'a NounPhrase, &'a str),
    /// The phrase is a third-person definite pronoun whose referent is in the current segment.
    Pronoun(&'a NounPhrase),
    /// No test held, so the clause opens a segment.
    None,
}

/// What the algorithm made of one clause.
#[derive(Clone, Debug, PartialEq)]
pub struct Clause<'a> {
    /// Its rows in the coding: at least one.
    pub phrases: &'a [NounPhrase],
    pub utterance: u32,
    /// The site that stands for its start, if the conversation has that site.
    pub site: Option<u32>,
    /// Which test held.
    pub link: Link<'a>,
    /// That site, if the clause opens a segment.
    pub boundary: Option<u32>,
}

/// Runs the algorithm on a conversation's coding.
pub fn clauses(conversation: &Conversation) -> Vec<Clause<'_>> {
    let mut clauses: Vec<Clause> = Vec::new();
    let mut previous = BTreeSet::new();
    let mut segment = BTreeSet::new();
    for phrases in conversation.noun_phrases.chunk_by(|one, next| one.clause == next.clause) {
        let utterance = phrases.iter().map(|phrase| phrase.utterance).min().unwrap_or(0);
        let link = if clauses.is_empty() { Link::First } else { link(phrases, &previous, &segment) };
        // A clause that starts inside an utterance has its boundary moved to that utterance's end (Figure 4).
        let site = clauses.last().and_then(|before| {
            let starts_inside = before.phrases.iter().any(|phrase| phrase.utterance == utterance);
            utterance.checked_sub(u32::from(!starts_inside)).filter(|&site| site < conversation.sites())
        });
        if link == Link::None {
            segment.clear();
        }
        previous = phrases.iter().map(|phrase| phrase.referent.as_str()).filter(|name| !name.is_empty()).collect();
        segment.extend(&previous);
        clauses.push(Clause { phrases, utterance, site, link, boundary: site.filter(|_| link == Link::None) });
    }
    clauses
}

fn link<'a>(phrases: &'a [NounPhrase], previous: &BTreeSet<&str>, segment: &BTreeSet<&str>) -> Link<'a> {
    let coreference = phrases.iter().find(|phrase| previous.contains(phrase.referent.as_str())).map(Link::Coreference);
    let inference = |phrase: &'a NounPhrase| {
        phrase
            .related
            .iter()
            .find(|source| previous.contains(source.as_str()))
            .map(|source| Link::Inference(phrase, source))
    };
    let pronoun = |phrase: &&NounPhrase| segment.contains(phrase.referent.as_str()) && is_pronoun(phrase);
    coreference
        .or_else(|| phrases.iter().find_map(inference))
        .or_else(|| phrases.iter().find(pronoun).map(Link::Pronoun))
        .unwrap_or(Link::None)
}

/// The whole phrase must be the pronoun: "his pears" refers to pears.
pub fn is_pronoun(phrase: &NounPhrase) -> bool {
    phrase.pronoun.unwrap_or_else(|| match &words(&phrase.text).take(2).collect::<Vec<_>>()[..] {
        [word] => PRONOUNS.split(' ').any(|pronoun| word.split('\'').next() == Some(pronoun)),
        _ => false,
    })
}
