//! Plays every stored replay again, and compares it with the stored result.

use std::collections::HashSet;
use std::sync::Arc;

use rayon::prelude::*;
use shotclock_calls::runtime;
use shotclock_core::{ClockKind, EpisodeSetup, Error, Replay, Reply, Result, SeatSetup, StoredEpisode, Task};
use shotclock_record::{MatchRecord, RunFile, ScheduledMatch, Setup};
use shotclock_tasks::SimulatorOptions;
use shotclock_wording::{Message, message};
use tokio::runtime::Runtime;

use crate::catalogue::Catalogue;
use crate::source::{stored_simulator, stored_task};

/// About how many matches are read at a time, which bounds memory.
const BATCH: u64 = 512;

/// What verifying a run found.
#[derive(Default)]
pub struct Verification {
    /// How many matches were played again.
    pub matches: u64,
    /// The id of each match that does not verify, and why.
    pub faults: Vec<(u64, Message)>,
}

struct Verifier<'a> {
    setup: &'a Setup,
    task: Arc<dyn Task>,
    /// This drives any waiting that an episode does.
    runtime: Runtime,
}

type StoredMatch = (MatchRecord, Result<StoredEpisode>);

/// Verifies every match of a run.
pub fn verify(run: &RunFile, catalogue: &dyn Catalogue, simulator: &SimulatorOptions) -> Result<Verification> {
    let setup = &run.setup;
    let verifier = Verifier::new(run, catalogue, simulator)?;
    let finished_seeds = run.finished_seeds()?;
    let skipped = run.skipped_matches()?;
    let open_seeds = run
        .matches_of_open_seeds()?
        .into_iter()
        .filter_map(|id| setup.seed_of(id));
    let last_seed = finished_seeds.iter().copied().chain(open_seeds).max();
    let seeds = setup.first_seed..last_seed.map_or(0, |last| last + 1).min(setup.seed_range().end);
    let seeds_at_once = BATCH.div_ceil(setup.matches_per_seed());

    let mut verification = Verification::default();
    for first_seed in seeds.clone().step_by(seeds_at_once as usize) {
        let seeds = first_seed..seeds.end.min(first_seed + seeds_at_once);
        let mut records = Vec::new();
        run.each_match_as_played(seeds.clone(), |record| records.push(record))?;
        let found: HashSet<u64> = records.iter().map(|record| record.id).collect();
        let due = seeds
            .filter(|seed| finished_seeds.contains(seed))
            .flat_map(|seed| setup.match_ids_of(seed));
        let missing = due.filter(|id| !skipped.contains(id) && !found.contains(id));
        verification
            .faults
            .extend(missing.map(|id| (id, message!("verify-missing"))));

        let episodes: Vec<_> = records.iter().map(|record| stored_episode(run, record)).collect();
        let batch: Vec<StoredMatch> = records.into_iter().zip(episodes).collect();
        verification.matches += batch.len() as u64;
        let by_seed = batch.par_chunk_by(|a, b| a.0.seed == b.0.seed);
        verification
            .faults
            .par_extend(by_seed.flat_map_iter(|matches| verifier.faults_of_seed(matches)));
    }
    for ids in setup.id_ranges_of(seeds.end..u64::MAX) {
        run.each_match(ids, |record| {
            verification.faults.push((record.id, message!("verify-off-schedule")))
        })?;
    }
    verification.faults.sort_by_key(|&(id, _)| id);
    Ok(verification)
}

pub fn verified_replay(run: &RunFile, record: &MatchRecord, catalogue: &dyn Catalogue) -> Result<Replay> {
    let verifier = Verifier::new(run, catalogue, &SimulatorOptions::default())?;
    let stored = stored_episode(run, record)?;
    let checked = verifier
        .check_match(&*verifier.task, record, &stored)
        .map(|()| stored.replay);
    checked.map_err(|why| Error::Failed(message!("verify-failed", id = record.id.to_string(), why)))
}

/// Returns the setup under which a stored match is played again.
pub fn stored_episode_setup(setup: &Setup, scheduled: &ScheduledMatch, replay: &Replay) -> EpisodeSetup {
    let seat_setup = |(seat, &player): (usize, &usize)| SeatSetup {
        is_coached: replay.coached.contains(&seat),
        is_person: replay.people.contains(&seat),
        ..SeatSetup::plain(setup.clock_for(scheduled, player))
    };
    EpisodeSetup {
        seed: scheduled.seed,
        seats: scheduled.players.iter().enumerate().map(seat_setup).collect(),
    }
}

pub(crate) fn stored_episode(run: &RunFile, record: &MatchRecord) -> Result<StoredEpisode> {
    let replay = run
        .replay(record.id)?
        .ok_or_else(|| Error::Input(message!("verify-no-replay")))?;
    let scheduled = run
        .setup
        .scheduled_match(record.id)
        .ok_or_else(|| Error::Input(message!("verify-off-schedule")))?;
    let seat = &record.seats[0];
    Ok(StoredEpisode {
        setup: stored_episode_setup(&run.setup, &scheduled, &replay),
        replay,
        ticks: record.ticks,
        graded_reply: seat.graded.as_ref().map(|graded| Reply {
            input: graded.input.clone(),
            latency: seat.slowest_latency(),
        }),
    })
}

impl<'a> Verifier<'a> {
    fn new(run: &'a RunFile, catalogue: &dyn Catalogue, simulator: &SimulatorOptions) -> Result<Self> {
        let task = match stored_simulator(&run.setup, simulator)? {
            Some(task) => task.require_ready().map(|()| Arc::new(task))?,
            None => stored_task(run, catalogue, simulator)?,
        };
        Ok(Self {
            setup: &run.setup,
            task,
            runtime: runtime(1, || {})?,
        })
    }

    fn faults_of_seed(&self, matches: &[StoredMatch]) -> Vec<(u64, Message)> {
        let prepared = self.task.prepare(matches[0].0.seed);
        let check = |(record, stored): &StoredMatch| {
            let stored = stored.as_ref().map_err(Error::clone)?;
            self.check_match(prepared.clone()?.as_deref().unwrap_or(&*self.task), record, stored)
        };
        matches
            .iter()
            .filter_map(|stored| Some((stored.0.id, check(stored).err()?)))
            .collect()
    }

    fn check_match(&self, task: &dyn Task, record: &MatchRecord, stored: &StoredEpisode) -> Result<(), Message> {
        let setup = self.setup;
        let scheduled = setup
            .scheduled_match(record.id)
            .ok_or(message!("verify-off-schedule"))?;
        let should_be_live = setup.clock.kind == ClockKind::Live && record.seats[0].bot.is_none();
        if record.timing.is_some() != should_be_live {
            return Err(message!("verify-other-clock"));
        }
        if setup.source.cases().is_some() {
            // Reading an answer has shown that it fits its case, and graded it.
            let is_as_scheduled = scheduled.seed == record.seed && scheduled.players == [record.seats[0].player];
            return is_as_scheduled.then_some(()).ok_or(message!("verify-other-result"));
        }
        let played = self.runtime.block_on(task.play_again(stored))?;
        let mut replayed = MatchRecord::new(&scheduled, &setup.metric, &played);
        if record.seats[0].counts.is_empty() && setup.breakdowns.is_empty() {
            // Format 1 stored no counts.
            replayed.seats.iter_mut().for_each(|seat| seat.counts.clear());
        }
        if replayed.hash != record.hash {
            return Err(message!(
                "verify-other-hash",
                replayed = replayed.hash,
                stored = &record.hash
            ));
        }
        if replayed != record.as_replayed() {
            return Err(message!("verify-other-result"));
        }
        Ok(())
    }
}
