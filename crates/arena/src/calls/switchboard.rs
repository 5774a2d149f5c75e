use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use shotclock_core::Rng;
use shotclock_players::{Delivery, Fault, Line, Model, Request, Response};
use tokio::runtime::Handle;

use super::{Account, Budget, Gate, Spend};
use crate::store::{CallKey, CallRecord, Entry, Journal, Outgoing};
use crate::{Halt, Stop};

/// With the waits below, this rides out about a minute of failures: a whole window of a per-minute limit.
const MAX_TRIES: u32 = 12;
/// A server that has never been reached is more likely a wrong address than an outage.
const MAX_TRIES_UNREACHED: u32 = 4;
const FIRST_BACKOFF: Duration = Duration::from_millis(50);
const MAX_BACKOFF: Duration = Duration::from_secs(20);
/// A provider that asks for a longer wait stops the run.
const MAX_HINT: Duration = Duration::from_secs(300);

/// What all of a run's calls share.
pub(crate) struct Switchboard {
    pub journal: Journal,
    pub budget: Budget,
    pub halt: Halt,
    /// Calls run on threads of their own, so that no game's computing is ever measured as a model's latency.
    pub wire: Handle,
    pub recalled: Recalled,
    /// The provider's failure that is being retried, for the progress line.
    pub trouble: Mutex<Option<String>>,
}

/// The responses that a resumed run already has, each good for one use by the very same request.
#[derive(Default)]
pub(crate) struct Recalled(Mutex<HashMap<(CallKey, String), Response>>);

/// One model's way to the switchboard.
pub(crate) struct Caller {
    board: Arc<Switchboard>,
    pub model: Arc<Model>,
    pub gate: Arc<Gate>,
    pub player: usize,
    name: String,
    reached: AtomicBool,
}

/// A [`Line`] for one ask.
pub(crate) struct AskLine<'a> {
    caller: &'a Arc<Caller>,
    account: &'a Account,
}

impl Recalled {
    pub fn add(&mut self, call: CallRecord) {
        if let Some(reply) = call.reply.filter(|reply| reply.fault.is_none()) {
            let latency = Duration::from_micros(reply.latency_us);
            let response = Response { delivery: reply.delivery, body: reply.reply, latency, retry_after: None };
            self.0.get_mut().unwrap().insert(((call.key, call.part), call.request), response);
        }
    }

    fn take(&self, key: CallKey, request: &Request) -> Option<Response> {
        let mut responses = self.0.lock().unwrap();
        if responses.is_empty() { None } else { responses.remove(&(key, request.body.clone())) }
    }
}

impl Line for AskLine<'_> {
    type Error = Stop;

    async fn call(&self, part: u32, request: Request) -> Result<Response, Stop> {
        let (caller, account) = (self.caller.clone(), self.account.clone());
        let (board, key) = (&self.caller.board, (account.key, account.first_part + part));
        if let Some(response) = board.recalled.take(key, &request) {
            return Ok(response);
        }
        let call = board.wire.spawn(async move { caller.persist(key, &account, request).await }).await;
        call.unwrap_or_else(|why| Err(Stop::Fault(why.to_string()))).map_err(|stop| board.halt.raise(stop))
    }
}

impl Caller {
    pub fn new(
        board: &Arc<Switchboard>,
        model: &Arc<Model>,
        gates: &HashMap<String, Arc<Gate>>,
        player: usize,
        name: &str,
    ) -> Arc<Self> {
        let (board, gate) = (board.clone(), gates[model.lane()].clone());
        Arc::new(Self { board, model: model.clone(), gate, player, name: name.to_owned(), reached: false.into() })
    }

    pub fn line<'a>(self: &'a Arc<Self>, account: &'a Account) -> AskLine<'a> {
        AskLine { caller: self, account }
    }

    /// Tries until the response is the model's own doing, good or bad.
    async fn persist(&self, key: CallKey, account: &Account, request: Request) -> Result<Response, Stop> {
        let give_up = |why: String| Err(Stop::Fault(format!("player `{}`: {why}", self.name)));
        let mut jitter = Rng::new(key.0.match_id).branch(key.0.seat as u64).branch(key.0.ask.into());
        let (mut tries, mut backoff, mut _stopped) = (0, Duration::ZERO, None);
        loop {
            tries += 1;
            let (response, fault) = self.attempt(key, account, backoff, &request).await?;
            if response.delivery != Delivery::Unreachable {
                self.reached.store(true, Ordering::Relaxed);
            }
            let (reason, hint) = match fault {
                None if tries == 1 => return Ok(response),
                None => {
                    *self.board.trouble.lock().unwrap() = None;
                    return Ok(response);
                }
                Some(Fault::Fatal(why)) => return give_up(why),
                Some(Fault::Passing { reason, wait, .. }) => (reason, wait.unwrap_or_default()),
            };
            if tries >= if self.reached.load(Ordering::Relaxed) { MAX_TRIES } else { MAX_TRIES_UNREACHED } {
                return give_up(format!("{reason} (tried {tries} times)"));
            }
            if hint > MAX_HINT {
                return give_up(format!("{reason} (the provider asks for a wait of {} s)", hint.as_secs()));
            }
            _stopped = account.stop_the_clock();
            *self.board.trouble.lock().unwrap() = Some(format!("retrying {}: {reason}", self.name));
            backoff = (FIRST_BACKOFF * (1 << (tries - 1))).min(MAX_BACKOFF).max(hint).mul_f64(jitter.between(1.0, 1.2));
            self.board.halt.or(tokio::time::sleep(backoff)).await?;
        }
    }

    /// One attempt: on disk before it is sent, and its response on disk before it is returned.
    async fn attempt(
        &self,
        key: CallKey,
        account: &Account,
        backoff: Duration,
        request: &Request,
    ) -> Result<(Response, Option<Fault>), Stop> {
        let Switchboard { journal, budget, halt, .. } = &*self.board;
        let pass = halt.or(account.queue(self.gate.enter())).await?;
        let reserved_usd = self.model.worst_cost(request);
        let held = Spend::call(&self.model, reserved_usd);
        halt.or(account.queue(budget.hold(held))).await??;

        let (player, called, in_flight) = (account.player, self.player, pass.in_flight);
        let outgoing = Outgoing { key, player, called, reserved_usd, in_flight, backoff, request: request.clone() };
        let id = journal.commit(Entry::Request(outgoing)).await?;
        let response = self.model.send(request).await;

        let receipt = self.model.receipt(request, &response);
        let fault = receipt.fault.clone();
        // A call that may have been billed without saying for what counts at its worst.
        budget.settle(account.seed, held, Spend::call(&self.model, receipt.cost_usd.or(reserved_usd)));
        // Queued before the pass is given up, so this reply is on disk before the call that takes its place is sent.
        let stored = journal.commit(Entry::Reply { id, response: response.clone(), receipt });
        match &fault {
            None => pass.succeeded(),
            Some(Fault::Passing { throttled: true, .. }) => pass.throttled(),
            Some(Fault::Passing { .. }) => drop(pass),
            Some(Fault::Fatal(why)) => drop(halt.raise(Stop::Fault(format!("player `{}`: {why}", self.name)))),
        }
        stored.await?;
        Ok((response, fault))
    }
}
