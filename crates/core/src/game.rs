use std::any::Any;
use std::ops::AddAssign;

use dyn_clone::DynClone;
use serde::{Deserialize, Serialize};

use crate::{Ask, BLANK, Caption, Control, Digest, Happening, Input, Oracle, Picks, Rng, Scene, View};

pub type Tick = u32;
pub type Seat = usize;

/// A seat has at most one ask in flight on each channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Channel {
    /// Standing orders, such as a playbook. Before the first tick, a plan is off the clock.
    Plan,
    Move,
}

impl Channel {
    pub const ALL: [Self; 2] = [Self::Plan, Self::Move];

    pub fn name(self) -> &'static str {
        match self {
            Self::Plan => "plan",
            Self::Move => "move",
        }
    }
}

/// A match in progress: a deterministic state machine that knows no clock and no player.
///
/// It never waits. It marks an ask as open in its [`OpenAsks`] and goes on stepping until an input lands or it
/// withdraws the ask. The methods that take a [`Cue`] are called on the tick that the ask opened.
pub trait Game: Any + DynClone + Send + Sync {
    fn tick(&self) -> Tick;

    /// Advances one tick. The match must end in a bounded number of steps even if nothing ever lands.
    fn step(&mut self);

    fn is_over(&self) -> bool;

    fn open_asks(&self) -> &OpenAsks;

    /// Takes the input for an open ask, and closes that ask. An answer has passed [`Game::accepts`].
    fn land(&mut self, seat: Seat, channel: Channel, input: &Input);

    /// Takes a failed move as no move at all, so that the seat's plan does not play in its place either.
    fn land_unaided(&mut self, seat: Seat, input: &Input) {
        self.land(seat, Channel::Move, input);
    }

    /// Whether the match ended in a way that the answer still on its way to this seat could have prevented.
    fn ended_for_want_of_an_answer(&self, _seat: Seat) -> bool {
        false
    }

    /// The ask in words. Built only for players that read.
    fn ask(&self, cue: &Cue) -> Ask;

    /// The values on offer for each question: [`Game::ask`] without the words.
    fn menu(&self, cue: &Cue) -> Vec<Vec<u8>>;

    /// Whether `picks` answers the ask that is open.
    fn accepts(&self, cue: &Cue, picks: &[u8]) -> bool {
        let menu = self.menu(cue);
        let may_skip = cue.channel == Channel::Plan;
        picks.len() == menu.len()
            && picks.iter().zip(&menu).all(|(pick, values)| values.contains(pick) || may_skip && *pick == BLANK)
    }

    /// The reference solver's best answers in one of its [`styles`](crate::Rules::styles), best first: at least
    /// one and at most `count`. It uses only what the ask tells every player.
    fn solve(&self, cue: &Cue, style: usize, count: usize) -> Vec<Candidate>;

    /// How the match stands for a seat: final once it is over.
    fn outcome(&self, seat: Seat) -> Outcome;

    /// The highest score that these settings allow.
    fn best_score(&self) -> f64;

    /// Has the seat's plan asked for again as play goes on, and shown in its moves' asks. Called before any step.
    fn coach(&mut self, _seat: Seat) {}

    /// Gives the seat to a person, who is asked nothing. Called before any step.
    fn seat_person(&mut self, _seat: Seat) {}

    /// Takes a person's control, which holds until the next. Any pair of numbers must be safe.
    fn control(&mut self, _seat: Seat, _control: Control) {}

    /// How drills draw and value this game's positions.
    fn oracle(&self) -> Oracle;

    /// Draws afresh whatever chance has yet to reveal, so that a rollout knows no more than the player did.
    fn redraw(&mut self, luck: Rng);

    /// What the position at the end of a rollout is worth to a seat, in the unit of the score.
    fn worth(&self, seat: Seat) -> f64;

    /// Feeds in the state that decides what happens next.
    fn digest(&self, digest: &mut Digest);

    /// The field of play, at the same size on every tick.
    fn draw(&self, view: &View) -> Scene;

    /// What a spectator should know of a seat besides its score, most important first. The labels never change.
    fn captions(&self, seat: Seat) -> Vec<Caption>;

    /// What is worth a sound in the step from `before`, which is this match one tick ago.
    fn happening(&self, _before: &dyn Any) -> Option<Happening> {
        None
    }
}

dyn_clone::clone_trait_object!(Game);

/// An ask that has just opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cue {
    pub seat: Seat,
    pub channel: Channel,
    /// Counts from 1 on each seat's channel.
    pub number: u32,
    pub tick: Tick,
    /// How many ticks from now the answer should land.
    pub delay: Tick,
}

impl Cue {
    /// Whether the clock applies.
    pub fn is_timed(&self) -> bool {
        self.channel == Channel::Move || self.tick > 0
    }
}

/// One of the solver's answers.
#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub picks: Picks,
    /// Higher is better. A gap of 1 is a difference that the solver takes as decisive.
    pub value: f64,
}

/// Which asks a game is waiting on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OpenAsks([[Slot; 2]; 2]);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Slot {
    raised: u32,
    open: bool,
}

impl OpenAsks {
    /// Opens a new ask, superseding any that is open.
    pub fn raise(&mut self, seat: Seat, channel: Channel) {
        let slot = &mut self.0[seat][channel as usize];
        *slot = Slot { raised: slot.raised + 1, open: true };
    }

    /// Closes an ask: it has been answered, or the game has moved past it and its answer will be late.
    pub fn close(&mut self, seat: Seat, channel: Channel) {
        self.0[seat][channel as usize].open = false;
    }

    /// The number of the open ask.
    pub fn get(&self, seat: Seat, channel: Channel) -> Option<u32> {
        let slot = self.0[seat][channel as usize];
        slot.open.then_some(slot.raised)
    }
}

/// One seat's result.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    pub score: f64,
    /// Why the match ended, as a short `snake_case` name.
    pub ending: &'static str,
    /// One for each of the game's [`figures`](crate::Rules::figures), in their order.
    pub figures: Vec<Ratio>,
}

/// A sum and the number of samples in it, so that matches pool without averaging averages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ratio(pub f64, pub f64);

impl Ratio {
    /// A single sample.
    pub fn of(sample: impl Into<f64>) -> Self {
        Self(sample.into(), 1.0)
    }

    pub fn mean(self) -> Option<f64> {
        (self.1 > 0.0).then(|| self.0 / self.1)
    }
}

impl AddAssign for Ratio {
    fn add_assign(&mut self, other: Self) {
        *self = Self(self.0 + other.0, self.1 + other.1);
    }
}
