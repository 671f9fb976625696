//! The readings to choose from, each with the choices that bring it about.

use super::attempt::{Attempt, Sample};
use super::plan::{Plan, Support};
use crate::{FileChoices, Reading, Role};

const MOST_OFFERS: usize = 3;
/// A reading that is further behind the best would only confuse.
const MOST_BEHIND: f64 = 5.0;

/// The best few that can be read and have marks. Those in which people agree come first.
pub(crate) fn best(sample: &Sample, attempts: &[Attempt]) -> Vec<Reading> {
    // Beside a slip in a table whose headings are plain, a far-fetched plan would only mislead.
    let has_slip = attempts.first().is_some_and(|best| best.failure().is_some() && best.candidate.has_annotators);
    let is_fit = |one: &&Attempt| {
        one.failure().is_none()
            && one.has_marks
            && !(has_slip
                && (one.candidate.support < Support::Named || one.oddity.is_some())
                && one.candidate.plan.rules == FileChoices::default())
    };
    let mut fit: Vec<&Attempt> = attempts.iter().filter(is_fit).collect();
    let merit = |one: &Attempt| {
        let agreement = one.agreement.strength().max(0.0)
            * if one.agreement.is_good() || one.agreement.is_chance() { 4.0 } else { 0.0 };
        f64::from(one.score()) + if one.oddity.is_some() || !one.is_shared { -2.0 } else { agreement }
    };
    fit.sort_by(|left, right| merit(right).total_cmp(&merit(left)));
    let least = fit.first().map_or(0.0, |best| merit(best) - MOST_BEHIND);
    fit.into_iter()
        .filter(|one| merit(one) >= least)
        .take(MOST_OFFERS)
        .map(|one| reading(sample, one, attempts))
        .collect()
}

pub(crate) fn reading(sample: &Sample, attempt: &Attempt, all: &[Attempt]) -> Reading {
    let plan = &attempt.candidate.plan;
    let mut reading = attempt.study().offer(plan.sentence(&sample.stacked), choices_for(plan, all, sample));
    if !sample.is_whole {
        reading.outcome += &format!(", in the first {} rows", sample.rows());
    }
    reading
}

/// The form, the rules, and the roles of the columns that answer the four questions or are contested.
fn choices_for(plan: &Plan, rivals: &[Attempt], sample: &Sample) -> FileChoices {
    let is_answer = |role: Role| ![Role::Ignored, Role::Group, Role::Sum].contains(&role);
    let is_key = |role: Role| [Role::Annotator, Role::Conversation, Role::Condition].contains(&role);
    let is_said = |&column: &usize| {
        is_answer(plan.roles[column])
            || (plan.roles[column] == Role::Ignored
                && rivals.iter().any(|other| {
                    let role = other.candidate.plan.roles[column];
                    is_key(role) || (other.candidate.plan.form == plan.form && Role::OF_TRACKS.contains(&role))
                }))
    };
    let roles = (0..plan.roles.len())
        .filter(is_said)
        .map(|column| (sample.stacked.columns[column].name.clone(), plan.roles[column]));
    FileChoices { form: Some(plan.form), roles: roles.collect(), ..plan.rules.clone() }
}
