//! Reads the calls of a run, or of the journal that `shotclock write` keeps.

use std::path::Path;

use rusqlite::{Params, Row};
use serde::de::IntoDeserializer;
use shotclock_core::{Channel, Result};

use crate::call_rows::{AskKey, CallRecord, CallReply, StoredPrices};
use crate::database::{Database, json_column, malformed};

/// The calls in a file, as they stood when it was opened.
pub struct CallLog {
    pub(crate) database: Database,
    pub(crate) player_count: usize,
}

impl CallLog {
    /// Opens a file whose calls are by this many players.
    pub fn open(path: &Path, player_count: usize) -> Result<Self> {
        Ok(Self {
            database: Database::open(path)?,
            player_count,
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
        self.query("request, reply", "match NOT IN (SELECT id FROM matches)", [], visit)
    }

    fn query(&self, texts: &str, filter: &str, values: impl Params, mut visit: impl FnMut(CallRecord)) -> Result<()> {
        let sql = format!(
            "SELECT match, seat, channel, ask, part, attempt, player, called, reserved_usd, [assumed_usd], in_flight,
                    backoff_us, {texts}, delivery, latency_us, fault, model, input_tokens, output_tokens,
                    reasoning_tokens, cost_usd, [host], [server_us], sent
             FROM requests LEFT JOIN replies USING (id)
             WHERE {filter}
             ORDER BY match, seat, channel, ask, part, attempt"
        );
        self.database.each(&sql, values, |row| {
            let call = call_record(row)?;
            if call.player.max(call.called) >= self.player_count {
                return Err(malformed(6, "a call is by no known player"));
            }
            visit(call);
            Ok(())
        })
    }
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
