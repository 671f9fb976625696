//! A table on the page: paged, sortable, linked to the transcript, and with its downloads.

use crowdseg_analysis::columns::{Shown, conversation_of, shown, with_own_words};
use crowdseg_analysis::export::{self, MOST_ROWS_AS_TEXT};
use crowdseg_analysis::{Method, tables};
use crowdseg_formats::{Cell, Column, Kind, Table, write};
use crowdseg_plots::Theme;
use leptos::prelude::*;

use super::paged::{Pager, Paging};
use super::{Swatch, cached};
use crate::session::session;
use crate::state::route::{Route, View};

const MOST_ROWS: usize = 100;
/// A longer table is not searched for columns that are empty throughout.
const MOST_ROWS_SEARCHED: usize = 2000;

#[component]
pub fn DataTable(
    #[prop(into)] title: TextProp,
    #[prop(into)] table: Signal<Table>,
    #[prop(optional, into)] caption: Option<TextProp>,
    /// Whether the column of this name is on the page. The downloads have them all.
    #[prop(optional)]
    shows: Option<Callback<String, bool>>,
    /// Rows on a page.
    #[prop(default = 12)]
    rows: usize,
    /// What to say where it has no rows.
    #[prop(default = "There are none.")]
    empty: &'static str,
    /// What stands in the place of its downloads.
    #[prop(optional)]
    corner: Option<ViewFn>,
    /// Controls, shown above it.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    let session = session();
    let title = Signal::from(super::worded(title));
    let table = cached(move || with_own_words(table.get(), &session.analysis.read()));
    // A column's name, and whether it descends.
    let order = RwSignal::new(None::<(String, bool)>);
    let sorted = cached(move || sorted(&table.get(), order.get().as_ref()));
    let conversation = Memo::new(move |_| session.scope.read().conversation);
    let wants_more = RwSignal::new(false);
    let rows = Memo::new(move |_| match table.read().len() {
        _ if wants_more.get() => MOST_ROWS,
        // A second page for a few rows is more bother than the room that they take.
        length if length <= rows + rows / 3 => length.max(1),
        _ => rows,
    });
    let paging = Paging::new(move || table.read().len(), rows);
    Effect::watch(move || conversation.get(), move |_, _, _| paging.rewind(), false);
    let on_page = Memo::new(move |_| {
        let table = table.get();
        let is_wanted = |column: &Column| shows.is_none_or(|shows| shows.run(column.name.clone()));
        let mut all = shown(&table, session.analysis.read_untracked().axis());
        all.retain(|shown| is_wanted(&table.columns[shown.original]) && !is_unused(&table, shown.at));
        Vec::from_iter(all.into_iter().map(|shown| (shown, table.columns[shown.at].clone())))
    });

    let heading = move |(_, column): (Shown, Column)| {
        let name = StoredValue::new(column.name);
        let descends = move || order.get().filter(|order| order.0 == *name.read_value()).map(|order| order.1);
        let sort = move |_| {
            order.set(Some((name.get_value(), descends().map_or(!column.style.is_text(), |descends| !descends))));
            paging.rewind();
        };
        let direction = move || descends().map(|descends| if descends { "descending" } else { "ascending" });
        view! {
            <th scope="col" class:text={column.style.is_text()} aria-sort=direction>
                <button on:click=sort>{column.heading}</button>
            </th>
        }
    };
    let lengthen = move |_| {
        wants_more.update(|wants| *wants = !*wants);
        paging.rewind();
    };
    let body = move || {
        let table = sorted.get();
        let analysis = session.analysis.get_untracked();
        let theme = session.theme.get();
        let columns = on_page.get();
        let whole = session.whole_analysis.get_untracked();
        let row = |index: usize| {
            let cells = table.row(index);
            // A reference's place opens in that reference's queue.
            let is_its = |at: usize| whole.corpus().references().into_iter().position(|name| cells[at] == name.into());
            let reference = table.column("reference").and_then(is_its);
            let conversation =
                conversation_of(&table, &cells, analysis.corpus()).map(|at| analysis.position_in_whole(at));
            let cell = |(shown, column): &(Shown, Column)| {
                let original = table.columns[shown.original].style;
                let link = conversation.and_then(|index| link(original, &cells[shown.original], index));
                cell(&cells[shown.at], column, link.map(|link| link.in_queue(reference)), &theme)
            };
            view! { <tr>{columns.iter().map(cell).collect_view()}</tr> }
        };
        paging.range().map(row).collect_view()
    };
    view! {
        <section class="card">
            <header>
                <h2>{title}</h2>
                {corner.map_or_else(|| view! { <Downloads title table=sorted /> }.into_any(), |corner| corner.run())}
            </header>
            {children.map(|children| view! { <div class="toolbar">{children()}</div> })}
            <div class="scroller" hidden=move || table.read().is_empty()>
                <table aria-label=title>
                    <thead>
                        <tr>{move || on_page.get().into_iter().map(heading).collect_view()}</tr>
                    </thead>
                    <tbody>{body}</tbody>
                </table>
            </div>
            <p class="muted" hidden=move || !table.read().is_empty()>
                {empty}
            </p>
            <div class="table-foot" hidden=move || paging.is_one_page() && !wants_more.get()>
                <button aria-pressed=move || wants_more.get().to_string() on:click=lengthen>
                    {format!("Show up to {MOST_ROWS} rows")}
                </button>
                <Pager paging />
            </div>
            {caption.map(|caption| view! { <p class="caption">{super::worded(caption)}</p> })}
        </section>
    }
}

#[component]
fn Downloads(title: Signal<String>, table: Memo<Table>) -> impl IntoView {
    let session = session();
    let short_enough = move || {
        let table = table.get();
        if table.len() > MOST_ROWS_AS_TEXT {
            session.alert(export::Error::TooLong.to_string());
            return None;
        }
        Some(table)
    };
    let latex = move |_| {
        if let Some(table) = short_enough() {
            session.save_latex(&table);
        }
    };
    let copy = move |_| short_enough().into_iter().for_each(|table| session.copy(write::tsv(&table)));
    let label = move |action: &'static str| move || format!("{action}: {}", title.get());
    view! {
        <div class="downloads">
            <button aria-label=label("Download CSV") on:click=move |_| session.save_csv(table.get().name, table.get())>
                "CSV"
            </button>
            <button aria-label=label("Download LaTeX") on:click=latex>
                "LaTeX"
            </button>
            <button aria-label=label("Copy") on:click=copy>
                "Copy"
            </button>
        </div>
    }
}

/// Undefined cells come last, either way.
fn sorted(table: &Table, order: Option<&(String, bool)>) -> Table {
    let Some((column, descends)) = order.and_then(|order| Some((table.column(&order.0)?, order.1))) else {
        return table.clone();
    };
    let keys: Vec<Cell> = table.rows().map(|mut row| row.swap_remove(column)).collect();
    let mut rows: Vec<usize> = (0..keys.len()).collect();
    rows.sort_by(|&a, &b| {
        let a = &keys[a];
        let b = &keys[b];
        if descends && *a != Cell::Empty && *b != Cell::Empty { b.order(a) } else { a.order(b) }
    });
    table.select_rows(rows)
}

/// Whether a column is one of notes or decisions, and has none.
fn is_unused(table: &Table, at: usize) -> bool {
    matches!(table.columns[at].style, Kind::Note | Kind::Decision)
        && table.len() <= MOST_ROWS_SEARCHED
        && table.rows().all(|row| row[at] == Cell::Empty)
}

/// A conversation or a site links to its place.
fn link(kind: Kind, cell: &Cell, conversation: usize) -> Option<Route> {
    match kind {
        Kind::Conversation => Some(Route::to(View::Conversation, Some(conversation))),
        Kind::Site(_) => Some(Route::to_site(conversation, (cell.number()? as u32).checked_sub(1)?)),
        _ => None,
    }
}

/// A method or an annotator has its colour.
fn cell(cell: &Cell, column: &Column, link: Option<Route>, theme: &Theme) -> AnyView {
    let text = tables::worded(cell, column);
    let colour = match (column.style, cell) {
        (Kind::Annotator, Cell::Text(annotator)) => theme.own_colour(annotator),
        (Kind::Method, Cell::Text(method)) => Method::named(method).map(|method| theme.method(method)),
        _ => None,
    };
    let is_quiet =
        *cell == Cell::Empty || (matches!(column.style, Kind::YesNo | Kind::Decision) && *cell == Cell::Integer(0));
    let class = [if column.style.is_text() { "text" } else { "" }, if is_quiet { " muted" } else { "" }].concat();
    match link {
        Some(route) => view! {
            <td class=class>
                <a href=route.href()>{text}</a>
            </td>
        }
        .into_any(),
        None => view! { <td class=class>{colour.map(|colour| view! { <Swatch colour /> })} {text}</td> }.into_any(),
    }
}
