//! Everything that decides a run's results, and the schedule of matches that follows from it.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use shotclock_core::{Clock, ClockKind, Figure, Rules, Settings, Tempo};
use shotclock_players::bot::Engine;

use crate::{Entrant, Error, Options, Result, Role, Shard, bots, drill, roster, write};

/// A sweep's opponent is neither hopeless nor unbeatable, so that differences between models show.
const DEFAULT_OPPONENT: &str = "cpu,noise=0.3";
const MAX_HEAD_TO_HEAD_PLAYERS: usize = 64;

/// What is played on each seed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    /// Every pair from both ends, or everyone alone.
    #[default]
    Tournament,
    /// Only those of a tournament's matches that bear on an open comparison.
    UntilDecided,
    /// One position, answered by everyone.
    Drill,
    /// Everyone at each of these delays: alone, or from both ends against the last entrant.
    Sweep { delays: Vec<Duration> },
}

/// Stored at the head of a run. It describes the game well enough for a report to need no rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub game: String,
    pub rules: u32,
    pub format: Format,
    /// The seats that are scored in each match.
    pub seats: usize,
    pub score_label: String,
    pub figures: Vec<Figure>,
    pub settings: Settings,
    pub best_score: f64,
    pub clock: Clock,
    pub first_seed: u64,
    pub seeds: u64,
    /// The part of those seeds that this file holds.
    pub shard: Shard,
    /// How many shards it was put together from, or 1.
    pub merged_from: u64,
    pub entrants: Vec<Entrant>,
    /// What runs the bots, if there are any.
    pub engine: Option<Engine>,
}

/// A match to be played.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fixture {
    pub id: u64,
    pub seed: u64,
    /// Indexes into [`Setup::entrants`], in seat order.
    pub players: Vec<usize>,
    /// In a sweep, when the swept player's answers land.
    pub delay: Option<Duration>,
}

impl Setup {
    pub fn new(options: &Options) -> Result<Self> {
        let rules = shotclock_games::find(options.game.as_deref().unwrap_or_default()).map_err(Error::Input)?;
        let entrants = entrants(rules, options)?;
        let settings =
            rules.configure(options.settings.iter().map(|(key, value)| (key, value))).map_err(Error::Input)?;
        let format = options.format.clone();
        let is_drill = format == Format::Drill;
        let setup = Self {
            game: rules.name.to_owned(),
            rules: rules.version,
            seats: if is_drill { 1 } else { rules.seats },
            score_label: rules.score_label.to_owned(),
            best_score: (rules.start)(&settings, 0).best_score(),
            figures: if is_drill { drill::FIGURES } else { rules.figures }.to_vec(),
            settings,
            clock: clock(rules, options)?,
            shard: options.shard.unwrap_or(Shard::WHOLE),
            merged_from: 1,
            first_seed: options.first_seed.unwrap_or(1),
            seeds: options.seeds.unwrap_or(match format {
                Format::Tournament | Format::Sweep { .. } => 20,
                Format::Drill => 200,
                Format::UntilDecided => 1000,
            }),
            engine: bots::engine_for(rules, &entrants, options.engine)?,
            entrants,
            format,
        };
        let (name, players) = (rules.name, setup.entrants.len());
        let people = setup.entrants.iter().filter(|entrant| entrant.is_person()).count();
        let can_seat_one = setup.clock.kind == ClockKind::Live && matches!(rules.tempo, Tempo::RealTime(_));
        match players {
            _ if setup.shard != Shard::WHOLE && setup.format == Format::UntilDecided => {
                Err("--until-decided needs every result in one place; leave out --shard".into())
            }
            _ if people > usize::from(can_seat_one) => {
                Err("one `human` at most can play, in hockey or dash under the live clock".into())
            }
            1 if setup.seats == 2 => Err(format!("{name} needs two players or more; add one, such as `cpu`")),
            1 if setup.format == Format::UntilDecided => Err("one player leaves nothing to decide; add another".into()),
            _ if setup.seats == 2 && players > MAX_HEAD_TO_HEAD_PLAYERS => Err(format!(
                "{players} players are over {name}'s limit of {MAX_HEAD_TO_HEAD_PLAYERS}; try `shotclock drill`"
            )),
            _ => Ok(setup),
        }
        .map_err(Error::Input)
    }

    /// The same run with more seeds in all, if a number is given.
    pub fn lengthened(&self, seeds: Option<u64>) -> Result<Self> {
        match seeds.unwrap_or(self.seeds) {
            seeds if seeds >= self.seeds => Ok(Self { seeds, ..self.clone() }),
            _ => Err(Error::Input(format!("--seeds is the run's whole length, and it has {} already", self.seeds))),
        }
    }

    /// Such as "hockey" or "hockey drill".
    pub fn title(&self) -> String {
        match self.format {
            Format::Tournament | Format::UntilDecided => self.game.clone(),
            Format::Drill => format!("{} drill", self.game),
            Format::Sweep { .. } => format!("{} sweep", self.game),
        }
    }

    /// What a seed is to the user.
    pub fn unit(&self) -> &'static str {
        if self.format == Format::Drill { "position" } else { "seed" }
    }

    /// This build's rules, if they are the ones that the run was played under.
    pub fn rules(&self) -> Result<&'static Rules> {
        if self.game == write::GAME {
            return Err(Error::Input(
                "this is the journal of `shotclock write`; give that command again to go on".into(),
            ));
        }
        let rules = shotclock_games::find(&self.game).map_err(Error::Input)?;
        if rules.version != self.rules {
            return Err(Error::Failed(format!(
                "this run was played under {} rules version {}, and this build has version {}; \
                 `report` still reads it, and the rest needs the Shotclock that made it",
                self.game, self.rules, rules.version
            )));
        }
        let settings = rules.configure(self.settings.iter()).map_err(Error::Input)?;
        let whole = settings == self.settings && (rules.seats == self.seats || self.format == Format::Drill);
        whole.then_some(rules).ok_or_else(|| Error::Input("the run's settings are damaged".into()))
    }

    pub fn seed_range(&self) -> std::ops::Range<u64> {
        self.first_seed..self.first_seed.saturating_add(self.seeds)
    }

    /// The seeds that this run plays, in order.
    pub fn own_seeds(&self) -> impl Iterator<Item = u64> + use<> {
        self.seed_range().skip(self.shard.index as usize - 1).step_by(self.shard.count as usize)
    }

    pub fn own_seed_count(&self) -> u64 {
        self.shard.part_of(self.seeds)
    }

    /// The entrants that a sweep is about: all but the opponent.
    pub fn swept(&self) -> usize {
        self.entrants.len() + 1 - self.seats
    }

    /// How many matches each player has on one seed.
    pub fn matches_each(&self) -> u64 {
        match &self.format {
            Format::Sweep { delays } => (delays.len() * self.seats) as u64,
            _ if self.seats == 1 => 1,
            _ => 2 * (self.entrants.len() as u64 - 1),
        }
    }

    pub fn matches_per_seed(&self) -> u64 {
        match self.format {
            Format::Sweep { .. } => self.matches_each() * self.swept() as u64,
            _ => self.matches_each() * self.entrants.len() as u64 / self.seats as u64,
        }
    }

    /// The clock that a player's answers land by in a match.
    pub(crate) fn clock_for(&self, fixture: &Fixture, player: usize) -> Clock {
        let think_time = fixture.delay.filter(|_| player < self.swept()).unwrap_or(self.clock.think_time);
        Clock { think_time, ..self.clock }
    }

    /// A seed's matches: everyone alone, or every pair from both ends.
    pub(crate) fn fixtures(&self, seed: u64) -> impl Iterator<Item = Fixture> {
        let first_id = (seed - self.first_seed) * self.matches_per_seed() + 1;
        (first_id..first_id + self.matches_per_seed()).filter_map(|id| self.fixture(id))
    }

    /// A match's seed, and its entrants in seat order.
    pub fn lineup(&self, id: u64) -> Option<(u64, Vec<usize>)> {
        self.fixture(id).map(|fixture| (fixture.seed, fixture.players))
    }

    /// The match with this id, which depends on nothing but the setup.
    pub(crate) fn fixture(&self, id: u64) -> Option<Fixture> {
        let seed = self.seed_of(id).filter(|seed| self.seed_range().contains(seed))?;
        let (count, place) = (self.entrants.len(), ((id - 1) % self.matches_per_seed()) as usize);
        let (pairing, delay) = match &self.format {
            Format::Sweep { delays } => {
                let lineup = place / self.seats;
                ((lineup % self.swept(), count - 1), Some(delays[lineup / self.swept()]))
            }
            _ if self.seats == 1 => ((place, place), None),
            _ => ((0..count).flat_map(|a| (a + 1..count).map(move |b| (a, b))).nth(place / 2)?, None),
        };
        let mut players = [pairing.0, pairing.1][..self.seats].to_vec();
        players.rotate_left(place % self.seats);
        Some(Fixture { id, seed, players, delay })
    }

    /// The seed that a match belongs to. Warm-up calls, filed under match 0, belong to none.
    pub(crate) fn seed_of(&self, match_id: u64) -> Option<u64> {
        Some(self.first_seed + match_id.checked_sub(1)? / self.matches_per_seed())
    }
}

/// The players, and in a sweep the two that it adds: `cpu`, to show what delay costs good play, and the opponent.
fn entrants(rules: &Rules, options: &Options) -> Result<Vec<Entrant>> {
    let mut specs = options.players.clone();
    if !matches!(options.format, Format::Sweep { .. }) {
        return roster::enter(roster::or_defaults(rules, &specs)?);
    }
    if !specs.iter().any(|spec| spec.kind.eq_ignore_ascii_case("cpu") && spec.options.is_empty()) {
        specs.push("cpu".parse()?);
    }
    if rules.seats == 1 {
        let unused = || Err(Error::Input(format!("{} is played alone; leave out --against", rules.name)));
        return if options.against.is_some() { unused() } else { roster::enter(specs) };
    }
    specs.push(options.against.clone().map_or_else(|| DEFAULT_OPPONENT.parse(), Ok)?);
    let entrants = roster::enter(specs)?;
    match entrants.last() {
        Some(opponent) if opponent.role == Role::Model || opponent.is_hybrid() => {
            Err(Error::Input("--against takes a built-in, such as `cpu,noise=0.5`, so that it never varies".into()))
        }
        _ => Ok(entrants),
    }
}

fn clock(rules: &Rules, options: &Options) -> Result<Clock> {
    let refuse = |why: &str| Err(Error::Input(why.into()));
    let kind = match (&options.format, options.clock) {
        (Format::Sweep { .. }, _) if matches!(rules.tempo, Tempo::Turns(_)) => {
            return refuse(
                "delay changes nothing in a game of turns until a turn is missed; use `run` with --deadline",
            );
        }
        (Format::Sweep { .. }, Some(ClockKind::Charged | ClockKind::Live)) => {
            return refuse("a sweep sets each delay itself, whatever the latency; leave out --clock");
        }
        (Format::Drill, Some(ClockKind::Charged | ClockKind::Live)) => {
            return refuse("a drill gives everyone the same positions, so it is paused; use --deadline to count speed");
        }
        (Format::Drill | Format::Sweep { .. }, _) => ClockKind::Paused,
        (_, kind) => kind.unwrap_or(rules.default_clock),
    };
    let usual = rules.clock(kind);
    if options.think_time.is_some() && (usual.kind != ClockKind::Paused || matches!(rules.tempo, Tempo::Turns(_))) {
        return refuse(
            "a think time applies only to a real-time game under `--clock paused`; leave it out or change the clock",
        );
    }
    Ok(Clock {
        think_time: options.think_time.unwrap_or(usual.think_time),
        // A sweep asks what each delay would cost, so how long an answer really took must not make it late.
        deadline: options.deadline.filter(|_| !matches!(options.format, Format::Sweep { .. })),
        pace: options.pace.unwrap_or(usual.pace),
        ..usual
    })
}
