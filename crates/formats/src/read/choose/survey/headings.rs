//! The roles that headings name.

use std::cell::OnceCell;

use crate::Role;
use crate::read::choose::table::profile::{Profile, SAMPLE};
use crate::read::choose::table::sheet::Sheet;
use crate::read::value;
use crate::read::words::{self, Hint};

/// Each role goes to the column whose heading names it best, if the values allow. `is_given` tells the roles that
/// are settled, perhaps on a part of the files' paths.
pub(super) fn roles(sheet: &Sheet, fixed: &[Option<Role>], is_given: impl Fn(Role) -> bool) -> Vec<Option<Role>> {
    /// A column that wants a role. The least comes first.
    #[derive(PartialEq, Eq, PartialOrd, Ord)]
    struct Claim {
        rank: usize,
        /// Of a running number and one that starts again in each conversation, the smaller is meant.
        largest: u64,
        column: usize,
        role: Role,
    }
    let is_huge = sheet.columns.len() > crate::limits::ANNOTATORS;
    let has_labels = OnceCell::new();
    let has_labels = || {
        let is_labels = |column: usize| fixed[column].is_none() && Profile::of(sheet, column, &[], SAMPLE).is_binary();
        *has_labels.get_or_init(|| (0..fixed.len()).any(is_labels))
    };
    let mut claims = Vec::new();
    for column in (0..fixed.len()).filter(|&column| fixed[column].is_none()) {
        let Some(hint) = sheet.columns[column].hint.filter(|hint| hint.is_sure() || !is_huge) else { continue };
        let Some(role) = refined(sheet, column, hint, &has_labels) else { continue };
        let is_vague = hint.role == Role::Utterance && !hint.is_sure();
        let largest = if is_vague { Profile::of(sheet, column, &[], usize::MAX).largest as u64 } else { 0 };
        claims.push(Claim { rank: hint.rank + 50 * usize::from(role != hint.role), largest, column, role });
    }
    claims.sort();
    // Several columns such as `alice_label` and `bob_label` are annotators.
    let is_partial_label = |claim: &Claim| claim.role == Role::Label && claim.rank >= 100;
    if claims.iter().filter(|claim| is_partial_label(claim)).count() > 1 {
        claims.retain(|claim| !is_partial_label(claim));
    }
    let mut roles = fixed.to_vec();
    let mut taken: Vec<Role> =
        Role::ALL.iter().copied().filter(|&role| fixed.contains(&Some(role)) || is_given(role)).collect();
    taken.extend(taken.contains(&Role::UtteranceName).then_some(Role::Utterance));
    for Claim { column, role, .. } in claims {
        if role == Role::Ignored || !taken.contains(&role) {
            roles[column] = Some(role);
            taken.push(role);
        }
    }
    // Beside a list of marks, a bare id only numbers the rows.
    let is_row_id = |at: &usize| fixed[*at].is_none() && sheet.columns[*at].hint.is_some_and(Hint::is_bare_id);
    if let Some(id) = roles.iter().position(|&role| role == Some(Role::Utterance)).filter(is_row_id)
        && taken.contains(&Role::List)
    {
        roles[id] = None;
    }
    let column_of = |role: Role| roles.iter().position(|&own| own == Some(role)).filter(|&at| fixed[at].is_none());
    if let (Some(task), true) = (column_of(Role::Task), taken.contains(&Role::Utterance)) {
        let bare_id = column_of(Role::Utterance).filter(|&at| sheet.columns[at].hint.is_some_and(Hint::is_bare_id));
        match bare_id {
            Some(id) => roles[id] = Some(Role::Ignored),
            None => {
                roles[task] = Some(if taken.contains(&Role::Conversation) { Role::Ignored } else { Role::Conversation })
            }
        }
    }
    roles
}

/// The role that a heading's hint comes to, given the values below it. `None` leaves the column open.
fn refined(sheet: &Sheet, column: usize, hint: Hint, has_labels: &dyn Fn() -> bool) -> Option<Role> {
    let profile = Profile::of(sheet, column, &[], SAMPLE);
    let heading = &sheet.columns[column].heading;
    let is_ticks = profile.is_binary() && (profile.noes > 0 || profile.blanks > 0);
    let is_initials = heading.len() <= 3 && heading.chars().all(|letter| letter.is_ascii_uppercase());
    let is_words = profile.is_prose() && profile.lists == 0;
    let mut texts =
        sheet.rows().filter(|&row| !sheet.value(row, column).is_absent()).map(|row| sheet.text(row, column));
    let first = texts.next().unwrap_or_default();
    Some(match hint.role {
        // Only the other columns show whether these mean what they seem to: NP may be someone's initials.
        Role::Condition | Role::Clause | Role::NounPhrase | Role::Referent | Role::Related | Role::Pronoun => {
            return None;
        }
        // An empty column is nothing, and a name is neither a measurement nor a list of them.
        Role::Conversation | Role::Annotator if profile.blanks == sheet.len().min(SAMPLE) && sheet.len() > 0 => {
            Role::Ignored
        }
        Role::Conversation | Role::Annotator if !hint.is_sure() && (profile.fractions > 0 || profile.is_series()) => {
            return None;
        }
        _ if is_initials
            && is_ticks
            && profile.noes < profile.filled
            && sheet.len() > 2
            && hint.role != Role::Utterance =>
        {
            return None;
        }
        Role::Utterance if profile.is_prose() && !hint.is_numbering => Role::Text,
        Role::Utterance if profile.lists * 2 > profile.filled && first.contains(", ") => Role::List,
        Role::Label | Role::List if is_words && !hint.is_sure() => return None,
        Role::Label if is_words && has_labels() => return None,
        Role::Label => Role::Label,
        Role::List if is_ticks && profile.noes > 0 => Role::Label,
        Role::Start | Role::End | Role::First | Role::Last if is_ticks && profile.filled > 0 && sheet.len() > 2 => {
            Role::Label
        }
        // A slip in the first row is refused by its row, like one in any other.
        Role::Start | Role::End | Role::First | Role::Last
            if !profile.is_times() && profile.times * 2 > profile.filled =>
        {
            hint.role
        }
        Role::Start | Role::End | Role::First | Role::Last
            if profile.filled > 0 && value::seconds(&first).is_none() =>
        {
            return (!profile.is_times()).then_some(Role::Ignored);
        }
        _ if is_ticks && words::mentions(heading, "is has") => Role::Ignored,
        // An annotator may well be called Reader B, or Word.
        _ if is_ticks && !hint.is_sure() => return None,
        role => role,
    })
}
