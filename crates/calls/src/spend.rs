//! The amounts that are counted against a run's caps.

use std::ops::{Add, Mul, Sub};

use shotclock_core::Result;
use shotclock_players::{Model, PriceSource, Quote};
use shotclock_record::{Caps, Shard};
use shotclock_wording::{Message, message};

use crate::resources::NamedModel;

const DEFAULT_MAX_UNPRICED_CALLS: u64 = 2000;

/// An amount of everything that is capped.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spend {
    /// US dollars, at known and assumed prices.
    pub usd: f64,
    pub calls: f64,
    /// Calls to servers that have no price and are probably paid for, which no cap in dollars can hold.
    pub unpriced_calls: f64,
}

/// The price at which a model's calls count against the cap in dollars. A cap on calls alone replaces an assumed one.
pub fn price_under_cap(model: &Model, caps: Caps) -> Option<&Quote> {
    let is_capped_by_calls = caps.max_calls.is_some() && caps.max_cost.is_none();
    model
        .quote()
        .filter(|it| it.source != PriceSource::Assumed || !is_capped_by_calls)
}

/// Says what a price is and where it came from, for an estimate.
pub fn explain_price(quote: &Quote) -> Message {
    let [input, output] = [quote.price.input, quote.price.output].map(|rate| rate.to_string());
    let rates = message!("price-rates", input, output);
    let dated = |source: Message| match &quote.date {
        Some(date) => message!("price-dated", source, date),
        None => source,
    };
    let source = match quote.source {
        PriceSource::BuiltIn => dated(message!("price-built-in")),
        PriceSource::File => dated(message!("price-file")),
        PriceSource::Player => message!("price-given"),
        PriceSource::EarlierCalls => message!("price-billed"),
        PriceSource::Assumed => return message!("price-assumed", rates),
    };
    message!("price-known", rates, source)
}

/// Refuses a cap in dollars beside a model that it cannot hold, unless there is a cap on calls too.
pub fn require_cap_can_hold(named: &NamedModel, caps: Caps) -> Result<()> {
    if caps.max_cost.is_some() && caps.max_calls.is_none() && named.is_unpriced() {
        return Err(named.spec.error(message!("cap-needs-price")));
    }
    Ok(())
}

impl Spend {
    /// The most that a shard may spend.
    pub fn limit(caps: Caps, shard: Shard) -> Self {
        let part = |calls| shard.part_of(calls) as f64;
        Self {
            usd: caps.max_cost_of(shard),
            calls: caps.max_calls.map_or(f64::INFINITY, part),
            unpriced_calls: part(caps.max_calls.unwrap_or(DEFAULT_MAX_UNPRICED_CALLS)),
        }
    }

    /// One call to `model`, at this cost if any is counted.
    pub fn call(model: &NamedModel, usd: Option<f64>) -> Self {
        Self {
            usd: usd.unwrap_or(0.0),
            calls: 1.0,
            unpriced_calls: model.is_probably_paid().into(),
        }
    }

    /// How many times `each` fits into this amount.
    pub fn holds(self, each: Self) -> f64 {
        let times_in = |total, each| if each > 0.0 { total / each } else { f64::INFINITY };
        let times = self.zip(each, times_in);
        times.usd.min(times.calls).min(times.unpriced_calls).max(0.0).floor()
    }

    pub fn is_within(self, cap: Self) -> bool {
        self.usd <= cap.usd && self.calls <= cap.calls && self.unpriced_calls <= cap.unpriced_calls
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
