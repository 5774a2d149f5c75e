use std::cmp::Ordering;

/// The shares of its wealth that each of a row of gamblers stakes on every seed. Bold ones find large gaps soon,
/// and timid ones find small gaps in the end.
const STAKES: [f64; 8] = [0.9, 0.7, 0.5, 0.3, 0.16, 0.08, 0.04, 0.02];

/// An anytime-valid test of which of two players is ahead: it may be looked at after every seed.
///
/// Gamblers bet on each side. Between equals the game is fair, so by Ville's inequality their wealth ever reaches
/// `1 / alpha` times its start with a chance of at most `alpha`. It assumes only that gaps are bounded.
#[derive(Clone, Debug)]
pub struct Betting {
    alpha: f64,
    /// On the first player, and on the second.
    wealth: [[f64; STAKES.len()]; 2],
    verdict: Option<Ordering>,
}

impl Betting {
    pub fn new(alpha: f64) -> Self {
        Self { alpha, wealth: [[1.0; STAKES.len()]; 2], verdict: None }
    }

    /// Adds a seed's `gap`: from 1 where the first player had all that there was to win, to -1 for the second.
    pub fn add(&mut self, gap: f64) {
        if self.verdict.is_some() {
            return;
        }
        for (gamblers, (sign, side)) in self.wealth.iter_mut().zip([(1.0, Ordering::Greater), (-1.0, Ordering::Less)]) {
            for (wealth, stake) in gamblers.iter_mut().zip(STAKES) {
                *wealth *= 1.0 + stake * sign * gap.clamp(-1.0, 1.0);
            }
            if gamblers.iter().sum::<f64>() / STAKES.len() as f64 >= 2.0 / self.alpha {
                self.verdict = Some(side);
            }
        }
    }

    /// How the first player compares with the second, once that is settled. It never changes after.
    pub fn verdict(&self) -> Option<Ordering> {
        self.verdict
    }
}
