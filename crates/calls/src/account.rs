//! Where an ask's calls are booked, and how their waits stop a live match's clock.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use shotclock_core::Channel;
use shotclock_record::{AskKey, CallKey};
use tokio::sync::Notify;

/// The number under which the calls that show a player to be ready are stored, clear of the samples' numbers.
pub const READYING_ASK: u32 = 1000;

#[derive(Clone)]
pub struct Account {
    pub key: AskKey,
    /// The entrant that pays. A hybrid pays for its halves.
    pub player: usize,
    /// The ask's seed. It is `None` for a call that belongs to no seed, such as one in the warm-up.
    pub seed: Option<u64>,
    /// The number from which the ask's calls are counted.
    pub first_part: u32,
    /// Whether the ask's time includes the attempts that the provider failed.
    pub times_failed_attempts: bool,
    /// Under the live clock, the way to stop it.
    pub clock_holds: Option<ClockHolds>,
    /// Whether a failed attempt that counts in the ask's time ends the call, as it does for a hybrid's fast half.
    pub tries_once: bool,
    /// Whom to tell if an attempt has no reply after this long.
    pub overdue: Option<(Duration, Arc<Notify>)>,
    pub arrival: Option<Arrival>,
}

/// An ask that comes at a time of its own, whatever else is in flight. Every wait that it then meets is part of its time.
#[derive(Clone, Copy)]
pub struct Arrival {
    pub at: Instant,
    /// No attempt is begun once the ask has taken this long.
    pub deadline: Option<Duration>,
}

/// Counts the reasons that a live match's clock has to stand still.
#[derive(Clone, Default)]
pub struct ClockHolds(Arc<AtomicUsize>);

/// One such reason, which ends when this is dropped.
pub(crate) struct ClockHold(Arc<AtomicUsize>);

impl Account {
    /// An account that belongs to no seed.
    pub fn new(key: AskKey, player: usize) -> Self {
        Self {
            key,
            player,
            seed: None,
            first_part: 0,
            times_failed_attempts: false,
            clock_holds: None,
            tries_once: false,
            overdue: None,
            arrival: None,
        }
    }

    /// The warm-up is match 0, in which each player has the seat of its own number.
    pub(crate) fn of_warm_up(player: usize, ask: u32, channel: Channel) -> Self {
        let key = AskKey {
            match_id: 0,
            seat: player,
            channel,
            ask,
        };
        Self::new(key, player)
    }

    pub(crate) fn call_key(&self, part: u32) -> CallKey {
        CallKey {
            ask: self.key,
            part: self.first_part + part,
        }
    }

    /// Stops a live match's clock, for a wait that is not the player's fault.
    pub(crate) fn hold_the_clock(&self) -> Option<ClockHold> {
        let ClockHolds(count) = self.clock_holds.clone()?;
        count.fetch_add(1, Ordering::Relaxed);
        Some(ClockHold(count))
    }

    /// Waits for an attempt, and says so if it becomes overdue.
    pub(crate) async fn watching<T>(&self, attempt: impl Future<Output = T>) -> T {
        let mut attempt = std::pin::pin!(attempt);
        if let Some((after, listener)) = &self.overdue {
            match tokio::time::timeout(*after, &mut attempt).await {
                Ok(done) => return done,
                Err(_) => listener.notify_one(),
            }
        }
        attempt.await
    }

    /// Waits for a future, with the clock stopped unless it is ready at once.
    pub(crate) async fn off_the_clock<T>(&self, future: impl Future<Output = T>) -> T {
        let mut future = std::pin::pin!(future);
        let mut hold = None;
        std::future::poll_fn(|context| {
            let poll = future.as_mut().poll(context);
            if poll.is_pending() && hold.is_none() {
                hold = self.hold_the_clock();
            }
            poll
        })
        .await
    }
}

impl ClockHolds {
    /// Whether the clock must stand still now.
    pub fn any(&self) -> bool {
        self.0.load(Ordering::Relaxed) > 0
    }
}

impl Drop for ClockHold {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}
