//! A model's price, and where it came from.

use serde::{Deserialize, Serialize};

use crate::tokens::Tokens;

/// Anthropic and OpenAI charge this many times the input's rate for a token that they write to their cache.
const CACHE_WRITE_FACTOR: f64 = 1.25;

/// A price is in US dollars for each million tokens.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
#[serde(deny_unknown_fields)]
pub struct Price {
    /// This is the rate for tokens that the model reads.
    pub input: f64,
    /// This is the rate for tokens that the model writes, including its reasoning.
    pub output: f64,
    /// The rate for input that the provider had cached. Without it, such input costs the same as any other.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub(super) cache_read: Option<f64>,
    /// The rate for input that the provider put in its cache.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub(super) cache_write: Option<f64>,
}

/// A quote is a price and where it came from. A run stores one for each player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
pub struct Quote {
    /// The price is that of the service tier that the player asks for.
    pub price: Price,
    /// The source says where the price came from.
    pub source: PriceSource,
    /// This is the date of the list that the price came from, such as `2027-01-02`.
    pub date: Option<String>,
}

/// This says where a price came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub enum PriceSource {
    /// It is from the list that comes with Shotclock.
    BuiltIn,
    /// It is from the user's price file.
    File,
    /// It is from the player's `price_in=` and `price_out=`.
    Player,
    /// It was worked out from the costs in a run file that stores no prices.
    EarlierCalls,
    /// Nobody gave a price. This one only holds the model to the cap, and its cost is reported as unknown.
    Assumed,
}

impl Price {
    /// Makes a price under which cached input costs the same as other input.
    pub const fn new(input: f64, output: f64) -> Self {
        Self {
            input,
            output,
            cache_read: None,
            cache_write: None,
        }
    }

    /// Returns the cost in US dollars of these tokens, with none of them cached.
    pub fn cost(&self, input_tokens: u32, output_tokens: u32) -> f64 {
        (f64::from(input_tokens) * self.input + f64::from(output_tokens) * self.output) / 1e6
    }

    pub(super) fn bill(&self, tokens: &Tokens) -> f64 {
        let cached = |count: u32, rate: Option<f64>| f64::from(count) * rate.unwrap_or(self.input) / 1e6;
        let uncached = tokens
            .usage
            .input_tokens
            .saturating_sub(tokens.usage.cached_tokens)
            .saturating_sub(tokens.cache_write);
        self.cost(uncached, tokens.usage.output_tokens)
            + cached(tokens.usage.cached_tokens, self.cache_read)
            + cached(tokens.cache_write, self.cache_write)
    }

    /// The price with the usual rate for writing to the cache, unless it has a rate for that.
    pub(super) fn with_cache_writes(self) -> Self {
        Self {
            cache_write: self.cache_write.or(Some(self.input * CACHE_WRITE_FACTOR)),
            ..self
        }
    }

    /// The price if every input token is billed at the highest of its rates.
    pub(crate) fn highest(self) -> Self {
        Self {
            input: self
                .cache_read
                .into_iter()
                .chain(self.cache_write)
                .fold(self.input, f64::max),
            ..self
        }
    }

    /// The price with every rate multiplied.
    pub(super) fn times(self, factor: f64) -> Self {
        Self {
            input: self.input * factor,
            output: self.output * factor,
            cache_read: self.cache_read.map(|rate| rate * factor),
            cache_write: self.cache_write.map(|rate| rate * factor),
        }
    }
}

pub(super) fn is_rate(rate: &f64) -> bool {
    rate.is_finite() && *rate >= 0.0
}
