//! The command line that repeats an analysis.

use std::fmt;

use crowdseg_core::Noun;
use crowdseg_core::hazard::HazardKind;
use crowdseg_core::splits::SplitBy;
use crowdseg_formats::{
    Blank, Choices, CountFrom, EqualNames, FileChoices, Form, Import, MarkAt, Role, SplitNames, TimeUnit, Values,
};

use crate::project::{self, EXTENSION};
use crate::{Axis, Method, Project, Settings};

/// A longer list of files is past some shells' limits.
const MOST_FILES: usize = 100;

/// A flag with its value, if it takes one. It displays as a POSIX shell needs it.
#[derive(Clone, Debug, PartialEq)]
pub struct Flag {
    name: &'static str,
    value: Option<String>,
}

fn flag(name: &'static str, value: impl ToString) -> Flag {
    Flag { name, value: Some(value.to_string()) }
}

fn switch(name: &'static str, is_on: bool) -> Option<Flag> {
    if is_on { Some(Flag { name, value: None }) } else { None }
}

impl fmt::Display for Flag {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "--{}", self.name)?;
        let Some(value) = &self.value else { return Ok(()) };
        write!(out, "{}{}", if value.starts_with('-') { '=' } else { ' ' }, for_shell(value))
    }
}

fn for_shell(word: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_=./:,+@".contains(letter);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', "'\\''"))
    }
}

/// Files on the user's disk, and how they were read.
pub struct Files<'a> {
    pub names: Vec<&'a str>,
    pub choices: &'a Choices,
    pub import: &'a Import,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Command {
    pub line: String,
    /// Whether it reads `project.crowdseg`, since flags cannot say all that was done.
    pub needs_project_file: bool,
}

/// The command that writes the zip of all results. `files` is `None` where the corpus did not come from files alone.
pub fn command(project: &Project, method: Method, files: Option<Files>) -> Command {
    let files = files.filter(|files| can_be_named(files) && has_flags_for_all(project));
    let mut flags = vec![flag("out", "crowdseg-results.zip"), flag("method", method.name())];
    flags.extend(switch("neutral-names", project.edits.neutral_names));
    let mut names = vec![format!("project.{EXTENSION}")];
    if let Some(files) = &files {
        let mut choices = files.choices.clone();
        if project.settings.bin_seconds.is_some() {
            choices.files.values_mut().for_each(|file| file.bin_seconds = None);
            choices.all.bin_seconds = project.settings.bin_seconds;
        }
        if choices.files.values().any(|file| file.holds_systems) {
            choices.systems.extend(files.import.corpus.systems().into_iter().map(String::from));
        }
        flags.extend(switch("skip-bad", !files.import.refusals.is_empty()));
        flags.extend(reading_flags(&choices));
        flags.extend(project.edits.names.iter().map(|(old, new)| flag("rename", format!("{old}={new}"))));
        flags.extend(project.left_out().map(|name| flag("leave-out", name)));
        let gold = project.edits.roles.iter().filter(|(_, role)| **role == project::Role::Gold);
        flags.extend(gold.map(|(name, _)| flag("gold", name)));
        flags.extend(setting_flags(&project.settings));
        names =
            files.names.iter().copied().chain(choices.recordings.keys().map(String::as_str)).map(for_shell).collect();
    }
    let flags: Vec<String> = flags.iter().map(Flag::to_string).collect();
    Command {
        line: format!("crowdseg export zip {} {}", flags.join(" "), names.join(" ")),
        needs_project_file: files.is_none(),
    }
}

/// Flips, decisions, notes, changed roles, own groups, credits and waiting work have no flags. Nor has a width of bins for
/// some conversations only, and a rule of exclusion might catch others after later changes. Under neutral names, files
/// and flags would name people.
fn has_flags_for_all(project: &Project) -> bool {
    !project.has_flips()
        && !project.edits.neutral_names
        && project.waiting().is_empty()
        && project.reviewed_sites() == 0
        && project.edits.groups.is_empty()
        && project.exclusion_reports().is_empty()
        && project.edits.roles.values().all(|role| matches!(role, project::Role::LeftOut | project::Role::Gold))
        && project.credit.is_empty()
        && (project.settings.bin_seconds.is_none()
            || !matches!(Axis::of_corpus(&project.corpus, Noun::UNIT), Axis::Mixed(_)))
}

/// Whether no name holds what the flags use as a separator.
fn can_be_named(Files { names, choices, .. }: &Files) -> bool {
    let is_plain = |file: &FileChoices| {
        let has_scope = |flag: &Flag| flag.value.as_ref().is_some_and(|value| value.contains("::"));
        !file.roles.keys().any(|column| column.contains('|'))
            && !file.keep.keys().any(|column| column.contains('='))
            && !file_flags(file, "").iter().any(has_scope)
    };
    let mut paths =
        names.iter().copied().chain(choices.recordings.keys().chain(choices.files.keys()).map(String::as_str));
    (1..=MOST_FILES).contains(&names.len())
        && choices.giving_way.is_empty()
        && !paths.any(|name| name.starts_with('-') || name.contains("::"))
        && choices.files.values().chain([&choices.all]).all(is_plain)
}

fn reading_flags(choices: &Choices) -> Vec<Flag> {
    let mut flags = file_flags(&choices.all, "");
    flags.extend(choices.files.iter().flat_map(|(name, own)| file_flags(own, &format!("{name}::"))));
    let role = |(name, &is_reference): (&String, &bool)| flag(if is_reference { "reference" } else { "voter" }, name);
    flags.extend(choices.references.iter().map(role));
    flags.extend(choices.systems.iter().map(|name| flag("system", name)));
    flags.extend(choices.lengths.iter().map(|(name, length)| flag("length", format!("{name}={length}"))));
    flags.extend(choices.durations.iter().map(|(name, seconds)| flag("duration", format!("{name}={seconds}"))));
    flags.extend(choices.duration.map(|seconds| flag("duration", seconds)));
    flags.extend(choices.left_out.iter().map(|name| flag("skip", name)));
    flags.extend(
        (choices.equal_names != EqualNames::default()).then(|| flag("equal-names", choices.equal_names.name())),
    );
    flags.extend(switch("swap-names", choices.swap_names));
    flags
}

/// The flags that make these choices, each value after `scope`.
pub fn file_flags(choices: &FileChoices, scope: &str) -> Vec<Flag> {
    let bin_seconds = choices.bin_seconds.map(|width| width.to_string());
    let frame_rate = choices.frame_rate.map(|rate| rate.to_string());
    let single = [
        ("form", choices.form.map(Form::name)),
        ("mark-at", choices.mark_at.map(MarkAt::name)),
        ("count-from", choices.count_from.map(CountFrom::name)),
        ("blank", choices.blank.map(Blank::name)),
        ("values", choices.values.map(Values::name)),
        ("time-unit", choices.time_unit.map(TimeUnit::name)),
        ("split-names", choices.split_names.map(SplitNames::name)),
        ("frame-rate", frame_rate.as_deref()),
        ("mark-value", choices.mark_value.as_deref()),
        ("bin-seconds", bin_seconds.as_deref()),
        ("encoding", choices.encoding.as_deref()),
        ("conversation-name", choices.conversation.as_deref()),
        ("annotator-name", choices.annotator.as_deref()),
    ];
    let scoped = |name, value: &str| flag(name, format!("{scope}{value}"));
    let mut flags: Vec<Flag> = single.into_iter().filter_map(|(name, value)| Some(scoped(name, value?))).collect();
    for role in Role::ALL {
        let columns: Vec<&str> =
            choices.roles.iter().filter(|(_, own)| *own == role).map(|(name, _)| &**name).collect();
        flags.extend((!columns.is_empty()).then(|| scoped("role", &format!("{}={}", columns.join("|"), role.name()))));
    }
    for (column, values) in &choices.keep {
        flags.extend(values.iter().map(|value| scoped("keep", &format!("{column}={value}"))));
    }
    flags
}

/// Those of the settings that differ from the defaults. The width of the bins goes with the reading.
fn setting_flags(settings: &Settings) -> Vec<Flag> {
    let defaults = every_setting(&Settings::default());
    every_setting(settings).into_iter().filter(|flag| !defaults.contains(flag)).collect()
}

fn every_setting(settings: &Settings) -> Vec<Flag> {
    // Taken apart, so that a new setting without a flag does not compile.
    let Settings {
        seed,
        em,
        pooled,
        hazard,
        threshold,
        ties_are_boundaries,
        splits,
        split_by,
        draws,
        cue_words,
        minimum_pause,
        cue_target,
        bin_seconds: _,
        near,
        near_seconds,
        grain,
        learn_from_decisions,
        boundary_count,
        reaction_seconds,
        kernel,
        item_noun,
        unit_noun,
    } = settings;
    let mut flags = vec![
        flag("seed", seed),
        flag("threshold", threshold),
        flag("ties", if *ties_are_boundaries { "accept" } else { "reject" }),
        flag("restarts", em.restarts),
        flag("pseudo-count", em.pseudo_count),
        flag("em-tolerance", em.tolerance),
        flag("max-iterations", em.max_iterations),
        flag("splits", splits),
        flag("split-by", if *split_by == SplitBy::Conversation { "conversation" } else { "interval" }),
        flag("cue-words", cue_words),
        flag("minimum-pause", minimum_pause),
        flag("cue-target", cue_target.name()),
        flag("near", near),
        flag("near-seconds", near_seconds),
        flag("grain", grain),
        flag("reaction-time", reaction_seconds),
        flag("kernel", kernel),
    ];
    flags.extend(boundary_count.map(|count| flag("boundaries", count)));
    flags.extend(item_noun.map(|noun| flag("item-noun", noun)));
    flags.extend(unit_noun.map(|noun| flag("unit-noun", noun)));
    flags.extend(switch("pooled", *pooled));
    flags.extend(switch("learn-from-decisions", *learn_from_decisions));
    flags.extend(draws.map(|draws| flag("draws", draws)));
    match *hazard {
        HazardKind::Smoothed => flags.push(flag("hazard", "smoothed")),
        HazardKind::Poisson => flags.push(flag("hazard", "poisson")),
        HazardKind::Geometric => flags.push(flag("hazard", "geometric")),
        HazardKind::NegativeBinomial { mean, sd } => {
            flags.push(flag("hazard", "negative-binomial"));
            flags.extend(mean.map(|mean| flag("hazard-mean", mean)));
            flags.extend(sd.map(|sd| flag("hazard-sd", sd)));
        }
        _ => {}
    }
    flags
}
