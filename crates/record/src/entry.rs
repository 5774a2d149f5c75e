//! What can be added to a run file, and the statements that add it.

use std::time::Duration;

use rusqlite::{ToSql, params};
use serde_json::json;
use shotclock_players::{Fault, Receipt, Response};

use crate::call_log::STORED_PLAYERS;
use crate::call_rows::{AskKey, Outgoing, StoredPrices, set_calls_aside};
use crate::caps::Caps;
use crate::match_rows::{MatchRecord, Reading};
use crate::setup::Setup;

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
    /// A finished match.
    Match {
        /// Its result.
        record: MatchRecord,
        /// Its replay, as JSON.
        replay: String,
        /// How each of its replies was understood.
        readings: Vec<(AskKey, Reading)>,
    },
    /// A seed whose matches are all finished.
    Seed {
        /// The seed.
        seed: u64,
        /// The ids of its matches that were not needed.
        skipped: Vec<u64>,
        /// How many players the run has.
        players: usize,
    },
    /// Every seed that has a skipped match counts as unfinished again.
    ReopenSkippedSeeds,
    /// The warm-up of any player that failed to join is no longer that of whoever takes its place.
    DisownFailedNewcomers,
    /// The run's setup, whose seeds or players have changed.
    Setup(Box<Setup>),
    /// The caps from now on.
    Caps(Caps),
    /// The prices from now on.
    Prices(StoredPrices),
}

/// Runs one statement with these values.
type Execute<'a> = &'a mut dyn FnMut(&str, &[&dyn ToSql]) -> rusqlite::Result<()>;

impl Entry {
    pub(crate) fn insert(self, execute: Execute) -> rusqlite::Result<()> {
        match self {
            Self::Request(outgoing) => insert_request(&outgoing, execute),
            Self::Reply {
                id,
                response,
                receipt,
                lag,
            } => insert_reply(id, &response, receipt, lag, execute),
            Self::Match {
                record,
                replay,
                readings,
            } => insert_match(&record, &replay, &readings, execute),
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
            Self::Caps(caps) => execute("UPDATE run SET caps = ?", params![json!(caps)]),
            Self::Prices(prices) => execute("UPDATE run SET prices = ?", params![json!(prices)]),
        }
    }
}

fn insert_request(outgoing: &Outgoing, execute: Execute) -> rusqlite::Result<()> {
    let ask = outgoing.key.ask;
    execute(
        "INSERT INTO requests (match, seat, channel, ask, part, attempt, player, called, reserved_usd, assumed_usd,
                               in_flight, backoff_us, request)
         SELECT ?1, ?2, ?3, ?4, ?5, 1 + coalesce(max(attempt), 0), ?, ?, ?, ?, ?, ?, ?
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
            outgoing.request
        ],
    )
}

fn insert_reply(
    id: i64,
    response: &Response,
    receipt: Receipt,
    lag: Duration,
    execute: Execute,
) -> rusqlite::Result<()> {
    execute(
        "INSERT INTO replies VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![
            id,
            json!(response.delivery).to_string(),
            response.latency.as_micros() as u64,
            receipt
                .fault
                .map(|(Fault::Passing { reason, .. } | Fault::Fatal(reason))| reason),
            receipt.model,
            receipt.usage.map(|usage| usage.input_tokens),
            receipt.usage.map(|usage| usage.output_tokens),
            receipt.usage.map(|usage| usage.reasoning_tokens),
            receipt.cost_usd,
            response.body,
            receipt.host,
            receipt.server_time.map(|time| time.as_micros() as u64),
            receipt.usage.map(|usage| usage.cached_tokens),
            lag.as_micros() as u64
        ],
    )
}

fn insert_match(
    record: &MatchRecord,
    replay: &str,
    readings: &[(AskKey, Reading)],
    execute: Execute,
) -> rusqlite::Result<()> {
    let MatchRecord {
        id,
        seed,
        ticks,
        hash,
        seats,
        timing,
    } = record;
    let timing = timing.map(|timing| json!(timing));
    execute(
        "INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?)",
        params![id, seed, ticks, hash, json!(seats), timing],
    )?;
    execute("INSERT INTO replays VALUES (?, ?)", params![id, replay])?;
    for (key, reading) in readings {
        let row = params![id, key.seat, key.channel.name(), key.ask, json!(reading)];
        execute("INSERT INTO readings VALUES (?, ?, ?, ?, ?)", row)?;
    }
    Ok(())
}
