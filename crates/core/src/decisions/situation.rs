//! What a player is asked about.

use std::borrow::Cow;

use crate::decisions::ask::Ask;
use crate::decisions::builtin::SeatedBuiltin;
use crate::decisions::cue::Cue;
use crate::decisions::input::Reply;
use crate::games::game::Game;

#[derive(Clone, Copy)]
pub enum Situation<'a> {
    /// A game is put into words only if its player reads.
    Game(&'a dyn Game),
    Ask(&'a Ask),
}

/// A situation as it stood when an ask opened, while the live clock plays on.
pub enum Snapshot {
    Game(Box<dyn Game>),
    Ask(Box<Ask>),
}

impl<'a> Situation<'a> {
    /// Words the ask, with the delay that this cue expects.
    pub fn ask(self, cue: &Cue) -> Cow<'a, Ask> {
        let mut ask = match self {
            Self::Game(game) => Cow::Owned(game.ask(cue)),
            Self::Ask(ask) => Cow::Borrowed(ask),
        };
        if ask.delay.is_some_and(|delay| delay.answer_delay_ticks != cue.delay) {
            ask.to_mut().expect_delay(cue.delay);
        }
        ask
    }

    pub fn reply_of(self, player: &mut SeatedBuiltin, cue: &Cue) -> Reply {
        match self {
            Self::Game(game) => player.reply(game, cue),
            Self::Ask(ask) => player.reply_to(ask),
        }
    }

    pub fn confidence_of(self, player: &SeatedBuiltin, cue: &Cue) -> Option<f64> {
        match self {
            Self::Game(game) => player.confidence(game, cue),
            Self::Ask(_) => None,
        }
    }

    pub fn snapshot(self) -> Snapshot {
        match self {
            Self::Game(game) => Snapshot::Game(dyn_clone::clone_box(game)),
            Self::Ask(ask) => Snapshot::Ask(Box::new(ask.clone())),
        }
    }
}

impl Snapshot {
    pub fn situation(&self) -> Situation<'_> {
        match self {
            Self::Game(game) => Situation::Game(&**game),
            Self::Ask(ask) => Situation::Ask(ask),
        }
    }
}
