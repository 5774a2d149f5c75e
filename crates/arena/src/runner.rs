//! A whole run: its checks, its file, its threads and its warm-up.

use std::cell::Cell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use futures_util::future::join_all;
use shotclock_core::{ClockKind, Rules};
use tokio::runtime::{Builder, Runtime};

use crate::bots::{self, Hosts};
use crate::calls::{Caller, Exchange, Gate, Spend, Switchboard, gates};
use crate::estimate::Rehearsal;
use crate::field::{Field, History};
use crate::play::Court;
use crate::roster::Player;
use crate::seat::Contender;
use crate::store::{Entry, Relay, Replica, RunFile, Writer};
use crate::warm_up::warm_up;
use crate::{Caps, Entrant, Error, Estimate, Format, Gallery, Halt, Result, Setup, Stop, Supplies};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// A run that has been checked and costed, and has yet to call anyone.
pub struct Tournament {
    setup: Setup,
    caps: Caps,
    rules: &'static Rules,
    players: Vec<Player>,
    gates: HashMap<String, Arc<Gate>>,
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
        let players: Vec<Player> =
            setup.entrants.iter().map(|e| e.player(&setup, rules, supplies)).collect::<Result<_>>()?;
        let models = || setup.entrants.iter().zip(&players).filter_map(|(e, player)| Some((e, &**player.model()?)));
        models().try_for_each(|(entrant, model)| caps.can_hold(&entrant.spec, model))?;
        let gates = gates(setup.shard, models());
        let rehearsal = if gates.is_empty() { Rehearsal::default() } else { Rehearsal::new(rules, &setup) };
        let lanes = setup.entrants.iter().zip(&players).map(|(entrant, player)| {
            let models = player.models(&players).map(|model| (&**model, gates[model.lane()].ceiling()));
            (entrant.name(), models.collect())
        });
        let estimate = Estimate::new(&setup, caps, &rehearsal, lanes)?;
        Ok(Self { setup, caps, rules, players, gates, rehearsal, estimate, gallery: None })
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
        let free = |path: &PathBuf| Writer::require_free(path).is_ok() && !path.with_added_extension("lock").exists();
        paths.find(free).unwrap_or_default()
    }

    fn ready(&self) -> Result<()> {
        if self.gallery.is_none() && self.setup.entrants.iter().any(Entrant::is_person) {
            return Err(Error::Input("`human` plays at the arena page; start it with `shotclock serve`".into()));
        }
        Ok(self.players.iter().filter_map(Player::model).try_for_each(|model| model.ready())?)
    }

    /// Takes the run file up where it stands.
    fn recall(&self, writer: Writer, halt: &Halt) -> Result<(History, Exchange)> {
        let run = RunFile::open(writer.path())?;
        let history = History::of(&run)?;
        let models = self.players.iter().map(|player| player.model().cloned()).collect();
        let exchange = Exchange::open(run, writer, self.caps, models, halt)?;
        exchange.board.journal.add(Entry::Setup(Box::new(self.setup.clone())));
        history.seeds.iter().for_each(|&seed| exchange.board.budget.finish_seed(seed));
        Ok((history, exchange))
    }

    async fn play(
        &self,
        board: &Arc<Switchboard>,
        history: History,
        jobs: Option<usize>,
        done: &Cell<u64>,
    ) -> Result<(), Stop> {
        let Some(first_seed) = self.setup.own_seeds().find(|seed| !history.seeds.contains(seed)) else { return Ok(()) };
        if board.budget.spent().calls == 0.0 {
            board.budget.admit(first_seed, [], self.estimate.warm_up + self.estimate.per_seed)?;
        }
        let warmed = join_all((0..self.players.len()).map(|player| self.contender(board, player))).await;
        let (contenders, spends): (Vec<_>, Vec<Spend>) = warmed.into_iter().collect::<Result<_, _>>()?;
        let of_hybrids = self.players.iter().flat_map(Player::halves).map(|&half| spends[half]);
        let per_seed = spends.iter().copied().chain(of_hybrids).sum();
        let (hosts, halt) = (Hosts::new(self.setup.engine.unwrap_or_default(), threads(jobs)), board.halt.clone());
        let court = Court {
            rules: self.rules,
            setup: self.setup.clone(),
            contenders,
            hosts,
            halt,
            gallery: self.gallery.clone(),
        };
        Field::new(court, board, history, done).play(self.window(jobs), per_seed).await
    }

    /// How many matches are in play at once.
    fn window(&self, jobs: Option<usize>) -> usize {
        if self.setup.clock.kind == ClockKind::Live {
            return jobs.unwrap_or(1);
        }
        // Enough to keep every thread and provider busy, and few enough that seeds finish in about order.
        // A drill's players all wait on one position, so it takes several seeds of those to fill the threads.
        let per_thread = if self.setup.format == Format::Drill { 2 * self.players.len() } else { 0 };
        per_thread.max(4) * threads(jobs) + 2 * self.gates.values().map(|gate| gate.ceiling()).sum::<usize>()
    }

    /// A player warmed up, and what its warm-up suggests that it will spend on a seed.
    async fn contender(&self, board: &Arc<Switchboard>, player: usize) -> Result<(Contender, Spend), Stop> {
        match &self.players[player] {
            Player::Builtin(builtin) => Ok((Contender::Builtin(builtin.clone()), Spend::default())),
            Player::Hybrid(hybrid) => Ok((Contender::Hybrid(*hybrid), Spend::default())),
            Player::Person => Ok((Contender::Person, Spend::default())),
            Player::Bot(bot) => Ok((Contender::Bot(bot.clone()), Spend::default())),
            Player::Model(model) => {
                let caller = Caller::new(board, model, &self.gates, player, self.setup.entrants[player].name());
                let (usual_latency, spends) = warm_up(&caller, &self.rehearsal.samples).await?;
                Ok((Contender::Model { caller, usual_latency }, self.rehearsal.per_seed(&self.setup, &spends)))
            }
        }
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
        let calls_come_first = !tournament.gates.is_empty() && tournament.setup.clock.kind != ClockKind::Live;
        let games = start_threads(threads(jobs), if calls_come_first { give_way } else { || {} })?;
        let (history, exchange) = tournament.recall(writer, halt)?;
        let board = &exchange.board;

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
