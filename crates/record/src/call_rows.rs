//! What a run file holds about each call.

use std::collections::BTreeMap;
use std::time::Duration;
use std::time::SystemTime;

use serde::Serialize;
use shotclock_core::call::{Delivery, Quote};
use shotclock_core::{Channel, Cue, Seat};

pub type StoredPrices = BTreeMap<String, Quote>;

/// The ask of match 0 that holds the calls of matches that the run no longer has.
pub(crate) const SPARE_ASK: u32 = 1001;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, ts_rs::TS)]
pub struct AskKey {
    /// The match's id, which is 0 for the warm-up.
    #[serde(rename = "match")]
    pub match_id: u64,
    /// The seat that was asked. In the warm-up, it is the player's place among the entrants.
    pub seat: Seat,
    pub channel: Channel,
    pub ask: u32,
}

/// Names one call, over all of its attempts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CallKey {
    pub ask: AskKey,
    /// Which of that ask's calls it is: a piece of an ask that was split, or another try at a plan.
    pub part: u32,
}

/// An attempt that is about to be sent. Its fields mean what those of a [`CallRecord`] do.
pub struct Outgoing {
    pub key: CallKey,
    pub player: usize,
    pub called: usize,
    pub reserved_usd: Option<f64>,
    pub assumed_usd: Option<f64>,
    pub in_flight: usize,
    pub backoff: Duration,
    /// When it will be sent, if that is not at once.
    pub due: Option<SystemTime>,
    pub request: String,
}

/// One attempt at a call, as it is stored.
#[derive(Clone, Debug, PartialEq, Serialize, ts_rs::TS)]
pub struct CallRecord {
    #[serde(flatten)]
    pub key: AskKey,
    pub part: u32,
    /// Which attempt at that call it is, counting from 1.
    pub attempt: u32,
    /// The entrant that pays.
    pub player: usize,
    /// The entrant whose model was called. For a hybrid, that is one of its halves.
    pub called: usize,
    /// The most that it can cost, if the price is known.
    pub reserved_usd: Option<f64>,
    /// If the price is unknown, the most that it can cost at the assumed price.
    pub assumed_usd: Option<f64>,
    /// How many calls to its server were in flight, itself included.
    pub in_flight: u32,
    /// The wait since the attempt before, in microseconds.
    pub backoff_us: u64,
    /// When it was sent, in UTC.
    pub sent: String,
    /// The request's body. It is empty where the reader left the texts out.
    pub request: String,
    /// What came back. It is `None` if the run was cut off with the call in flight.
    #[serde(flatten)]
    #[ts(skip)] // ts-rs cannot flatten an `Option`, so a type that holds calls adds these fields itself.
    pub reply: Option<CallReply>,
}

/// What came of an attempt.
#[derive(Clone, Debug, PartialEq, Serialize, ts_rs::TS)]
pub struct CallReply {
    /// The HTTP status, or how the attempt ended without one.
    pub delivery: Delivery,
    /// How long it took, in microseconds.
    pub latency_us: u64,
    /// What went wrong, if that was not the model's doing.
    pub fault: Option<String>,
    /// The id of the model that replied.
    pub model: Option<String>,
    pub input_tokens: Option<u32>,
    /// How many of those came from the provider's cache.
    pub cached_tokens: Option<u32>,
    /// How many tokens were written, reasoning included.
    pub output_tokens: Option<u32>,
    pub reasoning_tokens: Option<u32>,
    /// What it cost, if the price is known and the reply says what was used.
    pub cost_usd: Option<f64>,
    /// The raw reply. It is empty where the reader left the texts out.
    pub reply: String,
    /// The host that a gateway passed the call on to.
    pub host: Option<String>,
    /// How long the server says that it worked on the call, in microseconds.
    pub server_us: Option<u64>,
    /// How late this machine was waking Shotclock at the time, on average and in microseconds.
    pub lag_us: Option<u64>,
}

impl AskKey {
    pub fn of(match_id: u64, cue: &Cue) -> Self {
        Self {
            match_id,
            seat: cue.seat,
            channel: cue.channel,
            ask: cue.number,
        }
    }
}

impl CallReply {
    /// Whether the call never reached the model, and so was not billed.
    pub fn was_rejected(&self) -> bool {
        self.fault.is_some() && matches!(self.delivery, Delivery::Unreachable | Delivery::Http(300..))
    }
}

impl CallRecord {
    pub fn cost_usd(&self) -> Option<f64> {
        self.reply.as_ref()?.cost_usd
    }

    /// What it was really billed. A reply with no usage figures that overran its token cap has only a bound.
    pub fn bill_usd(&self) -> Option<f64> {
        let reply = self.reply.as_ref()?;
        let is_a_bound =
            reply.input_tokens.is_none() && self.reserved_usd.is_some() && reply.cost_usd > self.reserved_usd;
        let billed = reply.cost_usd.filter(|_| !is_a_bound);
        billed.or(reply.was_rejected().then_some(0.0))
    }

    /// What it cost or, if it left no bill, the most that it can have cost.
    pub fn most_cost_usd(&self) -> Option<f64> {
        self.cost_usd().or(self.reserved_usd)
    }
}

/// Returns the statement that takes some calls out of their matches, and some of those from their players.
pub(crate) fn set_calls_aside(which: &str, is_dropped: &str) -> String {
    format!(
        "UPDATE requests
         SET match = 0, seat = 0, ask = {SPARE_ASK}, part = match,
             attempt = id + (SELECT coalesce(max(attempt), 0) FROM requests WHERE match = 0),
             player = iif({is_dropped}, -1, player), called = iif({is_dropped}, -1, called)
         WHERE {which}"
    )
}
