//! The list of prices, and the choice of one for a player.

use std::collections::BTreeMap;
use std::path::Path;

use shotclock_core::call::{Price, PriceSource, Quote, Spec};
use shotclock_core::{Error, Result};
use shotclock_wording::message;

use super::bill::{Billing, is_rate};
use super::file::{Listing, Listings, listing_key, read_listings};
use super::service::Service;
use crate::provider::{PROVIDERS, Target};
use crate::text::{in_one_line, read_text};

pub(crate) const PRICE_OPTIONS: &[&str] = &["price_in", "price_out"];

/// What the cap counts for a paid model whose price is not known.
const ASSUMED_PRICE: Price = Price::new(5.0, 25.0);

/// The prices that a run can draw on.
#[derive(Clone, Debug, Default)]
pub struct Prices {
    built_in: Listings,
    from_file: Listings,
    /// What a run has used so far, by player name.
    stored: BTreeMap<String, Quote>,
}

impl Prices {
    /// Loads the built-in prices and the user's file, whose prices win.
    pub fn load(user_file: Option<&Path>) -> Result<Self> {
        let mut prices = Self::default();
        let built_in = read_listings(include_str!("../../prices.toml"), PriceSource::BuiltIn);
        prices.built_in = built_in.map_err(Error::Input)?;
        if let Some(path) = user_file {
            let error = |why| Error::Input(in_one_line(message!("price-file-invalid", path, why)));
            prices.from_file = read_listings(&read_text(path)?, PriceSource::File).map_err(error)?;
        }
        Ok(prices)
    }

    /// Returns these prices for a run that has been using the `stored` ones, which are by player name.
    pub fn with_stored(&self, stored: BTreeMap<String, Quote>) -> Self {
        Self { stored, ..self.clone() }
    }

    /// Lists, as players, the priced models that need no address from the user.
    pub fn players(&self) -> Vec<String> {
        let listings: BTreeMap<_, _> = self.built_in.iter().chain(&self.from_file).collect();
        let as_player = |((biller, model), listing): (&(String, String), &Listing)| {
            let is_for_questions = self.is_decision_model(biller, model);
            let mut providers = PROVIDERS.iter().filter(|provider| provider.biller() == biller);
            let provider = providers.rfind(|provider| !(is_for_questions && provider.api.is_chat()))?;
            let gateway = provider.via.map(|via| format!(",via={via}")).unwrap_or_default();
            let player = format!("{}:{}{gateway}", provider.kind, listing.model);
            provider.url.is_some().then_some(player)
        };
        listings.into_iter().filter_map(as_player).collect()
    }

    /// Whether the built-in list has this model, which means that it runs at its vendor's.
    pub(crate) fn is_hosted(&self, biller: &str, model: &str) -> bool {
        self.built_in.contains_key(&listing_key(biller, model))
    }

    /// Whether this is a model that answers typed questions. Such a model writes no text, so its output is free.
    pub(crate) fn is_decision_model(&self, biller: &str, model: &str) -> bool {
        let listing = self.built_in.get(&listing_key(biller, model));
        listing.is_some_and(|it| it.standard.price.input > 0.0 && it.standard.price.output == 0.0)
    }

    /// Works out how a player's calls are billed.
    pub(crate) fn billing(&self, spec: &Spec, target: &Target, service: Service) -> Result<Billing> {
        let key = listing_key(target.provider.biller(), &target.model);
        let listing = self.from_file.get(&key).or_else(|| self.built_in.get(&key));
        let listed = listing.and_then(|listing| {
            let mut quote = listing.standard.clone();
            quote.price = quote.price.times(service.factor(&listing.factors)?);
            Some(quote)
        });
        let stored = self.stored.get(&spec.name);
        let known = match stored.filter(|stored| still_holds(stored, listed.as_ref())) {
            Some(stored) => Some(stored.clone()),
            None => with_player_options(spec, listed)?,
        };
        let is_paid = target.is_public() || listing.is_some();
        Ok(Billing {
            quote: known.or_else(|| is_paid.then(|| assumed(listing, service))),
            service,
            factors: listing.map(|listing| listing.factors).unwrap_or_default(),
            // OpenRouter names the models that it gives away like this.
            is_free_variant: target.model.ends_with(":free"),
            charges_for_cache_writes: target.caches_by_mark() || spec.switch("cache")? == Some(true),
        })
    }
}

fn assumed(listing: Option<&Listing>, service: Service) -> Quote {
    let standard = listing.map_or(ASSUMED_PRICE, |listing| listing.standard.price);
    let highest = standard.highest().times(service.highest_factor());
    let input = highest.input.max(ASSUMED_PRICE.input);
    let output = highest.output.max(ASSUMED_PRICE.output);
    undated(Price::new(input, output), PriceSource::Assumed)
}

fn undated(price: Price, source: PriceSource) -> Quote {
    let date = None;
    Quote { price, source, date }
}

/// A stored price gives way to the user's price file. One that the user did not give also yields to a newer list.
fn still_holds(stored: &Quote, listed: Option<&Quote>) -> bool {
    match (stored.source, listed) {
        (PriceSource::Assumed, _) => false,
        (_, Some(listed)) if listed.source == PriceSource::File => false,
        (PriceSource::BuiltIn, Some(listed)) => listed.date <= stored.date,
        _ => true,
    }
}

/// The listed price, with the player's `price_in=` and `price_out=` in place of its rates.
fn with_player_options(spec: &Spec, listed: Option<Quote>) -> Result<Option<Quote>> {
    let rate = |key| spec.value(key, message!("wanted-price"), is_rate);
    let price = match (rate("price_in")?, rate("price_out")?, listed) {
        (None, None, listed) => return Ok(listed),
        (Some(input), Some(output), _) => Price::new(input, output),
        (Some(input), None, Some(listed)) => Price::new(input, listed.price.output),
        (None, Some(output), Some(listed)) => Price { output, ..listed.price },
        _ => return Err(spec.error(message!("price-needs-both"))),
    };
    Ok(Some(undated(price, PriceSource::Player)))
}
