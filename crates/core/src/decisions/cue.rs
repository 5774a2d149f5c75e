//! How a game says who must decide, and when.

use serde::{Deserialize, Serialize};

/// A count of a game's steps, from 0.
pub type Tick = u32;

/// A player's place in a match, from 0.
pub type Seat = usize;

/// The kind of decision that an ask is for. A seat has at most one open ask on each channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub enum Channel {
    /// The player gives standing instructions, such as a playbook. A plan before the first tick is not timed.
    Plan,
    /// The player says what to do now.
    Move,
}

impl Channel {
    /// Lists the channels in the order in which their inputs land within a tick.
    pub const ALL: [Self; 2] = [Self::Plan, Self::Move];

    /// Returns the name that files and messages use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Plan => "plan",
            Self::Move => "move",
        }
    }
}

/// A notice that an ask has just opened. [`Game::ask`](crate::Game::ask) turns it into words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cue {
    /// This seat must answer.
    pub seat: Seat,
    pub channel: Channel,
    /// Asks are numbered from 1 on each channel of each seat.
    pub number: u32,
    /// The ask opened on this tick.
    pub tick: Tick,
    /// The answer is expected to land this many ticks after the ask opened.
    pub delay: Tick,
}

impl Cue {
    /// Returns whether the clock applies to this ask.
    pub fn is_timed(&self) -> bool {
        self.channel == Channel::Move || self.tick > 0
    }
}

/// The asks that a game is waiting on, for up to two seats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OpenAsks {
    /// Indexed by seat and then by channel.
    slots: [[Slot; 2]; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Slot {
    raised: u32,
    open: bool,
}

impl OpenAsks {
    #[inline]
    pub fn raise(&mut self, seat: Seat, channel: Channel) {
        let slot = &mut self.slots[seat][channel as usize];
        *slot = Slot {
            raised: slot.raised + 1,
            open: true,
        };
    }

    /// Closes an ask, either because it was answered or because the game has moved on and any answer will be late.
    #[inline]
    pub fn close(&mut self, seat: Seat, channel: Channel) {
        self.slots[seat][channel as usize].open = false;
    }

    #[inline]
    pub fn get(&self, seat: Seat, channel: Channel) -> Option<u32> {
        let slot = self.slots[seat][channel as usize];
        slot.open.then_some(slot.raised)
    }
}
