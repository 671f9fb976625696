//! From values to pixels, and back.

use std::ops::Range;

use crowdseg_analysis::Axis;
use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};
use plotters::coord::types::RangedCoordf64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    pub values: [f64; 2],
    pub pixels: [f64; 2],
}

impl Scale {
    /// `values` ascend; if they are equal, they are set a unit apart.
    pub fn new([least, most]: [f64; 2], pixels: [f64; 2]) -> Self {
        Self { values: [least, if most > least { most } else { least + 1.0 }], pixels }
    }

    pub fn at(&self, value: impl Into<f64>) -> f64 {
        self.pixels[0] + (value.into() - self.values[0]) * self.unit()
    }

    pub fn value(&self, pixel: f64) -> f64 {
        self.values[0] + (pixel - self.pixels[0]) / self.unit()
    }

    /// Pixels per unit; negative on an axis that points up.
    pub fn unit(&self) -> f64 {
        (self.pixels[1] - self.pixels[0]) / (self.values[1] - self.values[0])
    }

    /// The axis with round values at least `spacing` pixels apart.
    pub(crate) fn ruler(self, title: impl Into<String>, spacing: f64) -> Ruler {
        let most = ((self.pixels[1] - self.pixels[0]).abs() / spacing) as usize + 1;
        let values = RangedCoordf64::from(self.values[0]..self.values[1]).key_points(most.max(3));
        let suffice = |places: &i32| values.iter().all(|value| is_whole(value * 10f64.powi(*places)));
        let places = (0..6).find(suffice).unwrap_or(6) as usize;
        // Adding 0 turns −0 into 0.
        let ticks = values.into_iter().map(|value| Tick { value, label: format!("{:.places$}", value + 0.0) });
        Ruler { scale: self, title: title.into(), ticks: ticks.collect() }
    }

    /// A ruler for counts, with whole numbers at its ticks.
    pub(crate) fn whole_ruler(self, title: impl Into<String>, spacing: f64) -> Ruler {
        let mut ruler = self.ruler(title, spacing);
        ruler.ticks.retain(|tick| is_whole(tick.value));
        ruler.ticks.iter_mut().for_each(|tick| tick.label = (tick.value.round() as i64).to_string());
        ruler
    }

    /// A ruler for a scale that counts utterances or bins, labelled in the axis's units.
    pub(crate) fn ruler_in(self, axis: Axis, title: impl Into<String>, spacing: f64) -> Ruler {
        let Some(width) = axis.bin_seconds() else { return self.whole_ruler(title, spacing) };
        let mut ruler = Self::new(self.values.map(|bins| bins * width), self.pixels).ruler(title, spacing);
        ruler.ticks.iter_mut().for_each(|tick| tick.value /= width);
        Ruler { scale: self, ..ruler }
    }
}

fn is_whole(value: f64) -> bool {
    (value - value.round()).abs() < 1e-6
}

#[derive(Clone)]
pub(crate) struct Tick {
    pub value: f64,
    pub label: String,
}

/// A scale with its title and ticks: one of plotters' axes.
#[derive(Clone)]
pub(crate) struct Ruler {
    pub scale: Scale,
    pub title: String,
    pub ticks: Vec<Tick>,
}

impl Ranged for Ruler {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, limit: (i32, i32)) -> i32 {
        RangedCoordf64::from(self.range()).map(value, limit)
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        self.ticks.iter().filter(|_| !hint.weight().allow_light_points()).map(|tick| tick.value).collect()
    }

    fn range(&self) -> Range<f64> {
        self.scale.values[0]..self.scale.values[1]
    }
}

impl ValueFormatter<f64> for Ruler {
    fn format_ext(&self, value: &f64) -> String {
        self.ticks.iter().find(|tick| tick.value == *value).map(|tick| tick.label.clone()).unwrap_or_default()
    }
}
