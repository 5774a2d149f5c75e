//! The hash by which two playings of a match are compared.

use crate::rng::Rng;

/// A running 64-bit hash that is the same on every platform. It detects accidental change, and is not a signature.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Digest(u64);

impl Digest {
    pub fn word(&mut self, word: impl Into<u64>) {
        self.0 = Rng::new(self.0 ^ word.into()).next_u64();
    }

    /// Adds the exact bits of each value.
    pub fn floats(&mut self, values: &[f64]) {
        values.iter().for_each(|value| self.word(value.to_bits()));
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        self.word(bytes.len() as u64);
        bytes.iter().for_each(|&byte| self.word(byte));
    }

    /// Adds eight bytes at a time.
    pub fn long_text(&mut self, text: &str) {
        let (words, rest) = text.as_bytes().as_chunks();
        words.iter().for_each(|&word| self.word(u64::from_le_bytes(word)));
        self.bytes(rest);
    }

    pub fn value(self) -> u64 {
        self.0
    }

    /// Returns the hash as 16 hexadecimal digits.
    pub fn hex(self) -> String {
        format!("{:016x}", self.0)
    }
}
