use clap::Parser;

use super::*;

#[derive(Parser)]
struct Line {
    #[command(flatten)]
    reading: Reading,
}

/// The conversation, annotator and utterance of each mark in a folder of these files, or the error.
/// `@` in a flag stands for the folder.
fn marks(files: &[(&str, &str)], flags: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    let words = ["crowdseg", "@"].into_iter().chain(flags.split_whitespace());
    let read = || -> Result<String, Failure> {
        let Line { reading } =
            Line::try_parse_from(words.map(|word| word.replace('@', &folder.path().to_string_lossy())))?;
        let marks = reading.study(&[])?.analyse()?.table("marks")?;
        let mut csv = Vec::new();
        crowdseg::write::csv(&marks.select_columns(&["conversation", "annotator", "utterance"]), &mut csv)?;
        Ok(Vec::from_iter(String::from_utf8(csv)?.lines().skip(1)).join(" "))
    };
    read().unwrap_or_else(|failure| failure.to_string())
}

#[test]
fn a_refusal_names_the_flag_that_settles_it() {
    let weights = [("c.csv", "a,b\n0,0\n2.5,0\n0,1\n0,0\n")];
    assert!(marks(&weights, "").contains("(Use --form wide --values above-zero"));
    assert_eq!(marks(&weights, "--values above-zero"), "c,a,2 c,b,3");
    let typed = [("c.txt", "s1: 2, 3")];
    assert!(marks(&typed, "").contains("(Use --length"));
    assert_eq!(marks(&typed, "--length c=5 --mark-at start"), "c,s1,1 c,s1,2");
}

#[test]
fn a_flag_can_hold_for_one_file() {
    let files = [("c.csv", "a,b\n0,1\n1,1\n"), ("d.csv", "a,b\n1,1\n1,1\n"), ("e.csv", "")];
    assert_eq!(marks(&files, "--skip-bad --role @/d.csv::b=ignore"), "c,b,1 d,a,1");
    assert_eq!(marks(&files, "--skip @/e.csv --reference a"), "c,b,1 d,b,1");
    assert!(marks(&files, "").contains("e.csv: the file is empty"));
}

#[test]
fn a_slip_in_a_flag_is_an_error() {
    for (flags, found) in [
        ("--role z=ignore", "no column or tier is named 'z'"),
        ("--reference z", "no annotator is named 'z'"),
        ("--length z=3", "no conversation is named 'z'"),
        ("--blank z::no", "no file or sheet is named 'z'"),
        ("--form tall", "choose one of long, wide"),
    ] {
        let error = marks(&[("c.csv", "a,b\n0,1\n1,1\n")], flags);
        assert!(error.contains(found), "{error}");
    }
}
