//! A table for a paper.

use crate::{Cell, Kind, Table};

/// More rows than this would run off a page, and thousands would exhaust TeX's memory.
const MOST_ROWS_ON_A_PAGE: usize = 45;

/// A `tabular` with booktabs rules, with the headings and the rounding that the page shows. A table that is longer than
/// a page is a `longtable`.
pub fn latex(table: &Table) -> String {
    let (environment, packages, after_heading) = match table.len() > MOST_ROWS_ON_A_PAGE {
        true => ("longtable", "booktabs,longtable", "\\endhead\n"),
        false => ("tabular", "booktabs", ""),
    };
    let alignment: String = table.columns.iter().map(|column| if column.style.is_text() { 'l' } else { 'r' }).collect();
    let line = |cells: Vec<String>| cells.join(" & ") + " \\\\\n";
    let mut out = format!("% Needs \\usepackage{{{packages}}}\n\\begin{{{environment}}}{{{alignment}}}\n\\toprule\n");
    out += &line(table.columns.iter().map(|column| escaped(&column.heading)).collect());
    out += &format!("\\midrule\n{after_heading}");
    for row in table.rows() {
        out += &line(row.iter().zip(&table.columns).map(|(value, column)| cell(value, column.style)).collect());
    }
    out + &format!("\\bottomrule\n\\end{{{environment}}}\n")
}

fn cell(value: &Cell, style: Kind) -> String {
    let shown = value.display(style);
    match (value, shown.split_once('e')) {
        (Cell::Number(_), Some((mantissa, exponent))) => match mantissa.strip_prefix("< ") {
            Some(_) => format!("$< 10^{{{exponent}}}$"),
            None => format!("${mantissa} \\times 10^{{{exponent}}}$"),
        },
        (Cell::Number(_) | Cell::Integer(_), _) => escaped(&shown).replace('-', "$-$"),
        _ => escaped(&shown),
    }
}

/// Characters that pdfLaTeX knows only by a command in mathematics.
const SYMBOLS: &str = "α\\alpha β\\beta γ\\gamma δ\\delta κ\\kappa λ\\lambda μ\\mu π\\pi ρ\\rho σ\\sigma τ\\tau χ\\chi \
                       Δ\\Delta ≤\\leq ≥\\geq ≈\\approx −- ₀_0 ₁_1 ₂_2 ₖ_k << >> ||";

fn escaped(text: &str) -> String {
    // After the row before, `[` or `*` would be read as an argument of `\\`.
    let mut out = String::from(if text.trim_start().starts_with(['[', '*']) { "{}" } else { "" });
    for character in text.chars() {
        match character {
            '&' | '%' | '$' | '#' | '_' | '{' | '}' => out.extend(['\\', character]),
            '\\' => out += "\\textbackslash{}",
            '~' => out += "\\textasciitilde{}",
            '^' => out += "\\textasciicircum{}",
            '–' => out += "--",
            _ if character.is_control() => out.push(' '),
            _ => match SYMBOLS.split(' ').find_map(|symbol| symbol.strip_prefix(character)) {
                Some(command) => out += &format!("${command}$"),
                None => out.push(character),
            },
        }
    }
    out
}
