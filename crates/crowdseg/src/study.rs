//! Labels, and what is to be done with them.

use crowdseg_analysis::export::Provenance;
use crowdseg_analysis::project::exclusion::{FLAGS, Rule};
use crowdseg_analysis::project::{Role, corpus_fault};
use crowdseg_analysis::questions::corpus::names::look_alikes;
use crowdseg_analysis::questions::people::standings;
use crowdseg_analysis::{Analysis, Axis, Project, Settings, Stage};
use crowdseg_core::Corpus;
use crowdseg_formats::{Choices, Import};

use crate::{Error, Results};

/// Labels as read, with settings and changes to annotators laid over them.
///
/// ```
/// use crowdseg::{Annotation, Conversation, Corpus, Method, Study};
///
/// // In a corpus, sites count from 0: site 3 lies after the fourth of ten utterances.
/// let marks = [("a", vec![3, 6]), ("b", vec![3]), ("c", vec![0, 6])];
/// let crowd = marks.map(|(name, sites)| Annotation::complete(name, 9, sites));
/// let mut study = Study::new(Corpus::new([Conversation::new("talk", 10, crowd.into())]))?;
/// assert_eq!(study.analyse()?.boundaries("talk", Method::Majority)?, [4, 7]);
///
/// study.leave_out("a")?;
/// study.settings_mut().ties_are_boundaries = false;
/// assert!(study.analyse()?.boundaries("talk", Method::Majority)?.is_empty());
/// # Ok::<(), crowdseg::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Study {
    pub(crate) project: Project,
    pub(crate) import: Import,
    /// How the files were to be read.
    pub(crate) choices: Choices,
    /// What an opened project had changed from its files, in brief.
    pub(crate) changes: String,
    /// The names that [`rename`](Self::rename) gave.
    pub(crate) new_names: Vec<String>,
}

impl Study {
    /// A study of labels that are in memory already.
    pub fn new(corpus: Corpus) -> Result<Self, Error> {
        match corpus_fault(&corpus) {
            Some(fault) => Err(Error::Unsound(fault)),
            None => Ok(Self {
                project: Project::new(corpus),
                import: Import::default(),
                choices: Choices::default(),
                changes: String::new(),
                new_names: Vec::new(),
            }),
        }
    }

    /// What reading assumed, mended or passed over.
    pub fn notes(&self) -> Vec<String> {
        self.import.notes.iter().map(ToString::to_string).collect()
    }

    /// Why each file that was skipped could not be read.
    pub fn refusals(&self) -> Vec<String> {
        self.import.like_refusals().iter().map(ToString::to_string).collect()
    }

    /// Everybody's name as read, references and systems included.
    pub fn annotators(&self) -> Vec<&str> {
        self.project.corpus.names()
    }

    /// The settings, which start as the papers' or as a project file's. [`analyse`](Self::analyse) checks them.
    pub fn settings_mut(&mut self) -> &mut Settings {
        &mut self.project.settings
    }

    /// Replaces the settings. Unlike [`settings_mut`](Self::settings_mut), it makes a new threshold or rule for ties
    /// the study's own, where a project file was only trying one out.
    pub fn set_settings(&mut self, settings: Settings) {
        self.project.settle(settings);
    }

    /// Ignores an annotator's labels, and those of any name that is merged with theirs.
    pub fn leave_out(&mut self, annotator: &str) -> Result<(), Error> {
        self.check_annotator(annotator)?;
        self.project.edits.roles.insert(annotator.into(), Role::LeftOut);
        Ok(())
    }

    /// Leaves out whoever has one of these [flags](crate::annotator_flags), or a mean agreement index below
    /// `least_index`, and gives their names. It goes by the study as it now is, so make other changes first.
    /// The methods paragraph reports the rule.
    pub fn exclude(&mut self, flags: &[&str], least_index: Option<f64>) -> Result<Vec<String>, Error> {
        let mut rule = Rule { least_index, ..Rule::default() };
        for &name in flags {
            let Some((flag, ..)) = FLAGS.into_iter().find(|&(_, known, _)| known == name) else {
                return Err(Error::unknown("flag", name, crate::annotator_flags().map(|flag| flag.name)));
            };
            rule.flags.insert(flag);
        }
        let analysis = self.analyse()?.analysis;
        analysis.compute(Stage::People, &mut |_| ());
        let standings = &standings::named(&analysis).unwrap_or_default();
        self.project.exclude(&rule, standings).map_err(Error::Exclusion)?;
        Ok(rule.catches(standings).into_iter().map(String::from).collect())
    }

    /// Takes the labels of an annotator or a reference as true. They do not vote, every model holds them while it
    /// learns, and their sites are never scored.
    pub fn take_as_gold(&mut self, name: &str) -> Result<(), Error> {
        self.check_annotator(name)?;
        self.project.edits.roles.insert(name.into(), Role::Gold);
        Ok(())
    }

    /// Gives an annotator another name. Those who end up with one name are merged, and
    /// [`analyse`](Self::analyse) refuses the study if they have different roles.
    pub fn rename(&mut self, annotator: &str, name: &str) -> Result<(), Error> {
        self.check_annotator(annotator)?;
        self.project.edits.names.insert(annotator.into(), name.into());
        self.new_names.push(name.into());
        Ok(())
    }

    /// Numbers the annotators instead of naming them, in the results and in the project file.
    pub fn use_neutral_names(&mut self) {
        self.project.edits.neutral_names = true;
    }

    fn check_annotator(&self, name: &str) -> Result<(), Error> {
        let known = self.annotators();
        if known.contains(&name) { Ok(()) } else { Err(Error::unknown("annotator", name, known)) }
    }

    /// Checks the study. The models are fitted when a result first needs them.
    pub fn analyse(&self) -> Result<Results, Error> {
        let project = &self.project;
        project.settings.validate()?;
        if let Some(fault) = project.settings.bin_seconds.and_then(|width| project.bins_fault(width)) {
            return Err(Error::Width(fault));
        }
        let mixed = project.edits.mixed_parts(&project.corpus);
        if let Some(mixed) = mixed.iter().find(|mixed| self.new_names.contains(&mixed.wanted)) {
            return Err(Error::Merge(mixed.to_string()));
        }
        let edited = project.edited();
        if edited.corpus.annotations().next().is_none() {
            return Err(Error::NoLabels);
        }
        let mut cautions = [edited.conflicts.clone(), look_alikes(&edited.corpus)].concat();
        let analysis = Analysis::of(edited.into_input(project.settings.clone())).with_review(project.review());
        cautions.extend(idle_near(&analysis).map(String::from));
        Ok(Results::new(analysis, Provenance::of(project), cautions))
    }

    /// The text of a project file, which the app and a [`Reader`](crate::Reader) open.
    pub fn project_file(&self) -> Result<String, Error> {
        self.project.settings.validate()?;
        let file = if self.project.edits.neutral_names {
            self.project.without_names().to_file()
        } else {
            self.project.to_file()
        };
        file.map_err(Error::ProjectTooLarge)
    }
}

/// Says so if what is near was set in a unit that the corpus does not have.
fn idle_near(analysis: &Analysis) -> Option<&'static str> {
    let (settings, defaults) = (analysis.settings(), Settings::default());
    match analysis.axis() {
        Axis::Time(_) if settings.near != defaults.near => {
            Some("The axis is time, so --near does nothing. Use --near-seconds.")
        }
        Axis::Units(_) if settings.near_seconds != defaults.near_seconds => {
            Some("The marks are not times, so --near-seconds does nothing. Use --near.")
        }
        _ => None,
    }
}
