//! Makes one model's calls in production, within the hourly cap and the time that a request has left.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use futures_util::future::BoxFuture;
use shotclock_calls::{NamedModel, Spend};
use shotclock_core::Ask;
use shotclock_players::{Decision, Delivery, Fault, Line, Receipt, Request, Response, Usage};
use shotclock_wording::{Message, message};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

use super::health::Health;
use super::hourly_cap::HourlyCap;

const MOST_TRIES: u32 = 3;
const FIRST_WAIT: Duration = Duration::from_millis(10);
/// This many calls whose answers are no longer wanted may run on for this long, for their bills and their connections.
const MOST_ABANDONED: usize = 32;
const GRACE: Duration = Duration::from_secs(5);

/// Why a request has no answer.
#[derive(Clone, Debug)]
pub enum NoAnswer {
    Failed(Message),
    Capped(Message),
    /// The request cannot be put to the player.
    Unfit(Message),
}

pub(super) struct ServedModel {
    pub named: NamedModel,
    pub health: Mutex<Health>,
    cap: Arc<HourlyCap>,
    /// A request waits here for a copy of a program, so that it leaves the queue if it is given up.
    copies: Arc<Semaphore>,
    abandoned: Arc<Semaphore>,
}

struct AskLine<'a> {
    served: &'a Arc<ServedModel>,
    cutoff: Option<Instant>,
    may_retry: bool,
    usage: Mutex<Usage>,
}

/// A call that may run on if it is dropped.
struct InFlight<'a> {
    line: &'a AskLine<'a>,
    call: Option<BoxFuture<'static, (Response, Receipt)>>,
}

impl ServedModel {
    pub fn new(named: NamedModel, cap: &Arc<HourlyCap>) -> Arc<Self> {
        let model = &named.model;
        let copies = if model.is_program() {
            model.concurrency()
        } else {
            Semaphore::MAX_PERMITS
        };
        // A model on this machine would work on an abandoned call while the next request waited.
        let abandoned = if model.runs_on_this_machine() && !model.is_program() {
            0
        } else {
            MOST_ABANDONED
        };
        Arc::new(Self {
            named,
            health: Mutex::default(),
            cap: cap.clone(),
            copies: Arc::new(Semaphore::new(copies)),
            abandoned: Arc::new(Semaphore::new(abandoned)),
        })
    }

    pub async fn answer(
        self: &Arc<Self>,
        ask: &Ask,
        cutoff: Option<Instant>,
        may_retry: bool,
    ) -> Result<(Decision, Usage), NoAnswer> {
        if !self.health.lock().unwrap().admits_a_call(Instant::now()) {
            return Err(NoAnswer::Failed(message!("answer-provider-down")));
        }
        let line = AskLine {
            served: self,
            cutoff,
            may_retry,
            usage: Mutex::default(),
        };
        let decision = self.named.model.answer(ask, &line).await?;
        Ok((decision, line.usage.into_inner().unwrap()))
    }

    /// Makes the first call of an ask, and returns whatever fault it meets.
    pub async fn try_out(self: &Arc<Self>, request: Request) -> Option<Fault> {
        self.start(request).await.ok()?.await.1.fault
    }

    async fn start(self: &Arc<Self>, request: Request) -> Result<BoxFuture<'static, (Response, Receipt)>, NoAnswer> {
        let copy = self.copies.clone().acquire_owned().await;
        let worst = Spend::call(&self.named, self.named.model.worst_cost(&request));
        let held = (!self.named.is_free()).then(|| self.cap.hold(worst, Instant::now()));
        let held = held.transpose().map_err(NoAnswer::Capped)?;
        let served = self.clone();
        Ok(Box::pin(async move {
            let _copy = copy;
            let response = served.named.model.send(&request).await;
            let receipt = served.named.model.receipt(&request, &response);
            if let Some(mut held) = held {
                held.billed_usd = receipt.cost_usd.or(receipt.assumed_usd);
            }
            match &receipt.fault {
                _ if is_unfit(&response) => {}
                Some(fault) => served.note_failure(fault.reason().clone()),
                None if response.delivery == Delivery::TimedOut => served.note_failure(message!("answer-late")),
                None => served.note_success(response.latency),
            }
            (response, receipt)
        }))
    }

    fn note_success(&self, latency: Duration) {
        let is_back = self.health.lock().unwrap().note_success(Instant::now(), latency);
        if is_back {
            (self.cap.warn)(message!("answer-outage-ends", name = &self.named.spec.name));
        }
    }

    fn note_failure(&self, why: Message) {
        let has_gone_down = self.health.lock().unwrap().note_failure(Instant::now());
        if has_gone_down {
            (self.cap.warn)(message!("answer-outage", name = &self.named.spec.name, why));
        }
    }
}

fn is_unfit(response: &Response) -> bool {
    matches!(response.delivery, Delivery::Http(400 | 413 | 422))
}

impl Line for AskLine<'_> {
    type Error = NoAnswer;

    async fn call(&self, _part: u32, request: Request) -> Result<Response, NoAnswer> {
        let request = self
            .served
            .named
            .model
            .within_size_limit(request)
            .map_err(NoAnswer::Unfit)?;
        let mut tries = 0;
        loop {
            tries += 1;
            let mut in_flight = InFlight { line: self, call: None };
            let (response, receipt) = in_flight.call.insert(self.served.start(request.clone()).await?).await;
            in_flight.call = None;
            let Some(fault) = receipt.fault else {
                let (mut total, usage) = (self.usage.lock().unwrap(), receipt.usage.unwrap_or_default());
                total.input_tokens += usage.input_tokens;
                total.output_tokens += usage.output_tokens;
                return Ok(response);
            };
            match self.wait_before_retry(&fault, tries) {
                Some(wait) => sleep(wait).await,
                None if is_unfit(&response) => return Err(NoAnswer::Unfit(fault.reason().clone())),
                None => return Err(NoAnswer::Failed(fault.reason().clone())),
            }
        }
    }

    fn refuse(&self, why: Message) -> NoAnswer {
        NoAnswer::Unfit(why)
    }
}

impl AskLine<'_> {
    /// It is `None` unless another try could be answered in time.
    fn wait_before_retry(&self, fault: &Fault, tries: u32) -> Option<Duration> {
        let Fault::Passing { wait, .. } = fault else {
            return None;
        };
        let wait = wait.unwrap_or_default().max(FIRST_WAIT * tries);
        let health = self.served.health.lock().unwrap();
        let time_left = self
            .cutoff
            .map_or(self.served.named.model.timeout(), |cutoff| cutoff - Instant::now());
        let has_time = wait.saturating_add(health.last_latency) < time_left;
        (self.may_retry && tries < MOST_TRIES && has_time && !health.is_down()).then_some(wait)
    }
}

impl Drop for InFlight<'_> {
    fn drop(&mut self) {
        let Some(call) = self.call.take() else { return };
        let AskLine { served, cutoff, .. } = self.line;
        if cutoff.is_some_and(|cutoff| Instant::now() >= cutoff) {
            served.note_failure(message!("answer-late"));
        }
        if let Ok(place) = served.abandoned.clone().try_acquire_owned() {
            tokio::spawn(async move {
                let _place = place;
                timeout(GRACE, call).await
            });
        }
    }
}
