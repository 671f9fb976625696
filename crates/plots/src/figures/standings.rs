//! People, and systems among them, by near F1.

use crowdseg_analysis::Analysis;
use crowdseg_analysis::questions::people::standings;
use crowdseg_analysis::questions::systems;
use crowdseg_analysis::words::capitalised;
use crowdseg_core::study::screening::Standing;
use crowdseg_core::study::systems::{Ranking, Score};

use crate::layouts::ranked::{Entry, Ranked};
use crate::{Frame, Plot};

pub fn people(frame: &Frame, analysis: &Analysis, standings: &[Standing]) -> Option<Plot> {
    let entries = standings.iter().filter_map(|one| {
        let remark = capitalised(&standings::reasons(one));
        let stands_out = !one.flags.is_empty();
        Some(Entry {
            name: one.name.clone(),
            near_f1: one.score?,
            score: one.score?,
            chance: one.chance,
            stands_out,
            remark,
        })
    });
    let entries: Vec<Entry> = entries.collect();
    let axis = &analysis.reword("Score: near F1, against the others");
    let ranked =
        Ranked { name: "people", axis, kinds: ["Annotator", "For a second look"], rule: None, is_above_chance: false };
    (!entries.is_empty()).then(|| ranked.draw(frame, entries))
}

/// The part above chance, which verdicts go by: marking often buys near F1.
pub fn systems(frame: &Frame, ranking: &Ranking) -> Option<Plot> {
    let entry = |name, score: &Score, stands_out| {
        let remark = format!("F1 {:.2}, and {:.2} by chance", score.near_f1.value, score.chance);
        Some(Entry {
            name,
            near_f1: score.near_f1,
            score: score.above_chance?,
            chance: Some(score.chance),
            stands_out,
            remark,
        })
    };
    let systems = ranking.systems.iter().filter_map(|one| {
        let share = (one.conversations < ranking.conversations)
            .then(|| format!(" ({} of {})", one.conversations, ranking.conversations));
        entry(one.name.clone() + &share.unwrap_or_default(), &one.score, true)
    });
    let people = ranking.people.iter().filter_map(|(name, score)| entry(name.clone(), score, false));
    let axis = format!("Agreement beyond chance, with {}", systems::target(&ranking.against));
    let rule = ranking.annotators.above_chance().map(|score| (score, "Mean annotator"));
    let ranked = Ranked { name: "systems", axis: &axis, kinds: ["Annotator", "System"], rule, is_above_chance: true };
    (!ranking.systems.is_empty()).then(|| ranked.draw(frame, systems.chain(people).collect()))
}
