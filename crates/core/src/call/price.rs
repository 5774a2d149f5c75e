//! A model's price, and where it came from.

use serde::{Deserialize, Serialize};

use super::response::Usage;

/// US dollars for each million tokens.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
#[serde(deny_unknown_fields)]
pub struct Price {
    pub input: f64,
    /// Reasoning is billed at this rate too.
    pub output: f64,
    /// The rate for input that the provider had cached. Without it, such input costs the same as any other.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub cache_read: Option<f64>,
    /// The rate for input that the provider put in its cache.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub cache_write: Option<f64>,
}

/// A price and where it came from. A run stores one for each player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
pub struct Quote {
    /// The price of the service tier that the player asks for.
    pub price: Price,
    pub source: PriceSource,
    /// The date of the list that the price came from, such as `2027-01-02`.
    pub date: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub enum PriceSource {
    BuiltIn,
    File,
    Player,
    /// An older release worked it out from the costs in a run file that stored no prices.
    EarlierCalls,
    /// Nobody gave a price. This one only holds the model to the cap, and its cost is reported as unknown.
    Assumed,
}

impl Price {
    /// A price under which cached input costs the same as other input.
    pub const fn new(input: f64, output: f64) -> Self {
        Self {
            input,
            output,
            cache_read: None,
            cache_write: None,
        }
    }

    /// The cost in US dollars of these tokens, with none of them cached.
    pub fn cost(&self, input_tokens: u32, output_tokens: u32) -> f64 {
        (f64::from(input_tokens) * self.input + f64::from(output_tokens) * self.output) / 1e6
    }

    /// The cost in US dollars of a call.
    pub fn bill(&self, usage: Usage) -> f64 {
        let cached = |count: u32, rate: Option<f64>| f64::from(count) * rate.unwrap_or(self.input) / 1e6;
        let all_cached = usage.cached_tokens.saturating_add(usage.cache_write_tokens);
        self.cost(usage.input_tokens.saturating_sub(all_cached), usage.output_tokens)
            + cached(usage.cached_tokens, self.cache_read)
            + cached(usage.cache_write_tokens, self.cache_write)
    }

    /// The price if every input token is billed at the highest of its rates.
    pub fn highest(self) -> Self {
        let cache_rates = self.cache_read.into_iter().chain(self.cache_write);
        Self::new(cache_rates.fold(self.input, f64::max), self.output)
    }

    pub fn times(self, factor: f64) -> Self {
        Self {
            input: self.input * factor,
            output: self.output * factor,
            cache_read: self.cache_read.map(|rate| rate * factor),
            cache_write: self.cache_write.map(|rate| rate * factor),
        }
    }
}
