//! What the cue segmenters propose, and why (1993, Figures 2 to 5).

use crowdseg_core::NounPhrase;
use crowdseg_core::cues::{Clause, CueList, Link, Segmenter, clauses, pause_before};
use crowdseg_formats::{Kind, Table, row};

use crate::Analysis;
use crate::columns::{CONVERSATION, UTTERANCE, VOTES, columns, in_groups};

pub fn table(analysis: &Analysis) -> Table {
    let mut header = columns(&[CONVERSATION, UTTERANCE, VOTES]);
    header.extend(columns(&Segmenter::EVERY.map(|segmenter| (segmenter.name(), segmenter.title(), Kind::YesNo))));
    header.extend(columns(&[("cue_word", "Cue word", Kind::Text), ("pause_length", "Pause (s)", Kind::Decimals(2))]));
    let shared = analysis.clone();
    let list = CueList::parse(&analysis.settings().cue_words);
    let sizes = analysis.conversations().iter().map(|conversation| conversation.sites() as usize);
    in_groups("cues", header, sizes, move |index, site| {
        let conversation = &shared.conversations()[index];
        let proposed = |segmenter| shared.cues()?.proposals[index].at(segmenter, site as u32);
        let word = conversation.transcript.get(site + 1).and_then(|next| list.opening(&next.text));
        let mut row = row![&*conversation.name, site + 1, shared.votes(index)[site].marks];
        row.extend(Segmenter::EVERY.map(|segmenter| proposed(segmenter).into()));
        row.extend(row![word, pause_before(&conversation.transcript, site + 1)]);
        row
    })
}

/// Why a clause continues its segment or opens one.
pub fn reason(clause: &Clause) -> String {
    let quoted =
        |phrase: &NounPhrase| format!("“{}”", if phrase.text.is_empty() { &phrase.referent } else { &phrase.text });
    match clause.link {
        Link::First => "the first clause".into(),
        Link::Coreference(phrase) => format!("{} refers to something in the clause before", quoted(phrase)),
        Link::Inference(phrase, source) => {
            format!("{} can be inferred from “{source}” in the clause before", quoted(phrase))
        }
        Link::Pronoun(phrase) => format!("{} is a pronoun for something in this segment", quoted(phrase)),
        Link::None => {
            let phrases: Vec<_> =
                clause.phrases.iter().filter(|phrase| !phrase.referent.is_empty()).map(quoted).collect();
            match phrases.is_empty() {
                true => "the clause has no referential noun phrase".into(),
                false => format!("no link back from {}", phrases.join(" or ")),
            }
        }
    }
}

pub(crate) fn clause_links(analysis: &Analysis) -> Table {
    let rows = analysis.conversations().iter().flat_map(|conversation| {
        clauses(conversation).into_iter().map(|clause| {
            let link = match clause.link {
                Link::First => "first",
                Link::Coreference(_) => "coreference",
                Link::Inference(..) => "inference",
                Link::Pronoun(_) => "pronoun",
                Link::None => "none",
            };
            let name = &*clause.phrases[0].clause;
            let boundary = clause.boundary.map(|site| site + 1);
            row![&*conversation.name, name, clause.utterance + 1, link, boundary, reason(&clause)]
        })
    });
    let header = columns(&[
        CONVERSATION,
        ("clause", "Clause", Kind::Text),
        ("utterance", "Starts in utterance", UTTERANCE.2),
        ("link", "Link", Kind::Text),
        ("boundary", "Boundary after utterance", Kind::Count),
        ("reason", "Reason", Kind::Text),
    ]);
    Table::new("clauses", header, rows.collect())
}
