//! The report's table of doubtful places.

use std::collections::BTreeSet;

use crowdseg_core::Votes;
use crowdseg_core::consensus::MOST_IN_SMALL_CROWD;
use html_escape::encode_text;

use crate::questions::answer::queue::Queue;
use crate::questions::reference::places::{Fault, Places};
use crate::words::{context, count, grouped, percent};
use crate::{Axis, Method, Scope};

/// As many as fit on the first page. Places with a note come in besides, however many they are.
const MOST_ROWS: usize = 8;

struct Row {
    conversation: usize,
    utterance: u32,
    doubt: String,
    /// Who marked at it or near it, where the axis is time and that is known.
    nearby: Option<Votes>,
}

/// The worst of each reference's two kinds of place, turn about; or without a reference, the queue.
fn doubtful(scope: &Scope, queue: &Queue) -> Vec<Row> {
    let analysis = &scope.analysis;
    let references = analysis.corpus().references();
    let mut ranked = Vec::new();
    for &name in &references {
        let whose = if references.len() == 1 { "the reference".into() } else { format!("“{name}”") };
        for alike in Places::of(analysis, name).doubtful.chunk_by(|a, b| a.fault == b.fault) {
            for (rank, place) in alike.iter().enumerate() {
                let doubt = match place.fault {
                    Fault::Unsupported => format!("Unsupported in {whose}"),
                    Fault::Missed => format!("Missed by {whose}"),
                };
                let conversation = &analysis.conversations()[place.conversation];
                let nearby = conversation.timeline.map(|_| place.support(conversation));
                ranked.push((rank, Row { conversation: place.conversation, utterance: place.site, doubt, nearby }));
            }
        }
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    let of_queue = queue.entries.iter().map(|entry| {
        let is_small = analysis.conversations()[entry.conversation].annotations.len() <= MOST_IN_SMALL_CROWD;
        let doubt = match (entry.is_of_type(), is_small) {
            (true, _) => format!("Type ({})", entry.given),
            (false, true) => "Annotators differ".into(),
            (false, false) => {
                let repeat = analysis.probability(entry.conversation, Method::Consensus, entry.utterance);
                format!("A new study finds it: {}", percent(repeat.unwrap_or_default()))
            }
        };
        Row { conversation: entry.conversation, utterance: entry.utterance, doubt, nearby: None }
    });
    ranked.into_iter().map(|(_, row)| row).chain(of_queue).collect()
}

pub(super) fn table(scope: &Scope) -> String {
    let analysis = &scope.analysis;
    let queue = Queue::of_annotators(scope);
    let mut noted = BTreeSet::new();
    for (index, conversation) in analysis.conversations().iter().enumerate() {
        let with_notes = analysis.review().rulings(conversation).filter(|(_, ruling)| !ruling.note.is_empty());
        noted.extend(with_notes.map(|(site, _)| (index, site)));
    }
    // The two worst places are there however many have notes.
    let mut room = MOST_ROWS.saturating_sub(noted.len()).max(2);
    let mut listed = BTreeSet::new();
    let mut rows = doubtful(scope, &queue);
    rows.extend(noted.iter().map(|&(conversation, utterance)| Row {
        conversation,
        utterance,
        doubt: "Noted".into(),
        nearby: None,
    }));
    rows.retain(|row| listed.insert((row.conversation, row.utterance)));
    let all = rows.len();
    rows.retain(|row| {
        if noted.contains(&(row.conversation, row.utterance)) {
            return true;
        }
        let has_room = room > 0;
        room = room.saturating_sub(1);
        has_room
    });
    if rows.is_empty() {
        return "<p>No place is in doubt.</p>\n".into();
    }

    let with_notes = if noted.is_empty() { "" } else { ", with every one that has a note" };
    let mut summary = format!("This lists {} of {}{with_notes}.", rows.len(), count(all, "doubtful place"));
    if !queue.entries.is_empty() {
        let noun = if analysis.has_small_crowds() { "disagreement" } else { "least sure place" };
        let settled = grouped((queue.entries.len() - queue.left()) as u64);
        summary += &format!(" The reviewer settled {settled} of the {}.", count(queue.entries.len(), noun));
    }
    let cells = Vec::from_iter(rows.iter().map(|row| cells(scope, row)));
    let headings = ["Place", "Doubt", "Marked by", "Words around it", "Decision", "Reviewer's note"];
    let filled = Vec::from_iter((0..headings.len()).filter(|&at| cells.iter().any(|row| !row[at].is_empty())));
    let mut html = format!("<p>{summary}</p>\n<table>\n<thead><tr>");
    html.extend(filled.iter().map(|&at| format!("<th>{}</th>", headings[at])));
    html += "</tr></thead>\n";
    for row in &cells {
        let row = String::from_iter(filled.iter().map(|&at| format!("<td>{}</td>", encode_text(&row[at]))));
        html += &format!("<tr>{row}</tr>\n");
    }
    html + "</table>\n"
}

fn cells(scope: &Scope, row: &Row) -> [String; 6] {
    let analysis = &scope.analysis;
    let conversation = &analysis.conversations()[row.conversation];
    let review = analysis.review();
    let here = analysis.votes(row.conversation).get(row.utterance as usize);
    let votes = match (row.nearby, here) {
        (Some(nearby), _) => format!("{} of {} nearby", nearby.marks, nearby.judged),
        (None, Some(here)) if conversation.timeline.is_some() => {
            format!("{} of {} in its bin", here.marks, here.judged)
        }
        (None, Some(here)) => format!("{} of {}", here.marks, here.judged),
        (None, None) => String::new(),
    };
    let mut decided = Vec::new();
    decided
        .extend(review.decision(&conversation.name, row.utterance).map(|is| if is { "Accepted" } else { "Rejected" }));
    let segments = analysis.segments(row.conversation, scope.method);
    decided.extend(segments.iter().find(|segment| segment.last() == row.utterance).and_then(|segment| segment.chosen));
    [
        format!("{}, {}", conversation.name, Axis::of(conversation).place(row.utterance)),
        row.doubt.clone(),
        votes,
        context(conversation, row.utterance).unwrap_or_default(),
        decided.join(", "),
        review.note(&conversation.name, row.utterance).unwrap_or_default().into(),
    ]
}
