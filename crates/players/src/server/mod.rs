//! A model's server: how it is set up from a player's options, and what each of its responses means.

mod http;
mod notes;

use shotclock_core::Result;
use shotclock_core::call::{Delivery, Receipt, Response, Spec};
use shotclock_wording::message;

use self::http::Http;
use self::notes::{host_in, time_in_body};
use crate::adapter::Adapter;
use crate::api::Envelope;
use crate::call::Request;
use crate::fault::History;
use crate::json::parse_json;
use crate::keys::Keys;
use crate::prices::{Billing, PRICE_OPTIONS, Prices, Service};
use crate::provider::{BODY_OPTIONS, ENDPOINT_OPTIONS, Endpoint, ExtraFields, Provider, Target};
use crate::text::one_line;

pub(crate) struct Server {
    pub http: Http,
    pub billing: Billing,
    /// Whether the built-in price list has the model, which means that its vendor runs it, whatever the address.
    pub is_vendors_model: bool,
    envelope: &'static dyn Envelope,
    history: History,
}

impl Server {
    pub fn options(provider: &Provider) -> Vec<&'static str> {
        [
            ENDPOINT_OPTIONS,
            &Adapter::options(provider.api),
            PRICE_OPTIONS,
            BODY_OPTIONS,
        ]
        .concat()
    }

    /// Sets up a player's server, and the adapter that speaks its API.
    pub fn with_adapter(spec: &Spec, keys: &Keys, prices: &Prices) -> Result<(Self, Adapter)> {
        let target = Target::of(spec)?;
        let (biller, model) = (target.provider.biller(), &target.model);
        if target.provider.api.is_chat() && prices.is_decision_model(biller, model) {
            let player = format!("jev:{model},via={biller}");
            return Err(spec.error(message!("model-writes-no-text", player)));
        }
        let extra_fields = ExtraFields::new(spec).map_err(|why| spec.error(why))?;
        let billing = prices.billing(spec, &target, Service::requested(&extra_fields.0))?;
        let adapter = Adapter::for_server(spec, &target, extra_fields)?;
        let http = Endpoint::new(spec, target.clone(), keys).and_then(Http::new);
        let server = Self {
            http: http.map_err(|why| spec.error(why))?,
            billing,
            is_vendors_model: prices.is_hosted(biller, model),
            envelope: adapter.envelope(),
            history: History::default(),
        };
        Ok((server, adapter))
    }

    pub fn is_local(&self) -> bool {
        self.http.endpoint.target.is_local()
    }

    /// A name that every player on this server shares. A local server has several addresses, and one queue.
    pub fn lane(&self) -> String {
        let target = &self.http.endpoint.target;
        match target.url.port_or_known_default() {
            Some(port) if target.is_loopback() => format!("{}://localhost:{port}", target.url.scheme()),
            _ => target.origin(),
        }
    }

    pub fn receipt(&self, request: &Request, response: &Response) -> Receipt {
        let reply = parse_json(&response.body).unwrap_or_default();
        let shape = self.envelope.shape(&reply);
        let fault = self.history.diagnose(&self.http.endpoint, response, &reply, shape);
        // An error about the model's output is no fault. It comes after the model has run, so it may have been billed.
        let was_rejected =
            fault.is_some() && matches!(response.delivery, Delivery::Unreachable | Delivery::Http(300..));
        let usage = self.envelope.usage(&reply);
        let (cost_usd, assumed_usd) = match self.billing.bill(&reply, usage, was_rejected) {
            (None, None) => self.billing.bill_any_overrun(request, response),
            bill => bill,
        };
        Receipt {
            fault,
            model: self.envelope.model(&reply).map(one_line),
            usage,
            cost_usd,
            assumed_usd,
            host: host_in(&reply),
            server_time: time_in_body(&reply).or(response.server_time),
        }
    }
}
