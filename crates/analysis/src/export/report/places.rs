//! The report's table of doubtful places.

use std::collections::BTreeSet;

use crowdseg_core::Votes;
use crowdseg_core::consensus::MOST_IN_SMALL_CROWD;
use html_escape::encode_text;

use super::MOST_REFERENCES;
use crate::questions::answer::queue::Queue;
use crate::questions::reference::places::{Fault, Places};
use crate::words::{context, count, grouped, percent};
use crate::{Method, Scope};

/// As many as fit on the first page. Places with a note come in besides, however many they are.
const MOST_ROWS: usize = 8;

struct Row {
    conversation: usize,
    utterance: u32,
    doubt: String,
    /// Who marked at it or near it, where the axis is time and that is known.
    nearby: Option<Votes>,
}

/// The worst of each reference's two kinds of place, turn about; then the queue; then what else the reviewer changed.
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
        let [first, last] = entry.ends();
        let name = &analysis.conversations()[entry.conversation].name;
        let is_accepted = |&site: &u32| !entry.is_of_type() && analysis.review().decision(name, site) == Some(true);
        let utterance = (first..=last).find(is_accepted).unwrap_or(entry.utterance);
        Row { conversation: entry.conversation, utterance, doubt, nearby: None }
    });
    let mut rows = Vec::from_iter(ranked.into_iter().map(|(_, row)| row).chain(of_queue));
    for (conversation, one) in analysis.conversations().iter().enumerate() {
        for (utterance, is_accepted) in analysis.review().decisions(one) {
            if analysis.accepts(conversation, scope.method, utterance) != Some(is_accepted) {
                let doubt = if is_accepted { "Added, or moved here" } else { "Removed, or moved away" };
                rows.push(Row { conversation, utterance, doubt: doubt.into(), nearby: None });
            }
        }
    }
    rows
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

    let mut summary = match (rows.len() < all, noted.is_empty()) {
        (false, _) => "All are listed.".into(),
        (true, true) => format!("The first {} are listed.", rows.len()),
        (true, false) => format!("The table has {}, among them all that have a note.", rows.len()),
    };
    let of_annotators = if analysis.has_small_crowds() { "disagreement" } else { "least sure place" };
    let references = analysis.corpus().references().into_iter().take(MOST_REFERENCES);
    let of_references =
        references.map(|name| (Queue::of_reference(analysis, name), format!("doubtful place of “{name}”")));
    for (queue, noun) in of_references.chain([(queue, of_annotators.into())]).filter(|(it, _)| !it.entries.is_empty()) {
        let settled = grouped((queue.entries.len() - queue.left()) as u64);
        summary += &format!(" We settled {settled} of the {}.", count(queue.entries.len(), &noun));
    }
    let cells = Vec::from_iter(rows.iter().map(|row| cells(scope, row)));
    let headings = ["Place", "Doubt", "Marked by", "Words around it", "Decision", "Our note"];
    let filled = Vec::from_iter((0..headings.len()).filter(|&at| cells.iter().any(|row| !row[at].is_empty())));
    let mut html = format!("<p>{}</p>\n<table>\n<thead><tr>", encode_text(&summary));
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
        format!("{}, {}", conversation.name, analysis.axis_of(conversation).place(row.utterance)),
        row.doubt.clone(),
        votes,
        context(conversation, row.utterance).unwrap_or_default(),
        decided.join(", "),
        review.note(&conversation.name, row.utterance).unwrap_or_default().into(),
    ]
}
