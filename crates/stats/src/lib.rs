//! Ratings, intervals and stopping rules. Pure, and knows no game.
//!
//! The unit of evidence is always a seed: what happens within one is never treated as independent.

mod betting;
mod bradley_terry;
mod calibration;
mod estimate;
mod means;
mod pentanomial;

pub use betting::Betting;
pub use bradley_terry::{Meeting, Ratings, WEAK_PRIOR_ELO};
pub use calibration::{Bin, Calibration};
pub use estimate::{ALPHA, Estimate, Interval, holm};
pub use means::{clustered_difference, clustered_mean, mean, rank_correlation};
pub use pentanomial::Pentanomial;

/// Elo points in one unit of log odds.
pub const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
