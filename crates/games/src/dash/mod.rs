//! Dash, solo: a platformer that does not wait, steered by one of four actions at a time.
//!
//! An answer is a [`runner::Action`], held until the next lands. This file is the referee. docs/dash.md has the rules.

mod draw;
pub mod generate;
pub mod level;
pub mod runner;
mod search;
mod solver;
mod wording;

use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

use shotclock_core::{
    Ask, Candidate, Caption, Channel, ClockKind, Control, Cue, Digest, Drawing, Figure, Game, Happening, HumanControl,
    Input, Layout, OpenAsks, Outcome, Picks, Progress, Ratio, Rng, RolloutConfig, Rollouts, Rules, Scene, Seat,
    Setting, Settings, Solver, Tempo, Tick, Unit, View, unknown,
};

use level::{COIN_RADIUS, Enemy, Length, Level, PX};
use runner::{Action, Controls, Drive, Fate, HEIGHT, Runner, START, WALK, WIDTH};

const DIFFICULTY: Setting = Setting { key: "difficulty", default: 5, range: 1..=10, help: "how hard levels are" };
const DECISION_TICKS: Setting = Setting {
    key: "decision_ticks",
    default: generate::PROVEN_PERIOD,
    range: 1..=600,
    help: "the fewest ticks between asks",
};

pub static RULES: Rules = Rules {
    name: "dash",
    version: 1,
    seats: 1,
    tempo: Tempo::RealTime(TICK_RATE),
    default_clock: ClockKind::Charged,
    default_think_time: Duration::ZERO,
    default_players: &["cpu", "cpu,noise=0.3", "fixed", "random", "silent"],
    settings: &[DIFFICULTY, DECISION_TICKS],
    figures: &[
        Figure::new("clear_rate", "Cleared", Unit::Rate),
        Figure::new("clear_time_s", "Time s", Unit::Mean),
        Figure::new("coins_mean", "Coins", Unit::Mean),
        Figure::new("observation_age_ms", "Age ms", Unit::Mean),
        Figure::new("fall_rate", "Fell", Unit::Rate),
        Figure::new("enemy_rate", "Hit", Unit::Rate),
        Figure::new("stall_rate", "Stalled", Unit::Rate),
        Figure::new("stomps_mean", "Stomps", Unit::Mean),
    ],
    cautions: &[],
    score_label: "progress",
    score_event: None,
    asks_for_plan: false,
    layout: Layout::Race,
    controls: Some(shotclock_core::Controls::RunAndJump),
    styles: solver::STYLES,
    start: |settings, seed| Box::new(Dash::new(settings, seed)),
    constant,
    spell: |picks| Some(Action::ALL.get(usize::from(*picks.first()?))?.id().to_owned()),
};

pub const TICK_RATE: u32 = 60;

/// How far a player sees, from the runner's back.
pub const SIGHT: Length = 800 * PX;

/// A run that gets no further for this long is over, so that a player stuck at a wall stops paying for calls.
const STALL: Tick = 10 * TICK_RATE;

#[derive(Clone, Debug, PartialEq)]
pub struct Dash {
    pub level: Arc<Level>,
    pub runner: Runner,
    /// The action in force.
    pub action: Action,
    /// What a person holds down, in place of any action.
    keys: Option<Controls>,
    /// A bit for each coin that has been taken.
    pub coins: u128,
    /// The index of the first coin that is not wholly behind the runner. It saves a search on every tick.
    next_coin: usize,
    /// The greatest x so far, and when it was reached.
    record: (Length, Tick),
    pub time_limit: Tick,
    decision_ticks: Tick,
    asked_at: Tick,
    /// In ticks, from each usable answer's ask to its landing.
    ages: Ratio,
    asks: OpenAsks,
    shuffles: Rng,
}

impl Dash {
    pub fn new(settings: &Settings, seed: u64) -> Self {
        Self::on(generate::generate(seed, settings[&DIFFICULTY]).0, settings, seed)
    }

    /// A match on a given level, where [`Dash::new`] makes one from the seed.
    pub fn on(level: Level, settings: &Settings, seed: u64) -> Self {
        let mut asks = OpenAsks::default();
        asks.raise(0, Channel::Move);
        Self {
            // Twice what a walk would take, in whole seconds.
            time_limit: ((2 * level.goal / WALK) as Tick).next_multiple_of(TICK_RATE),
            level: Arc::new(level),
            runner: Runner::READY,
            action: Action::Idle,
            keys: None,
            coins: 0,
            next_coin: 0,
            record: (START, 0),
            decision_ticks: settings[&DECISION_TICKS],
            asked_at: 0,
            ages: Ratio::default(),
            asks,
            shuffles: Rng::stream(seed, "options"),
        }
    }

    /// From 0 at the start to 100 at the goal, rounded down to a tenth.
    pub fn progress(&self) -> f64 {
        f64::from((1000 * (self.record.0 - START) / (self.level.goal - WIDTH - START)).min(1000)) / 10.0
    }

    /// Those that have shown themselves and not been stomped.
    pub fn visible_enemies(&self) -> impl Iterator<Item = &Enemy> {
        let unseen = self.unseen_enemies();
        (0..).zip(&self.level.enemies).filter(move |(index, _)| unseen >> index & 1 == 0).map(|(_, enemy)| enemy)
    }

    fn unseen_enemies(&self) -> u32 {
        let hidden =
            (0..).zip(&self.level.enemies).map(|(index, enemy)| u32::from(self.record.0 < enemy.shows_at) << index);
        hidden.fold(self.runner.stomped, |all, bit| all | bit)
    }

    /// The ticks from one answer to the next, for a player that takes `delay` over each.
    fn period(&self, delay: Tick) -> Tick {
        delay.max(self.decision_ticks)
    }

    fn ending(&self) -> Option<&'static str> {
        match self.runner.fate {
            Some(Fate::Cleared) => Some("cleared"),
            Some(Fate::Fell) => Some("fell"),
            Some(Fate::Struck) => Some("hit_enemy"),
            None if self.runner.tick >= self.record.1 + STALL => Some("stalled"),
            None => (self.runner.tick >= self.time_limit).then_some("out_of_time"),
        }
    }

    fn ask_if_due(&mut self) {
        if self.keys.is_none()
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
        let is_behind = |coin: &[Length; 2]| coin[0] + COIN_RADIUS <= x;
        let mut first = self.next_coin;
        while coins.get(first).is_some_and(is_behind) {
            first += 1;
        }
        // A person can walk backwards.
        while first > 0 && !is_behind(&coins[first - 1]) {
            first -= 1;
        }
        self.next_coin = first;
        for (index, coin) in (first..).zip(&coins[first..]).take_while(|(_, coin)| coin[0] - COIN_RADIUS < x + WIDTH) {
            self.coins |= u128::from(coin[1] + COIN_RADIUS > y && coin[1] - COIN_RADIUS < y + HEIGHT) << index;
        }
    }
}

fn constant(answer: Option<&str>, _: Channel) -> Result<Picks, String> {
    let answer = answer.unwrap_or(Action::Jump.id()).trim();
    let found = Action::ALL.into_iter().find(|action| action.id().eq_ignore_ascii_case(answer));
    found.map(|action| vec![action as u8]).ok_or_else(|| unknown("dash action", answer, Action::ALL.map(Action::id)))
}

impl Game for Dash {
    fn tick(&self) -> Tick {
        self.runner.tick
    }

    fn step(&mut self) {
        self.runner.step(&self.level, self.keys.unwrap_or(self.action.controls()));
        self.take_coins();
        if self.runner.x > self.record.0 {
            self.record = (self.runner.x, self.runner.tick);
        }
        self.ask_if_due();
    }

    fn is_over(&self) -> bool {
        self.ending().is_some()
    }

    fn open_asks(&self) -> &OpenAsks {
        &self.asks
    }

    fn land(&mut self, seat: Seat, channel: Channel, input: &Input) {
        self.asks.close(seat, channel);
        if let Input::Answer(picks) = input {
            self.action = Action::ALL[usize::from(picks[0])];
            self.ages += Ratio::of(self.runner.tick - self.asked_at);
        }
        self.ask_if_due();
    }

    fn ended_for_want_of_an_answer(&self, _: Seat) -> bool {
        self.is_over() && self.runner.fate != Some(Fate::Cleared)
    }

    fn ask(&self, cue: &Cue) -> Ask {
        wording::ask(self, cue.delay, &mut self.shuffles.branch(cue.number.into()))
    }

    fn menu(&self, _: &Cue) -> Vec<Vec<u8>> {
        vec![Action::ALL.map(|action| action as u8).into()]
    }

    fn accepts(&self, _: &Cue, picks: &[u8]) -> bool {
        matches!(picks, &[pick] if usize::from(pick) < Action::ALL.len())
    }

    fn outcome(&self, _: Seat) -> Outcome {
        let (fate, rate) = (self.runner.fate, f64::from(TICK_RATE));
        let cleared = fate == Some(Fate::Cleared);
        let figures = vec![
            Ratio::of(cleared),
            if cleared { Ratio::of(f64::from(self.runner.tick) / rate) } else { Ratio::default() },
            Ratio::of(self.coins.count_ones()),
            Ratio::new(self.ages.sum * 1000.0 / rate, self.ages.count),
            Ratio::of(fate == Some(Fate::Fell)),
            Ratio::of(fate == Some(Fate::Struck)),
            Ratio::of(fate.is_none()),
            Ratio::of(self.runner.stomped.count_ones()),
        ];
        Outcome { score: self.progress(), ending: self.ending().unwrap_or("unfinished"), figures }
    }

    fn best_score(&self) -> f64 {
        100.0
    }

    fn digest(&self, digest: &mut Digest) {
        let runner = &self.runner;
        let mut add_pair = |high: i32, low: i32| digest.word((high as u64) << 32 | u64::from(low as u32));
        add_pair(runner.x, runner.y);
        add_pair(runner.vx, runner.vy);
        add_pair(runner.footing.into(), runner.stomped as i32);
        add_pair(self.level.goal, self.coins.count_ones() as i32);
    }

    fn solver(&self) -> Option<&dyn Solver> {
        Some(self)
    }

    fn rollouts(&mut self) -> Option<&mut dyn Rollouts> {
        Some(self)
    }

    fn drawing(&self) -> Option<&dyn Drawing> {
        Some(self)
    }

    fn human_control(&mut self) -> Option<&mut dyn HumanControl> {
        Some(self)
    }
}

impl Solver for Dash {
    fn solve(&self, cue: &Cue, style: usize, count: usize) -> Vec<Candidate> {
        solver::solve(self, cue.delay, style, count)
    }
}

impl HumanControl for Dash {
    fn seat_person(&mut self, seat: Seat) {
        self.control(seat, [0, 0]);
        self.asks.close(seat, Channel::Move);
    }

    /// The drive (-1 left, 0 stop, 1 walk, 2 sprint), and 1 while the jump is held.
    fn control(&mut self, _: Seat, [drive, jump]: Control) {
        let drive = [Drive::Left, Drive::Stop, Drive::Walk, Drive::Sprint][(drive.clamp(-1, 2) + 1) as usize];
        self.keys = Some(Controls { drive, jump: jump > 0 });
    }
}

impl Rollouts for Dash {
    /// Nothing is left to chance, so one rollout is exact.
    fn config(&self) -> RolloutConfig {
        RolloutConfig {
            source_noise: 0.0,
            source_asks: 1000,
            sampled_positions: 6,
            shortlist: 4,
            choosing_rollouts: 1,
            valuing_rollouts: 1,
            horizon: 12,
        }
    }

    /// The player could not know of an enemy that has yet to show itself, so a rollout has none.
    fn resample(&mut self, _: Rng) {
        self.runner.stomped = self.unseen_enemies();
    }

    /// A runner that is alive is taken to go on to the goal, and is better off for being further on.
    fn value(&self, _: Seat) -> f64 {
        let to_come =
            if self.is_over() && self.runner.fate != Some(Fate::Cleared) { 0.0 } else { 100.0 - self.progress() };
        self.progress() + 0.9 * to_come
    }
}

impl Drawing for Dash {
    fn draw(&self, view: &View) -> Scene {
        draw::level(self, view)
    }

    fn happening(&self, before: &dyn Any) -> Option<Happening> {
        let before: &Self = before.downcast_ref()?;
        let happened = [
            ("cleared", self.runner.fate == Some(Fate::Cleared)),
            ("lost", self.is_over()),
            ("stomp", self.runner.stomped != before.runner.stomped),
            ("coin", self.coins != before.coins),
            ("jump", self.runner.vy > before.runner.vy.max(0)),
        ];
        happened.into_iter().find_map(|(name, did)| did.then_some(Happening { name, seat: 0 }))
    }

    fn progress(&self, _: Seat) -> Option<Progress> {
        Some(Progress { label: "Progress", done: self.progress(), total: self.best_score() })
    }

    fn captions(&self, _: Seat) -> Vec<Caption> {
        let seconds = |ticks: f64| ticks / f64::from(TICK_RATE);
        vec![
            Caption::new("Coins", format!("{} of {}", self.coins.count_ones(), self.level.coins.len())),
            Caption::new("Time left", format!("{:.0} s", seconds((self.time_limit - self.runner.tick).into()))),
            Caption::new(
                "Observation age",
                self.ages.mean().map_or("–".into(), |age| format!("{:.0} ms", 1000.0 * seconds(age))),
            ),
        ]
    }
}
