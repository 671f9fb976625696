//! The four questions of a reading, answered by pointing at one's own table while the marks are drawn beside it.

mod answers;
mod picture;
mod table;

use std::collections::BTreeMap;

use crowdseg_analysis::words::{count, list};
use crowdseg_formats::{ColumnReport, FileChoices, FileReport, Form, Outcome};
use leptos::prelude::*;

use super::guesses::Target;
use super::questions::QuestionAbout;
use crate::state::pointing::{Question, all_columns};

/// Each question's short name, its wording, and what to do.
const QUESTIONS: [(Question, &str, &str, &str); 4] = [
    (
        Question::Where,
        "Where",
        "Where are the marks?",
        "Click the heading of the column that says where each boundary is: a time, a number, a list of those, or a yes or no. Shift-click adds a range of columns.",
    ),
    (
        Question::Who,
        "Who",
        "Who made them?",
        "Click the heading of the column that names the person. It may be a part of the files' names. If the marks fill more columns, shift-click the last of them first.",
    ),
    (
        Question::Item,
        "Item",
        "In which item?",
        "Click the heading of the column that names the text, film or piece that was marked.",
    ),
    (
        Question::Rows,
        "Rows",
        "Which rows count?",
        "Click a value to read only the rows that have it, or a heading to see all its values.",
    ),
];

/// Like files, and the question that a click answers.
#[derive(Clone, Copy)]
struct Pointer {
    target: Target,
    /// The first of the like files, which has all their columns and values.
    first: Memo<FileReport>,
    files: Memo<usize>,
    question: RwSignal<Question>,
    /// Whether an answer leads on to the next question, as it does until the user picks one.
    leads_on: StoredValue<bool>,
    /// Whether the table is on show. It stays away while all is read and nothing has been asked.
    is_open: RwSignal<bool>,
    /// The column whose values are listed, to choose rows by.
    listed: RwSignal<Option<String>>,
}

impl Pointer {
    fn chosen(self) -> FileChoices {
        let name = &self.first.read().name;
        self.target.file_list.intake.read().choices.files.get(name).cloned().unwrap_or_default()
    }

    /// The choices for the likeliest reading, while it waits for a yes.
    fn suggestion(self) -> Option<FileChoices> {
        let first = self.first.get();
        let is_asked =
            first.outcome == Outcome::Refused && first.readings.iter().any(|it| Some(it) == first.likeliest.as_ref());
        first.likeliest.filter(|_| is_asked).map(|reading| reading.choices)
    }

    fn is_table(self) -> bool {
        self.first.with(|file| !file.columns.is_empty() && file.form != Some(Form::Tiers))
    }

    fn question_of(self, column: &ColumnReport) -> Option<Question> {
        Question::answered_by(column.role, self.first.read().form)
    }

    fn columns_of(self, question: Question) -> Vec<ColumnReport> {
        let file = self.first.get();
        all_columns(&file).filter(|column| self.question_of(column) == Some(question)).cloned().collect()
    }

    fn point(self, question: Question, columns: Vec<String>) {
        self.target.revise(move |intake, name| intake.point(name, question, &columns));
    }

    fn ask(self, question: Question) {
        self.leads_on.set_value(!self.is_open.get_untracked() && question == Question::Where);
        self.is_open.set(true);
        self.question.set(question);
    }

    fn lead_on(self) {
        let later = QUESTIONS.iter().map(|it| it.0).skip_while(|&it| it != self.question.get_untracked()).nth(1);
        later.filter(|_| self.leads_on.get_value()).into_iter().for_each(|next| self.question.set(next));
    }

    /// Whether the answer on show is neither the user's nor in force.
    fn is_guess(self, question: Question) -> bool {
        let chosen = self.chosen();
        let is_own = self.columns_of(question).iter().any(|column| chosen.roles.contains_key(&column.name));
        self.suggestion().is_some() && !is_own && (question != Question::Rows || chosen.keep.is_empty())
    }

    /// A question's answer in a few words.
    fn answer(self, question: Question) -> String {
        let names = |question| Vec::from_iter(self.columns_of(question).iter().map(|column| label(&column.name)));
        // While the files are not read, the answers on show are those of the likeliest reading.
        let suggested = self.suggestion().map(|choices| choices.keep).unwrap_or_default();
        let kept = self.chosen().keep.into_iter().chain(suggested).collect::<BTreeMap<_, _>>().into_iter();
        let form = self.first.read().form;
        match (question, names(question)) {
            (Question::Rows, _) if kept.len() == 0 => "All".into(),
            (Question::Rows, _) => Vec::from_iter(
                kept.map(|(column, values)| format!("{}: {}", label(&column), list(&Vec::from_iter(values), 2))),
            )
            .join("; "),
            (Question::Item, own) if !names(Question::Condition).is_empty() => {
                format!("{}; condition: {}", or_else(&own, "No column"), list(&names(Question::Condition), 2))
            }
            (Question::Where, _) if !self.is_table() => form.map_or("", Form::label).into(),
            (Question::Where, own) => or_else(&own, "Not yet said"),
            (Question::Who, own) if form == Some(Form::Wide) => or_else(&own, "A column each"),
            (Question::Who, own) if names(Question::Where).len() > 1 && form != Some(Form::Segments) => {
                or_else(&own, "A column or a row each")
            }
            (_, own) => or_else(&own, "No column"),
        }
    }
}

fn or_else(names: &[String], none: &str) -> String {
    if names.is_empty() { none.into() } else { list(names, 2) }
}

/// A column's name for people.
fn label(column: &str) -> String {
    let Some(part) = column.strip_prefix("path.") else { return column.into() };
    match part.split_at(part.find(char::is_numeric).unwrap_or(part.len())) {
        ("folder", "1") => "Folder".into(),
        ("folder", level) => format!("Folder, {level} up"),
        ("name", "") => "File name".into(),
        ("name", number) => format!("File name, part {number}"),
        _ => "Level in the path".into(),
    }
}

/// The class that gives a question its colour.
fn colour(question: Question) -> &'static str {
    match question {
        Question::Where => "asks-where",
        Question::Who => "asks-who",
        Question::Item | Question::Condition => "asks-item",
        Question::Rows => "asks-rows",
    }
}

#[component]
pub fn Pointing(target: Target) -> impl IntoView {
    let intake = target.file_list.intake;
    let name = Memo::new(move |_| target.report.read().name.clone());
    // A file that is not kept has no roles, and so the first that is kept stands for all.
    let first = Memo::new(move |_| {
        let (intake, name) = (intake.get(), name.get());
        let mut first = intake.files_like(&name).next().cloned().unwrap_or_default();
        let kept = intake.files_like(&name).find(|file| file.outcome != Outcome::Skipped);
        first.path_columns = kept.map_or(first.path_columns.clone(), |kept| kept.path_columns.clone());
        first
    });
    let files = Memo::new(move |_| intake.read().files_like(&name.read()).count());
    let pointer = Pointer {
        target,
        first,
        files,
        question: RwSignal::new(Question::Where),
        leads_on: StoredValue::new(true),
        is_open: RwSignal::new(false),
        listed: RwSignal::new(None),
    };
    let stack = Memo::new(move |_| (first.read().name.clone(), pointer.is_table()));
    Effect::new(move || {
        pointer.question.set(if stack.read().1 { Question::Where } else { Question::Who });
        pointer.leads_on.set_value(true);
        pointer.listed.set(None);
    });
    Effect::new(move || {
        if target.report.read().outcome == Outcome::Refused || pointer.chosen() != FileChoices::default() {
            pointer.is_open.set(true);
        }
    });
    let is_asked = move |question| {
        pointer.is_open.get()
            && pointer.question.with(|&now| now == question || (now, question) == (Question::Condition, Question::Item))
    };
    let step = move |(number, (question, _, wording, _)): (usize, (Question, &str, &'static str, &str))| {
        view! {
            <button
                class=colour(question)
                aria-pressed=move || is_asked(question).to_string()
                disabled=move || question == Question::Where && !pointer.is_table()
                on:click=move |_| pointer.ask(question)
            >
                <strong>{number} ". " {wording}</strong>
                <span>
                    {move || pointer.is_guess(question).then_some("Guess: ")} {move || pointer.answer(question)}
                </span>
            </button>
        }
    };
    let advice = move || match pointer.question.get() {
        Question::Condition => {
            "Click the heading of the column that tells apart one person's passes over one item, such as coarse and fine."
        }
        question => QUESTIONS.iter().find(|it| it.0 == question).map_or("", |it| it.3),
    };
    let title = move || match pointer.files.get() {
        1 => format!("How {} is read", name.get()),
        files => format!("How {} and {} are read", name.get(), count(files - 1, "like file")),
    };
    let start_again = move |_| {
        pointer.target.revise(|intake, name| {
            intake.choose_for_like(name, |choices| {
                let mut fresh = FileChoices::default();
                (fresh.encoding, fresh.holds_systems) = (choices.encoding.take(), choices.holds_systems);
                *choices = fresh;
            })
        });
        pointer.question.set(Question::Where);
        pointer.leads_on.set_value(true);
    };
    view! {
        <section class="card pointing" id="pointing" tabindex="-1">
            <header class="wrapping">
                <h2>{title}</h2>
                <button disabled=move || pointer.chosen() == FileChoices::default() on:click=start_again>
                    "Forget my answers"
                </button>
            </header>
            <div class="four-questions" role="group" aria-label="The four questions">
                {(1..).zip(QUESTIONS).map(step).collect_view()}
            </div>
            <Show
                when=move || pointer.is_open.get()
                fallback=|| view! { <p class="caption">"Click a question to see your table and change its answer."</p> }
            >
                <p class="advice" aria-live="polite">
                    {advice}
                </p>
                <div class="table-and-marks">
                    <table::Table pointer />
                    <picture::Picture pointer />
                </div>
                <answers::Details pointer />
            </Show>
            <QuestionAbout file=name />
        </section>
    }
}
