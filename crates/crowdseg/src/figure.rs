//! A figure, and the choices that it is drawn with.

use crowdseg_analysis::questions::answer::lanes::{RowOrder, Selection, orders};
use crowdseg_analysis::{Analysis, Method};
use crowdseg_formats::Table;
use crowdseg_plots::{Frame, PaperSize};

use crate::Error;

const MOST_WIDTH: u32 = 10_000;
const ANNOTATORS: &str = "annotators";
const REFERENCES: &str = "references";

/// What a figure is of, and how it looks.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FigureOptions {
    /// The conversation. Without one, a figure is of the corpus if it can be, and otherwise of the first.
    pub conversation: Option<String>,
    /// The condition, as the tables' column `condition` has it, where the corpus has several. Without one, it is that of the
    /// conversation, or else the first.
    pub condition: Option<String>,
    /// The method that annotators are scored against: the consensus, unless another is set.
    pub method: Method,
    /// In pixels, from 260 to 10,000. A figure chooses its own height.
    pub width: u32,
    /// A width in a paper, in place of `width`.
    pub size: Option<PaperSize>,
    /// Whether it has no colour.
    pub greyscale: bool,
    /// For `posteriors` and `density`: the first utterance to show or, on a time axis, the first second.
    pub from: Option<f64>,
    /// The last utterance or second to show.
    pub to: Option<f64>,
    /// For `posteriors`: any of `annotators`, `references` (with systems) and the methods' names. With none, it has
    /// both of those, the vote, the two HMMs and the consensus.
    pub lanes: Vec<String>,
    /// For `posteriors`: the annotators' order, which is `name`, `score` or one of their attributes.
    pub order: Option<String>,
}

impl Default for FigureOptions {
    fn default() -> Self {
        Self {
            conversation: None,
            condition: None,
            method: Method::default(),
            width: Frame::PRINT_WIDTH as u32,
            size: None,
            greyscale: false,
            from: None,
            to: None,
            lanes: Vec::new(),
            order: None,
        }
    }
}

/// A drawn figure.
#[derive(Clone)]
#[non_exhaustive]
pub struct Figure {
    /// The picture, on white.
    pub svg: String,
    /// The numbers that it draws.
    pub table: Table,
    /// The condition that it is of, where the corpus has several.
    pub condition: Option<String>,
}

impl FigureOptions {
    pub(crate) fn frame(&self, usual: Frame) -> Result<Frame, Error> {
        if f64::from(self.width) < Frame::LEAST_WIDTH || self.width > MOST_WIDTH {
            return Err(Error::Width(format!("a figure is {} to {MOST_WIDTH} pixels wide.", Frame::LEAST_WIDTH)));
        }
        let frame = Frame { width: self.width.into(), greyscale: self.greyscale, ..usual };
        Ok(match self.size {
            Some(size) => frame.sized(size),
            None => frame,
        })
    }

    pub(crate) fn selection(&self, analysis: &Analysis) -> Result<Selection, Error> {
        let mut selection = Selection::default();
        let known = Vec::from_iter([ANNOTATORS, REFERENCES].into_iter().chain(Method::ALL.iter().map(|it| it.name())));
        if let Some(unknown) = self.lanes.iter().find(|lane| !known.contains(&lane.as_str())) {
            return Err(Error::unknown("lane", unknown, known));
        } else if !self.lanes.is_empty() {
            let is_wanted = |name: &str| self.lanes.iter().any(|lane| lane == name);
            selection.annotators = is_wanted(ANNOTATORS);
            selection.others = is_wanted(REFERENCES);
            selection.methods = Method::ALL.iter().copied().filter(|method| is_wanted(method.name())).collect();
        }
        if let Some(wanted) = &self.order {
            let possible = orders(analysis.corpus());
            let unknown = || Error::unknown("order", wanted, possible.iter().map(RowOrder::name));
            selection.order = Some(possible.iter().find(|order| order.name() == wanted).ok_or_else(unknown)?.clone());
        }
        Ok(selection)
    }
}
