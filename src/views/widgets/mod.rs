//! The parts that views are made of.

mod condition;
mod controls;
mod figure;
mod menus;
mod named;
mod names;
mod paged;
mod paper;
mod staged;
mod table;
mod text;
mod zoom;

use crowdseg_core::{Corpus, Noun};
use leptos::prelude::*;

pub use condition::OneCondition;
pub use controls::{Check, FileInputs, FilePicker, NumberField, Picking, Search, Slider, Toggle};
pub use figure::Figure;
pub use menus::{Choice, MethodPicker, NameSelect, Select, one_of};
pub use named::{NamedFigure, NamedTable, Within, pick_conversation};
pub use names::NamePicker;
pub use paged::{Paged, Pager, Paging};
pub use paper::PaperChoice;
pub use staged::Staged;
pub use table::DataTable;
pub use text::{AnnotatorSwatch, Card, Cautions, Finding, Fold, Swatch, Tab, link_to};
pub use zoom::ZoomButtons;

/// A cached value that need not be comparable: it counts as changed whenever it is computed again.
///
/// Leptos 0.8 can miss a memo's change in a view closure that reads a memo derived from it first. Memos themselves are
/// not affected, so a closure reads sources before what is derived from them, or stands in a memo, as the widgets'
/// properties do.
pub fn cached<T: Send + Sync + 'static>(compute: impl Fn() -> T + Send + Sync + 'static) -> Memo<T> {
    Memo::new_with_compare(move |_| compute(), |_, _| true)
}

/// A text of the app's own, in the user's terms: their nouns for "conversation" and "utterance", and their nearness.
pub fn say(text: &'static str) -> impl Fn() -> String + Copy + Send + Sync + use<> {
    let session = crate::session::session();
    move || session.analysis.read().reword(text)
}

/// The word by which a corpus's conversations are counted. A film under each of two conditions is not two films.
pub fn counted_as(corpus: &Corpus, item: Noun) -> Noun {
    if corpus.conversations.iter().any(|one| !one.conditions.is_empty()) { Noun::ITEM } else { item }
}

fn worded(property: TextProp) -> Memo<String> {
    Memo::new(move |_| property.get().to_string())
}
