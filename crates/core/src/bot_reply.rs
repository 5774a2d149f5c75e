//! What a bot's sandbox says back. The command line and the browser run different sandboxes, and both decode here.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::input::Failure;

/// What a bot's code returned. The game has yet to check that it is a legal move.
#[derive(Debug, PartialEq, Deserialize)]
pub struct BotAnswer {
    /// This is the returned value.
    pub answer: Value,
    /// The bot's own code ran for this many microseconds.
    #[serde(default)]
    pub micros: u32,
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

impl BotAnswer {
    /// Decodes one line from a sandbox. A bot can tamper with the script that hosts it, so any line that is neither an
    /// answer nor a forfeit is counted against the bot.
    pub fn decode(line: &str) -> Result<Self, Forfeit> {
        serde_json::from_str(line).map_err(|_| {
            let reported = serde_json::from_str(line)
                .ok()
                .filter(|forfeit: &Forfeit| forfeit.failure.forfeits());
            reported.unwrap_or_else(|| Forfeit::new(Failure::Threw, "it broke the built-ins that host it"))
        })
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
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_an_answer_or_a_forfeit() {
        assert_eq!(
            BotAnswer::decode(r#"{"answer":7}"#),
            Ok(BotAnswer {
                answer: 7.into(),
                micros: 0
            })
        );
        let failure = |line| BotAnswer::decode(line).unwrap_err().failure;
        assert_eq!(
            failure(r#"{"failure":"step_limit","error":"","line":3}"#),
            Failure::StepLimit
        );
        // A bot must not be able to claim a failure after which play goes on.
        assert_eq!(failure(r#"{"failure":"late","error":""}"#), Failure::Threw);
        assert_eq!(failure("not JSON"), Failure::Threw);
    }
}
