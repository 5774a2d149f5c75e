//! What a user asks for. One set of rules reads it, whether it comes from flags, a file, the page or Python.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use shotclock_bots::Engine;
use shotclock_calls::PlayerResources;
use shotclock_core::{ClockKind, Error, Result, SimulatorSource, unknown};
use shotclock_players::{Spec, parse_duration};
use shotclock_record::{Caps, Experiment, RunFile, Shard};
use shotclock_tasks::{CaseFile, SimulatorOptions, Source, parse_source};

/// The largest whole number that JavaScript and spreadsheets hold exactly, less room for a run's seeds.
const MAX_SEED: u64 = (1 << 53) - MAX_SEEDS;
const MAX_SEEDS: u64 = 10_000_000;
const MAX_JOBS: u64 = 1024;
const DEFAULT_FIRST_SEED: u64 = 1;
const MAX_DELAYS: usize = 50;
const KEYS: &[&str] = &[
    "game",
    "cases",
    "label",
    "input",
    "brief",
    "questions",
    "limit",
    "keep_copies",
    "players",
    "set",
    "seeds",
    "seed",
    "clock",
    "think_time",
    "deadline",
    "pace",
    "engine",
    "jobs",
    "out",
    "prices",
    "max_cost",
    "max_calls",
    "until_decided",
    "shard",
    "sim_timeout",
];

/// A request for a run. Whatever it leaves out has a default.
#[derive(Clone, Debug, Default)]
pub struct RunRequest {
    /// What is to be played.
    pub subject: Subject,
    /// What is played on each seed.
    pub experiment: Experiment,
    /// Who plays.
    pub players: Vec<Spec>,
    /// Who joins a resumed run.
    pub added: Vec<Spec>,
    /// The names of the players who leave a resumed run. [`drop_players`](Self::drop_players) takes them out.
    pub dropped: Vec<String>,
    /// The opponent in a sweep of a head-to-head task.
    pub against: Option<Spec>,
    /// The task's settings, as keys and values. A later one overrides an earlier.
    pub settings: Vec<(String, String)>,
    /// How many seeds the whole run has.
    pub seeds: Option<u64>,
    /// How many of the cases to use.
    pub limit: Option<u64>,
    /// How the columns of a file of cases become asks.
    pub case_file: CaseFile,
    /// How a simulator is started.
    pub simulator: SimulatorOptions,
    /// Whether a resumed run is to play the matches that `--until-decided` skipped.
    pub completes: bool,
    /// The first seed, which also shuffles any cases.
    pub first_seed: Option<u64>,
    /// The part of the seeds to play.
    pub shard: Option<Shard>,
    /// The kind of clock.
    pub clock: Option<ClockKind>,
    /// Under the paused clock, how long after its ask each answer lands.
    pub think_time: Option<Duration>,
    /// The time past which an answer is late.
    pub deadline: Option<Duration>,
    /// The speed of the world while a player thinks.
    pub pace: Option<f64>,
    /// What runs any bots.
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
    /// The file that the request was read from, if it was.
    pub source: Option<SourceFile>,
}

/// What a request is to play.
#[derive(Clone, Debug, Default)]
pub enum Subject {
    /// Nothing has been named yet.
    #[default]
    Missing,
    /// A new run of the task of this name.
    Task(String),
    /// A new run of these labelled cases.
    Cases(Source),
    /// A new run on this simulator.
    Simulator(SimulatorSource),
    /// The rest of the run in this file. It can be given more seeds and players, and other caps, prices and jobs.
    Resume(PathBuf),
}

/// A file that describes a run. Someone else may have written it, so its players are not trusted.
#[derive(Clone, Debug)]
pub struct SourceFile {
    /// Where it is.
    pub path: PathBuf,
    /// How many of the request's players came from it. They are the first.
    pub player_count: usize,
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

    /// Sets one option from its text. `players`, `add`, `drop`, `set`, `label` and `input` add to what is there.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let key = normal_key(key);
        let value = value.trim();
        let invalid = |why: String| Error::Input(format!("`{}`: {why}", key.replace('_', "-")));
        match key.as_str() {
            "game" => self.subject = Subject::named(value),
            "cases" => self.subject = Subject::Cases(Source::Path(value.into())),
            "label" => self.case_file.labels.push(value.to_owned()),
            "input" => self.case_file.inputs.push(value.to_owned()),
            "brief" => self.case_file.brief = Some(value.to_owned()),
            "limit" => self.limit = Some(whole_number(value, 1..=u64::MAX).map_err(invalid)?),
            "complete" => self.completes = is_true(value).map_err(invalid)?,
            "players" => self.players.push(value.parse()?),
            "add" if matches!(self.subject, Subject::Resume(_)) => self.added.push(value.parse()?),
            "drop" if matches!(self.subject, Subject::Resume(_)) => self.dropped.push(value.to_owned()),
            "keep_copies" => self.case_file.keeps_copies = is_true(value).map_err(invalid)?,
            "set" => self.settings.push(setting(value).map_err(invalid)?),
            "seeds" => self.seeds = Some(whole_number(value, 1..=MAX_SEEDS).map_err(invalid)?),
            "seed" => self.first_seed = Some(whole_number(value, 0..=MAX_SEED).map_err(invalid)?),
            "clock" => self.clock = Some(clock_kind(value).map_err(Error::Input)?),
            "think_time" => self.think_time = Some(parse_duration(value).map_err(invalid)?),
            "deadline" => self.deadline = Some(parse_duration(value).map_err(invalid)?),
            "pace" => self.pace = Some(number(value, 0.001..=1000.0).map_err(invalid)?),
            "engine" => self.engine = Some(Engine::named(value).map_err(Error::Input)?),
            "jobs" => self.jobs = Some(whole_number(value, 1..=MAX_JOBS).map_err(invalid)? as usize),
            "out" => self.out = Some(value.into()),
            "prices" => self.prices = Some(value.into()),
            "max_cost" => self.caps.max_cost = Some(number(value.trim_start_matches('$'), 0.0..=1e6).map_err(invalid)?),
            "max_calls" => self.caps.max_calls = Some(whole_number(value, 0..=1_000_000_000).map_err(invalid)?),
            "shard" => self.shard = Some(value.parse().map_err(invalid)?),
            "sim_timeout" => self.simulator.timeout = Some(parse_duration(value).map_err(invalid)?),
            "until_decided" => {
                if is_true(value).map_err(invalid)? {
                    self.experiment = Experiment::UntilDecided;
                }
            }
            _ => return Err(Error::Input(unknown("option", &key, KEYS))),
        }
        Ok(())
    }

    /// Makes it a request for a drill.
    pub fn make_drill(&mut self) -> Result<()> {
        self.set_experiment(Experiment::Drill)
    }

    /// Makes it a request for a sweep. `delays` are times joined by commas, and `against` is a player. With no delays,
    /// they are chosen once the task is known.
    pub fn make_sweep(&mut self, delays: Option<&str>, against: Option<&str>) -> Result<()> {
        let delays = delays.map(delay_list).transpose();
        let delays = delays.map_err(|why| Error::Input(format!("`delays`: {why}")))?;
        self.against = against.map(str::parse).transpose()?;
        self.set_experiment(Experiment::Sweep {
            delays: delays.unwrap_or_default(),
        })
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

    /// Returns the first seed of a new run.
    pub fn first_seed(&self) -> u64 {
        self.first_seed.unwrap_or(DEFAULT_FIRST_SEED)
    }

    /// Says what the user must agree to before the request can be planned, since that starts a simulator from a file.
    pub fn simulator_trust_needed(&self) -> Result<Option<String>> {
        let (file, source) = match (&self.subject, &self.source) {
            (Subject::Resume(path), _) => (path, RunFile::open(path)?.setup.simulator.map(|stored| stored.source)),
            (Subject::Simulator(source), Some(file)) => (&file.path, Some(source.clone())),
            _ => return Ok(None),
        };
        let facts = source.and_then(|source| self.simulator.trust_needed(&source));
        Ok(facts.map(|facts| format!("in {}, {facts}", file.display())))
    }

    /// Reads the keys in the environment, and the prices that the request names.
    pub fn load_resources(&self) -> Result<PlayerResources> {
        PlayerResources::load(self.prices.as_deref())
    }

    fn set_experiment(&mut self, experiment: Experiment) -> Result<()> {
        if self.experiment == Experiment::UntilDecided {
            return Err(Error::Input("`until-decided` is for `run` alone; leave it out".into()));
        }
        self.experiment = experiment;
        Ok(())
    }
}

pub(crate) fn normal_key(key: &str) -> String {
    key.trim().to_lowercase().replace('-', "_")
}

fn delay_list(text: &str) -> Result<Vec<Duration>, String> {
    let delays: BTreeSet<_> = text.split(',').map(parse_duration).collect::<Result<_, _>>()?;
    if !(2..=MAX_DELAYS).contains(&delays.len()) {
        return Err(format!(
            "give 2 to {MAX_DELAYS} times, such as 0ms,100ms,200ms,300ms,500ms,1s"
        ));
    }
    Ok(delays.into_iter().collect())
}

fn setting(text: &str) -> Result<(String, String), String> {
    let (key, value) = text
        .split_once('=')
        .ok_or_else(|| format!("write `{text}` as KEY=VALUE"))?;
    Ok((key.to_owned(), value.to_owned()))
}

fn is_true(text: &str) -> Result<bool, String> {
    text.to_lowercase()
        .parse()
        .map_err(|_| format!("`{text}` is neither true nor false"))
}

fn clock_kind(name: &str) -> Result<ClockKind, String> {
    let found = ClockKind::ALL
        .into_iter()
        .find(|kind| kind.name().eq_ignore_ascii_case(name));
    found.ok_or_else(|| unknown("clock", name, ClockKind::ALL.map(ClockKind::name)))
}

fn whole_number(text: &str, range: RangeInclusive<u64>) -> Result<u64, String> {
    let parsed = text.parse().ok().filter(|value| range.contains(value));
    parsed.ok_or_else(|| {
        format!(
            "`{text}` is not a whole number from {} to {}",
            range.start(),
            range.end()
        )
    })
}

fn number(text: &str, range: RangeInclusive<f64>) -> Result<f64, String> {
    let parsed = text.parse().ok().filter(|value| range.contains(value));
    parsed.ok_or_else(|| format!("`{text}` is not a number from {} to {}", range.start(), range.end()))
}
