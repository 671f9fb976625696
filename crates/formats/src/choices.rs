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
        Presses = "presses", "Marks with their times";
        Spans = "spans", "Spans of a text";
        BrokenText = "broken-text", "A row of text per segment";
        Conll = "conll", "A word per line, with B- and I- tags";
        Annotators = "annotators", "What is known of each annotator";
        Durations = "durations", "How long each story, film or other item is";
        Task = "task", "A task made in crowdseg";
        Answer = "answer", "An answer to such a task";
    }
}

options! {
    /// What a column or tier holds.
    Role {
        Ignored = "ignore", "Ignored";
        Conversation = "conversation", "Item (story, film, …)";
        Annotator = "annotator", "Annotator's name";
        Utterance = "utterance", "Unit number (word, sentence, …)";
        UtteranceName = "utterance-name", "Unit name, in row order";
        Task = "task", "Item and unit together";
        Label = "label", "Label";
        Labels = "labels", "One annotator's labels";
        Reference = "reference", "Reference labels";
        Site = "site", "One unit's labels";
        List = "list", "List of numbers";
        First = "first", "Segment's first unit";
        Last = "last", "Segment's last unit";
        Sum = "sum", "Sum or mean of other columns";
        Description = "description", "Segment description";
        Type = "type", "Segment's type";
        Status = "status", "Assignment status";
        Speaker = "speaker", "Speaker";
        Text = "text", "Unit's text";
        Start = "start", "Start time";
        End = "end", "End time";
        Pause = "pause", "Pause before";
        Clause = "clause", "Clause";
        NounPhrase = "np", "Noun phrase";
        Referent = "referent", "Referent";
        Related = "related", "Related referents";
        Pronoun = "pronoun", "Is a pronoun";
        Time = "time", "Time of a mark";
        Duration = "duration", "Item's duration";
        Length = "length", "Item's number of units";
        SegmentDuration = "segment-duration", "Segment's duration";
        Condition = "condition", "Condition";
        Group = "group", "Annotator's group";
        System = "system", "One system's labels";
        AnnotatorRole = "annotator-role", "Voter, reference or system";
        Spans = "spans", "Spans of the text";
        Marks = "marks", "Marks, of whatever kind they are";
        Onset = "onset", "When the stimulus started, by the marks' clock";
    }
}

impl Role {
    /// The roles that a tier can have.
    pub const OF_TIERS: &'static [Self] = &[Self::Ignored, Self::Text, Self::Labels, Self::Reference, Self::System];

    /// The roles of a column or tier that holds one segmentation.
    pub(crate) const OF_TRACKS: &'static [Self] = &[Self::Labels, Self::Reference, Self::System];

    /// The roles that say where the marks are, whatever the form.
    pub const OF_MARKS: &'static [Self] =
        &[Self::Label, Self::Labels, Self::Site, Self::List, Self::Time, Self::First, Self::Last, Self::Spans];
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
        One = "1", "Units are numbered from 1";
        Zero = "0", "Units are numbered from 0";
    }
}

options! {
    /// What an empty cell means.
    Blank {
        Unjudged = "unjudged", "A blank means that no judgement was made";
        No = "no", "A blank means no boundary";
    }
}

options! {
    /// What the values in label cells are.
    Values {
        YesNo = "yes-no", "Yes or no, 1 or 0, or ticks";
        AboveZero = "above-zero", "Any value above 0 is a mark";
        SegmentNumbers = "segment-numbers", "Each value names the segment that its unit is in";
        AnyText = "any-text", "Any filled cell is a mark";
    }
}

options! {
    /// What a time counts, unless it is written as `m:ss`.
    TimeUnit {
        Seconds = "s", "Times are in seconds";
        Milliseconds = "ms", "Times are in milliseconds";
        Minutes = "min", "Times are in minutes";
        MinutesDotSeconds = "min.sec", "Times are minutes and seconds, as in 1.30 or 1:30:00";
    }
}

options! {
    /// How one name holds both a conversation and an annotator.
    SplitNames {
        ConversationFirst = "conversation-first", "Each name gives the item and then the annotator";
        AnnotatorFirst = "annotator-first", "Each name gives the annotator and then the item";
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
        CountFrom = "count-from", "Choose whether the units are numbered from 0 or 1";
        Values = "values", "Say what the values mean";
        EqualNames = "equal-names", "Say whether equal names are one person";
        Lengths = "lengths", "Give the length of each item";
        BinSeconds = "bin-seconds", "Choose the width of the time bins";
        Names = "names", "Name the file's item and annotator";
        Encoding = "encoding", "Choose the text's encoding";
        Keep = "keep", "Choose which rows are kept";
        TimeUnit = "time-unit", "Choose what the times count";
    }
}

/// Everything that the user has set.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Choices {
    /// For every file.
    pub all: FileChoices,
    /// For one file or sheet, by its name, such as `round.zip/call01.csv` or `book.xlsx/Sheet1`.
    /// These come before `all`.
    pub files: BTreeMap<String, FileChoices>,
    /// Annotators who are a reference (true) or vote (false), whatever their names suggest.
    pub references: BTreeMap<String, bool>,
    /// Who is meant by a name that occurs in several files.
    pub equal_names: EqualNames,
    /// The number of utterances of a conversation, by its name.
    pub lengths: BTreeMap<String, u32>,
    /// Files, sheets and members of a zip that are not read, by their reports' names.
    pub left_out: BTreeSet<String>,
    /// Automatic segmenters, which are scored and do not vote.
    pub systems: BTreeSet<String>,
    /// How many seconds a conversation or stimulus lasts, by its name.
    pub durations: BTreeMap<String, f64>,
    /// The duration of every conversation that `durations` does not name.
    pub duration: Option<f64>,
    /// How many seconds each recording lasts, by its file's name.
    pub recordings: BTreeMap<String, f64>,
    /// Whether the part of files' names that seems to be the annotator is the conversation, and the other way round.
    pub swap_names: bool,
    /// Sources that are refused where they contradict others. Among the rest, it is the later in the order of names.
    pub giving_way: BTreeSet<String>,
    /// Annotators who will be given another role once they are read, and whether they will then vote. Only voters say
    /// how long a conversation is.
    pub recast: BTreeMap<String, bool>,
    /// Whether the files are only a piece of a study, so that it is no fault if nobody shares a conversation.
    pub is_piece_of_study: bool,
}

impl Choices {
    /// What holds for one file or sheet.
    pub(crate) fn for_file(&self, name: &str) -> FileChoices {
        let mut choices = self.all.clone();
        // What is chosen for a zip or a workbook holds for all that is in it.
        for end in name.match_indices('/').map(|(end, _)| end).chain([name.len()]) {
            self.files.get(&name[..end]).into_iter().for_each(|own| choices.overlay(own));
        }
        choices
    }
}

/// How a file is read. In [`Choices`], `None` leaves it to a guess; in a report, `None` means that it played no part.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct FileChoices {
    /// Its layout.
    pub form: Option<Form>,
    /// The roles of columns or tiers, by their headings: `column 3` where there is none, `Mary (2)` for a repeated one.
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
    /// What times count.
    pub time_unit: Option<TimeUnit>,
    /// How many frames or samples make a second, where times count those. It comes before `time_unit`.
    pub frame_rate: Option<f64>,
    /// The value that is a mark in label cells. Every other value is then none.
    pub mark_value: Option<String>,
    /// How the annotators' names are cut in two, where they hold the conversation too, as `kitchen_p1` does.
    pub split_names: Option<SplitNames>,
    /// The text's encoding, by one of its standard labels, such as `shift_jis` or `windows-1251`.
    pub encoding: Option<String>,
    /// The values that a row must have to be read, by column. A file without that column keeps all its rows.
    pub keep: BTreeMap<String, BTreeSet<String>>,
    /// Whether everyone in it is a system, unless they are a reference.
    pub holds_systems: bool,
}

impl FileChoices {
    /// Takes over whatever `other` sets.
    pub fn overlay(&mut self, other: &Self) {
        let other = other.clone();
        self.form = other.form.or(self.form);
        self.roles.extend(other.roles);
        self.mark_at = other.mark_at.or(self.mark_at);
        self.count_from = other.count_from.or(self.count_from);
        self.blank = other.blank.or(self.blank);
        self.values = other.values.or(self.values);
        self.bin_seconds = other.bin_seconds.or(self.bin_seconds);
        self.conversation = other.conversation.or(self.conversation.take());
        self.annotator = other.annotator.or(self.annotator.take());
        self.time_unit = other.time_unit.or(self.time_unit);
        self.split_names = other.split_names.or(self.split_names);
        self.frame_rate = other.frame_rate.or(self.frame_rate);
        self.mark_value = other.mark_value.or(self.mark_value.take());
        self.encoding = other.encoding.or(self.encoding.take());
        self.keep.extend(other.keep);
        self.holds_systems |= other.holds_systems;
    }

    /// The values chosen to be kept in a column, whatever the case of its name.
    pub(crate) fn kept(&self, name: &str) -> Option<&BTreeSet<String>> {
        self.keep.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, values)| values)
    }

    /// The role chosen for a column or tier, whatever the case of its name.
    pub(crate) fn role(&self, name: &str) -> Option<Role> {
        let alike = || self.roles.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, role)| role);
        self.roles.get(name).or_else(alike).copied()
    }
}
