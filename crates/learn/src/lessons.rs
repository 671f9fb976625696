//! The lessons. A claim must hold on the preset's one crowd and when pooled over many, and `tests/it/lessons.rs`
//! holds each against the engine.

/// A question, and the scenes that answer it.
#[derive(Debug)]
pub struct Lesson {
    /// Its name in links.
    pub key: &'static str,
    pub title: &'static str,
    pub question: &'static str,
    /// What all of its scenes share, as in a link.
    pub(crate) preset: &'static str,
    /// At least two.
    pub scenes: &'static [Scene],
}

/// One setting of the playground, and what to see in it.
#[derive(Debug)]
pub struct Scene {
    /// The words on its button.
    pub action: &'static str,
    pub(crate) change: &'static str,
    /// What it shows, and what to try.
    pub text: &'static str,
}

const fn scene(action: &'static str, change: &'static str, text: &'static str) -> Scene {
    Scene { action, change, text }
}

/// In the order in which they are taught.
pub const LESSONS: &[Lesson] = &[
    Lesson {
        key: "majority",
        title: "A majority can be wrong",
        question: "Can a majority of honest annotators be wrong?",
        preset: "n=7&recall=90&false=1&slip=0&seed=2",
        scenes: &[
            scene(
                "A keen crowd",
                "",
                "Seven annotators each notice 90% of the boundaries, and the majority finds nearly all. What will \
                 happen when they tire, and notice only 40%? Make a guess, then go on.",
            ),
            scene(
                "Tire them",
                "recall=40",
                "Most boundaries now get fewer than four votes, so the majority misses them. Yet two or three marks \
                 on one site seldom meet by chance. Dawid-Skene learns that a mark says more than a silence, and \
                 finds most of the boundaries.",
            ),
            scene(
                "Hire two more",
                "recall=40&n=9",
                "More votes do not rescue the majority while each annotator notices under half of the boundaries. \
                 They do help Dawid-Skene. Raise Recall until the majority catches up.",
            ),
        ],
    },
    Lesson {
        key: "trust",
        title: "Trust without an answer key",
        question: "Without an answer key, how can a model know whom to trust?",
        preset: "n=3&recall=90&false=2&slip=0&spammers=4&seed=4",
        scenes: &[
            scene(
                "No key",
                "truth=0",
                "Four of these seven mark at random. Which? No method sees the truth, yet the Trust column picks \
                 out the other three: careful people agree with each other, and guessers agree with nobody.",
            ),
            scene(
                "Show the truth",
                "",
                "The majority gives a spammer the same say as anyone. Dawid-Skene weighs each vote, and scores far \
                 higher. Click to take away some of A's marks, and watch A's trust.",
            ),
            scene(
                "Watch it learn",
                "page=em",
                "EM starts from the vote shares. It rates each annotator against that guess, makes a better guess \
                 from the rates, and repeats. Press Play: the objective never falls.",
            ),
        ],
    },
    Lesson {
        key: "sequence",
        title: "Why sequence matters",
        question: "Does a mark mean the same right after another mark?",
        preset: "n=9&recall=90&false=1&slip=0&seed=2",
        scenes: &[
            scene(
                "Double marks",
                "echo=35",
                "These annotators often mark the site after a boundary as well. Dawid-Skene judges each site alone, \
                 and takes many second marks for boundaries. The double chain (DCD HMM) learns what each person does \
                 after their own mark, and is fooled less often.",
            ),
            scene(
                "Near misses instead",
                "slip=50",
                "The same idea has a price. Someone who has just marked is expected to be silent, so their silence \
                 hardly counts against the next site. Where the crowd splits between two neighbours, the DCD HMM \
                 often accepts both, and makes more false boundaries than the ID HMM.",
            ),
        ],
    },
    Lesson {
        key: "lengths",
        title: "Segment lengths as a prior",
        question: "Does it help to know how long segments tend to be?",
        preset: "n=5&recall=60&false=10&slip=0&seed=5",
        scenes: &[
            scene(
                "No rhythm",
                "prior=flat",
                "The crowd is noisy, and true segments last about seven utterances. The ID HMM has been told that a \
                 segment is as likely to end at any length. Note its F1, then tell it more.",
            ),
            scene(
                "True lengths",
                "prior=true",
                "The votes are the same, but the ID HMM now doubts a boundary that comes too soon and expects one \
                 that is due. Its F1 rises. Methods that take no lengths do not move.",
            ),
            scene(
                "Wrong lengths",
                "prior=wrong",
                "Told that segments are three times as long, it throws true boundaries away. A wrong prior can be \
                 worse than none.",
            ),
            scene(
                "From the marks",
                "prior=marks",
                "In real work nobody knows the lengths, so the 2015 paper counts the gaps between marks. From one \
                 short, noisy conversation those mislead: the gain from the true lengths is lost. The paper pooled \
                 fifty conversations.",
            ),
        ],
    },
    Lesson {
        key: "agreement",
        title: "90% agreement can mean little",
        question: "The annotators agree with the majority over 90% of the time. Are they any good?",
        preset: "n=7&recall=8&false=8&slip=0&seed=1",
        scenes: &[
            scene(
                "Guessers",
                "",
                "These seven never read the text: each marks 8% of the sites at random. They agree because nearly \
                 every label is “no boundary”. Krippendorff's α, under the grid, allows for chance and is near 0. \
                 Trust misleads here: with nothing to find, the model takes some guesser's marks for the truth.",
            ),
            scene(
                "Careful readers",
                "recall=90&false=1",
                "A careful crowd adds only a few points of agreement, while α climbs above 0.7. When boundaries \
                 are rare, read α. Lower Recall and watch which of the two figures notices.",
            ),
        ],
    },
    Lesson {
        key: "failure",
        title: "When the models fail",
        question: "What do the models take for granted?",
        preset: "n=5&recall=80&false=3&slip=0&seed=4",
        scenes: &[
            scene(
                "Three spammers",
                "spammers=3",
                "Three people guess, each alone, and the models all but ignore them. That rests on an assumption: \
                 annotators make their mistakes independently. What if the three share one answer?",
            ),
            scene(
                "Let them copy",
                "copycats=3",
                "Perfect agreement looks like skill. The models trust the copycats above the five honest annotators, \
                 and both HMMs and Dawid-Skene do worse than the plain majority.",
            ),
            scene(
                "Only guessers",
                "n=7&recall=8&false=8",
                "Nobody here knows anything, yet the models still report boundaries, most of them false. A posterior \
                 is only as good as its model, so check that α is above chance before you believe one.",
            ),
        ],
    },
    Lesson {
        key: "near-misses",
        title: "Near misses and granularity",
        question: "Are two marks one site apart a disagreement?",
        preset: "n=3&recall=90&false=1&slip=0&seed=4",
        scenes: &[
            scene(
                "Near misses",
                "n=9&slip=50",
                "Half of the marks slip by one site. The split vote defeats the majority, and the papers' models take \
                 the strays for boundaries or for noise. The consensus counts them towards one boundary, and \
                 scores highest.",
            ),
            scene(
                "Lumpers",
                "lumpers=4",
                "Four lumpers mark only the major boundaries, the tall ones in the truth, and outvote the rest on \
                 the minor ones. The consensus, which aims to match a typical annotator, keeps some of those. \
                 Dawid-Skene keeps more, by giving a lumper's silence little weight.",
            ),
            scene(
                "Splitters",
                "splitters=4",
                "Four splitters agree on finer shifts too. The vote and the models accept many of them, and the \
                 consensus fewer. The marks cannot say which grain you meant: your instructions to the annotators must.",
            ),
        ],
    },
];
