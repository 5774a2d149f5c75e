//! Starts seeds in order, for as long as the caps allow and there is anything left to decide.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

use shotclock_calls::{CallContext, Stop};
use shotclock_core::Result;
use shotclock_record::{Entry, RunFile, ScheduledMatch, Setup};
use shotclock_verdict::{Score, StoppingRule, round_containing};
use tokio::task::JoinSet;

use crate::match_runner::{FinishedMatch, MatchRunner, SeedTask};

/// The fewest and the most seeds in a block. Between these, a block is a quarter of what has been played.
const MIN_BLOCK: u64 = 16;
const MAX_BLOCK: u64 = 1024;

/// What a run file already holds.
pub(crate) struct History {
    pub finished_seeds: HashSet<u64>,
    /// The ids of the finished matches of seeds that are not finished.
    pub matches_of_open_seeds: HashSet<u64>,
    /// In a run that stops once it is decided, the scores of each seed that the stopping rule has yet to see.
    unjudged_scores: Option<BTreeMap<u64, Vec<Vec<Score>>>>,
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
    /// Each match in play gives its seed, and its scores if it finished.
    playing: JoinSet<(u64, Result<Vec<Score>, Stop>)>,
    open_seeds: BTreeMap<u64, OpenSeed>,
    /// The matches that wait for their block of seeds to fill, by the models that take turns in them.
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
            unjudged_scores: None,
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
        } else if run.setup.until_decided {
            let by_seed = history.unjudged_scores.insert(BTreeMap::new());
            run.each_match(0..u64::MAX, |record| {
                by_seed.entry(record.seed).or_default().push(record.scores())
            })?;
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
        let mut stopping_rule = self
            .history
            .unjudged_scores
            .is_some()
            .then(|| StoppingRule::new(&setup.contest()));
        let mut round = 0..0;
        let mut block_end = 0;
        for (place, seed) in (0..).zip(setup.own_seeds()) {
            if let Some(rule) = stopping_rule.as_mut().filter(|_| !round.contains(&place)) {
                round = round_containing(place);
                self.judge_seeds_before(seed, rule).await?;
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
            if place >= block_end {
                self.play_block().await?;
                block_end = place + (place / 4).clamp(MIN_BLOCK, MAX_BLOCK);
            }
            self.wait_for_budget(seed).await?;
            let is_wanted = |scheduled: &ScheduledMatch| {
                self.history.matches_of_open_seeds.contains(&scheduled.id)
                    || stopping_rule.as_ref().is_none_or(|rule| rule.wants(&scheduled.players))
            };
            let (wanted, skipped) = setup
                .match_ids_of(seed)
                .filter_map(|id| setup.scheduled_match(id))
                .partition(is_wanted);
            self.start_seed(seed, wanted, skipped).await?;
        }
        self.play_block().await
    }

    /// Finishes every seed before this one, and gives their scores to the stopping rule in order.
    async fn judge_seeds_before(&mut self, seed: u64, rule: &mut StoppingRule) -> Result<(), Stop> {
        self.play_block().await?;
        self.wait_for_all().await;
        self.calls.halt.check()?;
        if let Some(by_seed) = &mut self.history.unjudged_scores {
            by_seed
                .extract_if(..seed, |_, _| true)
                .for_each(|(_, matches)| rule.add_seed(&matches));
        }
        Ok(())
    }

    /// Waits until the caps have room for this seed. It fails if they never will.
    async fn wait_for_budget(&mut self, seed: u64) -> Result<(), Stop> {
        while let Err(stop) = self.calls.budget.admit_seed(seed, self.open_seeds.keys().copied()) {
            if self.block.is_empty() {
                self.wait_for_one().await.ok_or(stop)?;
            } else {
                self.play_block().await?;
            }
        }
        Ok(())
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
            let waiting = WaitingMatch {
                scheduled,
                seed_task: seed_task.clone(),
            };
            if turn_takers.is_empty() {
                self.start_match(waiting).await?;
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
            for waiting in matches {
                self.start_match(waiting).await?;
            }
            self.wait_for_all().await;
        }
        Ok(())
    }

    async fn start_match(&mut self, WaitingMatch { scheduled, seed_task }: WaitingMatch) -> Result<(), Stop> {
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
            } = runner.play(&scheduled, &seed_task).await?;
            journal.add(Entry::of_match(&record, played, readings));
            Ok(record.scores())
        };
        self.playing.spawn(async move { (seed, play.await) });
        Ok(())
    }

    async fn wait_for_all(&mut self) {
        while self.wait_for_one().await.is_some() {}
    }

    /// Waits for one match to finish or stop. It returns `None` if none is in play.
    async fn wait_for_one(&mut self) -> Option<()> {
        let ended = self.playing.join_next().await?.map_err(Stop::from);
        if let Err(stop) = ended.and_then(|(seed, scores)| self.end_match(seed, scores)) {
            self.calls.halt.raise(stop);
        }
        Some(())
    }

    fn end_match(&mut self, seed: u64, scores: Result<Vec<Score>, Stop>) -> Result<(), Stop> {
        self.calls.budget.end_match(seed);
        let scores = scores?;
        if let Some(by_seed) = &mut self.history.unjudged_scores {
            by_seed.entry(seed).or_default().push(scores);
        }
        self.matches_done.update(|done| done + 1);
        self.count_match_of(seed);
        Ok(())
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
