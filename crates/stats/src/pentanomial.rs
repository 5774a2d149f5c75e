use crate::{ELO_PER_LOGIT, Estimate, Interval};

/// How many seeds gave one side of a pairing 0, ½, 1, 1½ and 2 points from its two matches.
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

    /// The share of the points.
    pub fn share(&self) -> Estimate {
        let expect = |f: &dyn Fn(f64) -> f64| {
            self.0.iter().zip(0..).map(|(seeds, half)| seeds * f(f64::from(half) / 4.0)).sum::<f64>() / self.seeds()
        };
        let value = expect(&|share| share);
        let variance = expect(&|share| (share - value).powi(2));
        Estimate { value, error: (variance / self.seeds()).sqrt(), freedom: f64::INFINITY }
    }

    /// The gap in Elo, as chess testers work it out. Only for large samples: see [`Self::tempered`].
    pub fn elo(&self) -> Interval {
        // Half a point short of a sweep, the furthest that this many seeds can tell from one.
        let edge = 0.125 / self.seeds();
        self.share().interval().map(|share| {
            let share = share.clamp(edge, 1.0 - edge);
            ELO_PER_LOGIT * (share / (1.0 - share)).ln()
        })
    }

    /// With a seed swept by each side added, so that a few seeds or a clean sweep give a wide and finite interval.
    pub fn tempered(mut self) -> Self {
        self.add(0.0);
        self.add(1.0);
        self
    }
}
