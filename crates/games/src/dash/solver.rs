//! `cpu`: the first action, in its style's order, from which a search finds a way to the edge of what it can see.

use shotclock_core::{Candidate, Tick};

use super::level::{Length, PX};
use super::runner::{Action, Runner, SPRINT};
use super::search::{HASTY, JUMPY, Search};
use super::{Dash, SIGHT};

pub const STYLES: &[&str] = &["balanced", "sprinter", "walker", "hopper"];

const WARY: [Action; 4] = [Action::MoveRight, Action::Jump, Action::Sprint, Action::Idle];

/// For each style: its order when it can react in time, and when it cannot. A lurker does no harm to a runner in the air.
const ORDERS: [[[Action; 4]; 2]; 4] = [[HASTY, JUMPY], [HASTY; 2], [WARY; 2], [JUMPY; 2]];

/// The most ticks from a surprise to an answer about it that still leave time to jump at a sprint.
const IN_TIME: Tick = 16;

/// How far to look beyond the next few actions: more than a jump and the run-up to it.
const LOOK_AHEAD: Length = 320 * PX;

/// An action with a way on is worth 1 or more, and one with none is worth 0 or less.
pub fn solve(game: &Dash, delay: Tick, style: usize, count: usize) -> Vec<Candidate> {
    let mut runner = Runner { stomped: game.unseen_enemies(), ..game.runner };
    // No match lasts this long, and the cap keeps the arithmetic small.
    let delay = delay.min(game.time_limit);
    let period = game.period(delay);
    let order = ORDERS[style][usize::from(period + delay > IN_TIME)];
    let reach = SIGHT.min(LOOK_AHEAD + SPRINT * (delay + 3 * period) as Length);
    let horizon = game.level.goal.min(runner.x + reach);
    let thorough = Search { level: &game.level, period, horizon, order, may_bump: true, budget: 600 };
    let graceful = Search { may_bump: false, budget: 40, ..thorough };
    // The action in force runs on until the answer lands, and may settle the matter before then.
    let settled = thorough.hold(&mut runner, game.action, delay);
    let order = thorough.order_for(&runner);

    let mut values = [f64::NEG_INFINITY; 4];
    'passes: for (search, worth) in [(graceful, 1.2), (thorough, 1.1)] {
        for (place, action) in order.into_iter().enumerate() {
            if values[place] >= 1.0 {
                continue;
            }
            let found = match settled {
                Some(alive) => alive.then_some(()).ok_or(runner.x),
                None => search.run(runner, action).map(drop),
            };
            values[place] = match found {
                Ok(()) => worth - 0.02 * place as f64,
                Err(furthest) => f64::from(furthest - horizon) / f64::from(10 * SIGHT),
            };
            if values.iter().filter(|&&value| value >= 1.0).count() >= count {
                break 'passes;
            }
        }
    }
    let mut places = [0, 1, 2, 3];
    places.sort_by(|&a, &b| values[b].total_cmp(&values[a]));
    let candidate = |place: usize| Candidate { picks: vec![order[place] as u8], value: values[place] };
    places.into_iter().take(count.max(1)).map(candidate).collect()
}
