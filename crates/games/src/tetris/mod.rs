//! Tetris for one player. One tick is one piece, which drops straight down where the player says.
//!
//! `docs/games/tetris.md` has the rules.

pub mod board;
pub mod bot;
mod constants;
mod draw;
mod explanation;
pub mod features;
mod game;
pub mod network;
pub mod piece;
mod rule_of_thumb;
mod rules;
pub mod solver;
mod state;
mod wording;

pub use constants::{COLS, POINTS, ROWS, SPAWN_X};
pub use rules::RULES;
pub use state::{Cells, Ending, PIECES, Tetris};
