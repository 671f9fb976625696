//! Which columns of the paths name the annotator and the conversation: every way is tried, and judged by its study.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::hash::Hash;
use std::rc::Rc;

use crowdseg_core::count_distinct;
use hashbrown::HashMap;

use super::columns::{FOLDERS, Paths, Piece};
use crate::Role;
use crate::read::parsed::ParsedFile;
use crate::read::paths::key;
use crate::read::words;

/// Where each answer is taken from. With no piece, the annotator is the file's name and all are on one conversation.
#[derive(Clone, Default)]
pub(crate) struct Way {
    pub annotator: Vec<Piece>,
    pub conversation: Vec<Piece>,
    /// Whether files with the same text are one conversation, whatever they are called.
    pub is_by_text: bool,
}

/// What speaks for a way. The earlier field counts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Evidence {
    /// No two files are one person's on one conversation.
    pub is_distinct: bool,
    /// Something else names the conversations too.
    pub is_known: bool,
    /// How much the names look like people's and conversations', and not the other way round.
    pub likeness: i32,
    pub is_shared: bool,
    /// The files of each conversation, and only those, have the same text.
    pub fits_texts: bool,
    /// The files of each conversation are equally long.
    is_even: bool,
    pub is_parted: bool,
    is_crossed: bool,
    /// One column would do for the conversation.
    is_simple: bool,
}

/// Some pieces' values in all files.
struct Column {
    /// Equal where the values are, and numbered in the order of the files.
    ids: Vec<usize>,
    is_person: bool,
    is_conversation: bool,
    is_known: bool,
}

/// Numbers things from 0 in the order in which they first come.
fn numbered<T: Hash + Eq>(values: impl Iterator<Item = T>) -> Vec<usize> {
    let mut ids = HashMap::new();
    let number = |value: T| {
        let next = ids.len();
        *ids.entry(value).or_insert(next)
    };
    values.map(number).collect()
}

fn variety(ids: &[usize]) -> usize {
    ids.iter().max().map_or(0, |last| last + 1)
}

pub(crate) struct Search<'a> {
    files: &'a [&'a ParsedFile],
    paths: &'a Paths,
    /// The keys of the conversations that something else names.
    known: &'a BTreeSet<String>,
    /// For each file: which text it has, if all have one; its conditions; and its length.
    pub texts: Option<Vec<usize>>,
    conditions: Vec<usize>,
    lengths: Vec<usize>,
    /// The annotators and the conversations, where the files' content names them.
    annotators: Option<Vec<usize>>,
    conversations: Option<Vec<usize>>,
    columns: RefCell<HashMap<Vec<Piece>, Rc<Column>>>,
}

impl<'a> Search<'a> {
    pub(crate) fn new(files: &'a [&'a ParsedFile], paths: &'a Paths, known: &'a BTreeSet<String>) -> Self {
        let stated = |name: fn(&ParsedFile) -> &str| {
            files.iter().all(|file| !name(file).is_empty()).then(|| numbered(files.iter().map(|file| name(file))))
        };
        let conditions = files
            .iter()
            .enumerate()
            .map(|(at, file)| (file.parts.first().map(|part| &part.conditions), paths.value(at, &Piece::Grain)));
        Self {
            files,
            paths,
            known,
            texts: texts(files),
            conditions: numbered(conditions),
            lengths: numbered(files.iter().map(|file| file.parts.first().map(|part| part.length.known()))),
            annotators: stated(|file| file.tracks().next().map_or("", |track| &track.annotator)),
            conversations: stated(|file| file.parts.iter().map(|part| &*part.conversation).max().unwrap_or_default()),
            columns: RefCell::default(),
        }
    }

    pub(crate) fn name(&self, file: usize, pieces: &[Piece]) -> String {
        Vec::from_iter(pieces.iter().map(|piece| self.paths.value(file, piece))).join("/").trim_matches('/').into()
    }

    fn column(&self, pieces: &[Piece]) -> Rc<Column> {
        let made = || {
            let names = Vec::from_iter((0..self.files.len()).map(|file| self.name(file, pieces)));
            let sample = || names.iter().step_by(names.len().div_ceil(40));
            let mostly =
                |test: &dyn Fn(&str) -> bool| sample().filter(|name| test(name)).count() * 5 >= sample().count() * 4;
            let is_conversation = |name: &str| {
                words::hint(&name.replace(char::is_numeric, ""))
                    .is_some_and(|hint| hint.role == Role::Conversation && hint.is_sure())
            };
            let ids = numbered(names.iter());
            // What is the same for all, as a folder called `raters` or `films` is, names no one of them.
            let is_telling = variety(&ids) > 1 || (names.len() == 1 && matches!(pieces, [Piece::Name(_)]));
            Rc::new(Column {
                ids,
                is_person: mostly(&|name| words::is_numbered_person(name) || (is_telling && words::is_person(name))),
                is_conversation: is_telling && mostly(&is_conversation),
                is_known: mostly(&|name| self.known.contains(&key(name))),
            })
        };
        self.columns.borrow_mut().entry(pieces.to_vec()).or_insert_with(made).clone()
    }

    /// Each file's annotator and conversation, as numbers.
    pub(crate) fn ids(&self, way: &Way) -> [Vec<usize>; 2] {
        let whole_name = [self.paths.whole_name()];
        let annotators =
            || self.column(if way.annotator.is_empty() { &whole_name } else { &way.annotator }).ids.clone();
        let conversations = || {
            self.texts.clone().filter(|_| way.is_by_text).unwrap_or_else(|| self.column(&way.conversation).ids.clone())
        };
        [self.annotators.clone().unwrap_or_else(annotators), self.conversations.clone().unwrap_or_else(conversations)]
    }

    pub(crate) fn evidence(&self, way: &Way) -> Evidence {
        let [annotators, conversations] = self.ids(way);
        let (who, what) = (self.column(&way.annotator), self.column(&way.conversation));
        let files = self.files.len();
        let mut sizes = vec![0; files];
        conversations.iter().for_each(|&id| sizes[id] += 1);
        let points = |holds: bool, points: i32| if holds { points } else { 0 };
        Evidence {
            is_distinct: count_distinct(annotators.iter().zip(&conversations).zip(&self.conditions)) == files,
            is_known: what.is_known,
            likeness: points(who.is_person, 3) + points(what.is_conversation, 2)
                - points(what.is_person, 6)
                - points(who.is_conversation || who.is_known, 6),
            is_shared: variety(&annotators) > 1
                && (self.conversations.is_some()
                    || conversations.iter().filter(|&&id| sizes[id] > 1).count() * 2 >= files),
            fits_texts: self.texts.as_ref() == Some(&conversations),
            is_even: count_distinct(conversations.iter().zip(&self.lengths)) == variety(&conversations),
            is_parted: variety(&conversations) > 1,
            is_crossed: (2..files).contains(&variety(&annotators)),
            is_simple: variety(&conversations) == 1
                || way.is_by_text
                || self.single_pieces().any(|piece| self.column(&[piece]).ids == conversations),
        }
    }

    pub(crate) fn single_pieces(&self) -> impl Iterator<Item = Piece> + Clone {
        (0..self.paths.parts).map(|at| Piece::Name(at..at + 1)).chain((1..=FOLDERS).map(Piece::Folder))
    }

    /// Every way that agrees with what the user has `stated` and uses nothing that is `taken`. Of equals, the first is meant.
    pub(crate) fn ways(&self, stated: &Way, taken: &[Piece]) -> Vec<Way> {
        let is_free = |piece: &Piece, others: &[Piece]| {
            !self.paths.value(0, piece).is_empty() && !taken.iter().chain(others).any(|other| other.overlaps(piece))
        };
        let mut annotators = vec![stated.annotator.clone()];
        if stated.annotator.is_empty() {
            annotators.extend(
                self.annotator_pieces().into_iter().filter(|piece| is_free(piece, &[])).map(|piece| vec![piece]),
            );
        }
        let mut ways = Vec::new();
        for annotator in annotators {
            let with = |conversation: Vec<Piece>| Way { annotator: annotator.clone(), conversation, is_by_text: false };
            if !stated.conversation.is_empty() || self.conversations.is_some() {
                ways.push(with(stated.conversation.clone()));
                continue;
            }
            let around = match &annotator[..] {
                [Piece::Name(own)] => vec![Piece::Name(0..own.start), Piece::Name(own.end..self.paths.parts)],
                _ => vec![self.paths.whole_name()],
            };
            let all = (1..=FOLDERS).rev().map(Piece::Folder).chain(around.clone());
            let rest: Vec<Piece> = all.filter(|piece| is_free(piece, &annotator) && self.paths.varies(piece)).collect();
            let singles = around.into_iter().chain(self.single_pieces());
            let is_telling = |piece: &Piece| {
                self.paths.varies(piece) || self.files.len() == 1 || !words::is_generic(self.paths.value(0, piece))
            };
            ways.extend(
                singles.filter(|piece| is_free(piece, &annotator) && is_telling(piece)).map(|piece| with(vec![piece])),
            );
            ways.extend([with(rest), with(Vec::new())]);
            ways.extend(self.texts.is_some().then(|| Way { is_by_text: true, ..with(Vec::new()) }));
        }
        // With no piece of its own, the annotator has the file's name, which only a file that is alone on its conversation does well with.
        let is_nameless = |way: &Way| {
            way.annotator.is_empty()
                && self.annotators.is_none()
                && (self.conversations.is_some() || self.evidence(way).is_shared)
        };
        ways.sort_by_cached_key(is_nameless);
        ways
    }

    /// What could name the annotator, the likeliest first.
    fn annotator_pieces(&self) -> Vec<Piece> {
        let paths = self.paths;
        let varies = |at: usize| paths.varies(&Piece::Name(at..at + 1));
        let spans = (0..paths.parts).rev().flat_map(|start| (start + 1..=paths.parts).map(move |end| start..end));
        let spans = spans.filter(|span| span.len() == 1 || (varies(span.start) && varies(span.end - 1)));
        // In `coder_1` and `sub-01`, the word belongs to the name.
        let with_title = |span: std::ops::Range<usize>| {
            let titled = Piece::Name(span.start.saturating_sub(1)..span.end);
            let is_title =
                span.start > 0 && !varies(span.start - 1) && self.column(std::slice::from_ref(&titled)).is_person;
            if is_title && !self.column(&[Piece::Name(span.clone())]).is_person { titled } else { Piece::Name(span) }
        };
        let mut pieces: Vec<Piece> = spans.map(with_title).collect();
        // A name such as `p1` stands alone, whereas `anna_lee` is one name.
        pieces.sort_by_key(|piece| match piece {
            Piece::Name(span) if self.column(std::slice::from_ref(piece)).is_person => span.len() as isize,
            Piece::Name(span) => -(span.len() as isize),
            _ => 0,
        });
        pieces.extend((1..=FOLDERS).map(Piece::Folder).chain([paths.whole_name()]));
        if self.annotators.is_some() {
            let is_named_so = |piece: &Piece, at: usize| {
                self.files[at].tracks().all(|track| track.annotator.eq_ignore_ascii_case(paths.value(at, piece)))
            };
            pieces.retain(|piece| {
                (0..self.files.len()).filter(|&at| is_named_so(piece, at)).count() * 5 >= self.files.len() * 4
            });
        }
        pieces
    }
}

/// Which text each file has, if all have one. Texts that share many of their pairs of lines are the same.
fn texts(files: &[&ParsedFile]) -> Option<Vec<usize>> {
    let mut owners = HashMap::new();
    let mut texts = Vec::new();
    for (at, file) in files.iter().enumerate() {
        let lines = Vec::from_iter(
            file.parts.first()?.transcript.iter().take(2_000).map(|said| &*said.text).filter(|text| !text.is_empty()),
        );
        lines.first()?;
        let pairs = || lines.iter().copied().zip(lines.iter().copied().skip(1).chain([""]));
        let mut shared = HashMap::<usize, usize>::new();
        pairs().filter_map(|pair| owners.get(&pair)).for_each(|&text| *shared.entry(text).or_default() += 1);
        let text = shared.into_iter().find(|(_, count)| count * 5 >= lines.len() * 2).map_or(at, |(text, _)| text);
        owners.extend(pairs().map(|pair| (pair, text)));
        texts.push(text);
    }
    Some(numbered(texts.into_iter()))
}
