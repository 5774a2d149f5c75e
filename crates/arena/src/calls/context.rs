//! What all the calls of a run share.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Duration;

use shotclock_players::{Request, Response};
use tokio::runtime::Handle;

use super::budget::Budget;
use super::spend::Caps;
use crate::Halt;
use crate::store::{CallKey, CallRecord, Journal};

/// What all the calls of a run share.
pub(crate) struct CallContext {
    pub journal: Journal,
    pub budget: Budget,
    pub halt: Halt,
    /// The provider's failure that is being retried, for the progress line.
    pub trouble: Mutex<Option<String>>,
    pub(super) caps: Caps,
    /// Calls run on threads of their own, so that no game's computing is ever measured as a model's latency.
    pub(super) call_threads: Handle,
    pub(super) stored_replies: StoredReplies,
}

/// The replies that a resumed run already has. Each is good for one use, by the same call asking in the same words.
#[derive(Default)]
pub(super) struct StoredReplies(Mutex<HashMap<(CallKey, String), Response>>);

impl StoredReplies {
    pub fn add(&mut self, call: CallRecord) {
        if let Some(reply) = call.reply.filter(|reply| reply.fault.is_none()) {
            let response = Response::new(reply.delivery, reply.reply, Duration::from_micros(reply.latency_us));
            self.0.get_mut().unwrap().insert(((call.key, call.part), Request::words_in(&call.request)), response);
        }
    }

    pub fn take(&self, key: CallKey, request: &Request) -> Option<Response> {
        if self.0.lock().unwrap().is_empty() {
            return None;
        }
        let words = Request::words_in(&request.body);
        self.0.lock().unwrap().remove(&(key, words))
    }
}
