//! Bots in JavaScript: the prompts that ask for one, and the script that hosts it.
//!
//! Nothing here runs JavaScript. An engine evaluates [`HOST`], gives it [`setup`], and then a [`deal`] for each game.

use std::any::Any;

use serde_json::{Value, json};
use shotclock_core::{BotAnswer, BotContract, BotSupport, Failure, Forfeit, Picks};
use shotclock_wording::message;

use super::constants::{COLS, ROWS};
use super::piece::{Move, Piece};
use super::state::Tetris;

/// The script that runs a bot inside any engine, and gives it its globals.
pub const HOST: &str = include_str!("host.js");

/// The prompts that ask a model for a bot, each after its name. The first is the default.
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

/// The bots that come with Shotclock, each after its name. No model's results are implied by them.
pub const EXAMPLES: &[(&str, &str)] = &[
    ("greedy", include_str!("examples/greedy.js")),
    ("tidy", include_str!("examples/tidy.js")),
    ("stacker", include_str!("examples/stacker.js")),
];

pub const CONTRACT: BotContract = BotContract {
    functions: &["findBestMove", "calculateScore"],
    constants: &["COLS", "ROWS"],
    variables: &["board"],
    helpers: &["getTransformedBlocks"],
};

/// What the sandboxes need in order to have a bot play Tetris.
pub static SUPPORT: BotSupport = BotSupport {
    rules: &super::RULES,
    moves_setting: "pieces",
    host: HOST,
    contract: CONTRACT,
    examples: EXAMPLES,
    prompts: PROMPTS,
    setup,
    deal: |game, moves| (game as &dyn Any).downcast_ref().map(|game| deal(game, moves)),
    picks: |game, answer| picks((game as &dyn Any).downcast_ref().expect("only Tetris is dealt"), answer),
};

/// Returns all that the host is told about a bot, as JSON. It does not depend on the seed.
pub fn setup(code: &str) -> String {
    let shapes = Piece::ALL.map(|piece| [0, 1, 2, 3].map(|r| piece.shape(r).cells));
    json!({"code": code, "shapes": shapes, "cols": COLS, "rows": ROWS}).to_string()
}

/// Returns the board, and up to `moves` pieces as digits. The host shows the bot one piece at a time.
pub fn deal(game: &Tetris, moves: usize) -> Value {
    let mut rng = game.piece_rng;
    let to_come = std::iter::repeat_with(|| Piece::draw(&mut rng).0);
    let count = moves.min((game.pieces - game.placed) as usize);
    let pieces = [game.piece].into_iter().chain(to_come).take(count);
    let digits: String = pieces.map(|piece| char::from(b'0' + piece as u8)).collect();
    json!({"cells": game.cells, "pieces": digits})
}

/// Returns the move in a bot's answer. If the piece fits nowhere, a bot that gives no legal move has topped out.
pub fn picks(game: &Tetris, answer: BotAnswer) -> Result<Picks, Forfeit> {
    let has_room = || game.piece.moves().any(|to| game.board.drop(game.piece, to).is_some());
    let to = match answer
        .map_err(Forfeit::clone)
        .and_then(|answer| legal_move(game.piece, answer))
    {
        Err(forfeit) if forfeit.failure == Failure::IllegalMove && !has_room() => Move { x: 0, r: 0 },
        checked => checked?,
    };
    Ok(vec![to.pick()])
}

fn legal_move(piece: Piece, answer: &Value) -> Result<Move, Forfeit> {
    let x = &answer[0];
    let r = &answer[1];
    let named = || {
        // Of the rotations that give one shape, the menu has the first.
        let rotation = r.as_u64()? % u64::from(piece.rotations());
        Some(Move {
            x: x.as_u64()?.try_into().ok()?,
            r: rotation as u8,
        })
    };
    let misfit = || {
        message!(
            "bot-misfit",
            piece = format!("{piece:?}"),
            x = x.to_string(),
            r = r.to_string()
        )
    };
    let to = named().filter(|&to| piece.fits(to));
    to.ok_or_else(|| Forfeit::new(Failure::IllegalMove, misfit()))
}
