//! Makes a task's page, and adds the task to the user's work.

use std::collections::BTreeMap;

use crowdseg_core::Corpus;
use crowdseg_core::collection::Issued;
use crowdseg_formats::Source;
use crowdseg_formats::collect::task_file;
use leptos::prelude::*;

use super::{Event, Session};
use crate::browser::files::Content;
use crate::browser::{describe, media};
use crate::state::collecting::media::{MOST_BYTES_AT_END, MOST_BYTES_AT_START, Nature};
use crate::state::collecting::outline::Outline;
use crate::state::collecting::page;
use crate::state::document::Bytes;
use crate::worker;
use crate::worker::jobs::Examine;

impl Session {
    /// Returns the task and its page's name; or in sentences why there is none.
    pub async fn make_task(self, outline: Outline<Content>) -> Result<(Issued, String), String> {
        let recordings = outline.recordings();
        let mut seconds = BTreeMap::new();
        let mut films = Vec::new();
        for (file, content) in &recordings {
            let nature = nature_of(file, content).await?;
            let shows_picture = nature.is_film && media::shows_picture(content).await;
            nature.fault(file, outline.marking, shows_picture).map_or(Ok(()), Err)?;
            films.extend(nature.is_film.then(|| file.clone()));
            let unplayable =
                || format!("This browser cannot play {file}. Convert it to WAV, M4A or MP4, and add it again.");
            seconds.insert(file.clone(), media::duration(content).await.ok_or_else(unplayable)?);
        }
        let issued = outline.issue(&seconds)?;
        let mut inside = Vec::new();
        for (file, content) in recordings.iter().filter(|_| outline.holds_recordings()) {
            let unreadable = |error| format!("{file} cannot be opened ({}). Add it again.", describe(&error));
            let bytes = content.start(i32::MAX).await.map_err(unreadable)?;
            inside.push(Content::new(page::recording(&issued.task, file, &bytes).as_bytes()));
        }
        let name = self.hand_out(&issued, inside, &films);
        Ok((issued, name))
    }

    /// Downloads the page, and returns its name. The task's file joins the work, for answers to be held against.
    pub fn hand_out(self, issued: &Issued, recordings: Vec<Content>, films: &[String]) -> String {
        let page::Page { name, opening, closing } = page::page(&issued.task, films);
        let parts = [vec![Content::new(opening.as_bytes())], recordings, vec![Content::new(closing.as_bytes())]];
        self.save(&name, &Content::joined(&parts.concat(), "text/html"));
        let is_here = self.state.read_value().own().project.corpus.collection.task(&issued.task.id) == Some(issued);
        if !is_here {
            self.add_sources(vec![task_file(issued)]);
        }
        name
    }

    /// The user's own, even while an example is open.
    pub fn own_corpus(self) -> Corpus {
        self.document.track();
        self.state.read_value().own().project.corpus.clone()
    }

    pub fn add_sources(self, sources: Vec<Source>) {
        self.send(Event::AddMade(sources.into_iter().map(|file| (file.name, Content::new(&file.bytes))).collect()));
    }

    pub fn save_source(self, source: &Source) {
        self.save(&source.name, &Content::new(&source.bytes));
    }
}

async fn nature_of(file: &str, content: &Content) -> Result<Nature, String> {
    let length = content.size();
    let end = (length - MOST_BYTES_AT_END).max(MOST_BYTES_AT_START);
    let ends = [content.slice(0.0, MOST_BYTES_AT_START), content.slice(end, length)];
    worker::run_on(Examine { file: file.into(), length: length as u64 }, &ends, |_| ()).await
}
