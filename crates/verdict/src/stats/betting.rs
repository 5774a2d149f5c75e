//! A test that may be checked after every seed, for stopping a run as soon as it is decided.

use std::cmp::Ordering;

/// The test averages several betting strategies, each of which stakes one of these shares of its wealth on every seed.
/// Large stakes detect large gaps quickly, and small stakes detect small gaps eventually.
const STAKES: [f64; 8] = [0.9, 0.7, 0.5, 0.3, 0.16, 0.08, 0.04, 0.02];

/// An anytime-valid test of which of two players is ahead, by the method known as testing by betting.
///
/// It keeps an imaginary wealth that is bet on each player. Between equal players the bets are fair, so by Ville's
/// inequality the chance that a wealth ever reaches `1 / alpha` times its start is at most `alpha`. The only
/// assumption is that gaps are bounded.
#[derive(Clone, Debug)]
pub struct Betting {
    alpha: f64,
    on_first: Wealth,
    on_second: Wealth,
    verdict: Option<Ordering>,
}

/// The wealth of each strategy in [`STAKES`].
#[derive(Clone, Debug)]
struct Wealth([f64; STAKES.len()]);

impl Wealth {
    /// Settles one bet whose return is from -1 to 1, and returns the mean wealth.
    fn bet(&mut self, gain: f64) -> f64 {
        for (wealth, stake) in self.0.iter_mut().zip(STAKES) {
            *wealth *= 1.0 + stake * gain;
        }
        self.0.iter().sum::<f64>() / STAKES.len() as f64
    }
}

impl Betting {
    /// Starts a test whose chance of a false verdict is at most `alpha`.
    pub fn new(alpha: f64) -> Self {
        let start = Wealth([1.0; STAKES.len()]);
        Self {
            alpha,
            on_first: start.clone(),
            on_second: start,
            verdict: None,
        }
    }

    /// Adds one seed's `gap`, which runs from 1 if the first player won everything to -1 if the second did.
    pub fn add(&mut self, gap: f64) {
        if self.verdict.is_some() {
            return;
        }
        let gap = gap.clamp(-1.0, 1.0);
        // Each side gets half of the error rate.
        let threshold = 2.0 / self.alpha;
        if self.on_first.bet(gap) >= threshold {
            self.verdict = Some(Ordering::Greater);
        }
        if self.on_second.bet(-gap) >= threshold {
            self.verdict = Some(Ordering::Less);
        }
    }

    /// Returns how the first player compares with the second, once that is settled. It never changes afterwards.
    pub fn verdict(&self) -> Option<Ordering> {
        self.verdict
    }
}

/// An anytime-valid test that a mean is above zero, for a mean that is expected to be about some known size.
#[derive(Clone, Debug)]
pub struct BettingOnSize {
    alpha: f64,
    wealth: f64,
    expected_sum: f64,
    sum_of_squares: f64,
}

impl BettingOnSize {
    pub fn new(alpha: f64) -> Self {
        // One imaginary bet keeps the first stakes small.
        Self {
            alpha,
            wealth: 1.0,
            expected_sum: 0.0,
            sum_of_squares: 1.0,
        }
    }

    /// Adds a `gain` of -1 or more. The stake is the one that grows fastest if gains are as `expected`.
    pub fn add(&mut self, gain: f64, expected: f64) {
        if self.is_shown() {
            return;
        }
        self.wealth *= 1.0 + (self.expected_sum / self.sum_of_squares).min(STAKES[0]) * gain;
        self.expected_sum += expected;
        self.sum_of_squares += gain * gain;
    }

    pub fn is_shown(&self) -> bool {
        self.wealth >= 1.0 / self.alpha
    }
}
