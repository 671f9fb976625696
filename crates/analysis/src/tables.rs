//! Every named table. A new one is a function in one of the [`questions`](crate::questions), and a line in [`ALL`].
//!
//! Utterances count from 1, shares are fractions, and an undefined value is an empty cell. Once released, a table's
//! name and its columns' names stay.

use crowdseg_formats::{Cell, Column, Kind, Table};

use crate::columns::{CONDITION, CONVERSATION, always_with_seconds, columns, in_groups, with_own_words, with_seconds};
use crate::questions::agreement::{coefficients, density, pairs, types, votes};
use crate::questions::answer::{
    boundaries, cautions, consensus, descriptions, influence, next_annotator, queue, sites, summary,
};
use crate::questions::checks::{advice, crowd_size, repeat, stability};
use crate::questions::corpus::{contents, tasks};
use crate::questions::cues::{proposals, rates};
use crate::questions::groups::{self, camps};
use crate::questions::intervals::{lengths, splits};
use crate::questions::models::{comparison, fits};
use crate::questions::people::{consistency, habits, rankings, scores, standings};
use crate::questions::{claims, reference, systems};
use crate::words::capitalised;
use crate::{Analysis, Method, Scope, Stage};

pub struct Definition {
    pub name: &'static str,
    /// What it holds, in a line.
    pub about: &'static str,
    /// The columns that are in its downloads and not on the page.
    pub details: &'static [&'static str],
    needs: Needs,
    build: Build,
    /// Whether each condition gets rows of its own, as it must wherever anything is pooled.
    is_by_condition: bool,
}

#[derive(Clone, Copy)]
enum Needs {
    Labels,
    Fits,
    /// The results of every method.
    Methods,
    /// Those of the scope's method.
    Chosen,
    Stages(&'static [Stage]),
}

#[derive(Clone, Copy)]
enum Build {
    Whole(fn(&Analysis) -> Table),
    Scoped(fn(&Scope) -> Table),
}

const fn table(name: &'static str, needs: Needs, build: fn(&Analysis) -> Table, about: &'static str) -> Definition {
    Definition { name, about, details: &[], needs, build: Build::Whole(build), is_by_condition: true }
}

const fn scoped(name: &'static str, needs: Needs, build: fn(&Scope) -> Table, about: &'static str) -> Definition {
    Definition { name, about, details: &[], needs, build: Build::Scoped(build), is_by_condition: true }
}

/// Every table, in the order of a workbook's sheets.
#[rustfmt::skip]
pub const ALL: &[Definition] = &[
    table("corpus", Needs::Labels, contents::figures, "The size of the data").of_whole_corpus(),
    table("summary", Needs::Stages(summary::STAGES), summary::table, "The numbers to report: boundaries, sureness and agreement, each beside chance"),
    table("claims", Needs::Stages(claims::STAGES), claims::table, "Each claim of the two papers, and whether it holds here"),
    table("conversations", Needs::Methods, comparison::conversations, "Each conversation's size and boundaries").of_whole_corpus(),
    table("methods", Needs::Methods, comparison::methods, "Boundaries per method (2015, Table 2)"),
    table("differences", Needs::Methods, comparison::differences, "Boundaries that each pair of methods shares, and does not"),
    table("exceptions", Needs::Fits, comparison::exceptions, "Places that break the pattern majority within ID HMM within DCD HMM").of_whole_corpus(),
    scoped("boundaries", Needs::Chosen, boundaries::table, "The boundaries, after any decisions").of_whole_corpus(),
    table("consensus", Needs::Stages(&[Stage::Consensus]), consensus::table, "The consensus's boundaries, each with its chance of being found again").of_whole_corpus(),
    table("sites", Needs::Methods, sites::table, "Votes and each method's probability at every place").of_whole_corpus(),
    scoped("candidates", Needs::Methods, sites::candidates, "Places that anyone marked or any method accepted (2015, Table 3)").of_whole_corpus()
        .with_details(&["graded", "graded_boundary"]),
    scoped("queue", Needs::Methods, queue::table, "What there is to decide: a small crowd's disagreements, or the least sure places").of_whole_corpus()
        .with_details(&["mean_posterior", "final", "from", "to", "from_seconds", "to_seconds"]),
    table("next_annotator", Needs::Stages(&[Stage::Consensus]), next_annotator::table, "Where another annotator would help most").of_whole_corpus(),
    table("discounted", Needs::Stages(&[Stage::Consensus]), cautions::discounted, "Copies, who count once towards the consensus, and guessers, who hardly count"),
    table("leave_one_out", Needs::Stages(&[Stage::Influence]), influence::leave_one_out, "The boundaries that come and go when one annotator is left out of a conversation"),
    table("annotators", Needs::Methods, scores::by_conversation, "Annotators scored against each method, per conversation (2015, Table 4)").of_whole_corpus(),
    table("annotators_overall", Needs::Methods, scores::overall, "Annotators scored against each method, over all conversations"),
    table("people", Needs::Stages(&[Stage::People]), standings::table, "Each annotator against the consensus of the others, with any reason for a second look")
        .with_details(&["usual_marks", "early", "exact", "late", "flags", "copy_of", "lag"]),
    table("agreement_index", Needs::Labels, standings::index_table, "The agreement index of each annotator in each conversation").of_whole_corpus(),
    table("density", Needs::Stages(&[Stage::Density]), density::table, "The density of marks at every place, and its chance line"),
    table("density_peaks", Needs::Stages(&[Stage::Density]), density::peaks_table, "The peaks of the density that are above chance"),
    table("group_summary", Needs::Stages(&[Stage::Groups]), groups::tables::group_summary, "Each group's rate, agreement and number of boundaries"),
    table("group_tests", Needs::Stages(&[Stage::Groups, Stage::Conditions]), groups::tables::group_tests, "Whether two groups, or two conditions, differ in rate, agreement or placement").of_whole_corpus()
        .with_details(&["confounded", "draws"]),
    table("group_places", Needs::Stages(&[Stage::Groups]), groups::tables::group_places, "Where two groups' densities differ")
        .with_details(&["first", "last"]),
    table("group_boundaries", Needs::Stages(&[Stage::Groups]), groups::tables::group_boundaries, "Each group's own consensus"),
    table("condition_summary", Needs::Stages(&[Stage::Consensus, Stage::Conditions]), groups::tables::condition_summary, "Each condition's rate, agreement and number of boundaries").of_whole_corpus(),
    table("nesting", Needs::Stages(&[Stage::Conditions]), groups::tables::nesting, "How near people's coarse marks lie to their own fine ones").of_whole_corpus(),
    table("camps", Needs::Stages(&[Stage::Camps]), camps::table, "The two camps into which the crowd divides, if it does"),
    table("systems", Needs::Stages(&[Stage::Systems]), systems::table, "Systems against the annotators, the consensus and each reference")
        .with_details(&["low", "high", "grid_step", "annotators_pk", "annotators_window_diff", "annotators_b"]),
    table("system_differences", Needs::Stages(&[Stage::Systems]), systems::differences, "Paired differences between systems, and from the mean annotator"),
    table("system_annotators", Needs::Stages(&[Stage::Systems]), systems::people, "The annotators, scored as the systems are"),
    table("correlations", Needs::Methods, scores::correlations, "Correlation of F-scores between methods"),
    scoped("fits", Needs::Fits, fits::table, "Convergence of each fit, and why it may not mean much").of_whole_corpus(),
    scoped("rates", Needs::Fits, fits::rates, "Each annotator's learnt chances of marking").of_whole_corpus(),
    table("timing", Needs::Stages(&[Stage::People]), habits::timing, "Who marks early or late, and who lumps or splits"),
    table("held_out", Needs::Stages(&[Stage::HeldOut]), advice::table, "How well each method predicts annotators who were left out")
        .with_details(&["f1_low", "f1_high", "f1_lead", "f1_lead_low", "f1_lead_high", "ap_low", "ap_high", "log_loss_low", "log_loss_high", "near_f1_lead", "near_f1_lead_low", "near_f1_lead_high", "advised", "sites", "of_sites"]),
    table("calibration", Needs::Stages(&[Stage::HeldOut]), advice::calibration, "Predicted chances of a mark against left-out annotators' marks"),
    table("repeat_check", Needs::Stages(&[Stage::RepeatCheck]), repeat::table, "The stated chances of being found again, against how often that happened"),
    table("stability", Needs::Stages(&[Stage::Stability]), stability::table, "Agreement between the labels from groups of each size")
        .with_details(&["sites", "of_sites", "between_groups_low", "between_groups_high", "with_everybody_low", "with_everybody_high"]),
    table("crowd_size", Needs::Stages(&[Stage::Stability]), crowd_size::table, "How many annotators it takes for 80% and 90% of the boundaries to be found again"),
    table("intervals", Needs::Labels, lengths::table, "Segment lengths and the hazard (2015, Figure 4)"),
    table("splits", Needs::Stages(&[Stage::Splits]), splits::table, "Largest gap and p of each random split (2015, Figure 5)"),
    table("splits_summary", Needs::Stages(&[Stage::Splits]), splits::summary, "Mean, spread and range of the splits' gaps and p-values"),
    scoped("habits", Needs::Methods, habits::table, "Each annotator's sensitivity, false alarms and mean segment length"),
    scoped("descriptions", Needs::Chosen, descriptions::table, "Annotators' descriptions of each accepted segment (2015, Table 1)").of_whole_corpus(),
    table("consistency", Needs::Stages(&[Stage::Rankings, Stage::Consistency]), consistency::table, "I&SI and DC of the annotators under each method (2015, Table 5)")
        .with_details(&["annotators", "exact"]),
    table("ranking", Needs::Stages(&[Stage::Rankings]), rankings::ranking, "The annotators in their best order under each method"),
    table("dominance", Needs::Stages(&[Stage::Rankings]), rankings::dominance, "How often each annotator scored above each other"),
    table("consistency_nulls", Needs::Stages(&[Stage::Consistency]), consistency::nulls, "The simulated distributions of I and DC"),
    table("agreement", Needs::Stages(&[Stage::Agreement]), coefficients::table, "Percent agreement, Cochran's Q and the coefficients, per conversation (1993, Table 1)"),
    table("agreement_summary", Needs::Stages(&[Stage::Agreement]), coefficients::summary, "Each measure of agreement over all conversations, and its spread")
        .with_details(&["measure"]),
    table("strength", Needs::Stages(&[Stage::Agreement]), coefficients::strength, "The parts of Cochran's Q by boundary strength"),
    table("vote_thresholds", Needs::Stages(&[Stage::VoteTests]), votes::vote_thresholds, "How many votes make a boundary in each conversation"),
    table("vote_levels", Needs::Stages(&[Stage::VoteTests]), votes::vote_levels, "Places with at least each number of votes, beside shuffled marks"),
    table("pairs", Needs::Labels, pairs::table, "Pk, WindowDiff, B, S and kappa of each pair of annotators, per conversation").of_whole_corpus(),
    table("pairs_overall", Needs::Labels, pairs::overall, "Those measures over all conversations, for the 40 annotators with the most labels"),
    table("references", Needs::Methods, reference::scores::by_conversation, "Methods and annotators scored against each reference, per conversation").of_whole_corpus(),
    scoped("references_overall", Needs::Methods, reference::scores::overall, "Methods and annotators scored against each reference, over all conversations")
        .with_details(&["tolerance", "s", "kappa"]),
    table("reference_audit", Needs::Stages(&[Stage::References]), reference::audit::table, "Whether each reference is as good as an annotator, and the vote behind it"),
    table("reference_places", Needs::Stages(&[Stage::Consensus]), reference::places::table, "A reference's boundaries that lack support, and those that it misses").of_whole_corpus()
        .with_details(&["text"]),
    table("type_agreement", Needs::Labels, types::table, "Krippendorff's alpha on the types of segments"),
    table("type_confusions", Needs::Labels, types::confusions, "How often two annotators gave one unit each pair of types"),
    table("cues", Needs::Stages(&[Stage::Cues]), proposals::table, "Votes and the cue segmenters' boundaries at every place (1993, Figure 2)"),
    table("clauses", Needs::Labels, proposals::clause_links, "The test that linked each coded clause to its segment (1993, Figure 5)").of_whole_corpus(),
    table("scores", Needs::Stages(&[Stage::Cues]), rates::scores, "Segmenters and the mean annotator scored, per conversation (1993, Table 2)"),
    table("scores_overall", Needs::Stages(&[Stage::Cues]), rates::overall, "The means of those scores (1993, Table 3)"),
    table("scores_summary", Needs::Stages(&[Stage::Cues]), rates::summary, "The mean, variance and range of those scores"),
    table("scores_by_strength", Needs::Stages(&[Stage::Cues]), rates::by_strength, "Recall and precision by boundary strength (1993, Table 4)"),
    table("pause_curve", Needs::Stages(&[Stage::Cues]), rates::pause_curve, "The pause segmenter at each minimum length"),
    table("conditions", Needs::Labels, contents::conditions, "The stimulus and the conditions of each conversation").of_whole_corpus(),
    table("groups", Needs::Labels, contents::groups, "Each annotator's attributes").of_whole_corpus(),
    table("answers", Needs::Labels, tasks::table, "Who did what in the tasks that went out, who qualified, and the time spent").of_whole_corpus(),
    table("marks", Needs::Labels, contents::marks, "Each mark as read, with its time").of_whole_corpus(),
    table("labels", Needs::Labels, contents::labels, "The labels as read, in long form").of_whole_corpus(),
];

pub fn find(name: &str) -> Option<&'static Definition> {
    ALL.iter().find(|definition| definition.name == name)
}

impl Definition {
    const fn with_details(self, details: &'static [&'static str]) -> Self {
        Self { details, ..self }
    }

    /// For a table that pools nothing, or that compares the conditions.
    const fn of_whole_corpus(self) -> Self {
        Self { is_by_condition: false, ..self }
    }

    /// Whether it reads the models' fits directly, so that it pays to make them beforehand.
    pub fn needs_fits(&self, method: Method) -> bool {
        match self.needs {
            Needs::Labels | Needs::Stages(_) => false,
            Needs::Fits | Needs::Methods => true,
            Needs::Chosen => !method.rests_on().is_empty(),
        }
    }

    /// The stages without which it is not whole.
    pub fn stages(&self, method: Method) -> Vec<Stage> {
        match self.needs {
            Needs::Labels | Needs::Fits => Vec::new(),
            Needs::Methods => vec![Stage::Consensus],
            Needs::Chosen => Vec::from_iter(method.stage()),
            Needs::Stages(stages) => stages.to_vec(),
        }
    }

    /// The table, from the results that are in. Where the scope is one conversation, it has no row of another.
    ///
    /// Where the corpus has several conditions, a table that goes by condition names each row's in a first column.
    pub fn build(&self, scope: &Scope) -> Table {
        let scopes = match scope.conversation {
            _ if !self.is_by_condition || scope.analysis.condition_labels().is_empty() => return self.of_one(scope),
            Some(_) => vec![scope.in_condition(0)],
            None => scope.analysis.each_condition().map(|one| Scope::whole(&one, scope.method)).collect(),
        };
        // Twins in seconds go by the whole corpus's axis, so that every condition has the same columns.
        let of = |one: Scope| {
            let table = self.of_one(&one);
            let table =
                if scope.analysis.axis().has_time() { always_with_seconds(table, &one.analysis) } else { table };
            (table, Cell::from(one.analysis.condition_label()))
        };
        let parts = Vec::from_iter(scopes.into_iter().map(of));
        let header = [columns(&[CONDITION]), parts[0].0.columns.clone()].concat();
        let sizes = Vec::from_iter(parts.iter().map(|(table, _)| table.len()));
        in_groups(self.name, header, sizes, move |part, row| {
            [vec![parts[part].1.clone()], parts[part].0.row(row)].concat()
        })
    }

    fn of_one(&self, scope: &Scope) -> Table {
        let table = match (self.build, scope.conversation) {
            (Build::Scoped(build), _) => build(scope),
            (Build::Whole(build), None) => build(&scope.analysis),
            (Build::Whole(build), Some(_)) => rows_where(&build(&scope.analysis), CONVERSATION.0, &scope.title()),
        };
        with_own_words(with_seconds(table, &scope.analysis), &scope.analysis)
    }
}

/// The rows with this text in a column. A table without that column stays whole.
pub fn rows_where(table: &Table, column: &str, text: &str) -> Table {
    let Some(at) = table.column(column) else { return table.clone() };
    let wanted = Cell::from(text);
    table.select_rows((0..table.len()).filter(|&row| table.row(row)[at] == wanted).collect())
}

/// A cell as a person reads it: rounded, and with a method or a segmenter under its label.
pub fn worded(cell: &Cell, column: &Column) -> String {
    let text = cell.display(column.style);
    match column.style {
        Kind::Method => Method::named(&text).map_or_else(|| capitalised(&text), |method| method.label().into()),
        Kind::Segmenter => rates::title_of(&text).map_or(text, Into::into),
        _ => text,
    }
}

/// A table with its methods and segmenters under their labels, as a paper would print them. It has no column that only
/// repeats another in names for programs.
pub fn for_reading(table: &Table) -> Table {
    const FOR_PROGRAMS: [(&str, &str); 3] = [("claims", "name"), ("agreement_summary", "measure"), ("people", "flags")];
    let names = table.columns.iter().map(|column| column.name.as_str());
    let table =
        table.select_columns(&Vec::from_iter(names.filter(|name| !FOR_PROGRAMS.contains(&(&table.name, name)))));
    Table::lazy(table.name.clone(), table.columns.clone(), table.len(), move |at| {
        let labelled = |(cell, column): (Cell, &Column)| match cell {
            Cell::Text(_) => Cell::Text(worded(&cell, column)),
            other => other,
        };
        table.row(at).into_iter().zip(&table.columns).map(labelled).collect()
    })
}
