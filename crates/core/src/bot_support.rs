//! What a game provides so that JavaScript bots can play it, and how their moves are refereed.

use std::time::Duration;

use serde_json::Value;

use crate::bot_reply::{BotAnswer, BotMoves, Forfeit};
use crate::cue::Cue;
use crate::game::Game;
use crate::game_match::Match;
use crate::input::{Input, Picks, Reply};

/// What a game provides so that JavaScript bots can play it. The sandboxes that run them know no game.
pub struct BotSupport {
    /// This is the game's name.
    pub game: &'static str,
    /// This setting is the most moves that a match can have.
    pub moves_setting: &'static str,
    /// This script loads a bot in its sandbox, and plays its games there.
    pub host: &'static str,
    /// These are the names that a bot and its host share.
    pub contract: BotContract,
    /// These bots come with Shotclock. Each has a name and its source.
    pub examples: &'static [(&'static str, &'static str)],
    /// These prompts ask a model to write a bot. Each has a name and its text, and the first is the default.
    pub prompts: &'static [(&'static str, &'static str)],
    /// This function returns all that the host is told about a bot with this code.
    pub setup: fn(code: &str) -> String,
    /// This function returns what the host needs to play up to so many moves, or `None` if it is given another game.
    pub deal: fn(&dyn Game, moves: usize) -> Option<Value>,
    /// This function checks a bot's answer for the open move, or its failure to give one.
    pub picks: fn(&dyn Game, answer: BotAnswer) -> Result<Picks, Forfeit>,
}

/// The names that a bot and its host share.
pub struct BotContract {
    /// A bot defines these functions, and the host calls the first.
    pub functions: &'static [&'static str],
    /// The host provides these values, whatever a bot declares.
    pub constants: &'static [&'static str],
    /// The host fills these in before each move.
    pub variables: &'static [&'static str],
    /// The host provides these functions, unless a bot has its own.
    pub helpers: &'static [&'static str],
}

impl BotContract {
    /// Returns whether the host provides this name.
    pub fn provides(&self, name: &str) -> bool {
        [self.constants, self.variables, self.helpers].concat().contains(&name)
    }
}

impl BotSupport {
    /// Checks a bot's answer, and returns the reply that it amounts to, with the forfeit if it is one.
    pub fn judge(&self, game: &dyn Game, answer: BotAnswer) -> (Reply, Option<Forfeit>) {
        let picks = (self.picks)(game, answer);
        let forfeit = picks.as_ref().err().cloned();
        // Bots are limited and not timed, so that no result depends on the machine's speed.
        let reply = Reply {
            input: picks.map_or_else(|forfeit| Input::Failed(forfeit.failure), Input::Answer),
            latency: Duration::ZERO,
        };
        (reply, forfeit)
    }
}

/// Plays the moves that a host reports under the game's own rules. Nothing that the host says is taken on trust.
pub struct BotReferee {
    support: &'static BotSupport,
    game_match: Match,
    open_cue: Option<Cue>,
    /// This is how the bot lost its match, if it broke a rule or a limit.
    pub forfeit: Option<Forfeit>,
}

impl BotReferee {
    /// Starts to referee a match.
    pub fn new(support: &'static BotSupport, mut game_match: Match) -> Self {
        Self {
            support,
            open_cue: game_match.run_to_cues().pop(),
            game_match,
            forfeit: None,
        }
    }

    /// Returns what the host needs to play the rest of the match.
    pub fn deal(&self) -> Option<Value> {
        (self.support.deal)(self.game_match.game(), usize::MAX)
    }

    /// Plays the moves of one line from the host.
    pub fn receive(&mut self, moves: &BotMoves) {
        for answer in moves.outcomes() {
            self.play(answer);
        }
        if moves.is_last {
            self.play(Err(&Forfeit::tampering()));
        }
    }

    /// Returns the match, which is over once the host's last line has been received.
    pub fn into_match(self) -> Match {
        self.game_match
    }

    fn play(&mut self, answer: BotAnswer) {
        let Some(cue) = self.open_cue else { return };
        let (reply, forfeit) = self.support.judge(self.game_match.game(), answer);
        self.forfeit = forfeit;
        self.game_match.reply(&cue, reply);
        self.open_cue = self.game_match.run_to_cues().pop();
    }
}
