//! A way to read a table, and what speaks for and against it.

use super::sheet::Sheet;
use crate::report::{listed, quoted};
use crate::{Form, Role, TimeUnit, Values};

/// What every column is. The user's [`FileChoices`](crate::FileChoices) are a part of one.
#[derive(Clone, PartialEq)]
pub(crate) struct Plan {
    pub form: Form,
    pub roles: Vec<Role>,
    /// `None` leaves it to the cells.
    pub values: Option<Values>,
    /// `None` leaves it to the heading.
    pub time_unit: Option<TimeUnit>,
}

/// How well the headings and values bear a plan out.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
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
pub(crate) struct Evidence {
    pub support: Support,
    /// Small reasons to prefer it to a plan of like support, or with a minus to prefer the other.
    pub leaning: i32,
    /// What speaks against it, each as a clause.
    pub doubts: Vec<String>,
}

impl Evidence {
    /// The least score of a plan that is taken without asking.
    pub(crate) const ENOUGH: i32 = 3;
    /// By how much a plan must lead for the next not to be worth a question.
    pub(crate) const CLEAR_LEAD: i32 = 2;

    pub(super) fn score(&self) -> i32 {
        self.support as i32 + self.leaning - if self.doubts.is_empty() { 0 } else { 3 }
    }
}

#[derive(Clone)]
pub(crate) struct Candidate {
    pub plan: Plan,
    pub evidence: Evidence,
}

impl Candidate {
    pub(super) fn leaning(mut self, more: i32) -> Self {
        self.evidence.leaning += more;
        self
    }

    /// With a doubt so grave that the plan is not taken without asking, whatever the headings say.
    pub(super) fn unless(mut self, doubt: Option<String>) -> Self {
        if doubt.is_some() {
            self.evidence.support =
                if self.evidence.support > Support::Possible { Support::Likely } else { Support::Possible };
            self.evidence.leaning = self.evidence.leaning.min(0);
        }
        self.doubting(doubt)
    }

    pub(crate) fn doubting(mut self, doubt: Option<String>) -> Self {
        self.evidence.doubts.extend(doubt);
        self
    }
}

/// What a sentence says of the columns of each role.
const PARTS: &[(Role, &str)] = &[
    (Role::Annotator, "the annotator"),
    (Role::Conversation, "the conversation"),
    (Role::Condition, "the condition"),
    (Role::Utterance, "the utterance"),
    (Role::UtteranceName, "the utterance"),
    (Role::Task, "the conversation and utterance"),
    (Role::Label, "the label"),
    (Role::Labels, "annotators' labels"),
    (Role::Site, "utterances' labels"),
    (Role::List, "lists of numbers"),
    (Role::Time, "the times of marks"),
    (Role::First, "the first utterance"),
    (Role::Last, "the last utterance"),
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
    pub(super) fn sentence(&self, sheet: &Sheet) -> String {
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
        let rules = [self.values.map(Values::label), self.time_unit.map(TimeUnit::label)];
        rules.into_iter().flatten().for_each(|rule| sentence += &format!(". {rule}"));
        sentence + "."
    }
}
