//! Plays a run: its threads, its warm-up and its progress.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde::Serialize;
use shotclock_bots::{BotRunner, Engine};
use shotclock_calls::MOST_IN_FLIGHT;
use shotclock_calls::{
    Budget, CallContext, CallSession, Caller, Halt, NamedModel, Queue, SeedEstimate, Stop, runtime, warm_up,
};
use shotclock_core::{ClockKind, Result, SampleAsks, Task};
use shotclock_record::{Entry, Relay, RunFile, Setup, Writer};
use shotclock_wording::{Message, Worded};

use crate::estimate::{Estimate, seed_estimate};
use crate::learner::{Learner, TrainedLearner};
use crate::live_matches::LiveMatches;
use crate::match_runner::{MatchRunner, WarmModel};
use crate::player::Player;
use crate::request::RunRequest;
use crate::scheduler::{Capacity, History, Scheduler};
use crate::workload::Workload;

const MATCHES_PER_THREAD: usize = 4;
/// How many matches between local models are in play at once, so that each of their turns serves many calls.
const MATCHES_PER_TURN: usize = 32;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// Everything that a run needs but its file.
pub(crate) struct CheckedRun {
    pub setup: Setup,
    pub request: RunRequest,
    pub task: Arc<dyn Task>,
    pub players: Vec<Player>,
    /// By place, the `learned` players that are needed.
    pub learners: BTreeMap<usize, Learner>,
    pub models: Vec<Option<NamedModel>>,
    /// The queue of each player that has a model.
    pub queues: Vec<Option<Queue>>,
    /// Whether each player has a match left, or answers for a hybrid that has.
    pub is_needed: Vec<bool>,
    pub workload: Workload,
    pub sample_asks: SampleAsks,
    pub estimate: Estimate,
    pub bot_engine: Engine,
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
    pub matches: u64,
    /// How many calls have been made.
    pub calls: u64,
    /// The most that can have been spent.
    pub spent_usd: f64,
    /// A provider's failure that is being retried.
    pub trouble: Option<Worded>,
    /// What is being done before any match can be played.
    pub activity: Option<Worded>,
    /// What the user should hear at once, such as that a model is too slow to compete.
    #[serde(skip)]
    pub advice: Vec<Message>,
}

impl OpenRun {
    pub(crate) fn new(run: CheckedRun, writer: Writer) -> Self {
        Self { run, writer }
    }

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
        let match_threads = runtime(
            run.request.threads(),
            if calls_come_first { lower_priority } else { || {} },
        )?;

        let mut stored = RunFile::open(writer.path())?;
        let has_newcomers = stored.setup.entrants.len() < run.setup.entrants.len();
        if has_newcomers {
            let budget = Budget::after_calls(&stored.calls, &run.models, run.request.caps, run.setup.shard, |_| None)?;
            if let Err(stop) = budget.admit_run(run.estimate.first_spend) {
                return Ok(Some(stop));
            }
        }
        stored.setup.clone_from(&run.setup);
        let history = History::of(&stored, run.request.completes)?;
        drop(stored);
        let session = CallSession::open(
            writer,
            &run.models,
            run.request.caps,
            run.setup.shard,
            |id| run.setup.seed_of(id),
            halt,
        )?;
        let calls = &session.context;
        run.learners
            .values()
            .filter_map(Learner::entry)
            .for_each(|entry| calls.journal.add(entry));
        // A newcomer that cannot answer would block the run, so it is stored only after the warm-up.
        if !has_newcomers {
            calls.journal.add(Entry::Setup(Box::new(run.setup.clone())));
        }
        if run.request.completes {
            calls.journal.add(Entry::ReopenSkippedSeeds);
        }
        history
            .finished_seeds
            .iter()
            .for_each(|&seed| calls.budget.finish_seed(seed));

        let in_finished_seeds = history.finished_seeds.len() as u64 * run.setup.matches_per_seed();
        let matches_done = Cell::new(in_finished_seeds + history.matches_of_open_seeds.len() as u64);
        let advice = Arc::<Mutex<Vec<Message>>>::default();
        let activity = Mutex::<Option<Message>>::default();
        let progress = || Progress {
            activity: activity.lock().unwrap().clone().map(Worded),
            matches_done: matches_done.get(),
            matches: run.setup.own_match_count(),
            calls: calls.budget.spent().calls as u64,
            spent_usd: calls.budget.spent().usd,
            trouble: calls.trouble.lock().unwrap().clone().map(Worded),
            advice: advice.lock().unwrap().clone(),
        };
        let on_progress = RefCell::new(on_progress);
        let show_progress = || on_progress.borrow_mut()(progress());
        let learned = std::thread::scope(|scope| {
            let training = scope.spawn(|| run.train_learners(halt, &activity));
            while !run.learners.is_empty() && !training.is_finished() {
                std::thread::sleep(PROGRESS_INTERVAL / 20);
                show_progress();
            }
            training.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        });
        let played = match_threads.block_on(async {
            let mut playing = std::pin::pin!(run.play(calls, learned?, history, &matches_done, &advice, show_progress));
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
    fn train_learners(
        &self,
        halt: &Halt,
        activity: &Mutex<Option<Message>>,
    ) -> Result<BTreeMap<usize, Arc<TrainedLearner>>, Stop> {
        let watch = |doing| {
            *activity.lock().unwrap() = Some(doing);
            halt.check().map_err(|stop| stop.message())
        };
        let train = |(&place, learner): (&usize, &Learner)| {
            let name = self.setup.entrants[place].name().to_owned();
            let trained = learner.train(&self.setup, Some(&*self.task), &watch);
            Ok((
                place,
                Arc::new(trained.map_err(|why| halt.raise(Stop::Player { name, why }))?),
            ))
        };
        let learned = self.learners.iter().map(train).collect();
        *activity.lock().unwrap() = None;
        learned
    }

    async fn play(
        &self,
        calls: &Arc<CallContext>,
        learned: BTreeMap<usize, Arc<TrainedLearner>>,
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
            players: self.players.clone(),
            warm_models: self.warm_up(calls).await?,
            learned,
            bots: BotRunner::new(self.bot_engine, self.request.threads()),
            halt: calls.halt.clone(),
            live_matches: self.live_matches.clone(),
            advice: advice.clone(),
            early_references: Mutex::default(),
        };
        calls.journal.add(Entry::Setup(Box::new(self.setup.clone())));
        let pace_advice = |(&place, model): (&usize, &WarmModel)| {
            self.setup
                .pace_advice(self.setup.entrants[place].name(), model.usual_latency)
        };
        *advice.lock().unwrap() = runner.warm_models.iter().filter_map(pace_advice).collect();
        show_progress();
        Scheduler::new(runner, calls, history, self.capacity(), matches_done)
            .play()
            .await
    }

    /// Warms the models up, and tells the budget what that suggests a seed will cost.
    async fn warm_up(&self, calls: &Arc<CallContext>) -> Result<BTreeMap<usize, WarmModel>, Stop> {
        let needed = (0..self.players.len()).filter(|&place| self.is_needed[place]);
        let caller = |place: usize| {
            let (model, queue) = self.models[place].as_ref().zip(self.queues[place].as_ref())?;
            Some(Caller::new(calls, model, queue, place))
        };
        let callers: Vec<Arc<Caller>> = needed.filter_map(caller).collect();
        let warmed_up = warm_up(&callers, &self.sample_asks).await?;
        let mut seed = SeedEstimate::default();
        let mut warm_models = BTreeMap::new();
        for (caller, warmed_up) in callers.into_iter().zip(warmed_up) {
            let is_answered = |&place: &usize| self.players[place].answered_by(place).contains(&caller.player);
            let answered = (0..self.players.len()).filter(is_answered);
            let matches = answered
                .map(|place| self.workload.matches_per_seed_of(place) * self.setup.times_asked(place))
                .sum();
            let own = seed_estimate(matches, &self.sample_asks, &warmed_up.spends);
            seed.usual = seed.usual + own.usual;
            seed.high = seed.high + own.high;
            let usual_latency = warmed_up.usual_latency;
            warm_models.insert(
                caller.player,
                WarmModel {
                    caller,
                    usual_latency,
                    usual_usd: warmed_up.spends.iter().map(|spend| spend.usd).sum(),
                },
            );
        }
        calls.budget.expect(seed);
        Ok(warm_models)
    }

    /// Allows enough matches at once to keep every thread and provider busy, and few enough that seeds finish about in
    /// order.
    fn capacity(&self) -> Capacity {
        let turn_takers = self.turn_takers();
        let matches_at_once = if self.setup.clock.kind == ClockKind::Live {
            self.request.jobs.unwrap_or(1)
        } else if self.setup.rate.is_some() {
            MOST_IN_FLIGHT * self.players.len()
        } else if self.setup.source.runs_a_program() {
            self.request.threads()
        } else {
            let for_turns = MATCHES_PER_TURN * usize::from(turn_takers.iter().any(|takers| !takers.is_empty()));
            self.matches_for_threads_and_providers() + for_turns
        };
        Capacity {
            matches_at_once,
            turn_takers,
        }
    }

    fn matches_for_threads_and_providers(&self) -> usize {
        // Those who answer one position all wait while it is chosen, so it takes several seeds to fill a thread.
        let waiting_on_a_position = if self.setup.source.plays_whole_matches() {
            0
        } else {
            2 * self.players.len()
        };
        let for_threads = waiting_on_a_position.max(MATCHES_PER_THREAD) * self.request.threads();
        let mut by_queue = HashMap::<&str, usize>::new();
        for queue in self.queues.iter().flatten() {
            let most = by_queue.entry(&queue.name).or_default();
            *most = queue.concurrency().max(*most);
        }
        for_threads + 2 * by_queue.values().sum::<usize>()
    }

    /// Returns, for each player, those of its models that take turns with another on this machine.
    fn turn_takers(&self) -> Vec<Vec<usize>> {
        let is_computed_here = |place: usize| {
            self.learners.contains_key(&place) || self.queues[place].as_ref().is_some_and(Queue::takes_turns)
        };
        let has_learner_and_rival =
            !self.learners.is_empty() && (0..self.players.len()).filter(|&place| is_computed_here(place)).count() > 1;
        let shares_turns = |&place: &usize| {
            if has_learner_and_rival {
                return is_computed_here(place);
            }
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
        let of_player = |(place, player): (usize, &Player)| match (player, self.setup.rate) {
            // A hybrid would add to the load on its halves.
            (Player::Hybrid(_), Some(_)) => vec![place],
            _ => player.answered_by(place).into_iter().filter(shares_turns).collect(),
        };
        self.players.iter().enumerate().map(of_player).collect()
    }
}

/// Lowers this thread's priority, so that a reply never waits for a core that a match is using. Only Linux keeps a
/// priority for each thread.
fn lower_priority() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(15);
}
