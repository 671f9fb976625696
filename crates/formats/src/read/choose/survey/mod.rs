//! What the headings, the values and the user's choices say of each column, before any form is assumed.

pub(crate) mod draft;
mod headings;
pub(crate) mod keys;
pub(crate) mod pointed;
pub(crate) mod script;
pub(crate) mod tools;
pub(crate) mod trend;

use std::cell::OnceCell;

use super::table::profile::{Profile, SAMPLE};
use super::table::sheet::{Column, Sheet};
use crate::read::paths::recording_in;
use crate::read::words::{self, Hint};
use crate::{FileChoices, Role};

pub(crate) const POSITIONS: &[Role] = &[Role::Utterance, Role::UtteranceName, Role::Task];
pub(crate) const KEYS: &[Role] = &[Role::Conversation, Role::Condition, Role::Annotator];

#[derive(Clone)]
pub(crate) struct Survey<'a> {
    pub sheet: &'a Sheet,
    pub choices: &'a FileChoices,
    /// The file's name, without folders and extension.
    pub stem: &'a str,
    /// The roles that the user or a heading's prefix states. No plan changes them.
    fixed: Vec<Option<Role>>,
    /// Those, and the roles that headings name.
    pub named: Vec<Option<Role>>,
    keys: Vec<usize>,
    profiles: Vec<OnceCell<Profile>>,
    /// Enough rows to see how columns go together.
    rows: Vec<u32>,
}

impl<'a> Survey<'a> {
    pub(crate) fn of(sheet: &'a Sheet, choices: &'a FileChoices, stem: &'a str) -> Self {
        let stated = |column: &Column| choices.role(&column.name).or(words::stated_role(&column.heading));
        let fixed: Vec<_> = sheet.columns.iter().map(stated).collect();
        let is_given = |role: Role| role != Role::Status && choices.roles.values().any(|&own| own == role);
        let by_tool = tools::roles(sheet).into_iter().zip(&fixed);
        // What the user gave one column, a tool's habit gives no other.
        let settled =
            by_tool.map(|(role, own)| own.or(role.map(|role| if is_given(role) { Role::Ignored } else { role })));
        let has_annotator = choices.roles.values().any(|&role| role == Role::Annotator);
        let named =
            headings::roles(sheet, &settled.collect::<Vec<_>>(), |role| role == Role::Annotator && has_annotator);
        let keys = (0..named.len()).filter(|&column| named[column].is_some_and(|role| KEYS.contains(&role))).collect();
        let rows = sheet.rows().take((2_000_000 / sheet.columns.len()).clamp(50, 50_000)).collect();
        Self { sheet, choices, stem, fixed, named, keys, profiles: vec![OnceCell::new(); sheet.columns.len()], rows }
    }

    /// The same, going by some rows only.
    pub(crate) fn narrowed(&self, keep: impl Fn(u32) -> bool) -> Self {
        Self { rows: self.rows().filter(|&row| keep(row)).collect(), ..self.clone() }
    }

    /// Whether the user has said who the annotators are, perhaps by a part of the files' paths.
    pub(crate) fn has_chosen_annotator(&self) -> bool {
        self.choices.roles.values().any(|&role| role == Role::Annotator)
    }

    pub(crate) fn is_fixed(&self, column: usize) -> bool {
        self.fixed[column].is_some()
    }

    /// Whether the user gave any column one of these roles. Times have theirs from the user or from a tool.
    pub(crate) fn fixes(&self, roles: &[Role]) -> bool {
        let is_tools = !self.fixed.iter().flatten().any(|role| Role::OF_MARKS.contains(role))
            && self.named.contains(&Some(Role::Time));
        self.fixed.iter().flatten().any(|role| roles.contains(role)) || (is_tools && roles.contains(&Role::Time))
    }

    pub(crate) fn heading(&self, column: usize) -> &str {
        &self.sheet.columns[column].heading
    }

    pub(crate) fn hint(&self, column: usize) -> Option<Hint> {
        self.sheet.columns[column].hint
    }

    /// Of the first rows.
    pub(crate) fn profile(&self, column: usize) -> &Profile {
        self.profiles[column].get_or_init(|| Profile::of(self.sheet, column, &self.keys, SAMPLE))
    }

    pub(crate) fn whole_profile(&self, column: usize) -> Profile {
        match self.sheet.len() <= SAMPLE {
            true => *self.profile(column),
            false => Profile::of(self.sheet, column, &self.keys, usize::MAX),
        }
    }

    /// Whether a column's texts are as long as sentences, and so more likely what was said than a name or a label.
    pub(crate) fn is_speech(&self, column: usize) -> bool {
        let lengths: Vec<usize> =
            self.rows().take(100).map(|row| self.sheet.text(row, column).split(' ').count()).collect();
        lengths.iter().sum::<usize>() >= 5 * lengths.len() && self.profile(column).is_prose()
    }

    /// Whether cells are like `['space', 'space']`, which names nothing.
    pub(crate) fn holds_word_lists(&self, column: usize) -> bool {
        let is_list = |text: &str| text.starts_with('[') && recording_in(text).is_none();
        self.rows().take(20).any(|row| is_list(&self.sheet.text(row, column)))
    }

    pub(crate) fn has_lists(&self, column: usize) -> bool {
        self.profile(column).has_lists()
    }

    pub(crate) fn rows(&self) -> impl ExactSizeIterator<Item = u32> + Clone + '_ {
        self.rows.iter().copied()
    }
}
