//! Playing a stored match again.

use std::collections::VecDeque;

use shotclock_wording::{Message, message};

use crate::decisions::clock::{Clock, ClockKind};
use crate::decisions::cue::{Channel, Cue, Seat};
use crate::decisions::input::{Failure, Input, Reply};
use crate::games::game_match::Match;
use crate::games::rules::Rules;
use crate::tasks::episode_log::Played;
use crate::tasks::replay::{Event, Replay};

/// A replay that is being played, through the same stepper that recorded it.
#[derive(Clone)]
pub struct Playback {
    stepper: Match,
    /// Indexed by seat and then by channel.
    waiting: Vec<[Queue; 2]>,
    received: usize,
    /// The kind of clock that decides again when each input lands. With none, inputs land on their stored ticks.
    retimed_by: Option<ClockKind>,
}

/// One channel's events and asks, which are paired in order. In a match that is still in play, the ask comes first.
#[derive(Clone, Default)]
struct Queue {
    events: VecDeque<Event>,
    cues: VecDeque<Cue>,
}

impl Replay {
    pub fn play(&self, rules: &'static Rules) -> Result<Played, Message> {
        self.finish(Playback::new(rules, self)?).map_err(diverged)
    }

    /// Plays the whole match again with each seat's clock, and requires every input to land as it is stored.
    pub fn play_with_clocks(&self, rules: &'static Rules, clocks: &[Clock]) -> Result<Played, Message> {
        let mut playback = Playback::new(rules, self)?;
        for (seat, &clock) in clocks.iter().enumerate() {
            playback.stepper.set_clock(seat, clock);
            playback.retimed_by = Some(clock.kind);
        }
        // If the match also fails on its stored ticks, it is damaged, and the clock is not the cause.
        let wrong_clock = |agreed: usize| message!("replay-wrong-clock", input = (agreed + 1).to_string());
        self.finish(playback)
            .map_err(|agreed| self.play(rules).err().unwrap_or_else(|| wrong_clock(agreed)))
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
        let pairs = played.replay.all_events().zip(self.all_events());
        Err(pairs.take_while(|(ours, stored)| ours == stored).count())
    }
}

fn diverged(agreed: usize) -> Message {
    message!("replay-diverged", input = (agreed + 1).to_string())
}

impl Playback {
    /// Prepares to play a replay from its first tick.
    pub fn new(rules: &'static Rules, replay: &Replay) -> Result<Self, Message> {
        let kept = rules.at_version(replay.rules).filter(|kept| kept.name == replay.game);
        let rules = kept.ok_or_else(|| {
            let [stored, current] = [replay.rules, rules.version].map(u64::from);
            message!("replay-other-rules", game = &replay.game, stored, current)
        })?;
        let settings = rules.configure(replay.settings.iter())?;
        // Landing ticks come from the replay, so the clock is never consulted for them.
        let mut stepper = Match::new(rules, &settings, replay.seed, rules.clock(ClockKind::Paused), &[]);
        for seat in 0..rules.seats {
            if replay.coached.contains(&seat) {
                stepper.coach(seat)?;
            }
            if replay.people.contains(&seat) {
                stepper.seat_person(seat)?;
            }
            if replay.unaided.contains(&seat) {
                stepper.leave_unaided(seat);
            }
        }
        let mut playback = Self {
            stepper,
            waiting: vec![Default::default(); rules.seats],
            received: 0,
            retimed_by: None,
        };
        playback.extend(&replay.events)?;
        Ok(playback)
    }

    /// Takes more events of a match that is still in play. Step onto a tick only once all of its events are in.
    pub fn extend(&mut self, events: &[Event]) -> Result<(), Message> {
        for event in events {
            let seat = self.waiting.get_mut(event.seat);
            let seat = seat.ok_or_else(|| diverged(self.received))?;
            seat[event.channel as usize].events.push_back(event.clone());
            self.received += 1;
            self.pair_event_with_ask(event.seat, event.channel);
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
                self.pair_event_with_ask(cue.seat, cue.channel);
            }
        }
    }

    fn pair_event_with_ask(&mut self, seat: Seat, channel: Channel) {
        let Queue { events, cues } = &mut self.waiting[seat][channel as usize];
        if let Some(cue) = cues.pop_front_if(|_| !events.is_empty())
            && let Some(Event {
                tick, input, latency, ..
            }) = events.pop_front()
        {
            let stored = Reply { input, latency };
            match self.retimed_by {
                None => self.stepper.schedule(&cue, tick, stored),
                // Live play can only add to the wait, and an ask was late there if the game moved past it.
                Some(ClockKind::Live) if stored.input.is_slowness() => self.stepper.schedule(&cue, tick, stored),
                Some(ClockKind::Live) => self.stepper.reply_no_sooner_than(&cue, tick, stored),
                // What a late reply said is not stored. Any other input shows whether the clock makes it late.
                Some(_) if stored.input == Input::Failed(Failure::Late) => {
                    let input = Input::Failed(Failure::Empty);
                    self.stepper.reply(&cue, Reply { input, latency });
                }
                Some(_) => self.stepper.reply(&cue, stored),
            }
        }
    }

    fn apply_controls(&mut self) {
        let now = self.stepper.game().tick();
        for (seat, queues) in self.waiting.iter_mut().enumerate() {
            let is_due = |event: &mut Event| event.tick <= now && matches!(event.input, Input::Control { .. });
            if let Some(Event {
                input: Input::Control { control },
                ..
            }) = queues[Channel::Move as usize].events.pop_front_if(is_due)
            {
                self.stepper.control(seat, control);
            }
        }
    }
}
