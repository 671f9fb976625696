//! The questions that end the lessons, marked by what the student has done to the picture.

use crowdseg_analysis::Method;
use crowdseg_analysis::words::{chance, count, decimals, percent};
use crowdseg_core::estimate::Context;

use crate::{Dial, Outcome, Question, Situation, Start, story, vote};

/// How near to 50% a slider counts as there.
const SLIDER_SLACK: u32 = 1;
const DUE: f64 = 0.25;
/// Runs of EM whose objectives end closer than this are on one peak.
const SAME_PEAK: f64 = 1.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Marked {
    pub is_right: bool,
    /// What the student's choice comes to, in a sentence.
    pub remark: String,
}

impl Question {
    /// `outcome` is that of the situation's crowd.
    pub fn mark(self, situation: &Situation, outcome: &Outcome) -> Marked {
        let marked = match self {
            Self::MostDivided => most_divided(situation),
            Self::BreakEven => Some(break_even(situation)),
            Self::FewestMistakes => Some(fewest_mistakes(situation)),
            Self::StrongestMark => strongest_mark(situation, outcome),
            Self::Overruled => overruled(situation, outcome),
            Self::LowerPeak => lower_peak(situation, outcome),
            Self::CheapMark => cheap_mark(situation, outcome),
            Self::Due => due(situation, outcome),
            Self::FromAfar => from_afar(situation, outcome),
            Self::FewestCopycats => Some(fewest_copycats(situation)),
            Self::SplitVote => split_vote(situation, outcome),
            Self::EmptyAgreement => empty_agreement(outcome),
        };
        marked.unwrap_or(Marked { is_right: false, remark: "Make your choice on the picture.".into() })
    }
}

fn most_divided(situation: &Situation) -> Option<Marked> {
    let votes = story::marked(situation.crowd[Dial::Seed]).votes();
    let site = situation.focus?.1;
    let picked = votes.get(site as usize)?;
    let is_right = votes.iter().all(|other| (other.share() - 0.5).abs() >= (picked.share() - 0.5).abs());
    Some(Marked { is_right, remark: format!("{} of the {} marked place {}.", picked.marks, picked.judged, site + 1) })
}

fn break_even(situation: &Situation) -> Marked {
    let noticed = situation.crowd[Dial::Recall];
    let (size, found) = vote::majority_by_size(f64::from(noticed) / 100.0).pop().unwrap_or_default();
    let remark = format!("One annotator finds {noticed}%, and a majority of {size} finds {}.", percent(found));
    Marked { is_right: noticed.abs_diff(50) <= SLIDER_SLACK, remark }
}

fn fewest_mistakes(situation: &Situation) -> Marked {
    let shares = vote::true_share_by_marks(&situation.crowd);
    let needed = situation.threshold();
    let best = shares.iter().find(|(_, share)| *share > 0.5).map(|(marks, _)| *marks);
    let share = shares.iter().find(|(marks, _)| *marks == needed).map_or(0.0, |(_, share)| *share);
    let remark = format!("Of the places with {}, {} are boundaries.", count(needed, "vote"), percent(share));
    Marked { is_right: best == Some(needed), remark }
}

fn strongest_mark(situation: &Situation, outcome: &Outcome) -> Option<Marked> {
    let worth = |marks: &[u32]| {
        let table = outcome.score(marks);
        Some(table.recall()? / table.fallout()?).filter(|ratio| !ratio.is_nan())
    };
    let picked = outcome.annotator(situation.focus?.0);
    let own = worth(&picked.marks)?;
    let is_right = outcome.conversation().annotations.iter().all(|other| worth(&other.marks) <= Some(own));
    let remark = match own.is_finite() {
        true => format!("A mark by {} is {own:.1} times as likely at a boundary as elsewhere.", picked.annotator),
        false => format!("{} raised no false alarm at all.", picked.annotator),
    };
    Some(Marked { is_right, remark })
}

fn overruled(situation: &Situation, outcome: &Outcome) -> Option<Marked> {
    let site = situation.focus?.1;
    let [by_vote, by_model] = [Method::Majority, Method::DawidSkene].map(|method| outcome.accepts(method, site));
    let [vote, model] = [by_vote, by_model].map(|accepts| if accepts { "accepts" } else { "rejects" });
    let remark = format!("The majority {vote} place {}, and Dawid-Skene {model} it.", site + 1);
    Some(Marked { is_right: by_model && !by_vote, remark })
}

fn lower_peak(situation: &Situation, outcome: &Outcome) -> Option<Marked> {
    let peak = |start| outcome.replay(start)?.objective().pop();
    let [own, usual] = [peak(situation.start)?, peak(Start::Votes)?];
    let remark = format!("This start ends at {}, and the votes' at {}.", decimals(own, 1), decimals(usual, 1));
    Some(Marked { is_right: own < usual - SAME_PEAK, remark })
}

fn cheap_mark(situation: &Situation, outcome: &Outcome) -> Option<Marked> {
    let (annotator, site) = situation.focus?;
    if annotator != 0 {
        return Some(Marked { is_right: false, remark: "That cell is not in A's row.".into() });
    }
    let rates = outcome.workings(Method::DcdHmm, (0, site))?.picked().labels[0]?.rates;
    let is_right = Context::at(outcome.annotator(0), site) == Context::AfterMark;
    let remark = format!("At place {}, A's false-alarm rate is {}.", site + 1, chance(rates.false_alarm));
    Some(Marked { is_right, remark })
}

fn due(situation: &Situation, outcome: &Outcome) -> Option<Marked> {
    let workings = outcome.workings(Method::IdHmm, situation.focus?)?;
    let forward = workings.picked().messages.forward;
    // Rounded as it is shown, so that a chance which reads as enough is enough.
    let expected = (100.0 * forward / (1.0 + forward)).round() / 100.0;
    let remark = format!("On arriving at place {}, it gives a boundary {}.", workings.site + 1, chance(expected));
    Some(Marked { is_right: expected >= DUE, remark })
}

fn from_afar(situation: &Situation, outcome: &Outcome) -> Option<Marked> {
    let site = situation.focus?.1;
    if situation.crowd.flips.iter().any(|flip| flip.1 >= site) {
        return Some(Marked { is_right: false, remark: format!("Flip only votes before place {}.", site + 1) });
    }
    let posterior = *outcome.chances(Method::IdHmm).get(site as usize)?;
    let remark = format!("The posterior of place {} is {}.", site + 1, chance(posterior));
    Some(Marked { is_right: posterior < 0.5, remark })
}

fn fewest_copycats(situation: &Situation) -> Marked {
    let is_fooled = |copycats: u32| {
        let mut crowd = situation.crowd.clone();
        crowd.set(Dial::Copycats, copycats);
        let outcome = Outcome::of(&crowd);
        let score = |method| outcome.score(&outcome.boundaries(method).unwrap_or_default()).f_score();
        score(Method::DawidSkene) < score(Method::Majority)
    };
    let copycats = situation.crowd[Dial::Copycats];
    let (is_right, how) = match (is_fooled(copycats), (0..copycats).any(is_fooled)) {
        (false, _) => (false, "no worse than the majority"),
        (true, true) => (false, "worse than the majority, but fewer would do"),
        (true, false) => (true, "worse than the majority"),
    };
    Marked { is_right, remark: format!("With {}, Dawid-Skene is {how}.", count(copycats, "copycat")) }
}

fn split_vote(situation: &Situation, outcome: &Outcome) -> Option<Marked> {
    let site = situation.focus?.1;
    let Some(&boundary) = outcome.truth().iter().min_by_key(|at| at.abs_diff(site)).filter(|at| at.abs_diff(site) <= 1)
    else {
        return Some(Marked { is_right: false, remark: format!("No boundary is at place {} or beside it.", site + 1) });
    };
    let is_right = !outcome.accepts(Method::Majority, boundary);
    let how = if is_right { "has missed" } else { "has not missed" };
    Some(Marked { is_right, remark: format!("The majority {how} the boundary at place {}.", boundary + 1) })
}

fn empty_agreement(outcome: &Outcome) -> Option<Marked> {
    let [agreement, _] = outcome.agreement();
    let shown = (100.0 * agreement?).round();
    Some(Marked { is_right: shown > 95.0, remark: format!("They agree {shown}% of the time.") })
}
