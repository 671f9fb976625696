//! How much room words take.

pub(crate) const TEXT_SIZE: f64 = 12.0;

/// An estimate, since asking the page would be slow and would not hold for a viewer with other fonts.
pub(crate) fn text_width(text: &str) -> f64 {
    let em = |letter: char| match letter {
        ' ' | 'i' | 'l' | 'j' | 't' | 'f' | 'r' | '.' | ',' | '(' | ')' => 0.36,
        'A'..='Z' | 'm' | 'w' => 0.76,
        '\u{2e80}'.. => 1.0,
        _ => 0.62,
    };
    text.chars().map(em).sum::<f64>() * TEXT_SIZE
}

pub(crate) fn shortened(text: &str, width: f64) -> String {
    if text_width(text) <= width {
        return text.into();
    }
    let fits = text.char_indices().take_while(|&(end, _)| text_width(&text[..end]) + TEXT_SIZE <= width).last();
    format!("{}…", &text[..fits.map_or(0, |(end, _)| end)])
}

pub(crate) fn widest<'a>(texts: impl IntoIterator<Item = &'a str>) -> f64 {
    texts.into_iter().map(text_width).fold(0.0, f64::max)
}
