//! Dash as a [`Game`], with every capability but coaching.

use std::any::Any;

use shotclock_core::{
    Ask, Candidate, Caption, Channel, Control, Cue, Digest, Drawing, Game, Happening, HumanControl, Input, OpenAsks,
    Outcome, Picks, Progress, Ratio, Rng, RolloutConfig, Rollouts, Scene, Seat, Solver, Tick, View,
};
use shotclock_wording::{message, some_of};

use super::runner::{Action, Buttons, Drive, Fate};
use super::state::{Dash, TICK_RATE};
use super::{draw, rule_of_thumb, solver, wording};

/// A drill charges this much progress for ending the run. It is what is left of a level on average.
const LOST_RUN: f64 = 50.0;

impl Game for Dash {
    fn tick(&self) -> Tick {
        self.runner.tick
    }

    fn step(&mut self) {
        self.advance();
    }

    fn is_over(&self) -> bool {
        self.ending().is_some()
    }

    fn open_asks(&self) -> &OpenAsks {
        &self.asks
    }

    fn land(&mut self, seat: Seat, channel: Channel, input: &Input) {
        self.asks.close(seat, channel);
        self.history.add_input(input, self.runner.tick - self.asked_at);
        if let Input::Answer(picks) = input {
            self.action = Action::ALL[usize::from(picks[0])];
            self.observation_ages += Ratio::of(self.runner.tick - self.asked_at);
        }
        self.ask_if_due();
    }

    fn ended_for_want_of_an_answer(&self, _: Seat) -> bool {
        self.is_over() && self.runner.fate != Some(Fate::Cleared)
    }

    fn ask(&self, cue: &Cue) -> Ask {
        wording::ask(self, cue.delay, &mut self.shuffle_rng.branch(cue.number.into()))
    }

    fn menu(&self, _: &Cue) -> Vec<Vec<u8>> {
        vec![Action::ALL.map(|action| action as u8).into()]
    }

    fn accepts(&self, _: &Cue, picks: &[u8]) -> bool {
        matches!(picks, &[pick] if usize::from(pick) < Action::ALL.len())
    }

    fn outcome(&self, _: Seat) -> Outcome {
        let fate = self.runner.fate;
        let rate = f64::from(TICK_RATE);
        let cleared = fate == Some(Fate::Cleared);
        let figures = vec![
            Ratio::of(cleared),
            if cleared {
                Ratio::of(f64::from(self.runner.tick) / rate)
            } else {
                Ratio::default()
            },
            Ratio::of(self.coins.count_ones()),
            Ratio::new(self.observation_ages.sum * 1000.0 / rate, self.observation_ages.count),
            Ratio::of(fate == Some(Fate::Fell)),
            Ratio::of(fate == Some(Fate::Struck)),
            Ratio::of(fate.is_none()),
            Ratio::of(self.runner.stomped.count_ones()),
        ];
        Outcome {
            score: self.progress(),
            ending: self.ending().unwrap_or("unfinished"),
            figures,
        }
    }

    fn counts(&self, seat: Seat) -> Vec<u32> {
        let open_ask = self.asks.get(seat, Channel::Move);
        let waited = open_ask.map_or(0, |_| self.runner.tick - self.asked_at);
        self.history.counts(&self.level, &self.runner, waited)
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

    fn rule_of_thumb(&self, cue: &Cue, player: Rng) -> Option<Picks> {
        Some(vec![rule_of_thumb::action(self, cue.delay, player) as u8])
    }
}

impl HumanControl for Dash {
    fn seat_person(&mut self, seat: Seat) {
        self.control(seat, [0, 0]);
        self.asks.close(seat, Channel::Move);
    }

    fn control(&mut self, _: Seat, [drive, jump]: Control) {
        let drive = match drive {
            ..=-1 => Drive::Left,
            0 => Drive::Stop,
            1 => Drive::Walk,
            2.. => Drive::Sprint,
        };
        self.buttons = Some(Buttons { drive, jump: jump > 0 });
    }
}

impl Rollouts for Dash {
    fn config(&self) -> RolloutConfig {
        RolloutConfig {
            rule_source_share: 0.15,
            source_noise: 0.05,
            source_asks: 1000,
            sampled_positions: 10,
            panel_rules: 0,
            panel_random: 6,
            screening_rollouts: 4,
            rule_rollout_share: 0.5,
            shortlist: 4,
            choosing_rollouts: 4,
            valuing_rollouts: 4,
            horizon: 16,
        }
    }

    /// The player could not know of an enemy that has not yet appeared, so a rollout has none.
    fn resample(&mut self, _: Rng) {
        self.runner.stomped = self.unseen_enemies();
    }

    /// A fatal mistake costs the same wherever it is made, so that every position counts equally.
    fn value(&self, _: Seat) -> f64 {
        let is_lost = self.is_over() && self.runner.fate != Some(Fate::Cleared);
        self.progress() - if is_lost { LOST_RUN } else { 0.0 }
    }
}

impl Drawing for Dash {
    fn draw(&self, view: &View) -> Scene {
        draw::level(self, view)
    }

    fn happening(&self, before: &dyn Any) -> Option<Happening> {
        let before: &Self = before.downcast_ref()?;
        let name = if self.runner.fate == Some(Fate::Cleared) {
            "cleared"
        } else if self.is_over() {
            "lost"
        } else if self.runner.stomped != before.runner.stomped {
            "stomp"
        } else if self.coins != before.coins {
            "coin"
        } else if self.runner.vy > before.runner.vy.max(0) {
            "jump"
        } else {
            return None;
        };
        Some(Happening { name, seat: 0 })
    }

    fn progress(&self, _: Seat) -> Option<Progress> {
        Some(Progress {
            label: message!("fact-progress"),
            done: self.progress(),
            total: self.best_score(),
        })
    }

    fn captions(&self, _: Seat) -> Vec<Caption> {
        let seconds = |ticks: f64| ticks / f64::from(TICK_RATE);
        let time_left = seconds((self.time_limit - self.runner.tick).into());
        vec![
            Caption::new(
                message!("fact-coins"),
                some_of(self.coins.count_ones(), self.level.coins.len()),
            ),
            Caption::new(
                message!("fact-time-left"),
                message!("seconds", seconds = format!("{time_left:.0}")),
            ),
            Caption::figure(
                message!("fact-observation-age"),
                self.observation_ages
                    .mean()
                    .map_or("–".to_owned(), |age| format!("{:.0} ms", 1000.0 * seconds(age))),
            ),
        ]
    }
}
