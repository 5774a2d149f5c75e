//! A model's server: how it is set up from a player's options, and what each of its responses means.

use crate::adapter::Adapter;
use crate::address::{base_url, is_loopback};
use crate::call::{Delivery, Receipt, Response};
use crate::endpoint::{self, Endpoint};
use crate::error::SetupError;
use crate::fault::diagnosis::{Diagnosis, Exchange, History};
use crate::http::Http;
use crate::keys::Keys;
use crate::pricing::bill::Billing;
use crate::pricing::list::{self, Prices};
use crate::pricing::service::Service;
use crate::provider::Provider;
use crate::spec::Spec;
use crate::text::{find_lookalike, one_line};
use crate::tuning::{BODY_OPTIONS, ExtraFields, Target};
use crate::wire::api::Envelope;
use crate::{json, server_notes};

pub(crate) struct Server {
    pub http: Http,
    pub billing: Billing,
    /// Whether the built-in price list has the model, which means that its vendor runs it, whatever the address.
    pub is_vendors_model: bool,
    envelope: &'static dyn Envelope,
    history: History,
}

impl Server {
    /// The options that a provider's players take.
    pub fn options(provider: &Provider) -> Vec<&'static str> {
        [
            endpoint::OPTIONS,
            &Adapter::options(provider.api),
            list::OPTIONS,
            BODY_OPTIONS,
        ]
        .concat()
    }

    /// Sets up a player's server, and the adapter that speaks its API.
    pub fn with_adapter(spec: &Spec, keys: &Keys, prices: &Prices) -> Result<(Self, Adapter), SetupError> {
        let provider = Provider::of(spec)?;
        let model = model_id(spec, provider)?;
        require_plain_characters(spec, "the model's id", model)?;
        require_plain_characters(spec, "`url`", spec.text("url").unwrap_or_default())?;
        if provider.api.is_chat() && prices.is_decision_model(provider.biller(), model) {
            let player = format!("jev:{model},via={}", provider.biller());
            return Err(spec.error(format!(
                "this is a decision model, which writes no text; use `{player}`"
            )));
        }
        let target = Target::new(provider, model, &base_url(spec, provider)?);
        let extra_fields = ExtraFields::new(spec)?;
        let billing = prices.billing(spec, &target, Service::requested(extra_fields.as_json()))?;
        let adapter = Adapter::for_server(spec, target, extra_fields)?;
        let server = Self {
            http: Http::new(Endpoint::new(spec, provider, model, keys)?).map_err(|why| spec.error(why))?,
            billing,
            is_vendors_model: prices.is_hosted(provider.biller(), model),
            envelope: adapter.envelope(),
            history: History::default(),
        };
        Ok((server, adapter))
    }

    /// Whether its address is on this machine.
    pub fn is_local(&self) -> bool {
        is_loopback(&self.http.endpoint.url)
    }

    /// A name that every player on this server shares. A local server has several addresses, and one queue.
    pub fn lane(&self) -> String {
        let url = &self.http.endpoint.url;
        match url.port_or_known_default() {
            Some(port) if self.is_local() => format!("{}://localhost:{port}", url.scheme()),
            _ => self.http.endpoint.origin(),
        }
    }

    pub fn receipt(&self, response: &Response) -> Receipt {
        let reply = json::parse(&response.body).unwrap_or_default();
        let shape = self.envelope.shape(&reply);
        let diagnosis = Exchange {
            endpoint: &self.http.endpoint,
            response,
            reply: &reply,
            shape,
        }
        .diagnose();
        // An error about the model's output comes after the model has run, so it may have been billed.
        let was_rejected = matches!(response.delivery, Delivery::Unreachable | Delivery::Http(300..))
            && !matches!(diagnosis, Diagnosis::ModelFailure);
        let tokens = self.envelope.tokens(&reply);
        let bill = self.billing.bill(&reply, tokens.as_ref(), was_rejected);
        Receipt {
            fault: self.history.record(diagnosis),
            model: self.envelope.model(&reply).map(one_line),
            usage: tokens.map(|tokens| tokens.usage),
            cost_usd: bill.known,
            assumed_usd: bill.assumed,
            host: server_notes::host(&reply),
            server_time: server_notes::time_in_body(&reply).or(response.server_time),
        }
    }
}

fn model_id<'a>(spec: &'a Spec, provider: &Provider) -> Result<&'a str, SetupError> {
    let Some(model) = spec.model.as_deref() else {
        return Err(spec.error(format!("name a model, as in `{}:MODEL`", provider.kind)));
    };
    if !provider.path.contains("{model}") {
        return Ok(model);
    }
    let model = model.strip_prefix("models/").unwrap_or(model);
    let fits_a_path = model
        .chars()
        .all(|character| character.is_ascii_alphanumeric() || "-._@".contains(character));
    fits_a_path
        .then_some(model)
        .ok_or_else(|| spec.error("this model's id may hold only letters, digits and -._@"))
}

/// A server would only say that it knows no such model or path, and the cause would be hard to see.
fn require_plain_characters(spec: &Spec, what: &str, text: &str) -> Result<(), SetupError> {
    let Some(character) = find_lookalike(text) else {
        return Ok(());
    };
    let code = u32::from(character);
    Err(spec.error(format!(
        "{what} holds `{}` (U+{code:04X}); type it in plain ASCII",
        character.escape_debug()
    )))
}
