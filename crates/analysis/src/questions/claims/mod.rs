//! Each claim of the two papers, set beside a corpus. A claim is an entry in its paper's list.

mod huang_2015;
mod passonneau_1993;
mod unchecked;

use crowdseg_formats::{Kind, Table, row};

use crate::columns::columns;
use crate::questions::answer::consensus::looks_like_chance;
use crate::words::{count, list};
use crate::{Analysis, Stage};

/// Whether a claim holds of a corpus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Holds,
    /// In some conversations, or for some of what it names.
    Partly,
    Fails,
    /// The corpus lacks what it takes, or is too small to show either way.
    CannotTell,
}

impl Verdict {
    pub fn label(self) -> &'static str {
        match self {
            Self::Holds => "Holds",
            Self::Partly => "Partly",
            Self::Fails => "Does not hold",
            Self::CannotTell => "Cannot tell",
        }
    }

    /// For a claim about each of several things, each shown to hold, shown to fail, or neither.
    fn of_each(shown: impl IntoIterator<Item = Option<bool>>) -> Self {
        let shown = Vec::from_iter(shown);
        match [Some(true), Some(false), None].map(|kind| shown.contains(&kind)) {
            [true, false, false] => Self::Holds,
            [true, true, _] => Self::Partly,
            [false, true, _] => Self::Fails,
            _ => Self::CannotTell,
        }
    }
}

/// What a corpus says to a claim.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    /// Its number, or why there is none.
    pub here: String,
    pub verdict: Verdict,
}

/// The error says why it cannot be told.
type Check = Result<Outcome, &'static str>;

pub struct Claim {
    pub name: &'static str,
    pub says: &'static str,
    /// The paper's number.
    pub there: &'static str,
    /// When it counts as holding here. The papers give no such rule; these are this project's.
    pub rule: &'static str,
    /// What the check waits for, besides the consensus.
    pub stages: &'static [Stage],
    /// The app's view with the evidence, by its name in links.
    pub view: &'static str,
    check: fn(&Analysis) -> Check,
}

pub const ALL: [(&str, &[Claim]); 3] = [
    ("Huang, Zhong & Passonneau 2015", huang_2015::CLAIMS),
    ("What the 2015 paper could not check", unchecked::CLAIMS),
    ("Passonneau & Litman 1993", passonneau_1993::CLAIMS),
];

pub(crate) const STAGES: &[Stage] = &[
    Stage::Consensus,
    Stage::Splits,
    Stage::Rankings,
    Stage::Consistency,
    Stage::HeldOut,
    Stage::Agreement,
    Stage::VoteTests,
    Stage::Cues,
];

/// What a check gives while its stage is not in.
const NOT_IN: &str = "Not checked yet";

/// Fewer marks than this, or sites, can show no claim to hold or to fail.
const FEWEST_MARKS: usize = 30;
const FEWEST_SITES: u32 = 50;

/// Every claim is about marks that mean something.
fn has_evidence(analysis: &Analysis) -> Result<(), &'static str> {
    analysis.consensus().ok_or(NOT_IN)?;
    let marks: usize = analysis.corpus().annotations().map(|one| one.marks.len()).sum();
    let sites: u32 = analysis.conversations().iter().map(|one| one.sites()).sum();
    if marks < FEWEST_MARKS || sites < FEWEST_SITES {
        Err("There are too few marks")
    } else if looks_like_chance(analysis) {
        Err("The marks coincide no more than they might by chance")
    } else {
        Ok(())
    }
}

impl Claim {
    /// `None` while it waits for a stage.
    pub fn outcome(&self, analysis: &Analysis) -> Option<Outcome> {
        match has_evidence(analysis).and_then(|()| (self.check)(analysis)) {
            Ok(outcome) => Some(Outcome { here: analysis.reword(&outcome.here), ..outcome }),
            Err(NOT_IN) => None,
            Err(why) => Some(Outcome { here: analysis.reword(why), verdict: Verdict::CannotTell }),
        }
    }
}

/// How many claims have each verdict. `None` is one that has not been checked yet.
pub fn summary(verdicts: &[Option<Verdict>]) -> String {
    let wordings = [
        (Some(Verdict::Holds), "holds", "hold"),
        (Some(Verdict::Partly), "holds in part", "hold in part"),
        (Some(Verdict::Fails), "does not hold", "do not hold"),
        (Some(Verdict::CannotTell), "cannot be told from these data", "cannot be told from these data"),
        (None, "is still to be checked", "are still to be checked"),
    ];
    let part = |(verdict, one, several)| match verdicts.iter().filter(|&&other| other == verdict).count() {
        0 => None,
        number => Some(format!("{number} {}", if number == 1 { one } else { several })),
    };
    let parts = Vec::from_iter(wordings.into_iter().filter_map(part));
    format!("Of {}, {}.", count(verdicts.len(), "claim"), list(&parts, parts.len()))
}

pub fn table(analysis: &Analysis) -> Table {
    let header = columns(&[
        ("name", "Name", Kind::Text),
        ("source", "Source", Kind::Text),
        ("claim", "Claim", Kind::Text),
        ("paper", "In the paper", Kind::Text),
        ("here", "Here", Kind::Text),
        ("verdict", "Verdict", Kind::Text),
        ("rule", "Rule", Kind::Text),
    ]);
    let mut rows = Vec::new();
    for (source, claims) in ALL {
        for claim in claims {
            let (here, verdict) = claim.outcome(analysis).map(|it| (it.here, it.verdict.label())).unzip();
            rows.push(row![
                claim.name,
                source,
                analysis.reword(claim.says),
                claim.there,
                here.as_deref(),
                verdict,
                analysis.reword(claim.rule)
            ]);
        }
    }
    Table::new("claims", header, rows)
}
