//! Decides whether a response is the provider's failure, and whether trying again could help.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::time::Duration;

use serde_json::Value;

use crate::address::is_loopback;
use crate::call::{Delivery, Fault, Response};
use crate::endpoint::Endpoint;
use crate::fault::advice;
use crate::fault::cause::{Cause, cause_of};
use crate::fault::server_error::ServerError;
use crate::text::one_line;
use crate::wire::api::Shape;

/// A server that fails this often before its first good reply is more likely set up wrongly than briefly down.
const MAX_EARLY_FAILURES: u32 = 5;

/// What one response shows, taken by itself.
pub(crate) enum Diagnosis {
    /// It holds the model's reply.
    Reply,
    /// It is the model's failure. The call may have been billed.
    ModelFailure,
    /// It is the provider's failure, and its kind is certain.
    Certain(Fault),
    /// It shows a wrong set-up, unless the server has replied before.
    LikelySetup(Symptom),
    /// It shows an outage, unless it keeps happening and the server has never replied.
    LikelyOutage(Symptom),
}

/// A failure that has two possible explanations.
pub(crate) struct Symptom {
    reason: String,
    /// How to fix it, if the set-up is to blame.
    advice: String,
    wait: Option<Duration>,
}

/// What came back from one request.
pub(crate) struct Exchange<'a> {
    pub endpoint: &'a Endpoint,
    pub response: &'a Response,
    /// The response's parsed body, or null if that is not JSON.
    pub reply: &'a Value,
    pub shape: Shape,
}

impl Exchange<'_> {
    pub fn diagnose(&self) -> Diagnosis {
        if let Some(error) = ServerError::find(self.response, self.reply) {
            return self.diagnose_error(&error);
        }
        let server = self.endpoint.origin();
        let body = &self.response.body;
        match self.response.delivery {
            Delivery::Unreachable => {
                let hint = if is_loopback(&self.endpoint.url) {
                    "; is the server running?"
                } else {
                    ""
                };
                let reason = one_line(&format!("cannot reach {server}: {body}{hint}"));
                Diagnosis::Certain(Fault::Passing {
                    reason,
                    wait: None,
                    throttled: false,
                })
            }
            Delivery::Dropped => {
                let reason = format!("the connection to {server} broke: {body}");
                Diagnosis::LikelyOutage(Symptom::new(&reason, advice::for_address(self.endpoint)))
            }
            Delivery::Http(_) => self.diagnose_body(),
            _ => Diagnosis::ModelFailure,
        }
    }

    fn diagnose_error(&self, error: &ServerError) -> Diagnosis {
        let reason = error.summary();
        let fatal = |advice: &str| Diagnosis::Certain(Fault::Fatal(format!("{reason}; {advice}")));
        match cause_of(error) {
            Some(Cause::Model(_)) => Diagnosis::ModelFailure,
            Some(Cause::Billing) => fatal(advice::BILLING),
            Some(Cause::LongQuota) => fatal(advice::LONG_QUOTA),
            Some(Cause::CallOverRateLimit) => fatal(advice::CALL_OVER_RATE_LIMIT),
            Some(Cause::BadKey) => fatal(&self.endpoint.key_advice),
            Some(cause @ (Cause::Throttled | Cause::Outage)) => Diagnosis::Certain(Fault::Passing {
                reason,
                wait: error.wait,
                throttled: cause == Cause::Throttled,
            }),
            None => {
                let advice = advice::for_rejection(self.endpoint, error);
                match error.status {
                    None if self.shape == Shape::Foreign => Diagnosis::LikelySetup(Symptom {
                        reason,
                        advice,
                        wait: error.wait,
                    }),
                    None | Some(500) => Diagnosis::LikelyOutage(Symptom {
                        reason,
                        advice,
                        wait: error.wait,
                    }),
                    Some(_) => fatal(&advice),
                }
            }
        }
    }

    /// Diagnoses a 200 that reports no error.
    fn diagnose_body(&self) -> Diagnosis {
        const TRY_LATER: &str = "check the model's id and the server's log, or try again later";
        let server = self.endpoint.origin();
        let body = self.response.body.trim();
        match &self.shape {
            Shape::Complete => Diagnosis::Reply,
            Shape::Interrupted(why) => {
                let reason = format!("{server} stopped the reply with `{why}`");
                Diagnosis::LikelyOutage(Symptom::new(&reason, TRY_LATER.into()))
            }
            Shape::Foreign if body.lines().any(|line| line.starts_with("data:")) => {
                let reason = format!("{server} streamed its reply, although the request asked for a whole one");
                Diagnosis::LikelySetup(Symptom::new(
                    &reason,
                    "turn streaming off in the server's settings".into(),
                ))
            }
            Shape::Foreign if !body.is_empty() => {
                let reason = format!("{server} sent a malformed reply for this kind of player: {body:.200}");
                Diagnosis::LikelySetup(Symptom::new(&reason, advice::for_address(self.endpoint)))
            }
            Shape::Foreign | Shape::Hollow => {
                let reason = format!("{server} sent a malformed reply, with no answer in it: {body}");
                Diagnosis::LikelyOutage(Symptom::new(&reason, TRY_LATER.into()))
            }
        }
    }
}

impl Symptom {
    fn new(reason: &str, advice: String) -> Self {
        Self {
            reason: one_line(reason),
            advice,
            wait: None,
        }
    }
}

/// What a model's server has done so far, which tells a wrong set-up from an outage.
#[derive(Default)]
pub(crate) struct History {
    has_replied: AtomicBool,
    early_failures: AtomicU32,
}

impl History {
    /// Records a response's diagnosis, and returns the provider's failure if it shows one.
    pub fn record(&self, diagnosis: Diagnosis) -> Option<Fault> {
        let (symptom, failures_allowed) = match diagnosis {
            Diagnosis::Reply => {
                self.has_replied.store(true, Ordering::Relaxed);
                return None;
            }
            Diagnosis::ModelFailure => return None,
            Diagnosis::Certain(fault) => return Some(fault),
            Diagnosis::LikelySetup(symptom) => (symptom, 1),
            Diagnosis::LikelyOutage(symptom) => (symptom, MAX_EARLY_FAILURES),
        };
        let Symptom { reason, advice, wait } = symptom;
        if !self.has_replied.load(Ordering::Relaxed) {
            let failures = self.early_failures.fetch_add(1, Ordering::Relaxed) + 1;
            if failures >= failures_allowed {
                return Some(Fault::Fatal(format!("{reason}; {advice}")));
            }
        }
        Some(Fault::Passing {
            reason,
            wait,
            throttled: false,
        })
    }
}
