//! The answer is the method's boundaries with the decisions laid over them, wherever it is given.

use std::collections::BTreeSet;

use crowdseg::{Cell, FigureOptions, File, LabelFormat, Method, Product, Results};
use crowdseg_formats::Choices;

use super::{corpus_of, places, results_of, samples};

type Places = BTreeSet<(String, u32)>;

/// From `sites` alone: a method's own boundaries, and those with the decisions laid over them.
fn expected(results: &Results, method: Method) -> (Places, Places) {
    let sites = results.table("sites").unwrap();
    let own = places(&sites, Some(method.name()));
    let decision = sites.column("decision").unwrap();
    let decided = sites.select_rows((0..sites.len()).filter(|&at| sites.row(at)[decision] != Cell::Empty).collect());
    let answer = &(&own - &places(&decided, None)) | &places(&decided, Some("decision"));
    (own, answer)
}

fn marks_in(files: &[File], annotator: &str) -> Places {
    let corpus = corpus_of(files, &Choices::default());
    assert_eq!(corpus.names(), [annotator]);
    let marks =
        corpus.conversations.iter().flat_map(|one| one.annotations[0].marks.iter().map(move |site| (one, site)));
    marks.map(|(conversation, site)| (conversation.name.clone(), site + 1)).collect()
}

/// Each N of "N boundaries" in `text` that follows one of `leads`.
fn counts<'a>(text: &'a str, leads: &'a [&str]) -> impl Iterator<Item = usize> + 'a {
    text.match_indices(" boundar").filter_map(move |(end, _)| {
        let before = text[..end].trim_end_matches(|it: char| it.is_ascii_digit());
        leads.iter().any(|lead| before.ends_with(lead)).then(|| text[before.len()..end].parse().ok())?
    })
}

#[test]
fn every_table_figure_and_export_of_the_boundaries_gives_what_was_decided() {
    let mut overruled = [0, 0];
    for sample in samples(8) {
        for method in [Method::Consensus, Method::Final, Method::Majority] {
            let results = results_of(&sample.project).with_method(method);
            let (own, answer) = expected(&results, method);
            overruled[0] += own.difference(&answer).count();
            overruled[1] += answer.difference(&own).count();

            assert_eq!(places(&results.table("boundaries").unwrap(), Some("boundary")), answer);
            for format in [LabelFormat::Long, LabelFormat::Wide, LabelFormat::Segments, LabelFormat::Segeval] {
                let exported = |product| marks_in(&results.export(product, method).unwrap(), method.name());
                assert_eq!(exported(Product::Labels(format)), answer, "{format:?}");
                assert_eq!(exported(Product::OwnLabels(format)), own, "{format:?}");
            }
            for name in results.conversations() {
                let here = Vec::from_iter(answer.iter().filter(|place| place.0 == name).map(|place| place.1));
                assert_eq!(results.boundaries(name, method).unwrap(), here);
                let mut options = FigureOptions::default();
                options.method = method;
                options.conversation = Some(name.into());
                let drawn = results.figure("posteriors", &options).unwrap().table;
                if let Some(column) = drawn.column("answer") {
                    let rows = drawn.rows().filter(|row| row[column].number() == Some(1.0));
                    assert_eq!(Vec::from_iter(rows.map(|row| row[0].number().unwrap() as u32)), here);
                }
            }
            let paragraph =
                String::from_utf8(results.export(Product::Methods, method).unwrap().remove(0).bytes).unwrap();
            let last_count = |of_condition| counts(of_condition, &[" gave ", " which left "]).last();
            let stated: usize = paragraph.split("\n\n").filter_map(last_count).sum();
            assert_eq!(stated, answer.len(), "{paragraph}");
        }
    }
    assert!(overruled[0] > 20 && overruled[1] > 20, "{overruled:?}");
}

#[test]
fn so_do_the_headline_and_the_consensuss_own_table_and_figure() {
    for sample in samples(8) {
        let results = results_of(&sample.project);
        let (_, answer) = expected(&results, Method::Consensus);
        assert_eq!(places(&results.table("consensus").unwrap(), None), answer);
        let strips = results.figure("consensus", &FigureOptions::default()).unwrap().table;
        assert_eq!(places(&crowdseg_analysis::tables::rows_where(&strips, "method", "consensus"), None), answer);
        let conditions = results.table("condition_summary").unwrap();
        let column = conditions.column("boundaries").unwrap();
        let passes = sample.project.corpus.conversations.iter().filter(|one| !one.conditions.is_empty());
        let in_passes = passes.map(|one| answer.iter().filter(|place| place.0 == one.name).count() as f64);
        assert_eq!(conditions.rows().filter_map(|row| row[column].number()).sum::<f64>(), in_passes.sum::<f64>());
        let summary = results.summary();
        let headlines = summary.findings().flat_map(|finding| counts(finding, &["consensus has ", "consensus lists "]));
        assert_eq!(headlines.sum::<usize>(), answer.len(), "{summary}");
    }
}
