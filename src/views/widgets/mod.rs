//! The parts that views are made of.

mod controls;
mod figure;
mod paged;
mod staged;
mod table;
mod text;

pub use controls::{Check, FilePicker, MethodPicker, NumberField, Select, Slider};
pub use figure::Figure;
use leptos::prelude::Memo;
pub use paged::{Paged, Pager};
pub use staged::Staged;
pub use table::DataTable;
pub use text::{Cautions, Finding, Fold, Swatch};

/// A cached value that need not be comparable: it counts as changed whenever it is computed again.
pub fn cached<T: Send + Sync + 'static>(compute: impl Fn() -> T + Send + Sync + 'static) -> Memo<T> {
    Memo::new_with_compare(move |_| compute(), |_, _| true)
}
