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

/// Like files, their paths, and the role that the user gave each column of those, if any.
pub(crate) struct Guesser<'a> {
    files: &'a [&'a ParsedFile],
    paths: &'a Paths,
    stated: &'a [Option<Role>],
    search: Search<'a>,
}

impl<'a> Guesser<'a> {
    pub(crate) fn new(
        files: &'a [&'a ParsedFile],
        paths: &'a Paths,
        stated: &'a [Option<Role>],
        known: &'a BTreeSet<String>,
    ) -> Self {
        Self { files, paths, stated, search: Search::new(files, paths, known) }
    }

    /// The pieces that the user gave a role. Parts of a name that follow one another are one piece.
    fn stated(&self, role: Role) -> Vec<Piece> {
        let mut joined = Vec::new();
        for ((_, piece), _) in self.paths.columns.iter().zip(self.stated).filter(|(_, own)| **own == Some(role)) {
            match (joined.last_mut(), piece) {
                (Some(Piece::Name(before)), Piece::Name(next)) if before.end == next.start => before.end = next.end,
                _ => joined.push(piece.clone()),
            }
        }
        joined
    }

    fn stated_way(&self) -> Way {
        Way {
            annotator: self.stated(Role::Annotator),
            conversation: self.stated(Role::Conversation),
            is_by_text: false,
        }
    }

    /// Only what the user has stated. Other names are left empty.
    pub(crate) fn as_stated(&self) -> Guess {
        let way = self.stated_way();
        Guess { names: self.bare_names(&way), roles: self.roles(&way), doubt: None, offers: Vec::new() }
    }

    pub(crate) fn guess(&self) -> Guess {
        let taken = [Role::Annotator, Role::Conversation, Role::Condition, Role::Group, Role::Ignored]
            .map(|role| self.stated(role));
        let ways = self.search.ways(&self.stated_way(), &taken.concat());
        let tried = ranked(&self.search, ways, |way| self.study(way).agreement());
        let is_open = self.stated.iter().all(|role| role.is_none_or(|role| role == Role::Condition));
        let doubt = doubt(&tried, &self.search, self.paths).filter(|_| is_open);
        let offered = if doubt.is_some() || !tried[0].evidence.is_shared { 3 } else { 0 };
        let offers =
            tried.iter().take(offered).map(|one| self.offer(&one.way)).filter(|offer| !offer.choices.roles.is_empty());
        Guess { names: self.names(&tried[0].way), roles: self.roles(&tried[0].way), doubt, offers: offers.collect() }
    }

    fn bare_names(&self, way: &Way) -> Vec<Names> {
        let conditions = self.paths.columns.iter().zip(self.roles(way)).filter(|(_, role)| *role == Role::Condition);
        let conditions = Vec::from_iter(conditions.map(|((name, piece), _)| (name.trim_start_matches("path."), piece)));
        let of_file = |at: usize| Names {
            conversation: self.search.name(at, &way.conversation),
            annotator: self.search.name(at, &way.annotator),
            conditions: conditions
                .iter()
                .map(|&(name, piece)| (name.into(), self.paths.value(at, piece).into()))
                .collect(),
        };
        (0..self.files.len()).map(of_file).collect()
    }

    /// With a name for everything.
    fn names(&self, way: &Way) -> Vec<Names> {
        let mut all = self.bare_names(way);
        for (at, names) in all.iter_mut().enumerate() {
            match &self.search.texts {
                Some(texts) if way.is_by_text => names.conversation = format!("text {}", texts[at] + 1),
                _ if way.conversation.is_empty() => names.conversation = "conversation".into(),
                _ => {}
            }
            for name in [&mut names.conversation, &mut names.annotator].into_iter().filter(|name| name.is_empty()) {
                *name = self.paths.value(at, &self.paths.whole_name()).into();
            }
        }
        all
    }

    fn study(&self, way: &Way) -> Study<'a> {
        Study::of(self.files.iter().copied().zip(self.names(way)))
    }

    fn roles(&self, way: &Way) -> Vec<Role> {
        let whole = self.paths.whole_name();
        let is_in = |piece: &Piece, used: &[Piece]| {
            used.iter().any(|own| own == piece || (own.overlaps(piece) && ![own, piece].contains(&&whole)))
        };
        let guessed = |piece: &Piece| match () {
            _ if is_in(piece, &way.annotator) => Role::Annotator,
            _ if is_in(piece, &way.conversation) => Role::Conversation,
            _ if *piece == Piece::Grain => Role::Condition,
            _ => Role::Ignored,
        };
        self.paths.columns.iter().zip(self.stated).map(|((_, piece), own)| own.unwrap_or(guessed(piece))).collect()
    }

    fn offer(&self, way: &Way) -> Reading {
        let whole = [self.paths.whole_name()];
        // Where all are on one conversation, whatever could be taken for another is ruled out.
        let is_ruled_out = |piece: &Piece| {
            way.conversation.is_empty() && self.paths.varies(piece) && *piece != whole[0] && way.annotator != whole
        };
        let is_said = |((_, piece), role): &(&(String, Piece), Role)| {
            if *role == Role::Ignored { is_ruled_out(piece) } else { *role != Role::Condition }
        };
        let roles = self
            .paths
            .columns
            .iter()
            .zip(self.roles(way))
            .filter(is_said)
            .map(|((name, _), role)| (name.clone(), role));
        let Names { conversation, annotator, .. } = self.names(way).swap_remove(0);
        let own = self.files[0].tracks().map(|track| &track.annotator).find(|name| !name.is_empty());
        let (file, who) = (quoted(self.files[0].stem()), quoted(own.unwrap_or(&annotator)));
        let sentence = format!(
            "{file} has the marks of {who} on {}. The other files are named in the same way.",
            quoted(&conversation)
        );
        self.study(way).offer(sentence, FileChoices { roles: roles.collect(), ..FileChoices::default() })
    }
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
    if tried[1..].iter().any(is_close) && tried.iter().any(|one| !one.agreement.is_slight()) {
        Some("the files' names do not say which part is the annotator and which is the item (story, film, …)")
    } else if !evidence.is_parted && !agreement.is_good() && search.single_pieces().any(is_unused_word) {
        Some("the files' names do not say whether all are about the same item (story, film, …)")
    } else {
        (evidence.likeness <= 0 && agreement.is_chance())
            .then_some("when the files are grouped by their names, the annotators agree no better than chance")
    }
}
