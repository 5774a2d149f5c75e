//! `engine.wasm`: the games, for the browser. It imports nothing. `protocol.rs` lists the requests that it answers.

#![warn(missing_docs)]
#![expect(unsafe_code, reason = "an export needs its plain name")]

mod catalogue;
mod exchange;
mod local_match;
#[cfg(test)]
mod page_types;
mod protocol;
mod ranking;
mod referee;
mod released;
mod viewer;

use std::cell::RefCell;

use catalogue::Catalogue;
use exchange::ok;
use local_match::LocalMatch;
use protocol::{MatchSummary, Request};
use viewer::Viewer;

/// One instance has one viewer.
#[derive(Default)]
struct Engine {
    viewer: Option<Viewer>,
}

thread_local! {
    static ENGINE: RefCell<Engine> = RefCell::default();
}

#[unsafe(no_mangle)]
extern "C" fn respond_v1() -> usize {
    exchange::answer(|request| ENGINE.with_borrow_mut(|engine| engine.respond(request)))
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
            Request::Deal(setup) => ok(referee::deal(&setup)?),
            Request::Referee(setup, lines) => ok(referee::judge(&setup, &lines)?),
            Request::Rank(request) => ok(ranking::rank(&request)?),
            Request::Word(language, text) => ok(released::recognise(&text).in_language(language)),
            Request::WordError(language, error) => ok(shotclock_wording::translate_error(&error, language)),
        }
    }

    fn viewer(&mut self) -> Result<&mut Viewer, String> {
        self.viewer.as_mut().ok_or_else(|| "no match is open".into())
    }
}
