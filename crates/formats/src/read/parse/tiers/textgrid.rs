//! Praat's TextGrid text files. The long and the short form hold the same numbers and strings in the same order.

use super::{Tier, TierFile};

use crate::read::lines::lines;
use crate::read::parsed::Tally;
use crate::read::part::Span;
use crate::report::quoted;
use crate::{Refusal, limits};

/// How a file starts in which the intervals of all tiers stand together, in the order of their times.
pub(crate) const CHRONOLOGICAL: &str = "Praat chronological TextGrid text file";

pub(crate) fn parse(text: &str, tally: &mut Tally) -> Result<TierFile, Refusal> {
    let mut tokens = Tokens { text, rest: text };
    let is_chronological = tokens.string()? == CHRONOLOGICAL;
    let class = if is_chronological { "TextGrid".into() } else { tokens.string()? };
    if class != "TextGrid" {
        return Err(Refusal::new(
            format!("this is a Praat {} file, and not a TextGrid", quoted(&class)),
            "Save a TextGrid with 'Save as text file'.",
        ));
    }
    let _start = tokens.number()?;
    let duration = tokens.number()?;
    let count = if tokens.rest.trim_end().ends_with("<absent>") { 0 } else { tokens.count()? };
    limits::check(count, limits::ANNOTATORS + 1_000, "tiers")?;
    let mut tiers = Vec::new();
    for _ in 0..count {
        let has_points = match tokens.string()?.as_str() {
            "IntervalTier" => false,
            "TextTier" => true,
            other => return Err(tokens.fault(&format!("{} stands where a tier should start", quoted(other)))),
        };
        let name = tokens.string()?;
        let _start = tokens.number()?;
        let _end = tokens.number()?;
        let size = if is_chronological { 0 } else { tokens.count()? };
        tally.add_entries(size)?;
        let spans = (0..size).map(|_| tokens.span(has_points)).collect::<Result<_, _>>()?;
        tiers.push((Tier { name, spans, ..Tier::default() }, has_points));
    }
    while let Some(token) = tokens.next() {
        let numbered = match token {
            Token::Number(number) if is_chronological => tiers.get_mut((number as usize).wrapping_sub(1)),
            _ => None,
        };
        let (tier, has_points) =
            numbered.ok_or_else(|| tokens.fault("it has more intervals or tiers than it announces"))?;
        tally.add_entries(1)?;
        tier.spans.push(tokens.span(*has_points)?);
    }
    let tiers = tiers.into_iter().map(|(tier, has_points)| if has_points { tier } else { without_fillers(tier) });
    Ok(TierFile { tiers: tiers.collect(), duration: Some(duration), has_silences: true })
}

/// Praat fills the time between labelled intervals with blank ones. A run of blanks has boundaries of its own.
fn without_fillers(mut tier: Tier) -> Tier {
    let is_blank: Vec<bool> = tier.spans.iter().map(|span| span.text.is_empty()).collect();
    let is_filler = |index: usize| {
        is_blank[index] && (index == 0 || !is_blank[index - 1]) && is_blank.get(index + 1) != Some(&true)
    };
    let mut indices = 0..;
    tier.spans.retain(|_| !indices.next().is_some_and(is_filler));
    tier
}

enum Token {
    Number(f64),
    String(String),
}

struct Tokens<'a> {
    text: &'a str,
    rest: &'a str,
}

impl Tokens<'_> {
    /// The next number or string. Other words, such as `xmin =` and `[3]:`, are there for people.
    fn next(&mut self) -> Option<Token> {
        loop {
            self.rest = self.rest.trim_start_matches(|first: char| first.is_whitespace() || first == '=');
            if let Some(inner) = self.rest.strip_prefix('"') {
                let mut end = inner.find('"')?;
                while inner[end + 1..].starts_with('"') {
                    end += 2 + inner[end + 2..].find('"')?;
                }
                self.rest = &inner[end + 1..];
                return Some(Token::String(inner[..end].replace("\"\"", "\"")));
            }
            let is_comment = self.rest.chars().next()? == '!';
            let is_end = |next: char| {
                if is_comment { next == '\n' || next == '\r' } else { next.is_whitespace() || next == '=' }
            };
            let (word, rest) = self.rest.split_at(self.rest.find(is_end).unwrap_or(self.rest.len()));
            self.rest = rest;
            if let Some(number) = crate::read::value::number(word).filter(|number| number.abs() < 1e12) {
                return Some(Token::Number(number));
            }
        }
    }

    fn number(&mut self) -> Result<f64, Refusal> {
        if let Some(Token::Number(number)) = self.next() { Ok(number) } else { Err(self.fault("a number is missing")) }
    }

    fn span(&mut self, is_point: bool) -> Result<Span, Refusal> {
        let start = self.number()?;
        let end = if is_point { start } else { self.number()? };
        Ok(Span::new(start, end, self.string()?.trim()))
    }

    fn count(&mut self) -> Result<usize, Refusal> {
        self.number().map(|number| number as usize)
    }

    fn string(&mut self) -> Result<String, Refusal> {
        if let Some(Token::String(text)) = self.next() { Ok(text) } else { Err(self.fault("a quoted text is missing")) }
    }

    fn fault(&self, what: &str) -> Refusal {
        let row = lines(&self.text[..self.text.len() - self.rest.len()]).count() as u32;
        Refusal::new(format!("this is a broken TextGrid: {what}"), "Open it in Praat and save it again as a text file.")
            .at_row(row)
    }
}
