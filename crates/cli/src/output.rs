//! Writing to the terminal and to files.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use clap::ValueEnum;
use crowdseg_analysis::{Analysis, tables, words};
use crowdseg_formats::{Table, write};

use crate::Failure;

#[derive(Clone, Copy, ValueEnum)]
pub enum TableFormat {
    Csv,
    Latex,
}

/// Names come from users' files, and must not steer the terminal.
fn printable(text: &str) -> String {
    text.replace(|character: char| character.is_control() && character != '\n', " ")
}

/// Writes each line of a message to standard error, behind its kind.
pub fn tell(kind: &str, message: &str) {
    printable(message).lines().for_each(|line| _ = writeln!(io::stderr(), "{kind}: {line}"));
}

pub fn print(text: &str) -> io::Result<()> {
    io::stdout().write_all(printable(text).as_bytes())
}

pub fn print_table(table: &Table, format: TableFormat) -> io::Result<()> {
    match format {
        TableFormat::Csv => write::csv(table, BufWriter::new(io::stdout().lock())),
        TableFormat::Latex => print(&write::latex(table)),
    }
}

/// Creates a file, and its folder if need be.
pub fn write_file(path: &Path, fill: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) -> Result<(), Failure> {
    let attempt = || {
        path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        let mut file = BufWriter::new(File::create(path)?);
        fill(&mut file)?;
        file.flush()
    };
    attempt().map_err(|error| format!("{} cannot be written: {error}. Choose another place.", path.display()).into())
}

pub fn write_tables(analysis: &Analysis, folder: &Path) -> Result<(), Failure> {
    for definition in tables::ALL {
        let path = folder.join(definition.name).with_extension("csv");
        write_file(&path, |file| write::csv(&definition.compute(analysis, &mut |_| ()), file))?;
    }
    tell("note", &format!("wrote {} to {}", words::count(tables::ALL.len(), "table"), folder.display()));
    Ok(())
}
