//! Questioning one conversation, and every table on corpora that have little to show.

use crowdseg_analysis::questions::answer::influence::shift;
use crowdseg_analysis::questions::answer::why::Why;
use crowdseg_analysis::questions::models::fits;
use crowdseg_analysis::{Analysis, Method, Settings, Stage, tables};
use crowdseg_core::simulate::Simulation;
use crowdseg_core::{Annotation, Conversation, Corpus};

fn simulated(settings: Settings) -> Analysis {
    let mut simulation = Simulation::default();
    (simulation.conversations, simulation.utterances) = (3, [120, 150]);
    Analysis::new(simulation.run(), settings)
}

#[test]
fn the_reasons_add_up_to_each_models_posterior() {
    let analysis = simulated(Settings::default());
    analysis.compute(Stage::Consensus, &mut |_| ());
    let close_up = analysis.close_up(1);
    for method in Method::FITTED.iter().copied() {
        for &site in analysis
            .boundaries(1, Method::Consensus)
            .unwrap()
            .iter()
            .chain(&[0, analysis.conversations()[1].sites() - 1])
        {
            let Some(Why::Odds(reasons)) = close_up.explain(method, site) else { panic!("{method:?}") };
            let sum = reasons.context + reasons.pushes.iter().map(|push| push.log_ratio).sum::<f64>();
            assert!((sum - reasons.log_odds).abs() < 1e-12);
            assert!((reasons.probability() - analysis.posterior(1, method).unwrap()[site as usize]).abs() < 1e-9);
        }
    }
    assert_eq!(close_up.explain(Method::Majority, 0), None);
}

#[test]
fn leaving_one_out_equals_fitting_without_them() {
    let whole = simulated(Settings::default());
    let effects = whole.close_up(0).leave_each_out(&mut |_| ());
    assert!(
        effects
            .iter()
            .any(|effect| effect.shift.as_ref().is_some_and(|shift| shift.gained.len() + shift.lost.len() > 0))
    );
    // These methods use nothing that is corpus-wide, so holding it changes nothing.
    for effect in effects.iter().filter(|effect| [Method::Majority, Method::DcdHmm].contains(&effect.method)) {
        let mut rest = (*whole.conversations()[0]).clone();
        rest.annotations.retain(|annotation| annotation.annotator != effect.annotator);
        let without = Analysis::new(Corpus::new([rest]), Settings::default());
        assert_eq!(effect.shift, shift(&whole, &without, 0, effect.method));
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
        (crowd(9, 1, &|_| vec![3]), "no place was judged by two"),
        (crowd(9, 0, &|_| vec![]), "no place was judged by two"),
        (crowd(1, 3, &|_| vec![]), "too short to have a place"),
        (crowd(2, 3, &|n| vec![n]), "the id hmm has no lengths"),
    ];
    for (conversation, reason) in cases {
        let analysis = Analysis::new(Corpus::new([conversation]), Settings::default());
        for definition in tables::ALL {
            let table = crate::computed(&analysis, definition.name);
            assert_eq!(table.name, definition.name);
            assert!(table.rows().all(|row| row.len() == table.columns.len() && !format!("{row:?}").contains("NaN")));
        }
        assert!(fits::cautions(&analysis).concat().to_lowercase().contains(reason), "{reason}");
    }
}
