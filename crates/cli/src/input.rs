//! The files and flags of a command, as a project.

use clap::Args;
use crowdseg_analysis::Project;
use crowdseg_analysis::findings::names::look_alikes;
use crowdseg_analysis::project::is_project;

use crate::annotators::AnnotatorFlags;
use crate::reading::Reading;
use crate::settings::SettingFlags;
use crate::{Failure, output};

#[derive(Args)]
pub struct Input {
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    annotators: AnnotatorFlags,
    #[command(flatten)]
    settings: SettingFlags,
}

impl Input {
    /// The project file among the files, if there is one, with the other files added and the flags applied.
    pub fn project(&self) -> Result<Project, Failure> {
        let (saved, sources): (Vec<_>, Vec<_>) =
            self.reading.sources()?.into_iter().partition(|source| is_project(&source.name, &source.bytes));
        let mut project = match saved.as_slice() {
            [] => Project::default(),
            [only] => Project::from_json(&only.name, &only.bytes)?,
            [first, second, ..] => {
                return Err(format!("{} and {} are both projects. Give one at a time.", first.name, second.name).into());
            }
        };
        if !sources.is_empty() {
            project.corpus = self.reading.read(&sources, &project.corpus)?;
        }
        self.annotators.apply(&mut project)?;
        self.settings.apply(&mut project.settings)?;
        let edited = project.edits.apply(&project.corpus);
        edited.conflicts.iter().for_each(|conflict| output::tell("note", conflict));
        look_alikes(&edited.corpus).iter().for_each(|caution| output::tell("caution", caution));
        if edited.corpus.annotations().next().is_none() {
            return Err("these files hold no annotator's labels. Add the files in which boundaries are marked.".into());
        }
        Ok(project)
    }
}
