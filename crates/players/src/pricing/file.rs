//! Reads a price file.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use shotclock_core::unknown;
use toml::{Table, Value};

use crate::pricing::price::{Price, PriceSource, Quote, is_rate};
use crate::pricing::service::Factors;
use crate::provider::PROVIDERS;
use crate::text::{find_lookalike, one_line, trim};

const FORM: &str = r#"under a heading such as [openai], write "MODEL" = { input = 1.0, output = 5.0 }"#;

/// What a price is listed under. Neither part depends on letter case or on spaces around it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ListingKey {
    pub biller: String,
    pub model: String,
}

impl ListingKey {
    pub fn new(biller: &str, model: &str) -> Self {
        Self {
            biller: trim(biller).to_lowercase(),
            model: trim(model).to_lowercase(),
        }
    }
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

pub(super) fn parse(text: &str, source: PriceSource) -> Result<BTreeMap<ListingKey, Listing>, String> {
    let mut file: Table = text.parse().map_err(|error| explain_syntax_error(text, &error))?;
    let date = file
        .remove("date")
        .map(|date| one_line(&date.as_str().map_or_else(|| date.to_string(), str::to_owned)));
    let billers: BTreeSet<&str> = PROVIDERS.iter().map(|provider| provider.biller()).collect();
    let mut listings = BTreeMap::new();
    for (heading, models) in file {
        let Value::Table(models) = models else {
            return Err(format!("`{heading}` is not a heading; {FORM}"));
        };
        if !billers.contains(trim(&heading).to_lowercase().as_str()) {
            return Err(unknown("provider", &heading, &billers));
        }
        for (model, entry) in models {
            let entry = read_entry(&model, entry)?;
            let Entry {
                input,
                output,
                cache_read,
                cache_write,
                tiers,
            } = entry;
            let standard = Quote {
                price: Price {
                    input,
                    output,
                    cache_read,
                    cache_write,
                },
                source,
                date: date.clone(),
            };
            let listing = Listing {
                model: trim(&model).to_owned(),
                standard,
                factors: tiers,
            };
            if listings.insert(ListingKey::new(&heading, &model), listing).is_some() {
                return Err(format!(
                    "`{}` is listed twice under [{heading}]; keep one",
                    trim(&model)
                ));
            }
        }
    }
    Ok(listings)
}

fn read_entry(model: &str, entry: Value) -> Result<Entry, String> {
    if let Some(character) = find_lookalike(trim(model)) {
        return Err(format!(
            "the id `{model}` holds `{}`; type it in plain ASCII",
            character.escape_debug()
        ));
    }
    let entry: Entry = entry
        .try_into()
        .map_err(|error| format!("`{model}`: {}; {FORM}", error.message()))?;
    let rates = [
        Some(entry.input),
        Some(entry.output),
        entry.cache_read,
        entry.cache_write,
    ];
    if !rates.iter().flatten().all(is_rate) {
        return Err(format!("the prices of `{model}` must be numbers from 0 up"));
    }
    if !entry.tiers.are_valid() {
        return Err(format!(
            "the tiers of `{model}` must be numbers above 0, which multiply its price"
        ));
    }
    Ok(entry)
}

fn explain_syntax_error(text: &str, error: &toml::de::Error) -> String {
    let position = error.span().map_or(0, |span| span.start);
    let line_index = text.bytes().take(position).filter(|byte| *byte == b'\n').count();
    let line = text.lines().nth(line_index).unwrap_or_default();
    let number = line_index + 1;
    let odd_space = || {
        line.chars()
            .find(|character| character.is_whitespace() && !character.is_ascii())
    };
    match find_lookalike(line).or_else(odd_space) {
        Some(character) => {
            format!(
                "line {number} holds `{character}` (U+{:04X}); type it in plain ASCII",
                u32::from(character)
            )
        }
        None => format!("line {number}: {}; {FORM}", error.message()),
    }
}
