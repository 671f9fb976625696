//! Encrypts what a page on disk stores for its own tab, since every other local page can read that storage.
//!
//! A sealed piece is a nonce and then XChaCha20-Poly1305's output. A text is one piece, in Base64.

use base64::prelude::{BASE64_STANDARD, Engine};
use chacha20poly1305::aead::Aead;
use chacha20poly1305::{KeyInit, XChaCha20Poly1305};

pub type Key = [u8; 32];
/// It must be drawn at random for each piece.
pub type Nonce = [u8; 24];

/// How much longer a piece is for being sealed: its nonce and its tag.
pub const OVERHEAD: usize = size_of::<Nonce>() + 16;

const BROKEN: &str = "it was changed or damaged after it was stored";

#[derive(Clone)]
pub struct Seal(XChaCha20Poly1305);

impl Seal {
    pub fn new(key: Key) -> Self {
        Self(XChaCha20Poly1305::new(&key.into()))
    }

    pub fn close(&self, nonce: Nonce, bytes: &[u8]) -> Vec<u8> {
        let sealed = self.0.encrypt(&nonce.into(), bytes).expect("nothing in memory is too long for the cipher");
        [&nonce[..], &sealed].concat()
    }

    pub fn open(&self, piece: &[u8]) -> Result<Vec<u8>, &'static str> {
        let (nonce, sealed): (&Nonce, _) = piece.split_first_chunk().ok_or(BROKEN)?;
        self.0.decrypt(&(*nonce).into(), sealed).map_err(|_| BROKEN)
    }

    pub fn close_text(&self, nonce: Nonce, text: &str) -> String {
        BASE64_STANDARD.encode(self.close(nonce, text.as_bytes()))
    }

    pub fn open_text(&self, sealed: &str) -> Result<String, &'static str> {
        let bytes = self.open(&BASE64_STANDARD.decode(sealed).map_err(|_| BROKEN)?)?;
        String::from_utf8(bytes).map_err(|_| BROKEN)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// libsodium sealed it, with a key of 1s and a nonce of 2s. It stands for what tabs have stored.
    const STORED: &str = include_str!("../../tests/stored/sealed-1.txt");

    #[test]
    fn a_sealed_text_opens_with_its_key_alone_and_only_unchanged() {
        let seal = Seal::new([1; 32]);
        assert_eq!(seal.open_text(STORED), Ok("a note on café".into()));
        assert_eq!(seal.close_text([2; 24], "a note on café"), STORED);
        assert_eq!(seal.close([2; 24], b"").len(), OVERHEAD);
        assert_eq!(Seal::new([3; 32]).open_text(STORED), Err(BROKEN));
        assert_eq!(seal.open_text(&STORED.replacen('A', "B", 1)), Err(BROKEN));
        assert_eq!(seal.open(&[0; 5]), Err(BROKEN));
    }
}
