//! Files to a corpus, and the flags that say how they are read.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::Args;
use crowdseg_core::Corpus;
use crowdseg_formats::{
    Blank, Choice, Choices, CountFrom, EqualNames, FileChoices, FileReport, Form, Import, MarkAt, Refusal, Role,
    Source, Values, is_recording, limits,
};

use crate::{Failure, output};

/// A flag's value, for the file or sheet named before `::`, or else for all.
type Scoped<T> = (Option<String>, T);

fn scoped<T>(text: &str, parse: impl Fn(&str) -> Result<T, String>) -> Result<Scoped<T>, String> {
    let (file, value) = text.split_once("::").map_or((None, text), |(file, value)| (Some(file.into()), value));
    Ok((file, parse(value)?))
}

/// Parses the name of one of an enum's values.
macro_rules! one_of {
    ($kind:ty) => {
        |text: &str| {
            let names: Vec<&str> = <$kind>::ALL.iter().map(|value| value.name()).collect();
            <$kind>::from_name(text).ok_or_else(|| format!("choose one of {}", names.join(", ")))
        }
    };
}

fn role(text: &str) -> Result<(Vec<String>, Role), String> {
    let (columns, role) = text.rsplit_once('=').ok_or("write COLUMN=ROLE")?;
    Ok((columns.split('|').map(String::from).collect(), one_of!(Role)(role)?))
}

fn length(text: &str) -> Result<(String, u32), String> {
    let (conversation, length) = text.rsplit_once('=').ok_or("write CONVERSATION=N")?;
    let length = length.parse().ok().filter(|length| (1..=limits::UTTERANCES).contains(length));
    Ok((conversation.into(), length.ok_or("a length is a whole number from 1 to 1000000")?))
}

fn seconds(text: &str) -> Result<f64, String> {
    text.parse().ok().filter(|width: &f64| width.is_finite() && *width > 0.0).ok_or("give a number above 0".into())
}

fn name(text: &str) -> Result<String, String> {
    if text.trim().is_empty() { Err("give a name".into()) } else { Ok(text.trim().into()) }
}

#[derive(Args)]
pub struct Reading {
    /// Annotation files, zips and folders, and at most one project file
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    flags: ReadingFlags,
}

#[derive(Args)]
#[command(
    next_help_heading = "Reading (write FILE::VALUE to set a form, role, name or cell rule for one file or sheet)"
)]
struct ReadingFlags {
    /// Go on without the files that cannot be read
    #[arg(long)]
    skip_bad: bool,
    /// Say how each file was read
    #[arg(long)]
    explain: bool,
    /// The layout: long, wide, rows, marks, segments, lengths, mturk, separated, transcript or noun-phrases
    #[arg(long, value_parser = |text: &str| scoped(text, one_of!(Form)))]
    form: Vec<Scoped<Form>>,
    /// What a column or tier holds, such as coder=annotator or 'a|b=ignore'
    #[arg(long, value_name = "COLUMN=ROLE", value_parser = |text: &str| scoped(text, role))]
    role: Vec<Scoped<(Vec<String>, Role)>>,
    /// Whether a mark is at the end or the start of its segment
    #[arg(long, value_name = "end|start", value_parser = |text: &str| scoped(text, one_of!(MarkAt)))]
    mark_at: Vec<Scoped<MarkAt>>,
    /// The number of the first utterance
    #[arg(long, value_name = "0|1", value_parser = |text: &str| scoped(text, one_of!(CountFrom)))]
    count_from: Vec<Scoped<CountFrom>>,
    /// What an empty cell means
    #[arg(long, value_name = "unjudged|no", value_parser = |text: &str| scoped(text, one_of!(Blank)))]
    blank: Vec<Scoped<Blank>>,
    /// What label cells hold: yes-no, above-zero or segment-numbers
    #[arg(long, value_name = "KIND", value_parser = |text: &str| scoped(text, one_of!(Values)))]
    values: Vec<Scoped<Values>>,
    /// The width of the time bins that stand for utterances where there are only times
    #[arg(long, value_name = "SECONDS", value_parser = |text: &str| scoped(text, seconds))]
    bin_seconds: Vec<Scoped<f64>>,
    /// The conversation of a file that names none
    #[arg(long, value_name = "NAME", value_parser = |text: &str| scoped(text, name))]
    conversation_name: Vec<Scoped<String>>,
    /// The annotator of a file that names none
    #[arg(long, value_name = "NAME", value_parser = |text: &str| scoped(text, name))]
    annotator_name: Vec<Scoped<String>>,
    /// A conversation's number of utterances
    #[arg(long, value_name = "CONVERSATION=N", value_parser = length)]
    length: Vec<(String, u32)>,
    /// An annotator who is scored against and does not vote
    #[arg(long, value_name = "NAME")]
    reference: Vec<String>,
    /// An annotator who votes, though named reference, truth or gold
    #[arg(long, value_name = "NAME")]
    voter: Vec<String>,
    /// Whether equal names in different files are the same person
    #[arg(long, value_name = "same|different", value_parser = one_of!(EqualNames))]
    equal_names: Option<EqualNames>,
    /// A file, a sheet or a member of a zip that is not to be read
    #[arg(long, value_name = "FILE")]
    skip: Vec<String>,
}

impl Reading {
    /// The files, and those within folders. Their sizes are checked before they are loaded.
    pub fn sources(&self) -> Result<Vec<Source>, Failure> {
        let (mut sources, mut room, mut paths) = (Vec::new(), limits::BYTES as u64, self.files.clone());
        paths.reverse();
        while let Some(path) = paths.pop() {
            let name = path.to_string_lossy().into_owned();
            let unreadable = |error: io::Error| format!("{name}: {error}. Check the path.");
            if path.is_dir() {
                paths.extend(entries(&path).map_err(unreadable)?);
                continue;
            }
            let (file, mut bytes) = (std::fs::File::open(&path).map_err(unreadable)?, Vec::new());
            let mut size = 0;
            if !is_recording(&name) && !self.flags.skip.contains(&name) {
                size = file.metadata().map_err(unreadable)?.len();
                if size <= room {
                    bytes.reserve_exact(size as usize + 1);
                    size = file.take(room + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64;
                }
            }
            match room.checked_sub(size) {
                Some(left) => {
                    room = left;
                    sources.push(Source::new(name, bytes));
                }
                None => self.refuse(&[format!("{name}: more than the limit of 256 MB of files. Split the data.")])?,
            }
        }
        Ok(sources)
    }

    pub fn read(&self, sources: &[Source], base: &Corpus) -> Result<Corpus, Failure> {
        let choices = self.flags.choices();
        let import = crowdseg_formats::read(sources, base, &choices, &mut |_| ());
        if self.flags.explain {
            import.files.iter().for_each(|file| output::tell("read", &explained(file)));
        }
        if let Some(unknown) = unknown_name(&choices, &import) {
            return Err(format!("{unknown}. --explain lists the names.").into());
        }
        import.notes.iter().for_each(|note| output::tell("note", &note.to_string()));
        self.refuse(&import.refusals.iter().map(with_flag).collect::<Vec<_>>())?;
        Ok(import.corpus)
    }

    fn refuse(&self, refusals: &[String]) -> Result<(), Failure> {
        if !refusals.is_empty() && !self.flags.skip_bad {
            return Err(refusals.join("\n").into());
        }
        refusals.iter().for_each(|refusal| output::tell("skipped", refusal));
        Ok(())
    }
}

/// A folder's files and folders. A link to a folder is not followed, as it may lead in a circle.
fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.is_file() || (path.is_dir() && !path.is_symlink()));
    paths.sort_by(|left, right| right.cmp(left));
    Ok(paths)
}

impl ReadingFlags {
    fn choices(&self) -> Choices {
        fn set<T: Clone>(choices: &mut Choices, values: &[Scoped<T>], store: impl Fn(&mut FileChoices, T)) {
            for (file, value) in values.iter().cloned() {
                store(file.map_or(&mut choices.all, |file| choices.files.entry(file).or_default()), value);
            }
        }
        let mut choices = Choices::default();
        set(&mut choices, &self.form, |file, form| file.form = Some(form));
        set(&mut choices, &self.role, |file, (names, role)| {
            file.roles.extend(names.into_iter().map(|name| (name, role)))
        });
        set(&mut choices, &self.mark_at, |file, place| file.mark_at = Some(place));
        set(&mut choices, &self.count_from, |file, origin| file.count_from = Some(origin));
        set(&mut choices, &self.blank, |file, blank| file.blank = Some(blank));
        set(&mut choices, &self.values, |file, values| file.values = Some(values));
        set(&mut choices, &self.bin_seconds, |file, width| file.bin_seconds = Some(width));
        set(&mut choices, &self.conversation_name, |file, name| file.conversation = Some(name));
        set(&mut choices, &self.annotator_name, |file, name| file.annotator = Some(name));
        choices.lengths.extend(self.length.iter().cloned());
        choices.references.extend(self.reference.iter().map(|name| (name.clone(), true)));
        choices.references.extend(self.voter.iter().map(|name| (name.clone(), false)));
        choices.equal_names = self.equal_names.unwrap_or_default();
        choices.left_out.extend(self.skip.iter().cloned());
        choices
    }
}

/// A name in a flag that nothing has. A slip there would otherwise do nothing, without a word.
fn unknown_name(choices: &Choices, import: &Import) -> Option<String> {
    let is_file = |name: &&String| import.files.iter().any(|file| file.name == **name);
    if let Some(name) = choices.files.keys().chain(&choices.left_out).find(|name| !is_file(name)) {
        return Some(format!("no file or sheet is named '{name}'"));
    } else if import.refusals.iter().any(|refusal| refusal.choice.is_none()) {
        return None;
    }
    let columns = || import.files.iter().flat_map(|file| &file.columns);
    let mut named = choices.files.values().chain([&choices.all]).flat_map(|file| file.roles.keys());
    if let Some(name) = named.find(|name| !columns().any(|column| column.name.eq_ignore_ascii_case(name))) {
        return Some(format!("no column or tier is named '{name}'"));
    } else if !import.refusals.is_empty() {
        return None;
    }
    let people = [import.corpus.annotators(), import.corpus.references()].concat();
    let person = choices.references.keys().find(|name| !people.contains(&name.as_str()));
    let conversation = choices.lengths.keys().find(|name| import.corpus.position(name).is_none());
    let person = person.map(|name| format!("no annotator is named '{name}'"));
    person.or(conversation.map(|name| format!("no conversation is named '{name}'")))
}

fn with_flag(refusal: &Refusal) -> String {
    let flag = match refusal.choice {
        Some(Choice::Form) => "--form FORM",
        Some(Choice::Roles) => "--role COLUMN=ROLE",
        Some(Choice::CountFrom) => "--count-from 0",
        Some(Choice::Values) => "--values above-zero or --values segment-numbers",
        Some(Choice::EqualNames) => "--equal-names different",
        Some(Choice::Lengths) => "--length CONVERSATION=N",
        Some(Choice::BinSeconds) => "--bin-seconds SECONDS",
        Some(Choice::Names) => "--conversation-name FILE::NAME",
        _ => return refusal.to_string(),
    };
    format!("{refusal} (Use {flag}.)")
}

/// A file's form, roles and other guesses, in the words of the flags.
fn explained(file: &FileReport) -> String {
    let resolved = &file.resolved;
    let guesses = [
        ("form", file.form.map(Form::name)),
        ("mark-at", resolved.mark_at.map(MarkAt::name)),
        ("count-from", resolved.count_from.map(CountFrom::name)),
        ("blank", resolved.blank.map(Blank::name)),
        ("values", resolved.values.map(Values::name)),
        ("conversation-name", resolved.conversation.as_deref()),
        ("annotator-name", resolved.annotator.as_deref()),
    ];
    let guesses = guesses.into_iter().filter_map(|(flag, value)| Some(format!(" --{flag} {}", value?)));
    let roles = file.columns.iter().map(|column| format!("\n  {}={}", column.name, column.role.name()));
    format!("{}:{}", file.name, guesses.chain(roles).collect::<String>())
}

#[cfg(test)]
mod tests;
