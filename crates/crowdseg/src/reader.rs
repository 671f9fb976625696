//! Files to a study.

use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use crowdseg_analysis::Project;
use crowdseg_analysis::project::{self, Difference, Role, is_project};
use crowdseg_formats::{Choices, Import, Source, is_recording, limits, without_recordings};

use crate::{Error, Study};

/// Enough of a file's start to tell a project.
const HEAD: u64 = 64;

/// Gathers annotation files, zips and at most one project file, and reads them together.
///
/// ```
/// use crowdseg::{Error, Reader};
///
/// let answers = "s1: 2, 5\ns2: 2, 4\n";
/// let mut reader = Reader::default();
/// reader.add("story.txt", answers.as_bytes())?;
/// // Lists of marks do not say how long the story is.
/// assert!(matches!(reader.read(), Err(Error::Refused(_))));
/// reader.choices.lengths.insert("story".into(), 8);
/// assert_eq!(reader.read()?.annotators(), ["s1", "s2"]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Default)]
pub struct Reader {
    /// How the files are read. Whatever is left unset is guessed.
    pub choices: Choices,
    files: Vec<Source>,
    projects: Vec<Source>,
    bytes_taken: u64,
}

impl Reader {
    /// Adds a file, or all that lies in a folder.
    pub fn add_path(&mut self, path: impl AsRef<Path>) -> Result<(), Error> {
        files_in(path.as_ref())?.iter().try_for_each(|file| self.add_file(file))
    }

    /// Adds a file's content under a name, which may become that of its conversation or annotator.
    pub fn add(&mut self, name: &str, mut content: impl Read) -> Result<(), Error> {
        let mut bytes = Vec::new();
        if self.needs_content(name) {
            content.by_ref().take(HEAD).read_to_end(&mut bytes).map_err(unreadable(name))?;
            content.take(self.room(name, &bytes) + 1).read_to_end(&mut bytes).map_err(unreadable(name))?;
        }
        self.keep(name, bytes)
    }

    /// Checks the size before loading. A zip may fit once its recordings are left out.
    fn add_file(&mut self, path: &Path) -> Result<(), Error> {
        let name = &*path.to_string_lossy();
        let mut file = std::fs::File::open(path).map_err(unreadable(name))?;
        if !self.needs_content(name) {
            return self.keep(name, Vec::new());
        }
        let size = file.metadata().map_err(unreadable(name))?.len();
        let mut bytes = Vec::new();
        file.by_ref().take(HEAD).read_to_end(&mut bytes).map_err(unreadable(name))?;
        let room = self.room(name, &bytes);
        if size > room {
            file.rewind().map_err(unreadable(name))?;
            return self.keep(name, without_recordings(io::BufReader::new(file)).ok_or(Error::TooLarge(name.into()))?);
        }
        bytes.reserve_exact(size as usize + 1);
        file.take(room + 1).read_to_end(&mut bytes).map_err(unreadable(name))?;
        self.keep(name, bytes)
    }

    fn needs_content(&self, name: &str) -> bool {
        !is_recording(name) && !self.choices.left_out.contains(name)
    }

    /// How many bytes a file that starts like this may have. A project has a limit of its own.
    fn room(&self, name: &str, start: &[u8]) -> u64 {
        if is_project(name, start) { project::MOST_BYTES as u64 } else { limits::BYTES as u64 - self.bytes_taken }
    }

    fn keep(&mut self, name: &str, bytes: Vec<u8>) -> Result<(), Error> {
        let size = bytes.len() as u64;
        if size > self.room(name, &bytes) {
            return Err(Error::TooLarge(name.into()));
        } else if is_project(name, &bytes) {
            self.projects.push(Source::new(name, bytes));
        } else {
            self.bytes_taken += size;
            self.files.push(Source::new(name, bytes));
        }
        Ok(())
    }

    /// Reads every file. One that is not understood is an error.
    pub fn read(&self) -> Result<Study, Error> {
        let study = self.read_skipping_bad()?;
        let refusals = study.refusals();
        if refusals.is_empty() { Ok(study) } else { Err(Error::Refused(refusals)) }
    }

    /// Reads the files that are understood. [`Study::refusals`] has the others.
    pub fn read_skipping_bad(&self) -> Result<Study, Error> {
        let mut project = match self.projects.as_slice() {
            [] => Project::default(),
            [only] => Project::from_json(&only.name, &only.bytes)?,
            [first, second, ..] => return Err(Error::TwoProjects(first.name.clone(), second.name.clone())),
        };
        let changes = Difference::summary(&project.differences());
        let choices = &self.choices;
        let mut import = Import::default();
        if !self.files.is_empty() {
            let mut choices = choices.clone();
            choices.recast = project.edits.recast().into_iter().chain(choices.recast).collect();
            import = crowdseg_formats::read(&self.files, &project.corpus, &choices, &mut |_| ());
            project.replace_corpus(import.corpus.clone());
        } else if choices.duration.is_some() || !choices.durations.is_empty() || !choices.all.keep.is_empty() {
            return Err(Error::ChoicesWithoutFiles);
        }
        // A project's marks are not read again and an export states its own bins, so another width is a setting.
        let mut timelines = project.corpus.conversations.iter().filter_map(|conversation| conversation.timeline);
        let has_other_bins = timelines.any(|timeline| Some(timeline.bin_seconds) != choices.all.bin_seconds);
        if (has_other_bins || !self.projects.is_empty()) && choices.files.values().all(|it| it.bin_seconds.is_none()) {
            project.settings.bin_seconds = choices.all.bin_seconds.or(project.settings.bin_seconds);
        }
        if !self.projects.is_empty() {
            self.choose_systems(&mut project)?;
        }
        Ok(Study { project, import, choices: choices.clone(), changes, new_names: Vec::new() })
    }

    /// A project's own marks are not read again, so their systems are set on the project.
    fn choose_systems(&self, project: &mut Project) -> Result<(), Error> {
        for name in &self.choices.systems {
            let known = project.corpus.names();
            if !known.contains(&name.as_str()) {
                return Err(Error::unknown("annotator", name, known));
            }
            project.edits.roles.insert(name.clone(), Role::System);
        }
        Ok(())
    }
}

impl Study {
    /// Reads files and folders, guessing how. A [`Reader`] takes choices.
    pub fn read<P: AsRef<Path>>(paths: impl IntoIterator<Item = P>) -> Result<Self, Error> {
        let mut reader = Reader::default();
        paths.into_iter().try_for_each(|path| reader.add_path(path))?;
        reader.read()
    }
}

fn unreadable(name: &str) -> impl FnOnce(io::Error) -> Error {
    move |source| Error::Unreadable { name: name.into(), source }
}

/// A file itself, or the files within a folder at any depth, in the order of their names.
pub fn files_in(path: &Path) -> Result<Vec<PathBuf>, Error> {
    let mut found = Vec::new();
    let mut waiting = vec![path.to_owned()];
    while let Some(path) = waiting.pop() {
        match path.is_dir() {
            true => waiting.extend(entries(&path).map_err(unreadable(&path.to_string_lossy()))?.into_iter().rev()),
            false => found.push(path),
        }
    }
    Ok(found)
}

/// A folder's files and folders. A link to a folder is not followed, as it may lead in a circle.
fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.is_file() || (path.is_dir() && !path.is_symlink()));
    paths.sort();
    Ok(paths)
}
