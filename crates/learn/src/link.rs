//! The Learn tab's state as a link's query, such as `lesson=trust&step=2&n=3&…&flips=0.12_3.40`.
//!
//! Released links must keep working. A link is written in full, so that it outlives any change to a lesson's preset.
//! It holds numbers and fixed words alone, so nothing of the user's data can get into one.

use crowdseg_analysis::Method;

use crate::crowd::seats;
use crate::replay::MOST_ITERATIONS;
use crate::{Crowd, Dial, LESSONS, Lesson, Prior, SITES, Scene};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Page {
    #[default]
    Playground,
    Em,
    Class,
}

impl Page {
    /// Each in order, with its key in links and its title.
    pub const ALL: [(Self, &str, &str); 3] = [
        (Self::Playground, "playground", "Playground"),
        (Self::Em, "em", "EM step by step"),
        (Self::Class, "class", "Class exercise"),
    ];
}

/// All that a link to the Learn tab says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Situation {
    pub page: Page,
    /// A position in [`LESSONS`], and one among that lesson's scenes.
    pub lesson: Option<(usize, usize)>,
    pub crowd: Crowd,
    pub truth: bool,
    /// The model whose EM is on show: one of [`Method::FITTED`].
    pub model: Method,
    /// How many half steps EM has taken.
    pub moment: u32,
    /// The annotator and the site whose arithmetic is written out, once the user has picked a cell of this crowd.
    pub focus: Option<(u32, u32)>,
}

impl Default for Situation {
    fn default() -> Self {
        let (page, crowd) = Default::default();
        Self { page, lesson: None, crowd, truth: true, model: Method::DawidSkene, moment: 0, focus: None }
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
    /// The preset of a lesson's scene, or of its last if there are not so many.
    pub fn preset(lesson: usize, scene: usize) -> Self {
        let mut situation = Self::default();
        if let Some(Lesson { preset, scenes, .. }) = LESSONS.get(lesson) {
            let scene = scene.min(scenes.len() - 1);
            situation.lesson = Some((lesson, scene));
            pairs(preset).chain(pairs(scenes[scene].change)).for_each(|pair| _ = situation.take(pair));
        }
        situation
    }

    /// The lesson and scene on show.
    pub fn scene(&self) -> Option<(&'static Lesson, &'static Scene)> {
        let (lesson, scene) = self.lesson?;
        Some((LESSONS.get(lesson)?, LESSONS[lesson].scenes.get(scene)?))
    }

    /// Whether the crowd is another than the one that the scene's text describes.
    pub fn has_strayed(&self) -> bool {
        self.lesson.is_some_and(|(lesson, scene)| Self::preset(lesson, scene).crowd != self.crowd)
    }

    /// Reads any text. What is missing or not understood is as in the lesson named, or else as by default; a number
    /// out of range becomes the nearest within it.
    pub fn parse(query: &str) -> Self {
        let value = |key| pairs(query).find(|pair| pair.0 == key).map(|pair| pair.1);
        let lesson = LESSONS.iter().position(|lesson| Some(lesson.key) == value("lesson"));
        let step = value("step").and_then(|step| step.parse::<u32>().ok()).unwrap_or(1).saturating_sub(1);
        let mut situation = lesson.map_or_else(Self::default, |lesson| Self::preset(lesson, step as usize));
        pairs(query).for_each(|pair| _ = situation.take(pair));
        situation
    }

    fn take(&mut self, (key, value): (&str, &str)) -> Option<()> {
        match key {
            "page" => self.page = Page::ALL.iter().find(|page| page.1 == value)?.0,
            "prior" => self.crowd.prior = Prior::ALL.iter().find(|prior| prior.1 == value)?.0,
            "flips" => self.crowd.flips = value.split('_').filter_map(cell).collect(),
            "truth" => self.truth = value != "0",
            "model" => self.model = Method::named(value).filter(|method| Method::FITTED.contains(method))?,
            "moment" => self.moment = value.parse::<u32>().ok()?.min(2 * MOST_ITERATIONS),
            "focus" => self.focus = cell(value),
            _ => self.crowd.set(Dial::all().find(|dial| dial.key() == key)?, value.parse().ok()?),
        }
        Some(())
    }

    /// The query that [`parse`](Self::parse) reads back to this.
    pub fn query(&self) -> String {
        let cell = |(row, site): &(u32, u32)| format!("{row}.{site}");
        let mut parts = vec![format!("page={}", Page::ALL[self.page as usize].1)];
        parts.extend(self.lesson.map(|(lesson, scene)| format!("lesson={}&step={}", LESSONS[lesson].key, scene + 1)));
        parts.extend(Dial::all().map(|dial| format!("{}={}", dial.key(), self.crowd[dial])));
        parts.push(format!("prior={}&truth={}", Prior::ALL[self.crowd.prior as usize].1, u8::from(self.truth)));
        if self.crowd.has_flips() {
            parts.push(format!("flips={}", self.crowd.flips.iter().map(cell).collect::<Vec<_>>().join("_")));
        }
        if (self.model, self.moment) != (Method::DawidSkene, 0) {
            parts.push(format!("model={}&moment={}", self.model.name(), self.moment));
        }
        parts.extend(self.focus.map(|focus| format!("focus={}", cell(&focus))));
        parts.join("&")
    }
}
