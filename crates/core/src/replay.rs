use std::collections::VecDeque;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{Channel, ClockKind, Cue, Input, Match, Played, Reply, Rules, Seat, Settings, Tick};

/// All that is needed to play a match again, with no player and no clock.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    pub game: String,
    /// The [`Rules::version`] it was played under.
    pub rules: u32,
    pub settings: Settings,
    pub seed: u64,
    /// The seats that had a coach.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub coached: Vec<Seat>,
    /// One for each ask that was answered or overtaken, in order.
    pub events: Vec<Event>,
}

/// An input, and where it landed. Stored as `[tick, seat, channel, input, latency in microseconds]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredEvent", into = "StoredEvent")]
pub struct Event {
    pub tick: Tick,
    pub seat: Seat,
    pub channel: Channel,
    pub input: Input,
    /// For display alone: it affects neither playback nor the hash.
    pub latency: Duration,
}

type StoredEvent = (Tick, Seat, Channel, Input, u64);

impl From<StoredEvent> for Event {
    fn from((tick, seat, channel, input, micros): StoredEvent) -> Self {
        Self { tick, seat, channel, input, latency: Duration::from_micros(micros) }
    }
}

impl From<Event> for StoredEvent {
    fn from(event: Event) -> Self {
        (event.tick, event.seat, event.channel, event.input, event.latency.as_micros() as u64)
    }
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ReplayError {
    #[error("it was played under {game} rules version {stored}, and this build has version {current}")]
    RulesMismatch { game: String, stored: u32, current: u32 },
    #[error("{0}")]
    Settings(String),
    #[error("its inputs do not fit the game, from input {} on", .0 + 1)]
    Diverged(usize),
}

/// A replay being played, through the same stepper that recorded it.
#[derive(Clone)]
pub struct Playback {
    stepper: Match,
    waiting: Vec<[VecDeque<Event>; 2]>,
}

impl Replay {
    /// Plays the whole match again.
    pub fn play(&self, rules: &'static Rules) -> Result<Played, ReplayError> {
        let mut playback = Playback::new(rules, self)?;
        while !playback.stepper.game().is_over() {
            playback.step(|_, _| {});
        }
        let played = playback.stepper.finish();
        let agreed = played.replay.events.iter().zip(&self.events).take_while(|(ours, stored)| ours == stored).count();
        if played.replay.events == self.events { Ok(played) } else { Err(ReplayError::Diverged(agreed)) }
    }
}

impl Playback {
    pub fn new(rules: &'static Rules, replay: &Replay) -> Result<Self, ReplayError> {
        if (rules.name, rules.version) != (&replay.game, replay.rules) {
            let game = replay.game.clone();
            return Err(ReplayError::RulesMismatch { game, stored: replay.rules, current: rules.version });
        }
        let settings = rules.configure(replay.settings.iter()).map_err(ReplayError::Settings)?;
        let mut waiting = vec![<[VecDeque<Event>; 2]>::default(); rules.seats];
        for (index, event) in replay.events.iter().enumerate() {
            let seat = waiting.get_mut(event.seat).ok_or(ReplayError::Diverged(index))?;
            seat[event.channel as usize].push_back(event.clone());
        }
        // Landing ticks come from the replay, so the clock is never consulted for them.
        let mut stepper = Match::new(rules, &settings, replay.seed, rules.clock(ClockKind::Paused), &[]);
        (0..rules.seats).filter(|seat| replay.coached.contains(seat)).for_each(|seat| stepper.coach(seat));
        Ok(Self { stepper, waiting })
    }

    pub fn stepper(&self) -> &Match {
        &self.stepper
    }

    /// Plays one tick, showing `on_cue` each ask as it opens.
    pub fn step(&mut self, mut on_cue: impl FnMut(&Match, &Cue)) {
        self.settle(&mut on_cue);
        if !self.stepper.game().is_over() {
            self.stepper.step();
            self.settle(&mut on_cue);
        }
    }

    /// Lands what is due on this tick. [`step`](Self::step) does so too.
    pub fn settle(&mut self, on_cue: &mut impl FnMut(&Match, &Cue)) {
        loop {
            let cues = self.stepper.settle();
            if cues.is_empty() {
                return;
            }
            for cue in cues {
                on_cue(&self.stepper, &cue);
                if let Some(event) = self.waiting[cue.seat][cue.channel as usize].pop_front() {
                    self.stepper.book(&cue, event.tick, Reply { input: event.input, latency: event.latency });
                }
            }
        }
    }
}
