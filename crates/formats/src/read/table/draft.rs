//! A plan in the making: the roles given so far, and the columns still open.

use super::plan::{Candidate, Evidence, Plan, Support};
use super::profile::Profile;
use super::survey::{KEYS, SAMPLE, Survey};
use super::{layout, trend};
use crate::read::words;
use crate::report::quoted;
use crate::{Form, Role};

#[derive(Clone)]
pub(crate) struct Draft<'a> {
    pub survey: &'a Survey<'a>,
    pub roles: Vec<Role>,
    /// The columns that have no role yet, ascending.
    pub open: Vec<usize>,
}

impl<'a> Draft<'a> {
    /// A plan to build on, with the roles that are stated or named.
    pub(super) fn of(survey: &'a Survey<'a>) -> Self {
        let open = (0..survey.named.len()).filter(|&column| survey.named[column].is_none()).collect();
        Self { survey, roles: survey.named.iter().map(|role| role.unwrap_or(Role::Ignored)).collect(), open }
    }

    pub(super) fn column(&self, role: Role) -> Option<usize> {
        self.roles.iter().position(|&own| own == role)
    }

    pub(super) fn columns(&self, roles: &[Role]) -> Vec<usize> {
        (0..self.roles.len()).filter(|&column| roles.contains(&self.roles[column])).collect()
    }

    pub(super) fn has(&self, role: Role) -> bool {
        self.roles.contains(&role)
    }

    pub(crate) fn has_any(&self, roles: &[Role]) -> bool {
        self.roles.iter().any(|role| roles.contains(role))
    }

    /// Gives a column a role, unless the user has given it one.
    pub(super) fn give(&mut self, column: usize, role: Role) {
        self.give_all(&[column], role);
    }

    /// Does [`give`](Self::give) for each of some ascending columns.
    pub(crate) fn give_all(&mut self, columns: &[usize], role: Role) {
        columns.iter().filter(|&&column| !self.survey.is_fixed(column)).for_each(|&column| self.roles[column] = role);
        self.open.retain(|column| columns.binary_search(column).is_err());
    }

    pub(super) fn rename(&mut self, from: Role, to: Role) {
        self.give_all(&self.columns(&[from]), to);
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

    pub(super) fn candidate(mut self, form: Form, support: Support) -> Candidate {
        let survey = self.survey;
        if let Some(column) = self.column(Role::Utterance).filter(|&column| !survey.is_fixed(column))
            && layout::holds_names(survey.sheet, column, self.has(Role::Annotator))
        {
            self.roles[column] = Role::UtteranceName;
        }
        let doubt = self.unused_answers().filter(|_| matches!(form, Form::Marks | Form::Presses));
        let plan = Plan { form, roles: self.roles, values: None, time_unit: None };
        Candidate { plan, evidence: Evidence { support, leaning: 0, doubts: Vec::new() } }.unless(doubt)
    }

    /// The doubt that goes with finding only a few marks, and leaving aside what looks like many more.
    fn unused_answers(&self) -> Option<String> {
        let survey = self.survey;
        let marks = self.columns(&[Role::Time, Role::Utterance, Role::List]);
        let &[marks] = marks.as_slice() else { return None };
        if survey.is_fixed(marks) || survey.has_lists(marks) || survey.sheet.len() > SAMPLE {
            return None;
        }
        let are_few = survey.sheet.len() <= 4 * trend::distinct(survey, &self.columns(KEYS));
        let mut unused = self.columns(&[Role::Ignored, Role::Group]);
        unused.retain(|&column| are_few && !survey.is_fixed(column));
        let labels = unused.iter().take(200).filter(|&&column| survey.profile(column).is_marked()).count();
        let found = unused.iter().take(60).find(|&&column| labels >= 10 || survey.has_lists(column))?;
        let name = quoted(&survey.sheet.columns[*found].name);
        Some(format!("few marks are found, and the answers may be in another column, such as {name}"))
    }

    /// The candidate, if anything supports it or the user chose its form.
    pub(super) fn offer(self, form: Form, support: Option<Support>) -> Vec<Candidate> {
        let is_chosen = self.survey.choices.form == Some(form);
        let support = support.or(is_chosen.then_some(Support::Possible));
        support.map(|support| self.candidate(form, support)).into_iter().collect()
    }
}
