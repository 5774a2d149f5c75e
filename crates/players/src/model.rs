//! A player that is reached by a call, which is a model behind an API, a program or a function.

use std::sync::Mutex;
use std::time::Duration;

use shotclock_core::{Ask, Failure};
use tokio::time::Instant;

use crate::adapter::Adapter;
use crate::call::{Attempt, Decision, Delivery, Fault, Line, Receipt, Request, Response, Written, whole_microseconds};
use crate::error::SetupError;
use crate::exec::pool::{self, Pool};
use crate::function::{Function, Threads};
use crate::keys::Keys;
use crate::pricing::list::Prices;
use crate::pricing::price::{Price, PriceSource, Quote};
use crate::provider::{Provider, is_exec};
use crate::server::Server;
use crate::spec::Spec;
use crate::stopwatch::Stopwatch;
use crate::text::one_line;
use crate::vetting::{require_no_key, storable};

const COMMON_OPTIONS: &[&str] = &["timeout", "concurrency", "prompt"];
/// How long a call may take, unless the player has a `timeout`.
pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);
const REMOTE_CONCURRENCY: usize = 8;
/// Room for the tokens that a provider adds to a request: its chat template, and its own words about the schema.
const HIDDEN_TOKENS: usize = 1024;
/// The most that a picture of up to eight 512 px tiles can count for. The highest known count is gpt-4o-mini's, which
/// is 2,833 tokens and 5,667 more for each tile.
const IMAGE_TOKENS: usize = 50_000;
/// A reply whose tokens average more bytes than this, beside an envelope of this size, has more tokens than it seems.
const LONGEST_USUAL_TOKEN: usize = 5;
const ENVELOPE_BYTES: usize = 2048;

/// A model is any player that is reached by a call, whether it is behind an API or is a program or a function.
pub struct Model {
    spec: Spec,
    adapter: Adapter,
    transport: Transport,
    lane: String,
    pacing: Pacing,
    /// The latency of its last call that Shotclock could time from start to end.
    last_latency: Mutex<Duration>,
}

enum Transport {
    Server(Box<Server>),
    Program(Pool),
    Function(Threads),
}

/// The options that every such player has.
struct Pacing {
    timeout: Duration,
    concurrency: Option<usize>,
}

impl Pacing {
    fn new(spec: &Spec) -> Result<Self, SetupError> {
        let timeout = spec.duration("timeout")?.unwrap_or(DEFAULT_TIMEOUT);
        if timeout.is_zero() {
            return Err(spec.error("`timeout` must be more than 0"));
        }
        let is_in_range = |calls: &usize| (1..=4096).contains(calls);
        Ok(Self {
            timeout,
            concurrency: spec.value("concurrency", "a whole number from 1 to 4096", is_in_range)?,
        })
    }
}

impl Model {
    /// Checks a player's options and sets it up. This needs no key, calls nothing and starts none of its programs.
    pub fn new(spec: &Spec, keys: &Keys, prices: &Prices) -> Result<Self, SetupError> {
        require_no_key(spec, keys)?;
        storable(spec)?;
        let pacing = Pacing::new(spec)?;
        if spec.text("observe").is_some() && (is_exec(spec) || !Provider::of(spec)?.api.is_chat()) {
            return Err(spec.error("it reads only the state and cannot see; remove `observe`, or use a chat model"));
        }
        if is_exec(spec) {
            spec.allow_only(&[COMMON_OPTIONS, pool::OPTIONS].concat())?;
            let pool = Pool::new(spec, keys, pacing.concurrency.unwrap_or(1), pacing.timeout)?;
            let lane = format!("{}=exec:{}", spec.name, spec.model.as_deref().unwrap_or_default());
            return Ok(Self::assemble(
                spec,
                Adapter::for_program(spec)?,
                Transport::Program(pool),
                lane,
                pacing,
            ));
        }
        spec.allow_only(&[&Server::options(Provider::of(spec)?), COMMON_OPTIONS].concat())?;
        let (server, adapter) = Server::with_adapter(spec, keys, prices)?;
        let lane = server.lane();
        Ok(Self::assemble(
            spec,
            adapter,
            Transport::Server(Box::new(server)),
            lane,
            pacing,
        ))
    }

    /// Sets up a player that is a function of the host program. Without a function, it is never [ready](Self::ready).
    pub fn of_function(spec: &Spec, keys: &Keys, function: Option<Function>) -> Result<Self, SetupError> {
        require_no_key(spec, keys)?;
        storable(spec)?;
        let pacing = Pacing::new(spec)?;
        spec.allow_only(COMMON_OPTIONS)?;
        // Python runs one function at a time, so by default they queue, and none is timed while another computes.
        let lane = match pacing.concurrency {
            None => spec.kind.clone(),
            Some(_) => format!("{}={}", spec.name, spec.kind),
        };
        let transport = Transport::Function(Threads::new(function, keys));
        Ok(Self::assemble(
            spec,
            Adapter::for_program(spec)?,
            transport,
            lane,
            pacing,
        ))
    }

    fn assemble(spec: &Spec, adapter: Adapter, transport: Transport, lane: String, pacing: Pacing) -> Self {
        Self {
            spec: spec.clone(),
            adapter,
            transport,
            lane,
            pacing,
            last_latency: Mutex::default(),
        }
    }

    /// Checks that a call could be made now, which means that the key is set or the program is there.
    pub fn ready(&self) -> Result<(), SetupError> {
        match &self.transport {
            Transport::Server(server) => server.http.endpoint.missing_key.clone().map_or(Ok(()), Err),
            Transport::Program(pool) => pool.ready().map_err(|why| self.spec.error(why)),
            Transport::Function(threads) => threads.ready().map_err(|why| self.spec.error(why)),
        }
    }

    /// Returns the requests of the first try at an ask. It is an error if the ask cannot be made to fit.
    pub fn requests(&self, ask: &Ask) -> Result<Vec<Request>, SetupError> {
        self.adapter.requests(ask).map_err(|why| self.spec.error(why))
    }

    /// Makes one attempt, bounded in time and size. It never retries and never follows a redirect.
    pub async fn send(&self, request: &Request) -> Response {
        self.attempt(request, self.timeout()).await.response
    }

    /// Does what [`send`](Self::send) does, with a timeout of the caller's, and says more about how it went.
    pub async fn attempt(&self, request: &Request, timeout: Duration) -> Attempt {
        let started = Instant::now();
        let stopwatch = Stopwatch::start();
        let mut attempt = match &self.transport {
            Transport::Server(server) => server.http.send(request, timeout, &stopwatch).await,
            Transport::Program(pool) => pool.send(request, timeout, &stopwatch).await,
            Transport::Function(threads) => threads.send(request, timeout, &stopwatch).await,
        };
        let latency = &mut attempt.response.latency;
        let mut last_latency = self.last_latency.lock().unwrap();
        if stopwatch.paused().is_some() {
            // The reply came at some unknown time in the pause. Leaving the whole pause out would favour the model.
            let whole_wait = whole_microseconds(started.elapsed());
            *latency = last_latency.min(whole_wait).max(*latency);
        } else if matches!(attempt.response.delivery, Delivery::Line | Delivery::Http(200..300)) {
            *last_latency = *latency;
        }
        attempt
    }

    /// Returns how long it may take over a call.
    pub fn timeout(&self) -> Duration {
        self.pacing.timeout
    }

    /// Says whose doing a response is, and what it cost.
    ///
    /// A wrong set-up and an outage can look alike, so the model remembers whether its server has ever replied.
    pub fn receipt(&self, request: &Request, response: &Response) -> Receipt {
        if let Some(server) = self.server() {
            return self.with_unbilled_overrun(request, response, server.receipt(response));
        }
        let could_not_start = response.delivery == Delivery::Unreachable;
        let fault = || {
            Fault::Fatal(format!(
                "{}; check the command, and a script's #! line",
                one_line(&response.body)
            ))
        };
        Receipt {
            fault: could_not_start.then(fault),
            ..Receipt::default()
        }
    }

    /// A call that leaves no bill counts at the most that its request allows. If the reply is plainly longer than that,
    /// the server has ignored the token cap too, and so the call counts at the most that the reply can have cost.
    fn with_unbilled_overrun(&self, request: &Request, response: &Response, mut receipt: Receipt) -> Receipt {
        let bytes = response.body.len();
        let is_unbilled = receipt.cost_usd.is_none() && receipt.assumed_usd.is_none();
        if is_unbilled && bytes > request.max_output_tokens as usize * LONGEST_USUAL_TOKEN + ENVELOPE_BYTES {
            let usd = self.worst_cost(&Request {
                max_output_tokens: bytes as u32,
                ..request.clone()
            });
            receipt.cost_usd = usd.filter(|_| self.price().is_some());
            receipt.assumed_usd = usd.filter(|_| self.price().is_none());
        }
        receipt
    }

    /// Puts an ask to the model. The same responses always give the same requests and the same decision.
    pub async fn answer<L: Line>(&self, ask: &Ask, line: &L) -> Result<Decision, L::Error> {
        self.adapter.answer(ask, line).await
    }

    /// Returns the request that [`write`](Self::write) sends. It is an error if this kind of player writes no text.
    pub fn write_request(&self, prompt: &str) -> Result<Request, SetupError> {
        self.adapter.write_request(prompt).map_err(|why| self.spec.error(why))
    }

    /// Asks for free text, which comes back without the model's thinking.
    pub async fn write<L: Line>(&self, prompt: &str, line: &L) -> Result<Written, L::Error> {
        match (self.adapter.writer(), self.adapter.write_request(prompt)) {
            (Ok(chat), Ok(request)) => Ok(chat.written(&line.call(0, request).await?)),
            (Err(why), _) | (_, Err(why)) => Ok(Written {
                text: Err(Failure::Empty),
                note: Some(self.spec.error(why).0),
                latency: Duration::ZERO,
            }),
        }
    }

    /// Returns its price, known or assumed, with its source. It is `None` if there is none and it may well be free.
    pub fn quote(&self) -> Option<&Quote> {
        self.server()?.billing.quote.as_ref()
    }

    /// Returns its price, if that is known.
    pub fn price(&self) -> Option<Price> {
        self.quote()
            .filter(|quote| quote.source != PriceSource::Assumed)
            .map(|quote| quote.price)
    }

    /// Returns what the cap counts in place of its price, if it is paid for and the price is not known.
    pub fn assumed_price(&self) -> Option<Price> {
        self.quote()
            .filter(|quote| quote.source == PriceSource::Assumed)
            .map(|quote| quote.price)
    }

    /// Returns the most that a request can cost, at the known or the assumed price. No token is shorter than a byte.
    pub fn worst_cost(&self, request: &Request) -> Option<f64> {
        let image_tokens = if request.image_bytes > 0 { IMAGE_TOKENS } else { 0 };
        let input_tokens = u32::try_from(request.text_bytes() + image_tokens + HIDDEN_TOKENS).unwrap_or(u32::MAX);
        let rates = self.server()?.billing.rates()?;
        Some(rates.highest().cost(input_tokens, request.max_output_tokens))
    }

    /// Says whether it is a program, a function, or a server on this machine.
    pub fn is_local(&self) -> bool {
        self.server().is_none_or(Server::is_local)
    }

    /// Says whether this machine computes its answers. A local proxy to a vendor's model is local, but does not.
    pub fn runs_on_this_machine(&self) -> bool {
        self.server()
            .is_none_or(|server| server.is_local() && !server.is_vendors_model)
    }

    /// Says whether it is a program or a function, and not a server.
    pub fn is_program(&self) -> bool {
        self.server().is_none()
    }

    /// Returns its lane, which is a name shared by the players that share one limit on calls in flight.
    pub fn lane(&self) -> &str {
        &self.lane
    }

    /// Returns how many of its calls may be in flight at once.
    pub fn concurrency(&self) -> usize {
        self.pacing
            .concurrency
            .unwrap_or(if self.is_local() { 1 } else { REMOTE_CONCURRENCY })
    }

    /// Ends the player's programs, giving each a moment to finish by itself.
    pub async fn shut_down(&self) {
        if let Transport::Program(pool) = &self.transport {
            pool.shut_down().await;
        }
    }

    fn server(&self) -> Option<&Server> {
        match &self.transport {
            Transport::Server(server) => Some(server),
            Transport::Program(_) | Transport::Function(_) => None,
        }
    }
}
