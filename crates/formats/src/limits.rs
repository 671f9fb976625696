//! The most that is read. Each is checked before the memory for it is taken.

use crowdseg_core::words::grouped;

use crate::Refusal;

/// Bytes of all files together, after unpacking. Recordings do not count.
pub const BYTES: usize = 256 << 20;
/// Utterances in one conversation.
pub const UTTERANCES: u32 = 1_000_000;
/// Annotators in a corpus.
pub const ANNOTATORS: usize = 10_000;
/// Labels in a corpus.
pub const LABELS: usize = 20_000_000;
pub(crate) const NESTING: usize = 64;

/// Cells of one table: the most labels, in a long table of five columns.
pub(crate) const CELLS: usize = 5 * LABELS + 1_000;
/// Different texts in one table; plain whole numbers are not counted.
pub(crate) const TEXTS: usize = 6_000_000;
pub(crate) const COLUMNS: usize = UTTERANCES as usize + 100;
pub(crate) const CONVERSATIONS: usize = 100_000;
/// Pairs of a conversation and an annotator in a corpus.
pub(crate) const ANNOTATIONS: usize = 500_000;
/// Utterances with text, and other things that take a hundred bytes each, in a corpus.
pub(crate) const ENTRIES: usize = 2_000_000;
pub(crate) const FILES: usize = 50_000;

/// Refuses `amount` of `what` if that is more than `limit`.
#[inline]
pub(crate) fn check(amount: usize, limit: usize, what: &str) -> Result<(), Refusal> {
    if amount > limit { Err(exceeded(limit, what)) } else { Ok(()) }
}

#[cold]
pub(crate) fn exceeded(limit: usize, what: &str) -> Refusal {
    Refusal::new(
        format!("this is more than the limit of {} {what}", grouped(limit as u64)),
        "Split the data into smaller parts.",
    )
}

pub(crate) fn too_many_bytes() -> Refusal {
    exceeded(BYTES >> 20, "MB of files, after unpacking")
}

/// Makes room for `more` items, growing gently, and refuses instead of aborting where memory runs out.
#[inline]
pub(crate) fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<(), Refusal> {
    if items.capacity() - items.len() >= more {
        return Ok(());
    }
    items.try_reserve_exact(more.max(items.len() / 4 + 16)).map_err(|_| out_of_memory())
}

pub(crate) fn out_of_memory() -> Refusal {
    Refusal::new("there is more data than fits in memory", "Split the data into smaller parts.")
}
