//! The result of one pairing, where each seed is played once from each end.

use crate::stats::bradley_terry::ELO_PER_LOGIT;
use crate::stats::estimate::{Estimate, Interval};

/// The numbers of seeds on which one side of a pairing took 0, ½, 1, 1½ and 2 points from its two matches.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pentanomial(pub [f64; 5]);

impl Pentanomial {
    /// Adds a seed on which this side took `share` of the points.
    pub fn add(&mut self, share: f64) {
        self.0[(share * 4.0).round().clamp(0.0, 4.0) as usize] += 1.0;
    }

    pub fn seeds(&self) -> f64 {
        self.0.iter().sum()
    }

    /// Returns this side's share of the points.
    pub fn share(&self) -> Estimate {
        let expect = |f: &dyn Fn(f64) -> f64| {
            self.0
                .iter()
                .zip(0..)
                .map(|(seeds, half)| seeds * f(f64::from(half) / 4.0))
                .sum::<f64>()
                / self.seeds()
        };
        let value = expect(&|share| share);
        let variance = expect(&|share| (share - value).powi(2));
        Estimate {
            value,
            error: (variance / self.seeds()).sqrt(),
            freedom: f64::INFINITY,
        }
    }

    /// Returns the gap in Elo, as chess engine testers work it out. For a small sample, call [`Self::tempered`] first.
    pub fn elo(&self) -> Interval {
        // A share of 0 or 1 would give an infinite gap, so it is kept a little inside them.
        let edge = 0.125 / self.seeds();
        self.share().interval().map(|share| {
            let share = share.clamp(edge, 1.0 - edge);
            ELO_PER_LOGIT * (share / (1.0 - share)).ln()
        })
    }

    /// Adds one seed won outright by each side, so that a few seeds or a one-sided result give a wide but finite
    /// interval.
    pub fn tempered(mut self) -> Self {
        self.add(0.0);
        self.add(1.0);
        self
    }
}
