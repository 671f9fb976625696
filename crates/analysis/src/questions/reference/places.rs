//! The places at which a reference and the annotators part ways.

use crowdseg_core::{Annotation, Conversation, Votes};
use crowdseg_formats::{Kind, Table, row};

use crate::ascending::has_near;
use crate::columns::{CONTEXT, CONVERSATION, DECISION, JUDGED, NOTE, SECONDS, TEXT, UTTERANCE, VOTES, columns};
use crate::words::context;
use crate::{Analysis, Method};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    /// The reference has a boundary with none of the consensus near; or one that nobody marked, beside a minority's.
    Unsupported,
    /// The consensus has a boundary with none of the reference near.
    Missed,
}

impl Fault {
    pub fn name(self) -> &'static str {
        match self {
            Self::Unsupported => "unsupported",
            Self::Missed => "missed",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub conversation: usize,
    pub site: u32,
    pub seconds: Option<f64>,
    pub fault: Fault,
    pub votes: Votes,
    /// How many annotators marked at it or near it.
    pub marked_near: u32,
}

impl Place {
    /// The marks that speak for it. In time, hardly any fall in the very same bin.
    pub fn support(&self, conversation: &Conversation) -> Votes {
        match conversation.timeline {
            Some(_) => Votes { marks: self.marked_near, ..self.votes },
            None => self.votes,
        }
    }
}

/// One reference's doubtful places, and how much there was to doubt.
#[derive(Default)]
pub struct Places {
    /// The unsupported with the fewest votes first, and then the missed with the most.
    pub doubtful: Vec<Place>,
    /// Its boundaries at sites that annotators judged.
    pub boundaries: usize,
    /// How many of those had under half of the votes.
    pub under_half: usize,
    /// The consensus's boundaries at sites that the reference judged.
    pub of_consensus: usize,
}

impl Places {
    /// They go by the consensus's own boundaries, so that a decision takes no place off the list.
    pub fn of(analysis: &Analysis, name: &str) -> Self {
        let mut places = Self::default();
        for (index, conversation) in analysis.conversations().iter().enumerate() {
            if let Some(reference) = conversation.references.iter().find(|one| one.annotator == name) {
                places.add(analysis, index, &reference.without(&conversation.known));
            }
        }
        let doubt = |place: &Place| {
            let share = place.support(&analysis.conversations()[place.conversation]).share();
            if place.fault == Fault::Missed { share } else { -share }
        };
        places.doubtful.sort_by(|a, b| a.fault.cmp(&b.fault).then(doubt(b).total_cmp(&doubt(a))));
        places
    }

    pub fn count(&self, fault: Fault) -> usize {
        self.doubtful.iter().filter(|place| place.fault == fault).count()
    }

    fn add(&mut self, analysis: &Analysis, index: usize, reference: &Annotation) {
        let conversation = &analysis.conversations()[index];
        let Some(consensus) = analysis.on_grid(index, Method::Consensus) else { return };
        let nearness = analysis.settings().nearness();
        let near = nearness.steps(conversation);
        let on_grid = |labels| nearness.labels_on_grid(conversation, labels);
        let reference_steps = on_grid(reference);
        let annotators = Vec::from_iter(conversation.annotations.iter().map(on_grid));
        let step_of = |site: u32, seconds: Option<f64>| match nearness.grid(conversation).zip(seconds) {
            Some((grid, seconds)) => grid.site(seconds),
            None => site,
        };
        let place = |site: u32, seconds: Option<f64>, fault: Fault| {
            let step = step_of(site, seconds);
            let marked_near = annotators.iter().filter(|one| has_near(&one.marks, step, near)).count() as u32;
            Place {
                conversation: index,
                site,
                seconds,
                fault,
                votes: analysis.votes(index)[site as usize],
                marked_near,
            }
        };

        for &site in reference.marks.iter().filter(|&&site| analysis.votes(index)[site as usize].judged > 0) {
            let own_time = reference.times.get(reference.times.partition_point(|mark| mark.site < site));
            let seconds = own_time.map(|mark| mark.seconds).or(conversation.seconds(site));
            let place = place(site, seconds, Fault::Unsupported);
            let support = place.support(conversation);
            self.boundaries += 1;
            self.under_half += usize::from(!support.is_majority());
            // A slip of one site is forgiven only where most annotators are there.
            let is_unmarked = support.marks == 0 && 2 * place.marked_near < support.judged;
            if is_unmarked || !has_near(&consensus.marks, step_of(site, seconds), near) {
                self.doubtful.push(place);
            }
        }
        let boundaries = analysis.boundaries(index, Method::Consensus).unwrap_or_default();
        for &site in boundaries.iter().filter(|&&site| reference.label(site).is_some()) {
            let seconds = analysis.seconds(index, Method::Consensus, site);
            self.of_consensus += 1;
            if !has_near(&reference_steps.marks, step_of(site, seconds), near) {
                self.doubtful.push(place(site, seconds, Fault::Missed));
            }
        }
    }
}

pub fn table(analysis: &Analysis) -> Table {
    let header = columns(&[
        ("reference", "Reference", Kind::Text),
        CONVERSATION,
        UTTERANCE,
        (SECONDS.0, "At, s", SECONDS.2),
        ("kind", "Kind", Kind::Text),
        VOTES,
        JUDGED,
        TEXT,
        ("marked_near", "Marked near", Kind::Count),
        CONTEXT,
        DECISION,
        NOTE,
    ]);
    let mut all = Vec::new();
    for name in analysis.corpus().references() {
        all.extend(Places::of(analysis, name).doubtful.into_iter().map(|place| (name.to_owned(), place)));
    }
    let analysis = analysis.clone();
    Table::lazy("reference_places", header, all.len(), move |at| {
        let (name, place) = &all[at];
        let conversation = &analysis.conversations()[place.conversation];
        row![
            &**name,
            &*conversation.name,
            place.site + 1,
            place.seconds,
            place.fault.name(),
            place.votes.marks,
            place.votes.judged,
            conversation.transcript.get(place.site as usize).map(|said| &*said.text),
            place.marked_near,
            context(conversation, place.site),
            analysis.review().decision(&conversation.name, place.site),
            analysis.review().note(&conversation.name, place.site),
        ]
    })
}
