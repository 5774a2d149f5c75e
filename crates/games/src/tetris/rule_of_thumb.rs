//! Simple players that weigh a few facts about each drop. Drills take positions from their mistakes.

use shotclock_core::Rng;

use super::board::Board;
use super::piece::{Move, Piece};

/// Returns the drop of one such player. `player` decides what it cares about.
pub fn placement(board: &Board, piece: Piece, mut player: Rng) -> Option<Move> {
    let per_hole = player.between(1.0, 10.0);
    let per_row = player.between(0.0, 2.0);
    let per_line = player.between(-3.0, 3.0);
    let cost = |to: Move| {
        let dropped = board.drop(piece, to)?;
        let cost = per_hole * f64::from(dropped.board.hole_count())
            + per_row * f64::from(dropped.floor)
            + per_line * f64::from(dropped.lines % 4)
            + f64::from(dropped.board.steps());
        Some((cost, to))
    };
    let cheapest = piece.moves().filter_map(cost).min_by(|a, b| a.0.total_cmp(&b.0));
    cheapest.map(|(_, to)| to)
}
