//! What a study comes to.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use crowdseg_analysis::export::{Product, Provenance, Request, omissions};
use crowdseg_analysis::questions::answer::cautions::warnings;
use crowdseg_analysis::questions::answer::types;
use crowdseg_analysis::questions::models::fits;
use crowdseg_analysis::{Analysis, Method, Scope, Stage, tables};
use crowdseg_formats::{Source, Table};
use crowdseg_plots::catalogue::{self, Shows, Subject};
use crowdseg_plots::{Frame, Theme, report};
use rayon::prelude::*;

use crate::{Error, Figure, FigureOptions, Summary};

const UTTERANCES_PER_JOB: u64 = 1000;

type Listener = dyn Fn(&str, f64) + Send + Sync;

/// A study's boundaries, tables, figures and exports. Each is computed when it is asked for, and fits are kept.
pub struct Results {
    pub(crate) analysis: Analysis,
    method: Method,
    provenance: Provenance,
    study_cautions: Vec<String>,
    is_fitted: AtomicBool,
    progress: Box<Listener>,
}

impl Results {
    pub(crate) fn new(analysis: Analysis, provenance: Provenance, study_cautions: Vec<String>) -> Self {
        Self {
            analysis,
            method: Method::default(),
            provenance,
            study_cautions,
            is_fitted: AtomicBool::new(false),
            progress: Box::new(|_, _| ()),
        }
    }

    /// Tells `listener` what work is under way, and the share of that which is done. It is called often, on any thread.
    pub fn with_progress(self, listener: impl Fn(&str, f64) + Send + Sync + 'static) -> Self {
        Self { progress: Box::new(listener), ..self }
    }

    /// Has the summary, and the tables `boundaries` and `descriptions`, go by another method than the consensus.
    pub fn with_method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// The conversations' names, in the order of the tables.
    pub fn conversations(&self) -> Vec<&str> {
        self.analysis.conversations().iter().map(|conversation| conversation.name.as_str()).collect()
    }

    /// The utterances, or bins of time, after which a method puts a boundary, with a project file's decisions laid over
    /// them. They count from 1, as in the tables.
    pub fn boundaries(&self, conversation: &str, method: Method) -> Result<Vec<u32>, Error> {
        let index = self.position(conversation)?;
        if let Some(stage) = method.stage() {
            self.compute([stage]);
        } else {
            self.fit();
        }
        let sites = self.analysis.adjudicated(index, method);
        let sites = sites.ok_or_else(|| Error::Undefined { method, conversation: conversation.into() })?;
        Ok(sites.iter().map(|site| site + 1).collect())
    }

    /// One of the [`tables`](crate::tables()).
    ///
    /// ```
    /// # let mut reader = crowdseg::Reader::default();
    /// # reader.add("talk.csv", "utterance,a,b,c\n1,0,0,0\n2,1,1,0\n3,0,0,1\n4,1,1,1\n".as_bytes())?;
    /// # let results = reader.read()?.analyse()?;
    /// let votes = results.table("sites")?.select_columns(&["votes"]);
    /// assert_eq!(Vec::from_iter(votes.rows().filter_map(|row| row[0].number())), [0.0, 2.0, 1.0]);
    /// # Ok::<(), crowdseg::Error>(())
    /// ```
    pub fn table(&self, name: &str) -> Result<Table, Error> {
        let unknown = || Error::unknown("table", name, tables::ALL.iter().map(|table| table.name));
        let definition = tables::find(name).ok_or_else(unknown)?;
        if definition.needs_fits(self.method) {
            self.fit();
        }
        self.compute(definition.stages(self.method));
        Ok(definition.build(&Scope::whole(&self.analysis, self.method)))
    }

    /// One of the [`figures`](crate::figures).
    pub fn figure(&self, name: &str, options: &FigureOptions) -> Result<Figure, Error> {
        let unknown = || Error::unknown("figure", name, catalogue::ALL.iter().map(|figure| figure.name));
        let figure = catalogue::find(name).ok_or_else(unknown)?;
        let conversation = options.conversation.as_deref().map(|name| self.position(name)).transpose()?;
        if conversation.is_some() && figure.shows == Shows::Corpus {
            return Err(Error::WholeCorpusOnly(name.into()));
        }
        let frame = options.frame(self.frame())?;
        let selection = options.selection(&self.analysis)?;
        self.fit();
        self.compute([Stage::Consensus].into_iter().chain(figure.stages.iter().copied()));
        let mut scope = Scope { analysis: self.analysis.clone(), method: options.method, conversation };
        if let Some(wanted) = options.condition.as_deref().filter(|_| conversation.is_none() && figure.is_by_condition)
        {
            let labels = self.analysis.condition_labels();
            let condition = labels.iter().position(|&label| label == wanted);
            let condition = condition.ok_or_else(|| Error::unknown("condition", wanted, labels))?;
            scope = scope.in_condition(condition);
        } else if figure.is_by_condition {
            scope = scope.in_condition(0);
        }
        let condition = scope.analysis.condition_label().map(String::from);
        let subject = Subject { selection, from: options.from, to: options.to, ..Subject::new(scope) };
        let plot = figure.draw(&frame, &subject).filter(|plot| !plot.table.is_empty());
        let plot = plot.ok_or(Error::NothingToDraw { name: figure.name, about: figure.about })?;
        Ok(Figure { svg: plot.svg, table: plot.table, condition })
    }

    /// One file, or several where a format holds only one conversation or one annotator. `method` is the one whose labels are written and
    /// reported. A [`Product::Bundle`] has the figures of single conversations if there are up to 100 of those.
    pub fn export(&self, product: Product, method: Method) -> Result<Vec<Source>, Error> {
        let request = Request::new(product, method, self.provenance.clone());
        if request.needs_fits() {
            self.fit();
        }
        self.compute(request.stages(&self.analysis));
        let each_conversation = self.analysis.conversations().len() <= catalogue::MOST_DRAWN_UNASKED;
        let drawing = &mut |share| (self.progress)("Drawing", share);
        let figures = match request.product() {
            Product::Bundle | Product::Figures => {
                catalogue::files(&self.frame(), &self.analysis, method, each_conversation, drawing)
            }
            Product::Report => report::figures(&self.frame(), &self.analysis, method),
            _ => Vec::new(),
        };
        Ok(request.fill(&self.analysis, figures, &mut |share| (self.progress)("Writing", share))?)
    }

    /// What a workbook or a zip leaves out because the crowd is very large, if it leaves out anything.
    pub fn omissions(&self) -> Option<String> {
        omissions::left_out(&self.analysis)
    }

    /// Says so if a method's labels would go out with segments whose type is tied, and so left empty.
    pub fn open_types(&self, method: Method) -> Option<String> {
        types::caution(&self.analysis, method)
    }

    /// The main findings, each with a small table.
    pub fn summary(&self) -> Summary {
        self.fit();
        self.compute([Stage::Consensus, Stage::References, Stage::Splits]);
        Summary::of(&self.analysis, self.method)
    }

    /// What to be careful about in the results that have been asked for so far.
    pub fn cautions(&self) -> Vec<String> {
        let mut cautions = warnings(&self.analysis);
        cautions.extend(self.study_cautions.iter().cloned());
        if self.is_fitted.load(Ordering::Relaxed) {
            cautions.extend(fits::cautions(&self.analysis));
        }
        cautions
    }

    fn position(&self, conversation: &str) -> Result<usize, Error> {
        let unknown = || Error::unknown("conversation", conversation, self.conversations());
        self.analysis.corpus().position(conversation).ok_or_else(unknown)
    }

    fn frame(&self) -> Frame {
        Frame::for_print(&Theme::of(self.analysis.corpus()), self.provenance.remark())
    }

    fn compute(&self, stages: impl IntoIterator<Item = Stage>) {
        for stage in stages {
            while let Some(next) = self.analysis.next_towards(stage) {
                self.analysis.compute(next, &mut |share| (self.progress)(next.label(), share));
            }
        }
    }

    /// Fits on every core.
    fn fit(&self) {
        let jobs = self.analysis.fit_jobs(UTTERANCES_PER_JOB);
        let begun = AtomicUsize::new(0);
        jobs.par_iter().for_each(|job| {
            let before = begun.fetch_add(1, Ordering::Relaxed) as f64;
            let fits = job.run(&mut |share| (self.progress)("Fitting", (before + share) / jobs.len() as f64));
            self.analysis.store_fits(&job.positions, fits);
        });
        self.is_fitted.store(true, Ordering::Relaxed);
    }
}
