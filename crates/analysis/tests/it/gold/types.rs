use crowdseg_analysis::Project;
use crowdseg_analysis::questions::agreement::types::finding;
use crowdseg_core::agreement::TypeAgreement;
use crowdseg_core::{Annotation, Conversation, Corpus};

use super::{analysed, answer, project, queue, text};
use crate::computed;

#[test]
fn alpha_is_krippendorffs_published_figure() {
    // Krippendorff 2011, "Computing Krippendorff's Alpha-Reliability", example C: nominal α = 0.743.
    let observers = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."];
    let annotation = |(who, values): (usize, &str)| {
        let mut annotation = Annotation::complete(who.to_string(), 11, 0..11);
        annotation.types = (0..).zip(values.chars()).filter(|it| it.1 != '.').map(|(at, it)| (at, it.into())).collect();
        annotation
    };
    let conversation = Conversation::new("c", 12, observers.into_iter().enumerate().map(annotation).collect());
    let all = TypeAgreement::of([&conversation]);
    assert_eq!((format!("{:.3}", all.alpha().unwrap()), all.units, all.agreed), ("0.743".into(), 11, 8));
}

#[test]
fn confusions_count_units_and_one_type_has_no_alpha() {
    let analysis = analysed(&project([text("one", &["4a 10b", "6a 8b 10c"])]));
    let rows = computed(&analysis, "type_confusions");
    let rows = Vec::from_iter(rows.rows().map(|row| format!("{:?} {:?} {}", row[0], row[1], row[2].number().unwrap())));
    let expected = [("a", "b", 2), ("b", "c", 2), ("a", "a", 4), ("b", "b", 2)];
    assert_eq!(rows, expected.map(|(one, other, units)| format!("Text({one:?}) Text({other:?}) {units}")));
    assert!(
        finding(&analysis).unwrap().contains("of the 10 utterances that two or more annotators gave a type, 60% had")
    );
    assert_eq!(finding(&analysed(&project([text("one", &["4a 10a", "4a 10a"])]))), None);
}

#[test]
fn a_larger_crowd_is_asked_only_about_tied_types() {
    let work = project([text("one", &["6a 12b 20c", "6a 12b 20c", "6a 12c 20c", "6b 12c 20c"])]);
    assert_eq!(answer(&work, 0), "6a 12 20c");
    let entries = queue(&analysed(&work)).entries;
    assert_eq!(Vec::from_iter(entries.iter().filter(|it| it.is_of_type()).map(|it| it.ends())), [[6, 11]]);
}

#[test]
fn a_chosen_type_outlives_moved_and_added_boundaries_and_waits_for_its_text() {
    let mut work = project([text("one", &["6a 16b 24c", "6a 16b 24c"])]);
    work.choose_type("one", 6..16, Some("x".into()));
    for (site, is_boundary) in [(15, false), (16, true), (9, true)] {
        work.rule("one", site, Some(is_boundary));
    }
    assert_eq!(answer(&work, 0), "6a 10x 17x 24c");
    work.choose_type("one", 6..10, Some("y".into()));
    let mut reopened = Project::from_json("p", work.to_json().as_bytes()).unwrap();
    assert_eq!(answer(&reopened, 0), "6a 10y 17x 24c");
    assert_eq!(answer(&work.without_names(), 0), "6a 10y 17x 24c");
    assert_eq!(answer(&work.without_text(), 0), "6Type 1 10Type 5 17Type 4 24Type 3");

    reopened.replace_corpus(Corpus::default());
    assert_eq!(reopened.waiting()[0].text, "one is not in the files: 3 decisions and 2 chosen types");
    let mut discarded = reopened.clone();
    discarded.discard(&reopened.waiting()[0]);
    assert_eq!(discarded.reviewed_sites(), 0);
    reopened.replace_corpus(work.corpus.clone());
    reopened.replace_corpus(Corpus::new([text("renamed", &["6a 16b 24c", "6a 16b 24c"])]));
    reopened.choose_type("renamed", 6..10, None);
    assert_eq!(answer(&reopened, 0), "6a 10b 17b 24c");
}

#[test]
fn version_3_opens_whole() {
    let stored = include_str!("../../projects/version-3.crowdseg");
    let work = Project::from_json("p", stored.as_bytes()).unwrap();
    crate::project::assert_written_whole(&work, stored);
    assert_eq!((answer(&work, 0), work.settings.reaction_seconds), ("9intro 21bridge 30chorus".into(), 1.0));
}
