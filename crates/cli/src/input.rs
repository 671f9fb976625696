//! The files and flags of a command, as a study.

use std::path::PathBuf;

use clap::Args;
use crowdseg::{Error, Results, Study};

use crate::annotators::AnnotatorFlags;
use crate::reading::Reading;
use crate::settings::SettingFlags;
use crate::{Failure, progress};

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
    pub fn check_outputs(&self, outputs: &[PathBuf]) -> Result<(), Failure> {
        self.reading.check_outputs(outputs)
    }

    /// The project file among the files, if there is one, with the other files added and the flags applied.
    pub fn study(&self) -> Result<Study, Failure> {
        progress::show("Reading", 0.0);
        let mut study = self.reading.study(&self.annotators.gold)?;
        self.annotators.apply(&mut study)?;
        let mut settings = study.settings_mut().clone();
        self.settings.apply(&mut settings)?;
        study.set_settings(settings);
        self.annotators.exclude(&mut study)?;
        Ok(study)
    }

    pub fn results(&self) -> Result<Results, Failure> {
        analyse(&self.study()?)
    }
}

pub fn analyse(study: &Study) -> Result<Results, Failure> {
    study.analyse().map(|results| results.with_progress(progress::show)).map_err(|error| match error {
        Error::NoLabels => "these files hold no annotator's labels. Add the files in which boundaries are marked; \
                            --explain says what these were taken for."
            .into(),
        error => error.into(),
    })
}
