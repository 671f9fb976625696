//! The job that computes a share of a stage of an analysis.

use std::cell::RefCell;
use std::sync::Arc;

use crowdseg_analysis::questions::sharing::{Part, Share};
use crowdseg_analysis::{Analysis, Fits, Input, Stage, StageResult};
use crowdseg_core::Progress;
use serde::{Deserialize, Serialize};

use super::jobs::Job;
use super::packing::LongLists;

/// What a worker needs to arrive at the page's analysis. It makes any fits that it needs again.
#[derive(Serialize, Deserialize)]
pub struct Recipe {
    pub input: Input,
    /// Results that the page has, and that need not be computed again.
    pub known: Vec<StageResult>,
}

impl Recipe {
    pub fn long_lists(&mut self) -> LongLists<'_> {
        let mut lists = Vec::from_iter(self.known.iter_mut().flat_map(long_lists_in));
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
    /// Each conversation's, or none.
    fits: Vec<Fits>,
    stage: Stage,
    share: Share,
}

impl Compute {
    pub fn of(analysis: &Analysis, stage: Stage, share: Share) -> Self {
        let known = stage.needs().iter().filter_map(|&needed| analysis.result(needed)).collect();
        Self { recipe: Recipe { input: analysis.input_for(stage), known }, fits: Vec::new(), stage, share }
    }

    /// Takes the fits along, if the stage reads them.
    pub fn with_fits(mut self, analysis: &Analysis) -> Self {
        if self.stage.reads_fits() {
            self.fits = (0..analysis.conversations().len()).map(|index| analysis.fits(index).clone()).collect();
        }
        self
    }
}

impl Job for Compute {
    type Output = Part;

    fn work(self, _: Vec<Vec<u8>>, progress: Progress) -> Part {
        let analysis = self.recipe.analysis();
        analysis.store_fits(&Vec::from_iter(0..self.fits.len()), self.fits);
        analysis.compute_part(self.stage, self.share, progress)
    }

    fn long_lists(&mut self) -> LongLists<'_> {
        let mut lists = self.recipe.long_lists();
        lists.push(&mut self.fits);
        lists
    }

    fn long_lists_in(part: &mut Part) -> LongLists<'_> {
        part.whole_results().flat_map(long_lists_in).collect()
    }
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
