//! A depth-first search through the four actions for a path ahead.
//!
//! It decides which levels are kept, so a change to what it finds is a change to the rules.

use shotclock_core::Tick;

use super::level::{Length, Level, PX};
use super::runner::{Action, Fate, Runner, WIDTH};

const SEEN_SLOTS: usize = 1024;

/// An order of trying the actions that prefers speed.
pub const SPRINT_FIRST: [Action; 4] = [Action::Sprint, Action::Jump, Action::MoveRight, Action::Idle];
/// One that prefers to be in the air.
pub const JUMP_FIRST: [Action; 4] = [Action::Jump, Action::Sprint, Action::MoveRight, Action::Idle];

#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub level: &'a Level,
    /// Each action is held for this many ticks.
    pub period: Tick,
    /// The search succeeds when the runner gets here alive.
    pub horizon: Length,
    pub order: [Action; 4],
    /// If this is false, a path may not run into a wall.
    pub may_bump: bool,
    /// The search gives up after trying this many actions.
    pub budget: u32,
}

/// What a search has done so far.
struct SearchState {
    /// Hashes of the positions that have been tried. A newer one may replace an older one.
    seen: [u16; SEEN_SLOTS],
    spent: u32,
    furthest: Length,
    /// The actions that succeeded, last first.
    path: Vec<Action>,
}

impl Search<'_> {
    /// Returns a path to the horizon that begins with `first`, or else the furthest x that was reached.
    pub fn run(&self, from: Runner, first: Action) -> Result<Vec<Action>, Length> {
        let mut state = SearchState {
            seen: [0; SEEN_SLOTS],
            spent: 0,
            furthest: from.x,
            path: Vec::new(),
        };
        if !self.explore(from, first, &mut state) {
            return Err(state.furthest);
        }
        state.path.reverse();
        Ok(state.path)
    }

    /// Returns the order in which to try the actions. At a wall the jump comes first, since there would otherwise
    /// always be a path that puts it off once more.
    pub fn order_for(&self, runner: &Runner) -> [Action; 4] {
        if runner.bumped { JUMP_FIRST } else { self.order }
    }

    /// Holds an action for some ticks. It returns `Some(true)` if that reaches the horizon, `Some(false)` if it is a
    /// dead end, and `None` if it settles nothing.
    pub fn hold(&self, runner: &mut Runner, action: Action, ticks: Tick) -> Option<bool> {
        let buttons = action.buttons();
        for _ in 0..ticks {
            runner.step(self.level, buttons);
            // A runner cannot get out of a gap.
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

    fn explore(&self, from: Runner, action: Action, state: &mut SearchState) -> bool {
        state.spent += 1;
        let mut runner = from;
        let found = self.hold(&mut runner, action, self.period).unwrap_or_else(|| {
            state.furthest = state.furthest.max(runner.x);
            // Standing still on purpose can let an enemy pass, but pushing at a wall never helps.
            let stuck = (runner.x, runner.y) == (from.x, from.y) && action != Action::Idle;
            !stuck
                && state.is_new(self.place(&runner))
                && self
                    .order_for(&runner)
                    .into_iter()
                    .any(|next| state.spent < self.budget && self.explore(runner, next, state))
        });
        if found {
            state.path.push(action);
        }
        found
    }

    /// Hashes a runner coarsely. Runners that differ by little have much the same future, so only one is followed.
    fn place(&self, runner: &Runner) -> u64 {
        let enemy = self
            .level
            .enemy_near(runner.x)
            .map_or(0, |index| self.level.enemies[index].at(runner.tick).x);
        let parts = [
            runner.x / (12 * PX),
            runner.y / (16 * PX),
            runner.vx / (2 * PX),
            runner.vy / (4 * PX),
        ];
        let parts = parts
            .into_iter()
            .chain([enemy / (32 * PX), runner.can_jump().into(), runner.stomped as i32]);
        parts.fold(1, |hash: u64, part| {
            (hash.rotate_left(23) ^ part as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        })
    }
}

impl SearchState {
    fn is_new(&mut self, place: u64) -> bool {
        let slot = (place >> 48) as usize % SEEN_SLOTS;
        let fingerprint = (place >> 32) as u16 | 1;
        std::mem::replace(&mut self.seen[slot], fingerprint) != fingerprint
    }
}
