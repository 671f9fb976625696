//! Colours. Those of annotators follow Paul Tol's colour-blind-safe set, and a name always stands beside them.

use std::sync::Arc;

use crowdseg_analysis::Method;
use crowdseg_core::Corpus;
use crowdseg_core::names::natural_order;
use plotters_backend::BackendColor;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colour {
    pub rgb: (u8, u8, u8),
    pub alpha: f64,
}

impl Colour {
    pub(crate) const fn hex(hex: u32) -> Self {
        Self { rgb: ((hex >> 16) as u8, (hex >> 8) as u8, hex as u8), alpha: 1.0 }
    }

    pub(crate) fn faded(self, alpha: f64) -> Self {
        Self { alpha: self.alpha * alpha, ..self }
    }

    pub fn css(self) -> String {
        format!("rgb({} {} {} / {})", self.rgb.0, self.rgb.1, self.rgb.2, self.alpha)
    }
}

impl plotters::style::Color for Colour {
    fn to_backend_color(&self) -> BackendColor {
        BackendColor { alpha: self.alpha, rgb: self.rgb }
    }
}

/// On a light ground and on a dark one, in the order of [`Method::ALL`]. They follow Okabe & Ito's colour-blind-safe set.
const METHODS: [[u32; 2]; Method::ALL.len()] = [
    [0x6b7686, 0x9ba6b6],
    [0xb98600, 0xe6c04a],
    [0xd55e00, 0xf5954a],
    [0x0072b2, 0x56b4e9],
    [0x00875f, 0x35c99a],
    [0x5b3fb5, 0xb3a1f5],
];

/// Each in light and in dark.
const PALETTE: [[u32; 2]; 8] = [
    [0x332288, 0xa79cf0],
    [0xcc6677, 0xee99aa],
    [0x117733, 0x5cc27a],
    [0xb08a1e, 0xddcc77],
    [0x3d93c4, 0x88ccee],
    [0x882255, 0xd4679f],
    [0x2f9484, 0x5fd0bd],
    [0x7f7f24, 0xb8bb4a],
];

#[derive(Clone, Default, PartialEq)]
pub struct Theme {
    pub dark: bool,
    /// The corpus's annotators, in order, so that each has one colour everywhere.
    pub annotators: Arc<Vec<String>>,
}

impl Theme {
    pub fn of(corpus: &Corpus) -> Self {
        Self { dark: false, annotators: Self::roster(corpus, None) }
    }

    /// The roster `before` stays if it has everybody, so that leaving somebody out recolours nobody.
    pub fn roster(corpus: &Corpus, before: Option<&Arc<Vec<String>>>) -> Arc<Vec<String>> {
        let names = corpus.annotators();
        let has_all = |before: &&Arc<Vec<String>>| {
            names.iter().all(|name| before.binary_search_by(|other| natural_order(other, name)).is_ok())
        };
        before.filter(has_all).cloned().unwrap_or_else(|| Arc::new(names.into_iter().map(String::from).collect()))
    }

    pub fn pick(&self, [light, dark]: [u32; 2]) -> Colour {
        Colour::hex(if self.dark { dark } else { light })
    }

    pub fn paper(&self) -> Colour {
        self.pick([0xffffff, 0x181d25])
    }

    pub fn ink(&self) -> Colour {
        self.pick([0x1b2330, 0xe6eaf0])
    }

    pub fn muted(&self) -> Colour {
        self.pick([0x586374, 0x9ba6b6])
    }

    pub fn grid(&self) -> Colour {
        self.pick([0xe3e7ed, 0x2c3441])
    }

    pub fn accent(&self) -> Colour {
        self.pick([0x0b62a8, 0x6db6f5])
    }

    /// The second colour, where two things are compared.
    pub fn contrast(&self) -> Colour {
        self.pick([0xd55e00, 0xf5954a])
    }

    pub fn method(&self, method: Method) -> Colour {
        self.pick(METHODS[method as usize])
    }

    /// The colour of the annotator or group at this position.
    pub fn nth(&self, position: usize) -> Colour {
        self.pick(PALETTE[position % PALETTE.len()])
    }

    /// A voter's own colour, unless there are too many to tell apart.
    pub fn own_colour(&self, name: &str) -> Option<Colour> {
        let position = self.annotators.binary_search_by(|other| natural_order(other, name)).ok()?;
        (self.annotators.len() <= PALETTE.len()).then(|| self.nth(position))
    }

    /// An annotator's own colour, or else the one for everybody.
    pub fn annotator(&self, name: &str) -> Colour {
        self.own_colour(name).unwrap_or(self.pick([0x3d4b60, 0xb9c4d4]))
    }
}

#[cfg(test)]
mod tests {
    use crowdseg_core::{Annotation, Conversation};

    use super::*;

    #[test]
    fn leaving_somebody_out_recolours_nobody() {
        let theme = |names: &[&str], before: Option<&Theme>| {
            let crowd = names.iter().map(|&name| Annotation::complete(name, 1, [])).collect();
            let corpus = Corpus::new([Conversation::new("c", 2, crowd)]);
            Theme { dark: false, annotators: Theme::roster(&corpus, before.map(|theme| &theme.annotators)) }
        };
        let all = theme(&["A", "B", "C"], None);
        assert_eq!(theme(&["A", "C"], Some(&all)).annotator("C"), all.annotator("C"));
        assert!(theme(&["A", "D"], Some(&all)).own_colour("D").is_some());
        assert!(theme(&["A", "B", "C", "D", "E", "F", "G", "H", "I"], None).own_colour("D").is_none());
    }
}
