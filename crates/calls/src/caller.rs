//! Makes one player's calls: each waits its turn, is paid for within the caps, is recorded, and is retried if need be.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::time::{Instant, SystemTime};

use shotclock_core::call::whole_microseconds;
use shotclock_core::{Channel, Rng};
use shotclock_players::{Delivery, Fault, Line, Model, Receipt, Request, Response};
use shotclock_record::{CallKey, Entry, Outgoing, is_waited_for};
use shotclock_wording::{Message, message};

use crate::account::{Account, READYING_ASK};
use crate::budget::Settlement;
use crate::context::CallContext;
use crate::gate::Permit;
use crate::halt::Stop;
use crate::queues::Queue;
use crate::readiness::{PlayerKind, Preparation, Readiness, explain_no_answer};
use crate::rejections::{MOST_IN_A_ROW, Rejections};
use crate::resources::NamedModel;
use crate::spend::{Spend, price_under_cap};
use crate::turns::Turn;

/// With the waits below, this rides out about a minute of failures: a whole window of a per-minute limit.
const MAX_TRIES: u32 = 12;
/// A server that has never been reached is more likely a wrong address than an outage.
const MAX_TRIES_UNREACHED: u32 = 4;
const FIRST_BACKOFF: Duration = Duration::from_millis(50);
const MAX_BACKOFF: Duration = Duration::from_secs(20);
/// A provider that asks for a longer wait stops the run.
const MAX_REQUESTED_WAIT: Duration = Duration::from_secs(300);

/// The least time that a server is given to load a model, however short the player's timeout.
const LOADING_TIMEOUT: Duration = Duration::from_secs(60);
/// How many more chances a program gets once it has given no answer at all.
const PROGRAM_CHANCES: u32 = 3;
/// How long a signal that ended a program may take to reach Shotclock as well.
const SIGNAL_DELAY: Duration = Duration::from_secs(2);
/// The same, for a program that may have caught the signal and exited by itself.
const CAUGHT_SIGNAL_DELAY: Duration = Duration::from_millis(30);

pub struct Caller {
    pub model: Arc<Model>,
    /// What its calls wait behind.
    pub queue: Queue,
    /// The player's place among the entrants.
    pub player: usize,
    named: NamedModel,
    context: Arc<CallContext>,
    has_been_reached: AtomicBool,
    pub(crate) readiness: Readiness,
    pub(crate) rejections: Rejections,
}

pub struct AskLine<'a> {
    caller: &'a Arc<Caller>,
    account: &'a Account,
}

/// One call, over all of its attempts.
struct Call<'a> {
    key: CallKey,
    account: &'a Account,
    request: &'a Request,
    timeout: Duration,
    turn: Option<&'a Turn>,
    /// Whether it is for an ask. Otherwise it only finds out whether the player works.
    is_for_an_ask: bool,
}

/// What came of one attempt.
struct Tried {
    response: Response,
    fault: Option<Fault>,
    /// Whether the fault is that the player had not been made ready.
    was_not_ready: bool,
    /// How much of an ask's time it took by failing.
    failed_time: Duration,
    /// If the fault may be about this ask alone, the request that would show that.
    test: Option<Request>,
}

impl Line for AskLine<'_> {
    type Error = Stop;

    async fn call(&self, part: u32, request: Request) -> Result<Response, Stop> {
        let context = &self.caller.context;
        let key = self.account.call_key(part);
        let failed_time = context.stored_replies.failed_time(key);
        let mut response = match context.stored_replies.take(key, &request) {
            _ if self.account.tries_once && !failed_time.is_zero() => {
                given_up(message!("call-failed-before"), Duration::ZERO)
            }
            Some(stored) => stored,
            None => {
                let caller = self.caller.clone();
                let account = self.account.clone();
                let call = async move { caller.call(key, &account, &request).await };
                let called = context.call_threads.spawn(call).await.map_err(Stop::from);
                called.flatten().map_err(|stop| context.halt.raise(stop))?
            }
        };
        if self.account.times_failed_attempts {
            response.latency += failed_time;
        }
        Ok(response)
    }

    fn refuse(&self, why: Message) -> Stop {
        self.caller.stop(why)
    }

    fn latency_of_parts(&self, parts: impl Iterator<Item = Duration>) -> Duration {
        if self.caller.queue.concurrency() == 1 {
            parts.sum()
        } else {
            parts.max().unwrap_or_default()
        }
    }
}

/// A provider's failure, in the form of one that a player's adapter reads as no answer.
fn given_up(reason: Message, latency: Duration) -> Response {
    Response::failed(Delivery::Exited, reason, latency)
}

impl Caller {
    /// Makes the caller of the entrant in the place `player`.
    pub fn new(context: &Arc<CallContext>, model: &NamedModel, queue: &Queue, player: usize) -> Arc<Self> {
        Arc::new(Self {
            model: model.model.clone(),
            queue: queue.clone(),
            player,
            named: model.clone(),
            context: context.clone(),
            has_been_reached: false.into(),
            readiness: Readiness::new(model),
            rejections: Rejections::default(),
        })
    }

    /// The line on which an ask's calls are made, and booked to `account`.
    pub fn line<'a>(self: &'a Arc<Self>, account: &'a Account) -> AskLine<'a> {
        AskLine { caller: self, account }
    }

    /// What a call counts for under the caps.
    pub(crate) fn spend_on(&self, request: &Request, response: &Response) -> Spend {
        let billed_usd = self.billed_usd(&self.model.receipt(request, response));
        Spend::call(&self.named, billed_usd.or(self.worst_cost(request)))
    }

    fn billed_usd(&self, receipt: &Receipt) -> Option<f64> {
        let assumed_usd = receipt.assumed_usd.filter(|_| self.has_price_under_cap());
        receipt.cost_usd.or(assumed_usd)
    }

    /// Stops the run unless a program that has given no answer so far can give one. Returns the latency of that answer.
    pub(crate) async fn require_an_answer(self: &Arc<Self>) -> Result<Duration, Stop> {
        let caller = self.clone();
        let asked = self.context.call_threads.spawn(async move {
            let turn = caller.take_turn().await?;
            caller.get_ready(turn.as_ref()).await
        });
        asked.await?
    }

    async fn call(&self, key: CallKey, account: &Account, request: &Request) -> Result<Response, Stop> {
        let CallContext { budget, halt, .. } = &*self.context;
        if let Some(seed) = account.seed {
            halt.or(account.off_the_clock(budget.wait_for_earlier_seeds(seed)))
                .await?;
        }
        let turn = account.off_the_clock(self.take_turn()).await?;
        let follows_another = turn.as_ref().is_some_and(|turn| turn.takes_over(self.model.lane()));
        if follows_another && self.readiness.is_swapped_out() {
            account.off_the_clock(self.get_ready(turn.as_ref())).await?;
        }
        turn.iter().for_each(|turn| {
            turn.share_among(if account.arrival.is_some() {
                usize::MAX
            } else {
                self.queue.concurrency()
            })
        });
        let call = Call {
            key,
            account,
            request,
            timeout: self.model.timeout(),
            turn: turn.as_ref(),
            is_for_an_ask: true,
        };
        let response = self.retry(&call).await?;
        if self.rejections.count(&response) >= MOST_IN_A_ROW {
            let (count, body) = (u64::from(MOST_IN_A_ROW), format!("{:.300}", response.body));
            return Err(self.stop(message!("stop-rejections", count, body)));
        }
        Ok(response)
    }

    /// Stops the run unless the server answers `test`, which shows that it rejected `rejected` for its own sake.
    async fn require_still_working(&self, rejected: &Call<'_>, test: &Request) -> Result<(), Stop> {
        let account = Account::of_warm_up(self.player, READYING_ASK, rejected.key.ask.channel);
        let call = Call {
            key: account.call_key(0),
            account: &account,
            request: test,
            is_for_an_ask: false,
            ..*rejected
        };
        let retried = rejected.account.off_the_clock(Box::pin(self.retry(&call)));
        retried.await.map(drop)
    }

    async fn take_turn(&self) -> Result<Option<Turn>, Stop> {
        match &self.queue.turns {
            Some(turns) => self.context.halt.or(turns.take(self.player)).await.map(Some),
            None => Ok(None),
        }
    }

    /// Makes the unscored call that gets the player ready, and returns its latency.
    async fn get_ready(&self, turn: Option<&Turn>) -> Result<Duration, Stop> {
        let Some(Preparation { request, .. }) = self.readiness.preparation.get() else {
            return Ok(Duration::ZERO);
        };
        let account = Account::of_warm_up(self.player, READYING_ASK, Channel::Move);
        let may_be_loading = self.readiness.kind == PlayerKind::LocalModel && !turn.is_some_and(Turn::player_hangs);
        let least_timeout = if may_be_loading {
            LOADING_TIMEOUT
        } else {
            Duration::ZERO
        };
        let call = Call {
            key: account.call_key(0),
            account: &account,
            request,
            timeout: self.model.timeout().max(least_timeout),
            turn,
            is_for_an_ask: false,
        };
        let mut chances = PROGRAM_CHANCES;
        loop {
            let response = Box::pin(self.retry(&call)).await?;
            chances -= 1;
            if self.readiness.is_an_answer(&response) {
                return Ok(response.latency);
            }
            if chances == 0 || response.delivery == Delivery::TimedOut {
                return Err(self.stop(explain_no_answer(&response)));
            }
        }
    }

    /// Tries until the response is the model's own doing, good or bad.
    async fn retry(&self, call: &Call<'_>) -> Result<Response, Stop> {
        let ask = call.key.ask;
        let mut jitter = Rng::new(ask.match_id).branch(ask.seat as u64).branch(ask.ask.into());
        let mut backoff = Duration::ZERO;
        let mut _clock_hold = None;
        let mut tries = 0;
        let mut time_lost = Duration::ZERO;
        loop {
            tries += 1;
            let tried = self.attempt(call, backoff).await?;
            let mut response = tried.response;
            if response.delivery != Delivery::Unreachable {
                self.has_been_reached.store(true, Ordering::Relaxed);
            }
            response.latency += time_lost;
            time_lost += tried.failed_time;
            if let Some(test) = tried.test {
                return self.require_still_working(call, &test).await.map(|()| response);
            }
            let (reason, requested_wait) = match tried.fault {
                None if tries == 1 => return Ok(response),
                None => {
                    *self.context.trouble.lock().unwrap() = None;
                    return Ok(response);
                }
                Some(Fault::Fatal(why)) => return Err(self.stop(why)),
                Some(Fault::Passing { reason, wait, .. }) => (reason, wait.unwrap_or_default()),
            };
            let has_counted = !tried.failed_time.is_zero();
            if has_counted && call.account.tries_once {
                return Ok(given_up(reason, time_lost));
            }
            let doubled = (FIRST_BACKOFF * (1 << (tries - 1).min(MAX_TRIES))).min(MAX_BACKOFF);
            backoff = doubled.max(requested_wait).mul_f64(jitter.between(1.0, 1.2));
            if let Some(arrival) = call.account.arrival.filter(|_| has_counted) {
                time_lost += backoff;
                if time_lost > arrival.deadline.unwrap_or(call.timeout) {
                    return Ok(Response::failed(Delivery::TimedOut, reason, time_lost));
                }
                self.context.halt.or(tokio::time::sleep(backoff)).await?;
                continue;
            }
            let is_reached = self.has_been_reached.load(Ordering::Relaxed);
            if tries >= if is_reached { MAX_TRIES } else { MAX_TRIES_UNREACHED } {
                return Err(self.stop(message!("stop-tries", reason, tries = u64::from(tries))));
            }
            if requested_wait > MAX_REQUESTED_WAIT {
                let seconds = requested_wait.as_secs().to_string();
                return Err(self.stop(message!("stop-long-wait", reason, seconds)));
            }
            _clock_hold = call.account.hold_the_clock();
            let trouble = message!("call-retrying", name = &self.named.spec.name, reason);
            *self.context.trouble.lock().unwrap() = Some(trouble);
            if tried.was_not_ready {
                self.get_ready(call.turn).await?;
            }

            self.context.halt.or(tokio::time::sleep(backoff)).await?;
        }
    }

    /// One attempt: on disk before it is sent, and its response on disk before it is returned.
    async fn attempt(&self, call: &Call<'_>, backoff: Duration) -> Result<Tried, Stop> {
        let CallContext { budget, halt, .. } = &*self.context;
        let journal = &self.context.journal;
        let &Call { account, request, .. } = call;
        if let Some(turn) = call.turn.filter(|_| account.arrival.is_none()) {
            halt.or(account.off_the_clock(turn.wait_until_idle())).await?;
        }
        let permit = match account.arrival {
            Some(_) => None,
            None => Some(halt.or(account.off_the_clock(self.queue.gate.enter())).await?),
        };
        let in_flight = permit.as_ref().map_or(1, |permit| permit.in_flight);
        let worst_case = || Spend::call(&self.named, self.worst_cost(request));
        let held = halt.or(account.off_the_clock(budget.hold(worst_case))).await??;

        let is_priced = self.model.price().is_some();
        let reserved_usd = self.has_price_under_cap().then_some(held.usd);
        let worst_usd = reserved_usd.or_else(|| self.model.worst_cost(request));
        let outgoing = Outgoing {
            key: call.key,
            player: account.player,
            called: self.player,
            reserved_usd: worst_usd.filter(|_| is_priced),
            assumed_usd: worst_usd.filter(|_| !is_priced),
            in_flight,
            backoff,
            due: account
                .arrival
                .map(|arrival| SystemTime::now() + arrival.at.saturating_duration_since(Instant::now())),
            request: request.body.clone(),
        };
        let id = journal.commit(Entry::Request(outgoing)).await?;
        let (permit, queued) = match permit {
            Some(permit) => (permit, Duration::ZERO),
            None => self.enter_on_arrival(account).await,
        };
        let may_be_unready = account.seed.is_some() && self.readiness.is_in_doubt();
        let attempt = account.watching(self.model.attempt(request, call.timeout)).await;
        let mut response = attempt.response;
        if let Some((turn, abandoned)) = call.turn.zip(attempt.abandoned) {
            turn.leave_behind(abandoned, call.timeout);
        }
        let mut receipt = self.model.receipt(request, &response);
        let was_not_ready = receipt.fault.is_none() && may_be_unready && self.readiness.is_doubted_by(&response);
        let has_exited = self.readiness.kind == PlayerKind::Program && response.delivery == Delivery::Exited;
        if has_exited && self.run_is_interrupted(attempt.ended_by_signal).await {
            receipt.fault = Some(Fault::passing(message!("fault-stopped-too")));
        } else if was_not_ready {
            receipt.fault = Some(Fault::passing(message!("fault-not-ready")));
        } else if receipt.fault.is_none() {
            self.readiness.note(&response);
        }
        response.latency += queued;
        // A call that may have been billed without saying for what counts at its worst.
        let usd = self.billed_usd(&receipt).unwrap_or(held.usd);
        let settlement = Settlement {
            player: self.player,
            player_name: &self.named.spec.name,
            seed: account.seed,
            reserved_usd,
            cost: Spend { usd, ..held },
        };
        budget.settle(held, settlement);

        let fault = receipt.fault.clone();
        let reason = fault.as_ref().map(|fault| fault.reason().to_string());
        let is_waited_for = |reason: String| is_waited_for(response.delivery, &reason, in_flight as u32);
        let is_timed = account.times_failed_attempts && reason.is_some_and(is_waited_for);
        let may_be_the_asks = call.is_for_an_ask && matches!(fault, Some(Fault::Fatal(_)));
        let test = self.rejections.test_for(call.key.ask.channel, &response);
        let test = test.filter(|_| may_be_the_asks);
        // Queued before the permit is given up, so this reply is on disk before the call that takes its place is sent.
        let stored = journal.commit(Entry::Reply {
            id,
            response: response.clone(),
            receipt,
            lag: self.context.lag.recent(),
        });
        match &fault {
            None => permit.succeeded(),
            Some(Fault::Passing { throttled: true, .. }) if account.arrival.is_none() => permit.throttled(),
            Some(Fault::Fatal(why)) if test.is_none() => drop(halt.raise(self.stop(why.clone()))),
            Some(_) => drop(permit),
        }
        stored.await?;
        Ok(Tried {
            failed_time: if is_timed { response.latency } else { Duration::ZERO },
            response,
            fault,
            was_not_ready,
            test,
        })
    }

    /// Waits for the ask's time to come. A program has no queue of its own, so its wait for a free copy is returned.
    async fn enter_on_arrival(&self, account: &Account) -> (Permit<'_>, Duration) {
        if let Some(arrival) = account.arrival {
            tokio::time::sleep_until(arrival.at.into()).await;
        }
        let arrived = Instant::now();
        let permit = self.queue.gate.enter().await;
        (
            permit,
            if self.model.is_program() {
                whole_microseconds(arrived.elapsed())
            } else {
                Duration::ZERO
            },
        )
    }

    fn has_price_under_cap(&self) -> bool {
        price_under_cap(&self.model, self.context.caps).is_some()
    }

    fn worst_cost(&self, request: &Request) -> Option<f64> {
        let allowed_usd = self.model.worst_cost(request).filter(|_| self.has_price_under_cap())?;
        Some(self.context.budget.worst_cost(self.player, allowed_usd))
    }

    /// A job scheduler signals every process of a job at once, and a program can end before Shotclock hears of it.
    async fn run_is_interrupted(&self, program_was_signalled: bool) -> bool {
        let delay = if program_was_signalled {
            SIGNAL_DELAY
        } else {
            CAUGHT_SIGNAL_DELAY
        };
        self.context.halt.or(tokio::time::sleep(delay)).await.is_err()
    }

    fn stop(&self, why: Message) -> Stop {
        Stop::Player {
            name: self.named.spec.name.clone(),
            why,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_player_that_was_not_ready_is_stored_in_the_words_that_older_runs_hold() {
        assert_eq!(message!("fault-not-ready").to_string(), shotclock_record::NOT_READY);
    }
}
