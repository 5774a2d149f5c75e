//! A whole run: its checks, its file, its threads and its warm-up.

use std::cell::Cell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use shotclock_core::{ClockKind, Rules};
use tokio::runtime::{Builder, Runtime};

use crate::bots::{self, Hosts};
use crate::calls::{CallContext, CallSession, Caller, Queue, SeedEstimate, WarmedUp, earlier_prices, queues, warm_up};
use crate::estimate::Rehearsal;
use crate::field::{Field, History};
use crate::play::Court;
use crate::roster::Player;
use crate::seat::Contender;
use crate::store::{Entry, Relay, Replica, RunFile, Writer, is_locked};
use crate::{Caps, Entrant, Error, Estimate, Format, Gallery, Halt, Result, Setup, Stop, Supplies};

/// How many matches between two local models are in play at once, so that each turn serves many calls.
const MATCHES_PER_TURN: usize = 32;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// A run that has been checked and costed, and has yet to call anyone.
pub struct Tournament {
    setup: Setup,
    caps: Caps,
    rules: &'static Rules,
    players: Vec<Player>,
    /// For each player that has a model.
    queues: Vec<Option<Queue>>,
    rehearsal: Rehearsal,
    estimate: Estimate,
    gallery: Option<Gallery>,
}

#[derive(Clone, Debug, Default, serde::Serialize)]
pub struct Progress {
    pub matches_done: u64,
    pub matches: u64,
    pub calls: u64,
    /// The most that can have been spent on models whose price is known.
    pub spent_usd: f64,
    /// A provider's failure that is being retried.
    pub trouble: Option<String>,
}

/// A tournament with the sole right to write its run file.
pub struct Opened {
    tournament: Tournament,
    writer: Writer,
}

impl Tournament {
    pub fn new(setup: Setup, caps: Caps, supplies: &Supplies) -> Result<Self> {
        let rules = setup.rules()?;
        let supplies = supplies.for_players(&setup.entrants)?;
        let players: Vec<Player> =
            setup.entrants.iter().map(|e| e.player(&setup, rules, &supplies)).collect::<Result<_>>()?;
        let models: Vec<_> =
            setup.entrants.iter().zip(&players).map(|(e, player)| Some((&e.spec, &**player.model()?))).collect();
        models.iter().flatten().try_for_each(|(spec, model)| caps.can_hold(spec, model))?;
        let queues = queues(setup.shard, &models);
        let has_models = models.iter().any(Option::is_some);
        let rehearsal = if has_models { Rehearsal::new(rules, &setup) } else { Rehearsal::default() };
        let callers = setup.entrants.iter().enumerate().map(|(index, entrant)| {
            let called = players[index].called(index);
            (entrant.name(), called.filter_map(|called| Some((models[called]?.1, queues[called].as_ref()?))).collect())
        });
        let estimate = Estimate::new(&setup, caps, &rehearsal, callers)?;
        Ok(Self { setup, caps, rules, players, queues, rehearsal, estimate, gallery: None })
    }

    /// The rest of `run`, at the prices that it has been using. `setup` is the run's own, perhaps lengthened.
    pub fn resuming(run: &RunFile, setup: Setup, caps: Caps, supplies: &Supplies) -> Result<Self> {
        let stored = match run.prices()? {
            Some(stored) => stored,
            None => {
                let at_todays_prices = Self::new(setup.clone(), Caps::default(), supplies)?;
                let models = at_todays_prices.players.iter().map(|player| player.model().map(Arc::as_ref));
                earlier_prices(run, &models.collect::<Vec<_>>())?
            }
        };
        Self::new(setup, caps, &Supplies { prices: supplies.prices.with_stored(stored), ..supplies.clone() })
    }

    pub fn estimate(&self) -> &Estimate {
        &self.estimate
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Shows its matches in `gallery` as they are played.
    pub fn watched_from(self, gallery: &Gallery) -> Self {
        Self { gallery: Some(gallery.clone()), ..self }
    }

    /// Loads each bot before any game. Returns what the user should know of them.
    pub fn vet_bots(&self) -> Result<Vec<String>> {
        bots::vet(&self.setup)
    }

    /// Starts a run file at `out`, or under a new name in `runs/`.
    pub fn create(self, out: Option<&Path>) -> Result<Opened> {
        self.ready()?;
        let path = out.map_or_else(|| self.fresh_path(Path::new("runs")), Path::to_owned);
        Ok(Opened { writer: Writer::create(&path, &self.setup, self.caps)?, tournament: self })
    }

    /// Takes up the run file that this tournament's setup came from.
    pub fn reopen(self, path: &Path) -> Result<Opened> {
        self.ready()?;
        Ok(Opened { writer: Writer::open(path)?, tournament: self })
    }

    /// Keeps this run at `path` for another machine to play, so it needs no key.
    pub fn replica(&self, path: &Path) -> Result<Replica> {
        Replica::open(path, &self.setup, self.caps)
    }

    /// A free name in `folder`, such as `hockey-20270101-093000.db`, in UTC.
    pub fn fresh_path(&self, folder: &Path) -> PathBuf {
        let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string().replace(['-', ':', 'Z'], "");
        // Shards often start in the same second, on machines that share a folder.
        let shard =
            if self.setup.shard.count > 1 { format!(" shard{}", self.setup.shard.index) } else { String::new() };
        let stem = format!("{} {now}{shard}", self.setup.title()).replace([' ', 'T'], "-");
        let mut paths =
            (1..).map(|n| folder.join(if n == 1 { format!("{stem}.db") } else { format!("{stem}-{n}.db") }));
        let free = |path: &PathBuf| Writer::require_free(path).is_ok() && !is_locked(path);
        paths.find(free).unwrap_or_default()
    }

    fn ready(&self) -> Result<()> {
        if self.gallery.is_none() && self.setup.entrants.iter().any(Entrant::is_person) {
            return Err(Error::Input("`human` plays at the arena page; start it with `shotclock serve`".into()));
        }
        Ok(self.players.iter().filter_map(Player::model).try_for_each(|model| model.ready())?)
    }

    /// Takes the run file up where it stands.
    fn recall(&self, writer: Writer, halt: &Halt) -> Result<(History, CallSession)> {
        let run = RunFile::open(writer.path())?;
        let history = History::of(&run)?;
        let models = self.players.iter().map(|player| player.model().cloned()).collect();
        let session = CallSession::open(run, writer, self.caps, models, halt)?;
        session.context.journal.add(Entry::Setup(Box::new(self.setup.clone())));
        history.seeds.iter().for_each(|&seed| session.context.budget.finish_seed(seed));
        Ok((history, session))
    }

    async fn play(
        &self,
        board: &Arc<CallContext>,
        history: History,
        jobs: Option<usize>,
        done: &Cell<u64>,
    ) -> Result<(), Stop> {
        if self.setup.own_seeds().all(|seed| history.seeds.contains(&seed)) {
            return Ok(());
        }
        if board.budget.spent().calls == 0.0 {
            board.budget.admit_run(self.estimate.warm_up + self.estimate.per_seed)?;
        }
        let contenders = self.warm_up(board).await?;
        let (hosts, halt) = (Hosts::new(self.setup.engine.unwrap_or_default(), threads(jobs)), board.halt.clone());
        let court = Court {
            rules: self.rules,
            setup: self.setup.clone(),
            contenders,
            hosts,
            halt,
            gallery: self.gallery.clone(),
        };
        Field::new(court, board, history, done, self.window(jobs), self.turn_takers()).play().await
    }

    /// For each player, those of its models that take turns on this machine. Empty unless two or more do.
    fn turn_takers(&self) -> Vec<Vec<usize>> {
        let takes_turns = |player: &usize| self.queues[*player].as_ref().is_some_and(Queue::takes_turns);
        let waits_for =
            |a: usize, b: usize| self.queues[a].as_ref().map(|q| &q.name) == self.queues[b].as_ref().map(|q| &q.name);
        let all: Vec<usize> = (0..self.players.len()).filter(takes_turns).collect();
        let sharing: Vec<usize> =
            all.iter().copied().filter(|&a| all.iter().any(|&b| a != b && waits_for(a, b))).collect();
        let of_player = |(index, player): (usize, &Player)| {
            player.called(index).filter(|called| sharing.contains(called)).collect()
        };
        if sharing.is_empty() { Vec::new() } else { self.players.iter().enumerate().map(of_player).collect() }
    }

    /// How many matches are in play at once.
    fn window(&self, jobs: Option<usize>) -> usize {
        if self.setup.clock.kind == ClockKind::Live {
            return jobs.unwrap_or(1);
        }
        // Enough to keep every thread and provider busy, and few enough that seeds finish in about order.
        // A drill's players all wait on one position, so it takes several seeds of those to fill the threads.
        let per_thread = if self.setup.format == Format::Drill { 2 * self.players.len() } else { 0 };
        let concurrency: HashMap<&str, usize> =
            self.queues.iter().flatten().map(|queue| (&*queue.name, queue.concurrency())).collect();
        let for_turns = if self.turn_takers().is_empty() { 0 } else { MATCHES_PER_TURN };
        per_thread.max(4) * threads(jobs) + 2 * concurrency.values().sum::<usize>() + for_turns
    }

    /// Warms the models up, and tells the budget what that suggests a seed will cost.
    async fn warm_up(&self, board: &Arc<CallContext>) -> Result<Vec<Contender>, Stop> {
        let caller = |(index, player): (usize, &Player)| {
            Some(Caller::new(
                board,
                player.model()?,
                self.queues[index].as_ref()?,
                index,
                self.setup.entrants[index].name(),
            ))
        };
        let callers: Vec<Arc<Caller>> = self.players.iter().enumerate().filter_map(caller).collect();
        let warmed_up = match &self.rehearsal.spare {
            Some(spare) => warm_up(&callers, &self.rehearsal.samples, spare).await?,
            None => vec![WarmedUp::default(); callers.len()],
        };
        let models: HashMap<usize, (Arc<Caller>, WarmedUp)> = callers
            .into_iter()
            .zip(warmed_up)
            .map(|(caller, warmed_up)| (caller.player, (caller, warmed_up)))
            .collect();
        let mut seed = SeedEstimate::default();
        let called = self.players.iter().enumerate().flat_map(|(index, player)| player.called(index));
        for (_, warmed_up) in called.filter_map(|called| models.get(&called)) {
            let own = self.rehearsal.per_seed(&self.setup, &warmed_up.spends);
            seed = SeedEstimate { usual: seed.usual + own.usual, high: seed.high + own.high };
        }
        board.budget.expect(seed);
        let contender = |(index, player): (usize, &Player)| match player {
            Player::Builtin(builtin) => Contender::Builtin(builtin.clone()),
            Player::Hybrid(hybrid) => Contender::Hybrid(*hybrid),
            Player::Person => Contender::Person,
            Player::Bot(bot) => Contender::Bot(bot.clone()),
            Player::Model(_) => {
                let (caller, warmed_up) = &models[&index];
                Contender::Model { caller: caller.clone(), usual_latency: warmed_up.usual_latency }
            }
        };
        Ok(self.players.iter().enumerate().map(contender).collect())
    }
}

impl Opened {
    pub fn path(&self) -> &Path {
        self.writer.path()
    }

    /// Sends every commit to the [`Replica`] that this file was copied from.
    pub fn relay_with(&mut self, relay: Relay) {
        self.writer.relay = Some(relay);
    }

    /// Plays what is left on `jobs` threads (by default, one a core). Returns why it stopped early, if it did.
    pub fn play(self, jobs: Option<usize>, halt: &Halt, mut watch: impl FnMut(Progress)) -> Result<Option<Stop>> {
        let Self { tournament, writer } = self;
        // A live match's thread would inherit a lower priority, and must not have one.
        let calls_come_first =
            tournament.queues.iter().any(Option::is_some) && tournament.setup.clock.kind != ClockKind::Live;
        let games = start_threads(threads(jobs), if calls_come_first { give_way } else { || {} })?;
        let (history, exchange) = tournament.recall(writer, halt)?;
        let board = &exchange.context;

        let per_seed = tournament.setup.matches_per_seed();
        let done = Cell::new(history.seeds.len() as u64 * per_seed + history.loose_matches.len() as u64);
        let played = games.block_on(async {
            let mut play = std::pin::pin!(tournament.play(board, history, jobs, &done));
            let mut pulse = tokio::time::interval(PROGRESS_INTERVAL);
            loop {
                tokio::select! {
                    played = &mut play => break played,
                    _ = pulse.tick() => watch(Progress {
                        matches_done: done.get(),
                        matches: tournament.estimate.matches,
                        calls: board.budget.spent().calls as u64,
                        spent_usd: board.budget.spent().usd,
                        trouble: board.trouble.lock().unwrap().clone(),
                    }),
                }
            }
        });
        drop(games);
        Ok(exchange.close().and(played).err())
    }
}

fn threads(jobs: Option<usize>) -> usize {
    jobs.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))
}

/// Lowers this thread's priority, so that a reply never waits for a core that a game is using.
/// Only Linux keeps a priority for each thread.
fn give_way() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(15);
}

pub(crate) fn runtime(threads: usize) -> Result<Runtime> {
    start_threads(threads, || {})
}

fn start_threads(threads: usize, on_start: fn()) -> Result<Runtime> {
    let built = Builder::new_multi_thread().worker_threads(threads).on_thread_start(on_start).enable_all().build();
    built.map_err(|why| Error::Failed(format!("cannot start {threads} threads: {why}")))
}
