//! Writing and then reading gives the same labels, with each annotator in the same part.

use crowdseg_core::{Annotation, Conversation, Corpus, Utterance};
use crowdseg_formats::{Choices, Export, ExportError, export};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::subsequence;
use proptest::test_runner::RngSeed;

use crate::support::{guess, import, labels};

const NAMES: &[&str] = &[
    "final",
    "majority",
    "total",
    "text",
    "utterance",
    "label",
    "007",
    "7",
    "1",
    "0",
    "NA",
    "x",
    "=1+1",
    "'=a",
    "-1",
    "@b",
    "a_b & 50%",
    "<img onerror=\"x\">",
    "a,b;c",
    "a\tb",
    "two\nlines",
    "../up",
    "é😀",
    "Ann",
    "ann",
    "annotator:a",
    "speaker:a",
    "# c",
    "readme",
    "WorkerId",
    "Answer.1",
    "conversation",
    "annotator",
    "items",
    "start",
    "gold",
    "reference:a",
    "level1",
    "flag",
];

fn conversation(name: &'static str, has_gaps: bool) -> impl Strategy<Value = Conversation> {
    (1..8_usize, subsequence(NAMES, 1..5)).prop_flat_map(move |(length, annotators)| {
        let labels = vec(
            vec(prop::sample::select(&[Some(false), Some(true), None][..2 + usize::from(has_gaps)]), length - 1),
            annotators.len(),
        );
        let transcript = vec((prop::sample::select(NAMES), 0..3_usize, 0.0..3.0, 0.0..4.0), length);
        (labels, transcript).prop_map(move |(labels, transcript)| {
            let annotations =
                annotators.iter().zip(labels).map(|(name, labels)| Annotation::from_labels(*name, labels));
            let (mut conversation, mut time) = (Conversation::new(name, length as u32, annotations.collect()), 0.0);
            for (text, speaker, step, duration) in transcript {
                let mut said = Utterance::default();
                time += step;
                (said.text, said.speaker) =
                    (if speaker == 2 { "" } else { text }.into(), ["", "A", "B"][speaker].into());
                (said.start, said.end) = (Some(time), Some(time + duration));
                conversation.transcript.push(said);
            }
            conversation
        })
    })
}

fn corpus(has_gaps: bool) -> impl Strategy<Value = Corpus> {
    let each =
        move |names: Vec<&'static str>| names.into_iter().map(|name| conversation(name, has_gaps)).collect::<Vec<_>>();
    let conversations = subsequence(NAMES, 1..4).prop_flat_map(each);
    (conversations, subsequence(NAMES, 0..8), subsequence(NAMES, 0..8)).prop_map(
        |(mut conversations, references, systems)| {
            for conversation in &mut conversations {
                let mut take = |names: &[&str]| {
                    conversation.annotations.extract_if(.., |one| names.contains(&&*one.annotator)).collect()
                };
                (conversation.references, conversation.systems) = (take(&references), take(&systems));
            }
            Corpus::new(conversations)
        },
    )
}

fn reads_back(corpus: &Corpus, format: Export) -> Result<(), TestCaseError> {
    let files = export(corpus, format).unwrap();
    let mut expected = guess(&[]);
    expected.corpus = corpus.clone();
    let text = String::from_utf8_lossy(&files[0].bytes);
    prop_assert_eq!(labels(&import(&files, &Choices::default())), labels(&expected), "{:?}\n{}", format, text);
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, max_shrink_iters: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_format_keeps_complete_labels(corpus in corpus(false)) {
        Export::LOSSLESS.iter().try_for_each(|&format| reads_back(&corpus, format))?;
    }

    #[test]
    fn long_and_wide_keep_unjudged_sites(corpus in corpus(true)) {
        reads_back(&corpus, Export::Long)?;
        reads_back(&corpus, Export::Wide)?;
    }
}

#[test]
fn a_format_refuses_what_it_cannot_hold() {
    let corpus = guess(&[("c.csv", "a,b\n0,NA\n1,1\n")]).corpus;
    assert_eq!(
        export(&corpus, Export::Segeval),
        Err(ExportError::Unjudged { conversation: "c".into(), annotator: "b".into() })
    );
    let corpus = guess(&[("c.csv", "a,b\n0,1\n1,1\n")]).corpus;
    assert_eq!(export(&corpus, Export::Elan), Err(ExportError::NoTimes { conversation: "c".into(), utterance: 1 }));
    assert_eq!(export(&Corpus::default(), Export::Long), Err(ExportError::NoLabels));
}

#[test]
fn descriptions_read_back() {
    let file = "coder,line,label,description,start,end\na,1,0,=hi,0,1\na,2,1,=hi,1,2\na,3,0,rent,2,3\na,4,1,,3,4\n";
    let corpus = guess(&[("c.csv", file)]).corpus;
    for format in [Export::Long, Export::Segments, Export::Elan, Export::TextGrid] {
        let again = import(&export(&corpus, format).unwrap(), &Choices::default()).corpus;
        assert_eq!(
            again.conversations[0].annotations[0].descriptions,
            [(1, "=hi".into()), (3, "rent".into())].into(),
            "{format:?}"
        );
    }
}
