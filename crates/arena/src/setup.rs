//! Everything that decides a run's results, and the schedule of matches that follows from it.

use serde::{Deserialize, Serialize};
use shotclock_core::{Clock, ClockKind, Figure, Rules, Settings, Tempo};
use shotclock_players::bot::Engine;

use crate::{Entrant, Error, Options, Result, bots, roster, write};

const DEFAULT_SEEDS: u64 = 20;

/// Stored at the head of a run. It describes the game well enough for a report to need no rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub game: String,
    pub rules: u32,
    pub seats: usize,
    pub score_label: String,
    pub figures: Vec<Figure>,
    pub settings: Settings,
    pub clock: Clock,
    pub first_seed: u64,
    pub seeds: u64,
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
}

impl Setup {
    pub fn new(options: &Options) -> Result<Self> {
        let rules = shotclock_games::find(options.game.as_deref().unwrap_or_default()).map_err(Error::Input)?;
        let entrants = roster::enter(roster::or_defaults(rules, &options.players)?)?;
        let engine = bots::engine_for(rules, &entrants, options.engine)?;
        if entrants.len() < rules.seats {
            return Err(Error::Input(format!("{} needs two players or more; add one, such as `cpu`", rules.name)));
        }
        Ok(Self {
            game: rules.name.to_owned(),
            rules: rules.version,
            seats: rules.seats,
            score_label: rules.score_label.to_owned(),
            figures: rules.figures.to_vec(),
            settings: rules
                .configure(options.settings.iter().map(|(key, value)| (key, value)))
                .map_err(Error::Input)?,
            clock: clock(rules, options)?,
            first_seed: options.first_seed.unwrap_or(1),
            seeds: options.seeds.unwrap_or(DEFAULT_SEEDS),
            entrants,
            engine,
        })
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
        let whole = settings == self.settings && rules.seats == self.seats;
        whole.then_some(rules).ok_or_else(|| Error::Input("the run's settings are damaged".into()))
    }

    pub fn seed_range(&self) -> std::ops::Range<u64> {
        self.first_seed..self.first_seed.saturating_add(self.seeds)
    }

    /// How many matches each player has on one seed.
    pub fn matches_each(&self) -> u64 {
        if self.seats == 1 { 1 } else { 2 * (self.entrants.len() as u64 - 1) }
    }

    pub fn matches_per_seed(&self) -> u64 {
        self.matches_each() * self.entrants.len() as u64 / self.seats as u64
    }

    /// A seed's matches: everyone alone, or every pair from both ends.
    pub(crate) fn fixtures(&self, seed: u64) -> impl Iterator<Item = Fixture> {
        let first_id = (seed - self.first_seed) * self.matches_per_seed() + 1;
        (first_id..first_id + self.matches_per_seed()).filter_map(|id| self.fixture(id))
    }

    /// The match with this id, which depends on nothing but the setup.
    pub(crate) fn fixture(&self, id: u64) -> Option<Fixture> {
        let seed = self.seed_of(id).filter(|seed| self.seed_range().contains(seed))?;
        let (count, place) = (self.entrants.len(), ((id - 1) % self.matches_per_seed()) as usize);
        if self.seats == 1 {
            return Some(Fixture { id, seed, players: vec![place] });
        }
        let (a, b) = (0..count).flat_map(|a| (a + 1..count).map(move |b| (a, b))).nth(place / 2)?;
        Some(Fixture { id, seed, players: if place % 2 == 0 { vec![a, b] } else { vec![b, a] } })
    }

    /// The seed that a match belongs to. Warm-up calls, filed under match 0, belong to none.
    pub(crate) fn seed_of(&self, match_id: u64) -> Option<u64> {
        Some(self.first_seed + match_id.checked_sub(1)? / self.matches_per_seed())
    }
}

fn clock(rules: &Rules, options: &Options) -> Result<Clock> {
    let usual = rules.clock(options.clock.unwrap_or(rules.default_clock));
    if options.think_time.is_some() && (usual.kind != ClockKind::Paused || matches!(rules.tempo, Tempo::Turns(_))) {
        let why =
            "a think time applies only to a real-time game under `--clock paused`; leave it out or change the clock";
        return Err(Error::Input(why.into()));
    }
    Ok(Clock {
        think_time: options.think_time.unwrap_or(usual.think_time),
        deadline: options.deadline,
        pace: options.pace.unwrap_or(usual.pace),
        ..usual
    })
}
