use std::sync::Arc;

use crowdseg_analysis::export::Product;
use crowdseg_analysis::questions::answer::why::verdict;
use crowdseg_analysis::{Method, Project};
use crowdseg_formats::{Export, write};

use super::{analysed, file, project, segmented, text};
use crate::computed;

fn reviewed() -> Project {
    let mut work = project([text("<b>one</b>", &["2a 4O 7b", "2a 4O 7c"])]);
    work.annotate("<b>one</b>", 4, "<script>unsure</script>".into());
    work
}

#[test]
fn types_go_out_and_a_tie_stays_empty_until_it_is_chosen() {
    let mut work = reviewed();
    let types = |work: &Project| {
        let segments = file(work, Product::Labels(Export::Segments));
        Vec::from_iter(segments.lines().map(|line| line.rsplit(',').next().unwrap())).join(" ")
    };
    assert_eq!(types(&work), "type a O ");
    assert!(file(&work, Product::Methods).contains("A tied vote left 1 segment without a type."));
    work.choose_type("<b>one</b>", 4..7, Some("two words".into()));
    assert_eq!(types(&work), "type a O two words");
    let tags = "w1\tB-a\nw2\tI-a\nw3\tO\nw4\tO\nw5\tB-two_words\nw6\tI-two_words\nw7\tI-two_words\n";
    assert_eq!(file(&work, Product::Labels(Export::Conll)), tags);
    assert!(file(&work, Product::OwnLabels(Export::Conll)).ends_with("w5\tB\nw6\tI\nw7\tI\n"));
}

#[test]
fn a_note_on_an_undecided_site_is_in_the_boundaries() {
    let csv = String::from_utf8(write::csv_bytes(&computed(&reviewed().analysis(), "boundaries"))).unwrap();
    assert!(csv.contains("<b>one</b>,5,consensus,0,,0,2,,<script>unsure</script>,w5"), "{csv}");
}

#[test]
fn the_reasons_begin_with_whether_it_is_a_boundary() {
    let mut work = reviewed();
    work.rule("<b>one</b>", 3, Some(false));
    let analysis = analysed(&work);
    for &method in Method::ALL {
        for site in 0..6 {
            let is_boundary = analysis.adjudicated(0, method).unwrap().contains(&site);
            let sentence = verdict(&analysis, 0, method, site);
            assert!(sentence.starts_with(if is_boundary { "A boundary" } else { "No boundary" }), "{sentence}");
            assert!(sentence.to_lowercase().contains(&method.in_sentence().to_lowercase()));
        }
    }
}

#[test]
fn a_reference_goes_out_with_the_decisions_and_is_otherwise_as_it_was() {
    let mut work = project([text("one", &["3 6 9 12"; 4])]);
    Arc::make_mut(&mut work.corpus.conversations[0]).references.push(segmented("gold", "2a 4b 7c 12d"));
    work.rule("one", 3, Some(false));
    work.rule("one", 8, Some(true));
    work.choose_type("one", 9..12, Some("e".into()));
    let tags = file(&work, Product::Corrected("gold".into(), Export::Conll));
    assert_eq!(
        Vec::from_iter(tags.lines().filter(|line| line.contains("B-"))),
        ["w1\tB-a", "w3\tB-c", "w8\tB-d", "w10\tB-e"]
    );
}

#[test]
fn the_report_has_the_worst_place_every_note_and_the_changes_as_text() {
    let own = "10 20 30 40 50 60 70 80";
    let mut work = project([text("<b>one</b>", &[own; 4])]);
    Arc::make_mut(&mut work.corpus.conversations[0]).references.push(segmented("gold", "10 20 30 35 40 50 60 80"));
    (0..12).for_each(|site| work.annotate("<b>one</b>", site, format!("<script>{site}</script>")));
    work.rule("<b>one</b>", 34, Some(false));
    work.settings.threshold = 0.7;
    let report = file(&work, Product::Report);
    let stated = [
        "1 conversation (80 utterances) were marked by 4 annotators",
        "after utterance 35</td><td>Unsupported in the reference</td><td>0 of 4</td><td>…w27 w28 w29 w30 w31 w32 w33 w34 w35 ‖ w36",
        "after utterance 70</td><td>Missed by the reference</td><td>4 of 4",
        "<td>Rejected</td>",
        "We settled 1 of the 2 doubtful places of “gold”.",
        "threshold 0.7",
        "We accepted 0 places and rejected 1 place.",
        "α (Krippendorff, 2004) was 1.00",
    ];
    assert_eq!(stated.iter().find(|part| !report.contains(*part)), None, "{report}");
    assert_eq!([report.matches("&lt;script&gt;").count(), report.matches("<script").count()], [12, 0]);
    assert!(!report.contains("<b>"));
}
