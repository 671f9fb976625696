//! Reads what a table says about the utterances themselves: words, speakers, times and noun phrases.

use crowdseg_core::{NounPhrase, Order, Utterance};
use hashbrown::HashMap;

use super::layout::{self, Numbering};
use super::sheet::Sheet;
use crate::read::document::{Document, Length, Part, utterance};
use crate::read::{value, words};
use crate::report::quoted;
use crate::{Choice, Refusal, Role};

/// Gathers a conversation's transcript from its rows, in which an utterance may come once for each annotator.
pub struct Transcriber<'a> {
    sheet: &'a Sheet,
    /// Speaker, text, start, end and pause.
    columns: [Option<usize>; 5],
    /// Whether differing text shows that rows are matched wrongly.
    is_strict: bool,
    transcript: Vec<Utterance>,
    differing: Vec<u32>,
    unread_times: Vec<u32>,
}

impl<'a> Transcriber<'a> {
    pub fn new(sheet: &'a Sheet, is_strict: bool) -> Self {
        let columns = [Role::Speaker, Role::Text, Role::Start, Role::End, Role::Pause].map(|role| sheet.column(role));
        Self { sheet, columns, is_strict, transcript: Vec::new(), differing: Vec::new(), unread_times: Vec::new() }
    }

    /// Adds rows with their positions, which ascend.
    pub fn add(&mut self, placed: &[(u32, u32)], document: &mut Document) -> Result<(), Refusal> {
        let (sheet, [speaker, text, start, end, pause]) = (self.sheet, self.columns);
        let Some(&(last, _)) = placed.last().filter(|_| self.columns.iter().any(Option::is_some)) else {
            return Ok(());
        };
        let length = self.transcript.len().max(last as usize + 1);
        document.tally.add_entries(length - self.transcript.len())?;
        self.transcript.resize_with(length, Utterance::default);
        let clocks = [start, end, pause].map(|column| column.map(|column| Clock::of(sheet, column)));
        for &(position, row) in placed {
            let (known, words) = (&mut self.transcript[position as usize], sheet.text_or_empty(row, text));
            if !known.text.is_empty() {
                if known.text != words && !words.is_empty() {
                    if self.is_strict {
                        let found =
                            format!("{} here, but {} at the same place before", quoted(&words), quoted(&known.text));
                        let refusal =
                            Refusal::new(found, "Give each utterance a number of its own, and name its conversation.");
                        return Err(refusal.at_row(sheet.line(row)).settled_by(Choice::Roles));
                    }
                    self.differing.push(sheet.line(row));
                }
                continue;
            }
            *known = utterance(&sheet.text_or_empty(row, speaker), &words);
            [known.start, known.end, known.pause] = clocks.map(|clock| {
                let clock = clock.filter(|clock| !sheet.value(row, clock.column).is_absent())?;
                let seconds = clock.seconds(sheet, row);
                self.unread_times.extend(seconds.is_none().then(|| sheet.line(row)));
                seconds
            });
        }
        Ok(())
    }

    pub fn finish(self, document: &mut Document) -> Vec<Utterance> {
        document.note_rows(
            &self.differing,
            "row",
            "with other words for an utterance than an earlier row, whose words are kept",
        );
        document.note_rows(&self.unread_times, "cell", "with no readable time left out");
        self.transcript
    }
}

/// A column of times.
#[derive(Clone, Copy)]
pub struct Clock {
    column: usize,
    per_second: f64,
}

impl Clock {
    pub fn of(sheet: &Sheet, column: usize) -> Self {
        let in_milliseconds = words::mentions(&sheet.columns[column].heading, "ms msec millis milliseconds");
        Self { column, per_second: if in_milliseconds { 1000.0 } else { 1.0 } }
    }

    pub fn seconds(self, sheet: &Sheet, row: u32) -> Option<f64> {
        let text = sheet.text(row, self.column);
        Some(value::seconds(&text)? / if text.contains(':') { 1.0 } else { self.per_second })
    }
}

/// A table that is a transcript and no more.
pub fn read(sheet: &mut Sheet, document: &mut Document) -> Result<(), Refusal> {
    let numbering = Numbering::of(sheet, document)?;
    for group in layout::groups(sheet, document)? {
        let names = numbering.names(sheet, &group, document)?;
        let mut transcriber = Transcriber::new(sheet, true);
        for (_, rows) in &group.annotators {
            transcriber.add(&numbering.place(sheet, &names, rows)?, document)?;
        }
        let transcript = transcriber.finish(document);
        document.add(Part { conversation: group.conversation, ids: names.ids, ..Part::transcribed(transcript) })?;
    }
    Ok(())
}

/// Passonneau & Litman's coding: a row per referential noun phrase.
pub fn noun_phrases(sheet: &mut Sheet, document: &mut Document) -> Result<(), Refusal> {
    let numbering = Numbering::of(sheet, document)?;
    let roles = [Role::Clause, Role::NounPhrase, Role::Referent, Role::Related, Role::Pronoun];
    let [clause, text, referent, related, pronoun] = roles.map(|role| sheet.column(role));
    document.tally.add_entries(sheet.len())?;
    let name = |row: u32, column: Option<usize>| {
        let value = column.map(|column| sheet.value(row, column)).filter(|value| !value.is_absent());
        value
            .map(|value| {
                value.whole().map_or_else(|| sheet.text_or_empty(row, column).into(), |number| number.to_string())
            })
            .unwrap_or_default()
    };
    for group in layout::groups(sheet, document)? {
        let names = numbering.names(sheet, &group, document)?;
        let mut noun_phrases = Vec::new();
        for (position, row) in group
            .annotators
            .iter()
            .map(|(_, rows)| numbering.place(sheet, &names, rows))
            .collect::<Result<Vec<_>, _>>()?
            .concat()
        {
            let mut phrase = NounPhrase::default();
            (phrase.clause, phrase.utterance, phrase.referent) = (name(row, clause), position, name(row, referent));
            if phrase.clause.is_empty() {
                return Err(
                    Refusal::new("no clause is named", "Fill in the clause of every row.").at_row(sheet.line(row))
                );
            }
            phrase.text = sheet.text_or_empty(row, text.or(sheet.column(Role::Text))).into();
            let related: String = name(row, related);
            let separators: &[char] =
                if related.contains(char::is_alphabetic) { &[',', ';', '|'] } else { &[',', ';', '|', ' '] };
            phrase.related = related
                .split(separators)
                .map(str::trim)
                .filter(|item| !item.is_empty())
                .take(1000)
                .map(String::from)
                .collect();
            phrase.pronoun = pronoun.and_then(|column| sheet.value(row, column).label());
            noun_phrases.push(phrase);
        }
        // Clauses by their first utterance and then by name, so that the order of the rows does not matter.
        let mut opens_at = HashMap::new();
        noun_phrases.iter().for_each(|phrase| _ = opens_at.entry(phrase.clause.clone()).or_insert(phrase.utterance));
        noun_phrases.order_by(|left, right| {
            opens_at[&left.clause]
                .cmp(&opens_at[&right.clause])
                .then_with(|| crowdseg_core::names::natural_order(&left.clause, &right.clause))
        });
        document.add(Part {
            conversation: group.conversation,
            length: Length::Unknown,
            ids: names.ids,
            noun_phrases,
            ..Part::default()
        })?;
    }
    Ok(())
}
