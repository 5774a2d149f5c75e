//! Means and paired differences, for games that are played alone.

use statrs::statistics::{Data, OrderStatistics, RankTieBreaker, Statistics};

use crate::stats::estimate::Estimate;

/// Returns the mean of scores that lie up to `reach` from zero, or `None` if there are no scores.
///
/// A few seeds can all miss a rare disaster, and then look far steadier than they are. So the spread includes one
/// imaginary seed, `reach / 3` from the mean, whose weight fades as real seeds are added.
pub fn mean(scores: &[f64], reach: f64) -> Option<Estimate> {
    let count = scores.len() as f64;
    let value = (count > 0.0).then(|| scores.mean())?;
    let squares: f64 = scores.iter().map(|score| (score - value).powi(2)).sum();
    Some(Estimate {
        value,
        error: ((squares + (reach / 3.0).powi(2)) / (count * count)).sqrt(),
        freedom: count,
    })
}

/// Returns a model's mean score over several programs that it wrote, given as `samples[program][seed]`. Both the
/// programs and the seeds are samples, so each adds to the error.
pub fn clustered_mean(samples: &[&[f64]], reach: f64) -> Option<Estimate> {
    let seeds = shared_seeds(samples)?;
    Some(with_programs(mean(&by_seed(samples, seeds), reach)?, &[samples], seeds))
}

/// Returns how far `a` is ahead of `b`, paired on the seeds that they all played. A single player is a cluster of one.
pub fn clustered_difference(a: &[&[f64]], b: &[&[f64]], reach: f64) -> Option<Estimate> {
    let seeds = shared_seeds(a)?.min(shared_seeds(b)?);
    let gaps: Vec<f64> = by_seed(a, seeds)
        .iter()
        .zip(by_seed(b, seeds))
        .map(|(a, b)| a - b)
        .collect();
    Some(with_programs(mean(&gaps, reach)?, &[a, b], seeds))
}

pub fn rank_correlation(a: &[f64], b: &[f64]) -> f64 {
    let [a, b] = [a, b].map(|values| Data::new(values.to_vec()).ranks(RankTieBreaker::Average));
    a.iter().covariance(b.iter()) / (a.iter().std_dev() * b.iter().std_dev())
}

fn shared_seeds(samples: &[&[f64]]) -> Option<usize> {
    samples.iter().map(|scores| scores.len()).min()
}

fn by_seed(samples: &[&[f64]], seeds: usize) -> Vec<f64> {
    (0..seeds)
        .map(|seed| samples.iter().map(|scores| scores[seed]).mean())
        .collect()
}

/// Adds the variance between each cluster's programs, with Welch's degrees of freedom.
fn with_programs(over_seeds: Estimate, clusters: &[&[&[f64]]], seeds: usize) -> Estimate {
    let between = clusters.iter().filter(|programs| programs.len() > 1).map(|programs| {
        let count = programs.len() as f64;
        (
            programs.iter().map(|scores| scores[..seeds].mean()).variance() / count,
            count - 1.0,
        )
    });
    let parts: Vec<(f64, f64)> = between
        .chain([(over_seeds.error.powi(2), over_seeds.freedom)])
        .collect();
    let variance: f64 = parts.iter().map(|(variance, _)| variance).sum();
    let spread: f64 = parts
        .iter()
        .map(|(variance, freedom)| variance * variance / freedom)
        .sum();
    let freedom = if spread > 0.0 {
        variance * variance / spread
    } else {
        over_seeds.freedom
    };
    Estimate {
        error: variance.sqrt(),
        freedom,
        ..over_seeds
    }
}
