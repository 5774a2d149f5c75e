//! What a bot's sandbox says back. The command line and the browser run different sandboxes, and both decode here.

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use shotclock_wording::{Argument, Message, message};

use crate::decisions::input::Failure;

/// What a bot returned for one move, or how it failed to return anything.
pub type BotAnswer<'a> = Result<&'a Value, &'a Forfeit>;

/// The moves that a bot has made since its host's last line. The game has yet to check that they are legal.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct BotMoves {
    pub answers: Vec<Value>,
    /// The bot's own code ran for this many microseconds over them.
    pub micros: u64,
    pub slowest_micros: u32,
    /// The bot failed in this way after them.
    pub forfeit: Option<Forfeit>,
    pub note: Option<Argument>,
    /// No more lines of this game will follow.
    pub is_last: bool,
}

/// How a bot lost its match by breaking a rule or a limit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
pub struct Forfeit {
    pub failure: Failure,
    #[serde(deserialize_with = "message_or_text")]
    pub error: Message,
    /// It happened on this line of the bot's file, if that is known.
    pub line: Option<u32>,
}

/// What a bot or its engine threw is plain text.
fn message_or_text<'de, D: Deserializer<'de>>(error: D) -> Result<Message, D::Error> {
    Argument::deserialize(error).map(Argument::into_message)
}

impl BotMoves {
    /// Decodes one line from a sandbox. A bot shares a realm with its host, so a line that makes no sense is counted
    /// against the bot.
    pub fn decode(line: &str) -> Self {
        let is_possible = |moves: &Self| moves.forfeit.iter().all(|forfeit| forfeit.failure.forfeits());
        let moves = serde_json::from_str(line).ok().filter(is_possible);
        moves.unwrap_or_else(|| Forfeit::tampering().into())
    }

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
    pub fn new(failure: Failure, error: Message) -> Self {
        Self {
            failure,
            error,
            line: None,
        }
    }

    pub(crate) fn tampering() -> Self {
        Self::new(Failure::Threw, message!("bot-tampered"))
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
