//! The things that Learn can put on screen. The playground has all of them, and a lesson those that it has introduced.

use crowdseg_analysis::Method;

use crate::Dial;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The story, to be marked, in the place of the grid.
    Story,
    /// The simulated crowd's marks beside the story.
    StoryCrowd,
    /// The story's marks as a grid.
    StoryGrid,
    /// EM's grid, with its buttons, in the place of the methods'.
    Em,
    /// The true boundaries, and the names that give a guesser away.
    Truth,
    /// The annotators in an order that tells nothing.
    Shuffled,
    /// Tall bars in the truth for major boundaries, and short ones for minor.
    Grades,
    Method(Method),
    /// Each method's probabilities, as bars behind its labels.
    Chances,
    Column(Column),
    /// The annotators' own scores against the truth.
    CrowdScores,
    /// The percentage of agreement.
    Agreement,
    Alpha,
    Panel(Panel),
    /// EM's arithmetic for one rate.
    MStep,
    /// EM's arithmetic for one site.
    EStep,
    Objective,
    Dial(Dial),
    NewCrowd,
    /// A click on a vote flips it.
    Flipping,
    /// A click picks its site.
    PickingSite,
    /// A click picks its annotator.
    PickingAnnotator,
    /// A click makes EM start from its annotator's marks.
    PickingStart,
}

impl Part {
    pub fn panel_among(parts: &[Self]) -> Option<Panel> {
        parts.iter().find_map(|part| if let Self::Panel(panel) = part { Some(*panel) } else { None })
    }
}

/// A figure beside each row of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    Found,
    False,
    Missed,
    F1,
    /// For annotators alone.
    Trust,
    /// For methods alone.
    Usual,
}

impl Column {
    pub fn label(self) -> &'static str {
        match self {
            Self::Found => "Found",
            Self::False => "False",
            Self::Missed => "Missed",
            Self::F1 => "F1",
            Self::Trust => "Trust",
            Self::Usual => "Usual",
        }
    }
}

/// A picture under the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Panel {
    CrowdSize,
    PrecisionAndRecall,
    TrueShare,
    Annotator,
    Chain,
    Ladder,
    /// Those of one of the HMMs.
    Messages(Method),
}

impl Panel {
    /// Each with its key in links and its title.
    pub const ALL: [(Self, &str, &str); 8] = [
        (Self::CrowdSize, "size", "The vote, by the size of the crowd"),
        (Self::PrecisionAndRecall, "threshold", "Precision and recall, by the threshold"),
        (Self::TrueShare, "share", "How often a place is a boundary, by its votes"),
        (Self::Annotator, "annotator", "An annotator as a 2 × 2 table"),
        (Self::Chain, "chain", "The double chain"),
        (Self::Ladder, "ladder", "The ID HMM's ladder"),
        (Self::Messages(Method::DcdHmm), "dcd-messages", "The DCD HMM's messages"),
        (Self::Messages(Method::IdHmm), "id-messages", "The ID HMM's messages"),
    ];

    fn facts(self) -> (Self, &'static str, &'static str) {
        Self::ALL.into_iter().find(|panel| panel.0 == self).unwrap_or(Self::ALL[0])
    }

    pub fn key(self) -> &'static str {
        self.facts().1
    }

    pub fn title(self) -> &'static str {
        self.facts().2
    }

    /// The HMM that it draws, if any.
    pub fn model(self) -> Option<Method> {
        match self {
            Self::Chain => Some(Method::DcdHmm),
            Self::Ladder => Some(Method::IdHmm),
            Self::Messages(model) => Some(model),
            _ => None,
        }
    }

    pub fn has_threshold(self) -> bool {
        matches!(self, Self::PrecisionAndRecall | Self::TrueShare)
    }
}

/// All that the playground has, with this panel open.
pub(crate) fn of_playground(panel: Option<Panel>) -> Vec<Part> {
    let mut parts = vec![Part::Grades, Part::Chances, Part::CrowdScores, Part::Agreement, Part::Alpha];
    parts.extend([Part::NewCrowd, Part::Flipping]);
    parts.extend(Method::ALL.iter().copied().map(Part::Method));
    parts.extend([Column::Found, Column::False, Column::F1, Column::Trust, Column::Usual].map(Part::Column));
    parts.extend(Dial::SLIDERS.into_iter().chain(Dial::GUESTS).map(Part::Dial));
    parts.extend(panel.map(Part::Panel));
    match panel {
        Some(Panel::Annotator) => parts.push(Part::PickingAnnotator),
        Some(Panel::Chain) => parts.extend([Part::PickingAnnotator, Part::PickingSite]),
        Some(Panel::Ladder | Panel::Messages(_)) => parts.push(Part::PickingSite),
        _ => {}
    }
    parts
}

pub(crate) const OF_EM: [Part; 6] =
    [Part::Em, Part::MStep, Part::EStep, Part::Objective, Part::PickingAnnotator, Part::PickingSite];
