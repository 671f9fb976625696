//! What reading found, in the words of the command line's flags.

use crowdseg_analysis::export::command;
use crowdseg_formats::{Choice, Choices, ColumnReport, FileChoices, FileReport, Import, Like, Outcome, Reading};

/// A name in a flag that nothing has. A slip there would otherwise do nothing, without a word.
pub(super) fn unknown_name(choices: &Choices, import: &Import) -> Option<String> {
    let is_file = |name: &&String| import.files.iter().any(|file| file.name == **name || file.source == **name);
    if let Some(name) = choices.files.keys().chain(&choices.left_out).find(|name| !is_file(name)) {
        return Some(format!("no file or sheet is named '{name}'"));
    } else if import.refusals.iter().any(|refusal| refusal.choice.is_none_or(|choice| choice == Choice::Encoding)) {
        return None;
    }
    let columns = || import.files.iter().flat_map(all_columns);
    let mut named =
        choices.files.values().chain([&choices.all]).flat_map(|file| file.roles.keys().chain(file.keep.keys()));
    if let Some(name) = named.find(|name| !columns().any(|column| column.name.eq_ignore_ascii_case(name))) {
        return Some(format!("no column or tier is named '{name}'"));
    } else if !import.refusals.is_empty() {
        return None;
    }
    let people = import.corpus.names();
    let conversations = &import.corpus.conversations;
    let person = choices.references.keys().chain(&choices.systems).find(|name| !people.contains(&name.as_str()));
    let is_conversation = |name: &str| conversations.iter().any(|one| one.name == name || one.stimulus == name);
    let conversation = choices.lengths.keys().chain(choices.durations.keys()).find(|name| !is_conversation(name));
    let person = person.map(|name| format!("no annotator is named '{name}'"));
    person.or(conversation.map(|name| format!("no conversation is named '{name}'")))
}

fn all_columns(file: &FileReport) -> impl Iterator<Item = &ColumnReport> {
    file.path_columns.iter().chain(&file.columns)
}

/// A refusal, with the flags for each reading to choose from, or else the flag that could settle it.
pub(super) fn with_flags(like: &Like, import: &Import) -> String {
    if !like.readings.is_empty() {
        let lines = like.readings.iter().map(|reading| format!("\n  {}", offer(reading, &like.files, import)));
        return format!("{like}{}", lines.collect::<String>());
    }
    let flag = match like.refusal.choice {
        Some(Choice::Form) => "--form FORM",
        Some(Choice::Roles) => "--role COLUMN=marks, COLUMN=annotator and COLUMN=conversation",
        Some(Choice::TimeUnit) => "--time-unit FILE::UNIT",
        Some(Choice::CountFrom) => "--count-from 0",
        Some(Choice::EqualNames) => "--equal-names different",
        Some(Choice::Lengths) => "--length CONVERSATION=N",
        Some(Choice::BinSeconds) => "--bin-seconds SECONDS",
        Some(Choice::Names) => "--conversation-name FILE::NAME",
        Some(Choice::Encoding) => "--encoding LABEL",
        Some(Choice::Keep) => "--keep COLUMN=VALUE",
        _ => return like.to_string(),
    };
    format!("{like} (Use {flag}.)")
}

/// A reading, with the flags that bring it about for some files and leave all others as they are.
pub(super) fn offer(reading: &Reading, files: &[&str], import: &Import) -> String {
    let choices = &reading.choices;
    let is_about_columns = choices.form.is_none();
    let is_touched = |file: &FileReport| {
        let is_named =
            |name: &str| choices.roles.keys().chain(choices.keep.keys()).any(|own| own.eq_ignore_ascii_case(name));
        !is_about_columns || all_columns(file).any(|column| is_named(&column.name))
    };
    let own = std::collections::BTreeSet::from_iter(files);
    let mut others = import.files.iter().filter(|file| file.outcome != Outcome::Skipped && !own.contains(&&*file.name));
    let flags: Vec<String> = if others.any(is_touched) {
        files.iter().flat_map(|file| flags(choices, &format!("{file}::"))).collect()
    } else {
        flags(choices, "")
    };
    let outcome = if reading.outcome.is_empty() { String::new() } else { format!(" That gives {}.", reading.outcome) };
    format!("(Use {}) {}{outcome}", flags.join(" "), reading.sentence)
}

/// The flags for a reading, less those that go without saying.
fn flags(choices: &FileChoices, scope: &str) -> Vec<String> {
    let mut choices = choices.clone();
    choices.bin_seconds = None;
    choices.encoding.take_if(|label| label == "UTF-8");
    command::file_flags(&choices, scope).iter().map(ToString::to_string).collect()
}

/// A file's form, roles and other guesses.
pub(super) fn explained(file: &FileReport) -> String {
    let mut text = format!("{}:", file.name);
    for flag in flags(&file.resolved, "") {
        text += &format!(" {flag}");
    }
    if !file.sentence.is_empty() {
        text += &format!("\n  {}", file.sentence);
    }
    for column in &file.path_columns {
        text += &format!("\n  {}={} ({})", column.name, column.role.name(), column.values.concat());
    }
    for column in &file.columns {
        text += &format!("\n  {}={}", column.name, column.role.name());
    }
    text
}
