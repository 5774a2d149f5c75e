//! A match that is played in the page, by built-ins or a person.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use shotclock_core::{Builtin, ClockKind, Control, Event, Match, Played, Replay, Rules, SeatedBuiltin, Strategy, Tick};

use crate::Result;

#[derive(Deserialize)]
pub struct Fixture {
    game: String,
    seed: u64,
    #[serde(default)]
    set: BTreeMap<String, u32>,
    clock: Option<ClockKind>,
    #[serde(default)]
    seats: Vec<Entrant>,
}

#[derive(Deserialize)]
struct Entrant {
    name: String,
    kind: Kind,
    style: Option<String>,
    #[serde(default)]
    noise: f64,
    #[serde(default)]
    delay_ms: u64,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Cpu,
    Random,
    Fixed,
    Silent,
    Human,
}

/// A finished match.
#[derive(Serialize)]
pub struct Summary {
    replay: Replay,
    ticks: Tick,
    hash: String,
    scores: Vec<f64>,
}

/// A match in play.
pub struct Table {
    stepper: Match,
    /// `None` for a person.
    seats: Vec<Option<SeatedBuiltin>>,
}

impl Fixture {
    /// The match, with nobody seated.
    pub fn stepper(&self) -> Result<Match> {
        let rules = shotclock_games::find(&self.game)?;
        let delays: Vec<_> = self.seats.iter().map(|seat| Duration::from_millis(seat.delay_ms)).collect();
        let clock = rules.clock(self.clock.unwrap_or(rules.default_clock));
        Ok(Match::new(rules, &rules.configure(&self.set)?, self.seed, clock, &delays))
    }

    pub fn table(&self) -> Result<Table> {
        let (rules, mut stepper) = (shotclock_games::find(&self.game)?, self.stepper()?);
        if self.seats.len() != rules.seats {
            return Err(format!("{} has {} seats", rules.name, rules.seats));
        }
        let seats: Vec<_> = self.seats.iter().map(|entrant| entrant.seat(rules, self.seed)).collect::<Result<_>>()?;
        for seat in (0..seats.len()).filter(|&seat| seats[seat].is_none()) {
            stepper.seat_person(seat).map_err(|why| why.to_string())?;
        }
        let mut table = Table { stepper, seats };
        table.settle();
        Ok(table)
    }

    pub fn play(&self) -> Result<Summary> {
        let mut table = self.table()?;
        while !table.stepper.game().is_over() {
            table.step(None);
        }
        Ok(table.stepper.finish().into())
    }
}

impl Entrant {
    fn seat(&self, rules: &Rules, seed: u64) -> Result<Option<SeatedBuiltin>> {
        let strategy = match self.kind {
            Kind::Cpu => Strategy::cpu(rules, self.style.as_deref(), self.noise)?,
            Kind::Random => Strategy::Random,
            Kind::Fixed => Strategy::fixed(rules, None)?,
            Kind::Silent => Strategy::Silent,
            Kind::Human => return Ok(None),
        };
        Ok(Some(Builtin { strategy, delay: Duration::from_millis(self.delay_ms) }.seat(&self.name, seed)))
    }
}

impl Table {
    /// Plays one tick, and returns its events.
    pub fn step(&mut self, control: Option<Control>) -> &[Event] {
        let before = self.stepper.events().len();
        if !self.stepper.game().is_over() {
            control
                .into_iter()
                .for_each(|held| (0..self.seats.len()).for_each(|seat| self.stepper.control(seat, held)));
            self.stepper.step();
            self.settle();
        }
        &self.stepper.events()[before..]
    }

    pub fn replay(&self) -> &Replay {
        self.stepper.replay()
    }

    fn settle(&mut self) {
        while let cues @ [_, ..] = &self.stepper.settle()[..] {
            for cue in cues {
                if let Some(player) = &mut self.seats[cue.seat] {
                    let reply = player.reply(self.stepper.game(), cue);
                    self.stepper.reply(cue, reply);
                }
            }
        }
    }
}

impl From<Played> for Summary {
    fn from(Played { replay, ticks, hash, outcomes, .. }: Played) -> Self {
        Self { replay, ticks, hash, scores: outcomes.iter().map(|outcome| outcome.score).collect() }
    }
}
