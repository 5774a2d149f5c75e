//! The games. Each is one folder here and one entry in [`GAMES`].
//!
//! Every folder has the same main files: `rules.rs` declares the game, `state.rs` holds a match's state, and `game.rs`
//! implements [`Game`](shotclock_core::Game) and its capabilities from `wording.rs`, `solver.rs` and `draw.rs`.

pub mod dash;
mod effects;
pub mod hockey;
pub mod tetris;

use shotclock_core::{Rules, unknown};
use shotclock_wording::Message;

pub static GAMES: &[&Rules] = &[&hockey::RULES, &tetris::RULES, &dash::RULES];

pub fn find(name: &str) -> Result<&'static Rules, Message> {
    let found = GAMES
        .iter()
        .copied()
        .find(|rules| rules.name.eq_ignore_ascii_case(name));
    found.ok_or_else(|| unknown("game", name, GAMES.iter().map(|rules| rules.name)))
}
