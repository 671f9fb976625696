//! Finds by their values the columns that a form needs and that no heading named.

use crowdseg_core::Order;

use super::profile::Profile;
use super::roles::{Guess, SAMPLE};
use super::sums;
use crate::read::{value, words};
use crate::{Form, Role};

impl Guess<'_> {
    pub fn complete(&mut self, form: Form) {
        match form {
            Form::Wide => self.complete_wide(),
            Form::Long => {
                let is_reference = |&column: &usize| words::is_reference(&self.sheet.columns[column].heading);
                if let Some(column) =
                    self.open_where(Profile::is_marked).into_iter().find(is_reference).filter(|_| self.has(Role::Label))
                {
                    self.give(column, Role::Reference);
                }
                self.rename(Role::List, if self.has(Role::Label) { Role::Ignored } else { Role::Label });
                self.claim_only(Role::Label, Profile::is_marked);
                if !self.has_position() {
                    self.claim_only(Role::Utterance, |profile| {
                        profile.is_whole() && profile.repeats * 2 < profile.filled && profile.largest >= 2.0
                    });
                }
            }
            Form::Rows | Form::Lengths | Form::Marks => {
                if !self.has(Role::Annotator)
                    && self.open.first() == Some(&0)
                    && (!(self.sample(0).is_whole() || self.sample(0).is_marks()) || form == Form::Lengths)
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
        self.open.order();
        self.rename(Role::Annotator, if self.has(Role::Speaker) { Role::Ignored } else { Role::Speaker });
        let open: Vec<_> =
            self.open.iter().map(|&column| (column, Profile::of(self.sheet, column, usize::MAX))).collect();
        let running = open.iter().filter(|(_, profile)| profile.is_running()).count();
        let is_yes_no = |profile: &Profile| profile.is_like_labels() && !profile.is_running() && !profile.is_index();
        let with_noes = open.iter().filter(|(_, profile)| is_yes_no(profile) && profile.noes > 0).count();
        let has_ticks = open.iter().any(|(_, profile)| profile.is_binary() && profile.blanks > 0 && profile.filled > 0);
        // One running number beside columns of yes and no is something else, such as a page or a bar.
        let has_segments = running > 1 && running >= with_noes || running == 1 && with_noes == 0 && !has_ticks;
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
