//! What the user can set about how files are read. Whatever is left unset is guessed.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

options! {
    /// The layout of a file or sheet.
    Form {
        Long = "long", "A row per label";
        Wide = "wide", "A column per annotator";
        Rows = "rows", "A row per annotator";
        Marks = "marks", "Marks only";
        Segments = "segments", "A row per segment";
        Lengths = "lengths", "Segment lengths";
        Mturk = "mturk", "Mechanical Turk batch";
        Separated = "separated", "Text with separators";
        Tiers = "tiers", "ELAN or Praat tiers";
        LabelStudio = "label-studio", "Label Studio export";
        Transcript = "transcript", "Transcript";
        NounPhrases = "noun-phrases", "Noun-phrase coding";
    }
}

options! {
    /// What a column or tier holds.
    Role {
        Ignored = "ignore", "Ignored";
        Conversation = "conversation", "Conversation";
        Annotator = "annotator", "Annotator's name";
        Utterance = "utterance", "Utterance number";
        UtteranceName = "utterance-name", "Utterance name, in row order";
        Task = "task", "Conversation and utterance together";
        Label = "label", "Label";
        Labels = "labels", "One annotator's labels";
        Reference = "reference", "Reference labels";
        Site = "site", "One utterance's labels";
        List = "list", "List of numbers";
        First = "first", "Segment's first utterance";
        Last = "last", "Segment's last utterance";
        Sum = "sum", "Sum or mean of others";
        Description = "description", "Segment description";
        Status = "status", "Assignment status";
        Speaker = "speaker", "Speaker";
        Text = "text", "Utterance text";
        Start = "start", "Start time";
        End = "end", "End time";
        Pause = "pause", "Pause before";
        Clause = "clause", "Clause";
        NounPhrase = "np", "Noun phrase";
        Referent = "referent", "Referent";
        Related = "related", "Related referents";
        Pronoun = "pronoun", "Is a pronoun";
    }
}

impl Role {
    /// The roles that a tier can have.
    pub const OF_TIERS: &'static [Self] = &[Self::Ignored, Self::Text, Self::Labels, Self::Reference];
}

options! {
    /// Where a mark stands in its segment.
    MarkAt {
        End = "end", "A mark ends a segment";
        Start = "start", "A mark starts a segment";
    }
}

options! {
    /// The number of the first utterance.
    CountFrom {
        One = "1", "Utterances count from 1";
        Zero = "0", "Utterances count from 0";
    }
}

options! {
    /// What an empty cell means.
    Blank {
        Unjudged = "unjudged", "A blank is unjudged";
        No = "no", "A blank is no boundary";
    }
}

options! {
    /// What the values in label cells are.
    Values {
        YesNo = "yes-no", "Yes or no, 1 or 0, or ticks";
        AboveZero = "above-zero", "Any value above 0 is a mark";
        SegmentNumbers = "segment-numbers", "Each value names the utterance's segment";
    }
}

options! {
    /// Who is meant by an annotator's name that occurs in several files.
    #[derive(Default)]
    EqualNames {
        #[default]
        Same = "same", "Equal names in different files are one person";
        Different = "different", "Equal names in different files are different people";
    }
}

options! {
    /// A kind of choice, as named by a refusal that it would settle.
    Choice {
        Form = "form", "Choose the file's form";
        Roles = "roles", "Say which column or tier is what";
        CountFrom = "count-from", "Choose whether utterances count from 0 or 1";
        Values = "values", "Say what the values mean";
        EqualNames = "equal-names", "Say whether equal names are one person";
        Lengths = "lengths", "Give the conversations' lengths";
        BinSeconds = "bin-seconds", "Choose the width of the time bins";
        Names = "names", "Name the file's conversation and annotator";
    }
}

/// Everything that the user has set.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Choices {
    /// For every file.
    pub all: FileChoices,
    /// For one file or sheet, by its [`FileReport::name`](crate::FileReport::name). These come before `all`.
    pub files: BTreeMap<String, FileChoices>,
    /// Annotators who are a reference (true) or vote (false), whatever their names suggest.
    pub references: BTreeMap<String, bool>,
    /// Who is meant by a name that occurs in several files.
    pub equal_names: EqualNames,
    /// The number of utterances of a conversation, by its name.
    pub lengths: BTreeMap<String, u32>,
    /// Files, sheets and members of a zip that are not read, by their reports' names.
    pub left_out: BTreeSet<String>,
}

impl Choices {
    /// What holds for one file or sheet.
    pub(crate) fn for_file(&self, name: &str) -> FileChoices {
        let (own, all) = (self.files.get(name).cloned().unwrap_or_default(), self.all.clone());
        FileChoices {
            form: own.form.or(all.form),
            roles: all.roles.into_iter().chain(own.roles).collect(),
            mark_at: own.mark_at.or(all.mark_at),
            count_from: own.count_from.or(all.count_from),
            blank: own.blank.or(all.blank),
            values: own.values.or(all.values),
            bin_seconds: own.bin_seconds.or(all.bin_seconds),
            conversation: own.conversation.or(all.conversation),
            annotator: own.annotator.or(all.annotator),
        }
    }
}

/// How a file is read. In [`Choices`], `None` leaves it to a guess; in a report, `None` means that it played no part.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct FileChoices {
    /// Its layout.
    pub form: Option<Form>,
    /// The roles of columns or tiers, by their [`ColumnReport::name`](crate::ColumnReport::name).
    pub roles: BTreeMap<String, Role>,
    /// Whether a mark ends a segment or starts one.
    pub mark_at: Option<MarkAt>,
    /// The number of the first utterance.
    pub count_from: Option<CountFrom>,
    /// What an empty cell means.
    pub blank: Option<Blank>,
    /// What the values in label cells are.
    pub values: Option<Values>,
    /// The width of the time bins that stand for utterances where a file has times alone.
    pub bin_seconds: Option<f64>,
    /// The conversation, where the file's content names none.
    pub conversation: Option<String>,
    /// The annotator, where the file's content names none.
    pub annotator: Option<String>,
}

impl FileChoices {
    /// The role chosen for a column or tier, whatever the case of its name.
    pub(crate) fn role(&self, name: &str) -> Option<Role> {
        let alike = || self.roles.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, role)| role);
        self.roles.get(name).or_else(alike).copied()
    }
}
