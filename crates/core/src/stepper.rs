use std::collections::BTreeMap;
use std::time::Duration;

use crate::{
    Channel, Clock, ClockKind, Control, Cue, Digest, Event, Expectation, Failure, Game, Input, Outcome, Replay, Rules,
    Seat, Settings, Tick,
};

/// A game with its asks in flight. The caller fetches replies however it likes; this lands them and keeps the record.
#[derive(Clone)]
pub struct Match {
    rules: &'static Rules,
    game: Box<dyn Game>,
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

impl Conduct {
    fn count(&mut self, input: &Input) {
        self.decisions += 1;
        if let Input::Failed(failure) = input {
            *self.failures.entry(*failure).or_default() += 1;
        }
    }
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

#[derive(Clone)]
struct SeatState {
    clock: Clock,
    flights: [Option<Flight>; 2],
    expectation: Expectation,
    conduct: Conduct,
    /// A person's latest control, and the one in force.
    wanted: Option<Control>,
    held: Option<Control>,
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
            clock,
            flights: Default::default(),
            expectation: Expectation::new(usual_latency.get(seat).copied().unwrap_or_default()),
            conduct: Conduct::default(),
            wanted: None,
            held: None,
        };
        let replay = Replay {
            game: rules.name.to_owned(),
            rules: rules.version,
            settings: settings.clone(),
            seed,
            coached: Vec::new(),
            people: Vec::new(),
            unaided: Vec::new(),
            events: Vec::new(),
            unlanded: Vec::new(),
        };
        let (game, seats) = ((rules.start)(settings, seed), (0..rules.seats).map(seat).collect());
        Self { rules, game, seats, replay, digest: Digest::default() }
    }

    /// Gives one seat a clock of its own.
    pub fn set_clock(&mut self, seat: Seat, clock: Clock) {
        self.seats[seat].clock = clock;
    }

    /// See [`Game::coach`].
    pub fn coach(&mut self, seat: Seat) {
        self.game.coach(seat);
        self.replay.coached.push(seat);
    }

    /// Gives a seat to a person, who gets no cues and makes no decisions. Call it before settling.
    pub fn seat_person(&mut self, seat: Seat) {
        self.game.seat_person(seat);
        self.replay.people.push(seat);
    }

    /// See [`Game::land_unaided`].
    pub(crate) fn leave_unaided(&mut self, seat: Seat) {
        self.replay.unaided.push(seat);
    }

    /// Sets a person's control from the next step on. The last one before that step is recorded, if it is a change.
    pub fn control(&mut self, seat: Seat, control: Control) {
        if self.replay.people.contains(&seat) {
            self.seats[seat].wanted = Some(control);
        }
    }

    /// The same asks in flight over another state of the game, with no record of what came before.
    pub(crate) fn continued_with(&self, game: Box<dyn Game>) -> Self {
        let replay = Replay {
            game: self.replay.game.clone(),
            rules: self.replay.rules,
            settings: self.replay.settings.clone(),
            seed: self.replay.seed,
            coached: self.replay.coached.clone(),
            people: self.replay.people.clone(),
            unaided: self.replay.unaided.clone(),
            events: Vec::new(),
            unlanded: Vec::new(),
        };
        Self { rules: self.rules, game, seats: self.seats.clone(), replay, digest: self.digest }
    }

    pub fn game(&self) -> &dyn Game {
        &*self.game
    }

    /// The match so far.
    pub fn replay(&self) -> &Replay {
        &self.replay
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
        for seat in 0..self.seats.len() {
            let SeatState { wanted, held, .. } = &mut self.seats[seat];
            if let Some(control) = wanted.take().filter(|&control| held.replace(control) != Some(control)) {
                self.game.control(seat, control);
                let (tick, input) = (self.game.tick(), Input::Control { control });
                self.record(Event { tick, seat, channel: Channel::Move, input, latency: Duration::ZERO });
            }
        }
        self.game.step();
    }

    /// Books a reply for the tick that the clock gives it, or for this tick if that has passed.
    pub fn reply(&mut self, cue: &Cue, reply: Reply) {
        self.reply_no_sooner_than(cue, 0, reply);
    }

    pub(crate) fn reply_no_sooner_than(&mut self, cue: &Cue, earliest: Tick, reply: Reply) {
        let state = &mut self.seats[cue.seat];
        if cue.channel == Channel::Move {
            state.expectation.add(reply.latency);
        }
        let (delay, reply) = state.clock.rule_on(self.rules.tempo, cue, reply);
        self.book(cue, cue.tick.saturating_add(delay).max(earliest), reply);
    }

    /// Stops waiting for a reply that is already too slow, so that play goes on. Only the live clock needs this.
    pub fn expire(&mut self, cue: &Cue, waited: Duration) {
        let state = &self.seats[cue.seat];
        let (_, reply) =
            state.clock.rule_on(self.rules.tempo, cue, Reply { input: Input::Answer(Vec::new()), latency: waited });
        let flight = state.flights[cue.channel as usize].as_ref();
        let unanswered = flight.is_some_and(|flight| flight.number == cue.number && flight.landing.is_none());
        if unanswered && reply.input == Input::Failed(Failure::Late) {
            self.book(cue, cue.tick, reply);
        }
    }

    /// Books a reply for a tick of the caller's choosing. One that comes after its ask was given up leaves only its
    /// latency.
    pub(crate) fn book(&mut self, cue: &Cue, tick: Tick, reply: Reply) {
        let is_its = |flight: &Flight| flight.number == cue.number;
        if self.seats[cue.seat].flights[cue.channel as usize].as_ref().is_some_and(is_its) {
            let reply = Reply { input: self.vetted(cue, reply.input), ..reply };
            let flight = Flight { number: cue.number, landing: Some((tick, reply)) };
            self.seats[cue.seat].flights[cue.channel as usize] = Some(flight);
            return;
        }
        let mut events =
            self.replay.events.iter_mut().filter(|event| (event.seat, event.channel) == (cue.seat, cue.channel));
        if let Some(event) = events.nth(cue.number as usize - 1) {
            event.latency = reply.latency;
        }
    }

    pub(crate) fn vetted(&self, cue: &Cue, input: Input) -> Input {
        match input {
            Input::Answer(picks) if !self.game.accepts(cue, &picks) => Input::Failed(Failure::OffMenu),
            Input::Control { .. } => Input::Failed(Failure::OffMenu),
            input => input,
        }
    }

    /// Ends the match, and counts the moves that it ended too soon for.
    pub fn finish(mut self) -> Played {
        for seat in 0..self.seats.len() {
            self.count_unlanded_move(seat);
        }
        self.finish_as_it_stands()
    }

    fn count_unlanded_move(&mut self, seat: Seat) {
        let state = &mut self.seats[seat];
        let flight = state.flights[Channel::Move as usize].take();
        let Some((_, Reply { input, latency })) = flight.and_then(|flight| flight.landing) else { return };
        // Under the paused clock, the wait was not the player's doing.
        let is_late = state.clock.kind != ClockKind::Paused && self.game.ended_for_want_of_an_answer(seat);
        let input = if is_late { input.overdue() } else { input };
        state.conduct.count(&input);
        self.replay.unlanded.push(Event { tick: self.game.tick(), seat, channel: Channel::Move, input, latency });
    }

    /// Ends the match, and ignores the moves that are on their way.
    pub(crate) fn finish_as_it_stands(mut self) -> Played {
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
            match input {
                Input::Failed(_) if channel == Channel::Move && self.replay.unaided.contains(&seat) => {
                    self.game.land_unaided(seat, &input);
                }
                _ => self.game.land(seat, channel, &input),
            }
            self.record(Event { tick, seat, channel, input, latency });
        }
    }

    fn cue_if_new(&mut self, seat: Seat, channel: Channel, tick: Tick) -> Option<Cue> {
        let state = &mut self.seats[seat];
        let slot = &mut state.flights[channel as usize];
        let number = self
            .game
            .open_asks()
            .get(seat, channel)
            .filter(|_| slot.is_none() && !self.replay.people.contains(&seat))?;
        *slot = Some(Flight { number, landing: None });
        let mut cue = Cue { seat, channel, number, tick, delay: 0 };
        if cue.is_timed() {
            cue.delay = state.clock.delay(self.rules.tempo, state.expectation.latency());
        }
        Some(cue)
    }

    fn record(&mut self, event: Event) {
        let digest = &mut self.digest;
        digest.word(u64::from(event.tick) << 8 | (2 * event.seat + event.channel as usize) as u64);
        match &event.input {
            Input::Answer(picks) => digest.bytes(picks),
            Input::Failed(failure) => digest.bytes(failure.name().as_bytes()),
            Input::Control { control } => control.iter().for_each(|&axis| digest.word(axis as u16)),
        }
        self.game.digest(digest);
        if event.channel == Channel::Move && !self.replay.people.contains(&event.seat) {
            self.seats[event.seat].conduct.count(&event.input);
        }
        self.replay.events.push(event);
    }
}
