//! Looks for a way ahead through the four actions, depth first.
//!
//! It decides which levels are kept, so a change to what it finds is a change to the rules.

use shotclock_core::Tick;

use super::level::{Length, Level, PX};
use super::runner::{Action, Fate, Runner, WIDTH};

const SLOTS: usize = 1024;

/// Orders in which to try the actions.
pub const HASTY: [Action; 4] = [Action::Sprint, Action::Jump, Action::MoveRight, Action::Idle];
pub const JUMPY: [Action; 4] = [Action::Jump, Action::Sprint, Action::MoveRight, Action::Idle];

#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub level: &'a Level,
    /// How long each action is held.
    pub period: Tick,
    /// Getting here alive is success. Nothing past it is looked at.
    pub horizon: Length,
    /// The order in which actions are tried.
    pub order: [Action; 4],
    /// Whether a way may run into a wall.
    pub may_bump: bool,
    /// How many actions to try before giving up.
    pub budget: u32,
}

/// What a search has done so far.
struct Trail {
    /// Fingerprints of places that have been tried. A newer one may push out an older.
    seen: [u16; SLOTS],
    spent: u32,
    furthest: Length,
    /// Last first.
    way: Vec<Action>,
}

impl Search<'_> {
    /// A way to the horizon that begins with `first`, or else the furthest x that was reached.
    pub fn run(&self, from: Runner, first: Action) -> Result<Vec<Action>, Length> {
        let mut trail = Trail { seen: [0; SLOTS], spent: 0, furthest: from.x, way: Vec::new() };
        if !self.explore(from, first, &mut trail) {
            return Err(trail.furthest);
        }
        trail.way.reverse();
        Ok(trail.way)
    }

    /// At a wall the jump comes first. Otherwise there would always be a way that puts it off once more.
    pub fn order_for(&self, runner: &Runner) -> [Action; 4] {
        if runner.bumped { JUMPY } else { self.order }
    }

    /// Holds an action for so many ticks. `Some` if that settles things: true for the horizon, false for a dead end.
    pub fn hold(&self, runner: &mut Runner, action: Action, ticks: Tick) -> Option<bool> {
        let controls = action.controls();
        for _ in 0..ticks {
            runner.step(self.level, controls);
            // There is no way up from inside a gap.
            let sinking = runner.y < 0 && runner.vy <= 0 && !runner.can_jump();
            if sinking || runner.fate == Some(Fate::Struck) || runner.bumped && !self.may_bump {
                return Some(false);
            }
            if runner.x + WIDTH >= self.horizon {
                return Some(true);
            }
        }
        None
    }

    fn explore(&self, from: Runner, action: Action, trail: &mut Trail) -> bool {
        trail.spent += 1;
        let mut runner = from;
        let found = self.hold(&mut runner, action, self.period).unwrap_or_else(|| {
            trail.furthest = trail.furthest.max(runner.x);
            // Standing still is waiting, which only an enemy makes worthwhile. Pushing at a wall is never a way on.
            let stuck = (runner.x, runner.y) == (from.x, from.y) && action != Action::Idle;
            !stuck
                && trail.is_new(self.place(&runner))
                && self
                    .order_for(&runner)
                    .into_iter()
                    .any(|next| trail.spent < self.budget && self.explore(runner, next, trail))
        });
        if found {
            trail.way.push(action);
        }
        found
    }

    /// Runners that differ by little have much the same future, so only one of them is followed.
    fn place(&self, runner: &Runner) -> u64 {
        let enemy = self.level.enemy_near(runner.x).map_or(0, |index| self.level.enemies[index].at(runner.tick).0);
        let parts = [runner.x / (12 * PX), runner.y / (16 * PX), runner.vx / (2 * PX), runner.vy / (4 * PX)];
        let parts = parts.into_iter().chain([enemy / (32 * PX), runner.can_jump().into(), runner.stomped as i32]);
        parts.fold(1, |hash: u64, part| (hash.rotate_left(23) ^ part as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }
}

impl Trail {
    fn is_new(&mut self, place: u64) -> bool {
        let (slot, fingerprint) = ((place >> 48) as usize % SLOTS, (place >> 32) as u16 | 1);
        std::mem::replace(&mut self.seen[slot], fingerprint) != fingerprint
    }
}
