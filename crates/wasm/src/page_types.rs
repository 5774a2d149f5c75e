//! Lists the types that the page exchanges with the engine.

use shotclock_core::{Channel, Input, Replay, Tick};
use shotclock_wording::{Argument, Message};

use crate::catalogue::Catalogue;
use crate::declarations::Declarations;
use crate::protocol::{Frame, MatchInfo, Request};
use crate::ranking::RankedBots;
use crate::referee::BotGame;

/// The reply to each request.
#[derive(ts_rs::TS)]
#[expect(dead_code, reason = "it is only declared")]
struct Replies {
    catalogue: Catalogue,
    play: Replay,
    verify: String,
    open: MatchInfo,
    frame: Frame,
    seek: Tick,
    stream: (),
    recording: Option<Replay>,
    deal: serde_json::Value,
    referee: BotGame,
    rank: RankedBots,
    say: String,
    label: Message,
    figure: String,
    millis: String,
    percent: String,
    cost: Argument,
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
