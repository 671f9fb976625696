//! Growing WebAssembly's memory in large steps.

/// Enough for a corpus of the papers' size.
pub const AT_START: usize = 24 << 20;

/// Makes sure of this much free memory, if it can be had.
///
/// The allocator would otherwise ask for it 64 kB at a time, and each request is slow. Memory that is never written
/// costs nothing.
pub fn reserve(bytes: usize) {
    let mut room = Vec::<u8>::new();
    _ = room.try_reserve_exact(bytes);
    std::hint::black_box(room);
}
