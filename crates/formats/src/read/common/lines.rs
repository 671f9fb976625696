//! The lines of a text.

/// Each line with its number, whichever way lines end.
pub(crate) fn lines(mut text: &str) -> impl Iterator<Item = (u32, &str)> + Clone {
    (1..).zip(std::iter::from_fn(move || {
        let end = text.bytes().position(|byte| byte == b'\n' || byte == b'\r').unwrap_or(text.len());
        let (line, rest) = (!text.is_empty()).then(|| text.split_at(end))?;
        text = rest.strip_prefix("\r\n").or_else(|| rest.get(1..)).unwrap_or("");
        Some(line)
    }))
}

/// The lines that hold anything, each with its number and without its padding.
pub(crate) fn filled_lines(text: &str) -> impl Iterator<Item = (u32, &str)> + Clone {
    lines(text).map(|(number, line)| (number, trimmed(line))).filter(|(_, line)| !line.is_empty())
}

/// Without padding, visible or not.
#[inline]
pub(crate) fn trimmed(text: &str) -> &str {
    match text.as_bytes() {
        [b'!'..=b'~'] | [b'!'..=b'~', .., b'!'..=b'~'] => text,
        _ => text
            .trim_matches(|edge: char| edge.is_whitespace() || matches!(edge, '\u{feff}' | '\u{200b}' | '\0' | '\x1a')),
    }
}
