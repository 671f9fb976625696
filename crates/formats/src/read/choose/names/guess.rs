//! The names that like files get from their paths, and whether to ask first.

use std::collections::BTreeSet;

use super::columns::{Paths, Piece};
use super::ways::{Evidence, Search, Way};
use crate::read::agreement::Agreement;
use crate::read::parsed::ParsedFile;
use crate::read::study::{Names, Study};
use crate::report::quoted;
use crate::{FileChoices, Reading, Role};

const MOST_RIVALS: usize = 6;

pub(crate) struct Guess {
    /// For each file.
    pub names: Vec<Names>,
    /// The role of each of the paths' columns.
    pub roles: Vec<Role>,
    /// Why it should not be taken unasked.
    pub doubt: Option<&'static str>,
    /// This way, and the next best.
    pub offers: Vec<Reading>,
}

/// A way, and how it fares.
struct Tried {
    way: Way,
    evidence: Evidence,
    agreement: Agreement,
}

/// `stated` has the user's role for each column, if any. Unless `may_guess`, only those are used.
pub(crate) fn guess(
    files: &[&ParsedFile],
    paths: &Paths,
    stated: &[Option<Role>],
    known: &BTreeSet<String>,
    may_guess: bool,
) -> Guess {
    let columns = &paths.columns;
    let with = |role: Role| {
        joined(columns.iter().zip(stated).filter(|(_, own)| **own == Some(role)).map(|((_, piece), _)| piece.clone()))
    };
    let given = Way { annotator: with(Role::Annotator), conversation: with(Role::Conversation), is_by_text: false };
    let taken = [
        with(Role::Annotator),
        with(Role::Conversation),
        with(Role::Condition),
        with(Role::Group),
        with(Role::Ignored),
    ]
    .concat();
    let search = Search::new(files, paths, known);
    let is_condition =
        |piece: &Piece, role: Option<Role>| role.map_or(*piece == Piece::Grain, |role| role == Role::Condition);
    let names = |way: &Way| {
        let of_file = |at: usize| {
            let conditions = columns.iter().zip(stated).filter(|((_, piece), role)| is_condition(piece, **role));
            let named = |name: &str| name.strip_prefix("path.").unwrap_or(name).to_owned();
            let conditions =
                conditions.map(|((name, piece), _)| (named(name), paths.value(at, piece).into())).collect();
            let or = |name: String, other: &str| if name.is_empty() && may_guess { other.into() } else { name };
            let whole_name = paths.value(at, &paths.whole_name());
            let conversation = match search.texts.as_ref().filter(|_| way.is_by_text) {
                Some(texts) => format!("text {}", texts[at] + 1),
                None => or(
                    search.name(at, &way.conversation),
                    if way.conversation.is_empty() { "conversation" } else { whole_name },
                ),
            };
            Names { conversation, annotator: or(search.name(at, &way.annotator), whole_name), conditions }
        };
        Vec::from_iter((0..files.len()).map(of_file))
    };
    let study = |way: &Way| Study::of(files.iter().copied().zip(names(way)));
    let roles = |way: &Way| {
        let role = |((_, piece), own): (&(String, Piece), &Option<Role>)| {
            let is_in = |pieces: &[Piece]| match *piece == paths.whole_name() {
                true => pieces.contains(piece),
                false => pieces.iter().any(|used| used.overlaps(piece) && *used != paths.whole_name()),
            };
            let guessed = [
                (is_in(&way.annotator), Role::Annotator),
                (is_in(&way.conversation), Role::Conversation),
                (*piece == Piece::Grain, Role::Condition),
            ];
            own.or(guessed.into_iter().find(|(is_so, _)| *is_so).map(|(_, role)| role)).unwrap_or(Role::Ignored)
        };
        Vec::from_iter(columns.iter().zip(stated).map(role))
    };
    if !may_guess {
        return Guess { names: names(&given), roles: roles(&given), doubt: None, offers: Vec::new() };
    }
    let tried = ranked(&search, search.ways(&given, &taken), |way| study(way).agreement());
    let offer = |way: &Way| {
        // What is left out is stated too, where it could be taken for a conversation.
        let is_said = |((_, piece), role): &(&(String, Piece), Role)| match role {
            Role::Ignored => {
                way.conversation.is_empty()
                    && *piece != paths.whole_name()
                    && paths.varies(piece)
                    && way.annotator != [paths.whole_name()]
            }
            role => *role != Role::Condition,
        };
        let roles =
            columns.iter().zip(roles(way)).filter(is_said).map(|((name, _), role)| (name.clone(), role)).collect();
        let Names { conversation, annotator, .. } = names(way).swap_remove(0);
        let own = files[0].tracks().map(|track| &track.annotator).find(|name| !name.is_empty());
        let (file, who) = (quoted(files[0].stem()), quoted(own.unwrap_or(&annotator)));
        let sentence =
            format!("{file} has the marks of {who} on {}, and likewise the other files.", quoted(&conversation));
        study(way).offer(sentence, FileChoices { roles, ..FileChoices::default() })
    };
    let doubt = doubt(&tried, &search, paths)
        .filter(|_| stated.iter().all(|role| role.is_none_or(|role| role == Role::Condition)));
    let is_wanted = doubt.is_some() || !tried[0].evidence.is_shared;
    let offers = tried
        .iter()
        .take(if is_wanted { 3 } else { 0 })
        .map(|one| offer(&one.way))
        .filter(|offer| !offer.choices.roles.is_empty());
    Guess { names: names(&tried[0].way), roles: roles(&tried[0].way), doubt, offers: offers.collect() }
}

/// Parts of a name that follow one another are one piece.
fn joined(pieces: impl Iterator<Item = Piece>) -> Vec<Piece> {
    let mut joined = Vec::new();
    for piece in pieces {
        match (joined.last_mut(), &piece) {
            (Some(Piece::Name(before)), Piece::Name(next)) if before.end == next.start => before.end = next.end,
            _ => joined.push(piece),
        }
    }
    joined
}

/// The best few ways that group the files differently. Among those with equal evidence, the marks' agreement decides.
fn ranked(search: &Search, ways: Vec<Way>, agreement: impl Fn(&Way) -> Agreement) -> Vec<Tried> {
    let mut ways = Vec::from_iter(ways.into_iter().map(|way| (search.evidence(&way), way)));
    ways.sort_by_key(|(evidence, _)| std::cmp::Reverse(*evidence));
    let best = ways[0].0;
    let mut seen = BTreeSet::new();
    let rivals = ways.into_iter().filter(|(evidence, _)| evidence.is_distinct || *evidence == best);
    let rivals = rivals.filter(|(_, way)| seen.insert(search.ids(way)[1].clone())).take(MOST_RIVALS);
    let mut tried = Vec::from_iter(rivals.map(|(evidence, way)| Tried { agreement: agreement(&way), way, evidence }));
    let strength = |one: &Tried| if one.evidence == best { one.agreement.strength() } else { f64::MIN };
    tried.sort_by(|left, right| strength(right).total_cmp(&strength(left)));
    tried
}

fn doubt(tried: &[Tried], search: &Search, paths: &Paths) -> Option<&'static str> {
    let Tried { way, evidence, agreement } = &tried[0];
    if evidence.is_known || evidence.fits_texts || !evidence.is_shared {
        return None;
    }
    let is_close = |other: &Tried| {
        other.evidence == *evidence && !(agreement.is_good() && agreement.strength() > other.agreement.strength() + 0.2)
    };
    let is_unused_word = |piece: Piece| {
        let is_word = |at: usize| {
            paths.value(at, &piece).chars().all(char::is_alphabetic)
                && search.name(at, &way.annotator) != paths.value(at, &piece)
        };
        paths.varies(&piece) && !way.annotator.iter().any(|used| used.overlaps(&piece)) && (0..paths.len()).all(is_word)
    };
    if tried[1..].iter().any(is_close) && !agreement.is_slight() {
        Some("the files' names do not say which part is the annotator and which the conversation")
    } else if !evidence.is_parted && !agreement.is_good() && search.single_pieces().any(is_unused_word) {
        Some("the files' names do not say whether all are about one conversation")
    } else {
        (evidence.likeness <= 0 && agreement.is_chance())
            .then_some("taken by the files' names, the marks agree no better than chance")
    }
}
