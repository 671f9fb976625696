//! What the page shows: a file per view or widget. The numbers come from `crowdseg_analysis`, the pictures from `plots`.

mod annotators;
mod conversation;
mod intervals;
mod overview;
mod settings;
mod shell;
mod sidebar;
mod status;
mod welcome;
mod widgets;

pub use shell::App;
