//! From the grid, on which a timed conversation's consensus is found, back to the sites of its bins.

use std::ops::Range;

use super::series::Sums;
use super::{Boundary, Candidate, Explanation, Ground, MOST_IN_SMALL_CROWD, Sites};
use crate::{Annotation, Conversation, Timeline};

pub(super) struct Bins<'a> {
    bins: Timeline,
    grid: Timeline,
    known: &'a Annotation,
    voters: &'a [Annotation],
}

impl<'a> Bins<'a> {
    /// `None` where the conversation is on its grid as it is.
    pub(super) fn of(conversation: &'a Conversation, on_grid: &Conversation) -> Option<Self> {
        let (bins, grid) = conversation.timeline.zip(on_grid.timeline).filter(|(bins, grid)| bins != grid)?;
        Some(Self { bins, grid, known: &conversation.known, voters: &conversation.annotations })
    }

    fn site_of(&self, step: u32) -> u32 {
        self.bins.site(self.grid.seconds(step))
    }

    /// When a boundary at a step is. Bins narrower than the grid ask for more exact times, and in a small crowd, whose
    /// answer becomes a gold standard, that is the mean of the marks in the step.
    fn seconds_of(&self, step: u32) -> f64 {
        let mut times = Vec::new();
        if self.bins.bin_seconds < self.grid.bin_seconds && self.voters.len() <= MOST_IN_SMALL_CROWD {
            for own in self.voters.iter().map(|voter| &voter.times) {
                let first = own.get(own.partition_point(|mark| self.grid.site(mark.seconds) < step));
                times.extend(first.map(|mark| mark.seconds).filter(|&seconds| self.grid.site(seconds) == step));
            }
        }
        if times.is_empty() {
            self.grid.seconds(step)
        } else {
            Timeline::tidy(times.iter().sum::<f64>() / times.len() as f64)
        }
    }

    fn step_of(&self, site: u32) -> u32 {
        self.grid.site(self.bins.seconds(site))
    }

    pub(super) fn sites(&self, on_grid: &Sites) -> Sites {
        let mut boundaries = self.boundaries(on_grid);
        let listed = boundaries.len();
        boundaries.sort_by(|a, b| a.site.cmp(&b.site).then(b.repeat.total_cmp(&a.repeat)));
        boundaries.dedup_by_key(|one| one.site);
        for later in 1..boundaries.len() {
            boundaries[later - 1].to = boundaries[later - 1].to.min(boundaries[later].site - 1);
            boundaries[later].from = boundaries[later].from.max(boundaries[later - 1].to + 1);
        }

        let runners_up = on_grid.candidates.iter().filter(|one| !one.is_boundary);
        let mut candidates = Vec::from_iter(runners_up.map(|one| Candidate { site: self.site_of(one.site), ..*one }));
        candidates.retain(|one| self.known.label(one.site).is_none());
        candidates.sort_by(|a, b| b.repeat.total_cmp(&a.repeat));
        candidates.splice(
            0..0,
            boundaries.iter().map(|one| Candidate { site: one.site, is_boundary: true, repeat: one.repeat }),
        );
        candidates.sort_by_key(|one| one.site);
        candidates.dedup_by_key(|one| one.site);

        let sites = 0..self.bins.bins() - 1;
        let mut repeat = Vec::from_iter(sites.map(|site| on_grid.repeat[self.step_of(site) as usize]));
        candidates.iter().for_each(|one| repeat[one.site as usize] = one.repeat);
        Sites {
            crowded_out: (listed - boundaries.len()) as u32,
            boundaries,
            candidates,
            repeat,
            mark: self.spread(&on_grid.mark),
            graded: self.spread(&on_grid.graded),
            graded_boundary: self.spread(&on_grid.graded_boundary),
            ..*on_grid
        }
    }

    /// Each boundary at its nearest site. A known one is at the very site that was given.
    fn boundaries(&self, on_grid: &Sites) -> Vec<Boundary> {
        let placed = |one: &Boundary, site: u32| Boundary {
            site,
            from: self.site_of(one.from).min(site),
            to: self.site_of(one.to).max(site),
            ..*one
        };
        let mut boundaries = Vec::new();
        for &site in &self.known.marks {
            let found = on_grid.boundary_at(self.step_of(site));
            boundaries
                .extend(found.map(|one| Boundary { seconds: Some(self.bins.seconds(site)), ..placed(one, site) }));
        }
        let known_steps = Vec::from_iter(self.known.marks.iter().map(|&site| self.step_of(site)));
        for one in on_grid.boundaries.iter().filter(|one| known_steps.binary_search(&one.site).is_err()) {
            let seconds = self.seconds_of(one.site);
            let site = self.bins.site(seconds);
            boundaries.extend(
                self.known.label(site).is_none().then(|| Boundary { seconds: Some(seconds), ..placed(one, site) }),
            );
        }
        boundaries
    }

    /// Chances by step as chances by site: each site gets those of the time that is nearest to it.
    fn spread(&self, chances: &[f64]) -> Vec<f64> {
        let sums = Sums::new(chances.iter().copied());
        let up_to = |seconds: f64| {
            let steps = (seconds / self.grid.bin_seconds - 0.5).clamp(0.0, chances.len() as f64);
            let whole = steps as usize;
            sums.over(0..whole) + steps.fract() * chances.get(whole).unwrap_or(&0.0)
        };
        let edge = |site: u32| up_to((f64::from(site) + 0.5) * self.bins.bin_seconds);
        (0..self.bins.bins() - 1).map(|site| (edge(site + 1) - edge(site)).clamp(0.0, 1.0)).collect()
    }

    /// Each site gets the explanation of its boundary, or else of its nearest step.
    pub(super) fn explanations(
        &self,
        on_grid: &Sites,
        sites: Range<u32>,
        explain: impl Fn(u32) -> Explanation,
    ) -> Vec<Explanation> {
        let in_bins = self.sites(on_grid);
        let of_site = |site: u32| {
            let boundary = in_bins.boundary_at(site);
            let step =
                boundary.and_then(|one| one.seconds).map_or(self.step_of(site), |seconds| self.grid.site(seconds));
            let at_step = explain(step);
            let nearest = in_bins.boundaries.iter().map(|one| one.site).min_by_key(|other| other.abs_diff(site));
            let is_outdone =
                matches!(at_step.ground, Ground::Claimed { .. }) || (at_step.ground.accepts() && boundary.is_none());
            let ground = match (self.known.label(site), nearest) {
                (Some(accepted), _) => Ground::Known { accepted },
                (None, Some(by)) if is_outdone => Ground::Claimed { by },
                _ => at_step.ground,
            };
            Explanation { site, ground, ..at_step }
        };
        sites.map(of_site).collect()
    }
}
