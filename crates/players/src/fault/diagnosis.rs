//! Decides whether a response is the provider's failure, and whether trying again could help.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use serde_json::Value;
use shotclock_core::call::{Delivery, Fault, Response};
use shotclock_wording::{Message, message};

use super::advice::{advice_on_address, advice_on_rejection};
use super::cause::{Cause, cause_of, model_failure};
use super::server_error::ServerError;
use crate::api::Shape;
use crate::provider::Endpoint;
use crate::text::in_one_line;

/// A server that fails this often before its first good reply is more likely set up wrongly than briefly down.
const LIKELY_OUTAGE: u32 = 5;
/// The same, for a failure that shows a wrong set-up unless the server has replied before.
const LIKELY_SETUP: u32 = 1;

/// What a model's server has done so far, which tells a wrong set-up from an outage.
#[derive(Default)]
pub(crate) struct History {
    has_replied: AtomicBool,
    early_failures: AtomicU32,
}

impl History {
    /// Records a response, and returns the provider's failure if it shows one. `reply` is its parsed body, or null.
    pub fn diagnose(&self, endpoint: &Endpoint, response: &Response, reply: &Value, shape: Shape) -> Option<Fault> {
        if let Some(error) = ServerError::find(response, reply) {
            return model_failure(&error)
                .is_none()
                .then(|| self.diagnose_error(endpoint, &error, shape));
        }
        let (target, body) = (&endpoint.target, response.body.trim());
        let server = target.origin();
        let later = || message!("advice-later");
        let (reason, advice, patience) = match (response.delivery, shape) {
            (Delivery::Http(_), Shape::Complete) => {
                self.has_replied.store(true, Ordering::Relaxed);
                return None;
            }
            (Delivery::Unreachable, _) => {
                let mut reason = message!("fault-unreachable", server, why = response.words());
                if target.is_loopback() {
                    reason = message!("fault-unreachable-here", reason);
                }
                return Some(Fault::passing(in_one_line(reason)));
            }
            (Delivery::Dropped, _) => {
                let reason = message!("fault-dropped", server, why = response.words());
                (reason, advice_on_address(target), LIKELY_OUTAGE)
            }
            (Delivery::Http(_), Shape::Interrupted(why)) => {
                (message!("fault-interrupted", server, why), later(), LIKELY_OUTAGE)
            }
            (Delivery::Http(_), Shape::Foreign) if body.lines().any(|line| line.starts_with("data:")) => {
                let reason = message!("fault-streamed", server);
                (reason, message!("advice-streaming"), LIKELY_SETUP)
            }
            (Delivery::Http(_), Shape::Foreign) if !body.is_empty() => {
                let reason = message!("fault-foreign", server, body = format!("{body:.200}"));
                (reason, advice_on_address(target), LIKELY_SETUP)
            }
            (Delivery::Http(_), _) => {
                let reason = response.words_after(message!("fault-hollow", server));
                (reason, later(), LIKELY_OUTAGE)
            }
            _ => return None,
        };
        let reason = in_one_line(reason);
        Some(if self.is_set_up_wrongly(patience) {
            fatal(reason, advice)
        } else {
            Fault::passing(reason)
        })
    }

    fn diagnose_error(&self, endpoint: &Endpoint, error: &ServerError, shape: Shape) -> Fault {
        let passing = |throttled| Fault::Passing {
            reason: error.summary(),
            wait: error.wait,
            throttled,
        };
        let is_foreign = error.status.is_none() && shape == Shape::Foreign;
        let patience = if is_foreign { LIKELY_SETUP } else { LIKELY_OUTAGE };
        let advice = match cause_of(error) {
            Some(Cause::Throttled) => return passing(true),
            Some(Cause::Outage) => return passing(false),
            Some(Cause::Billing) => message!("advice-billing"),
            Some(Cause::LongQuota) => message!("advice-quota"),
            Some(Cause::CallOverRateLimit) => message!("advice-rate-limit"),
            Some(Cause::BadKey) => endpoint.key_advice.clone(),
            None if matches!(error.status, None | Some(500)) && !self.is_set_up_wrongly(patience) => {
                return passing(false);
            }
            None => advice_on_rejection(&endpoint.target, error),
        };
        fatal(error.summary(), advice)
    }

    /// Counts a failure that could have either cause, and says whether there have been `patience` with no good reply.
    fn is_set_up_wrongly(&self, patience: u32) -> bool {
        !self.has_replied.load(Ordering::Relaxed) && self.early_failures.fetch_add(1, Ordering::Relaxed) + 1 >= patience
    }
}

fn fatal(reason: Message, advice: Message) -> Fault {
    Fault::Fatal(message!("fault-with-advice", reason, advice))
}
