//! How many votes make a boundary in each conversation.

use crowdseg_core::agreement::{SIGNIFICANCE, Undefined, VoteTest};
use crowdseg_core::study::Estimate;
use crowdseg_core::{Noun, Progress};
use crowdseg_formats::{Kind, Table, row};

use super::coefficients::SITES;
use crate::columns::{CONVERSATION, NOTE, P, columns};
use crate::questions::{Reads, Work};
use crate::words::count;
use crate::{Analysis, Settings};

/// Each conversation's shuffle test.
pub type Output = Vec<Result<VoteTest, Undefined>>;

pub(in crate::questions) const STAGE: Work = Work { label: "Shuffling the marks", needs: &[], reads: Reads::Votes };

pub(in crate::questions) fn inputs(settings: &Settings) -> impl PartialEq {
    (settings.seed, settings.draws)
}

pub(in crate::questions) fn compute(analysis: &Analysis, progress: Progress) -> Output {
    let settings = analysis.settings();
    let conversations = analysis.conversations();
    let draws = settings.draws.unwrap_or_else(|| VoteTest::affordable_draws(analysis.corpus()));
    let test = |index: usize| {
        let progress = &mut |done| progress((index as f64 + done) / conversations.len() as f64);
        VoteTest::of(&conversations[index], draws, settings.seed, progress)
    };
    (0..conversations.len()).map(test).collect()
}

pub fn vote_thresholds(analysis: &Analysis) -> Table {
    let tests = analysis.conversations().iter().zip(analysis.vote_tests().map_or(&[][..], |tests| tests));
    let rows = tests.map(|(conversation, test)| {
        let note = test.as_ref().err().map(Undefined::to_string);
        let test = test.as_ref().ok();
        let threshold = test.and_then(|test| test.threshold());
        let (p, draws) = test.map(|t| (t.p, t.draws)).unzip();
        row![&*conversation.name, conversation.annotations.len(), threshold, p, draws, note]
    });
    let header = [
        CONVERSATION,
        ("annotators", "Annotators", Kind::Count),
        ("threshold", "Votes that make a boundary", Kind::Count),
        P,
        ("draws", "Shuffles", Kind::Count),
        NOTE,
    ];
    Table::new("vote_thresholds", columns(&header), rows.collect())
}

pub fn vote_levels(analysis: &Analysis) -> Table {
    let tests = analysis.conversations().iter().zip(analysis.vote_tests().map_or(&[][..], |tests| tests));
    let rows = tests.flat_map(|(conversation, test)| {
        let levels = test.iter().flat_map(|test| &test.levels);
        levels.map(|level| row![&*conversation.name, level.votes, level.sites, level.expected, level.p])
    });
    let expected = ("expected", "Expected by chance", Kind::Decimals(2));
    let header = [CONVERSATION, ("votes", "At least this many votes", Kind::Count), SITES, expected, P];
    Table::new("vote_levels", columns(&header), rows.collect())
}

/// How many votes make a boundary in some conversations.
pub fn finding(item: Noun, tests: &[Result<VoteTest, Undefined>]) -> String {
    let mut found: Vec<u32> = tests.iter().flatten().filter_map(VoteTest::threshold).collect();
    found.sort();
    // Of many conversations, one in a hundred has a number by luck.
    let share = Estimate::share(found.len() as u64, tests.iter().flatten().count() as u64);
    if share.and_then(|share| share.is_above(SIGNIFICANCE)) != Some(true) {
        found.clear();
    }
    let (Some(&least), Some(&most)) = (found.first(), found.last()) else {
        return match tests.first().filter(|_| tests.iter().all(Result::is_err)) {
            Some(Err(reason)) => format!("The votes cannot be tested: {reason}."),
            _ => "No number of votes stands out from chance here, or no more often than it would by luck.".into(),
        };
    };
    let rest = match tests.len() - found.len() {
        0 => String::new(),
        rest => format!(" In {}, no number of votes stands out from chance.", count(rest, &format!("other {item}"))),
    };
    match found.len() {
        _ if tests.len() == 1 => {
            format!("{least} votes make a boundary here: more places reach that than chance would allow.")
        }
        some if least == most && rest.is_empty() => {
            format!("{least} votes make a boundary in each of the {}.", item.count(some))
        }
        some if least == most => format!("{least} votes make a boundary in {}.{rest}", item.count(some)),
        some => format!(
            "It takes {least} to {most} votes to make a boundary, depending on the {item}; typically {}.{rest}",
            found[some / 2]
        ),
    }
}
