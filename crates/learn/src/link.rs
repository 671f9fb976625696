//! The Learn tab's state as a link's query, such as `lesson=trust&step=2&n=3&…&flips=0.12_3.40`.
//!
//! Released links must keep working. A link is written in full, so that it outlives any change to a lesson's preset.
//! It holds numbers and fixed words alone, so nothing of the user's data can get into one.

use std::collections::BTreeSet;

use crowdseg_analysis::Method;

use crate::crowd::seats;
use crate::replay::MOST_ITERATIONS;
use crate::{Crowd, Dial, LESSONS, Lesson, Panel, Part, Prior, SITES, Start, Step, parts, story};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Page {
    Lessons,
    #[default]
    Playground,
    Em,
    Class,
}

impl Page {
    /// Each in order, with its key in links and its title.
    pub const ALL: [(Self, &str, &str); 4] = [
        (Self::Lessons, "lessons", "Lessons"),
        (Self::Playground, "playground", "Playground"),
        (Self::Em, "em", "EM step by step"),
        (Self::Class, "class", "Class exercise"),
    ];
}

/// All that a link to the Learn tab says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Situation {
    pub page: Page,
    /// A position in [`LESSONS`], and one among that lesson's steps. The other pages keep it, to return to.
    pub lesson: Option<(usize, usize)>,
    /// Whether the step's answer has been asked for.
    pub is_answered: bool,
    pub crowd: Crowd,
    /// Whether the truth shows, outside the lessons.
    pub truth: bool,
    /// The playground's panel.
    pub panel: Option<Panel>,
    /// The model whose EM is on show: one of [`Method::FITTED`].
    pub model: Method,
    pub start: Start,
    /// How many half steps EM has taken.
    pub moment: u32,
    /// The picked annotator, by their position in the conversation, and the picked site.
    pub focus: Option<(u32, u32)>,
    /// How many marks a site needs, once the threshold has been moved from the majority.
    pub needed: Option<u32>,
    /// The student's marks on the story.
    pub own_marks: BTreeSet<u32>,
}

impl Default for Situation {
    fn default() -> Self {
        Self {
            page: Page::default(),
            lesson: None,
            is_answered: false,
            crowd: Crowd::default(),
            truth: true,
            panel: None,
            model: Method::DawidSkene,
            start: Start::Votes,
            moment: 0,
            focus: None,
            needed: None,
            own_marks: BTreeSet::new(),
        }
    }
}

/// `seat.site`, within the largest crowd.
fn cell(text: &str) -> Option<(u32, u32)> {
    let (row, site) = text.split_once('.')?;
    Some((row.parse().ok()?, site.parse().ok()?)).filter(|&(row, site)| row < seats().count() as u32 && site < SITES)
}

fn pairs(query: &str) -> impl Iterator<Item = (&str, &str)> {
    query.split('&').filter_map(|pair| pair.split_once('='))
}

impl Situation {
    /// How a lesson's step begins, or its last if there are not so many.
    pub fn preset(lesson: usize, step: usize) -> Self {
        let mut situation = Self::default();
        if let Some(Lesson { preset, steps, .. }) = LESSONS.get(lesson) {
            let step = step.min(steps.len() - 1);
            situation.page = Page::Lessons;
            situation.lesson = Some((lesson, step));
            pairs(preset).chain(pairs(steps[step].change)).for_each(|pair| _ = situation.take(pair));
        }
        situation
    }

    /// Another step, to which only the student's marks on the story come along.
    pub fn at_step(&self, lesson: usize, step: usize) -> Self {
        Self { own_marks: self.own_marks.clone(), ..Self::preset(lesson, step) }
    }

    /// The same on another page. The lessons open where they were left.
    pub fn on_page(&self, page: Page) -> Self {
        let (lesson, step) = self.lesson.unwrap_or_default();
        let Self { is_answered, moment, needed, .. } = *self;
        match page {
            Page::Lessons if self.lesson.is_none() => self.at_step(lesson, step),
            Page::Lessons => {
                Self { crowd: self.crowd.clone(), is_answered, moment, needed, ..self.at_step(lesson, step) }
            }
            _ => Self { page, ..self.clone() },
        }
    }

    /// The lesson and the step on show.
    pub fn step(&self) -> Option<(&'static Lesson, &'static Step)> {
        let (lesson, step) = self.lesson.filter(|_| self.page == Page::Lessons)?;
        Some((LESSONS.get(lesson)?, LESSONS[lesson].steps.get(step)?))
    }

    /// Whether the crowd is another than the one that the step's words describe. A question asks for changes.
    pub fn has_strayed(&self) -> bool {
        let Some(((lesson, at), (_, step))) = self.lesson.zip(self.step()) else { return false };
        let preset = Self::preset(lesson, at).crowd;
        let is_offered = |part| step.question.is_some() && step.shows.contains(&part);
        let is_moved = |dial| self.crowd[dial] != preset[dial] && !is_offered(Part::Dial(dial));
        let is_flipped = self.crowd.has_flips() && !step.shows.contains(&Part::Flipping);
        Dial::all().any(is_moved) || is_flipped || self.crowd.prior != preset.prior
    }

    /// What is on screen.
    pub fn parts(&self) -> Vec<Part> {
        if let Some((_, step)) = self.step() {
            return [step.shows, if self.is_answered { step.reveals } else { &[] }].concat();
        }
        let mut parts = if self.page == Page::Em { parts::OF_EM.into() } else { parts::of_playground(self.panel) };
        parts.extend(self.truth.then_some(Part::Truth));
        parts
    }

    /// Gives the step's answer, in words and on the picture.
    pub fn answer(&mut self) {
        self.is_answered = true;
        pairs(self.step().map_or("", |(_, step)| step.demonstration)).for_each(|pair| _ = self.take(pair));
    }

    /// Takes a click on an annotator, on a site or on both, as far as the picture lets them be picked.
    pub fn pick(&mut self, annotator: Option<u32>, site: Option<u32>) {
        let parts = self.parts();
        if let Some(position) = annotator.filter(|_| parts.contains(&Part::PickingStart)) {
            self.start = Start::Annotator(position);
        }
        let annotator = annotator.filter(|_| parts.contains(&Part::PickingAnnotator));
        let site = site.filter(|_| parts.contains(&Part::PickingSite));
        if annotator.or(site).is_some() {
            self.focus = Some((annotator.unwrap_or(self.cell().0), site.unwrap_or(self.cell().1)));
        }
    }

    /// The annotator and the site that a panel draws, picked or not.
    pub fn cell(&self) -> (u32, u32) {
        let (annotator, site) = self.focus.unwrap_or((0, SITES / 2));
        (annotator.min(self.crowd.names().len() as u32 - 1), site)
    }

    /// The annotator who stands out in the grid.
    pub fn picked_annotator(&self) -> Option<u32> {
        self.parts().contains(&Part::PickingAnnotator).then(|| self.cell().0)
    }

    /// The site that stands out in the grid.
    pub fn picked_site(&self) -> Option<u32> {
        let parts = self.parts();
        match Part::panel_among(&parts).and_then(Panel::model) {
            Some(_) => Some(self.cell().1),
            None => self.focus.filter(|_| parts.contains(&Part::PickingSite)).map(|focus| focus.1),
        }
    }

    /// How many marks the threshold asks of a site.
    pub fn threshold(&self) -> u32 {
        let everyone = self.crowd.names().len() as u32;
        self.needed.unwrap_or(everyone.div_ceil(2)).clamp(1, everyone)
    }

    /// Reads any text. What is missing or not understood is as in the lesson named, or else as by default; a number
    /// out of range becomes the nearest within it. With nothing said, the first lesson opens.
    pub fn parse(query: &str) -> Self {
        let value = |key| pairs(query).find(|pair| pair.0 == key).map(|pair| pair.1);
        let lesson = LESSONS.iter().position(|lesson| Some(lesson.key) == value("lesson"));
        let step = value("step").and_then(|step| step.parse::<u32>().ok()).unwrap_or(1).saturating_sub(1);
        let mut situation = lesson.map_or_else(Self::default, |lesson| Self::preset(lesson, step as usize));
        pairs(query).for_each(|pair| _ = situation.take(pair));
        if lesson.is_none() && (query.is_empty() || situation.page == Page::Lessons) {
            return Self::preset(0, 0);
        }
        situation
    }

    fn take(&mut self, (key, value): (&str, &str)) -> Option<()> {
        match key {
            "page" => self.page = Page::ALL.iter().find(|page| page.1 == value)?.0,
            "answer" => self.is_answered = value != "0",
            "prior" => self.crowd.prior = Prior::ALL.iter().find(|prior| prior.1 == value)?.0,
            "flips" => self.crowd.flips = value.split('_').filter_map(cell).collect(),
            "truth" => self.truth = value != "0",
            "panel" => self.panel = Some(Panel::ALL.iter().find(|panel| panel.1 == value)?.0),
            "model" => self.model = Method::named(value).filter(|method| Method::FITTED.contains(method))?,
            "start" => self.start = Start::from_key(value)?,
            "moment" => self.moment = value.parse::<u32>().ok()?.min(2 * MOST_ITERATIONS),
            "focus" => self.focus = Some(cell(value)?),
            "needed" => self.needed = Some(value.parse().ok()?),
            "mine" => {
                let sites = value.split('_').filter_map(|site| site.parse().ok());
                self.own_marks = sites.filter(|&site| site < story::SITES).collect();
            }
            _ => self.crowd.set(Dial::all().find(|dial| dial.key() == key)?, value.parse().ok()?),
        }
        Some(())
    }

    /// The query that [`parse`](Self::parse) reads back to this.
    pub fn query(&self) -> String {
        let cell = |(row, site): &(u32, u32)| format!("{row}.{site}");
        let preset = self.lesson.map_or_else(Self::default, |(lesson, step)| Self::preset(lesson, step));
        let mut parts = vec![format!("page={}", Page::ALL[self.page as usize].1)];
        parts.extend(self.lesson.map(|(lesson, step)| format!("lesson={}&step={}", LESSONS[lesson].key, step + 1)));
        parts.extend(Dial::all().map(|dial| format!("{}={}", dial.key(), self.crowd[dial])));
        parts.push(format!("prior={}&truth={}", Prior::ALL[self.crowd.prior as usize].1, u8::from(self.truth)));
        if self.crowd.has_flips() {
            parts.push(format!("flips={}", self.crowd.flips.iter().map(cell).collect::<Vec<_>>().join("_")));
        }
        if (self.model, self.moment, preset.moment) != (Method::DawidSkene, 0, 0) {
            parts.push(format!("model={}&moment={}", self.model.name(), self.moment));
        }
        if (self.start, preset.start) != (Start::Votes, Start::Votes) {
            parts.push(format!("start={}", self.start.key()));
        }
        parts.extend(self.focus.map(|focus| format!("focus={}", cell(&focus))));
        parts.extend(self.panel.map(|panel| format!("panel={}", panel.key())));
        parts.extend(self.needed.map(|needed| format!("needed={needed}")));
        if !self.own_marks.is_empty() {
            parts.push(format!("mine={}", Vec::from_iter(self.own_marks.iter().map(u32::to_string)).join("_")));
        }
        if self.is_answered {
            parts.push("answer=1".into());
        }
        parts.join("&")
    }
}
