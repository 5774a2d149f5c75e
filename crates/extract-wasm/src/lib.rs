//! Finds the code of a Tetris bot in the browser. It is apart from `engine.wasm`, which every run keeps a copy of, and
//! the page unpacks it only when bots are to play.

#![expect(unsafe_code, reason = "an export needs its plain name")]

#[path = "../../wasm/src/exchange.rs"]
mod exchange;

use shotclock_extract::extract;
use shotclock_games::tetris::bot;

/// Answers a model's reply with `{"Ok": SETUP}` for the host script, or with `{"Err": FORFEIT}`.
#[unsafe(no_mangle)]
extern "C" fn respond_v1() -> usize {
    exchange::answer(|reply: String| exchange::ok(extract(&reply, &bot::CONTRACT).map(|code| bot::setup(&code))))
}
