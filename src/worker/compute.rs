//! The job that computes a stage of an analysis.

use std::cell::RefCell;
use std::sync::Arc;

use crowdseg_analysis::{Analysis, Input, Stage, StageResult};
use crowdseg_core::Progress;
use serde::{Deserialize, Serialize};

use super::jobs::Job;
use super::packing::LongLists;

/// What a worker needs to arrive at the page's analysis. It fits again, which is quicker than sending it the fits.
#[derive(Serialize, Deserialize)]
pub struct Recipe {
    pub input: Input,
    /// Results that the page has, and that need not be computed again.
    pub known: Vec<StageResult>,
}

impl Recipe {
    pub fn long_lists(&mut self) -> LongLists<'_> {
        let mut lists = Vec::from_iter(self.known.iter_mut().flat_map(Compute::long_lists_in));
        lists.push(&mut self.input.corpus.conversations);
        lists
    }

    /// The analysis, with whatever this worker's last one has that still holds.
    pub fn analysis(self) -> Analysis {
        thread_local!(static LAST: RefCell<Option<Analysis>> = RefCell::default());
        let analysis = match LAST.take() {
            Some(last) => last.revised(self.input),
            None => Analysis::of(self.input),
        };
        self.known.into_iter().for_each(|result| analysis.store(result));
        LAST.set(Some(analysis.clone()));
        analysis
    }
}

#[derive(Serialize, Deserialize)]
pub struct Compute {
    recipe: Recipe,
    stage: Stage,
}

impl Compute {
    pub fn of(analysis: &Analysis, stage: Stage) -> Self {
        let known = stage.needs().iter().filter_map(|&needed| analysis.result(needed)).collect();
        Self { recipe: Recipe { input: analysis.input_for(stage), known }, stage }
    }
}

impl Job for Compute {
    type Output = StageResult;

    fn work(self, _: Vec<Vec<u8>>, progress: Progress) -> StageResult {
        let analysis = self.recipe.analysis();
        analysis.compute(self.stage, progress);
        analysis.result(self.stage).expect("it has just been computed")
    }

    fn long_lists(&mut self) -> LongLists<'_> {
        self.recipe.long_lists()
    }

    /// Only the consensus holds several numbers for every site.
    fn long_lists_in(result: &mut StageResult) -> LongLists<'_> {
        match result {
            StageResult::Consensus(outputs) => {
                outputs.iter_mut().map(|one| &mut Arc::make_mut(one).conversations as _).collect()
            }
            _ => Vec::new(),
        }
    }
}
