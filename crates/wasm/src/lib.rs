//! `engine.wasm`: the games, for the browser. It imports nothing. `protocol.rs` lists the requests that it answers.

#![expect(unsafe_code, reason = "an export needs its plain name")]

mod catalogue;
#[cfg(test)]
mod declarations;
mod exchange;
mod local_match;
#[cfg(test)]
mod page_types;
mod protocol;
mod ranking;
mod referee;
mod viewer;

use std::cell::RefCell;

use catalogue::Catalogue;
use exchange::ok;
use local_match::LocalMatch;
use protocol::Request;
use shotclock_wording::{Message, cost, figure, message, millis, percent};
use viewer::Viewer;

thread_local! {
    /// One instance has one viewer.
    static VIEWER: RefCell<Option<Viewer>> = RefCell::default();
}

#[unsafe(no_mangle)]
extern "C" fn respond() -> usize {
    exchange::answer(|request| VIEWER.with_borrow_mut(|viewer| answer(request, viewer)))
}

fn answer(request: Request, viewer: &mut Option<Viewer>) -> Result<Vec<u8>, Message> {
    let open = viewer.as_mut().ok_or_else(|| message!("viewer-no-match"));
    match request {
        Request::Catalogue {} => ok(Catalogue::new()),
        Request::Play(setup) => ok(LocalMatch::new(&setup)?.play_to_end()),
        Request::Verify(replay) => ok(replay.play(shotclock_games::find(&replay.game)?)?.hash),
        Request::Open(request) => ok(&viewer.insert(Viewer::new(request)?).info),
        Request::Frame(request) => ok(open?.frame(&request)),
        Request::Seek(tick) => ok(open?.seek(tick)),
        Request::Stream(update) => ok(open?.receive(&update)?),
        Request::Recording {} => ok(open?.recording()),
        Request::Deal(setup) => ok(referee::deal(&setup)?),
        Request::Referee(setup, lines) => ok(referee::judge(&setup, &lines)?),
        Request::Rank(request) => ok(ranking::rank(&request)?),
        Request::Say(language, words) => ok(words.into_words(language)),
        Request::Label(name) => ok(shotclock_wording::label(&name)),
        Request::Figure(value) => ok(figure(value)),
        Request::Millis(ms) => ok(millis(ms)),
        Request::Percent(share) => ok(percent(share)),
        Request::Cost(usd) => ok(cost(usd)),
    }
}
