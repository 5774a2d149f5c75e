use std::collections::VecDeque;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{Channel, Clock, ClockKind, Cue, Failure, Input, Match, Played, Reply, Rules, Seat, Settings, Tick};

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
    /// The seats that a person controlled.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub people: Vec<Seat>,
    /// The seats whose failed moves were no move at all: no plan played in their place.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unaided: Vec<Seat>,
    /// One for each ask that was answered or overtaken, and for each change of a control, in order.
    pub events: Vec<Event>,
    /// The moves that were still on their way when the match ended. They count as decisions, and are not in the hash.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unlanded: Vec<Event>,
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
    #[error("its inputs did not land when the run's clock would land them, from input {} on", .0 + 1)]
    WrongClock(usize),
}

/// A replay being played, through the same stepper that recorded it.
#[derive(Clone)]
pub struct Playback {
    stepper: Match,
    waiting: Vec<[Queue; 2]>,
    received: usize,
    /// The kind of clock that lands each input afresh. With none, inputs land on their stored ticks.
    retimed_by: Option<ClockKind>,
}

/// One channel's events and asks, which pair off in order. In a match that is still in play, the ask comes first.
#[derive(Clone, Default)]
struct Queue {
    events: VecDeque<Event>,
    cues: VecDeque<Cue>,
}

impl Replay {
    /// Plays the whole match again.
    pub fn play(&self, rules: &'static Rules) -> Result<Played, ReplayError> {
        self.finish(Playback::new(rules, self)?).map_err(ReplayError::Diverged)
    }

    /// Plays the whole match again with each seat's clock, and requires every input to land as it is stored.
    pub fn play_with_clocks(&self, rules: &'static Rules, clocks: &[Clock]) -> Result<Played, ReplayError> {
        let mut playback = Playback::new(rules, self)?;
        for (seat, &clock) in clocks.iter().enumerate() {
            playback.stepper.set_clock(seat, clock);
            playback.retimed_by = Some(clock.kind);
        }
        // A match that fails under any clock is damaged, and its clock is not to blame.
        self.finish(playback).map_err(|agreed| self.play(rules).err().unwrap_or(ReplayError::WrongClock(agreed)))
    }

    /// Plays to the end. The error is how many inputs agreed with the stored ones.
    fn finish(&self, mut playback: Playback) -> Result<Played, usize> {
        playback.extend(&self.unlanded).map_err(|_| self.events.len())?;
        while !playback.stepper.game().is_over() {
            playback.step(|_, _| {});
        }
        let played = playback.stepper.finish();
        if played.replay.all_events().eq(self.all_events()) {
            return Ok(played);
        }
        Err(played.replay.all_events().zip(self.all_events()).take_while(|(ours, stored)| ours == stored).count())
    }

    /// The events, and then the moves that never landed.
    pub fn all_events(&self) -> impl Iterator<Item = &Event> {
        self.events.iter().chain(&self.unlanded)
    }
}

impl Playback {
    pub fn new(rules: &'static Rules, replay: &Replay) -> Result<Self, ReplayError> {
        if (rules.name, rules.version) != (&replay.game, replay.rules) {
            let game = replay.game.clone();
            return Err(ReplayError::RulesMismatch { game, stored: replay.rules, current: rules.version });
        }
        let settings = rules.configure(replay.settings.iter()).map_err(ReplayError::Settings)?;
        // Landing ticks come from the replay, so the clock is never consulted for them.
        let mut stepper = Match::new(rules, &settings, replay.seed, rules.clock(ClockKind::Paused), &[]);
        (0..rules.seats).filter(|seat| replay.coached.contains(seat)).for_each(|seat| stepper.coach(seat));
        (0..rules.seats).filter(|seat| replay.people.contains(seat)).for_each(|seat| stepper.seat_person(seat));
        (0..rules.seats).filter(|seat| replay.unaided.contains(seat)).for_each(|seat| stepper.leave_unaided(seat));
        let mut playback =
            Self { stepper, waiting: vec![Default::default(); rules.seats], received: 0, retimed_by: None };
        playback.extend(&replay.events)?;
        Ok(playback)
    }

    /// Takes more events of a match that is still in play. Step onto a tick only once all of its events are in.
    pub fn extend(&mut self, events: &[Event]) -> Result<(), ReplayError> {
        for event in events {
            let seat = self.waiting.get_mut(event.seat).ok_or(ReplayError::Diverged(self.received))?;
            seat[event.channel as usize].events.push_back(event.clone());
            self.received += 1;
            self.pair_off(event.seat, event.channel);
        }
        Ok(())
    }

    pub fn stepper(&self) -> &Match {
        &self.stepper
    }

    /// Plays one tick, showing `on_cue` each ask as it opens.
    pub fn step(&mut self, mut on_cue: impl FnMut(&Match, &Cue)) {
        self.settle(&mut on_cue);
        if !self.stepper.game().is_over() {
            self.apply_controls();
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
                self.waiting[cue.seat][cue.channel as usize].cues.push_back(cue);
                self.pair_off(cue.seat, cue.channel);
            }
        }
    }

    fn pair_off(&mut self, seat: Seat, channel: Channel) {
        let Queue { events, cues } = &mut self.waiting[seat][channel as usize];
        if let Some(cue) = cues.pop_front_if(|_| !events.is_empty())
            && let Some(Event { tick, input, latency, .. }) = events.pop_front()
        {
            let stored = Reply { input, latency };
            match self.retimed_by {
                None => self.stepper.book(&cue, tick, stored),
                // Real time can only have added to the wait, and it made an ask late by moving past it.
                Some(ClockKind::Live) if stored.input.is_slowness() => self.stepper.book(&cue, tick, stored),
                Some(ClockKind::Live) => self.stepper.reply_no_sooner_than(&cue, tick, stored),
                // What a late reply said is not stored. Any other input shows whether the clock makes it late.
                Some(_) if stored.input == Input::Failed(Failure::Late) => {
                    self.stepper.reply(&cue, Reply { input: Input::Failed(Failure::Empty), latency });
                }
                Some(_) => self.stepper.reply(&cue, stored),
            }
        }
    }

    fn apply_controls(&mut self) {
        let now = self.stepper.game().tick();
        for (seat, queues) in self.waiting.iter_mut().enumerate() {
            let is_due = |event: &mut Event| event.tick <= now && matches!(event.input, Input::Control { .. });
            if let Some(Event { input: Input::Control { control }, .. }) =
                queues[Channel::Move as usize].events.pop_front_if(is_due)
            {
                self.stepper.control(seat, control);
            }
        }
    }
}
