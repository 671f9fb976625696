//! What headings and names suggest.

use super::value::Value;
use crate::Role;

/// Before a heading, this says that the rest is an annotator's name, whatever else it could mean.
pub(crate) const ANNOTATOR_PREFIX: &str = "annotator:";
/// These prefixes name a reference, a system, and a voter whose name is a reference's.
pub(crate) const REFERENCE_PREFIX: &str = "reference:";
pub(crate) const SYSTEM_PREFIX: &str = "system:";
pub(crate) const VOTER_PREFIX: &str = "voter:";
/// Before a tier's name, this says that the tier holds one speaker's utterances.
pub(crate) const SPEAKER_PREFIX: &str = "speaker:";
/// Before an empty tier's name, this says that the rest is the conversation's name, which a file's name could not hold.
pub(crate) const CONVERSATION_PREFIX: &str = "conversation:";
/// Starts the name of a column or tier in which an export states a fact about its conversation.
pub(crate) const FACT_PREFIX: &str = "crowdseg_";
/// Stands for an utterance with no text in a tier, where a blank interval is silence.
pub(crate) const NO_WORDS: &str = "(no text)";

/// Within a role, the earlier word wins where a table has several.
const HEADINGS: &[(Role, &str)] = &[
    (
        Role::Conversation,
        "conversation conv convo dialogue dialog document doc file filename story narrative call meeting \
                          interview recording chapter episode article stimulus work piece video audio passage lecture \
                          movie film song stim mov music excerpt media clip session",
    ),
    (
        Role::Annotator,
        "annotator worker coder rater labeler labeller judge turker performer contributor annotatedby \
                       completedby subject subj participant respondent reader listener student user username email \
                       emailaddress observer reviewer person viewer sub sid pid ppt ppn pp prolific tier",
    ),
    (
        Role::Utterance,
        "utterance utt sentence sent turn unit line site position pos paragraph para par word token phrase ipu \
                       edu gap row",
    ),
    (Role::Task, "task item question instance example"),
    (
        Role::Label,
        "label boundary answer mark marked response judgment judgement annotation vote value result rating decision \
                   break segment seg topic segmentend endsegment endssegment segmentstart startsegment startssegment \
                   newsegment newtopic topicshift topicchange",
    ),
    (
        Role::List,
        "boundaries marks breaks positions masses mass lengths segmentlengths sizes segments segmentation answers labels",
    ),
    (
        Role::First,
        "firstutterance startutterance utterancestart startline startturn startsentence firstline firstturn firstsentence first from",
    ),
    (
        Role::Last,
        "lastutterance endutterance utteranceend endline endturn endsentence lastline lastturn lastsentence last to",
    ),
    (Role::Description, "description desc summary intention purpose title"),
    (Role::Status, "status"),
    (Role::AnnotatorRole, "annotatorrole"),
    (Role::Condition, "grain granularity level namespace condition cond trial pass repetition run block phase"),
    (Role::Speaker, "speaker spk spkr author role who talker"),
    (Role::Text, "text transcript transcription content words message speech orthography"),
    (Role::Start, "start starttime begin begintime onset tmin xmin time timestamp"),
    (Role::End, "end endtime stop stoptime offset tmax xmax"),
    (Role::Pause, "pause pausebefore pauselength pauseduration silence"),
    (Role::Clause, "clause fic"),
    (Role::NounPhrase, "np nounphrase"),
    (Role::Referent, "referent"),
    (Role::Related, "related inferable"),
    (Role::Pronoun, "pronoun"),
    (Role::Ignored, "note notes comment comments remark remarks date duration confidence unnamed"),
];
const NUMBERING: &str = "id ids no nr num number idx index key code";
const FILLERS: &str = "name input output assignment is has of the your s sec secs seconds ms msec private public in";
/// Words for yes-or-no columns that say something else than where a segment ends.
const FLAGS: &str = "flag flagged practice pilot correct valid checked finished complete completed exclude excluded \
                     include included consent accepted skipped sure unsure uncertain attention";
const TIMES: &str = "time times timestamp timestamps onset onsets rt latency sec secs second seconds ms msec millis \
                     milliseconds timecode bptime presstime";
const PRESSES: &str = "press presses keypress keypresses bp bptime presstime click clicks marker markers boundary \
                       boundaries mark marks breakpoint breakpoints event";
/// What sets two passes over a stimulus apart by how finely it is cut.
const GRAINS: &str = "coarse fine uppercase lowercase upper lower";
const SUMS: &str =
    "total totals sum mean average avg votes count agreement proportion percent share majority consensus";
/// The type of the words that CoNLL tags `O`; and, beside those, of a segment whose tags name no type.
pub(crate) const OUTSIDE: &str = "O";
pub(crate) const INSIDE: &str = "B/I";
const VERDICTS: &str = "gt gold truth final adjudicated agreed aggregated aggregate";
const REFERENCES: &str = "reference truth gold groundtruth goldstandard";
const PEOPLE: &str = "an ann annot annotator annotators coder coders rater raters worker workers judge subject subj participant \
                      student reader listener user";
/// Words in a file's or tier's name that say what it holds and not whose it is.
const CONTENTS: &str = "label labels mark marks boundary boundaries segment segments segmentation segmentations seg topic \
                        topics annotation annotations answer answers transcript transcripts transcription text data results \
                        pasted noun phrases np nps default presses";

/// The lower-case words of a heading, split at punctuation and where a capital follows a small letter.
pub(crate) fn split(heading: &str) -> Vec<String> {
    let mut words = vec![String::new()];
    let mut previous = ' ';
    for character in heading.chars().take(200) {
        if !character.is_alphanumeric() || (character.is_uppercase() && previous.is_lowercase()) {
            words.push(String::new());
        }
        if let Some(word) = words.last_mut().filter(|_| character.is_alphanumeric()) {
            word.extend(character.to_lowercase());
        }
        previous = character;
    }
    words.retain(|word| !word.is_empty());
    words
}

pub(crate) fn among(word: &str, list: &str) -> bool {
    list.as_bytes().split(|&byte| byte == b' ').any(|known| known == word.as_bytes())
}

/// Whether any word of `heading` is in `list`.
pub(crate) fn mentions(heading: &str, list: &str) -> bool {
    split(heading).iter().any(|word| among(word, list))
}

/// What a text is without its spacing and punctuation.
pub(crate) fn letters(pieces: &[impl AsRef<str>]) -> impl Iterator<Item = char> {
    pieces.iter().flat_map(|piece| piece.as_ref().chars()).filter(|letter| letter.is_alphanumeric())
}

/// What a heading suggests.
#[derive(Clone, Copy)]
pub(crate) struct Hint {
    pub role: Role,
    /// Lower is surer.
    pub rank: usize,
    /// Whether the heading says "id", "number" or the like.
    pub is_numbering: bool,
}

impl Hint {
    /// The rank from which only a part of the heading is known.
    const PARTIAL: usize = 100;

    pub(crate) fn is_sure(self) -> bool {
        self.rank < Self::PARTIAL
    }

    /// Whether the heading says no more than "id" or "number".
    pub(crate) fn is_bare_id(self) -> bool {
        self.rank >= 3 * Self::PARTIAL
    }
}

pub(crate) fn hint(heading: &str) -> Option<Hint> {
    if stated_role(heading).is_some()
        || !heading.contains(|character: char| character.is_alphabetic() || character == '#')
    {
        return None;
    }
    // Toloka puts what workers answered under OUTPUT, whatever the field is called.
    let ignored = Hint { role: Role::Ignored, rank: 0, is_numbering: false };
    match heading.split_once(':') {
        Some(("GOLDEN" | "HINT", _)) => return Some(ignored),
        Some(("OUTPUT", field)) if hint(field).is_none() => {
            return Some(Hint { role: Role::Label, rank: 99, ..ignored });
        }
        _ => {}
    }
    let all = split(heading);
    let is_numbering = heading.contains('#') || all.iter().any(|word| among(word, NUMBERING));
    let words: Vec<&str> =
        all.iter().map(String::as_str).filter(|word| !among(word, NUMBERING) && !among(word, FILLERS)).collect();
    let find = |word: &str, penalty: usize| {
        HEADINGS.iter().find_map(|&(role, list)| {
            // In an experiment's log, a session is one person's visit.
            let penalty = if word == "session" { 2 * Hint::PARTIAL } else { penalty };
            let rank =
                penalty + list.as_bytes().split(|&byte| byte == b' ').position(|known| known == word.as_bytes())?;
            // `text_id` names a conversation, not what was said.
            let role = if role == Role::Text && is_numbering { Role::Conversation } else { role };
            Some(Hint { role, rank, is_numbering })
        })
    };
    let joined = words.concat();
    let fused = |suffix: &str| Some(Hint { is_numbering: true, ..find(joined.strip_suffix(suffix)?, 0)? });
    match words.as_slice() {
        [] if is_numbering => Some(Hint { role: Role::Utterance, rank: 3 * Hint::PARTIAL, is_numbering }),
        [] if all.iter().any(|word| word == "name") => Some(Hint { role: Role::Annotator, rank: 99, is_numbering }),
        [] => None,
        ["p"] if is_numbering => Some(Hint { role: Role::Annotator, rank: 99, is_numbering }),
        [first, .., last] if find(&joined, 0).is_none() && words.len() <= 3 => {
            let is_named = |hint: &Hint| matches!(hint.role, Role::Ignored | Role::Conversation | Role::Annotator);
            find(last, Hint::PARTIAL)
                .filter(|_| !among(last, "time timestamp to from"))
                .or_else(|| find(first, 2 * Hint::PARTIAL).filter(|hint| !is_named(hint)))
        }
        _ => find(&joined, 0).or_else(|| NUMBERING.split(' ').find_map(fused)),
    }
}

pub(crate) fn is_sum(heading: &str) -> bool {
    stated_role(heading).is_none() && mentions(heading, SUMS)
}

/// Whether a heading suggests what was made of the annotators' labels.
pub(crate) fn is_verdict(heading: &str) -> bool {
    stated_role(heading).is_none() && mentions(heading, VERDICTS)
}

/// Whether a code, or the name of a radio button, says that there is a boundary or that there is none.
pub(crate) fn polarity(code: &str) -> Option<bool> {
    let is_no =
        mentions(code, "no not non none off false continue continues continuation continued cont same inside within");
    let is_yes = mentions(code, "yes true boundary break shift change new end ends start starts begin begins");
    Value::of(code).label().or(is_no.then_some(false)).or(is_yes.then_some(true))
}

pub(crate) fn is_flag(heading: &str) -> bool {
    mentions(heading, FLAGS)
}

pub(crate) fn is_time(heading: &str) -> bool {
    mentions(heading, TIMES) || heading.eq_ignore_ascii_case("ts") || heading == "t" || heading.ends_with("(s)")
}

pub(crate) fn is_frames(heading: &str) -> bool {
    split(heading).last().is_some_and(|word| among(word, "frame frames sample samples"))
}

pub(crate) fn is_press(heading: &str) -> bool {
    mentions(heading, PRESSES)
}

pub(crate) fn is_duration(heading: &str) -> bool {
    mentions(heading, "duration dur length len")
}

/// Whether a word is a grain, such as `coarse`.
pub(crate) fn is_grain(word: &str) -> bool {
    among(&word.to_ascii_lowercase(), GRAINS)
}

/// Whether a heading is over a column of grains, or is itself one as `level2` and `fine` are.
pub(crate) fn is_about_grain(heading: &str) -> bool {
    let heading = heading.replace(char::is_numeric, " ");
    mentions(&heading, "grain granularity level namespace") || mentions(&heading, GRAINS)
}

pub(crate) fn is_reference(name: &str) -> bool {
    among(&split(name).concat(), REFERENCES)
}

/// Whether a name is like `coder`, `an4` or `rater_b`.
pub(crate) fn is_person(name: &str) -> bool {
    split(name).iter().any(|word| among(word.trim_end_matches(|last: char| last.is_ascii_digit()), PEOPLE))
}

/// Whether a name is like `an4`, `rater_2`, `P07` or `sub-01`.
pub(crate) fn is_numbered_person(name: &str) -> bool {
    let words = split(name);
    let is_number = |word: &str| word.starts_with(|first: char| first.is_ascii_digit());
    words.iter().enumerate().any(|(at, word)| {
        let stem = word.trim_end_matches(|last: char| last.is_ascii_digit());
        let is_numbered = stem.len() < word.len() || words.get(at + 1).is_some_and(|next| is_number(next));
        is_numbered && (among(stem, PEOPLE) || among(stem, "p pp ppt sub scorer viewer observer textfile"))
    })
}

pub(crate) fn is_content(word: &str) -> bool {
    among(word, CONTENTS)
}

/// Whether a name says only what a file or tier holds.
pub(crate) fn is_generic(name: &str) -> bool {
    let words = split(name);
    name.is_empty() || (!words.is_empty() && words.iter().all(|word| is_content(word)))
}

pub(crate) fn suggests_starts(heading: &str) -> bool {
    mentions(heading, "start starts begin begins beginning onset new") && !mentions(heading, "end ends")
}

/// The heading under which an annotator's column is not taken for anything else.
pub(crate) fn annotator_heading(name: &str) -> String {
    let is_telling = hint(name).is_some() || is_sum(name) || is_flag(name) || is_time(name) || is_about_grain(name);
    let is_plain =
        !is_telling && !name.contains([':', '.']) && !["column ", FACT_PREFIX].iter().any(|it| name.starts_with(it));
    if is_plain { name.into() } else { format!("{ANNOTATOR_PREFIX}{name}") }
}

/// The role that a heading's prefix states.
pub(crate) fn stated_role(heading: &str) -> Option<Role> {
    match heading.split_inclusive(':').next()? {
        ANNOTATOR_PREFIX | VOTER_PREFIX => Some(Role::Labels),
        REFERENCE_PREFIX => Some(Role::Reference),
        SYSTEM_PREFIX => Some(Role::System),
        _ => None,
    }
}

/// The name in the heading of an annotator's column or tier.
pub(crate) fn annotator_name(heading: &str) -> &str {
    heading.split_once(':').filter(|_| stated_role(heading).is_some()).map_or(heading, |(_, name)| name)
}
