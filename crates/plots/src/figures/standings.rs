//! People, and systems among them, by near F1.

use crowdseg_analysis::questions::people::standings;
use crowdseg_analysis::questions::systems;
use crowdseg_analysis::words::capitalised;
use crowdseg_core::study::screening::Standing;
use crowdseg_core::study::systems::Ranking;

use crate::layouts::ranked::{Entry, Ranked};
use crate::{Frame, Plot};

pub fn people(frame: &Frame, standings: &[Standing]) -> Option<Plot> {
    let entries = standings.iter().filter_map(|one| {
        let remark = capitalised(&standings::reasons(one));
        let stands_out = !one.flags.is_empty();
        Some(Entry { name: &one.name, score: one.score?, chance: one.chance, stands_out, remark })
    });
    let entries: Vec<Entry> = entries.collect();
    let axis = "Near F1 against the others' consensus";
    let ranked = Ranked { name: "people", axis, kinds: ["Annotator", "For a second look"], rule: None };
    (!entries.is_empty()).then(|| ranked.draw(frame, entries))
}

pub fn systems(frame: &Frame, ranking: &Ranking) -> Option<Plot> {
    let entry = |name, score, stands_out| Entry { name, score, chance: None, stands_out, remark: String::new() };
    let systems = ranking.systems.iter().map(|one| entry(one.name.as_str(), one.score, true));
    let people = ranking.people.iter().map(|(name, score)| entry(name.as_str(), *score, false));
    let axis = format!("Near F1 against {}", systems::target(&ranking.against));
    let rule = ranking.systems.first()?.annotators.map(|score| (score, "Mean annotator"));
    let ranked = Ranked { name: "systems", axis: &axis, kinds: ["Annotator", "System"], rule };
    Some(ranked.draw(frame, systems.chain(people).collect()))
}
