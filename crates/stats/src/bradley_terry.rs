use nalgebra::{Cholesky, DMatrix, DVector, Dyn};

use crate::{ELO_PER_LOGIT, Estimate, Interval};

/// The prior's standard deviation. It keeps a clean sweep's rating finite, and a seed or two outweighs it.
pub const WEAK_PRIOR_ELO: f64 = 600.0;

/// The spread seen between seeds is blended with the model's own, which counts as this many seeds.
const MODEL_SEEDS: f64 = 5.0;
/// The model's own spread takes matches as independent. Those of one seed can agree, up to doubling it.
const MODEL_CAUTION: f64 = 2.0;

/// What two players did against each other on one seed.
#[derive(Clone, Copy, Debug)]
pub struct Meeting {
    pub players: [usize; 2],
    pub matches: f64,
    /// The first player's: 1 for a win, and a half for a draw.
    pub points: f64,
}

/// Bradley-Terry strengths on the Elo scale, with the field's mean at zero.
///
/// Intervals and tests follow the likelihood's own shape, since after lopsided results it is far from a bell curve:
/// a clean sweep rules out equality and says little of the upper end. They widen or narrow with the spread between seeds.
pub struct Ratings {
    posterior: Posterior,
    strengths: DVector<f64>,
    seeds: f64,
    /// The inverse of the posterior's curvature, and the strengths' covariance as seen and as modelled.
    bread: DMatrix<f64>,
    observed: DMatrix<f64>,
    modelled: DMatrix<f64>,
}

struct Posterior {
    meetings: Vec<Meeting>,
    precision: f64,
}

impl Ratings {
    /// Fits `players` strengths to each seed's meetings, under a normal prior this many Elo wide.
    pub fn fit(players: usize, seeds: &[Vec<Meeting>], prior_elo: f64) -> Self {
        let posterior = Posterior { meetings: pool(players, seeds), precision: (ELO_PER_LOGIT / prior_elo).powi(2) };
        let strengths = posterior.climb(DVector::zeros(players), None);
        let bread = posterior.curvature(&strengths).inverse();
        let mut scatter = DMatrix::zeros(players, players);
        for seed in seeds {
            let surprise = surprise(seed, &strengths);
            scatter.ger(1.0, &surprise, &surprise, 1.0);
        }
        let sandwich = |filling: DMatrix<f64>| &bread * filling * &bread;
        Self {
            observed: sandwich(scatter),
            modelled: sandwich(information(&posterior.meetings, &strengths)),
            seeds: seeds.len() as f64,
            posterior,
            strengths,
            bread,
        }
    }

    pub fn rating(&self, player: usize) -> Interval {
        let contrast = self.unit(player).add_scalar(-1.0 / self.strengths.len() as f64);
        let (value, dispersion) = (contrast.dot(&self.strengths), self.dispersion(&contrast));
        let bell = Estimate { value: 0.0, error: quadratic(&self.bread, &contrast).sqrt(), freedom: self.freedom() };
        let (z, first_guess) = (bell.interval().high / bell.error, bell.interval().high * dispersion.sqrt());
        let end = |side: f64| {
            let closer = |reach: f64, _| reach * (z / self.distance(&contrast, side * reach, dispersion)).powf(0.8);
            value + side * (0..8).fold(first_guess, closer)
        };
        Interval { value, low: end(-1.0), high: end(1.0) }.map(|logits| logits * ELO_PER_LOGIT)
    }

    /// How far `a` is ahead of `b`, with the error that gives the right p-value for their being equal.
    /// Two ratings can overlap and still be told apart by this.
    pub fn gap(&self, a: usize, b: usize) -> Estimate {
        let contrast = self.unit(a) - self.unit(b);
        let (value, dispersion) = (contrast.dot(&self.strengths), self.dispersion(&contrast));
        let mut error = (quadratic(&self.bread, &contrast) * dispersion).sqrt();
        // Outside this range the shape cannot change a verdict, and finding it is slow in a large field.
        if (0.5..6.0).contains(&(value.abs() / error)) {
            error = value.abs() / self.distance(&contrast, -value, dispersion);
        }
        Estimate { value: value * ELO_PER_LOGIT, error: error * ELO_PER_LOGIT, freedom: self.freedom() }
    }

    fn unit(&self, player: usize) -> DVector<f64> {
        DVector::from_fn(self.strengths.len(), |row, _| f64::from(u8::from(row == player)))
    }

    /// In standard deviations, how much worse the best fit gets when `contrast` is moved by `shift`.
    fn distance(&self, contrast: &DVector<f64>, shift: f64, dispersion: f64) -> f64 {
        let start = &self.strengths + &self.bread * contrast * (shift / quadratic(&self.bread, contrast));
        let best = self.posterior.climb(start, Some(contrast));
        (2.0 * (self.posterior.height(&self.strengths) - self.posterior.height(&best)) / dispersion).sqrt()
    }

    /// The variance that the seeds show for a contrast, over the variance that the model gives it.
    fn dispersion(&self, contrast: &DVector<f64>) -> f64 {
        let observed = quadratic(&self.observed, contrast) * self.seeds / (self.seeds - 1.0).max(1.0);
        let modelled = quadratic(&self.modelled, contrast).max(f64::MIN_POSITIVE);
        // Lopsided results show little of the spread however many there are, so trust grows with information too.
        let trust = (self.seeds - 1.0).min(2.0 / quadratic(&self.bread, contrast)).max(0.0);
        (trust * observed / modelled + MODEL_SEEDS * MODEL_CAUTION) / (trust + MODEL_SEEDS)
    }

    fn freedom(&self) -> f64 {
        self.seeds * self.strengths.len() as f64 + MODEL_SEEDS
    }
}

impl Posterior {
    /// Newton's method to the peak, keeping the value of `held` if there is one.
    fn climb(&self, mut strengths: DVector<f64>, held: Option<&DVector<f64>>) -> DVector<f64> {
        for _ in 0..200 {
            let curvature = self.curvature(&strengths);
            let mut step = curvature.solve(&(surprise(&self.meetings, &strengths) - &strengths * self.precision));
            if let Some(held) = held {
                let along = curvature.solve(held);
                step -= &along * (held.dot(&step) / held.dot(&along));
            }
            // It overshoots where the curve is flat, so long steps are cut.
            strengths += &step / step.amax().max(1.0);
            if step.amax() < 1e-5 {
                break;
            }
        }
        strengths
    }

    /// The log of the posterior density, up to a constant.
    fn height(&self, strengths: &DVector<f64>) -> f64 {
        let fit = |meeting: &Meeting| {
            let gap = strengths[meeting.players[0]] - strengths[meeting.players[1]];
            meeting.points * gap - meeting.matches * gap.exp().ln_1p()
        };
        self.meetings.iter().map(fit).sum::<f64>() - self.precision * strengths.norm_squared() / 2.0
    }

    fn curvature(&self, strengths: &DVector<f64>) -> Cholesky<f64, Dyn> {
        let prior = DMatrix::identity(strengths.len(), strengths.len()) * self.precision;
        (information(&self.meetings, strengths) + prior).cholesky().expect("the prior makes it positive definite")
    }
}

fn quadratic(matrix: &DMatrix<f64>, vector: &DVector<f64>) -> f64 {
    (matrix * vector).dot(vector)
}

/// One meeting for each pair, over all seeds.
fn pool(players: usize, seeds: &[Vec<Meeting>]) -> Vec<Meeting> {
    let pair = |index| Meeting { players: [index / players, index % players], matches: 0.0, points: 0.0 };
    let mut pooled: Vec<Meeting> = (0..players * players).map(pair).collect();
    for meeting in seeds.iter().flatten() {
        let total = &mut pooled[meeting.players[0] * players + meeting.players[1]];
        (total.matches, total.points) = (total.matches + meeting.matches, total.points + meeting.points);
    }
    pooled.retain(|meeting| meeting.matches > 0.0);
    pooled
}

fn win_chance(meeting: &Meeting, strengths: &DVector<f64>) -> f64 {
    1.0 / (1.0 + (strengths[meeting.players[1]] - strengths[meeting.players[0]]).exp())
}

/// Each player's points less those that the strengths predict: the log-likelihood's slope.
fn surprise(meetings: &[Meeting], strengths: &DVector<f64>) -> DVector<f64> {
    let mut surprise = DVector::zeros(strengths.len());
    for meeting in meetings {
        let excess = meeting.points - meeting.matches * win_chance(meeting, strengths);
        surprise[meeting.players[0]] += excess;
        surprise[meeting.players[1]] -= excess;
    }
    surprise
}

fn information(meetings: &[Meeting], strengths: &DVector<f64>) -> DMatrix<f64> {
    let mut information = DMatrix::zeros(strengths.len(), strengths.len());
    for meeting in meetings {
        let ([a, b], chance) = (meeting.players, win_chance(meeting, strengths));
        let weight = meeting.matches * chance * (1.0 - chance);
        for (cell, sign) in [((a, a), 1.0), ((b, b), 1.0), ((a, b), -1.0), ((b, a), -1.0)] {
            information[cell] += sign * weight;
        }
    }
    information
}
