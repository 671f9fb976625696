//! Each choice changes the reading as it says.

use crowdseg_formats::{Blank, Choice, Choices, CountFrom, EqualNames, Form, MarkAt, Outcome, Role, Values, read};

use crate::support::{guess, import, labels, sources, textgrid};

fn with(files: &[(&str, &str)], choose: impl FnOnce(&mut Choices)) -> String {
    let mut choices = Choices::default();
    choose(&mut choices);
    labels(&import(&sources(files), &choices))
}

#[test]
fn choices_about_cells() {
    let file = [("c.csv", "utterance,a,b\n1,0,1\n2,,0\n3,1,0\n4,0,0\n")];
    assert_eq!(with(&file, |_| {}), "c: a 0?1, b 100");
    assert_eq!(with(&file, |choices| choices.all.blank = Some(Blank::No)), "c: a 001, b 100");
    assert_eq!(with(&file, |choices| choices.all.mark_at = Some(MarkAt::Start)), "c: a ?10, b 000");
    assert_eq!(with(&file, |choices| choices.all.count_from = Some(CountFrom::Zero)), "c: a ?0?1, b ?100");
    assert_eq!(with(&file, |choices| _ = choices.all.roles.insert("A".into(), Role::Ignored)), "c: b 100");
    assert_eq!(with(&file, |choices| _ = choices.references.insert("a".into(), true)), "c: b 100, *a 0?1");
    assert_eq!(
        with(&file, |choices| choices.files.entry("c.csv".into()).or_default().conversation = Some("d".into())),
        "d: a 0?1, b 100"
    );
}

#[test]
fn a_refusal_names_the_choice_that_settles_it() {
    let tiers = textgrid(&[("a", &[(3.9, "x y"), (8.0, "z")]), ("b", &[(6.1, "x y"), (8.0, "z")])]);
    let check = |files: &[(&str, &str)], choice: Choice, choose: fn(&mut Choices), expected: &str| {
        assert_eq!(guess(files).refusals.first().and_then(|refusal| refusal.choice), Some(choice), "{files:?}");
        assert_eq!(with(files, choose), expected);
    };
    check(
        &[("c.csv", "a,b\n0,0\n2.5,0\n0,1\n0,0\n")],
        Choice::Values,
        |choices| choices.all.values = Some(Values::AboveZero),
        "c: a 010, b 001",
    );
    check(
        &[("c.txt", "s1: 1, 3\ns2: none")],
        Choice::Lengths,
        |choices| _ = choices.lengths.insert("c".into(), 5),
        "c: s1 1010, s2 0000",
    );
    assert_eq!(with(&[("c.TextGrid", &tiers)], |choices| choices.all.bin_seconds = Some(2.0)), "c: a 010, b 001");
    let twice = [("x.csv", "doc,utterance,an1\nc,1,0\nc,2,1\n"), ("y.csv", "doc,utterance,an1\nc,1,1\nc,2,1\n")];
    check(&twice, Choice::EqualNames, |choices| choices.equal_names = EqualNames::Different, "c: an1 (x) 0, an1 (y) 1");
    let name_columns = |choices: &mut Choices| {
        choices.all.form = Some(Form::Long);
        choices.all.roles = [("wer".into(), Role::Annotator), ("satz".into(), Role::Utterance)].into();
    };
    check(
        &[("c.csv", "wer,satz,grenze\na,1,0\na,2,1\na,3,1\nb,1,1\nb,2,0\nb,3,1\n")],
        Choice::Roles,
        name_columns,
        "c: a 01, b 10",
    );
}

#[test]
fn files_add_to_a_base_and_can_be_left_out() {
    let base = guess(&[("c.csv", "a,b\n0,1\n1,0\n1,1\n"), ("d.csv", "a,b\n0,1\n1,1\n")]).corpus;
    let mut choices = Choices::default();
    choices.left_out.insert("bad.csv".into());
    let import = read(&sources(&[("c.txt", "b: 2\ne: 1, 2"), ("bad.csv", "")]), &base, &choices, &mut |_| {});
    assert_eq!(labels(&import), "c: a 01, b 01, e 11; d: a 0, b 1");
    assert_eq!(import.files[0].outcome, Outcome::LeftOut);
    assert_eq!(import.summary(), "2 items, 3 annotators; 1 saved annotation was replaced by the one in a file");
}

#[test]
fn the_summary_of_fifty_files_is_short() {
    let files: Vec<_> =
        (0..50).map(|number| (format!("c{number}.csv"), format!("Title\na,b,note {number}\n0,1,hm\n1,1,\n"))).collect();
    let import = guess(&files.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect::<Vec<_>>());
    assert!(
        import.summary().starts_with("50 items, 2 annotators; 50 title rows were skipped;"),
        "{}",
        import.summary()
    );
    assert!(import.summary().len() < 160);
}
