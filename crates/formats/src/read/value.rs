//! What the text of a cell means.

/// A cell, as far as it can be told by itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Value {
    Blank,
    /// `NA`, `?` and the like.
    Missing,
    /// A tick, or a word for yes.
    Yes,
    No,
    Number(f64),
    Text,
}

const YES: &[&str] = &[
    "true",
    "yes",
    "y",
    "x",
    "t",
    "on",
    "checked",
    "selected",
    "boundary",
    "b",
    "break",
    "✓",
    "✔",
    "✔️",
    "✅",
    "☑",
    "☒",
    "✗",
    "✘",
    "×",
    "√",
    "*",
    "|",
    "/",
    "+",
    "wahr",
    "vrai",
    "verdadero",
    "vero",
    "waar",
    "ja",
    "oui",
    "si",
    "sí",
];
const NO: &[&str] = &[
    "false",
    "no",
    "n",
    "f",
    "o",
    "off",
    "unchecked",
    "no boundary",
    "no_boundary",
    "no-boundary",
    "not boundary",
    "not_boundary",
    "non-boundary",
    "no break",
    "no_break",
    "☐",
    "falsch",
    "faux",
    "falso",
    "onwaar",
    "nein",
    "nee",
    "non",
];
const MISSING: &[&str] = &[
    "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null", "none", "nil", "?", "??", ".", "-", "--", "–", "—", "\\n",
    "missing",
];

impl Value {
    pub fn of(text: &str) -> Self {
        let among = |words: &[&str]| text.len() <= 12 && words.iter().any(|word| word.eq_ignore_ascii_case(text));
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
    pub fn label(self) -> Option<bool> {
        match self {
            Self::Yes | Self::Number(1.0) => Some(true),
            Self::No | Self::Number(0.0) => Some(false),
            _ => None,
        }
    }

    #[inline]
    pub fn whole(self) -> Option<u64> {
        match self {
            Self::Number(number) if number >= 0.0 && (number as u64 as f64 == number || number > 1e18) => {
                Some(number as u64)
            }
            _ => None,
        }
    }

    pub fn amount(self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(number),
            other => other.label().map(f64::from),
        }
    }

    #[inline]
    pub fn is_absent(self) -> bool {
        matches!(self, Self::Blank | Self::Missing)
    }
}

/// A finite number, with a decimal point or comma.
pub(super) fn number(text: &str) -> Option<f64> {
    if text.len() > 40
        || !text.ends_with(|last: char| last.is_ascii_digit())
            && !text.starts_with(|first: char| first.is_ascii_digit())
    {
        return None;
    }
    let parsed =
        if text.contains([',', '−']) { text.replace(',', ".").replace('−', "-").parse() } else { text.parse() };
    parsed.ok().filter(|number: &f64| number.is_finite())
}

/// A whole number written in groups of three digits, such as `1,024`.
pub(super) fn grouped_whole(text: &str) -> Option<u64> {
    let (thousands, units) = text.split_once([',', '.', ' ', '\u{a0}', '\u{202f}', '\''])?;
    let digits = |group: &str| group.parse::<u16>().ok().map(u64::from);
    (units.len() == 3 && thousands.len() <= 3).then(|| Some(digits(thousands)? * 1000 + digits(units)?))?
}

/// Seconds from `12.5`, `12.5s`, `01:02.5` or `00:01:02,500`.
pub(super) fn seconds(text: &str) -> Option<f64> {
    let mut fields = text.trim_end_matches(['s', ' ']).splitn(3, ':');
    fields.try_fold(0.0, |total, field| Some(total * 60.0 + number(field)?)).filter(|total| total.abs() < 1e12)
}

/// The items of a typed list such as `3, 7 and 12`, `[3; 7]` or `utt3|utt7`.
pub(super) fn list_items(text: &str) -> impl Iterator<Item = &str> + Clone {
    let text = text.strip_prefix("c(").unwrap_or(text);
    let items = text.split(|character: char| character.is_whitespace() || ",;|[](){}&'\"，、".contains(character));
    items.map(|item| item.trim_end_matches('.')).filter(|item| !item.is_empty() && !item.eq_ignore_ascii_case("and"))
}

/// Whether a typed answer says that there is no boundary.
pub(super) fn is_empty_list(text: &str) -> bool {
    ["none", "no", "nothing", "no boundaries", "-", "–"].iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// `call01_12` as `call01_` and 12.
pub(super) fn trailing_number(text: &str) -> Option<(&str, u64)> {
    let stem = text.trim_end_matches(|last: char| last.is_ascii_digit());
    Some((stem, text[stem.len()..].parse().ok()?))
}
