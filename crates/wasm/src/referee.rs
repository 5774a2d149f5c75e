//! Referees a Tetris bot's game. The rules and the pieces to come stay here, and a bot gets only its questions.

use std::any::Any;
use std::time::Duration;

use serde::Serialize;
use shotclock_core::{BotAnswer, Cue, Forfeit, Input, Match, Reply};
use shotclock_games::tetris::{Tetris, bot};

use crate::local_match;
use crate::protocol::{MatchSetup, MatchSummary};

/// Plays one bot's game, a question at a time.
pub struct Referee {
    stepper: Match,
    cue: Option<Cue>,
    forfeit: Option<Forfeit>,
}

/// What comes next in a bot's game.
#[derive(Serialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub enum Turn {
    /// The page must send this line to the bot's host.
    Question(String),
    /// The game is over, and the bot may have forfeited it.
    Over(Box<MatchSummary>, Option<Forfeit>),
}

/// Finds the bot in a model's reply, and returns the host script's setup for it.
pub fn setup(reply: &str) -> Result<String, String> {
    bot::extract(reply).map(|code| bot::setup(&code))
}

impl Referee {
    /// Starts a game.
    pub fn new(setup: &MatchSetup) -> Result<Self, String> {
        Ok(Self {
            stepper: local_match::start(setup)?,
            cue: None,
            forfeit: None,
        })
    }

    /// Plays on to the next question, or to the end.
    pub fn turn(&mut self) -> Turn {
        self.cue = self.stepper.run_to_cues().pop();
        match self.game().filter(|_| self.cue.is_some()) {
            Some(game) => Turn::Question(bot::question(game)),
            None => Turn::Over(Box::new(self.stepper.clone().finish().into()), self.forfeit.take()),
        }
    }

    /// Takes the host's reply to the last question, and plays on.
    pub fn receive(&mut self, line: &str) -> Turn {
        if let (Some(cue), Some(game)) = (self.cue, self.game()) {
            let input = match BotAnswer::decode(line).and_then(|said| bot::picks(game, &said.answer)) {
                Ok(picks) => Input::Answer(picks),
                Err(forfeit) => Input::Failed(self.forfeit.insert(forfeit).failure),
            };
            self.stepper.reply(
                &cue,
                Reply {
                    input,
                    latency: Duration::ZERO,
                },
            );
        }
        self.turn()
    }

    fn game(&self) -> Option<&Tetris> {
        (self.stepper.game() as &dyn Any).downcast_ref()
    }
}
