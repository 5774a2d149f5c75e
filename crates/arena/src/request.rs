//! What a user asks for. One set of rules reads it, whether it comes from flags, a file, the page or Python.

use std::path::PathBuf;
use std::time::Duration;

use shotclock_bots::Engine;
use shotclock_calls::PlayerResources;
use shotclock_core::{Clock, ClockKind, Error, Result, SimulatorSource, TaskInfo, Tempo};
use shotclock_players::Spec;
use shotclock_record::{Caps, Shard};
use shotclock_tasks::{CaseFile, SimulatorOptions, Source, parse_source};
use shotclock_verdict::Objective;
use shotclock_wording::message;

const DEFAULT_FIRST_SEED: u64 = 1;

/// A request for a run. Whatever it leaves out has a default.
#[derive(Clone, Debug, Default)]
pub struct RunRequest {
    pub subject: Subject,
    /// What is played on each seed.
    pub experiment: Experiment,
    /// Who plays.
    pub players: Vec<Spec>,
    /// Who joins a resumed run.
    pub added: Vec<Spec>,
    /// The names of the players who leave a resumed run. [`drop_players`](Self::drop_players) takes them out.
    pub dropped: Vec<String>,
    /// Whether `learned` joins if there are enough cases for it, as it does when no player is named.
    pub tries_learned: bool,
    /// The opponent in a sweep of a head-to-head task.
    pub against: Option<Spec>,
    pub delays: Option<Vec<Duration>>,
    pub until_decided: bool,
    /// The task's settings, as keys and values. A later one overrides an earlier.
    pub settings: Vec<(String, String)>,
    pub seeds: Option<u64>,
    /// How many of the cases to use.
    pub limit: Option<u64>,
    /// How the columns of a file of cases become asks.
    pub case_file: CaseFile,
    pub objective: Objective,
    /// How many cases arrive each second for each player, if they arrive at random times.
    pub rate: Option<f64>,
    pub simulator: SimulatorOptions,
    /// Whether a resumed run is to play the matches that `--until-decided` skipped.
    pub completes: bool,
    /// The first seed, which also shuffles any cases.
    pub first_seed: Option<u64>,
    /// The part of the seeds to play.
    pub shard: Option<Shard>,
    pub clock: Option<ClockKind>,
    /// Under the paused clock, how long after its ask each answer lands.
    pub think_time: Option<Duration>,
    /// The time past which an answer is late.
    pub deadline: Option<Duration>,
    /// The speed of the world while a player thinks.
    pub pace: Option<f64>,
    pub engine: Option<Engine>,
    /// How many threads play matches or, under the live clock, how many matches are played at once.
    pub jobs: Option<usize>,
    /// The run file to create.
    pub out: Option<PathBuf>,
    /// The folder in which to create a run file if `out` is not given. The default is `runs`.
    pub folder: Option<PathBuf>,
    /// A file of prices that override the built-in ones.
    pub prices: Option<PathBuf>,
    /// The limits on spending.
    pub caps: Caps,
    pub source: Option<SourceFile>,
}

#[derive(Clone, Debug, Default)]
pub enum Subject {
    /// Nothing has been named yet.
    #[default]
    Missing,
    Task(String),
    /// A new run of these labelled cases.
    Cases(Source),
    Simulator(SimulatorSource),
    /// The rest of the run in this file. It can be given more seeds and players, and other caps, prices and jobs.
    Resume(PathBuf),
}

/// A file that describes a run. Someone else may have written it, so its players are not trusted.
#[derive(Clone, Debug)]
pub struct SourceFile {
    pub path: PathBuf,
    /// How many of the request's players came from it. They are the first.
    pub player_count: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Experiment {
    #[default]
    #[serde(rename = "run")]
    Tournament,
    Drill,
    Sweep,
}

impl Subject {
    /// Reads a task's name, or a simulator as `sim:COMMAND` or `gym:ID`.
    pub fn named(name: &str) -> Self {
        parse_source(name).map_or_else(|| Self::Task(name.to_owned()), Self::Simulator)
    }
}

impl RunRequest {
    /// Starts a request with every default.
    pub fn new(subject: Subject) -> Self {
        Self {
            subject,
            ..Self::default()
        }
    }

    /// Returns how many seeds or cases the whole run is to have, if the request says.
    pub fn length(&self) -> Option<u64> {
        self.limit.or(self.seeds)
    }

    /// Returns how many threads play matches, which is also how many simulators run at once.
    pub fn threads(&self) -> usize {
        self.jobs
            .unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))
    }

    pub(crate) fn clock_of_kind(&self, kind: ClockKind, task: &TaskInfo) -> Result<Clock> {
        let has_think_time = kind == ClockKind::Paused && matches!(task.tempo, Tempo::RealTime(_));
        let why = if self.think_time.is_some() && !has_think_time {
            message!("clock-think-time-unused")
        } else if kind == ClockKind::Live && !task.can_be_live {
            message!("clock-not-live", task = &task.name)
        } else {
            return Ok(Clock {
                kind,
                think_time: self.think_time.unwrap_or(task.default_think_time),
                deadline: self.deadline,
                pace: self.pace.unwrap_or(1.0),
            });
        };
        Err(Error::Input(why))
    }

    pub fn first_seed(&self) -> u64 {
        self.first_seed.unwrap_or(DEFAULT_FIRST_SEED)
    }

    /// Reads the keys in the environment, and the prices that the request names.
    pub fn load_resources(&self) -> Result<PlayerResources> {
        PlayerResources::load(self.prices.as_deref())
    }
}
