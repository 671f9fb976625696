//! The flags that say how files are read.

use clap::Args;
use crowdseg::reading::{
    Blank, CountFrom, EqualNames, FileChoices, Form, MarkAt, Role, SplitNames, TimeUnit, Values, is_encoding,
};
use crowdseg::{Choices, limits};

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

fn duration(text: &str) -> Result<(Option<String>, f64), String> {
    let (conversation, duration) = text.rsplit_once('=').map_or((None, text), |(name, rest)| (Some(name.into()), rest));
    Ok((conversation, seconds(duration)?))
}

fn kept(text: &str) -> Result<(String, String), String> {
    let (column, value) = text.split_once('=').ok_or("write COLUMN=VALUE")?;
    Ok((column.into(), value.into()))
}

fn encoding(text: &str) -> Result<String, String> {
    if is_encoding(text) { Ok(text.into()) } else { Err("give a label such as shift_jis or windows-1251".into()) }
}

fn name(text: &str) -> Result<String, String> {
    if text.trim().is_empty() { Err("give a name".into()) } else { Ok(text.trim().into()) }
}

#[derive(Args)]
#[command(
    next_help_heading = "Reading (write FILE::VALUE to set a form, role, name or cell rule for one file or sheet)"
)]
pub struct ReadingFlags {
    /// Go on without the files that cannot be read
    #[arg(long)]
    pub skip_bad: bool,
    /// Say how each file was read
    #[arg(long)]
    pub explain: bool,
    /// The layout: long, wide, rows, marks, presses, segments, lengths, spans, broken-text, mturk, separated,
    /// conll, transcript, noun-phrases, annotators or durations
    #[arg(long, value_parser = |text: &str| scoped(text, one_of!(Form)))]
    form: Vec<Scoped<Form>>,
    /// What a column, a tier or a part of the path holds, such as rt=marks, path.folder1=annotator or 'a|b=ignore'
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
    /// What label cells hold: yes-no, above-zero, any-text or segment-numbers
    #[arg(long, value_name = "KIND", value_parser = |text: &str| scoped(text, one_of!(Values)))]
    values: Vec<Scoped<Values>>,
    /// The value that is a mark in label cells, such as 2 or да; any other is then none
    #[arg(long, value_name = "VALUE", value_parser = |text: &str| scoped(text, name))]
    mark_value: Vec<Scoped<String>>,
    /// Read only the rows with this value; give it again for more values or columns
    #[arg(long, value_name = "COLUMN=VALUE", value_parser = |text: &str| scoped(text, kept))]
    keep: Vec<Scoped<(String, String)>>,
    /// The text's encoding, such as shift_jis or windows-1251
    #[arg(long, value_name = "LABEL", value_parser = |text: &str| scoped(text, encoding))]
    encoding: Vec<Scoped<String>>,
    /// What times count, unless they are written as m:ss
    #[arg(long, value_name = "s|ms|min|min.sec", value_parser = |text: &str| scoped(text, one_of!(TimeUnit)))]
    time_unit: Vec<Scoped<TimeUnit>>,
    /// How many frames or samples make a second, where times count those
    #[arg(long, value_name = "RATE", value_parser = |text: &str| scoped(text, seconds))]
    frame_rate: Vec<Scoped<f64>>,
    /// How long one stimulus lasts, or all; later marks are left out
    #[arg(long, value_name = "[CONVERSATION=]SECONDS", value_parser = duration)]
    duration: Vec<(Option<String>, f64)>,
    /// The width of the time bins that stand for utterances where there are only times [default: 1]
    #[arg(long, value_name = "SECONDS", value_parser = |text: &str| scoped(text, seconds))]
    bin_seconds: Vec<Scoped<f64>>,
    /// The conversation of a file that names none
    #[arg(long, value_name = "NAME", value_parser = |text: &str| scoped(text, name))]
    conversation_name: Vec<Scoped<String>>,
    /// The annotator of a file that names none
    #[arg(long, value_name = "NAME", value_parser = |text: &str| scoped(text, name))]
    annotator_name: Vec<Scoped<String>>,
    /// Cut annotators' names such as kitchen_p1 in two: conversation-first or annotator-first
    #[arg(long, value_name = "ORDER", value_parser = |text: &str| scoped(text, one_of!(SplitNames)))]
    split_names: Vec<Scoped<SplitNames>>,
    /// Take the annotator in files' names for the conversation, and the other way round
    #[arg(long)]
    swap_names: bool,
    /// A conversation's number of utterances
    #[arg(long, value_name = "CONVERSATION=N", value_parser = length)]
    length: Vec<(String, u32)>,
    /// An annotator who is scored against and does not vote
    #[arg(long, value_name = "NAME")]
    reference: Vec<String>,
    /// An automatic segmenter, which is scored and does not vote
    #[arg(long, value_name = "NAME")]
    system: Vec<String>,
    /// An annotator who votes, though named reference, truth or gold, or not having qualified
    #[arg(long, value_name = "NAME")]
    voter: Vec<String>,
    /// Whether equal names in different files are the same person
    #[arg(long, value_name = "same|different", value_parser = one_of!(EqualNames))]
    equal_names: Option<EqualNames>,
    /// A file, a sheet or a member of a zip that is not to be read
    #[arg(long, value_name = "FILE")]
    skip: Vec<String>,
}

impl ReadingFlags {
    pub fn choices(&self) -> Choices {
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
        set(&mut choices, &self.time_unit, |file, unit| file.time_unit = Some(unit));
        set(&mut choices, &self.split_names, |file, order| file.split_names = Some(order));
        set(&mut choices, &self.frame_rate, |file, rate| file.frame_rate = Some(rate));
        set(&mut choices, &self.mark_value, |file, value| file.mark_value = Some(value));
        set(&mut choices, &self.encoding, |file, label| file.encoding = Some(label));
        set(&mut choices, &self.keep, |file, (column, value)| _ = file.keep.entry(column).or_default().insert(value));
        for (conversation, seconds) in self.duration.iter().cloned() {
            match conversation {
                Some(name) => _ = choices.durations.insert(name, seconds),
                None => choices.duration = Some(seconds),
            }
        }
        choices.swap_names = self.swap_names;
        choices.systems.extend(self.system.iter().cloned());
        choices.lengths.extend(self.length.iter().cloned());
        choices.references.extend(self.reference.iter().map(|name| (name.clone(), true)));
        choices.references.extend(self.voter.iter().map(|name| (name.clone(), false)));
        choices.equal_names = self.equal_names.unwrap_or_default();
        choices.left_out.extend(self.skip.iter().cloned());
        choices
    }
}
