//! Files to a study.

mod flags;
mod recordings;

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use clap::Args;
use crowdseg::reading::{MessageKind, files_in, is_recording};
use crowdseg::{Error, Reader, Study};

use self::flags::ReadingFlags;
use crate::{Failure, output};

const STANDARD_INPUT: &str = "-";

#[derive(Args)]
pub struct Reading {
    /// Annotation files, zips and folders, and at most one project file; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    flags: ReadingFlags,
}

impl Reading {
    /// The files, and those within folders.
    fn paths(&self) -> Result<Vec<PathBuf>, Error> {
        Ok(self.files.iter().map(|path| files_in(path)).collect::<Result<Vec<_>, _>>()?.concat())
    }

    /// Refuses outputs that would take the place of an input.
    pub fn check_outputs(&self, outputs: &[PathBuf]) -> Result<(), Failure> {
        let inputs: HashSet<PathBuf> = self.paths()?.iter().filter_map(|path| path.canonicalize().ok()).collect();
        let is_input = |path: &&PathBuf| path.is_file() && path.canonicalize().is_ok_and(|path| inputs.contains(&path));
        let Some(clash) = outputs.iter().find(is_input) else { return Ok(()) };
        Err(format!(
            "{} is an input, and would be overwritten. Nothing was written. Choose another --out.",
            clash.display()
        )
        .into())
    }

    /// Reads the files, and tells the user what was made of them. `gold` are those whose labels will be taken as true.
    pub fn study(&self, gold: &[String]) -> Result<Study, Failure> {
        let mut reader = Reader::default();
        reader.choices = self.flags.choices();
        reader.choices.recast.extend(gold.iter().map(|name| (name.clone(), false)));
        for path in self.paths()? {
            match add(&mut reader, &path) {
                Err(error @ Error::TooLarge(_)) => self.refuse(&[error.to_string()])?,
                added => added?,
            }
        }
        let study = match reader.read_skipping_bad() {
            Err(Error::ChoicesWithoutFiles) => {
                Err("--duration and --keep say how files are read. Give them with the files, not with a project.")?
            }
            study => study?,
        };
        self.report(&study)?;
        Ok(study)
    }

    fn report(&self, study: &Study) -> Result<(), Failure> {
        let mut refusals = Vec::new();
        for message in study.messages(self.flags.explain) {
            match message.kind {
                MessageKind::UnknownName => return Err(format!("{}. --explain lists the names.", message.text).into()),
                MessageKind::Refusal => refusals.push(message.text),
                MessageKind::Explanation => output::tell("read", &message.text),
                MessageKind::Caution => output::tell("caution", &message.text),
                MessageKind::Alternative => output::tell("or", &message.text),
                _ => output::tell("note", &message.text),
            }
        }
        self.refuse(&refusals)
    }

    fn refuse(&self, refusals: &[String]) -> Result<(), Failure> {
        if !refusals.is_empty() && !self.flags.skip_bad {
            return Err(refusals.join("\n").into());
        }
        refusals.iter().for_each(|refusal| output::tell("skipped", refusal));
        Ok(())
    }
}

fn add(reader: &mut Reader, path: &Path) -> Result<(), Error> {
    let name = path.to_string_lossy();
    if name == STANDARD_INPUT {
        return reader.add("stdin", io::stdin().lock());
    } else if is_recording(&name) {
        reader.choices.recordings.extend(recordings::seconds(&name).map(|seconds| (name.to_string(), seconds)));
    }
    reader.add_path(path)
}

#[cfg(test)]
mod tests;
