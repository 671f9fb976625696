//! The claims of Passonneau & Litman 1993.

use crowdseg_core::agreement::VoteTest;
use crowdseg_core::cues::Segmenter;
use crowdseg_core::study::Estimate;

use super::{Check, Claim, NOT_IN, Outcome, Verdict};
use crate::questions::cues::rates::mean_rates;
use crate::words::{capitalised, count, decimals, grouped, percent};
use crate::{Analysis, Method, Stage};

pub(super) const CLAIMS: &[Claim] = &[
    Claim {
        name: "agreement",
        says: "Annotators agree well with the majority, on boundaries too.",
        there: "89%, and 73% on boundaries",
        rule: "Both reach the paper's lowest narrative, 82% and 60%, and α is above 0.1 at 95%. Partly: one of them \
               does. It fails if neither does, or α is shown to be lower.",
        stages: &[Stage::Agreement],
        view: "agreement",
        check: agreement,
    },
    Claim {
        name: "beyond_chance",
        says: "That agreement is beyond chance (Cochran's Q).",
        there: "In 20 of 20 narratives",
        rule: "p is .01 or less in every conversation that can tell: one counts against it only with 100 marks. Partly: \
               in some.",
        stages: &[Stage::Agreement],
        view: "agreement",
        check: |analysis| {
            let tests = analysis.agreement().ok_or(NOT_IN)?.cochran.iter();
            in_each_conversation(analysis, tests.map(|test| Some(test.as_ref().ok()?.p)))
        },
    },
    Claim {
        name: "majority_is_real",
        says: "More places get a majority of the votes than chance would give.",
        there: "In 20 of 20 narratives",
        rule: "The same, by shuffling the marks, since the paper's own test passes random marks too.",
        stages: &[Stage::VoteTests],
        view: "agreement",
        check: majority_is_real,
    },
    Claim {
        name: "cues_recall",
        says: "Each cue finds most boundaries (recall).",
        there: "Noun phrases 66%, cue words 72%, pauses 92%",
        rule: "Each cue that the data have finds over half, at 95%. Partly: some are shown to, and some not to.",
        stages: &[Stage::Cues],
        view: "cues",
        check: |analysis| {
            let scores = CueScores::of(analysis, RECALL)?;
            Ok(scores.outcome(Verdict::of_each(scores.cues.iter().map(|cue| scores.is_above(cue.score, 0.5)))))
        },
    },
    Claim {
        name: "cues_precision",
        says: "No cue is as precise as a person.",
        there: "Noun phrases 25%, cue words 15%, pauses 18%, people 55%",
        rule: "Each cue that the data have is below the mean annotator, at 95%. Partly: some are, and some above.",
        stages: &[Stage::Cues],
        view: "cues",
        check: |analysis| {
            let scores = CueScores::of(analysis, PRECISION)?;
            Ok(scores
                .outcome(Verdict::of_each(scores.cues.iter().map(|cue| scores.is_above(scores.people, cue.score)))))
        },
    },
    Claim {
        name: "noun_phrases_best",
        says: "Of the cues, noun phrases make the fewest errors.",
        there: "Noun phrases 17%, cue words 50%, pauses 49%, people 11%",
        rule: "Their error is below that of each other cue that the data have, at 95%. Partly: below one's, and above the other's.",
        stages: &[Stage::Cues],
        view: "cues",
        check: noun_phrases_best,
    },
];

fn agreement(analysis: &Analysis) -> Check {
    let pooled = &analysis.agreement().ok_or(NOT_IN)?.pooled;
    let (Ok(all), Ok(alpha)) = (pooled.percent.all, pooled.alpha) else {
        return Err("It takes two annotators on the same places, and labels that vary");
    };
    let on_boundaries = pooled.percent.boundary.ok();
    let shown =
        on_boundaries.map_or("no majority anywhere".into(), |share| format!("{} on boundaries", percent(share)));
    let reached = [all >= 0.82, on_boundaries.is_some_and(|share| share >= 0.6)];
    let is_beyond_chance = pooled.alpha_estimate().and_then(|alpha| alpha.is_above(0.1));
    let verdict = Verdict::of_each(reached.map(|is_reached| Some(is_beyond_chance? && is_reached)));
    Ok(Outcome { here: format!("{}, and {shown}; α = {}", percent(all), decimals(alpha, 2)), verdict })
}

/// A conversation with fewer marks can miss a test's level though its annotators agree.
const TELLING_MARKS: usize = 100;

/// `p_values` has an entry for each conversation.
fn in_each_conversation(analysis: &Analysis, p_values: impl Iterator<Item = Option<f64>>) -> Check {
    let mut shown = Vec::new();
    for (p, conversation) in p_values.zip(analysis.conversations()) {
        let marks: usize = conversation.annotations.iter().map(|one| one.marks.len()).sum();
        shown.extend(p.map(|p| (p <= 0.01 || marks >= TELLING_MARKS).then_some(p <= 0.01)));
    }
    let tested = Some(shown.len()).filter(|&tested| tested > 0).ok_or("No conversation can be tested")?;
    let passed = shown.iter().filter(|&&shown| shown == Some(true)).count();
    let here = format!("In {} of {}", grouped(passed as u64), count(tested, "conversation"));
    // A few that are too small to tell do not undo the rest.
    if 2 * passed > tested {
        shown.retain(Option::is_some);
    }
    Ok(Outcome { here, verdict: Verdict::of_each(shown) })
}

fn majority_is_real(analysis: &Analysis) -> Check {
    let p = |test: &VoteTest, annotators: usize| {
        let level = test.levels.iter().find(|level| 2 * level.votes as usize > annotators);
        level.map_or(1.0, |level| level.p)
    };
    let tests = analysis.vote_tests().ok_or(NOT_IN)?.iter().zip(analysis.conversations());
    in_each_conversation(analysis, tests.map(|(test, one)| Some(p(test.as_ref().ok()?, one.annotations.len()))))
}

const RECALL: usize = 0;
const PRECISION: usize = 1;
const ERROR: usize = 3;

struct CueScore {
    segmenter: Segmenter,
    name: &'static str,
    score: f64,
}

/// One rate of each cue that the data have, and of the mean annotator.
struct CueScores {
    cues: Vec<CueScore>,
    people: f64,
    target: Method,
    /// About how many things each rate is a share of: the boundaries, or for the error the sites.
    cases: u64,
}

impl CueScores {
    fn of(analysis: &Analysis, rate: usize) -> Result<Self, &'static str> {
        if !analysis.cues().ok_or(NOT_IN)?.has_input() {
            return Err("There is no transcript to take cues from");
        }
        let rates = mean_rates(analysis);
        let score = |who| rates.iter().find(|rates| rates.0 == who)?.1[rate];
        let named =
            [(Segmenter::NounPhrase, "noun phrases"), (Segmenter::Cue, "cue words"), (Segmenter::Pause, "pauses")];
        let cue = |(segmenter, name)| Some(CueScore { segmenter, name, score: score(Some(segmenter))? });
        let cues = Vec::from_iter(named.into_iter().filter_map(cue));
        let people = score(None).filter(|_| !cues.is_empty()).ok_or("There are no boundaries to compare")?;
        let target = analysis.settings().cue_target;
        let with_text =
            (0..analysis.conversations().len()).filter(|&index| !analysis.conversations()[index].transcript.is_empty());
        let cases = with_text.map(|index| match rate {
            ERROR => u64::from(analysis.conversations()[index].sites()),
            _ => analysis.boundaries(index, target).map_or(0, |sites| sites.len() as u64),
        });
        Ok(Self { cues, people, target, cases: cases.sum() })
    }

    /// Whether one rate is shown to be above a bound, or shown to be below.
    fn is_above(&self, rate: f64, bound: f64) -> Option<bool> {
        Estimate::share((rate * self.cases as f64).round() as u64, self.cases)?.is_above(bound)
    }

    fn outcome(&self, verdict: Verdict) -> Outcome {
        let cues = String::from_iter(self.cues.iter().map(|cue| format!("{} {}, ", cue.name, percent(cue.score))));
        let target = (self.target != Method::Majority).then(|| format!(", against {}", self.target.label()));
        let here = format!("{cues}people {}{}", percent(self.people), target.unwrap_or_default());
        Outcome { here: capitalised(&here), verdict }
    }
}

fn noun_phrases_best(analysis: &Analysis) -> Check {
    let scores = CueScores::of(analysis, ERROR)?;
    match &scores.cues[..] {
        [first, others @ ..] if first.segmenter == Segmenter::NounPhrase && !others.is_empty() => {
            Ok(scores.outcome(Verdict::of_each(others.iter().map(|other| scores.is_above(other.score, first.score)))))
        }
        _ => Err("It takes a coding of noun phrases, and a transcript"),
    }
}
