//! Simple players that jump when something is near. Drills use them to lead up to a position and to play on from it.

use shotclock_core::{Rng, Tick};

use super::level::{ENEMY_SIZE, Kind, Length, PX};
use super::runner::{Action, WIDTH};
use super::state::Dash;

/// Returns the action of one such player. `player` decides its pace, its timing and its blind spots.
pub fn action(game: &Dash, delay: Tick, mut player: Rng) -> Action {
    let runner = &game.runner;
    let pace = if player.unit() < 0.75 {
        Action::Sprint
    } else {
        Action::MoveRight
    };
    let minds_everything = player.unit() < 0.5;
    let holds_to_the_top = player.unit() < 0.6;
    let [gap_notice, wall_notice, enemy_notice] = [80, 130, 130].map(|most| (40 + player.below(most) as Length) * PX);

    let back = runner.x + runner.vx * delay.min(game.time_limit) as Length;
    let is_near = |left: Length, right: Length, notice: Length| left - (back + WIDTH) < notice && right > back + WIDTH;
    let terrain_is_near = game.level.obstacles.iter().any(|piece| match piece.kind {
        Kind::Gap => is_near(piece.left(), piece.right(), gap_notice),
        Kind::Wall | Kind::Stairs => is_near(piece.left(), piece.right(), wall_notice),
        Kind::Platform => minds_everything && is_near(piece.left(), piece.right(), wall_notice),
    });
    let enemy_is_near = game.visible_enemies().any(|enemy| {
        let x = enemy.at(runner.tick).x;
        (enemy.y == 0 || minds_everything) && is_near(x, x + ENEMY_SIZE, enemy_notice)
    });
    if terrain_is_near || enemy_is_near || holds_to_the_top && runner.vy > 0 {
        Action::Jump
    } else {
        pace
    }
}
