//! Says where the boundaries in crowd-labelled segmentations most likely are, and how good each annotator was.
//!
//! Read files into a [`Study`], analyse it, and ask the [`Results`] for boundaries, [`tables`] and [`figures`] by name.
//! The command line does no more than that.
//!
//! ```
//! use crowdseg::{FigureOptions, Method, Reader};
//!
//! // With files on disk, this is `Study::read(["labels.csv"])?`.
//! let labels = "utterance,a,b,c\n1,0,0,0\n2,1,1,0\n3,0,0,1\n4,0,0,0\n5,1,1,1\n6,0,0,0\n7,1,1,1\n";
//! let mut reader = Reader::default();
//! reader.add("talk.csv", labels.as_bytes())?;
//! let mut study = reader.read()?;
//! study.settings_mut().ties_are_boundaries = false;
//!
//! let results = study.analyse()?;
//! assert_eq!(results.boundaries("talk", Method::Majority)?, [2, 5]);
//! // The answer is the consensus, unless another method is named.
//! crowdseg::write::csv(&results.table("boundaries")?, std::io::stdout())?;
//! assert!(results.figure("posteriors", &FigureOptions::default())?.svg.starts_with("<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Bad files, names and settings give an [`Error`] that says what to do. What is documented here keeps working in later
//! releases.
#![warn(missing_docs)]

mod error;
mod figure;
mod reader;
pub mod reading;
mod results;
mod study;
mod summary;
pub mod write;

pub use crowdseg_analysis::export::Product;
pub use crowdseg_analysis::{Method, Settings};
pub use crowdseg_core::consensus::BoundaryCount;
pub use crowdseg_core::hazard::HazardKind;
pub use crowdseg_core::splits::SplitBy;
pub use crowdseg_core::{Annotation, Conversation, Corpus};
pub use crowdseg_core::{Noun, Nouns};
pub use crowdseg_formats::{Cell, Choices, Column, Export as LabelFormat, Source as File, Table};
pub use crowdseg_plots::PaperSize;
pub use error::Error;
pub use figure::{Figure, FigureOptions};
pub use reader::Reader;
pub use results::Results;
pub use study::Study;
pub use summary::Summary;

/// The most that is read.
pub mod limits {
    pub use crowdseg_formats::limits::{ANNOTATORS, BYTES, LABELS, UTTERANCES};
}

/// Simulated annotators on conversations whose true boundaries are known.
///
/// ```
/// use crowdseg::simulate::{Profile, Simulation};
///
/// let mut simulation = Simulation::default();
/// simulation.conversations = 2;
/// simulation.crowd = vec![Profile::new("careful", 0.9, 0.01), Profile::spammer("hasty", 0.1)];
/// assert_eq!(crowdseg::Study::new(simulation.run())?.annotators(), ["careful", "hasty", "truth"]);
/// # Ok::<(), crowdseg::Error>(())
/// ```
pub mod simulate {
    pub use crowdseg_core::simulate::{Profile, Simulation};
}

/// Numbers and lists as they stand in crowdseg's sentences.
pub mod words {
    pub use crowdseg_core::words::{count, grouped, list};
}

/// A table, a figure or a flag, which is asked for by its name.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Listed {
    /// What to ask for.
    pub name: &'static str,
    /// What it holds, in a line.
    pub about: &'static str,
}

/// Every table.
pub fn tables() -> impl Iterator<Item = Listed> {
    crowdseg_analysis::tables::ALL.iter().map(|table| Listed { name: table.name, about: table.about })
}

/// Every figure.
pub fn figures() -> impl Iterator<Item = Listed> {
    crowdseg_plots::catalogue::ALL.iter().map(|figure| Listed { name: figure.name, about: figure.about })
}

/// Every flag that the table `people` can give an annotator, and by which [`Study::exclude`] can leave them out.
pub fn annotator_flags() -> impl Iterator<Item = Listed> {
    crowdseg_analysis::project::exclusion::FLAGS.iter().map(|&(_, name, about)| Listed { name, about })
}
