//! The games. Each is one folder here and one line in [`GAMES`].

pub mod dash;
mod effects;
pub mod hockey;
pub mod tetris;

use shotclock_core::{Rules, unknown};

pub static GAMES: &[&Rules] = &[&hockey::RULES, &tetris::RULES, &dash::RULES];

/// The game of this name, in any letter case.
pub fn find(name: &str) -> Result<&'static Rules, String> {
    let found = GAMES.iter().copied().find(|rules| rules.name.eq_ignore_ascii_case(name));
    found.ok_or_else(|| unknown("game", name, GAMES.iter().map(|rules| rules.name)))
}
