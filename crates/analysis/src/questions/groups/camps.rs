//! Whether the crowd divides into two camps.

use std::collections::BTreeMap;
use std::sync::Arc;

use crowdseg_core::study::camps::{Camps, find};
use crowdseg_core::{Conversation, Corpus, Progress};
use crowdseg_formats::{Kind, Table, row};

use super::attributes::value_of;
use crate::columns::{ANNOTATOR, P, columns};
use crate::questions::{Reads, Work};
use crate::words::{list, p_value};
use crate::{Analysis, Settings, Stage};

pub type Output = Option<Camps>;

pub(in crate::questions) const STAGE: Work =
    Work { label: "Looking for camps", needs: &[Stage::Consensus], reads: Reads::Votes };

pub(in crate::questions) fn inputs(settings: &Settings) -> impl PartialEq {
    (settings.for_consensus(), settings.seed)
}

/// Copies would be a camp of their own, so only those who count towards the consensus take part.
pub(in crate::questions) fn compute(analysis: &Analysis, progress: Progress) -> Output {
    let crowd = &analysis.consensus()?.model.crowd;
    let counted = |one: &Arc<Conversation>| one.with_voters(crowd.counted(one).annotations.clone());
    let corpus = Corpus::new(analysis.conversations().iter().map(counted));
    find(&corpus, &analysis.settings().for_study(), progress)
}

/// The camps with their members' names, if they are in and there are any.
pub fn named(analysis: &Analysis) -> Option<Camps> {
    let mut camps = Option::clone(analysis.camps()?)?;
    for member in camps.members.iter_mut().flatten() {
        *member = analysis.name(member);
    }
    Some(camps)
}
pub fn table(analysis: &Analysis) -> Table {
    let header = columns(&[
        ANNOTATOR,
        ("camp", "Camp", Kind::Count),
        ("within", "Near F1 within it", Kind::Decimals(3)),
        ("across", "Across the two", Kind::Decimals(3)),
        P,
    ]);
    let mut rows = Vec::new();
    if let Some(camps) = named(analysis) {
        for (side, members) in camps.members.iter().enumerate() {
            rows.extend(members.iter().map(|name| row![&**name, side + 1, camps.within[side], camps.across, camps.p]));
        }
    }
    Table::new("camps", header, rows)
}

/// An attribute names the camps if its groups, each put in one camp, place this share of the people rightly.
const NAMING_SHARE: f64 = 0.85;

/// That there are camps, and whether an attribute names them.
pub fn finding(camps: &Camps, corpus: &Corpus) -> String {
    let [larger, smaller] = &camps.members;
    let naming = match naming_attribute(camps, corpus) {
        Some(attribute) => format!("They largely follow {attribute}."),
        None => "No attribute names them.".into(),
    };
    format!(
        "The crowd divides into two camps, of {} ({}) and of {} ({}). Near F1 is {:.2} and {:.2} within them, and {:.2} across ({}). {naming}",
        larger.len(),
        list(larger, 3),
        smaller.len(),
        list(smaller, 3),
        camps.within[0],
        camps.within[1],
        camps.across,
        p_value(camps.p)
    )
}

fn naming_attribute<'a>(camps: &Camps, corpus: &'a Corpus) -> Option<&'a str> {
    let everyone = camps.members.iter().flatten();
    let attributes = everyone.filter_map(|name| corpus.attributes.get(name)).flat_map(BTreeMap::keys);
    let names_them = |attribute: &&String| {
        let mut counts = BTreeMap::<Option<&str>, [usize; 2]>::new();
        for (side, members) in camps.members.iter().enumerate() {
            members.iter().for_each(|name| counts.entry(value_of(corpus, name, attribute)).or_default()[side] += 1);
        }
        let placed =
            |side: usize| counts.values().filter(|own| own[side] > own[1 - side]).map(|own| own[side]).sum::<usize>();
        let shares = [0, 1].map(|side| placed(side) as f64 / camps.members[side].len() as f64);
        // An attribute with a value for nearly everyone would name any camps.
        2 * counts.len() <= camps.members[1].len().max(4) && shares[0].midpoint(shares[1]) >= NAMING_SHARE
    };
    std::collections::BTreeSet::from_iter(attributes).into_iter().find(names_them).map(String::as_str)
}
