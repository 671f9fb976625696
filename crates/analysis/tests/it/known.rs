//! Known labels: held in every fit, learnt from, and never scored.

use std::sync::Arc;

use crowdseg_analysis::project::Role;
use crowdseg_analysis::{Analysis, Method, Project, Stage};
use crowdseg_core::estimate::Context;
use crowdseg_core::simulate::Profile;
use crowdseg_core::{Annotation, Conversation, Corpus};

use crate::consensus::{honest, simulated};
use crate::table_values::table;

const KNOWN_SITES: u32 = 150;
const MODELS: [Method; 4] = [Method::DawidSkene, Method::DcdHmm, Method::IdHmm, Method::Final];

/// With the truth of each conversation's first sites as a reference named `key`.
fn with_key(mut corpus: Corpus, sites: u32) -> Project {
    for conversation in corpus.conversations.iter_mut().map(Arc::make_mut) {
        let key = Annotation::from_sites("key", conversation.references[0].labels().take(sites as usize));
        conversation.references.insert(0, key);
    }
    let mut project = Project::new(corpus);
    project.edits.roles.insert("key".into(), Role::Gold);
    project
}

fn fitted(project: &Project) -> Analysis {
    let analysis = project.analysis();
    analysis.compute(Stage::Consensus, &mut |_| ());
    analysis
}

#[test]
fn every_model_holds_them_and_none_is_scored_on_them() {
    let analysis = fitted(&with_key(simulated(2, honest(4)), KNOWN_SITES));
    let conversation = &analysis.conversations()[0];
    for (site, is_boundary) in conversation.references[0].labels() {
        for method in MODELS {
            let shown = analysis.answer(0, method).unwrap().strength.at(site as usize);
            assert!((shown - f64::from(is_boundary)).abs() < 0.011, "{method:?} at {site}: {shown}");
        }
        assert_eq!(analysis.accepts(0, Method::Consensus, site), Some(is_boundary));
    }
    let score = analysis.scores(0, Method::Final).unwrap()[0];
    assert_eq!(
        score.hits + score.false_alarms + score.misses + score.rejections,
        u64::from(conversation.sites() - KNOWN_SITES)
    );
    let references = table(&analysis, "references_overall");
    assert!(
        references.iter().filter(|row| row.text("reference") == "key").all(|row| row.0["f_score"].number().is_none())
    );
    assert!(table(&analysis, "held_out").iter().all(|row| row.text("reference") != "key"));
}

#[test]
fn with_every_label_known_the_rates_are_plain_counts() {
    let analysis = fitted(&with_key(simulated(1, honest(3)), u32::MAX));
    let conversation = &analysis.conversations()[0];
    let truth = &conversation.references[0].marks;
    let hits = conversation.annotations[0].marks.iter().filter(|mark| truth.contains(mark)).count() as f64;
    for method in [Method::DawidSkene, Method::IdHmm] {
        let run = analysis.fits(0).of(method).unwrap().run.as_ref().unwrap();
        assert!(
            (run.parameters.rates(0, Context::Fresh).hit - (hits + 0.01) / (truth.len() as f64 + 0.02)).abs() < 1e-9
        );
        assert!(run.objective.is_sorted_by(|a, b| *a <= b + 1e-6));
    }
}

#[test]
fn they_show_whom_to_believe_where_two_agree_on_nonsense() {
    let mut corpus =
        simulated(1, [Profile::new("a", 0.95, 0.002), Profile::new("b", 0.9, 0.002), Profile::spammer("c", 0.06)]);
    let conversation = Arc::make_mut(&mut corpus.conversations[0]);
    for name in ["d", "e"] {
        let mut copy = conversation.annotations[2].clone();
        copy.annotator = name.into();
        conversation.annotations.push(copy);
    }
    let steered = with_key(corpus.clone(), KNOWN_SITES);
    let recall_later = |project: &Project| {
        let analysis = project.analysis();
        let later =
            Vec::from_iter(corpus.conversations[0].references[0].marks.iter().filter(|&&site| site >= KNOWN_SITES));
        later.iter().filter(|&&&site| analysis.accepts(0, Method::IdHmm, site) == Some(true)).count() as f64
            / later.len() as f64
    };
    assert!(recall_later(&Project::new(corpus.clone())) < 0.3 && recall_later(&steered) > 0.8);
}

#[test]
fn decisions_steer_only_when_asked_to() {
    let mut project = Project::new(simulated(1, honest(5)));
    let name = project.corpus.conversations[0].name.clone();
    let before = fitted(&project);
    let sure = before.boundaries(0, Method::Consensus).unwrap()[0];
    let unmarked =
        before.votes(0).windows(5).position(|sites| sites.iter().all(|site| site.marks == 0)).unwrap() as u32 + 2;
    for (site, boundary) in [(sure, false), (unmarked, true), (unmarked + 1, true)] {
        project.rule(&name, site, Some(boundary));
    }
    assert_eq!(project.edited().corpus, project.corpus);

    project.settings.learn_from_decisions = true;
    let after = fitted(&project);
    for method in [Method::DcdHmm, Method::IdHmm, Method::Consensus] {
        assert_eq!(
            [sure, unmarked, unmarked + 1].map(|site| after.accepts(0, method, site).unwrap()),
            [false, true, true]
        );
    }
    assert!(!before.revised(project.input()).has(Stage::Consensus));
    // A note changes no fit.
    let basis = project.as_fitted();
    project.annotate(&name, sure, "second thoughts".into());
    assert_eq!(project.as_fitted(), basis);
    assert_eq!(Project::from_json("p", project.to_json().as_bytes()).unwrap(), project);
}

#[test]
fn a_decision_is_no_evidence_that_another_crowd_would_find_a_boundary() {
    let crowd = (0..6).map(|who| Annotation::complete(format!("p{who}"), 60, [9, 19 + who % 2, 29, 49 - who / 4]));
    let mut project = Project::new(Corpus::new([Conversation::new("c", 61, crowd.collect())]));
    project.rule("c", 39, Some(true));
    project.settings.learn_from_decisions = true;
    let table = crate::computed(&project.analysis(), "consensus").select_columns(&["utterance", "repeat"]);
    let repeats = Vec::from_iter(table.rows().map(|row| (row[0].number().unwrap(), row[1].number().unwrap())));
    assert_eq!(repeats.len(), 5);
    assert!(repeats.iter().all(|&(at, repeat)| if at == 40.0 { repeat < 0.05 } else { repeat > 0.5 }), "{repeats:?}");
}
