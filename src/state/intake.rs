//! The files behind the corpus, kept so that they can be read again with other choices, replaced or removed.

use std::collections::BTreeMap;

use crowdseg_core::Corpus;
use crowdseg_formats::{Choices, Import, Outcome};

/// `C` is a file's content: in the browser, a blob.
#[derive(Clone, Debug, PartialEq)]
pub struct Intake<C> {
    /// The corpus of an opened project, to which the files add.
    pub base: Corpus,
    pub files: Vec<(String, C)>,
    pub choices: Choices,
    /// What reading made of them.
    pub import: Import,
}

impl<C> Default for Intake<C> {
    fn default() -> Self {
        Self::on(Corpus::default())
    }
}

impl<C> Intake<C> {
    pub fn on(base: Corpus) -> Self {
        Self { base, files: Vec::new(), choices: Choices::default(), import: Import::default() }
    }

    /// Adds files; one with a known name replaces its predecessor.
    pub fn add(&mut self, files: impl IntoIterator<Item = (String, C)>) {
        for (name, content) in files {
            self.files.retain(|known| known.0 != name);
            self.files.push((name, content));
        }
    }

    /// Removes a file, or a folder with all that is in it, and forgets the choices made for them.
    pub fn remove(&mut self, path: &str) {
        let stays = |name: &str| !name.strip_prefix(path).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'));
        self.files.retain(|file| stays(&file.0));
        self.choices.files.retain(|name, _| stays(name));
        self.choices.left_out.retain(|name| stays(name));
        if self.files.is_empty() {
            self.choices = Choices::default();
        }
    }

    /// Every folder, with the number of files in it at any depth.
    pub fn folders(&self) -> Vec<(String, usize)> {
        let mut folders = BTreeMap::new();
        for (name, _) in &self.files {
            name.match_indices('/').for_each(|(end, _)| *folders.entry(&name[..end]).or_insert(0) += 1);
        }
        folders.into_iter().filter(|folder| !folder.0.is_empty()).map(|(name, files)| (name.into(), files)).collect()
    }

    /// `stem.extension`, numbered if a file has that name.
    pub fn unused_name(&self, stem: &str, extension: &str) -> String {
        let name = |n: usize| if n == 1 { format!("{stem}.{extension}") } else { format!("{stem} {n}.{extension}") };
        (1..).map(name).find(|name| self.files.iter().all(|file| file.0 != *name)).unwrap_or_default()
    }

    /// The files of which something was in the corpus, and would be refused after `next`.
    pub fn spoiled_by<'a>(&self, next: &'a Import) -> Vec<&'a str> {
        let was_read =
            |name: &str| self.import.files.iter().any(|file| file.name == name && file.outcome == Outcome::Read);
        let fed = |source: &str| self.import.files.iter().any(|f| f.source == source && f.outcome == Outcome::Read);
        let refused = next.files.iter().filter(|file| file.outcome == Outcome::Refused);
        let spoiled = refused.filter(|file| was_read(&file.name) || (file.name == file.source && fed(&file.source)));
        spoiled.map(|file| file.source.as_str()).collect()
    }
}

#[cfg(test)]
mod tests {
    use crowdseg_formats::{Source, read};

    use super::*;

    fn import(intake: &Intake<&str>) -> Import {
        let sources: Vec<_> =
            intake.files.iter().map(|(name, text)| Source::new(name, text.as_bytes().into())).collect();
        read(&sources, &intake.base, &intake.choices, &mut |_| ())
    }

    #[test]
    fn a_folder_goes_with_its_files_and_their_choices_and_spares_its_namesakes() {
        let mut intake = Intake::default();
        intake.add(["a/x.xlsx", "a/b/y.csv", "ab/z.csv", "a.csv"].map(|name| (name.into(), "")));
        intake.choices.left_out.extend(["a/x.xlsx/Sheet1".into(), "a.csv".into()]);
        assert_eq!(intake.folders(), [("a".into(), 2), ("a/b".into(), 1), ("ab".into(), 1)]);
        intake.remove("a");
        assert_eq!(intake.files, [("ab/z.csv".into(), ""), ("a.csv".into(), "")]);
        assert_eq!(intake.choices.left_out, ["a.csv".into()].into());
    }

    #[test]
    fn a_bad_replacement_spoils_its_predecessor_and_a_bad_newcomer_does_not() {
        let mut before = Intake::default();
        before.add([("a.csv".into(), "utterance,x,y\n1,0,1\n2,1,1\n3,1,1\n")]);
        before.import = import(&before);
        assert_eq!(before.unused_name("a", "csv"), "a 2.csv");

        let mut after = before.clone();
        after.add([("b.csv".into(), "")]);
        assert!(before.spoiled_by(&import(&after)).is_empty());
        after.add([("a.csv".into(), "")]);
        assert_eq!((after.files.len(), before.spoiled_by(&import(&after))), (2, vec!["a.csv"]));
    }
}
