//! Marks in time as labels on bins, and the same marks in bins of another width.

use std::collections::BTreeSet;

use crate::{Annotation, Conversation, TimedMark, Timeline};

impl Timeline {
    /// The labels of someone who judged the whole stimulus and marked these times, which ascend.
    pub fn annotation(self, annotator: &str, times: impl IntoIterator<Item = f64>) -> Annotation {
        let times: Vec<_> = times.into_iter().map(|seconds| TimedMark { seconds, site: self.site(seconds) }).collect();
        let mut annotation = Annotation::complete(annotator, self.bins() - 1, times.iter().map(|mark| mark.site));
        annotation.times = times;
        annotation
    }

    /// When an annotation's marks are: as they were given, or else at their sites.
    pub fn times_of(self, annotation: &Annotation) -> Vec<f64> {
        match annotation.times.is_empty() {
            true => annotation.marks.iter().map(|&site| self.seconds(site)).collect(),
            false => annotation.times.iter().map(|mark| mark.seconds).collect(),
        }
    }

    /// An annotation on this timeline, with a reaction time taken off each mark.
    pub fn earlier(self, annotation: &Annotation, seconds: f64) -> Annotation {
        self.shifted(annotation, self, seconds)
    }

    /// An annotation on this timeline, as it is on another of the same duration.
    pub(crate) fn moved(self, annotation: &Annotation, to: Self) -> Annotation {
        self.shifted(annotation, to, 0.0)
    }

    /// [`moved`](Self::moved), with every mark some seconds earlier. One that then lies before the start is dropped.
    fn shifted(self, annotation: &Annotation, to: Self, earlier: f64) -> Annotation {
        if annotation.judged.is_empty() {
            return annotation.clone();
        }
        let times = self.times_of(annotation);
        let shift = |seconds: f64| if earlier == 0.0 { seconds } else { Self::tidy(seconds - earlier) };
        let is_kept = |&&seconds: &&f64| earlier == 0.0 || seconds > earlier;
        let mut moved = to.annotation(&annotation.annotator, times.iter().filter(is_kept).map(|&it| shift(it)));
        if !annotation.is_complete(self.bins() - 1) {
            // A new site is judged if it is the nearest to an old one that was, or the other way round.
            let reached = annotation.labels().map(|(site, _)| to.site(shift(self.seconds(site))));
            let reached = BTreeSet::from_iter(reached.chain(moved.marks.iter().copied()));
            let was_judged = |site| annotation.label(self.site(to.seconds(site) + earlier)).is_some();
            return moved.keeping(|site| reached.contains(&site) || was_judged(site));
        }
        let new_last = |last: u32| match times.get(times.partition_point(|&seconds| self.site(seconds) < last)) {
            Some(closing_mark) if is_kept(&closing_mark) => Some(to.site(shift(*closing_mark))),
            Some(_) => None,
            None => Some(to.bins() - 1),
        };
        for (&last, text) in &annotation.descriptions {
            let Some(last) = new_last(last) else { continue };
            moved.descriptions.entry(last).and_modify(|known| known.extend(["; ", text])).or_insert(text.clone());
        }
        for (&last, name) in &annotation.types {
            let Some(last) = new_last(last) else { continue };
            // Of the segments that now end at one site, only the first still has any bins.
            moved.types.entry(last).or_insert(name.clone());
        }
        moved
    }
}

impl Conversation {
    /// These marks in bins of another width. `None` where the axis is not time, or has that width already.
    pub fn with_bins(&self, bin_seconds: f64) -> Option<Self> {
        let from = self.timeline.filter(|timeline| timeline.bin_seconds != bin_seconds)?;
        let to = Timeline::new(from.duration, bin_seconds);
        let mut binned = self.clone();
        binned.timeline = Some(to);
        binned.utterances = to.bins();
        // What was said of single bins is not true of others.
        binned.transcript.clear();
        binned.noun_phrases.clear();
        binned.everyone_mut().for_each(|annotation| *annotation = from.moved(annotation, to));
        binned.known = from.moved(&self.known, to);
        Some(binned)
    }
}
