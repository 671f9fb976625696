//! Text with separators to a grid.
//!
//! [`separator`] guesses what parts the cells, by cutting the first rows with each candidate; [`parse`] cuts.
//!
//! # Why not the `csv` crate
//!
//! It reads each byte once, so a cell that starts with a quote stays open until another quote comes, however many rows
//! later. Transcripts are often saved with no quoting at all, and one utterance that starts with `"` would swallow the
//! rows after it without a word. It also does not count lines that end in a bare CR, and refusals name their line.
//!
//! # How a cell is cut
//!
//! Spaces before a cell are skipped. If a quote comes next, [`closing_quote`] looks ahead, past doubled quotes, to the
//! first single one. The cell is quoted only if
//!
//! 1. there is such a quote;
//! 2. only spaces stand between it and a separator, a line's end or the end of the text; and
//! 3. where the separator is a tab, the two quotes do not enclose a tab and the end of a line that is as wide as the first.
//!
//! A quoted cell is what lies between the quotes, with `""` as `"`. In any other cell a quote is an ordinary character,
//! and the cell runs to the next separator or line end: LF, CR LF or CR.
//!
//! | Text | Here | `csv` |
//! |---|---|---|
//! | `"a,""b""",1` | `a,"b"` and `1` | the same |
//! | `1, "a,b"` | `1` and `a,b` | `1`, ` "a` and `b"` |
//! | `"Go" he said,1` | `"Go" he said` and `1` | `Go he said` and `1` |
//! | `"so he said,0` | `"so he said` and `0` | one cell, with the rows that follow |
//!
//! A cell goes to the grid as a slice of the text, less the apostrophe that guards a formula; it is copied first only if
//! it is quoted and holds a quote or a line's end. The tests below hold the table, and compare with `csv` on seeded
//! random texts where the two should agree.

use crate::Refusal;
use crate::read::grid::{Grid, Id, TITLE_ROWS};
use crate::read::lines::lines;
use crate::read::value::{self, Value};
use crate::read::words;
use crate::write::unguarded;

/// What parts the cells of a text.
pub(crate) struct Separator {
    pub byte: u8,
    /// Whether the text is plainly a table when it is cut there.
    pub is_table: bool,
}

/// The separator that cuts the first lines most like a table.
pub(crate) fn separator(text: &str) -> Separator {
    if let Some(&[byte]) = lines(text).next().and_then(|(_, line)| line.strip_prefix("sep=")).map(str::as_bytes) {
        return Separator { byte, is_table: true };
    }
    if has_decimal_commas(text) {
        return Separator { byte: if text.contains('\t') { b'\t' } else { b';' }, is_table: true };
    }
    let end = (0..=text.len().min(1 << 20)).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
    // Of equals, the last wins.
    let scored = [b' ', b'|', b',', b';', b'\t'].map(|byte| {
        let sample = parse(&text[..end], byte, 60, &mut |_| {}).unwrap_or_default();
        (evidence(&sample, byte), byte)
    });
    let (best, byte) = scored.into_iter().max_by_key(|&(evidence, _)| evidence).unwrap_or_default();
    Separator { byte, is_table: best.is_table }
}

/// Whether each line starts with a time such as `6,41`, by itself or before a tab or semicolon. As two columns of
/// numbers, those would have a second one that is often 0 or 1, or a first one that counts the rows.
fn has_decimal_commas(text: &str) -> bool {
    let mut filled = lines(text).map(|(_, line)| line.trim()).filter(|line| !line.is_empty()).take(60).peekable();
    let heading = filled.next_if(|line| line.starts_with(char::is_alphabetic) && !line.contains(','));
    let firsts: Vec<&str> = filled.filter_map(|line| line.split(['\t', ';']).next()).collect();
    let times: Option<Vec<f64>> =
        firsts.iter().map(|first| value::number(first).filter(|_| !first.contains('.'))).collect();
    let has_fractions = firsts.iter().filter_map(|first| first.split_once(',')).any(|(_, rest)| rest.len() > 1);
    let leaps = |times: Vec<f64>| times.is_sorted() && times.windows(2).any(|pair| pair[1] - pair[0] >= 2.0);
    times.is_some_and(|times| (has_fractions || heading.is_some()) && text.contains(',') && leaps(times))
}

/// How much like a table a separator makes a text. The earlier field counts first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Evidence {
    is_table: bool,
    known_headings: usize,
    /// How many rows have the usual width.
    regular_rows: usize,
    is_cut_at_all: bool,
}

fn evidence(sample: &Grid, separator: u8) -> Evidence {
    let rows = || (0..sample.len()).map(|row| sample.row(row));
    let known = |row: usize| super::heading::known_headings(sample, row);
    let headings = (0..sample.len().min(TITLE_ROWS)).map(known).max().unwrap_or(0);
    let is_value = |id| sample.value(id) != Value::Text;
    let is_number =
        |&id: &Id| matches!(sample.value(id), Value::Number(_)) || (separator != b' ' && is_clock(sample, id));
    let with_values = rows().filter(|row| row.len() > 1 && row.iter().any(is_number)).count();
    let widest = rows().map(<[_]>::len).max().unwrap_or(0);
    let regular =
        rows().filter(|row| row.len() > 1).map(|row| rows().filter(|other| other.len() == row.len()).count()).max();
    let regular = regular.unwrap_or(0);
    let only_values = rows().filter(|row| row.len() > 1 && row[1..].iter().all(|&id| is_value(id))).count();
    let starts_with_span = |row: &[Id]| row.len() > 1 && row[..2].iter().all(is_number) && row[1].whole().is_none();
    let is_table = match separator {
        // A label track, whose labels may have spaces too.
        b' ' if sample.len() > 1 && rows().all(starts_with_span) => true,
        // Prose is full of spaces, so little else counts there.
        b' ' => {
            sample.len() > 0
                && (regular + 1) * 10 >= sample.len() * 9
                && !sample.row(0).iter().any(|&id| sample.text(id).ends_with(','))
                && with_values + 1 >= sample.len()
                && (sample.len() > 1 || widest < 8 || only_values == 1)
                && (headings >= 2 || only_values + 1 >= sample.len())
                && widest > 1
        }
        _ => {
            let is_heading = |row: usize| {
                sample.row(row).iter().any(|&id| words::hint(&sample.text(id)).is_some_and(|hint| hint.is_sure()))
            };
            let is_headed = sample.len() > 0
                && sample.row(0).len() > 1
                && is_heading(0)
                && (regular == sample.len() || separator != b',');
            headings >= 2
                || is_headed
                || with_values * 2 + usize::from(separator == b'\t' && with_values > 1) > sample.len()
                || (only_values > 1 && only_values * 5 > sample.len())
        }
    };
    if separator == b' ' && !is_table {
        return Default::default();
    }
    Evidence {
        is_table,
        known_headings: if headings >= 2 { headings } else { 0 },
        regular_rows: if separator == b' ' { regular / 2 } else { regular },
        is_cut_at_all: widest > 1,
    }
}

fn is_clock(grid: &Grid, id: Id) -> bool {
    let text = grid.text(id);
    text.contains(':') && value::seconds(&text).is_some()
}

/// Whether the text is one column of numbers, times or labels, below at most a heading.
pub(crate) fn is_column(text: &str) -> bool {
    let mut values = lines(text)
        .map(|(_, line)| value::seconds(line.trim()).map_or_else(|| Value::of(line.trim()), Value::Number))
        .filter(|&value| value != Value::Blank)
        .skip(1)
        .take(50)
        .peekable();
    values.peek().is_some()
        && values.clone().any(|value| matches!(value, Value::Number(_)))
        && values.all(|value| value != Value::Text)
}

/// The first `rows` rows.
pub(crate) fn parse(text: &str, separator: u8, rows: usize, progress: &mut dyn FnMut(f64)) -> Result<Grid, Refusal> {
    let mut grid = Grid::default();
    grid.is_delimited = true;
    grid.ends_in_row = !text.ends_with(['\n', '\r']);
    let bytes = text.as_bytes();
    let mut at = 0;
    let mut line = 1;
    let is_end = |byte: u8| byte == separator || byte == b'\n' || byte == b'\r';
    let mut first_line = line;
    while at < bytes.len() && grid.len() < rows {
        let start = at + bytes[at..].iter().take_while(|&&byte| byte == b' ').count();
        let closing = if bytes.get(start) == Some(&b'"') { closing_quote(bytes, start + 1, separator) } else { None };
        grid.has_stray_quote |= closing.is_none() && bytes.get(start) == Some(&b'"');
        let from = closing.unwrap_or(start);
        let end = from + bytes[from..].iter().position(|&byte| is_end(byte)).unwrap_or(bytes.len() - from);
        match closing.map(|closing| &text[start + 1..closing]) {
            Some(inner) if inner.contains(['"', '\n', '\r']) => {
                line += lines(&text[start..end]).count() as u32 - 1;
                grid.push(unguarded(&inner.replace("\"\"", "\"")))
            }
            Some(inner) => grid.push(unguarded(inner)),
            None => grid.push(unguarded(&text[start..end])),
        }
        .map_err(|refusal| refusal.at_row(first_line))?;
        at = end + 1;
        if bytes.get(end) != Some(&separator) || at >= bytes.len() {
            grid.skip(usize::from(bytes.get(end) == Some(&separator)));
            at += usize::from(bytes.get(end..end + 2) == Some(b"\r\n"));
            grid.end_row(first_line)?;
            line += 1;
            first_line = line;
            if line == 16_384 {
                grid.expect_more(at as f64 / bytes.len() as f64);
            } else if line % 65_536 == 0 {
                progress(at as f64 / bytes.len() as f64);
            }
        }
    }
    Ok(grid)
}

/// Where the quoted cell closes. `None` where the opening quote is just a character of the text.
fn closing_quote(bytes: &[u8], mut at: usize, separator: u8) -> Option<usize> {
    let opening = at;
    loop {
        at += bytes.get(at..)?.iter().position(|&byte| byte == b'"')?;
        if bytes.get(at + 1) == Some(&b'"') {
            at += 2;
            continue;
        }
        let after = bytes[at + 1..].iter().find(|&&byte| byte != b' ' || separator == b' ');
        let closes = after.is_none_or(|&byte| byte == separator || byte == b'\n' || byte == b'\r');
        // Unquoted speech may open a quotation in one row and close it in a later one.
        let inner = &bytes[opening..at];
        let tabs =
            |bytes: &[u8]| bytes.iter().take_while(|&&byte| byte != b'\n').filter(|&&byte| byte == b'\t').count();
        let is_whole_row = || {
            let start = bytes[..opening].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
            tabs(&bytes[start..]) >= tabs(bytes)
        };
        let spans_rows = separator == b'\t' && inner.contains(&b'\n') && inner.contains(&b'\t') && is_whole_row();
        return (closes && !spans_rows).then_some(at);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Rows without padding, the blanks that end them, or any that are wholly blank: what a grid keeps.
    fn tidy(rows: impl Iterator<Item = Vec<String>>) -> Vec<Vec<String>> {
        let trimmed = |row: Vec<String>| {
            let mut row: Vec<String> = row.iter().map(|cell| cell.trim().to_owned()).collect();
            row.truncate(row.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
            row
        };
        rows.map(trimmed).filter(|row| !row.is_empty()).collect()
    }

    fn by_both(text: &str, separator: u8) -> [Vec<Vec<String>>; 2] {
        let grid = parse(text, separator, usize::MAX, &mut |_| {}).unwrap();
        let ours = (0..grid.len()).map(|row| grid.row(row).iter().map(|&id| grid.text(id).into_owned()).collect());
        let mut reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(separator)
            .from_reader(text.as_bytes());
        [tidy(ours), tidy(reader.records().map(|row| row.unwrap().iter().map(String::from).collect()))]
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn it_equals_the_csv_crate_on_what_that_writes(
            rows in prop::collection::vec(prop::collection::vec("[a0-9é,;|\" \r\n]{0,6}", 1..5), 0..6),
            separator in prop::sample::select(&b",;|\t"[..]),
            end in prop::sample::select(vec![csv::Terminator::CRLF, csv::Terminator::Any(b'\n'), csv::Terminator::Any(b'\r')]),
            quotes_all: bool,
        ) {
            let style = if quotes_all { csv::QuoteStyle::Always } else { csv::QuoteStyle::Necessary };
            let mut writer = csv::WriterBuilder::new().flexible(true).delimiter(separator).terminator(end).quote_style(style).from_writer(Vec::new());
            rows.iter().for_each(|row| writer.write_record(row).unwrap());
            let [ours, theirs] = by_both(&String::from_utf8(writer.into_inner().unwrap()).unwrap(), separator);
            prop_assert_eq!(ours, theirs);
        }

        #[test]
        fn it_equals_the_csv_crate_on_any_text_in_which_no_cell_opens_a_quote(text in "([a0é,;\r\n ]|a\"){0,40}") {
            let [ours, theirs] = by_both(&text, b',');
            prop_assert_eq!(ours, theirs);
        }
    }

    #[test]
    fn a_quote_opens_a_cell_only_if_another_closes_it() {
        let check = |text: &str, ours: &[&str], theirs: &[&str]| assert_eq!(by_both(text, b','), [[ours], [theirs]]);
        check(r#""a,""b""",1"#, &[r#"a,"b""#, "1"], &[r#"a,"b""#, "1"]);
        check(r#"1, "a,b""#, &["1", "a,b"], &["1", r#""a"#, r#"b""#]);
        check(r#""Go" he said,1"#, &[r#""Go" he said"#, "1"], &["Go he said", "1"]);
        check(r#""so he said,0"#, &[r#""so he said"#, "0"], &["so he said,0"]);
        assert_eq!(by_both("\"so\t0\nhe left\"\t1\n", b'\t')[0], [["\"so", "0"], ["he left\"", "1"]]);
    }

    #[test]
    fn a_stray_quote_swallows_no_rows() {
        let [ours, theirs] = by_both("\"so he said,0\nand left,1\n", b',');
        assert_eq!((ours.len(), theirs.len()), (2, 1));
    }
}
