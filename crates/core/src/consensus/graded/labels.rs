//! The labels of some conversations, laid out once for all the passes over them.
//!
//! An annotator's marks are few, so the spans that see any of them see the same few *patterns* again and again. What
//! depends on the annotator's rates is worked out once for each pattern, and not once for each span.

use super::parameters::{LEVELS, Parameters, REACHES};
use super::window::{Aim, CENTRE, Window, eventful_windows, span_bits};
use crate::Conversation;

/// An annotator's position among those of the model, if they are one of them.
pub(super) type Member = Option<usize>;

/// A span that sees more of one annotator than all silence or nothing at all.
#[derive(Clone, Copy)]
pub(super) struct Sighting {
    /// That of its boundary.
    pub site: u32,
    /// A position among the patterns of its width.
    pub pattern: u32,
}

/// A site at which an annotator starts or stops judging.
pub(super) struct Edge {
    pub site: u32,
    pub member: Member,
    pub starts: bool,
}

/// One conversation.
pub(super) struct Labels<'a> {
    pub conversation: &'a Conversation,
    /// For each annotation.
    pub members: Vec<Member>,
    /// Ascending.
    pub edges: Vec<Edge>,
    /// For each width.
    pub sightings: [Vec<Sighting>; REACHES.len()],
}

/// For each width, what its spans see of each member. A member's patterns lie together.
#[derive(Default)]
pub(super) struct Patterns([Vec<(Member, Window)>; REACHES.len()]);

/// For each width and pattern, what a span's weight at each level is multiplied by on seeing it.
pub(super) struct Factors(pub Vec<Vec<[f64; LEVELS]>>);

/// Lays out conversations, each of which comes with the members whose annotations it has.
pub(super) fn lay_out<'a>(conversations: Vec<(&'a Conversation, Vec<Member>)>) -> (Vec<Labels<'a>>, Patterns) {
    let mut all = Vec::from_iter(conversations.into_iter().map(Labels::without_sightings));
    let mut by_member = Vec::new();
    for (position, labels) in all.iter().enumerate() {
        let annotations = labels.members.iter().zip(&labels.conversation.annotations);
        by_member.extend(annotations.map(|(&member, annotation)| (member, position, annotation)));
    }
    by_member.sort_by_key(|&(member, ..)| member);

    let mut patterns = Patterns::default();
    // Where the latest pattern with each set of marks lies. One that is not found there is only listed again.
    let mut latest = vec![[0; Window::SLOTS]; REACHES.len()];
    for (member, position, annotation) in by_member {
        let labels = &mut all[position];
        let windows = eventful_windows(annotation, labels.conversation.sites());
        for (width, (listed, latest)) in patterns.0.iter_mut().zip(&mut latest).enumerate() {
            let span = span_bits(REACHES[width]);
            for &(site, window) in windows.iter().filter(|(_, window)| window.is_eventful(span)) {
                let window = window.within(span);
                let pattern = &mut latest[window.slot(span)];
                if listed.get(*pattern as usize) != Some(&(member, window)) {
                    *pattern = listed.len() as u32;
                    listed.push((member, window));
                }
                labels.sightings[width].push(Sighting { site, pattern: *pattern });
            }
        }
    }
    (all, patterns)
}

impl<'a> Labels<'a> {
    fn without_sightings((conversation, members): (&'a Conversation, Vec<Member>)) -> Self {
        let mut edges = Vec::new();
        for (annotation, &member) in conversation.annotations.iter().zip(&members) {
            for range in &annotation.judged {
                edges.push(Edge { site: range.start, member, starts: true });
                edges.push(Edge { site: range.end, member, starts: false });
            }
        }
        edges.sort_by_key(|edge| edge.site);
        Self { conversation, members, edges, sightings: Default::default() }
    }

    pub(super) fn marks(&self) -> usize {
        self.conversation.annotations.iter().map(|annotation| annotation.marks.len()).sum()
    }
}

impl Patterns {
    /// Each member's patterns of one width, in the order of their positions.
    pub(super) fn by_member(&self, width: usize) -> impl Iterator<Item = (Member, impl Iterator<Item = Window>)> {
        self.0[width].chunk_by(|a, b| a.0 == b.0).map(|own| (own[0].0, own.iter().map(|pattern| pattern.1)))
    }

    /// 1 − n + n σ, over the 1 − n that the weight already has where they judged the span's boundary.
    pub(super) fn factors(&self, parameters: &Parameters) -> Factors {
        let of_width = |width: usize| {
            let mut factors = Vec::with_capacity(self.0[width].len());
            for (member, windows) in self.by_member(width) {
                let marking = parameters.marking(member);
                let aim = Aim::new(marking, &parameters.layout, width);
                let over_silence = marking.notice.map(|[no, yes]| [1.0, yes / no]);
                factors.extend(windows.map(|window| {
                    let support = aim.support(window); // σ
                    let rates = if window.judged & CENTRE == 0 { marking.notice } else { over_silence };
                    rates.map(|[no, yes]| no + yes * support)
                }));
            }
            factors
        };
        Factors((0..parameters.layout.reaches().len()).map(of_width).collect())
    }
}
