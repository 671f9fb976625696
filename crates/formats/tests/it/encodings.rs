//! Texts, and names in zips, that are not UTF-8.

use crowdseg_formats::{Choice, Choices, Import, Source, write};

use crate::support::{import, labels, refusal};

const TABLE: &str = "zoé,bob\r\n0,1\r\n1,1\r\n";
const READ: &str = "c: bob 1, zoé 0";

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

fn read_as(label: &str, name: &str, bytes: &[u8]) -> Import {
    let mut choices = Choices::default();
    choices.all.encoding = Some(label.into());
    import(&[Source::new(name, bytes.into())], &choices)
}

#[track_caller]
fn assert_asks_for_encoding(name: &str, bytes: &[u8]) {
    let refusal = refusal(name, bytes);
    assert_eq!((&*refusal.file, refusal.choice), (name, Some(Choice::Encoding)));
    assert!(refusal.remedy.contains("encoding"), "{refusal}");
}

#[test]
fn a_byte_order_mark_or_a_code_page_needs_no_choice() {
    let marked = format!("\u{feff}{TABLE}");
    let windows = encoding_rs::WINDOWS_1252.encode(TABLE).0.into_owned();
    for bytes in [utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes), windows] {
        assert_eq!(labels(&import(&[Source::new("c.csv", bytes)], &Choices::default())), READ);
    }
}

#[test]
fn utf16_without_a_mark_is_read_once_it_is_chosen() {
    let little = utf16(TABLE, u16::to_le_bytes);
    let big = utf16(TABLE, u16::to_be_bytes);
    for (label, bytes) in [("UTF-16LE", &little), ("UTF-16BE", &big)] {
        assert_asks_for_encoding("c.csv", bytes);
        assert_eq!(labels(&read_as(label, "c.csv", bytes)), READ);
    }
    // Long lines of Chinese have hardly any zero bytes.
    assert_asks_for_encoding(
        "c.txt",
        &utf16(&format!("{}\n", "我们今天去公园".repeat(40)).repeat(3), u16::to_le_bytes),
    );
}

#[test]
fn utf16_that_is_chosen_wrongly_is_refused() {
    for bytes in [&utf16(TABLE, u16::to_be_bytes)[..], b"a,b\n0,1\n1,1\n"] {
        assert!(
            labels(&read_as("UTF-16LE", "c.csv", bytes)).starts_with("c.csv: the text is not in the encoding UTF-16LE")
        );
    }
}

/// A zip of [`TABLE`] in UTF-8, under a name of these bytes.
fn zip_named(stem: &[u8]) -> Vec<u8> {
    let stand_in = "#".repeat(stem.len()) + ".csv";
    let mut zip = write::zip([(&stand_in, TABLE)]).unwrap();
    while let Some(at) = zip.windows(stand_in.len()).position(|window| window == stand_in.as_bytes()) {
        zip[at..][..stem.len()].copy_from_slice(stem);
    }
    zip
}

#[test]
fn names_in_a_zip_are_read_in_the_chosen_encoding_and_its_utf8_texts_stay_so() {
    let names: [(&str, &[u8], &str); 3] =
        [("Shift_JIS", b"\x83\\\x83\x89", "ソラ"), ("ibm437", b"B\x81ro", "Büro"), ("IBM866", b"\xa4\xae\xac", "дом")];
    for (label, raw, name) in names {
        let zip = zip_named(raw);
        assert_asks_for_encoding("a.zip", &zip);
        assert_eq!(labels(&read_as(label, "a.zip", &zip)), format!("{name}: bob 1, zoé 0"));
        assert!(labels(&read_as("UTF-16LE", "a.zip", &zip)).contains("are not in the encoding UTF-16LE"));
    }
    let unflagged = Source::new("a.zip", zip_named("Büro".as_bytes()));
    assert_eq!(labels(&import(&[unflagged], &Choices::default())), "Büro: bob 1, zoé 0");
}
