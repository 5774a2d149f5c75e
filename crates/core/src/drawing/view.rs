//! What passes between a game's [`Drawing`](crate::Drawing) and whoever shows it.

use std::any::Any;

use serde::{Deserialize, Serialize};
use shotclock_wording::{Language, Message};

use crate::decisions::cue::Seat;
use crate::drawing::scene::{Colour, palette};

/// What drawing needs besides the game's own state. The default gives the bare picture that a player may be shown.
///
/// Effects come from comparing a game with its `recent` states, so a match that nobody watches pays nothing for them.
#[derive(Clone, Copy, Default)]
pub struct View<'a> {
    /// The players, in seat order.
    pub players: &'a [Badge],
    /// The same match on the ticks just before this one, oldest first. Trails and sparks need them.
    pub recent: &'a [&'a dyn Any],
    /// Other players' matches on the same seed.
    pub ghosts: &'a [Ghost<'a>],
    /// If this is true, the picture shows what each player intends, and who is thinking.
    pub shows_intent: bool,
    /// A turn has gone this far towards the next tick, from 0 to 1.
    pub phase: f32,
    /// The picture has been paused on this tick for this many seconds, as it is after a goal and at the end.
    pub held_seconds: f32,
    pub language: Language,
    /// If this is true, many fields share a row, so whatever a game draws beside its field should be left out.
    pub is_narrow: bool,
}

impl<'a> View<'a> {
    pub fn say(&self, message: Message) -> String {
        message.in_language(self.language)
    }

    pub fn colour(&self, seat: Seat) -> Colour {
        self.players
            .get(seat)
            .map_or(palette::player(seat), |badge| badge.colour)
    }

    /// Returns the recent states, followed by `now`.
    pub fn history<G: Any>(&self, now: &'a G) -> Vec<&'a G> {
        self.recent
            .iter()
            .filter_map(|game| game.downcast_ref())
            .chain([now])
            .collect()
    }

    pub fn ghosts<G: Any>(&self) -> impl Iterator<Item = (&'a G, Colour)> {
        self.ghosts
            .iter()
            .filter_map(|ghost| Some((ghost.game.downcast_ref()?, ghost.colour)))
    }
}

/// Another player's match on the same seed, which a game may draw faintly on its own field.
#[derive(Clone, Copy)]
pub struct Ghost<'a> {
    pub game: &'a dyn Any,
    pub colour: Colour,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
pub struct Badge {
    pub name: String,
    pub colour: Colour,
}

/// A fact to show beside the field.
#[derive(Clone, Debug, PartialEq)]
pub struct Caption {
    /// What the fact is, such as "Coins".
    pub label: Message,
    /// Its present value, such as "3 of 20".
    pub value: Message,
}

impl Caption {
    pub fn new(label: Message, value: Message) -> Self {
        Self { label, value }
    }

    /// Makes a caption whose value is the same in every language.
    pub fn figure(label: Message, value: impl ToString) -> Self {
        Self::new(label, Message::verbatim(value.to_string()))
    }
}

/// How far a seat is through a match of known length.
#[derive(Clone, Debug, PartialEq, Serialize, ts_rs::TS)]
pub struct Progress {
    /// What is counted, such as "Pieces".
    pub label: Message,
    pub done: f64,
    /// A complete match has this much.
    pub total: f64,
}

/// Something that a spectator might hear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ts_rs::TS)]
pub struct Happening {
    /// The viewer chooses a sound by this name, such as `goal`.
    pub name: &'static str,
    pub seat: Seat,
}
