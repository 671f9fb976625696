//! Reads what a table says about the utterances themselves: words, speakers and times.

use crowdseg_core::Utterance;

use super::clock::Clock;
use super::sheet::Sheet;
use crate::read::parsed::ParsedFile;
use crate::read::part::utterance;
use crate::report::quoted;
use crate::{Choice, Refusal, Role};

/// Gathers a conversation's transcript from its rows, in which an utterance may come once for each annotator.
pub(crate) struct Transcriber<'a> {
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
    pub(crate) fn new(sheet: &'a Sheet, is_strict: bool) -> Self {
        let columns = [Role::Speaker, Role::Text, Role::Start, Role::End, Role::Pause].map(|role| sheet.column(role));
        Self { sheet, columns, is_strict, transcript: Vec::new(), differing: Vec::new(), unread_times: Vec::new() }
    }

    /// Adds rows with their positions, which ascend.
    pub(crate) fn add(&mut self, placed: &[(u32, u32)], parsed: &mut ParsedFile) -> Result<(), Refusal> {
        let sheet = self.sheet;
        let [speaker, text, start, end, pause] = self.columns;
        let Some(&(last, _)) = placed.last().filter(|_| self.columns.iter().any(Option::is_some)) else {
            return Ok(());
        };
        let length = self.transcript.len().max(last as usize + 1);
        parsed.tally.add_entries(length - self.transcript.len())?;
        self.transcript.resize_with(length, Utterance::default);
        let clocks = [start, end, pause].map(|column| column.map(|column| Clock::of(sheet, column, parsed)));
        for &(position, row) in placed {
            let known = &mut self.transcript[position as usize];
            let words = sheet.text_or_empty(row, text);
            if !known.text.is_empty() {
                if known.text != words && !words.is_empty() {
                    if self.is_strict {
                        let found = format!(
                            "the text is {} here, but an earlier row has {} at the same place",
                            quoted(&words),
                            quoted(&known.text)
                        );
                        let refusal = Refusal::new(
                            found,
                            "Give each unit (word, sentence, …) a number of its own, and name the \
                                item that it belongs to.",
                        );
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

    pub(crate) fn finish(self, parsed: &mut ParsedFile) -> Vec<Utterance> {
        parsed.note_rows(
            &self.differing,
            "row",
            "was worded differently than an earlier row for the same place, and the earlier words are used",
        );
        parsed.note_rows(&self.unread_times, "cell", "with no readable time was left out");
        self.transcript
    }
}
