//! The answer: where one method puts the boundaries.

use std::sync::Arc;

use crowdseg_formats::{Kind, Table, row};

use super::consensus::{DETAILS, detail_cells};
use crate::columns::{CONVERSATION, DECISION, JUDGED, METHOD, NOTE, UTTERANCE, VOTES, columns, in_groups};
use crate::{Method, Scope};

/// A row for each site that the method accepts or a person decided on. `boundary` is the method's label alone.
pub fn table(scope: &Scope) -> Table {
    let Scope { analysis, method, .. } = scope.clone();
    let first = scope.range().start;
    let listed = |(index, conversation): (usize, &Arc<_>)| {
        let mut sites = analysis.boundaries(index, method).unwrap_or_default().to_vec();
        sites.extend(analysis.review().decisions(conversation).map(|(site, _)| site));
        sites.sort();
        sites.dedup();
        sites
    };
    let sites: Vec<Vec<u32>> = scope.range().zip(scope.conversations()).map(listed).collect();
    let mut all = columns(&[
        CONVERSATION,
        UTTERANCE,
        METHOD,
        ("boundary", "Boundary", Kind::YesNo),
        ("probability", "Probability", Kind::Decimals(2)),
        VOTES,
        JUDGED,
        DECISION,
        NOTE,
        ("text", "Last utterance", Kind::Text),
    ]);
    if method == Method::Consensus {
        all.extend(columns(&DETAILS));
    }
    let sizes = sites.iter().map(Vec::len).collect::<Vec<_>>();
    in_groups("boundaries", all, sizes, move |group, position| {
        let index = first + group;
        let conversation = &analysis.conversations()[index];
        let site = sites[group][position];
        let votes = analysis.votes(index)[site as usize];
        let mut row = row![
            &*conversation.name,
            site + 1,
            method.name(),
            analysis.accepts(index, method, site),
            analysis.probability(index, method, site),
            votes.marks,
            votes.judged,
            analysis.review().decision(&conversation.name, site),
            analysis.review().note(&conversation.name, site),
            conversation.transcript.get(site as usize).map(|utterance| &*utterance.text),
        ];
        if method == Method::Consensus {
            row.extend(detail_cells(analysis.consensus_on(index).and_then(|sites| sites.boundary_at(site))));
        }
        row
    })
}
