//! How `cpu` steers. It takes the first action, in its style's order, from which a search finds a path ahead.

use shotclock_core::{Candidate, Tick};

use super::explanation::MAX_REACTION_TICKS;
use super::level::{Length, PX};
use super::runner::{Action, Runner, SPRINT};
use super::search::{JUMP_FIRST, SPRINT_FIRST, Search};
use super::state::{Dash, SIGHT};

/// The names of the entries of [`ORDERS`].
pub const STYLES: &[&str] = &["balanced", "sprinter", "walker", "hopper"];

const WALK_FIRST: [Action; 4] = [Action::MoveRight, Action::Jump, Action::Sprint, Action::Idle];

/// The orders in which each style tries the actions: when the player can react in time to an enemy that appears, and
/// when it cannot. Such an enemy does no harm to a runner that is in the air.
const ORDERS: [[[Action; 4]; 2]; 4] = [
    [SPRINT_FIRST, JUMP_FIRST],
    [SPRINT_FIRST, SPRINT_FIRST],
    [WALK_FIRST, WALK_FIRST],
    [JUMP_FIRST, JUMP_FIRST],
];

/// The search looks this far beyond the next few actions, which is more than a jump and its run-up.
const LOOK_AHEAD: Length = 320 * PX;

/// Ranks the actions. One that has a path ahead is worth 1 or more, and one that has none is worth 0 or less.
pub fn solve(game: &Dash, delay: Tick, style: usize, count: usize) -> Vec<Candidate> {
    let mut runner = Runner {
        stomped: game.unseen_enemies(),
        ..game.runner
    };
    // No match lasts this long, and the cap keeps the arithmetic small.
    let delay = delay.min(game.time_limit);
    let period = game.period(delay);
    let [fast, slow] = ORDERS[style];
    let order = if period + delay > MAX_REACTION_TICKS {
        slow
    } else {
        fast
    };
    let reach = SIGHT.min(LOOK_AHEAD + SPRINT * (delay + 3 * period) as Length);
    let horizon = game.level.goal.min(runner.x + reach);
    let thorough = Search {
        level: &game.level,
        period,
        horizon,
        order,
        may_bump: true,
        budget: 600,
    };
    let quick = Search {
        may_bump: false,
        budget: 40,
        ..thorough
    };
    // The action in force runs on until the answer lands, and may settle the matter before then.
    let settled = thorough.hold(&mut runner, game.action, delay);
    let order = thorough.order_for(&runner);

    let mut values = [f64::NEG_INFINITY; 4];
    'passes: for (search, value) in [(quick, 1.2), (thorough, 1.1)] {
        for (place, action) in order.into_iter().enumerate() {
            if values[place] >= 1.0 {
                continue;
            }
            let found = match settled {
                Some(alive) => alive.then_some(()).ok_or(runner.x),
                None => search.run(runner, action).map(drop),
            };
            values[place] = match found {
                Ok(()) => value - 0.02 * place as f64,
                Err(furthest) => f64::from(furthest - horizon) / f64::from(10 * SIGHT),
            };
            if values.iter().filter(|&&value| value >= 1.0).count() >= count {
                break 'passes;
            }
        }
    }
    let mut places = [0, 1, 2, 3];
    places.sort_by(|&a, &b| values[b].total_cmp(&values[a]));
    let candidate = |place: usize| Candidate {
        picks: vec![order[place] as u8],
        value: values[place],
    };
    places.into_iter().take(count.max(1)).map(candidate).collect()
}
