//! The transcript with votes and cues between its lines: the 1993 paper's Figure 2.

use crowdseg_analysis::questions::cues::excerpt::{self, Sign};
use crowdseg_analysis::words::count;
use crowdseg_plots::figures::cues::colour;
use leptos::prelude::*;

use crate::session::session;
use crate::state::route::Route;
use crate::views::widgets::{Card, Check, Paged, Swatch, cached};

#[component]
pub fn Excerpt() -> impl IntoView {
    let session = session();
    let all_links = RwSignal::new(false);
    let shown = Memo::new(move |_| {
        let scope = session.scope.get();
        let has_input = |&index: &usize| {
            scope.analysis.cues().is_some_and(|output| output.proposals[index].iter().next().is_some())
        };
        let index = scope.range().find(has_input).unwrap_or(scope.index());
        (scope.analysis, index)
    });
    let conversation = move || shown.with(|(analysis, index)| analysis.conversations()[*index].clone());
    let excerpt = cached(move || shown.with(|(analysis, index)| excerpt::Excerpt::of(analysis, *index)));
    let site = move |site: u32| {
        let (analysis, index) = shown.get();
        let votes = *analysis.votes(index).get(site as usize)?;
        let mut tags = excerpt.read().at(site);
        tags.retain(|sign| sign.segmenter.is_some() || all_links.get());
        let tag = |Sign { segmenter, kind, detail }| {
            let swatch = segmenter.map(|_| view! { <Swatch colour=colour(&session.theme.read(), segmenter) /> });
            view! { <span class="cue-tag">{swatch} <b>{kind}</b> " " {detail}</span> }
        };
        let accepted = analysis.accepts(index, analysis.settings().cue_target, site) == Some(true);
        let tally = (votes.marks > 0 || accepted).then(|| {
            let text = format!("{}{}", count(votes.marks, "vote"), if accepted { ": boundary" } else { "" });
            view! { <a href=Route::to_site(analysis.position_in_whole(index), site).href()>{text}</a> }
        });
        (tally.is_some() || !tags.is_empty()).then(|| {
            view! {
                <div class="cue-site" class:accepted=accepted>
                    {tally}
                    {tags.into_iter().map(tag).collect_view()}
                </div>
            }
        })
    };
    let line = move |place: usize| {
        let utterance = conversation().transcript.get(place).cloned().unwrap_or_default();
        let number = if utterance.id.is_empty() { (place + 1).to_string() } else { utterance.id };
        view! {
            <div class="cue-line">
                <span class="muted">{number}</span>
                <span dir="auto">{utterance.text}</span>
            </div>
            {site(place as u32)}
        }
        .into_any()
    };
    view! {
        <Card title=move || format!("Votes and cues in {}", conversation().name)>
            <div class="toolbar" hidden=move || conversation().noun_phrases.is_empty()>
                <Check
                    label="Also show why a clause continues its segment"
                    value=all_links
                    on_change=move |to| all_links.set(to)
                />
            </div>
            <Paged len=move || conversation().utterances as usize size=10 item=line />
            <p class="caption">
                "The 1993 paper's Figure 2. Each tag is about the line below it: NP where no noun phrase ties a clause to what \
                 came before, CUE where it opens with a cue word, PAUSE where a pause comes first."
            </p>
        </Card>
    }
}
