//! Plays a run: its threads, its warm-up and its progress.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde::Serialize;
use shotclock_bots::{BotRunner, Engine};
use shotclock_calls::{
    Budget, CallContext, CallSession, Caller, Halt, NamedModel, Queue, SeedEstimate, Stop, runtime, warm_up,
};
use shotclock_core::{ClockKind, Result, SampleAsks, Task};
use shotclock_record::{Caps, Entry, Relay, RunFile, Setup, Writer};
use shotclock_wording::Message;

use crate::estimate::{Estimate, seed_estimate};
use crate::live_matches::LiveMatches;
use crate::match_runner::{MatchRunner, ReadyPlayer};
use crate::player::Player;
use crate::scheduler::{Capacity, History, Scheduler};
use crate::workload::Workload;

const MATCHES_PER_THREAD: usize = 4;
/// How many matches between local models are in play at once, so that each of their turns serves many calls.
const MATCHES_PER_TURN: usize = 32;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// Everything that a run needs but its file.
pub(crate) struct CheckedRun {
    pub setup: Setup,
    pub caps: Caps,
    pub task: Arc<dyn Task>,
    pub players: Vec<Player>,
    /// Each player's model, if it has one.
    pub models: Vec<Option<NamedModel>>,
    /// The queue of each player that has a model.
    pub queues: Vec<Option<Queue>>,
    /// Whether each player has a match left, or answers for a hybrid that has.
    pub is_needed: Vec<bool>,
    pub workload: Workload,
    pub sample_asks: SampleAsks,
    pub estimate: Estimate,
    pub bot_engine: Engine,
    pub jobs: Option<usize>,
    pub threads: usize,
    /// Whether to play the matches that were skipped, and skip no more.
    pub completes: bool,
    pub live_matches: Option<LiveMatches>,
}

/// A run that holds the sole right to write its file, and is ready to be played.
pub struct OpenRun {
    run: CheckedRun,
    writer: Writer,
}

/// How far a run has got.
#[derive(Clone, Debug, Default, Serialize, ts_rs::TS)]
pub struct Progress {
    /// How many matches have been finished or skipped.
    pub matches_done: u64,
    /// How many the run has.
    pub matches: u64,
    /// How many calls have been made.
    pub calls: u64,
    /// The most that can have been spent.
    pub spent_usd: f64,
    /// A provider's failure that is being retried.
    pub trouble: Option<String>,
    /// What the user should hear at once, such as that a model is too slow to compete.
    #[serde(skip)]
    pub advice: Vec<Message>,
}

impl OpenRun {
    pub(crate) fn new(run: CheckedRun, writer: Writer) -> Self {
        Self { run, writer }
    }

    /// Returns the run file's path.
    pub fn path(&self) -> &Path {
        self.writer.path()
    }

    /// Sends every commit to the [`Replica`](shotclock_record::Replica) that the file was copied from.
    pub fn relay_with(&mut self, relay: Relay) {
        self.writer.relay_with(relay);
    }

    /// Plays what is left of the run. It returns why the run stopped early, if it did.
    pub fn play(self, halt: &Halt, on_progress: impl FnMut(Progress)) -> Result<Option<Stop>> {
        let Self { run, writer } = self;
        // A live match's thread would inherit a lower priority, and must not have one.
        let calls_come_first = run.models.iter().any(Option::is_some) && run.setup.clock.kind != ClockKind::Live;
        let match_threads = runtime(run.threads, if calls_come_first { lower_priority } else { || {} })?;

        let mut stored = RunFile::open(writer.path())?;
        let has_newcomers = stored.setup.entrants.len() < run.setup.entrants.len();
        if has_newcomers {
            let budget = Budget::after_calls(&stored.calls, &run.models, run.caps, run.setup.shard, |_| None)?;
            if let Err(stop) = budget.admit_run(run.estimate.first_spend) {
                return Ok(Some(stop));
            }
        }
        stored.setup.clone_from(&run.setup);
        let history = History::of(&stored, run.completes)?;
        drop(stored);
        let session = CallSession::open(
            writer,
            &run.models,
            run.caps,
            run.setup.shard,
            |id| run.setup.seed_of(id),
            halt,
        )?;
        let calls = &session.context;
        // A newcomer that cannot answer would block the run, so it is stored only after the warm-up.
        if !has_newcomers {
            calls.journal.add(Entry::Setup(Box::new(run.setup.clone())));
        }
        if run.completes {
            calls.journal.add(Entry::ReopenSkippedSeeds);
        }
        history
            .finished_seeds
            .iter()
            .for_each(|&seed| calls.budget.finish_seed(seed));

        let in_finished_seeds = history.finished_seeds.len() as u64 * run.setup.matches_per_seed();
        let matches_done = Cell::new(in_finished_seeds + history.matches_of_open_seeds.len() as u64);
        let advice = Arc::<Mutex<Vec<Message>>>::default();
        let progress = || Progress {
            matches_done: matches_done.get(),
            matches: run.setup.own_match_count(),
            calls: calls.budget.spent().calls as u64,
            spent_usd: calls.budget.spent().usd,
            trouble: calls.trouble.lock().unwrap().clone(),
            advice: advice.lock().unwrap().clone(),
        };
        let on_progress = RefCell::new(on_progress);
        let show_progress = || on_progress.borrow_mut()(progress());
        let played = match_threads.block_on(async {
            let mut playing = std::pin::pin!(run.play(calls, history, &matches_done, &advice, show_progress));
            let mut interval = tokio::time::interval(PROGRESS_INTERVAL);
            loop {
                tokio::select! {
                    played = &mut playing => break played,
                    _ = interval.tick() => show_progress(),
                }
            }
        });
        drop(match_threads);
        Ok(session.close().and(played).err())
    }
}

impl CheckedRun {
    async fn play(
        &self,
        calls: &Arc<CallContext>,
        history: History,
        matches_done: &Cell<u64>,
        advice: &Arc<Mutex<Vec<Message>>>,
        show_progress: impl Fn(),
    ) -> Result<(), Stop> {
        if self
            .setup
            .own_seeds()
            .all(|seed| history.finished_seeds.contains(&seed))
        {
            return Ok(());
        }
        if calls.budget.spent().calls == 0.0 {
            calls.budget.admit_run(self.estimate.first_spend)?;
        }
        let runner = MatchRunner {
            task: self.task.clone(),
            setup: self.setup.clone(),
            players: self.warm_up(calls).await?,
            bots: BotRunner::new(self.bot_engine, self.threads),
            halt: calls.halt.clone(),
            live_matches: self.live_matches.clone(),
            advice: advice.clone(),
        };
        calls.journal.add(Entry::Setup(Box::new(self.setup.clone())));
        *advice.lock().unwrap() = self.pace_advice(&runner.players);
        show_progress();
        Scheduler::new(runner, calls, history, self.capacity(), matches_done)
            .play()
            .await
    }

    fn pace_advice(&self, players: &[ReadyPlayer]) -> Vec<Message> {
        players
            .iter()
            .zip(&self.setup.entrants)
            .filter_map(|(player, entrant)| match player {
                ReadyPlayer::Model { usual_latency, .. } => self.setup.pace_advice(entrant.name(), *usual_latency),
                _ => None,
            })
            .collect()
    }

    /// Warms the models up, and tells the budget what that suggests a seed will cost.
    async fn warm_up(&self, calls: &Arc<CallContext>) -> Result<Vec<ReadyPlayer>, Stop> {
        let places = 0..self.players.len();
        let caller = |place: usize| {
            Some(Caller::new(
                calls,
                self.models[place].as_ref()?,
                self.queues[place].as_ref()?,
                place,
            ))
        };
        let callers: Vec<Arc<Caller>> = places
            .clone()
            .filter(|&place| self.is_needed[place])
            .filter_map(caller)
            .collect();
        let warmed_up = warm_up(&callers, &self.sample_asks).await?;
        let by_place: HashMap<usize, _> = callers
            .into_iter()
            .zip(warmed_up)
            .map(|warmed| (warmed.0.player, warmed))
            .collect();

        let mut seed = SeedEstimate::default();
        for place in places.clone() {
            let matches = self.workload.matches_per_seed_of(place);
            let answering = self.players[place].answered_by(place);
            for (_, warmed_up) in answering.iter().filter_map(|called| by_place.get(called)) {
                let own = seed_estimate(matches, &self.sample_asks, &warmed_up.spends);
                seed = SeedEstimate {
                    usual: seed.usual + own.usual,
                    high: seed.high + own.high,
                };
            }
        }
        calls.budget.expect(seed);

        let ready_player = |place: usize| match &self.players[place] {
            _ if !self.is_needed[place] => ReadyPlayer::Finished,
            Player::Builtin(builtin) => ReadyPlayer::Builtin(builtin.clone()),
            Player::Hybrid(hybrid) => ReadyPlayer::Hybrid(*hybrid),
            Player::Person => ReadyPlayer::Person,
            Player::Bot(bot) => ReadyPlayer::Bot(bot.clone()),
            Player::Model(_) => {
                let (caller, warmed_up) = &by_place[&place];
                ReadyPlayer::Model {
                    caller: caller.clone(),
                    usual_latency: warmed_up.usual_latency,
                }
            }
        };
        Ok(places.map(ready_player).collect())
    }

    /// Allows enough matches at once to keep every thread and provider busy, and few enough that seeds finish about in
    /// order.
    fn capacity(&self) -> Capacity {
        let turn_takers = self.turn_takers();
        if self.setup.clock.kind == ClockKind::Live {
            return Capacity {
                matches_at_once: self.jobs.unwrap_or(1),
                turn_takers,
            };
        }
        // Each episode has a simulator to itself, and a thread to wait for it.
        if self.setup.simulator.is_some() {
            return Capacity {
                matches_at_once: self.threads,
                turn_takers,
            };
        }
        // Those who answer one position all wait while it is chosen, so it takes several seeds to fill a thread.
        let waiting_on_a_position = if self.setup.experiment.plays_whole_matches() {
            0
        } else {
            2 * self.players.len()
        };
        let for_threads = waiting_on_a_position.max(MATCHES_PER_THREAD) * self.threads;
        let mut by_queue = HashMap::<&str, usize>::new();
        for queue in self.queues.iter().flatten() {
            let most = by_queue.entry(&queue.name).or_default();
            *most = queue.concurrency().max(*most);
        }
        let for_providers = 2 * by_queue.values().sum::<usize>();
        let for_turns = if turn_takers.iter().all(Vec::is_empty) {
            0
        } else {
            MATCHES_PER_TURN
        };
        Capacity {
            matches_at_once: for_threads + for_providers + for_turns,
            turn_takers,
        }
    }

    /// Returns, for each player, those of its models that take turns with another on this machine.
    fn turn_takers(&self) -> Vec<Vec<usize>> {
        let shares_turns = |&place: &usize| {
            let Some(queue) = self.queues[place].as_ref().filter(|queue| queue.takes_turns()) else {
                return false;
            };
            self.queues
                .iter()
                .flatten()
                .filter(|other| other.name == queue.name)
                .count()
                > 1
        };
        let of_player =
            |(place, player): (usize, &Player)| player.answered_by(place).into_iter().filter(shares_turns).collect();
        self.players.iter().enumerate().map(of_player).collect()
    }
}

/// Lowers this thread's priority, so that a reply never waits for a core that a match is using. Only Linux keeps a
/// priority for each thread.
fn lower_priority() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(15);
}
