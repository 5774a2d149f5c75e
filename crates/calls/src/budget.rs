//! Holds a run to its caps, and gives what is left of them to the earliest seed first.
//!
//! The most that a call can cost is set aside before it is sent. Only an unbroken run of seeds counts in the standings,
//! so a later seed may spend only what the earlier ones could not need.

use std::collections::{BTreeMap, HashMap};
use std::ops::Add;

use shotclock_wording::{Message, message};
use tokio::sync::watch;

use crate::halt::Stop;
use crate::spend::Spend;

/// Seeds differ in length, so one that starts beside others must be affordable at this multiple of the usual.
const USUAL_MARGIN: f64 = 1.5;
/// The next seed, or the next call to a server that ignores its token cap, may cost this multiple of the dearest so far.
const DEAREST_MARGIN: f64 = 1.25;
/// A seed that has run past what was expected of it is still expected to need this share of that.
const TAIL: f64 = 0.25;
/// Once this many seeds are finished, they alone say what a seed usually costs.
const SEEDS_TO_MEASURE: f64 = 3.0;

/// What a seed is expected to spend, before any has been measured.
#[derive(Clone, Copy, Debug, Default)]
pub struct SeedEstimate {
    /// If its matches are of the usual length.
    pub usual: Spend,
    /// If every match is a long one.
    pub high: Spend,
}

/// The caps of a run, and what has been spent under them.
pub struct Budget {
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
    estimate: SeedEstimate,
    spent_by_open_seed: HashMap<u64, Spend>,
    matches_in_play: BTreeMap<u64, usize>,
    finished_seeds: f64,
    spent_on_finished: Spend,
    dearest_seed: Spend,
    overruns: BTreeMap<usize, Overrun>,
}

/// A server that has billed more for a call than the request's token cap allows.
struct Overrun {
    player_name: String,
    allowed_usd: f64,
    dearest_usd: f64,
}

/// A call that is over.
pub(crate) struct Settlement<'a> {
    /// Whose model was called.
    pub player: usize,
    pub player_name: &'a str,
    pub seed: Option<u64>,
    /// The most that it should have cost, if its model has a price.
    pub reserved_usd: Option<f64>,
    pub cost: Spend,
}

impl Budget {
    pub(crate) fn new(cap: Spend) -> Self {
        Self {
            cap,
            books: watch::Sender::default(),
        }
    }

    pub fn spent(&self) -> Spend {
        self.books.borrow().spent
    }

    pub(crate) fn add_to_spent(&self, spend: Spend) {
        self.books.send_modify(|books| books.spent = books.spent + spend);
    }

    pub fn expect(&self, estimate: SeedEstimate) {
        self.books.send_modify(|books| books.estimate = estimate);
    }

    /// The most that a call can cost, given the most that its request allows and what the server has really billed.
    pub(crate) fn worst_cost(&self, player: usize, allowed_usd: f64) -> f64 {
        let books = self.books.borrow();
        let dearest_usd = books.overruns.get(&player).map_or(0.0, |overrun| overrun.dearest_usd);
        allowed_usd.max(dearest_usd * DEAREST_MARGIN)
    }

    /// Waits while the earlier seeds that are in play may need all that is left.
    pub(crate) async fn wait_for_earlier_seeds(&self, seed: u64) {
        let may_go = |books: &Books| {
            let earlier = books.matches_in_play.range(..seed).map(|(&earlier, _)| earlier);
            let reserved = books.reserve_for(earlier);
            reserved.is_none_or(|reserved| (books.spent + books.held + books.room() + reserved).is_within(self.cap))
        };
        // The sender outlives this wait.
        let _ = self.books.subscribe().wait_for(may_go).await;
    }

    /// Sets a call's worst case aside. If it does not fit beside the calls in flight, this waits for them to settle.
    ///
    /// `worst` is asked again after each wait, since a call that settles can show that calls cost more.
    pub(crate) async fn hold(&self, worst: impl Fn() -> Spend) -> Result<Spend, Stop> {
        let mut changes = self.books.subscribe();
        loop {
            let worst = worst();
            let mut outcome = None;
            self.books.send_if_modified(|books| {
                books.largest_hold = books.largest_hold.max(worst.usd);
                let total = books.spent + books.held + worst;
                let fits = self.require_room(books, total, message!("cap-next-call"));
                if fits.is_ok() {
                    books.held = books.held + worst;
                }
                if fits.is_ok() || books.held.calls == 0.0 {
                    outcome = Some(fits.map(|()| worst));
                }
                false
            });
            match outcome {
                Some(outcome) => return outcome,
                None => drop(changes.changed().await),
            }
        }
    }

    /// Replaces what was `held` for a call with what it cost.
    pub(crate) fn settle(&self, held: Spend, call: Settlement) {
        self.books.send_modify(|books| {
            // Rounding must not leave a remainder once no call is in flight.
            let is_last = books.held.calls <= held.calls;
            books.held = if is_last { Spend::default() } else { books.held - held };
            books.spent = books.spent + call.cost;
            if let Some(seed) = call.seed {
                let on_seed = books.spent_by_open_seed.entry(seed).or_default();
                *on_seed = *on_seed + call.cost;
                books.dearest_seed = books.dearest_seed.max(*on_seed);
            }
            books.note_any_overrun(&call);
        });
    }

    /// Notes that a match of this seed is in play.
    pub fn start_match(&self, seed: u64) {
        self.books
            .send_modify(|books| *books.matches_in_play.entry(seed).or_default() += 1);
    }

    /// Notes that a match of this seed has finished or stopped.
    pub fn end_match(&self, seed: u64) {
        self.books.send_modify(|books| {
            books.matches_in_play.entry(seed).and_modify(|matches| *matches -= 1);
            if books.matches_in_play.get(&seed) == Some(&0) {
                books.matches_in_play.remove(&seed);
            }
        });
    }

    /// Notes that a seed is finished, so that what it spent shows what a seed costs.
    pub fn finish_seed(&self, seed: u64) {
        self.books.send_modify(|books| {
            let spent = books.spent_by_open_seed.remove(&seed).unwrap_or_default();
            books.spent_on_finished = books.spent_on_finished + spent;
            books.finished_seeds += 1.0;
        });
    }

    /// Refuses to begin a run, or to add players to it, unless the caps cover a warm-up and one seed.
    pub fn admit_run(&self, first_spend: Spend) -> Result<(), Stop> {
        let books = self.books.borrow();
        self.require_room(&books, books.spent + first_spend, message!("cap-first-result"))
    }

    /// Refuses to start `seed` unless the caps should cover it, after all that the seeds `under_way` may need,
    /// and after the usual for each of those that are `waiting`.
    pub fn admit_seed(&self, seed: u64, under_way: impl Iterator<Item = u64>, waiting: usize) -> Result<(), Stop> {
        let books = self.books.borrow();
        let reserved = books.reserve_for(under_way);
        let margin = if reserved.is_some() || waiting > 0 {
            USUAL_MARGIN
        } else {
            1.0
        };
        let own = books.remainder_of(seed, books.usual_seed() * margin);
        let needed = books.spent
            + books.room()
            + reserved.unwrap_or_default()
            + books.usual_seed() * (margin * waiting as f64)
            + own;
        self.require_room(&books, needed, message!("cap-going-on"))
    }

    fn require_room(&self, books: &Books, total: Spend, what: Message) -> Result<(), Stop> {
        let (cap, spent) = (self.cap, books.spent);
        let (flag, why) = if total.is_within(cap) {
            return Ok(());
        } else if total.usd > cap.usd {
            let (cap_usd, spent_usd) = (cap.usd.to_string(), format!("{:.4}", spent.usd));
            let why = match spent.usd > cap.usd {
                true => message!("cap-overspent", spent_usd, cap_usd),
                false => message!("cap-cost", what, cap_usd, spent_usd),
            };
            ("--max-cost", books.overruns.values().rfold(why, Overrun::explain))
        } else if total.calls > cap.calls {
            let (cap, made) = (cap.calls.to_string(), spent.calls.to_string());
            ("--max-calls", message!("cap-calls", what, cap, made))
        } else {
            let cap = cap.unpriced_calls.to_string();
            ("--max-calls", message!("cap-unpriced-calls", what, cap))
        };
        Err(Stop::Cap { flag, why })
    }
}

impl Books {
    fn room(&self) -> Spend {
        Spend {
            usd: self.largest_hold,
            ..Spend::default()
        }
    }

    fn usual_seed(&self) -> Spend {
        let estimates = f64::from(self.finished_seeds < SEEDS_TO_MEASURE);
        (self.spent_on_finished + self.estimate.usual * estimates) * (1.0 / (self.finished_seeds + estimates))
    }

    /// What these open seeds may still need if they turn out to be long ones. It is `None` if there are none.
    fn reserve_for(&self, seeds: impl Iterator<Item = u64>) -> Option<Spend> {
        let long_seed = self.estimate.high.max(self.dearest_seed * DEAREST_MARGIN);
        seeds.map(|seed| self.remainder_of(seed, long_seed)).reduce(Add::add)
    }

    fn remainder_of(&self, seed: u64, whole: Spend) -> Spend {
        let spent = self.spent_by_open_seed.get(&seed).copied().unwrap_or_default();
        (whole - spent).max(whole * TAIL)
    }

    fn note_any_overrun(&mut self, call: &Settlement) {
        let Some(allowed_usd) = call.reserved_usd else { return };
        let usd = call.cost.usd;
        // A call that left no bill is counted at what was set aside, which says nothing new of the server.
        if usd > allowed_usd || usd < allowed_usd && self.overruns.contains_key(&call.player) {
            let overrun = self.overruns.entry(call.player).or_insert_with(|| Overrun {
                player_name: call.player_name.to_owned(),
                allowed_usd,
                dearest_usd: usd,
            });
            overrun.dearest_usd = overrun.dearest_usd.max(usd);
        }
    }
}

impl Overrun {
    /// Puts this overrun in front of the reason for a stop.
    fn explain(why: Message, overrun: &Self) -> Message {
        let [billed, allowed] = [overrun.dearest_usd, overrun.allowed_usd].map(|usd| format!("{usd:.4}"));
        message!("cap-overrun", name = &overrun.player_name, billed, allowed, why)
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    fn call(usd: f64) -> Spend {
        Spend {
            usd,
            calls: 1.0,
            unpriced_calls: 0.0,
        }
    }

    fn budget(usd: f64) -> Budget {
        Budget::new(Spend {
            usd,
            calls: f64::INFINITY,
            unpriced_calls: 0.0,
        })
    }

    fn costing(usd: f64, seed: Option<u64>) -> Settlement<'static> {
        Settlement {
            player: 0,
            player_name: "m",
            seed,
            reserved_usd: None,
            cost: call(usd),
        }
    }

    #[test]
    fn a_call_waits_for_room_and_is_refused_only_when_none_can_come() {
        let budget = budget(1.0);
        assert_eq!(budget.hold(|| call(0.6)).now_or_never(), Some(Ok(call(0.6))));
        let mut second = Box::pin(budget.hold(|| call(0.6)));
        assert_eq!(second.as_mut().now_or_never(), None);
        budget.settle(call(0.6), costing(0.3, None));
        assert_eq!(second.now_or_never(), Some(Ok(call(0.6))));
        budget.settle(call(0.6), costing(0.3, None));
        assert!(matches!(
            budget.hold(|| call(0.6)).now_or_never(),
            Some(Err(Stop::Cap { flag: "--max-cost", .. }))
        ));
    }

    #[test]
    fn a_seed_starts_only_if_the_cap_should_cover_it_and_those_under_way() {
        let budget = budget(5.0);
        budget.expect(SeedEstimate {
            usual: call(2.0),
            high: call(3.0),
        });
        assert!(budget.admit_seed(1, [].into_iter(), 0).is_ok());
        assert!(budget.admit_seed(2, [1].into_iter(), 0).is_err());
        budget.settle(Spend::default(), costing(3.0, Some(1)));
        budget.finish_seed(1);
        assert!(
            budget.admit_seed(2, [].into_iter(), 0).is_err(),
            "the first seed showed that seeds cost more"
        );
    }

    #[test]
    fn a_later_seed_waits_while_an_earlier_one_may_need_the_rest() {
        let budget = budget(5.0);
        budget.expect(SeedEstimate {
            usual: call(1.0),
            high: call(3.0),
        });
        budget.start_match(1);
        budget.start_match(2);
        assert!(budget.wait_for_earlier_seeds(2).now_or_never().is_some());
        budget.settle(Spend::default(), costing(2.2, Some(2)));
        assert!(budget.wait_for_earlier_seeds(2).now_or_never().is_none());
        assert!(budget.wait_for_earlier_seeds(1).now_or_never().is_some());
        budget.end_match(1);
        assert!(budget.wait_for_earlier_seeds(2).now_or_never().is_some());
    }
}
