//! All that can happen to the state.

use crowdseg_analysis::{Analysis, Method, Stage, StageResult};

use super::collecting::exercise::Exercise;
use super::collecting::plan::Plan;
use super::document::Document;
use super::editing::Edit;
use super::effect::Export;
use super::history::Step;
use super::intake::Revision;
use super::keeping::{Found, Unopened, Written};
use super::reading::Reading;
use super::route::Route;
use crate::examples::Example;

pub enum Event<C> {
    AddFiles(Vec<(String, C)>),
    /// Files in which everyone is a system.
    AddSystems(Vec<(String, C)>),
    /// Files that the app has made, which the user could not drop again.
    AddMade(Vec<(String, C)>),
    /// Files, or text as a file, from the clipboard.
    Paste(Vec<(String, C)>),
    /// With the name that undo gives it.
    Revise(&'static str, Revision<C>),
    OpenExample(&'static Example),
    CloseExample,
    Edit(Edit),
    /// The cursor has left a note, so the tables may now show it.
    LeaveNote,
    Undo,
    Redo,
    /// Stops reading and fitting. The corpus as read, and the results on show, stay.
    Cancel,
    FitAgain,
    /// A view is waiting for this stage of the results on show.
    Need(Stage),
    StopStage(Stage),
    RestartStage(Stage),
    Export(Export),
    CancelExport,

    /// Goes somewhere; the back button returns.
    Go(Route),
    /// A move too small for the back button.
    Stay(Route),
    /// The browser has changed the address.
    Arrived(Route),
    /// A change to Learn's situation, which is its link's query.
    Play(Step, String),
    Exercise(Box<Exercise>),
    Plan(Box<Plan>),

    Choose(Method),
    Present(bool),
    Dark(bool),
    SystemDark(bool),
    Alert(String),
    DismissAlerts,
    DismissRemarks,

    Keep(bool),
    /// Answers no to keeping the work beyond the tab.
    KeepInTab,
    /// Empties the app, and with it the browser's storage.
    Forget,
    /// Settles a conflict for the work that the browser holds.
    OpenStored,
    /// Settles it for this tab's.
    ReplaceStored,
    /// This has been downloaded whole.
    Saved(Document<C>),

    /// The page is up, with the work that it carries, if any.
    Started(Document<C>),
    /// What this tab kept for itself cannot be opened.
    TabUnopened(Unopened<C>),
    /// Another tab may have stored something, or changed whether work is kept.
    StorageChanged {
        keep: Option<bool>,
    },
    Loaded(Result<Found<C>, String>),
    Stored(Result<Written, String>),
    Read {
        ticket: u64,
        outcome: Result<Box<Reading<C>>, String>,
    },
    /// The models are being fitted, since no earlier result will do.
    Fitting,
    Provisional {
        basis: Document<C>,
        analysis: Analysis,
    },
    /// With no analysis if nobody is left to vote.
    Fitted {
        basis: Document<C>,
        outcome: Result<Option<Analysis>, String>,
    },
    BaselineFitted {
        basis: Document<C>,
        analysis: Analysis,
    },
    Computed {
        analysis: Analysis,
        stage: Stage,
        outcome: Result<StageResult, String>,
    },
    /// Nothing has happened for a moment, and no worker has anything to do.
    Quiet,
}
