//! Applying a rule for leaving annotators out, and reporting what it did.

use std::collections::BTreeSet;

use crowdseg_core::study::screening::Standing;

use super::exclusion::{Exclusion, Report, Rule, names};
use super::{Project, Role};

impl Project {
    /// Applies a rule to the standings of the results on show. The error is a sentence that says why not.
    pub fn exclude(&mut self, rule: &Rule, standings: &[Standing]) -> Result<(), String> {
        let caught = rule.catches(standings);
        let among = names(standings).len();
        if caught.len() == among {
            return Err("This rule would leave out every annotator. Choose a milder one.".into());
        }
        let people = self.edits.names_behind_each(&self.corpus, caught);
        if people.is_empty() {
            return Ok(());
        }
        self.edits.roles.extend(people.iter().flatten().map(|name| (name.clone(), Role::LeftOut)));
        self.edits.exclusions.push(Exclusion { rule: rule.clone(), among, people });
        Ok(())
    }

    /// The rules by which somebody in the corpus is still left out. Nobody counts under two.
    pub(crate) fn exclusion_reports(&self) -> Vec<Report> {
        let mut counted = BTreeSet::new();
        let mut reports = Vec::new();
        if self.edits.exclusions.is_empty() {
            return reports;
        }
        let present = BTreeSet::from_iter(self.corpus.names());
        for Exclusion { rule, among, people } in self.edits.exclusions.iter().rev() {
            let people = Vec::from_iter(people.iter().filter(|names| names.iter().any(|it| present.contains(&**it))));
            let is_out = |name| self.edits.roles.get(name) == Some(&Role::LeftOut);
            let out = Vec::from_iter(people.iter().filter(|&&names| names.iter().all(is_out) && counted.insert(names)));
            if !out.is_empty() {
                let names = out.iter().map(|names| names.len()).sum();
                let rule = rule.describe();
                reports.push(Report { rule, among: *among, caught: people.len(), left_out: out.len(), names });
            }
        }
        reports.reverse();
        reports
    }
}
