//! The four questions of a reading, and what pointing at a column or a value does to the choices for like files.

use crowdseg_formats::{ColumnReport, FileChoices, FileReport, Form, Role};

use super::intake::Intake;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Where,
    Who,
    Item,
    /// A part of the question about the item.
    Condition,
    Rows,
}

impl Question {
    /// The role that pointing at a column gives it.
    fn role(self) -> Option<Role> {
        match self {
            Self::Where => Some(Role::Marks),
            Self::Who => Some(Role::Annotator),
            Self::Item => Some(Role::Conversation),
            Self::Condition => Some(Role::Condition),
            Self::Rows => None,
        }
    }

    /// The question that a column of this role answers in a table of this form.
    pub fn answered_by(role: Role, form: Option<Form>) -> Option<Self> {
        match (role, form) {
            (Role::Annotator, _) => Some(Self::Who),
            (Role::Conversation | Role::Task, _) => Some(Self::Item),
            (Role::Condition, _) => Some(Self::Condition),
            (Role::Start | Role::End | Role::SegmentDuration, Some(Form::Segments))
            | (Role::Utterance | Role::UtteranceName, Some(Form::Marks))
            | (Role::Text, Some(Form::BrokenText))
            | (Role::Marks, _) => Some(Self::Where),
            _ => Role::OF_MARKS.contains(&role).then_some(Self::Where),
        }
    }
}

/// A file's folders and the parts of its name, and then its own columns.
pub fn all_columns(file: &FileReport) -> impl Iterator<Item = &ColumnReport> {
    file.path_columns.iter().chain(&file.columns)
}

impl<C> Intake<C> {
    /// The files that are read by one plan with this one, itself included.
    pub fn files_like<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a FileReport> {
        let first = self.import.files.iter().find(|file| file.name == name).map_or("", |file| &file.first_alike);
        self.import
            .files
            .iter()
            .filter(move |file| file.name == name || (!first.is_empty() && file.first_alike == first))
    }

    /// Changes the choices for a file and those like it.
    pub fn choose_for_like(&mut self, name: &str, change: impl Fn(&mut FileChoices)) {
        for name in Vec::from_iter(self.files_like(name).map(|file| file.name.clone())) {
            change(self.choices.files.entry(name).or_default());
        }
    }

    /// Adds columns to a question's answer, in the place of any guess. One that was pointed at already is taken out.
    pub fn point(&mut self, name: &str, question: Question, columns: &[String]) {
        let (Some(role), Some(file)) = (question.role(), self.files_like(name).next()) else { return };
        let form = file.form;
        let answers = move |role: Role| Question::answered_by(role, form) == Some(question);
        // A conversation in the table would stay beside one in the path.
        let guessed = all_columns(file).filter(|column| question == Question::Item && answers(column.role));
        let guessed = Vec::from_iter(guessed.map(|column| column.name.clone()));
        self.choose_for_like(name, |choices| {
            let is_taken_out =
                matches!(columns, [column] if choices.roles.get(column).is_some_and(|&own| answers(own)));
            match question {
                Question::Who => choices.roles.retain(|_, own| !answers(*own)),
                // What kind of marks they are is made out anew, from all their columns.
                Question::Where => {
                    choices.form = None;
                    choices.roles.values_mut().filter(|own| answers(**own)).for_each(|own| *own = role);
                }
                _ => guessed.iter().for_each(|column| _ = choices.roles.entry(column.clone()).or_insert(Role::Ignored)),
            }
            let role = if is_taken_out { Role::Ignored } else { role };
            choices.roles.extend(columns.iter().map(|column| (column.clone(), role)));
        });
    }

    /// Says what kind of marks the columns that hold them have. Two roles are those of a first and a second column.
    pub fn set_kind(&mut self, name: &str, form: Form, roles: [Role; 2]) {
        let Some(file) = self.files_like(name).next() else { return };
        let marks =
            file.columns.iter().filter(|column| Question::answered_by(column.role, file.form) == Some(Question::Where));
        let roles = Vec::from_iter(marks.map(|column| column.name.clone()).zip(roles.into_iter().cycle()));
        self.choose_for_like(name, |choices| {
            choices.form = Some(form);
            choices.roles.extend(roles.clone());
        });
    }

    /// Keeps the rows with a value, beside any that are kept already; or stops keeping them.
    pub fn toggle_rows(&mut self, name: &str, column: &str, value: &str) {
        // A condition that is kept alone stays one. Or its conversations would get another condition's names and decisions.
        let conditions =
            self.import.corpus.conversations.iter().flat_map(|conversation| conversation.conditions.keys());
        let is_condition = conditions.into_iter().any(|name| name == column.trim_start_matches("path."));
        self.choose_for_like(name, |choices| {
            let kept = choices.keep.entry(column.into()).or_default();
            if !kept.remove(value) {
                kept.insert(value.into());
            }
            choices.keep.retain(|_, values| !values.is_empty());
            choices.roles.extend(is_condition.then(|| (column.into(), Role::Condition)));
        });
    }
}

#[cfg(test)]
mod tests {
    use crowdseg_formats::{Source, read};

    use super::*;

    const LOG: &str = "kind,a,b,clip\nkey,2.5,3,x\nkey,9.5,4,x\nmouse,9.9,5,x\n";

    type Step<'a> = &'a dyn Fn(&mut Intake<()>);

    fn after(steps: &[Step]) -> Intake<()> {
        let sources = ["s1.csv", "s2.csv"].map(|name| Source::new(name, LOG.into()));
        let mut intake = Intake::default();
        let read_again =
            |intake: &mut Intake<()>| intake.import = read(&sources, &intake.base, &intake.choices, &mut |_| ());
        read_again(&mut intake);
        for step in steps {
            step(&mut intake);
            read_again(&mut intake);
        }
        intake
    }

    #[test]
    fn answers_hold_for_like_files_and_are_taken_back_by_pointing_again() {
        let marks = |intake: &mut Intake<()>| intake.point("s2.csv", Question::Where, &["a".into()]);
        let keys = |intake: &mut Intake<()>| intake.toggle_rows("s1.csv", "kind", "key");
        let times = |intake: Intake<()>| Vec::from_iter(intake.import.corpus.annotations().map(|own| own.times.len()));
        assert_eq!(times(after(&[&marks, &keys])), [2, 2]);
        assert_eq!(times(after(&[&marks, &keys, &keys])), [3, 3]);
        assert_eq!(after(&[&marks, &marks]).choices.files["s1.csv"].roles["a"], Role::Ignored);
    }

    #[test]
    fn an_item_in_the_path_takes_the_place_of_a_guessed_one() {
        let marks = |intake: &mut Intake<()>| intake.point("s1.csv", Question::Where, &["a".into()]);
        let item = |intake: &mut Intake<()>| intake.point("s1.csv", Question::Item, &["path.name".into()]);
        let names =
            |intake: Intake<()>| Vec::from_iter(intake.import.corpus.conversations.iter().map(|it| it.name.clone()));
        assert_eq!(names(after(&[&marks])), ["x"]);
        assert_eq!(names(after(&[&marks, &item])), ["s1", "s2"]);
    }
}
