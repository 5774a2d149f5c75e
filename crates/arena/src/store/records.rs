//! The rows of a run file.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use shotclock_core::{Channel, Failure, Played, Ratio, Seat, Tick};
use shotclock_players::{Delivery, Quote, Request};

use crate::setup::Fixture;

#[derive(Clone, Debug, PartialEq)]
pub struct MatchRecord {
    pub id: u64,
    pub seed: u64,
    pub ticks: Tick,
    pub hash: String,
    pub seats: Vec<SeatRecord>,
    pub timing: Option<Timing>,
}

/// How well a live match kept to the wall clock.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timing {
    /// 1, unless earlier tries did not keep real time.
    pub take: u32,
    pub lateness_p99_ms: f64,
    pub lateness_max_ms: f64,
    /// How far behind its schedule the last tick was, as a share of the match's length.
    pub drift: f64,
    /// The longest that an answer landed after its latency had passed.
    pub answer_held_up_ms: f64,
    /// How long the clock stood still: for plans, retries and Shotclock's own queue.
    pub stopped_ms: f64,
}

impl Timing {
    /// `lateness` has each tick's, and `length` is when the last was due.
    pub(crate) fn new(mut lateness: Vec<Duration>, length: Duration, held_up: Duration, stopped: Duration) -> Self {
        let drift = lateness.last().map_or(0.0, |last| last.div_duration_f64(length));
        lateness.sort();
        let millis = |time: Duration| time.as_micros() as f64 / 1e3;
        let percentile =
            |percent: usize| lateness[..(lateness.len() * percent).div_ceil(100)].last().copied().map_or(0.0, millis);
        let (answer_held_up_ms, stopped_ms) = (millis(held_up), millis(stopped));
        Self {
            take: 1,
            lateness_p99_ms: percentile(99),
            lateness_max_ms: percentile(100),
            drift,
            answer_held_up_ms,
            stopped_ms,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SeatRecord {
    /// Index into the setup's entrants.
    pub player: usize,
    pub score: f64,
    pub ending: String,
    pub decisions: u32,
    pub failures: BTreeMap<Failure, u32>,
    /// Each latency in microseconds, with how many moves took that long.
    pub latencies: Vec<(u64, u32)>,
    /// In the order of the setup's figures.
    pub figures: Vec<Ratio>,
    /// For a hybrid, how many moves each half decided.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub decided_by: BTreeMap<String, u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bot: Option<BotRecord>,
}

/// What a bot's game showed that its replay does not.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BotRecord {
    /// The moves that were timed, the microseconds that its own code took over them, and those of the slowest.
    pub moves: u32,
    pub micros: u64,
    pub slowest_micros: u32,
    /// What ended its game, after its file and line.
    pub error: Option<String>,
}

impl MatchRecord {
    pub(crate) fn new(fixture: &Fixture, played: &Played) -> Self {
        let seat = |(seat, &player): (Seat, &usize)| {
            let (outcome, conduct) = (&played.outcomes[seat], &played.conduct[seat]);
            let mut latencies = BTreeMap::new();
            for event in played.replay.all_events().filter(|e| e.seat == seat && e.channel == Channel::Move) {
                *latencies.entry(event.latency.as_micros() as u64).or_default() += 1;
            }
            SeatRecord {
                player,
                score: outcome.score,
                ending: outcome.ending.to_owned(),
                decisions: conduct.decisions,
                failures: conduct.failures.clone(),
                latencies: latencies.into_iter().collect(),
                figures: outcome.figures.clone(),
                bot: None,
                decided_by: BTreeMap::new(),
            }
        };
        let seats = fixture.players.iter().enumerate().map(seat).collect();
        Self { id: fixture.id, seed: fixture.seed, ticks: played.ticks, hash: played.hash.clone(), seats, timing: None }
    }

    pub(crate) fn scoreline(&self) -> Vec<(usize, f64)> {
        self.seats.iter().map(|seat| (seat.player, seat.score)).collect()
    }

    pub(crate) fn credit_halves(&mut self, readings: &[(AskKey, Reading)]) {
        for (key, reading) in readings.iter().filter(|(key, _)| key.channel == Channel::Move) {
            if let Some(half) = &reading.by {
                *self.seats[key.seat].decided_by.entry(half.clone()).or_default() += 1;
            }
        }
    }

    /// Only what a replay decides.
    pub(crate) fn as_replayed(&self) -> Self {
        let seats = self
            .seats
            .iter()
            .map(|seat| SeatRecord { decided_by: BTreeMap::new(), bot: None, ..seat.clone() })
            .collect();
        Self { seats, timing: None, ..self.clone() }
    }
}

/// Each player's price, by its name.
pub(crate) type StoredPrices = BTreeMap<String, Quote>;

/// Names one ask in a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
pub struct AskKey {
    #[serde(rename = "match")]
    pub match_id: u64,
    pub seat: Seat,
    pub channel: Channel,
    pub ask: u32,
}

/// Names one call, over all of its attempts: an ask and a part of it.
pub(crate) type CallKey = (AskKey, u32);

/// How a model's reply was understood, by question and option id.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Reading {
    #[serde(skip_serializing_if = "Map::is_empty")]
    pub answer: Map<String, Value>,
    #[serde(skip_serializing_if = "Map::is_empty")]
    pub probabilities: Map<String, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// The half of a hybrid whose answer this is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,
    /// In a drill, the tick of the ask.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drilled_tick: Option<Tick>,
    /// In a drill, the oracle's answer.
    #[serde(skip_serializing_if = "Map::is_empty")]
    pub best: Map<String, Value>,
}

/// An attempt that is about to be sent.
pub(crate) struct Outgoing {
    pub key: CallKey,
    pub player: usize,
    pub called: usize,
    pub reserved_usd: Option<f64>,
    pub assumed_usd: Option<f64>,
    pub in_flight: usize,
    pub backoff: Duration,
    pub request: Request,
}

/// One attempt, as stored.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CallRecord {
    #[serde(flatten)]
    pub key: AskKey,
    pub part: u32,
    pub attempt: u32,
    /// The entrant that pays, and the one whose model was called. They differ for a hybrid.
    pub player: usize,
    pub called: usize,
    pub reserved_usd: Option<f64>,
    /// If the price is unknown, the most that it can cost at the assumed price.
    pub assumed_usd: Option<f64>,
    pub in_flight: u32,
    pub backoff_us: u64,
    /// Empty where the reader left the texts out, as is the reply's.
    pub request: String,
    /// `None` if the run was cut off with the call in flight.
    #[serde(flatten)]
    pub reply: Option<CallReply>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CallReply {
    pub delivery: Delivery,
    pub latency_us: u64,
    pub fault: Option<String>,
    pub model: Option<String>,
    pub input_tokens: Option<u32>,
    pub output_tokens: Option<u32>,
    pub reasoning_tokens: Option<u32>,
    pub cost_usd: Option<f64>,
    pub reply: String,
    /// The host that a gateway passed the call on to.
    pub host: Option<String>,
    /// How long the server says that it worked on the call.
    pub server_us: Option<u64>,
}

impl CallReply {
    /// Whether the call never reached the model, and so was not billed.
    pub fn was_rejected(&self) -> bool {
        self.fault.is_some() && matches!(self.delivery, Delivery::Unreachable | Delivery::Http(300..))
    }
}

impl CallRecord {
    /// What the provider reported, if the price is known and it reported anything.
    pub fn cost_usd(&self) -> Option<f64> {
        self.reply.as_ref()?.cost_usd
    }
}
