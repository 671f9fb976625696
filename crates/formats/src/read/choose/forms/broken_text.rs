//! A row of text per segment, with everyone's rows holding the same words.

use super::prelude::*;
use crate::read::choose::rebroken;

pub(crate) fn propose(survey: &Survey) -> Vec<Candidate> {
    let mut draft = Draft::of(survey);
    if !draft.has(Role::Text) {
        let prose = [draft.columns(&[Role::Label]), draft.open.clone()].concat();
        let text = prose.into_iter().take(60).find(|&column| survey.is_speech(column));
        text.into_iter().for_each(|column| draft.give(column, Role::Text));
    }
    let has_labels = draft.column(Role::Label).is_some_and(|label| survey.profile(label).is_like_labels())
        || !draft.open_labels().is_empty();
    let is_plausible = draft.has(Role::Annotator)
        && draft.has(Role::Text)
        && !has_labels
        && !draft.has_any(&[Role::First, Role::Last, Role::Start]);
    let support = (is_plausible && is_broken_differently(&draft)).then_some(Support::Certain);
    draft.offer(Form::BrokenText, support)
}

/// Whether the first conversation's annotators give the same words, and not all in the same rows.
fn is_broken_differently(draft: &Draft) -> bool {
    let sheet = draft.survey.sheet.cast(&draft.roles);
    let groups = layout::groups(&sheet, &mut ParsedFile::default()).unwrap_or_default();
    let texts = groups.first().map_or(Vec::new(), |group| texts(&sheet, group));
    let letters = |pieces: &Vec<String>| words::letters(pieces).collect::<String>();
    texts.windows(2).all(|pair| letters(&pair[0]) == letters(&pair[1]))
        && texts.windows(2).any(|pair| pair[0] != pair[1])
}

fn texts(sheet: &Sheet, group: &layout::Group) -> Vec<Vec<String>> {
    let pieces =
        |rows: &[u32]| rows.iter().map(|&row| sheet.text_or_empty(row, sheet.column(Role::Text)).into()).collect();
    group.annotators.iter().map(|(_, rows)| pieces(rows)).collect()
}

pub(crate) fn apply(sheet: &Sheet, parsed: &mut ParsedFile) -> Result<(), Refusal> {
    needs(sheet, &[Role::Text], "text")?;
    for group in layout::groups(sheet, parsed)? {
        let texts = texts(sheet, &group);
        if let Some(odd) = texts.iter().position(|pieces| !words::letters(pieces).eq(words::letters(&texts[0]))) {
            let (name, rows) = &group.annotators[odd];
            let found = format!("the words of {} are not those of {}", quoted(name), quoted(&group.annotators[0].0));
            return Err(Refusal::new(found, "Give everyone the same text.").at_row(sheet.line(rows[0])));
        }
        let cut = rebroken::Cut::of(&texts, parsed)?;
        let track = |((name, _), labels): (&(String, _), Labels)| Track::new(name, labels);
        let tracks = group.annotators.iter().zip(cut.labels).map(track).collect();
        let length = Length::Exactly(cut.transcript.len() as u32);
        parsed.add(Part { tracks, length, transcript: cut.transcript, ..group.part() })?;
    }
    Ok(())
}
