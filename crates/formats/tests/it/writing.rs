//! Tables as CSV, LaTeX and workbooks.

use calamine::{Data, Reader, Xlsx};
use crowdseg_formats::{Column, Style, Table, row, write};

fn table(name: &str) -> Table {
    let columns = vec![
        Column::new("name", "Name", Style::Text),
        Column::new("p", "α & p", Style::PValue),
        Column::new("d", "D", Style::Decimals(2)),
    ];
    Table::new(name, columns, vec![row!["=1+1", 1.5e-120, -1.0 / 3.0], row!["[a_b] & 50% <i>", None::<f64>, 2_u32]])
}

#[test]
fn csv_keeps_precision_and_guards_only_text() {
    let mut bytes = Vec::new();
    write::csv(&table("t"), &mut bytes).unwrap();
    let expected = "name,p,d\n'=1+1,1.5e-120,-0.3333333333333333\n[a_b] & 50% <i>,,2\n";
    assert_eq!(String::from_utf8(bytes).unwrap(), expected);
    assert_eq!(write::tsv(&table("t")), expected.replace(',', "\t"));
}

#[test]
fn latex_rounds_and_escapes() {
    let latex = write::latex(&table("t"));
    let lines: Vec<&str> = latex.lines().collect();
    assert_eq!(lines[1..4], [r"\begin{tabular}{lrr}", r"\toprule", r"Name & $\alpha$ \& p & D \\"]);
    assert_eq!(lines[5..7], [r"=1+1 & $1.5 \times 10^{-120}$ & $-$0.33 \\", r"{}[a\_b] \& 50\% $<$i$>$ & -- & 2 \\"]);
}

#[test]
fn a_workbook_has_lawful_sheets_and_no_formulas() {
    let long = "a/b: a name that is longer than Excel allows";
    let bytes = write::workbook(&[table(long), table(long), table("History"), table("")]).unwrap();
    let mut workbook = Xlsx::new(std::io::Cursor::new(bytes)).unwrap();
    assert_eq!(
        workbook.sheet_names(),
        ["a_b_ a name that is longer than", "a_b_ a name that is longer  (2)", "History (2)", "table"]
    );
    let cells = workbook.worksheet_range("table").unwrap();
    assert_eq!(
        cells.rows().nth(1).unwrap(),
        [Data::String("=1+1".into()), Data::Float(1.5e-120), Data::Float(-1.0 / 3.0)]
    );
    assert!(workbook.worksheet_formula("table").unwrap().is_empty());
}

#[test]
fn a_workbook_minds_excels_limits() {
    let bytes = write::workbook(&[Table::lazy("t", vec![], 1_048_576, |_| vec![])]).unwrap();
    assert_eq!(Xlsx::new(std::io::Cursor::new(bytes)).unwrap().sheet_names(), ["t", "t (2)"]);
    let wordy = Table::new("t", vec![Column::new("a", "A", Style::Text)], vec![row!["a".repeat(32_768)]]);
    assert!(write::workbook(&[wordy]).unwrap_err().to_string().contains("Save it as CSV"));
}
