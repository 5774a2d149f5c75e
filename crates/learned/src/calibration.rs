//! Turns scores into probabilities, by how a classifier did on examples that it was not trained on.

/// The sharpness is sought between these.
const SHARPNESS: [f64; 2] = [0.0, 40.0];
/// A case is doubted if it is less familiar than all but this share of the examples were.
const UNFAMILIAR_SHARE: f64 = 0.03;
/// At this share of that familiarity, every option is about equally likely.
const LOST: f32 = 0.7;
/// This much trust always stays, so that the likeliest option is still the answer.
const LEAST_TRUST: f32 = 0.01;

/// Returns each option's probability. An option that has no examples has a score of minus infinity.
pub(crate) fn probabilities(scores: &[f32], sharpness: f64) -> Vec<f64> {
    let best = scores.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    let weight = |&score: &f32| {
        if score == best {
            1.0
        } else {
            (sharpness as f32 * (score - best)).exp().max(0.0).into()
        }
    };
    let mut weights: Vec<f64> = scores.iter().map(weight).collect();
    let total: f64 = weights.iter().sum();
    weights.iter_mut().for_each(|weight| *weight /= total);
    weights
}

/// Returns the sharpness under which the right options were likeliest, given each example's scores and right option.
pub(crate) fn fit_sharpness(examples: &[(&[f32], usize)]) -> f64 {
    // One imaginary mistake keeps a few examples that are all right from suggesting certainty.
    let imaginary = ([1.0, 0.0].as_slice(), 1);
    let slope = |sharpness: f64| -> f64 {
        let of_example = |&(scores, right): &(&[f32], usize)| {
            let known = probabilities(scores, sharpness)
                .into_iter()
                .zip(scores)
                .filter(|(chance, _)| *chance > 0.0);
            let expected: f64 = known.map(|(chance, &score)| chance * f64::from(score)).sum();
            Some(f64::from(scores[right]) - expected).filter(|gain| gain.is_finite())
        };
        examples.iter().chain([&imaginary]).filter_map(of_example).sum()
    };
    let [low, high] = (0..12).fold(SHARPNESS, |[low, high], _| {
        let middle = (low + high) / 2.0;
        if slope(middle) > 0.0 {
            [middle, high]
        } else {
            [low, middle]
        }
    });
    (low + high) / 2.0
}

/// The familiarity below which a case is doubted.
#[derive(Clone, Copy)]
pub(crate) struct Doubt(f32);

impl Doubt {
    pub fn of(mut familiarities: Vec<f32>) -> Self {
        familiarities.sort_by(f32::total_cmp);
        Self(
            familiarities
                .get((familiarities.len() as f64 * UNFAMILIAR_SHARE) as usize)
                .copied()
                .unwrap_or(0.0),
        )
    }

    /// How far to believe the probabilities of a case that is this familiar, up to 1.
    pub fn trust(self, familiarity: f32) -> f32 {
        if familiarity >= self.0 || self.0 <= 0.0 {
            return 1.0;
        }
        ((familiarity / self.0 - LOST) / (1.0 - LOST)).max(LEAST_TRUST)
    }
}
