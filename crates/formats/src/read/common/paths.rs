//! What a file's name and folders say.

use super::words;

pub(crate) const SEPARATORS: [char; 4] = ['_', '-', ' ', '.'];

/// A name without the extensions of the file and of the zips that it is in.
pub fn path_of(name: &str) -> String {
    let name = name.replace('\\', "/").replace(".zip/", "/");
    let is_extension = |end: &str| {
        (1..=8).contains(&end.len()) && end.starts_with(char::is_alphabetic) && end.chars().all(char::is_alphanumeric)
    };
    name.rsplit_once('.')
        .filter(|(stem, end)| !stem.is_empty() && is_extension(end))
        .map_or(name.as_str(), |(stem, _)| stem)
        .into()
}

/// The file's stem for 0, its folder for 1, and so on.
pub(crate) fn component(path: &str, level: usize) -> Option<&str> {
    path.rsplit('/').nth(level).filter(|name| !name.is_empty() && *name != "." && *name != "..")
}

/// A file's name without its folders and extension.
pub fn stem(file: &str) -> String {
    component(&path_of(file), 0).unwrap_or_default().into()
}

/// What is left of a name without case, punctuation, words such as "transcript", and a recording's folders and extension.
pub(crate) fn key(name: &str) -> String {
    let path = is_recording(name).then(|| path_of(name));
    words::split(path.as_deref().and_then(|path| component(path, 0)).unwrap_or(name))
        .into_iter()
        .filter(|word| !words::is_content(word))
        .collect::<Vec<_>>()
        .join(" ")
}

/// Whether a file is audio or video, going by its name. Its bytes need not be loaded: [`read`](crate::read()) skips it.
pub fn is_recording(name: &str) -> bool {
    has_extension(name, "wav mp3 m4a aac flac ogg oga opus aif aiff wma sph") || is_film(name)
}

/// Whether a recording may have a picture, going by its name.
pub fn is_film(name: &str) -> bool {
    has_extension(name, "mp4 m4v mov webm ogv mkv avi mpg mpeg wmv")
}

/// The recording that a cell names, by itself or first in a list such as `["a.mp4", "a.webm"]`.
pub(crate) fn recording_in(cell: &str) -> Option<&str> {
    let first =
        cell.strip_prefix('[').and_then(|list| list.split([',', ']']).next()).map(|it| it.trim_matches(['"', '\'']));
    first.filter(|name| is_recording(name)).or(is_recording(cell).then_some(cell))
}

pub(crate) fn has_extension(name: &str, extensions: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, extension)| words::among(&extension.to_ascii_lowercase(), extensions))
}
