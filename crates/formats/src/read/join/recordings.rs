//! Which recording belongs to a conversation.

use std::collections::{BTreeMap, BTreeSet};

use crate::read::paths::{key, path_of, stem};

/// What is compared of a conversation's name and of a file's, from the closest likeness to the loosest.
type Likeness = (fn(&str) -> String, fn(&str) -> String);

const LIKENESSES: [Likeness; 5] = [
    (str::to_owned, path_of),
    (str::to_owned, stem),
    (str::to_lowercase, |file| stem(file).to_lowercase()),
    (|name| stem(name).to_lowercase(), |file| stem(file).to_lowercase()),
    // Without punctuation, and words such as "transcript".
    (key, key),
];

/// What is known of the recording of each conversation or stimulus that has one, given each file's name and value.
///
/// No recording goes to two names, and where it is not plain whose it is, it goes to neither. Of one recording in
/// several formats, the first counts.
pub fn recordings_of<'a, 'b, T: Copy>(
    names: impl IntoIterator<Item = &'a str>,
    files: impl IntoIterator<Item = (&'b String, T)>,
) -> BTreeMap<String, T> {
    let mut free = BTreeMap::new();
    files.into_iter().for_each(|(file, value)| _ = free.entry(path_of(file)).or_insert((file, value)));
    let mut matched = BTreeMap::new();
    if free.is_empty() {
        return matched;
    }
    let names = BTreeSet::from_iter(names);
    for (of_name, of_file) in LIKENESSES {
        let mut alike = BTreeMap::<String, (Vec<&str>, Vec<String>)>::new();
        for &name in names.iter().filter(|&&name| !matched.contains_key(name)) {
            alike.entry(of_name(name)).or_default().0.push(name);
        }
        for (path, (file, _)) in &free {
            alike.entry(of_file(file)).or_default().1.push(path.clone());
        }
        // A name such as `data.wav` leaves no key, and says nothing of whose it is.
        alike.remove("");
        for (names, paths) in alike.into_values() {
            if let ([name], [path]) = (&names[..], &paths[..]) {
                matched.extend(free.remove(path).map(|(_, value)| (name.to_string(), value)));
            }
        }
    }
    matched
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matched(names: &[&str], files: &[&str]) -> Vec<String> {
        let files = Vec::from_iter(files.iter().map(|file| file.to_string()));
        let matched = recordings_of(names.iter().copied(), files.iter().map(|file| (file, file.as_str())));
        names.iter().map(|&name| matched.get(name).copied().unwrap_or("-").into()).collect()
    }

    #[test]
    fn a_recording_is_found_by_a_like_name() {
        for name in ["call01", "call01_transcript", "films/call01.mp4", "call01.txt"] {
            assert_eq!(matched(&[name], &["audio/Call01.wav", "audio/Call01.mp3"]), ["audio/Call01.wav"], "{name}");
        }
        assert_eq!(matched(&["call011", "labels"], &["call01.wav", "data.wav"]), ["-", "-"]);
        assert_eq!(matched(&["a_b", "data"], &["a-b.wav", "a_b.wav", "data.wav"]), ["a_b.wav", "data.wav"]);
    }

    #[test]
    fn no_conversation_gets_anothers_recording() {
        assert_eq!(matched(&["call", "call.2"], &["call.wav", "call.2.wav"]), ["call.wav", "call.2.wav"]);
        assert_eq!(matched(&["call", "call.2", "call.b", "Call"], &["call.wav"]), ["call.wav", "-", "-", "-"]);
        assert_eq!(matched(&["call.a", "call.b"], &["call.wav"]), ["-", "-"]);
        assert_eq!(matched(&["a/clip", "b/clip"], &["b/clip.wav", "a/clip.wav"]), ["a/clip.wav", "b/clip.wav"]);
        assert_eq!(matched(&["clip"], &["b/clip.wav", "a/clip.wav"]), ["-"]);
    }
}
