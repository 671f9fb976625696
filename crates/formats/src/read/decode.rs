//! Bytes to text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::document::Document;
use crate::{Note, Refusal};

/// Tells UTF-8, UTF-16 and Windows-1252 apart, and refuses what is not text.
pub(super) fn text<'a>(bytes: &'a [u8], document: &mut Document) -> Result<Cow<'a, str>, Refusal> {
    let (marked, skipped) = Encoding::for_bom(bytes).map_or((None, 0), |(encoding, length)| (Some(encoding), length));
    let bytes = &bytes[skipped..];
    let text = match marked.filter(|&encoding| encoding != encoding_rs::UTF_8).or_else(|| unmarked_utf16(bytes)) {
        Some(encoding) => encoding.decode_without_bom_handling_and_without_replacement(bytes).ok_or_else(not_text)?,
        None => match std::str::from_utf8(bytes) {
            Ok(text) => text.into(),
            Err(_) if is_binary(bytes) => return Err(not_text()),
            Err(error) => {
                let before = &bytes[..error.valid_up_to()];
                if marked.is_some() || before.iter().filter(|&&byte| byte >= 0xc2).count() >= 3 {
                    let row = 1 + before.iter().filter(|&&byte| byte == b'\n').count() as u32;
                    let found = "a character in another encoding than the UTF-8 before it";
                    return Err(Refusal::new(found, "Retype it and save the file as UTF-8.").at_row(row));
                }
                document.note(Note::new("text that is not UTF-8 read as Windows-1252"));
                WINDOWS_1252.decode_without_bom_handling(bytes).0
            }
        },
    };
    if is_binary(text.as_bytes()) { Err(not_text()) } else { Ok(text) }
}

fn head(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.len().min(4096)]
}

/// Digits and separators in UTF-16 have a zero in every other byte.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let zeros = |side: usize| head(bytes).iter().skip(side).step_by(2).filter(|&&byte| byte == 0).count();
    let enough = head(bytes).len() / 4;
    match (zeros(0) > enough, zeros(1) > enough) {
        (false, true) => Some(UTF_16LE),
        (true, false) => Some(UTF_16BE),
        _ => None,
    }
}

fn is_binary(bytes: &[u8]) -> bool {
    let controls = head(bytes).iter().filter(|&&byte| byte < 9 || (14..26).contains(&byte)).count();
    controls > 1 + head(bytes).len() / 100 || bytes.starts_with(b"%PDF") || bytes.starts_with(b"{\\rtf")
}

fn not_text() -> Refusal {
    Refusal::new("neither text nor a workbook", "Save it as CSV, as plain text or as an .xlsx workbook.")
}

/// Each line with its number, whichever way lines end.
pub(super) fn lines(mut text: &str) -> impl Iterator<Item = (u32, &str)> + Clone {
    (1..).zip(std::iter::from_fn(move || {
        let end = text.bytes().position(|byte| byte == b'\n' || byte == b'\r').unwrap_or(text.len());
        let (line, rest) = (!text.is_empty()).then(|| text.split_at(end))?;
        text = rest.strip_prefix("\r\n").or_else(|| rest.get(1..)).unwrap_or("");
        Some(line)
    }))
}

/// Without padding, visible or not.
#[inline]
pub(super) fn trimmed(text: &str) -> &str {
    match text.as_bytes() {
        [b'!'..=b'~'] | [b'!'..=b'~', .., b'!'..=b'~'] => text,
        _ => text
            .trim_matches(|edge: char| edge.is_whitespace() || matches!(edge, '\u{feff}' | '\u{200b}' | '\0' | '\x1a')),
    }
}
