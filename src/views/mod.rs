//! What the page shows: a file per view or widget. The numbers come from `crowdseg_analysis`, the pictures from
//! `crowdseg_plots`.

mod about;
mod agreement;
mod annotators;
mod answer;
mod audit;
mod changes;
mod claims;
mod collect;
mod consistency;
mod conversation;
mod cues;
mod density;
mod export;
mod files;
mod four_figures;
mod glossary;
mod groups;
mod habits;
mod intervals;
mod keeping;
mod learn;
mod methods;
mod models;
mod overview;
mod people;
mod references;
mod settings;
mod shell;
mod sidebar;
mod status;
mod systems;
mod timing;
mod welcome;
mod widgets;

pub use shell::App;
