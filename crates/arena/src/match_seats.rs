//! The players of one match in their seats, and anyone who is watching it.

use std::sync::Arc;

use shotclock_calls::Arrival;
use shotclock_calls::{Account, Halt};
use shotclock_core::{Clock, Cue, Replay, Tempo, Tick};
use shotclock_record::{AskKey, Reading, ScheduledMatch};

use crate::hybrid::SeatedPlayer;
use crate::live_matches::LiveMatch;

pub(crate) struct MatchSeats {
    pub scheduled: ScheduledMatch,
    pub players: Vec<SeatedPlayer>,
    pub clock: Clock,
    pub tempo: Tempo,
    pub halt: Halt,
    pub times_failed_attempts: bool,
    /// When the match's one ask comes, in a run with a rate.
    pub arrival: Option<Arrival>,
    pub watched: Option<Arc<LiveMatch>>,
}

impl MatchSeats {
    /// Returns where the calls for an ask are booked.
    pub fn account(&self, cue: &Cue) -> Account {
        let ScheduledMatch { id, seed, players, .. } = &self.scheduled;

        Account {
            seed: Some(*seed),
            times_failed_attempts: self.times_failed_attempts,
            arrival: self.arrival,
            ..Account::new(AskKey::of(*id, cue), players[cue.seat])
        }
    }

    /// Shows the match as it stands to anyone who is watching.
    pub fn publish(&self, so_far: Option<(&Replay, Tick)>) {
        if let Some((watched, (replay, tick))) = self.watched.as_ref().zip(so_far) {
            watched.publish(replay, tick);
        }
    }

    /// Shows a reading to anyone who is watching, and returns it with the key under which it is stored.
    pub fn publish_reading(&self, cue: &Cue, reading: Option<Reading>) -> Option<(AskKey, Reading)> {
        let reading = reading?;
        let key = self.account(cue).key;
        if let Some(watched) = &self.watched {
            watched.add_reading(key, &reading);
        }
        Some((key, reading))
    }
}
