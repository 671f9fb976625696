//! All that the state can ask of the browser.

use std::sync::Arc;

use crowdseg_analysis::export::Product;
use crowdseg_analysis::{Analysis, Method, Stage};

use super::document::Document;
use super::intake::Intake;
use super::route::Route;
use super::stored::{Preferences, Shelf, Tab};
use crate::examples::Example;

#[derive(Clone, PartialEq)]
pub enum Export {
    /// The chosen method's boundaries, as CSV.
    Boundaries,
    Product {
        product: Product,
        /// Whether a bundle has the figures of single conversations.
        each_conversation: bool,
    },
}

/// How the address bar follows a route.
#[derive(Clone, Copy, PartialEq)]
pub enum Addressing {
    Push,
    Replace,
    /// Browsers ignore a flood of changes, so a slider's wait until it has rested.
    ReplaceAtRest,
}

/// A read, a fit, a baseline's fit, a stage and an export each take the place of their like, if one is under way.
pub enum Effect<C> {
    Address(Route, Addressing),
    Read {
        ticket: u64,
        job: ReadJob<C>,
    },
    StopReading,
    Fit(Document<C>),
    StopFitting,
    /// `earlier` may have results that still hold.
    FitBaseline {
        basis: Document<C>,
        earlier: Analysis,
    },
    /// All that the stage needs is in.
    Compute {
        analysis: Analysis,
        stage: Stage,
    },
    StopComputing(Stage),
    /// Answered by `Event::Quiet`, unless it is asked for again first.
    AwaitQuiet,
    Export {
        export: Export,
        basis: Document<C>,
        analysis: Analysis,
        method: Method,
    },
    StopExporting,
    /// `known` is what the shelf held at `revision`, which need not be read again. With no shelf, it is the tab's if that
    /// holds anything, and else the shared one.
    Load {
        shelf: Option<Shelf>,
        revision: String,
        known: Option<Document<C>>,
    },
    Store(Write<C>),
    /// Empties a shelf whose work now lies on the other, unless it has changed since this revision.
    Vacate(Shelf, String),
    /// Asks the browser not to clear its storage when it is short of room.
    Persist,
    StoreTab(Box<Tab>),
    StorePreferences(Preferences),
    StoreKeep(bool),
}

pub enum ReadJob<C> {
    /// A project file among `files` takes the place of `onto`.
    Add {
        onto: Arc<Intake<C>>,
        files: Vec<(String, C)>,
        are_systems: bool,
        recordings: Vec<(String, C)>,
    },
    Again(Box<Intake<C>>),
    Example(&'static Example),
}

#[derive(Clone)]
pub struct Write<C> {
    pub shelf: Shelf,
    /// The revision that it replaces.
    pub seen: String,
    pub revision: String,
    /// `None` empties the storage.
    pub document: Option<Document<C>>,
    /// Otherwise the overlay is all that must be written.
    pub has_new_files: bool,
}

impl<C> Effect<C> {
    pub fn is_about_a_stage(&self) -> bool {
        matches!(self, Self::Compute { .. } | Self::StopComputing(_))
    }
}
