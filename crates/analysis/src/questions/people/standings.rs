//! Each annotator against the consensus of the others, and who deserves a second look.

use crowdseg_core::Progress;
use crowdseg_core::names::natural_order;
use crowdseg_core::study::index::Index;
use crowdseg_core::study::screening::{Flag, Standing, screen};
use crowdseg_formats::{Cell, Kind, Table, row};

use crate::columns::{ANNOTATOR, CONVERSATION, HIGH, LOW, P, columns, in_groups};
use crate::project::exclusion::flag_name;
use crate::questions::{Reads, Work};
use crate::words::{self, count, grouped, list};
use crate::{Analysis, Settings, Stage};

pub type Output = Vec<Standing>;

pub(in crate::questions) const STAGE: Work = Work {
    label: "Scoring each annotator against the others",
    needs: &[Stage::Consensus, Stage::Others],
    reads: Reads::Study,
};

pub(in crate::questions) fn inputs(settings: &Settings) -> impl PartialEq {
    settings.for_consensus()
}

pub(in crate::questions) fn compute(analysis: &Analysis, progress: Progress) -> Output {
    let Some((others, consensus)) = analysis.others().zip(analysis.consensus()) else { return Vec::new() };
    screen(analysis.corpus(), others, &consensus.model.crowd, analysis.settings().nearness(), progress)
}

/// The standings with names on them, in their natural order, condition by condition.
pub fn named(analysis: &Analysis) -> Option<Vec<Standing>> {
    let mut all = Vec::new();
    for condition in analysis.each_condition() {
        let mut standings = condition.people()?.to_vec();
        for Standing { name, account, .. } in &mut standings {
            *name = analysis.name(name);
            account.copy_of = account.copy_of.as_ref().map(|original| analysis.name(original));
        }
        standings.sort_by(|a, b| natural_order(&a.name, &b.name));
        all.extend(standings);
    }
    Some(all)
}

pub fn table(analysis: &Analysis) -> Table {
    let header = columns(&[
        ANNOTATOR,
        ("conversations", "Conversations", Kind::Count),
        ("marks", "Marks", Kind::Count),
        ("usual_marks", "Marks of a typical annotator", Kind::Decimals(0)),
        ("near_f", "Near F1", Kind::Decimals(2)),
        LOW,
        HIGH,
        ("chance", "By chance", Kind::Decimals(2)),
        P,
        ("index", "Agreement index", Kind::Decimals(2)),
        ("early", "Early", Kind::Count),
        ("exact", "Exact", Kind::Count),
        ("late", "Late", Kind::Count),
        ("flags", "Flags", Kind::Text),
        ("copy_of", "Copy of", Kind::Text),
        ("why", "Second look", Kind::Text),
        ("weight", "Weight", Kind::Decimals(2)),
        ("lag", "Lag", Kind::Count),
    ]);
    let standings = named(analysis).unwrap_or_default();
    let rows = standings.iter().map(|one| {
        let flags = Vec::from_iter(one.flags.iter().map(|&flag| flag_name(flag))).join(" ");
        let why = reasons(one);
        row![
            &*one.name,
            one.conversations,
            one.marks,
            one.usual_marks,
            one.score.map(|score| score.value),
            one.score.and_then(|score| score.low()),
            one.score.and_then(|score| score.high()),
            one.chance,
            one.account.p,
            one.index(),
            one.timing.early,
            one.timing.exact,
            one.timing.late,
            unless_empty(flags),
            one.account.copy_of.as_deref(),
            unless_empty(why),
            one.account.weight,
            one.lag_seconds.unwrap_or(one.account.lag.into())
        ]
    });
    Table::new("people", header, rows.collect())
}

fn unless_empty(text: String) -> Cell {
    if text.is_empty() { Cell::Empty } else { Cell::Text(text) }
}

pub(crate) fn index_table(analysis: &Analysis) -> Table {
    let conversations = analysis.conversations().to_vec();
    let indices: Vec<Index> = conversations.iter().map(|conversation| Index::new(conversation)).collect();
    let sizes = analysis.conversations().iter().map(|conversation| conversation.annotations.len());
    let header = columns(&[CONVERSATION, ANNOTATOR, ("index", "Agreement index", Kind::Decimals(3))]);
    in_groups("agreement_index", header, sizes, move |index, annotator| {
        let conversation = &conversations[index];
        let annotation = &conversation.annotations[annotator];
        row![&*conversation.name, &*annotation.annotator, indices[index].of(annotation)]
    })
}

/// Why someone deserves a second look; empty if they do not.
pub fn reasons(standing: &Standing) -> String {
    let Standing { marks, judged, usual_marks, .. } = *standing;
    let reason = |flag: &Flag| match flag {
        Flag::Chance => "no better than chance".into(),
        Flag::Silent => format!("marked very little: {}, where {usual_marks:.0} are usual", count(marks, "mark")),
        Flag::Most => format!("marks most places: {} of {}", words::grouped(marks), words::grouped(judged)),
        Flag::Off => {
            let lag = standing.account.lag;
            let size = standing.lag_seconds.map_or(count(lag.abs(), "place"), |seconds| format!("{} s", seconds.abs()));
            format!("steadily {}, by {size}", if lag < 0 { "early" } else { "late" })
        }
        Flag::Copy => format!("a near copy of {}", standing.account.copy_of.as_deref().unwrap_or_default()),
    };
    Vec::from_iter(standing.flags.iter().map(reason)).join("; ")
}

const MOST_NAMED: usize = 4;

/// Who has the lowest score in one condition, beside the middle one. `None` if nobody has a score.
pub fn lowest(all: &[Standing]) -> Option<String> {
    let mut scored = Vec::from_iter(all.iter().filter_map(|one| Some((one.score?.value, &one.name))));
    scored.sort_by(|a, b| a.0.total_cmp(&b.0));
    let lowest = scored.first()?.0;
    let names = Vec::from_iter(scored.iter().filter(|one| one.0 == lowest).map(|one| one.1));
    if scored.len() == 2 {
        let highest = scored[1].0;
        let scores = if highest - lowest < 0.005 {
            format!("both score {lowest:.2}")
        } else {
            format!("they score {lowest:.2} and {highest:.2}")
        };
        return Some(format!(
            "Two annotators can only be scored against each other, so neither can be called worse: {scores} out of 1."
        ));
    } else if names.len() == scored.len() {
        return Some(format!("Every annotator who could be scored has {lowest:.2} out of 1."));
    }
    let median = scored[(scored.len() - 1) / 2].0.midpoint(scored[scored.len() / 2].0);
    let verb = if names.len() == 1 { "has" } else { "have" };
    let who = words::capitalised(&words::annotators(&names, 3));
    let caveat = match all.iter().find(|one| names == [&one.name]) {
        Some(one) if one.flags.is_empty() && !one.beats_chance() => {
            format!(", but with {} that may be bad luck", count(one.marks, "mark"))
        }
        _ => String::new(),
    };
    Some(format!("{who} {verb} the lowest score, {lowest:.2} out of 1{caveat}. The median is {median:.2}."))
}

/// The lowest score, and how many deserve a second look.
pub fn in_brief(all: &[Standing]) -> String {
    match lowest(all) {
        Some(lowest) => format!("{lowest} {}", how_many_flagged(all)),
        None => second_look(all),
    }
}

fn how_many_flagged(all: &[Standing]) -> String {
    let everyone = count(all.len(), "annotator");
    match all.iter().filter(|one| !one.flags.is_empty()).count() as u64 {
        0 => "Nobody stands out for a second look.".into(),
        1 => format!("Of the {everyone}, 1 deserves a second look."),
        flagged => format!("Of the {everyone}, {} deserve a second look.", grouped(flagged)),
    }
}

/// Who, if anyone, is flagged in one condition, and how many are shown to beat chance.
pub fn second_look(all: &[Standing]) -> String {
    if all.iter().all(|one| one.score.is_none()) {
        return "Nobody can be scored against the others: that takes two annotators on the same places, and a mark."
            .into();
    }
    let kinds = [
        (Flag::Chance, "no better than chance"),
        (Flag::Silent, "marking very little"),
        (Flag::Most, "marking most places"),
        (Flag::Off, "steadily early or late"),
        (Flag::Copy, "a near copy of another"),
    ];
    let kind = |(flag, words): (Flag, &str)| {
        let names = Vec::from_iter(all.iter().filter(|one| one.flags.contains(&flag)).map(|one| &one.name));
        (!names.is_empty()).then(|| format!("{}: {}.", words::capitalised(words), list(&names, MOST_NAMED)))
    };
    let flagged = all.iter().filter(|one| !one.flags.is_empty()).count();
    let opening =
        Vec::from_iter([how_many_flagged(all)].into_iter().chain(kinds.into_iter().filter_map(kind))).join(" ");
    let unproven = all.iter().filter(|one| one.flags.is_empty() && !one.beats_chance()).count();
    let rest = match unproven {
        0 if flagged == 0 => " All agree with the others better than chance.".into(),
        0 => String::new(),
        _ => format!(
            " For {}{}, there are too few marks to show that they agree with the others better than chance.",
            grouped(unproven as u64),
            if flagged == 0 { " of them" } else { " more" }
        ),
    };
    opening + &rest
}
