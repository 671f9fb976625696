//! Tables as CSV, LaTeX and workbooks.

use calamine::{Data, Reader, Xlsx};
use crowdseg_formats::{Column, Kind, Table, row, write};

fn table(name: &str) -> Table {
    let columns = vec![
        Column::new("name", "Name", Kind::Text),
        Column::new("p", "α & p", Kind::P),
        Column::new("d", "D", Kind::Decimals(2)),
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
    assert_eq!(lines[2..5], [r"\noindent\begin{tabular}{@{}lrr@{}}", r"\toprule", r"Name & $\alpha$ \& p & D \\"]);
    assert_eq!(lines[6..8], [r"=1+1 & $1.5 \times 10^{-120}$ & $-$0.33 \\", r"{}[a\_b] \& 50\% $<$i$>$ & -- & 2 \\"]);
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
    let wordy = Table::new("t", vec![Column::new("a", "A", Kind::Text)], vec![row!["a".repeat(32_768)]]);
    assert!(write::workbook(&[wordy]).unwrap_err().to_string().contains("Save it as CSV"));
}

/// Texts that a workbook must escape or could take for something else.
const AWKWARD: [&str; 7] = ["it_x2019_s", "_x0041_", "_x005F_x0041_", "=1+1", " padded ", "a\tb\r\nc", "<&\"'>"];

/// The awkward texts as they are, and with so many empty rows below them that they go through a temporary file.
fn awkward_tables() -> [Table; 2] {
    [AWKWARD.len(), 300_000].map(|rows| {
        let columns = vec![Column::new("text", "Text", Kind::Text)];
        Table::lazy("t", columns, rows, |index| row![AWKWARD.get(index).copied()])
    })
}

fn part(workbook: &[u8], name: &str) -> String {
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(workbook)).unwrap();
    std::io::read_to_string(archive.by_name(name).unwrap()).unwrap()
}

#[test]
fn text_comes_back_from_a_workbook_as_it_was() {
    for table in awkward_tables() {
        let bytes = write::workbook(&[table]).unwrap();
        let cells = Xlsx::new(std::io::Cursor::new(bytes)).unwrap().worksheet_range("t").unwrap();
        let texts: Vec<String> = cells.rows().skip(1).map(|row| row[0].to_string()).collect();
        assert_eq!(texts, AWKWARD);
    }
}

#[test]
fn equal_tables_give_equal_workbooks_with_a_bold_frozen_heading() {
    for large_or_small in awkward_tables() {
        let tables = [large_or_small, table("other")];
        let bytes = write::workbook(&tables).unwrap();
        assert_eq!(bytes, write::workbook(&tables).unwrap());
        assert_eq!(part(&bytes, "docProps/core.xml").matches(">2000-01-01T00:00:00Z<").count(), 2);
        let sheet = part(&bytes, "xl/worksheets/sheet1.xml");
        assert!(sheet.contains(r#"<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>"#));
        assert!(sheet.contains(r#"<c r="A1" s="1""#));
        assert!(part(&bytes, "xl/styles.xml").contains("<b/>"));
    }
}

#[test]
fn a_long_table_breaks_across_pages_and_zero_has_no_sign() {
    let of_length = |rows| {
        let column = Column::new("x", "X", Kind::Decimals(2));
        write::latex(&Table::new("t", vec![column], vec![row![-0.001]; rows]))
    };
    assert!(of_length(34).contains("\\midrule\n0.00 \\\\") && !of_length(34).contains("longtable"));
    assert!(of_length(35).contains("\\endhead") && of_length(35).contains("booktabs,longtable"));
}

#[test]
fn a_wide_table_comes_in_parts_that_each_name_their_rows_and_long_text_wraps() {
    let mut columns = vec![Column::new("film", "Film", Kind::Text), Column::new("who", "Who", Kind::Text)];
    columns.extend((1..=20).map(|at| Column::new(format!("m{at}"), format!("Measure number {at}"), Kind::Count)));
    columns.push(Column::new("note", "Note", Kind::Note));
    let row =
        |who| [row!["walk", who], Vec::from_iter((101..=120_u32).map(Into::into)), row!["so on ".repeat(20)]].concat();
    let table = Table::new("t", columns, vec![row("ann"), row("bob")]);
    let latex = write::latex(&table);
    let parts = Vec::from_iter(latex.lines().filter_map(|line| line.strip_prefix("walk & bob & ")));
    assert!(parts.len() > 2 && parts.len() == latex.matches("toprule").count(), "{latex}");
    let numbers = parts.iter().flat_map(|part| part.split(' ')).filter_map(|cell| cell.parse::<u32>().ok());
    assert!(numbers.eq(101..=120) && latex.contains(r"\raggedright\arraybackslash}p{14.00em}"), "{latex}");
    assert!(write::latex(&table.select_rows(vec![0, 0])).contains("\nRow & Film & Who & "));
}

#[test]
fn latex_says_when_it_needs_xelatex() {
    let of = |name: &str| write::latex(&Table::new("t", vec![Column::new("x", "κ", Kind::Text)], vec![row![name]]));
    assert!(!of("Zoë “Łukasz”").contains("XeLaTeX"));
    for name in ["王芳", "Иван", "Μαρία", "Nguyễn"] {
        assert!(of(name).contains("XeLaTeX") && of(name).contains(name), "{name}");
    }
}
