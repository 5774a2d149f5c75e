//! `engine.wasm`: the games, for the browser. It imports nothing, and exchanges JSON through its own memory.
//!
//! The page writes a request at the address that `reserve` returns, and calls `respond_v1`. The reply, which is
//! `{"ok": ...}` or `{"error": ...}`, is then at the address that `buffer` returns. `protocol.rs` lists the requests.

#![warn(missing_docs)]
#![expect(unsafe_code, reason = "an export needs its plain name")]

mod catalogue;
mod local_match;
#[cfg(test)]
mod page_types;
mod protocol;
mod ranking;
mod referee;
mod viewer;

use std::cell::RefCell;

use serde::Serialize;

use catalogue::Catalogue;
use local_match::LocalMatch;
use protocol::{MatchSummary, Request};
use referee::Referee;
use viewer::Viewer;

/// One instance has one viewer, and referees one bot's game at a time.
#[derive(Default)]
struct Engine {
    viewer: Option<Viewer>,
    referee: Option<Referee>,
}

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
    static ENGINE: RefCell<Engine> = RefCell::default();
}

#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *const u8 {
    BUFFER.with_borrow_mut(|bytes| bytes.resize(length, 0));
    buffer()
}

#[unsafe(no_mangle)]
extern "C" fn buffer() -> *const u8 {
    BUFFER.with_borrow(|bytes| bytes.as_ptr())
}

/// Answers the request in the buffer, and returns the length of the reply.
#[unsafe(no_mangle)]
extern "C" fn respond_v1() -> usize {
    BUFFER.with_borrow_mut(|bytes| {
        let request = serde_json::from_slice(bytes).map_err(|why| why.to_string());
        let reply = request.and_then(|request| ENGINE.with_borrow_mut(|engine| engine.respond(request)));
        *bytes = reply.unwrap_or_else(|error| serde_json::json!({"error": error}).to_string().into_bytes());
        bytes.len()
    })
}

impl Engine {
    fn respond(&mut self, request: Request) -> Result<Vec<u8>, String> {
        match request {
            Request::Catalogue {} => ok(Catalogue::new()),
            Request::Play(setup) => ok(LocalMatch::new(&setup)?.play_to_end()),
            Request::Verify(replay) => {
                let played = replay
                    .play(shotclock_games::find(&replay.game)?)
                    .map_err(|why| why.to_string())?;
                ok(MatchSummary::from(played))
            }
            Request::Open(request) => ok(self.viewer.insert(Viewer::new(request)?).info()),
            Request::Frame(request) => ok(self.viewer()?.frame(&request)),
            Request::Seek(tick) => ok(self.viewer()?.seek(tick)),
            Request::Stream(update) => ok(self.viewer()?.receive(&update)?),
            Request::Recording {} => ok(self.viewer()?.recording()),
            Request::Bot(reply) => ok(referee::setup(&reply)?),
            Request::Referee(setup) => ok(self.referee.insert(Referee::new(&setup)?).turn()),
            Request::Said(line) => ok(self.referee.as_mut().ok_or("no game has begun")?.receive(&line)),
            Request::Rank(request) => ok(ranking::rank(&request)?),
        }
    }

    fn viewer(&mut self) -> Result<&mut Viewer, String> {
        self.viewer.as_mut().ok_or_else(|| "no match is open".into())
    }
}

fn ok<T: Serialize>(ok: T) -> Result<Vec<u8>, String> {
    #[derive(Serialize)]
    struct Reply<T> {
        ok: T,
    }
    serde_json::to_vec(&Reply { ok }).map_err(|why| why.to_string())
}
