//! Reads a run, finished or in progress.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::Path;

use rusqlite::Row;
use rusqlite::types::Type;
use serde_json::Value;
use shotclock_core::{Case, Error, Replay, Result};

use crate::call_log::{CallLog, ask_key};
use crate::call_rows::AskKey;
use crate::caps::Caps;
use crate::database::{Database, json_column, malformed};
use crate::format::upgrade_setup;
use crate::match_rows::{MatchRecord, Reading, SeatRecord};
use crate::setup::Setup;
use crate::shard::Shard;

/// A run as it stood when it was opened.
pub struct RunFile {
    /// What decides its results.
    pub setup: Setup,
    /// Its caps.
    pub caps: Caps,
    /// Its calls.
    pub calls: CallLog,
}

impl RunFile {
    /// Opens a run of this or any earlier format. The file is not changed.
    pub fn open(path: &Path) -> Result<Self> {
        let database = Database::open(path)?;
        let mut setup: Value = database.json("SELECT setup FROM run")?;
        if setup.get("writers").is_some() {
            return Err(Error::Input(format!(
                "{} is the journal of `shotclock write`, and not a run; give that command again to go on",
                path.display()
            )));
        }
        upgrade_setup(&mut setup);
        let setup: Setup = serde_json::from_value(setup).map_err(|why| database.damaged(why))?;
        if !(1..=2).contains(&setup.seats) || setup.entrants.len() < setup.seats || setup.matches_per_seed() == 0 {
            return Err(database.damaged("its players do not fill its seats"));
        }
        if !setup.shard.is_valid()
            || !(Shard {
                index: 1,
                count: setup.merged_from,
            })
            .is_valid()
        {
            return Err(database.damaged("its shard is not valid"));
        }
        let caps = database.json("SELECT caps FROM run")?;
        Ok(Self {
            calls: CallLog {
                database,
                player_count: setup.entrants.len(),
            },
            setup,
            caps,
        })
    }

    /// Where the file is.
    pub fn path(&self) -> &Path {
        &self.database().path
    }

    /// Every seed whose matches have all been played.
    pub fn finished_seeds(&self) -> Result<HashSet<u64>> {
        self.database().column::<u64, _>("SELECT seed FROM seeds", [])
    }

    /// The unbroken run of finished seeds from the first. Only these count, so a stopped run is still balanced.
    pub fn counted_seeds(&self) -> Result<Vec<u64>> {
        let finished: Vec<u64> = self
            .database()
            .column::<u64, _>("SELECT seed FROM seeds ORDER BY seed", [])?;
        Ok(self
            .setup
            .own_seeds()
            .take_while(|seed| finished.binary_search(seed).is_ok())
            .collect())
    }

    /// Whether every seed is finished.
    pub fn is_complete(&self) -> Result<bool> {
        Ok(self.counted_seeds()?.len() as u64 == self.setup.own_seed_count())
    }

    /// The ids of the finished matches of seeds that are not finished.
    pub fn matches_of_open_seeds(&self) -> Result<HashSet<u64>> {
        self.database()
            .column::<u64, _>("SELECT id FROM matches WHERE seed NOT IN (SELECT seed FROM seeds)", [])
    }

    /// The ids of the matches that `--until-decided` did not need.
    pub fn skipped_matches(&self) -> Result<HashSet<u64>> {
        self.database()
            .column::<u64, _>("SELECT value FROM seeds, json_each(skipped) WHERE skipped != '[]'", [])
    }

    /// Visits the finished matches with these ids, in order.
    pub fn each_match(&self, ids: Range<u64>, mut visit: impl FnMut(MatchRecord)) -> Result<()> {
        let sql = "SELECT id, seed, ticks, hash, seats, timing FROM matches WHERE id >= ? AND id < ? ORDER BY id";
        self.database().each(sql, bounds(ids), |row| {
            let record = match_record(row)?;
            let is_known = |seat: &SeatRecord| seat.player < self.setup.entrants.len();
            if record.seats.len() != self.setup.seats || !record.seats.iter().all(is_known) {
                return Err(malformed(4, format!("match {} has the wrong players", record.id)));
            }
            visit(record);
            Ok(())
        })
    }

    /// One match's result, if it is finished.
    pub fn finished_match(&self, id: u64) -> Result<Option<MatchRecord>> {
        let mut found = None;
        self.each_match(id..id.saturating_add(1), |record| found = Some(record))?;
        Ok(found)
    }

    /// How many matches are finished.
    pub fn match_count(&self) -> Result<u64> {
        Ok(self
            .database()
            .column::<u64, Vec<_>>("SELECT count(*) FROM matches", [])?
            .iter()
            .sum())
    }

    /// The ids of up to `limit` finished matches, in order, after the first `offset`.
    pub fn match_ids(&self, offset: u64, limit: u64) -> Result<Vec<u64>> {
        let sql = "SELECT id FROM matches ORDER BY id LIMIT ? OFFSET ?";
        self.database()
            .column::<u64, _>(sql, [limit, offset].map(within_sqlite_range))
    }

    /// The gzipped `engine.wasm` of the Shotclock that made the run.
    pub fn engine(&self) -> Result<Vec<u8>> {
        let engine = self
            .database()
            .column::<Vec<u8>, Vec<_>>("SELECT wasm FROM engine", [])?
            .pop();
        engine.ok_or_else(|| self.database().damaged("it has no engine"))
    }

    /// A match's replay, as it is stored.
    pub fn replay_json(&self, id: u64) -> Result<Option<String>> {
        Ok(self
            .database()
            .column::<String, Vec<_>>("SELECT replay FROM replays WHERE match = ?", [id])?
            .pop())
    }

    /// A match's replay.
    pub fn replay(&self, id: u64) -> Result<Option<Replay>> {
        let replay = self
            .replay_json(id)?
            .map(|json| serde_json::from_str(&json))
            .transpose();
        replay.map_err(|why| Error::Input(format!("the replay of match {id} is damaged: {why}")))
    }

    /// How each reply of one match was understood.
    pub fn readings(&self, id: u64) -> Result<HashMap<AskKey, Reading>> {
        let mut readings = HashMap::new();
        self.each_reading(id..id + 1, |key, reading| drop(readings.insert(key, reading)))?;
        Ok(readings)
    }

    /// Visits the readings of the matches with these ids.
    pub fn each_reading(&self, ids: Range<u64>, mut visit: impl FnMut(AskKey, Reading)) -> Result<()> {
        let sql = "SELECT match, seat, channel, ask, reading FROM readings WHERE match >= ? AND match < ?";
        self.database().each(sql, bounds(ids), |row| {
            visit(ask_key(row)?, json_column(row, 4)?);
            Ok(())
        })
    }

    /// Visits the labelled cases with these seeds, in order.
    pub fn each_case(&self, seeds: Range<u64>, mut visit: impl FnMut(u64, Case)) -> Result<()> {
        let sql = "SELECT seed, line, labels, state, questions FROM cases WHERE seed >= ? AND seed < ? ORDER BY seed";
        self.database().each(sql, bounds(seeds), |row| {
            let case = Case {
                line: row.get(1)?,
                labels: row.get(2)?,
                state: row.get(3)?,
                questions: row.get(4)?,
            };
            if self
                .setup
                .cases
                .as_ref()
                .is_none_or(|set| set.questions.len() != case.labels.len())
            {
                return Err(malformed(
                    2,
                    format!("the case on line {} has the wrong labels", case.line),
                ));
            }
            visit(row.get(0)?, case);
            Ok(())
        })
    }

    /// The labelled case that a seed stands for.
    pub fn case(&self, seed: u64) -> Result<Case> {
        let mut found = None;
        self.each_case(seed..seed + 1, |_, case| found = Some(case))?;
        found.ok_or_else(|| self.database().damaged(format!("it lacks the case of seed {seed}")))
    }

    fn database(&self) -> &Database {
        &self.calls.database
    }
}

fn bounds(ids: Range<u64>) -> [u64; 2] {
    [ids.start, ids.end].map(within_sqlite_range)
}

fn within_sqlite_range(number: u64) -> u64 {
    number.min(i64::MAX as u64)
}

fn match_record(row: &Row) -> rusqlite::Result<MatchRecord> {
    let timing = if row.get_ref(5)?.data_type() == Type::Null {
        None
    } else {
        json_column(row, 5)?
    };
    Ok(MatchRecord {
        id: row.get(0)?,
        seed: row.get(1)?,
        ticks: row.get(2)?,
        hash: row.get(3)?,
        seats: json_column(row, 4)?,
        timing,
    })
}
