//! What has come back from the tasks that went out: who has done what, who qualified, and the time spent.

use std::collections::{BTreeMap, BTreeSet};

use crowdseg_core::collection::{Collection, Effort, Issued, Qualification, Receipt};
use crowdseg_core::names::natural_order;
use crowdseg_formats::{Cell, Column, Kind, Table, row};

use crate::Analysis;
use crate::columns::{ANNOTATOR, CONVERSATION, Spec, columns};
use crate::words::{count, list};

fn progress(effort: &Effort) -> &'static str {
    match effort {
        Effort { is_finished: true, .. } => "finished",
        Effort { marks: 0, .. } => "unmarked",
        _ => "begun",
    }
}

fn verdict(qualification: Qualification) -> Option<&'static str> {
    match qualification {
        Qualification::NotAsked => None,
        Qualification::Unscored => Some("unscored"),
        Qualification::Unfinished => Some("unfinished"),
        Qualification::Passed(_) => Some("yes"),
        Qualification::Failed(_) => Some("no"),
    }
}

fn score(qualification: Qualification) -> Option<f64> {
    if let Qualification::Passed(score) | Qualification::Failed(score) = qualification { Some(score) } else { None }
}

const SHARE: Spec = ("share", "Share", Kind::Count);
const QUALIFIED: Spec = ("qualified", "Qualified", Kind::Text);
const SCORE: Spec = ("qualifying_score", "Score", Kind::Percent);

pub fn table(analysis: &Analysis) -> Table {
    let collection = &analysis.corpus().collection;
    let header = columns(&[
        ("task", "Task", Kind::Text),
        ANNOTATOR,
        SHARE,
        QUALIFIED,
        SCORE,
        CONVERSATION,
        ("progress", "Progress", Kind::Text),
        ("marks", "Marks", Kind::Count),
        ("seconds_spent", "Seconds spent", Kind::Count),
        ("counted", "Counted", Kind::YesNo),
        ("saved", "Saved", Kind::Text),
    ]);
    let mut rows = Vec::new();
    for receipt in &collection.receipts {
        let qualification = collection.qualification(receipt);
        rows.extend(receipt.efforts.iter().map(|effort| {
            row![
                &*receipt.task_title,
                &*receipt.annotator,
                receipt.share,
                verdict(qualification),
                score(qualification),
                &*effort.conversation,
                progress(effort),
                effort.marks,
                effort.seconds,
                effort.is_counted,
                &*receipt.saved
            ]
        }));
    }
    Table::new("answers", header, rows)
}

/// The answers to one task, or as many as its file tells of.
pub struct Round<'a> {
    pub id: &'a str,
    pub title: &'a str,
    collection: &'a Collection,
    receipts: Vec<&'a Receipt>,
}

/// Every task that has a file or an answer.
pub fn rounds(collection: &Collection) -> Vec<Round<'_>> {
    let issued = collection.tasks.iter().map(|issued| (&*issued.task.id, &*issued.task.title));
    let answered = collection.receipts.iter().map(|receipt| (&*receipt.task_id, &*receipt.task_title));
    let round = |(id, title)| {
        let receipts = collection.receipts.iter().filter(|receipt| receipt.task_id == id).collect();
        Round { id, title, collection, receipts }
    };
    let mut rounds = Vec::from_iter(BTreeMap::from_iter(answered.chain(issued)).into_iter().map(round));
    rounds.sort_by(|a, b| natural_order(a.title, b.title));
    rounds
}

impl Round<'_> {
    fn conversations(&self) -> Vec<&str> {
        let items = self.collection.task(self.id).into_iter().flat_map(|issued| &issued.task.items);
        let mut names = BTreeSet::from_iter(items.filter(|item| !item.qualifying).map(|item| item.name.as_str()));
        names.extend(self.receipts.iter().flat_map(|receipt| &receipt.efforts).map(|it| it.conversation.as_str()));
        let mut names = Vec::from_iter(names);
        names.sort_by(|a, b| natural_order(a, b));
        names
    }

    /// When its latest answer was saved, if it has any.
    pub fn last_saved(&self) -> Option<&str> {
        self.receipts.iter().map(|receipt| receipt.saved.as_str()).max()
    }

    /// A row for each share, with its conversations.
    pub fn shares(&self) -> Table {
        let mut rows = Vec::new();
        if let Some(Issued { task, .. }) = self.collection.task(self.id) {
            let names =
                |items: &[usize]| Vec::from_iter(items.iter().filter_map(|&at| Some(&*task.items.get(at)?.name)));
            rows.extend((1_usize..).zip(&task.shares).map(|(share, items)| row![share, names(items).join(", ")]));
        }
        Table::new("shares", columns(&[SHARE, ("conversations", "Conversations", Kind::Text)]), rows)
    }

    /// Those whose labels are left out for want of qualifying.
    pub fn barred(&self) -> Vec<String> {
        let is_barred = |receipt: &&&Receipt| self.collection.qualification(receipt).bars() && !receipt.is_waived;
        self.receipts.iter().filter(is_barred).map(|receipt| receipt.annotator.clone()).collect()
    }

    /// A row for each person and a column for each conversation. Columns with nothing to say are left out.
    pub fn grid(&self) -> Table {
        let conversations = self.conversations();
        let minutes = ("minutes_spent", "Minutes", Kind::Decimals(1));
        let mut header = columns(&[ANNOTATOR, SHARE, QUALIFIED, SCORE, minutes]);
        // The prefix keeps a conversation that is called "share" from being taken for that column.
        header.extend(conversations.iter().map(|&name| Column::new(format!("on {name}"), name, Kind::Count)));
        let row_of = |receipt: &&Receipt| {
            let qualification = self.collection.qualification(receipt);
            let is_waived = qualification.bars() && receipt.is_waived;
            let verdict = verdict(qualification).map(|it| if is_waived { format!("{it}, waived") } else { it.into() });
            let efforts = BTreeMap::from_iter(receipt.efforts.iter().map(|it| (it.conversation.as_str(), it)));
            let mut row =
                row![&*receipt.annotator, receipt.share, verdict, score(qualification), receipt.seconds() / 60.0];
            row.extend(conversations.iter().map(|name| Cell::from(efforts.get(name).copied().map(progress))));
            row
        };
        let rows = Vec::from_iter(self.receipts.iter().map(row_of));
        let has_something = |at: usize| at > 3 || rows.iter().any(|row| row[at] != Cell::Empty);
        let kept = Vec::from_iter((0..header.len()).filter(|&at| has_something(at)).map(|at| header[at].name.clone()));
        Table::new("who_did_what", header, rows).select_columns(&Vec::from_iter(kept.iter().map(String::as_str)))
    }

    /// How far the task has got, and what is missing.
    pub fn finding(&self) -> String {
        if self.receipts.is_empty() {
            return format!("No answer to “{}” is here yet. Drop the answer files as they come.", self.title);
        }
        let is_done = |receipt: &&&Receipt| receipt.efforts.iter().all(|effort| effort.is_finished);
        let done = self.receipts.iter().filter(is_done).count();
        let mut sentences =
            vec![format!("“{}” has {}, {done} of them complete.", self.title, count(self.receipts.len(), "answer"))];
        let barred = self.barred();
        if !barred.is_empty() {
            sentences.push(format!("Left out, not having qualified: {}.", list(&barred, 3)));
        }
        if self.receipts.iter().any(|receipt| self.collection.qualification(receipt) == Qualification::Unscored) {
            sentences.push("Add the task's file, which has the key, to see who qualified.".into());
        }
        let shares = self.collection.task(self.id).map_or(0, |issued| issued.task.shares.len());
        let taken = BTreeSet::from_iter(self.receipts.iter().filter_map(|receipt| receipt.share));
        let missing = Vec::from_iter((1..=shares).filter(|it| !taken.contains(it)).map(|share| share.to_string()));
        if !missing.is_empty() {
            let plural = if missing.len() == 1 { "" } else { "s" };
            sentences.push(format!("Nothing has come for share{plural} {}.", list(&missing, 6)));
        }
        sentences.join(" ")
    }
}
