//! The corpora that open in one click. `examples/README.md` gives their sources.

use crowdseg_core::{Corpus, Noun, Nouns};

pub struct Example {
    pub title: &'static str,
    /// What kind of data it is, in a word or two.
    pub kind: &'static str,
    pub blurb: &'static str,
    /// Shown above the results, and kept in whatever is saved from them.
    pub credit: &'static str,
    /// Its words for an item and a unit.
    pub nouns: [&'static str; 2],
    /// Names and contents. With none, the example is the default simulation.
    pub files: &'static [(&'static str, &'static str)],
}

impl Example {
    /// The empty corpus onto which its files are read.
    pub fn base(&self) -> Corpus {
        let [item, unit] = self.nouns.map(|word| Noun::named(word).expect("an example's nouns are in the lists"));
        let mut base = Corpus::default();
        base.nouns = Nouns { item, unit };
        base
    }
}

macro_rules! files {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../examples/", $name)))),*] };
}

pub const TEMPLATE: &str = include_str!("../examples/template.csv");

pub const ALL: &[Example] = &[
    Example {
        title: "Kite stories",
        kind: "Invented",
        blurb: "Start here. Five spoken stories with their text fill every view.",
        credit: "Invented narratives. The marks, groups and system are simulated; the text, descriptions and noun-phrase coding are model-made.",
        nouns: ["story", "phrase"],
        files: files![
            "invented-kite-stories/invented-transcript.csv",
            "invented-kite-stories/model-coded-noun-phrases.csv",
            "invented-kite-stories/simulated-labels.csv",
            "invented-kite-stories/simulated-groups.csv",
            "invented-kite-stories/simulated-system.csv"
        ],
    },
    Example {
        title: "Fifty simulated calls",
        kind: "Simulated",
        blurb: "Nine simulated annotators, at the size of the 2015 paper's corpus.",
        credit: "Simulated labels, at the size of Huang, Zhong & Passonneau's corpus. This is not their data.",
        nouns: ["conversation", "utterance"],
        files: &[],
    },
    Example {
        title: "The Moonstone",
        kind: "Real labels",
        blurb: "Ten readers divide eight chapters of a novel into episodes.",
        credit: "Labels by ten readers: Kazantseva & Szpakowicz 2012, as shipped in segeval. An utterance is a paragraph.",
        nouns: ["chapter", "paragraph"],
        files: files!["moonstone.json"],
    },
    Example {
        title: "Stargazer",
        kind: "Real labels",
        blurb: "Seven readers mark the topic shifts in a science article.",
        credit: "Labels by seven readers: Hearst 1997, as shipped in segeval. An utterance is a paragraph.",
        nouns: ["article", "paragraph"],
        files: files!["stargazer.json"],
    },
    Example {
        title: "Simulated presses",
        kind: "Simulated",
        blurb: "Two groups press a key during six films, coarsely and finely, beside two systems.",
        credit: "Simulated presses. The films, the participants and both systems are invented.",
        nouns: ["film", "unit"],
        files: files!["simulated-presses.csv"],
    },
    Example {
        title: "Conversation 945",
        kind: "Partial",
        blurb: "The votes printed in the 2015 paper's Table 3, and no others.",
        credit: "Partial: only the votes in Table 3 of Huang, Zhong & Passonneau 2015, with zeros elsewhere and an \
                 assumed length. The paper's posteriors and F-scores cannot be recomputed from it.",
        nouns: ["conversation", "utterance"],
        files: files!["conversation-945-partial.json"],
    },
];
