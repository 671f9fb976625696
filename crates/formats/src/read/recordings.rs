//! Which recording belongs to a conversation.

use std::collections::BTreeMap;

use super::paths::{key, stem};

/// Recordings, each with something that is known of it, to be found by the name of a conversation or stimulus.
pub struct Recordings<T> {
    by_stem: BTreeMap<String, T>,
    by_key: BTreeMap<String, T>,
}

impl<T: Copy> Recordings<T> {
    /// Takes each file's name with its value. Of files that are named alike, the first counts.
    pub fn new<'a>(files: impl IntoIterator<Item = (&'a String, T)>) -> Self {
        let mut recordings = Self { by_stem: BTreeMap::new(), by_key: BTreeMap::new() };
        for (file, value) in files {
            recordings.by_stem.entry(stem(file).to_lowercase()).or_insert(value);
            recordings.by_key.entry(key(file)).or_insert(value);
        }
        // A name such as `data.wav` leaves no key, and says nothing of whose it is.
        recordings.by_key.remove("");
        recordings
    }

    /// The recording whose stem is this name in any case, or else is the name's own stem, or else differs from the
    /// name only in punctuation and in words such as "transcript".
    pub fn named_after(&self, name: &str) -> Option<T> {
        for wanted in [name, &stem(name)] {
            if let Some(&value) = self.by_stem.get(&wanted.to_lowercase()) {
                return Some(value);
            }
        }
        self.by_key.get(&key(name)).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_closest_name_wins() {
        let files = ["audio/Call01.wav", "call.wav", "call.2.mp3", "a-b.wav", "a_b.wav", "data.wav"].map(String::from);
        let recordings = Recordings::new(files.iter().map(|file| (file, file.as_str())));
        for (name, file) in [
            ("call01", Some("audio/Call01.wav")),
            ("call01_transcript", Some("audio/Call01.wav")),
            ("films/call01.mp4", Some("audio/Call01.wav")),
            ("call011", None),
            ("call.2", Some("call.2.mp3")),
            ("call.3", None),
            ("a_b", Some("a_b.wav")),
            ("data", Some("data.wav")),
            ("labels", None),
        ] {
            assert_eq!(recordings.named_after(name), file, "{name}");
        }
    }
}
