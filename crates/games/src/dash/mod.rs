//! Dash, a platform game for one player, who steers by one of four actions while the level keeps moving.
//!
//! An answer is a [`runner::Action`], which is held until the next one lands. `docs/games/dash.md` has the rules.

mod draw;
mod explanation;
mod game;
pub mod generate;
pub mod level;
mod rule_of_thumb;
mod rules;
pub mod runner;
mod search;
mod solver;
mod state;
mod wording;

pub use rules::RULES;
pub use state::{Dash, SIGHT, TICK_RATE};
