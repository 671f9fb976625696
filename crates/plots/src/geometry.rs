//! Places and areas, in pixels from the top left.

pub(crate) type Point = (f64, f64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Rect {
    /// Between two x and two y, each in any order.
    pub fn new(x: [f64; 2], y: [f64; 2]) -> Self {
        Self { left: x[0].min(x[1]), right: x[0].max(x[1]), top: y[0].min(y[1]), bottom: y[0].max(y[1]) }
    }

    pub fn centred(x: f64, width: f64, y: [f64; 2]) -> Self {
        Self::new([x - width / 2.0, x + width / 2.0], y)
    }

    pub fn contains(&self, x: f64, y: f64) -> bool {
        (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y)
    }

    pub fn square((x, y): Point, side: f64) -> Self {
        Self::centred(x, side, [y - side / 2.0, y + side / 2.0])
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.left < other.right && other.left < self.right && self.top < other.bottom && other.top < self.bottom
    }
}
