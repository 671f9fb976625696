//! Whether the annotators' ranking is more consistent than chance: the 2015 paper's Table 5.

use crowdseg_core::Progress;
use crowdseg_core::consistency::{Null, NullTest};
use crowdseg_formats::{Cell, Kind, Table, row};

use super::rankings::{Ranked, tournament, under_each_method};
use crate::columns::{METHOD, columns};
use crate::questions::share::Share;
use crate::questions::{Reads, Work};
use crate::words::{count, list};
use crate::{Analysis, Method, Settings, Stage};

/// The test of each method against each null, where it is defined.
pub type Output = Vec<(Method, Null, NullTest)>;

/// Both nulls, the one to trust first.
pub const NULLS: [Null; 2] = [Null::Shuffle, Null::Coin];

/// With more annotators than this, the app waits to be asked before it simulates.
pub const MOST_UNASKED: usize = 50;

pub(in crate::questions) const STAGE: Work =
    Work { label: "Simulating equally good annotators", needs: &[Stage::Consensus], reads: Reads::Votes };

pub(in crate::questions) fn inputs(settings: &Settings) -> impl PartialEq {
    (settings.for_labelling(), settings.seed, settings.draws)
}

pub(in crate::questions) fn compute(analysis: &Analysis, progress: Progress) -> Output {
    compute_share(analysis, Share::WHOLE, progress)
}

pub(in crate::questions) fn joined(mut ours: Output, theirs: Output) -> Output {
    ours.extend(theirs);
    ours.sort_by_key(|&(method, null, _)| (method, null != NULLS[0]));
    ours
}

/// Some of the tests.
pub(in crate::questions) fn compute_share(analysis: &Analysis, share: Share, progress: Progress) -> Output {
    let settings = analysis.settings();
    let everyone = analysis.corpus().annotators();
    let tournaments: Vec<_> = Method::ALL.iter().map(|&method| tournament(analysis, &everyone, method)).collect();
    // One number of draws for all, so that the methods' p-values have the same floor.
    let affordable = || tournaments.iter().map(|tournament| tournament.affordable_draws()).min();
    let draws = settings.draws.or_else(affordable).unwrap_or_default();
    let jobs = share.of(Method::ALL.iter().flat_map(|&method| NULLS.map(|null| (method, null))));
    let mut tests = Output::new();
    for (job, &(method, null)) in jobs.iter().enumerate() {
        let progress = &mut |done| progress((job as f64 + done) / jobs.len() as f64);
        let tournament = &tournaments[method as usize];
        // Methods often have the same boundaries, and so the same test.
        let same = tests.iter().find(|done| done.1 == null && tournaments[done.0 as usize] == *tournament);
        let test = same.map(|done| done.2.clone()).or_else(|| tournament.test(null, draws, settings.seed, progress));
        tests.extend(test.map(|test| (method, null, test)));
    }
    tests
}

impl Analysis {
    /// One test of consistency, if it is in and defined.
    pub fn null_test(&self, method: Method, null: Null) -> Option<&NullTest> {
        self.consistency()?.iter().find(|test| (test.0, test.1) == (method, null)).map(|test| &test.2)
    }
}

/// A row per method. The p-values are empty until their simulation is in.
pub fn table(analysis: &Analysis) -> Table {
    let header = columns(&[
        METHOD,
        ("i", "I", Kind::Count),
        ("si", "SI", Kind::Count),
        ("dc", "DC", Kind::Decimals(3)),
        ("isi_p_shuffle", "I&SI p, shuffle", Kind::P),
        ("dc_p_shuffle", "DC p, shuffle", Kind::P),
        ("isi_p_coin", "I&SI p, coin", Kind::P),
        ("dc_p_coin", "DC p, coin", Kind::P),
        ("annotators", "Annotators", Kind::Count),
        ("exact", "Exact order", Kind::YesNo),
        ("draws", "Draws", Kind::Count),
    ]);
    let row = |Ranked { method, names, ranking }: &Ranked| {
        let (i, si) = (!names.is_empty()).then_some((ranking.inconsistencies, ranking.strength)).unzip();
        let mut row = row![method.name(), i, si, ranking.dc];
        for null in NULLS {
            let (isi, dc) = analysis.null_test(*method, null).map(|test| (test.isi_p, test.dc_p)).unzip();
            row.extend(row![isi, dc]);
        }
        row.extend(row![names.len(), ranking.exact, analysis.null_test(*method, Null::Shuffle).map(|test| test.draws)]);
        row
    };
    Table::new("consistency", header, under_each_method(analysis).iter().map(row).collect())
}

/// The simulated distributions of I and DC, a row per bin.
pub fn nulls(analysis: &Analysis) -> Table {
    let mut rows: Vec<Vec<Cell>> = Vec::new();
    for (method, null, test) in analysis.consistency().map_or(&[][..], |tests| tests) {
        for (statistic, histogram) in [("i", &test.inconsistencies), ("dc", &test.dc)] {
            rows.extend(
                histogram.bins().map(|(from, to, draws)| row![method.name(), null.name(), statistic, from, to, draws]),
            );
        }
    }
    let header = columns(&[
        METHOD,
        ("null", "Null", Kind::Text),
        ("statistic", "Statistic", Kind::Text),
        ("from", "From", Kind::Decimals(3)),
        ("to", "To", Kind::Decimals(3)),
        ("draws", "Draws", Kind::Count),
    ]);
    Table::new("consistency_nulls", header, rows)
}

/// Whether the annotators keep their order, from the shuffle test once it is in.
pub fn finding(ranked: &Ranked, shuffle: Option<&NullTest>) -> String {
    let (Some(dc), Some(first)) = (ranked.ranking.dc, ranked.names.first()) else {
        return "Nobody can be ranked: no two annotators differ in F-score on the same material.".into();
    };
    let against = match ranked.ranking.inconsistencies {
        0 => "no pair".into(),
        pairs => count(pairs, "pair"),
    };
    let order = match &ranked.leaders()[..] {
        [_] => format!(
            "The ranking that fits best starts with {first}, and has {against} of annotators the wrong way round."
        ),
        leaders => format!(
            "The annotators fall into {} that no comparison links, so the order means something only within each. They \
             start with {}, and have {against} the wrong way round.",
            count(leaders.len(), "group"),
            list(leaders, 4)
        ),
    };
    let Some(&NullTest { dc_p, isi_p, .. }) = shuffle else { return order };
    let verdict = match (dc_p <= 0.05, isi_p <= 0.05) {
        (true, _) => "Some annotators do consistently better than others".into(),
        // Where most pairs meet only once, DC is near 1 whatever happens, and only the order can tell.
        (false, true) => {
            format!("The order holds better than chance (I&SI, p = {isi_p:.4}), though pairs are no more one-sided")
        }
        (false, false) => "Equally good annotators could differ this much by chance".into(),
    };
    format!("{verdict} (DC {dc:.2}, p = {dc_p:.4}). {order}")
}
