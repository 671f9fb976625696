//! Writing to the terminal and to files.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use crowdseg::{Results, Table, words, write};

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

/// Creates a file, and its folder if need be. An old file is replaced only once the new one is whole.
pub fn write_file(path: &Path, fill: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) -> Result<(), Failure> {
    let write = |file: File| {
        let mut file = BufWriter::new(file);
        fill(&mut file)?;
        file.flush()
    };
    let attempt = || {
        let old = path.metadata().ok();
        // A pipe or a device cannot be replaced.
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return write(File::create(path)?);
        }
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().unwrap_or(&path);
        std::fs::create_dir_all(folder)?;
        let new = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        write(new.as_file().try_clone()?)?;
        old.map_or(Ok(()), |old| new.as_file().set_permissions(old.permissions()))?;
        new.persist(&path).map(drop).map_err(io::Error::from)
    };
    attempt().map_err(|error| format!("{} cannot be written: {error}. Choose another place.", path.display()).into())
}

/// Where [`write_tables`] puts each table.
pub fn table_paths(folder: &Path) -> Vec<PathBuf> {
    crowdseg::tables().map(|table| folder.join(table.name).with_extension("csv")).collect()
}

pub fn write_tables(results: &Results, folder: &Path) -> Result<(), Failure> {
    let paths = table_paths(folder);
    for (done, (listed, path)) in crowdseg::tables().zip(&paths).enumerate() {
        let table = results.table(listed.name)?;
        progress::show(&format!("Writing {}", listed.name), done as f64 / paths.len() as f64);
        write_file(path, |file| write::csv(&table, file))?;
    }
    tell("note", &format!("wrote {} to {}", words::count(crowdseg::tables().count(), "table"), folder.display()));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.csv");
        write_file(&path, |file| file.write_all(b"old")).unwrap();
        let failing = |file: &mut BufWriter<File>| file.write_all(&[0; 99_999]).and(Err(io::Error::other("disk full")));
        assert!(write_file(&path, failing).unwrap_err().to_string().contains("disk full"));
        assert_eq!(std::fs::read(&path).unwrap(), b"old");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
