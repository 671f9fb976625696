//! The simulated crowd's votes, with every method's labels and scores beneath.

use crowdseg_analysis::Method;
use crowdseg_learn::{Average, Crowd, Dial, Outcome, SITES};
use crowdseg_plots::Theme;
use leptos::prelude::*;

use super::Lab;
use super::board::{Block, Board, Cell, Reading, Row, Sheet, decimals};
use super::dials::Dials;
use crate::browser::time::{self, Pace};
use crate::session::Task;
use crate::state::history::Step;
use crate::views::widgets::Fold;

/// The average waits this many milliseconds for the sliders to rest.
const AVERAGE_DELAY: i32 = 150;

#[component]
pub fn Playground(lab: Lab) -> impl IntoView {
    let truth = Memo::new(move |_| lab.situation.read().truth);
    let average = average(lab);
    let sheet = Memo::new(move |_| {
        let outcome = lab.outcome.read();
        let theme = lab.session.theme.read();
        let painter = Painter { outcome: &outcome, theme: &theme, truth: truth.get() };
        Sheet {
            sites: 0..SITES,
            blocks: vec![painter.crowd(&lab.crowd.read()), painter.methods(average.read().as_ref())],
        }
    });
    let flip = move |(row, site): (usize, u32)| {
        // The first row is the truth's.
        if let Some(name) = row.checked_sub(1).and_then(|at| lab.crowd.read().names().get(at).cloned()) {
            lab.change(Step::single("flipping a mark"), |situation| situation.crowd.flip(&name, site));
        }
    };
    let agreement = move || {
        let [percent, alpha] = lab.outcome.read().agreement();
        let shown = |number: Option<String>| number.unwrap_or("undefined".into());
        let [percent, alpha] =
            [percent.map(|p| format!("{:.0}%", 100.0 * p)), alpha.map(|a| decimals(a, 2))].map(shown);
        view! {
            "Agreement with the majority "
            <b>{percent}</b>
            " · Krippendorff's α "
            <b>{alpha}</b>
        }
    };
    let term = |(term, meaning): (&'static str, &'static str)| {
        view! {
            <dt>{term}</dt>
            <dd>{meaning}</dd>
        }
    };
    let terms = move || {
        let dials = Dial::SLIDERS.into_iter().chain(Dial::GUESTS).map(|dial| (dial.label(), dial.about()));
        let methods = Method::ALL.iter().map(|method| (method.label(), method.about()));
        TERMS.into_iter().chain(dials).chain(methods).map(term).collect_view()
    };
    view! {
        <div class="playground">
            <section class="card" aria-label="Votes and methods">
                <Board label="Votes and methods. Arrow keys move, and Space flips a vote." sheet on_pick=flip />
                <div class="under-board">
                    <p class="agreement">{agreement}</p>
                    <p class="muted">
                        {move || if truth.get() { "● found  ✕ false  ○ missed" } else { "● accepted" }}
                        "  ▄ probability"
                    </p>
                </div>
            </section>
            <Dials lab />
        </div>
        <Fold title="What the words mean">
            <dl class="glossary">{terms}</dl>
        </Fold>
    }
}

const TERMS: [(&str, &str); 5] = [
    ("Found, False", "How many marks are on a true boundary, and how many are not. One site off counts as false."),
    ("F1", "Twice the boundaries found, over the marks plus the true boundaries: 1 is perfect."),
    ("Trust", "The hit rate less the false-alarm rate, as Dawid-Skene learns them without the truth: 0 for a guesser."),
    ("Usual", "F1 over 50 crowds with these settings and no flips. One crowd can be luck; this is the rule."),
    (
        "Accepted",
        "A model accepts a site where its probability of a boundary is above a half. The consensus takes one place for each boundary, and its bar is the chance that another crowd finds that again.",
    ),
];

/// The scores over many crowds, worked out in short turns. `None` while they are on their way.
fn average(lab: Lab) -> RwSignal<Option<Average>> {
    let average = RwSignal::new(None);
    let crowds = Memo::new(move |_| Average::crowds(&lab.crowd.read()));
    Effect::new(move |_: Option<Task>| {
        let crowds = crowds.get();
        average.set(None);
        Task::spawn(async move {
            time::sleep(AVERAGE_DELAY).await;
            let mut pooled = Average::default();
            let mut pace = Pace::new();
            for crowd in crowds {
                pooled.add(&Outcome::of(&crowd));
                pace.yield_if_due().await;
            }
            average.try_set(Some(pooled));
        })
    });
    average
}

struct Painter<'a> {
    outcome: &'a Outcome,
    theme: &'a Theme,
    /// Whether the truth, and so the scores, may be shown.
    truth: bool,
}

impl Painter<'_> {
    fn is_true(&self, site: u32) -> bool {
        self.truth && self.outcome.truth().contains(&site)
    }

    fn cells(&self, cell: impl Fn(u32) -> Cell) -> Vec<Cell> {
        let tinted = |site| {
            let mut cell = cell(site);
            cell.add(if self.is_true(site) { "true" } else { "" }, "");
            cell
        };
        (0..SITES).map(tinted).collect()
    }

    fn readings(&self, marks: Option<&[u32]>, last: Reading) -> Vec<Reading> {
        let score = marks.filter(|_| self.truth).map(|marks| self.outcome.score(marks));
        let count = |count: Option<u64>| count.map_or(Reading::share(None), |count| Reading(count.to_string(), 0.0));
        let f_score = Reading::share(score.and_then(|score| score.f_score()));
        vec![count(score.map(|score| score.hits)), count(score.map(|score| score.false_alarms)), f_score, last]
    }

    fn truth(&self) -> Row {
        let cell = |site| {
            let (says, bar) = match (self.is_true(site), self.outcome.major.contains(&site)) {
                (true, true) => ("major boundary", 1.0),
                (true, false) => ("minor boundary", 0.5),
                _ => (if self.truth { "no boundary" } else { "hidden" }, 0.0),
            };
            Cell { look: "truth".into(), says: says.into(), bar }
        };
        let mut readings = self.readings(Some(self.outcome.truth()), Reading::default());
        readings[1..].fill(Reading::default());
        let name = if self.truth { "Truth" } else { "Truth (hidden)" };
        let about = "Tall is major, and short is minor.";
        Row { name: name.into(), about, colour: self.theme.ink(), cells: self.cells(cell), readings }
    }

    fn crowd(&self, crowd: &Crowd) -> Block {
        let annotations = &self.outcome.conversation().annotations;
        let row = |(number, name): (u32, String)| {
            let at = annotations.iter().position(|one| one.annotator == name)?;
            let flips = crowd.flips_of(&name);
            let cells = self.cells(|site| {
                let mut cell = Cell::vote(&annotations[at], site);
                if flips.contains(&site) {
                    cell.add("flipped", "flipped");
                }
                cell
            });
            let readings = self.readings(Some(&annotations[at].marks), Reading::share(self.outcome.trust(at)));
            // A name such as "Spammer 1" is part of the truth.
            let name = if self.truth { name } else { format!("Person {number}") };
            Some(Row { name, about: "", colour: self.theme.accent(), cells, readings })
        };
        let rows = [self.truth()].into_iter().chain((1..).zip(crowd.names()).filter_map(row)).collect();
        Block { title: "Site", look: "", headings: &["Found", "False", "F1", "Trust"], rows }
    }

    fn methods(&self, average: Option<&Average>) -> Block {
        let row = |&method: &Method| {
            let boundaries = self.outcome.boundaries(method);
            let chances = self.outcome.chances(method);
            let cells = self.cells(|site| {
                let (look, says) = match (boundaries.as_ref().map(|all| all.contains(&site)), self.is_true(site)) {
                    (None, _) => ("unjudged", "undefined"),
                    (Some(true), false) if self.truth => ("false", "accepted, but false"),
                    (Some(true), _) => ("found", "accepted"),
                    (Some(false), true) => ("missed", "missed"),
                    (Some(false), false) => ("", "not accepted"),
                };
                let chance = chances.get(site as usize).copied();
                let mut cell = Cell { look: look.into(), says: says.into(), bar: chance.unwrap_or(0.0) };
                cell.add("chance", &chance.map(|chance| decimals(chance, 2)).unwrap_or_default());
                cell
            });
            let pooled = match average {
                Some(average) => Reading::share(average.of(method).f_score()),
                None => Reading("…".into(), 0.0),
            };
            let readings = self.readings(boundaries.as_deref(), pooled);
            let colour = self.theme.method(method);
            Row { name: method.label().into(), about: method.about(), colour, cells, readings }
        };
        let rows = Method::ALL.iter().map(row).collect();
        Block { title: "Method", look: "methods", headings: &["Found", "False", "F1", "Usual"], rows }
    }
}
