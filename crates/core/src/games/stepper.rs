//! The one loop that steps a game and lands its inputs.

use std::time::Duration;

use crate::decisions::cue::{Channel, Cue, Seat, Tick};
use crate::decisions::input::{Control, Failure, Input, Reply};
use crate::games::game::Game;
use crate::tasks::replay::Event;

/// Tracks a game's pending asks, and lands each reply on the tick that it is scheduled for.
///
/// It has no clock and keeps no record; [`Match`](crate::Match) adds both. Its methods are generic over the game, so
/// that a training environment, which needs neither, pays nothing for them. Each method that lands inputs passes them
/// to `on_event`, with the game as it stands just afterwards.
#[derive(Clone)]
pub struct Stepper {
    seats: [SeatState; 2],
    seat_count: usize,
}

#[derive(Clone, Default)]
struct SeatState {
    /// Indexed by channel.
    pending: [Option<PendingAsk>; 2],
    is_unaided: bool,
    is_person: bool,
    /// The control that a person has given since the last step.
    next_control: Option<Control>,
    control: Option<Control>,
}

#[derive(Clone)]
struct PendingAsk {
    number: u32,
    /// The tick on which `reply` lands. It is `Tick::MAX` until the player replies.
    due: Tick,
    reply: Option<Reply>,
}

impl Stepper {
    /// Starts with no pending asks, for a game of one or two seats.
    pub fn new(seat_count: usize) -> Self {
        Self {
            seats: Default::default(),
            seat_count,
        }
    }

    /// Runs until the game opens asks or ends, and passes each new ask to `on_cue` with a `delay` of 0.
    #[inline]
    pub fn run_to_cues<G: Game + ?Sized>(
        &mut self,
        game: &mut G,
        mut on_event: impl FnMut(&G, Event),
        mut on_cue: impl FnMut(Cue),
    ) {
        while self.settle(game, &mut on_event, &mut on_cue) {
            self.step(game, &mut on_event);
        }
    }

    /// Lands what is due on this tick, in seat order, and then passes each new ask to `on_cue` with a `delay` of 0.
    /// Returns whether the game is ready for a step, which it is not if it is over or has new asks.
    #[inline]
    pub fn settle<G: Game + ?Sized>(
        &mut self,
        game: &mut G,
        mut on_event: impl FnMut(&G, Event),
        mut on_cue: impl FnMut(Cue),
    ) -> bool {
        let tick = game.tick();
        let seats = &mut self.seats[..self.seat_count];
        for (seat, state) in seats.iter_mut().enumerate() {
            for channel in Channel::ALL {
                if let Some(ask) = &state.pending[channel as usize]
                    && (ask.due <= tick || game.open_asks().get(seat, channel) != Some(ask.number))
                    && let Some(reply) = state.resolve(game, seat, channel)
                {
                    on_event(game, Event::new(tick, seat, channel, reply));
                }
            }
        }
        if game.is_over() {
            return false;
        }
        let open_asks = game.open_asks();
        let mut is_ready = true;
        for (seat, state) in seats.iter_mut().enumerate() {
            for channel in Channel::ALL {
                let slot = &mut state.pending[channel as usize];
                if let Some(number) = open_asks.get(seat, channel)
                    && slot.is_none()
                    && !state.is_person
                {
                    *slot = Some(PendingAsk {
                        number,
                        due: Tick::MAX,
                        reply: None,
                    });
                    on_cue(Cue {
                        seat,
                        channel,
                        number,
                        tick,
                        delay: 0,
                    });
                    is_ready = false;
                }
            }
        }
        is_ready
    }

    /// Applies any new controls, and advances the game one tick.
    #[inline]
    pub fn step<G: Game + ?Sized>(&mut self, game: &mut G, mut on_event: impl FnMut(&G, Event)) {
        for (seat, state) in self.seats.iter_mut().enumerate().filter(|(_, state)| state.is_person) {
            if let Some(control) = state.next_control.take()
                && state.control.replace(control) != Some(control)
                && let Some(controls) = game.human_control()
            {
                controls.control(seat, control);
                let input = Input::Control { control };
                let latency = Duration::ZERO;
                on_event(
                    game,
                    Event::new(game.tick(), seat, Channel::Move, Reply { input, latency }),
                );
            }
        }
        game.step();
    }

    /// Schedules a reply to land on the tick `due`, or at once if that has passed. An answer that the game does not
    /// accept becomes a failure. Returns false, and does nothing, if the ask is no longer pending.
    #[inline]
    pub fn schedule<G: Game + ?Sized>(&mut self, game: &G, cue: &Cue, due: Tick, reply: Reply) -> bool {
        let slot = self.seats[cue.seat].pending[cue.channel as usize].as_mut();
        let Some(ask) = slot.filter(|ask| ask.number == cue.number) else {
            return false;
        };
        ask.due = due;
        ask.reply = Some(Reply {
            input: validated(game, cue, reply.input),
            ..reply
        });
        true
    }

    /// Returns whether an ask is pending and has no reply yet.
    pub(crate) fn awaits_reply(&self, cue: &Cue) -> bool {
        let slot = self.seats[cue.seat].pending[cue.channel as usize].as_ref();
        slot.is_some_and(|ask| ask.number == cue.number && ask.reply.is_none())
    }

    /// Removes and returns a move that has been scheduled and has not landed.
    pub(crate) fn take_unlanded_move(&mut self, seat: Seat) -> Option<Reply> {
        self.seats[seat].pending[Channel::Move as usize].take()?.reply
    }

    pub(crate) fn seat_person(&mut self, seat: Seat) {
        self.seats[seat].is_person = true;
    }

    pub(crate) fn leave_unaided(&mut self, seat: Seat) {
        self.seats[seat].is_unaided = true;
    }

    pub(crate) fn control(&mut self, seat: Seat, control: Control) {
        if let Some(state) = self.seats.get_mut(seat).filter(|state| state.is_person) {
            state.next_control = Some(control);
        }
    }
}

impl SeatState {
    /// Ends a pending ask that is due, or that the game has moved past. Returns what its reply counts as.
    fn resolve<G: Game + ?Sized>(&mut self, game: &mut G, seat: Seat, channel: Channel) -> Option<Reply> {
        let slot = &mut self.pending[channel as usize];
        if game.open_asks().get(seat, channel) != Some(slot.as_ref()?.number) {
            return Some(match slot.take()?.reply {
                Some(reply) => Reply {
                    input: reply.input.overdue(),
                    ..reply
                },
                None => Reply {
                    input: Input::Failed(Failure::Late),
                    latency: Duration::ZERO,
                },
            });
        }
        let reply = slot.take_if(|ask| ask.reply.is_some() && !game.is_over())?.reply?;
        match reply.input {
            Input::Failed(_) if channel == Channel::Move && self.is_unaided => game.land_unaided(seat, &reply.input),
            _ => game.land(seat, channel, &reply.input),
        }
        Some(reply)
    }
}

/// Turns an input that the game would not accept into a failure.
pub(crate) fn validated<G: Game + ?Sized>(game: &G, cue: &Cue, input: Input) -> Input {
    match input {
        Input::Answer(picks) if !game.accepts(cue, &picks) => Input::Failed(Failure::OffMenu),
        Input::Control { .. } => Input::Failed(Failure::OffMenu),
        input => input,
    }
}
