//! Bots in JavaScript: the prompts that ask for one, the code in a reply, and the script that hosts it.
//!
//! Nothing here runs JavaScript. An engine evaluates [`HOST`], gives it [`setup`], then sends a [`question`] a piece.

mod declarations;
mod extract;

use serde_json::{Value, json};
use shotclock_core::{Failure, Forfeit, Picks};

pub use extract::extract;

use super::Tetris;
use super::board::{COLS, ROWS};
use super::piece::{Move, Piece};

pub const HOST: &str = include_str!("host.js");

/// By name. The first is the default.
pub const PROMPTS: &[(&str, &str)] = &[
    ("en", include_str!("prompts/en.txt")),
    ("ja", include_str!("prompts/ja.txt")),
    ("full-en", concat!(include_str!("prompts/en.txt"), include_str!("prompts/details-en.txt"))),
    ("full-ja", concat!(include_str!("prompts/ja.txt"), include_str!("prompts/details-ja.txt"))),
];

/// Bots that come with Shotclock, by name. They stand for no model.
pub const EXAMPLES: &[(&str, &str)] = &[
    ("greedy", include_str!("examples/greedy.js")),
    ("tidy", include_str!("examples/tidy.js")),
    ("stacker", include_str!("examples/stacker.js")),
];

/// All that the host is told before a game, as JSON. It is the same whatever the seed.
pub fn setup(code: &str) -> String {
    let shapes = Piece::ALL.map(|piece| [0, 1, 2, 3].map(|r| piece.shape(r).cells));
    json!({"code": code, "shapes": shapes, "cols": COLS, "rows": ROWS}).to_string()
}

/// The piece in play and the board, as one line of JSON.
pub fn question(game: &Tetris) -> String {
    serde_json::to_string(&(game.piece as u8, &game.cells)).expect("numbers are JSON")
}

/// Returns the move in a bot's answer. The bot can tamper with the host, so the answer is checked in full.
pub fn picks(game: &Tetris, answer: &Value) -> Result<Picks, Forfeit> {
    let x = &answer[0];
    let r = &answer[1];
    let legal_move = || {
        // Of the rotations that give one shape, the menu has the first.
        let rotation = r.as_u64()? % u64::from(game.piece.rotations());
        let to = Move { x: x.as_u64()?.try_into().ok()?, r: rotation as u8 };
        game.piece.fits(to).then_some(to)
    };
    match legal_move() {
        Some(to) => Ok(vec![to.pick()]),
        None => {
            Err(Forfeit::new(Failure::IllegalMove, format!("the {:?} piece does not fit at x={x}, r={r}", game.piece)))
        }
    }
}
