//! The one place that decides when an answer lands and records it, whatever the task.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::decisions::clock::{Clock, ExpectedLatency, Tempo};
use crate::decisions::cue::{Channel, Cue, Seat, Tick};
use crate::decisions::input::{Failure, Input, Reply};
use crate::digest::Digest;
use crate::tasks::outcome::Outcome;
use crate::tasks::replay::{Event, Replay};
use crate::tasks::simulation::Observation;

/// The clocks of an episode's seats, and the record of what has landed.
#[derive(Clone)]
pub struct EpisodeLog {
    tempo: Tempo,
    seats: Vec<SeatTiming>,
    pub(crate) replay: Replay,
    digest: Digest,
}

#[derive(Clone)]
struct SeatTiming {
    clock: Clock,
    expected_latency: ExpectedLatency,
}

/// How many moves a seat was asked for, and how it answered.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Conduct {
    /// This counts every move, whether or not it failed.
    pub decisions: u32,
    /// This counts the failed moves of each kind.
    pub failures: BTreeMap<Failure, u32>,
    /// This counts the moves of each latency, in microseconds.
    pub latencies: BTreeMap<u64, u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Played {
    pub replay: Replay,
    pub ticks: Tick,
    /// This covers every input, the state in which it landed, and the final state.
    pub hash: String,
    /// The results, in seat order.
    pub outcomes: Vec<Outcome>,
    /// The counts of moves and failures, in seat order.
    pub conduct: Vec<Conduct>,
    /// Each seat's counts for the task's [breakdowns](crate::Breakdown), if it has any.
    pub counts: Vec<Vec<u32>>,
    /// Set for an episode of one decision, which can be graded again under another deadline.
    pub graded: Option<Graded>,
}

/// An episode's one answer, with its result on each side of a deadline.
#[derive(Clone, Debug, PartialEq)]
pub struct Graded {
    pub input: Input,
    /// Set if the episode is nothing but this answer, which a run then stores in place of a result and a replay. It is
    /// null for a failure.
    pub answer: Option<serde_json::Value>,
    /// The result if it counts as in time.
    pub in_time: Outcome,
    /// The result if it counts as late.
    pub if_late: Outcome,
}

impl Conduct {
    pub fn count(&mut self, input: &Input, latency: Duration) {
        *self.latencies.entry(latency.as_micros() as u64).or_default() += 1;
        if let Input::Failed(failure) = input {
            *self.failures.entry(*failure).or_default() += 1;
        }
        // A person's controls are not decisions.
        self.decisions += u32::from(!matches!(input, Input::Control { .. }));
    }
}

impl EpisodeLog {
    /// Starts a log. Each seat has a clock, and a latency to expect of it until it has answered.
    pub(crate) fn new(replay: Replay, tempo: Tempo, seats: impl Iterator<Item = (Clock, Duration)>) -> Self {
        let timing = |(clock, usual)| SeatTiming {
            clock,
            expected_latency: ExpectedLatency::new(usual),
        };
        Self {
            tempo,
            seats: seats.map(timing).collect(),
            replay,
            digest: Digest::default(),
        }
    }

    /// Opens the next move of a solo episode that waits for each answer.
    pub fn next_cue(&self, tick: Tick) -> Cue {
        let number = self.replay.events.len() as u32 + 1;
        self.with_expected_delay(Cue {
            seat: 0,
            channel: Channel::Move,
            number,
            tick,
            delay: 0,
        })
    }

    /// Lands the reply to such a cue. Returns the tick on which it landed, and what it counts as.
    pub fn land(&mut self, cue: &Cue, reply: Reply) -> Event {
        let event = self.schedule(cue, reply);
        self.record(event.clone(), |_| {});
        event
    }

    /// Ends an episode that lasted this many ticks.
    pub fn finish(self, ticks: Tick, outcomes: Vec<Outcome>) -> Played {
        let scores: Vec<f64> = outcomes.iter().map(|outcome| outcome.score).collect();
        self.finish_with_state(ticks, outcomes, |digest| digest.floats(&scores))
    }

    /// Returns whether a move that has taken this long is late already.
    pub fn is_late(&self, seat: Seat, waited: Duration) -> bool {
        self.clock(seat).is_late(self.tempo, waited)
    }

    /// Keeps what a simulator showed.
    pub fn observe(&mut self, observation: Observation) {
        self.replay.observations.push(observation);
    }

    /// Counts a move that was still pending when the episode ended.
    pub fn leave_unlanded(&mut self, event: Event) {
        self.replay.unlanded.push(event);
    }

    /// Gives an ask that was closed without its reply the latency that the reply turned out to have.
    pub fn correct_latency(&mut self, cue: &Cue, latency: Duration) {
        let events = self.replay.events.iter_mut();
        let mut on_channel = events.filter(|event| event.seat == cue.seat && event.channel == cue.channel);
        if let Some(event) = on_channel.nth(cue.number as usize - 1) {
            event.latency = latency;
        }
    }

    pub(crate) fn clock(&self, seat: Seat) -> Clock {
        self.seats[seat].clock
    }

    pub(crate) fn set_clock(&mut self, seat: Seat, clock: Clock) {
        self.seats[seat].clock = clock;
    }

    pub(crate) fn without_events(&self) -> Self {
        Self {
            tempo: self.tempo,
            seats: self.seats.clone(),
            replay: self.replay.without_events(),
            digest: self.digest,
        }
    }

    pub(crate) fn with_expected_delay(&self, cue: Cue) -> Cue {
        let timing = &self.seats[cue.seat];
        timing
            .clock
            .cue_after(self.tempo, &cue, timing.expected_latency.latency())
    }

    /// Notes a reply's latency, and returns when and as what the seat's clock would land it.
    pub fn schedule(&mut self, cue: &Cue, reply: Reply) -> Event {
        let timing = &mut self.seats[cue.seat];
        if cue.channel == Channel::Move {
            timing.expected_latency.add(reply.latency);
        }
        let landing = timing.clock.landing(self.tempo, cue, reply);
        let Reply { input, latency } = landing.reply;
        Event {
            tick: cue.tick.saturating_add(landing.delay),
            seat: cue.seat,
            channel: cue.channel,
            input,
            latency,
        }
    }

    /// Records an input that has landed. `add_state` adds the state in which it landed to the hash.
    pub fn record(&mut self, event: Event, add_state: impl FnOnce(&mut Digest)) {
        let digest = &mut self.digest;
        digest.word(u64::from(event.tick) << 8 | (2 * event.seat + event.channel as usize) as u64);
        match &event.input {
            Input::Answer(picks) => digest.bytes(picks),
            Input::Failed(failure) => digest.bytes(failure.name().as_bytes()),
            Input::Control { control } => control.iter().for_each(|&axis| digest.word(axis as u16)),
        }
        add_state(digest);
        self.replay.events.push(event);
    }

    pub(crate) fn finish_with_state(
        mut self,
        ticks: Tick,
        outcomes: Vec<Outcome>,
        add_state: impl FnOnce(&mut Digest),
    ) -> Played {
        add_state(&mut self.digest);
        self.digest.word(ticks);
        let mut conduct = vec![Conduct::default(); self.seats.len()];
        for event in self.replay.all_events().filter(|event| event.channel == Channel::Move) {
            conduct[event.seat].count(&event.input, event.latency);
        }
        Played {
            replay: self.replay,
            ticks,
            hash: self.digest.hex(),
            outcomes,
            conduct,
            counts: Vec::new(),
            graded: None,
        }
    }
}
