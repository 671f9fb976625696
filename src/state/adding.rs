//! A later drop joins the files that are there. It never costs anything that was read without a word.

use std::collections::BTreeMap;

use crowdseg_analysis::words::list;
use crowdseg_core::{Corpus, Progress};
use crowdseg_formats::{Choices, FileChoices, FileReport, Import, Outcome, Source, read};
use serde::{Deserialize, Serialize};

use super::namesakes::{Known, Namesakes, Relation};

#[derive(Serialize, Deserialize)]
pub struct Addition {
    /// Each file that stays: its name, which may be new, and its position among the sources.
    pub files: Vec<(String, usize)>,
    pub choices: Choices,
    pub import: Import,
    /// What was replaced or renamed, as sentences.
    pub remarks: Vec<String>,
    /// What was not taken in, and why.
    pub warnings: Vec<String>,
}

pub fn add(known: Known, mut sources: Vec<Source>, progress: Progress) -> Addition {
    let mut staying: Vec<usize> = (0..known.files).collect();
    let mut predecessors = Vec::new();
    // Each newcomer that takes the place of a member of a zip, with that member's name.
    let mut members = Vec::new();
    let mut renamed = Vec::new();
    let mut choices = known.choices.clone();
    let mut namesakes = Namesakes::new(&known);
    for newcomer in known.files..sources.len() {
        match namesakes.relation(&sources, &staying, newcomer) {
            Relation::Identical => continue,
            Relation::Succeeds(namesake) => {
                sources[newcomer].name = sources[namesake].name.clone();
                staying.retain(|&at| at != namesake);
                predecessors.push(namesake);
            }
            Relation::SucceedsMember(member) => {
                sources[newcomer].name = member.name_outside();
                choices.files.insert(member.name_outside(), member.choices(&known.choices));
                members.push((newcomer, member.name));
            }
            Relation::Stranger => {
                let is_taken = |name: &str| sources.iter().any(|source| source.name == name);
                sources[newcomer].name = unused_name(&sources[newcomer].name, is_taken);
                renamed.push(newcomer);
            }
            Relation::None => {}
        }
        if known.newcomers_are_systems {
            choices.files.entry(sources[newcomer].name.clone()).or_default().holds_systems = true;
        }
        staying.push(newcomer);
    }

    let mut warnings = Vec::new();
    let import = loop {
        choices.left_out = known.choices.left_out.clone();
        choices.left_out.extend(members.iter().filter(|(at, _)| staying.contains(at)).map(|(_, name)| name.clone()));
        let import = read_some(&mut sources, &staying, &known.base, &choices, progress);
        if inherit_choices(&mut choices, &known.reports, &import) {
            continue;
        }
        let mut spoiled = spoiled(&known.reports, &import);
        // A like file may raise a question about its siblings, which one click settles.
        spoiled
            .retain(|file| file.readings.is_empty() || predecessors.iter().any(|&at| sources[at].name == file.source));
        let newcomers: Vec<usize> = staying.iter().copied().filter(|&at| at >= known.files).collect();
        if spoiled.is_empty() || newcomers.is_empty() {
            break import;
        }
        let replaces_spoiled = |at: &usize| spoiled.iter().any(|report| report.source == sources[*at].name);
        let mut culprits: Vec<usize> = newcomers.iter().copied().filter(replaces_spoiled).collect();
        if culprits.is_empty() {
            let before = choices.giving_way.len();
            choices.giving_way.extend(newcomers.iter().map(|&at| sources[at].name.clone()));
            if choices.giving_way.len() > before {
                continue;
            }
            let meddles = |at: &usize| shares_conversations(&import, &sources[*at].name, &spoiled);
            culprits = newcomers.iter().copied().filter(meddles).collect();
        }
        if culprits.is_empty() {
            culprits = newcomers;
        }
        let names: Vec<&str> = culprits.iter().map(|&at| sources[at].name.as_str()).collect();
        let causes = import.refusals.iter().filter(|refusal| refusal.file == spoiled[0].name);
        warnings.extend(causes.map(|cause| {
            format!(
                "crowdseg did not add {}, because of this fault. {cause} What was read before stays.",
                list(&names, 3)
            )
        }));
        staying.retain(|at| !culprits.contains(at));
        staying.extend(predecessors.extract_if(.., |at| names.contains(&sources[*at].name.as_str())));
    };

    let names = |positions: &[usize]| list(&Vec::from_iter(positions.iter().map(|&at| &sources[at].name)), 3);
    renamed.retain(|at| staying.contains(at));
    let mut replaced = Vec::from_iter(predecessors.iter().map(|&at| &sources[at].name));
    replaced.extend(members.iter().filter(|(at, _)| staying.contains(at)).map(|(_, name)| name));
    let mut remarks = Vec::new();
    if !replaced.is_empty() {
        remarks.push(format!("The earlier version of {} was replaced by the newer one.", list(&replaced, 3)));
    }
    if !renamed.is_empty() {
        remarks.push(format!(
            "A different file already had the same name, so both are kept. Look for {}.",
            names(&renamed)
        ));
    }
    if staying.iter().all(|&at| at < known.files) && warnings.is_empty() {
        remarks.push("Nothing was added: every file is here already.".into());
    }
    let files = staying.into_iter().map(|at| (sources[at].name.clone(), at)).collect();
    Addition { files, choices, import, remarks, warnings }
}

/// `name`, or else `name (2)` and so on, with the extension kept last.
pub fn unused_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let (stem, extension) =
        name.split_at(name.rfind('.').filter(|&dot| !name[dot..].contains('/')).unwrap_or(name.len()));
    let numbered = (2..).map(|number| format!("{stem} ({number}){extension}"));
    std::iter::once(name.to_owned()).chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
}

/// Lends the reader some of the sources, which may be too large to copy.
fn read_some(sources: &mut [Source], some: &[usize], base: &Corpus, choices: &Choices, progress: Progress) -> Import {
    let lend = |&at: &usize| Source::new(sources[at].name.clone(), std::mem::take(&mut sources[at].bytes));
    let lent: Vec<Source> = some.iter().map(lend).collect();
    let import = read(&lent, base, choices, progress);
    some.iter().zip(lent).for_each(|(&at, source)| sources[at] = source);
    import
}

/// Gives each new table what the user has answered for all older ones with its columns. Says whether any got some.
fn inherit_choices(choices: &mut Choices, before: &[FileReport], now: &Import) -> bool {
    let names = |file: &FileReport| Vec::from_iter(file.columns.iter().map(|column| column.name.clone()));
    let mut shared = BTreeMap::new();
    for old in before.iter().filter(|old| !old.columns.is_empty()) {
        let mut own = choices.files.get(&old.name).cloned().unwrap_or_default();
        (own.conversation, own.annotator, own.encoding, own.holds_systems) = (None, None, None, false);
        shared
            .entry(names(old))
            .and_modify(|same: &mut Option<_>| _ = same.take_if(|same| *same != own))
            .or_insert(Some(own));
    }
    let known = choices.files.len();
    for file in &now.files {
        if let Some(Some(own)) = shared.get(&names(file)).filter(|own| **own != Some(FileChoices::default())) {
            choices.files.entry(file.name.clone()).or_insert_with(|| own.clone());
        }
    }
    choices.files.len() > known
}

/// The reports of files that fed the corpus before, and are refused now .
fn spoiled<'a>(before: &[FileReport], now: &'a Import) -> Vec<&'a FileReport> {
    let fed = |file: &FileReport| {
        let is_it = |old: &FileReport| old.name == file.name || (file.name == file.source && old.source == file.source);
        before.iter().any(|old| old.outcome == Outcome::Read && is_it(old))
    };
    now.files.iter().filter(|file| file.outcome == Outcome::Refused && fed(file)).collect()
}

fn shares_conversations(import: &Import, source: &str, others: &[&FileReport]) -> bool {
    let own = import.files.iter().filter(|file| file.source == source && file.outcome == Outcome::Read);
    own.flat_map(|file| &file.conversations).any(|name| others.iter().any(|other| other.conversations.contains(name)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(conversation: &str, annotator: &str, first: u8) -> String {
        let row = |(utterance, label): (u8, u8)| format!("{conversation},{annotator},{utterance},{label}\n");
        format!("conversation,annotator,utterance,label\n{}", [(1, first), (2, 0), (3, 1)].map(row).concat())
    }

    fn added(old: &[(&str, &str)], new: &[(&str, &str)]) -> Addition {
        let sources = old.iter().chain(new).map(|(name, text)| Source::new(*name, text.as_bytes().into()));
        added_to(old.len(), sources.collect())
    }

    fn added_to(files: usize, sources: Vec<Source>) -> Addition {
        let reports = read(&sources[..files], &Corpus::default(), &Choices::default(), &mut |_| ()).files;
        add(Known { reports, files, ..Known::default() }, sources, &mut |_| ())
    }

    fn files(addition: &Addition) -> Vec<(&str, usize)> {
        addition.files.iter().map(|(name, at)| (name.as_str(), *at)).collect()
    }

    #[test]
    fn a_namesake_replaces_only_a_file_of_the_same_conversations_and_people() {
        let old = labels("x", "ann", 0);
        let beside = |new: &str| added(&[("labels.csv", &old)], &[("labels.csv", new)]);
        let newer = beside(&labels("x", "ann", 1));
        assert_eq!(files(&newer), [("labels.csv", 1)]);
        assert_eq!(newer.remarks, ["The earlier version of labels.csv was replaced by the newer one."]);
        for other in [labels("y", "ann", 1), labels("x", "bob", 1)] {
            let both = beside(&other);
            assert_eq!(files(&both), [("labels.csv", 0), ("labels (2).csv", 1)]);
            assert_eq!(both.import.corpus.annotations().count(), 2);
        }
        assert_eq!(beside(&old).remarks, ["Nothing was added: every file is here already."]);
    }

    #[test]
    fn a_file_in_which_a_conversations_name_is_mended_replaces_the_old_one() {
        let right = labels("call", "ann", 1);
        let with_bob = |own: &str| format!("{own}call,bob,1,0\n");
        for slip in [labels("cal", "ann", 1), right.replacen("call,ann,1", "cal,ann,1", 1)] {
            let mended = added(&[("a.csv", &with_bob(&slip))], &[("a.csv", &with_bob(&right))]);
            assert_eq!(files(&mended), [("a.csv", 1)], "{slip}");
            assert_eq!(mended.import.corpus.conversations.len(), 1);
        }
    }

    #[test]
    fn a_few_equal_labels_make_a_mended_name_only_if_another_file_has_that_name() {
        let [slip, right, bob] = [labels("cal", "ann", 1), labels("call", "ann", 1), labels("call", "bob", 0)];
        assert_eq!(files(&added(&[("a.csv", &slip)], &[("a.csv", &right)])), [("a.csv", 0), ("a (2).csv", 1)]);
        let mended = added(&[("b.csv", &bob), ("a.csv", &slip)], &[("a.csv", &right)]);
        assert_eq!(files(&mended), [("b.csv", 0), ("a.csv", 2)]);

        let long =
            |name: &str| String::from_iter((4..20).map(|at| format!("{name},ann,{at},{}\n", u8::from(at % 3 == 0))));
        let mended = added(&[("a.csv", &(slip + &long("cal")))], &[("a.csv", &(right + &long("call")))]);
        assert_eq!(files(&mended), [("a.csv", 1)]);
    }

    #[test]
    fn a_mended_file_takes_the_place_of_its_namesake_in_a_zip_or_a_folder() {
        let right = labels("x", "ann", 1);
        for old in [String::new(), labels("x", "ann", 0), labels("slip", "ann", 1)] {
            let members = [("week/a.csv", &old), ("week/b.csv", &labels("x", "bob", 0))];
            let zip =
                crowdseg_formats::write::zip(members.map(|(name, text)| (name.to_owned(), text.clone().into_bytes())));
            let newcomer = Source::new("a.csv", right.clone().into_bytes());
            let of_zip = added_to(1, vec![Source::new("round.zip", zip.unwrap()), newcomer]);
            assert_eq!(of_zip.remarks, ["The earlier version of round.zip/week/a.csv was replaced by the newer one."]);
            let of_folder = added(&members.map(|(name, text)| (name, text.as_str())), &[("a.csv", &right)]);
            assert_eq!(of_folder.remarks, ["The earlier version of week/a.csv was replaced by the newer one."]);
            for import in [of_zip.import, of_folder.import] {
                assert!(import.refusals.is_empty() && import.corpus.conversations.len() == 1);
                assert_eq!(import.corpus.conversations[0].annotations[0].marks, [0]);
            }
        }
    }

    #[test]
    fn a_file_that_names_nobody_never_replaces_the_one_in_somebodys_folder() {
        let old = [("ann/call.txt", "a\n=\nb\nc\n"), ("ann/talk.txt", "d\n=\ne\n"), ("bob/talk.txt", "d\ne\n=\n")];
        let addition = added(&old, &[("call.txt", "a\nb\n=\nc\n")]);
        assert_eq!(files(&addition).len(), 4);
    }

    #[test]
    fn namesakes_in_one_drop_both_stay() {
        let both = added(&[], &[("a.csv", &labels("x", "ann", 0)), ("a.csv", &labels("x", "bob", 0))]);
        assert_eq!(files(&both), [("a.csv", 0), ("a (2).csv", 1)]);
    }

    #[test]
    fn a_broken_replacement_is_not_taken_in_and_its_companions_are() {
        let addition = added(&[("a.csv", &labels("x", "ann", 0))], &[("a.csv", ""), ("b.csv", &labels("y", "ann", 0))]);
        assert_eq!(files(&addition), [("b.csv", 2), ("a.csv", 0)]);
        assert!(
            addition.warnings[0].starts_with("crowdseg did not add a.csv, because of this fault. a.csv: the file is")
        );
        assert!(addition.remarks.is_empty() && addition.import.refusals.is_empty());
    }

    #[test]
    fn a_newcomer_that_contradicts_a_file_is_the_one_refused_whatever_its_name() {
        for name in ["a.csv", "z.csv"] {
            let new = [(name, &*labels("x", "ann", 1)), ("b.csv", &*labels("y", "ann", 0))];
            let import = added(&[("m.csv", &labels("x", "ann", 0))], &new).import;
            assert_eq!(Vec::from_iter(import.refusals.iter().map(|refusal| &refusal.file)), [name]);
            assert_eq!(import.corpus.conversations.len(), 2);
            assert!(import.corpus.conversations[0].annotations[0].marks.is_empty());
        }
    }
}
