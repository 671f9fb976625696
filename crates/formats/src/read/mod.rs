//! Files to a corpus, in a few steps: unpack, decode, read each file into parts, name the parts, and join them.

mod anonymous;
mod answers;
mod assemble;
mod cast;
mod checks;
mod conditions;
mod decode;
pub(crate) mod facts;
mod finish;
mod grid;
mod json;
mod lines;
mod naming;
mod ods;
mod parsed;
mod part;
mod paths;
mod prepare;
mod rebroken;
mod recordings;
mod resolve;
mod spoken;
mod subtitles;
mod table;
mod text;
mod tiers;
mod timing;
mod typed;
mod units;
mod unpack;
mod utterances;
mod value;
pub(crate) mod words;
mod workbook;
mod xml;

use crowdseg_core::names::natural_order;
use crowdseg_core::{Corpus, Progress};
pub use decode::{ENCODINGS, is_encoding};
use parsed::{ParsedFile, Tally};
use paths::has_extension;
pub use paths::{is_recording, path_of, stem};
pub use recordings::recordings_of;
use table::delimited::Separator;
pub use unpack::without_recordings;

use crate::Source;
use crate::{Choice, Choices, Form, Import, Note, Outcome, Refusal, limits};

/// Reads files and adds them to `base`. A bad file is left out whole and named; the rest are read.
///
/// ```
/// use crowdseg_formats::{Choices, Source, read};
///
/// let file = Source::new("call.csv", b"utterance,ann,bob\n1,0,1\n2,1,1\n3,1,1\n".to_vec());
/// let import = read(&[file], &Default::default(), &Choices::default(), &mut |_| {});
/// assert_eq!(import.summary(), "1 conversation, 2 annotators");
/// assert_eq!(import.corpus.conversations[0].annotations[1].marks, [0, 1]);
/// ```
pub fn read(sources: &[Source], base: &Corpus, choices: &Choices, progress: Progress) -> Import {
    let mut sorted: Vec<&Source> = sources.iter().rev().collect();
    sorted.sort_by(|left, right| natural_order(&left.name, &right.name));
    sorted.dedup_by_key(|source| &source.name);
    let mut notes = Vec::new();
    if sorted.len() < sources.len() {
        notes.push(Note::counted(sources.len() - sorted.len(), "file", "replaced by a later one of the same name"));
    }
    let total = sorted.iter().map(|source| source.bytes.len() as f64).sum::<f64>().max(1.0);
    let mut reader =
        FileReader { choices, parsed_files: Vec::new(), tally: Tally::default(), bytes_left: limits::BYTES };
    let mut done = 0.0;
    for source in sorted {
        let size = source.bytes.len() as f64;
        let file = File { name: &source.name, source: &source.name, depth: 0 };
        reader.file(file, &source.bytes, &mut |share| progress(0.95 * (done + share * size) / total));
        done += size;
        progress(0.95 * done / total);
    }
    let mut parsed_files = reader.parsed_files;
    let by_name = |left: &ParsedFile, right: &ParsedFile| natural_order(&left.report.name, &right.report.name);
    parsed_files.sort_by(by_name);
    skip_files_not_kept(&mut parsed_files);
    rebroken::adopt(&mut parsed_files);
    naming::name(&mut parsed_files, base, choices);
    parsed_files.sort_by_key(|parsed| choices.giving_way.contains(&parsed.report.source));
    let answers = answers::settle(&mut parsed_files, base, choices, &mut notes);
    let mut import = assemble::corpus(&mut parsed_files, &answers.base, choices, &mut notes);
    import.corpus.collection = answers.collection(&parsed_files).into();
    parsed_files.sort_by(by_name);
    for parsed in parsed_files {
        import.notes.extend(parsed.notes.into_iter().filter(|_| parsed.refusal.is_none()));
        import.refusals.extend(parsed.refusal);
        import.files.push(parsed.report);
    }
    import.notes.append(&mut notes);
    progress(1.0);
    import
}

/// A file with no row that is to be kept is no fault, so long as another has such rows.
fn skip_files_not_kept(parsed_files: &mut [ParsedFile]) {
    let is_filtered = |parsed: &ParsedFile| {
        parsed
            .report
            .columns
            .iter()
            .any(|column| parsed.choices.keep.keys().any(|name| name.eq_ignore_ascii_case(&column.name)))
    };
    if parsed_files.iter().any(|parsed| parsed.is_read() && is_filtered(parsed)) {
        for parsed in parsed_files {
            if parsed.refusal.take_if(|refusal| refusal.choice == Some(Choice::Keep)).is_some() {
                parsed.skip("file of other rows than those kept");
            }
        }
    }
}

/// A source, or a member of a zip that lies `depth` zips deep in it.
#[derive(Clone, Copy)]
struct File<'a> {
    name: &'a str,
    source: &'a str,
    depth: usize,
}

/// Reads files in turn, within the limits that hold for all together.
struct FileReader<'a> {
    choices: &'a Choices,
    parsed_files: Vec<ParsedFile>,
    tally: Tally,
    bytes_left: usize,
}

impl FileReader<'_> {
    fn file(&mut self, file: File, bytes: &[u8], progress: Progress) {
        if self.passes_over(file) {
            return;
        }
        if !bytes.starts_with(b"PK\x03\x04") && !bytes.starts_with(b"PK\x05\x06") {
            let taken = self.take_bytes(bytes.len());
            // An encoding that was chosen for a whole zip may be meant for its names, or for its other members.
            let has_own_encoding = self.choices.files.get(file.name).is_some_and(|own| own.encoding.is_some());
            let is_utf8_member = file.depth > 0 && !has_own_encoding && decode::is_utf8(bytes);
            return self.parsed(file, |parsed| {
                taken?;
                if is_utf8_member {
                    parsed.choices.encoding = None;
                }
                content(bytes, parsed, progress)
            });
        }
        let before = self.parsed_files.len();
        let tally = self.tally;
        let bytes_left = self.bytes_left;
        if let Err(refusal) = self.archive(file, bytes, progress) {
            self.parsed_files.truncate(before);
            self.tally = tally;
            self.bytes_left = bytes_left;
            self.parsed(file, |_| Err(refusal));
        }
    }

    /// Reports a file that its name alone rules out.
    fn passes_over(&mut self, file: File) -> bool {
        let is_left_out = self.choices.left_out.contains(file.name);
        let kind = unpack::without_data(file.name);
        match kind {
            Some(kind) => self.skip(file, kind),
            None if is_left_out => self.parsed(file, |parsed| {
                parsed.report.outcome = Outcome::LeftOut;
                Ok(())
            }),
            None => {}
        }
        is_left_out || kind.is_some()
    }

    fn skip(&mut self, file: File, noun: &str) {
        self.parsed(file, |parsed| {
            parsed.skip(noun);
            Ok(())
        });
    }

    fn take_bytes(&mut self, count: usize) -> Result<(), Refusal> {
        self.bytes_left = self.bytes_left.checked_sub(count).ok_or_else(limits::too_many_bytes)?;
        Ok(())
    }

    fn parsed(&mut self, file: File, read: impl FnOnce(&mut ParsedFile) -> Result<(), Refusal>) {
        let mut parsed = ParsedFile::new(file.name, file.source, self.choices, self.tally);
        match read(&mut parsed) {
            Ok(()) => self.tally = parsed.tally,
            Err(refusal) => {
                parsed.refuse(refusal);
                parsed.parts = Vec::new();
            }
        }
        self.parsed_files.push(parsed);
    }
}

/// Reads a file that is no archive, by what it holds.
fn content(bytes: &[u8], parsed: &mut ParsedFile, progress: Progress) -> Result<(), Refusal> {
    if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        let found = "an old Office file (.xls, .doc), or a workbook with a password";
        return Err(Refusal::new(found, "Save it as .xlsx with no password, or as CSV."));
    }
    if bytes.starts_with(b"ooBinaryFile") {
        return Err(Refusal::new("a binary Praat file", "Open it in Praat, and choose 'Save as text file'."));
    }
    let text = decode::text(bytes, parsed)?;
    let start = lines::trimmed(&text);
    if start.is_empty() {
        return Err(empty());
    }
    parsed.preview_lines(&text);
    if let Some(outcome) = answers::read(start, parsed) {
        return outcome;
    }
    let form = parsed.choices.form;
    let is_text = form == Some(Form::Separated);
    if !is_text && json::is_json(start, &parsed.report.name) {
        let grid = json::read(&text, parsed)?;
        return grid.map_or(Ok(()), |grid| table::read(grid, parsed));
    }
    if tiers::is_tiers(start) {
        return tiers::read(start, parsed);
    }
    if subtitles::is_subtitles(start) {
        return subtitles::read(&text, parsed);
    }
    if form.is_none_or(|form| form == Form::Separated) && (is_text || text::has_separators(&text)) {
        return text::separated(&text, parsed);
    }
    if let Some(grid) = typed::grid(&text, form)? {
        return table::read(grid, parsed);
    }
    let Separator { byte: separator, is_table } = table::delimited::separator(&text);
    let is_heading_alone = start.lines().nth(1).is_none() && words::split(start).len() <= 3 && words::is_time(start);
    let is_table = is_table
        || is_heading_alone
        || table::delimited::is_column(&text)
        || has_extension(&parsed.report.name, "csv tsv");
    if !is_table && form.is_none_or(|form| form == Form::Transcript) {
        return text::plain(&text, parsed);
    }
    let grid = table::delimited::parse(&text, separator, usize::MAX, &mut |share| progress(0.7 * share))?;
    drop(text);
    table::read(grid, parsed)
}

fn empty() -> Refusal {
    Refusal::new("the file is empty", "Save it again with its content, or leave it out.")
}

fn not_of_form(form: Form) -> Refusal {
    Refusal::new(format!("this kind of file cannot have the form '{}'", form.name()), "Choose another form.")
        .settled_by(Choice::Form)
}
