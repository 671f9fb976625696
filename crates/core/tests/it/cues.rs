use crowdseg_core::cues::{
    CueList, Evaluation, Link, Proposals, Segmenter, clauses, leading_pause, pause_before, pause_curve,
};
use crowdseg_core::{Conversation, NounPhrase, Utterance};

use crate::agreement::drawn;

fn spoken(rows: &[&str], texts: &[&str]) -> Conversation {
    let mut conversation = drawn(rows);
    conversation.transcript = vec![Utterance::default(); texts.len()];
    conversation.transcript.iter_mut().zip(texts).for_each(|(utterance, text)| utterance.text = text.to_string());
    conversation
}

/// Rows of clause, utterance, words, referent and related referent.
fn coding(rows: &[(u32, u32, &str, &str, &str)]) -> Vec<NounPhrase> {
    let phrase = |&(clause, utterance, text, referent, related): &(u32, u32, &str, &str, &str)| {
        let mut phrase = NounPhrase::default();
        (phrase.clause, phrase.utterance) = (clause.to_string(), utterance);
        (phrase.text, phrase.referent) = (text.into(), referent.into());
        phrase.related = related.split_whitespace().map(Into::into).collect();
        phrase
    };
    rows.iter().map(phrase).collect()
}

#[test]
fn a_pause_is_the_first_number_of_the_leading_brackets() {
    for (text, pause) in [
        ("[.35] so", Some(0.35)),
        (" [.35+ and [.5]] one", Some(0.35)),
        ("[2.9[.9] A-nd]", Some(2.9)),
        ("[laughter] [1,5] ja", Some(1.5)),
        ("[250ms] yes", Some(0.25)),
        ("[laughter] 3 boys", None),
        ("[S1] [00:01:02] hello", None),
        ("he [.3] left", None),
        ("[inf] [...] ]] [", None),
    ] {
        assert_eq!(leading_pause(text), pause, "{text}");
    }
}

#[test]
fn a_stated_pause_comes_before_a_bracket_and_a_bracket_before_a_gap() {
    let mut transcript = spoken(&["000"], &["a", "b", "[.5] c", "[.5] d"]).transcript;
    transcript.iter_mut().for_each(|utterance| (utterance.start, utterance.end) = (Some(1.3), Some(1.0)));
    transcript[3].pause = Some(2.0);
    assert_eq!(
        [0, 1, 2, 3, 4].map(|index| pause_before(&transcript, index)),
        [None, Some(0.3), Some(0.5), Some(2.0), None]
    );
}

#[test]
fn a_cue_is_the_first_word_however_it_is_written() {
    let cues = CueList::default();
    for (text, cue) in [
        ("[2.9 [.9] A-nd um [.25]] she", Some("and")),
        ("[.35+ and [.35]] one", Some("and")),
        ("[1.0 [.5] U-h] so", None),
        ("... “Well,I", Some("well")),
        ("- O.K.", Some("ok")),
        ("so--so", Some("so")),
        ("We'll go", None),
        ("we’ll go", None),
        ("so-called", None),
        ("20 and more", None),
        ("", None),
    ] {
        assert_eq!(cues.opening(text), cue, "{text}");
    }
    let own = CueList::parse("By the way\nÉcoute; by,,");
    assert_eq!(own.to_string(), "by, by the way, écoute");
    assert_eq!(
        ["by [.2] the way, no", "ÉCOUTE!", "and"].map(|text| own.opening(text)),
        [Some("by the way"), Some("écoute"), None]
    );
}

#[test]
fn each_clause_is_linked_by_the_first_test_that_holds() {
    let mut conversation = drawn(&["0000000"]);
    conversation.noun_phrases = coding(&[
        (1, 0, "a baker", "baker", ""),
        (1, 0, "a van", "van", ""),
        (2, 1, "the van", "van", ""),
        (3, 2, "a wheel", "wheel", "van"),
        (4, 3, "She's", "baker", ""),
        (5, 4, "her van", "van", ""),
        (6, 5, "she", "baker", ""),
        (7, 5, "", "", ""),
        (8, 6, "", "", ""),
        (9, 7, "rain", "rain", ""),
        (10, 7, "a cat", "cat", ""),
    ]);
    let (found, rows) = (clauses(&conversation), &conversation.noun_phrases);
    let linked = [Link::First, Link::Coreference(&rows[2]), Link::Inference(&rows[3], "van"), Link::Pronoun(&rows[4])];
    assert_eq!(found.iter().map(|clause| clause.link).take(4).collect::<Vec<_>>(), linked);
    let boundaries: Vec<_> = found.iter().map(|clause| clause.boundary).skip(4).collect();
    assert_eq!(boundaries, [Some(3), Some(4), Some(5), Some(5), Some(6), None]);
    let proposals = Proposals::of(&conversation, &CueList::default(), Some(0.0));
    assert_eq!(proposals.iter().collect::<Vec<_>>(), [(Segmenter::NounPhrase, &[3, 4, 5, 6][..])]);
}

#[test]
fn segmenters_are_combined_and_scored_on_judged_sites() {
    let conversation = spoken(&["1010.", "1000.", "1100."], &["a", "[.9] so", "and", "[.2] b", "c", "[.5] d"]);
    let proposals = Proposals::of(&conversation, &CueList::default(), Some(0.0));
    let sets: Vec<&[u32]> = proposals.iter().map(|(_, boundaries)| boundaries).collect();
    assert_eq!(sets, [&[0, 1][..], &[0, 2, 4], &[0, 1, 2, 4], &[0], &[0]]);
    assert_eq!(
        Proposals::of(&conversation, &CueList::default(), Some(0.2)).boundaries(Segmenter::Pause),
        Some(&[0, 4][..])
    );

    let evaluation = Evaluation::of(&conversation, &proposals, &[0]);
    assert_eq!(evaluation.rates[1], (Some(Segmenter::Pause), [1.0, 0.5, 1.0 / 3.0, 0.25].map(Some)));
    assert_eq!(evaluation.rates[5].1[..2], [Some(1.0), Some(2.0 / 3.0)]);
    let people = evaluation.strengths.iter().filter(|(who, _)| who.is_none()).map(|(_, one)| (one.sites, one.recall));
    assert_eq!(people.collect::<Vec<_>>(), [(2, Some(1.0 / 3.0)), (0, None), (1, Some(1.0))]);

    let curve = pause_curve([(&conversation, &[0][..])]);
    let points: Vec<_> = curve.iter().map(|point| (point.minimum, point.confusion.precision())).collect();
    assert_eq!(points, [(0.0, Some(0.5)), (0.2, Some(1.0))]);
}
