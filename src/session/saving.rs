//! Downloads, with any failure turned into an alert.

use crowdseg_analysis::project::EXTENSION;
use crowdseg_formats::{Table, write};
use leptos::prelude::*;
use wasm_bindgen_futures::spawn_local;

use super::Session;
use crate::browser::files::Content;
use crate::browser::time::Pace;
use crate::browser::{describe, download, page};
use crate::state::route::Route;
use crate::state::saved_page;
use crate::worker;
use crate::worker::jobs::WriteProject;

const ROWS_PER_PIECE: usize = 1000;

impl Session {
    pub fn save(self, name: &str, content: &Content) {
        if let Err(error) = download::save(name, content) {
            self.alert(format!("{name} could not be saved ({}). Try again.", describe(&error)));
        }
    }

    /// Writes the table piece by piece, so that millions of rows do not hold up the page.
    pub fn save_csv(self, stem: String, table: Table) {
        spawn_local(async move {
            let csv = |rows: std::ops::Range<usize>| {
                let mut bytes = Vec::new();
                write::csv(&table.select_rows(rows.collect()), &mut bytes).expect("writing to memory cannot fail");
                bytes
            };
            let (header, mut pace) = (csv(0..0), Pace::new());
            let mut pieces = vec![Content::new(&header)];
            for start in (0..table.len()).step_by(ROWS_PER_PIECE) {
                let piece = csv(start..table.len().min(start + ROWS_PER_PIECE));
                pieces.push(Content::new(&piece[header.len()..]));
                pace.breathe().await;
            }
            self.save(&format!("{stem}.csv"), &Content::joined(&pieces, "text/csv"));
        });
    }

    /// Saves the project as its own file or, with `as_page`, inside a copy of the app that opens on `view`.
    pub fn save_project(self, mut job: WriteProject, as_page: Option<Route>) {
        // Neutral names on show must not travel with the real ones behind them.
        job.without_names |= as_page.is_some() && (job.project.edits.neutral_names || self.presenting.get_untracked());
        spawn_local(async move {
            let json = match worker::run(job, |_| ()).await {
                Ok(json) => json,
                Err(message) => return self.alert(message),
            };
            let method = self.chosen_method.get_untracked().name();
            let (name, text) = match as_page {
                Some(view) => {
                    ("crowdseg-results.html".into(), saved_page::page(&page::blank_page(), &json, &view.href(), method))
                }
                None => (format!("project.{EXTENSION}"), json),
            };
            self.save(&name, &Content::new(text.as_bytes()));
        });
    }

    pub fn save_png(self, stem: String, svg: String) {
        spawn_local(async move {
            match download::png(&svg).await {
                Ok(png) => self.save(&format!("{stem}.png"), &png),
                Err(error) => self.alert(format!("The PNG could not be made ({}). Take the SVG.", describe(&error))),
            }
        });
    }
}
