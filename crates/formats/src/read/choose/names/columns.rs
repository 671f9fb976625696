//! The folders of like files and the parts of their names, as columns.

use std::ops::Range;

use crate::read::parsed::ParsedFile;
use crate::read::paths::{SEPARATORS, component};
use crate::read::words;

/// The name of the column that holds a word such as `coarse` from anywhere in a path.
pub(crate) const GRAIN: &str = "path.grain";
/// Folders further up are not the study's.
pub(crate) const FOLDERS: usize = 3;
const MOST_PARTS: usize = 8;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Piece {
    /// The file's own folder is 1.
    Folder(usize),
    /// Some parts of the name that follow one another.
    Name(Range<usize>),
    Grain,
}

impl Piece {
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Name(own), Self::Name(other)) => own.start < other.end && other.start < own.end,
            _ => self == other,
        }
    }
}

struct Path {
    /// Without its grain.
    rest: String,
    grain: String,
    /// Where each part lies in the name.
    parts: Vec<Range<usize>>,
}

pub(crate) struct Paths {
    paths: Vec<Path>,
    /// How many parts every name has.
    pub parts: usize,
    /// Each column that any file has, with its name.
    pub columns: Vec<(String, Piece)>,
}

impl Paths {
    pub(crate) fn of(files: &[&ParsedFile]) -> Self {
        let mut paths: Vec<Path> = files.iter().map(|file| without_grain(&file.path)).collect();
        let count = |path: &Path, separator: char| name(path).matches(separator).count();
        let is_regular =
            |&separator: &char| paths.iter().all(|path| count(path, separator) == count(&paths[0], separator).max(1));
        let regular: Vec<char> = SEPARATORS.into_iter().filter(is_regular).collect();
        let is_usual =
            |&separator: &char| paths.iter().filter(|path| count(path, separator) > 0).count() * 5 >= paths.len() * 4;
        let usual = SEPARATORS.into_iter().find(is_usual);
        for path in &mut paths {
            let name = name(path);
            // Where the names have more or fewer parts, only the first and the last correspond.
            let cuts: Vec<usize> = match usual {
                Some(separator) if regular.is_empty() => {
                    [name.find(separator), name.rfind(separator)].map(|at| at.unwrap_or(name.len())).into()
                }
                _ => name.match_indices(&regular[..]).map(|(at, _)| at).take(MOST_PARTS - 1).collect(),
            };
            let edges = [&[0], &cuts[..], &[name.len()]].concat();
            path.parts = edges.windows(2).map(|edge| edge[0]..edge[1]).collect();
        }
        let mut paths = Self { parts: paths[0].parts.len(), paths, columns: Vec::new() };
        paths.columns = paths.filled_columns();
        paths
    }

    /// Goes on with some of the files, and the same columns.
    pub(crate) fn retain(&mut self, is_kept: &[bool]) {
        let mut is_kept = is_kept.iter();
        self.paths.retain(|_| is_kept.next() == Some(&true));
    }

    pub(crate) fn len(&self) -> usize {
        self.paths.len()
    }

    pub(crate) fn value(&self, file: usize, piece: &Piece) -> &str {
        let path = &self.paths[file];
        match piece {
            Piece::Folder(level) => component(&path.rest, *level).unwrap_or_default(),
            Piece::Grain => &path.grain,
            Piece::Name(parts) if parts.is_empty() => "",
            Piece::Name(parts) => {
                let text =
                    name(path)[path.parts[parts.start].start..path.parts[parts.end - 1].end].trim_matches(SEPARATORS);
                text.strip_prefix(['(', '[']).and_then(|inner| inner.strip_suffix([')', ']'])).unwrap_or(text)
            }
        }
    }

    pub(crate) fn whole_name(&self) -> Piece {
        Piece::Name(0..self.parts)
    }

    pub(crate) fn varies(&self, piece: &Piece) -> bool {
        (1..self.len()).any(|file| self.value(file, piece) != self.value(0, piece))
    }

    fn filled_columns(&self) -> Vec<(String, Piece)> {
        let numbered = |word: &str, number: usize| format!("path.{word}{number}");
        let folders = (1..=FOLDERS).rev().map(|level| (numbered("folder", level), Piece::Folder(level)));
        let parts =
            (0..self.parts).filter(|_| self.parts > 1).map(|at| (numbered("name", at + 1), Piece::Name(at..at + 1)));
        let all =
            folders.chain([("path.name".into(), self.whole_name())]).chain(parts).chain([(GRAIN.into(), Piece::Grain)]);
        all.filter(|(_, piece)| (0..self.len()).any(|file| !self.value(file, piece).is_empty())).collect()
    }
}

fn name(path: &Path) -> &str {
    component(&path.rest, 0).unwrap_or_default()
}

/// SALAMI keeps each listener's raw file in a song's folder, and its three levels in `parsed` below that.
pub(crate) fn salami_level(path: &str) -> Option<&str> {
    let name = component(path, 0)?.strip_prefix("textfile")?;
    match name.strip_prefix(|first: char| first.is_ascii_digit())? {
        "" => Some("raw"),
        level => level.strip_prefix('_').filter(|level| words::among(level, "uppercase lowercase functions")),
    }
}

fn without_grain(path: &str) -> Path {
    let of = |rest: String, grain: &str| Path { rest, grain: grain.to_lowercase(), parts: Vec::new() };
    if let Some(level) = salami_level(path) {
        return of(path.replace("parsed/", "").trim_end_matches(&format!("_{level}")).into(), level);
    }
    let is_separator = |character: char| SEPARATORS.contains(&character) || character == '/';
    let pieces: Vec<&str> = path.split_inclusive(is_separator).collect();
    let found = pieces.iter().rposition(|piece| words::is_grain(piece.trim_end_matches(is_separator)));
    let Some(at) = found.filter(|&at| pieces.len() > 1 && pieces[at + 1..].concat().matches('/').count() < FOLDERS)
    else {
        return of(path.into(), "");
    };
    let (before, after) = (pieces[..at].concat(), pieces[at + 1..].concat());
    // At the end of a name, the separator before the word goes with it.
    let ends_name = after.is_empty() || (pieces[at].ends_with('/') && at > 0 && !before.ends_with('/'));
    let rest = match ends_name {
        true => [before.trim_end_matches(is_separator), &after].join("/").trim_end_matches('/').into(),
        false => before + &after,
    };
    of(rest, pieces[at].trim_end_matches(is_separator))
}
