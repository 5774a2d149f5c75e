//! Plays every stored replay again and holds it against the stored result.

use std::cell::OnceCell;
use std::time::Duration;

use rayon::prelude::*;
use shotclock_core::{Clock, ClockKind, Drill, Replay, Reply, Rules};

use crate::store::{MatchRecord, RunFile};
use crate::{Error, Format, Result, Setup, drill};

/// Matches read at a time, which bounds memory.
const BATCH: u64 = 512;

pub struct Verification {
    pub matches: u64,
    /// Each match that does not hold, and why.
    pub faults: Vec<(u64, String)>,
}

pub fn verify(run: &RunFile) -> Result<Verification> {
    let (setup, rules) = (&run.setup, run.setup.rules()?);
    let (finished, loose, skipped) = (run.finished_seeds()?, run.loose_matches()?, run.skipped_matches()?);
    let per_seed = setup.matches_per_seed();
    let mut verification = Verification { matches: 0, faults: Vec::new() };
    let last_seed = finished.iter().copied().chain(loose.iter().filter_map(|&id| setup.seed_of(id))).max();
    let seeds = setup.seed_range().take_while(|&seed| Some(seed) <= last_seed).count() as u64;
    for first in (1..=seeds * per_seed).step_by(BATCH as usize) {
        let ids = first..(first + BATCH).min(seeds * per_seed + 1);
        let mut records = Vec::new();
        run.each_match(ids.clone(), |record| records.push(record))?;
        let due = |id: &u64| setup.seed_of(*id).is_some_and(|seed| finished.contains(&seed)) && !skipped.contains(id);
        let missing = ids.filter(due).filter(|id| records.binary_search_by_key(id, |record| record.id).is_err());
        verification.faults.extend(missing.map(|id| (id, "it is missing from a finished seed".to_owned())));

        let replays: Vec<_> = records.iter().map(|record| run.replay_json(record.id)).collect::<Result<_>>()?;
        verification.matches += records.len() as u64;
        let stored: Vec<_> = records.into_iter().zip(replays).collect();
        verification.faults.par_extend(stored.par_chunk_by(|a, b| a.0.seed == b.0.seed).flat_map_iter(|seed| {
            let position = OnceCell::new();
            let fault = move |(record, replay): &(MatchRecord, Option<String>)| {
                Some((record.id, check_match(rules, setup, record, replay.as_deref(), &position).err()?))
            };
            seed.iter().filter_map(fault)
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
    check_match(run.setup.rules()?, &run.setup, record, run.replay_json(record.id)?.as_deref(), &OnceCell::new())
        .map_err(|why| Error::Failed(format!("match {} does not verify: {why}", record.id)))
}

/// A seed's drills share one `position`.
fn check_match(
    rules: &'static Rules,
    setup: &Setup,
    stored: &MatchRecord,
    replay: Option<&str>,
    position: &OnceCell<Drill>,
) -> Result<Replay, String> {
    let replay: Replay = serde_json::from_str(replay.ok_or("it has no replay")?)
        .map_err(|why| format!("its replay cannot be read: {why}"))?;
    let fixture = setup.fixture(stored.id).ok_or("it is not on the run's schedule")?;
    let replayed = if setup.format == Format::Drill {
        let position = match position.get() {
            Some(drill) => drill,
            None => {
                let drill = Drill::new(rules, &setup.settings, fixture.seed, setup.clock);
                let drill = drill.map_err(|why| why.to_string())?;
                position.get_or_init(|| drill)
            }
        };
        let latency = Duration::from_micros(stored.seats[0].latencies.first().ok_or("it has no latency")?.0);
        let reply = Reply { input: drill::landed_input(position, &replay), latency };
        let grading = if replay.unaided.is_empty() { Drill::grade_with_stand_in } else { Drill::grade };
        let (regraded, expected) = drill::grade(rules, setup.clock, position, &fixture, reply, grading);
        (expected == replay).then_some(regraded).ok_or("its replay is not of this seed's position")?
    } else if (replay.seed, &replay.settings) != (fixture.seed, &setup.settings) {
        return Err("its replay has another seed or other settings than the run".into());
    } else if stored.timing.is_some() != (setup.clock.kind == ClockKind::Live && stored.seats[0].bot.is_none()) {
        return Err("it was not played under the run's clock".into());
    } else {
        let clocks: Vec<Clock> = fixture.players.iter().map(|&player| setup.clock_for(&fixture, player)).collect();
        MatchRecord::new(&fixture, &replay.play_with_clocks(rules, &clocks).map_err(|why| why.to_string())?)
    };
    if replayed.hash != stored.hash {
        return Err(format!("its replay gives hash {}, and the run has {}", replayed.hash, stored.hash));
    }
    if replayed != stored.as_replayed() {
        return Err("its stored result is not the one that its replay gives".into());
    }
    Ok(replay)
}
