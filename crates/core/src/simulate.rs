//! Simulated annotators on conversations whose true boundaries are known.
//!
//! Every annotator has a stream of their own and draws the same numbers whatever their rates, so that changing a rate,
//! or adding an annotator, changes only the marks that it must.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use crate::hazard::Hazard;
use crate::random::{self, Generator};
use crate::{Annotation, Conversation, Corpus};

/// The name of the reference that holds the true boundaries.
pub(crate) const TRUTH: &str = "truth";

/// How one simulated annotator behaves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Profile {
    /// Their name.
    pub name: String,
    /// The chance of noticing a true boundary.
    pub recall: f64,
    /// The chance of marking any other site.
    pub false_alarms: f64,
    /// The chance that a noticed boundary is marked one site early or late.
    pub slip: f64,
    /// From −1, a lumper who ignores the minor half of the boundaries, through 0, to 1, a splitter who also marks
    /// shifts within segments as readily as true boundaries.
    pub granularity: f64,
    /// The chance that a noticed boundary is marked twice: at the next site as well.
    pub echo: f64,
}

impl Profile {
    /// An annotator who never slips, lumps or splits.
    pub fn new(name: impl Into<String>, recall: f64, false_alarms: f64) -> Self {
        Self { name: name.into(), recall, false_alarms, slip: 0.0, granularity: 0.0, echo: 0.0 }
    }

    /// One who marks at this rate without regard to the truth.
    pub fn spammer(name: impl Into<String>, rate: f64) -> Self {
        Self::new(name, rate, rate)
    }

    fn mark(&self, sites: &[Site], generator: &mut Generator) -> Annotation {
        let marks = (0u32..).zip(sites).flat_map(|(site, kind)| {
            let (notice, slip): (f64, f64) = (generator.random(), generator.random());
            let chance = match kind {
                Site::Major => self.recall,
                Site::Minor => self.recall * (1.0 + self.granularity.min(0.0)),
                Site::Shift => (self.recall * self.granularity).max(self.false_alarms),
                Site::Plain => return [(notice < self.false_alarms).then_some(site), None],
            };
            let place = match slip {
                early if early < self.slip / 2.0 => site.saturating_sub(1),
                late if late > 1.0 - self.slip / 2.0 => (site + 1).min(sites.len() as u32 - 1),
                _ => site,
            };
            let echo = if *kind == Site::Shift { 0.0 } else { self.echo };
            [(notice < chance).then_some(place), (notice < chance * echo).then_some(place + 1)]
        });
        Annotation::complete(&self.name, sites.len() as u32, marks.flatten())
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Site {
    Plain,
    /// No boundary, but a place that splitters share.
    Shift,
    Minor,
    Major,
}

/// What to simulate. The default has the size of the 2015 paper's corpus, and none of its data.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Simulation {
    /// How many conversations.
    pub conversations: u32,
    /// The fewest and the most utterances in one.
    pub utterances: [u32; 2],
    /// The true segments' mean length.
    pub mean_length: f64,
    /// The standard deviation of their lengths.
    pub length_sd: f64,
    /// The annotators, with distinct names.
    pub crowd: Vec<Profile>,
    /// The fewest annotators on a conversation; the most is all of them.
    pub fewest_annotators: u32,
    /// The seed.
    pub seed: u64,
}

impl Default for Simulation {
    fn default() -> Self {
        let profile = |(index, name): (u32, char)| {
            let rank = f64::from(index * 4 % 9) / 8.0;
            let granularity = [0.0, -0.6, 0.0, 0.3][index as usize % 4];
            Profile { slip: 0.15, granularity, ..Profile::new(name, 0.85 - 0.4 * rank, 0.004 + 0.012 * rank) }
        };
        Self {
            conversations: 50,
            utterances: [239, 475],
            mean_length: 18.0,
            length_sd: 11.0,
            crowd: (0..).zip('A'..='I').map(profile).collect(),
            fewest_annotators: 5,
            seed: 1,
        }
    }
}

impl Simulation {
    /// The simulated corpus, with the true boundaries as the reference named `truth`.
    pub fn run(&self) -> Corpus {
        Corpus::new(self.stream())
    }

    /// The conversations of [`run`](Self::run), each made when it is asked for.
    pub fn stream(&self) -> impl Iterator<Item = Conversation> + '_ {
        let hazard = Hazard::negative_binomial(self.mean_length, self.length_sd);
        (1..=self.conversations).map(move |number| self.conversation(number, &hazard))
    }

    fn conversation(&self, number: u32, hazard: &Hazard) -> Conversation {
        let stream = |part: &str| random::stream(self.seed, &format!("simulate {number} {part}"));
        let [fewest, most] = self.utterances.map(|utterances| utterances.max(1));
        let utterances = stream("length").random_range(fewest..=most.max(fewest));
        let sites = self.sites(utterances - 1, hazard, &mut stream("truth"));

        let mut attendance = stream("attendance");
        let mut left = self.crowd.len() as u32;
        let mut wanted = attendance.random_range(self.fewest_annotators.min(left)..=left);
        let annotations = self.crowd.iter().enumerate().filter_map(|(index, profile)| {
            let attends = attendance.random_range(0..left) < wanted;
            left -= 1;
            wanted -= u32::from(attends);
            attends.then(|| profile.mark(&sites, &mut stream(&index.to_string())))
        });

        let width = self.conversations.to_string().len();
        let mut conversation = Conversation::new(format!("sim{number:0width$}"), utterances, annotations.collect());
        let truth = sites.iter().map(|site| Some(matches!(site, Site::Minor | Site::Major)));
        conversation.references.push(Annotation::from_labels(TRUTH, truth));
        conversation
    }

    fn sites(&self, count: u32, hazard: &Hazard, generator: &mut Generator) -> Vec<Site> {
        let mut length = 0;
        let next = |_| {
            let (ends, grade): (f64, f64) = (generator.random(), generator.random());
            length += 1;
            if ends >= hazard.at(length) {
                return if grade < 1.0 / self.mean_length { Site::Shift } else { Site::Plain };
            }
            length = 0;
            if grade < 0.5 { Site::Minor } else { Site::Major }
        };
        (0..count).map(next).collect()
    }
}
