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
    About,
}

impl View {
    /// Each view with its name in links and its title.
    const NAMES: &[(Self, &str, &str)] = &[
        (Self::Overview, "overview", "Overview"),
        (Self::Claims, "claims", "Their claims"),
        (Self::Conversation, "conversation", "Boundaries"),
        (Self::Annotators, "annotators", "Scores"),
        (Self::Consistency, "consistency", "Consistency"),
        (Self::Habits, "habits", "Habits"),
        (Self::Groups, "groups", "Groups"),
        (Self::Systems, "systems", "Systems and references"),
        (Self::Methods, "methods", "Methods"),
        (Self::Intervals, "intervals", "Segment lengths"),
        (Self::Agreement, "agreement", "Agreement"),
        (Self::Density, "density", "Density of marks"),
        (Self::Cues, "cues", "Cues"),
        (Self::Learn, "learn", "Learn"),
        (Self::Files, "files", "Files and annotators"),
        (Self::Export, "export", "Export"),
        (Self::Collect, "collect", "Collect annotations"),
        (Self::Start, "start", "Start"),
        (Self::About, "about", "About"),
    ];

    /// Each tab's title and its views. It opens on the first. The second tab takes the user's word for a conversation.
    pub const TABS: &[(&str, &[Self])] = &[
        ("Overview", &[Self::Overview]),
        ("Conversation", &[Self::Conversation, Self::Density]),
        ("Annotators", &[Self::Annotators, Self::Agreement, Self::Habits]),
        ("Compare", &[Self::Methods, Self::Groups, Self::Systems]),
        ("The papers", &[Self::Claims, Self::Intervals, Self::Consistency, Self::Cues]),
        ("Learn", &[Self::Learn]),
    ];

    /// The views under its tab, itself among them. One that has no tab has none.
    pub fn family(self) -> &'static [Self] {
        Self::TABS.iter().map(|tab| tab.1).find(|family| family.contains(&self)).unwrap_or_default()
    }

    pub fn title(self) -> &'static str {
        self.names().2
    }

    /// Whether it narrows to the conversation that is picked in the list at the side.
    pub fn follows_conversation(self) -> bool {
        !matches!(self, Self::Overview | Self::Claims | Self::Methods | Self::Consistency | Self::Learn)
            && !self.family().is_empty()
    }

    pub fn needs_results(self) -> bool {
        !matches!(self, Self::Files | Self::Collect | Self::Learn | Self::Start | Self::About)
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
