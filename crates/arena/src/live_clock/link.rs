//! What passes between the world's thread and the players' side.

use std::sync::atomic::AtomicU32;

use shotclock_calls::ClockHolds;
use shotclock_core::{Cue, Snapshot, Tick};
use tokio::sync::mpsc::UnboundedSender;

use crate::reading::Answer;

/// What both sides see.
#[derive(Default)]
pub(super) struct Shared {
    pub clock_holds: ClockHolds,
    pub tick: AtomicU32,
    /// The number of each seat's newest ask on each channel.
    pub newest_asks: [[AtomicU32; 2]; 2],
}

pub(super) struct Arrival {
    pub cue: Cue,
    pub answer: Answer,
    /// The tick on which the seat was free to take the ask.
    pub begun: Tick,
    /// Whether it replaces an earlier answer to the same ask.
    pub is_revision: bool,
}

pub(super) type AskSender = UnboundedSender<(Cue, Snapshot)>;

impl Shared {
    pub fn newest_ask(&self, cue: &Cue) -> &AtomicU32 {
        &self.newest_asks[cue.seat][cue.channel as usize]
    }
}
