//! Descriptions and types, from the places where a file gives them to the segments that those lie in.

use crowdseg_core::Annotation;

/// What stands between the descriptions of one segment.
pub(super) const JOINT: &str = "; ";

/// Each text with the position of its utterance or bin.
#[derive(Default)]
pub(super) struct Words<'a> {
    descriptions: Vec<(u32, &'a str)>,
    types: Vec<(u32, &'a str)>,
}

impl<'a> Words<'a> {
    pub(super) fn add(&mut self, position: u32, description: &'a str, segment_type: &'a str) {
        self.descriptions.extend((!description.is_empty()).then_some((position, description)));
        self.types.extend((!segment_type.is_empty()).then_some((position, segment_type)));
    }

    /// `last` is the position of the last utterance. A segment keeps all of its descriptions, and its first type.
    pub(super) fn put_on(self, annotation: &mut Annotation, last: u32) {
        let Annotation { marks, descriptions, types, .. } = annotation;
        let end = |position: u32| marks.get(marks.partition_point(|&mark| mark < position)).copied().unwrap_or(last);
        let mut described = Vec::from_iter(self.descriptions.into_iter().map(|(at, text)| (end(at), text)));
        described.dedup();
        for (end, text) in described {
            descriptions.entry(end).and_modify(|known| known.extend([JOINT, text])).or_insert_with(|| text.into());
        }
        for (position, name) in self.types {
            types.entry(end(position)).or_insert_with(|| name.into());
        }
    }
}
