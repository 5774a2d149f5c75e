//! `engine.wasm`: the games for the browser. It imports nothing, and speaks JSON through its own memory.
//!
//! The page writes a [`Request`] where [`reserve`] says, and calls [`respond_v1`]. The reply, `{ok}` or `{error}`, is
//! then at [`buffer`]. A run keeps its engine and is shown by later pages, so `open`, `frame` and `seek` may gain
//! fields, and any other change to them needs a new export.

#![expect(unsafe_code, reason = "an export needs its plain name")]

mod catalogue;
mod contest;
mod fixture;
mod stage;

use std::cell::RefCell;

use serde::{Deserialize, Serialize};
use shotclock_core::{Replay, Tick};

use contest::Referee;
use fixture::{Fixture, Summary};
use stage::{Bill, News, Shot, Stage};

type Result<T> = std::result::Result<T, String>;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    Catalogue {},
    /// Plays built-ins to the end.
    Play(Fixture),
    Verify(Replay),
    Open(Bill),
    Frame(Shot),
    Seek(Tick),
    Stream(News),
    /// The match that a person has played.
    Recording {},
    /// The host script's setup for the bot in a model's reply.
    Bot(String),
    Referee(Fixture),
    /// What the bot's host said to the last question.
    Said(String),
    Standings(Vec<Vec<f64>>),
}

/// An instance shows one thing and referees one game at a time.
#[derive(Default)]
struct Engine {
    stage: Option<Stage>,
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

/// Returns the length of the reply.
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
    fn respond(&mut self, request: Request) -> Result<Vec<u8>> {
        match request {
            Request::Catalogue {} => ok(catalogue::catalogue()),
            Request::Play(fixture) => ok(fixture.play()?),
            Request::Verify(replay) => {
                let played = replay.play(shotclock_games::find(&replay.game)?).map_err(|why| why.to_string())?;
                ok(Summary::from(played))
            }
            Request::Open(bill) => ok(self.stage.insert(Stage::new(bill)?).outline()),
            Request::Frame(shot) => ok(self.stage()?.frame(&shot)),
            Request::Seek(tick) => ok(self.stage()?.seek(tick)),
            Request::Stream(news) => ok(self.stage()?.hear(news)?),
            Request::Recording {} => ok(self.stage()?.recording()),
            Request::Bot(reply) => ok(contest::setup(&reply)?),
            Request::Referee(fixture) => ok(self.referee.insert(Referee::new(&fixture)?).turn()),
            Request::Said(line) => ok(self.referee.as_mut().ok_or("no game has begun")?.hear(&line)),
            Request::Standings(scores) => ok(contest::standings(&scores)),
        }
    }

    fn stage(&mut self) -> Result<&mut Stage> {
        self.stage.as_mut().ok_or_else(|| "nothing is open".into())
    }
}

fn ok<T: Serialize>(ok: T) -> Result<Vec<u8>> {
    #[derive(Serialize)]
    struct Reply<T> {
        ok: T,
    }
    serde_json::to_vec(&Reply { ok }).map_err(|why| why.to_string())
}
