//! The job that writes an export.

use std::sync::Arc;

use crowdseg_analysis::Method;
use crowdseg_analysis::export::{Product, Request, as_one};
use crowdseg_analysis::project::Review;
use crowdseg_core::Progress;
use crowdseg_plots::{Frame, Theme, catalogue, report};
use serde::{Deserialize, Serialize};

use super::compute::Recipe;
use super::jobs::Job;
use super::packing::LongLists;

const PIECE_BYTES: usize = 1 << 20;

#[derive(Serialize, Deserialize)]
pub struct Export {
    pub recipe: Recipe,
    pub review: Arc<Review>,
    pub request: Request,
    pub figures: Option<Figures>,
}

#[derive(Serialize, Deserialize)]
pub struct Figures {
    /// The page's, so that each has the same colour as there.
    pub annotators: Arc<Vec<String>>,
    pub description: Option<String>,
    pub method: Method,
    pub each_conversation: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Written {
    pub name: String,
    /// Its bytes, in pieces between which the page can answer input.
    pub pieces: Vec<Vec<u8>>,
}

impl Job for Export {
    /// An error is a sentence for the user.
    type Output = Result<Written, String>;

    fn work(self, _: Vec<Vec<u8>>, progress: Progress) -> Self::Output {
        let analysis = self.recipe.analysis().with_review(self.review);
        let drawing_share = if self.figures.is_some() { 0.3 } else { 0.0 };
        let draw = |Figures { annotators, description, method, each_conversation }| {
            let frame = Frame::for_print(&Theme { dark: false, annotators }, description);
            if *self.request.product() == Product::Report {
                return report::figures(&frame, &analysis, method);
            }
            catalogue::files(&frame, &analysis, method, each_conversation, &mut |done| progress(drawing_share * done))
        };
        let figures = self.figures.map(draw).unwrap_or_default();
        let progress = &mut |done| progress(drawing_share + (1.0 - drawing_share) * done);
        let zip_name = match self.request.product() {
            Product::Labels(format)
            | Product::OwnLabels(format)
            | Product::Annotations(format)
            | Product::Corrected(_, format) => format.name(),
            _ => "files",
        };
        let files = self.request.fill(&analysis, figures, progress);
        let file = files.and_then(|files| as_one(files, &format!("{zip_name}.zip")));
        let file = file.map_err(|error| error.to_string())?;
        Ok(Written { name: file.name, pieces: file.bytes.chunks(PIECE_BYTES).map(Vec::from).collect() })
    }

    fn long_lists(&mut self) -> LongLists<'_> {
        self.recipe.long_lists()
    }

    fn long_lists_in(written: &mut Self::Output) -> LongLists<'_> {
        written.as_mut().map_or(Vec::new(), |written| vec![&mut written.pieces])
    }
}
