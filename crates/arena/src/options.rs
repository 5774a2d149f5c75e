//! What a user asks for, read by one set of rules whether it comes from flags or from a file.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use shotclock_core::{ClockKind, unknown};
use shotclock_players::bot::Engine;
use shotclock_players::{Spec, parse_duration};

use crate::{Caps, Error, Format, Result, Shard};

/// The largest whole number that JavaScript and spreadsheets hold exactly, less room for a run's seeds.
const MAX_SEED: u64 = (1 << 53) - MAX_SEEDS;
const MAX_SEEDS: u64 = 10_000_000;
const DEFAULT_DELAYS: &str = "0ms,100ms,200ms,300ms,500ms,1s";
const MAX_DELAYS: usize = 50;

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub game: Option<String>,
    pub players: Vec<Spec>,
    /// Game settings. A later one overrides an earlier.
    pub settings: Vec<(String, String)>,
    pub seeds: Option<u64>,
    pub first_seed: Option<u64>,
    pub clock: Option<ClockKind>,
    pub think_time: Option<Duration>,
    pub deadline: Option<Duration>,
    pub pace: Option<f64>,
    pub engine: Option<Engine>,
    pub jobs: Option<usize>,
    pub out: Option<PathBuf>,
    pub prices: Option<PathBuf>,
    pub caps: Caps,
    pub format: Format,
    pub shard: Option<Shard>,
    /// The opponent in a sweep of a head-to-head game.
    pub against: Option<Spec>,
}

impl Options {
    pub const KEYS: &[&str] = &[
        "game",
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
    ];

    /// `subject` is a game's name, or the path of a TOML file.
    pub fn from_subject(subject: &str) -> Result<Self> {
        match subject.contains(['.', '/', '\\']) {
            true => Self::from_file(Path::new(subject)),
            false => Ok(Self { game: Some(subject.to_owned()), ..Self::default() }),
        }
    }

    /// Sets one option from its text. `players` and `set` add to what is there.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let (key, value) = (normal_key(key), value.trim());
        let complain = |why: String| Error::Input(format!("`{}`: {why}", key.replace('_', "-")));
        match key.as_str() {
            "game" => self.game = Some(value.to_owned()),
            "players" => self.players.push(value.parse()?),
            "set" => self.settings.push(setting(value).map_err(complain)?),
            "seeds" => self.seeds = Some(whole(value, 1..=MAX_SEEDS).map_err(complain)?),
            "seed" => self.first_seed = Some(whole(value, 0..=MAX_SEED).map_err(complain)?),
            "clock" => self.clock = Some(clock(value).map_err(Error::Input)?),
            "think_time" => self.think_time = Some(parse_duration(value).map_err(complain)?),
            "deadline" => self.deadline = Some(parse_duration(value).map_err(complain)?),
            "pace" => self.pace = Some(number(value, 0.001..=1000.0).map_err(complain)?),
            "engine" => self.engine = Some(Engine::named(value).map_err(Error::Input)?),
            "jobs" => self.jobs = Some(whole(value, 1..=1024).map_err(complain)? as usize),
            "out" => self.out = Some(value.into()),
            "prices" => self.prices = Some(value.into()),
            "max_cost" => {
                self.caps.max_cost = Some(number(value.trim_start_matches('$'), 0.0..=1e6).map_err(complain)?)
            }
            "max_calls" => self.caps.max_calls = Some(whole(value, 0..=1_000_000_000).map_err(complain)?),
            "shard" => self.shard = Some(value.parse().map_err(complain)?),
            "until_decided" => match value.to_lowercase().as_str() {
                "true" => self.format = Format::UntilDecided,
                "false" => {}
                _ => return Err(complain(format!("`{value}` is neither true nor false"))),
            },
            _ => return Err(Error::Input(unknown("option", &key, Self::KEYS))),
        }
        Ok(())
    }

    pub fn make_drill(&mut self) -> Result<()> {
        self.make(Format::Drill)
    }

    /// `delays` are times joined by commas.
    pub fn make_sweep(&mut self, delays: Option<&str>, against: Option<&str>) -> Result<()> {
        let times = delays.unwrap_or(DEFAULT_DELAYS).split(',').map(parse_duration);
        let delays: BTreeSet<_> =
            times.collect::<Result<_, _>>().map_err(|why| Error::Input(format!("`delays`: {why}")))?;
        if !(2..=MAX_DELAYS).contains(&delays.len()) {
            return Err(Error::Input(format!("`delays`: give 2 to {MAX_DELAYS} times, such as {DEFAULT_DELAYS}")));
        }
        self.against = against.map(str::parse).transpose()?;
        self.make(Format::Sweep { delays: delays.into_iter().collect() })
    }

    fn make(&mut self, format: Format) -> Result<()> {
        match std::mem::replace(&mut self.format, format) {
            Format::UntilDecided => Err(Error::Input("`until-decided` is for `run` alone; leave it out".into())),
            _ => Ok(()),
        }
    }
}

pub(crate) fn normal_key(key: &str) -> String {
    key.trim().to_lowercase().replace('-', "_")
}

fn setting(text: &str) -> Result<(String, String), String> {
    let (key, value) = text.split_once('=').ok_or_else(|| format!("write `{text}` as KEY=VALUE"))?;
    Ok((key.to_owned(), value.to_owned()))
}

fn clock(name: &str) -> Result<ClockKind, String> {
    let found = ClockKind::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(name));
    found.ok_or_else(|| unknown("clock", name, ClockKind::ALL.map(ClockKind::name)))
}

fn whole(text: &str, range: RangeInclusive<u64>) -> Result<u64, String> {
    let parsed = text.parse().ok().filter(|value| range.contains(value));
    parsed.ok_or_else(|| format!("`{text}` is not a whole number from {} to {}", range.start(), range.end()))
}

fn number(text: &str, range: RangeInclusive<f64>) -> Result<f64, String> {
    let parsed = text.parse().ok().filter(|value| range.contains(value));
    parsed.ok_or_else(|| format!("`{text}` is not a number from {} to {}", range.start(), range.end()))
}
