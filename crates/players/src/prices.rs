//! What models cost.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde::Deserialize;
use shotclock_core::unknown;

use crate::provider::PROVIDERS;
use crate::reply::one_line;
use crate::wire::Tokens;
use crate::{SetupError, Spec};

/// USD per million tokens.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Price {
    pub input: f64,
    pub output: f64,
    /// Input that the provider had cached, or put in its cache. Without these it costs the same as other input.
    cache_read: Option<f64>,
    cache_write: Option<f64>,
}

impl Price {
    pub fn cost(&self, input_tokens: u32, output_tokens: u32) -> f64 {
        (f64::from(input_tokens) * self.input + f64::from(output_tokens) * self.output) / 1e6
    }

    pub(crate) fn bill(&self, tokens: &Tokens) -> f64 {
        let cached = |count: u32, rate: Option<f64>| f64::from(count) * rate.unwrap_or(self.input) / 1e6;
        let plain = tokens.usage.input_tokens.saturating_sub(tokens.cache_read).saturating_sub(tokens.cache_write);
        self.cost(plain, tokens.usage.output_tokens)
            + cached(tokens.cache_read, self.cache_read)
            + cached(tokens.cache_write, self.cache_write)
    }

    /// The price if every input token is billed at its dearest rate.
    pub(crate) fn dearest(self) -> Self {
        Self { input: self.cache_read.into_iter().chain(self.cache_write).fold(self.input, f64::max), ..self }
    }
}

/// Prices by provider, then by model.
#[derive(Clone, Debug, Default)]
pub struct Prices(BTreeMap<(String, String), Price>);

#[derive(Deserialize)]
struct PriceFile {
    /// When the prices were read; it is there for people.
    #[serde(rename = "date")]
    _date: Option<toml::Value>,
    #[serde(flatten)]
    providers: BTreeMap<String, BTreeMap<String, Price>>,
}

impl Prices {
    /// The built-in prices, with those of the user's file over them.
    pub fn load(user_file: Option<&Path>) -> Result<Self, SetupError> {
        let mut prices = Self::default();
        prices.add(include_str!("../prices.toml")).map_err(SetupError)?;
        if let Some(path) = user_file {
            let added = fs::read_to_string(path).map_err(|error| error.to_string()).and_then(|text| prices.add(&text));
            added.map_err(|why| SetupError(one_line(&format!("price file {}: {why}", path.display()))))?;
        }
        Ok(prices)
    }

    fn add(&mut self, text: &str) -> Result<(), String> {
        const FORM: &str = r#"under a heading such as [openai], write "MODEL" = { input = 1.0, output = 5.0 }"#;
        let file: PriceFile = toml::from_str(text).map_err(|error| format!("{}; {FORM}", error.message()))?;
        for (heading, models) in file.providers {
            let provider = heading.to_lowercase();
            if !PROVIDERS.iter().any(|known| known.biller() == provider) {
                let billers: std::collections::BTreeSet<_> = PROVIDERS.iter().map(|known| known.biller()).collect();
                return Err(unknown("provider", &heading, billers));
            }
            for (model, price) in models {
                let rates = [Some(price.input), Some(price.output), price.cache_read, price.cache_write];
                if !rates.iter().flatten().all(is_rate) {
                    return Err(format!("the prices of `{model}` must be numbers from 0 up"));
                }
                self.0.insert((provider.clone(), model.to_lowercase()), price);
            }
        }
        Ok(())
    }

    /// Each priced model that needs no more than its kind and id, as a player.
    pub fn players(&self) -> Vec<String> {
        let is_direct =
            |biller: &str| PROVIDERS.iter().any(|provider| provider.kind == biller && provider.url.is_some());
        let needs_gateway = |(biller, model): &(String, String)| biller == "openrouter" && model.contains("jev");
        let listed = self.0.keys().filter(|key| is_direct(&key.0) && !needs_gateway(key));
        listed.map(|(kind, model)| format!("{kind}:{model}")).collect()
    }

    pub(crate) fn listed(&self, biller: &str, model: &str) -> Option<Price> {
        self.0.get(&(biller.to_owned(), model.to_lowercase())).copied()
    }
}

/// The listed price, with the player's `price_in=` and `price_out=` over it.
pub(crate) fn price_of(spec: &Spec, listed: Option<Price>) -> Result<Option<Price>, SetupError> {
    let rate = |key| spec.value(key, "USD per million tokens, such as 0.25", is_rate);
    let (input, output) = (rate("price_in")?, rate("price_out")?);
    let plain = |input, output| Price { input, output, cache_read: None, cache_write: None };
    match (input, output, listed) {
        (None, None, _) => Ok(listed),
        (None, Some(output), Some(listed)) => Ok(Some(Price { output, ..listed })),
        (Some(input), None, Some(Price { output, .. })) | (Some(input), Some(output), _) => {
            Ok(Some(plain(input, output)))
        }
        _ => Err(spec.error("this model has no listed price, so give both `price_in` and `price_out`")),
    }
}

fn is_rate(rate: &f64) -> bool {
    rate.is_finite() && *rate >= 0.0
}
