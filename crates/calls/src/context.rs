//! What all the calls of a run share.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Duration;

use shotclock_players::{Request, Response};
use shotclock_record::{CallKey, CallRecord, Caps, Journal};
use shotclock_wording::Message;
use tokio::runtime::Handle;

use crate::budget::Budget;
use crate::halt::Halt;
use crate::lag::Lag;

pub struct CallContext {
    pub journal: Journal,
    pub budget: Budget,
    pub halt: Halt,
    /// The provider's failure that is being retried, for the progress line.
    pub trouble: Mutex<Option<Message>>,
    pub(crate) caps: Caps,
    /// Calls run on threads of their own, so that no game's computing is ever measured as a model's latency.
    pub(crate) call_threads: Handle,
    pub(crate) lag: Lag,
    pub(crate) stored_replies: StoredReplies,
}

/// The replies that a resumed run already has. Each is good for one use, by the same call asking in the same words.
#[derive(Default)]
pub(crate) struct StoredReplies {
    replies: Mutex<HashMap<(CallKey, String), Response>>,
    failed_times: HashMap<CallKey, Duration>,
}

impl StoredReplies {
    pub fn add(&mut self, call: CallRecord) {
        let key = CallKey {
            ask: call.key,
            part: call.part,
        };
        if call.failed_us() > 0 {
            *self.failed_times.entry(key).or_default() += Duration::from_micros(call.failed_us());
        }
        if let Some(reply) = call.reply.filter(|reply| reply.fault.is_none()) {
            let response = Response::new(reply.delivery, reply.reply, Duration::from_micros(reply.latency_us));
            let replies = self.replies.get_mut().unwrap();
            replies.insert((key, Request::words_in(&call.request)), response);
        }
    }

    pub fn take(&self, key: CallKey, request: &Request) -> Option<Response> {
        if self.replies.lock().unwrap().is_empty() {
            return None;
        }
        let words = Request::words_in(&request.body);
        self.replies.lock().unwrap().remove(&(key, words))
    }

    /// How long a call's stored attempts took to fail.
    pub fn failed_time(&self, key: CallKey) -> Duration {
        self.failed_times.get(&key).copied().unwrap_or_default()
    }
}
