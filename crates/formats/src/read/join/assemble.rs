//! Joins the parts of all files into a corpus. A file that does not fit the others is left out whole.

use std::collections::{BTreeMap, BTreeSet};

use crowdseg_core::{Annotation, Conversation, Corpus, Timeline};
use hashbrown::HashMap;

use super::checks::same_text;
use super::finish::{attributes, finish};
use super::prepare::{resolve_origins, separate_names};
use super::resolve::{self, Frame};
use super::timing::{Extents, make_bins};
use super::utterances::{by_name, ids, transcribed};
use super::{cast, conditions, strays, types};
use crate::read::parsed::{ParsedFile, PartIndex, Tally, by_conversation};
use crate::read::part::{Extent, Labels, Length, Part, Standing};
use crate::report::{listed, quoted};
use crate::{Choice, Choices, CountFrom, EqualNames, Import, MarkAt, Note, Refusal, limits};

/// The corpus, in an import that has no reports yet.
pub(crate) fn corpus(
    parsed_files: &mut [ParsedFile],
    base: &Corpus,
    choices: &Choices,
    notes: &mut Vec<Note>,
) -> Import {
    if choices.equal_names == EqualNames::Different {
        separate_names(parsed_files);
    }
    cast::settle(parsed_files, choices, base.annotations().next().is_some(), notes);
    conditions::separate(parsed_files, base);
    let extents = Extents::of(parsed_files, choices);
    strays::drop_unmarked(parsed_files, base, &extents, notes);
    strays::drop_far_marks(parsed_files, &extents);
    make_bins(parsed_files, base, &extents, notes);
    resolve_origins(parsed_files);
    loop {
        let mut joiner = Joiner {
            parsed_files,
            base,
            choices,
            extents: &extents,
            faults: BTreeMap::new(),
            notes: Vec::new(),
            names: BTreeSet::new(),
            tally: Tally::default(),
        };
        let conversations: Vec<_> = by_conversation(parsed_files)
            .into_iter()
            .filter_map(|(name, parts)| Some((joiner.conversation(name, &parts)?, parts)))
            .collect();
        let Joiner { faults, notes: mut found, .. } = joiner;
        if faults.is_empty() {
            notes.append(&mut found);
            let conversations =
                conversations.into_iter().map(|(conversation, parts)| transcribed(conversation, &parts, parsed_files));
            let mut conversations = Vec::from_iter(conversations);
            types::settle(&mut conversations, parsed_files, notes);
            let mut import = finish(conversations, base, choices, notes);
            import.corpus.attributes = attributes(&import.corpus, parsed_files, base, notes);
            return import;
        }
        faults.into_iter().for_each(|(parsed, refusal)| parsed_files[parsed].refuse(refusal));
    }
}

/// One annotator's labels on a conversation, from all files so far.
struct Joined {
    annotation: Annotation,
    standing: Standing,
    /// The first file that had any.
    from: usize,
}

/// One attempt at joining the files that are not yet refused.
struct Joiner<'a> {
    parsed_files: &'a [ParsedFile],
    base: &'a Corpus,
    choices: &'a Choices,
    extents: &'a Extents<'a>,
    faults: BTreeMap<usize, Refusal>,
    notes: Vec<Note>,
    names: BTreeSet<&'a str>,
    tally: Tally,
}

impl<'a> Joiner<'a> {
    fn part(&self, (parsed, part): PartIndex) -> &'a Part {
        &self.parsed_files[parsed].parts[part]
    }

    fn fault(&mut self, parsed: usize, refusal: Refusal) {
        self.faults.entry(parsed).or_insert(refusal);
    }

    /// The conversation with its labels, and with the base's transcript if it has one.
    fn conversation(&mut self, name: &str, parts: &[PartIndex]) -> Option<Conversation> {
        let old = self.base.position(name).map(|position| &*self.base.conversations[position]);
        let with_a_say = cast::with_a_say(self.parsed_files, parts, old.is_some_and(|old| !old.annotations.is_empty()));
        let timeline = match old {
            Some(old) => old.timeline,
            None => with_a_say.iter().find_map(|&part| self.part(part).timeline),
        };
        self.check_bins(name, parts, timeline);
        // Bare marks have no length of their own, and can be read only with somebody else's.
        let length = self.length(name, &with_a_say, old, timeline).or_else(|| self.length(name, parts, old, timeline));
        let Some((length, length_source)) = length else {
            let needy: Vec<_> = parts.iter().filter(|&&part| !self.part(part).tracks.is_empty()).collect();
            if needy.is_empty() {
                self.notes.push(Note::new(format!(
                    "the noun phrases of {} were left out, because it has no labels",
                    quoted(name)
                )));
            }
            needy.into_iter().for_each(|&part| self.fault(part.0, self.no_length(name, part)));
            return None;
        };
        let mut conversation = old.cloned().unwrap_or_else(|| Conversation::new(name, length, Vec::new()));
        conversation.utterances = length;
        conversation.timeline = timeline;
        for part in parts.iter().map(|&part| self.part(part)) {
            conversation.conditions.extend(part.conditions.iter().cloned());
            if !part.stimulus.is_empty() {
                conversation.stimulus = part.stimulus.clone();
            }
        }
        self.compare_texts(parts);
        let offsets = parts.iter().map(|&part| self.part(part).offsets.as_slice()).find(|offsets| !offsets.is_empty());
        let transcripts = parts
            .iter()
            .map(|&part| self.part(part).transcript.as_slice())
            .chain(old.map(|old| old.transcript.as_slice()));
        let transcript = transcripts.max_by_key(|transcript| {
            transcript.iter().filter(|utterance| utterance.end.or(utterance.start).is_some()).count()
        });
        let ids = ids(parts.iter().map(|&part| self.part(part)), old);
        let positions: HashMap<&str, u32> = ids.iter().copied().zip(0..).collect();
        let mut joined = BTreeMap::new();
        let mut noun_phrases = None;
        for &index in parts {
            let parsed = &self.parsed_files[index.0];
            let part = self.part(index);
            let resolved = &parsed.report.resolved;
            let outcome = by_name(part, &ids, &positions).and_then(|positions| {
                let origin = u32::from(part.ids.is_empty() && resolved.count_from != Some(CountFrom::Zero));
                let marks_start = resolved.mark_at == Some(MarkAt::Start);
                let frame = Frame {
                    conversation: name,
                    length,
                    length_source: &length_source,
                    transcript: transcript.unwrap_or_default(),
                    offsets: offsets.unwrap_or_default(),
                    positions,
                    origin,
                    marks_start,
                };
                for phrase in &part.noun_phrases {
                    let mut placed = phrase.clone();
                    placed.utterance = frame.place(phrase.utterance)?;
                    noun_phrases.get_or_insert_with(Vec::new).push(placed);
                }
                self.add_tracks(index, &frame, &mut joined)
            });
            outcome.unwrap_or_else(|refusal| self.fault(index.0, refusal));
        }
        conversation.noun_phrases = noun_phrases.unwrap_or(conversation.noun_phrases);
        let before = conversation.everyone().count();
        for group in [&mut conversation.annotations, &mut conversation.references, &mut conversation.systems] {
            group.retain(|annotation| !joined.contains_key(annotation.annotator.as_str()));
        }
        let replaced = before - conversation.everyone().count();
        self.notes.extend(
            (replaced > 0).then(|| Note::counted(replaced, "saved annotation", "was replaced by the one in a file")),
        );
        for Joined { annotation, standing, .. } in joined.into_values() {
            match standing {
                Standing::Voter => conversation.annotations.push(annotation),
                Standing::Reference => conversation.references.push(annotation),
                Standing::System => conversation.systems.push(annotation),
            }
        }
        Some(conversation)
    }

    /// Labels on bins mean nothing on bins of another width.
    fn check_bins(&mut self, name: &str, parts: &[PartIndex], timeline: Option<Timeline>) {
        for &index in parts {
            let Some(own) = self.part(index).timeline else { continue };
            if timeline.is_none_or(|timeline| timeline.bin_seconds != own.bin_seconds) {
                let found = format!("{} is in bins of {} s here, but not elsewhere", quoted(name), own.bin_seconds);
                self.fault(index.0, Refusal::new(found, "Export it again with the bins of the other files."));
            }
        }
    }

    /// Holds each part's words against those of a transcript, or else of the shortest text, which has no extra line.
    fn compare_texts(&mut self, parts: &[PartIndex]) {
        let worded: Vec<PartIndex> =
            parts.iter().copied().filter(|&part| !self.part(part).transcript.is_empty()).collect();
        let mut openings = HashMap::<&str, usize>::new();
        worded.iter().for_each(|&part| *openings.entry(&self.part(part).transcript[0].text).or_default() += 1);
        let rank = |&&index: &&PartIndex| {
            let part = self.part(index);
            let agreement = std::cmp::Reverse(openings[&*part.transcript[0].text]);
            (!part.tracks.is_empty(), !part.has_voters(), agreement, part.transcript.len())
        };
        let Some(&model) = worded.iter().min_by_key(rank) else { return };
        for &index in worded.iter().filter(|&&index| index != model) {
            let part = self.part(index);
            let other = self.part(model);
            let is_comparable = part.ids.is_empty() || other.ids.is_empty() || part.ids == other.ids;
            match same_text(&part.transcript, &other.transcript, &self.parsed_files[model.0].report.name) {
                _ if !is_comparable => {}
                Ok(note) => self.notes.extend(note.map(|note| note.in_file(&self.parsed_files[index.0].report.name))),
                Err(refusal) => self.fault(index.0, refusal),
            }
        }
    }

    fn add_tracks(
        &mut self,
        index: PartIndex,
        frame: &Frame,
        joined: &mut BTreeMap<&'a str, Joined>,
    ) -> Result<(), Refusal> {
        let file = |parsed: usize| self.parsed_files[parsed].report.name.as_str();
        let part = self.part(index);
        let runs_on = part.tracks.iter().any(|track| !track.votes && track.labels.reach(frame.origin) > frame.length);
        if runs_on || matches!(part.length, Length::Exactly(length) if length != frame.length) {
            let text = "was given another length here than in the annotators' files, and theirs is used";
            self.notes.push(Note::counted(1, "item", text).caution().in_file(file(index.0)));
        }
        for track in &self.part(index).tracks {
            let name = track.annotator.as_str();
            let (annotation, outside) = if track.votes {
                frame.annotation(name, &track.labels)?
            } else {
                frame.cut_annotation(name, &track.labels)?
            };
            let text = "was left out for being nearer to the start or the end than to any gap between two units";
            self.notes.extend((outside > 0).then(|| Note::counted(outside, "mark", text).in_file(file(index.0))));
            if !self.faults.contains_key(&index.0) {
                let mut tally = self.tally;
                tally.add_labels(annotation.judged_sites() as usize)?;
                limits::check(
                    self.names.len() + usize::from(!self.names.contains(name)),
                    limits::ANNOTATORS,
                    "annotators",
                )?;
                self.names.insert(name);
                self.tally = tally;
            }
            let Some(Joined { annotation: known, from, .. }) = joined.get_mut(name) else {
                joined.insert(name, Joined { annotation, standing: track.cast, from: index.0 });
                continue;
            };
            let repeated = merge(known, annotation).map_err(|site| {
                let who = quoted(name);
                let conversation = quoted(frame.conversation);
                let other = file(*from);
                let timeline = self.part(index).timeline;
                let place = timeline.map_or(format!("unit {}", site + 1), |on| format!("second {}", on.seconds(site)));
                let found = format!("{who} labels {place} of {conversation} differently in {other}");
                match *from == index.0 {
                    true => Refusal::new(found, "Keep one of the two answers."),
                    false => Refusal::new(
                        found,
                        "Leave one file out, or choose that equal names in different files are different people.",
                    )
                    .settled_by(Choice::EqualNames),
                }
            })?;
            // A long table repeats its column of references for each annotator.
            self.notes.extend(
                (repeated > 0 && track.standing.is_none())
                    .then(|| Note::counted(repeated, "repeated label", "was counted once").in_file(file(index.0))),
            );
        }
        Ok(())
    }

    /// The number of utterances, and what says so. Parts that state another are faults.
    fn length(
        &mut self,
        name: &str,
        parts: &[PartIndex],
        old: Option<&Conversation>,
        timeline: Option<Timeline>,
    ) -> Option<(u32, String)> {
        let file = |index: PartIndex| self.parsed_files[index.0].report.name.clone();
        let stimulus = parts.first().map_or(name, |&first| self.part(first).stimulus());
        let chosen = self.choices.lengths.get(name).or(self.choices.lengths.get(stimulus));
        let listed = parts.iter().find_map(|&part| match self.extents.stated(self.part(part))? {
            Extent::Count(length) => Some((length, "the lengths in the files")),
            Extent::Seconds(_) => None,
        });
        let least = old.map_or(1, |old| old.utterances);
        let chosen = chosen.map(|&length| (length, "the length chosen")).or(listed);
        let chosen =
            chosen.map(|(length, source)| (length.clamp(least, limits::UTTERANCES.max(least)), source.to_string()));
        let chosen = timeline.map(|timeline| (timeline.bins(), "its time bins".to_string())).or(chosen);
        let saved = old.map(|old| (old.utterances, "the saved project".to_string()));
        let mut exact: Vec<_> = parts
            .iter()
            .filter_map(|&index| {
                if let Length::Exactly(length) = self.part(index).length { Some((length, index)) } else { None }
            })
            .collect();
        let mut votes = HashMap::<u32, usize>::new();
        exact.iter().for_each(|&(length, _)| *votes.entry(length).or_default() += 1);
        // A transcript comes first, then what most files say.
        exact.sort_by_key(|&(length, index)| (!self.part(index).tracks.is_empty(), std::cmp::Reverse(votes[&length])));
        let is_open = |length: u32| old.is_none_or(|old| old.transcript.is_empty() && old.utterances <= length);
        let stated = exact
            .first()
            .map(|&(length, index)| if is_open(length) { Some((length, file(index))) } else { saved.clone() });
        if let Some((length, source)) = chosen.or(stated.flatten()).or(saved.clone().filter(|_| !is_open(u32::MAX))) {
            for (other, index) in exact.into_iter().filter(|&(other, _)| other != length) {
                let found = format!("{} has {other} units here, but {length} according to {source}", quoted(name));
                self.fault(
                    index.0,
                    Refusal::new(
                        found,
                        "Correct one of the lengths. If these are different items, give the one \
                        in this file another name.",
                    )
                    .settled_by(Choice::Names),
                );
            }
            return Some((length, source));
        }
        let seen = parts.iter().filter_map(|&index| Some((self.part(index).voters_length().known()?, file(index))));
        seen.chain(saved).max_by_key(|&(length, _)| length).or_else(|| {
            let likely = parts.iter().filter_map(|&index| {
                if let Length::Perhaps(length) = self.part(index).voters_length() {
                    Some((length, file(index)))
                } else {
                    None
                }
            });
            let likely = likely.max_by_key(|&(length, _)| length)?;
            self.notes.push(Note::counted(
                1,
                "item",
                "with no transcript was taken to end at the last unit that the files mention",
            ));
            Some(likely)
        })
    }

    fn no_length(&self, name: &str, index: PartIndex) -> Refusal {
        if self.part(index).is_timed() {
            return resolve::no_timeline(name);
        } else if self.part(index).tracks.iter().any(|track| matches!(track.labels, Labels::Regions(_))) {
            return resolve::no_text(name);
        }
        let names = &self.parsed_files[index.0].report.conversations;
        let found = format!("only marks are given, so the length of {} is not known", listed("item", &[name]));
        let others = if names.len() > 1 { format!(" The file has {}.", listed("item", names)) } else { String::new() };
        Refusal::new(
            found,
            format!(
                "Add a transcript or a table of lengths, or say how many units (words, \
            sentences, …) it has. If the marks are times, give their column that role.{others}"
            ),
        )
        .settled_by(Choice::Lengths)
    }
}

/// Adds `more` to `known`. Returns how many labels both have, or the first site at which they differ.
fn merge(known: &mut Annotation, mut more: Annotation) -> Result<usize, u32> {
    let mut labels: Vec<_> = known.labels().chain(more.labels()).collect();
    labels.sort();
    let given = labels.len();
    labels.dedup();
    if let Some(pair) = labels.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        return Err(pair[0].0);
    }
    let repeated = given - labels.len();
    let merged = Annotation::from_sites("", labels);
    if merged.marks != known.marks {
        known.times.clear();
    }
    known.marks = merged.marks;
    known.judged = merged.judged;
    known.descriptions.append(&mut more.descriptions);
    known.types.append(&mut more.types);
    Ok(repeated)
}
