//! Makes one player's calls: each waits its turn, is paid for within the caps, is recorded, and is retried if need be.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use shotclock_core::Rng;
use shotclock_players::{Attempt, Delivery, Fault, Line, Model, Request, Response};

use super::account::Account;
use super::budget::Settlement;
use super::context::CallContext;
use super::queues::Queue;
use super::spend::Spend;
use super::turns::Turn;
use crate::Stop;
use crate::store::{CallKey, Entry, Outgoing};

/// With the waits below, this rides out about a minute of failures: a whole window of a per-minute limit.
const MAX_TRIES: u32 = 12;
/// A server that has never been reached is more likely a wrong address than an outage.
const MAX_TRIES_UNREACHED: u32 = 4;
const FIRST_BACKOFF: Duration = Duration::from_millis(50);
const MAX_BACKOFF: Duration = Duration::from_secs(20);
/// A provider that asks for a longer wait stops the run.
const MAX_REQUESTED_WAIT: Duration = Duration::from_secs(300);

/// A local server may unload a model that has been idle for this long.
const IDLE_LIMIT: Duration = Duration::from_secs(60);
/// The least time that a server is given to load a model, however short the player's timeout.
const LOADING_TIMEOUT: Duration = Duration::from_secs(60);
/// How many more chances a program gets once it has given no answer at all.
const PROGRAM_CHANCES: u32 = 3;
/// How long a signal that ended a program may take to reach Shotclock as well.
const SIGNAL_DELAY: Duration = Duration::from_secs(2);
/// The same, for a program that may have caught the signal and exited by itself.
const CAUGHT_SIGNAL_DELAY: Duration = Duration::from_millis(30);

/// Makes one player's calls.
pub(crate) struct Caller {
    pub model: Arc<Model>,
    pub queue: Queue,
    pub player: usize,
    name: String,
    context: Arc<CallContext>,
    has_been_reached: AtomicBool,
    /// When it last answered in this process.
    last_answer: Mutex<Option<Instant>>,
    /// Set by the warm-up.
    pub(super) readiness: OnceLock<Readiness>,
}

/// How to get a player ready for a scored call.
pub(super) struct Readiness {
    /// An unscored call that has its model loaded, or shows that its program runs.
    pub key: CallKey,
    pub request: Request,
    /// The latency of a move once it is ready.
    pub usual_latency: Duration,
    /// Whether its server unloads it to serve another player.
    pub is_swapped_out: bool,
}

/// A [`Line`] for one ask.
pub(crate) struct AskLine<'a> {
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
}

/// What came of one attempt.
struct Tried {
    response: Response,
    fault: Option<Fault>,
    /// Whether the fault is that the player had not been made ready.
    was_not_ready: bool,
}

impl Line for AskLine<'_> {
    type Error = Stop;

    async fn call(&self, part: u32, request: Request) -> Result<Response, Stop> {
        let context = &self.caller.context;
        let key = (self.account.key, self.account.first_part + part);
        if let Some(response) = context.stored_replies.take(key, &request) {
            return Ok(response);
        }
        let caller = self.caller.clone();
        let account = self.account.clone();
        let called = context.call_threads.spawn(async move { caller.call(key, &account, &request).await }).await;
        called.unwrap_or_else(|why| Err(Stop::Fault(why.to_string()))).map_err(|stop| context.halt.raise(stop))
    }
}

impl Caller {
    pub fn new(context: &Arc<CallContext>, model: &Arc<Model>, queue: &Queue, player: usize, name: &str) -> Arc<Self> {
        Arc::new(Self {
            model: model.clone(),
            queue: queue.clone(),
            player,
            name: name.to_owned(),
            context: context.clone(),
            has_been_reached: false.into(),
            last_answer: None.into(),
            readiness: OnceLock::new(),
        })
    }

    /// The line on which an ask's calls are made, and booked to `account`.
    pub fn line<'a>(self: &'a Arc<Self>, account: &'a Account) -> AskLine<'a> {
        AskLine { caller: self, account }
    }

    /// What a call counts for under the caps.
    pub(super) fn spend_on(&self, request: &Request, response: &Response) -> Spend {
        let receipt = self.model.receipt(request, response);
        let assumed_usd = receipt.assumed_usd.filter(|_| self.has_price_under_cap());
        Spend::call(&self.model, receipt.cost_usd.or(assumed_usd).or(self.worst_cost(request)))
    }

    /// Stops the run unless a program that has given no answer so far can give one. Returns the latency of that answer.
    pub(super) async fn require_an_answer(self: &Arc<Self>) -> Result<Duration, Stop> {
        let caller = self.clone();
        let asked = self.context.call_threads.spawn(async move {
            let turn = caller.take_turn().await?;
            caller.get_ready(turn.as_ref()).await
        });
        asked.await.unwrap_or_else(|why| Err(Stop::Fault(why.to_string())))
    }

    async fn call(&self, key: CallKey, account: &Account, request: &Request) -> Result<Response, Stop> {
        let CallContext { budget, halt, .. } = &*self.context;
        if let Some(seed) = account.seed {
            halt.or(account.queue(budget.wait_for_earlier_seeds(seed))).await?;
        }
        let turn = account.queue(self.take_turn()).await?;
        let follows_another = turn.as_ref().is_some_and(|turn| turn.takes_over(self.model.lane()));
        if follows_another && self.readiness.get().is_some_and(|ready| ready.is_swapped_out) {
            account.queue(self.get_ready(turn.as_ref())).await?;
        }
        self.retry(&Call { key, account, request, timeout: self.model.timeout(), turn: turn.as_ref() }).await
    }

    async fn take_turn(&self) -> Result<Option<Turn>, Stop> {
        match &self.queue.turns {
            Some(turns) => self.context.halt.or(turns.take(self.player)).await.map(Some),
            None => Ok(None),
        }
    }

    /// Makes the unscored call that gets the player ready, and returns its latency.
    async fn get_ready(&self, turn: Option<&Turn>) -> Result<Duration, Stop> {
        let Some(Readiness { key, request, .. }) = self.readiness.get() else { return Ok(Duration::ZERO) };
        let account = Account::new(key.0, self.player);
        let may_be_loading = !self.model.is_program() && !turn.is_some_and(Turn::player_hangs);
        let timeout = if may_be_loading { self.model.timeout().max(LOADING_TIMEOUT) } else { self.model.timeout() };
        let call = Call { key: *key, account: &account, request, timeout, turn };
        let mut chances = PROGRAM_CHANCES;
        loop {
            let response = Box::pin(self.retry(&call)).await?;
            chances -= 1;
            if !self.model.is_program() || is_an_answer(&response) {
                *self.last_answer.lock().unwrap() = Some(Instant::now());
                return Ok(response.latency);
            }
            if chances == 0 || response.delivery == Delivery::TimedOut {
                return Err(self.stop(&no_answer(&response)));
            }
        }
    }

    /// Tries until the response is the model's own doing, good or bad.
    async fn retry(&self, call: &Call<'_>) -> Result<Response, Stop> {
        let ask = call.key.0;
        let mut jitter = Rng::new(ask.match_id).branch(ask.seat as u64).branch(ask.ask.into());
        let mut backoff = Duration::ZERO;
        let mut _clock_stopped = None;
        let mut tries = 0;
        loop {
            tries += 1;
            let Tried { response, fault, was_not_ready } = self.attempt(call, backoff).await?;
            if response.delivery != Delivery::Unreachable {
                self.has_been_reached.store(true, Ordering::Relaxed);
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
            let max_tries = if self.has_been_reached.load(Ordering::Relaxed) { MAX_TRIES } else { MAX_TRIES_UNREACHED };
            if tries >= max_tries {
                return Err(self.stop(&format!("{reason} (tried {tries} times)")));
            }
            if requested_wait > MAX_REQUESTED_WAIT {
                let seconds = requested_wait.as_secs();
                return Err(self.stop(&format!("{reason} (the provider asks for a wait of {seconds} s)")));
            }
            _clock_stopped = call.account.stop_the_clock();
            *self.context.trouble.lock().unwrap() = Some(format!("retrying {}: {reason}", self.name));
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
        let CallContext { journal, budget, halt, .. } = &*self.context;
        let &Call { key, account, request, timeout, turn } = call;
        if let Some(turn) = turn {
            halt.or(account.queue(turn.wait_until_idle())).await?;
        }
        let permit = halt.or(account.queue(self.queue.gate.enter())).await?;
        let worst_case = || Spend::call(&self.model, self.worst_cost(request));
        let held = halt.or(account.queue(budget.hold(worst_case))).await??;

        let is_priced = self.model.price().is_some();
        let worst_usd = if self.has_price_under_cap() { Some(held.usd) } else { self.model.worst_cost(request) };
        let outgoing = Outgoing {
            key,
            player: account.player,
            called: self.player,
            reserved_usd: worst_usd.filter(|_| is_priced),
            assumed_usd: worst_usd.filter(|_| !is_priced),
            in_flight: permit.in_flight,
            backoff,
            request: request.clone(),
        };
        let id = journal.commit(Entry::Request(outgoing)).await?;
        let may_be_unready = account.seed.is_some() && self.may_be_unready();
        let Attempt { response, abandoned, ended_by_signal } = self.model.attempt(request, timeout).await;
        if let Some((turn, abandoned)) = turn.zip(abandoned) {
            turn.leave_behind(abandoned, timeout);
        }

        let mut receipt = self.model.receipt(request, &response);
        let was_not_ready = receipt.fault.is_none() && may_be_unready && self.suggests_unreadiness(&response);
        let passing = |reason: &str| Some(Fault::Passing { reason: reason.into(), wait: None, throttled: false });
        if response.delivery == Delivery::Exited && self.run_is_interrupted(ended_by_signal).await {
            receipt.fault = passing("the program was stopped along with Shotclock");
        } else if was_not_ready {
            receipt.fault = passing("its model or program was not ready yet");
        } else if receipt.fault.is_none() && (!self.model.is_program() || is_an_answer(&response)) {
            *self.last_answer.lock().unwrap() = Some(Instant::now());
        }
        // A call that may have been billed without saying for what counts at its worst.
        let billed_usd = receipt.cost_usd.or(receipt.assumed_usd.filter(|_| self.has_price_under_cap()));
        let settlement = Settlement {
            player: self.player,
            player_name: &self.name,
            seed: account.seed,
            reserved_usd: self.has_price_under_cap().then_some(held.usd),
            cost: Spend { usd: billed_usd.unwrap_or(held.usd), ..held },
        };
        budget.settle(held, settlement);

        let fault = receipt.fault.clone();
        // Queued before the permit is given up, so this reply is on disk before the call that takes its place is sent.
        let stored = journal.commit(Entry::Reply { id, response: response.clone(), receipt });
        match &fault {
            None => permit.succeeded(),
            Some(Fault::Passing { throttled: true, .. }) => permit.throttled(),
            Some(Fault::Passing { .. }) => drop(permit),
            Some(Fault::Fatal(why)) => drop(halt.raise(self.stop(why))),
        }
        stored.await?;
        Ok(Tried { response, fault, was_not_ready })
    }

    fn has_price_under_cap(&self) -> bool {
        self.context.caps.price_for(&self.model).is_some()
    }

    fn worst_cost(&self, request: &Request) -> Option<f64> {
        let allowed_usd = self.model.worst_cost(request).filter(|_| self.has_price_under_cap())?;
        Some(self.context.budget.worst_cost(self.player, allowed_usd))
    }

    /// Whether nothing shows that its model is loaded or its program runs, as after a resume or a long wait.
    fn may_be_unready(&self) -> bool {
        let has_been_unloaded = |last: Instant| !self.model.is_program() && last.elapsed() > IDLE_LIMIT;
        self.model.runs_on_this_machine() && self.last_answer.lock().unwrap().is_none_or(has_been_unloaded)
    }

    fn suggests_unreadiness(&self, response: &Response) -> bool {
        if self.model.is_program() {
            return !is_an_answer(response);
        }
        let is_slow = |ready: &Readiness| response.latency > ready.usual_latency * 2 + Duration::from_millis(250);
        response.delivery == Delivery::TimedOut || self.readiness.get().is_some_and(is_slow)
    }

    /// A job scheduler signals every process of a job at once, and a program can end before Shotclock hears of it.
    async fn run_is_interrupted(&self, program_was_signalled: bool) -> bool {
        let delay = if program_was_signalled { SIGNAL_DELAY } else { CAUGHT_SIGNAL_DELAY };
        self.context.halt.or(tokio::time::sleep(delay)).await.is_err()
    }

    fn stop(&self, why: &str) -> Stop {
        Stop::Fault(format!("player `{}`: {why}", self.name))
    }
}

/// Whether a program's response has the form of an answer, whatever it chooses.
pub(super) fn is_an_answer(response: &Response) -> bool {
    response.delivery == Delivery::Line && response.body.starts_with('{')
}

fn no_answer(response: &Response) -> String {
    let what_happened = match response.delivery {
        Delivery::Line => format!("it wrote a line that is not a JSON object: {:.200}", response.body),
        Delivery::TimedOut => format!("it did not reply within its `timeout`. {}", response.body),
        Delivery::Oversized => "its reply was too long".to_owned(),
        _ => response.body.clone(),
    };
    format!("it never gave an answer, so it cannot be rated: {}", what_happened.trim_end())
}
