//! The 2015 paper's four figures, small, each with the way to its full view.

use crowdseg_analysis::questions::intervals::lengths;
use crowdseg_analysis::questions::models::{comparison, fits};
use crowdseg_analysis::questions::people::scores::lowest_first;
use crowdseg_analysis::{Scope, Stage};
use crowdseg_core::score::Confusion;
use leptos::prelude::*;

use super::widgets::{Cautions, DataTable, NamedFigure, Staged, Within, link_to};
use crate::session::session;
use crate::state::route::{Route, View};

const SCORE_COLUMNS: [&str; 6] = ["annotator", "score", "majority", "dcd_hmm", "id_hmm", "consensus"];

#[component]
pub fn FourFigures() -> impl IntoView {
    let session = session();
    let analysis = move || session.analysis.get();
    let index = move || session.scope.read().index();
    let finding = Memo::new(move |_| comparison::overview(&analysis()));
    let lengths = Memo::new(move |_| lengths::finding(analysis().axis(), analysis().intervals()));
    let scores = move || lowest_first("f-scores", &Scope::whole(&analysis(), session.method.get()), Confusion::f_score);
    let to_item = move || Route::to(View::Conversation, Some(analysis().position_in_whole(index())));
    let to_lengths = || link_to("Open in full", || Route::to(View::Intervals, None));
    view! {
        <p>{finding}</p>
        <div class="four">
            <NamedFigure
                name="posteriors"
                title=move || format!("Marks and probabilities in {}", analysis().title_of(index()))
                alt=move || format!("Each annotator's marks above each method's probabilities. {}", finding.get())
                caption="Each annotator's marks are at the top. Below is each method's probability of a boundary: its posterior."
                corner=link_to("Open in full", to_item)
            />
            <Staged stage=Stage::People>
                <DataTable
                    title="F-scores, the lowest first"
                    table=scores
                    shows=Callback::new(|column: String| SCORE_COLUMNS.contains(&column.as_str()))
                    rows=8
                    caption="The score is against the other annotators, with near misses counted. The rest are exact matches with each method."
                    corner=link_to("Open in full", || Route::to(View::Annotators, None))
                />
            </Staged>
            <NamedFigure
                name="intervals"
                within=Within::Corpus
                title="How long segments are"
                alt=move || format!("A histogram of the lengths of segments. {}", lengths.get())
                caption=move || lengths.get()
                corner=to_lengths()
            />
            <NamedFigure
                name="splits"
                title="Are there enough segments?"
                alt="The cumulative distributions of the lengths of segments, in two random halves."
                caption="The segments are dealt into two random halves. If the curves lie close, there are enough to learn lengths from."
                empty="There are too few segments to split."
                corner=to_lengths()
            />
        </div>
        <Cautions list=move || fits::cautions(&analysis()) />
    }
}
