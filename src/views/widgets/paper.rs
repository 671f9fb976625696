//! How figures are drawn for a paper. The choice is one for all of them.

use crowdseg_plots::{Frame, PaperSize};
use leptos::prelude::*;

use super::{Toggle, one_of};

const SIZES: [(PaperSize, &str); 2] = [(PaperSize::OneColumn, "One column"), (PaperSize::TwoColumns, "Two columns")];

#[derive(Clone, Copy, Default)]
pub struct PaperChoice {
    size: RwSignal<PaperSize>,
    greyscale: RwSignal<bool>,
}

impl PaperChoice {
    /// Reactive.
    pub fn applied_to(self, frame: Frame) -> Frame {
        Frame { greyscale: self.greyscale.get(), ..frame }.sized(self.size.get())
    }
}

#[component]
pub fn PaperControls(choice: PaperChoice) -> impl IntoView {
    let sizes = SIZES.map(|(size, name)| (size, format!("{name}, {} mm", size.millimetres())));
    view! {
        <div class="toolbar">
            {one_of("Width", sizes, move || choice.size.get(), move |to| choice.size.set(to))}
            <Toggle label="Greyscale" is_on=choice.greyscale />
            <span class="muted">
                "The SVG and PNG downloads now match this preview. At that width, labels print at 7.6 points."
            </span>
        </div>
    }
}
