//! The simulated crowd's votes, with the labels and scores of the methods on show beneath.

use crowdseg_analysis::Method;
use crowdseg_analysis::words::{count, decimals, percent};
use crowdseg_learn::{Average, Column, Outcome, Panel, Part, SITES, Situation, vote};
use crowdseg_plots::Theme;
use leptos::prelude::*;

use super::Lab;
use super::board::{Block, Board, Cell, Reading, Row, Sheet};
use crate::browser::time::{self, Pace};
use crate::session::Task;

/// The average waits this many milliseconds for the sliders to rest.
const AVERAGE_DELAY: i32 = 150;
const SCORES: [Column; 4] = [Column::Found, Column::False, Column::Missed, Column::F1];

/// `children` are controls, shown under the grid.
#[component]
pub fn Votes(lab: Lab, #[prop(optional)] children: Option<Children>) -> impl IntoView {
    let average = average(lab);
    let sheet = Memo::new(move |_| {
        let painter = Painter {
            situation: &lab.situation.read(),
            parts: &lab.parts.read(),
            outcome: &lab.outcome.read(),
            theme: &lab.session.theme.read(),
        };
        let blocks = [painter.crowd(), painter.methods(average.read().as_ref())];
        Sheet { sites: 0..SITES, blocks: blocks.into_iter().filter(|block| !block.rows.is_empty()).collect() }
    });
    let pick = move |(row, site): (usize, Option<u32>)| {
        let order = lab.outcome.read().order(&lab.situation.read());
        let annotator = row.checked_sub(usize::from(lab.shows(Part::Truth))).and_then(|at| order.get(at).copied());
        match annotator.zip(site).filter(|_| lab.shows(Part::Flipping)) {
            Some((annotator, site)) => lab.flip(&lab.outcome.get().annotator(annotator).annotator, site),
            None => lab.pick(annotator, site),
        }
    };
    let label = move || match lab.shows(Part::Flipping) {
        true => "Votes and methods. Arrow keys move, and Space flips a vote.",
        false if lab.shows(Part::PickingSite) || lab.shows(Part::PickingAnnotator) => {
            "Votes and methods. Arrow keys move, and Space picks."
        }
        false => "Votes and methods. Arrow keys move.",
    };
    let figure = move |part, name: &'static str, at: usize, write: fn(f64) -> String| {
        let number = move || lab.outcome.read().agreement()[at].map_or("undefined".into(), write);
        view! {
            <Show when=move || lab.shows(part)>
                <p class="agreement">{name} " " <b>{number}</b></p>
            </Show>
        }
    };
    let key = move || {
        let mut key = vec!["▮ a mark"];
        if sheet.read().blocks.len() > 1 {
            key.push(if lab.shows(Part::Truth) { "● found  ✕ false  ○ missed" } else { "● accepted" });
        }
        key.extend(lab.shows(Part::Chances).then_some("▄ probability"));
        key.join("  ")
    };
    view! {
        <section class="card" aria-label="Votes and methods">
            <Board label sheet on_pick=pick />
            <div class="under-board">
                {figure(Part::Agreement, "Agreement with the majority", 0, percent)}
                {figure(Part::Alpha, "Krippendorff's α", 1, |alpha| decimals(alpha, 2))}
                {children.map(|children| children())} <p class="muted key">{key}</p>
            </div>
        </section>
    }
}

/// The scores over many crowds, worked out in short turns. `None` while they are on their way, or not wanted.
fn average(lab: Lab) -> RwSignal<Option<Average>> {
    let average = RwSignal::new(None);
    let crowds = Memo::new(move |_| lab.shows(Part::Column(Column::Usual)).then(|| Average::crowds(&lab.crowd.read())));
    Effect::new(move |_: Option<Option<Task>>| {
        let crowds = crowds.get()?;
        average.set(None);
        Some(Task::spawn(async move {
            time::sleep(AVERAGE_DELAY).await;
            let mut pooled = Average::default();
            let mut pace = Pace::new();
            for crowd in crowds {
                pooled.add(&Outcome::of(&crowd));
                pace.yield_if_due().await;
            }
            average.try_set(Some(pooled));
        }))
    });
    average
}

/// With `is_graded`, a minor boundary's bar is half as tall.
pub fn truth_row(outcome: &Outcome, is_graded: bool, theme: &Theme, readings: usize) -> Row {
    let cell = |site| {
        let (says, bar) = match (outcome.truth().contains(&site), outcome.major.contains(&site)) {
            (false, _) => ("no boundary", 0.0),
            _ if !is_graded => ("boundary", 1.0),
            (_, true) => ("major boundary", 1.0),
            (_, false) => ("minor boundary", 0.5),
        };
        Cell { look: "truth".into(), says: says.into(), bar }
    };
    Row {
        name: "Truth".into(),
        about: if is_graded { "Tall is major, and short is minor." } else { "Where the segments really end." },
        colour: theme.ink(),
        cells: (0..SITES).map(cell).collect(),
        readings: vec![Reading::default(); readings],
    }
}

struct Painter<'a> {
    situation: &'a Situation,
    parts: &'a [Part],
    outcome: &'a Outcome,
    theme: &'a Theme,
}

impl Painter<'_> {
    fn shows(&self, part: Part) -> bool {
        self.parts.contains(&part)
    }

    fn is_true(&self, site: u32) -> bool {
        self.shows(Part::Truth) && self.outcome.truth().contains(&site)
    }

    fn cells(&self, cell: impl Fn(u32) -> Cell) -> Vec<Cell> {
        let picked = self.situation.picked_site();
        let tinted = |site| {
            let mut cell = cell(site).picked_if(picked == Some(site));
            cell.add(if self.is_true(site) { "true" } else { "" }, "");
            cell
        };
        (0..SITES).map(tinted).collect()
    }

    /// What stands beside the annotators, and beside the methods. The shorter list starts with blanks.
    fn columns(&self) -> [Vec<Option<Column>>; 2] {
        let listed = |scores: &[Column], last: Column| {
            let all = scores.iter().copied().chain([last]);
            Vec::from_iter(all.filter(|&column| self.shows(Part::Column(column))).map(Some))
        };
        let crowd_scores = if self.shows(Part::CrowdScores) { &SCORES[..] } else { &[] };
        let lists = [listed(crowd_scores, Column::Trust), listed(&SCORES, Column::Usual)];
        let width = lists[0].len().max(lists[1].len());
        lists.map(|list| [vec![None; width - list.len()], list].concat())
    }

    fn readings(&self, columns: &[Option<Column>], marks: Option<&[u32]>, last: Reading) -> Vec<Reading> {
        let score = marks.filter(|_| self.shows(Part::Truth)).map(|marks| self.outcome.score(marks));
        let reading = |column: &Option<Column>| match (column, score) {
            (None, _) => Reading::default(),
            (Some(Column::Trust | Column::Usual), _) => last.clone(),
            (_, None) => Reading::share(None),
            (Some(Column::Found), Some(score)) => Reading(format!("{}/{}", score.hits, score.hits + score.misses), 0.0),
            (Some(Column::False), Some(score)) => Reading(score.false_alarms.to_string(), 0.0),
            (Some(Column::Missed), Some(score)) => Reading(score.misses.to_string(), 0.0),
            (Some(Column::F1), Some(score)) => Reading::share(score.f_score()),
        };
        columns.iter().map(reading).collect()
    }

    fn crowd(&self) -> Block {
        let [columns, _] = self.columns();
        let row = |position: u32| {
            let annotation = self.outcome.annotator(position);
            let flips = self.situation.crowd.flips_of(&annotation.annotator);
            let cells = self.cells(|site| {
                let mut cell = Cell::vote(annotation, site);
                if flips.contains(&site) {
                    cell.add("flipped", "flipped");
                }
                cell
            });
            let trust = Reading::share(self.outcome.trust(position as usize));
            let is_picked = self.situation.picked_annotator() == Some(position);
            Row {
                name: self.outcome.shown_name(self.situation, position),
                about: "",
                colour: if is_picked { self.theme.contrast() } else { self.theme.accent() },
                cells,
                readings: self.readings(&columns, Some(&annotation.marks), trust),
            }
        };
        let truth = self.shows(Part::Truth).then(|| {
            let row = truth_row(self.outcome, self.shows(Part::Grades), self.theme, columns.len());
            Row { cells: self.cells(|site| row.cells[site as usize].clone()), ..row.clone() }
        });
        let rows = truth.into_iter().chain(self.outcome.order(self.situation).into_iter().map(row)).collect();
        Block { title: "Place", look: "", headings: headings(&columns), rows }
    }

    /// `chances` are drawn as bars, as far as there are any.
    fn verdicts(&self, boundaries: Option<&[u32]>, chances: &[f64]) -> Vec<Cell> {
        self.cells(|site| {
            let (look, says) = match (boundaries.map(|all| all.contains(&site)), self.is_true(site)) {
                (None, _) => ("unjudged", "undefined"),
                (Some(true), false) if self.shows(Part::Truth) => ("false", "accepted, but false"),
                (Some(true), _) => ("found", "accepted"),
                (Some(false), true) => ("missed", "missed"),
                (Some(false), false) => ("", "not accepted"),
            };
            let chance = chances.get(site as usize).copied();
            let mut cell = Cell { look: look.into(), says: says.into(), bar: chance.unwrap_or(0.0) };
            cell.add("chance", &chance.map(|chance| decimals(chance, 2)).unwrap_or_default());
            cell
        })
    }

    fn methods(&self, average: Option<&Average>) -> Block {
        let [_, columns] = self.columns();
        let row = |&method: &Method| {
            let boundaries = self.outcome.boundaries(method);
            let chances = if self.shows(Part::Chances) { self.outcome.chances(method) } else { Vec::new() };
            let pooled = average.map_or(Reading("…".into(), 0.0), |it| Reading::share(it.of(method).f_score()));
            Row {
                name: method.label().into(),
                about: method.about(),
                colour: self.theme.method(method),
                cells: self.verdicts(boundaries.as_deref(), &chances),
                readings: self.readings(&columns, boundaries.as_deref(), pooled),
            }
        };
        let mut rows = Vec::from_iter(Method::ALL.iter().filter(|&&method| self.shows(Part::Method(method))).map(row));
        if Part::panel_among(self.parts).is_some_and(Panel::has_threshold) {
            let needed = self.situation.threshold();
            let accepted = vote::accepted(self.outcome.conversation(), needed);
            rows.push(Row {
                name: format!("≥ {}", count(needed, "vote")),
                about: "The places that have at least as many votes as the threshold.",
                colour: self.theme.method(Method::Majority),
                cells: self.verdicts(Some(&accepted), &[]),
                readings: self.readings(&columns, Some(&accepted), Reading::default()),
            });
        }
        Block { title: "Method", look: "methods", headings: headings(&columns), rows }
    }
}

fn headings(columns: &[Option<Column>]) -> Vec<&'static str> {
    columns.iter().map(|column| column.map_or("", Column::label)).collect()
}
