//! The ask in words. It gives facts and no advice, and is short because users pay by the token.

use serde_json::{Value, json};
use shotclock_core::{Ask, Picture, Question, QuestionKind, Rng, Tick, View};

use super::draw;
use super::level::{ENEMY_SIZE, EnemyPosition, Kind, Length, PX, STEP, TILE};
use super::runner::*;
use super::state::{Dash, SIGHT, STALL_TICKS, TICK_RATE};

const LEGEND: &str = "see the picture, at one pixel per px. The runner is cyan and enemies are red. Ground is dark blue, \
                      with a mark every 32 px. Walls and stairs are green and platforms violet. Yellow coins do no harm";

/// Makes the ask for an answer that is expected to land after `delay` ticks.
pub fn ask(game: &Dash, delay: Tick, rng: &mut Rng) -> Ask {
    let runner = &game.runner;
    let state = json!({
        "player": {
            "x": px(runner.x),
            "y": px(runner.y),
            "vx": speed(runner.vx),
            "vy": speed(runner.vy),
            "is_grounded": runner.is_grounded(),
        },
        "upcoming_obstacles": obstacles(game),
        "can_jump": runner.can_jump(),
        "jump_distance": px(Runner::jump_at(runner.vx, Tick::MAX).length),
        "goal_distance": px(game.level.goal - runner.x - WIDTH),
        "ticks_left": game.time_limit - runner.tick,
        "current_action": game.action.id(),
        "answer_delay_ticks": delay,
        "answer_held_ticks": game.period(delay),
    });
    let mut beside_picture = state.clone();
    beside_picture["player"] = json!({"vx": speed(runner.vx), "vy": speed(runner.vy)});
    beside_picture["upcoming_obstacles"] = LEGEND.into();
    let picture = Some(Picture {
        scene: draw::level(game, &View::default()),
        state: beside_picture,
    });
    let options = Action::ALL.map(|action| (action.id(), meaning(action)));
    let question = Question::new("action", QuestionKind::Choice, "What does the runner do next?", options);
    Ask {
        brief: brief(),
        state,
        questions: vec![question.shuffled(rng)],
        picture,
        ..Ask::default()
    }
}

fn brief() -> String {
    let Jump {
        height: high, ticks, ..
    } = Runner::jump_at(0, Tick::MAX);
    let low = Runner::jump_at(0, 8).height;
    format!(
        "You steer a runner, {} px wide and {} tall, rightwards to a goal. Your score is how far you get. Falling \
         into a gap, touching an enemy other than from above, or {} s without progress ends the run. Some enemies \
         hide until you are near. Walls, stairs \
         ({} px up every {}) and floating platforms ({} thick) are solid. Time is in ticks, {TICK_RATE} a second, and \
         speed in px per tick. y and heights count up from the ground, and distances from the runner's front. Speed \
         changes by {} a tick, or {} in the air. A held jump rises {} px and lasts {ticks} ticks; let go after 8 ticks, \
         it rises {}. The current action goes on until your answer takes effect, which is then held until the next.",
        px(WIDTH),
        px(HEIGHT),
        STALL_TICKS / TICK_RATE,
        px(TILE),
        px(STEP * TILE),
        px(TILE),
        speed(GROUND_ACCELERATION),
        speed(AIR_ACCELERATION),
        px(high),
        px(low),
    )
}

fn meaning(action: Action) -> String {
    match action {
        Action::MoveRight => format!("walk right at speed {}", speed(WALK)),
        Action::Sprint => format!("run right at speed {}", speed(SPRINT)),
        Action::Jump => format!(
            "jump, and again on each landing; keeps its speed, or speeds up to {}",
            speed(WALK)
        ),
        Action::Idle => "slow to a stop".to_owned(),
    }
}

/// Lists everything from under the runner to the edge of its sight, nearest first.
fn obstacles(game: &Dash) -> Vec<Value> {
    let runner = &game.runner;
    let front = game.runner.x + WIDTH;
    let in_sight = |left: Length, right: Length| right > runner.x && left < runner.x + SIGHT;
    let terrain = game
        .level
        .obstacles
        .iter()
        .filter(|piece| in_sight(piece.left(), piece.right()))
        .map(|piece| {
            let kind = match piece.kind {
                Kind::Gap => "gap",
                Kind::Wall => "wall",
                Kind::Stairs => "stairs",
                Kind::Platform => "platform",
            };
            let mut facts =
                json!({"type": kind, "distance": px(piece.left() - front), "width": px(piece.width * TILE)});
            if piece.kind != Kind::Gap {
                facts["height"] = px(piece.height * TILE).into();
            }
            (piece.left(), facts)
        });
    let enemies = game
        .visible_enemies()
        .filter(|enemy| in_sight(enemy.from, enemy.from + enemy.range + ENEMY_SIZE));
    let enemies = enemies.map(|enemy| {
        let EnemyPosition { x, vx } = enemy.at(runner.tick);
        let facts = json!({
            "type": "enemy",
            "distance": px(x - front),
            "width": px(ENEMY_SIZE),
            "y": px(enemy.y),
            "height": px(enemy.y + ENEMY_SIZE),
            "vx": speed(vx),
            "turns_at": [px(enemy.from - front), px(enemy.from + enemy.range - front)],
        });
        (x, facts)
    });
    let mut all: Vec<_> = terrain.chain(enemies).collect();
    all.sort_by_key(|(x, _)| *x);
    all.into_iter().map(|(_, facts)| facts).collect()
}

fn px(length: Length) -> i32 {
    (length + PX / 2).div_euclid(PX)
}

fn speed(per_tick: Length) -> f64 {
    libm::round(f64::from(per_tick) * 100.0 / f64::from(PX)) / 100.0
}
