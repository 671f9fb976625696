//! Where a run's data came from and what was done to it, for those who read its results later.

use crowdseg_formats::{Kind, Source, Table, row, write};
use serde::{Deserialize, Serialize};

use crate::columns::columns;
use crate::project::exclusion::Report;
use crate::project::{Difference, Tally};
use crate::tables::for_reading;
use crate::words::{count, list};
use crate::{Analysis, Method, Project, Settings};

pub(super) const VERSION: &str = env!("CARGO_PKG_VERSION");

const LONGEST_IN_NAME: usize = 80;
const MOST_IN_CELL: usize = 50;

/// What a [`Project`] knows about a run and its [`Analysis`] does not. Annotators have the names that the results show.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Provenance {
    pub(super) title: String,
    pub(super) credit: String,
    pub(super) tally: Tally,
    pub(super) exclusions: Vec<Report>,
    /// Files that were given and could not be read.
    pub(super) unread_files: usize,
    pub(super) differences: Vec<String>,
    summary: String,
}

#[derive(Serialize)]
struct Run<'a> {
    crowdseg: &'a str,
    method: Method,
    settings: &'a Settings,
    #[serde(skip_serializing_if = "<[String]>::is_empty")]
    changes: &'a [String],
}

impl Provenance {
    /// A project's. Edits of annotators and conversations that are not in its corpus do not count.
    pub fn of(project: &Project) -> Self {
        let differences = project.differences();
        Self {
            title: project.title.clone(),
            credit: project.credit.clone(),
            tally: Difference::tally(&differences),
            exclusions: project.exclusion_reports(),
            unread_files: 0,
            summary: Difference::summary(&differences),
            differences: differences.into_iter().map(|difference| difference.text).collect(),
        }
    }

    /// Records that some of the files that were given could not be read.
    pub fn with_unread(mut self, files: usize) -> Self {
        if files > 0 {
            let unread = format!("{} not read", count(files, "file"));
            self.summary = if self.summary.is_empty() { unread.clone() } else { format!("{unread}, {}", self.summary) };
            self.differences.push(unread);
            self.unread_files = files;
        }
        self
    }

    /// What makes the results differ from those of the files as read, in brief. Empty if nothing does.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// A download's name, which says in brief what was changed.
    pub fn file_name(&self, name: &str) -> String {
        let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
        // A tier or a track is read back as the conversation that it is named for, and BIDS fixes its names.
        if self.summary.is_empty() || [".eaf", ".TextGrid", ".lab", "_events.tsv"].iter().any(|end| name.ends_with(end))
        {
            return name.into();
        }
        let is_brief = self.summary.len() <= LONGEST_IN_NAME;
        let changes = if is_brief { self.summary.replace(',', "") } else { count(self.differences.len(), "change") };
        format!("{stem}_{}{extension}", changes.replace(' ', "-"))
    }

    /// The table with a last column, `changes`, that names them in its first row, if there are any.
    pub fn beside(&self, table: Table) -> Table {
        if self.differences.is_empty() {
            return table;
        }
        let changes = list(&self.differences, MOST_IN_CELL);
        let all = table.columns.iter().cloned().chain(columns(&[("changes", "Changes", Kind::Text)])).collect();
        Table::lazy(table.name.clone(), all, table.len(), move |at| {
            table.row(at).into_iter().chain(row![(at == 0).then_some(changes.as_str())]).collect()
        })
    }

    /// A table as LaTeX, under a comment on what was changed.
    pub fn latex(&self, table: &Table) -> String {
        self.remark().map(|remark| format!("% {remark}\n")).unwrap_or_default() + &write::latex(&for_reading(table))
    }

    /// What was changed, in a sentence for a figure or a comment. It holds nobody's text, so it needs no escaping.
    pub fn remark(&self) -> Option<String> {
        (!self.summary.is_empty()).then(|| format!("Changed from the files as read: {}.", self.summary))
    }

    pub(super) fn settings_file(&self, analysis: &Analysis, method: Method) -> Source {
        let run = Run { crowdseg: VERSION, method, settings: analysis.settings(), changes: &self.differences };
        Source::new("settings.json", serde_json::to_vec_pretty(&run).expect("every key is text"))
    }

    pub(super) fn credit_file(&self) -> Option<Source> {
        let text = format!("{}\n\n{}\n", self.title, self.credit);
        (!self.credit.is_empty()).then(|| Source::new("credit.txt", text.trim_start().into()))
    }

    /// A workbook's last sheet.
    pub(super) fn table(&self, analysis: &Analysis) -> Table {
        let settings = serde_json::to_string(analysis.settings()).expect("every key is text");
        let facts = [("crowdseg", VERSION), ("settings", &settings), ("title", &self.title), ("credit", &self.credit)];
        let facts = facts.into_iter().chain(self.differences.iter().map(|difference| ("change", difference.as_str())));
        let notes = super::omissions::notes(analysis);
        let facts = facts.chain(notes.iter().map(|note| ("note", note.as_str())));
        let rows = facts.filter(|fact| !fact.1.is_empty()).map(|(name, value)| row![name, value]);
        Table::new("about", columns(&[("name", "Name", Kind::Text), ("value", "Value", Kind::Text)]), rows.collect())
    }
}
