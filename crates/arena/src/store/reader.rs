//! Reading a run, finished or in progress. It never starts a program or calls a model.

use std::collections::{HashMap, HashSet};
use std::fmt::Display;
use std::ops::Range;
use std::path::{Path, PathBuf};

use rusqlite::types::{FromSql, Type};
use rusqlite::{Connection, ErrorCode, OpenFlags, Params, Row};
use serde::de::{DeserializeOwned, IntoDeserializer};
use shotclock_core::Channel;

use super::format::{self, APPLICATION_ID};
use super::{AskKey, CallRecord, CallReply, MatchRecord, Reading, StoredPrices};
use crate::{Caps, Error, Result, Setup, Shard};

/// A run as it stood when it was opened.
pub struct RunFile {
    db: Connection,
    path: PathBuf,
    format: i32,
    pub setup: Setup,
    pub caps: Caps,
}

impl RunFile {
    pub fn open(path: &Path) -> Result<Self> {
        let refuse = |why: &dyn Display| Error::Input(format!("{} {why}", path.display()));
        let not_a_run = || refuse(&"is not a Shotclock run; give the file that `shotclock run` wrote, as in runs/");
        let metadata = path.metadata().map_err(|why| refuse(&format!("cannot be read: {why}")))?;
        if !metadata.is_file() {
            return Err(not_a_run());
        }
        let stamp = |db: &Connection, name| db.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
        // Absolute, so that no file name reads as a URI. Writable where allowed, to recover from a killed writer.
        let opened = std::path::absolute(path).map_err(|why| refuse(&why)).map(|path| {
            let db = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
            db.execute_batch("PRAGMA query_only = ON; PRAGMA trusted_schema = OFF; BEGIN")?;
            Ok((stamp(&db, "application_id")?, stamp(&db, "user_version")?, db))
        })?;
        let (db, format) = match opened {
            Ok((APPLICATION_ID, version @ 1..=format::VERSION, db)) => (db, version),
            Ok((APPLICATION_ID, version, _)) => {
                return Err(refuse(&format!("is in run format {version}, which needs a newer Shotclock")));
            }
            Err::<_, rusqlite::Error>(why) if why.sqlite_error_code() != Some(ErrorCode::NotADatabase) => {
                return Err(damaged(path, why));
            }
            _ => return Err(not_a_run()),
        };
        let head = db.query_row("SELECT setup, caps FROM run", [], |row| Ok((json(row, 0)?, json(row, 1)?)));
        let (setup, caps): (Setup, Caps) = head.map_err(|why| damaged(path, why))?;
        if !(1..=2).contains(&setup.seats) || setup.entrants.len() < setup.seats || setup.matches_per_seed() == 0 {
            return Err(damaged(path, "its players do not fill its seats"));
        }
        if !setup.shard.is_sound() || !(Shard { index: 1, count: setup.merged_from }).is_sound() {
            return Err(damaged(path, "its shard is none"));
        }
        Ok(Self { db, path: path.to_owned(), format, setup, caps })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The prices that the run has been using. `None` if it has not been played since format 1, which stored none.
    pub(crate) fn prices(&self) -> Result<Option<StoredPrices>> {
        let mut prices = None;
        self.each("SELECT coalesce([prices], 'null') FROM run", [], |row| json(row, 0).map(|stored| prices = stored))?;
        Ok(prices)
    }

    /// Every seed whose matches are all in.
    pub fn finished_seeds(&self) -> Result<HashSet<u64>> {
        self.column::<u64, _>("SELECT seed FROM seeds", [])
    }

    /// The unbroken run of finished seeds from the first. Only these count, so a stopped run is still balanced.
    pub fn counted_seeds(&self) -> Result<Vec<u64>> {
        let finished = self.finished_seeds()?;
        Ok(self.setup.own_seeds().take_while(|seed| finished.contains(seed)).collect())
    }

    pub fn is_complete(&self) -> Result<bool> {
        Ok(self.counted_seeds()?.len() as u64 == self.setup.own_seed_count())
    }

    /// The matches that are in, of seeds that are not finished.
    pub(crate) fn loose_matches(&self) -> Result<HashSet<u64>> {
        self.column::<u64, _>("SELECT id FROM matches WHERE seed NOT IN (SELECT seed FROM seeds)", [])
    }

    /// The matches that `--until-decided` did not need.
    pub(crate) fn skipped_matches(&self) -> Result<HashSet<u64>> {
        self.column::<u64, _>("SELECT value FROM seeds, json_each(skipped) WHERE skipped != '[]'", [])
    }

    /// Visits the matches with these ids, in order.
    pub fn each_match(&self, ids: Range<u64>, mut visit: impl FnMut(MatchRecord)) -> Result<()> {
        let sql = "SELECT id, seed, ticks, hash, seats, timing FROM matches WHERE id >= ? AND id < ? ORDER BY id";
        self.each(sql, bounds(ids), |row| {
            let record = match_record(row)?;
            let known = |seat: &super::SeatRecord| seat.player < self.setup.entrants.len();
            if record.seats.len() != self.setup.seats || !record.seats.iter().all(known) {
                return Err(malformed(4, format!("match {} has the wrong players", record.id)));
            }
            visit(record);
            Ok(())
        })
    }

    pub fn match_count(&self) -> Result<u64> {
        Ok(self.column::<u64, Vec<_>>("SELECT count(*) FROM matches", [])?.iter().sum())
    }

    /// The ids of up to `limit` finished matches, in order, after the first `offset`.
    pub fn match_ids(&self, offset: u64, limit: u64) -> Result<Vec<u64>> {
        self.column::<u64, _>("SELECT id FROM matches ORDER BY id LIMIT ?2 OFFSET ?1", bounds(offset..limit))
    }

    /// The gzipped engine.wasm of the Shotclock that made the run.
    pub fn engine(&self) -> Result<Vec<u8>> {
        let engine = self.column::<Vec<u8>, Vec<_>>("SELECT wasm FROM engine", [])?.pop();
        engine.ok_or_else(|| damaged(&self.path, "it has no engine"))
    }

    /// A match's replay, as stored.
    pub fn replay_json(&self, id: u64) -> Result<Option<String>> {
        Ok(self.column::<String, Vec<_>>("SELECT replay FROM replays WHERE match = ?", [id])?.pop())
    }

    pub fn readings(&self, id: u64) -> Result<HashMap<AskKey, Reading>> {
        let mut readings = HashMap::new();
        self.each_reading(id..id + 1, |key, reading| drop(readings.insert(key, reading)))?;
        Ok(readings)
    }

    /// Visits the readings of the matches with these ids.
    pub fn each_reading(&self, ids: Range<u64>, mut visit: impl FnMut(AskKey, Reading)) -> Result<()> {
        let sql = "SELECT match, seat, channel, ask, reading FROM readings WHERE match >= ? AND match < ?";
        self.each(sql, bounds(ids), |row| {
            visit(ask_key(row)?, json(row, 4)?);
            Ok(())
        })
    }

    /// Visits every attempt of every call in key order, without the request and reply texts.
    pub fn each_call(&self, visit: impl FnMut(CallRecord)) -> Result<()> {
        self.calls("'', ''", "true", [], visit)
    }

    /// Every attempt of one match's calls, with their texts.
    pub fn match_calls(&self, id: u64) -> Result<Vec<CallRecord>> {
        let mut calls = Vec::new();
        self.calls("request, reply", "match = ?", [id], |call| calls.push(call))?;
        Ok(calls)
    }

    /// Visits the calls that a resumed run needs again, those of the warm-up and of unfinished matches.
    pub(crate) fn each_open_call(&self, visit: impl FnMut(CallRecord)) -> Result<()> {
        self.calls("request, reply", "match NOT IN (SELECT id FROM matches)", [], visit)
    }

    fn calls(&self, texts: &str, filter: &str, values: impl Params, mut visit: impl FnMut(CallRecord)) -> Result<()> {
        let sql = format!(
            "SELECT match, seat, channel, ask, part, attempt, player, reserved_usd, in_flight, backoff_us, {texts},
             delivery, latency_us, fault, model, input_tokens, output_tokens, reasoning_tokens, cost_usd, called,
             [assumed_usd], [host], [server_us]
             FROM requests LEFT JOIN replies USING (id) WHERE {filter} ORDER BY match, seat, channel, ask, part, attempt"
        );
        self.each(&sql, values, |row| {
            let call = call_record(row)?;
            if call.player.max(call.called) >= self.setup.entrants.len() {
                return Err(malformed(6, "a call is by no known player"));
            }
            visit(call);
            Ok(())
        })
    }

    fn column<T: FromSql, C: Default + Extend<T>>(&self, sql: &str, values: impl Params) -> Result<C> {
        let mut column = C::default();
        self.each(sql, values, |row| row.get(0).map(|value| column.extend([value])))?;
        Ok(column)
    }

    fn each(&self, sql: &str, values: impl Params, visit: impl FnMut(&Row) -> rusqlite::Result<()>) -> Result<()> {
        let statement = self.db.prepare_cached(&format::query_for(self.format, sql));
        statement
            .and_then(|mut query| query.query_map(values, visit)?.collect())
            .map_err(|why| damaged(&self.path, why))
    }
}

fn damaged(path: &Path, why: impl Display) -> Error {
    Error::Input(format!("{} is damaged: {why}", path.display()))
}

fn bounds(ids: Range<u64>) -> [u64; 2] {
    [ids.start, ids.end].map(|id| id.min(i64::MAX as u64))
}

fn malformed(column: usize, why: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> rusqlite::Error {
    rusqlite::Error::FromSqlConversionFailure(column, Type::Text, why.into())
}

fn json<T: DeserializeOwned>(row: &Row, column: usize) -> rusqlite::Result<T> {
    serde_json::from_str(row.get_ref(column)?.as_str()?).map_err(|why| malformed(column, why))
}

fn match_record(row: &Row) -> rusqlite::Result<MatchRecord> {
    let timing = if row.get_ref(5)?.data_type() == Type::Null { None } else { json(row, 5)? };
    Ok(MatchRecord {
        id: row.get(0)?,
        seed: row.get(1)?,
        ticks: row.get(2)?,
        hash: row.get(3)?,
        seats: json(row, 4)?,
        timing,
    })
}

fn ask_key(row: &Row) -> rusqlite::Result<AskKey> {
    let channel: Result<Channel, serde_json::Error> =
        serde::Deserialize::deserialize(row.get_ref(2)?.as_str()?.into_deserializer());
    let channel = channel.map_err(|why| malformed(2, why))?;
    Ok(AskKey { match_id: row.get(0)?, seat: row.get(1)?, channel, ask: row.get(3)? })
}

fn call_record(row: &Row) -> rusqlite::Result<CallRecord> {
    let reply = |latency_us| -> rusqlite::Result<_> {
        Ok(CallReply {
            reply: row.get(11)?,
            delivery: json(row, 12)?,
            latency_us,
            fault: row.get(14)?,
            model: row.get(15)?,
            input_tokens: row.get(16)?,
            output_tokens: row.get(17)?,
            reasoning_tokens: row.get(18)?,
            cost_usd: row.get(19)?,
            host: row.get(22)?,
            server_us: row.get(23)?,
        })
    };
    Ok(CallRecord {
        key: ask_key(row)?,
        part: row.get(4)?,
        attempt: row.get(5)?,
        player: row.get(6)?,
        called: row.get(20)?,
        reserved_usd: row.get(7)?,
        assumed_usd: row.get(21)?,
        in_flight: row.get(8)?,
        backoff_us: row.get(9)?,
        request: row.get(10)?,
        reply: row.get::<_, Option<u64>>(13)?.map(reply).transpose()?,
    })
}
