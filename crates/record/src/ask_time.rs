//! How long an ask took, worked out from its stored attempts.

use shotclock_core::call::Delivery;

use crate::call_rows::CallRecord;

/// The fault of an attempt that was made while a local model was still loading.
pub const NOT_READY: &str = "its model or program was not ready yet";

/// Whether a user's own caller would have waited for this failed attempt too. It would not have met a mistake in the
/// set-up, or a 429 that other calls in flight brought on.
pub fn is_waited_for(delivery: Delivery, fault: &str, in_flight: u32) -> bool {
    match delivery {
        Delivery::Http(429) => in_flight == 1,
        Delivery::Http(408 | 409 | 498..) | Delivery::Dropped => true,
        Delivery::Http(200..300) => fault != NOT_READY,
        _ => false,
    }
}

impl CallRecord {
    /// What it adds to a case's time by having failed, in microseconds.
    pub fn failed_us(&self) -> u64 {
        let failed = self.reply.as_ref().filter(|reply| {
            let counts = |fault| is_waited_for(reply.delivery, fault, self.in_flight);
            reply.fault.as_deref().is_some_and(counts)
        });
        failed.map_or(0, |reply| reply.latency_us)
    }
}

/// Returns the microseconds that an ask took, if all of its calls were answered. Each attempt adds `extra_us`.
pub fn time_of_ask(calls: &[CallRecord], is_race: bool, extra_us: fn(&CallRecord) -> u64) -> Option<u64> {
    let time_of_part = |attempts: &[CallRecord]| {
        let answered = attempts.last()?.reply.as_ref().filter(|reply| reply.fault.is_none())?;
        Some(answered.latency_us + attempts.iter().map(extra_us).sum::<u64>())
    };
    // A race's halves go side by side, and a cascade's one after the other. An ask's parts can go either way.
    let time_of_half = |half: &[CallRecord]| {
        let were_alone = half.iter().all(|call| call.in_flight == 1);
        total(half.chunk_by(|a, b| a.part == b.part).map(time_of_part), were_alone)
    };
    total(calls.chunk_by(|a, b| a.called == b.called).map(time_of_half), !is_race)
}

fn total(mut times: impl Iterator<Item = Option<u64>>, are_successive: bool) -> Option<u64> {
    times.try_fold(0, |total: u64, time| {
        Some(if are_successive {
            total + time?
        } else {
            total.max(time?)
        })
    })
}
