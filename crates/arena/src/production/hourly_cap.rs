//! Holds spending under a cap in every hour, whenever that hour starts.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use shotclock_calls::Spend;
use shotclock_record::{Caps, Shard};
use shotclock_wording::{Message, dollars, message};

const MINUTE: Duration = Duration::from_secs(60);
/// A call counts from the minute in which it starts, and may be billed in the next.
const MINUTES_KEPT: u64 = 62;

pub struct HourlyCap {
    limit: Spend,
    began: Instant,
    ledger: Mutex<Ledger>,
    pub(super) warn: fn(Message),
}

#[derive(Default)]
struct Ledger {
    by_minute: VecDeque<(u64, Spend)>,
    total_usd: f64,
    last_warning: Option<Instant>,
}

/// The most that a call can cost. That is what it counts for, unless it is given a bill before it is dropped.
pub(super) struct Held {
    cap: Arc<HourlyCap>,
    minute: u64,
    worst_usd: f64,
    pub billed_usd: Option<f64>,
}

impl HourlyCap {
    /// `warn` is told whatever the operator must hear at once.
    pub fn new(caps: Caps, warn: fn(Message)) -> Arc<Self> {
        let limit = Spend::limit(caps, Shard { index: 1, count: 1 });
        Arc::new(Self {
            limit,
            began: Instant::now(),
            ledger: Mutex::default(),
            warn,
        })
    }

    pub(super) fn hold(self: &Arc<Self>, worst: Spend, now: Instant) -> Result<Held, Message> {
        let minute = self.minute(now);
        let mut ledger = self.ledger.lock().unwrap();
        let with_it = ledger.recent(minute) + worst;
        if !with_it.is_within(self.limit) {
            let why = match with_it.usd > self.limit.usd {
                true => message!("answer-cap-reached", cap = dollars(self.limit.usd)),
                false => message!("answer-call-cap-reached", calls = self.limit.unpriced_calls as u64),
            };
            if ledger.last_warning.is_none_or(|last| now - last > MINUTE) {
                ledger.last_warning = Some(now);
                drop(ledger);
                (self.warn)(why.clone());
            }
            return Err(why);
        }
        if ledger.by_minute.back().is_none_or(|(last, _)| *last < minute) {
            ledger.by_minute.push_back((minute, Spend::default()));
        }
        let (minute, spend) = ledger.by_minute.back_mut().expect("one has just been added");
        *spend = *spend + worst;
        Ok(Held {
            cap: self.clone(),
            minute: *minute,
            worst_usd: worst.usd,
            billed_usd: None,
        })
    }

    /// Whether it has lately refused a call.
    pub fn is_reached(&self) -> bool {
        self.ledger
            .lock()
            .unwrap()
            .last_warning
            .is_some_and(|last| last.elapsed() < 2 * MINUTE)
    }

    pub fn last_hour_usd(&self) -> f64 {
        self.ledger
            .lock()
            .unwrap()
            .recent(self.minute(Instant::now()))
            .usd
            .max(0.0)
    }

    pub fn total_usd(&self) -> f64 {
        self.ledger.lock().unwrap().total_usd
    }

    fn minute(&self, now: Instant) -> u64 {
        (now - self.began).as_secs() / MINUTE.as_secs()
    }
}

impl Ledger {
    fn recent(&mut self, minute: u64) -> Spend {
        self.by_minute.retain(|(then, _)| then + MINUTES_KEPT > minute);
        self.by_minute.iter().map(|(_, spend)| *spend).sum()
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        let usd = self.billed_usd.unwrap_or(self.worst_usd);
        let mut ledger = self.cap.ledger.lock().unwrap();
        ledger.total_usd += usd;
        if let Some((_, spend)) = ledger.by_minute.iter_mut().rfind(|(minute, _)| *minute == self.minute) {
            spend.usd += usd - self.worst_usd;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_call_counts_at_its_worst_until_it_is_billed_and_for_an_hour() {
        let cap = HourlyCap::new(Caps::default(), drop);
        let hold = |usd, minutes| {
            cap.hold(
                Spend {
                    usd,
                    ..Spend::default()
                },
                cap.began + MINUTE * minutes,
            )
        };
        let mut first = hold(4.0, 0).unwrap();
        assert!(hold(2.0, 0).is_err() && cap.is_reached());
        first.billed_usd = Some(1.0);
        drop(first);
        drop(hold(3.5, 30).unwrap());
        assert!(hold(1.0, 60).is_err());
        assert!(hold(1.0, 62).is_ok());
        assert_eq!(cap.total_usd(), 5.5);
    }
}
