use std::collections::BTreeMap;
use std::time::Duration;

use crate::{Channel, Clock, Cue, Digest, Event, Failure, Game, Input, Outcome, Replay, Rules, Seat, Settings, Tick};

/// A game with its asks in flight. The caller fetches replies however it likes; this lands them and keeps the record.
#[derive(Clone)]
pub struct Match {
    rules: &'static Rules,
    game: Box<dyn Game>,
    clock: Clock,
    seats: Vec<SeatState>,
    replay: Replay,
    digest: Digest,
}

/// A player's response to a cue.
#[derive(Clone, Debug, PartialEq)]
pub struct Reply {
    pub input: Input,
    pub latency: Duration,
}

/// How a seat answered its asks on the move channel.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Conduct {
    pub decisions: u32,
    pub failures: BTreeMap<Failure, u32>,
}

/// A finished match.
#[derive(Clone, Debug, PartialEq)]
pub struct Played {
    pub replay: Replay,
    pub ticks: Tick,
    /// Covers every input, the state it landed in, and the final state.
    pub hash: String,
    pub outcomes: Vec<Outcome>,
    pub conduct: Vec<Conduct>,
}

#[derive(Clone, Default)]
struct SeatState {
    flights: [Option<Flight>; 2],
    usual_latency: Duration,
    /// Sorted, for the median.
    latencies: Vec<Duration>,
    conduct: Conduct,
}

#[derive(Clone)]
struct Flight {
    number: u32,
    /// `None` until the player replies.
    landing: Option<(Tick, Reply)>,
}

impl Match {
    /// `usual_latency` is what to expect of each seat until it has answered in this match.
    pub fn new(
        rules: &'static Rules,
        settings: &Settings,
        seed: u64,
        clock: Clock,
        usual_latency: &[Duration],
    ) -> Self {
        let seat = |seat: Seat| SeatState {
            usual_latency: usual_latency.get(seat).copied().unwrap_or_default(),
            ..SeatState::default()
        };
        let replay = Replay {
            game: rules.name.to_owned(),
            rules: rules.version,
            settings: settings.clone(),
            seed,
            events: Vec::new(),
        };
        let (game, seats) = ((rules.start)(settings, seed), (0..rules.seats).map(seat).collect());
        Self { rules, game, clock, seats, replay, digest: Digest::default() }
    }

    pub fn game(&self) -> &dyn Game {
        &*self.game
    }

    /// The inputs that have landed so far.
    pub fn events(&self) -> &[Event] {
        &self.replay.events
    }

    /// Runs until the game raises asks, which the caller should [`reply`](Self::reply) to. Empty once it is over.
    pub fn run_to_cues(&mut self) -> Vec<Cue> {
        loop {
            let cues = self.settle();
            if !cues.is_empty() || self.game.is_over() {
                return cues;
            }
            self.step();
        }
    }

    /// Lands what is due on this tick, in seat order, and returns the asks that are new.
    /// Call it until it returns none before each [`step`](Self::step), since a reply can land at once.
    pub fn settle(&mut self) -> Vec<Cue> {
        let tick = self.game.tick();
        for (seat, channel) in self.slots() {
            self.land_if_due(seat, channel, tick);
        }
        if self.game.is_over() {
            return Vec::new();
        }
        self.slots().filter_map(|(seat, channel)| self.cue_if_new(seat, channel, tick)).collect()
    }

    pub fn step(&mut self) {
        self.game.step();
    }

    /// Books a reply for the tick that the clock gives it.
    pub fn reply(&mut self, cue: &Cue, mut reply: Reply) {
        let mut landing = cue.tick;
        if cue.is_timed() {
            landing = landing.saturating_add(self.clock.delay(self.rules.tempo, reply.latency));
            if self.clock.is_late(self.rules.tempo, reply.latency) {
                reply.input = reply.input.overdue();
            }
        }
        if cue.channel == Channel::Move {
            let latencies = &mut self.seats[cue.seat].latencies;
            latencies.insert(latencies.partition_point(|&other| other <= reply.latency), reply.latency);
        }
        self.book(cue, landing, reply);
    }

    /// Books a reply for a tick of the caller's choosing. It is dropped if its ask has been superseded.
    pub(crate) fn book(&mut self, cue: &Cue, tick: Tick, mut reply: Reply) {
        let flight = self.seats[cue.seat].flights[cue.channel as usize].as_mut();
        let Some(flight) = flight.filter(|flight| flight.number == cue.number) else { return };
        if matches!(&reply.input, Input::Answer(picks) if !self.game.accepts(cue, picks)) {
            reply.input = Input::Failed(Failure::OffMenu);
        }
        flight.landing = Some((tick, reply));
    }

    pub fn finish(mut self) -> Played {
        self.game.digest(&mut self.digest);
        self.digest.word(self.game.tick());
        Played {
            ticks: self.game.tick(),
            hash: self.digest.hex(),
            outcomes: (0..self.seats.len()).map(|seat| self.game.outcome(seat)).collect(),
            conduct: self.seats.into_iter().map(|seat| seat.conduct).collect(),
            replay: self.replay,
        }
    }

    fn slots(&self) -> impl Iterator<Item = (Seat, Channel)> + use<> {
        (0..2 * self.seats.len()).map(|slot| (slot / 2, Channel::ALL[slot % 2]))
    }

    fn land_if_due(&mut self, seat: Seat, channel: Channel, tick: Tick) {
        let slot = &mut self.seats[seat].flights[channel as usize];
        let Some(flight) = slot else { return };
        if self.game.open_asks().get(seat, channel) != Some(flight.number) {
            let reply = slot.take().and_then(|flight| flight.landing).map(|(_, reply)| reply);
            let input = reply.as_ref().map_or(Input::Failed(Failure::Late), |reply| reply.input.overdue());
            self.record(Event { tick, seat, channel, input, latency: reply.map(|r| r.latency).unwrap_or_default() });
        } else if !self.game.is_over()
            && let Some((_, Reply { input, latency })) = flight.landing.take_if(|(due, _)| *due <= tick)
        {
            *slot = None;
            self.game.land(seat, channel, &input);
            self.record(Event { tick, seat, channel, input, latency });
        }
    }

    fn cue_if_new(&mut self, seat: Seat, channel: Channel, tick: Tick) -> Option<Cue> {
        let state = &mut self.seats[seat];
        let slot = &mut state.flights[channel as usize];
        let number = self.game.open_asks().get(seat, channel).filter(|_| slot.is_none())?;
        *slot = Some(Flight { number, landing: None });
        let mut cue = Cue { seat, channel, number, tick, delay: 0 };
        if cue.is_timed() {
            cue.delay = self.clock.delay(self.rules.tempo, state.expected_latency());
        }
        Some(cue)
    }

    fn record(&mut self, event: Event) {
        let digest = &mut self.digest;
        digest.word(u64::from(event.tick) << 8 | (2 * event.seat + event.channel as usize) as u64);
        match &event.input {
            Input::Answer(picks) => digest.bytes(picks),
            Input::Failed(failure) => digest.bytes(failure.name().as_bytes()),
        }
        self.game.digest(digest);
        if event.channel == Channel::Move {
            let conduct = &mut self.seats[event.seat].conduct;
            conduct.decisions += 1;
            if let Input::Failed(failure) = event.input {
                *conduct.failures.entry(failure).or_default() += 1;
            }
        }
        self.replay.events.push(event);
    }
}

impl SeatState {
    fn expected_latency(&self) -> Duration {
        match self.latencies.len() {
            0 => self.usual_latency,
            count => (self.latencies[(count - 1) / 2] + self.latencies[count / 2]) / 2,
        }
    }
}
