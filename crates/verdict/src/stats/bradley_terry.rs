//! Ratings for head-to-head games.

use nalgebra::{Cholesky, DMatrix, DVector, Dyn};

use crate::stats::estimate::{Estimate, Interval};

/// One unit of log odds is this many Elo points.
pub const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;

/// The usual prior's standard deviation. It keeps the rating of an unbeaten player finite, and a seed or two
/// outweighs it.
pub const WEAK_PRIOR_ELO: f64 = 600.0;

/// The spread seen between seeds is blended with the model's own, which counts as this many seeds.
const MODEL_SEEDS: f64 = 5.0;
/// The model treats matches as independent, but those of one seed can agree, which can as much as double the variance.
const MODEL_VARIANCE_FACTOR: f64 = 2.0;

/// What two players did against each other on one seed.
#[derive(Clone, Copy, Debug)]
pub struct Meeting {
    /// The indexes of the two players.
    pub players: [usize; 2],
    pub matches: f64,
    /// The first player took this many points, counting 1 for a win and a half for a draw.
    pub points: f64,
}

/// Bradley-Terry strengths on the Elo scale, with the players' mean at zero.
///
/// Intervals and tests follow the shape of the likelihood, since after one-sided results it is far from normal: winning
/// every match rules out equality, but says little about the upper end. They widen or narrow with the spread between
/// seeds.
pub struct Ratings {
    posterior: Posterior,
    strengths: DVector<f64>,
    seeds: f64,
    inverse_curvature: DMatrix<f64>,
    /// The covariance of the strengths, as the seeds show it and as the model predicts it.
    observed: DMatrix<f64>,
    modelled: DMatrix<f64>,
}

struct Posterior {
    meetings: Vec<Meeting>,
    precision: f64,
}

impl Ratings {
    /// Fits a strength for each of `players` to every seed's meetings, under a normal prior with this standard
    /// deviation.
    pub fn fit(players: usize, seeds: &[Vec<Meeting>], prior_elo: f64) -> Self {
        let posterior = Posterior {
            meetings: pool(players, seeds),
            precision: (ELO_PER_LOGIT / prior_elo).powi(2),
        };
        let strengths = posterior.maximise(DVector::zeros(players), None);
        let inverse_curvature = posterior.curvature(&strengths).inverse();
        let mut scatter = DMatrix::zeros(players, players);
        for seed in seeds {
            let of_seed = gradient(seed, &strengths);
            scatter.ger(1.0, &of_seed, &of_seed, 1.0);
        }
        let sandwich = |middle: DMatrix<f64>| &inverse_curvature * middle * &inverse_curvature;
        Self {
            observed: sandwich(scatter),
            modelled: sandwich(information(&posterior.meetings, &strengths)),
            seeds: seeds.len() as f64,
            posterior,
            strengths,
            inverse_curvature,
        }
    }

    /// Returns a player's rating with its 95% interval.
    pub fn rating(&self, player: usize) -> Interval {
        let contrast = self.unit(player).add_scalar(-1.0 / self.strengths.len() as f64);
        let value = contrast.dot(&self.strengths);
        let dispersion = self.dispersion(&contrast);
        let normal = Estimate {
            value: 0.0,
            error: quadratic(&self.inverse_curvature, &contrast).sqrt(),
            freedom: self.freedom(),
        };
        let z = normal.interval().high / normal.error;
        let first_guess = normal.interval().high * dispersion.sqrt();
        let end = |side: f64| {
            let closer = |distance_out: f64, _| {
                distance_out * (z / self.distance(&contrast, side * distance_out, dispersion)).powf(0.8)
            };
            value + side * (0..8).fold(first_guess, closer)
        };
        Interval {
            value,
            low: end(-1.0),
            high: end(1.0),
        }
        .map(|logits| logits * ELO_PER_LOGIT)
    }

    /// Returns how far `a` is ahead of `b`, with the error that gives the right p-value for their being equal. This can
    /// tell two players apart even when their intervals overlap.
    pub fn gap(&self, a: usize, b: usize) -> Estimate {
        let contrast = self.unit(a) - self.unit(b);
        let value = contrast.dot(&self.strengths);
        let dispersion = self.dispersion(&contrast);
        let mut error = (quadratic(&self.inverse_curvature, &contrast) * dispersion).sqrt();
        // Outside this range the shape cannot change a verdict, and finding it is slow in a large field.
        if (0.5..6.0).contains(&(value.abs() / error)) {
            error = value.abs() / self.distance(&contrast, -value, dispersion);
        }
        Estimate {
            value: value * ELO_PER_LOGIT,
            error: error * ELO_PER_LOGIT,
            freedom: self.freedom(),
        }
    }

    fn unit(&self, player: usize) -> DVector<f64> {
        DVector::from_fn(self.strengths.len(), |row, _| f64::from(u8::from(row == player)))
    }

    /// Returns how much worse the best fit gets when `contrast` is moved by `shift`, in standard deviations.
    fn distance(&self, contrast: &DVector<f64>, shift: f64, dispersion: f64) -> f64 {
        let start = &self.strengths
            + &self.inverse_curvature * contrast * (shift / quadratic(&self.inverse_curvature, contrast));
        let best = self.posterior.maximise(start, Some(contrast));
        (2.0 * (self.posterior.log_density(&self.strengths) - self.posterior.log_density(&best)) / dispersion).sqrt()
    }

    /// Returns the variance that the seeds show for a contrast, divided by the variance that the model gives it.
    fn dispersion(&self, contrast: &DVector<f64>) -> f64 {
        let observed = quadratic(&self.observed, contrast) * self.seeds / (self.seeds - 1.0).max(1.0);
        let modelled = quadratic(&self.modelled, contrast).max(f64::MIN_POSITIVE);
        // One-sided results show little of the spread however many there are, so their weight is limited too.
        let weight = (self.seeds - 1.0)
            .min(2.0 / quadratic(&self.inverse_curvature, contrast))
            .max(0.0);
        (weight * observed / modelled + MODEL_SEEDS * MODEL_VARIANCE_FACTOR) / (weight + MODEL_SEEDS)
    }

    fn freedom(&self) -> f64 {
        self.seeds * self.strengths.len() as f64 + MODEL_SEEDS
    }
}

impl Posterior {
    /// Finds the peak by Newton's method, without changing the value of the contrast `fixed`.
    fn maximise(&self, mut strengths: DVector<f64>, fixed: Option<&DVector<f64>>) -> DVector<f64> {
        for _ in 0..200 {
            let curvature = self.curvature(&strengths);
            let mut step = curvature.solve(&(gradient(&self.meetings, &strengths) - &strengths * self.precision));
            if let Some(fixed) = fixed {
                let along = curvature.solve(fixed);
                step -= &along * (fixed.dot(&step) / fixed.dot(&along));
            }
            // It overshoots where the curve is flat, so long steps are cut.
            strengths += &step / step.amax().max(1.0);
            if step.amax() < 1e-5 {
                break;
            }
        }
        strengths
    }

    fn log_density(&self, strengths: &DVector<f64>) -> f64 {
        let fit = |meeting: &Meeting| {
            let gap = strengths[meeting.players[0]] - strengths[meeting.players[1]];
            meeting.points * gap - meeting.matches * gap.exp().ln_1p()
        };
        self.meetings.iter().map(fit).sum::<f64>() - self.precision * strengths.norm_squared() / 2.0
    }

    fn curvature(&self, strengths: &DVector<f64>) -> Cholesky<f64, Dyn> {
        let prior = DMatrix::identity(strengths.len(), strengths.len()) * self.precision;
        (information(&self.meetings, strengths) + prior)
            .cholesky()
            .expect("the prior makes it positive definite")
    }
}

fn quadratic(matrix: &DMatrix<f64>, vector: &DVector<f64>) -> f64 {
    (matrix * vector).dot(vector)
}

/// Adds up each pair's meetings over all seeds.
fn pool(players: usize, seeds: &[Vec<Meeting>]) -> Vec<Meeting> {
    let pair = |index| Meeting {
        players: [index / players, index % players],
        matches: 0.0,
        points: 0.0,
    };
    let mut pooled: Vec<Meeting> = (0..players * players).map(pair).collect();
    for meeting in seeds.iter().flatten() {
        let total = &mut pooled[meeting.players[0] * players + meeting.players[1]];
        total.matches += meeting.matches;
        total.points += meeting.points;
    }
    pooled.retain(|meeting| meeting.matches > 0.0);
    pooled
}

fn win_chance(meeting: &Meeting, strengths: &DVector<f64>) -> f64 {
    1.0 / (1.0 + (strengths[meeting.players[1]] - strengths[meeting.players[0]]).exp())
}

/// Returns the gradient of the log-likelihood, which is each player's points minus those that the strengths predict.
fn gradient(meetings: &[Meeting], strengths: &DVector<f64>) -> DVector<f64> {
    let mut gradient = DVector::zeros(strengths.len());
    for meeting in meetings {
        let excess = meeting.points - meeting.matches * win_chance(meeting, strengths);
        gradient[meeting.players[0]] += excess;
        gradient[meeting.players[1]] -= excess;
    }
    gradient
}

fn information(meetings: &[Meeting], strengths: &DVector<f64>) -> DMatrix<f64> {
    let mut information = DMatrix::zeros(strengths.len(), strengths.len());
    for meeting in meetings {
        let [a, b] = meeting.players;
        let chance = win_chance(meeting, strengths);
        let weight = meeting.matches * chance * (1.0 - chance);
        for (cell, sign) in [((a, a), 1.0), ((b, b), 1.0), ((a, b), -1.0), ((b, a), -1.0)] {
            information[cell] += sign * weight;
        }
    }
    information
}
