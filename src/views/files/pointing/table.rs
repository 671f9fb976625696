//! The first rows of like files, with their paths as columns. Headings and values can be pointed at.

use crowdseg_formats::{ColumnReport, FileReport};
use leptos::ev::MouseEvent;
use leptos::prelude::*;

use super::{Pointer, QUESTIONS, colour, label};
use crate::state::pointing::{Question, all_columns};
use crate::views::widgets::Search;

const MOST_COLUMNS: usize = 150;
/// So many columns fit on a screen.
const NARROW: usize = 10;
/// How many rows the first file gives, and each of the next.
const ROWS: [usize; 4] = [5, 2, 2, 1];

/// A file's cell in a column, on one of its first rows.
fn cell(file: &FileReport, row: usize, column: &str) -> String {
    let in_path = file.path_columns.iter().find(|own| own.name == column).map(|own| own.values.concat());
    let in_table = || file.preview.get(row)?.get(file.columns.iter().position(|own| own.name == column)?).cloned();
    in_path.or_else(in_table).unwrap_or_default()
}

impl Pointer {
    /// Every value of a column, if it has few.
    pub(super) fn values(self, column: &str) -> Vec<String> {
        let (intake, first) = (self.target.file_list.intake.get(), self.first.get());
        if let Some(own) = first.columns.iter().find(|own| own.name == column) {
            return own.values.clone();
        }
        let values =
            std::collections::BTreeSet::from_iter(intake.files_like(&first.name).map(|file| cell(file, 0, column)));
        values.into_iter().take(30).collect()
    }

    /// The columns worth showing: of the paths, what differs between the files or is in use.
    fn shown_columns(self, query: &str, order: &[String]) -> Vec<ColumnReport> {
        let first = self.first.get();
        let has_parts = first.path_columns.iter().any(|column| column.name == "path.name2");
        let is_telling = |column: &&ColumnReport| match column.name.strip_prefix("path.") {
            _ if self.question_of(column).is_some() => column.name.starts_with("path.") || self.is_table(),
            Some("name") => !has_parts || self.files.get() == 1,
            Some(_) => self.values(&column.name).len() > 1,
            None => self.is_table(),
        };
        let is_found = |column: &&ColumnReport| label(&column.name).to_lowercase().contains(query);
        let mut columns =
            Vec::from_iter(all_columns(&first).filter(is_found).filter(is_telling).take(MOST_COLUMNS).cloned());
        columns.sort_by_cached_key(|column| order.iter().position(|name| *name == column.name));
        columns
    }

    /// In a table too wide to see, the columns that are in use come first, and those that are empty or never change last.
    fn order(self) -> Vec<String> {
        let first = self.first.get();
        let rank = |column: &&ColumnReport| {
            let mut cells = (0..first.preview.len()).map(|row| cell(&first, row, &column.name));
            let is_same = match column.name.starts_with("path.") {
                true => self.files.get() == 1,
                false => column.values.len() < 2 && cells.next().is_some_and(|top| cells.all(|own| own == top)),
            };
            if first.columns.len() > NARROW {
                (self.question_of(column).is_none(), is_same)
            } else {
                (false, is_same && column.name.starts_with("path."))
            }
        };
        let mut columns = Vec::from_iter(all_columns(&first).take(10 * MOST_COLUMNS));
        columns.sort_by_cached_key(rank);
        columns.into_iter().map(|column| column.name.clone()).collect()
    }

    /// Rows from files far apart, so that what differs between them shows.
    fn shown_rows(self, columns: &[ColumnReport]) -> Vec<Vec<String>> {
        let (intake, name) = (self.target.file_list.intake.get(), self.first.read().name.clone());
        let files = Vec::from_iter(intake.files_like(&name));
        let heights = match files.len() {
            _ if !self.is_table() => vec![1; 8],
            1 => vec![10],
            _ => ROWS.into(),
        };
        let mut picked = Vec::from_iter((0..heights.len()).map(|at| {
            if at < 2 { at } else { at * (files.len() - 1) / (heights.len() - 1) }.min(files.len().saturating_sub(1))
        }));
        picked.sort_unstable();
        picked.dedup();
        let rows = picked
            .into_iter()
            .filter_map(|at| files.get(at))
            .zip(heights)
            .flat_map(|(file, height)| (0..height.min(file.preview.len().max(1))).map(move |row| (file, row)));
        rows.map(|(file, row)| columns.iter().map(|column| cell(file, row, &column.name)).collect()).collect()
    }
}

#[component]
pub(super) fn Table(pointer: Pointer) -> impl IntoView {
    let query = RwSignal::new(String::new());
    // The order is that of the first sight, so that no column moves from under the pointer.
    let file = Memo::new(move |_| pointer.first.with(|first| (first.name.clone(), first.path_columns.len())));
    let order = Memo::new(move |_| file.with(|_| untrack(|| pointer.order())));
    let columns = Memo::new(move |_| pointer.shown_columns(&query.read(), &order.read()));
    let names = Memo::new(move |_| Vec::from_iter(columns.read().iter().map(|column| column.name.clone())));
    let rows = Memo::new(move |_| pointer.shown_rows(&columns.read()));
    let kept = Memo::new(move |_| pointer.chosen().keep);
    let is_about_rows = Memo::new(move |_| pointer.question.get() == Question::Rows);
    // Where a shift-click's range starts, and the question that it goes on answering.
    let anchor = StoredValue::new(None::<(String, Question)>);
    let click = move |name: String, event: MouseEvent| {
        let position = |name: &String| names.read().iter().position(|own| own == name);
        let range = anchor
            .get_value()
            .filter(|_| event.shift_key())
            .and_then(|(from, question)| Some((position(&from)?, position(&name)?, question)));
        match (range, pointer.question.get()) {
            (Some((from, to, question)), _) => pointer.point(question, names.get()[from.min(to)..=from.max(to)].into()),
            (None, Question::Rows) => pointer.listed.set(Some(name)),
            (None, Question::Where) if name.starts_with("path.") => {}
            (None, question) => {
                anchor.set_value(Some((name.clone(), question)));
                pointer.point(question, vec![name]);
                pointer.lead_on();
            }
        }
    };
    let question_of =
        move |name: &str| columns.read().iter().find(|own| own.name == name).and_then(|own| pointer.question_of(own));
    let heading = move |name: String| {
        let text = label(&name);
        let name = StoredValue::new(name);
        let question = Memo::new(move |_| question_of(&name.read_value()));
        let tag =
            move || question.get().map(|own| QUESTIONS.iter().find(|it| it.0 == own).map_or("Condition", |it| it.1));
        view! {
            <th
                scope="col"
                class=move || question.get().map(colour)
                class:from-path=name.read_value().starts_with("path.")
            >
                <button
                    aria-label=text.clone()
                    title=text.clone()
                    aria-pressed=move || (question.get() == Some(pointer.question.get())).to_string()
                    on:click=move |event| click(name.get_value(), event)
                >
                    <small>{tag}</small>
                    <span>{text.clone()}</span>
                </button>
            </th>
        }
    };
    let row = move |cells: Vec<String>| {
        let names = names.get();
        let is_left_out = names.iter().zip(&cells).any(|(name, text)| {
            kept.read().get(name).is_some_and(|values| !values.contains(text) && !text.ends_with('…'))
        });
        let cell = |(name, text): (String, String)| {
            let class = question_of(&name).map(colour);
            let content = match is_about_rows.get() && !text.is_empty() && !text.ends_with('…') {
                true => super::answers::row_value(pointer, name, text),
                false => text.into_any(),
            };
            view! { <td class=class>{content}</td> }
        };
        view! { <tr class:left-out=is_left_out>{names.into_iter().zip(cells).map(cell).collect_view()}</tr> }
    };
    view! {
        <div class="own-table">
            <div class="scroller" tabindex="0" role="group" aria-label="The files' first rows">
                <table aria-label="First rows">
                    <thead>
                        <tr>
                            <For each=move || names.get() key=String::clone children=heading />
                        </tr>
                    </thead>
                    <tbody>{move || rows.get().into_iter().map(row).collect_view()}</tbody>
                </table>
            </div>
            <Search label="Find a heading" needed={move || pointer.first.read().columns.len() > NARROW} query />
        </div>
    }
}
