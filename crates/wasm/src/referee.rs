//! Referees a Tetris bot's game. Its host plays it in the sandbox, and the moves are played again here.

use serde::Serialize;
use serde_json::Value;
use shotclock_core::{BotMoves, BotReferee, Forfeit, Replay};
use shotclock_games::tetris::bot::SUPPORT;
use shotclock_wording::{Message, message};

use crate::local_match;
use crate::protocol::MatchSetup;

#[derive(Serialize, ts_rs::TS)]
pub struct BotGame {
    replay: Replay,
    score: f64,
    forfeit: Option<Forfeit>,
}

/// Returns what the host needs to play a game.
pub fn deal(setup: &MatchSetup) -> Result<Value, Message> {
    let referee = BotReferee::new(&SUPPORT, local_match::start(setup)?);
    referee
        .deal()
        .ok_or_else(|| message!("bot-wrong-game", game = SUPPORT.rules.name))
}

/// Plays the moves in all of the lines that the host wrote for a game.
pub fn judge(setup: &MatchSetup, lines: &[String]) -> Result<BotGame, Message> {
    let mut referee = BotReferee::new(&SUPPORT, local_match::start(setup)?);
    for line in lines {
        referee.receive(&BotMoves::decode(line));
    }
    let forfeit = referee.forfeit.take();
    let played = referee.into_match().finish();
    Ok(BotGame {
        score: played.outcomes[0].score,
        replay: played.replay,
        forfeit,
    })
}
