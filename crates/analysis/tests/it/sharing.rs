//! A stage that workers share, against the same stage computed in one go.

use crowdseg_analysis::{Analysis, Stage};

use crate::revision::study;

/// As a worker has it: with the stages that come first, and no fits.
fn apart(whole: &Analysis, stage: Stage) -> Analysis {
    let analysis = Analysis::of(whole.input_for(stage));
    stage.needs().iter().for_each(|&needed| analysis.store(whole.result(needed).unwrap()));
    analysis
}

#[test]
fn any_number_of_workers_gives_the_same_result() {
    let whole = study().analysis();
    let as_text = |analysis: &Analysis, stage| serde_json::to_string(&analysis.result(stage).unwrap()).unwrap();
    for &stage in Stage::ALL {
        whole.compute(stage, &mut |_| ());
        for workers in [2, 6] {
            let page = apart(&whole, stage);
            let shares = page.shares_of(stage, workers).into_iter().rev();
            let parts = shares.map(|share| apart(&whole, stage).compute_part(stage, share, &mut |_| ()));
            page.store_parts(stage, parts.collect());
            assert_eq!(as_text(&page, stage), as_text(&whole, stage), "{stage:?} among {workers}");
        }
    }
}

#[test]
fn the_stages_that_read_the_fits_say_so() {
    let whole = study().analysis();
    let makes_fits = |&stage: &Stage| {
        stage.needs().iter().for_each(|&needed| whole.compute(needed, &mut |_| ()));
        let analysis = apart(&whole, stage);
        analysis.compute(stage, &mut |_| ());
        analysis.fit_jobs(1).len() < analysis.conversations().len()
    };
    let all = || Stage::ALL.iter().copied();
    assert_eq!(Vec::from_iter(all().filter(makes_fits)), Vec::from_iter(all().filter(|stage| stage.reads_fits())));
}
