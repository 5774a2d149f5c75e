use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::store::AskKey;

/// Where an ask's calls are booked.
#[derive(Clone)]
pub(crate) struct Account {
    pub key: AskKey,
    /// The entrant that pays: a hybrid pays for its halves.
    pub player: usize,
    /// `None` for a call that belongs to no seed, such as a warm-up.
    pub seed: Option<u64>,
    pub first_part: u32,
    /// Set under the live clock.
    pub stoppage: Option<Stoppage>,
}

impl Account {
    pub fn new(key: AskKey, player: usize) -> Self {
        Self { key, player, seed: None, first_part: 0, stoppage: None }
    }

    /// Stops a live match's clock until the guard is dropped, for a wait that is not the player's fault.
    pub fn stop_the_clock(&self) -> Option<Stopped> {
        let stoppage = self.stoppage.clone()?;
        stoppage.0.fetch_add(1, Ordering::Relaxed);
        Some(Stopped(stoppage))
    }

    /// Waits for `turn`, with the clock stopped unless it is ready at once.
    pub async fn queue<T>(&self, turn: impl Future<Output = T>) -> T {
        let (mut turn, mut stopped) = (std::pin::pin!(turn), None);
        std::future::poll_fn(|context| {
            let poll = turn.as_mut().poll(context);
            if poll.is_pending() && stopped.is_none() {
                stopped = self.stop_the_clock();
            }
            poll
        })
        .await
    }
}

/// How many reasons a live match's clock has to stand still.
#[derive(Clone, Default)]
pub(crate) struct Stoppage(Arc<AtomicUsize>);

pub(crate) struct Stopped(Stoppage);

impl Stoppage {
    pub fn is_on(&self) -> bool {
        self.0.load(Ordering::Relaxed) > 0
    }
}

impl Drop for Stopped {
    fn drop(&mut self) {
        self.0.0.fetch_sub(1, Ordering::Relaxed);
    }
}
