//! The numbers to report for a condition, in one row. The paragraph takes its own from here.

use crowdseg_core::consensus::Account;
use crowdseg_formats::{Kind, Table, row};

use super::cautions::{odd_noise, whose_account};
use super::consensus::Sureness;
use crate::columns::{MEAN_LENGTH, columns};
use crate::{Analysis, Stage};

pub const STAGES: &[Stage] = &[Stage::Consensus, Stage::Agreement];

pub fn table(analysis: &Analysis) -> Table {
    let header = columns(&[
        ("conversations", "Conversations", Kind::Count),
        ("annotators", "Annotators", Kind::Count),
        MEAN_LENGTH,
        ("boundaries", "Boundaries", Kind::Count),
        ("expected_again", "Expected again", Kind::Decimals(0)),
        ("by_luck", "By luck", Kind::Decimals(0)),
        ("sure", "Sure", Kind::Count),
        ("p", "p of coinciding by chance", Kind::P),
        ("near_f", "Near F1", Kind::Decimals(2)),
        ("chance", "By chance", Kind::Decimals(2)),
        ("above_chance", "Beyond chance, 0 to 1", Kind::Decimals(2)),
        ("above_chance_low", "95% from", Kind::Decimals(2)),
        ("above_chance_high", "To", Kind::Decimals(2)),
        ("index", "Agreement index", Kind::Decimals(2)),
        ("index_sd", "Its spread (SD)", Kind::Decimals(2)),
        ("alpha", "Krippendorff's α", Kind::Decimals(2)),
        ("alpha_low", "α, 95% from", Kind::Decimals(2)),
        ("alpha_high", "To", Kind::Decimals(2)),
        ("guessers", "Guessers", Kind::Count),
        ("copies", "Copies", Kind::Count),
        ("lagging", "Early or late", Kind::Count),
        ("at_chance", "Conversations at chance", Kind::Count),
    ]);
    let sureness = Sureness::of(analysis, 0..analysis.conversations().len());
    let Some(((consensus, agreement), sureness)) = analysis.consensus().zip(analysis.agreement()).zip(sureness) else {
        return Table::new("summary", header, Vec::new());
    };
    let people = |passes: fn(&Account) -> bool| whose_account(analysis, passes).len();
    let means = &agreement.means;
    let row = row![
        analysis.conversations().len(),
        means.people,
        analysis.intervals().summary().map(|lengths| lengths.mean),
        sureness.boundaries,
        sureness.expected_again,
        sureness.by_luck,
        sureness.sure,
        consensus.model.crowd.coincidence.map(|test| test.p),
        means.matches.near_f1(),
        means.matches.chance_f1(),
        means.above_chance.map(|it| it.value),
        means.above_chance.and_then(|it| it.low()),
        means.above_chance.and_then(|it| it.high()),
        agreement.index.map(|index| index.mean),
        agreement.index.and_then(|index| index.sd()),
        agreement.pooled.alpha.ok(),
        agreement.pooled.alpha_interval.map(|ends| ends[0]),
        agreement.pooled.alpha_interval.map(|ends| ends[1]),
        people(|account| account.is_guesser),
        people(|account| account.copy_of.is_some()),
        people(|account| account.lag != 0),
        odd_noise(analysis).len(),
    ];
    Table::new("summary", header, vec![row])
}
