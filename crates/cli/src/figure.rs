//! `crowdseg figure`: a figure as SVG, or the numbers that it draws.

use clap::builder::PossibleValuesParser;
use clap::{Args, ValueEnum};
use crowdseg::{FigureOptions, Method, PaperSize};

use crate::input::Input;
use crate::output::{self, TableFormat};
use crate::{Failure, settings};

#[derive(Args)]
pub struct FigureCommand {
    /// Which figure; `crowdseg figures` describes them
    #[arg(value_parser = PossibleValuesParser::new(crowdseg::figures().map(|figure| figure.name)), hide_possible_values = true)]
    name: String,
    /// The conversation to draw [default: the corpus, or the first where a figure shows only one]
    #[arg(long, value_name = "NAME")]
    conversation: Option<String>,
    /// The condition to draw, such as "grain coarse", where there are several [default: the first]
    #[arg(long, value_name = "NAME", conflicts_with = "conversation")]
    condition: Option<String>,
    /// The method that annotators are scored against
    #[arg(long, default_value = Method::default().name(), value_parser = settings::method())]
    method: Method,
    /// The figure's width
    #[arg(long, value_name = "PIXELS", default_value_t = FigureOptions::default().width)]
    width: u32,
    /// A width in a paper, 85 or 175 mm, with labels at 7.6 points
    #[arg(long, conflicts_with = "width")]
    size: Option<Size>,
    /// Draw it without colour
    #[arg(long)]
    greyscale: bool,
    /// For posteriors and density: the first utterance to show, or on a time axis the first second
    #[arg(long, value_name = "PLACE")]
    from: Option<f64>,
    /// The last
    #[arg(long, value_name = "PLACE")]
    to: Option<f64>,
    /// For posteriors: annotators, references and any methods [default: annotators,references,majority,dcd_hmm,id_hmm,consensus]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    lanes: Vec<String>,
    /// For posteriors: the annotators by name, by score, or by one of their attributes
    #[arg(long, value_name = "BY")]
    order: Option<String>,
    /// The picture, or the numbers that it draws
    #[arg(long, default_value = "svg")]
    format: Format,
    #[command(flatten)]
    input: Input,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Svg,
    Csv,
    Json,
}

#[derive(Clone, Copy, ValueEnum)]
enum Size {
    OneColumn,
    TwoColumns,
}

impl FigureCommand {
    pub fn run(self) -> Result<(), Failure> {
        let mut options = FigureOptions::default();
        options.conversation = self.conversation;
        options.condition = self.condition;
        options.method = self.method;
        options.width = self.width;
        options.size = self.size.map(|size| match size {
            Size::OneColumn => PaperSize::OneColumn,
            Size::TwoColumns => PaperSize::TwoColumns,
        });
        options.greyscale = self.greyscale;
        options.from = self.from;
        options.to = self.to;
        options.lanes = self.lanes;
        options.order = self.order;
        let results = self.input.results()?;
        let figure = results.figure(&self.name, &options)?;
        output::tell_cautions(&results);
        if let Some(condition) =
            figure.condition.filter(|_| options.condition.is_none() && options.conversation.is_none())
        {
            output::tell("note", &format!("this figure is of {condition}. Choose another condition with --condition."));
        }
        Ok(match self.format {
            Format::Svg => output::print(&figure.svg),
            Format::Csv => output::print_table(&figure.table, TableFormat::Csv),
            Format::Json => output::print_table(&figure.table, TableFormat::Json),
        }?)
    }
}
