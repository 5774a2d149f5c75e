//! Tells a rejection that is about one ask, such as one that is too long, from one that is about the set-up.
//!
//! Servers word these in any way, so the test is to send a request that the server is expected to answer.

use std::collections::HashMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};

use shotclock_core::Channel;
use shotclock_players::{Request, Response};

/// This many rejections with no answer between them stop the run, whatever the test shows.
pub(crate) const MOST_IN_A_ROW: u32 = 20;

/// What one player's server has answered and rejected.
#[derive(Default)]
pub(crate) struct Rejections {
    tests: Mutex<HashMap<Channel, Request>>,
    in_a_row: AtomicU32,
}

impl Rejections {
    pub fn test_with(&self, channel: Channel, request: Request) {
        self.tests.lock().unwrap().insert(channel, request);
    }

    /// Returns the request that would show whether this response is about its ask alone, if it may be.
    pub fn test_for(&self, channel: Channel, response: &Response) -> Option<Request> {
        let tests = response.delivery.is_rejection().then(|| self.tests.lock().unwrap())?;
        tests.get(&channel).cloned()
    }

    /// Takes the response that an ask ended with, and returns how many in a row have now been rejections.
    pub fn count(&self, response: &Response) -> u32 {
        if response.delivery.is_rejection() {
            return self.in_a_row.fetch_add(1, Ordering::Relaxed) + 1;
        }
        self.in_a_row.store(0, Ordering::Relaxed);
        0
    }
}
