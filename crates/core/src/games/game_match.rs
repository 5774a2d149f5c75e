//! A match with its clocks and its record, whether it is new or a replay.

use std::time::Duration;

use shotclock_wording::Message;

use crate::decisions::clock::{Clock, ClockKind};
use crate::decisions::cue::{Channel, Cue, Seat, Tick};
use crate::decisions::input::{Control, Failure, Input, Reply};
use crate::games::capability::Capability;
use crate::games::game::Game;
use crate::games::rules::Rules;
use crate::games::stepper::Stepper;
use crate::tasks::episode_log::{EpisodeLog, Played};
use crate::tasks::replay::{Event, Replay};
use crate::tasks::settings::Settings;

/// A game with its pending asks. The caller fetches replies however it likes, and this lands and records them.
#[derive(Clone)]
pub struct Match {
    rules: &'static Rules,
    game: Box<dyn Game>,
    stepper: Stepper,
    log: EpisodeLog,
}

impl Match {
    /// Starts a match. `usual_latency` is what to expect of each seat until it has answered in this match.
    pub fn new(
        rules: &'static Rules,
        settings: &Settings,
        seed: u64,
        clock: Clock,
        usual_latency: &[Duration],
    ) -> Self {
        let seats = (0..rules.seats).map(|seat| (clock, usual_latency.get(seat).copied().unwrap_or_default()));
        Self {
            rules,
            game: (rules.start)(settings, seed),
            stepper: Stepper::new(rules.seats),
            log: EpisodeLog::new(
                Replay::empty(rules.name, rules.version, settings, seed),
                rules.tempo,
                seats,
            ),
        }
    }

    pub fn set_clock(&mut self, seat: Seat, clock: Clock) {
        self.log.set_clock(seat, clock);
    }

    /// Gives a seat a coach. Call it before the first [`settle`](Self::settle).
    pub fn coach(&mut self, seat: Seat) -> Result<(), Message> {
        let coaching = self.game.coaching();
        coaching
            .ok_or_else(|| self.rules.lacks(Capability::Coaching))?
            .coach(seat);
        self.log.replay.coached.push(seat);
        Ok(())
    }

    /// Gives a seat to a person, who gets no cues. Call it before the first [`settle`](Self::settle).
    pub fn seat_person(&mut self, seat: Seat) -> Result<(), Message> {
        let lacks = || self.rules.lacks(Capability::HumanControl);
        self.game.human_control().ok_or_else(lacks)?.seat_person(seat);
        self.stepper.seat_person(seat);
        self.log.replay.people.push(seat);
        Ok(())
    }

    /// Makes the seat's failed moves land through [`Game::land_unaided`].
    pub(crate) fn leave_unaided(&mut self, seat: Seat) {
        self.stepper.leave_unaided(seat);
        self.log.replay.unaided.push(seat);
    }

    /// Sets a person's control from the next step on. The last one before that step is recorded, if it is a change.
    pub fn control(&mut self, seat: Seat, control: Control) {
        self.stepper.control(seat, control);
    }

    /// Returns a copy with no record of earlier events, which is all that a rollout needs.
    pub(crate) fn fork(&self) -> Self {
        Self {
            rules: self.rules,
            game: self.game.clone(),
            stepper: self.stepper.clone(),
            log: self.log.without_events(),
        }
    }

    pub(crate) fn game_mut(&mut self) -> &mut dyn Game {
        &mut *self.game
    }

    /// How many goals there have been, if the game has them.
    pub fn goals(&self) -> Option<u32> {
        let scores = (0..self.rules.seats).map(|seat| self.game.outcome(seat).score);
        self.rules.has_goals.then(|| scores.sum::<f64>() as u32)
    }

    pub fn game(&self) -> &dyn Game {
        &*self.game
    }

    pub fn replay(&self) -> &Replay {
        &self.log.replay
    }

    pub fn events(&self) -> &[Event] {
        &self.log.replay.events
    }

    /// Runs until the game opens asks, which the caller should [`reply`](Self::reply) to. It returns none once the
    /// match is over.
    pub fn run_to_cues(&mut self) -> Vec<Cue> {
        let mut cues = Vec::new();
        self.stepper.run_to_cues(
            &mut *self.game,
            |game, event| self.log.record(event, |digest| game.digest(digest)),
            |cue| cues.push(cue),
        );
        self.with_expected_delays(cues)
    }

    /// Lands what is due on this tick, in seat order, and returns the asks that are new.
    /// Call it until it returns none before each [`step`](Self::step), since a reply can land at once.
    pub fn settle(&mut self) -> Vec<Cue> {
        let mut cues = Vec::new();
        self.stepper.settle(
            &mut *self.game,
            |game, event| self.log.record(event, |digest| game.digest(digest)),
            |cue| cues.push(cue),
        );
        self.with_expected_delays(cues)
    }

    fn with_expected_delays(&self, mut cues: Vec<Cue>) -> Vec<Cue> {
        cues.iter_mut()
            .for_each(|cue| *cue = self.log.with_expected_delay(*cue));
        cues
    }

    /// Applies any new controls, and advances the game one tick.
    pub fn step(&mut self) {
        self.stepper.step(&mut *self.game, |game, event| {
            self.log.record(event, |digest| game.digest(digest))
        });
    }

    /// Schedules a reply for the tick that the clock gives it, or for this tick if that one has passed.
    pub fn reply(&mut self, cue: &Cue, reply: Reply) {
        self.reply_no_sooner_than(cue, 0, reply);
    }

    pub(crate) fn reply_no_sooner_than(&mut self, cue: &Cue, earliest: Tick, reply: Reply) {
        let Event {
            tick, input, latency, ..
        } = self.log.schedule(cue, reply);
        self.schedule(cue, tick.max(earliest), Reply { input, latency });
    }

    /// Stops waiting for a reply that is already too slow, so that play goes on. Only the live clock needs this.
    pub fn expire(&mut self, cue: &Cue, waited: Duration) {
        let if_it_came_now = Reply {
            input: Input::Answer(Vec::new()),
            latency: waited,
        };
        let clock = self.log.clock(cue.seat);
        let reply = clock.landing(self.rules.tempo, cue, if_it_came_now).reply;
        if self.stepper.awaits_reply(cue) && reply.input == Input::Failed(Failure::Late) {
            self.schedule(cue, cue.tick, reply);
        }
    }

    /// Schedules a reply for the tick `due`. If its ask has already been closed, only its latency is kept.
    pub(crate) fn schedule(&mut self, cue: &Cue, due: Tick, reply: Reply) {
        let latency = reply.latency;
        if !self.stepper.schedule(&*self.game, cue, due, reply) {
            self.log.correct_latency(cue, latency);
        }
    }

    /// Ends the match, and counts the moves that were still pending.
    pub fn finish(mut self) -> Played {
        for seat in 0..self.rules.seats {
            self.count_unlanded_move(seat);
        }
        Played {
            counts: (0..self.rules.seats).map(|seat| self.game.counts(seat)).collect(),
            ..self.finish_as_it_stands()
        }
    }

    fn count_unlanded_move(&mut self, seat: Seat) {
        let Some(Reply { input, latency }) = self.stepper.take_unlanded_move(seat) else {
            return;
        };
        // Under the paused clock, the wait was not the player's doing.
        let is_late = self.log.clock(seat).kind != ClockKind::Paused && self.game.ended_for_want_of_an_answer(seat);
        let input = if is_late { input.overdue() } else { input };
        let event = Event::new(self.game.tick(), seat, Channel::Move, Reply { input, latency });
        self.log.leave_unlanded(event);
    }

    /// Ends the match, and ignores the moves that are still pending.
    pub(crate) fn finish_as_it_stands(self) -> Played {
        let outcomes = (0..self.rules.seats).map(|seat| self.game.outcome(seat)).collect();
        self.log
            .finish_with_state(self.game.tick(), outcomes, |digest| self.game.digest(digest))
    }
}
