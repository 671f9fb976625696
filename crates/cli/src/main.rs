//! The crowdseg command line. Results go to standard output and notes to standard error; a refusal exits 1.

mod annotators;
mod batch;
mod export;
mod figure;
mod input;
mod output;
mod progress;
mod reading;
mod settings;
mod simulate;
mod summary;

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::PossibleValuesParser;
use clap::{Parser, Subcommand};
use crowdseg::{Listed, Method};

use crate::input::Input;
use crate::output::TableFormat;

/// A message for the user, or a failure to write to them.
type Failure = Box<dyn std::error::Error>;

/// Says where the boundaries in crowd-labelled segmentations most likely are, and how good each annotator was.
#[derive(Parser)]
#[command(name = "crowdseg", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Fit the models and print a summary
    Fit {
        /// Also write every table to this folder, as CSV
        #[arg(long, short, value_name = "FOLDER")]
        out: Option<PathBuf>,
        /// How to print the summary
        #[arg(long, default_value = "text")]
        format: summary::Format,
        /// The method that the annotators are ranked by, and that the tables boundaries and descriptions go by
        #[arg(long, default_value = Method::default().name(), value_parser = settings::method())]
        method: Method,
        #[command(flatten)]
        input: Input,
    },
    /// Print one table
    Table {
        /// Which table; `crowdseg tables` describes them
        #[arg(value_parser = PossibleValuesParser::new(crowdseg::tables().map(|table| table.name)), hide_possible_values = true)]
        name: String,
        /// How to print it
        #[arg(long, default_value = "csv")]
        format: TableFormat,
        /// The method that the tables boundaries and descriptions go by
        #[arg(long, default_value = Method::default().name(), value_parser = settings::method())]
        method: Method,
        #[command(flatten)]
        input: Input,
    },
    /// Print one figure as SVG
    Figure(figure::FigureCommand),
    /// Write labels, all tables, a methods paragraph or a project file
    Export(export::ExportCommand),
    /// List the tables
    Tables,
    /// List the figures
    Figures,
    /// Print simulated labels as long CSV, for conversations whose true boundaries are known
    Simulate(simulate::Flags),
}

fn main() -> ExitCode {
    match run(Arguments::parse().command) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader, such as `head`, has all that it wants.
        Err(failure) if failure.downcast_ref().is_some_and(|e: &io::Error| e.kind() == io::ErrorKind::BrokenPipe) => {
            ExitCode::SUCCESS
        }
        Err(failure) => {
            output::tell("error", &failure.to_string());
            ExitCode::FAILURE
        }
    }
}

fn run(command: Command) -> Result<(), Failure> {
    match command {
        Command::Fit { out, format, method, input } => {
            input.check_outputs(&out.as_deref().map(output::table_paths).unwrap_or_default())?;
            let results = input.results()?.with_method(method);
            let summary = summary::of(&results, format)?;
            output::tell_cautions(&results);
            if let Some(folder) = out {
                output::write_tables(&results, &folder)?;
            }
            Ok(output::print(&summary)?)
        }
        Command::Table { name, format, method, input } => {
            let results = input.results()?.with_method(method);
            let table = results.table(&name)?;
            output::tell_cautions(&results);
            Ok(output::print_table(&table, format)?)
        }
        Command::Figure(figure) => figure.run(),
        Command::Simulate(flags) => flags.run(),
        Command::Export(export) => export.run(),
        Command::Tables => list(crowdseg::tables()),
        Command::Figures => list(crowdseg::figures()),
    }
}

fn list(all: impl Iterator<Item = Listed>) -> Result<(), Failure> {
    Ok(output::print(&all.map(|one| format!("{:<24}{}\n", one.name, one.about)).collect::<String>())?)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    /// A line that leaves this file needs a step in the changelog. `UPDATE_EXPECT=1` rewrites it.
    #[test]
    fn every_command_keeps_its_flags() {
        let mut lines = String::new();
        for command in super::Arguments::command().get_subcommands() {
            for argument in command.get_arguments() {
                let mut words = vec![command.get_name().to_owned()];
                words.push(
                    argument
                        .get_long()
                        .map_or(argument.get_id().to_string().to_uppercase(), |long| format!("--{long}")),
                );
                words.extend(argument.get_short().map(|short| format!("-{short}")));
                words.extend(argument.get_default_values().iter().map(|value| format!("={}", value.display())));
                if !argument.is_hide_possible_values_set() {
                    words.extend(argument.get_possible_values().iter().map(|value| value.get_name().to_owned()));
                }
                lines += &format!("{}\n", words.join(" "));
            }
            lines += &format!("{}\n", command.get_name());
        }
        expect_test::expect_file!["../tests/flags.txt"].assert_eq(&lines);
    }
}
