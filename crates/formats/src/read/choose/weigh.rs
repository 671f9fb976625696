//! Tries every plan that could hold on like tables, and takes a clear winner or asks.

use super::attempt::{Attempt, Sample};
use super::plan::{Candidate, Plan, Support};
use super::survey::Survey;
use super::table::sheet::Sheet;
use super::table::{select, split_names};
use super::{codes, forms, offers};
use crate::read::parsed::ParsedFile;
use crate::report::listed;
use crate::{Choice, FileChoices, Form, MarkAt, Reading, Refusal, Role, SplitNames, Values};

/// The least score of a plan that is taken without asking.
const ENOUGH: i32 = 3;
/// By how much a plan must lead for the next not to be worth a question.
const CLEAR_LEAD: i32 = 2;

/// What became of like tables once their plans were weighed.
pub(crate) struct Weighed {
    /// The plan that was taken, or else the likeliest.
    pub plan: Option<Plan>,
    /// The user's choices, with the kind of marks made out where they only pointed at columns.
    pub choices: FileChoices,
    pub outcome: Result<Verdict, Refusal>,
    /// What to choose from, now or if the study turns out to be none.
    pub offers: Vec<Reading>,
    pub likeliest: Option<Reading>,
    /// The first rows of the first tables, stacked.
    pub sample: Sheet,
}

pub(crate) struct Verdict {
    /// What the plan made of the tables, if it was tried on all their rows.
    pub read: Vec<Result<ParsedFile, Refusal>>,
    pub doubts: Vec<String>,
    pub is_guessed: bool,
}

/// `tables` have the same columns and choices. Each comes with its file, which gives the name and the running totals.
pub(crate) fn weigh(tables: &[(&Sheet, &ParsedFile)]) -> Weighed {
    let sample = Sample::of(tables);
    let choices = &sample.choices;
    let mut attempts = attempts(&sample);
    let is_stated = choices.form.is_some() || choices.roles.values().any(|role| Role::OF_MARKS.contains(role));
    let is_clear = attempts.first().is_some_and(|best| {
        let is_rival = |other: &Attempt| other.failure().is_none() && other.score() > best.score() - CLEAR_LEAD;
        best.failure().is_none()
            && !attempts[1..].iter().any(is_rival)
            && ((best.score() >= ENOUGH && !best.is_like_chance) || is_stated)
    });
    let likeliest =
        attempts.first().filter(|best| best.failure().is_none()).map(|best| offers::reading(&sample, best, &attempts));
    let offers = offers::best(&sample, &attempts);
    let plan = attempts.first().map(|best| best.candidate.plan.clone());
    let outcome = if is_clear {
        let Attempt { candidate, read, .. } = attempts.swap_remove(0);
        let is_guessed = !is_stated && !candidate.is_stated();
        Ok(Verdict {
            read: if sample.is_whole && tables.len() == 1 { read } else { Vec::new() },
            doubts: candidate.doubts,
            is_guessed,
        })
    } else {
        Err(refusal(&sample, &attempts, offers.len()))
    };
    Weighed { plan, choices: sample.choices, outcome, offers, likeliest, sample: sample.stacked }
}

/// Each plan that could hold, tried: the best first, and without those that come to the same as a better one.
fn attempts(sample: &Sample) -> Vec<Attempt> {
    let choices = &sample.choices;
    let attempt = |candidate: Candidate| Attempt::of(candidate, sample);
    let mut attempts: Vec<Attempt> = sample.candidates(choices, &[]).into_iter().map(attempt).collect();
    attempts.sort_by_key(|attempt| -attempt.score());
    if choices.values.is_none() && choices.mark_value.is_none() {
        add_other_codes(&mut attempts, sample);
    }
    for at in 0..attempts.len() {
        let Some((doubt, rules)) = other_rules(&attempts[at], sample) else { continue };
        attempts[at].doubt(doubt);
        let doubted = attempts[at].candidate.clone().leaning(1);
        attempts.extend(rules.iter().map(|rule| attempt(doubted.clone().with(|rules| rules.overlay(rule)))));
    }
    compare(&mut attempts);
    let mut seen = hashbrown::HashSet::new();
    attempts.retain(|attempt| {
        attempt.failure().is_some() || seen.insert((attempt.signature, attempt.candidate.plan.rules.mark_at))
    });
    attempts
}

/// What in a study suggests that its plan needs another rule, and the rules to try. A chosen form ends such doubts.
fn other_rules(attempt: &Attempt, sample: &Sample) -> Option<(&'static str, Vec<FileChoices>)> {
    let none = FileChoices::default;
    let choices = &sample.choices;
    let is_by_name = choices.split_names.is_none();
    if sample.is_form_chosen {
        None
    } else if is_by_name && attempt.read.iter().all(|read| read.as_ref().is_ok_and(split_names::are_crossed)) {
        let rules = SplitNames::ALL.iter().map(|&order| FileChoices { split_names: Some(order), ..none() });
        Some(("the annotators' names may also hold the name of the item (story, film, …)", rules.collect()))
    } else {
        let sign = attempt.sign_of_starts.filter(|_| choices.mark_at.is_none())?;
        Some((sign, vec![FileChoices { mark_at: Some(MarkAt::Start), ..none() }]))
    }
}

/// Adds the plans under which values that are not yes or no are labels all the same. None is taken unasked.
fn add_other_codes(attempts: &mut Vec<Attempt>, sample: &Sample) {
    const DOUBT: &str = "the cells do not say which value is a mark";
    let best = attempts.first();
    let survey = Survey::of(&sample.kept, &sample.choices, sample.stem());
    let mut others = Vec::new();
    for failed in attempts
        .iter()
        .filter(|one| one.failure().is_some_and(|refusal| refusal.found.ends_with("is not a label")))
        .take(2)
    {
        let roles = &failed.candidate.plan.roles;
        let cells = survey.profile(roles.iter().position(|role| Role::OF_MARKS.contains(role)).unwrap_or(0));
        // A word among labels is a slip, and where most cells are 0 they are no segments' numbers.
        let is_number = failed.failure().is_some_and(|refusal| refusal.choice == Some(Choice::Values));
        let is_sparse = (cells.noes + cells.blanks) * 2 > cells.filled + cells.blanks;
        let meanings = [
            (is_number, Values::AboveZero),
            (cells.labels == 0 && cells.blanks > 0, Values::AnyText),
            (!is_sparse && (is_number || cells.labels == 0), Values::SegmentNumbers),
        ];
        let tentative = failed.candidate.clone().leaning(-2);
        others.extend(
            meanings
                .into_iter()
                .filter(|(is_possible, _)| *is_possible)
                .map(|(_, values)| tentative.clone().with(|rules| rules.values = Some(values))),
        );
    }
    let is_sound = best.is_some_and(|best| best.failure().is_none() && best.score() >= ENOUGH);

    let is_transcript = best.is_some_and(|best| best.candidate.plan.form == Form::Transcript && !sample.is_form_chosen);
    let is_fit_for_codes = is_transcript
        || best.is_none_or(|best| !is_sound || (best.candidate.plan.form == Form::Wide && !best.candidate.is_stated()));
    for (rank, coding) in (0..).zip(if is_fit_for_codes { codes::codings(&survey) } else { Vec::new() }) {
        let uses_them = |candidate: &Candidate| {
            coding.columns.iter().any(|&column| Role::OF_MARKS.contains(&candidate.plan.roles[column]))
        };
        // One column of two values beside a text is its speakers, but several are a crowd.
        let is_crowd = is_transcript && coding.columns.len() > 1 && coding.rules.mark_value.is_some();
        if is_sound && !is_crowd && !attempts.first().is_some_and(|best| uses_them(&best.candidate)) {
            continue;
        }
        let mut choices = sample.choices.clone();
        choices.overlay(&coding.rules);

        attempts
            .iter_mut()
            .filter(|other| is_crowd || uses_them(&other.candidate))
            .for_each(|other| other.doubt(DOUBT));
        let coded = sample.candidates(&choices, &coding.columns).into_iter().filter(uses_them).take(3);
        others
            .extend(coded.map(|one| {
                one.unless(Some(DOUBT.into())).leaning(1 - rank).with(|rules| rules.overlay(&coding.rules))
            }));
    }
    attempts.extend(others.into_iter().map(|candidate| Attempt::of(candidate, sample)));
}

/// Doubts a plan whose study lacks what another's has: people who share a conversation, or who agree.
fn compare(attempts: &mut [Attempt]) {
    let is_sound = |other: &&Attempt| other.failure().is_none() && other.oddity.is_none() && other.has_marks;
    let shared = attempts.iter().filter(is_sound).filter(|other| other.is_shared && !other.agreement.is_slight());
    let best_shared = shared.map(|other| other.candidate.support).max();
    let has_agreement = attempts.iter().filter(is_sound).any(|other| other.agreement.is_good());
    let is_outdone =
        |one: &Attempt| best_shared.is_some_and(|support| !one.is_lone || support >= one.candidate.support);
    for attempt in attempts.iter_mut().filter(|one| is_outdone(one) && !one.is_shared && !one.candidate.is_stated()) {
        attempt.doubt("no two annotators worked on the same item (story, film, …)");
    }
    attempts.sort_by_key(|attempt| -attempt.score());
    // Agreement makes no winner, so only the leader is doubted for the lack of it.
    let Some(best) = attempts.first_mut().filter(|best| best.agreement.is_chance() && !best.candidate.is_stated())
    else {
        return;
    };
    let Candidate { plan, support, .. } = &best.candidate;
    // Of several columns of numbers under unknown headings, any may happen to rise.
    let is_one_of_many = *support < Support::Named
        && matches!(plan.form, Form::Presses | Form::Marks)
        && plan.roles.contains(&Role::Ignored);
    best.is_like_chance = has_agreement || is_one_of_many;
}

fn refusal(sample: &Sample, attempts: &[Attempt], offers: usize) -> Refusal {
    let names: Vec<&str> = sample.stacked.columns.iter().map(|column| column.name.as_str()).collect();
    let remedy = "Say which columns hold the marks, the annotator and the item (story, film, …).";
    let unknown = Refusal::new(
        format!("crowdseg does not recognise the layout of this table, which has {}", listed("column", &names)),
        remedy,
    )
    .settled_by(Choice::Roles);
    let Some(best) = attempts.first() else {
        return match sample.choices.form {
            _ if sample.kept.len() == 0 && sample.stacked.len() > 0 => {
                select::none_kept(&sample.stacked, &sample.choices)
            }
            Some(form) => Refusal::not_of_form(form),
            None if sample.stacked.len() == 0 => forms::no_rows(),
            None => unknown,
        };
    };
    let is_far_fetched = best.candidate.support == Support::Possible && sample.choices.form.is_none();
    let found = match (best.failure(), best.candidate.doubts.first()) {
        // A cell that does not fit a far-fetched plan is not what is wrong.
        (Some(failure), _) if !is_far_fetched || failure.place.is_empty() => return failure.clone(),
        _ if is_far_fetched && sample.stacked.len() == 1 => return unknown,
        _ if offers == 0 && (is_far_fetched || best.candidate.doubts.is_empty()) => return unknown,
        (None, Some(doubt)) => doubt,
        _ if best.is_like_chance => {
            "in the likeliest reading of this table, the annotators agree no better than chance"
        }
        _ if offers == 1 => "the headings do not say which column is what",
        _ => "the table can be read in more than one way",
    };
    let remedy =
        if offers == 0 { remedy } else { "Choose the reading that matches your data, or say which column is what." };
    Refusal::new(found, remedy).settled_by(Choice::Roles)
}
