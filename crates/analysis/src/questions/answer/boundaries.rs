//! The answer: where one method puts the boundaries.

use crowdseg_formats::{Kind, Table, row};

use super::consensus::{DETAILS, detail_cells};
use crate::columns::{CONVERSATION, DECISION, JUDGED, METHOD, NOTE, UTTERANCE, VOTES, columns, of_sites};
use crate::{Method, Scope};

/// A row for each site that the method accepts or a person decided on. `boundary` is the method's label alone.
pub fn table(scope: &Scope) -> Table {
    let Scope { ref analysis, method, .. } = *scope;
    let listed = |index: usize| {
        let mut sites = analysis.boundaries(index, method).unwrap_or_default().to_vec();
        sites.extend(analysis.review().decisions(&analysis.conversations()[index]).map(|(site, _)| site));
        sites.sort();
        sites.dedup();
        sites
    };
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
    of_sites("boundaries", all, scope, listed, move |analysis, index, site| {
        let conversation = &analysis.conversations()[index];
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
            row.extend(detail_cells(analysis, index, site));
        }
        row
    })
}
