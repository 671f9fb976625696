//! A [`Table`] as text.

use std::io::{self, Write};

use crowdseg_analysis::tables::for_reading;
pub use crowdseg_formats::write::csv;
use crowdseg_formats::{Cell, Table};
use serde_json::Value;

/// A table for a paper, with booktabs rules and the app's headings, names and rounding. A long one is a `longtable`.
pub fn latex(table: &Table) -> String {
    crowdseg_formats::write::latex(&for_reading(table))
}

/// Writes a table as an array with an object for each row, at full precision. An undefined cell is `null`.
///
/// ```
/// # let mut reader = crowdseg::Reader::default();
/// # reader.add("talk.csv", "utterance,a,b,c\n1,0,0,0\n2,1,1,0\n3,1,1,1\n".as_bytes())?;
/// # let results = reader.read()?.analyse()?;
/// let mut json = Vec::new();
/// crowdseg::write::json(&results.table("sites")?.select_columns(&["votes", "note"]), &mut json)?;
/// assert_eq!(json, b"[\n{\"votes\":0,\"note\":null},\n{\"votes\":2,\"note\":null}\n]\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn json(table: &Table, mut out: impl Write) -> io::Result<()> {
    let keys: Vec<String> = table.columns.iter().map(|column| Value::from(&*column.name).to_string()).collect();
    write!(out, "[")?;
    for (position, row) in table.rows().enumerate() {
        write!(out, "{}\n{{", if position == 0 { "" } else { "," })?;
        for (position, (key, cell)) in keys.iter().zip(row).enumerate() {
            write!(out, "{}{key}:{}", if position == 0 { "" } else { "," }, value(cell))?;
        }
        write!(out, "}}")?;
    }
    writeln!(out, "\n]")?;
    out.flush()
}

fn value(cell: Cell) -> Value {
    match cell {
        Cell::Text(text) => text.into(),
        Cell::Integer(number) => number.into(),
        // Adding 0 turns −0 into 0.
        other => other.number().map(|number| number + 0.0).into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zero_has_no_sign_in_json() {
        assert_eq!(value(Cell::Number(-0.0)).to_string(), "0.0");
    }
}
