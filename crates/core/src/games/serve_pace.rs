//! Gives a person time to meet a serve. It changes when ticks are played, and never what happens in them.

use crate::decisions::cue::Tick;

/// Play starts at this share of its speed, and is at full speed after this many ticks.
const FIRST_SPEED: f64 = 0.15;
const SLOW_TICKS: Tick = 120;

#[derive(Default)]
pub struct ServePace {
    goals: u32,
    served_at: Tick,
}

impl ServePace {
    /// The share of its usual speed at which a match should go now. `goals` is `None` in a game with none.
    pub fn speed(&mut self, tick: Tick, goals: Option<u32>) -> f64 {
        let Some(goals) = goals else { return 1.0 };
        if goals != self.goals {
            *self = Self { goals, served_at: tick };
        }
        (FIRST_SPEED + (1.0 - FIRST_SPEED) * f64::from(tick - self.served_at) / f64::from(SLOW_TICKS)).min(1.0)
    }

    /// Whether the tick before this one had a goal.
    pub fn follows_a_goal(&self, tick: Tick) -> bool {
        self.goals > 0 && tick == self.served_at + 1
    }
}
