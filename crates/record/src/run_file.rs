//! Reads a run, finished or in progress.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;
use std::path::Path;

use rusqlite::Row;
use rusqlite::types::Type;
use serde_json::Value;
use shotclock_core::{Case, Error, Replay, Result};
use shotclock_wording::message;

use crate::call_log::{CallLog, ask_key};
use crate::call_rows::AskKey;
use crate::caps::Caps;
use crate::case_answers::{SELECT_ANSWERS, grade};
use crate::database::{Database, json_column, malformed};
use crate::format::{RELEASE, upgrade_setup};
use crate::match_rows::{MatchRecord, Reading, SeatRecord};
use crate::setup::{RACE, Setup};
use crate::shard::Shard;
use crate::truths::Truths;

/// The seeds that all of the first ?2 players have finished. In format 1, each was finished by the first ?1.
const FINISHED_SEEDS: &str = "SELECT seed FROM seeds WHERE coalesce([players], ?1) >= ?2";
/// How many seeds' matches are put in order at a time, in a run that has had players added.
const SEEDS_SORTED: u64 = 256;
const SELECT_MATCHES: &str =
    "SELECT id, seed, ticks, hash, seats, timing FROM matches WHERE id >= ? AND id < ? ORDER BY id";

/// A run as it stood when it was opened.
pub struct RunFile {
    /// What decides its results.
    pub setup: Setup,
    pub caps: Caps,
    pub calls: CallLog,
    /// If `setup` is that of an earlier stage, this is the whole run's.
    whole_setup: Option<Box<Setup>>,
    /// In a run of cases from an earlier release, the times that its matches lack.
    times_with_failures: OnceCell<Result<HashMap<u64, u64>>>,
    truths: OnceCell<Result<Truths>>,
}

/// When a run was begun, and by what.
pub struct Origin {
    /// The time in UTC, in RFC 3339.
    pub created: String,
    pub version: String,
}

impl RunFile {
    /// Opens a run of this or any earlier format. The file is not changed.
    pub fn open(path: &Path) -> Result<Self> {
        let database = Database::open(path)?;
        let mut setup: Value = database.json("SELECT setup FROM run")?;
        if setup.get("writers").is_some() {
            return Err(Error::Input(message!("run-is-a-journal", path)));
        }
        upgrade_setup(&mut setup);
        let setup: Setup = serde_json::from_value(setup).map_err(|why| database.damaged(why.to_string()))?;
        if !(1..=2).contains(&setup.seats) || !setup.has_valid_stages() || setup.matches_per_seed() == 0 {
            return Err(database.damaged(message!("damage-seats")));
        }
        let merged = Shard {
            index: 1,
            count: setup.merged_from,
        };
        if !setup.shard.is_valid() || !merged.is_valid() {
            return Err(database.damaged(message!("damage-shard")));
        }
        let caps = database.json("SELECT caps FROM run")?;
        Ok(Self {
            calls: CallLog {
                database,
                player_count: setup.entrants.len(),
            },
            setup,
            caps,
            whole_setup: None,
            times_with_failures: OnceCell::new(),
            truths: OnceCell::new(),
        })
    }

    pub fn path(&self) -> &Path {
        &self.database().path
    }

    pub fn truths(&self) -> Result<&Truths> {
        let truths = self
            .truths
            .get_or_init(|| Truths::read(self.database(), self.whole_setup()));
        truths.as_ref().map_err(Error::clone)
    }

    /// Says when the run was begun.
    pub fn origin(&self) -> Result<Origin> {
        let text = |sql| self.database().value(sql, []).map(Option::unwrap_or_default);
        Ok(Origin {
            created: text("SELECT created FROM run")?,
            version: text(RELEASE)?,
        })
    }

    /// Returns the run as it stood before some players were added, if they have yet to catch up with it.
    pub fn stage_with_more_seeds(&self) -> Result<Option<Self>> {
        if self.setup.earlier_stages.is_empty() {
            return Ok(None);
        }
        let mut most_seeds = self.counted_seeds()?.len();
        let mut fullest = None;
        for setup in std::iter::successors(self.setup.before_last_addition(), Setup::before_last_addition) {
            let stage = Self {
                setup,
                whole_setup: Some(Box::new(self.setup.clone())),
                ..Self::open(self.path())?
            };
            let seeds = stage.counted_seeds()?.len();
            if seeds > most_seeds {
                most_seeds = seeds;
                fullest = Some(stage);
            }
        }
        Ok(fullest)
    }

    /// The setup with every player that has been added, which the calls refer to.
    pub fn whole_setup(&self) -> &Setup {
        self.whole_setup.as_deref().unwrap_or(&self.setup)
    }

    pub fn seeds_by_players_finished(&self) -> Result<BTreeMap<usize, u64>> {
        let sql = "SELECT coalesce([players], ?1), count(*) FROM seeds GROUP BY 1";
        let mut seeds = BTreeMap::new();
        self.database().each(sql, [self.setup.first_player_count()], |row| {
            let players: usize = row.get(0)?;
            seeds.insert(players.min(self.whole_setup().entrants.len()), row.get(1)?);
            Ok(())
        })?;
        Ok(seeds)
    }

    /// Every seed whose matches have all been played.
    pub fn finished_seeds(&self) -> Result<HashSet<u64>> {
        self.database().column::<u64, _>(FINISHED_SEEDS, self.player_counts())
    }

    /// The unbroken run of finished seeds from the first. Only these count, so a stopped run is still balanced.
    pub fn counted_seeds(&self) -> Result<Vec<u64>> {
        let finished: Vec<u64> = self
            .database()
            .column::<u64, _>(&format!("{FINISHED_SEEDS} ORDER BY seed"), self.player_counts())?;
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
        self.database().column::<u64, _>(
            &format!("SELECT id FROM matches WHERE seed NOT IN ({FINISHED_SEEDS})"),
            self.player_counts(),
        )
    }

    /// The ids of the matches that `--until-decided` did not need.
    pub fn skipped_matches(&self) -> Result<HashSet<u64>> {
        self.database()
            .column::<u64, _>("SELECT value FROM seeds, json_each(skipped) WHERE skipped != '[]'", [])
    }

    /// Visits the finished matches with these ids, in order.
    pub fn each_match(&self, ids: Range<u64>, mut visit: impl FnMut(MatchRecord)) -> Result<()> {
        let cases = self.setup.source.cases();
        let truths = self.truths()?;
        let sql = cases.map_or(SELECT_MATCHES, |_| SELECT_ANSWERS);
        self.database().each(sql, bounds(ids), |row| {
            let record = match cases {
                Some(set) => grade(row, &self.setup, set, truths)?.0,
                None => match_record(row)?,
            };
            let is_known = |seat: &SeatRecord| seat.player < self.setup.entrants.len();
            if record.seats.len() != self.setup.seats || !record.seats.iter().all(is_known) {
                return Err(malformed(4, message!("damage-players", id = record.id.to_string())));
            }
            visit(record);
            Ok(())
        })
    }

    /// Visits the finished matches on these seeds, seed by seed, and in a sweep delay by delay.
    pub fn each_match_of(&self, seeds: Range<u64>, mut visit: impl FnMut(MatchRecord)) -> Result<()> {
        let retime = self.retiming()?;
        self.each_match_as_played(seeds, |record| visit(retime(record)))
    }

    /// Does the same, but leaves each match as it was stored, even if it would be timed otherwise today.
    pub fn each_match_as_played(&self, seeds: Range<u64>, mut visit: impl FnMut(MatchRecord)) -> Result<()> {
        if self.setup.earlier_stages.is_empty() {
            return self
                .setup
                .id_ranges_of(seeds)
                .try_for_each(|ids| self.each_match(ids, &mut visit));
        }
        for first in seeds.clone().step_by(SEEDS_SORTED as usize) {
            let mut records = Vec::new();
            for ids in self.setup.id_ranges_of(first..seeds.end.min(first + SEEDS_SORTED)) {
                self.each_match(ids, |record| records.push(record))?;
            }
            records.sort_by_cached_key(|record| (record.seed, self.setup.delay_of(record.id)));
            records.into_iter().for_each(&mut visit);
        }
        Ok(())
    }

    pub fn finished_match(&self, id: u64) -> Result<Option<MatchRecord>> {
        let mut found = None;
        self.each_match(id..id.saturating_add(1), |record| found = Some(record))?;
        Ok(found.map(self.retiming()?))
    }

    /// Releases up to 0.2.0 left failed attempts out of a case's time, so this adds them. A race keeps its result.
    fn retiming(&self) -> Result<impl Fn(MatchRecord) -> MatchRecord> {
        let times = self
            .times_with_failures
            .get_or_init(|| match self.setup.source.cases() {
                Some(set) if set.is_from_earlier_release() => self.calls.times_with_failures(),
                _ => Ok(HashMap::new()),
            });
        let times = times.as_ref().map_err(Error::clone)?;
        Ok(|mut record: MatchRecord| {
            let seat = &mut record.seats[0];
            let is_race = self.setup.entrants[seat.player].spec.kind == RACE;
            if let Some(&micros) = times.get(&record.id).filter(|_| !is_race) {
                seat.latencies = vec![(micros.max(seat.slowest_latency().as_micros() as u64), 1)];
                seat.regrade(self.setup.clock.deadline);
            }
            record
        })
    }

    /// It changes whenever an answer or a label is stored.
    pub fn revision(&self) -> Result<(String, u64, u64)> {
        let labels = self.database().value("SELECT count(*) FROM [given_labels]", [])?;
        Ok((self.origin()?.created, self.match_count()?, labels.unwrap_or(0)))
    }

    pub fn match_count(&self) -> Result<u64> {
        Ok(self.database().value("SELECT count(*) FROM matches", [])?.unwrap_or(0))
    }

    /// The ids of up to `limit` finished matches, in order, after the first `offset`.
    pub fn match_ids(&self, offset: u64, limit: u64) -> Result<Vec<u64>> {
        let sql = "SELECT id FROM matches ORDER BY id LIMIT ? OFFSET ?";
        self.database()
            .column::<u64, _>(sql, [limit, offset].map(within_sqlite_range))
    }

    /// A finished match. A single decision is graded again if the deadline is not the run's own.
    pub fn match_under(&self, id: u64, deadline: Option<std::time::Duration>) -> Result<Option<MatchRecord>> {
        let mut record = self.finished_match(id)?;
        if let Some(record) = record
            .as_mut()
            .filter(|_| deadline.is_some() && deadline != self.setup.clock.deadline)
        {
            record.seats[0].regrade(deadline);
        }
        Ok(record)
    }

    pub fn replay(&self, id: u64) -> Result<Option<Replay>> {
        if let Some(set) = self.setup.source.cases() {
            let (mut replay, truths) = (None, self.truths()?);
            self.database().each(SELECT_ANSWERS, bounds(id..id + 1), |row| {
                grade(row, &self.setup, set, truths).map(|(_, played)| replay = Some(played.replay))
            })?;
            return Ok(replay);
        }
        let json = self
            .database()
            .value::<String>("SELECT replay FROM replays WHERE match = ?", [id])?;
        let replay = json.map(|json| serde_json::from_str(&json)).transpose();
        replay.map_err(|why| Error::Input(message!("damage-replay", id = id.to_string(), why = why.to_string())))
    }

    /// How each reply of one match was understood.
    pub fn readings(&self, id: u64) -> Result<HashMap<AskKey, Reading>> {
        let mut readings = HashMap::new();
        self.each_reading(id..id + 1, |key, reading| drop(readings.insert(key, reading)))?;
        Ok(readings)
    }

    /// Visits the readings of the matches with these ids.
    pub fn each_reading(&self, ids: Range<u64>, mut visit: impl FnMut(AskKey, Reading)) -> Result<()> {
        let sql = "SELECT match, seat, channel, ask, [reading] FROM readings WHERE match >= ? AND match < ?";
        self.database().each(sql, bounds(ids), |row| {
            visit(ask_key(row)?, json_column(row, 4)?);
            Ok(())
        })
    }

    /// Visits the readings of the matches on these seeds.
    pub fn each_reading_of(&self, seeds: Range<u64>, mut visit: impl FnMut(AskKey, Reading)) -> Result<()> {
        self.setup
            .id_ranges_of(seeds)
            .try_for_each(|ids| self.each_reading(ids, &mut visit))
    }

    /// Visits the cases with these seeds, in order, as their file had them.
    pub fn each_case(&self, seeds: Range<u64>, visit: impl FnMut(u64, Case)) -> Result<()> {
        self.select_cases(true, seeds, visit)
    }

    /// Unless they are wanted `whole`, the cases have only their lines and `labels`.
    pub(crate) fn select_cases(&self, whole: bool, seeds: Range<u64>, mut visit: impl FnMut(u64, Case)) -> Result<()> {
        let rest = if whole {
            "state, questions, [logged]"
        } else {
            "'', NULL, NULL"
        };
        let sql = format!("SELECT seed, line, labels, {rest} FROM cases WHERE seed >= ? AND seed < ? ORDER BY seed");
        self.database().each(&sql, bounds(seeds), |row| {
            let case = Case {
                line: row.get(1)?,
                labels: row.get(2)?,
                state: row.get(3)?,
                questions: row.get(4)?,
                logged: row
                    .get_ref(5)?
                    .as_str_or_null()?
                    .map(|_| json_column(row, 5))
                    .transpose()?,
            };
            if self
                .setup
                .source
                .cases()
                .is_none_or(|set| set.questions.len() != case.labels.len())
            {
                return Err(malformed(2, message!("damage-labels", line = case.line.to_string())));
            }
            visit(row.get(0)?, case);
            Ok(())
        })
    }

    /// A text that the setup refers to by this id.
    pub fn text(&self, id: i64) -> Result<Option<String>> {
        self.database().value("SELECT text FROM texts WHERE id = ?", [id])
    }

    /// The labelled case that a seed stands for.
    pub fn case(&self, seed: u64) -> Result<Case> {
        let mut found = None;
        self.each_case(seed..seed + 1, |_, case| found = Some(case))?;
        found.ok_or_else(|| {
            self.database()
                .damaged(message!("damage-missing-case", seed = seed.to_string()))
        })
    }

    /// The values that [`FINISHED_SEEDS`] takes.
    fn player_counts(&self) -> [usize; 2] {
        [self.setup.first_player_count(), self.setup.entrants.len()]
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
    let has_timing = row.get_ref(5)?.data_type() != Type::Null;
    Ok(MatchRecord {
        id: row.get(0)?,
        seed: row.get(1)?,
        ticks: row.get(2)?,
        hash: row.get(3)?,
        seats: json_column(row, 4)?,
        timing: has_timing.then(|| json_column(row, 5)).transpose()?,
    })
}
