//! Where in the app the user is, as a link's fragment: `#/view/conversation/utterance?query`.
//!
//! Conversations go by their number, so that nothing of the user's data stands in a link. Released links must keep
//! working.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum View {
    #[default]
    Overview,
    Claims,
    Conversation,
    Annotators,
    Consistency,
    Habits,
    Groups,
    Systems,
    Methods,
    Intervals,
    Agreement,
    Density,
    Cues,
    Learn,
    Files,
    Export,
    Collect,
    Start,
}

impl View {
    /// Each view with its name in links and its title.
    const NAMES: &[(Self, &str, &str)] = &[
        (Self::Overview, "overview", "Overview"),
        (Self::Claims, "claims", "The papers' claims"),
        (Self::Conversation, "conversation", "Conversation"),
        (Self::Annotators, "annotators", "Annotators"),
        (Self::Consistency, "consistency", "Consistency"),
        (Self::Habits, "habits", "Habits"),
        (Self::Groups, "groups", "Groups"),
        (Self::Systems, "systems", "Systems"),
        (Self::Methods, "methods", "Which method?"),
        (Self::Intervals, "intervals", "Intervals"),
        (Self::Agreement, "agreement", "Agreement"),
        (Self::Density, "density", "Density"),
        (Self::Cues, "cues", "Cues"),
        (Self::Learn, "learn", "Learn"),
        (Self::Files, "files", "Files and annotators"),
        (Self::Export, "export", "Export"),
        (Self::Collect, "collect", "Collect annotations"),
        (Self::Start, "start", "Start"),
    ];

    #[rustfmt::skip]
    pub const TABS: &[Self] = &[
        Self::Overview,
        Self::Conversation,
        Self::Annotators,
        Self::Methods,
        Self::Intervals,
        Self::Agreement,
        Self::Cues,
        Self::Learn,
    ];

    /// The views that share a tab, which is the first one's.
    const FAMILIES: &[&[Self]] = &[
        &[Self::Overview, Self::Claims],
        &[Self::Annotators, Self::Groups, Self::Systems, Self::Habits, Self::Consistency],
        &[Self::Agreement, Self::Density],
    ];

    /// The views under its tab, if there are several.
    pub fn family(self) -> &'static [Self] {
        Self::FAMILIES.iter().find(|family| family.contains(&self)).copied().unwrap_or_default()
    }

    pub fn tab(self) -> Self {
        self.family().first().copied().unwrap_or(self)
    }

    pub fn title(self) -> &'static str {
        self.names().2
    }

    /// Whether it narrows to the conversation that is picked in the list at the side.
    pub fn follows_conversation(self) -> bool {
        self != Self::Consistency
            && matches!(
                self.tab(),
                Self::Conversation | Self::Annotators | Self::Intervals | Self::Agreement | Self::Cues
            )
    }

    pub fn needs_results(self) -> bool {
        !matches!(self, Self::Files | Self::Collect | Self::Learn | Self::Start)
    }

    fn names(self) -> &'static (Self, &'static str, &'static str) {
        Self::NAMES.iter().find(|names| names.0 == self).unwrap_or(&Self::NAMES[0])
    }
}

/// A site of the results on show.
#[derive(Clone, Debug, PartialEq)]
pub struct Site {
    pub conversation: String,
    pub site: u32,
}

/// In a query, before the number of the reference whose doubtful places are the queue.
const REFERENCE: &str = "reference=";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Route {
    pub view: View,
    /// A position in the corpus, or `None` for all of it.
    pub conversation: Option<usize>,
    pub site: Option<u32>,
    /// The view's own state.
    pub query: String,
}

impl Route {
    pub fn to(view: View, conversation: Option<usize>) -> Self {
        Self { view, conversation, ..Self::default() }
    }

    pub fn to_site(conversation: usize, site: u32) -> Self {
        Self { site: Some(site), ..Self::to(View::Conversation, Some(conversation)) }
    }

    /// This place, in the queue of the reference at this position, or with `None` in that of the annotators.
    pub fn in_queue(self, reference: Option<usize>) -> Self {
        Self { query: reference.map(|position| format!("{REFERENCE}{}", position + 1)).unwrap_or_default(), ..self }
    }

    pub fn reference(&self) -> Option<usize> {
        self.query.strip_prefix(REFERENCE)?.parse::<usize>().ok()?.checked_sub(1)
    }

    pub fn to_answers() -> Self {
        Self { query: "answers".into(), ..Self::to(View::Collect, None) }
    }

    pub fn to_class() -> Self {
        Self { query: "class".into(), ..Self::to(View::Collect, None) }
    }

    /// Whatever is not understood takes its default.
    pub fn parse(fragment: &str) -> Self {
        let fragment = fragment.trim_start_matches(['#', '/']);
        let (path, query) = fragment.split_once('?').unwrap_or((fragment, ""));
        let mut parts = path.split('/');
        let name = parts.next();
        let view = View::NAMES.iter().find(|names| Some(names.1) == name).map(|names| names.0).unwrap_or_default();
        let mut number = || parts.next()?.parse::<u32>().ok()?.checked_sub(1);
        let conversation = number().map(|position| position as usize);
        Self { view, conversation, site: conversation.and_then(|_| number()), query: query.into() }
    }

    pub fn href(&self) -> String {
        let mut href = format!("#/{}", self.view.names().1);
        if let Some(conversation) = self.conversation {
            href += &format!("/{}", conversation + 1);
            href.extend(self.site.map(|site| format!("/{}", site + 1)));
        }
        if self.query.is_empty() { href } else { format!("{href}?{}", self.query) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_count_from_one_and_read_back() {
        assert_eq!(Route::to_site(2, 41).href(), "#/conversation/3/42");
        for &(view, ..) in View::NAMES {
            let route = Route { view, conversation: Some(0), site: Some(7), query: "a=1&b=2".into() };
            assert_eq!(Route::parse(&route.href()), route);
        }
    }

    #[test]
    fn a_broken_link_falls_back() {
        assert_eq!(Route::parse("#/nowhere"), Route::default());
        assert_eq!(Route::parse("#/intervals/0/5"), Route::to(View::Intervals, None));
        assert_eq!(Route::parse("#/conversation/99999999999999"), Route::to(View::Conversation, None));
    }
}
