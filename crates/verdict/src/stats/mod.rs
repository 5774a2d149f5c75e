//! Ratings, intervals and stopping rules. They know no task.
//!
//! The unit of evidence is always a seed. What happens within one seed is never treated as independent.

mod betting;
mod bradley_terry;
mod calibration;
mod confusion;
mod estimate;
mod means;
mod moments;
mod pentanomial;
mod proportion;

pub use betting::{Betting, BettingOnSize};
pub use bradley_terry::{ELO_PER_LOGIT, Meeting, Ratings, WEAK_PRIOR_ELO};
pub use calibration::{Bin, Calibration};
pub use confusion::Confusion;
pub use estimate::{ALPHA, Estimate, Interval, holm};
pub use means::{clustered_difference, clustered_mean, mean, rank_correlation};
pub use moments::Moments;
pub use pentanomial::Pentanomial;
pub use proportion::proportion;
