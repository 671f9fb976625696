//! Tables that summarise others, against counts by hand and against sums over the tables `sites` and `labels`.

use std::collections::BTreeMap;

use crowdseg_analysis::{Analysis, Method, Settings};
use crowdseg_core::simulate::Simulation;
use crowdseg_formats::{Cell, Kind};

use crate::statistics::{analysis as by_hand, rows};

pub struct Row(pub BTreeMap<String, Cell>);

impl Row {
    pub fn number(&self, column: &str) -> f64 {
        self.0[column].number().unwrap()
    }

    pub fn text(&self, column: &str) -> String {
        self.0[column].display(Kind::Count)
    }

    pub fn place(&self) -> [String; 2] {
        [self.text("conversation"), self.text("utterance")]
    }

    /// For a row of `sites`.
    fn accepts(&self, method: &str) -> bool {
        self.number(method) > 0.5
    }

    fn is_disputed(&self) -> bool {
        ["dcd_hmm", "id_hmm"].iter().any(|hmm| self.accepts(hmm) != self.accepts("majority"))
    }
}

pub fn table(analysis: &Analysis, name: &str) -> Vec<Row> {
    let table = crate::computed(analysis, name);
    let rows: Vec<Row> =
        table.rows().map(|row| Row(table.columns.iter().map(|one| one.name.clone()).zip(row).collect())).collect();
    assert!(!rows.is_empty(), "{name}");
    rows
}

fn simulated() -> Analysis {
    let mut simulation = Simulation::default();
    simulation.conversations = 12;
    simulation.utterances = [100, 120];
    simulation.crowd.iter_mut().for_each(|profile| profile.slip = 0.4);
    Analysis::new(simulation.run(), Settings::default())
}

pub fn count(rows: &[Row], holds: impl Fn(&Row) -> bool) -> f64 {
    rows.iter().filter(|row| holds(row)).count() as f64
}

#[track_caller]
fn assert_close(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() < tolerance, "{found} is not {expected}");
}

#[test]
fn small_tables_equal_counts_by_hand() {
    let analysis = by_hand();
    assert_eq!(rows(&analysis, "corpus", "conversations utterances annotators marks mean_length"), ["2 10 3 10 1.75"]);
    assert_eq!(
        rows(&analysis, "conversations", "conversation utterances marks majority"),
        ["long 7 7 2", "short 3 3 1"]
    );
    assert_eq!(rows(&analysis, "candidates", "utterance marked_by")[..4], ["2 A, B, C", "3 C", "4 B", "5 A, B"]);
    let of_majority = |name, columns: &str| {
        let all = rows(&analysis, name, &format!("method {columns}"));
        Vec::from_iter(all.iter().filter_map(|row| Some(row.strip_prefix("majority ")?.to_owned())))
    };
    let scores = of_majority("annotators_overall", "annotator precision recall f_score");
    assert_eq!(scores, ["A 1.00 1.00 1.00", "B 0.60 1.00 0.75", "C 0.50 0.33 0.40"]);
    assert_eq!(of_majority("ranking", "rank annotator wins losses"), ["1 A 4 0", "2 B 2 2", "3 C 0 4"]);
    // Without A, each of B's and C's marks is at least a tie.
    assert_eq!(of_majority("leave_one_out", "annotator gained lost gained_at")[0], "A 2 0 3 and 4");
    // In the long call, Q's parts are 30 Σ(T − 7/6)² / (6 × 7 − 17), over the sites with T votes.
    assert_eq!(rows(&analysis, "strength", "strength sites q")[..4], ["0 2 3.27", "1 2 0.07", "2 1 0.83", "3 1 4.03"]);
    let scored_once = rows(&analysis, "scores_summary", "segmenter measure conversations mean min max");
    assert!(scored_once.contains(&"annotators recall 1 0.83 0.83 0.83".into()), "{scored_once:?}");
}

#[test]
fn the_methods_are_compared_as_their_columns_of_sites_say() {
    let analysis = simulated();
    let sites = table(&analysis, "sites");
    for row in table(&analysis, "conversations") {
        let is_here = |site: &Row| site.text("conversation") == row.text("conversation");
        for method in Method::ALL.iter().map(|method| method.name()) {
            assert_eq!(row.number(method), count(&sites, |site| is_here(site) && site.accepts(method)));
        }
        assert_eq!(row.number("disputed"), count(&sites, |site| is_here(site) && site.is_disputed()));
    }
    for row in table(&analysis, "differences") {
        let labels = |site: &Row| ["method", "other_method"].map(|side| site.accepts(&row.text(side)));
        for (column, wanted) in [("both", [true, true]), ("only_method", [true, false]), ("only_other", [false, true])]
        {
            assert_eq!(row.number(column), count(&sites, |site| labels(site) == wanted));
        }
    }
    let mut expected = Vec::new();
    for (inner, outer) in [("majority", "id_hmm"), ("id_hmm", "dcd_hmm")] {
        let breaking = sites.iter().filter(|site| site.accepts(inner) && !site.accepts(outer));
        expected.extend(breaking.map(|site| (site.place(), inner.to_owned())));
    }
    let mut found = Vec::from_iter(table(&analysis, "exceptions").iter().map(|row| (row.place(), row.text("method"))));
    found.sort();
    expected.sort();
    assert_eq!(found, expected);
}

#[test]
fn a_correlation_is_pearsons_of_the_overall_scores() {
    let analysis = simulated();
    let scores = table(&analysis, "annotators_overall");
    let centred = |method: String| {
        let each =
            Vec::from_iter(scores.iter().filter(|row| row.text("method") == method).map(|row| row.number("f_score")));
        let mean = each.iter().sum::<f64>() / each.len() as f64;
        Vec::from_iter(each.iter().map(|score| score - mean))
    };
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let mut overall = table(&analysis, "correlations");
    overall.retain(|row| row.0["conversation"] == Cell::Empty);
    assert_eq!(overall.len(), Method::ALL.len() * (Method::ALL.len() - 1) / 2);
    for row in overall {
        let [a, b] = ["method", "other_method"].map(|side| centred(row.text(side)));
        assert_close(row.number("r"), dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt(), 1e-9);
    }
}

#[test]
fn a_learnt_rate_is_the_share_of_expected_boundaries_that_were_marked() {
    let analysis = simulated();
    let sites: BTreeMap<_, _> = table(&analysis, "sites").into_iter().map(|site| (site.place(), site)).collect();
    let labels = table(&analysis, "labels");
    for rate in table(&analysis, "rates").iter().filter(|rate| rate.text("previous") == "any").take(8) {
        let own =
            labels.iter().filter(|row| ["conversation", "annotator"].iter().all(|key| row.0[*key] == rate.0[*key]));
        let mut marked = [0.01; 2];
        let mut seen = [0.02; 2];
        for (label, site) in own.filter_map(|label| Some((label, sites.get(&label.place())?))) {
            let posterior = site.number(&rate.text("method"));
            for (state, weight) in [1.0 - posterior, posterior].into_iter().enumerate() {
                marked[state] += weight * label.number("label");
                seen[state] += weight;
            }
        }
        assert_close(rate.number("false_alarm"), marked[0] / seen[0], 1e-4);
        assert_close(rate.number("hit"), marked[1] / seen[1], 1e-4);
    }
}

#[test]
fn simulations_are_summarised_truly() {
    let analysis = simulated();
    let gaps = Vec::from_iter(table(&analysis, "splits").iter().map(|split| split.number("max_gap")));
    let summary = &table(&analysis, "splits_summary")[0];
    let mean = gaps.iter().sum::<f64>() / 50.0;
    assert_close(summary.number("mean"), mean, 1e-12);
    assert_close(summary.number("sd").powi(2), gaps.iter().map(|gap| (gap - mean).powi(2)).sum::<f64>() / 49.0, 1e-12);
    assert_eq!(summary.number("max"), gaps.into_iter().fold(0.0, f64::max));

    let levels = table(&analysis, "vote_levels");
    for row in table(&analysis, "vote_thresholds") {
        let is_beyond_chance =
            |level: &&Row| level.0["conversation"] == row.0["conversation"] && level.number("p") <= 0.01;
        assert_eq!(row.number("threshold"), levels.iter().find(is_beyond_chance).unwrap().number("votes"));
    }

    // Three annotators, twice: a shuffle repeats its order, and so has DC 1, one time in six.
    let mut bins = table(&by_hand(), "consistency_nulls");
    bins.retain(|bin| ["method", "null", "statistic"].map(|key| bin.text(key)) == ["majority", "shuffle", "dc"]);
    assert_eq!(bins.iter().map(|bin| bin.number("draws")).sum::<f64>(), 9999.0);
    let top = bins.iter().rfind(|bin| bin.number("draws") > 0.0).unwrap();
    assert!(top.number("to") >= 1.0);
    assert_close(top.number("draws") / 9999.0, 1.0 / 6.0, 0.02);
}

#[test]
fn the_queue_has_the_doubtful_places_nearest_to_even_odds_first() {
    let analysis = simulated();
    let mut expected = table(&analysis, "sites");
    expected.retain(|site| site.0["repeat"].number().is_some_and(|repeat| (0.1..=0.9).contains(&repeat)));
    expected.sort_by_key(|site| (site.number("repeat") - 0.5).abs().to_bits());
    assert_eq!(
        Vec::from_iter(table(&analysis, "queue").iter().map(Row::place)),
        Vec::from_iter(expected.iter().map(Row::place))
    );
}
