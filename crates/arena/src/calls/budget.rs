//! The caps on a run's spend. A call's worst case is set aside before it is sent, so no cap is ever passed.

use std::collections::HashMap;
use std::ops::{Add, Mul, Sub};

use serde::{Deserialize, Serialize};
use shotclock_players::{Model, Spec};
use tokio::sync::watch;

use crate::{Shard, Stop};

const DEFAULT_MAX_COST: f64 = 5.0;
const DEFAULT_MAX_UNPRICED_CALLS: u64 = 2000;

/// Seeds differ in length, so one that starts beside others is allowed for at this multiple of the usual.
const MARGIN: f64 = 1.5;
/// A seed that has run past the usual is still expected to need this share of it.
const TAIL: f64 = 0.25;

/// The caps that the user gave.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Caps {
    pub max_cost: Option<f64>,
    pub max_calls: Option<u64>,
}

/// An amount of everything that is capped.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Spend {
    pub usd: f64,
    pub calls: f64,
    /// Calls to remote models whose price is unknown, which no cap in dollars can hold.
    pub unpriced_calls: f64,
}

pub(crate) struct Budget {
    cap: Spend,
    books: watch::Sender<Books>,
}

#[derive(Default)]
struct Books {
    spent: Spend,
    /// Set aside for the calls in flight.
    held: Spend,
    /// The most that one call has had set aside: the last call of a seed needs this much room.
    largest_hold: f64,
    unfinished_seeds: HashMap<u64, Spend>,
    finished_seeds: f64,
    spent_on_finished: Spend,
}

impl Caps {
    /// These caps, and `stored` for any that is not given.
    pub fn or(self, stored: Self) -> Self {
        Self { max_cost: self.max_cost.or(stored.max_cost), max_calls: self.max_calls.or(stored.max_calls) }
    }

    /// Refuses a cap in dollars beside a model that no such cap can hold.
    pub(crate) fn can_hold(self, spec: &Spec, model: &Model) -> crate::Result<()> {
        if self.max_cost.is_some() && Spend::call(model, None).unpriced_calls > 0.0 {
            let why = "its price is unknown, so --max-cost cannot hold; add `,price_in=USD,price_out=USD` \
                       (per million tokens), or cap it with --max-calls instead";
            return Err(spec.error(why).into());
        }
        Ok(())
    }

    /// A shard's part of them.
    pub(crate) fn limit(self, shard: Shard) -> Spend {
        let part = |calls| shard.part_of(calls) as f64;
        Spend {
            usd: self.max_cost.unwrap_or(DEFAULT_MAX_COST) / shard.count as f64,
            calls: self.max_calls.map_or(f64::INFINITY, part),
            unpriced_calls: part(self.max_calls.unwrap_or(DEFAULT_MAX_UNPRICED_CALLS)),
        }
    }
}

impl Spend {
    /// One call to `model`, at this cost if any is known.
    pub fn call(model: &Model, usd: Option<f64>) -> Self {
        let unpriced = model.price().is_none() && !model.is_local();
        Self { usd: usd.unwrap_or(0.0), calls: 1.0, unpriced_calls: f64::from(u8::from(unpriced)) }
    }

    /// How many times `each` fits into this amount.
    pub fn holds(self, each: Self) -> f64 {
        let times = self.zip(each, |total, each| if each > 0.0 { total / each } else { f64::INFINITY });
        times.usd.min(times.calls).min(times.unpriced_calls).max(0.0).floor()
    }

    fn zip(self, other: Self, f: impl Fn(f64, f64) -> f64) -> Self {
        let (usd, calls) = (f(self.usd, other.usd), f(self.calls, other.calls));
        Self { usd, calls, unpriced_calls: f(self.unpriced_calls, other.unpriced_calls) }
    }
}

impl Budget {
    pub fn new(cap: Spend) -> Self {
        Self { cap, books: watch::Sender::default() }
    }

    pub fn spent(&self) -> Spend {
        self.books.borrow().spent
    }

    /// Sets a call's worst case aside, waiting for calls in flight to settle if it does not fit beside them.
    pub async fn hold(&self, worst: Spend) -> Result<(), Stop> {
        let mut changes = self.books.subscribe();
        loop {
            let mut verdict = None;
            self.books.send_if_modified(|books| {
                books.largest_hold = books.largest_hold.max(worst.usd);
                let fits = self.within_cap(books, books.spent + books.held + worst, "the next call could pass");
                if fits.is_ok() {
                    books.held = books.held + worst;
                    verdict = Some(fits);
                } else if books.held.calls == 0.0 {
                    verdict = Some(fits);
                }
                false
            });
            match verdict {
                Some(verdict) => return verdict,
                None => drop(changes.changed().await),
            }
        }
    }

    /// Replaces what was `held` for a call with what it cost.
    pub fn settle(&self, seed: Option<u64>, held: Spend, cost: Spend) {
        self.books.send_modify(|books| {
            books.held = if books.held.calls > held.calls { books.held - held } else { Spend::default() };
            books.spent = books.spent + cost;
            if let Some(seed) = seed {
                let on_seed = books.unfinished_seeds.entry(seed).or_default();
                *on_seed = *on_seed + cost;
            }
        });
    }

    pub fn finish_seed(&self, seed: u64) {
        self.books.send_modify(|books| {
            books.spent_on_finished =
                books.spent_on_finished + books.unfinished_seeds.remove(&seed).unwrap_or_default();
            books.finished_seeds += 1.0;
        });
    }

    /// Whether the rest of the cap should cover `seed` as well as those `under_way`.
    /// `estimate` is a seed's expected spend, which counts for less as seeds finish and are measured.
    pub fn admit<'a>(
        &self,
        seed: u64,
        under_way: impl IntoIterator<Item = &'a u64>,
        estimate: Spend,
    ) -> Result<(), Stop> {
        let mut under_way = under_way.into_iter().peekable();
        let books = self.books.borrow();
        let weight = if books.finished_seeds < 3.0 { 1.0 } else { 0.0 };
        let usual = (books.spent_on_finished + estimate * weight) * (1.0 / (books.finished_seeds + weight));
        let allowance = if under_way.peek().is_none() { usual } else { usual * MARGIN };
        let remaining = |seed: u64| {
            let spent = books.unfinished_seeds.get(&seed).copied().unwrap_or_default();
            (allowance - spent).zip(usual * TAIL, f64::max)
        };
        let room = Spend { usd: books.largest_hold, ..Spend::default() };
        let needed = under_way.copied().chain([seed]).map(remaining).fold(books.spent + room, Add::add);
        self.within_cap(&books, needed, "another seed would likely pass")
    }

    fn within_cap(&self, books: &Books, total: Spend, what: &str) -> Result<(), Stop> {
        let (cap, spent) = (self.cap, books.spent);
        let stop = |flag, why| Err(Stop::Cap { flag, why });
        if total.usd > cap.usd {
            stop("--max-cost", format!("{what} the cap of ${} (up to ${:.4} is spent)", cap.usd, spent.usd))
        } else if total.calls > cap.calls {
            stop("--max-calls", format!("{what} the cap of {} calls ({} are made)", cap.calls, spent.calls))
        } else if total.unpriced_calls > cap.unpriced_calls {
            stop("--max-calls", format!("{what} the cap of {} calls to models of unknown price", cap.unpriced_calls))
        } else {
            Ok(())
        }
    }
}

impl Add for Spend {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.zip(other, f64::add)
    }
}

impl std::iter::Sum for Spend {
    fn sum<I: Iterator<Item = Self>>(spends: I) -> Self {
        spends.fold(Self::default(), Add::add)
    }
}

impl Sub for Spend {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, f64::sub)
    }
}

impl Mul<f64> for Spend {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        self.zip(self, |amount, _| amount * factor)
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    fn call(usd: f64) -> Spend {
        Spend { usd, calls: 1.0, unpriced_calls: 0.0 }
    }

    #[test]
    fn a_call_waits_for_room_and_is_refused_only_when_none_can_come() {
        let budget = Budget::new(Caps { max_cost: Some(1.0), max_calls: None }.limit(Shard::WHOLE));
        assert_eq!(budget.hold(call(0.6)).now_or_never(), Some(Ok(())));
        let mut second = Box::pin(budget.hold(call(0.6)));
        assert_eq!(second.as_mut().now_or_never(), None);
        budget.settle(None, call(0.6), call(0.3));
        assert_eq!(second.now_or_never(), Some(Ok(())));
        budget.settle(None, call(0.6), call(0.3));
        assert!(matches!(budget.hold(call(0.6)).now_or_never(), Some(Err(Stop::Cap { flag: "--max-cost", .. }))));
    }

    #[test]
    fn a_seed_starts_only_if_the_cap_should_cover_it_and_those_under_way() {
        let budget = Budget::new(Caps::default().limit(Shard::WHOLE));
        assert!(budget.admit(1, &[], call(2.0)).is_ok());
        assert!(budget.admit(2, &[1], call(2.0)).is_err());
        budget.settle(Some(1), Spend::default(), call(3.0));
        budget.finish_seed(1);
        assert!(budget.admit(2, &[], call(2.0)).is_err(), "the first seed showed that seeds cost more");
    }
}
