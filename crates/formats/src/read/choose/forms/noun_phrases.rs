//! Passonneau & Litman's coding: a row per referential noun phrase.

use crowdseg_core::NounPhrase;
use hashbrown::HashMap;

use super::prelude::*;

pub(crate) fn propose(survey: &Survey) -> Vec<Candidate> {
    let mut draft = Draft::of(survey);
    for role in [Role::Clause, Role::NounPhrase, Role::Referent, Role::Related, Role::Pronoun] {
        let named =
            draft.open.iter().copied().find(|&column| survey.hint(column).is_some_and(|hint| hint.role == role));
        named.filter(|_| !draft.has(role)).into_iter().for_each(|column| draft.give(column, role));
    }
    let fits = draft.has(Role::Referent) && (draft.has(Role::Clause) || draft.has(Role::NounPhrase));
    draft.offer(Form::NounPhrases, fits.then_some(Support::Certain))
}

pub(crate) fn apply(sheet: &Sheet, parsed: &mut ParsedFile) -> Result<(), Refusal> {
    needs(sheet, POSITIONS, "unit numbers")?;
    needs(sheet, &[Role::Clause], "clauses")?;
    needs(sheet, &[Role::Referent], "referents")?;
    let numbering = Numbering::of(sheet, parsed)?;
    let roles = [Role::Clause, Role::NounPhrase, Role::Referent, Role::Related, Role::Pronoun];
    let [clause, text, referent, related, pronoun] = roles.map(|role| sheet.column(role));
    parsed.tally.add_entries(sheet.len())?;
    let name = |row: u32, column: Option<usize>| {
        let value = column.map(|column| sheet.value(row, column)).filter(|value| !value.is_absent());
        value
            .map(|value| {
                value.whole().map_or_else(|| sheet.text_or_empty(row, column).into(), |number| number.to_string())
            })
            .unwrap_or_default()
    };
    for group in layout::groups(sheet, parsed)? {
        let names = numbering.names(sheet, &group, parsed)?;
        let mut noun_phrases = Vec::new();
        for (position, row) in group
            .annotators
            .iter()
            .map(|(_, rows)| numbering.place(sheet, &names, rows))
            .collect::<Result<Vec<_>, _>>()?
            .concat()
        {
            let mut phrase = NounPhrase::default();
            phrase.clause = name(row, clause);
            phrase.utterance = position;
            phrase.referent = name(row, referent);
            if phrase.clause.is_empty() {
                return Err(
                    Refusal::new("no clause is named", "Fill in the clause of every row.").at_row(sheet.line(row))
                );
            }
            phrase.text = sheet.text_or_empty(row, text.or(sheet.column(Role::Text))).into();
            let related: String = name(row, related);
            let separators: &[char] =
                if related.contains(char::is_alphabetic) { &[',', ';', '|'] } else { &[',', ';', '|', ' '] };
            phrase.related = related
                .split(separators)
                .map(str::trim)
                .filter(|item| !item.is_empty())
                .take(1000)
                .map(String::from)
                .collect();
            phrase.pronoun = pronoun.and_then(|column| sheet.value(row, column).label());
            noun_phrases.push(phrase);
        }
        // Clauses by their first utterance and then by name, so that the order of the rows does not matter.
        let mut opens_at = HashMap::new();
        noun_phrases.iter().for_each(|phrase| _ = opens_at.entry(phrase.clause.clone()).or_insert(phrase.utterance));
        noun_phrases.sort_by(|left, right| {
            opens_at[&left.clause]
                .cmp(&opens_at[&right.clause])
                .then_with(|| crowdseg_core::names::natural_order(&left.clause, &right.clause))
        });
        parsed.add(Part { ids: names.ids, noun_phrases, ..group.part() })?;
    }
    Ok(())
}
