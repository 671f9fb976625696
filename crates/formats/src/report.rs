//! What reading gives back: the corpus, and an account of how each file was read.

use std::fmt;
use std::sync::Arc;

use crowdseg_core::words::count;
use crowdseg_core::{Conversation, Corpus, count_distinct};
use hashbrown::HashMap;
use serde::{Deserialize, Serialize};

use crate::{Choice, FileChoices, Form, Role};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Import {
    /// The base corpus and every file that was not refused.
    pub corpus: Corpus,
    /// Every file, sheet and member of a zip, in the natural order of their names.
    pub files: Vec<FileReport>,
    /// What was left out, changed or assumed.
    pub notes: Vec<Note>,
    /// Why files were left out: one for each such file.
    pub refusals: Vec<Refusal>,
    /// The conversations that were left out for having a transcript but no labels, which a task could collect.
    #[serde(default)]
    pub unlabelled: Vec<Arc<Conversation>>,
}

impl Import {
    /// A one-line account, which stays short however many files there are.
    pub fn summary(&self) -> String {
        const SHOWN: usize = 3;
        let all = &self.corpus.conversations;
        let conditions = count_distinct(all.iter().map(|one| &one.conditions));
        let stimuli =
            count_distinct(all.iter().map(|one| if one.stimulus.is_empty() { &one.name } else { &one.stimulus }));
        let item = self.corpus.nouns.item;
        let conversations = match conditions {
            0 | 1 => item.count(all.len()),
            _ => format!("{} in {conditions} conditions", item.count(stimuli)),
        };
        let annotators = self.corpus.annotators().len();
        let mut parts = vec![format!("{conversations}, {}", count(annotators, "annotator"))];
        match self.refusals.as_slice() {
            [] => {}
            [refusal] => parts.push(format!("{} was not read", refusal.file)),
            refusals => parts.push(format!("{} were not read", count(refusals.len(), "file"))),
        }
        let notes = self.notes_in_brief();
        parts.extend(
            notes
                .iter()
                .take(SHOWN)
                .map(|note| Note { file: String::new(), rows: Vec::new(), ..note.clone() }.to_string()),
        );
        if notes.len() > SHOWN {
            parts.push(count(notes.len() - SHOWN, "more note"));
        }
        parts.join("; ")
    }

    /// The notes, with cautions first and those that several files share told once.
    pub fn notes_in_brief(&self) -> Vec<Note> {
        let mut notes = Vec::<Note>::new();
        let mut positions = HashMap::new();
        for note in &self.notes {
            let position = *positions.entry((&note.text, &note.noun)).or_insert(notes.len());
            match notes.get_mut(position) {
                Some(known) => {
                    known.count += note.count;
                    known.file.clear();
                    known.rows.clear();
                }
                None => notes.push(note.clone()),
            }
        }
        notes.sort_by_key(|note| !note.is_caution);
        notes
    }

    /// The refusals, with those that have one cause and the same readings to choose from told once.
    pub fn like_refusals(&self) -> Vec<Like<'_>> {
        let reports: HashMap<&str, &FileReport> = self.files.iter().map(|file| (&*file.name, file)).collect();
        let mut groups = Vec::<Like>::new();
        let mut positions = HashMap::new();
        for refusal in &self.refusals {
            let readings = reports.get(&*refusal.file).map_or(&[][..], |file| &file.readings);
            let choices: Vec<String> = readings.iter().map(|reading| format!("{:?}", reading.choices)).collect();
            let cause = (without_particulars(&refusal.found), without_particulars(&refusal.remedy), choices);
            let position = *positions.entry(cause).or_insert(groups.len());
            match groups.get_mut(position) {
                Some(group) => group.files.push(&refusal.file),
                None => groups.push(Like { refusal, files: vec![&refusal.file], readings }),
            }
        }
        groups
    }
}

/// A message without its numbers and what it quotes.
fn without_particulars(message: &str) -> String {
    message.split('\'').step_by(2).flat_map(str::chars).filter(|letter| !letter.is_ascii_digit()).collect()
}

/// Files that were refused alike.
#[derive(Clone, Debug, PartialEq)]
pub struct Like<'a> {
    /// The first one's refusal.
    pub refusal: &'a Refusal,
    /// The names of all, the first included.
    pub files: Vec<&'a str>,
    /// The first one's possible readings. Their choices suit all of the files.
    pub readings: &'a [Reading],
}

impl fmt::Display for Like<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", self.refusal)?;
        match &self.files[1..] {
            [] => Ok(()),
            others => write!(out, " The same goes for {}.", listed("file", others)),
        }
    }
}

/// One way in which a file could be read.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    /// What it takes the file for.
    pub sentence: String,
    /// What comes of that, such as `2 conversations, 7 annotators, 85 marks`.
    pub outcome: String,
    /// The choices that bring it about, on top of those already made.
    pub choices: FileChoices,
    /// A picture of it: the first few annotators of its first conversation.
    pub strips: Vec<Strip>,
}

/// One annotator's marks in a picture.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Strip {
    /// Empty where the name is to come from the file's.
    pub annotator: String,
    /// How far through the conversation each mark lies, from 0 to 1.
    pub marks: Vec<f64>,
}

/// How one file, sheet or member of a zip was read, as far as reading got.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FileReport {
    /// Its name, which is unique: `labels.csv`, `round.zip/call01.csv` or `book.xlsx/Sheet1`.
    pub name: String,
    /// The name of the [`Source`](crate::Source) that it came from.
    pub source: String,
    pub outcome: Outcome,
    /// Its layout, if that was found.
    pub form: Option<Form>,
    pub columns: Vec<ColumnReport>,
    /// Its first rows, with long cells cut short: a cell for each of `columns`, or single lines where it has none.
    pub preview: Vec<Vec<String>>,
    /// Every choice that played a part, whether set or guessed. The roles are in `columns`.
    pub resolved: FileChoices,
    /// The conversations that it fed, or would have fed.
    pub conversations: Vec<String>,
    /// What a table was taken for, in a sentence.
    #[serde(default)]
    pub sentence: String,
    /// Where it was refused, the readings to choose from. Where it was read, others that it allows.
    #[serde(default)]
    pub readings: Vec<Reading>,
    /// The first of the files that are read by the same plan as this one.
    #[serde(default)]
    pub first_alike: String,
    /// Its folders and the parts of its name, as further columns with one value each.
    #[serde(default)]
    pub path_columns: Vec<ColumnReport>,
    /// For the first of like files: the reading that was taken for all of them, or else the likeliest.
    #[serde(default)]
    pub likeliest: Option<Reading>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    /// It is in the corpus.
    #[default]
    Read,
    /// It is left out, and a [`Refusal`] says why.
    Refused,
    /// It holds no data, as a recording or a read-me does; a [`Note`] says so.
    Skipped,
    LeftOut,
}

/// A column or tier, and what it was taken for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ColumnReport {
    /// Its heading, made unique within the file: `column 3` where it has none, `Mary (2)` where it is repeated.
    pub name: String,
    /// What it was taken for.
    pub role: Role,
    /// In the first of like files, its values in all of them, the commonest first, unless there are many.
    #[serde(default)]
    pub values: Vec<String>,
}

/// Something that was left out, changed or assumed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    /// The report's name, or empty for a note on the whole corpus.
    pub file: String,
    text: String,
    /// What is counted, if anything is, so that the summary can add up equal notes.
    noun: String,
    count: usize,
    rows: Vec<u32>,
    #[serde(default)]
    is_caution: bool,
}

impl Note {
    /// Whether it says that the file was read as it stands, but may not mean that.
    pub fn is_caution(&self) -> bool {
        self.is_caution
    }

    pub(crate) fn caution(self) -> Self {
        Self { is_caution: true, ..self }
    }

    pub(crate) fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// Adds another's count to its own, if they are otherwise the same, and says whether it did.
    pub(crate) fn absorb(&mut self, other: &Self) -> bool {
        let is_alike = (&self.text, &self.noun) == (&other.text, &other.noun);
        self.count += if is_alike { other.count } else { 0 };
        is_alike
    }

    pub(crate) fn in_file(self, file: &str) -> Self {
        Self { file: file.into(), ..self }
    }

    /// "2 `noun`s `text`". The first "was" of `text` agrees with the count.
    pub(crate) fn counted(count: usize, noun: &str, text: &str) -> Self {
        Self { noun: noun.into(), count, ..Self::new(text) }
    }

    /// A count of rows, the first few of which are named.
    pub(crate) fn on_rows(rows: &[u32], noun: &str, text: &str) -> Self {
        Self { rows: rows.iter().copied().take(3).collect(), ..Self::counted(rows.len(), noun, text) }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if !self.file.is_empty() {
            write!(out, "{}: ", self.file)?;
        }
        if !self.noun.is_empty() {
            write!(out, "{} ", count(self.count, &self.noun))?;
        }
        out.write_str(&self.text.replacen("was ", if self.count > 1 { "were " } else { "was " }, 1))?;
        if !self.rows.is_empty() {
            let rows: Vec<String> = self.rows.iter().map(u32::to_string).collect();
            let plural = if self.count > 1 { "s" } else { "" };
            let more = if self.count > rows.len() { ", …" } else { "" };
            write!(out, " (row{plural} {}{more})", rows.join(", "))?;
        }
        Ok(())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Refusal {
    /// The report's name.
    pub file: String,
    /// Where in the file, such as `row 6, column 'label'`; empty for the whole file.
    pub place: String,
    pub found: String,
    /// What to do, as a sentence.
    pub remedy: String,
    /// The choice that could settle it.
    pub choice: Option<Choice>,
}

impl Refusal {
    pub(crate) fn new(found: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { found: found.into(), remedy: remedy.into(), ..Self::default() }
    }

    pub(crate) fn empty_file() -> Self {
        Self::new("the file is empty", "Save it again with its content, or leave it out.")
    }

    pub(crate) fn not_of_form(form: Form) -> Self {
        Self::new(format!("this kind of file cannot have the form '{}'", form.name()), "Choose another form.")
            .settled_by(Choice::Form)
    }

    pub(crate) fn at(self, place: impl Into<String>) -> Self {
        Self { place: place.into(), ..self }
    }

    /// Row 0 stands for a place that has no row.
    pub(crate) fn at_row(self, row: u32) -> Self {
        if row == 0 { self } else { self.at(format!("row {row}")) }
    }

    pub(crate) fn settled_by(self, choice: Choice) -> Self {
        Self { choice: Some(choice), ..self }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let comma = if self.place.is_empty() { "" } else { ", " };
        write!(out, "{}{comma}{}: {}. {}", self.file, self.place, self.found, self.remedy)
    }
}

impl std::error::Error for Refusal {}

/// A user's text on one line, cut short, and without characters that would steer a terminal.
pub(crate) fn excerpt(text: &str, limit: usize) -> String {
    let mut characters = text.chars().map(|character| if character.is_control() { ' ' } else { character });
    let mut short: String = characters.by_ref().take(limit).collect();
    short.extend(characters.next().map(|_| '…'));
    short
}

/// A user's text for a message.
pub(crate) fn quoted(text: &str) -> String {
    format!("'{}'", excerpt(text, 48))
}

/// "the column 'a'", or "the columns 'a', 'b', 'c' and 4 more".
pub(crate) fn listed(noun: &str, names: &[impl AsRef<str>]) -> String {
    let shown: Vec<String> = names.iter().take(3).map(|name| quoted(name.as_ref())).collect();
    let more = if names.len() > 3 { format!(" and {} more", names.len() - 3) } else { String::new() };
    format!("the {noun}{} {}{more}", if names.len() == 1 { "" } else { "s" }, shown.join(", "))
}
