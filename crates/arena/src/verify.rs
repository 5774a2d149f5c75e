//! Plays every stored replay again and holds it against the stored result.

use rayon::prelude::*;
use shotclock_core::{Replay, Rules};

use crate::store::{MatchRecord, RunFile};
use crate::{Error, Result, Setup};

/// Matches read at a time, which bounds memory.
const BATCH: u64 = 512;

pub struct Verification {
    pub matches: u64,
    /// Each match that does not hold, and why.
    pub faults: Vec<(u64, String)>,
}

pub fn verify(run: &RunFile) -> Result<Verification> {
    let (setup, rules) = (&run.setup, run.setup.rules()?);
    let (finished, loose) = (run.finished_seeds()?, run.loose_matches()?);
    let per_seed = setup.matches_per_seed();
    let mut verification = Verification { matches: 0, faults: Vec::new() };
    let last_seed = finished.iter().copied().chain(loose.iter().filter_map(|&id| setup.seed_of(id))).max();
    let seeds = setup.seed_range().take_while(|&seed| Some(seed) <= last_seed).count() as u64;
    for first in (1..=seeds * per_seed).step_by(BATCH as usize) {
        let ids = first..(first + BATCH).min(seeds * per_seed + 1);
        let mut records = Vec::new();
        run.each_match(ids.clone(), |record| records.push(record))?;
        let due = |id: &u64| setup.seed_of(*id).is_some_and(|seed| finished.contains(&seed));
        let missing = ids.filter(due).filter(|id| records.binary_search_by_key(id, |record| record.id).is_err());
        verification.faults.extend(missing.map(|id| (id, "it is missing from a finished seed".to_owned())));

        let replays: Vec<_> = records.iter().map(|record| run.replay_json(record.id)).collect::<Result<_>>()?;
        verification.matches += records.len() as u64;
        verification.faults.par_extend(records.par_iter().zip(replays).filter_map(|(record, replay)| {
            check_match(rules, setup, record, replay).err().map(|why| (record.id, why))
        }));
    }
    run.each_match(seeds * per_seed + 1..u64::MAX, |record| {
        verification.faults.push((record.id, "it is not on the run's schedule".to_owned()));
    })?;
    verification.faults.sort();
    Ok(verification)
}

/// One match's replay, if it gives the stored result.
pub fn verified_replay(run: &RunFile, record: &MatchRecord) -> Result<Replay> {
    check_match(run.setup.rules()?, &run.setup, record, run.replay_json(record.id)?)
        .map_err(|why| Error::Failed(format!("match {} does not verify: {why}", record.id)))
}

fn check_match(
    rules: &'static Rules,
    setup: &Setup,
    stored: &MatchRecord,
    replay: Option<String>,
) -> Result<Replay, String> {
    let replay: Replay = serde_json::from_str(&replay.ok_or("it has no replay")?)
        .map_err(|why| format!("its replay cannot be read: {why}"))?;
    let fixture = setup.fixture(stored.id).ok_or("it is not on the run's schedule")?;
    if (replay.seed, &replay.settings) != (fixture.seed, &setup.settings) {
        return Err("its replay has another seed or other settings than the run".into());
    }
    let mut replayed = MatchRecord::new(&fixture, &replay.play(rules).map_err(|why| why.to_string())?);
    replayed.seats.iter_mut().zip(&stored.seats).for_each(|(seat, stored)| seat.bot = stored.bot.clone());
    if replayed.hash != stored.hash {
        return Err(format!("its replay gives hash {}, and the run has {}", replayed.hash, stored.hash));
    }
    if replayed != *stored {
        return Err("its stored result is not the one that its replay gives".into());
    }
    Ok(replay)
}
