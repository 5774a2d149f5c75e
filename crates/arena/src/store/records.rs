//! The rows of a run file.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use shotclock_core::{Channel, Failure, Played, Ratio, Seat, Tick};
use shotclock_players::{Delivery, Request};

use crate::setup::Fixture;

#[derive(Clone, Debug, PartialEq)]
pub struct MatchRecord {
    pub id: u64,
    pub seed: u64,
    pub ticks: Tick,
    pub hash: String,
    pub seats: Vec<SeatRecord>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
            for event in played.replay.events.iter().filter(|e| e.seat == seat && e.channel == Channel::Move) {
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
            }
        };
        let seats = fixture.players.iter().enumerate().map(seat).collect();
        Self { id: fixture.id, seed: fixture.seed, ticks: played.ticks, hash: played.hash.clone(), seats }
    }
}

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
}

/// An attempt that is about to be sent.
pub(crate) struct Outgoing {
    pub key: CallKey,
    pub attempt: u32,
    pub player: usize,
    pub reserved_usd: Option<f64>,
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
    pub player: usize,
    pub reserved_usd: Option<f64>,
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
}

impl CallRecord {
    /// What the provider reported, if the price is known and it reported anything.
    pub fn cost_usd(&self) -> Option<f64> {
        self.reply.as_ref()?.cost_usd
    }
}
