//! Downloads, with any failure turned into an alert.

use crowdseg_formats::{Table, write};
use wasm_bindgen_futures::spawn_local;

use super::Session;
use crate::browser::files::Content;
use crate::browser::time::Pace;
use crate::browser::{describe, download};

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

    pub fn save_png(self, stem: String, svg: String) {
        spawn_local(async move {
            match download::png(&svg).await {
                Ok(png) => self.save(&format!("{stem}.png"), &png),
                Err(error) => self.alert(format!("The PNG could not be made ({}). Take the SVG.", describe(&error))),
            }
        });
    }
}
