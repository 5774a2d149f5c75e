//! Which match has which id. It follows from the setup alone, so every shard and every reader agrees on it.

use std::ops::Range;
use std::time::Duration;

use shotclock_core::Clock;

use crate::setup::{Experiment, Setup};

/// A match of a run, whether or not it has been played.
#[derive(Clone, Debug, PartialEq)]
pub struct ScheduledMatch {
    /// Its id. Ids count from 1, seed by seed.
    pub id: u64,
    /// Its seed.
    pub seed: u64,
    /// The places of its players among the entrants, in seat order.
    pub players: Vec<usize>,
    /// In a sweep, how long after its ask each answer of the swept player lands.
    pub delay: Option<Duration>,
}

/// The matches of one seed.
enum SeedSchedule<'a> {
    EveryoneAlone,
    EveryPair,
    /// Each swept player at each delay.
    Sweep(&'a [Duration]),
}

impl Setup {
    fn seed_schedule(&self) -> SeedSchedule<'_> {
        match &self.experiment {
            Experiment::Sweep { delays } => SeedSchedule::Sweep(delays),
            _ if self.seats == 1 => SeedSchedule::EveryoneAlone,
            _ => SeedSchedule::EveryPair,
        }
    }

    /// The seeds of the whole run.
    pub fn seed_range(&self) -> Range<u64> {
        self.first_seed..self.first_seed.saturating_add(self.seeds)
    }

    /// The seeds that this file holds, in order.
    pub fn own_seeds(&self) -> impl Iterator<Item = u64> + use<> {
        self.seed_range()
            .skip(self.shard.index as usize - 1)
            .step_by(self.shard.count as usize)
    }

    /// How many seeds this file holds.
    pub fn own_seed_count(&self) -> u64 {
        self.shard.part_of(self.seeds)
    }

    /// How many entrants a sweep is about. That is all of them but the opponent, who comes last if there is one.
    pub fn swept_players(&self) -> usize {
        self.entrants.len() + 1 - self.seats
    }

    /// How many matches each player has on one seed.
    pub fn matches_each(&self) -> u64 {
        match self.seed_schedule() {
            SeedSchedule::EveryoneAlone => 1,
            SeedSchedule::EveryPair => 2 * (self.entrants.len() as u64 - 1),
            SeedSchedule::Sweep(delays) => (delays.len() * self.seats) as u64,
        }
    }

    /// How many matches one seed has.
    pub fn matches_per_seed(&self) -> u64 {
        match self.seed_schedule() {
            SeedSchedule::Sweep(_) => self.matches_each() * self.swept_players() as u64,
            _ => self.matches_each() * self.entrants.len() as u64 / self.seats as u64,
        }
    }

    /// The ids of one seed's matches.
    pub fn match_ids_of(&self, seed: u64) -> Range<u64> {
        let first_id = (seed - self.first_seed) * self.matches_per_seed() + 1;
        first_id..first_id + self.matches_per_seed()
    }

    /// The match with this id, if the run has one.
    pub fn scheduled_match(&self, id: u64) -> Option<ScheduledMatch> {
        let seed = self.seed_of(id).filter(|seed| self.seed_range().contains(seed))?;
        let count = self.entrants.len();
        let place = ((id - 1) % self.matches_per_seed()) as usize;
        // Head to head, two matches in a row have the same players, who change ends.
        let lineup = place / self.seats;
        let mut delay = None;
        let pair = match self.seed_schedule() {
            SeedSchedule::EveryoneAlone => [lineup, lineup],
            SeedSchedule::EveryPair => (0..count)
                .flat_map(|a| (a + 1..count).map(move |b| [a, b]))
                .nth(lineup)?,
            SeedSchedule::Sweep(delays) => {
                delay = Some(delays[lineup / self.swept_players()]);
                [lineup % self.swept_players(), count - 1]
            }
        };
        let mut players = pair[..self.seats].to_vec();
        players.rotate_left(place % self.seats);
        Some(ScheduledMatch {
            id,
            seed,
            players,
            delay,
        })
    }

    /// The seed that a match belongs to. The warm-up, which is stored as match 0, belongs to none.
    pub fn seed_of(&self, match_id: u64) -> Option<u64> {
        Some(self.first_seed + match_id.checked_sub(1)? / self.matches_per_seed())
    }

    /// The clock by which a player's answers land in a match.
    pub fn clock_for(&self, scheduled: &ScheduledMatch, player: usize) -> Clock {
        let delay = scheduled.delay.filter(|_| player < self.swept_players());
        Clock {
            think_time: delay.unwrap_or(self.clock.think_time),
            ..self.clock
        }
    }
}
