//! Running text cut into utterances, and stretches of its characters as labels on those.

use crowdseg_core::{Annotation, Utterance};

use super::spoken::spoken;
use crate::read::parsed::ParsedFile;
use crate::read::part::Region;
use crate::read::words;
use crate::{Note, Refusal, limits, sentences};

/// A text's utterances, with the offset at which each starts and the one at which the last ends.
pub(crate) struct Units {
    pub transcript: Vec<Utterance>,
    pub offsets: Vec<usize>,
}

/// Where each of the pieces that hold anything starts, and where the last ends, by one way of counting.
pub(crate) fn offsets<'a>(pieces: impl Iterator<Item = &'a str>, size: fn(&str) -> usize) -> Vec<usize> {
    let mut offsets = Vec::new();
    let mut offset = 0;
    for piece in pieces {
        offsets.extend((!piece.trim().is_empty()).then_some(offset));
        offset += size(piece);
    }
    offsets.push(offset);
    offsets
}

pub(crate) fn characters(text: &str) -> usize {
    text.chars().count()
}

/// The index of the offset that is nearest.
fn nearest(offsets: &[usize], offset: usize) -> usize {
    let after = offsets.partition_point(|&edge| edge <= offset).clamp(1, offsets.len() - 1);
    if offset.abs_diff(offsets[after - 1]) <= offset.abs_diff(offsets[after]) { after - 1 } else { after }
}

impl Units {
    /// Cuts at line breaks, else at the ends of sentences. `edges` are those of the spans that will be laid over it.
    pub(crate) fn of(text: &str, edges: &[usize], parsed: &mut ParsedFile) -> Result<Self, Refusal> {
        let has_lines = text.trim().contains('\n');
        let most = limits::UTTERANCES as usize;
        let pieces: Vec<&str> = match has_lines {
            true => text.split_inclusive('\n').take(2 * most + 1).collect(),
            false => sentences(text).take(most + 1).collect(),
        };
        limits::check(pieces.len(), 2 * most, "lines in a text")?;
        // Tools count code points or UTF-16 units, and may have seen other line ends: the count that fits best is meant.
        let counts: [fn(&str) -> usize; 3] =
            [characters, |text| text.encode_utf16().count(), |text| text.chars().filter(|&one| one != '\r').count()];
        let miss = |offsets: &[usize], edge: usize| edge.abs_diff(offsets[nearest(offsets, edge)]).saturating_sub(1);
        let all = counts.into_iter().map(|size| offsets(pieces.iter().copied(), size));
        let offsets =
            all.min_by_key(|offsets| edges.iter().map(|&edge| miss(offsets, edge)).sum::<usize>()).unwrap_or_default();
        let within = edges.iter().filter(|&&edge| miss(&offsets, edge) > 2).count();
        if offsets.len() == 2 && within > 0 {
            let found = "the text has no line breaks or full stops, so it cannot be cut into units";
            return Err(Refusal::new(found, "Put each sentence or other unit on a line of its own."));
        } else if !has_lines {
            parsed.note(Note::new("the text has no line breaks, so it was cut into sentences"));
        }
        if within > 0 {
            parsed.note(
                Note::counted(within, "edge of a span", "was moved from inside a line or sentence to its nearer end")
                    .caution(),
            );
        }
        let lines = pieces.iter().map(|piece| piece.trim()).filter(|piece| !piece.is_empty());
        Ok(Self { transcript: spoken(lines, parsed)?, offsets })
    }
}

pub(crate) fn misfit(region: &Region, limit: usize) -> Refusal {
    let found = format!("a span from {} to {} does not fit a text that ends at {limit}", region.start, region.end);
    Refusal::new(found, "Check that the text is the one that was annotated.")
}

/// The labels that stretches of characters give to the utterances that start at `offsets`.
pub(crate) fn annotation(regions: &[Region], offsets: &[usize]) -> Result<Annotation, Refusal> {
    let length = offsets.len() - 1;
    let limit = offsets[offsets.len() - 1];
    let placed = |region: &Region| {
        if region.start > region.end || region.end > limit + limit / 50 {
            return Err(misfit(region, limit));
        }
        let start = nearest(offsets, region.start);
        let end = nearest(offsets, region.end);
        let within = offsets.partition_point(|&edge| edge <= (region.start + region.end) / 2).clamp(1, length) - 1;
        let (start, end) = if start < end { (start, end - 1) } else { (within, within) };
        Ok(Region { start, end, ..region.clone() })
    };
    Ok(over_units(&regions.iter().map(placed).collect::<Result<Vec<_>, _>>()?, length))
}

/// Labels from stretches of utterances, first to last. Each is a segment, unless its label says that it is an edge.
pub(crate) fn over_units(regions: &[Region], length: usize) -> Annotation {
    let mut marks = Vec::new();
    for Region { start, end, label, .. } in regions {
        let is_start = start == end && words::mentions(label, "start new begin");
        let is_end = start == end && !is_start && words::mentions(label, "boundary end break");
        marks.extend((*start as u32).checked_sub(1).filter(|_| !is_end));
        marks.extend((!is_start).then_some(*end as u32));
    }
    let mut annotation = Annotation::complete("", length as u32, marks);
    let described = regions.iter().filter(|region| !region.description.is_empty());
    annotation.descriptions.extend(described.map(|region| (region.end as u32, region.description.clone())));
    annotation
}
