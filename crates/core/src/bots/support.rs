//! What a game provides so that JavaScript bots can play it, and how their moves are refereed.

use std::time::Duration;

use serde_json::Value;

use crate::bots::reply::{BotAnswer, BotMoves, Forfeit};
use crate::decisions::cue::Cue;
use crate::decisions::input::{Input, Picks, Reply};
use crate::games::game::Game;
use crate::games::game_match::Match;
use crate::games::rules::Rules;

/// What a game provides so that JavaScript bots can play it. The sandboxes that run them know no game.
pub struct BotSupport {
    pub rules: &'static Rules,
    /// The setting that is the most moves that a match can have.
    pub moves_setting: &'static str,
    /// The script that loads a bot in its sandbox, and plays its games there.
    pub host: &'static str,
    pub contract: BotContract,
    /// The name and source of each bot that comes with Shotclock.
    pub examples: &'static [(&'static str, &'static str)],
    /// The name and text of each prompt that asks a model for a bot. The first is the default.
    pub prompts: &'static [(&'static str, &'static str)],
    /// Returns all that the host is told about a bot with this code.
    pub setup: fn(code: &str) -> String,
    /// Returns what the host needs to play up to so many moves, or `None` if it is given another game.
    pub deal: fn(&dyn Game, moves: usize) -> Option<Value>,
    /// Checks a bot's answer for the open move, or its failure to give one.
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
    /// How the bot lost its match, if it broke a rule or a limit.
    pub forfeit: Option<Forfeit>,
}

impl BotReferee {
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
