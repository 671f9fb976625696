//! The annotators' dominance matrix and best order under each method.

use std::collections::HashMap;

use crowdseg_core::Progress;
use crowdseg_core::consistency::{Ranking, Tournament};
use crowdseg_formats::{Kind, Table, row};

use crate::columns::{ANNOTATOR, METHOD, Spec, columns, in_groups};
use crate::questions::{Reads, Work};
use crate::{Analysis, Method, Settings, Stage};

/// A ranking for each method, in the order of [`Method::ALL`].
pub type Output = Vec<Ranking>;

/// The annotators ranked by their F-scores against one method.
pub struct Ranked<'a> {
    pub method: Method,
    /// Best first.
    pub names: Vec<&'a str>,
    /// The matrix in that order, and its measures.
    pub ranking: &'a Ranking,
}

impl Ranked<'_> {
    /// The first of each group of annotators who are linked by decided comparisons, directly or through others.
    pub(crate) fn leaders(&self) -> Vec<&str> {
        let mut unreached: Vec<usize> = (0..self.names.len()).collect();
        let mut leaders = Vec::new();
        while !unreached.is_empty() {
            let mut reached = vec![unreached.remove(0)];
            leaders.push(self.names[reached[0]]);
            while let Some(one) = reached.pop() {
                let has_met = |other: &mut usize| self.ranking.wins(one, *other) + self.ranking.wins(*other, one) > 0;
                reached.extend(unreached.extract_if(.., has_met));
            }
        }
        leaders
    }
}

pub(in crate::questions) const STAGE: Work =
    Work { label: "Ranking the annotators", needs: &[Stage::Consensus], reads: Reads::Votes };

pub(in crate::questions) fn inputs(settings: &Settings) -> impl PartialEq {
    settings.for_labelling()
}

pub(in crate::questions) fn compute(analysis: &Analysis, progress: Progress) -> Output {
    let everyone = analysis.corpus().annotators();
    let rank = |&method: &Method| {
        progress(method as usize as f64 / Method::ALL.len() as f64);
        tournament(analysis, &everyone, method).ranking()
    };
    Method::ALL.iter().map(rank).collect()
}

/// The defined F-scores against a method, with annotators numbered as in `everyone`.
pub(super) fn tournament(analysis: &Analysis, everyone: &[&str], method: Method) -> Tournament {
    let numbers: HashMap<&str, u32> = everyone.iter().copied().zip(0..).collect();
    let round = |index: usize| {
        let scored = analysis.conversations()[index].annotations.iter().zip(analysis.scores(index, method)?);
        Some(scored.filter_map(|(who, score)| Some((numbers[who.annotator.as_str()], score.f_score()?))).collect())
    };
    Tournament::new((0..analysis.conversations().len()).filter_map(round).collect())
}

impl Analysis {
    /// The ranking under one method, if it is in.
    pub fn ranked(&self, method: Method) -> Option<Ranked<'_>> {
        let ranking = self.rankings()?.get(method as usize)?;
        let names = ranking.order.iter().map(|&who| self.roster().name_at(who as usize)).collect();
        Some(Ranked { method, names, ranking })
    }
}

const RANK: Spec = ("rank", "Rank", Kind::Count);

pub(super) fn under_each_method(analysis: &Analysis) -> Vec<Ranked<'_>> {
    Method::ALL.iter().filter_map(|&method| analysis.ranked(method)).collect()
}

/// Each method's best order, with each annotator's wins and losses.
pub fn ranking(analysis: &Analysis) -> Table {
    let all = under_each_method(analysis);
    let rows = all.iter().flat_map(|Ranked { method, names, ranking }| {
        names.iter().enumerate().map(move |(rank, name)| {
            let wins: u32 = (0..names.len()).map(|other| ranking.wins(rank, other)).sum();
            let losses: u32 = (0..names.len()).map(|other| ranking.wins(other, rank)).sum();
            row![method.name(), rank + 1, *name, wins, losses]
        })
    });
    let header = [METHOD, RANK, ANNOTATOR, ("wins", "Wins", Kind::Count), ("losses", "Losses", Kind::Count)];
    Table::new("ranking", columns(&header), rows.collect())
}

/// The matrices: for each method, a row for each pair with a decided comparison, the higher rank first.
pub fn dominance(analysis: &Analysis) -> Table {
    let met = |Ranked { names, ranking, .. }: &Ranked| -> Vec<(u16, u16)> {
        let pairs = (0..names.len()).flat_map(|upper| (upper + 1..names.len()).map(move |lower| (upper, lower)));
        pairs.filter(|&(a, b)| ranking.wins(a, b) + ranking.wins(b, a) > 0).map(|(a, b)| (a as u16, b as u16)).collect()
    };
    let shared = analysis.clone();
    let pairs = Vec::from_iter(under_each_method(analysis).iter().map(met));
    let rankings = analysis.rankings().cloned().unwrap_or_default();
    let header = columns(&[
        METHOD,
        ANNOTATOR,
        ("other", "Ranked above", Kind::Text),
        ("wins", "Wins", Kind::Count),
        ("losses", "Losses", Kind::Count),
        ("inconsistent", "Inconsistent", Kind::YesNo),
    ]);
    in_groups("dominance", header, pairs.iter().map(Vec::len).collect::<Vec<_>>(), move |group, row| {
        let ranking = &rankings[group];
        let name = |rank: usize| shared.roster().name_at(ranking.order[rank] as usize);
        let upper = usize::from(pairs[group][row].0);
        let lower = usize::from(pairs[group][row].1);
        let wins = ranking.wins(upper, lower);
        let losses = ranking.wins(lower, upper);
        row![Method::ALL[group].name(), name(upper), name(lower), wins, losses, losses > wins]
    })
}
