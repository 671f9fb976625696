//! The playground's simulated crowd. Released links name crowds, so what a setting simulates must not change.

use std::collections::BTreeSet;
use std::ops::Index;

use crowdseg_core::hazard::HazardKind;
use crowdseg_core::simulate::{Profile, Simulation};
use crowdseg_core::{Annotation, Conversation};

pub const SITES: u32 = 60;

/// The segment lengths' standard deviation, over their mean.
const LENGTH_SPREAD: f64 = 0.3;
const SPAM_RATE: f64 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dial {
    Annotators,
    /// The percentage of boundaries that they notice.
    Recall,
    /// The percentage of other sites that they mark.
    FalseAlarms,
    /// The percentage of noticed boundaries that they mark one site off.
    Slip,
    /// The percentage of noticed boundaries that they mark at the next site too.
    Echo,
    /// The true segments' mean length.
    Length,
    /// How many mark at random.
    Spammers,
    /// How many skip the minor boundaries.
    Lumpers,
    /// How many also mark shifts within segments.
    Splitters,
    /// How many hand in one and the same random answer.
    Copycats,
    /// Which text and crowd is drawn.
    Seed,
}

impl Dial {
    /// The dials that are sliders.
    pub const SLIDERS: [Self; 6] =
        [Self::Annotators, Self::Recall, Self::FalseAlarms, Self::Slip, Self::Echo, Self::Length];

    /// The kinds of annotator that can join the ordinary ones.
    pub const GUESTS: [Self; 4] = [Self::Spammers, Self::Lumpers, Self::Splitters, Self::Copycats];

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Self::SLIDERS.into_iter().chain(Self::GUESTS).chain([Self::Seed])
    }

    /// Its key in links, its label, what it does, and its least, usual and greatest value.
    fn facts(self) -> (&'static str, &'static str, &'static str, [u32; 3]) {
        match self {
            Self::Annotators => ("n", "Annotators", "How many ordinary annotators there are", [1, 5, 9]),
            Self::Recall => ("recall", "Recall %", "How many of the true boundaries they notice", [0, 70, 100]),
            Self::FalseAlarms => ("false", "False alarms %", "How many of the other places they mark", [0, 3, 30]),
            Self::Slip => ("slip", "Slip %", "How often they mark one place early or late", [0, 10, 70]),
            Self::Echo => ("echo", "Double marks %", "How often they mark the next place as well", [0, 0, 100]),
            Self::Length => ("length", "Segment length", "The true segments' mean length", [4, 7, 20]),
            Self::Spammers => ("spammers", "Spammer", "Marks at random", [0, 0, 4]),
            Self::Lumpers => ("lumpers", "Lumper", "Marks only the major boundaries", [0, 0, 4]),
            Self::Splitters => ("splitters", "Splitter", "Also marks small shifts within segments", [0, 0, 4]),
            Self::Copycats => ("copycats", "Copycat", "Hands in the same random answer as every copycat", [0, 0, 4]),
            Self::Seed => ("seed", "Crowd", "Which text and crowd is drawn", [1, 1, 9999]),
        }
    }

    pub(crate) fn key(self) -> &'static str {
        self.facts().0
    }

    pub fn label(self) -> &'static str {
        self.facts().1
    }

    pub fn about(self) -> &'static str {
        self.facts().2
    }

    pub fn range(self) -> [u32; 2] {
        let [least, _, most] = self.facts().3;
        [least, most]
    }
}

/// What the ID HMM is told about segment lengths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Prior {
    /// The gaps between the annotators' marks, as in the 2015 paper.
    #[default]
    Marks,
    /// The distribution that the truth was drawn from.
    True,
    /// The marks' mean gap, and the same chance of ending at every length.
    Flat,
    /// Segments three times as long as the true ones.
    Wrong,
}

impl Prior {
    /// Each in order, with its key in links and its label.
    pub const ALL: [(Self, &str, &str); 4] = [
        (Self::Marks, "marks", "From marks"),
        (Self::True, "true", "True"),
        (Self::Flat, "flat", "No rhythm"),
        (Self::Wrong, "wrong", "Too long"),
    ];
}

/// Everything that the playground's labels and results depend on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crowd {
    dials: Vec<u32>,
    /// What the ID HMM is told.
    pub prior: Prior,
    /// Votes turned by hand, by seat and site.
    pub(crate) flips: BTreeSet<(u32, u32)>,
}

impl Default for Crowd {
    fn default() -> Self {
        let dials = Dial::all().map(|dial| dial.facts().3[1]).collect();
        Self { dials, prior: Prior::default(), flips: BTreeSet::new() }
    }
}

impl Index<Dial> for Crowd {
    type Output = u32;

    fn index(&self, dial: Dial) -> &u32 {
        &self.dials[dial as usize]
    }
}

/// Every place in the largest crowd, as a kind and a number within it. A seat keeps its random numbers and its flips
/// whoever else comes or goes.
pub(crate) fn seats() -> impl Iterator<Item = (Dial, u32)> {
    [Dial::Annotators].into_iter().chain(Dial::GUESTS).flat_map(|kind| (0..kind.range()[1]).map(move |at| (kind, at)))
}

fn name((kind, at): (Dial, u32)) -> String {
    match kind {
        Dial::Annotators => char::from(b'A' + at as u8).into(),
        _ => format!("{} {}", kind.label(), at + 1),
    }
}

/// What the annotator in this row is called while the truth is hidden.
pub(crate) fn stranger(row: usize) -> String {
    format!("Person {}", row + 1)
}

impl Crowd {
    /// Sets a dial to the nearest value in its range.
    pub fn set(&mut self, dial: Dial, value: u32) {
        let [least, most] = dial.range();
        self.dials[dial as usize] = value.clamp(least, most);
    }

    /// Draws the next conversation and crowd, with no flips.
    pub fn redraw(&mut self) {
        self.set(Dial::Seed, self[Dial::Seed] % Dial::Seed.range()[1] + 1);
        self.unflip();
    }

    /// Turns an annotator's vote at a site into its opposite.
    pub fn flip(&mut self, annotator: &str, site: u32) {
        let seat = seats().position(|seat| name(seat) == annotator).filter(|_| site < SITES);
        if let Some(flip) = seat.map(|seat| (seat as u32, site))
            && !self.flips.remove(&flip)
        {
            self.flips.insert(flip);
        }
    }

    pub fn unflip(&mut self) {
        self.flips.clear();
    }

    pub fn has_flips(&self) -> bool {
        !self.flips.is_empty()
    }

    /// The names of those present: the ordinary annotators, and then the guests.
    pub fn names(&self) -> Vec<String> {
        seats().filter(|&(kind, at)| at < self[kind]).map(name).collect()
    }

    /// The sites at which an annotator's vote is flipped.
    pub fn flips_of(&self, annotator: &str) -> Vec<u32> {
        let seat = seats().position(|seat| name(seat) == annotator);
        self.flips.iter().filter(|flip| Some(flip.0 as usize) == seat).map(|flip| flip.1).collect()
    }

    pub(crate) fn hazard(&self) -> HazardKind {
        let around = |mean: f64| HazardKind::NegativeBinomial { mean: Some(mean), sd: Some(LENGTH_SPREAD * mean) };
        match self.prior {
            Prior::Marks => HazardKind::Empirical,
            Prior::True => around(f64::from(self[Dial::Length])),
            Prior::Flat => HazardKind::Geometric,
            Prior::Wrong => around(3.0 * f64::from(self[Dial::Length])),
        }
    }

    fn profile(&self, seat: (Dial, u32)) -> Profile {
        let share = |dial| f64::from(self[dial]) / 100.0;
        if matches!(seat.0, Dial::Spammers | Dial::Copycats) {
            return Profile::spammer(name(seat), SPAM_RATE);
        }
        let mut profile = Profile::new(name(seat), share(Dial::Recall), share(Dial::FalseAlarms));
        (profile.slip, profile.echo) = (share(Dial::Slip), share(Dial::Echo));
        profile.granularity = f64::from(i8::from(seat.0 == Dial::Splitters) - i8::from(seat.0 == Dial::Lumpers));
        profile
    }

    /// The conversation, whose one reference is the truth, and those of its true boundaries that are major.
    pub(crate) fn simulate(&self) -> (Conversation, Vec<u32>) {
        let mut flawless_lumper = Profile::new("major", 1.0, 0.0);
        flawless_lumper.granularity = -1.0;
        let mut simulation = Simulation::default();
        simulation.crowd = seats().map(|seat| self.profile(seat)).chain([flawless_lumper]).collect();
        (simulation.conversations, simulation.utterances) = (1, [SITES + 1; 2]);
        (simulation.fewest_annotators, simulation.seed) = (u32::MAX, self[Dial::Seed].into());
        simulation.mean_length = self[Dial::Length].into();
        simulation.length_sd = LENGTH_SPREAD * simulation.mean_length;
        let mut conversation = simulation.stream().next().unwrap_or_default();

        let everyone = std::mem::take(&mut conversation.annotations);
        let marks = |name: &str| everyone.iter().find(|one| one.annotator == name).map_or(&[][..], |one| &one.marks);
        for (seat, (kind, at)) in (0..).zip(seats()).filter(|&(_, (kind, at))| at < self[kind]) {
            let marks = marks(&name((kind, if kind == Dial::Copycats { 0 } else { at })));
            let flipped = (0..SITES).filter(|&site| marks.contains(&site) != self.flips.contains(&(seat, site)));
            conversation.annotations.push(Annotation::complete(name((kind, at)), SITES, flipped));
        }
        conversation.sort_annotators();
        (conversation, marks("major").into())
    }
}
