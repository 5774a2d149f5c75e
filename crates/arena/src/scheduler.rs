//! Starts seeds in order, for as long as the caps allow and there is anything left to decide.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use futures_util::future::join_all;
use shotclock_calls::{CallContext, Stop};
use shotclock_core::Result;
use shotclock_record::{Entry, RunFile, ScheduledMatch, Setup};
use shotclock_verdict::{StoppingRule, round_containing};
use tokio::task::JoinError;
use tokio::task::JoinSet;

use crate::match_runner::{FinishedMatch, MatchRunner, SeedTask};
use crate::pacer::Pacer;

/// The fewest and the most seeds in a block. Between these, a block is a quarter of what has been played.
const MIN_BLOCK: u64 = 16;
const MAX_BLOCK: u64 = 1024;
const REFERENCES_AT_ONCE: usize = 8;

/// What a run file already holds.
pub(crate) struct History {
    pub finished_seeds: HashSet<u64>,
    /// The ids of the finished matches of seeds that are not finished.
    pub matches_of_open_seeds: HashSet<u64>,
    /// For a run that stops once it is decided, its file, from which the stopping rule takes each round.
    judged_file: Option<PathBuf>,
}

/// How many matches may be in play at once, and which must wait for one another.
pub(crate) struct Capacity {
    pub matches_at_once: usize,
    /// For each player, those of its models that take turns with another on this machine.
    pub turn_takers: Vec<Vec<usize>>,
}

pub(crate) struct Scheduler<'a> {
    runner: Arc<MatchRunner>,
    calls: &'a CallContext,
    history: History,
    capacity: Capacity,
    /// How many matches have been finished or skipped.
    matches_done: &'a Cell<u64>,
    /// Each match in play gives its seed, and whether it finished.
    playing: JoinSet<(u64, Result<(), Stop>)>,
    open_seeds: BTreeMap<u64, OpenSeed>,
    /// The matches that wait for their block of seeds to fill, by the players who must have them to themselves.
    block: BTreeMap<BTreeSet<usize>, Vec<WaitingMatch>>,
}

struct WaitingMatch {
    scheduled: ScheduledMatch,
    seed_task: Arc<SeedTask>,
}

struct OpenSeed {
    matches_left: usize,
    skipped: Vec<u64>,
}

impl History {
    /// If the run `completes`, the matches that it has skipped are still to be played, and it skips no more.
    pub fn of(run: &RunFile, completes: bool) -> Result<Self> {
        let mut history = Self {
            finished_seeds: run.finished_seeds()?,
            matches_of_open_seeds: run.matches_of_open_seeds()?,
            judged_file: (run.setup.until_decided && !completes).then(|| run.path().to_owned()),
        };
        if completes {
            let skipped = run.skipped_matches()?;
            for seed in skipped.iter().filter_map(|&id| run.setup.seed_of(id)) {
                if history.finished_seeds.remove(&seed) {
                    history
                        .matches_of_open_seeds
                        .extend(run.setup.match_ids_of(seed).filter(|id| !skipped.contains(id)));
                }
            }
        }
        Ok(history)
    }
}

impl<'a> Scheduler<'a> {
    pub fn new(
        runner: MatchRunner,
        calls: &'a CallContext,
        history: History,
        capacity: Capacity,
        matches_done: &'a Cell<u64>,
    ) -> Self {
        Self {
            runner: Arc::new(runner),
            calls,
            history,
            capacity,
            matches_done,
            playing: JoinSet::new(),
            open_seeds: BTreeMap::new(),
            block: BTreeMap::new(),
        }
    }

    pub async fn play(mut self) -> Result<(), Stop> {
        let started = self.start_seeds().await;
        self.wait_for_all().await;
        if self.open_seeds.is_empty() {
            started
        } else {
            self.calls.halt.check()
        }
    }

    async fn start_seeds(&mut self) -> Result<(), Stop> {
        let runner = self.runner.clone();
        let setup = &runner.setup;
        let goal = setup.goal().map_err(|why| Stop::Fault(why.into()))?;
        let mut stopping_rule = self
            .history
            .judged_file
            .is_some()
            .then(|| StoppingRule::new(&setup.contest()).seeking(&goal, runner.usual_costs()));
        let mut round = 0..0;
        let mut block_end = 0;
        for (place, seed) in (0..).zip(setup.own_seeds()) {
            if let Some(rule) = stopping_rule.as_mut().filter(|_| !round.contains(&place)) {
                self.judge(setup.first_seed + round.start..seed, rule).await?;
                round = round_containing(place);
                if rule.is_decided() {
                    self.calls.journal.add(Entry::Setup(Box::new(Setup {
                        seeds: place,
                        ..setup.clone()
                    })));
                    break;
                }
            }
            if self.history.finished_seeds.contains(&seed) {
                continue;
            }
            // A queue takes time to build, so under a rate a block is as long as the caps allow.
            if place >= block_end && setup.rate.is_none() {
                self.play_block().await?;
                block_end = place + (place / 4).clamp(MIN_BLOCK, MAX_BLOCK);
            }
            self.wait_for_budget(seed).await?;
            let is_wanted = |scheduled: &ScheduledMatch| {
                self.history.matches_of_open_seeds.contains(&scheduled.id)
                    || stopping_rule.as_ref().is_none_or(|rule| rule.wants(&scheduled.players))
                        && !scheduled
                            .players
                            .iter()
                            .any(|&player| setup.entrants[player].follows_old_rule())
            };
            let (wanted, skipped) = setup
                .match_ids_of(seed)
                .filter_map(|id| setup.scheduled_match(id))
                .partition(is_wanted);
            self.start_seed(seed, wanted, skipped).await?;
        }
        self.play_block().await
    }

    /// Finishes these seeds, and gives them to the stopping rule as the file holds them.
    async fn judge(&mut self, seeds: Range<u64>, rule: &mut StoppingRule) -> Result<(), Stop> {
        self.play_block().await?;
        self.wait_for_all().await;
        self.calls.halt.check()?;
        self.calls
            .journal
            .commit(Entry::Setup(Box::new(self.runner.setup.clone())))
            .await?;
        let judged = self
            .history
            .judged_file
            .iter()
            .try_for_each(|path| RunFile::open(path)?.add_seeds_to(rule, seeds.clone()));
        judged.map_err(|why| Stop::Fault(why.into()))
    }

    /// Waits until the caps have room for this seed. It fails if they never will.
    async fn wait_for_budget(&mut self, seed: u64) -> Result<(), Stop> {
        while let Err(stop) = self.admit(seed) {
            if self.block.is_empty() {
                self.wait_for_one().await.ok_or(stop)?;
            } else {
                self.play_block().await?;
            }
        }
        Ok(())
    }

    fn admit(&self, seed: u64) -> Result<(), Stop> {
        match self.runner.setup.rate {
            Some(_) => self
                .calls
                .budget
                .admit_seed(seed, std::iter::empty(), self.open_seeds.len()),
            None => self.calls.budget.admit_seed(seed, self.open_seeds.keys().copied(), 0),
        }
    }

    async fn start_seed(
        &mut self,
        seed: u64,
        mut wanted: Vec<ScheduledMatch>,
        skipped: Vec<ScheduledMatch>,
    ) -> Result<(), Stop> {
        wanted.retain(|scheduled| !self.history.matches_of_open_seeds.contains(&scheduled.id));
        self.matches_done.update(|done| done + skipped.len() as u64);
        let skipped = skipped.iter().map(|scheduled| scheduled.id).collect();
        // It counts one more than its matches, so that it cannot finish while they are still being started.
        self.open_seeds.insert(
            seed,
            OpenSeed {
                matches_left: wanted.len() + 1,
                skipped,
            },
        );
        let seed_task = Arc::new(SeedTask::new());
        for scheduled in wanted {
            let turn_takers = scheduled
                .players
                .iter()
                .flat_map(|&player| &self.capacity.turn_takers[player]);
            let turn_takers: BTreeSet<usize> = turn_takers.copied().collect();
            // A block under a rate is too long to keep every case in memory.
            let has_rate = self.runner.setup.rate.is_some();
            let waiting = WaitingMatch {
                scheduled,
                seed_task: if has_rate { Arc::default() } else { seed_task.clone() },
            };
            if turn_takers.is_empty() && !has_rate {
                self.start_match(waiting, None).await?;
            } else {
                self.block.entry(turn_takers).or_default().push(waiting);
            }
        }
        self.count_match_of(seed);
        Ok(())
    }

    /// Plays the waiting matches, one local model after another, so that a server seldom has to swap them.
    async fn play_block(&mut self) -> Result<(), Stop> {
        for matches in std::mem::take(&mut self.block).into_values() {
            let runner = self.runner.clone();
            let is_called = |player: &usize| {
                runner.players[*player]
                    .answered_by(*player)
                    .iter()
                    .any(|it| runner.warm_models.contains_key(it))
            };
            let has_calls = matches
                .iter()
                .flat_map(|waiting| &waiting.scheduled.players)
                .any(is_called);
            let rate = runner.setup.rate.filter(|_| has_calls);
            if rate.is_some() {
                self.ask_for_references(&matches).await?;
            }
            let mut pacer = rate.map(|rate| Pacer::new(rate / runner.setup.shard.count as f64));
            for (place, waiting) in matches.into_iter().enumerate() {
                let arrival = match &mut pacer {
                    Some(pacer) => Some(runner.halt.or(pacer.arrival_of(waiting.scheduled.seed)).await?),
                    None => None,
                };
                self.start_match(waiting, arrival).await?;
                // No case may pile up while the first has its model loaded.
                if arrival.is_some() && place == 0 {
                    self.wait_for_all().await;
                }
            }
            self.wait_for_all().await;
        }
        Ok(())
    }

    /// Under a rate, these calls would double the load on the player in use, so they are made beforehand.
    async fn ask_for_references(&self, matches: &[WaitingMatch]) -> Result<(), Stop> {
        let runner = &self.runner;
        let scheduled: Vec<_> = matches
            .iter()
            .map(|waiting| &waiting.scheduled)
            .filter(|it| runner.gives_reference(it))
            .collect();
        for some in scheduled.chunks(REFERENCES_AT_ONCE) {
            let references = join_all(some.iter().map(|scheduled| runner.ask_for_reference(scheduled))).await;
            for (scheduled, reference) in some.iter().zip(references) {
                runner
                    .early_references
                    .lock()
                    .unwrap()
                    .insert(scheduled.seed, reference?);
            }
        }
        Ok(())
    }

    async fn start_match(
        &mut self,
        WaitingMatch { scheduled, seed_task }: WaitingMatch,
        arrival: Option<Instant>,
    ) -> Result<(), Stop> {
        while let Some(ended) = self.playing.try_join_next() {
            self.end_match(ended);
        }
        while self.playing.len() >= self.capacity.matches_at_once {
            self.wait_for_one().await;
        }
        self.calls.halt.check()?;
        let seed = scheduled.seed;
        self.calls.budget.start_match(seed);
        let runner = self.runner.clone();
        let journal = self.calls.journal.clone();
        let play = async move {
            let FinishedMatch {
                record,
                played,
                readings,
            } = runner.play(&scheduled, &seed_task, arrival).await?;
            journal.add(Entry::of_match(&record, played, readings));
            Ok(())
        };
        self.playing.spawn(async move { (seed, play.await) });
        Ok(())
    }

    async fn wait_for_all(&mut self) {
        while self.wait_for_one().await.is_some() {}
    }

    /// Waits for one match to finish or stop. It returns `None` if none is in play.
    async fn wait_for_one(&mut self) -> Option<()> {
        self.playing.join_next().await.map(|ended| self.end_match(ended))
    }

    fn end_match(&mut self, ended: Result<(u64, Result<(), Stop>), JoinError>) {
        let finished = ended.map_err(Stop::from).and_then(|(seed, played)| {
            self.calls.budget.end_match(seed);
            played.map(|()| seed)
        });
        match finished {
            Ok(seed) => {
                self.matches_done.update(|done| done + 1);
                self.count_match_of(seed);
            }
            Err(stop) => drop(self.calls.halt.raise(stop)),
        }
    }

    /// Counts one of a seed's matches as done, and finishes the seed if that was its last.
    fn count_match_of(&mut self, seed: u64) {
        self.open_seeds.entry(seed).and_modify(|open| open.matches_left -= 1);
        for (seed, OpenSeed { skipped, .. }) in self
            .open_seeds
            .extract_if(seed..=seed, |_, open| open.matches_left == 0)
        {
            let players = self.runner.setup.entrants.len();
            self.calls.journal.add(Entry::Seed { seed, skipped, players });
            self.calls.budget.finish_seed(seed);
        }
    }
}
