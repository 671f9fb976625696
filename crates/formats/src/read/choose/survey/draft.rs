//! A plan in the making: the roles given so far, and the columns still open.

use super::{KEYS, POSITIONS, Survey, trend};
use crate::read::choose::plan::{Candidate, Plan, Support};
use crate::read::choose::table::layout;
use crate::read::choose::table::profile::Profile;
use crate::read::words;
use crate::report::quoted;
use crate::{FileChoices, Form, Role};

#[derive(Clone)]
pub(crate) struct Draft<'a> {
    pub survey: &'a Survey<'a>,
    pub roles: Vec<Role>,
    /// The columns that have no role yet, ascending.
    pub open: Vec<usize>,
}

impl<'a> Draft<'a> {
    /// A plan to build on, with the roles that are stated or named.
    pub(crate) fn of(survey: &'a Survey<'a>) -> Self {
        let open = (0..survey.named.len()).filter(|&column| survey.named[column].is_none()).collect();
        Self { survey, roles: survey.named.iter().map(|role| role.unwrap_or(Role::Ignored)).collect(), open }
    }

    pub(crate) fn column(&self, role: Role) -> Option<usize> {
        self.roles.iter().position(|&own| own == role)
    }

    pub(crate) fn columns(&self, roles: &[Role]) -> Vec<usize> {
        (0..self.roles.len()).filter(|&column| roles.contains(&self.roles[column])).collect()
    }

    pub(crate) fn has(&self, role: Role) -> bool {
        self.roles.contains(&role)
    }

    pub(crate) fn has_any(&self, roles: &[Role]) -> bool {
        self.roles.iter().any(|role| roles.contains(role))
    }

    /// Gives a column a role, unless the user has given it one.
    pub(crate) fn give(&mut self, column: usize, role: Role) {
        self.give_all(&[column], role);
    }

    /// Does [`give`](Self::give) for each of some ascending columns.
    pub(crate) fn give_all(&mut self, columns: &[usize], role: Role) {
        columns.iter().filter(|&&column| !self.survey.is_fixed(column)).for_each(|&column| self.roles[column] = role);
        self.open.retain(|column| columns.binary_search(column).is_err());
    }

    pub(crate) fn rename(&mut self, from: Role, to: Role) {
        self.give_all(&self.columns(&[from]), to);
    }

    /// Gives the role of types to a column that the user left open, if its heading, as one word, passes a test.
    pub(crate) fn find_types(&mut self, is_heading: impl Fn(&str) -> bool) {
        let is_types = |&column: &usize| {
            !self.survey.is_fixed(column) && is_heading(&words::split(self.survey.heading(column)).concat())
        };
        if let Some(column) = (0..self.roles.len()).find(is_types).filter(|_| !self.has(Role::Type)) {
            self.give(column, Role::Type);
        }
    }

    /// Takes back these roles, where they are not the user's.
    pub(crate) fn reopen(&mut self, roles: &[Role]) {
        for column in self.columns(roles).into_iter().filter(|&column| !self.survey.is_fixed(column)) {
            self.roles[column] = Role::Ignored;
            self.open.push(column);
        }
        self.open.sort();
    }

    /// The open columns whose values pass a test. One with no heading among others that have one is an index.
    pub(crate) fn open_where(&self, test: impl Fn(&Profile) -> bool) -> Vec<usize> {
        let survey = self.survey;
        let is_named = |&column: &usize| survey.sheet.heading_line.is_none() || !survey.heading(column).is_empty();
        self.open.iter().copied().filter(is_named).filter(|&column| test(survey.profile(column))).collect()
    }

    /// The open columns of yes and no, but for those whose headings say that they mean something else.
    pub(crate) fn open_labels(&self) -> Vec<usize> {
        let mut columns = self.open_where(Profile::is_marked);
        columns.retain(|&column| !words::is_flag(self.survey.heading(column)));
        columns
    }

    pub(crate) fn candidate(mut self, form: Form, support: Support) -> Candidate {
        let survey = self.survey;
        if let Some(column) = self.column(Role::Utterance).filter(|&column| !survey.is_fixed(column))
            && layout::holds_names(survey.sheet, column, self.has(Role::Annotator))
        {
            self.roles[column] = Role::UtteranceName;
        }
        let has_labelled_utterances = matches!(form, Form::Long | Form::Wide) && self.has_any(POSITIONS);
        let doubt = if support == Support::Certain || (support == Support::Named && has_labelled_utterances) {
            None
        } else {
            self.unused_answers()
        };
        let has_annotators = self.has_any(Role::OF_TRACKS)
            || (survey.named.contains(&Some(Role::Annotator))
                && (form != Form::Long || self.has_any(POSITIONS) || self.has(Role::Text)));
        let plan = Plan { form, roles: self.roles, rules: FileChoices::default() };
        Candidate { plan, support, has_annotators, leaning: 0, doubts: Vec::new() }.unless(doubt)
    }

    /// The doubt that goes with leaving aside what looks more like marks: lists of rising numbers, or sparse columns.
    fn unused_answers(&self) -> Option<String> {
        let survey = self.survey;
        let marks = self.columns(Role::OF_MARKS);
        if marks.iter().any(|&column| survey.is_fixed(column) || survey.has_lists(column)) {
            return None;
        }
        let mut unused = self.columns(&[Role::Ignored, Role::Group]);
        unused.retain(|&column| survey.named[column].is_none());
        unused.truncate(200);
        let count = |test: fn(&Profile) -> bool| unused.iter().filter(|&&column| test(survey.profile(column))).count();
        let is_sparse = |own: &Profile| own.is_like_labels() && (1..own.blanks).contains(&own.filled);
        let has_few_rows = || survey.rows().len() <= 4 * trend::distinct(survey, &self.columns(KEYS));
        let are_labels = count(is_sparse) >= 3 || (count(Profile::is_marked) >= 10 && has_few_rows());
        let is_answer = |own: &Profile| own.is_series() || (are_labels && (is_sparse(own) || own.is_marked()));
        let found = unused.iter().find(|&&column| is_answer(survey.profile(column)))?;
        Some(format!(
            "the marks may be in a column that is not used, such as {}",
            quoted(&survey.sheet.columns[*found].name)
        ))
    }

    /// Where a list has an item in each cell, gives its role to the unnamed columns that it runs on into.
    pub(crate) fn run_on(&mut self, role: Role) {
        let Some(&last) = self.columns(&[role]).last().filter(|&&last| !self.survey.has_lists(last)) else { return };
        let rest: Vec<usize> = (last + 1..self.roles.len()).collect();
        if rest.iter().all(|&column| self.survey.heading(column).is_empty()) {
            self.give_all(&rest, role);
        }
    }

    /// The candidate, if anything supports it or the user chose its form.
    pub(crate) fn offer(self, form: Form, support: Option<Support>) -> Vec<Candidate> {
        let is_chosen = self.survey.choices.form == Some(form);
        let support = support.or(is_chosen.then_some(Support::Possible));
        support.map(|support| self.candidate(form, support)).into_iter().collect()
    }
}
