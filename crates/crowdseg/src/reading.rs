//! The values of [`Choices`](crate::Choices), and what reading has to tell.

mod advice;

use crowdseg_formats::Outcome;
pub use crowdseg_formats::{
    Blank, CountFrom, EqualNames, FileChoices, Form, MarkAt, Role, SplitNames, TimeUnit, Values, is_encoding,
    is_recording,
};

use crate::Study;
pub use crate::reader::files_in;

/// Beyond this many files, the notes that they have in common are told once.
const MOST_FILES_TOLD_APART: usize = 5;

/// Something to tell the user about how their files were read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Message {
    /// What sort of thing it says.
    pub kind: MessageKind,
    /// One line or more, for people: its wording may change. Choices are named by the command line's flags.
    pub text: String,
}

/// What a [`Message`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MessageKind {
    /// What one file was taken for, with the roles of its columns.
    Explanation,
    /// A choice names a file, column, annotator or conversation that is not there, and so did nothing.
    UnknownName,
    /// Something was assumed, mended or passed over.
    Note,
    /// A file was read as it stands, but may not mean that.
    Caution,
    /// Another way in which a file could be read.
    Alternative,
    /// Why some files were not read, and what would settle it.
    Refusal,
}

impl Study {
    /// All that there is to tell of the reading, in the order to tell it. With `explain`, each file gets an
    /// [explanation](MessageKind::Explanation), and notes that many files share are not merged.
    ///
    /// ```
    /// use crowdseg::reading::MessageKind;
    ///
    /// let mut reader = crowdseg::Reader::default();
    /// reader.add("story.txt", "s1: 2, 5\ns2: 2, 4\n".as_bytes())?;
    /// let last = reader.read_skipping_bad()?.messages(false).pop().unwrap();
    /// assert_eq!(last.kind, MessageKind::Refusal);
    /// assert!(last.text.contains("--length"));
    /// # Ok::<(), crowdseg::Error>(())
    /// ```
    pub fn messages(&self, explain: bool) -> Vec<Message> {
        let import = &self.import;
        let mut messages = Vec::new();
        let mut tell = |kind, text| messages.push(Message { kind, text });
        if !self.changes.is_empty() {
            tell(MessageKind::Note, format!("the project differs from its files as read: {}", self.changes));
        }
        if import.files.is_empty() {
            return messages;
        }
        if explain {
            for file in &import.files {
                tell(MessageKind::Explanation, advice::explained(file));
            }
        }
        if let Some(unknown) = advice::unknown_name(&self.choices, import) {
            tell(MessageKind::UnknownName, unknown);
        }
        let is_brief = import.files.len() > MOST_FILES_TOLD_APART && !explain;
        let notes = if is_brief { import.notes_in_brief() } else { import.notes.clone() };
        for note in notes {
            tell(if note.is_caution() { MessageKind::Caution } else { MessageKind::Note }, note.to_string());
        }
        let ambiguous: Vec<_> =
            import.files.iter().filter(|file| file.outcome == Outcome::Read && !file.readings.is_empty()).collect();
        if let Some(first) = ambiguous.first() {
            let names: Vec<&str> = ambiguous.iter().map(|file| file.name.as_str()).collect();
            for reading in &first.readings {
                tell(MessageKind::Alternative, advice::offer(reading, &names, import));
            }
        }
        for like in import.like_refusals() {
            tell(MessageKind::Refusal, advice::with_flags(&like, import));
        }
        messages
    }
}
