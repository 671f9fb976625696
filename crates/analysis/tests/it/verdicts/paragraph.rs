//! The paragraph that people paste into their papers.

use std::collections::BTreeSet;

use crowdseg_analysis::export::{Product, Provenance, Request};
use crowdseg_analysis::project::exclusion::{Flag, Rule};
use crowdseg_analysis::questions::people::standings;
use crowdseg_analysis::{Method, Project};

use super::*;
use crate::studies::{example, grouped};

fn paragraphs_by(project: &Project, method: Method) -> String {
    let request = Request::new(Product::Methods, method, Provenance::of(project));
    String::from_utf8(request.fill(&project.analysis(), Vec::new(), &mut |_| ()).unwrap().remove(0).bytes).unwrap()
}

fn paragraphs(project: &Project) -> String {
    paragraphs_by(project, Method::Consensus)
}

fn results(text: &str) -> &str {
    text.split("\n\nResults\n").nth(1).unwrap().split("\n\nReferences\n").next().unwrap()
}

#[test]
fn every_number_of_the_results_is_in_a_table() {
    const TABLES: [&str; 9] = [
        "summary",
        "methods",
        "agreement_summary",
        "group_summary",
        "condition_summary",
        "group_tests",
        "nesting",
        "systems",
        "system_differences",
    ];
    let project = example();
    let analysis = project.analysis();
    let mut known = BTreeSet::from(["95", "0.001"].map(String::from));
    for table in TABLES.map(|name| crate::computed(&analysis, name)) {
        for value in table.rows().flatten().filter_map(|cell| cell.number()).map(f64::abs) {
            known.extend([0, 2, 3].map(|places| format!("{value:.places$}")));
            known.insert(format!("{:.1}", 100.0 * value));
        }
    }
    for table in ["density_peaks", "group_places"].map(|name| crate::computed(&analysis, name)) {
        known.extend(
            analysis
                .condition_labels()
                .iter()
                .map(|&label| table.rows().filter(|row| row[0] == label.into()).count().to_string()),
        );
    }
    let text = paragraphs(&project);
    let words = results(&text)
        .split([' ', '\n'])
        .map(|word| word.trim_start_matches(['(', '−']).trim_end_matches([')', ',', '.', ';', '%']));
    let numbers = words.filter(|word| word.parse::<f64>().is_ok_and(|number| !(1900.0..2100.0).contains(&number)));
    let numbers =
        Vec::from_iter(numbers.map(|word| if word.starts_with('.') { format!("0{word}") } else { word.into() }));
    assert!(numbers.len() > 100);
    assert_eq!(Vec::from_iter(numbers.iter().filter(|number| !known.contains(*number))), [""; 0]);
    assert!(text.contains(&format!(
        "made 2,{} marks",
        crate::table_values::table(&analysis, "corpus")[0].number("marks") - 2000.0
    )));
}

#[test]
fn it_is_in_the_past_tense_names_nobody_and_has_the_cautions_under_any_method() {
    let project = example();
    for method in [Method::Consensus, Method::Majority, Method::Final] {
        let text = paragraphs_by(&project, method);
        let words = BTreeSet::from_iter(
            text.split("\n\nReferences").next().unwrap().split(|letter: char| !letter.is_alphanumeric()),
        );
        assert!(["is", "are", "has", "have", "does", "differs"].iter().all(|verb| !words.contains(verb)), "{text}");
        assert!(project.corpus.annotators().iter().all(|name| !words.contains(name)));
        assert_eq!(results(&text).matches("1 matched the others no better than chance").count(), 2);
        for stated in ["in 6 films", "(SD 1 s)", "within 2 s", "With grain coarse,", "With grain fine,", "Kurby, C. A."]
        {
            assert!(text.contains(stated), "{stated}");
        }
    }
}

#[test]
fn a_duration_that_was_only_guessed_is_said_to_be() {
    let ending = |duration: f64| {
        let timeline = Timeline::new(duration, 1.0);
        let mut film = Conversation::new("film", timeline.bins(), vec![timeline.annotation("a", [4.0, 20.5])]);
        film.timeline = Some(timeline);
        paragraphs(&Project::new(Corpus::new([film]))).contains("no duration was given")
    };
    assert_eq!([ending(20.5), ending(30.0)], [true, false]);
}

#[test]
fn each_rule_is_stated_with_its_count_for_as_long_as_it_holds() {
    let mut project = example();
    let exclude = |project: &mut Project, rule: Rule| {
        let analysis = project.analysis();
        analysis.compute(Stage::People, &mut |_| ());
        project.exclude(&rule, &standings::named(&analysis).unwrap())
    };
    assert!(
        exclude(&mut project, Rule { least_index: Some(1.0), ..Rule::default() })
            .unwrap_err()
            .contains("every annotator")
    );
    for flag in [Flag::Chance, Flag::Off] {
        exclude(&mut project, Rule { flags: [flag].into(), least_index: None }).unwrap();
    }
    project.edits.groups.insert("p7".into(), "odd".into());
    let stated = "Of 20 annotators at first, we excluded 1 who marked no better than chance in any condition. Of the 19 annotators \
                  who remained, we then excluded 1 who marked steadily early or late in any condition.";
    let text = paragraphs(&project);
    assert!(text.contains(stated) && text.contains("by 18 annotators") && !text.contains("further"), "{text}");

    let anonymous = project.without_names().to_json();
    assert!(!anonymous.contains("p7") && !anonymous.contains("p12"));
    let mut reopened = Project::from_json("a", anonymous.as_bytes()).unwrap();
    let analysis = project.analysis();
    let stated_in =
        |project: &Project| crowdseg_analysis::export::paragraph(&analysis, Method::Majority, &Provenance::of(project));
    assert!(stated_in(&reopened).contains(stated));
    reopened.edits.roles.pop_first();
    assert_eq!(stated_in(&reopened).matches("excluded").count(), 1);
    reopened.edits.roles.clear();
    assert!(!stated_in(&reopened).contains("excluded"));
}

#[test]
fn noise_and_odd_corpora_give_sentences_that_claim_nothing() {
    let alone = Conversation::new("c", 9, vec![Annotation::complete("a", 8, [3])]);
    let silent = Conversation::new("c", 9, ["a", "b", "c", "d"].map(|name| Annotation::complete(name, 8, [])).into());
    let no_sites = Conversation::new("c", 1, ["a", "b", "c", "d"].map(|name| Annotation::complete(name, 0, [])).into());
    let noise = Conversation::clone(&study(1, [1, 300, 8], |it| it.crowd("g", 6, guessing(0.1))).conversations[0]);
    for mut conversation in [alone, silent, no_sites, noise] {
        conversation.systems.push(Annotation::complete("s", conversation.sites(), []));
        let project = Project::new(grouped(Corpus::new([conversation]), |person| person < 2));
        let text = paragraphs(&project);
        let claims = [
            "NaN",
            "inf",
            "−0.00",
            "-0.00",
            "was higher",
            "was better",
            "s was as good as a person,",
            "coincided more",
            "peaks above",
            "again",
        ];
        assert_eq!(claims.iter().find(|claim| results(&text).replace("against", "").contains(*claim)), None, "{text}");
        let analysis = computed(project.corpus, Stage::People);
        assert!(!standings::second_look(&standings::named(&analysis).unwrap()).contains("All beat"));
    }
}
