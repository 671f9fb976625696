//! `crowdseg export`: labels, all tables, the methods paragraph, a report or the project, as files.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser};
use crowdseg::{File, LabelFormat, Method, Product, words};

use crate::batch::Batch;
use crate::input::{self, Input};
use crate::{Failure, output, settings};

const PROJECT: &str = "project";

/// The formats besides those of labels.
const OTHERS: [(&str, Option<Product>, &str); 6] = [
    ("workbook", Some(Product::Workbook), "Every table, as an Excel workbook"),
    ("zip", Some(Product::Bundle), "Every table and figure, with the labels, the settings and the methods paragraph"),
    ("figures", Some(Product::Figures), "Every figure as SVG, with its numbers, in a zip"),
    ("methods", Some(Product::Methods), "A methods paragraph with its references"),
    ("report", Some(Product::Report), "A report of a page or two to print, as HTML"),
    (PROJECT, None, "A project file, which the app opens"),
];

fn formats() -> PossibleValuesParser {
    let labels = LabelFormat::ALL.iter().map(|format| (format.name(), format.label()));
    let all = labels.chain(OTHERS.map(|(name, _, about)| (name, about)));
    PossibleValuesParser::new(all.map(|(name, about)| PossibleValue::new(name).help(about)))
}

#[derive(Args)]
pub struct ExportCommand {
    /// What to write
    #[arg(value_parser = formats())]
    format: String,
    /// Whose labels are written and reported
    #[arg(long, default_value = Method::default().name(), value_parser = settings::method())]
    method: Method,
    /// Write the annotators' own labels instead of a method's
    #[arg(long, conflicts_with = "method")]
    annotations: bool,
    /// Write the method's own labels, without a project file's decisions laid over them
    #[arg(long, conflicts_with = "annotations")]
    own_labels: bool,
    /// Write this reference instead of a method's labels, with a project file's decisions laid over it
    #[arg(long, value_name = "REFERENCE", conflicts_with_all = ["method", "annotations", "own_labels"])]
    corrected: Option<String>,
    /// The file to write, or a folder: always for elan and textgrid, and wherever there are several files. Without it, text
    /// is printed
    #[arg(long, short, value_name = "PATH")]
    out: Option<PathBuf>,
    #[command(flatten)]
    input: Input,
}

impl ExportCommand {
    pub fn run(self) -> Result<(), Failure> {
        let labels = LabelFormat::from_name(&self.format);
        let product = match labels {
            Some(format) if self.annotations => Some(Product::Annotations(format)),
            Some(format) if self.own_labels => Some(Product::OwnLabels(format)),
            Some(format) => {
                Some(self.corrected.clone().map_or(Product::Labels(format), |name| Product::Corrected(name, format)))
            }
            None if self.annotations || self.own_labels || self.corrected.is_some() => {
                return Err("--annotations, --own-labels and --corrected go with a label format, such as long.".into());
            }
            None => OTHERS.into_iter().find(|other| other.0 == self.format).and_then(|other| other.1),
        };
        let is_tiers = matches!(labels, Some(LabelFormat::Elan | LabelFormat::TextGrid));
        let is_zip = matches!(product, Some(Product::Workbook | Product::Bundle | Product::Figures));
        if self.out.is_none() && (is_tiers || is_zip) {
            return Err(format!("{} cannot be printed. Give a place for it with --out.", self.format).into());
        }
        let is_of_method = matches!(product, Some(Product::Labels(_)));
        let study = self.input.study()?;
        let results = input::analyse(&study)?;
        let files = match product {
            Some(product) => results.export(product, self.method),
            None => study.project_file().map(|text| vec![File::new(PROJECT, text.into_bytes())]),
        };
        output::tell_cautions(&results);
        let files = files?;
        if is_zip && let Some(note) = results.omissions() {
            output::tell("note", &note);
        }
        if let Some(caution) = results.open_types(self.method).filter(|_| is_of_method) {
            output::tell("caution", &caution);
        }
        let out = match (self.out, &files[..]) {
            (Some(out), _) => out,
            (None, [only]) => return Ok(print(only)?),
            (None, _) => {
                let files = words::count(files.len(), "file");
                return Err(format!("{} makes {files} here. Give a folder for them with --out.", self.format).into());
            }
        };
        let may_be_folder =
            labels.is_some_and(LabelFormat::is_by_conversation) && (out.is_dir() || out.extension().is_none());
        let is_folder = is_tiers || may_be_folder || files.len() > 1;
        let paths = Vec::from_iter(files.iter().map(|file| if is_folder { out.join(&file.name) } else { out.clone() }));
        self.input.check_outputs(&paths)?;
        let batch = Batch::new();
        for (file, path) in files.iter().zip(&paths) {
            batch.add(path, |written| written.write_all(&file.bytes))?;
        }
        batch.put_in_place()?;
        let within = if is_folder { format!("{} to ", words::count(files.len(), "file")) } else { String::new() };
        output::tell("note", &format!("wrote {within}{}", out.display()));
        Ok(())
    }
}

/// A pipe gets the very bytes; a terminal is spared control characters.
fn print(file: &File) -> io::Result<()> {
    match io::stdout().is_terminal() {
        true => output::print(&String::from_utf8_lossy(&file.bytes)),
        false => io::stdout().write_all(&file.bytes),
    }
}
