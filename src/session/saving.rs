//! Downloads, with any failure turned into an alert. Those of results say what was changed to get them.

use crowdseg_analysis::export::Provenance;
use crowdseg_analysis::project::EXTENSION;
use crowdseg_formats::{Table, write};
use leptos::prelude::*;
use wasm_bindgen_futures::spawn_local;

use super::project_file::file_of;
use super::{Event, Session};
use crate::browser::files::Content;
use crate::browser::time::Pace;
use crate::browser::{describe, download, page};
use crate::examples;
use crate::state::document::Bytes;
use crate::state::saved_page;
use crate::worker;
use crate::worker::jobs::{Redact, Zip};

const ROWS_PER_PIECE: usize = 1000;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Redaction {
    pub names: bool,
    pub text: bool,
}

impl Session {
    /// That of the results on show. Nothing changes Learn's.
    pub fn provenance(self) -> Provenance {
        let state = self.state.read_value();
        if state.screen() == crate::state::route::View::Learn {
            Provenance::default()
        } else {
            state.shown_basis().provenance()
        }
    }

    pub fn save(self, name: &str, content: &Content) {
        self.has_acted.set_value(true);
        if let Err(error) = download::save(name, content) {
            self.alert(format!("{name} could not be saved ({}). Try again.", describe(&error)));
        }
    }

    pub fn save_csv(self, stem: String, table: Table) {
        self.save_table(self.provenance().file_name(&format!("{stem}.csv")), table);
    }

    /// Writes the table piece by piece, so that millions of rows do not hold up the page.
    pub(super) fn save_table(self, name: String, table: Table) {
        spawn_local(async move {
            let csv = |rows: std::ops::Range<usize>| write::csv_bytes(&table.select_rows(rows.collect()));
            let header = csv(0..0);
            let header_length = header.len();
            let rows_from = |start: usize| csv(start..table.len().min(start + ROWS_PER_PIECE)).split_off(header_length);
            let rows = (0..table.len()).step_by(ROWS_PER_PIECE).map(rows_from);
            self.save_pieces(&name, std::iter::once(header).chain(rows)).await;
        });
    }

    /// Saves the pieces as one file, and lets the page answer input between them.
    pub(super) async fn save_pieces(self, name: &str, pieces: impl IntoIterator<Item = Vec<u8>>) {
        let mut pace = Pace::new();
        let mut contents = Vec::new();
        let mut is_ascii = true;
        for piece in pieces {
            is_ascii &= piece.is_ascii();
            contents.push(Content::new(&piece));
            pace.yield_if_due().await;
        }
        // Excel garbles accents in a CSV file unless a byte order mark leads.
        if name.ends_with(".csv") && !is_ascii {
            contents.insert(0, Content::new("\u{feff}".as_bytes()));
        }
        self.save(name, &Content::joined(&contents, ""));
    }

    pub fn save_latex(self, table: &Table) {
        let provenance = self.provenance();
        self.save(
            &provenance.file_name(&format!("{}.tex", table.name)),
            &Content::new(provenance.latex(table).as_bytes()),
        );
    }

    pub fn save_svg(self, stem: &str, svg: &str) {
        self.save(&self.provenance().file_name(&format!("{stem}.svg")), &Content::new(svg.as_bytes()));
    }

    pub fn save_png(self, stem: &str, svg: String, scale: f64) {
        let name = self.provenance().file_name(&format!("{stem}.png"));
        spawn_local(async move {
            match download::png(&svg, scale).await {
                Ok(png) => self.save(&name, &png),
                Err(error) => {
                    self.alert(format!("The PNG could not be made ({}). Download the SVG instead.", describe(&error)))
                }
            }
        });
    }

    /// Saves the open project as its own file or inside a copy of the app, which opens on the present view.
    pub fn save_project(self, mut without: Redaction, as_page: bool) {
        let document = self.document.get_untracked();
        without.names |= self.as_shown.read_untracked().project.edits.neutral_names;
        let is_whole = without == Redaction::default();
        let mut project = document.project.clone();
        let view = self.route.read_untracked().href();
        let method = self.method.get_untracked().name();
        let write = async move {
            if !is_whole {
                // Public data keeps its credit, which is the app's own text.
                let example = examples::ALL.iter().find(|example| example.credit == project.credit);
                let job = Redact { project, without_names: without.names, without_text: without.text };
                project = worker::run(job, |_| ()).await?;
                example.iter().for_each(|example| project.credit = example.credit.into());
            }
            let file = file_of(&project).await?;
            if as_page { page_around(&file, &view, method).await } else { Ok(file) }
        };
        let name = if as_page { "crowdseg-results.html".into() } else { format!("project.{EXTENSION}") };
        spawn_local(async move {
            match write.await {
                Ok(file) => self.save(&name, &file),
                Err(message) => return self.alert(message),
            }
            if is_whole {
                self.send(Event::Saved(document));
            }
        });
    }

    /// Saves whatever is stored and cannot be opened.
    pub fn save_unopened(self) {
        let Some(files) = self.state.read_value().unopened().map(|unopened| unopened.files.clone()) else { return };
        let (names, contents): (_, Vec<_>) = files.into_iter().unzip();
        spawn_local(async move {
            match worker::run_on(Zip(names), &contents, |_| ()).await {
                Ok(Ok(zip)) => self.save("crowdseg-stored.zip", &Content::new(&zip)),
                Ok(Err(message)) | Err(message) => self.alert(message),
            }
        });
    }
}

/// A copy of the app with a project file inside.
async fn page_around(project: &Content, view: &str, method: &str) -> Result<Content, String> {
    if project.size() > saved_page::MOST_BYTES as f64 {
        return Err("This project is too large to open as a page. Save it as a project file, or without text.".into());
    }
    let json = project
        .text()
        .await
        .map_err(|error| format!("The page could not be made ({}). Try again.", describe(&error)))?;
    Ok(Content::new(saved_page::page(&page::blank_page(), &json, view, method).as_bytes()))
}
