//! The state of a match: the runner's progress, the coins, and when to ask.

use std::sync::Arc;

use shotclock_core::{Channel, OpenAsks, Ratio, Rng, Setting, Settings, Tick};

use super::explanation::History;
use super::generate;
use super::level::{COIN_RADIUS, Coin, Enemy, Length, Level, PX};
use super::runner::{Action, Buttons, Fate, HEIGHT, Runner, START, WALK, WIDTH};

pub(super) const DIFFICULTY: Setting = Setting::new("difficulty", 5, 1..=10, "how hard levels are");
pub(super) const DECISION_TICKS: Setting = Setting::new(
    "decision_ticks",
    generate::PROVEN_PERIOD,
    1..=600,
    "the fewest ticks between asks",
);

pub const TICK_RATE: u32 = 60;

/// A player sees this far ahead of the runner's back.
pub const SIGHT: Length = 800 * PX;

/// A run that gets no further for this long is over, so that a player stuck at a wall stops paying for calls.
pub(super) const STALL_TICKS: Tick = 10 * TICK_RATE;

#[derive(Clone, Debug, PartialEq)]
pub struct Dash {
    /// The level never changes, so copies of a match share it.
    pub level: Arc<Level>,
    pub runner: Runner,
    pub action: Action,
    /// A person is holding these down, in place of any action.
    pub(super) buttons: Option<Buttons>,
    /// A bit for each coin that has been taken.
    pub coins: u128,
    /// The index of the first coin that is not wholly behind the runner. It saves a search on every tick.
    next_coin: usize,
    /// The greatest x that the runner has reached, and the tick on which it got there.
    pub(super) furthest_x: Length,
    furthest_tick: Tick,
    /// The match ends on this tick at the latest.
    pub time_limit: Tick,
    decision_ticks: Tick,
    pub(super) asked_at: Tick,
    /// The ticks from each usable answer's ask to its landing.
    pub(super) observation_ages: Ratio,
    pub(super) history: History,
    pub(super) asks: OpenAsks,
    pub(super) shuffle_rng: Rng,
}

impl Dash {
    /// Starts a match on the level that the seed gives.
    pub fn new(settings: &Settings, seed: u64) -> Self {
        Self::on(generate::generate(seed, settings[&DIFFICULTY]).level, settings, seed)
    }

    pub fn on(level: Level, settings: &Settings, seed: u64) -> Self {
        let mut asks = OpenAsks::default();
        asks.raise(0, Channel::Move);
        Self {
            // The limit is twice what a walk would take, rounded up to whole seconds.
            time_limit: ((2 * level.goal / WALK) as Tick).next_multiple_of(TICK_RATE),
            level: Arc::new(level),
            runner: Runner::READY,
            action: Action::Idle,
            buttons: None,
            coins: 0,
            next_coin: 0,
            furthest_x: START,
            furthest_tick: 0,
            decision_ticks: settings[&DECISION_TICKS],
            asked_at: 0,
            observation_ages: Ratio::default(),
            history: History::default(),
            asks,
            shuffle_rng: Rng::stream(seed, "options"),
        }
    }

    /// Returns the score: from 0 at the start to 100 at the goal, rounded down to a tenth.
    pub fn progress(&self) -> f64 {
        f64::from((1000 * (self.furthest_x - START) / (self.level.goal - WIDTH - START)).min(1000)) / 10.0
    }

    /// Lists the enemies that have appeared and have not been stomped.
    pub fn visible_enemies(&self) -> impl Iterator<Item = &Enemy> {
        let enemies = (0..).zip(&self.level.enemies);
        enemies
            .filter(|&(index, enemy)| self.is_visible(index, enemy))
            .map(|(_, enemy)| enemy)
    }

    #[inline]
    fn is_visible(&self, index: u32, enemy: &Enemy) -> bool {
        self.runner.stomped >> index & 1 == 0 && self.furthest_x >= enemy.shows_at
    }

    /// Returns a bit for each enemy that has been stomped or has not yet appeared.
    pub(super) fn unseen_enemies(&self) -> u32 {
        let mut unseen = 0;
        for (index, enemy) in (0..).zip(&self.level.enemies) {
            unseen |= u32::from(!self.is_visible(index, enemy)) << index;
        }
        unseen
    }

    /// Returns the ticks from one answer to the next, for a player that takes `delay` over each.
    pub(super) fn period(&self, delay: Tick) -> Tick {
        delay.max(self.decision_ticks)
    }

    #[inline]
    pub(super) fn ending(&self) -> Option<&'static str> {
        match self.runner.fate {
            Some(Fate::Cleared) => Some("cleared"),
            Some(Fate::Fell) => Some("fell"),
            Some(Fate::Struck) => Some("hit_enemy"),
            None if self.runner.tick >= self.furthest_tick + STALL_TICKS => Some("stalled"),
            None => (self.runner.tick >= self.time_limit).then_some("out_of_time"),
        }
    }

    #[inline]
    pub(super) fn advance(&mut self) {
        self.runner
            .step(&self.level, self.buttons.unwrap_or(self.action.buttons()));
        self.take_coins();
        self.history.add_tick(&self.runner);
        if self.runner.x > self.furthest_x {
            self.furthest_x = self.runner.x;
            self.furthest_tick = self.runner.tick;
        }
        self.ask_if_due();
    }

    pub(super) fn ask_if_due(&mut self) {
        if self.buttons.is_none()
            && self.asks.get(0, Channel::Move).is_none()
            && self.runner.tick >= self.asked_at + self.decision_ticks
        {
            self.asked_at = self.runner.tick;
            self.asks.raise(0, Channel::Move);
        }
    }

    fn take_coins(&mut self) {
        let coins = &self.level.coins[..];
        let Runner { x, y, .. } = self.runner;
        let is_behind = |coin: &Coin| coin.x + COIN_RADIUS <= x;
        let mut first = self.next_coin;
        while coins.get(first).is_some_and(is_behind) {
            first += 1;
        }
        // A person can walk backwards.
        while first > 0 && !is_behind(&coins[first - 1]) {
            first -= 1;
        }
        self.next_coin = first;
        for (index, coin) in (first..)
            .zip(&coins[first..])
            .take_while(|(_, coin)| coin.x - COIN_RADIUS < x + WIDTH)
        {
            self.coins |= u128::from(coin.y + COIN_RADIUS > y && coin.y - COIN_RADIUS < y + HEIGHT) << index;
        }
    }
}
