//! The stored form of a match.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::decisions::cue::{Channel, Seat, Tick};
use crate::decisions::input::{Input, Reply};
use crate::tasks::settings::Settings;
use crate::tasks::simulation::Observation;

/// All that is needed to play a match again, with no player and no clock.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ts_rs::TS)]
pub struct Replay {
    pub game: String,
    /// The match was played under this [`Rules::version`](crate::Rules::version).
    pub rules: u32,
    pub settings: Settings,
    /// All of the game's chance comes from this seed.
    pub seed: u64,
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
    /// Moves that were still pending when the match ended. They count as decisions, but are not in the hash.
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
            ..Self::default()
        }
    }

    /// Returns the events, followed by the moves that never landed.
    pub fn all_events(&self) -> impl Iterator<Item = &Event> {
        self.events.iter().chain(&self.unlanded)
    }

    /// Returns a copy that has no events.
    pub(crate) fn without_events(&self) -> Self {
        Self {
            coached: self.coached.clone(),
            people: self.people.clone(),
            unaided: self.unaided.clone(),
            ..Self::empty(&self.game, self.rules, &self.settings, self.seed)
        }
    }
}

/// An input, and where it landed. It is stored as `[tick, seat, channel, input, latency in microseconds]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
#[serde(from = "StoredEvent", into = "StoredEvent")]
#[ts(type = "[tick: number, seat: number, channel: Channel, input: Input, micros: number]")]
pub struct Event {
    pub tick: Tick,
    pub seat: Seat,
    pub channel: Channel,
    pub input: Input,
    /// The player took this long. It affects neither playback nor the hash.
    pub latency: Duration,
}

impl Event {
    pub(crate) fn new(tick: Tick, seat: Seat, channel: Channel, Reply { input, latency }: Reply) -> Self {
        Self {
            tick,
            seat,
            channel,
            input,
            latency,
        }
    }
}

type StoredEvent = (Tick, Seat, Channel, Input, u64);

impl From<StoredEvent> for Event {
    fn from((tick, seat, channel, input, micros): StoredEvent) -> Self {
        let latency = Duration::from_micros(micros);
        Self::new(tick, seat, channel, Reply { input, latency })
    }
}

impl From<Event> for StoredEvent {
    fn from(event: Event) -> Self {
        let micros = event.latency.as_micros() as u64;
        (event.tick, event.seat, event.channel, event.input, micros)
    }
}
