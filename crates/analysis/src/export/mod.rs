//! Results as files: labels, tables, a methods paragraph, or all of it in a zip.

pub mod command;
mod labels;
mod methods;
pub mod omissions;
mod provenance;
mod report;
mod results;
mod statistics;
mod works;

use crowdseg_core::{Corpus, Progress};
use crowdseg_formats::{Export, ExportError, Source, Table, export, write};
use serde::{Deserialize, Serialize};

use crate::{Analysis, Method, Scope, Stage, tables, words};

pub use labels::labels;
pub use methods::paragraph;
pub use provenance::Provenance;
pub use results::STAGES as RESULT_STAGES;
pub use works::reference;

/// The most rows that go out as LaTeX or as text to paste.
pub const MOST_ROWS_AS_TEXT: usize = 20_000;

/// How one table is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TableFormat {
    /// At full precision.
    Csv,
    /// With booktabs, rounded.
    Latex,
    Tsv,
}

/// What can be exported.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Product {
    /// The answer: the method's labels, with any decisions laid over them.
    Labels(Export),
    /// The method's own labels, as the table `sites` has them.
    OwnLabels(Export),
    /// The annotators' own labels, as edited.
    Annotations(Export),
    /// The reference with this name, with any decisions laid over it.
    Corrected(String, Export),
    /// The table with this name.
    Table(String, TableFormat),
    /// Every table, a sheet each. The last sheet names any that a very large crowd leaves out.
    Workbook,
    /// Every table and the method's labels, with what is needed to report and repeat the run.
    Bundle,
    /// Every figure as SVG, with its numbers as CSV, in a zip.
    Figures,
    /// The methods [`paragraph`].
    Methods,
    /// A page or two to print, as HTML that needs no script.
    Report,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Labels(#[from] ExportError),
    #[error("{} is not defined for these data, so it has no labels. Choose another method.", .0.label())]
    Undefined(Method),
    #[error("There is no reference named '{0}'. Check the name, or make that annotator a reference.")]
    NoReference(String),
    #[error("There is no table named '{0}'.")]
    NoTable(String),
    /// Past [`MOST_ROWS_AS_TEXT`].
    #[error("This table has over {} rows. Download it as CSV.", words::grouped(MOST_ROWS_AS_TEXT as u64))]
    TooLong,
    #[error(transparent)]
    Writing(#[from] std::io::Error),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Request {
    product: Product,
    method: Method,
    provenance: Provenance,
}

impl Request {
    /// `method` is the one whose labels are exported and reported.
    pub fn new(product: Product, method: Method, provenance: Provenance) -> Self {
        Self { product, method, provenance }
    }

    pub fn product(&self) -> &Product {
        &self.product
    }

    /// Whether it reads the models' fits, so that it pays to make them beforehand.
    pub fn needs_fits(&self) -> bool {
        match &self.product {
            Product::Annotations(_) | Product::Corrected(..) => false,
            Product::Table(name, _) => tables::find(name).is_some_and(|table| table.needs_fits(self.method)),
            Product::Labels(_) | Product::OwnLabels(_) => !self.method.rests_on().is_empty(),
            _ => true,
        }
    }

    /// The stages that it draws on for this corpus.
    pub fn stages(&self, analysis: &Analysis) -> Vec<Stage> {
        let of_method = Vec::from_iter(self.method.stage());
        match &self.product {
            Product::Annotations(_) => Vec::new(),
            Product::Labels(_) | Product::OwnLabels(_) => of_method,
            Product::Corrected(..) => vec![Stage::Consensus],
            Product::Methods => RESULT_STAGES.into(),
            Product::Report => report::STAGES.into(),
            Product::Table(name, _) => tables::find(name).map(|table| table.stages(self.method)).unwrap_or_default(),
            Product::Workbook | Product::Bundle | Product::Figures => {
                Stage::ALL.iter().copied().filter(|&stage| !omissions::is_skipped(analysis, stage)).collect()
            }
        }
    }

    /// Makes one file, or for tiers one for each conversation, computing whatever is not in. A zip and a report take in `figures`.
    pub fn fill(&self, analysis: &Analysis, figures: Vec<Source>, progress: Progress) -> Result<Vec<Source>, Error> {
        if self.needs_fits() {
            analysis.fit(&mut |share| progress(0.3 * share));
        }
        self.stages(analysis).into_iter().for_each(|stage| analysis.compute(stage, &mut |_| ()));
        let scope = &Scope::whole(analysis, self.method);
        let progress = &mut |share: f64| progress(0.3 + 0.7 * share);
        Ok(vec![match &self.product {
            Product::Labels(format) => return self.label_files(analysis, *format, self.method.name()),
            Product::OwnLabels(format) => {
                let undecided = analysis.with_review(Default::default());
                return self.label_files(&undecided, *format, &format!("{}-own", self.method.name()));
            }
            Product::Annotations(format) => return Ok(export(analysis.corpus(), *format)?),
            Product::Corrected(name, _) if !analysis.corpus().references().contains(&name.as_str()) => {
                return Err(Error::NoReference(name.clone()));
            }
            Product::Corrected(name, format) => {
                return prefixed(&labels::corrected(analysis, name), *format, "corrected");
            }
            Product::Table(name, format) => {
                let definition = tables::find(name).ok_or_else(|| Error::NoTable(name.clone()))?;
                table_file(&definition.build(scope), *format, &self.provenance)?
            }
            Product::Workbook => {
                let tables: Vec<Table> =
                    every_table(scope, progress).chain([self.provenance.table(analysis)]).collect();
                Source::new("crowdseg-tables.xlsx", write::workbook(&tables)?)
            }
            Product::Bundle => Source::new("crowdseg-results.zip", self.bundle(scope, figures, progress)?),
            Product::Figures => as_one(figures, "crowdseg-figures.zip")?,
            Product::Methods => self.methods_file(analysis),
            Product::Report => Source::new("report.html", report::page(scope, &self.provenance, &figures).into_bytes()),
        }])
    }

    fn label_files(&self, analysis: &Analysis, format: Export, prefix: &str) -> Result<Vec<Source>, Error> {
        let mut corpus = labels(analysis, self.method);
        if corpus.conversations.is_empty() {
            return Err(Error::Undefined(self.method));
        }
        if matches!(format, Export::Lab | Export::Events) {
            labels::add_times(&mut corpus, analysis, self.method);
        }
        prefixed(&corpus, format, prefix)
    }

    fn methods_file(&self, analysis: &Analysis) -> Source {
        Source::new("methods.txt", paragraph(analysis, self.method, &self.provenance).into_bytes())
    }

    fn bundle(&self, scope: &Scope, figures: Vec<Source>, progress: Progress) -> Result<Vec<u8>, Error> {
        let analysis = &scope.analysis;
        let mut files = vec![self.methods_file(analysis), self.provenance.settings_file(analysis, self.method)];
        files.extend(self.provenance.credit_file());
        let notes = String::from_iter(omissions::notes(analysis).into_iter().map(|note| note + "\n"));
        if !notes.is_empty() {
            files.push(Source::new("notes.txt", notes.into_bytes()));
        }
        // An undefined method has no labels, and the paragraph says so.
        files.extend(self.label_files(analysis, Export::Long, self.method.name()).unwrap_or_default());
        let tables =
            every_table(scope, progress).map(|table| (format!("tables/{}.csv", table.name), write::csv_bytes(&table)));
        Ok(write::zip(files.into_iter().chain(figures).map(|file| (file.name, file.bytes)).chain(tables))?)
    }
}

fn prefixed(labels: &Corpus, format: Export, prefix: &str) -> Result<Vec<Source>, Error> {
    let mut files = export(labels, format)?;
    if !format.is_by_conversation() {
        files.iter_mut().for_each(|file| file.name = format!("{prefix}-{}", file.name));
    }
    Ok(files)
}

fn every_table(scope: &Scope, progress: Progress) -> impl Iterator<Item = Table> {
    omissions::included(&scope.analysis).into_iter().enumerate().map(move |(done, definition)| {
        progress(done as f64 / tables::ALL.len() as f64);
        definition.build(scope)
    })
}

fn table_file(table: &Table, format: TableFormat, provenance: &Provenance) -> Result<Source, Error> {
    let (extension, bytes) = match format {
        TableFormat::Csv => ("csv", write::csv_bytes(table)),
        _ if table.len() > MOST_ROWS_AS_TEXT => return Err(Error::TooLong),
        TableFormat::Latex => ("tex", provenance.latex(table).into_bytes()),
        TableFormat::Tsv => ("tsv", write::tsv(table).into_bytes()),
    };
    Ok(Source::new(format!("{}.{extension}", table.name), bytes))
}

/// A single file as it is, and several as a zip of this name.
pub fn as_one(mut files: Vec<Source>, zip_name: &str) -> Result<Source, Error> {
    if files.len() == 1 {
        return Ok(files.remove(0));
    }
    Ok(Source::new(zip_name, write::zip(files.into_iter().map(|file| (file.name, file.bytes)))?))
}
