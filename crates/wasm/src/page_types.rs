//! Lists the types that the page exchanges with the engine.

use shotclock_core::{Channel, Input, Replay, Tick};
use shotclock_typescript::Declarations;

use crate::catalogue::Catalogue;
use crate::protocol::{Frame, MatchInfo, MatchSummary, Request};
use crate::ranking::RankedBots;
use crate::referee::BotGame;

/// The reply to each request.
#[derive(ts_rs::TS)]
#[expect(dead_code, reason = "it is only declared")]
struct Replies {
    catalogue: Catalogue,
    play: MatchSummary,
    verify: MatchSummary,
    open: MatchInfo,
    frame: Frame,
    seek: Tick,
    stream: (),
    recording: Option<Replay>,
    deal: serde_json::Value,
    referee: BotGame,
    rank: RankedBots,
    word: String,
    word_error: String,
}

#[test]
fn the_generated_types_are_current() {
    Declarations::default()
        .with::<Request>()
        .with::<Replies>()
        // `Event` names these only in a string, which ts-rs cannot follow.
        .with::<Channel>()
        .with::<Input>()
        .assert_current("engine.ts");
}
