//! The list of prices, and the choice of one for a player.

use std::collections::BTreeMap;
use std::path::Path;

use crate::error::SetupError;
use crate::pricing::bill::Billing;
use crate::pricing::file::{self, Listing, ListingKey};
use crate::pricing::price::{Price, PriceSource, Quote, is_rate};
use crate::pricing::service::Service;
use crate::provider::PROVIDERS;
use crate::spec::Spec;
use crate::text::{one_line, read_text};
use crate::tuning::Target;

pub(crate) const OPTIONS: &[&str] = &["price_in", "price_out"];

/// What the cap counts for a paid model whose price is not known.
const ASSUMED_PRICE: Price = Price::new(5.0, 25.0);

/// These are the prices that a run can draw on.
#[derive(Clone, Debug, Default)]
pub struct Prices {
    built_in: BTreeMap<ListingKey, Listing>,
    from_file: BTreeMap<ListingKey, Listing>,
    /// What a run has used so far, by player name.
    stored: BTreeMap<String, Quote>,
}

impl Prices {
    /// Loads the built-in prices and the user's file, whose prices win.
    pub fn load(user_file: Option<&Path>) -> Result<Self, SetupError> {
        let built_in = file::parse(include_str!("../../prices.toml"), PriceSource::BuiltIn).map_err(SetupError)?;
        let mut prices = Self {
            built_in,
            ..Self::default()
        };
        if let Some(path) = user_file {
            let parsed = file::parse(&read_text(path)?, PriceSource::File);
            let error = |why| SetupError(one_line(&format!("price file {}: {why}", path.display())));
            prices.from_file = parsed.map_err(error)?;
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
        let as_player = |(key, listing): (&ListingKey, &Listing)| {
            let is_for_questions = self.is_decision_model(&key.biller, &key.model);
            let mut providers = PROVIDERS.iter().filter(|provider| provider.biller() == key.biller);
            let provider = providers.rfind(|provider| !(is_for_questions && provider.api.is_chat()))?;
            let gateway = provider.via.map(|via| format!(",via={via}")).unwrap_or_default();
            provider
                .url
                .map(|_| format!("{}:{}{gateway}", provider.kind, listing.model))
        };
        listings.into_iter().filter_map(as_player).collect()
    }

    /// Whether the built-in list has this model, which means that it runs at its vendor's.
    pub(crate) fn is_hosted(&self, biller: &str, model: &str) -> bool {
        self.built_in.contains_key(&ListingKey::new(biller, model))
    }

    /// Whether this is a model that answers typed questions. Such a model writes no text, so its output is free.
    pub(crate) fn is_decision_model(&self, biller: &str, model: &str) -> bool {
        let price = self
            .built_in
            .get(&ListingKey::new(biller, model))
            .map(|listing| listing.standard.price);
        price.is_some_and(|price| price.input > 0.0 && price.output == 0.0)
    }

    /// Works out how a player's calls are billed.
    pub(crate) fn billing(&self, spec: &Spec, target: &Target, service: Service) -> Result<Billing, SetupError> {
        let key = ListingKey::new(target.provider.biller(), &target.model);
        let listing = self.from_file.get(&key).or_else(|| self.built_in.get(&key));
        let listed = listing.and_then(|listing| {
            let price = listing.standard.price.times(service.factor(&listing.factors)?);
            Some(Quote {
                price,
                ..listing.standard.clone()
            })
        });
        let stored = self
            .stored
            .get(&spec.name)
            .filter(|stored| still_holds(stored, listed.as_ref()));
        let known = match stored {
            Some(stored) => Some(stored.clone()),
            None => with_player_options(spec, listed)?,
        };
        let is_paid = target.is_public || listing.is_some();
        Ok(Billing {
            quote: known.or_else(|| is_paid.then(|| assumed(listing, service))),
            service,
            factors: listing.map(|listing| listing.factors).unwrap_or_default(),
            // This is how OpenRouter names the models that it gives away.
            is_free_variant: target.model.ends_with(":free"),
            charges_for_cache_writes: target.caches_by_mark() || spec.switch("cache")? == Some(true),
        })
    }
}

fn assumed(listing: Option<&Listing>, service: Service) -> Quote {
    let standard = listing.map_or(ASSUMED_PRICE, |listing| listing.standard.price);
    let highest = standard.highest().times(service.highest_factor());
    let price = Price::new(
        highest.input.max(ASSUMED_PRICE.input),
        highest.output.max(ASSUMED_PRICE.output),
    );
    Quote {
        price,
        source: PriceSource::Assumed,
        date: None,
    }
}

/// A stored price gives way to the user's price file. One that the user did not give also yields to a newer list.
fn still_holds(stored: &Quote, listed: Option<&Quote>) -> bool {
    match (stored.source, listed) {
        (PriceSource::Assumed, _)
        | (
            _,
            Some(Quote {
                source: PriceSource::File,
                ..
            }),
        ) => false,
        (PriceSource::BuiltIn, Some(listed)) => listed.date <= stored.date,
        _ => true,
    }
}

/// The listed price, with the player's `price_in=` and `price_out=` in place of its rates.
fn with_player_options(spec: &Spec, listed: Option<Quote>) -> Result<Option<Quote>, SetupError> {
    let rate = |key| spec.value(key, "USD per million tokens, such as 0.25", is_rate);
    let price = match (rate("price_in")?, rate("price_out")?, listed) {
        (None, None, listed) => return Ok(listed),
        (Some(input), Some(output), _) => Price::new(input, output),
        (Some(input), None, Some(listed)) => Price::new(input, listed.price.output),
        (None, Some(output), Some(listed)) => Price { output, ..listed.price },
        _ => return Err(spec.error("this model has no listed price, so give both `price_in` and `price_out`")),
    };
    Ok(Some(Quote {
        price,
        source: PriceSource::Player,
        date: None,
    }))
}
