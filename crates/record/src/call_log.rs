//! Reads the calls of a run, or of the journal that `shotclock write` keeps.

use std::collections::HashMap;
use std::path::Path;

use rusqlite::{Params, Row};
use serde::de::IntoDeserializer;
use shotclock_core::{Channel, Result};
use shotclock_wording::message;

use crate::ask_time::time_of_ask;
use crate::call_rows::{AskKey, CallRecord, CallReply, SPARE_ASK, StoredPrices};
use crate::database::{Database, json_column, malformed};

/// How many players a run has stored. It is null in the journal of `shotclock write`.
pub(crate) const STORED_PLAYERS: &str = "(SELECT json_array_length(setup, '$.entrants') FROM run)";

/// The calls in a file, as they stood when it was opened.
pub struct CallLog {
    pub(crate) database: Database,
    pub(crate) player_count: usize,
}

impl CallLog {
    /// Opens a file whose calls are by this many players, or by fewer if some have yet to be stored.
    pub fn open(path: &Path, player_count: usize) -> Result<Self> {
        let database = Database::open(path)?;
        let stored: Option<usize> = database.json(&format!("SELECT json_quote({STORED_PLAYERS})"))?;
        Ok(Self {
            database,
            player_count: stored.map_or(player_count, |stored| stored.min(player_count)),
        })
    }

    /// The prices that have been used. They are `None` if the file was last written in format 1, which stored none.
    pub fn prices(&self) -> Result<Option<StoredPrices>> {
        self.database.json("SELECT coalesce([prices], 'null') FROM run")
    }

    /// Visits every attempt of every call in key order, without the texts of the request and the reply.
    pub fn each_call(&self, visit: impl FnMut(CallRecord)) -> Result<()> {
        self.query("'', ''", "true", [], visit)
    }

    /// Visits every attempt of one match's calls, without their texts.
    pub fn each_call_of_match(&self, id: u64, visit: impl FnMut(CallRecord)) -> Result<()> {
        self.query("'', ''", "match = ?", [id], visit)
    }

    /// Every attempt of one match's calls, with their texts.
    pub fn of_match(&self, id: u64) -> Result<Vec<CallRecord>> {
        let mut calls = Vec::new();
        self.query("request, reply", "match = ?", [id], |call| calls.push(call))?;
        Ok(calls)
    }

    /// Visits the calls whose replies may be needed again, which are those of the warm-up and of unfinished matches.
    pub fn each_open_call(&self, visit: impl FnMut(CallRecord)) -> Result<()> {
        let is_open = format!("match NOT IN (SELECT id FROM matches) AND (match > 0 OR ask != {SPARE_ASK})");
        self.query("request, reply", &is_open, [], visit)
    }

    /// Visits the calls of players that were dropped, or never joined. They have no texts, and their places mean nothing.
    pub fn each_dropped_call(&self, mut visit: impl FnMut(CallRecord)) -> Result<()> {
        let filter = format!("match = 0 AND player NOT BETWEEN 0 AND {} - 1", self.player_count);
        self.database.each(&select("0, 0", "'', ''", &filter), [], |row| {
            call_record(row).map(&mut visit)
        })
    }

    /// Returns the time of each case that had a failed attempt, in microseconds and by its match.
    pub(crate) fn times_with_failures(&self) -> Result<HashMap<u64, u64>> {
        let has_failure = "match IN (SELECT match FROM calls WHERE fault IS NOT NULL AND match > 0)";
        let mut calls = Vec::new();
        self.query("'', ''", has_failure, [], |call| calls.push(call))?;
        let time =
            |calls: &[CallRecord]| Some((calls[0].key.match_id, time_of_ask(calls, false, CallRecord::failed_us)?));
        Ok(calls.chunk_by(|a, b| a.key == b.key).filter_map(time).collect())
    }

    fn query(&self, texts: &str, filter: &str, values: impl Params, mut visit: impl FnMut(CallRecord)) -> Result<()> {
        let filter = format!(
            "({filter}) AND (match > 0 OR player BETWEEN 0 AND {} - 1)",
            self.player_count
        );
        self.database
            .each(&select("player, called", texts, &filter), values, |row| {
                let call = call_record(row)?;
                if call.player.max(call.called) >= self.player_count {
                    return Err(malformed(6, message!("damage-unknown-player")));
                }
                visit(call);
                Ok(())
            })
    }
}

fn select(players: &str, texts: &str, filter: &str) -> String {
    format!(
        "SELECT match, seat, channel, ask, part, attempt, {players}, reserved_usd, [assumed_usd], in_flight,
                backoff_us, {texts}, delivery, latency_us, fault, model, input_tokens, output_tokens,
                reasoning_tokens, cost_usd, [host], [server_us], sent, [cached_tokens], [lag_us]
         FROM calls
         WHERE {filter}
         ORDER BY match, seat, channel, ask, part, attempt"
    )
}

/// Reads a row's first four columns.
pub(crate) fn ask_key(row: &Row) -> rusqlite::Result<AskKey> {
    let channel: Result<Channel, serde_json::Error> =
        serde::Deserialize::deserialize(row.get_ref(2)?.as_str()?.into_deserializer());
    let channel = channel.map_err(|why| malformed(2, why))?;
    Ok(AskKey {
        match_id: row.get(0)?,
        seat: row.get(1)?,
        channel,
        ask: row.get(3)?,
    })
}

fn call_record(row: &Row) -> rusqlite::Result<CallRecord> {
    let reply = |latency_us| -> rusqlite::Result<_> {
        Ok(CallReply {
            reply: row.get(13)?,
            delivery: json_column(row, 14)?,
            latency_us,
            fault: row.get(16)?,
            model: row.get(17)?,
            input_tokens: row.get(18)?,
            output_tokens: row.get(19)?,
            reasoning_tokens: row.get(20)?,
            cost_usd: row.get(21)?,
            host: row.get(22)?,
            server_us: row.get(23)?,
            cached_tokens: row.get(25)?,
            lag_us: row.get(26)?,
        })
    };
    Ok(CallRecord {
        key: ask_key(row)?,
        part: row.get(4)?,
        attempt: row.get(5)?,
        player: row.get(6)?,
        called: row.get(7)?,
        reserved_usd: row.get(8)?,
        assumed_usd: row.get(9)?,
        in_flight: row.get(10)?,
        backoff_us: row.get(11)?,
        sent: row.get(24)?,
        request: row.get(12)?,
        reply: row.get::<_, Option<u64>>(15)?.map(reply).transpose()?,
    })
}
