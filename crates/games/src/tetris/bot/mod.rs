//! Bots in JavaScript: the prompts that ask for one, the code in a reply, and the script that hosts it.
//!
//! Nothing here runs JavaScript. An engine evaluates [`HOST`], gives it [`setup`], then sends a [`question`] a piece.

mod declarations;
mod extract;

use serde_json::{Value, json};
use shotclock_core::{Failure, Forfeit, Picks};

pub use extract::extract;

use super::constants::{COLS, ROWS};
use super::piece::{Move, Piece};
use super::state::Tetris;

/// This script runs a bot inside any engine, and gives it its globals.
pub const HOST: &str = include_str!("host.js");

/// These are the prompts that ask a model for a bot, each after its name. The first is the default.
pub const PROMPTS: &[(&str, &str)] = &[
    ("en", include_str!("prompts/en.txt")),
    ("ja", include_str!("prompts/ja.txt")),
    (
        "full-en",
        concat!(include_str!("prompts/en.txt"), include_str!("prompts/details-en.txt")),
    ),
    (
        "full-ja",
        concat!(include_str!("prompts/ja.txt"), include_str!("prompts/details-ja.txt")),
    ),
];

/// These are the bots that come with Shotclock, each after its name. No model's results are implied by them.
pub const EXAMPLES: &[(&str, &str)] = &[
    ("greedy", include_str!("examples/greedy.js")),
    ("tidy", include_str!("examples/tidy.js")),
    ("stacker", include_str!("examples/stacker.js")),
];

/// What the sandboxes need in order to have a bot play Tetris.
pub static SUPPORT: shotclock_core::BotSupport = shotclock_core::BotSupport {
    game: "tetris",
    moves_setting: "pieces",
    host: HOST,
    examples: EXAMPLES,
    prompts: PROMPTS,
    setup: |file| extract(file).map(|code| setup(&code)),
    question: |game| (game as &dyn std::any::Any).downcast_ref().map(question),
    picks: |game, answer| {
        (game as &dyn std::any::Any)
            .downcast_ref()
            .map(|game| picks(game, answer))
    },
};

/// Returns all that the host is told before a game, as JSON. It does not depend on the seed.
pub fn setup(code: &str) -> String {
    let shapes = Piece::ALL.map(|piece| [0, 1, 2, 3].map(|r| piece.shape(r).cells));
    json!({"code": code, "shapes": shapes, "cols": COLS, "rows": ROWS}).to_string()
}

/// Returns the piece in play and the board, as one line of JSON.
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
        let to = Move {
            x: x.as_u64()?.try_into().ok()?,
            r: rotation as u8,
        };
        game.piece.fits(to).then_some(to)
    };
    match legal_move() {
        Some(to) => Ok(vec![to.pick()]),
        None => Err(Forfeit::new(
            Failure::IllegalMove,
            format!("the {:?} piece does not fit at x={x}, r={r}", game.piece),
        )),
    }
}
