//! A grid with a column per site and a row per annotator or method. It is one stop for Tab, and the arrows move in it.

use std::ops::Range;

use crowdseg_core::Annotation;
use leptos::ev::{Event, KeyboardEvent};
use leptos::prelude::*;

use crate::browser::element;
use crate::plots::Colour;

const SITES_PER_NUMBER: usize = 5;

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

/// Never "-0.00".
pub fn decimals(number: f64, places: usize) -> String {
    let digits = format!("{:.places$}", number.abs());
    if number < 0.0 && digits.contains(|digit| !"0.".contains(digit)) { format!("−{digits}") } else { digits }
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
    pub headings: &'static [&'static str],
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

/// `on_pick` is told a row, counted through all blocks, and a site.
#[component]
pub fn Board(label: &'static str, sheet: Memo<Sheet>, #[prop(into)] on_pick: Callback<(usize, u32)>) -> impl IntoView {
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
            on_pick.run((row, site));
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
    let blocks = move || {
        let (sheet, mut rows) = (sheet.read(), 0);
        let block = |block: &Block| {
            rows += block.rows.len();
            lines(block, &sheet.sites, rows - block.rows.len(), cursor.get())
        };
        sheet.blocks.iter().map(block).collect_view()
    };
    let columns = move || {
        let sheet = sheet.read();
        let readings = sheet.blocks.first().map_or(0, |block| block.headings.len());
        view! { <col class="names" /> <col span=sheet.sites.len() /> <col class="readings" span=readings /> }
    };
    view! {
        <div class="scroller board">
            <table role="grid" aria-label=label style=move || format!("--sites:{}", last.get().1 + 1) on:click=move |event| pick(&event) on:keydown=key>
                <colgroup>{columns}</colgroup>
                {blocks}
            </table>
        </div>
    }
}

fn lines(block: &Block, sites: &Range<u32>, first_row: usize, cursor: (usize, usize)) -> impl IntoView + use<> {
    let number = |start: u32| {
        let span = (start..sites.end).len().min(SITES_PER_NUMBER);
        view! { <th scope="colgroup" class="number" colspan=span>{start + span as u32}</th> }
    };
    let line = |(at, row): (usize, &Row)| {
        let cell = |(column, cell): (usize, &Cell)| {
            let says = format!("{}, site {}: {}", row.name, sites.start as usize + column + 1, cell.says);
            let (stop, bar) = (if cursor == (at, column) { "0" } else { "-1" }, format!("--bar:{:.2}", cell.bar));
            view! { <td id=id((at, column)) class=cell.look.clone() style=bar tabindex=stop aria-label=says.clone() title=says></td> }
        };
        let reading = |Reading(text, bar): &Reading| view! { <td class="reading" style=format!("--bar:{bar:.2}")>{text.clone()}</td> };
        view! {
            <tr style=format!("--colour:{}", row.colour.css())>
                <th scope="row" title=if row.about.is_empty() { row.name.clone() } else { row.about.into() }>{row.name.clone()}</th>
                {row.cells.iter().enumerate().map(cell).collect_view()}
                {row.readings.iter().map(reading).collect_view()}
            </tr>
        }
    };
    view! {
        <tbody class=block.look>
            <tr class="headings">
                <th scope="col">{block.title}</th>
                {sites.clone().step_by(SITES_PER_NUMBER).map(number).collect_view()}
                {block.headings.iter().map(|&heading| view! { <th scope="col" class="reading">{heading}</th> }).collect_view()}
            </tr>
            {(first_row..).zip(&block.rows).map(line).collect_view()}
        </tbody>
    }
}
