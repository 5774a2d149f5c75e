//! The stored form of a match.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::capability::MissingCapability;
use crate::cue::{Channel, Seat, Tick};
use crate::input::Input;
use crate::settings::Settings;
use crate::simulation::Observation;

/// All that is needed to play a match again, with no player and no clock.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
pub struct Replay {
    /// This is the name of the game.
    pub game: String,
    /// The match was played under this [`Rules::version`](crate::Rules::version).
    pub rules: u32,
    /// The match had these settings.
    pub settings: Settings,
    /// All of the game's chance comes from this seed.
    pub seed: u64,
    /// These seats had a coach.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub coached: Vec<Seat>,
    /// A person controlled each of these seats.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub people: Vec<Seat>,
    /// For these seats, a failed move was no move at all: no plan played in its place.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unaided: Vec<Seat>,
    /// There is one event for each ask that was answered or closed, and for each change of a control, in order.
    pub events: Vec<Event>,
    /// These moves were still pending when the match ended. They count as decisions, but are not in the hash.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unlanded: Vec<Event>,
    /// For a simulator, this is what it showed at each ask and then at the end, so that no reader need start it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(skip)]
    pub observations: Vec<Observation>,
}

impl Replay {
    /// Returns the replay of an episode in which nothing has happened yet.
    pub(crate) fn empty(task: &str, version: u32, settings: &Settings, seed: u64) -> Self {
        Self {
            game: task.to_owned(),
            rules: version,
            settings: settings.clone(),
            seed,
            coached: Vec::new(),
            people: Vec::new(),
            unaided: Vec::new(),
            events: Vec::new(),
            unlanded: Vec::new(),
            observations: Vec::new(),
        }
    }

    /// Returns the events, followed by the moves that never landed.
    pub fn all_events(&self) -> impl Iterator<Item = &Event> {
        self.events.iter().chain(&self.unlanded)
    }

    /// Returns a copy that has no events.
    pub(crate) fn without_events(&self) -> Self {
        Self {
            game: self.game.clone(),
            rules: self.rules,
            settings: self.settings.clone(),
            seed: self.seed,
            coached: self.coached.clone(),
            people: self.people.clone(),
            unaided: self.unaided.clone(),
            events: Vec::new(),
            unlanded: Vec::new(),
            observations: Vec::new(),
        }
    }
}

/// An input, and where it landed. It is stored as `[tick, seat, channel, input, latency in microseconds]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
#[serde(from = "StoredEvent", into = "StoredEvent")]
#[ts(type = "[tick: number, seat: number, channel: Channel, input: Input, micros: number]")]
pub struct Event {
    /// The input landed on this tick.
    pub tick: Tick,
    /// It came from this seat.
    pub seat: Seat,
    /// It answered an ask on this channel.
    pub channel: Channel,
    /// This is what landed.
    pub input: Input,
    /// The player took this long. It affects neither playback nor the hash.
    pub latency: Duration,
}

type StoredEvent = (Tick, Seat, Channel, Input, u64);

impl From<StoredEvent> for Event {
    fn from((tick, seat, channel, input, micros): StoredEvent) -> Self {
        Self {
            tick,
            seat,
            channel,
            input,
            latency: Duration::from_micros(micros),
        }
    }
}

impl From<Event> for StoredEvent {
    fn from(event: Event) -> Self {
        (
            event.tick,
            event.seat,
            event.channel,
            event.input,
            event.latency.as_micros() as u64,
        )
    }
}

/// Why a replay cannot be played.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ReplayError {
    /// The game's rules have changed since the match was played.
    #[error("it was played under {game} rules version {stored}, and this build has version {current}")]
    RulesMismatch {
        /// This is the name of the game.
        game: String,
        /// The replay has this version.
        stored: u32,
        /// This build has this version.
        current: u32,
    },
    /// The stored settings are not valid, for this reason.
    #[error("{0}")]
    Settings(String),
    /// The replay needs something that the game cannot do.
    #[error(transparent)]
    Unsupported(#[from] MissingCapability),
    /// Only this many inputs fit the game.
    #[error("its inputs do not fit the game, from input {} on", .0 + 1)]
    Diverged(usize),
    /// Only this many inputs landed where the run's clock lands them.
    #[error("its inputs did not land when the run's clock would land them, from input {} on", .0 + 1)]
    WrongClock(usize),
}
