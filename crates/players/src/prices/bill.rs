//! Works out what one call cost, from the cost that its reply reports or else from its tokens.

use serde_json::Value;
use shotclock_core::call::{Price, PriceSource, Quote, Response, Usage};

use super::service::{Factors, Service};
use crate::call::Request;

/// Anthropic and OpenAI charge this many times the input's rate for a token that they write to their cache.
const CACHE_WRITE_FACTOR: f64 = 1.25;
/// Room for the tokens that a provider adds to a request: its chat template, and its own words about the schema.
const HIDDEN_TOKENS: usize = 1024;
/// The most that a picture of up to eight 512 px tiles can count for. The highest known count is gpt-4o-mini's, which
/// is 2,833 tokens and 5,667 more for each tile.
const IMAGE_TOKENS: usize = 50_000;
/// A reply whose tokens average more bytes than this, beside an envelope of this size, has more tokens than it seems.
const LONGEST_USUAL_TOKEN: usize = 5;
const ENVELOPE_BYTES: usize = 2048;
/// xAI reports a cost as a whole number of these parts of a dollar.
const TICKS_PER_USD: f64 = 1e10;

/// How one player's calls are billed.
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

/// What one call cost in US dollars, if that is known, and what it cost at the assumed price, if the price is assumed.
type Bill = (Option<f64>, Option<f64>);

impl Billing {
    /// The rates that a call is charged at, if there is a quote.
    fn rates(&self) -> Option<Price> {
        let mut price = self.quote.as_ref()?.price;
        if self.charges_for_cache_writes {
            price.cache_write.get_or_insert(price.input * CACHE_WRITE_FACTOR);
        }
        Some(price)
    }

    /// The most that a request can cost with a reply of this many tokens. No token is shorter than a byte.
    pub fn worst_cost(&self, request: &Request, output_tokens: u32) -> Option<f64> {
        let image_tokens = request.images * IMAGE_TOKENS;
        let input_tokens = u32::try_from(request.text_bytes() + image_tokens + HIDDEN_TOKENS).unwrap_or(u32::MAX);
        Some(self.rates()?.highest().cost(input_tokens, output_tokens))
    }

    /// `was_rejected` says that the request was turned away before any model saw it.
    pub fn bill(&self, reply: &Value, usage: Option<Usage>, was_rejected: bool) -> Bill {
        let (total, fee) = reported_cost(reply);
        let at_quote = |quote: &Quote| match usage {
            Some(usage) => Some(fee + self.rates()?.bill(usage) * self.correction(quote, reply)?),
            None => was_rejected.then_some(0.0),
        };
        let (known, assumed) = self.known_or_assumed(self.quote.as_ref().and_then(at_quote));
        // Gateways also report 0 when they do not know the price, or when somebody else sends the bill.
        (
            total.filter(|total| *total > 0.0 || self.is_free_variant).or(known),
            assumed,
        )
    }

    /// A call that leaves no bill counts at the most that its request allows. If the reply is plainly longer than that,
    /// the server has ignored the token cap too, and so the call counts at the most that the reply can have cost.
    pub fn bill_any_overrun(&self, request: &Request, response: &Response) -> Bill {
        let bytes = response.body.len();
        let is_overrun = bytes > request.max_output_tokens as usize * LONGEST_USUAL_TOKEN + ENVELOPE_BYTES;
        self.known_or_assumed(self.worst_cost(request, bytes as u32).filter(|_| is_overrun))
    }

    fn known_or_assumed(&self, usd_at_quote: Option<f64>) -> Bill {
        match &self.quote {
            Some(quote) if quote.source == PriceSource::Assumed => (None, usd_at_quote),
            _ => (usd_at_quote, None),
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

pub(super) fn is_rate(rate: &f64) -> bool {
    rate.is_finite() && *rate >= 0.0
}

/// The whole cost, if a reply gives all of it, and a gateway's fee, if the reply leaves out the cost of the model itself.
fn reported_cost(reply: &Value) -> (Option<f64>, f64) {
    let usage = &reply["usage"];
    let usd = |value: &Value| value.as_f64().filter(is_rate);
    // The fields of OpenRouter, Perplexity, DeepInfra and xAI.
    let charged = [&usage["cost"], &usage["cost"]["total_cost"], &usage["estimated_cost"]];
    let in_ticks = || Some(usd(&usage["cost_in_usd_ticks"])? / TICKS_PER_USD);
    let charged = charged.into_iter().find_map(usd).or_else(in_ticks);

    let detail = |name: &str| usd(&usage["cost_details"][name]).unwrap_or(0.0);
    let sum_of_parts = detail("upstream_inference_prompt_cost") + detail("upstream_inference_completions_cost");
    let upstream = detail("upstream_inference_cost").max(sum_of_parts);

    // With the user's own provider key, OpenRouter charges only its fee and the provider bills the rest. Otherwise
    // the upstream cost is a part of the charge, and adding the two would count it twice.
    let fee = charged.unwrap_or(0.0);
    let flags = [&usage["is_byok"], &reply["openrouter_metadata"]["is_byok"]];
    let uses_own_key = match flags.into_iter().find_map(Value::as_bool) {
        Some(stated) => stated || fee == 0.0 && upstream > 0.0,
        None => upstream > fee * 1.001,
    };
    match uses_own_key {
        false => (charged, 0.0),
        true if upstream > 0.0 => (Some(fee + upstream), 0.0),
        true => (None, fee),
    }
}
