//! The games. Each is one folder here and one entry in [`GAMES`].
//!
//! Every folder has the same main files: `rules.rs` declares the game, `state.rs` holds a match's state, and `game.rs`
//! implements [`Game`](shotclock_core::Game) and its capabilities from `wording.rs`, `solver.rs` and `draw.rs`.

#![warn(missing_docs)]

pub mod dash;
mod effects;
pub mod hockey;
pub mod tetris;

use shotclock_core::{Rules, unknown};

/// These are all of the games.
pub static GAMES: &[&Rules] = &[&hockey::RULES, &tetris::RULES, &dash::RULES];

/// Finds the game of this name, in any letter case.
pub fn find(name: &str) -> Result<&'static Rules, String> {
    let found = GAMES
        .iter()
        .copied()
        .find(|rules| rules.name.eq_ignore_ascii_case(name));
    found.ok_or_else(|| unknown("game", name, GAMES.iter().map(|rules| rules.name)))
}
