//! A table for a paper. Widths are in ems.

use std::collections::BTreeSet;

use crate::{Cell, Column, Kind, Table};

/// The line of an `article` in `\small`, at 10, 11 or 12 points.
const LINE: f64 = 35.5;
/// Between two columns.
const GAP: f64 = 0.9;
/// Where room is short, longer text wraps.
const WIDEST_COLUMN: f64 = 14.0;
/// More lines than this would run off a page, and thousands would exhaust TeX's memory.
const MOST_LINES_ON_A_PAGE: usize = 35;

const OTHER_SCRIPTS: &str = "% pdfLaTeX lacks some of these characters. Compile with XeLaTeX or LuaLaTeX, with\n\
                             % \\usepackage{fontspec} and a \\setmainfont that has them.\n";

/// A `tabular` with booktabs rules that fits an article's page, with the headings and the rounding that the app shows.
///
/// A table that is too wide has its headings and texts wrapped. If that is not enough it comes in parts, one below the
/// other, each of which repeats the columns that name the rows, or else numbers them. One that is longer than a page
/// is a `longtable`.
pub fn latex(table: &Table) -> String {
    let mut columns = Vec::from_iter(table.columns.iter().map(SetColumn::new));
    for row in table.rows() {
        columns.iter_mut().zip(&row).for_each(|(column, cell)| column.push(cell));
    }
    if total_width(&columns) > LINE {
        columns.iter_mut().for_each(SetColumn::wrap);
    }
    let repeated = if total_width(&columns) > LINE { naming_columns(&columns) } else { Some(0) };
    if repeated.is_none() {
        columns.insert(0, row_numbers(table.len()));
    }
    let body =
        Vec::from_iter(parts(&columns, repeated.unwrap_or(1)).iter().map(|part| tabular(part))).join("\n\\medskip\n");
    let longtable = if body.contains("\\begin{longtable}") { ",longtable" } else { "" };
    let other_scripts = if body.chars().all(is_in_pdflatex) { "" } else { OTHER_SCRIPTS };
    format!(
        "% Needs \\usepackage{{array,booktabs{longtable}}}\n{other_scripts}\
         \\begingroup\\small\\setlength{{\\tabcolsep}}{{{}em}}\n{body}\\par\\endgroup\n",
        GAP / 2.0
    )
}

/// A column as it is set.
struct SetColumn {
    style: Kind,
    /// The heading and then the cells, each as LaTeX and with its width.
    cells: Vec<(String, f64)>,
    /// The least width that breaks no word of the heading.
    heading_word: f64,
    width: f64,
    wraps: bool,
}

impl SetColumn {
    fn new(column: &Column) -> Self {
        let heading_word = column.heading.split(' ').map(width_of).fold(0.0, f64::max);
        let width = width_of(&column.heading);
        Self { style: column.style, cells: vec![(escaped(&column.heading), width)], heading_word, width, wraps: false }
    }

    fn push(&mut self, value: &Cell) {
        let shown = value.display(self.style);
        let cell = match (value, shown.split_once('e')) {
            (Cell::Number(_), Some((mantissa, exponent))) => match mantissa.strip_prefix("< ") {
                Some(_) => (format!("$< 10^{{{exponent}}}$"), width_of(&shown)),
                None => (format!("${mantissa} \\times 10^{{{exponent}}}$"), width_of(&shown) + width_of("×10")),
            },
            (Cell::Number(_) | Cell::Integer(_), _) => {
                (escaped(&shown).replace('-', "$-$"), width_of(&shown.replace('-', "−")))
            }
            _ => (escaped(&shown), width_of(&shown)),
        };
        self.width = self.width.max(cell.1);
        self.cells.push(cell);
    }

    fn wrap(&mut self) {
        let needed = self.cells[1..].iter().map(|cell| cell.1).fold(self.heading_word, f64::max).min(WIDEST_COLUMN);
        self.wraps = needed < self.width;
        self.width = needed;
    }

    fn lines(&self, row: usize) -> usize {
        // A ragged line is seldom full.
        let lines = self.cells[row].1 / self.width;
        if lines > 1.0 { (1.2 * lines).ceil() as usize } else { 1 }
    }

    fn specifier(&self) -> String {
        let (plain, ragged) = if self.style.is_text() { ("l", "raggedright") } else { ("r", "raggedleft") };
        if self.wraps { format!(">{{\\{ragged}\\arraybackslash}}p{{{:.2}em}}", self.width) } else { plain.into() }
    }
}

fn total_width<'a>(columns: impl IntoIterator<Item = &'a SetColumn>) -> f64 {
    columns.into_iter().map(|column| column.width + GAP).sum::<f64>() - GAP
}

/// How many of the first columns tell the rows apart, if those leave room for any other beside them.
fn naming_columns(columns: &[SetColumn]) -> Option<usize> {
    let tell_rows_apart = |keys: &[SetColumn]| {
        let mut seen = BTreeSet::new();
        (0..keys[0].cells.len()).all(|row| seen.insert(Vec::from_iter(keys.iter().map(|key| &key.cells[row].0))))
    };
    let leave_room = |&count: &usize| total_width(&columns[..count]) + GAP + WIDEST_COLUMN <= LINE;
    (1..columns.len()).take_while(leave_room).find(|&count| tell_rows_apart(&columns[..count]))
}

fn row_numbers(rows: usize) -> SetColumn {
    let mut column = SetColumn::new(&Column::new("row", "Row", Kind::Count));
    (1..=rows).for_each(|row| column.push(&row.into()));
    column
}

/// The columns of each part, which starts with the first `repeated`.
fn parts(columns: &[SetColumn], repeated: usize) -> Vec<Vec<&SetColumn>> {
    let (keys, others) = columns.split_at(repeated);
    let mut parts = Vec::new();
    let mut part = Vec::from_iter(keys);
    for column in others {
        if total_width(part.iter().copied().chain([column])) > LINE {
            parts.push(std::mem::replace(&mut part, Vec::from_iter(keys)));
        }
        part.push(column);
    }
    parts.push(part);
    parts
}

fn tabular(columns: &[&SetColumn]) -> String {
    let rows = columns.first().map_or(0, |column| column.cells.len());
    let lines: usize = (0..rows).filter_map(|row| columns.iter().map(|column| column.lines(row)).max()).sum();
    let (before, environment, after_heading) = match lines > MOST_LINES_ON_A_PAGE {
        true => ("", "longtable", "\\endhead\n"),
        false => ("\\noindent", "tabular", ""),
    };
    let specifiers = String::from_iter(columns.iter().map(|column| column.specifier()));
    let line = |row: usize| Vec::from_iter(columns.iter().map(|column| &*column.cells[row].0)).join(" & ") + " \\\\\n";
    let (heading, body) = (line(0), String::from_iter((1..rows).map(line)));
    format!(
        "{before}\\begin{{{environment}}}{{@{{}}{specifiers}@{{}}}}\n\\toprule\n{heading}\\midrule\n{after_heading}\
         {body}\\bottomrule\n\\end{{{environment}}}\n"
    )
}

/// No less than the width in Computer Modern, and little more.
fn width_of(text: &str) -> f64 {
    let of_character = |character| match character {
        'i' | 'j' | 'l' | '.' | ',' | ':' | ';' | '\'' => 0.31,
        ' ' | 'f' | 'r' | 's' | 't' | 'I' | '-' | '(' | ')' => 0.4,
        '0'..='9' | 'a' | 'c' | 'e' | 'g' | 'o' | 'z' | '–' => 0.5,
        'm' | 'w' => 0.84,
        'a'..='z' => 0.56,
        'M' | 'W' | '\u{2000}'.. => 1.03,
        _ => 0.84,
    };
    text.chars().map(of_character).sum()
}

/// Whether pdfLaTeX sets a character with no further package.
fn is_in_pdflatex(character: char) -> bool {
    let is_accented = ('À'..='ž').contains(&character) && !"ÐÞðþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲų".contains(character);
    character.is_ascii() || is_accented || "‘’“”…—‖·±°§¡¿£€".contains(character)
}

/// Characters that pdfLaTeX knows only by a command in mathematics.
const SYMBOLS: &str = "α\\alpha β\\beta γ\\gamma δ\\delta κ\\kappa λ\\lambda μ\\mu π\\pi ρ\\rho σ\\sigma τ\\tau χ\\chi \
                       Δ\\Delta ≤\\leq ≥\\geq ≈\\approx −- ₀_0 ₁_1 ₂_2 ₖ_k << >> ||";

fn escaped(text: &str) -> String {
    // After the row before, `[` or `*` would be read as an argument of `\\`.
    let mut out = String::from(if text.trim_start().starts_with(['[', '*']) { "{}" } else { "" });
    for word in text.split_inclusive(' ') {
        // One Greek letter is a symbol, and several are a word.
        let is_greek = |letter: &char| ('Ά'..='ώ').contains(letter);
        let is_greek_word = word.chars().filter(is_greek).count() > 1;
        let is_too_long = width_of(word) > WIDEST_COLUMN;
        for (at, character) in word.chars().enumerate() {
            if is_too_long && at % 4 == 3 {
                out += "\\allowbreak{}";
            }
            match character {
                '&' | '%' | '$' | '#' | '_' | '{' | '}' => out.extend(['\\', character]),
                '\\' => out += "\\textbackslash{}",
                '~' => out += "\\textasciitilde{}",
                '^' => out += "\\textasciicircum{}",
                '–' => out += "--",
                _ if character.is_control() => out.push(' '),
                _ if is_greek_word && is_greek(&character) => out.push(character),
                _ => match SYMBOLS.split(' ').find_map(|symbol| symbol.strip_prefix(character)) {
                    Some(command) => out += &format!("${command}$"),
                    None => out.push(character),
                },
            }
        }
    }
    out
}
