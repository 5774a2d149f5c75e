//! The caps that a user sets, and the amounts that are counted against them.

use std::ops::{Add, Mul, Sub};

use serde::{Deserialize, Serialize};
use shotclock_players::{Model, Price, Spec};

use crate::Shard;

const DEFAULT_MAX_COST: f64 = 5.0;
const DEFAULT_MAX_UNPRICED_CALLS: u64 = 2000;

/// The caps that the user gave.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Caps {
    /// The most that the run may cost, in US dollars.
    pub max_cost: Option<f64>,
    /// The most calls that the run may make.
    pub max_calls: Option<u64>,
}

/// An amount of everything that is capped.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Spend {
    pub usd: f64,
    pub calls: f64,
    /// Calls to servers on a private network that have no price, which no cap in dollars can hold.
    pub unpriced_calls: f64,
}

impl Caps {
    /// These caps, and `stored` for any that is not given.
    pub fn or(self, stored: Self) -> Self {
        Self { max_cost: self.max_cost.or(stored.max_cost), max_calls: self.max_calls.or(stored.max_calls) }
    }

    /// The caps of a whole run, which are the sum of the parts that its shards were allowed.
    pub(crate) fn of_merged(shards: &[(Shard, Self)]) -> Self {
        let first = shards.first().map(|(_, caps)| *caps).unwrap_or_default();
        let max_cost = match shards.iter().all(|(_, caps)| caps.max_cost == first.max_cost) {
            true => first.max_cost,
            false => Some((shards.iter().map(|(shard, caps)| caps.limit(*shard).usd).sum::<f64>() * 1e6).round() / 1e6),
        };
        // A shard with no cap on calls is taken to have had the highest that any was given.
        let max_calls =
            shards.iter().filter_map(|(_, caps)| caps.max_calls).max().map(|highest| {
                shards.iter().map(|(shard, caps)| shard.part_of(caps.max_calls.unwrap_or(highest))).sum()
            });
        Self { max_cost, max_calls }
    }

    /// The price at which a model's calls count against the cap in dollars.
    pub(crate) fn price_for(self, model: &Model) -> Option<Price> {
        let is_capped_by_calls = self.max_calls.is_some() && self.max_cost.is_none();
        model.price().or(model.assumed_price().filter(|_| !is_capped_by_calls))
    }

    /// Refuses a cap in dollars beside a model that it cannot hold, unless there is a cap on calls too.
    pub(crate) fn can_hold(self, spec: &Spec, model: &Model) -> crate::Result<()> {
        if self.max_cost.is_some() && self.max_calls.is_none() && Spend::call(model, None).unpriced_calls > 0.0 {
            let why = "it is on a private network and has no price, so --max-cost cannot hold it; add \
                       `,price_in=USD,price_out=USD` (per million tokens, and 0 if it is free), or give --max-calls too";
            return Err(spec.error(why).into());
        }
        Ok(())
    }

    /// A shard's part of the caps.
    pub(crate) fn limit(self, shard: Shard) -> Spend {
        let part = |calls| shard.part_of(calls) as f64;
        Spend {
            usd: self.max_cost.unwrap_or(DEFAULT_MAX_COST) / shard.count as f64,
            calls: self.max_calls.map_or(f64::INFINITY, part),
            unpriced_calls: part(self.max_calls.unwrap_or(DEFAULT_MAX_UNPRICED_CALLS)),
        }
    }
}

impl Spend {
    /// One call to `model`, at this cost if any is counted.
    pub fn call(model: &Model, usd: Option<f64>) -> Self {
        let is_unpriced = model.quote().is_none() && !model.is_local();
        Self { usd: usd.unwrap_or(0.0), calls: 1.0, unpriced_calls: f64::from(u8::from(is_unpriced)) }
    }

    /// How many times `each` fits into this amount.
    pub fn holds(self, each: Self) -> f64 {
        let times = self.zip(each, |total, each| if each > 0.0 { total / each } else { f64::INFINITY });
        times.usd.min(times.calls).min(times.unpriced_calls).max(0.0).floor()
    }

    /// The larger of the two in each respect.
    pub fn max(self, other: Self) -> Self {
        self.zip(other, f64::max)
    }

    fn zip(self, other: Self, combine: impl Fn(f64, f64) -> f64) -> Self {
        Self {
            usd: combine(self.usd, other.usd),
            calls: combine(self.calls, other.calls),
            unpriced_calls: combine(self.unpriced_calls, other.unpriced_calls),
        }
    }
}

impl Add for Spend {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.zip(other, f64::add)
    }
}

impl std::iter::Sum for Spend {
    fn sum<I: Iterator<Item = Self>>(spends: I) -> Self {
        spends.fold(Self::default(), Add::add)
    }
}

impl Sub for Spend {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, f64::sub)
    }
}

impl Mul<f64> for Spend {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        self.zip(self, |amount, _| amount * factor)
    }
}
