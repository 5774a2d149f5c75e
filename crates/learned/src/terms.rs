//! Cuts a case into words, pieces of words and numbers. This looks at nothing but the case itself.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde_json::Value;
use shotclock_core::{Field, each_field};
use unicode_normalization::UnicodeNormalization;

/// Only the start of a longer column is read.
const MOST_CHARS: usize = 4000;
/// Most pairs of words are rare, and at full weight they would drown the words when examples are few.
const WEIGHT_OF_PAIRS: f32 = 0.5;
const SPACED_PIECES: [usize; 2] = [2, 5];
/// In scripts such as Japanese, one character says about as much as a syllable or a word.
const DENSE_PIECES: [usize; 2] = [1, 3];

/// A case as a classifier reads it.
#[derive(Default)]
pub(crate) struct Terms {
    /// Each text column has a block of words and a block of pieces.
    pub blocks: Vec<Vec<Term>>,
    /// Each number, with the id of its column.
    pub numbers: Vec<(u32, f64)>,
    pub embedding: Vec<f32>,
}

#[derive(Clone, Copy)]
pub(crate) struct Term {
    pub id: u32,
    /// It grows with the logarithm of how often the term occurs.
    pub strength: f32,
}

/// Numbers the terms. That is only an index: each classifier chooses its vocabulary from its own examples.
#[derive(Default)]
pub(crate) struct TermIds(FxHashMap<u64, u32>);

impl TermIds {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn add(&mut self, state: &Value) -> Terms {
        terms_of(state, |hash| {
            let next = self.0.len() as u32;
            *self.0.entry(hash).or_insert(next)
        })
    }

    /// A term that was never added gets an id that no vocabulary has.
    pub fn find(&self, state: &Value) -> Terms {
        terms_of(state, |hash| self.0.get(&hash).copied().unwrap_or(u32::MAX))
    }
}

/// Returns a case's text columns, one on each line.
pub(crate) fn text_of(state: &Value) -> String {
    let mut lines = Vec::new();
    each_field(state, "", &mut |_, field| {
        if let Field::Text(text) = field {
            lines.push(text[..text.floor_char_boundary(MOST_CHARS)].to_owned());
        }
    });
    lines.join("\n")
}

fn terms_of(state: &Value, mut id_of: impl FnMut(u64) -> u32) -> Terms {
    let mut terms = Terms::default();
    let mut texts = BTreeMap::<u64, Vec<char>>::new();
    each_field(state, "", &mut |path, field| {
        let column = path.chars().fold(0, extended);
        match field {
            Field::Number(number) => terms.numbers.push((id_of(column), number)),
            Field::Text(text) => {
                let known = texts.entry(column).or_default();
                let room = MOST_CHARS.saturating_sub(known.len());
                match text.is_ascii() {
                    true => known.extend(text.chars().take(room).map(|c| c.to_ascii_lowercase())),
                    false => known.extend(text.nfkc().flat_map(char::to_lowercase).take(room)),
                }
                known.push(' ');
            }
        }
    });
    let mut block_of = |parts: &mut [(Vec<u64>, f32)]| {
        let mut block = Vec::new();
        for (hashes, weight) in parts {
            hashes.sort_unstable();
            block.extend(hashes.chunk_by(u64::eq).map(|same| Term {
                id: id_of(same[0]),
                strength: *weight
                    * if same.len() == 1 {
                        1.0
                    } else {
                        1.0 + (same.len() as f32).ln()
                    },
            }));
        }
        block.shrink_to_fit();
        terms.blocks.push(block);
    };
    for (column, text) in texts {
        let [words, pairs] = words_and_pairs(extended(column, 'w'), &text);
        block_of(&mut [(words, 1.0), (pairs, WEIGHT_OF_PAIRS)]);
        block_of(&mut [(pieces(extended(column, 'p'), &text), 1.0)]);
    }
    terms
}

/// Each word, and each pair of neighbours. Where there are no spaces, a word ends when the script changes.
fn words_and_pairs(block: u64, text: &[char]) -> [Vec<u64>; 2] {
    let [mut words, mut pairs] = [Vec::new(), Vec::new()];
    let mut previous = None;
    for word in text
        .chunk_by(|&a, &b| script(a) == script(b))
        .filter(|word| word[0].is_alphanumeric())
    {
        let appended_to = |start| word.iter().copied().fold(start, extended);
        pairs.extend(previous.map(|previous| appended_to(extended(previous, ' '))));
        words.push(*previous.insert(appended_to(block)));
    }
    [words, pairs]
}

/// The short runs of characters within each stretch between spaces, with its two ends marked.
fn pieces(block: u64, text: &[char]) -> Vec<u64> {
    let mut hashes = Vec::with_capacity(4 * text.len());
    let mut padded = Vec::new();
    for stretch in text.split(|c| c.is_whitespace()).filter(|stretch| !stretch.is_empty()) {
        padded.clear();
        padded.extend([' '].iter().chain(stretch).chain(&[' ']));
        for start in 0..padded.len() {
            let [shortest, longest] = if script(padded[start]) > Script::Spaced {
                DENSE_PIECES
            } else {
                SPACED_PIECES
            };
            let mut hash = block;
            for (length, &character) in (1..=longest).zip(&padded[start..]) {
                hash = extended(hash, character);
                hashes.extend((length >= shortest).then_some(hash));
            }
        }
    }
    hashes
}

#[derive(PartialEq, PartialOrd)]
enum Script {
    Sign,
    Spaced,
    Hiragana,
    Katakana,
    Han,
}

fn script(character: char) -> Script {
    match character {
        _ if !character.is_alphanumeric() => Script::Sign,
        '\u{3040}'..='\u{309f}' => Script::Hiragana,
        '\u{30a0}'..='\u{30ff}' => Script::Katakana,
        '\u{3400}'..='\u{9fff}' => Script::Han,
        _ => Script::Spaced,
    }
}

fn extended(hash: u64, character: char) -> u64 {
    (hash.rotate_left(29) ^ u64::from(character)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
