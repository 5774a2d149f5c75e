//! What models cost.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::{Deserialize, Serialize};
use shotclock_core::unknown;

use crate::provider::PROVIDERS;
use crate::reply::one_line;
use crate::wire::Tokens;
use crate::{SetupError, Spec, read_text};

/// What the cap counts for a paid model whose price is not known.
const ASSUMED_PRICE: Price = Price::new(5.0, 25.0);

/// USD per million tokens.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Price {
    pub input: f64,
    pub output: f64,
    /// Input that the provider had cached, or put in its cache. Without these it costs the same as other input.
    #[serde(skip_serializing_if = "Option::is_none")]
    cache_read: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cache_write: Option<f64>,
}

/// A price, and where it came from. A run stores one for each player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Quote {
    /// The rates.
    pub price: Price,
    /// Where they came from.
    pub source: PriceSource,
    /// The date of the list that they came from, such as `2027-01-02`.
    pub date: Option<String>,
}

/// Where a price came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PriceSource {
    /// The list that comes with Shotclock.
    BuiltIn,
    /// The user's price file.
    File,
    /// The player's `price_in=` and `price_out=`.
    Player,
    /// The costs in a run file that stores no prices.
    EarlierCalls,
    /// Nobody gave a price. This one only holds the model to the cap, and its cost is reported as unknown.
    Assumed,
}

impl Price {
    /// A price under which cached input costs the same as other input.
    pub const fn new(input: f64, output: f64) -> Self {
        Self { input, output, cache_read: None, cache_write: None }
    }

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

/// The prices that a run can draw on.
#[derive(Clone, Debug, Default)]
pub struct Prices {
    /// By provider and model.
    listed: BTreeMap<(String, String), Quote>,
    /// The models of the built-in list, which are all served by their vendors.
    hosted: BTreeSet<(String, String)>,
    /// What a run has used so far, by player name.
    stored: BTreeMap<String, Quote>,
}

#[derive(Deserialize)]
struct PriceFile {
    /// When the prices were read.
    date: Option<toml::Value>,
    #[serde(flatten)]
    providers: BTreeMap<String, BTreeMap<String, Price>>,
}

impl Prices {
    /// The built-in prices, with those of the user's file over them.
    pub fn load(user_file: Option<&Path>) -> Result<Self, SetupError> {
        let mut prices = Self::default();
        prices.add(include_str!("../prices.toml"), PriceSource::BuiltIn).map_err(SetupError)?;
        prices.hosted = prices.listed.keys().cloned().collect();
        if let Some(path) = user_file {
            let added = prices.add(&read_text(path)?, PriceSource::File);
            added.map_err(|why| SetupError(one_line(&format!("price file {}: {why}", path.display()))))?;
        }
        Ok(prices)
    }

    /// These prices, for a run that has been using `stored` ones, which are by player name.
    pub fn with_stored(&self, stored: BTreeMap<String, Quote>) -> Self {
        Self { stored, ..self.clone() }
    }

    fn add(&mut self, text: &str, source: PriceSource) -> Result<(), String> {
        const FORM: &str = r#"under a heading such as [openai], write "MODEL" = { input = 1.0, output = 5.0 }"#;
        let file: PriceFile = toml::from_str(text).map_err(|error| format!("{}; {FORM}", error.message()))?;
        let date = file.date.map(|date| one_line(&date.as_str().map_or_else(|| date.to_string(), str::to_owned)));
        for (heading, models) in file.providers {
            let provider = heading.to_lowercase();
            if !PROVIDERS.iter().any(|known| known.biller() == provider) {
                let billers: BTreeSet<_> = PROVIDERS.iter().map(|known| known.biller()).collect();
                return Err(unknown("provider", &heading, billers));
            }
            for (model, price) in models {
                let rates = [Some(price.input), Some(price.output), price.cache_read, price.cache_write];
                if !rates.iter().flatten().all(is_rate) {
                    return Err(format!("the prices of `{model}` must be numbers from 0 up"));
                }
                self.listed
                    .insert((provider.clone(), model.to_lowercase()), Quote { price, source, date: date.clone() });
            }
        }
        Ok(())
    }

    /// Each priced model that needs no more than its kind and id, as a player.
    pub fn players(&self) -> Vec<String> {
        let is_direct =
            |biller: &str| PROVIDERS.iter().any(|provider| provider.kind == biller && provider.url.is_some());
        let needs_gateway = |(biller, model): &(String, String)| biller == "openrouter" && model.contains("jev");
        let listed = self.listed.keys().filter(|key| is_direct(&key.0) && !needs_gateway(key));
        listed.map(|(kind, model)| format!("{kind}:{model}")).collect()
    }

    /// Whether the built-in list has this model, which means that it runs at its vendor's.
    pub(crate) fn is_hosted(&self, biller: &str, model: &str) -> bool {
        self.hosted.contains(&(biller.to_owned(), model.to_lowercase()))
    }

    /// A player's price. `None` if it has none and may well be free.
    pub(crate) fn quote(&self, spec: &Spec, service: &Service) -> Result<Option<Quote>, SetupError> {
        let standard = self.listed.get(&(service.biller.to_owned(), service.model.to_lowercase()));
        let listed = standard.filter(|_| service.surcharge.is_none());
        if let Some(stored) = self.stored.get(&spec.name).filter(|stored| stored.still_holds(listed)) {
            return Ok(Some(stored.clone()));
        }
        let assumed = || {
            let is_paid = service.is_public || standard.is_some();
            is_paid.then(|| Quote::assumed(standard.map(|quote| quote.price), service.surcharge.unwrap_or(1.0)))
        };
        Ok(with_player_options(spec, listed)?.or_else(assumed))
    }
}

/// What a player buys.
pub(crate) struct Service<'a> {
    /// The heading in a price file.
    pub biller: &'a str,
    pub model: &'a str,
    /// Set if the request asks for something that the listed price does not cover, to the most that can multiply it.
    pub surcharge: Option<f64>,
    /// Whether the server is on neither this machine nor a private network.
    pub is_public: bool,
}

impl Quote {
    fn assumed(standard: Option<Price>, surcharge: f64) -> Self {
        let base = standard.unwrap_or(ASSUMED_PRICE).dearest();
        let input = ASSUMED_PRICE.input.max(base.input * surcharge);
        let output = ASSUMED_PRICE.output.max(base.output * surcharge);
        Self { price: Price::new(input, output), source: PriceSource::Assumed, date: None }
    }

    /// A stored price gives way to the user's price file. One that the user did not give also yields to a newer list.
    fn still_holds(&self, listed: Option<&Quote>) -> bool {
        match (self.source, listed) {
            (PriceSource::Assumed, _) | (_, Some(Quote { source: PriceSource::File, .. })) => false,
            (PriceSource::BuiltIn, Some(listed)) => listed.date <= self.date,
            _ => true,
        }
    }
}

/// The listed price, with the player's `price_in=` and `price_out=` over it.
fn with_player_options(spec: &Spec, listed: Option<&Quote>) -> Result<Option<Quote>, SetupError> {
    let rate = |key| spec.value(key, "USD per million tokens, such as 0.25", is_rate);
    let price = match (rate("price_in")?, rate("price_out")?, listed) {
        (None, None, _) => return Ok(listed.cloned()),
        (Some(input), Some(output), _) => Price::new(input, output),
        (Some(input), None, Some(listed)) => Price::new(input, listed.price.output),
        (None, Some(output), Some(listed)) => Price { output, ..listed.price },
        _ => return Err(spec.error("this model has no listed price, so give both `price_in` and `price_out`")),
    };
    Ok(Some(Quote { price, source: PriceSource::Player, date: None }))
}

fn is_rate(rate: &f64) -> bool {
    rate.is_finite() && *rate >= 0.0
}
