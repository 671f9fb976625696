//! Where marks gather more than chance would have them.

use crowdseg_analysis::Stage;
use crowdseg_analysis::questions::agreement::density;
use crowdseg_plots::figures::density::density;
use crowdseg_plots::note;
use leptos::prelude::*;

use super::widgets::{Figure, Finding, NamedTable, Staged, Within, ZoomButtons};
use crate::session::session;
use crate::state::zoom::Zoom;

#[component]
pub fn Density() -> impl IntoView {
    let session = session();
    view! {
        <h1>"Where do the marks pile up? " <small>{move || session.scope.read().title()}</small></h1>
        <Staged stage=Stage::Density>
            <Curve />
        </Staged>
    }
}

#[component]
fn Curve() -> impl IntoView {
    let session = session();
    let scope = move || session.scope.get();
    let zoom = RwSignal::new(Zoom::default());
    let index = Memo::new(move |_| scope().index());
    Effect::watch(move || index.get(), move |_, _, _| zoom.set(Zoom::default()), false);
    let conversation = move || scope().analysis.conversations()[scope().index()].clone();
    let sites = Memo::new(move |_| conversation().sites());
    let finding = Memo::new(move |_| density::finding(&scope().analysis, scope().range()).unwrap_or_default());
    let draw = move |frame| {
        let plot = density(&frame, &scope().analysis, scope().index(), zoom.read().range(sites.get()));
        plot.unwrap_or_else(|| note(&frame, "There is nothing to draw."))
    };
    let caption = move || {
        format!(
            "The curve shows about how many people marked near each place. Each mark is smoothed into a bell curve with a standard \
             deviation of {}. With the same marks placed at random, the highest peak stays under the dashed line 19 times in 20. \
             Drag to zoom.",
            density::kernel(&scope().analysis)
        )
    };
    view! {
        <Finding text=finding />
        <Figure
            title=move || format!("Density of marks in {}", scope().analysis.title_of(scope().index()))
            name=move || format!("density-{}", conversation().name)
            alt=move || format!("The smoothed marks, with the chance line. {}", finding.get())
            caption
            draw
            on_brush=move |ends| zoom.set(Zoom::between(ends, sites.get()))
        >
            <ZoomButtons zoom sites picked=Signal::stored(None) />
            <super::settings::Kernel />
        </Figure>
        <NamedTable name="density_peaks" within=Within::Picked title="Peaks above chance" />
    }
}
