//! Finds the code of a Tetris bot in the browser. It is apart from `engine.wasm`, so that the page need unpack it only
//! when bots are to play.
#![expect(unsafe_code, reason = "an export needs its plain name")]

#[path = "../../wasm/src/exchange.rs"]
mod exchange;

use shotclock_extract::extract;
use shotclock_games::tetris::bot;

/// Answers a model's reply with `{"Ok": SETUP}` for the host script, or with `{"Err": FORFEIT}`.
#[unsafe(no_mangle)]
extern "C" fn respond() -> usize {
    exchange::answer(|reply: String| exchange::ok(extract(&reply, &bot::CONTRACT).map(|code| bot::setup(&code))))
}
