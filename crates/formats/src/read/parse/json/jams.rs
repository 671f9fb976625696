//! JAMS, the JSON format for annotations of music. Its segments become the rows of a table.

use std::collections::BTreeMap;

use super::tree::Json;
use crate::read::grid::Grid;
use crate::read::parsed::ParsedFile;
use crate::read::value;
use crate::report::{listed, quoted};
use crate::{FileChoices, Note, Reading, Refusal, Role};

const NAMESPACE: &str = "namespace";

/// The levels that are taken first, the coarsest before the others.
const PREFERRED: [&str; 4] = ["segment_salami_upper", "segment_open", "segment_tut", "multi_segment level 0"];

pub(crate) fn is_jams(json: &Json) -> bool {
    json.get("annotations").items().first().is_some_and(|first| first.get(NAMESPACE).text().is_some())
}

/// Each observation's time, duration and value, whether they are listed one by one or in an array each.
fn observations(data: &Json) -> Vec<[&Json; 3]> {
    let keys = ["time", "duration", "value"];
    let [times, durations, values] = keys.map(|key| data.get(key).items());
    let dense = times.iter().zip(durations).zip(values).map(|((time, duration), value)| [time, duration, value]);
    data.items().iter().map(|one| keys.map(|key| one.get(key))).chain(dense).collect()
}

pub(crate) fn grid(json: &Json, parsed: &mut ParsedFile) -> Result<Grid, Refusal> {
    let mut grid = Grid::default();
    grid.keys = ["annotator", NAMESPACE, "start time", "end time", "description"].map(String::from).into();
    let mut passes = BTreeMap::new();
    let mut levels = Vec::<String>::new();
    let mut others = Vec::new();
    let mut has_names = false;
    for annotation in json.get("annotations").items() {
        let namespace = annotation.get(NAMESPACE).text().unwrap_or_default();
        if !namespace.contains("segment") {
            others.extend((!others.contains(&namespace)).then_some(namespace));
            continue;
        }
        let person = annotation.get("annotation_metadata").get("annotator");
        let name = [person.get("name"), person.get("id"), person]
            .into_iter()
            .find_map(Json::text)
            .filter(|name| !name.is_empty());
        let pass: &mut usize = passes.entry((namespace, name)).or_default();
        *pass += 1;
        has_names |= name.is_some() || *pass > 1;
        let name = match name {
            Some(name) if *pass == 1 => name.to_owned(),
            _ => format!("{} ({pass})", name.unwrap_or("annotator")),
        };
        for [time, duration, value] in observations(annotation.get("data")) {
            let seconds = |json: &Json| json.text().and_then(value::number);
            let odd = || {
                Refusal::new("an observation has no time and duration", "Save the file again with the jams library.")
            };
            let (start, lasts) = seconds(time).zip(seconds(duration)).ok_or_else(odd)?;
            let level =
                value.get("level").text().map_or(namespace.into(), |level| format!("{namespace} level {level}"));
            let label = value.text().or(value.get("label").text()).unwrap_or_default();
            let end = crowdseg_core::Timeline::tidy(start + lasts);
            grid.push_row(grid.len() as u32 + 1, [&*name, &level, &start.to_string(), &end.to_string(), label])?;
            if !levels.contains(&level) && levels.len() < 100 {
                levels.push(level);
            }
        }
    }
    if levels.is_empty() {
        return Err(Refusal::new(
            "this JAMS file has no segments",
            "Give one with annotations in a segment namespace.",
        ));
    } else if !others.is_empty() {
        parsed.note(Note::new(format!(
            "there are no segments in {}, which crowdseg therefore left out",
            listed(NAMESPACE, &others)
        )));
    }
    if !has_names {
        parsed.choices.roles.entry("annotator".into()).or_insert(Role::Ignored);
    }
    keep_one_level(levels, parsed);
    Ok(grid)
}

/// One person's levels must not merge. Unless the user says otherwise the coarsest is read, and the others are offered.
fn keep_one_level(mut levels: Vec<String>, parsed: &mut ParsedFile) {
    if levels.len() < 2 || parsed.choices.keep.contains_key(NAMESPACE) || parsed.choices.role(NAMESPACE).is_some() {
        return;
    }
    levels.sort_by_key(|level| PREFERRED.iter().position(|known| known == level).unwrap_or(PREFERRED.len()));
    let only = |level: &String| FileChoices {
        keep: [(NAMESPACE.into(), [level.clone()].into())].into(),
        ..FileChoices::default()
    };
    let reading = |sentence: String, choices: FileChoices| Reading { sentence, choices, ..Reading::default() };
    let all = FileChoices { roles: [(NAMESPACE.into(), Role::Condition)].into(), ..FileChoices::default() };
    parsed.report.readings.push(reading("Each level is read as a separate item.".into(), all));
    let others =
        levels[1..].iter().take(2).map(|level| reading(format!("Only the level {}.", quoted(level)), only(level)));
    parsed.report.readings.extend(others);
    parsed.choices.overlay(&only(&levels[0]));
}
