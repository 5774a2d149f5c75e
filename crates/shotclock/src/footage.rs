//! What a film shows, which is either matches of a game or episodes of a simulator.

use std::io;

use shotclock_broadcast::Show;
use shotclock_core::Scene;

use crate::episode_show::{EpisodeFootage, EpisodeShow};

/// Something that can be played from its start any number of times.
pub enum Subject {
    Game(Box<Show>),
    Simulator(Box<EpisodeShow>),
}

/// One playing of a [`Subject`].
pub enum Footage<'a> {
    Game(Box<Show>),
    Simulator(EpisodeFootage<'a>),
}

impl Subject {
    pub fn start(&self) -> io::Result<Footage<'_>> {
        match self {
            Self::Game(show) => Ok(Footage::Game(show.clone())),
            Self::Simulator(show) => show.start().map(Footage::Simulator).map_err(io::Error::other),
        }
    }
}

impl Footage<'_> {
    /// Lets this many seconds of film pass, with play at this multiple of its normal speed.
    pub fn advance(&mut self, seconds: f64, speed: f64) {
        match self {
            Self::Game(show) => show.advance(seconds, speed),
            Self::Simulator(footage) => footage.advance(seconds * speed),
        }
    }

    pub fn scene(&mut self) -> io::Result<Scene> {
        match self {
            Self::Game(show) => Ok(show.scene()),
            Self::Simulator(footage) => footage.scene().map_err(io::Error::other),
        }
    }
}
