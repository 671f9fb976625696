//! Bytes to text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::read::lines::lines;
use crate::read::parsed::ParsedFile;
use crate::report::quoted;
use crate::{Choice, Note, Refusal};

/// The zip format's own code page. Only the zip library decodes it, so it holds for names and leaves texts to a guess.
const ZIP_CODE_PAGE: &str = "IBM437";

/// The encodings for a menu: each one's label, and where it is met. Any other standard label may be chosen too.
pub const ENCODINGS: &[(&str, &str)] = &[
    ("UTF-8", "Unicode"),
    ("UTF-16LE", "Unicode, from Windows"),
    ("UTF-16BE", "Unicode, from Praat"),
    ("windows-1252", "Western European"),
    ("macintosh", "Western European, from an old Mac"),
    (ZIP_CODE_PAGE, "Western European, for the names in a zip"),
    ("windows-1250", "Central European"),
    ("windows-1257", "Baltic"),
    ("windows-1254", "Turkish"),
    ("windows-1251", "Cyrillic"),
    ("KOI8-R", "Cyrillic"),
    ("windows-1253", "Greek"),
    ("windows-1255", "Hebrew"),
    ("windows-1256", "Arabic"),
    ("windows-874", "Thai"),
    ("windows-1258", "Vietnamese"),
    ("Shift_JIS", "Japanese"),
    ("EUC-JP", "Japanese"),
    ("EUC-KR", "Korean"),
    ("GBK", "Simplified Chinese"),
    ("Big5", "Traditional Chinese"),
];

/// Whether this names an encoding that can be chosen.
pub fn is_encoding(label: &str) -> bool {
    is_zip_code_page(label) || named(label).is_ok()
}

pub(crate) fn is_zip_code_page(label: &str) -> bool {
    label.eq_ignore_ascii_case(ZIP_CODE_PAGE)
}

pub(crate) fn named(label: &str) -> Result<&'static Encoding, Refusal> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
        Refusal::new(format!("{} is not the name of an encoding", quoted(label)), "Choose one such as Shift_JIS.")
            .settled_by(Choice::Encoding)
    })
}

/// Whether bytes are UTF-8 text. UTF-16 can be valid UTF-8 too, but for its zeros.
pub(crate) fn is_utf8(bytes: &[u8]) -> bool {
    std::str::from_utf8(bytes).is_ok() && !bytes.contains(&0)
}

/// chardetng's guess, which is never UTF-16.
fn guessed(bytes: &[u8]) -> &'static Encoding {
    const SAMPLE: usize = 1 << 18;
    let sample = &bytes[Encoding::ascii_valid_up_to(bytes).saturating_sub(16)..];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample[..sample.len().min(SAMPLE)], sample.len() <= SAMPLE);
    // A Western domain makes Windows-1252 the answer where a few accents fit several encodings.
    detector.guess(Some(b"uk"), Utf8Detection::Allow)
}

/// Whether a text starts with more control characters than a stray one or two.
fn is_binary(text: &str) -> bool {
    const SAMPLE: usize = 4096;
    let controls = text.bytes().take(SAMPLE).filter(|&byte| byte < 9 || (14..26).contains(&byte)).count();
    controls > 1 + text.len().min(SAMPLE) / 100
}

/// A file's text, in the encoding of its byte-order mark, or else the chosen one, or else a guessed one.
pub(crate) fn text<'a>(bytes: &'a [u8], parsed: &mut ParsedFile) -> Result<Cow<'a, str>, Refusal> {
    let chosen = match parsed.choices.encoding.as_deref() {
        Some(label) if !is_zip_code_page(label) => Some(named(label)?),
        _ => None,
    };
    let has_mark = Encoding::for_bom(bytes).is_some();
    let is_guess = chosen.is_none() && !has_mark;
    let (text, used, is_malformed) = chosen.unwrap_or_else(|| guessed(bytes)).decode(bytes);
    parsed.report.resolved.encoding = Some(used.name().into());

    let not_text = "this is neither text nor a workbook";
    if text.starts_with("%PDF") || text.starts_with("{\\rtf") {
        return Err(Refusal::new(not_text, "Save it as CSV, as plain text or as an .xlsx workbook."));
    }
    // In UTF-16 each digit, space and line break has a zero byte, which no guessed encoding would account for.
    if is_binary(&text) || (is_guess && bytes.contains(&0)) {
        let remedy = "If it is text in UTF-16, choose its encoding: UTF-16LE or UTF-16BE. \
                      Otherwise save it as CSV, as plain text or as an .xlsx workbook.";
        return Err(
            Refusal::new(format!("{not_text}, when read as {}", used.name()), remedy).settled_by(Choice::Encoding)
        );
    }
    // Nearly any bytes decode as UTF-16, but the wrong ones give no digit, space or line break.
    let is_chosen_utf16 = !has_mark && [UTF_16LE, UTF_16BE].contains(&used);
    if is_chosen_utf16 && !text.is_empty() && !text.bytes().any(|byte| byte.is_ascii()) {
        let found = format!("the text is not in the encoding {}", used.name());
        return Err(Refusal::new(found, "Choose another encoding for this file.").settled_by(Choice::Encoding));
    }
    if is_malformed {
        let row = lines(&text).find(|(_, line)| line.contains('\u{fffd}')).map_or(0, |(row, _)| row);
        let found = format!("a character cannot be read in the encoding {}", used.name());
        let remedy = "Choose the file's encoding, or retype the character and save the file as UTF-8.";
        return Err(Refusal::new(found, remedy).at_row(row).settled_by(Choice::Encoding));
    }
    if is_guess && used != UTF_8 {
        parsed.note(Note::new(format!(
            "the text was read as {}. If its letters look wrong, choose another encoding",
            used.name()
        )));
    }
    Ok(text)
}
