//! Tiers whose annotations each belong to one utterance, and so are codes and not segments.

use std::collections::BTreeMap;

use crowdseg_core::{Annotation, Utterance, count_distinct};

use super::Tier;
use crate::read::part::Span;
use crate::read::words;

/// Finds the utterance that an annotation hangs from, which has its very times.
pub(crate) struct Index(BTreeMap<[u64; 2], u32>);

impl Index {
    pub(crate) fn of(transcript: &[Utterance]) -> Self {
        let times = |said: &Utterance| [said.start, said.end].map(|time| time.unwrap_or_default().to_bits());
        Self(transcript.iter().map(times).zip(0..).collect())
    }

    fn position(&self, span: &Span) -> Option<u32> {
        self.0.get(&[span.start.to_bits(), span.end.to_bits()]).copied()
    }
}

/// The labels in one annotator's tiers, if those hold codes.
pub(crate) fn labels(tiers: &[&Tier], index: &Index, length: u32) -> Option<Annotation> {
    let spans = tiers.iter().flat_map(|tier| &tier.spans);
    let codes: BTreeMap<u32, &str> =
        spans.map(|span| Some((index.position(span)?, &*span.text))).collect::<Option<_>>()?;
    let filled = || codes.iter().filter(|(_, code)| !code.is_empty()).map(|(&position, &code)| (position, code));
    let is_everywhere = filled().count() * 10 >= length as usize * 9;
    let is_stated = tiers.iter().any(|tier| words::stated_role(&tier.name).is_some());
    let is_coded = is_everywhere || tiers.iter().all(|tier| tier.is_dependent || tier.is_ticks());
    if is_stated || !is_coded || filled().next().is_none() {
        return None;
    }
    let kinds = count_distinct(filled().map(|(_, code)| code));
    let is_short = |code: &str| code.split([' ', '_', '-']).count() <= 2;
    let are_verdicts = kinds <= 3 && filled().all(|(_, code)| is_short(code) && words::polarity(code).is_some());
    let mark = |(position, code): (u32, &str)| match words::suggests_starts(code) {
        true => position.checked_sub(1),
        false => Some(position),
    };
    let marks: Vec<u32> = match () {
        _ if are_verdicts => {
            filled().filter(|(_, code)| words::polarity(code) == Some(true)).filter_map(mark).collect()
        }
        _ if kinds == 1 && !is_everywhere => filled().filter_map(mark).collect(),
        _ => return Some(topics(&Vec::from_iter(filled()), length)),
    };
    Some(Annotation::complete("", length, marks))
}

/// A topic lasts until another is named.
fn topics(codes: &[(u32, &str)], length: u32) -> Annotation {
    let starts: Vec<(u32, &str)> = codes.chunk_by(|a, b| a.1 == b.1).map(|run| run[0]).collect();
    let mut annotation =
        Annotation::complete("", length, starts.iter().filter_map(|(position, _)| position.checked_sub(1)));
    annotation.descriptions = starts.into_iter().map(|(position, code)| (position, super::description(code))).collect();
    annotation
}
