//! Tells the form of a table and the roles of its columns, from the headings and the values.

use super::profile::Profile;
use super::sheet::Sheet;
use super::{mturk, sums};
use crate::read::value::{self, Value};
use crate::read::words::{self, Hint};
use crate::{FileChoices, Form, Role};

/// Enough rows to tell what a column with a known heading holds.
const SAMPLE: usize = 500;

/// Gives every column a role, and returns the form that they make.
pub fn assign(sheet: &mut Sheet, choices: &FileChoices) -> Form {
    let mut open = Vec::new();
    for (index, column) in sheet.columns.iter_mut().enumerate() {
        match choices.role(&column.name) {
            Some(role) => column.role = role,
            None if column.heading.starts_with(words::ANNOTATOR_PREFIX) => column.role = Role::Labels,
            None => open.push(index),
        }
    }
    if choices.form == Some(Form::Mturk) || (choices.form.is_none() && mturk::is_batch(sheet)) {
        mturk::assign(sheet, &open);
        return Form::Mturk;
    }
    let mut table = Guess { sheet, open };
    table.by_headings();
    let form = choices.form.unwrap_or_else(|| table.form());
    table.complete(form);
    form
}

/// A sheet, and the columns that have no role yet.
struct Guess<'a> {
    sheet: &'a mut Sheet,
    open: Vec<usize>,
}

impl Guess<'_> {
    fn has(&self, role: Role) -> bool {
        self.sheet.column(role).is_some()
    }

    fn has_position(&self) -> bool {
        self.has(Role::Utterance) || self.has(Role::UtteranceName) || self.has(Role::Task)
    }

    fn give(&mut self, column: usize, role: Role) {
        self.sheet.columns[column].role = role;
        self.open.retain(|&other| other != column);
    }

    fn rename(&mut self, from: Role, to: Role) {
        self.sheet.columns.iter_mut().filter(|column| column.role == from).for_each(|column| column.role = to);
    }

    fn sample(&self, column: usize) -> Profile {
        Profile::of(self.sheet, column, SAMPLE)
    }

    fn open_where(&self, test: impl Fn(&Profile) -> bool) -> Vec<usize> {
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
        claims.sort_unstable();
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
        match label {
            Some(label)
                if !self.has_position()
                    && !self.has(Role::Text)
                    && (label.lists > 0 || !label.is_like_labels())
                    && label.repeats * 2 <= label.filled
                    && !label.is_prose()
                    || label.lists * 2 > label.filled && !self.has_position() =>
            {
                Form::Marks
            }
            Some(_) if is_annotated || (like_labels.is_empty() && !has_labels) => Form::Long,
            Some(_) => Form::Wide,
            None if is_annotated && self.has_position() => {
                match self.open_where(|profile| profile.noes > 0 && profile.is_like_labels()).len() {
                    0 => Form::Marks,
                    1 => Form::Long,
                    _ => Form::Wide,
                }
            }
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

    /// Finds by their values the columns that the form still needs.
    fn complete(&mut self, form: Form) {
        match form {
            Form::Wide => self.complete_wide(),
            Form::Long => {
                self.rename(Role::List, if self.has(Role::Label) { Role::Ignored } else { Role::Label });
                self.claim_only(Role::Label, |profile| profile.noes > 0 && profile.is_like_labels());
                if !self.has_position() {
                    self.claim_only(Role::Utterance, |profile| {
                        profile.is_whole() && profile.repeats * 2 < profile.filled && profile.largest >= 2.0
                    });
                }
            }
            Form::Rows | Form::Lengths | Form::Marks => {
                if !self.has(Role::Annotator)
                    && self.open.first() == Some(&0)
                    && (!self.sample(0).is_whole() || form == Form::Lengths)
                    && self.sheet.columns.len() > 1
                {
                    self.give(0, Role::Annotator);
                }
                if !self.has_position() && !self.has(Role::List) {
                    self.rename(Role::Label, Role::List);
                }
                if !self.has_position() && !self.has(Role::List) {
                    self.complete_lists(form);
                }
            }
            Form::Segments => {
                let is_timed = |column: usize| {
                    words::mentions(
                        &self.sheet.columns[column].heading,
                        "time s sec seconds ms msec onset offset tmin xmin",
                    ) || self.sheet.rows().any(|row| self.sheet.value(row, column).whole().is_none())
                };
                if !self.has(Role::First)
                    && !self.has(Role::Last)
                    && !self.sheet.columns_with(&[Role::Start, Role::End]).into_iter().any(is_timed)
                {
                    self.rename(Role::Start, Role::First);
                    self.rename(Role::End, Role::Last);
                }
                let is_described = !self.has(Role::Description)
                    && self.sheet.column(Role::Label).is_some_and(|column| self.sample(column).is_prose());
                self.rename(Role::Label, if is_described { Role::Description } else { Role::Ignored });
                self.rename(Role::Text, Role::Ignored);
            }
            Form::Transcript => self.claim_only(Role::Text, Profile::is_prose),
            _ => {}
        }
    }

    fn claim_only(&mut self, role: Role, test: impl Fn(&Profile) -> bool) {
        if let (false, &[column]) = (self.has(role), self.open_where(test).as_slice()) {
            self.give(column, role);
        }
    }

    fn complete_lists(&mut self, form: Form) {
        let is_numbered = |column: usize| value::trailing_number(&self.sheet.columns[column].heading).is_some();
        let sites: Vec<usize> = self
            .open
            .iter()
            .copied()
            .filter(|&column| form == Form::Rows && (self.sheet.heading_line.is_none() || is_numbered(column)))
            .collect();
        sites.iter().for_each(|&column| self.sheet.columns[column].role = Role::Site);
        if sites.is_empty() && !self.has(Role::Site) {
            for column in
                self.open_where(|profile| profile.filled > 0 && (profile.lists + profile.wholes) * 2 > profile.filled)
            {
                self.sheet.columns[column].role = Role::List;
            }
        }
    }

    fn complete_wide(&mut self) {
        for role in [Role::Label, Role::List] {
            self.open.extend(self.sheet.columns_with(&[role]));
            self.rename(role, Role::Ignored);
        }
        self.open.sort_unstable();
        self.rename(Role::Annotator, if self.has(Role::Speaker) { Role::Ignored } else { Role::Speaker });
        let open: Vec<_> =
            self.open.iter().map(|&column| (column, Profile::of(self.sheet, column, usize::MAX))).collect();
        let running = open.iter().filter(|(_, profile)| profile.is_running()).count();
        let has_segments = running > 0
            && running
                >= open
                    .iter()
                    .filter(|(_, profile)| {
                        profile.noes > 0 && !profile.is_running() && !profile.is_index() && profile.is_like_labels()
                    })
                    .count()
                    + usize::from(
                        running == 1
                            && open
                                .iter()
                                .any(|(_, profile)| profile.is_binary() && profile.blanks > 0 && profile.filled > 0),
                    );
        for &(column, profile) in &open {
            let is_unnamed = self.sheet.heading_line.is_some() && self.sheet.columns[column].heading.is_empty();
            let is_leading = column == 0 && !self.has_position();
            self.sheet.columns[column].role = match () {
                _ if profile.is_index() && is_leading && !is_unnamed && !self.has(Role::Conversation) => {
                    Role::Utterance
                }
                _ if is_unnamed || (profile.is_index() && column == 0) => Role::Ignored,
                _ if has_segments && (profile.is_running() || profile.is_index()) => Role::Labels,
                _ if profile.is_like_labels() => Role::Labels,
                _ if profile.is_prose()
                    && !self.has(Role::Text)
                    && profile.blanks < profile.filled
                    && self.is_varied(column) =>
                {
                    Role::Text
                }
                _ => Role::Ignored,
            };
        }
        if !has_segments {
            for column in sums::find(self.sheet, &open) {
                self.sheet.columns[column].role = Role::Sum;
            }
        }
    }

    /// Whether most cells differ from the one above and have several words, as utterances do.
    fn is_varied(&self, column: usize) -> bool {
        let rows: Vec<u32> = self.sheet.rows().take(SAMPLE).collect();
        let differs = |pair: &&[u32]| {
            self.sheet.id(pair[0], column) != self.sheet.id(pair[1], column)
                && self.sheet.text(pair[1], column).contains(' ')
        };
        rows.windows(2).filter(differs).count() * 2 >= rows.len()
    }
}
