//! A player that is reached by a call, which is a model behind an API, a program or a function.

use shotclock_wording::Message;
use std::sync::Mutex;
use std::time::Duration;

use shotclock_core::call::{
    Delivery, FUNCTION_KIND, Fault, Price, PriceSource, Quote, Receipt, Response, Spec, whole_microseconds,
};
use shotclock_core::{Ask, Result};
use shotclock_wording::message;
use tokio::time::Instant;

use crate::adapter::Adapter;
use crate::call::{Attempt, Decision, Line, Request, Written};
use crate::exec::{Function, PROGRAM_OPTIONS, Pool, Threads};
use crate::keys::Keys;
use crate::prices::Prices;
use crate::provider::{Provider, is_exec};
use crate::server::Server;
use crate::stopwatch::Stopwatch;
use crate::text::in_one_line;
use crate::vetting::{require_no_key, storable};

const COMMON_OPTIONS: &[&str] = &["timeout", "concurrency", "prompt", "local"];
/// How long a call may take, unless the player has a `timeout`.
pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);
const REMOTE_CONCURRENCY: usize = 8;

/// Any player that is reached by a call, whether it is behind an API or is a program or a function.
pub struct Model {
    spec: Spec,
    adapter: Adapter,
    transport: Transport,
    timeout: Duration,
    concurrency: Option<usize>,
    /// False if the user says that it only passes calls on to another machine.
    may_be_local: bool,
    /// The latency of its last call that Shotclock could time from start to end.
    last_latency: Mutex<Duration>,
}

enum Transport {
    Server(Box<Server>),
    Program(Pool),
    Function(Threads),
}

impl Model {
    /// Checks a player's options and sets it up. This needs no key, calls nothing and starts none of its programs.
    pub fn new(spec: &Spec, keys: &Keys, prices: &Prices) -> Result<Self> {
        require_no_key(spec, keys)?;
        storable(spec)?;
        let timeout = spec.duration("timeout")?.unwrap_or(DEFAULT_TIMEOUT);
        if timeout.is_zero() {
            return Err(spec.error(message!("timeout-zero")));
        }
        let is_in_range = |calls: &usize| (1..=4096).contains(calls);
        let concurrency = spec.value("concurrency", message!("wanted-concurrency"), is_in_range)?;
        let (transport, adapter) = if spec.kind == FUNCTION_KIND {
            spec.allow_only(COMMON_OPTIONS)?;
            (Transport::Function(Threads::new(keys)), Adapter::for_program(spec)?)
        } else if spec.text("observe").is_some() && (is_exec(spec) || !Provider::of(spec)?.api.is_chat()) {
            return Err(spec.error(message!("player-cannot-see")));
        } else if is_exec(spec) {
            spec.allow_only(&[COMMON_OPTIONS, PROGRAM_OPTIONS].concat())?;
            let pool = Pool::new(spec, keys, concurrency.unwrap_or(1), timeout)?;
            (Transport::Program(pool), Adapter::for_program(spec)?)
        } else {
            spec.allow_only(&[&Server::options(Provider::of(spec)?), COMMON_OPTIONS].concat())?;
            let (server, adapter) = Server::with_adapter(spec, keys, prices)?;
            (Transport::Server(Box::new(server)), adapter)
        };
        Ok(Self {
            spec: spec.clone(),
            adapter,
            transport,
            timeout,
            concurrency,
            may_be_local: spec.switch("local")?.unwrap_or(true),
            last_latency: Mutex::default(),
        })
    }

    /// Gives a player that is a function of the host program its function. Without one, it is never ready.
    pub fn with_function(mut self, function: Option<Function>) -> Self {
        if let Transport::Function(threads) = &mut self.transport {
            threads.function = function;
        }
        self
    }

    /// Checks that a call could be made now, which means that the key is set or the program is there.
    pub fn ready(&self) -> Result<()> {
        let obstacle = match &self.transport {
            Transport::Server(server) => server.http.endpoint.missing_key.clone(),
            Transport::Program(pool) => pool.program.command().err(),
            Transport::Function(Threads { function: None, .. }) => Some(message!("function-missing")),
            Transport::Function(_) => None,
        };
        obstacle.map_or(Ok(()), |why| Err(self.spec.error(why)))
    }

    /// The requests of the first try at an ask. It is an error if the ask cannot be made to fit.
    pub fn requests(&self, ask: &Ask) -> Result<Vec<Request>> {
        let requests = match &self.adapter {
            Adapter::Chat(chat) => chat.first_request(ask).map(|request| vec![request]),
            Adapter::Questions(questions) => questions.requests(ask),
        };
        requests.map_err(|why| self.spec.error(why))
    }

    /// Refuses a request that is too long for the player's price to hold.
    pub fn within_size_limit(&self, request: Request) -> Result<Request, Message> {
        self.adapter.within_size_limit(request)
    }

    /// Opens a connection to its server, or keeps one from going idle. It sends no key, and calls no model.
    pub async fn keep_connected(&self) {
        if let Some(server) = self.server() {
            server.http.keep_connected().await;
        }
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
        if stopwatch.has_seen_a_pause() {
            // The reply came at some unknown time in the pause. Leaving the whole pause out would favour the model.
            let whole_wait = whole_microseconds(started.elapsed());
            *latency = last_latency.min(whole_wait).max(*latency);
        } else if matches!(attempt.response.delivery, Delivery::Line | Delivery::Http(200..300)) {
            *last_latency = *latency;
        }
        attempt
    }

    pub fn timeout(&self) -> Duration {
        self.timeout
    }

    /// Says whose doing a response is, and what it cost.
    ///
    /// A wrong set-up and an outage can look alike, so the model remembers whether its server has ever replied.
    pub fn receipt(&self, request: &Request, response: &Response) -> Receipt {
        if let Some(server) = self.server() {
            return server.receipt(request, response);
        }
        let fault = || Fault::Fatal(in_one_line(message!("program-check-command", why = response.words())));
        Receipt {
            fault: (response.delivery == Delivery::Unreachable).then(fault),
            ..Receipt::default()
        }
    }

    /// Puts an ask to the model. The same responses always give the same requests and the same decision.
    pub async fn answer<L: Line>(&self, ask: &Ask, line: &L) -> Result<Decision, L::Error> {
        match &self.adapter {
            Adapter::Chat(chat) => chat.answer(ask, line).await,
            Adapter::Questions(questions) => questions.answer(ask, line).await,
        }
    }

    /// The request that [`write`](Self::write) sends. It is an error if this kind of player writes no text.
    pub fn write_request(&self, prompt: &str) -> Result<Request> {
        let request = self.adapter.chat().and_then(|chat| chat.write_request(prompt));
        request.map_err(|why| self.spec.error(why))
    }

    /// Asks for free text, which comes back without the model's thinking.
    pub async fn write<L: Line>(&self, prompt: &str, line: &L) -> Result<Written, L::Error> {
        let chat = self.adapter.chat().map_err(|why| line.refuse(why))?;
        let request = chat.write_request(prompt).map_err(|why| line.refuse(why))?;
        Ok(chat.written(&line.call(0, request).await?))
    }

    /// Its price, known or assumed, with its source. It is `None` if there is none and it may well be free.
    pub fn quote(&self) -> Option<&Quote> {
        self.server()?.billing.quote.as_ref()
    }

    /// Its price, unless that is only assumed.
    pub fn price(&self) -> Option<Price> {
        let quote = self.quote()?;
        (quote.source != PriceSource::Assumed).then_some(quote.price)
    }

    /// The most that a request can cost, at the known or the assumed price.
    pub fn worst_cost(&self, request: &Request) -> Option<f64> {
        self.server()?.billing.worst_cost(request, request.max_output_tokens)
    }

    /// Whether it is a program, a function, or a server on this machine.
    pub fn is_local(&self) -> bool {
        self.may_be_local && self.server().is_none_or(Server::is_local)
    }

    /// Whether this machine computes its answers. A local proxy to a vendor's model is local, but does not.
    pub fn runs_on_this_machine(&self) -> bool {
        self.is_local() && self.server().is_none_or(|server| !server.is_vendors_model)
    }

    /// Whether it is a program or a function, and not a server.
    pub fn is_program(&self) -> bool {
        self.server().is_none()
    }

    /// A name shared by the players that share one limit on calls in flight.
    pub fn lane(&self) -> String {
        let Spec { name, kind, model, .. } = &self.spec;
        match &self.transport {
            Transport::Server(server) => server.lane(),
            Transport::Program(_) => format!("{name}=exec:{}", model.as_deref().unwrap_or_default()),
            // Python runs one function at a time, so by default they queue, and none is timed while another computes.
            Transport::Function(_) if self.concurrency.is_none() => kind.clone(),
            Transport::Function(_) => format!("{name}={kind}"),
        }
    }

    /// How many of its calls may be in flight at once.
    pub fn concurrency(&self) -> usize {
        let usual = if self.is_local() || self.is_program() {
            1
        } else {
            REMOTE_CONCURRENCY
        };
        self.concurrency.unwrap_or(usual)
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
