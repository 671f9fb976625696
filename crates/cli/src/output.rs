//! Writing to the terminal and to files.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use crowdseg::{Results, Table, words, write};

use crate::batch::Batch;
use crate::{Failure, progress};

#[derive(Clone, Copy, ValueEnum)]
pub enum TableFormat {
    Csv,
    /// An array with an object for each row
    Json,
    Latex,
}

/// Names come from users' files, and must not steer the terminal.
fn printable(text: &str) -> String {
    text.replace(|character: char| character.is_control() && character != '\n', " ")
}

/// Writes each line of a message to standard error, behind its kind.
pub fn tell(kind: &str, message: &str) {
    progress::clear();
    printable(message).lines().for_each(|line| _ = writeln!(io::stderr(), "{kind}: {line}"));
}

pub fn tell_cautions(results: &Results) {
    // Every command does this before it prints its result.
    progress::clear();
    results.cautions().iter().for_each(|caution| tell("caution", caution));
}

pub fn print(text: &str) -> io::Result<()> {
    io::stdout().write_all(printable(text).as_bytes())
}

pub fn print_table(table: &Table, format: TableFormat) -> io::Result<()> {
    match format {
        TableFormat::Csv => write::csv(table, BufWriter::new(io::stdout().lock())),
        TableFormat::Json => write::json(table, BufWriter::new(io::stdout().lock())),
        TableFormat::Latex => print(&write::latex(table)),
    }
}

/// Where [`write_tables`] puts each table.
pub fn table_paths(folder: &Path) -> Vec<PathBuf> {
    crowdseg::tables().map(|table| folder.join(table.name).with_extension("csv")).collect()
}

pub fn write_tables(results: &Results, folder: &Path) -> Result<(), Failure> {
    let paths = table_paths(folder);
    let batch = Batch::new();
    for (done, (listed, path)) in crowdseg::tables().zip(&paths).enumerate() {
        let table = results.table(listed.name)?;
        progress::show(&format!("Writing {}", listed.name), done as f64 / paths.len() as f64);
        batch.add(path, |file| write::csv(&table, file))?;
    }
    batch.put_in_place()?;
    tell("note", &format!("wrote {} to {}", words::count(crowdseg::tables().count(), "table"), folder.display()));
    Ok(())
}
