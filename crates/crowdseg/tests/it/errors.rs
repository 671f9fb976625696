//! Whatever would be a panic or a nonsense further down is an error here.

use std::io::Read;

use crowdseg::{Annotation, Conversation, Corpus, Error, FigureOptions, Method, Reader, Study};

fn talk() -> Conversation {
    Conversation::new("talk", 10, vec![Annotation::complete("a", 9, [3, 6]), Annotation::complete("b", 9, [3])])
}

#[track_caller]
fn assert_says<T>(result: Result<T, Error>, words: &str) {
    let message = result.err().unwrap().to_string();
    assert!(message.contains(words), "{message}");
}

#[test]
fn an_unsound_corpus_or_setting_is_refused() {
    let mut outside = talk();
    outside.annotations[0].marks.push(99);
    assert_says(Study::new(Corpus::new([outside])), "the labels of 'a' are out of order or lie outside");
    assert_says(Study::new(Corpus::default()).unwrap().analyse(), "no annotator's labels");

    let mut study = Study::new(Corpus::new([talk()])).unwrap();
    study.settings_mut().em.pseudo_count = f64::NAN;
    assert_says(study.analyse(), "pseudo-count must be between");
    assert_says(study.project_file(), "pseudo-count must be between");
}

#[test]
fn a_wrong_name_is_answered_with_the_right_ones() {
    let mut study = Study::new(Corpus::new([talk()])).unwrap();
    assert_says(study.leave_out("c"), "no annotator is named 'c'. They are a and b.");
    let results = study.analyse().unwrap();
    assert_says(results.boundaries("chat", Method::Final), "They are talk.");
    assert_says(results.table("site"), "no table is named 'site'");

    let mut options = FigureOptions::default();
    assert_says(results.figure("pie", &options), "They are posteriors, intervals");
    assert_says(results.figure("reference", &options), "nothing to draw");
    options.conversation = Some("talk".into());
    assert_says(results.figure("splits", &options), "shows all the data");
    options.width = 0;
    assert_says(results.figure("posteriors", &options), "260 to 10000 pixels");
}

#[test]
fn an_undefined_method_says_so() {
    // The ID HMM needs a segment of two utterances or more.
    let early = [Annotation::complete("a", 5, [0]), Annotation::complete("b", 5, [0, 1])];
    let results = Study::new(Corpus::new([Conversation::new("c", 6, early.into())])).unwrap().analyse().unwrap();
    assert_says(results.boundaries("c", Method::IdHmm), "ID HMM is not defined for 'c'");
}

#[test]
fn files_are_read_whole_or_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let project = Study::new(Corpus::new([talk()])).unwrap().project_file().unwrap();
    std::fs::write(folder.path().join("work.crowdseg"), project).unwrap();
    assert_eq!(Study::read([folder.path()]).unwrap().annotators(), ["a", "b"]);
    assert_says(Study::read([folder.path().join("gone.csv")]), "gone.csv");

    let mut reader = Reader::default();
    reader.add_path(folder.path()).unwrap();
    reader.add("empty.csv", std::io::empty()).unwrap();
    assert_says(reader.read(), "empty.csv: the file is empty");
    assert_eq!(reader.read_skipping_bad().unwrap().refusals().len(), 1);
    assert_says(reader.add("endless.csv", b"a,b\n".chain(std::io::repeat(b'0'))), "endless.csv: more than the limit");
}

#[test]
fn a_rule_of_exclusion_needs_known_flags_and_must_leave_somebody() {
    let mut study = Study::new(Corpus::new([talk()])).unwrap();
    assert_says(study.exclude(&["lazy"], None), "no flag is named 'lazy'. They are chance, silent");
    assert_says(study.exclude(&[], Some(2.0)), "would leave out every annotator");
    assert!(study.exclude(&["most"], None).unwrap().is_empty());
}
