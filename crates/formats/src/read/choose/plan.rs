//! A way to read a table, and what speaks for and against it.

use super::table::sheet::Sheet;
use crate::report::{listed, quoted};
use crate::{FileChoices, Form, MarkAt, Role, SplitNames, TimeUnit, Values};

/// What every column is. The user's [`FileChoices`](crate::FileChoices) are a part of one.
#[derive(Clone, PartialEq)]
pub(crate) struct Plan {
    pub form: Form,
    pub roles: Vec<Role>,
    /// Which rows are kept and what cells mean, as far as that is not left to the cells and headings.
    pub rules: FileChoices,
}

/// How well the headings and values bear a plan out.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Support {
    /// The values allow it, but it is not to be taken without asking.
    Possible = 2,
    /// The values fit, or the headings do in part.
    Likely = 4,
    /// The headings state it. It is obeyed even if the outcome looks odd.
    Named = 6,
    /// Only one tool writes such headings.
    Certain = 12,
}

#[derive(Clone)]
pub(crate) struct Candidate {
    pub plan: Plan,
    pub support: Support,
    /// Whether headings say who the annotators are.
    pub has_annotators: bool,
    /// Small reasons to prefer it to a plan of like support, or with a minus to prefer the other.
    pub leaning: i32,
    /// What speaks against it, each as a clause.
    pub doubts: Vec<String>,
}

impl Candidate {
    pub(crate) fn score(&self) -> i32 {
        self.support as i32 + self.leaning - if self.doubts.is_empty() { 0 } else { 3 }
    }

    /// Whether headings say both who and where, and so are obeyed even if the outcome looks odd.
    pub(crate) fn is_stated(&self) -> bool {
        self.support >= Support::Named && self.has_annotators
    }

    pub(crate) fn leaning(mut self, more: i32) -> Self {
        self.leaning += more;
        self
    }

    pub(crate) fn with(mut self, rule: impl FnOnce(&mut FileChoices)) -> Self {
        rule(&mut self.plan.rules);
        self
    }

    /// With a doubt so grave that the plan is not taken without asking, whatever the headings say.
    pub(crate) fn unless(mut self, doubt: Option<String>) -> Self {
        if doubt.is_some() {
            self.support = self.support.min(Support::Likely);
            self.leaning = self.leaning.min(0);
        }
        self.doubting(doubt)
    }

    pub(crate) fn doubting(mut self, doubt: Option<String>) -> Self {
        self.doubts.extend(doubt);
        self
    }
}

/// What a sentence says of the columns of each role.
const PARTS: &[(Role, &str)] = &[
    (Role::Annotator, "the annotator"),
    (Role::Conversation, "the item"),
    (Role::Condition, "the condition"),
    (Role::Utterance, "the unit"),
    (Role::UtteranceName, "the unit"),
    (Role::Task, "the item and unit"),
    (Role::Label, "the label"),
    (Role::Labels, "annotators' labels"),
    (Role::Site, "units' labels"),
    (Role::List, "lists of numbers"),
    (Role::Time, "the times of marks"),
    (Role::Onset, "counted from the onset"),
    (Role::First, "the first unit"),
    (Role::Last, "the last unit"),
    (Role::Start, "the start"),
    (Role::End, "the end"),
    (Role::Spans, "the spans"),
    (Role::Text, "the text"),
    (Role::Duration, "the duration"),
    (Role::Length, "the length"),
    (Role::Group, "groups"),
];

impl Plan {
    /// Such as "A row per label, with the annotator in 'coder' and the label in 'answer'."
    pub(crate) fn sentence(&self, sheet: &Sheet) -> String {
        let part = |&(role, what): &(Role, &str)| {
            let columns = sheet.columns.iter().zip(&self.roles).filter(|(_, own)| **own == role);
            match columns.map(|(column, _)| column.name.as_str()).collect::<Vec<_>>().as_slice() {
                [] => None,
                [name] => Some(format!("{what} in {}", quoted(name))),
                names => Some(format!("{what} in {}", listed("column", names))),
            }
        };
        let parts: Vec<String> = PARTS.iter().filter_map(part).collect();
        let mut sentence = self.form.label().to_owned();
        if !parts.is_empty() {
            sentence += &format!(": {}", parts.join("; "));
        }
        let rules = &self.rules;
        let kept = rules.keep.iter().map(|(column, values)| {
            format!("Only the rows with {} in {} are read", listed("value", &Vec::from_iter(values)), quoted(column))
        });
        let labels = [
            rules.values.map(Values::label),
            rules.time_unit.map(TimeUnit::label),
            rules.mark_at.map(MarkAt::label),
            rules.split_names.map(SplitNames::label),
        ];
        let mark = rules.mark_value.as_ref().map(|value| format!("{} is a mark", quoted(value)));
        let rate = rules.frame_rate.map(|rate| format!("Times are in frames, at {rate} a second"));
        let rules = kept.chain(mark).chain(rate).chain(labels.into_iter().flatten().map(String::from));
        rules.fold(sentence, |sentence, rule| format!("{sentence}. {rule}")) + "."
    }
}
