//! Whether a reference can be believed: how it scores beside an annotator, the vote behind it, and its doubtful places.

use std::collections::BTreeMap;

use crowdseg_core::study::systems::{Rating, System, references};
use crowdseg_core::{Progress, Votes};
use crowdseg_formats::{Kind, Table, row};

use super::places::{Fault, Places};
use crate::columns::{HIGH, LOW, columns, estimate_cells};
use crate::questions::{Reads, Work};
use crate::words::{count, grouped, percent, rating, with_interval};
use crate::{Analysis, Settings, Stage};

/// Each reference that could be scored against the annotators.
pub type Output = Vec<System>;

pub(in crate::questions) const STAGE: Work =
    Work { label: "Judging the reference", needs: &[Stage::Consensus], reads: Reads::Study };

pub(in crate::questions) fn inputs(settings: &Settings) -> impl PartialEq {
    settings.nearness()
}

pub(in crate::questions) fn compute(analysis: &Analysis, progress: Progress) -> Output {
    let Some(consensus) = analysis.consensus().filter(|_| !analysis.corpus().references().is_empty()) else {
        return Vec::new();
    };
    let near = analysis.settings().nearness();
    references(&near.corpus_on_grid(analysis.corpus()), &consensus.model, near, progress)
}

/// A count of the votes that gives a reference exactly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum VoteRule {
    /// `of` is the number of judges, if that is the same at every site. `just_short` counts the sites with one vote fewer.
    Count { least: u32, of: Option<u32>, just_short: u64 },
    /// Where no count fits, since the number of judges varies.
    Share(f64),
}

impl VoteRule {
    fn of(analysis: &Analysis, name: &str) -> Option<Self> {
        // How many sites have each tally, of those without a boundary and of those with one.
        let mut tallies = [BTreeMap::<(u32, u32), u64>::new(), BTreeMap::new()];
        for (index, conversation) in analysis.conversations().iter().enumerate() {
            let Some(reference) = conversation.references.iter().find(|one| one.annotator == name) else { continue };
            for (site, is_boundary) in reference.labels() {
                let Votes { marks, judged } = analysis.votes(index)[site as usize];
                if judged > 0 {
                    *tallies[usize::from(is_boundary)].entry((marks, judged)).or_default() += 1;
                }
            }
        }
        let [refused, accepted] = &tallies;
        let &(least, judged) = accepted.keys().next()?;
        if refused.keys().next_back()?.0 < least {
            let is_even = refused.keys().chain(accepted.keys()).all(|tally| tally.1 == judged);
            let just_short =
                refused.iter().filter(|(tally, _)| tally.0 > 0 && tally.0 + 1 == least).map(|it| it.1).sum();
            return Some(Self::Count { least, of: is_even.then_some(judged), just_short });
        }
        let share = |&(marks, judged): &(u32, u32)| Votes { marks, judged }.share();
        let least_share = accepted.keys().map(share).reduce(f64::min)?;
        refused.keys().all(|tally| share(tally) < least_share).then_some(Self::Share(least_share))
    }

    /// Such as `5 or more of the 7 votes`.
    fn words(self) -> String {
        match self {
            Self::Count { least, of: Some(of), .. } if least == of => format!("{least} of {}", count(of, "vote")),
            Self::Count { least, of: Some(of), .. } => format!("{least} or more of {of} votes"),
            Self::Count { least, of: None, .. } => format!("{least} or more votes"),
            Self::Share(share) => format!("{} or more of the votes", percent(share)),
        }
    }
}

/// One reference, in one condition.
pub struct Audit {
    pub reference: String,
    pub score: Option<System>,
    pub rule: Option<VoteRule>,
    pub places: Places,
    /// Whether the annotators' marks look like chance, so that they can vouch for nothing.
    is_noise: bool,
    near: String,
}

/// Those of one condition, once their stage is in.
pub fn audits(analysis: &Analysis) -> Vec<Audit> {
    let Some((scores, consensus)) = analysis.references().zip(analysis.consensus()) else { return Vec::new() };
    let audit = |name: &str| Audit {
        reference: name.into(),
        score: scores.iter().find(|one| analysis.name(&one.name) == name).cloned(),
        rule: VoteRule::of(analysis, name),
        places: Places::of(analysis, name),
        is_noise: consensus.model.crowd.looks_like_chance(),
        near: analysis.near(),
    };
    analysis.corpus().references().into_iter().map(audit).collect()
}

impl Audit {
    fn rating(&self) -> Rating {
        self.score.as_ref().and_then(|score| score.lead).map_or(Rating::CannotTell, |lead| lead.rating)
    }

    fn title(&self) -> String {
        if self.reference == "reference" { "reference".into() } else { format!("reference “{}”", self.reference) }
    }

    /// Whether it is as good as an annotator, in a sentence.
    pub fn verdict(&self) -> String {
        let name = self.title();
        let Some(score) = &self.score else {
            return format!(
                "The {name} cannot be judged: it has no marked place in common with the annotators, or its labels \
                 are taken as known."
            );
        };
        if self.is_noise {
            return format!("The {name} cannot be judged by annotators whose marks may be chance.");
        }
        let opening = match self.rating() {
            Rating::Better => {
                format!("The {name} matches the annotators better than a typical annotator does")
            }
            Rating::AsGood => {
                format!("The {name} matches the annotators as well as a typical annotator does")
            }
            Rating::Worse => {
                format!("The {name} matches the annotators less well than a typical annotator does")
            }
            Rating::CannotTell => {
                format!("The data cannot tell whether the {name} is as good as an annotator")
            }
        };
        let theirs =
            score.annotators.near_f1().map(|f1| format!(", and an annotator's is {f1:.2}")).unwrap_or_default();
        format!(
            "{opening}. Against one annotator at a time, its F1 within {} is {:.2}{theirs}.",
            self.near, score.score.near_f1.value
        )
    }

    /// The vote behind it, and how many of its places are in doubt.
    pub fn details(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        if let Some(rule) = self.rule {
            let left_out = match rule {
                VoteRule::Count { least, just_short: short @ 1.., .. } => {
                    format!(", which leaves out {} with {}", count(short, "place"), count(least - 1, "vote"))
                }
                _ => String::new(),
            };
            sentences.push(format!(
                "It has a boundary exactly where there are {}{left_out}. If it was made that way, its match with the \
                 annotators is no independent evidence.",
                rule.words()
            ));
        }
        let Places { boundaries, under_half, of_consensus, .. } = self.places;
        if self.score.is_some() && !self.is_noise {
            sentences.push(format!(
                "Of its {}, {} the annotators' support even when near misses count, and {} under half of their votes. It \
                 misses {} of the consensus's {}.",
                count(boundaries, "boundary"),
                so_many(self.places.count(Fault::Unsupported), ["lacks", "lack"]),
                so_many(under_half, ["has", "have"]),
                grouped(self.places.count(Fault::Missed) as u64),
                count(of_consensus, "boundary"),
            ));
        }
        sentences
    }

    /// The same for a paper.
    pub(crate) fn in_paragraph(&self) -> Vec<String> {
        let name = format!("the {}", self.title());
        let Some(lead) = self.score.as_ref().and_then(|score| score.lead).filter(|_| !self.is_noise) else {
            return vec![format!("We could not judge {name} by the annotators.")];
        };
        let verdict = match lead.rating {
            Rating::Better => format!("{name} was better than an annotator"),
            Rating::AsGood => format!("{name} was as good as an annotator"),
            Rating::Worse => format!("{name} was worse than an annotator"),
            Rating::CannotTell => format!("the data could not tell whether {name} was as good as an annotator"),
        };
        let difference = with_interval(lead.difference, 2);
        let mut sentences = vec![format!(
            "Against the annotators, {verdict}: the difference in agreement beyond chance was {difference}."
        )];
        sentences.extend(self.rule.map(|rule| format!("It had a boundary exactly where there were {}.", rule.words())));
        sentences.push(format!(
            "The annotators did not support {} of its {}, and it missed {} of the consensus's {}.",
            grouped(self.places.count(Fault::Unsupported) as u64),
            count(self.places.boundaries, "boundary"),
            grouped(self.places.count(Fault::Missed) as u64),
            grouped(self.places.of_consensus as u64),
        ));
        sentences
    }
}

/// A number with its verb: `none has`, `one has`, `2 have`.
fn so_many(number: usize, [singular, plural]: [&str; 2]) -> String {
    match number {
        0 => format!("none {singular}"),
        1 => format!("one {singular}"),
        _ => format!("{} {plural}", grouped(number as u64)),
    }
}

/// A row for each reference.
pub fn table(analysis: &Analysis) -> Table {
    let header = columns(&[
        ("reference", "Reference", Kind::Text),
        ("verdict", "Beside an annotator", Kind::Text),
        ("near_f", "Near F1", Kind::Decimals(2)),
        ("annotators_near_f", "Annotators' near F1", Kind::Decimals(2)),
        ("difference", "Difference beyond chance", Kind::Decimals(2)),
        LOW,
        HIGH,
        ("least_votes", "Votes that it takes", Kind::Count),
        ("least_share", "Share that it takes", Kind::Decimals(2)),
        ("one_vote_short", "One vote short", Kind::Count),
        ("boundaries", "Boundaries", Kind::Count),
        ("unsupported", "Unsupported", Kind::Count),
        ("under_half", "Under half of the votes", Kind::Count),
        ("consensus_boundaries", "The consensus's", Kind::Count),
        ("missed", "Missed", Kind::Count),
    ]);
    let cells = |audit: &Audit| {
        let Audit { reference, score, rule, places, .. } = audit;
        let score = score.as_ref();
        let (least, share, just_short) = match *rule {
            Some(VoteRule::Count { least, just_short, .. }) => (Some(least), None, Some(just_short)),
            Some(VoteRule::Share(share)) => (None, Some(share), None),
            None => (None, None, None),
        };
        [
            row![&**reference, rating(audit.rating()), score.map(|it| it.score.near_f1.value)],
            row![score.and_then(|it| it.annotators.near_f1())],
            estimate_cells(score.and_then(|it| it.lead).map(|lead| lead.difference)),
            row![least, share, just_short, places.boundaries, places.count(Fault::Unsupported), places.under_half],
            row![places.of_consensus, places.count(Fault::Missed)],
        ]
        .concat()
    };
    Table::new("reference_audit", header, audits(analysis).iter().map(cells).collect())
}
