//! What can be added to a run file, and the statements that add it.

use std::time::Duration;

use rusqlite::params;
use serde::Serialize;
use serde_json::json;
use shotclock_core::call::{Receipt, Response};
use shotclock_core::{Played, Tick};

use crate::call_log::STORED_PLAYERS;
use crate::call_rows::{AskKey, Outgoing, StoredPrices, set_calls_aside};
use crate::caps::Caps;
use crate::case_answers::GivenAnswer;
use crate::match_rows::{MatchRecord, Reading};
use crate::setup::Setup;
use crate::texts::{Execute, Texts};

/// An addition to a run file.
pub enum Entry {
    /// An attempt that is about to be sent.
    Request(Outgoing),
    /// What came of an attempt.
    Reply {
        /// The row of the attempt's request.
        id: i64,
        /// What came back.
        response: Response,
        /// Whose fault that is, and what it cost.
        receipt: Receipt,
        /// How late this machine was waking Shotclock at the time.
        lag: Duration,
    },
    Match(MatchRows),
    /// A seed whose matches are all finished.
    Seed {
        seed: u64,
        /// The ids of its matches that were not needed.
        skipped: Vec<u64>,
        players: usize,
    },
    /// Every seed that has a skipped match counts as unfinished again.
    ReopenSkippedSeeds,
    /// The warm-up of any player that failed to join is no longer that of whoever takes its place.
    DisownFailedNewcomers,
    /// The run's setup, whose seeds or players have changed.
    Setup(Box<Setup>),
    /// A text that the setup refers to by this id.
    Text(i64, String),
    Caps(Caps),
    Prices(StoredPrices),
}

impl Entry {
    pub fn of_match(record: &MatchRecord, played: Played, readings: Vec<(AskKey, Reading)>) -> Self {
        let (hash, seats, replay) = match played.graded.and_then(|graded| graded.answer) {
            Some(answer) => (
                String::new(),
                to_json(&[GivenAnswer::new(&record.seats[0], answer)]),
                None,
            ),
            None => (played.hash, to_json(&record.seats), Some(to_json(&played.replay))),
        };
        let kind = |key: &AskKey| format!("reading {} {:?}", record.seats[key.seat].player, key.channel);
        Self::Match(MatchRows {
            id: record.id,
            seed: record.seed,
            ticks: record.ticks,
            hash,
            seats,
            timing: record.timing.as_ref().map(to_json),
            replay,
            readings: readings
                .iter()
                .map(|(key, reading)| (*key, kind(key), to_json(reading)))
                .collect(),
        })
    }

    pub(crate) fn insert(self, texts: &mut Texts, execute: Execute) -> rusqlite::Result<()> {
        match self {
            Self::Request(outgoing) => insert_request(outgoing, texts, execute),
            Self::Reply {
                id,
                response,
                receipt,
                lag,
            } => insert_reply(id, response, receipt, lag, texts, execute),
            Self::Match(rows) => rows.insert(texts, execute),
            Self::Seed { seed, skipped, players } => execute(
                "INSERT OR REPLACE INTO seeds VALUES (?, ?, ?)",
                params![seed, json!(skipped), players],
            ),
            Self::ReopenSkippedSeeds => execute("DELETE FROM seeds WHERE skipped != '[]'", &[]),
            Self::DisownFailedNewcomers => {
                let is_newcomers = format!("player >= {STORED_PLAYERS}");
                execute(
                    &set_calls_aside(&format!("match = 0 AND {is_newcomers}"), &is_newcomers),
                    &[],
                )
            }
            Self::Setup(setup) => execute("UPDATE run SET setup = ?", params![json!(setup)]),
            Self::Text(id, text) => execute("INSERT OR IGNORE INTO texts VALUES (?, ?)", params![id, text]),
            Self::Caps(caps) => execute("UPDATE run SET caps = ?", params![json!(caps)]),
            Self::Prices(prices) => execute("UPDATE run SET prices = ?", params![json!(prices)]),
        }
    }
}

fn insert_request(outgoing: Outgoing, texts: &mut Texts, execute: Execute) -> rusqlite::Result<()> {
    let ask = outgoing.key.ask;
    let kind = format!("request {} {:?} {}", outgoing.called, ask.channel, outgoing.key.part);
    let (base, request) = texts.shorten(kind, outgoing.request, execute)?;
    execute(
        "INSERT INTO requests (match, seat, channel, ask, part, attempt, player, called, reserved_usd, assumed_usd,
                               in_flight, backoff_us, request, request_base, sent)
         SELECT ?1, ?2, ?3, ?4, ?5, 1 + coalesce(max(attempt), 0), ?, ?, ?, ?, ?, ?, ?, ?,
             coalesce(?, strftime('%Y-%m-%dT%H:%M:%fZ'))
         FROM requests WHERE (match, seat, channel, ask, part) = (?1, ?2, ?3, ?4, ?5)",
        params![
            ask.match_id,
            ask.seat,
            ask.channel.name(),
            ask.ask,
            outgoing.key.part,
            outgoing.player,
            outgoing.called,
            outgoing.reserved_usd,
            outgoing.assumed_usd,
            outgoing.in_flight,
            outgoing.backoff.as_micros() as u64,
            request,
            base,
            outgoing
                .due
                .map(|due| humantime::format_rfc3339_micros(due).to_string())
        ],
    )
}

fn insert_reply(
    id: i64,
    response: Response,
    receipt: Receipt,
    lag: Duration,
    texts: &mut Texts,
    execute: Execute,
) -> rusqlite::Result<()> {
    let kind = format!("reply {:?} {:?}", response.delivery, receipt.model);
    let (base, reply) = texts.shorten(kind, response.body, execute)?;
    execute(
        "INSERT INTO replies VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![
            id,
            json!(response.delivery).to_string(),
            response.latency.as_micros() as u64,
            receipt.fault.map(|fault| fault.reason().to_string()),
            receipt.model,
            receipt.usage.map(|usage| usage.input_tokens),
            receipt.usage.map(|usage| usage.output_tokens),
            receipt.usage.map(|usage| usage.reasoning_tokens),
            receipt.cost_usd,
            reply,
            receipt.host,
            receipt.server_time.map(|time| time.as_micros() as u64),
            receipt.usage.map(|usage| usage.cached_tokens),
            lag.as_micros() as u64,
            base
        ],
    )
}

/// A match as text, so that the writer's one thread has little left to do.
pub struct MatchRows {
    id: u64,
    seed: u64,
    ticks: Tick,
    hash: String,
    seats: String,
    timing: Option<String>,
    replay: Option<String>,
    /// Each reading's key, its kind of text and its JSON.
    readings: Vec<(AskKey, String, String)>,
}

impl MatchRows {
    fn insert(self, texts: &mut Texts, execute: Execute) -> rusqlite::Result<()> {
        let row = params![self.id, self.seed, self.ticks, self.hash, self.seats, self.timing];
        execute("INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?)", row)?;
        if let Some(replay) = self.replay {
            execute("INSERT INTO replays VALUES (?, ?)", params![self.id, replay])?;
        }
        for (key, kind, reading) in self.readings {
            let (base, reading) = texts.shorten(kind, reading, execute)?;
            let row = params![self.id, key.seat, key.channel.name(), key.ask, reading, base];
            execute("INSERT INTO readings VALUES (?, ?, ?, ?, ?, ?)", row)?;
        }
        Ok(())
    }
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is text")
}
