//! Writing files all together or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

use crate::Failure;

/// A file that is written beside its place, and is deleted unless it is put there.
struct Staged {
    part: TempPath,
    place: PathBuf,
}

/// Files that take their places only once all are whole. A failure or Ctrl+C before that leaves nothing of them.
pub struct Batch(Arc<Mutex<Vec<Staged>>>);

fn locked(staged: &Mutex<Vec<Staged>>) -> MutexGuard<'_, Vec<Staged>> {
    staged.lock().unwrap_or_else(PoisonError::into_inner)
}

fn unwritten(path: &Path, error: &io::Error) -> Failure {
    format!("{} cannot be written: {error}. Nothing was changed. Choose another place.", path.display()).into()
}

/// A new, empty file in the folder of `place`.
fn beside(place: &Path) -> io::Result<(File, TempPath)> {
    let folder = place.parent().unwrap_or(place);
    fs::create_dir_all(folder)?;
    Ok(tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?.into_parts())
}

impl Batch {
    /// A command makes at most one, since a process has one handler of Ctrl+C.
    pub fn new() -> Self {
        let batch = Self(Arc::default());
        #[cfg(not(target_arch = "wasm32"))]
        {
            let staged = Arc::downgrade(&batch.0);
            _ = ctrlc::set_handler(move || {
                let staged = staged.upgrade();
                // The lock is held to the end, so that no file is begun or moved meanwhile.
                let _lock = staged.as_deref().map(locked).map(|mut staged| {
                    staged.clear();
                    staged
                });
                std::process::exit(130);
            });
        }
        batch
    }

    pub fn add(&self, path: &Path, fill: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) -> Result<(), Failure> {
        let attempt = || {
            let mut file = BufWriter::new(self.open(path)?);
            fill(&mut file)?;
            file.flush()
        };
        attempt().map_err(|error| unwritten(path, &error))
    }

    fn open(&self, path: &Path) -> io::Result<File> {
        let old = path.metadata().ok();
        // A pipe or a device cannot be replaced.
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return File::create(path);
        }
        let place = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let mut staged = locked(&self.0);
        let (file, part) = beside(&place)?;
        old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
        staged.push(Staged { part, place });
        Ok(file)
    }

    /// If one file cannot take its place, as when Windows has the old one open, those before it are taken back.
    pub fn put_in_place(self) -> Result<(), Failure> {
        let mut staged = locked(&self.0);
        let mut replaced = Vec::new();
        for Staged { part, place } in std::mem::take(&mut *staged) {
            let attempt = || {
                let old = if place.is_file() { Some(beside(&place)?.1) } else { None };
                old.as_ref().map_or(Ok(()), |old| fs::rename(&place, old))?;
                replaced.push((place.clone(), old));
                Ok(part.persist(&place)?)
            };
            if let Err(error) = attempt() {
                for (place, old) in replaced {
                    _ = old.map_or_else(|| fs::remove_file(&place), |old| Ok(old.persist(&place)?));
                }
                return Err(unwritten(&place, &error));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A folder with an old `a.csv`, and a batch that would replace it and add `b.csv`.
    fn begun() -> (tempfile::TempDir, Batch) {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("a.csv"), "old").unwrap();
        let batch = Batch(Arc::default());
        for name in ["a.csv", "b.csv"] {
            batch.add(&folder.path().join(name), |file| file.write_all(b"new")).unwrap();
        }
        (folder, batch)
    }

    fn contents(folder: &tempfile::TempDir) -> Vec<String> {
        let files = folder.path().read_dir().unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
        files.map(|path| fs::read_to_string(path).unwrap()).collect()
    }

    #[test]
    fn a_whole_batch_leaves_its_files_and_nothing_else() {
        let (folder, batch) = begun();
        batch.put_in_place().unwrap();
        assert_eq!(contents(&folder), ["new", "new"]);
    }

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let (folder, batch) = begun();
        let failing = |file: &mut BufWriter<File>| file.write_all(&[0; 99_999]).and(Err(io::Error::other("disk full")));
        assert!(batch.add(&folder.path().join("c.csv"), failing).unwrap_err().to_string().contains("disk full"));
        drop(batch);
        assert_eq!(contents(&folder), ["old"]);
    }

    #[test]
    fn a_file_that_cannot_take_its_place_takes_back_those_before_it() {
        let (folder, batch) = begun();
        let blocked = folder.path().join("c.csv");
        batch.add(&blocked, |file| file.write_all(b"new")).unwrap();
        fs::create_dir(blocked).unwrap();
        assert!(batch.put_in_place().unwrap_err().to_string().contains("c.csv cannot be written"));
        assert_eq!(contents(&folder), ["old"]);
    }
}
