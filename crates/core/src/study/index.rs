//! The agreement index of Kurby & Zacks (2011).
//!
//! r correlates a person's 0/1 series with the mean of the others', and the index is (r − r_min) / (r_max − r_min),
//! where the bounds come from sorting both series in opposite and in the same order. Sorting changes neither mean nor
//! variance, so with s the sum of the others' means at the person's k marks,
//!
//! ```text
//! index = (s − sum of the k lowest means) / (sum of the k highest − sum of the k lowest)
//! ```

use std::borrow::Cow;

use crate::{Annotation, Conversation, Timeline, Votes};

/// One conversation's tally, on the series that the index uses.
pub struct Index {
    timeline: Option<Timeline>,
    votes: Vec<Votes>,
}

impl Index {
    pub fn new(conversation: &Conversation) -> Self {
        let timeline = conversation.timeline;
        let length = timeline.map_or(conversation.sites(), Timeline::bins);
        let annotations = conversation.annotations.iter().map(|one| series(one, timeline).into_owned()).collect();
        Self { timeline, votes: Conversation::new("", length + 1, annotations).votes() }
    }

    /// The index of one of its annotators. `None` where every placing of their marks would score alike.
    pub fn of(&self, annotation: &Annotation) -> Option<f64> {
        let mut means = Vec::new();
        let mut marks = 0;
        let mut observed = 0.0;
        for (place, is_mark) in series(annotation, self.timeline).labels() {
            let all = self.votes[place as usize];
            let others = Votes { marks: all.marks - u32::from(is_mark), judged: all.judged - 1 };
            if others.judged > 0 {
                means.push(others.share());
                marks += usize::from(is_mark);
                observed += if is_mark { others.share() } else { 0.0 };
            }
        }
        means.sort_unstable_by(f64::total_cmp);
        let lowest: f64 = means[..marks].iter().sum();
        let highest: f64 = means[means.len() - marks..].iter().sum();
        (highest > lowest).then(|| ((observed - lowest) / (highest - lowest)).clamp(0.0, 1.0))
    }
}

/// On a time axis, the labels of the bins in which the marks fall, where sites are the edges nearest to them.
fn series(annotation: &Annotation, timeline: Option<Timeline>) -> Cow<'_, Annotation> {
    let Some(timeline) = timeline else { return Cow::Borrowed(annotation) };
    let bins = timeline.bins();
    // A label that was given by site belongs to the bin that starts there.
    let marks: Vec<u32> = match annotation.times.is_empty() {
        true => annotation.marks.iter().map(|site| site + 1).collect(),
        false => annotation.times.iter().map(|mark| (mark.seconds / timeline.bin_seconds + 1e-9) as u32).collect(),
    };
    Cow::Owned(match annotation.is_complete(bins - 1) {
        true => Annotation::complete("", bins, marks),
        false => Annotation::from_sites("", annotation.labels().map(|(site, is_mark)| (site + 1, is_mark))),
    })
}
