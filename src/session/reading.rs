//! Has workers read files.

use std::collections::BTreeSet;

use crowdseg_analysis::project::{self, is_project};
use crowdseg_core::simulate::Simulation;
use crowdseg_formats::{limits, path_of};
use leptos::prelude::*;

use super::Session;
use crate::browser::files::{Content, Named};
use crate::browser::{describe, media};
use crate::state::document::Bytes;
use crate::state::effect::ReadJob;
use crate::state::intake::Intake;
use crate::state::namesakes::Known;
use crate::state::reading::Reading;
use crate::worker;
use crate::worker::jobs::{Add, OpenProject, Read, SlimZip};

/// A zip with recordings in it must fit in a worker's memory to be taken apart.
const LARGEST_ZIP: f64 = 1e9;

impl Session {
    pub(super) async fn read(self, job: ReadJob<Content>) -> Result<Reading<Content>, String> {
        let mut intake = match job {
            ReadJob::Add { onto, files, are_systems, recordings } => {
                return self.add(&onto, files, are_systems, &recordings).await;
            }
            ReadJob::Again(intake) => *intake,
            ReadJob::Example(example) if example.files.is_empty() => Intake::on(Simulation::default().run()),
            ReadJob::Example(example) => {
                let files = example.files.iter().map(|(name, text)| (name.to_string(), Content::new(text.as_bytes())));
                Intake { files: files.collect(), ..Intake::on(example.base()) }
            }
        };
        let (names, contents): (_, Vec<_>) = intake.files.iter().cloned().unzip();
        let job = Read { names, base: intake.base.clone(), choices: intake.choices.clone() };
        intake.import = worker::run_on(job, &contents, |share| self.progress.reading.set(share)).await?;
        Ok(Reading { intake: Some(intake), ..Reading::default() })
    }

    async fn add(
        self,
        onto: &Intake<Content>,
        files: Vec<Named>,
        are_systems: bool,
        recordings: &[Named],
    ) -> Result<Reading<Content>, String> {
        let mut reading = Reading::default();
        let mut newcomers = Vec::new();
        for (name, content) in files {
            if !is_project(&name, &content.start(64).await.unwrap_or_default()) {
                newcomers.push((name, content));
            } else if content.size() > project::MOST_BYTES as f64 {
                reading.warnings.push(too_large(&name, project::MOST_BYTES));
            } else if reading.opened.is_some() {
                reading
                    .warnings
                    .push(format!("{name} was not opened, since another project came with it. Add one at a time."));
            } else {
                match worker::run_on(OpenProject { name }, &[content], |_| ()).await? {
                    Ok(project) => reading.opened = Some(project),
                    Err(refusal) => reading.warnings.push(refusal.to_string()),
                }
            }
        }
        let newcomers = copies(newcomers, &mut reading.warnings).await;
        let opened = reading.opened.as_ref().map(|project| {
            let mut intake = Intake::on(project.corpus.clone());
            intake.choices.recast = project.edits.recast();
            intake
        });
        let before = opened.as_ref().unwrap_or(onto);

        let mut choices = before.choices.clone();
        let here = BTreeSet::from_iter(recordings.iter().map(|(name, _)| path_of(name)));
        choices.recordings.retain(|name, _| !here.contains(&path_of(name)));
        for (name, recording) in recordings {
            choices.recordings.extend(media::duration(recording).await.map(|seconds| (name.clone(), seconds)));
        }
        let has_time_axis = before.import.corpus.conversations.iter().any(|one| one.timeline.is_some());
        let has_newcomers = !newcomers.is_empty();
        // A task is made of transcripts and recordings, and must know after a reload that there were any.
        let corpus = &before.import.corpus;
        let is_collecting = !corpus.conversations.is_empty() && corpus.annotations().next().is_none();
        // A wrong recording may be why answers were refused.
        let needs_lengths = has_time_axis || is_collecting || !before.import.refusals.is_empty();
        if !has_newcomers && (choices == before.choices || !needs_lengths) {
            return Ok(reading);
        }
        let (names, contents): (_, Vec<_>) = before.files.iter().cloned().chain(newcomers).unzip();
        let known = Known {
            base: before.base.clone(),
            choices,
            reports: before.import.files.clone(),
            files: before.files.len(),
            newcomers_are_systems: are_systems,
        };
        let addition =
            worker::run_on(Add { names, known }, &contents, |share| self.progress.reading.set(share)).await?;
        reading.warnings.extend(addition.warnings);
        reading.remarks.extend(addition.remarks.into_iter().filter(|_| has_newcomers));
        if !has_newcomers || addition.files.iter().any(|file| file.1 >= before.files.len()) {
            let files = addition.files.into_iter().map(|(name, at)| (name, contents[at].clone())).collect();
            reading.intake =
                Some(Intake { base: before.base.clone(), files, choices: addition.choices, import: addition.import });
        }
        Ok(reading)
    }
}

fn too_large(name: &str, limit: usize) -> String {
    format!("{name}: more than the limit of {} MB of files. Split the data into smaller parts.", limit >> 20)
}

/// Copies of those files that can be read and are within the limit.
async fn copies(files: Vec<Named>, warnings: &mut Vec<String>) -> Vec<Named> {
    let mut copies = Vec::new();
    let mut room = limits::BYTES as f64;
    for (name, mut content) in files {
        if content.size() > room && content.size() < LARGEST_ZIP && name.to_lowercase().ends_with(".zip") {
            let slim = worker::run_on(SlimZip, std::slice::from_ref(&content), |_| ()).await;
            content = slim.ok().flatten().map_or(content, |bytes| Content::new(&bytes));
        }
        if content.size() > room {
            warnings.push(too_large(&name, limits::BYTES));
            continue;
        }
        room -= content.size();
        match content.snapshot().await {
            Ok(copy) => copies.push((name, copy)),
            Err(error) => warnings.push(format!("{name} cannot be opened ({}). Add it again.", describe(&error))),
        }
    }
    copies
}
