//! Flags that rename, merge, leave out and hide annotators. They add to a project file's own edits.

use clap::Args;
use clap::builder::PossibleValuesParser;
use crowdseg::Study;
use crowdseg::words::list;

use crate::{Failure, output};

#[derive(Args)]
#[command(next_help_heading = "Annotators (by their names as read)")]
pub struct AnnotatorFlags {
    /// Give an annotator another name; those who end up with one name are merged
    #[arg(long, value_name = "OLD=NEW")]
    rename: Vec<String>,
    /// Ignore an annotator's labels
    #[arg(long, value_name = "NAME")]
    leave_out: Vec<String>,
    /// Leave out whoever has one of these flags in the table `people`
    #[arg(long, value_name = "FLAGS", value_delimiter = ',', value_parser = flag())]
    exclude: Vec<String>,
    /// Leave out whoever has a mean agreement index below this
    #[arg(long, value_name = "INDEX", value_parser = index)]
    least_index: Option<f64>,
    /// Take these labels as true: they do not vote, the models hold them, and their sites are not scored
    #[arg(long, value_name = "NAME")]
    pub gold: Vec<String>,
    /// Number the annotators instead of naming them
    #[arg(long)]
    neutral_names: bool,
}

fn flag() -> PossibleValuesParser {
    PossibleValuesParser::new(crowdseg::annotator_flags().map(|flag| flag.name))
}

fn index(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|index| (0.0..=1.0).contains(index)).ok_or("an agreement index is from 0 to 1")
}

impl AnnotatorFlags {
    /// It goes by results, so it comes after every other change.
    pub fn exclude(&self, study: &mut Study) -> Result<(), Failure> {
        if !self.exclude.is_empty() || self.least_index.is_some() {
            let flags: Vec<&str> = self.exclude.iter().map(String::as_str).collect();
            let names = study.exclude(&flags, self.least_index)?;
            let who = if names.is_empty() { "nobody".into() } else { list(&names, 30) };
            output::tell("note", &format!("the rule left out {who}"));
        }
        Ok(())
    }

    pub fn apply(&self, study: &mut Study) -> Result<(), Failure> {
        if self.neutral_names {
            study.use_neutral_names();
        }
        self.gold.iter().try_for_each(|name| study.take_as_gold(name))?;
        if self.rename.is_empty() && self.leave_out.is_empty() {
            return Ok(());
        }
        let known: Vec<String> = study.annotators().into_iter().map(String::from).collect();
        let unknown =
            |flag: &str, value: &str| format!("--{flag} '{value}' names no annotator. They are {}.", list(&known, 12));
        for name in &self.leave_out {
            study.leave_out(name).map_err(|_| unknown("leave-out", name))?;
        }
        for pair in &self.rename {
            // Either name may itself hold a `=`.
            let mut cuts = pair.rmatch_indices('=').map(|(at, _)| (&pair[..at], pair[at + 1..].trim()));
            match cuts.find(|(old, _)| known.iter().any(|name| name == old)) {
                Some((old, new)) if !new.is_empty() => study.rename(old, new)?,
                None if pair.contains('=') => return Err(unknown("rename", pair).into()),
                _ => return Err(format!("--rename '{pair}' gives no new name. Write OLD=NEW.").into()),
            };
        }
        Ok(())
    }
}
