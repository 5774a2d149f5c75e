//! What came of one attempt at a call, whose doing that was, and what it cost.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use shotclock_wording::{Message, message};

/// What came of one attempt. Any key in it has been blanked out.
#[derive(Clone, Debug, PartialEq)]
pub struct Response {
    pub delivery: Delivery,
    /// The raw reply, or what went wrong if there was none.
    pub body: String,
    /// From the request's first byte to the reply's last, so connecting is not part of it.
    pub latency: Duration,
    /// The wait that the reply's headers ask for before another attempt.
    pub retry_after: Option<Duration>,
    /// The server's own processing time, if the reply's headers give it.
    pub server_time: Option<Duration>,
    /// The message that the body is the English of, if Shotclock wrote the body. A run does not store it.
    pub problem: Option<Message>,
}

impl Response {
    pub fn new(delivery: Delivery, body: String, latency: Duration) -> Self {
        Self {
            delivery,
            body,
            latency: whole_microseconds(latency),
            retry_after: None,
            server_time: None,
            problem: None,
        }
    }

    /// A response with no reply, for a reason that Shotclock words itself.
    pub fn failed(delivery: Delivery, problem: Message, latency: Duration) -> Self {
        let mut response = Self::new(delivery, problem.to_string(), latency);
        response.problem = Some(problem);
        response
    }

    /// The body, for a user to read.
    pub fn words(&self) -> Message {
        self.problem.clone().unwrap_or_else(|| Message::verbatim(&self.body))
    }

    /// A sentence, followed by the body if there is one.
    pub fn words_after(&self, first: Message) -> Message {
        match self.body.trim() {
            "" => first,
            _ => message!("two-sentences", first, second = self.words()),
        }
    }
}

/// Rounds a time down to what a run file can store, so that a stored response equals the original.
pub fn whole_microseconds(time: Duration) -> Duration {
    Duration::from_micros(time.as_micros() as u64)
}

/// How an attempt ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub enum Delivery {
    /// A program wrote a line.
    Line,
    /// No whole reply came within the timeout.
    TimedOut,
    /// The reply was cut off at the size limit.
    Oversized,
    /// No connection could be made, so nothing was sent or billed.
    Unreachable,
    /// The connection broke after the request had gone.
    Dropped,
    /// The program ended.
    Exited,
    /// A server sent an HTTP reply with this status.
    #[serde(untagged)]
    Http(u16),
}

impl Delivery {
    /// Whether a server turned the request down in a way that may be about its content.
    pub fn is_rejection(self) -> bool {
        matches!(self, Self::Http(400 | 403 | 413 | 422))
    }
}

/// Whose doing a response was, and what it cost.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Receipt {
    /// Set when the response is not the model's doing.
    pub fault: Option<Fault>,
    /// The id of the model that replied.
    pub model: Option<String>,
    /// The tokens that the reply reports, if its counts are plausible.
    pub usage: Option<Usage>,
    /// `None` if the price is unknown, or if the call may have been billed without saying for what.
    pub cost_usd: Option<f64>,
    /// The cost at the assumed price, for a model whose price is not known.
    pub assumed_usd: Option<f64>,
    /// The host that a gateway passed the call on to.
    pub host: Option<String>,
    /// How long the server says that it worked on the call.
    pub server_time: Option<Duration>,
}

/// A failure of the provider or of the set-up, which never counts against a player.
#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    /// The request is worth trying again.
    Passing {
        reason: Message,
        /// The wait that the provider asked for.
        wait: Option<Duration>,
        /// Whether the provider wants fewer calls at once.
        throttled: bool,
    },
    /// Trying again cannot help. The message has the provider's words, and how to fix it.
    Fatal(Message),
}

impl Fault {
    /// A passing fault that asks for no particular wait.
    pub fn passing(reason: Message) -> Self {
        Self::Passing {
            reason,
            wait: None,
            throttled: false,
        }
    }

    pub fn reason(&self) -> &Message {
        let (Self::Passing { reason, .. } | Self::Fatal(reason)) = self;
        reason
    }
}

/// The tokens of one call.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// Includes any that were cached.
    pub input_tokens: u32,
    /// Includes the reasoning.
    pub output_tokens: u32,
    pub reasoning_tokens: u32,
    /// The input tokens that were read from the provider's cache.
    pub cached_tokens: u32,
    /// The input tokens that were written to that cache.
    pub cache_write_tokens: u32,
}
