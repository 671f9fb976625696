//! The Overview's sentences against the tables that they sum up.

use crowdseg_analysis::questions::answer::consensus::{Answer, answer};
use crowdseg_analysis::questions::people::{scores, standings};
use crowdseg_analysis::{Method, Scope, export, tables};
use crowdseg_core::Noun;
use crowdseg_core::score::Confusion;
use crowdseg_formats::Cell;

use super::*;

fn told(analysis: &Analysis) -> Answer {
    answer(&Scope::whole(analysis, Method::Consensus)).unwrap()
}

fn column(analysis: &Analysis, table: &str, name: &str) -> Vec<f64> {
    let table = tables::find(table).unwrap().build(&Scope::whole(analysis, Method::Consensus));
    table.select_columns(&[name]).rows().map(|row| row[0].number().unwrap()).collect()
}

#[test]
fn the_answer_counts_what_the_table_of_boundaries_holds() {
    let analysis = computed(study(1, [3, 300, 20], |it| it.crowd("p", 5, noticing(0.6))), Stage::Consensus);
    let repeats = column(&analysis, "consensus", "repeat");
    let (all, sure) = (repeats.len(), repeats.iter().filter(|&&repeat| repeat >= 0.9).count());
    let Answer { headline, repeat, belief } = told(&analysis);
    assert_eq!(headline, format!("The consensus has {all} boundaries in 3 conversations."));
    assert!(
        repeat.contains(&format!("about {:.0} of these {all} boundaries", repeats.iter().sum::<f64>())),
        "{repeat}"
    );
    assert!(belief.contains(&format!("of them. {sure} boundaries are sure")), "{belief}");
    assert!(belief.ends_with(&format!("the other {} with care.", all - sure)), "{belief}");
}

#[test]
fn nothing_is_called_sure_on_noise_and_dense_boundaries_are_set_beside_luck() {
    let on_noise = |seed| {
        told(&computed(study(seed, [3, 300, 20], |it| it.crowd("p", 8, guessing(0.1))), Stage::Consensus)).belief
    };
    let beliefs = Vec::from_iter((1..=20).map(on_noise));
    assert!(
        beliefs
            .iter()
            .all(|belief| belief.starts_with("Do not rely") || belief.starts_with("Treat them as suggestions")),
        "{beliefs:?}"
    );
    assert!(beliefs.iter().filter(|belief| belief.starts_with("Do not rely")).count() >= 18, "{beliefs:?}");

    let dense = computed(study(3, [3, 300, 6], |it| it.crowd("p", 8, noticing(0.9))), Stage::Consensus);
    let luck = 100.0 * mean(column(&dense, "consensus", "luck"));
    assert!(told(&dense).belief.contains(&format!("picked blindly has a chance of {luck:.0}%")), "{:?}", told(&dense));
}

#[test]
fn a_planted_guesser_leads_the_table_and_is_named() {
    let people = |it: &mut Material| [it.crowd("p", 6, USUAL), vec![it.person("q", guessing(0.08))]].concat();
    let analysis = computed(study(4, [4, 300, 12], people), Stage::People);
    let table = scores::lowest_first("scores", &Scope::whole(&analysis, Method::Consensus), Confusion::f_score);
    let mut scores = column(&analysis, "people", "near_f");
    scores.sort_by(f64::total_cmp);
    assert_eq!(table.row(0)[0], Cell::from("q"));
    assert_eq!(Vec::from_iter(table.rows().map(|row| row[1].number().unwrap())), scores);
    assert_eq!(
        standings::lowest(&standings::named(&analysis).unwrap()).unwrap(),
        format!("Annotator q has the lowest score, {:.2} out of 1. The median is {:.2}.", scores[0], scores[3])
    );
}

#[test]
fn the_users_nouns_replace_the_codes_own_but_not_in_names() {
    let mut settings = Settings::default();
    settings.draws = Some(199);
    settings.item_noun = Noun::named("story");
    settings.unit_noun = Noun::named("word");
    let analysis = Analysis::new(study(5, [3, 120, 10], |it| it.crowd("utterance ", 5, USUAL)), settings);
    Stage::ALL.iter().for_each(|&stage| analysis.compute(stage, &mut |_| ()));
    let scope = Scope::whole(&analysis, Method::Consensus);

    let mut texts =
        Vec::from_iter(Method::ALL.iter().map(|&method| export::paragraph(&analysis, method, &Default::default())));
    for definition in tables::ALL {
        let columns = definition.build(&scope).columns;
        texts.extend(
            columns.into_iter().map(|column| column.heading).filter(|heading| !heading.starts_with("utterance ")),
        );
    }
    for text in texts.iter().map(|text| text.to_lowercase()) {
        let has = |word: &str| {
            text.split(|letter: char| !letter.is_alphabetic()).any(|one| one.trim_end_matches('s') == word)
        };
        assert!(
            !["conversation", "utterance", "site", "corpu"].into_iter().any(has) && !text.contains("near f1"),
            "{text}"
        );
    }
    assert!(texts[0].starts_with("Segment boundaries in 3 stories (363 words)"));
    assert!(standings::lowest(&standings::named(&analysis).unwrap()).unwrap().contains("Annotator utterance "));
}

#[test]
fn a_neutral_name_is_not_called_annotator_twice() {
    let people =
        |it: &mut Material| [it.crowd("Annotator ", 6, USUAL), vec![it.person("Annotator 7", guessing(0.08))]].concat();
    let analysis = computed(study(4, [4, 300, 12], people), Stage::People);
    let lowest = standings::lowest(&standings::named(&analysis).unwrap()).unwrap();
    assert!(lowest.starts_with("Annotator 7 has the lowest score"), "{lowest}");
    let warnings = crowdseg_analysis::questions::answer::cautions::warnings(&analysis).concat();
    assert!(warnings.contains("The marks of Annotator 7 match"), "{warnings}");
}
