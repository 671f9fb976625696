//! A grid with a column per site and a row per annotator or method. It is one stop for Tab, and the arrows move in it.

use std::ops::Range;

use crowdseg_analysis::words::decimals;
use crowdseg_core::Annotation;
use crowdseg_plots::Colour;
use leptos::ev::{Event, KeyboardEvent};
use leptos::html::{Div, Tr};
use leptos::prelude::*;

use crate::browser::element;

/// Up to this many sites each get their number, and of more every fifth does.
const FEW_SITES: usize = 15;

#[derive(Clone, Default, PartialEq)]
pub struct Cell {
    /// Its classes in `learn.css`.
    pub look: String,
    /// What it holds, in words.
    pub says: String,
    /// The height of its bar, from 0 to 1.
    pub bar: f64,
}

impl Cell {
    pub fn vote(annotation: &Annotation, site: u32) -> Self {
        let (look, says) = match annotation.label(site) {
            Some(true) => ("vote marked", "marked"),
            Some(false) => ("vote", "not marked"),
            None => ("vote unjudged", "unjudged"),
        };
        Self { look: look.into(), says: says.into(), bar: 0.0 }
    }

    pub fn picked_if(mut self, is_picked: bool) -> Self {
        if is_picked {
            self.add("picked", "");
        }
        self
    }

    pub fn add(&mut self, look: &str, says: &str) {
        self.look.extend([" ", look]);
        self.says.extend([if says.is_empty() { "" } else { ", " }, says]);
    }
}

/// A number beside a row, and the length of the bar behind it.
#[derive(Clone, Default, PartialEq)]
pub struct Reading(pub String, pub f64);

impl Reading {
    pub fn share(share: Option<f64>) -> Self {
        share.map_or(Self("–".into(), 0.0), |share| Self(decimals(share, 2), share.max(0.0)))
    }
}

#[derive(Clone, PartialEq)]
pub struct Row {
    pub name: String,
    pub about: &'static str,
    pub colour: Colour,
    pub cells: Vec<Cell>,
    pub readings: Vec<Reading>,
}

/// Rows under one line of headings.
#[derive(Clone, PartialEq)]
pub struct Block {
    pub title: &'static str,
    pub look: &'static str,
    pub headings: Vec<&'static str>,
    pub rows: Vec<Row>,
}

#[derive(Clone, Default, PartialEq)]
pub struct Sheet {
    pub sites: Range<u32>,
    pub blocks: Vec<Block>,
}

fn id((row, column): (usize, usize)) -> String {
    format!("cell-{row}-{column}")
}

fn cell_of(event: &Event) -> Option<(usize, usize)> {
    let id = element::target_id(event);
    let (row, column) = id.strip_prefix("cell-")?.split_once('-')?;
    row.parse().ok().zip(column.parse().ok())
}

/// `on_pick` is told a row, counted through all blocks, and a site unless the row's name was clicked.
#[component]
pub fn Board(
    #[prop(into)] label: Signal<&'static str>,
    sheet: Memo<Sheet>,
    #[prop(into)] on_pick: Callback<(usize, Option<u32>)>,
) -> impl IntoView {
    let last = Memo::new(move |_| {
        let sheet = sheet.read();
        let rows: usize = sheet.blocks.iter().map(|block| block.rows.len()).sum();
        (rows.saturating_sub(1), sheet.sites.len().saturating_sub(1))
    });
    let wanted = RwSignal::new((0, 0));
    let cursor = Memo::new(move |_| (wanted.get().0.min(last.get().0), wanted.get().1.min(last.get().1)));
    let pick = move |event: &Event| {
        if let Some((row, column)) = cell_of(event) {
            let site = sheet.read().sites.start + column as u32;
            wanted.set((row, column));
            on_pick.run((row, Some(site)));
        } else if let Some(row) = element::target_id(event).strip_prefix("row-").and_then(|row| row.parse().ok()) {
            on_pick.run((row, None));
        }
    };
    let key = move |event: KeyboardEvent| {
        let Some((row, column)) = cell_of(&event).filter(|_| !event.alt_key() && !event.meta_key()) else { return };
        match event.key().as_str() {
            "ArrowUp" => wanted.set((row.saturating_sub(1), column)),
            "ArrowDown" => wanted.set((row + 1, column)),
            "ArrowLeft" => wanted.set((row, column.saturating_sub(1))),
            "ArrowRight" => wanted.set((row, column + 1)),
            "Home" => wanted.set((row, 0)),
            "End" => wanted.set((row, usize::MAX)),
            " " | "Enter" => pick(&event),
            _ => return,
        }
        event.prevent_default();
        element::focus(&id(cursor.get()));
    };
    let shape = Memo::new(move |_| {
        let sheet = sheet.read();
        (sheet.sites.len(), sheet.blocks.len(), sheet.blocks.first().map_or(0, |block| block.headings.len()))
    });
    // A new number of sites makes a new table; anything else changes it in place.
    let table = move |(sites, blocks, readings): (usize, usize, usize)| {
        view! {
            <table
                role="grid"
                aria-label=label
                style=format!("--sites:{sites};--readings:{readings}")
                on:click=move |event| pick(&event)
                on:keydown=key
            >
                <colgroup>
                    <col class="name-column" />
                    <col span=sites.max(1) />
                    {(readings > 0).then(|| view! { <col class="reading-column" span=readings /> })}
                </colgroup>
                {(0..blocks).map(|at| block(sheet, at, sites, cursor)).collect_view()}
            </table>
        }
    };
    let scroller = NodeRef::<Div>::new();
    let picked = Memo::new(move |_| {
        sheet.read().blocks.first()?.rows.first()?.cells.iter().position(|cell| cell.look.contains("picked"))
    });
    Effect::new(move || {
        if let Some((scroller, column)) = scroller.get().zip(picked.get()) {
            request_animation_frame(move || element::reveal_across(&scroller, &id((0, column))));
        }
    });
    view! {
        <div class="scroller board" node_ref=scroller>
            <For each=move || [shape.get()] key=|&shape| shape children=table />
        </div>
        <p class="caption swipe" hidden=move || sheet.read().sites.len() <= FEW_SITES>
            "Scroll the grid sideways for the rest."
        </p>
    }
}

fn block(sheet: Memo<Sheet>, at: usize, width: usize, cursor: Memo<(usize, usize)>) -> impl IntoView {
    let heads = Memo::new(move |_| {
        let sheet = sheet.read();
        sheet.blocks.get(at).map(|block| (block.title, block.headings.clone(), sheet.sites.clone())).unwrap_or_default()
    });
    let headings = move || {
        let (title, headings, sites) = heads.get();
        let per_number = if sites.len() <= FEW_SITES { 1 } else { 5 };
        let number = |start: u32| {
            let span = (start..sites.end).len().min(per_number);
            view! {
                <th scope="colgroup" class="number" colspan=span>
                    {start + span as u32}
                </th>
            }
        };
        let heading = |heading: &'static str| match heading {
            "" => view! { <td class="reading" /> }.into_any(),
            _ => view! {
                <th scope="col" class="reading">
                    {heading}
                </th>
            }
            .into_any(),
        };
        view! {
            <th scope="col">{title}</th>
            {sites.clone().step_by(per_number).map(number).collect_view()}
            {headings.into_iter().map(heading).collect_view()}
        }
    };
    let row = move |within: usize| {
        let place = move || {
            let sheet = sheet.read();
            let above: usize = sheet.blocks.iter().take(at).map(|block| block.rows.len()).sum();
            Some((above + within, sheet.sites.start, sheet.blocks.get(at)?.rows.get(within)?.clone()))
        };
        line(Memo::new(move |_| place()), width, cursor)
    };
    view! {
        <tbody class=move || sheet.read().blocks.get(at).map_or("", |block| block.look)>
            <tr class="headings">{headings}</tr>
            <For
                each=move || 0..sheet.read().blocks.get(at).map_or(0, |block| block.rows.len())
                key=|&within| within
                children=row
            />
        </tbody>
    }
}

/// `row` comes with its place in the grid and its first site.
fn line(row: Memo<Option<(usize, u32, Row)>>, width: usize, cursor: Memo<(usize, usize)>) -> impl IntoView {
    let holder = NodeRef::<Tr>::new();
    // Leptos would take every attribute off each cell and put it back, which is slow and drops the focus.
    Effect::new(move |shown: Option<Vec<[String; 6]>>| {
        let (Some(holder), Some((at, start, row))) = (holder.get(), row.get()) else { return Vec::new() };
        let attributes = |(column, cell): (usize, Cell)| {
            let says = format!("{}, place {}: {}", row.name, start as usize + column + 1, cell.says);
            let stop = if cursor.get() == (at, column) { "0" } else { "-1" };
            [id((at, column)), cell.look, format!("--bar:{:.2}", cell.bar), stop.into(), says.clone(), says]
        };
        let wanted: Vec<_> = row.cells.into_iter().take(width).enumerate().map(attributes).collect();
        let names = ["id", "class", "style", "tabindex", "aria-label", "title"];
        element::patch_cells(&holder, names, &shown.unwrap_or_default(), &wanted);
        wanted
    });
    let text = move |pick: fn(&Row) -> String| move || row.read().as_ref().map(|row| pick(&row.2)).unwrap_or_default();
    let reading = move |at: usize| {
        let now =
            Memo::new(move |_| row.read().as_ref().and_then(|row| row.2.readings.get(at).cloned()).unwrap_or_default());
        view! {
            <td class="reading" style=move || format!("--bar:{:.2}", now.get().1)>
                {move || now.get().0}
            </td>
        }
    };
    let readings = row.read_untracked().as_ref().map_or(0, |row| row.2.readings.len());
    let about = text(|row| if row.about.is_empty() { row.name.clone() } else { row.about.into() });
    view! {
        <tr node_ref=holder style=text(|row| format!("--colour:{}", row.colour.css()))>
            <th scope="row" id=move || row.read().as_ref().map(|row| format!("row-{}", row.0)) title=about>
                {text(|row| row.name.clone())}
            </th>
            {(0..width).map(|_| view! { <td></td> }).collect_view()}
            {(0..readings).map(reading).collect_view()}
        </tr>
    }
}
