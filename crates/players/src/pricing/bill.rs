//! Works out what one call cost, from the cost that its reply reports or else from its tokens.

use serde_json::Value;

use crate::pricing::price::{Price, PriceSource, Quote, is_rate};
use crate::pricing::service::{Factors, Service};
use crate::tokens::Tokens;

/// xAI reports a cost as a whole number of these parts of a dollar.
const TICKS_PER_USD: f64 = 1e10;

/// How one player's calls are billed.
#[derive(Default)]
pub(crate) struct Billing {
    /// The price, known or assumed. It is `None` for a model that has none and may well be free.
    pub quote: Option<Quote>,
    /// The service that the player asks for, which the quote is for.
    pub(super) service: Service,
    pub(super) factors: Factors,
    /// Whether the model's id says that it is free, so that a reported cost of 0 can be believed.
    pub(super) is_free_variant: bool,
    /// Whether the provider may charge more for the input that it writes to its cache.
    pub(super) charges_for_cache_writes: bool,
}

/// What one call cost, in US dollars.
pub(crate) struct Bill {
    pub known: Option<f64>,
    /// The cost at the assumed price, for a model whose price is not known.
    pub assumed: Option<f64>,
}

impl Billing {
    /// The rates that a call is charged at, if there is a quote.
    pub fn rates(&self) -> Option<Price> {
        let price = self.quote.as_ref()?.price;
        Some(if self.charges_for_cache_writes {
            price.with_cache_writes()
        } else {
            price
        })
    }

    /// `was_rejected` says that the request was turned away before any model saw it.
    pub fn bill(&self, reply: &Value, tokens: Option<&Tokens>, was_rejected: bool) -> Bill {
        let reported = ReportedCost::in_reply(reply);
        let at_quote = |quote: &Quote| match tokens {
            Some(tokens) => Some(reported.fee + self.rates()?.bill(tokens) * self.correction(quote, reply)?),
            None => was_rejected.then_some(0.0),
        };
        let is_assumed = self
            .quote
            .as_ref()
            .is_some_and(|quote| quote.source == PriceSource::Assumed);
        let from_tokens = self.quote.as_ref().and_then(at_quote);
        // Gateways also report 0 when they do not know the price, or when somebody else sends the bill.
        let total = reported.total.filter(|total| *total > 0.0 || self.is_free_variant);
        Bill {
            known: total.or(from_tokens.filter(|_| !is_assumed)),
            assumed: from_tokens.filter(|_| is_assumed),
        }
    }

    /// What a listed price is multiplied by when a call was served at another tier than the one asked for.
    fn correction(&self, quote: &Quote, reply: &Value) -> Option<f64> {
        let provided = self.service.as_provided(reply);
        let is_listed = matches!(quote.source, PriceSource::BuiltIn | PriceSource::File);
        if !is_listed || provided == self.service {
            return Some(1.0);
        }
        Some(provided.factor(&self.factors)? / self.service.factor(&self.factors)?)
    }
}

/// What a reply says that the call cost.
struct ReportedCost {
    /// The whole cost, if the reply gives all of it.
    total: Option<f64>,
    /// A gateway's fee, where the reply leaves out the cost of the model itself.
    fee: f64,
}

impl ReportedCost {
    fn in_reply(reply: &Value) -> Self {
        let usage = &reply["usage"];
        let usd = |value: &Value| value.as_f64().filter(is_rate);
        // These are the fields of OpenRouter, Perplexity, DeepInfra and xAI.
        let charged = [&usage["cost"], &usage["cost"]["total_cost"], &usage["estimated_cost"]];
        let in_ticks = || Some(usd(&usage["cost_in_usd_ticks"])? / TICKS_PER_USD);
        let charged = charged.into_iter().find_map(usd).or_else(in_ticks);

        let details = &usage["cost_details"];
        let parts = [
            &details["upstream_inference_prompt_cost"],
            &details["upstream_inference_completions_cost"],
        ];
        let sum_of_parts: f64 = parts.into_iter().filter_map(usd).sum();
        let upstream = usd(&details["upstream_inference_cost"])
            .unwrap_or(0.0)
            .max(sum_of_parts);

        // With the user's own provider key, OpenRouter charges only its fee and the provider bills the rest. Otherwise
        // the upstream cost is a part of the charge, and adding the two would count it twice.
        let fee = charged.unwrap_or(0.0);
        let uses_own_key = match usage["is_byok"]
            .as_bool()
            .or(reply["openrouter_metadata"]["is_byok"].as_bool())
        {
            Some(stated) => stated || fee == 0.0 && upstream > 0.0,
            None => upstream > fee * 1.001,
        };
        if !uses_own_key {
            Self {
                total: charged,
                fee: 0.0,
            }
        } else if upstream > 0.0 {
            Self {
                total: Some(fee + upstream),
                fee: 0.0,
            }
        } else {
            Self { total: None, fee }
        }
    }
}
