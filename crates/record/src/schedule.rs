//! Which match has which id. It follows from the setup alone, so every shard and every reader agrees on it.
//!
//! Ids count from 1, seed by seed. When players are added, their matches on the seeds so far take the next ids, and
//! any further seeds come after those. So an id never changes.

use std::ops::Range;
use std::time::Duration;

use shotclock_core::Clock;

use crate::setup::{Setup, Stage};

/// A match of a run, whether or not it has been played.
#[derive(Clone, Debug, PartialEq)]
pub struct ScheduledMatch {
    pub id: u64,
    pub seed: u64,
    /// The places of its players among the entrants, in seat order.
    pub players: Vec<usize>,
    /// In a sweep, how long after its ask each answer of the swept player lands.
    pub delay: Option<Duration>,
}

/// Matches with consecutive ids, of which each seed has the same ones.
struct Block {
    first_id: u64,
    seeds: Range<u64>,
    /// Each match has one of these players, and none that came later.
    players: Range<usize>,
    per_seed: u64,
}

/// Who plays a match, from one end or from both.
struct Lineup {
    pair: [usize; 2],
    delay: Option<Duration>,
}

impl Block {
    fn ids_of(&self, seeds: &Range<u64>) -> Range<u64> {
        let first_id_of = |seed: u64| {
            let earlier_seeds = seed.clamp(self.seeds.start, self.seeds.end) - self.seeds.start;
            self.first_id
                .saturating_add(earlier_seeds.saturating_mul(self.per_seed))
        };
        first_id_of(seeds.start)..first_id_of(seeds.end)
    }
}

impl Setup {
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

    pub fn own_seed_count(&self) -> u64 {
        self.shard.part_of(self.seeds)
    }

    pub fn own_match_count(&self) -> u64 {
        self.own_seed_count() * self.matches_per_seed()
    }

    /// In a sweep of a head-to-head task, the place of the opponent, who was the last of the first players.
    pub fn sweep_opponent(&self) -> Option<usize> {
        let has_one = self.seats == 2 && self.sweep.is_some();
        has_one.then(|| self.first_player_count() - 1)
    }

    /// How many players the run began with.
    pub fn first_player_count(&self) -> usize {
        self.earlier_stages
            .first()
            .map_or(self.entrants.len(), |first| first.players)
    }

    pub fn matches_per_seed(&self) -> u64 {
        self.matches_among(self.entrants.len())
    }

    /// How many matches each player still has on a seed that the first `finished` players have played among themselves.
    pub fn matches_left_each(&self, finished: usize) -> Vec<u64> {
        let mut matches = vec![0; self.entrants.len()];
        for Lineup { pair, .. } in self.lineups(finished..self.entrants.len()) {
            pair[..self.seats]
                .iter()
                .for_each(|&player| matches[player] += self.seats as u64);
        }
        matches
    }

    /// How many matches one seed has among the first `players`.
    pub fn matches_among(&self, players: usize) -> u64 {
        let has_opponent = self.sweep_opponent().is_some_and(|opponent| opponent < players);
        let lineups = match &self.sweep {
            Some(delays) => delays.len() * (players - usize::from(has_opponent)),
            _ if self.seats == 1 => players,
            _ => players * players.saturating_sub(1) / 2,
        };
        (lineups * self.seats) as u64
    }

    /// The ids of the matches on these seeds. There is one range unless players have been added.
    pub fn id_ranges_of(&self, seeds: Range<u64>) -> impl Iterator<Item = Range<u64>> {
        self.blocks()
            .map(move |block| block.ids_of(&seeds))
            .filter(|ids| !ids.is_empty())
    }

    pub fn match_ids_of(&self, seed: u64) -> impl Iterator<Item = u64> {
        self.id_ranges_of(seed..seed + 1).flatten()
    }

    pub fn scheduled_match(&self, id: u64) -> Option<ScheduledMatch> {
        let (block, seed) = self.block_of(id).filter(|(_, seed)| self.seed_range().contains(seed))?;
        let place = ((id - block.first_id) % block.per_seed) as usize;
        // Head to head, two matches in a row have the same players, who change ends.
        let Lineup { pair, delay } = self.lineups(block.players).nth(place / self.seats)?;
        let mut players = pair[..self.seats].to_vec();
        players.rotate_left(place % self.seats);
        Some(ScheduledMatch {
            id,
            seed,
            players,
            delay,
        })
    }

    /// In a sweep, the delay at which a match is played.
    pub fn delay_of(&self, match_id: u64) -> Option<Duration> {
        self.sweep.as_ref().and_then(|_| self.scheduled_match(match_id)?.delay)
    }

    /// The seed that a match belongs to. The warm-up, which is stored as match 0, belongs to none.
    pub fn seed_of(&self, match_id: u64) -> Option<u64> {
        self.block_of(match_id).map(|(_, seed)| seed)
    }

    /// The clock by which a player's answers land in a match.
    pub fn clock_for(&self, scheduled: &ScheduledMatch, player: usize) -> Clock {
        let delay = scheduled.delay.filter(|_| Some(player) != self.sweep_opponent());
        Clock {
            think_time: delay.unwrap_or(self.clock.think_time),
            ..self.clock
        }
    }

    fn block_of(&self, id: u64) -> Option<(Block, u64)> {
        let block = self.blocks().find(|block| block.ids_of(&block.seeds).contains(&id))?;
        let seed = block.seeds.start + (id - block.first_id) / block.per_seed;
        Some((block, seed))
    }

    /// Each stage has two blocks: its new players on the seeds before it, and then everyone on its own seeds.
    fn blocks(&self) -> impl Iterator<Item = Block> {
        let present = Stage {
            players: self.entrants.len(),
            seeds: u64::MAX,
        };
        let stages = self.earlier_stages.iter().copied().chain([present]);
        let befores = [Stage { players: 0, seeds: 0 }].into_iter().chain(stages.clone());
        let parts = befores.zip(stages).flat_map(|(before, stage)| {
            let [middle, end] = [before, stage].map(|stage| self.first_seed.saturating_add(stage.seeds));
            [
                (self.first_seed..middle, before.players..stage.players),
                (middle..end, 0..stage.players),
            ]
        });
        parts.scan(1, |next_id, (seeds, players)| {
            let block = Block {
                first_id: *next_id,
                per_seed: self.matches_among(players.end) - self.matches_among(players.start),
                seeds,
                players,
            };
            *next_id = block.ids_of(&block.seeds).end;
            Some(block)
        })
    }

    /// One seed's lineups that have one of these players, and none that came later.
    fn lineups(&self, players: Range<usize>) -> Box<dyn Iterator<Item = Lineup> + '_> {
        let undelayed = |pair| Lineup { pair, delay: None };
        let Range { start, end } = players;
        match &self.sweep {
            Some(delays) => {
                let opponent = self.sweep_opponent();
                let swept = players.filter(move |&player| Some(player) != opponent);
                Box::new(delays.iter().flat_map(move |&delay| {
                    swept.clone().map(move |player| Lineup {
                        pair: [player, opponent.unwrap_or(player)],
                        delay: Some(delay),
                    })
                }))
            }
            _ if self.seats == 1 => Box::new(players.map(move |player| undelayed([player, player]))),
            _ => Box::new((0..end).flat_map(move |a| (start.max(a + 1)..end).map(move |b| undelayed([a, b])))),
        }
    }
}
