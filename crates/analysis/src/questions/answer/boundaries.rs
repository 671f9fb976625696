//! The answer as a table.

use crowdseg_formats::{Kind, Table, row};

use super::consensus::{DETAILS, detail_cells};
use crate::columns::{
    CONVERSATION, DECISION, JUDGED, METHOD, NOTE, SECONDS, TEXT, UTTERANCE, VOTES, columns, of_sites,
};
use crate::{Method, Scope};

/// A row for each boundary of the answer. Any other site with a decision or a note has one too, with `boundary` 0.
pub fn table(scope: &Scope) -> Table {
    let Scope { ref analysis, method, .. } = *scope;
    let listed = |index: usize| {
        let mut sites = analysis.adjudicated(index, method).unwrap_or_default().into_owned();
        sites.extend(analysis.review().rulings(&analysis.conversations()[index]).map(|(site, _)| site));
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
        TEXT,
    ]);
    if method == Method::Consensus {
        all.extend(columns(&DETAILS));
    }
    let is_timed = analysis.axis().has_time();
    all.extend(columns(&[(SECONDS.0, "At, s", SECONDS.2)]).into_iter().filter(|_| is_timed));
    of_sites("boundaries", all, scope, listed, move |analysis, index, site| {
        let conversation = &analysis.conversations()[index];
        let votes = analysis.votes(index)[site as usize];
        let decision = analysis.review().decision(&conversation.name, site);
        let mut row = row![
            &*conversation.name,
            site + 1,
            method.name(),
            decision.or(analysis.accepts(index, method, site)),
            analysis.probability(index, method, site),
            votes.marks,
            votes.judged,
            decision,
            analysis.review().note(&conversation.name, site),
            conversation.transcript.get(site as usize).map(|utterance| &*utterance.text),
        ];
        if method == Method::Consensus {
            row.extend(detail_cells(analysis, index, site));
        }
        row.extend(is_timed.then(|| analysis.seconds(index, method, site).into()));
        row
    })
}
