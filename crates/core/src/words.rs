//! Numbers and lists as they stand in sentences.

/// A whole number with its thousands set apart.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// A count with its noun: "1 site", "2 presses", "12,000 boundaries", "3 sheets of notes".
pub fn count(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(0);
    if number == 1 {
        return format!("1 {noun}");
    }
    let (head, rest) = noun.split_at(noun.find(" of ").unwrap_or(noun.len()));
    format!("{} {}{rest}", grouped(number), plural(head))
}

/// A text with its first letter in upper case.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub(crate) fn plural(noun: &str) -> String {
    match noun.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o']) => format!("{stem}ies"),
        _ if noun.ends_with('s') => format!("{noun}es"),
        _ => format!("{noun}s"),
    }
}

/// "A, B and C", or past `most` names, "A, B and 5 others".
pub fn list<T: AsRef<str>>(names: &[T], most: usize) -> String {
    let mut parts: Vec<String> = names.iter().take(most).map(|name| name.as_ref().to_owned()).collect();
    if names.len() > most {
        parts.push(count(names.len() - most, "other"));
    }
    match parts.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => parts.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_noun_agrees_with_its_count() {
        assert_eq!(count(1, "boundary"), "1 boundary");
        assert_eq!(count(1_002_000, "boundary"), "1,002,000 boundaries");
        assert_eq!(count(0, "key"), "0 keys");
        assert_eq!(count(2, "press"), "2 presses");
        assert_eq!(count(2, "copy of the text"), "2 copies of the text");
    }

    #[test]
    fn a_long_list_is_cut_short() {
        assert_eq!([3, 2].map(|most| list(&["a", "b", "c"], most)), ["a, b and c", "a, b and 1 other"]);
    }
}
