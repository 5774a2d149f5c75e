//! Makes one player's calls: each waits its turn, is paid for within the caps, is recorded, and is retried if need be.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use shotclock_core::{Channel, Rng};
use shotclock_players::{Attempt, Delivery, Fault, Line, Model, Request, Response};
use shotclock_record::{CallKey, Entry, NOT_READY, Outgoing, is_waited_for};

use crate::account::{Account, READYING_ASK};
use crate::budget::Settlement;
use crate::context::CallContext;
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

/// Makes one player's calls.
pub struct Caller {
    /// The player's model.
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

/// A [`Line`] for one ask.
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
        let mut response = match context.stored_replies.take(key, &request) {
            Some(stored) => stored,
            None => {
                let caller = self.caller.clone();
                let account = self.account.clone();
                let call = async move { caller.call(key, &account, &request).await };
                let called = context.call_threads.spawn(call).await;
                called
                    .unwrap_or_else(|why| Err(why.into()))
                    .map_err(|stop| context.halt.raise(stop))?
            }
        };
        if self.account.times_failed_attempts {
            response.latency += context.stored_replies.failed_time(key);
        }
        Ok(response)
    }

    fn refuse(&self, why: String) -> Stop {
        self.caller.stop(&why)
    }

    fn latency_of_parts(&self, parts: impl Iterator<Item = Duration>) -> Duration {
        if self.caller.queue.concurrency() == 1 {
            parts.sum()
        } else {
            parts.max().unwrap_or_default()
        }
    }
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
        let receipt = self.model.receipt(request, response);
        let assumed_usd = receipt.assumed_usd.filter(|_| self.has_price_under_cap());
        Spend::call(
            &self.named,
            receipt.cost_usd.or(assumed_usd).or(self.worst_cost(request)),
        )
    }

    /// Stops the run unless a program that has given no answer so far can give one. Returns the latency of that answer.
    pub(crate) async fn require_an_answer(self: &Arc<Self>) -> Result<Duration, Stop> {
        let caller = self.clone();
        let asked = self.context.call_threads.spawn(async move {
            let turn = caller.take_turn().await?;
            caller.get_ready(turn.as_ref()).await
        });
        asked.await.unwrap_or_else(|why| Err(why.into()))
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
        turn.iter().for_each(|turn| turn.share_among(self.queue.concurrency()));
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
            let why = format!(
                "its server rejected {MOST_IN_A_ROW} requests in a row, the last with: {:.300}",
                response.body
            );
            return Err(self.stop(&why));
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
        rejected
            .account
            .off_the_clock(Box::pin(self.retry(&call)))
            .await
            .map(drop)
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
        let timeout = if may_be_loading {
            self.model.timeout().max(LOADING_TIMEOUT)
        } else {
            self.model.timeout()
        };
        let call = Call {
            key: account.call_key(0),
            account: &account,
            request,
            timeout,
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
                return Err(self.stop(&explain_no_answer(&response)));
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
            let Tried {
                mut response,
                fault,
                was_not_ready,
                failed_time,
                test,
            } = self.attempt(call, backoff).await?;
            if response.delivery != Delivery::Unreachable {
                self.has_been_reached.store(true, Ordering::Relaxed);
            }
            response.latency += time_lost;
            time_lost += failed_time;
            if let Some(test) = test {
                return self.require_still_working(call, &test).await.map(|()| response);
            }
            let (reason, requested_wait) = match fault {
                None if tries == 1 => return Ok(response),
                None => {
                    *self.context.trouble.lock().unwrap() = None;
                    return Ok(response);
                }
                Some(Fault::Fatal(why)) => return Err(self.stop(&why)),
                Some(Fault::Passing { reason, wait, .. }) => (reason, wait.unwrap_or_default()),
            };
            let max_tries = if self.has_been_reached.load(Ordering::Relaxed) {
                MAX_TRIES
            } else {
                MAX_TRIES_UNREACHED
            };
            if tries >= max_tries {
                return Err(self.stop(&format!("{reason} (tried {tries} times)")));
            }
            if requested_wait > MAX_REQUESTED_WAIT {
                let seconds = requested_wait.as_secs();
                return Err(self.stop(&format!("{reason} (the provider asks for a wait of {seconds} s)")));
            }
            _clock_hold = call.account.hold_the_clock();
            *self.context.trouble.lock().unwrap() = Some(format!("retrying {}: {reason}", self.named.spec.name));
            if was_not_ready {
                self.get_ready(call.turn).await?;
            }
            let doubled = (FIRST_BACKOFF * (1 << (tries - 1))).min(MAX_BACKOFF);
            backoff = doubled.max(requested_wait).mul_f64(jitter.between(1.0, 1.2));
            self.context.halt.or(tokio::time::sleep(backoff)).await?;
        }
    }

    /// One attempt: on disk before it is sent, and its response on disk before it is returned.
    async fn attempt(&self, call: &Call<'_>, backoff: Duration) -> Result<Tried, Stop> {
        let CallContext {
            journal, budget, halt, ..
        } = &*self.context;
        let &Call {
            key,
            account,
            request,
            timeout,
            turn,
            is_for_an_ask,
        } = call;
        if let Some(turn) = turn {
            halt.or(account.off_the_clock(turn.wait_until_idle())).await?;
        }
        let permit = halt.or(account.off_the_clock(self.queue.gate.enter())).await?;
        let worst_case = || Spend::call(&self.named, self.worst_cost(request));
        let held = halt.or(account.off_the_clock(budget.hold(worst_case))).await??;

        let is_priced = self.model.price().is_some();
        let worst_usd = if self.has_price_under_cap() {
            Some(held.usd)
        } else {
            self.model.worst_cost(request)
        };
        let outgoing = Outgoing {
            key,
            player: account.player,
            called: self.player,
            reserved_usd: worst_usd.filter(|_| is_priced),
            assumed_usd: worst_usd.filter(|_| !is_priced),
            in_flight: permit.in_flight,
            backoff,
            request: request.body.clone(),
        };
        let id = journal.commit(Entry::Request(outgoing)).await?;
        let may_be_unready = account.seed.is_some() && self.readiness.is_in_doubt();
        let Attempt {
            response,
            abandoned,
            ended_by_signal,
        } = self.model.attempt(request, timeout).await;
        if let Some((turn, abandoned)) = turn.zip(abandoned) {
            turn.leave_behind(abandoned, timeout);
        }

        let mut receipt = self.model.receipt(request, &response);
        let was_not_ready = receipt.fault.is_none() && may_be_unready && self.readiness.is_doubted_by(&response);
        let passing = |reason: &str| {
            Some(Fault::Passing {
                reason: reason.into(),
                wait: None,
                throttled: false,
            })
        };
        let has_exited = self.readiness.kind == PlayerKind::Program && response.delivery == Delivery::Exited;
        if has_exited && self.run_is_interrupted(ended_by_signal).await {
            receipt.fault = passing("the program was stopped along with Shotclock");
        } else if was_not_ready {
            receipt.fault = passing(NOT_READY);
        } else if receipt.fault.is_none() {
            self.readiness.note(&response);
        }
        // A call that may have been billed without saying for what counts at its worst.
        let billed_usd = receipt
            .cost_usd
            .or(receipt.assumed_usd.filter(|_| self.has_price_under_cap()));
        let settlement = Settlement {
            player: self.player,
            player_name: &self.named.spec.name,
            seed: account.seed,
            reserved_usd: self.has_price_under_cap().then_some(held.usd),
            cost: Spend {
                usd: billed_usd.unwrap_or(held.usd),
                ..held
            },
        };
        budget.settle(held, settlement);

        let fault = receipt.fault.clone();
        let is_timed = |fault: &Fault| {
            let (Fault::Passing { reason, .. } | Fault::Fatal(reason)) = fault;
            account.times_failed_attempts && is_waited_for(response.delivery, reason, permit.in_flight as u32)
        };
        let failed_time = fault.as_ref().filter(|fault| is_timed(fault)).map(|_| response.latency);
        let may_be_the_asks = is_for_an_ask && matches!(fault, Some(Fault::Fatal(_)));
        let test = self
            .rejections
            .test_for(key.ask.channel, &response)
            .filter(|_| may_be_the_asks);
        // Queued before the permit is given up, so this reply is on disk before the call that takes its place is sent.
        let stored = journal.commit(Entry::Reply {
            id,
            response: response.clone(),
            receipt,
            lag: self.context.lag.recent(),
        });
        match &fault {
            None => permit.succeeded(),
            Some(Fault::Passing { throttled: true, .. }) => permit.throttled(),
            Some(Fault::Fatal(why)) if test.is_none() => drop(halt.raise(self.stop(why))),
            Some(_) => drop(permit),
        }
        stored.await?;
        Ok(Tried {
            response,
            fault,
            was_not_ready,
            failed_time: failed_time.unwrap_or_default(),
            test,
        })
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

    fn stop(&self, why: &str) -> Stop {
        Stop::Player {
            name: self.named.spec.name.clone(),
            why: why.to_owned(),
        }
    }
}
