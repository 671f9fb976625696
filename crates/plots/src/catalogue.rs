//! Every figure that has a name. A new one is a function and an entry in [`ALL`].

use std::ops::Range;

use crowdseg_analysis::export::omissions::is_skipped;
use crowdseg_analysis::questions::agreement::pairs;
use crowdseg_analysis::questions::answer::lanes::Selection;
use crowdseg_analysis::questions::groups::curves;
use crowdseg_analysis::questions::intervals::lengths;
use crowdseg_analysis::questions::models::comparison;
use crowdseg_analysis::questions::people::scores::{Record, records};
use crowdseg_analysis::questions::reference::scores as reference;
use crowdseg_analysis::questions::{people, systems};
use crowdseg_analysis::{Analysis, Method, Scope, Stage};
use crowdseg_core::Progress;
use crowdseg_formats::{Source, write};

use crate::figures::consistency::Statistic;
use crate::figures::{agreement, cdf, consensus, consistency, convergence, cues, density, habits, held_out, histogram};
use crate::figures::{method_bars, posteriors, scores, stability, standings, timing};
use crate::{Frame, Plot};

/// With more conversations, a zip has their single figures only if asked.
pub const MOST_DRAWN_UNASKED: usize = 100;

#[derive(Clone)]
pub struct Subject {
    pub scope: Scope,
    /// Which split, measure, statistic, attribute, condition or target, where there are several. `None` is the usual one.
    pub choice: Option<usize>,
    /// The lanes of `posteriors`.
    pub selection: Selection,
    /// The first utterance or second, where a figure runs along a conversation.
    pub from: Option<f64>,
    /// The last utterance or second.
    pub to: Option<f64>,
}

impl Subject {
    pub fn new(scope: Scope) -> Self {
        Self { scope, choice: None, selection: Selection::default(), from: None, to: None }
    }

    fn analysis(&self) -> &Analysis {
        &self.scope.analysis
    }

    fn index(&self) -> usize {
        self.scope.index()
    }

    fn chosen(&self) -> usize {
        self.choice.unwrap_or(0)
    }

    fn sites(&self) -> Range<u32> {
        let conversation = &self.analysis().conversations()[self.index()];
        self.analysis().axis_of(conversation).sites_between(self.from, self.to, conversation.sites())
    }

    fn records(&self) -> Vec<Record> {
        records(self.analysis(), self.scope.conversation)
    }

    fn has_cues(&self) -> bool {
        self.analysis().cues().is_some_and(|cues| cues.has_input())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shows {
    Corpus,
    /// The corpus, unless a conversation is named.
    Either,
    /// The first conversation, unless another is named.
    Conversation,
}

type Draw = fn(&Frame, &Subject) -> Option<Plot>;

pub struct Figure {
    pub name: &'static str,
    /// Its file's name, without an extension.
    pub file: &'static str,
    pub about: &'static str,
    pub shows: Shows,
    /// The stages without which it cannot be drawn. The others can be, with the consensus still on its way.
    pub stages: &'static [Stage],
    draw: Draw,
    /// Whether it is of one condition at a time, as it must be wherever anything is pooled.
    pub is_by_condition: bool,
}

impl Figure {
    const fn new(name: &'static str, shows: Shows, stages: &'static [Stage], about: &'static str, draw: Draw) -> Self {
        Self { name, file: name, about, shows, stages, draw, is_by_condition: true }
    }

    const fn of_whole_corpus(self) -> Self {
        Self { is_by_condition: false, ..self }
    }

    /// `None` where its input is lacking. A figure that goes by condition is of the subject's conversation's, or else
    /// of the first.
    pub fn draw(&self, frame: &Frame, subject: &Subject) -> Option<Plot> {
        let scope = if self.is_by_condition { subject.scope.in_condition(0) } else { subject.scope.clone() };
        (self.draw)(frame, &Subject { scope, ..subject.clone() })
    }

    const fn saved_as(self, file: &'static str) -> Self {
        Self { file, ..self }
    }
}

pub fn find(name: &str) -> Option<&'static Figure> {
    ALL.iter().find(|figure| figure.name == name)
}

#[rustfmt::skip]
pub const ALL: &[Figure] = &[
    Figure::new("posteriors", Shows::Conversation, &[], "Each annotator's marks above each method's probabilities (2015, Figure 1)", |frame, of| {
        Some(posteriors::posteriors(frame, &of.scope, &of.selection, of.sites(), None))
    }).of_whole_corpus(),
    Figure::new("intervals", Shows::Either, &[], "The lengths of segments (2015, Figure 4)", |frame, of| {
        let intervals = lengths::of(of.analysis(), of.scope.conversation, None);
        let whose = of.scope.conversation.map(|_| of.scope.title());
        Some(histogram::histogram(frame, &intervals, whose.as_deref(), of.analysis().hazard(), of.scope.axis()))
    }),
    Figure::new("splits", Shows::Corpus, &[Stage::Splits], "The two halves of the first random split of the intervals (2015, Figure 5)", |frame, of| {
        cdf::cdf(frame, of.analysis(), of.chosen())
    }).saved_as("cdf-split-1"),
    Figure::new("annotators", Shows::Either, &[Stage::Consensus], "Annotators' F-scores, best first (2015, Table 4)", |frame, of| {
        Some(scores::scores(frame, &of.records(), of.scope.method))
    }).saved_as("annotator-scores"),
    Figure::new("consensus", Shows::Either, &[], "Each conversation's consensus, beside the boundaries of both HMMs", |frame, of| {
        Some(consensus::strips(frame, of.analysis(), of.scope.range()))
    }).of_whole_corpus(),
    Figure::new("repeat-check", Shows::Corpus, &[Stage::RepeatCheck], "Whether half of the annotators find again what the other half found", |frame, of| {
        consensus::repeat_check(frame, of.analysis())
    }),
    Figure::new("people", Shows::Corpus, &[Stage::People], "Each annotator against the consensus of the others", |frame, of| {
        standings::people(frame, of.analysis(), &people::standings::named(of.analysis())?)
    }),
    Figure::new("density", Shows::Conversation, &[Stage::Density], "The density of marks, with its chance line and the consensus", |frame, of| {
        density::density(frame, of.analysis(), of.index(), of.sites())
    }),
    Figure::new("groups", Shows::Conversation, &[Stage::Groups], "The density and consensus of each group of the first attribute", |frame, of| {
        let attribute = of.analysis().groups()?.get(of.chosen())?;
        density::lanes(frame, of.analysis(), of.index(), curves::of_groups(of.analysis(), attribute, of.index()))
    }),
    Figure::new("conditions", Shows::Conversation, &[Stage::Consensus, Stage::Conditions], "The density and consensus for each value of the first condition", |frame, of| {
        let condition = of.analysis().conditions()?.get(of.chosen())?;
        density::lanes(frame, of.analysis(), of.index(), curves::of_conditions(of.analysis(), condition, of.index()))
    }).of_whole_corpus(),
    Figure::new("systems", Shows::Corpus, &[Stage::Systems], "Systems among the annotators", |frame, of| {
        standings::systems(frame, systems::named(of.analysis()).get(of.chosen())?)
    }),
    Figure::new("boundaries-per-method", Shows::Corpus, &[], "How many boundaries each method finds (2015, Table 2)", |frame, of| {
        Some(method_bars::method_bars(frame, &comparison::methods(of.analysis())))
    }),
    Figure::new("hazard", Shows::Corpus, &[], "The chance that a segment ends, by its length so far", |frame, of| {
        histogram::hazard(frame, of.analysis())
    }),
    Figure::new("convergence", Shows::Conversation, &[], "How EM raised each model's objective", |frame, of| {
        Some(convergence::convergence(frame, of.analysis().fits(of.index())))
    }),
    Figure::new("held-out", Shows::Corpus, &[Stage::HeldOut], "How well each method predicts annotators who were left out", |frame, of| {
        Some(held_out::scores(frame, of.analysis(), of.analysis().held_out()?, held_out::MEASURES[of.chosen()]))
    }),
    Figure::new("calibration", Shows::Corpus, &[Stage::HeldOut], "Predicted chances of a mark against left-out annotators' marks", |frame, of| {
        Some(held_out::calibration(frame, of.analysis().held_out()?, of.scope.method))
    }),
    Figure::new("stability", Shows::Corpus, &[Stage::Stability], "How the labels steady as annotators are added", |frame, of| {
        Some(stability::stability(frame, of.analysis(), of.analysis().stability()?, of.scope.method))
    }),
    Figure::new("timing", Shows::Corpus, &[Stage::People], "Who marks early or late, and who lumps or splits", |frame, of| {
        Some(timing::timing(frame, &people::habits::manners(of.analysis())))
    }),
    Figure::new("f-across-conversations", Shows::Corpus, &[Stage::Consensus], "Each annotator's F in each conversation", |frame, of| {
        Some(habits::across(frame, of.analysis(), &of.records(), of.scope.method))
    }),
    Figure::new("sensitivity", Shows::Either, &[Stage::Consensus], "Each annotator's sensitivity against their false alarms", |frame, of| {
        Some(habits::errors(frame, &of.records(), of.scope.method))
    }),
    Figure::new("segment-lengths", Shows::Either, &[], "Each annotator's mean segment length", |frame, of| {
        Some(habits::lengths(frame, &of.records(), of.scope.axis()))
    }),
    Figure::new("dominance", Shows::Corpus, &[Stage::Rankings], "How often each annotator scored above each other", |frame, of| {
        consistency::dominance(frame, of.analysis(), of.scope.method)
    }),
    Figure::new("consistency-dc", Shows::Corpus, &[Stage::Rankings, Stage::Consistency], "The observed DC beside chance", |frame, of| {
        let statistic = [Statistic::Dc, Statistic::Inconsistencies][of.chosen()];
        consistency::nulls(frame, of.analysis(), of.scope.method, statistic)
    }),
    Figure::new("consistency-i", Shows::Corpus, &[Stage::Rankings, Stage::Consistency], "The observed inconsistencies beside chance", |frame, of| {
        consistency::nulls(frame, of.analysis(), of.scope.method, Statistic::Inconsistencies)
    }),
    Figure::new("agreement", Shows::Either, &[Stage::Agreement], "Percent agreement, alpha and B (1993, Table 1)", |frame, of| {
        agreement::coefficients(frame, of.analysis(), of.scope.conversation)
    }),
    Figure::new("pairs-b", Shows::Either, &[], "Boundary similarity between each pair of annotators", |frame, of| {
        Some(agreement::pairs(frame, &pairs::Matrix::of(of.scope.conversations()), pairs::B))
    }),
    Figure::new("votes", Shows::Conversation, &[Stage::VoteTests], "Places with each number of votes, beside shuffled marks", |frame, of| {
        agreement::votes(frame, of.analysis(), of.index())
    }),
    Figure::new("reference", Shows::Either, &[Stage::Consensus], "Methods and annotators against the main reference", |frame, of| {
        let all = reference::by_reference(&of.scope);
        Some(agreement::reference(frame, of.analysis(), all.get(of.choice.unwrap_or_else(|| reference::leading(&all)))?))
    }),
    Figure::new("cue-scores", Shows::Corpus, &[Stage::Cues], "The cue segmenters beside the mean annotator (1993, Table 3)", |frame, of| {
        cues::scores(frame, of.analysis()).filter(|_| of.has_cues())
    }),
    Figure::new("cue-strengths", Shows::Corpus, &[Stage::Cues], "The cue segmenters' recall by boundary strength (1993, Table 4)", |frame, of| {
        cues::strengths(frame, of.analysis()).filter(|_| of.has_cues())
    }),
    Figure::new("pause-curve", Shows::Corpus, &[Stage::Cues], "The pause segmenter as its minimum rises", |frame, of| {
        cues::pauses(frame, of.analysis())
    }),
];

/// The figures of a zip, each as SVG and as CSV. Whatever stages they need are computed here and now.
pub fn files(
    frame: &Frame,
    analysis: &Analysis,
    method: Method,
    each_conversation: bool,
    progress: Progress,
) -> Vec<Source> {
    let stages = ALL.iter().flat_map(|figure| figure.stages).copied();
    stages.filter(|&stage| !is_skipped(analysis, stage)).for_each(|stage| analysis.compute(stage, &mut |_| ()));
    let mut files = Vec::new();
    let mut add = |folder: &str, analysis: &Analysis, conversation: Option<usize>| {
        let subject = Subject::new(Scope { analysis: analysis.clone(), method, conversation });
        for figure in ALL.iter().filter(|figure| (figure.shows == Shows::Conversation) == conversation.is_some()) {
            let Some(plot) = figure.draw(frame, &subject) else { continue };
            let stem = format!("{folder}/{}", figure.file);
            files.push(Source::new(format!("{stem}.svg"), plot.svg.into_bytes()));
            if !plot.table.is_empty() {
                files.push(Source::new(format!("{stem}.csv"), write::csv_bytes(&plot.table)));
            }
        }
    };
    for (at, condition) in analysis.each_condition().enumerate() {
        let folder = condition.condition_label().map(|label| format!("/condition-{}", folder_name(at, label)));
        add(&format!("figures{}", folder.unwrap_or_default()), &condition, None);
    }
    let conversations = if each_conversation { analysis.conversations() } else { &[] };
    for (index, conversation) in conversations.iter().enumerate() {
        add(&format!("figures/{}", folder_name(index, &conversation.name)), analysis, Some(index));
        progress((index + 1) as f64 / conversations.len() as f64);
    }
    files
}

/// The number keeps apart names that differ only in what a file's name cannot hold.
fn folder_name(position: usize, name: &str) -> String {
    let safe = name.chars().take(40).map(|letter| if letter.is_alphanumeric() { letter } else { '_' });
    format!("{}-{}", position + 1, safe.collect::<String>())
}
