use std::any::Any;

use serde::{Deserialize, Serialize};

use crate::{Colour, Game, Seat, palette};

/// What [`Game::draw`] needs beyond the game's own state. The default is a bare picture, as a player may be shown.
///
/// Effects come from comparing a game with its `recent` selves, so a match that nobody watches pays nothing for them.
#[derive(Clone, Copy, Default)]
pub struct View<'a> {
    /// Who is in each seat.
    pub cast: &'a [Badge],
    /// The same match on the ticks just before this one, oldest first. With none there is no trail, spark or flash.
    pub recent: &'a [Box<dyn Game>],
    /// Other players' matches on the same seed.
    pub ghosts: &'a [(&'a dyn Game, Colour)],
    /// Whether to show what players intend, and who is thinking.
    pub intent: bool,
    /// How far a turn has gone towards the next tick, from 0 to 1.
    pub phase: f32,
    /// For how many seconds the show has stood still on this tick, as it does at a goal and at the end.
    pub held: f32,
}

/// How a player is told apart.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Badge {
    pub name: String,
    pub colour: Colour,
}

/// A fact to show beside the field, as a label and its value.
pub type Caption = (&'static str, String);

/// Something that a spectator might hear, such as `goal`, and the seat that it belongs to.
pub type Happening = (&'static str, Seat);

impl<'a> View<'a> {
    pub fn colour(&self, seat: Seat) -> Colour {
        self.cast.get(seat).map_or(palette::player(seat), |badge| badge.colour)
    }

    /// The recent states and then `now`.
    pub fn history<G: Game>(&self, now: &'a G) -> Vec<&'a G> {
        self.recent.iter().filter_map(|game| (&**game as &dyn Any).downcast_ref()).chain([now]).collect()
    }

    pub fn ghosts<G: Game>(&self) -> impl Iterator<Item = (&'a G, Colour)> {
        self.ghosts.iter().filter_map(|&(game, colour)| Some(((game as &dyn Any).downcast_ref()?, colour)))
    }
}
