//! Votes, posteriors and labels, site by site.

use crowdseg_core::{Annotation, Votes};
use crowdseg_formats::{Cell, Column, Kind, Table, row};

use crate::ascending::sites_where;
use crate::columns::{
    CONVERSATION, DECISION, JUDGED, NOTE, Spec, UTTERANCE, VOTES, always_with_seconds, columns, in_groups, of_sites,
};
use crate::words::list;
use crate::{Analysis, Method, Scope};

const MOST_NAMES: usize = 12;

pub fn table(analysis: &Analysis) -> Table {
    let sizes = analysis.conversations().iter().map(|conversation| conversation.sites() as usize);
    let shared = analysis.clone();
    let table = in_groups("sites", columns(&COLUMNS), sizes, move |index, site| cells(&shared, index, site as u32));
    always_with_seconds(table, analysis)
}

/// The sites of a conversation that anyone marked, any method accepted or a person decided or wrote on, ascending.
fn candidate_sites(analysis: &Analysis, index: usize) -> Vec<u32> {
    let mut wanted: Vec<bool> = analysis.votes(index).iter().map(|votes| votes.marks > 0).collect();
    let accepted = Method::ALL.iter().filter_map(|&method| analysis.boundaries(index, method)).flatten().copied();
    let ruled = analysis.review().rulings(&analysis.conversations()[index]).map(|(site, _)| site);
    accepted.chain(ruled).for_each(|site| wanted[site as usize] = true);
    sites_where(wanted, |is_wanted| is_wanted)
}

/// The candidate sites, with who marked them.
pub fn candidates(scope: &Scope) -> Table {
    const AFTER_VOTES: usize = 4;
    let sites = |index| candidate_sites(&scope.analysis, index);
    let mut columns = columns(&COLUMNS);
    columns.insert(AFTER_VOTES, Column::new("marked_by", "Marked by", Kind::Text));
    of_sites("candidates", columns, scope, sites, |analysis, index, site| {
        let names = Markers::at(site, &analysis.conversations()[index].annotations).names;
        let mut row = cells(analysis, index, site);
        let names = if names.len() > MOST_NAMES { list(&names, MOST_NAMES) } else { names.join(", ") };
        row.insert(AFTER_VOTES, names.into());
        row
    })
}

const COLUMNS: [Spec; 16] = [
    CONVERSATION,
    UTTERANCE,
    VOTES,
    JUDGED,
    ("tie", "Tie", Kind::YesNo),
    ("majority", "Majority", Kind::YesNo),
    ("dawid_skene", "Dawid-Skene", Kind::Decimals(2)),
    ("dcd_hmm", "DCD HMM", Kind::Decimals(2)),
    ("id_hmm", "ID HMM", Kind::Decimals(2)),
    ("final", "Both HMMs", Kind::YesNo),
    ("graded", "Chance of a mark", Kind::Decimals(2)),
    ("graded_boundary", "Chance of a true boundary", Kind::Decimals(2)),
    ("consensus", "Consensus", Kind::YesNo),
    ("repeat", "Chance of being found again", Kind::Decimals(2)),
    DECISION,
    NOTE,
];

fn cells(analysis: &Analysis, index: usize, site: u32) -> Vec<Cell> {
    let name = &*analysis.conversations()[index].name;
    let votes = analysis.votes(index)[site as usize];
    let accepts = |method| analysis.accepts(index, method, site);
    let probability = |method| analysis.probability(index, method, site);
    let consensus = analysis.consensus_on(index);
    row![
        name,
        site + 1,
        votes.marks,
        votes.judged,
        votes.is_tie(),
        accepts(Method::Majority),
        probability(Method::DawidSkene),
        probability(Method::DcdHmm),
        probability(Method::IdHmm),
        accepts(Method::Final),
        consensus.map(|sites| sites.graded[site as usize]),
        consensus.map(|sites| sites.graded_boundary[site as usize]),
        accepts(Method::Consensus),
        probability(Method::Consensus),
        analysis.review().decision(name, site),
        analysis.review().note(name, site),
    ]
}

/// What some annotators made of one site.
pub struct Markers<'a> {
    /// Those who marked it.
    pub names: Vec<&'a str>,
    pub votes: Votes,
}

impl<'a> Markers<'a> {
    /// Those among `annotations`.
    pub fn at(site: u32, annotations: impl IntoIterator<Item = &'a Annotation>) -> Self {
        let mut markers = Self { names: Vec::new(), votes: Votes::default() };
        for annotation in annotations {
            let Some(marked) = annotation.label(site) else { continue };
            markers.votes.judged += 1;
            markers.votes.marks += u32::from(marked);
            markers.names.extend(marked.then_some(annotation.annotator.as_str()));
        }
        markers
    }
}
