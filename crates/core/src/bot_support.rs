//! What a game provides so that JavaScript bots can play it.

use serde_json::Value;

use crate::bot_reply::Forfeit;
use crate::game::Game;
use crate::input::Picks;

/// What a game provides so that JavaScript bots can play it. The sandboxes that run them know no game.
pub struct BotSupport {
    /// This is the game's name.
    pub game: &'static str,
    /// This setting is the most moves that a match can have.
    pub moves_setting: &'static str,
    /// This script loads a bot in its sandbox, and passes it the game's questions.
    pub host: &'static str,
    /// These bots come with Shotclock. Each has a name and its source.
    pub examples: &'static [(&'static str, &'static str)],
    /// These prompts ask a model to write a bot. Each has a name and its text, and the first is the default.
    pub prompts: &'static [(&'static str, &'static str)],
    /// This function finds the code in a bot's file, and returns all that the host is told before a match.
    pub setup: fn(file: &str) -> Result<String, String>,
    /// This function returns the question for the open move, or `None` if it is given another game.
    pub question: fn(&dyn Game) -> Option<String>,
    /// This function checks a bot's answer to that question.
    pub picks: fn(&dyn Game, answer: &Value) -> Option<Result<Picks, Forfeit>>,
}
