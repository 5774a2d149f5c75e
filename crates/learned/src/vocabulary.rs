//! Turns a case's terms into the inputs of one classifier, by what that classifier's own examples held.

use std::collections::BTreeMap;

use crate::terms::{Term, Terms};

/// A number is read as how far it has come through each of this many equally common ranges.
const RANGES: usize = 12;
/// Beside an embedding, words count for this much.
const WEIGHT_BESIDE_EMBEDDING: f32 = 0.5;
const UNKNOWN: u32 = u32::MAX;

/// The inputs that are not zero, each with its row of the weights. Row 0 is a constant.
pub(crate) type Inputs = Vec<(u32, f32)>;

pub(crate) struct Vocabulary {
    /// By its id, each term's row and its rarity.
    terms: Vec<(u32, f32)>,
    unknown_rarity: f32,
    /// For each column of numbers, its first row and the ends of its ranges.
    numbers: BTreeMap<u32, (u32, Vec<f64>)>,
    pub rows: usize,
}

impl Vocabulary {
    /// Keeps the commonest terms, up to about `most_terms`.
    pub fn new(cases: &[&Terms], term_ids: usize, most_terms: usize) -> Self {
        let mut counts = vec![0_u32; term_ids];
        let mut columns = BTreeMap::<u32, Vec<f64>>::new();
        for case in cases {
            case.blocks
                .iter()
                .flatten()
                .for_each(|term| counts[term.id as usize] += 1);
            case.numbers
                .iter()
                .for_each(|&(column, number)| columns.entry(column).or_default().push(number));
        }
        let too_rare = match most_terms < term_ids {
            true => *counts.clone().select_nth_unstable_by(most_terms, |a, b| b.cmp(a)).1,
            false => 0,
        };
        let mut rows = 1 + cases.first().map_or(0, |case| case.embedding.len());
        let mut take_rows = |count: usize| {
            rows += count;
            (rows - count) as u32
        };
        let rarity = |count: u32| 1.0 + ((1 + cases.len()) as f32 / (1 + count) as f32).ln();
        let term = |&count: &u32| (if count > too_rare { take_rows(1) } else { UNKNOWN }, rarity(count));
        let terms = counts.iter().map(term).collect();
        let column = |(column, mut numbers): (u32, Vec<f64>)| {
            numbers.sort_by(f64::total_cmp);
            let mut ends: Vec<f64> = (0..=RANGES)
                .map(|end| numbers[(numbers.len() - 1) * end / RANGES])
                .collect();
            ends.dedup();
            (column, (take_rows(ends.len()), ends))
        };
        let numbers = columns.into_iter().map(column).collect();
        Self {
            terms,
            unknown_rarity: rarity(0),
            numbers,
            rows,
        }
    }

    /// Fills in a case's inputs, and returns the share of the case that is known from the examples.
    pub fn encode(&self, case: &Terms, inputs: &mut Inputs) -> f32 {
        inputs.clear();
        inputs.push((0, 1.0));
        inputs.extend((1..).zip(case.embedding.iter().copied()));
        let weight = if case.embedding.is_empty() {
            1.0
        } else {
            WEIGHT_BESIDE_EMBEDDING
        };
        let mut known: f32 = case
            .blocks
            .iter()
            .map(|block| self.encode_block(block, weight, inputs))
            .sum();
        known += case
            .numbers
            .iter()
            .filter_map(|&number| self.encode_number(number, inputs))
            .sum::<f32>();
        known / (case.blocks.len() + case.numbers.len()).max(1) as f32
    }

    fn encode_block(&self, block: &[Term], weight: f32, inputs: &mut Inputs) -> f32 {
        let start = inputs.len();
        let [mut known, mut all] = [0.0, f32::MIN_POSITIVE];
        for term in block {
            let (row, rarity) = self
                .terms
                .get(term.id as usize)
                .copied()
                .unwrap_or((UNKNOWN, self.unknown_rarity));
            let value = term.strength * rarity;
            all += value * value;
            if row != UNKNOWN {
                known += value * value;
                inputs.push((row, value));
            }
        }
        let scale = weight / all.sqrt();
        inputs[start..].iter_mut().for_each(|(_, value)| *value *= scale);
        known / all
    }

    /// A number counts as known unless it is outside the examples by more than their whole spread.
    fn encode_number(&self, (column, number): (u32, f64), inputs: &mut Inputs) -> Option<f32> {
        let (first_row, ends) = self.numbers.get(&column)?;
        let progress = ends
            .windows(2)
            .map(|range| ((number - range[0]) / (range[1] - range[0])).clamp(0.0, 1.0));
        let scale = 2.0 / (ends.len() as f64).sqrt();
        inputs.extend(
            (*first_row..)
                .zip(progress.map(|share| ((share - 0.5) * scale) as f32))
                .filter(|(_, value)| value.is_finite()),
        );
        let [low, high] = [ends[0], ends[ends.len() - 1]];
        (2.0 * low - high..=2.0 * high - low).contains(&number).then_some(1.0)
    }
}
