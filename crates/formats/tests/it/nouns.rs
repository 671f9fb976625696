//! The user's words for an item and a unit.

use crate::support::guess;

fn nouns(name: &str, text: &str) -> String {
    let import = guess(&[(name, text)]);
    assert_eq!(import.refusals, []);
    format!("{} {}", import.corpus.nouns.item, import.corpus.nouns.unit)
}

fn long(heading: &str, item: &str) -> String {
    let rows =
        ["ann", "bob"].map(|who| String::from_iter((1..=4).map(|at| format!("{item},{who},{at},{}\n", 1 - at % 2))));
    format!("{heading}\n{}", rows.concat())
}

#[test]
fn headings_come_first_then_the_names_of_items_and_of_files() {
    assert_eq!(nouns("songs.csv", &long("Story_ID,annotator,Sentence,label", "film1")), "story sentence");
    assert_eq!(nouns("songs.csv", &long("conversation,annotator,utterance,label", "film1")), "film utterance");
    assert_eq!(nouns("songs.csv", &long("conversation,annotator,utterance,label", "x")), "song utterance");
    assert_eq!(nouns("history.csv", &long("conversation,annotator,utterance,label", "x")), "conversation utterance");
}

#[test]
fn the_text_shows_words_and_sentences_but_not_in_a_script_without_spaces() {
    let wide = |lines: [&str; 3]| format!("text,ann,bob\n{},0,1\n{},1,1\n{},0,0\n", lines[0], lines[1], lines[2]);
    assert_eq!(nouns("x.csv", &wide(["It", "rained", "today."])), "item word");
    assert_eq!(nouns("x.csv", &wide(["It rained.", "We left!", "Did you?"])), "item sentence");
    assert_eq!(nouns("x.csv", &wide(["雨が降った。", "家に帰った。", "寝た。"])), "item sentence");
    assert_eq!(nouns("x.csv", &wide(["and then", "we left", "you know"])), "item unit");
}

#[test]
fn a_film_under_two_conditions_is_counted_once() {
    let rows = ["coarse", "fine"]
        .map(|grain| String::from_iter(["p1", "p2"].map(|who| format!("a,{who},{grain},4.5\na,{who},{grain},9.2\n"))));
    let summary = guess(&[("x.csv", &format!("movie,participant,grain,time\n{}", rows.concat()))]).summary();
    assert!(summary.starts_with("1 movie in 2 conditions, 2 annotators"), "{summary}");
}
