//! Tells the form of a table and the roles of its columns, from the headings and the values.

use crowdseg_core::Order;

use super::mturk;
use super::profile::Profile;
use super::sheet::Sheet;
use crate::read::value::{self, Value};
use crate::read::words::{self, Hint};
use crate::{FileChoices, Form, Refusal, Role, limits};

/// Enough rows to tell what a column with a known heading holds.
pub const SAMPLE: usize = 500;

/// Gives every column a role, and returns the form that they make.
pub fn assign(sheet: &mut Sheet, choices: &FileChoices) -> Result<Form, Refusal> {
    let mut open = Vec::new();
    for (index, column) in sheet.columns.iter_mut().enumerate() {
        match choices.role(&column.name) {
            Some(role) => column.role = role,
            None if column.heading.starts_with(words::ANNOTATOR_PREFIX) => column.role = Role::Labels,
            None => open.push(index),
        }
    }
    // Guessing compares columns with each other, so only a row per annotator may be wider than a crowd is large.
    let check_width =
        |columns: usize| limits::check(columns.saturating_sub(100), limits::ANNOTATORS, "annotators or columns");
    check_width(sheet.columns.iter().filter(|column| column.hint.is_some_and(Hint::is_sure)).count())?;
    if choices.form == Some(Form::Mturk) || (choices.form.is_none() && mturk::is_batch(sheet)) {
        check_width(open.len())?;
        mturk::assign(sheet, &open);
        return Ok(Form::Mturk);
    }
    let mut table = Guess { sheet, open };
    let is_huge = check_width(table.open.len()).is_err();
    table.open.retain(|&column| !is_huge || table.sheet.columns[column].hint.is_none_or(Hint::is_sure));
    table.by_headings();
    if !table.has(Role::List) && !table.is_matrix() {
        check_width(table.sheet.columns.len())?;
    }
    let form = choices.form.unwrap_or_else(|| table.form());
    table.complete(form);
    Ok(form)
}

/// A sheet, and the columns that have no role yet.
pub struct Guess<'a> {
    pub sheet: &'a mut Sheet,
    pub open: Vec<usize>,
}

impl Guess<'_> {
    pub fn has(&self, role: Role) -> bool {
        self.sheet.column(role).is_some()
    }

    pub fn has_position(&self) -> bool {
        self.has(Role::Utterance) || self.has(Role::UtteranceName) || self.has(Role::Task)
    }

    pub fn give(&mut self, column: usize, role: Role) {
        self.sheet.columns[column].role = role;
        self.open.retain(|&other| other != column);
    }

    pub fn rename(&mut self, from: Role, to: Role) {
        self.sheet.columns.iter_mut().filter(|column| column.role == from).for_each(|column| column.role = to);
    }

    pub fn sample(&self, column: usize) -> Profile {
        Profile::of(self.sheet, column, SAMPLE)
    }

    pub fn open_where(&self, test: impl Fn(&Profile) -> bool) -> Vec<usize> {
        let is_named =
            |&column: &usize| self.sheet.heading_line.is_none() || !self.sheet.columns[column].heading.is_empty();
        self.open.iter().copied().filter(is_named).filter(|&column| test(&self.sample(column))).collect()
    }

    /// Each role goes to the column whose heading names it best, if the values allow.
    fn by_headings(&mut self) {
        let mut claims = Vec::new();
        for &column in &self.open {
            if let Some(hint) = self.sheet.columns[column].hint {
                let profile = self.sample(column);
                // Of a running number and one that starts again in each conversation, the smaller is meant.
                let size = if hint.role == Role::Utterance && !hint.is_sure() {
                    Profile::of(self.sheet, column, usize::MAX).largest
                } else {
                    0.0
                };
                claims.extend(
                    self.refine(column, hint, &profile)
                        .map(|role| (hint.rank + 50 * usize::from(role != hint.role), size as u64, column, role)),
                );
            }
        }
        claims.order();
        // Several columns such as `alice_label` and `bob_label` are annotators.
        let is_partial_label = |&(rank, _, _, role): &(usize, u64, usize, Role)| role == Role::Label && rank >= 100;
        if claims.iter().filter(|claim| is_partial_label(claim)).count() > 1 {
            claims.retain(|claim| !is_partial_label(claim));
        }
        for (_, _, column, role) in claims {
            let is_taken = self.has(role) || (role == Role::Utterance && self.has(Role::UtteranceName));
            if role == Role::Ignored || !is_taken {
                self.give(column, role);
            }
        }
        if self.has(Role::Task) && self.has(Role::Utterance) {
            let is_bare_id = |column: usize| self.sheet.columns[column].hint.is_some_and(|hint| hint.rank >= 300);
            match self.sheet.column(Role::Utterance).is_some_and(is_bare_id) {
                true => self.rename(Role::Utterance, Role::Ignored),
                false => self
                    .rename(Role::Task, if self.has(Role::Conversation) { Role::Ignored } else { Role::Conversation }),
            }
        }
    }

    /// The role that a heading's hint comes to, given the values below it.
    fn refine(&self, column: usize, hint: Hint, profile: &Profile) -> Option<Role> {
        let is_ticks = profile.is_binary() && (profile.noes > 0 || profile.blanks > 0);
        let first =
            self.sheet.rows().map(|row| self.sheet.text(row, column)).find(|text| !text.is_empty()).unwrap_or_default();
        Some(match hint.role {
            Role::Utterance | Role::Task
                if profile.is_prose() && !hint.is_numbering && hint.role == Role::Utterance =>
            {
                Role::Text
            }
            Role::Utterance if profile.lists * 2 > profile.filled && first.contains(", ") => Role::List,
            Role::Label | Role::List if profile.is_prose() && profile.lists == 0 && !hint.is_sure() => return None,
            Role::Label
                if profile.is_prose()
                    && profile.lists == 0
                    && !self.has(Role::Label)
                    && !self.open_where(Profile::is_binary).is_empty() =>
            {
                return None;
            }
            Role::Label => Role::Label,
            Role::List if is_ticks && profile.noes > 0 => Role::Label,
            Role::Start | Role::End | Role::First | Role::Last if is_ticks && profile.filled + profile.blanks > 2 => {
                Role::Label
            }
            Role::Start | Role::End | Role::First | Role::Last if value::seconds(&first).is_none() => Role::Ignored,
            _ if is_ticks
                && hint.role != Role::Pronoun
                && words::mentions(&self.sheet.columns[column].heading, "is has") =>
            {
                Role::Ignored
            }
            // An annotator may well be called Reader B, or Word.
            _ if is_ticks && !hint.is_sure() => return None,
            role => role,
        })
    }

    fn form(&mut self) -> Form {
        if self.has(Role::Referent) && (self.has(Role::Clause) || self.has(Role::NounPhrase)) {
            return Form::NounPhrases;
        }
        if let Some(list) = self.sheet.column(Role::List).filter(|_| !self.has(Role::Utterance)) {
            let heading = &self.sheet.columns[list].heading;
            return match words::mentions(heading, "masses mass lengths sizes") {
                true => Form::Lengths,
                false if super::lists::are_labels(self.sheet) => Form::Rows,
                false => Form::Marks,
            };
        }
        if self.has(Role::Site) || self.is_matrix() {
            return Form::Rows;
        }
        let is_bare = !self.has_position()
            && ![Role::Annotator, Role::Text, Role::Label, Role::Start].iter().any(|&role| self.has(role));
        if is_bare && self.open_where(Profile::is_marks).len() * 2 > self.open.len() {
            return Form::Marks;
        }
        let like_labels =
            self.open_where(|profile| profile.filled > 0 && (profile.is_like_labels() || profile.is_running()));
        let has_range =
            (self.has(Role::First) || self.has(Role::Start)) && (self.has(Role::Last) || self.has(Role::End));
        let has_labels = self.has(Role::Labels) || self.has(Role::Reference);
        let label = self.sheet.column(Role::Label).map(|column| self.sample(column));
        let is_annotated = self.has(Role::Annotator) && !has_labels;
        if has_range
            && !self.has_position()
            && label.is_none_or(|label| !label.is_binary() || label.filled < 3)
            && (is_annotated || self.has(Role::First))
            && !has_labels
        {
            return Form::Segments;
        }
        let is_list = |label: &Profile| {
            let is_scattered = !label.is_like_labels() && !label.is_prose() && label.repeats * 2 <= label.filled;
            label.lists * 2 > label.filled || (!self.has(Role::Text) && (is_scattered || label.lists > 0))
        };
        match label {
            Some(label) if !self.has_position() && is_list(&label) => Form::Marks,
            Some(_) if is_annotated || (like_labels.is_empty() && !has_labels) => Form::Long,
            Some(_) => Form::Wide,
            None if is_annotated && self.has_position() => match self.open_where(Profile::is_marked).len() {
                0 => Form::Marks,
                1 => Form::Long,
                _ => Form::Wide,
            },
            None if is_annotated && !self.has(Role::Text) && like_labels.len() < 2 => Form::Marks,
            None if has_labels || !like_labels.is_empty() => Form::Wide,
            None if self.has(Role::Text) || self.has(Role::Speaker) || has_range => Form::Transcript,
            None if self.has_position() && self.open.is_empty() => Form::Marks,
            None => Form::Wide,
        }
    }

    /// Whether annotators are in rows: the headings count utterances, or there are none and each row starts with a name.
    fn is_matrix(&self) -> bool {
        let Some(first) = self.sheet.columns.first().filter(|_| !self.has_position() && !self.has(Role::Text)) else {
            return false;
        };
        let starts_with_names = first.role == Role::Ignored
            && self
                .sheet
                .rows()
                .take(SAMPLE)
                .all(|row| self.sheet.value(row, 0).amount().is_none() || self.sheet.value(row, 0) == Value::Yes);
        let headings = || self.open.iter().map(|&column| self.sheet.columns[column].heading.as_str());
        let numbered = headings().filter(|heading| value::trailing_number(heading).is_some()).count();
        match self.sheet.heading_line {
            None => starts_with_names && self.sheet.columns.len() > self.sheet.len().max(4),
            Some(_) if self.has(Role::Annotator) => numbered >= 2 && !self.has(Role::Label),
            Some(_) => starts_with_names && numbered > self.sheet.len().max(2) && !headings().any(words::is_person),
        }
    }
}
