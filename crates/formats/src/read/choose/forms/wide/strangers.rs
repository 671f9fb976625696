//! Columns of yes and no that may not be annotators: levels, second tasks, and flags among a crowd.

use std::collections::BTreeMap;

use crate::read::choose::forms::prelude::*;

/// With fewer rows than this in a conversation, any column may be an annotator's.
const TELLING_ROWS: usize = 12;

/// The reading in which every such column is an annotator, and those in which some are not.
pub(crate) fn readings(draft: Draft, support: Support) -> Vec<Candidate> {
    let survey = draft.survey;
    let voters = draft.columns(&[Role::Labels]);
    let only = |kept: &[usize]| {
        let mut narrowed = draft.clone();
        narrowed
            .give_all(&Vec::from_iter(voters.iter().copied().filter(|column| !kept.contains(column))), Role::Ignored);
        narrowed
    };
    let whole = || draft.clone().candidate(Form::Wide, support);
    if voters.iter().any(|&column| survey.is_fixed(column)) || survey.choices.form.is_some() {
        return vec![whole()];
    }
    let tasks = by_suffix(survey, &voters);
    if let (Some(boundaries), true) = (tasks.get("b"), tasks.contains_key("p")) {
        // LMEDS gives each listener a column for boundaries and one for prominence.
        return vec![only(boundaries).candidate(Form::Wide, support)];
    } else if !tasks.is_empty() {
        let each = tasks.values().take(2).map(|columns| only(columns).candidate(Form::Wide, support));
        return each
            .chain([whole()])
            .map(|one| one.doubting(Some("each annotator's name comes more than once".into())))
            .collect();
    }
    let is_person =
        |&column: &usize| words::is_person(survey.heading(column)) || words::is_numbered_person(survey.heading(column));
    let are_levels = voters.iter().all(|&column| words::is_about_grain(survey.heading(column)));
    // In like files, one column that is not named for a person may be each file's own annotator's.
    if let (&[column], true) =
        (&voters[..], survey.sheet.height() < survey.sheet.len() && !voters.iter().any(is_person))
    {
        let mut own = draft.clone();
        own.give(column, Role::Label);
        let support = support.min(Support::Likely);
        return vec![draft.clone().candidate(Form::Wide, support), own.candidate(Form::Long, support)];
    }
    if voters.len() > 1
        && (are_levels || (words::is_numbered_person(survey.stem) && voters.len() < 5 && !voters.iter().any(is_person)))
    {
        let as_label = |&column: &usize| {
            let mut own = only(&[column]);
            own.give(column, Role::Label);
            own.candidate(Form::Long, support)
        };
        let doubt = "the columns of labels may be levels or kinds of boundary that one person marked, and \
            not different annotators";
        return voters
            .iter()
            .take(2)
            .map(as_label)
            .chain([whole()])
            .map(|one| one.doubting(Some(doubt.into())))
            .collect();
    }
    let strangers = strangers(&draft, &voters);
    if strangers.is_empty() || strangers.len() == voters.len() {
        return vec![whole()];
    }
    let names: Vec<&str> = strangers.iter().map(|&column| survey.sheet.columns[column].name.as_str()).collect();
    let doubt = format!("{} may hold something other than an annotator's labels", listed("column", &names));
    let crowd: Vec<usize> = voters.iter().copied().filter(|column| !strangers.contains(column)).collect();
    [only(&crowd).candidate(Form::Wide, support), whole()].map(|one| one.doubting(Some(doubt.clone()))).into()
}

/// The columns by what follows each name, as `coarse` does in `ann_coarse`, if every name has the same two or three.
fn by_suffix<'a>(survey: &'a Survey, voters: &[usize]) -> BTreeMap<&'a str, Vec<usize>> {
    let mut tasks = BTreeMap::<&str, Vec<usize>>::new();
    let mut names = BTreeMap::<&str, usize>::new();
    for &column in voters {
        let Some((name, task)) = survey.heading(column).rsplit_once(['.', '_', ' ', '-']) else {
            return BTreeMap::new();
        };
        tasks.entry(task).or_default().push(column);
        *names.entry(name).or_default() += 1;
    }
    let is_telling =
        |task: &&str| ["b", "p"].contains(task) || (task.len() > 1 && task.chars().all(char::is_alphabetic));
    let has_names = names.len() > 1 || tasks.contains_key("p");
    let is_crossed = (2..=3).contains(&tasks.len()) && names.values().all(|&count| count == tasks.len());
    if is_crossed && has_names && tasks.keys().all(is_telling) { tasks } else { BTreeMap::new() }
}

/// The columns that say yes throughout, or are not named like the rest and show no sign of agreeing with them.
fn strangers(draft: &Draft, voters: &[usize]) -> Vec<usize> {
    let survey = draft.survey;
    let conversations = trend::distinct(survey, &draft.columns(&[Role::Conversation]));
    // Under these headings crowdseg itself writes a column for each annotator, and nothing else.
    let is_export =
        survey.sheet.columns.iter().take(2).map(|column| &*column.heading).eq(["conversation", "utterance"]);
    if is_export || survey.sheet.heading_line.is_none() || survey.rows().count() < TELLING_ROWS * conversations {
        return Vec::new();
    }
    let is_numbered = |&column: &usize| {
        let heading = survey.heading(column);
        heading.contains(char::is_numeric) || words::is_person(heading) || words::is_reference(heading)
    };
    let (crowd, others): (Vec<usize>, Vec<usize>) = voters.iter().copied().partition(is_numbered);
    let is_mark = |row: u32, column: usize| survey.sheet.value(row, column).amount().is_some_and(|amount| amount > 0.0);
    let votes = |row: u32| crowd.iter().filter(|&&column| is_mark(row, column)).count() as f64;
    let votes: Vec<f64> = survey.rows().map(votes).collect();
    let is_stranger = |&column: &usize| {
        let profile = survey.profile(column);
        let marks: Vec<f64> = survey.rows().map(|row| f64::from(is_mark(row, column))).collect();
        let is_constant =
            profile.blanks == 0 && profile.labels == profile.filled && marks.iter().all(|&mark| mark > 0.0);
        // Under no relation, r √n is about standard normal.
        let agrees = crowdseg_core::summary::pearson(&Vec::from_iter(marks.iter().copied().zip(votes.iter().copied())))
            .is_some_and(|r| r * (marks.len() as f64).sqrt() > 3.0);
        is_constant || (crowd.len() > others.len() && profile.is_marked() && !agrees)
    };
    others.iter().copied().filter(is_stranger).collect()
}
