//! What the text of a cell means.

/// A cell, as far as it can be told by itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Value {
    Blank,
    /// `NA`, `?` and the like.
    Missing,
    /// A tick, or a word for yes.
    Yes,
    No,
    Number(f64),
    Text,
}

const YES: &str = "true, yes, y, x, t, on, checked, selected, boundary, b, break, ✓, ✔, ✔️, ✅, ☑, ☒, ✗, ✘, ×, √, *, \
    |, /, +, wahr, vrai, verdadero, vero, waar, ja, oui, si, sí";
const NO: &str = "false, no, n, f, o, off, unchecked, no boundary, no_boundary, no-boundary, not boundary, \
    not_boundary, non-boundary, no break, no_break, ☐, falsch, faux, falso, onwaar, nein, nee, non";
const MISSING: &str = "na, n/a, n.a., #n/a, <na>, nan, null, none, nil, ?, ??, ., -, --, –, —, \\n, missing, undefined";

impl Value {
    pub(crate) fn of(text: &str) -> Self {
        let is_it = |word: &[u8]| word.trim_ascii().eq_ignore_ascii_case(text.as_bytes());
        let among = |words: &str| text.len() <= 12 && words.as_bytes().split(|&byte| byte == b',').any(is_it);
        match number(text) {
            Some(number) => Self::Number(number),
            None if text.is_empty() => Self::Blank,
            None if among(NO) => Self::No,
            None if among(YES) => Self::Yes,
            None if among(MISSING) => Self::Missing,
            None => Self::Text,
        }
    }

    /// Yes or no, if it is plainly one of them.
    #[inline]
    pub(crate) fn label(self) -> Option<bool> {
        match self {
            Self::Yes | Self::Number(1.0) => Some(true),
            Self::No | Self::Number(0.0) => Some(false),
            _ => None,
        }
    }

    /// Capped far above every limit, and far enough below overflow to be counted on from.
    #[inline]
    pub(crate) fn whole(self) -> Option<u64> {
        match self {
            Self::Number(number) if number >= 0.0 && (number as u64 as f64 == number || number > 1e18) => {
                Some(number.min(1e18) as u64)
            }
            _ => None,
        }
    }

    pub(crate) fn amount(self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(number),
            other => other.label().map(f64::from),
        }
    }

    #[inline]
    pub(crate) fn is_absent(self) -> bool {
        matches!(self, Self::Blank | Self::Missing)
    }
}

/// A finite number, with a decimal point or comma.
pub(crate) fn number(text: &str) -> Option<f64> {
    if text.len() > 40
        || !text.ends_with(|last: char| last.is_ascii_digit())
            && !text.starts_with(|first: char| first.is_ascii_digit())
    {
        return None;
    }
    let parsed = match (text.rfind(','), text.rfind('.')) {
        (None, _) if !text.contains('−') => text.parse(),
        // Where both occur, the first sets off thousands.
        (Some(comma), Some(point)) if point == comma + 4 && !text[..comma].contains('.') => {
            text.replace(',', "").parse()
        }
        (Some(comma), Some(point)) if comma == point + 4 && !text[..point].contains(',') => {
            text.replace('.', "").replace(',', ".").parse()
        }
        _ => text.replace(',', ".").replace('−', "-").parse(),
    };
    parsed.ok().filter(|number: &f64| number.is_finite())
}

/// A whole number written in groups of three digits, such as `1,024`.
pub(crate) fn grouped_whole(text: &str) -> Option<u64> {
    let (thousands, units) = text.split_once([',', '.', ' ', '\u{a0}', '\u{202f}', '\''])?;
    let digits = |group: &str| group.parse::<u16>().ok().map(u64::from);
    (units.len() == 3 && thousands.len() <= 3).then(|| Some(digits(thousands)? * 1000 + digits(units)?))?
}

/// Seconds from `12.5`, `12.5s`, `01:02.5` or `00:01:02,500`.
pub(crate) fn seconds(text: &str) -> Option<f64> {
    let mut fields = text.trim_end_matches(['s', ' ']).splitn(3, ':');
    fields.try_fold(0.0, |total, field| Some(total * 60.0 + number(field)?)).filter(|total| total.abs() < 1e12)
}

/// The items of a typed list such as `3, 7 and 12`, `[3; 7]` or `utt3|utt7`. The comma of `950, 1,020` stays in its item.
pub(crate) fn list_items(text: &str) -> impl Iterator<Item = &str> + Clone {
    let text = text.strip_prefix("c(").unwrap_or(text);
    let has_other_separators = text.trim().contains([' ', ';', '|']);
    let is_thousands = move |word: &str| {
        let digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        word.split_once(',').is_some_and(|(thousands, units)| {
            let is_grouped =
                (1..=3).contains(&thousands.len()) && units.len() == 3 && digits(thousands) && digits(units);
            is_grouped && (has_other_separators || units.starts_with('0'))
        })
    };
    let words = text.split(|character: char| character.is_whitespace() || ";|[](){}&'\"，、".contains(character));
    let items = words.map(|word| word.trim_matches(',')).flat_map(move |word| {
        let pieces = if is_thousands(word) { 1 } else { usize::MAX };
        word.splitn(pieces, ',')
    });
    items.map(|item| item.trim_end_matches('.')).filter(|item| !item.is_empty() && !item.eq_ignore_ascii_case("and"))
}

/// The times in a cell, which may be one or a list. A comma is a decimal one where something else parts the items.
pub(crate) fn time_items(text: &str) -> impl Iterator<Item = &str> + Clone {
    let is_number = seconds(text).is_some();
    let text = text.strip_prefix("c(").unwrap_or(text).trim_matches(['[', ']', '(', ')', ' ']);
    let has_decimal_commas = is_number || text.contains([';', '|']) || text.contains(", ");
    let is_records = text.starts_with('{');
    let words = text.split(|character: char| character.is_whitespace() || ";|[]'\"".contains(character));
    let pieces = if has_decimal_commas { 1 } else { usize::MAX };
    let items = words.filter(move |_| !is_records).flat_map(move |word| word.trim_matches(',').splitn(pieces, ','));
    let times = text.split('}').filter(move |_| is_records).filter_map(time_in_record);
    items.filter(|item| !["", "s", "and"].contains(item)).chain(times)
}

/// Whether commas alone part three times or more, as in `6,18,30`. They may set off thousands in `1,200,300`.
pub(crate) fn is_comma_list(text: &str) -> bool {
    let items = || text.split(',');
    items().count() > 2 && items().all(|item| seconds(item).is_some()) && items().skip(1).any(|item| item.len() != 3)
}

/// The 6410 of `{"key": " ", "rt": 6410`, or else the record's first number.
fn time_in_record(record: &str) -> Option<&str> {
    let bare = |text| str::trim_matches(text, [' ', '"', '\'', '{']);
    let fields = record.split(',').filter_map(|field| field.split_once(':'));
    let numbers = fields.filter(|(_, value)| number(bare(value)).is_some());
    let is_time = |key: &str| ["rt", "t", "onset"].contains(&key) || key.to_ascii_lowercase().contains("time");
    numbers.min_by_key(|(key, _)| !is_time(bare(key))).map(|(_, value)| bare(value))
}

/// `4-6` as 4 and 6.
pub(crate) fn range(text: &str) -> Option<(u32, u32)> {
    let (first, last) = text.split_once(['-', '–'])?;
    Some((first.parse().ok()?, last.parse().ok()?))
}

/// A whole number in a list, such as `12` or `1,020`.
pub(crate) fn whole_item(item: &str) -> Option<u64> {
    if item.contains(',') { grouped_whole(item) } else { Value::of(item).whole() }
}

/// Whether a text has a character for each of several utterances, as `00100` has.
pub(crate) fn is_bits(text: &str) -> bool {
    text.len() >= 4 && text.bytes().all(|byte| byte == b'0' || byte == b'1')
}

/// Whether a typed answer says that there is no boundary.
pub(crate) fn is_empty_list(text: &str) -> bool {
    ["none", "no", "nothing", "no boundaries", "-", "–"].iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// `call01_12` as `call01_` and 12.
pub(crate) fn trailing_number(text: &str) -> Option<(&str, u64)> {
    let stem = text.trim_end_matches(|last: char| last.is_ascii_digit());
    Some((stem, text[stem.len()..].parse().ok()?))
}
