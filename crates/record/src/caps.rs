//! The limits on what a run may spend.

use serde::{Deserialize, Serialize};

use crate::shard::Shard;

const DEFAULT_MAX_COST: f64 = 5.0;

/// The caps that the user gave.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Caps {
    /// The most that the run may cost, in US dollars.
    pub max_cost: Option<f64>,
    /// The most calls that the run may make.
    pub max_calls: Option<u64>,
}

impl Caps {
    /// These caps, with `stored` ones in place of any that are not given.
    pub fn or(self, stored: Self) -> Self {
        Self {
            max_cost: self.max_cost.or(stored.max_cost),
            max_calls: self.max_calls.or(stored.max_calls),
        }
    }

    /// A shard's part of the cap in dollars, which has a default.
    pub fn max_cost_of(self, shard: Shard) -> f64 {
        self.max_cost.unwrap_or(DEFAULT_MAX_COST) / shard.count as f64
    }

    /// The caps of a whole run, which are the sum of the parts that its shards were allowed.
    pub(crate) fn of_merged(shards: &[(Shard, Self)]) -> Self {
        let first = shards.first().map(|(_, caps)| *caps).unwrap_or_default();
        let total_cost: f64 = shards.iter().map(|(shard, caps)| caps.max_cost_of(*shard)).sum();
        let max_cost = match shards.iter().all(|(_, caps)| caps.max_cost == first.max_cost) {
            true => first.max_cost,
            false => Some((total_cost * 1e6).round() / 1e6),
        };
        // A shard with no cap on calls is taken to have had the highest that any was given.
        let total_calls = |highest| {
            shards
                .iter()
                .map(|(shard, caps)| shard.part_of(caps.max_calls.unwrap_or(highest)))
                .sum()
        };
        Self {
            max_cost,
            max_calls: shards
                .iter()
                .filter_map(|(_, caps)| caps.max_calls)
                .max()
                .map(total_calls),
        }
    }
}
