//! Reads a price file.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use shotclock_core::call::{Price, PriceSource, Quote, trim};
use shotclock_core::unknown;
use shotclock_wording::{Message, message};
use toml::{Table, Value};

use super::bill::is_rate;
use super::service::Factors;
use crate::provider::PROVIDERS;
use crate::text::{explain_lookalike, find_lookalike, one_line};

/// Listings by their biller and model.
pub(super) type Listings = BTreeMap<(String, String), Listing>;

/// Neither part depends on letter case or on spaces around it.
pub(super) fn listing_key(biller: &str, model: &str) -> (String, String) {
    (trim(biller).to_lowercase(), trim(model).to_lowercase())
}

/// One model's line in a price file.
#[derive(Clone, Debug)]
pub(super) struct Listing {
    /// The model's id, in its own letter case.
    pub model: String,
    /// The price at the standard tier.
    pub standard: Quote,
    pub factors: Factors,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    input: f64,
    output: f64,
    cache_read: Option<f64>,
    cache_write: Option<f64>,
    #[serde(default)]
    tiers: Factors,
}

pub(super) fn read_listings(text: &str, source: PriceSource) -> Result<Listings, Message> {
    let mut file: Table = text.parse().map_err(|error| explain_syntax_error(text, &error))?;
    let date = file.remove("date");
    let date = date.map(|date| one_line(date.as_str().unwrap_or(&date.to_string())));
    let billers: BTreeSet<&str> = PROVIDERS.iter().map(|provider| provider.biller()).collect();
    let mut listings = Listings::new();
    for (heading, models) in file {
        let Value::Table(models) = models else {
            return Err(message!("price-not-a-heading", heading));
        };
        if !billers.contains(trim(&heading).to_lowercase().as_str()) {
            return Err(unknown("provider", &heading, &billers));
        }
        for (model, entry) in models {
            let (price, factors) = read_entry(&model, entry)?;
            let date = date.clone();
            let listing = Listing {
                model: trim(&model).to_owned(),
                standard: Quote { price, source, date },
                factors,
            };
            if listings.insert(listing_key(&heading, &model), listing).is_some() {
                return Err(message!("price-twice", model = trim(&model), heading));
            }
        }
    }
    Ok(listings)
}

fn read_entry(model: &str, entry: Value) -> Result<(Price, Factors), Message> {
    if let Some(character) = find_lookalike(trim(model)) {
        let character = character.escape_debug().to_string();
        return Err(message!("price-id-lookalike", model, character));
    }
    let entry: Entry = entry
        .try_into()
        .map_err(|error| message!("price-entry-invalid", model, why = error.message()))?;
    let cache_rates = entry.cache_read.iter().chain(&entry.cache_write);
    if ![entry.input, entry.output].iter().chain(cache_rates).all(is_rate) {
        return Err(message!("price-negative", model));
    }
    if !entry.tiers.are_valid() {
        return Err(message!("price-tiers-invalid", model));
    }
    let mut price = Price::new(entry.input, entry.output);
    (price.cache_read, price.cache_write) = (entry.cache_read, entry.cache_write);
    Ok((price, entry.tiers))
}

fn explain_syntax_error(text: &str, error: &toml::de::Error) -> Message {
    let position = error.span().map_or(0, |span| span.start);
    let line_index = text.bytes().take(position).filter(|byte| *byte == b'\n').count();
    let line = text.lines().nth(line_index).unwrap_or_default();
    let place = message!("price-line", number = (line_index + 1).to_string());
    let odd_space = line.chars().find(|it| it.is_whitespace() && !it.is_ascii());
    match find_lookalike(line).or(odd_space) {
        Some(character) => explain_lookalike(place, character),
        None => message!("price-syntax", place, why = error.message()),
    }
}
