//! `crowdseg simulate`: labels with a known truth, written one conversation at a time.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use clap::{Args, value_parser};
use crowdseg::simulate::{Profile, Simulation};
use crowdseg::words::grouped;
use crowdseg::{Conversation, limits};

use crate::Failure;
use crate::batch::Batch;

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Flags {
    /// How many conversations
    #[arg(long, default_value_t = 50, value_name = "N", value_parser = value_parser!(u32).range(1..=100_000))]
    conversations: u32,
    /// The utterances in each: a number, or a range to draw from
    #[arg(long, default_value = "239..475", value_name = "N[..N]", value_parser = lengths)]
    utterances: [u32; 2],
    /// The true segments' mean length, in utterances
    #[arg(long, default_value_t = 18.0, value_name = "X", value_parser = within(1.0, 10_000.0))]
    mean_length: f64,
    /// The standard deviation of their lengths; never below a Poisson's
    #[arg(long, default_value_t = 11.0, value_name = "X", value_parser = within(0.0, 10_000.0))]
    length_sd: f64,
    /// How many annotators, besides spammers
    #[arg(long, default_value_t = 9, value_name = "N", value_parser = value_parser!(u32).range(1..=5000))]
    annotators: u32,
    /// Let each conversation have as few as this many of the crowd [default: all of it]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    fewest_annotators: Option<u32>,
    /// The chance of noticing a true boundary. Here and below, X..Y runs from the first annotator to the last
    #[arg(long, default_value = "0.85..0.45", value_name = "X[..Y]", value_parser = spread(0.0))]
    recall: [f64; 2],
    /// The chance of marking any other site
    #[arg(long, default_value = "0.004..0.016", value_name = "X[..Y]", value_parser = spread(0.0))]
    false_alarms: [f64; 2],
    /// The chance that a boundary is marked one site early or late
    #[arg(long, default_value = "0.15", value_name = "X[..Y]", value_parser = spread(0.0))]
    slip: [f64; 2],
    /// From -1, who skips the minor half of the boundaries, to 1, who also marks shifts within segments
    #[arg(long, default_value = "0", value_name = "X[..Y]", allow_hyphen_values = true, value_parser = spread(-1.0))]
    granularity: [f64; 2],
    /// How many more annotators mark at random
    #[arg(long, default_value_t = 0, value_name = "N", value_parser = value_parser!(u32).range(0..=5000))]
    spammers: u32,
    /// The chance that a spammer marks a site
    #[arg(long, default_value_t = 0.1, value_name = "X", value_parser = within(0.0, 1.0))]
    spam_rate: f64,
    /// The same seed and flags give the same labels
    #[arg(long, default_value_t = 1, value_name = "N")]
    seed: u64,
    /// Also write the true boundaries to this file, as the reference "truth"
    #[arg(long, value_name = "FILE")]
    truth: Option<PathBuf>,
}

fn within(least: f64, most: f64) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.trim().parse().ok().filter(|number| (least..=most).contains(number));
        number.ok_or(format!("give a number from {least} to {most}"))
    }
}

fn ends(text: &str) -> [&str; 2] {
    text.split_once("..").unwrap_or((text, text)).into()
}

fn spread(least: f64) -> impl Fn(&str) -> Result<[f64; 2], String> + Clone {
    move |text| {
        let [first, last] = ends(text).map(within(least, 1.0));
        Ok([first?, last?])
    }
}

fn lengths(text: &str) -> Result<[u32; 2], String> {
    match ends(text).map(|end| end.trim().parse()) {
        [Ok(fewest @ 2..), Ok(most @ ..=limits::UTTERANCES)] if fewest <= most => Ok([fewest, most]),
        _ => Err(format!("give a whole number from 2 to {}, or a rising range such as 100..200", limits::UTTERANCES)),
    }
}

impl Flags {
    pub fn run(&self) -> Result<(), Failure> {
        let simulation = self.simulation()?;
        if let Some(path) = &self.truth {
            // The truth does not depend on the crowd.
            let mut unwatched = simulation.clone();
            unwatched.crowd.clear();
            let batch = Batch::new();
            batch.add(path, |file| write(&unwatched, file))?;
            batch.put_in_place()?;
        }
        Ok(write(&simulation, BufWriter::with_capacity(1 << 16, io::stdout().lock()))?)
    }

    fn simulation(&self) -> Result<Simulation, String> {
        let size = self.annotators + self.spammers;
        let most_labels = u64::from(self.conversations) * u64::from(self.utterances[1]) * u64::from(size);
        if most_labels > limits::LABELS as u64 {
            return Err(format!(
                "that could be {} labels, and the limit is {}. Lower --conversations, --utterances or --annotators.",
                grouped(most_labels),
                grouped(limits::LABELS as u64)
            ));
        } else if self.fewest_annotators.is_some_and(|fewest| fewest > size) {
            return Err(format!("--fewest-annotators is above the crowd's {size}. Lower it, or raise --annotators."));
        }
        let annotator = |index: u32| {
            let share = f64::from(index) / f64::from((self.annotators - 1).max(1));
            let at = |[first, last]: [f64; 2]| first + share * (last - first);
            let mut profile = Profile::new(format!("a{}", index + 1), at(self.recall), at(self.false_alarms));
            (profile.slip, profile.granularity) = (at(self.slip), at(self.granularity));
            profile
        };
        let spammers = (1..=self.spammers).map(|number| Profile::spammer(format!("spammer{number}"), self.spam_rate));
        let mut simulation = Simulation::default();
        simulation.crowd = (0..self.annotators).map(annotator).chain(spammers).collect();
        simulation.fewest_annotators = self.fewest_annotators.unwrap_or(size);
        (simulation.conversations, simulation.utterances) = (self.conversations, self.utterances);
        (simulation.mean_length, simulation.length_sd, simulation.seed) = (self.mean_length, self.length_sd, self.seed);
        Ok(simulation)
    }
}

/// The crowd's labels, or the truth where there is no crowd. No simulated name needs quoting.
fn write(simulation: &Simulation, mut out: impl Write) -> io::Result<()> {
    writeln!(out, "conversation,annotator,utterance,label")?;
    for conversation in simulation.stream() {
        let Conversation { name, annotations, references, .. } = &conversation;
        for annotation in if simulation.crowd.is_empty() { references } else { annotations } {
            let names = format!("{name},{}", annotation.annotator);
            for (site, marked) in annotation.labels().chain([(conversation.sites(), true)]) {
                writeln!(out, "{names},{},{}", site + 1, u8::from(marked))?;
            }
        }
    }
    out.flush()
}

#[cfg(test)]
mod tests;
