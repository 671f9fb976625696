//! Changes to the open project that need no reading.

use std::ops::Range;
use std::sync::Arc;

use crowdseg_analysis::project::exclusion::Rule;
use crowdseg_analysis::project::{Difference, Role, Waiting};
use crowdseg_analysis::questions::people::standings;
use crowdseg_analysis::words::sentence;
use crowdseg_analysis::{Project, Settings};

use super::State;
use super::document::Bytes;
use super::history::Step;
use super::route::Site;

/// What-ifs, which are meant to be taken back. Annotators have the names that are on show.
#[derive(Clone, Debug)]
pub enum Trial {
    Vote { at: Site, annotator: String, marked: bool },
    Without(String),
    Threshold(f64),
    TiesAreBoundaries(bool),
}

#[derive(Clone, Debug)]
pub enum Edit {
    Try(Trial),
    TakeBack(Difference),
    TakeBackTrials,
    Discard(Waiting),
    /// One decision at a site, as the sites of its conversation that it accepts, rejects or leaves undecided.
    Rule(Site, Vec<(u32, Option<bool>)>),
    /// The type of the segment that has these utterances, one of which is picked. `None` leaves it to the vote.
    Type(Site, Range<u32>, Option<String>),
    Note(Site, String),
    /// With the name that undo gives the change.
    Settings(&'static str, Box<Settings>),
    /// From an annotator's name as read. `None` restores it.
    Rename(String, Option<String>),
    /// By names as read. `None` restores the part that they were read with.
    Roles(Vec<(String, Option<Role>)>),
    /// Leaves out those whom the rule catches among these standings.
    Exclude(Rule, Arc<standings::Output>),
    /// Each group's name, and its members' names as on show.
    Group(Vec<(String, Vec<String>)>),
    Ungroup,
    /// By names as on show.
    MakeSystems(Vec<String>),
    NeutralNames(bool),
}

impl Edit {
    fn step(&self) -> Step {
        match self {
            Self::Try(Trial::Vote { .. }) => Step::single("flipping a vote"),
            Self::Try(Trial::Without(_)) => Step::single("leaving out an annotator"),
            Self::Try(Trial::Threshold(_)) => Step::in_run("trying a threshold", ""),
            Self::Try(Trial::TiesAreBoundaries(_)) => Step::single("trying the tie rule"),
            Self::TakeBack(_) => Step::single("taking back a change"),
            Self::TakeBackTrials => Step::single("taking back the what-ifs"),
            Self::Discard(_) => Step::single("discarding waiting work"),
            Self::Rule(..) => Step::single("a decision"),
            Self::Type(..) => Step::single("choosing a type"),
            Self::Note(at, _) => Step::in_run("a note", format!("{} {}", at.site, at.conversation)),
            Self::Settings(name, _) => Step::in_run(name, ""),
            Self::Rename(..) => Step::single("renaming"),
            // A menu that is typed into passes through other parts on its way.
            Self::Roles(roles) if roles.len() == 1 => Step::in_run("changing an annotator's role", &roles[0].0),
            Self::Roles(_) => Step::single("changing the annotators' roles"),
            Self::Exclude(..) => Step::single("the exclusion"),
            Self::Group(_) => Step::single("grouping"),
            Self::Ungroup => Step::single("removing the groups"),
            Self::MakeSystems(_) => Step::single("marking as systems"),
            Self::NeutralNames(_) => Step::single("neutral names"),
        }
    }

    fn site(&self) -> Option<&Site> {
        match self {
            Self::Try(Trial::Vote { at, .. }) | Self::Rule(at, _) | Self::Type(at, ..) | Self::Note(at, _) => Some(at),
            _ => None,
        }
    }

    /// The error is a sentence that says why not.
    fn apply(self, project: &mut Project, presenting: bool) -> Result<(), String> {
        match self {
            Self::Try(trial) => as_shown(project, presenting, |project| trial.apply(project)),
            Self::Exclude(rule, people) => as_shown(project, presenting, |it| it.exclude(&rule, &people))?,
            Self::Group(groups) => {
                for (group, shown) in groups {
                    let names = names_as_read(project, presenting, &shown);
                    project.edits.groups.extend(names.into_iter().map(|name| (name, group.clone())));
                }
            }
            Self::Ungroup => project.edits.groups.clear(),
            Self::MakeSystems(shown) => {
                let names = names_as_read(project, presenting, &shown);
                project.edits.roles.extend(names.into_iter().map(|name| (name, Role::System)));
            }
            Self::TakeBack(difference) => project.take_back(&difference),
            Self::TakeBackTrials => *project = project.without_trials(),
            Self::Discard(waiting) => project.discard(&waiting),
            Self::Rule(at, rulings) => {
                rulings.into_iter().for_each(|(site, to)| project.rule(&at.conversation, site, to))
            }
            Self::Type(at, units, name) => project.choose_type(&at.conversation, units, name),
            Self::Note(at, text) => project.annotate(&at.conversation, at.site, text),
            Self::Settings(_, settings) => {
                settings.validate().map_err(|error| sentence(&error.to_string()))?;
                let new_width = settings.bin_seconds.filter(|&width| Some(width) != project.settings.bin_seconds);
                new_width.and_then(|width| project.bins_fault(width)).map_or(Ok(()), Err)?;
                project.settle(*settings);
            }
            Self::Rename(name, None) => _ = project.edits.names.remove(&name),
            Self::Rename(name, Some(to)) => without_conflict(project, |it| _ = it.edits.names.insert(name, to))?,
            Self::Roles(roles) => as_shown(project, presenting, |it| without_conflict(it, |it| it.recast(roles)))?,
            Self::NeutralNames(on) => project.edits.neutral_names = on,
        }
        Ok(())
    }
}

impl Trial {
    fn apply(self, project: &mut Project) {
        match self {
            Self::Vote { at, annotator, marked } => project.set_vote(&at.conversation, &annotator, at.site, marked),
            Self::Without(annotator) => project.try_without(&annotator),
            Self::Threshold(threshold) => project.try_threshold(threshold),
            Self::TiesAreBoundaries(are) => project.try_ties(are),
        }
    }
}

/// Presentation mode shows neutral names without being an edit.
fn as_shown<T>(project: &mut Project, presenting: bool, change: impl FnOnce(&mut Project) -> T) -> T {
    let is_neutral = project.edits.neutral_names;
    project.edits.neutral_names |= presenting;
    let outcome = change(project);
    project.edits.neutral_names = is_neutral;
    outcome
}

fn names_as_read(project: &mut Project, presenting: bool, shown: &[String]) -> Vec<String> {
    as_shown(project, presenting, |it| {
        it.edits.names_behind_each(&it.corpus, shown.iter().map(String::as_str)).concat()
    })
}

/// Refuses a change that would give one name to two who cannot be one person.
fn without_conflict(project: &mut Project, change: impl FnOnce(&mut Project)) -> Result<(), String> {
    let conflicts = |project: &Project| match project.edits.names.is_empty() {
        true => Vec::new(),
        false => project.without_trials().edited().conflicts,
    };
    let before = conflicts(project);
    change(project);
    let after = conflicts(project);
    let new = after.iter().find(|conflict| after.len() > before.len() && !before.contains(conflict));
    new.map_or(Ok(()), |conflict| Err(format!("Not changed. {conflict}")))
}

impl<C: Bytes> State<C> {
    pub(super) fn edit(&mut self, edit: Edit) {
        let step = edit.step().at(edit.site().cloned());
        let mut document = self.document().clone();
        let outcome = if self.keeping.is_opening() {
            Err("Your work is still being opened. Make this change again in a moment.".into())
        } else if edit.site().is_some_and(|at| !self.is_site_current(at)) {
            Err("The results on screen are out of date. Make this change again when the new ones appear.".into())
        } else {
            edit.apply(&mut document.project, self.preferences.presenting)
        };
        self.notices.refusal = outcome.err();
        if self.notices.refusal.is_some() || document == *self.document() {
            return;
        }
        let changes_who_votes = document.project.edits.recast() != self.document().project.edits.recast();
        self.work.open_mut().commit(step, document);
        if !self.shows_example() {
            self.note_own_work();
        }
        if changes_who_votes {
            self.read_for_new_parts();
        }
    }

    /// Whether a site of the results on show is the same place in the open project.
    fn is_site_current(&self, at: &Site) -> bool {
        let project = &self.document().project;
        let shown = self.analysis();
        let as_read = project.corpus.position(&at.conversation).map(|index| &project.corpus.conversations[index]);
        as_read.is_some_and(|as_read| {
            let clock = |settings: &Settings| (settings.bin_seconds, settings.reaction_seconds);
            as_read.timeline.is_none() || clock(shown.settings()) == clock(&project.settings)
        })
    }
}
