//! Names for the annotators and conversations that only a file's path names.

mod columns;
mod guess;
mod salami;
mod ways;

use std::collections::{BTreeMap, BTreeSet};

use columns::Paths;
use crowdseg_core::{Corpus, count_distinct};
use guess::{Guess, Guesser};
pub(crate) use salami::keep_one_level;

use crate::read::parsed::{ParsedFile, ask, known_conversations};
use crate::read::part::Part;
use crate::read::paths::{key, stem};
use crate::read::study::{Names, Study};
use crate::read::words;
use crate::report::quoted;
use crate::{Choice, Choices, ColumnReport, Form, Note, Outcome, Refusal, Role};

/// What a file leaves to its path. Files that lack the same are named together.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Lack {
    Both,
    Annotator,
    Conversation,
    /// It has several annotators, or all names, or was not read. It goes with the files that are like it.
    Nothing(String),
}

fn lack(file: &ParsedFile) -> Lack {
    let has_conversation = file.parts.first().is_some_and(|part| !part.conversation.is_empty());
    match file.tracks().next() {
        Some(_) if file.tracks().any(|track| track.annotator.is_empty()) => {
            if has_conversation {
                Lack::Annotator
            } else {
                Lack::Both
            }
        }
        // A file of tiers is one conversation, under its own name unless that holds the annotator's.
        Some(track) if file.report.form == Some(Form::Tiers) && !file.path.contains(&track.annotator) => {
            Lack::Nothing(file.report.first_alike.clone())
        }
        Some(_) if !has_conversation && count_distinct(file.tracks().map(|track| &track.annotator)) == 1 => {
            Lack::Conversation
        }
        _ => Lack::Nothing(file.report.first_alike.clone()),
    }
}

fn stated_roles(files: &[&ParsedFile], paths: &Paths) -> Vec<Option<Role>> {
    paths.columns.iter().map(|(name, _)| files.iter().find_map(|file| file.choices.role(name))).collect()
}

/// The study of files that one plan has read.
pub(crate) fn study<'a>(files: &[&'a ParsedFile]) -> Study<'a> {
    let files = Vec::from_iter(files.iter().copied().filter(|file| file.tracks().next().is_some()));
    if files.len() < 2 || files.iter().any(|file| matches!(lack(file), Lack::Nothing(_))) {
        let by_file = |file: &ParsedFile| Names {
            conversation: file.path.clone(),
            annotator: file.stem().into(),
            conditions: Vec::new(),
        };
        return Study::of(files.into_iter().map(|file| (file, by_file(file))));
    }
    let paths = Paths::of(&files);
    let names = Guesser::new(&files, &paths, &stated_roles(&files, &paths), &BTreeSet::new()).guess().names;
    Study::of(files.into_iter().zip(names))
}

pub(crate) fn name(parsed_files: &mut [ParsedFile], base: &Corpus, choices: &Choices) {
    let mut first_of_form = BTreeMap::new();
    for parsed in parsed_files.iter_mut() {
        let chosen = parsed.choices.clone();
        parsed.fill_names(chosen.conversation.as_deref(), chosen.annotator.as_deref(), false);
        if let Some(form) = parsed.report.form.filter(|_| parsed.report.first_alike.is_empty()) {
            parsed.report.first_alike = first_of_form.entry(form).or_insert(parsed.report.name.clone()).clone();
        }
    }
    forget_template_tiers(parsed_files);
    let mut known = BTreeSet::from_iter(known_conversations(parsed_files, base, choices).iter().map(|name| key(name)));
    known.extend(choices.recordings.keys().map(|name| key(&stem(name))));
    let names_itself = |parsed: &&ParsedFile| parsed.is_read() && matches!(lack(parsed), Lack::Nothing(_));
    known.extend(parsed_files.iter().filter(names_itself).map(|parsed| key(parsed.stem())));
    known.remove("");
    let mut groups = BTreeMap::<Lack, Vec<&mut ParsedFile>>::new();
    let is_data = |parsed: &&mut ParsedFile| {
        matches!(parsed.report.outcome, Outcome::Read | Outcome::Refused) && !parsed.report.first_alike.is_empty()
    };
    parsed_files.iter_mut().filter(is_data).for_each(|parsed| groups.entry(lack(parsed)).or_default().push(parsed));
    for (lack, mut files) in groups {
        name_alike(&mut files, !matches!(lack, Lack::Nothing(_)), &known, choices.swap_names && lack == Lack::Both);
    }
}

/// Where every file has one tier of the same name, and the files' names are people's, the tier came with a template.
fn forget_template_tiers(parsed_files: &mut [ParsedFile]) {
    let is_single = |parsed: &&mut ParsedFile| parsed.report.form == Some(Form::Tiers) && parsed.tracks().count() == 1;
    let files = Vec::from_iter(parsed_files.iter_mut().filter(is_single));
    let is_personal = |file: &&mut ParsedFile| {
        let has_own_name = file.tracks().any(|track| track.standing.is_some() || file.path.contains(&track.annotator));
        !has_own_name && (words::is_person(file.stem()) || words::is_numbered_person(file.stem()))
    };
    if files.len() > 1
        && count_distinct(files.iter().flat_map(|file| file.tracks()).map(|track| &track.annotator)) == 1
        && files.iter().all(is_personal)
    {
        files
            .into_iter()
            .flat_map(|file| &mut file.parts)
            .flat_map(|part| &mut part.tracks)
            .for_each(|track| track.annotator.clear());
    }
}

fn name_alike(files: &mut Vec<&mut ParsedFile>, may_guess: bool, known: &BTreeSet<String>, swaps: bool) {
    let view = Vec::from_iter(files.iter().map(|file| &**file));
    let mut paths = Paths::of(&view);
    let stated = stated_roles(&view, &paths);
    let mut is_kept = Vec::new();
    for (at, file) in files.iter_mut().enumerate() {
        let report = |(name, piece): &(String, _)| ColumnReport {
            name: name.clone(),
            role: Role::Ignored,
            values: vec![paths.value(at, piece).into()],
        };
        file.report.path_columns = paths.columns.iter().map(report).collect();
        is_kept.push(
            file.report
                .path_columns
                .iter()
                .all(|it| file.choices.kept(&it.name).is_none_or(|values| values.contains(&it.values[0]))),
        );
    }
    paths.retain(&is_kept);
    let mut is_kept = is_kept.into_iter();
    files.extract_if(.., |_| is_kept.next() == Some(false)).for_each(|file| file.skip("unselected file"));
    if files.is_empty() {
        return;
    }
    let view = Vec::from_iter(files.iter().map(|file| &**file));
    let guesser = Guesser::new(&view, &paths, &stated, known);
    let Guess { names, roles, doubt, offers } = if may_guess { guesser.guess() } else { guesser.as_stated() };
    drop(guesser);
    let is_crossed = count_distinct(names.iter().map(|it| &it.conversation)) > 1
        && count_distinct(names.iter().map(|it| &it.annotator)) > 1;
    for (at, (file, mut names)) in files.iter_mut().zip(names).enumerate() {
        file.report.path_columns.iter_mut().zip(&roles).for_each(|(column, &role)| column.role = role);
        if swaps {
            std::mem::swap(&mut names.conversation, &mut names.annotator);
        }
        if at == 0 && is_crossed && lack(file) == Lack::Both && stated.iter().all(Option::is_none) {
            let (conversation, annotator) = (quoted(&names.conversation), quoted(&names.annotator));
            file.note(Note::new(format!(
                "{conversation} was read as the item and {annotator} as the annotator, \
                and the other files were read in the same way"
            )));
        }
        give(file, names, &stated);
    }
    match doubt {
        Some(doubt) => ask(
            files,
            &Refusal::new(doubt, "Choose the reading that matches your data.").settled_by(Choice::Roles),
            offers,
        ),
        None => files[0].offers.extend(offers.into_iter().skip(1)),
    }
}

/// What the user has stated of the path comes before what the content says, and a guess after it.
fn give(file: &mut ParsedFile, names: Names, stated: &[Option<Role>]) {
    let is_stated = |role: Role| stated.contains(&Some(role));
    let has_several = count_distinct(file.tracks().map(|track| &track.annotator)) > 1;
    // A transcript or a table of annotators named `coarse` is its own conversation.
    let takes_conditions = is_stated(Role::Condition)
        || !matches!(lack(file), Lack::Nothing(_))
        || file.parts.iter().all(|it: &Part| it.is_timed() && !it.conversation.is_empty());
    file.is_guessed = !is_stated(Role::Annotator)
        && !is_stated(Role::Conversation)
        && (file.is_guessed || (file.choices.form.is_none() && file.tracks().any(|track| track.annotator.is_empty())));
    for part in &mut file.parts {
        part.conditions
            .extend(names.conditions.iter().filter(|(_, value)| takes_conditions && !value.is_empty()).cloned());
        if is_stated(Role::Conversation) && !part.conversation.is_empty() {
            part.conversation = format!("{} / {}", names.conversation, part.conversation);
        }
        for track in part.tracks.iter_mut().filter(|_| is_stated(Role::Annotator)) {
            track.annotator =
                if has_several { format!("{} / {}", names.annotator, track.annotator) } else { String::new() };
        }
    }
    let filled = |name: &String| Some(name.clone()).filter(|name| !name.is_empty());
    file.fill_names(filled(&names.conversation).as_deref(), filled(&names.annotator).as_deref(), true);
    for column in file.report.path_columns.iter().filter(|column| column.role == Role::Group) {
        for track in file.parts.iter().flat_map(|part| &part.tracks) {
            file.attributes
                .entry(track.annotator.clone())
                .or_default()
                .insert(column.name.clone(), column.values[0].clone());
        }
    }
}
