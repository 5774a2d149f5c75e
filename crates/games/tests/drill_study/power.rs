//! How much play it takes to tell two players apart, by resampling what was measured.

use shotclock_core::Rng;
use shotclock_verdict::stats::{Estimate, Meeting, Ratings, WEAK_PRIOR_ELO, clustered_difference};

use crate::results::{Results, mean};

const RESAMPLES: usize = 200;
/// A gap that this many seeds or positions do not show counts as not shown.
const MOST_UNITS: usize = 1000;

impl Results {
    /// Returns how often a drill of this many positions shows that `stronger` is ahead of `weaker`.
    pub fn drill_power(&self, stronger: usize, weaker: usize, positions: usize) -> f64 {
        // Less regret is better, so the weaker player's comes first.
        let pairs = self.regrets[weaker].iter().zip(&self.regrets[stronger]);
        let pairs: Vec<[f64; 2]> = pairs.map(|(&weaker, &stronger)| [weaker, stronger]).collect();
        power(&pairs, positions, paired_gap)
    }

    /// Returns both players' calls in the shortest drill that shows it four times in five.
    pub fn calls_by_drill(&self, stronger: usize, weaker: usize) -> Option<f64> {
        Some(2.0 * units_needed(|positions| self.drill_power(stronger, weaker, positions))?)
    }

    pub fn calls_by_matches(&self, stronger: usize, weaker: usize) -> Option<f64> {
        let seeds = || {
            self.against(stronger, weaker)
                .iter()
                .zip(self.against(weaker, stronger))
        };
        let needed = if self.is_solo() {
            let scores: Vec<_> = seeds().map(|(first, second)| [first.score, second.score]).collect();
            units_needed(|seeds| power(&scores, seeds, paired_gap))
        } else {
            let points: Vec<_> = seeds().map(|(first, _)| first.points).collect();
            units_needed(|seeds| power(&points, seeds, elo_gap))
        };
        Some(needed? * mean(seeds().map(|(first, second)| first.calls + second.calls)))
    }
}

fn units_needed(power: impl Fn(usize) -> f64) -> Option<f64> {
    let sizes = std::iter::successors(Some(2), |size| Some(size + 1 + size / 10));
    let enough = sizes
        .take_while(|&size| size <= MOST_UNITS)
        .find(|&size| power(size) >= 0.8);
    enough.map(|size| size as f64)
}

/// Returns the share of samples of this size whose 95% interval lies above zero.
fn power<T: Copy>(units: &[T], size: usize, gap: fn(&[T]) -> Estimate) -> f64 {
    let mut rng = Rng::new(7);
    mean((0..RESAMPLES).map(|_| {
        let sample: Vec<T> = (0..size).map(|_| units[rng.below(units.len())]).collect();
        let gap = gap(&sample);
        f64::from(gap.value > 0.0 && gap.p_value() < 0.05)
    }))
}

fn paired_gap(pairs: &[[f64; 2]]) -> Estimate {
    let [first, second] = [0, 1].map(|side| pairs.iter().map(|pair| pair[side]).collect::<Vec<_>>());
    let sizes = pairs.iter().flatten().map(|score| score.abs());
    clustered_difference(&[&first], &[&second], sizes.fold(1e-9, f64::max)).unwrap()
}

fn elo_gap(points: &[f64]) -> Estimate {
    let meeting = |&points: &f64| {
        vec![Meeting {
            players: [0, 1],
            matches: 2.0,
            points,
        }]
    };
    Ratings::fit(2, &points.iter().map(meeting).collect::<Vec<_>>(), WEAK_PRIOR_ELO).gap(0, 1)
}
