//! The tables and figures that the command line has too, drawn by name. Each asks for the stages that it needs.

use crowdseg_analysis::{Scope, tables};
use crowdseg_plots::catalogue::{self, Shows, Subject};
use crowdseg_plots::{Frame, note};
use leptos::prelude::*;

use super::figure::{Figure, FigureProps};
use super::staged::after_stages;
use super::table::{DataTable, DataTableProps};
use crate::session::{Event, Session, session};
use crate::state::route::Route;

/// How far a table or a figure follows the conversation that is picked in the list.
#[derive(Clone, Copy, Default)]
pub enum Within {
    #[default]
    Corpus,
    /// The picked conversation, or else the corpus.
    Picked,
    /// The picked conversation, or else the first.
    One,
}

impl Within {
    fn scope(self, session: Session) -> Scope {
        match self {
            Self::Corpus => Scope::whole(&session.analysis.read(), session.method.get()),
            Self::Picked => session.scope.get(),
            Self::One => session.scope.with(|scope| Scope { conversation: Some(scope.index()), ..scope.clone() }),
        }
    }
}

/// A [`DataTable`] of one of [`tables::ALL`].
#[component]
pub fn NamedTable(
    name: &'static str,
    #[prop(into)] title: TextProp,
    #[prop(optional, into)] caption: Option<TextProp>,
    #[prop(optional)] within: Within,
    /// A column, and the value that rows must have in it.
    #[prop(optional)]
    only: Option<(&'static str, Memo<String>)>,
    /// The columns on the page, where those are not the usual ones. The downloads have them all.
    #[prop(optional)]
    columns: Option<&'static [&'static str]>,
    #[prop(default = 12)] rows: usize,
    #[prop(default = "There are none.")] empty: &'static str,
) -> impl IntoView {
    let session = session();
    let definition = tables::find(name).expect("a view names a table of the list");
    let table = move || {
        let table = definition.build(&within.scope(session));
        match only {
            Some((column, value)) => tables::rows_where(&table, column, &value.read()),
            None => table,
        }
    };
    let shows = move |column: String| {
        let column = column.as_str();
        let is_wanted = columns.map_or(!definition.details.contains(&column), |columns| columns.contains(&column));
        let is_constant = only.is_some_and(|(filtered, _)| filtered == column)
            || (column == "condition" && (only.is_some() || session.analysis.read().condition_label().is_some()))
            || (column == "conversation" && within.scope(session).conversation.is_some());
        is_wanted && !is_constant
    };
    let content = move || {
        let props = DataTableProps {
            title: title.clone(),
            table: Signal::derive(table),
            caption: caption.clone(),
            shows: Some(Callback::new(shows)),
            rows,
            empty,
            corner: None,
            children: None,
        };
        DataTable(props).into_any()
    };
    after_stages(move || definition.stages(session.method.get()), content)
}

/// A [`Figure`] of one of [`catalogue::ALL`].
#[component]
pub fn NamedFigure(
    name: &'static str,
    #[prop(into)] title: TextProp,
    #[prop(into)] alt: TextProp,
    #[prop(into)] caption: TextProp,
    /// Which of its variants is drawn.
    #[prop(optional, into)]
    choice: Option<Signal<usize>>,
    /// The downloads' name, where that must tell the variant.
    #[prop(optional, into)]
    file: Option<TextProp>,
    /// What stands in its place where the data give it nothing to draw.
    #[prop(default = "There is nothing to draw.")]
    empty: &'static str,
    #[prop(optional, into)] on_pick: Option<Callback<u32>>,
    /// Where it does not follow the list as the figure usually does.
    #[prop(optional)]
    within: Option<Within>,
    #[prop(optional)] corner: Option<ViewFn>,
    #[prop(optional)] children: Option<ChildrenFn>,
) -> impl IntoView {
    let session = session();
    let figure = catalogue::find(name).expect("a view names a figure of the catalogue");
    let within = within.unwrap_or(match figure.shows {
        Shows::Corpus => Within::Corpus,
        Shows::Either => Within::Picked,
        Shows::Conversation => Within::One,
    });
    let draw = move |frame: Frame| {
        let scope = within.scope(session);
        let subject = Subject { choice: choice.map(|choice| choice.get()), ..Subject::new(scope) };
        figure.draw(&frame, &subject).unwrap_or_else(|| note(&frame, empty))
    };
    let file = file.unwrap_or_else(|| (move || within.scope(session).file_stem(figure.file)).into());
    let content = move || {
        let props = FigureProps {
            title: title.clone(),
            name: file.clone(),
            alt: alt.clone(),
            caption: caption.clone(),
            draw: Callback::new(draw),
            on_pick,
            on_brush: None,
            on_slide: None,
            corner: corner.clone(),
            children: children.clone().map(|children| Box::new(move || children()) as Children),
        };
        Figure(props).into_any()
    };
    after_stages(move || figure.stages.to_vec(), content)
}

/// For a figure whose keys are conversations: a click narrows this view to one.
pub fn pick_conversation() -> Callback<u32> {
    let session = session();
    Callback::new(move |index| {
        let index = session.analysis.read_untracked().position_in_whole(index as usize);
        session.send(Event::Go(Route::to(session.view.get_untracked(), Some(index))));
    })
}
