//! Tournaments, in which every pair plays from both ends, or everyone plays alone.

use shotclock_core::{Error, Result};
use shotclock_record::{Setup, Shard};

use super::design::Design;

/// A tournament of a fixed length.
pub(super) struct Tournament;

/// A tournament that stops once its comparisons are settled.
pub(super) struct UntilDecided;

impl Design for Tournament {}

impl Design for UntilDecided {
    fn default_seeds(&self) -> u64 {
        1000
    }

    fn check(&self, setup: &Setup) -> Result<()> {
        let why = if setup.shard != Shard::WHOLE {
            "--until-decided needs every result in one place; leave out --shard"
        } else if setup.seats == 1 && setup.entrants.len() == 1 {
            "one player leaves nothing to decide; add another"
        } else if setup.seats == 1 && setup.metric.range().is_none() {
            "--until-decided needs scores that have a lowest and a highest value, which a simulator gives as \
             `score_range`; add that, or give --seeds instead"
        } else {
            return Ok(());
        };
        Err(Error::Input(why.into()))
    }
}
