//! Files to a corpus, and the flags that say how they are read.

use std::path::PathBuf;

use clap::Args;
use crowdseg_core::Corpus;
use crowdseg_formats::{Choices, Source};

use crate::{Failure, output};

#[derive(Args)]
pub struct Reading {
    /// Annotation files, and at most one project file
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Go on without the files that cannot be read
    #[arg(long, help_heading = "Reading")]
    skip_bad: bool,
}

impl Reading {
    pub fn sources(&self) -> Result<Vec<Source>, Failure> {
        let load = |path: &PathBuf| match std::fs::read(path) {
            Ok(bytes) => Ok(Source::new(path.to_string_lossy(), bytes)),
            Err(error) => Err(format!("{}: {error}. Check the path.", path.display()).into()),
        };
        self.files.iter().map(load).collect()
    }

    pub fn read(&self, sources: &[Source], base: &Corpus) -> Result<Corpus, Failure> {
        let import = crowdseg_formats::read(sources, base, &Choices::default(), &mut |_| ());
        import.notes.iter().for_each(|note| output::tell("note", &note.to_string()));
        let refusals: Vec<String> = import.refusals.iter().map(ToString::to_string).collect();
        if !refusals.is_empty() && !self.skip_bad {
            return Err(refusals.join("\n").into());
        }
        refusals.iter().for_each(|refusal| output::tell("skipped", refusal));
        Ok(import.corpus)
    }
}
