//! Revising an analysis, questioning one conversation, and every table on corpora that have little to show.

use crowdseg_analysis::tables::workbench::queue;
use crowdseg_analysis::{Analysis, Method, Settings, Stage, findings, tables};
use crowdseg_core::hazard::HazardKind;
use crowdseg_core::simulate::Simulation;
use crowdseg_core::{Annotation, Conversation, Corpus};

fn simulated(settings: Settings) -> Analysis {
    let mut simulation = Simulation::default();
    (simulation.conversations, simulation.utterances) = (3, [120, 150]);
    Analysis::new(simulation.run(), settings)
}

#[test]
fn a_revised_analysis_equals_a_fresh_one_and_refits_only_if_it_must() {
    let first = simulated(Settings::default());
    first.fit(&mut |_| ());
    first.compute(Stage::Splits, &mut |_| ());
    type Change = fn(&mut Settings);
    let changes: [(Change, bool, bool); 5] = [
        (|settings| settings.threshold = 0.999, true, true),
        (|settings| settings.ties_are_boundaries = false, true, true),
        (|settings| settings.seed = 2, true, false),
        (|settings| settings.hazard = HazardKind::Poisson, false, true),
        (|settings| settings.pooled = true, false, true),
    ];
    for (change, keeps_fits, keeps_splits) in changes {
        first.methods().into_iter().for_each(|method| _ = first.boundaries(0, method));
        let mut settings = Settings::default();
        change(&mut settings);
        let (revised, fresh) = (first.revised(first.corpus().clone(), settings.clone()), simulated(settings));
        assert_eq!((revised.fit_jobs(100).is_empty(), revised.has(Stage::Splits)), (keeps_fits, keeps_splits));
        assert!(tables::sites::sites(&revised).rows().eq(tables::sites::sites(&fresh).rows()));
    }
}

#[test]
fn the_reasons_add_up_to_each_models_posterior() {
    let analysis = simulated(Settings::default());
    analysis.compute(Stage::Graded, &mut |_| ());
    let held = analysis.held(1);
    for method in [Method::DawidSkene, Method::DcdHmm, Method::IdHmm, Method::Graded] {
        for site in queue(&analysis, 1).into_iter().chain([0, analysis.conversations()[1].sites() - 1]) {
            let reasons = held.explain(method, site).unwrap();
            let sum = reasons.context
                + reasons.pushes.iter().map(|push| push.2).sum::<f64>()
                + reasons.together.unwrap_or(0.0);
            assert!((sum - reasons.log_odds).abs() < 1e-12);
            assert!((reasons.probability() - analysis.posterior(1, method).unwrap()[site as usize]).abs() < 1e-9);
        }
    }
    assert_eq!(held.explain(Method::Majority, 0), None);
}

#[test]
fn leaving_one_out_equals_fitting_without_them() {
    let whole = simulated(Settings::default());
    let effects = whole.held(0).leave_each_out(&mut |_| ());
    assert!(
        effects.iter().any(|effect| effect.change.as_ref().is_some_and(|[came, went]| came.len() + went.len() > 0))
    );
    // These methods use nothing that is corpus-wide, so holding it changes nothing.
    for effect in effects.iter().filter(|effect| [Method::Majority, Method::DcdHmm].contains(&effect.method)) {
        let mut rest = (*whole.conversations()[0]).clone();
        rest.annotations.retain(|annotation| annotation.annotator != effect.annotator);
        let without = Analysis::new(Corpus::new([rest]), Settings::default());
        assert_eq!(effect.change, without.changes_since(&whole, 0, effect.method));
    }
}

#[test]
fn every_table_of_a_degenerate_corpus_is_whole_and_says_why() {
    let crowd = |utterances: u32, annotators: u32, marks: &dyn Fn(u32) -> Vec<u32>| {
        let annotations = (0..annotators).map(|n| Annotation::complete(n.to_string(), utterances - 1, marks(n)));
        Conversation::new("c", utterances, annotations.collect())
    };
    let cases = [
        (crowd(9, 3, &|_| vec![]), "all labels are the same"),
        (crowd(9, 3, &|_| (0..8).collect()), "all labels are the same"),
        (crowd(9, 1, &|_| vec![3]), "no site has two judges"),
        (crowd(9, 0, &|_| vec![]), "no site has two judges"),
        (crowd(1, 3, &|_| vec![]), "a single utterance"),
        (crowd(2, 3, &|n| vec![n]), "the id hmm is undefined"),
    ];
    for (conversation, reason) in cases {
        let analysis = Analysis::new(Corpus::new([conversation]), Settings::default());
        for definition in tables::ALL {
            let table = definition.compute(&analysis, &mut |_| ());
            assert_eq!(table.name, definition.name);
            assert!(table.rows().all(|row| row.len() == table.columns.len() && !format!("{row:?}").contains("NaN")));
        }
        assert!(findings::cautions(&analysis).concat().to_lowercase().contains(reason), "{reason}");
    }
}
