//! The first lesson's story: as a text to mark, and as a grid.

use crowdseg_core::Annotation;
use crowdseg_learn::{Dial, Part, story};
use leptos::prelude::*;

use super::Lab;
use super::board::{Block, Board, Cell, Row, Sheet};
use crate::state::history::Step;

#[component]
pub fn Story(lab: Lab) -> impl IntoView {
    let others = Memo::new(move |_| match lab.shows(Part::StoryCrowd) {
        true => story::marked(lab.crowd.read()[Dial::Seed]).annotations,
        false => Vec::new(),
    });
    let line = move |(site, text): (u32, &'static str)| {
        let is_ticked = move || lab.situation.read().own_marks.contains(&site);
        let tick = move |_| {
            lab.change(Step::single("ticking a line"), |situation| {
                if !situation.own_marks.remove(&site) {
                    situation.own_marks.insert(site);
                }
            })
        };
        let id = format!("line-{site}");
        let own = (site < story::SITES).then(|| {
            view! { <input id=id.clone() type="checkbox" prop:checked=is_ticked on:change=tick /> }
        });
        let theirs = move |one: Annotation| {
            let mark = one.marks.contains(&site).then(|| view! { <span role="img" aria-label="marked" /> });
            view! { <td>{mark}</td> }
        };
        view! {
            <tr class:ends=is_ticked>
                <th scope="row">
                    <label for=id>
                        <span class="muted">{site + 1}</span>
                        " "
                        {text}
                    </label>
                </th>
                <td>{own}</td>
                {move || others.get().into_iter().map(theirs).collect_view()}
            </tr>
        }
    };
    let heading = |one: Annotation| view! { <th scope="col">{one.annotator}</th> };
    view! {
        <section class="card story" aria-label="The story">
            <table>
                <thead>
                    <tr>
                        <th scope="col">{story::TITLE}</th>
                        <th scope="col">"You"</th>
                        {move || others.get().into_iter().map(heading).collect_view()}
                    </tr>
                </thead>
                <tbody>{(0..).zip(story::lines()).map(line).collect_view()}</tbody>
            </table>
        </section>
    }
}

#[component]
pub fn StoryGrid(lab: Lab) -> impl IntoView {
    let picked = Memo::new(move |_| lab.situation.read().focus.map(|focus| focus.1).filter(|&at| at < story::SITES));
    let sheet = Memo::new(move |_| {
        let theme = lab.session.theme.read();
        let row = |one: &Annotation, colour| {
            let cells = (0..story::SITES).map(|site| Cell::vote(one, site).picked_if(picked.get() == Some(site)));
            Row { name: one.annotator.clone(), about: "", colour, cells: cells.collect(), readings: Vec::new() }
        };
        let own = Annotation::complete("You", story::SITES, lab.situation.read().own_marks.clone());
        let mut rows = vec![row(&own, theme.contrast())];
        rows.extend(story::marked(lab.crowd.read()[Dial::Seed]).annotations.iter().map(|one| row(one, theme.accent())));
        Sheet { sites: 0..story::SITES, blocks: vec![Block { title: "Place", look: "", headings: Vec::new(), rows }] }
    });
    let pick = move |(_, site): (usize, Option<u32>)| lab.pick(None, site);
    let between = move || {
        let Some(site) = picked.get() else {
            return view! { <p class="muted">"Click a column to read the lines on each side of it."</p> }.into_any();
        };
        let [before, after] = [site, site + 1].map(|at| format!("{}. {}", at + 1, story::lines()[at as usize]));
        view! {
            <p>{before}</p>
            <p class="gap">{format!("Place {}", site + 1)}</p>
            <p>{after}</p>
        }
        .into_any()
    };
    view! {
        <section class="card story-grid" aria-label="The story's marks">
            <Board label="The marks. Arrow keys move, and Space picks a place." sheet on_pick=pick />
            <div aria-live="polite">{between}</div>
        </section>
    }
}
