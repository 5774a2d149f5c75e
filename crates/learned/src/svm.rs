//! One linear support vector machine for each option against the rest, with the squared hinge loss.
//!
//! They are trained side by side, by coordinate descent on the dual (Hsieh et al., 2008), so that one pass over an
//! example's inputs serves them all.

use shotclock_core::Rng;

use crate::vocabulary::Inputs;

/// What the squared loss adds to the dual's diagonal, at the usual penalty of 1.
const DIAGONAL: f32 = 0.5;
const MOST_PASSES: usize = 30;
/// Training ends once a pass moves the solution by this share of what the first pass did.
const TOLERANCE: f32 = 0.01;

/// A row for each input, with a weight for each option.
pub(crate) struct Weights {
    values: Vec<f32>,
    options: usize,
}

impl Weights {
    /// `encode` gives an example's inputs, and for each option 1 if it is right, -1 if it is wrong, or 0 if not asked.
    pub fn train(
        examples: usize,
        [rows, options]: [usize; 2],
        encode: impl Fn(usize, &mut Inputs, &mut [f32]),
    ) -> Self {
        let mut weights = Self {
            values: vec![0.0; rows * options],
            options,
        };
        let mut duals = vec![0.0; examples * options];
        let mut order: Vec<usize> = (0..examples).collect();
        let mut rng = Rng::new(0);
        let (mut inputs, mut signs, mut steps) = (Inputs::new(), vec![0.0; options], vec![0.0; options]);
        let mut first_movement = None;
        for _ in 0..MOST_PASSES {
            rng.shuffle(&mut order);
            let mut movement = 0.0;
            for &example in &order {
                encode(example, &mut inputs, &mut signs);
                weights.score(&inputs, &mut steps);
                let curvature = inputs.iter().map(|(_, value)| value * value).sum::<f32>() + DIAGONAL;
                for ((step, dual), sign) in steps.iter_mut().zip(&mut duals[example * options..]).zip(&signs) {
                    let slope = sign * *step - sign.abs() + DIAGONAL * *dual;
                    let change = (-slope / curvature).max(-*dual);
                    *dual += change;
                    *step = sign * change;
                    movement += change * change;
                }
                weights.add(&inputs, &steps);
            }
            if movement <= TOLERANCE * *first_movement.get_or_insert(movement) {
                break;
            }
        }
        weights
    }

    pub fn score(&self, inputs: &Inputs, scores: &mut [f32]) {
        scores.fill(0.0);
        let row = |&(row, value): &(u32, f32)| (&self.values[row as usize * self.options..][..self.options], value);
        // Four rows at a time keep more memory reads in flight, and write the scores less often.
        let (fours, rest) = inputs.as_chunks::<4>();
        for four in fours {
            let [(a, w), (b, x), (c, y), (d, z)] = four.each_ref().map(row);
            for (option, score) in scores[..self.options].iter_mut().enumerate() {
                *score += (a[option] * w + b[option] * x) + (c[option] * y + d[option] * z);
            }
        }
        for (weights, value) in rest.iter().map(row) {
            scores
                .iter_mut()
                .zip(weights)
                .for_each(|(score, weight)| *score += weight * value);
        }
    }

    /// After the first pass, an example moves only a few of the options.
    fn add(&mut self, inputs: &Inputs, steps: &[f32]) {
        for (option, step) in steps.iter().enumerate().filter(|(_, step)| **step != 0.0) {
            for &(row, value) in inputs {
                self.values[row as usize * self.options + option] += step * value;
            }
        }
    }
}
