//! What a bot's sandbox says back. The command line and the browser run different sandboxes, and both decode here.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::input::Failure;

/// What a bot returned for one move, or how it failed to return anything.
pub type BotAnswer<'a> = Result<&'a Value, &'a Forfeit>;

/// The moves that a bot has made since its host's last line. The game has yet to check that they are legal.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct BotMoves {
    /// These are the returned values.
    pub answers: Vec<Value>,
    /// The bot's own code ran for this many microseconds over them.
    pub micros: u64,
    /// The slowest of them took this many.
    pub slowest_micros: u32,
    /// The bot failed in this way after them.
    pub forfeit: Option<Forfeit>,
    /// The bot's author should know this.
    pub note: Option<String>,
    /// No more lines of this game will follow.
    pub is_last: bool,
}

/// How a bot lost its match by breaking a rule or a limit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
pub struct Forfeit {
    /// This is the kind of failure.
    pub failure: Failure,
    /// This describes it to the bot's author.
    pub error: String,
    /// It happened on this line of the bot's file, if that is known.
    pub line: Option<u32>,
}

impl BotMoves {
    /// Decodes one line from a sandbox. A bot shares a realm with its host, so a line that makes no sense is counted
    /// against the bot.
    pub fn decode(line: &str) -> Self {
        let is_possible = |moves: &Self| moves.forfeit.iter().all(|forfeit| forfeit.failure.forfeits());
        let moves = serde_json::from_str(line).ok().filter(is_possible);
        moves.unwrap_or_else(|| Forfeit::tampering().into())
    }

    /// Lists what the bot did at each of these moves.
    pub fn outcomes(&self) -> impl Iterator<Item = BotAnswer<'_>> {
        self.answers.iter().map(Ok).chain(self.forfeit.iter().map(Err))
    }
}

impl From<Forfeit> for BotMoves {
    fn from(forfeit: Forfeit) -> Self {
        Self {
            forfeit: Some(forfeit),
            is_last: true,
            ..Self::default()
        }
    }
}

impl Forfeit {
    /// Makes a forfeit that has no line number.
    pub fn new(failure: Failure, error: impl Into<String>) -> Self {
        Self {
            failure,
            error: error.into(),
            line: None,
        }
    }

    pub(crate) fn tampering() -> Self {
        Self::new(Failure::Threw, "it broke the built-ins that host it")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_has_moves_or_counts_against_the_bot() {
        assert_eq!(BotMoves::decode(r#"{"answers":[7]}"#).answers, [7]);
        let failure = |line| BotMoves::decode(line).forfeit.unwrap().failure;
        assert_eq!(
            failure(r#"{"forfeit":{"failure":"step_limit","error":"","line":3}}"#),
            Failure::StepLimit
        );
        // A bot must not be able to claim a failure after which play goes on.
        assert_eq!(failure(r#"{"forfeit":{"failure":"late","error":""}}"#), Failure::Threw);
        assert_eq!(failure("not JSON"), Failure::Threw);
    }
}
