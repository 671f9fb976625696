//! Values to and from postcard's bytes, in chunks that lie outside WebAssembly's memory.
//!
//! That memory never shrinks, so a large message that passed through it whole would cost its size for good, at both ends.

use js_sys::{Array, ArrayBuffer, Uint8Array};
use postcard::{Deserializer, Error, Result, Serializer, de_flavors, ser_flavors};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsCast;

use super::heap;

const CHUNK_BYTES: usize = 1 << 20;

pub struct Packer(Serializer<Writer>);

impl Packer {
    pub fn new() -> Self {
        Self(Serializer { output: Writer { chunks: Array::new(), open: Vec::new() } })
    }

    pub fn put(&mut self, value: &impl Serialize) {
        value.serialize(&mut self.0).expect("every message can be packed");
    }

    /// Gives array buffers, to be transferred.
    pub fn finish(mut self) -> Array {
        self.0.output.close_chunk();
        self.0.output.chunks
    }
}

pub struct Unpacker(Deserializer<'static, Pieces>);

impl Unpacker {
    pub fn new(chunks: Array) -> Self {
        heap::reserve_for(chunks.iter().map(|chunk| chunk.unchecked_into::<ArrayBuffer>().byte_length()).sum());
        Self(Deserializer::from_flavor(Pieces { chunks, window: Vec::new(), position: 0 }))
    }

    pub fn take<T: DeserializeOwned>(&mut self) -> T {
        T::deserialize(&mut self.0).expect("both ends are the same program")
    }
}

/// A part of a message, still to be packed.
pub type Piece = Box<dyn FnOnce(&mut Packer)>;

fn piece(value: impl Serialize + 'static) -> Piece {
    Box::new(move |packer| packer.put(&value))
}

/// A list that is packed and unpacked an item at a time.
pub trait LongList {
    /// Leaves it empty, and gives its length and then its items.
    fn take_pieces(&mut self) -> Vec<Piece>;
    fn push_next(&mut self, unpacker: &mut Unpacker);
}

pub type LongLists<'a> = Vec<&'a mut dyn LongList>;

impl<T: Serialize + DeserializeOwned + 'static> LongList for Vec<T> {
    fn take_pieces(&mut self) -> Vec<Piece> {
        [piece(self.len())].into_iter().chain(self.drain(..).map(piece)).collect()
    }

    fn push_next(&mut self, unpacker: &mut Unpacker) {
        self.push(unpacker.take());
    }
}

struct Writer {
    chunks: Array,
    open: Vec<u8>,
}

impl Writer {
    fn close_chunk(&mut self) {
        self.chunks.push(&Uint8Array::from(&self.open[..]).buffer());
        self.open.clear();
    }
}

impl ser_flavors::Flavor for Writer {
    type Output = ();

    fn try_push(&mut self, byte: u8) -> Result<()> {
        if self.open.len() >= CHUNK_BYTES {
            self.close_chunk();
        }
        self.open.push(byte);
        Ok(())
    }

    fn try_extend(&mut self, bytes: &[u8]) -> Result<()> {
        for part in bytes.chunks(CHUNK_BYTES) {
            if self.open.len() >= CHUNK_BYTES {
                self.close_chunk();
            }
            self.open.extend_from_slice(part);
        }
        Ok(())
    }

    fn finalize(self) -> Result<()> {
        Ok(())
    }
}

struct Pieces {
    chunks: Array,
    /// The bytes from `position` on are still to be read.
    window: Vec<u8>,
    position: usize,
}

impl Pieces {
    #[cold]
    fn fetch(&mut self, wanted: usize) -> Result<()> {
        self.window.drain(..std::mem::take(&mut self.position));
        self.window.reserve(wanted);
        while self.window.len() < wanted {
            let chunk: ArrayBuffer = self.chunks.shift().dyn_into().or(Err(Error::DeserializeUnexpectedEnd))?;
            self.window.extend_from_slice(&Uint8Array::new(&chunk).to_vec());
        }
        Ok(())
    }
}

impl<'de> de_flavors::Flavor<'de> for Pieces {
    type Remainder = ();
    type Source = ();

    fn pop(&mut self) -> Result<u8> {
        Ok(self.try_take_n_temp(1)?[0])
    }

    /// No message borrows from its bytes.
    fn try_take_n(&mut self, _: usize) -> Result<&'de [u8]> {
        Err(Error::WontImplement)
    }

    #[inline(always)]
    fn try_take_n_temp<'a>(&'a mut self, count: usize) -> Result<&'a [u8]>
    where
        'de: 'a,
    {
        if self.window.len() - self.position < count {
            self.fetch(count)?;
        }
        self.position += count;
        Ok(&self.window[self.position - count..self.position])
    }

    fn finalize(self) -> Result<()> {
        Ok(())
    }
}
