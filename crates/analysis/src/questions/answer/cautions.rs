//! What is amiss with a crowd, to be said before any result.

use crowdseg_core::consensus::Account;
use crowdseg_formats::{Cell, Kind, Table, row};

use super::consensus::{Sureness, looks_like_chance};
use crate::Analysis;
use crate::columns::{ANNOTATOR, columns};
use crate::words::{annotators, count, list};

const MOST_NAMED: usize = 4;
/// Of the way from luck to certainty. Real studies go three times as far.
const SLIGHT_SHARE: f64 = 0.2;

/// Whether the marks of one condition share something, such as a press at the start, and yet most boundaries are chance.
pub(crate) fn is_hardly_surer_than_luck(analysis: &Analysis) -> bool {
    let all = Sureness::of(analysis, 0..analysis.conversations().len());
    let is_slight =
        |all: Sureness| all.expected_again - all.by_luck < SLIGHT_SHARE * (all.boundaries as f64 - all.by_luck);
    !looks_like_chance(analysis) && all.filter(|all| all.by_votes == 0).is_some_and(is_slight)
}

/// The names of those in one condition whose account passes a test.
pub(crate) fn whose_account(analysis: &Analysis, passes: fn(&Account) -> bool) -> Vec<String> {
    let accounts = analysis.consensus().into_iter().flat_map(|consensus| consensus.model.crowd.accounts());
    accounts.filter(|(_, account)| passes(account)).map(|(number, _)| analysis.name(number)).collect()
}

/// The conversations of one condition that look like chance, though the rest do not.
pub(crate) fn odd_noise(analysis: &Analysis) -> Vec<&str> {
    let is_odd = |&index: &usize| analysis.consensus_on(index).is_some_and(|sites| sites.is_noise);
    let odd = (0..analysis.conversations().len()).filter(|index| !looks_like_chance(analysis) && is_odd(index));
    odd.map(|index| analysis.conversations()[index].name.as_str()).collect()
}

/// A row for each annotator who is a copy or a guesser.
pub fn discounted(analysis: &Analysis) -> Table {
    let mut rows = Vec::new();
    for (number, account) in analysis.consensus().iter().flat_map(|consensus| consensus.model.crowd.accounts()) {
        let name = analysis.name(number);
        rows.extend(account.copy_of.iter().map(|original| row![&*name, "copy", analysis.name(original)]));
        rows.extend(account.is_guesser.then(|| row![&*name, "guesser", Cell::Empty]));
    }
    let header = columns(&[ANNOTATOR, ("reason", "Why", Kind::Text), ("copy_of", "Copy of", Kind::Text)]);
    Table::new("discounted", header, rows)
}

/// Those of every condition.
pub fn warnings(analysis: &Analysis) -> Vec<String> {
    let of = |one: Analysis| Vec::from_iter(in_one_condition(&one).iter().map(|warning| one.of_condition(warning)));
    analysis.each_condition().flat_map(of).collect()
}

fn in_one_condition(analysis: &Analysis) -> Vec<String> {
    let Some(consensus) = analysis.consensus() else { return Vec::new() };
    let crowd = &consensus.model.crowd;
    let mut warnings = Vec::new();
    if crowd.looks_like_chance() {
        warnings.push(
            "These marks coincide no more than they might by chance, or are too few to show otherwise. Do not rely on \
             any method's boundaries or scores."
                .into(),
        );
    }
    if is_hardly_surer_than_luck(analysis) {
        warnings.push(
            "Taken together, the boundaries would be found again hardly more often than places picked blindly. Rely only on \
             those whose own chance of being found again is well above luck."
                .into(),
        );
    }
    let noise = odd_noise(analysis);
    if !noise.is_empty() {
        let names = list(&noise, MOST_NAMED);
        warnings.push(format!(
            "In {names} the marks coincide no more than they might by chance. Do not rely on the boundaries there."
        ));
    }
    if !crowd.copies.is_empty() {
        let named =
            |group: &Vec<String>| list(&Vec::from_iter(group.iter().map(|number| analysis.name(number))), MOST_NAMED);
        let groups = Vec::from_iter(crowd.copies.iter().take(3).map(named));
        let more = (crowd.copies.len() > 3).then(|| format!("; and {}", count(crowd.copies.len() - 3, "more group")));
        warnings.push(format!(
            "Some annotators look like copies of each other, since even their stray marks are the same ({}{}). The consensus \
             counts them once. The other methods do not, and so score them too highly.",
            groups.join("; "),
            more.unwrap_or_default()
        ));
    }
    let guessers = whose_account(analysis, |account| account.is_guesser);
    if !guessers.is_empty() {
        warnings.push(format!(
            "The marks of {} match the others' no better than chance. The consensus gives them next to no weight.",
            annotators(&guessers, MOST_NAMED)
        ));
    }
    let crowded_out: u32 = consensus.conversations.iter().map(|sites| sites.crowded_out).sum();
    if crowded_out > 0 {
        warnings.push(format!(
            "The bins are too wide to list every boundary of the consensus, so {} that fell in the same bin as a surer one went \
             unlisted. Choose narrower bins in Settings.",
            count(crowded_out, "boundary")
        ));
    }
    if !consensus.model.converged() {
        warnings.push("The fit of the consensus reached its limit of iterations before it had settled.".into());
    }
    warnings
}
