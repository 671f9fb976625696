//! Where marks gather more than chance would have them.

use std::collections::BTreeSet;
use std::ops::Range;

use crowdseg_core::study::density::{chance_line, curve, draws, kernel_sd, peaks_above};
use crowdseg_core::{Annotation, Progress};
use crowdseg_formats::{Kind, Table, row};
use serde::{Deserialize, Serialize};

use crate::ascending::has_near;
use crate::columns::{CONVERSATION, Spec, UTTERANCE, columns, in_groups};
use crate::questions::{Reads, Work};
use crate::words::{count, grouped};
use crate::{Analysis, Axis, Method, Settings, Stage};

/// An entry for each conversation. `None` where fewer than two people marked.
pub type Output = Vec<Option<Chance>>;

/// One conversation's line, and what rises above it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chance {
    /// The 95th percentile of the highest peak under uniformly placed marks.
    pub line: f64,
    /// The peaks above it, ascending. There are none where the marks as a whole look like chance, since one conversation
    /// in twenty passes its line by luck.
    pub peaks: Vec<Peak>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Peak {
    pub site: u32,
    /// How high, in people.
    pub density: f64,
}

pub(in crate::questions) const STAGE: Work =
    Work { label: "Placing the marks at random", needs: &[Stage::Consensus], reads: Reads::Votes };

pub(in crate::questions) fn inputs(settings: &Settings) -> impl PartialEq {
    settings.for_study()
}

pub(in crate::questions) fn compute(analysis: &Analysis, progress: Progress) -> Output {
    let options = analysis.settings().for_study();
    let conversations = analysis.conversations();
    let draws = draws(conversations.iter().map(|one| &**one), &options);
    let mut all = Vec::new();
    for conversation in conversations {
        progress(all.len() as f64 / conversations.len() as f64);
        let is_noise = analysis.consensus_on(all.len()).is_some_and(|sites| sites.is_noise);
        all.push(chance_line(conversation, options.kernel, options.seed, draws).map(|line| {
            let curve = curve(conversation, options.kernel);
            let peaks = peaks_above(&curve, line).into_iter().map(|site| Peak { site, density: curve[site as usize] });
            Chance { line, peaks: peaks.filter(|_| !is_noise).collect() }
        }));
    }
    all
}

const DENSITY: Spec = ("density", "Density, in people", Kind::Decimals(2));

const CHANCE: Spec = ("chance", "Chance line", Kind::Decimals(2));

pub fn table(analysis: &Analysis) -> Table {
    let curves = Vec::from_iter(analysis.conversations().iter().map(|one| curve(one, analysis.settings().kernel)));
    let sizes: Vec<usize> = curves.iter().map(Vec::len).collect();
    let analysis = analysis.clone();
    in_groups("density", columns(&[CONVERSATION, UTTERANCE, DENSITY, CHANCE]), sizes, move |index, site| {
        let line = analysis.density().and_then(|all| Some(all[index].as_ref()?.line));
        row![&*analysis.conversations()[index].name, site + 1, curves[index][site], line]
    })
}

/// A row for each peak above the chance line.
pub(crate) fn peaks_table(analysis: &Analysis) -> Table {
    let mut rows = Vec::new();
    let chances = analysis.density().map_or(&[][..], |all| all);
    for (conversation, chance) in analysis.conversations().iter().zip(chances) {
        let Some(Chance { line, peaks }) = chance else { continue };
        rows.extend(peaks.iter().map(|peak| row![&*conversation.name, peak.site + 1, peak.density, *line]));
    }
    Table::new("density_peaks", columns(&[CONVERSATION, UTTERANCE, DENSITY, CHANCE]), rows)
}

/// The standard deviation of the kernel, in words.
pub fn kernel(analysis: &Analysis) -> String {
    let words = analysis.conversations().iter().map(|one| {
        match (analysis.axis_of(one), kernel_sd(one, analysis.settings().kernel)) {
            (axis @ Axis::Time(_), sd) => format!("{} s", axis.length(sd)),
            (axis, 1.0) => axis.span(1),
            (axis, sd) => format!("{sd} {}", axis.units()),
        }
    });
    Vec::from_iter(BTreeSet::from_iter(words)).join(" or ")
}

/// How many peaks of the density are above chance in some conversations, and how many of those the consensus has.
pub fn finding(analysis: &Analysis, conversations: Range<usize>) -> Option<String> {
    let place = match conversations.len() {
        1 => format!("in {}", analysis.title_of(conversations.start)),
        many => format!("in {}", analysis.items(many)),
    };
    let within = if conversations.len() == 1 { "it" } else { "each" };
    let all = analysis.density()?;
    let near = analysis.settings().nearness();
    let mut noisy = 0;
    let mut peaks = 0;
    let mut shared = 0;
    let mut tested = 0;
    for index in conversations {
        let Some(chance) = &all[index] else { continue };
        let conversation = &analysis.conversations()[index];
        let on_grid = |sites: Vec<u32>| {
            near.labels_on_grid(conversation, &Annotation::complete("", conversation.sites(), sites)).marks.clone()
        };
        let boundaries = on_grid(analysis.adjudicated(index, Method::Consensus).unwrap_or_default().into());
        let is_near = |peak: &&Peak| has_near(&boundaries, on_grid(vec![peak.site])[0], near.steps(conversation));
        noisy += usize::from(analysis.consensus_on(index).is_some_and(|sites| sites.is_noise));
        tested += 1;
        peaks += chance.peaks.len();
        shared += chance.peaks.iter().filter(is_near).count();
    }
    let found = format!("The marks {place} pile up higher than chance would allow at {}", count(peaks, "peak"));
    Some(match peaks {
        _ if tested == 0 => {
            format!("The marks {place} cannot be compared with chance: fewer than two people made a mark in {within}.")
        }
        _ if noisy == tested => {
            format!(
                "The marks {place} coincide no more than they might by chance, so no peak of their density is counted."
            )
        }
        0 => format!("The marks {place} pile up nowhere higher than chance would allow."),
        1 if shared == 1 => format!("{found}. The consensus has a boundary near it."),
        1 => format!("{found}. The consensus has no boundary near it."),
        _ => format!("{found}. The consensus has a boundary near {} of them.", grouped(shared as u64)),
    })
}
