//! Referees a Tetris bot's game. Its host plays it in the sandbox, and the moves are played again here.

use serde::Serialize;
use serde_json::Value;
use shotclock_core::{BotMoves, BotReferee, Forfeit};
use shotclock_games::tetris::bot::SUPPORT;

use crate::local_match;
use crate::protocol::{MatchSetup, MatchSummary};

/// How a bot's game went.
#[derive(Serialize, ts_rs::TS)]
pub struct BotGame {
    summary: MatchSummary,
    forfeit: Option<Forfeit>,
}

/// Returns what the host needs to play a game.
pub fn deal(setup: &MatchSetup) -> Result<Value, String> {
    let referee = BotReferee::new(&SUPPORT, local_match::start(setup)?);
    referee
        .deal()
        .ok_or_else(|| format!("a bot plays only {}", SUPPORT.game))
}

/// Plays the moves in all of the lines that the host wrote for a game.
pub fn judge(setup: &MatchSetup, lines: &[String]) -> Result<BotGame, String> {
    let mut referee = BotReferee::new(&SUPPORT, local_match::start(setup)?);
    for line in lines {
        referee.receive(&BotMoves::decode(line));
    }
    Ok(BotGame {
        forfeit: referee.forfeit.take(),
        summary: referee.into_match().finish().into(),
    })
}
