//! A player that is reached by a call: a model behind an API, a program or a function.

use std::sync::Mutex;
use std::time::Duration;

use serde_json::Value;
use shotclock_core::{Ask, Failure};
use tokio::time::Instant;

use crate::chat::Chat;
use crate::endpoint::{self, Endpoint, base_url, is_loopback, is_own, is_private};
use crate::exec::{self, Pool};
use crate::fault::classify;
use crate::function::{Function, Threads};
use crate::http::Http;
use crate::prices::Service;
use crate::provider::{Provider, is_exec};
use crate::questions::Questions;
use crate::reply::one_line;
use crate::stopwatch::Stopwatch;
use crate::tuning::{BODY_OPTIONS, CHAT_OPTIONS, Tuning};
use crate::vetting::{require_no_key, storable};
use crate::wire::{Api, Envelope, Limits, Lines, QuestionApi};
use crate::{
    Attempt, Decision, Delivery, Fault, Keys, Line, Price, PriceSource, Prices, Quote, Receipt, Request, Response,
    SetupError, Spec, Written,
};

const PACING_OPTIONS: &[&str] = &["timeout", "concurrency"];
const PRICE_OPTIONS: &[&str] = &["price_in", "price_out"];
const LIMIT_OPTIONS: &[&str] = &["max_questions", "max_options", "max_bytes"];

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);
const REMOTE_CONCURRENCY: usize = 8;
/// Room for the tokens that a provider adds to a request: its chat template, and its own words about the schema.
const HIDDEN_TOKENS: usize = 1024;
/// The most that a picture of up to eight 512 px tiles can count for. The dearest known counter, gpt-4o-mini, takes
/// 2,833 tokens and 5,667 a tile.
const IMAGE_TOKENS: usize = 50_000;
/// With the hidden tokens, this stays below every long-context price, of which the lowest starts at 100,000 tokens.
const MAX_CHAT_BYTES: usize = 96_000;

pub struct Model {
    spec: Spec,
    adapter: Adapter,
    transport: Transport,
    quote: Option<Quote>,
    runs_on_this_machine: bool,
    lane: String,
    concurrency: usize,
    timeout: Duration,
    /// The latency of its last call that Shotclock could time from start to end.
    last_latency: Mutex<Duration>,
}

enum Adapter {
    Chat(Chat),
    Questions(Questions),
}

enum Transport {
    Http(Http),
    Exec(Pool),
    Function(Threads),
}

impl Model {
    /// Checks the player's options. It needs no key, calls nothing and starts nothing.
    pub fn new(spec: &Spec, keys: &Keys, prices: &Prices) -> Result<Self, SetupError> {
        let (timeout, concurrency) = pacing(spec, keys)?;
        if spec.text("observe").is_some() && (is_exec(spec) || matches!(Provider::of(spec)?.api, Api::Questions(_))) {
            return Err(spec.error("it reads only the state and cannot see; remove `observe`, or use a chat model"));
        }
        if !is_exec(spec) {
            return Self::served(spec, keys, prices, timeout, concurrency);
        }
        spec.allow_only(&[PACING_OPTIONS, exec::OPTIONS].concat())?;
        let concurrency = concurrency.unwrap_or(1);
        let lane = format!("{}=exec:{}", spec.name, spec.model.as_deref().unwrap_or_default());
        Ok(Self::by_lines(
            spec,
            Transport::Exec(Pool::new(spec, keys, concurrency, timeout)?),
            lane,
            concurrency,
            timeout,
        ))
    }

    /// A player that is a function of the program that hosts Shotclock. Without one, it is never [ready](Self::ready).
    pub fn of_function(spec: &Spec, keys: &Keys, function: Option<Function>) -> Result<Self, SetupError> {
        let (timeout, concurrency) = pacing(spec, keys)?;
        spec.allow_only(PACING_OPTIONS)?;
        // Python runs one function at a time, so by default they queue, and none is timed while another computes.
        let lane = concurrency.map_or_else(|| spec.kind.clone(), |_| format!("{}={}", spec.name, spec.kind));
        let transport = Transport::Function(Threads::new(function, keys));
        Ok(Self::by_lines(spec, transport, lane, concurrency.unwrap_or(1), timeout))
    }

    fn by_lines(spec: &Spec, transport: Transport, lane: String, concurrency: usize, timeout: Duration) -> Self {
        let adapter = Adapter::Questions(Questions { api: &Lines, tuning: Tuning::default(), limits: Lines.limits() });
        Self {
            spec: spec.clone(),
            adapter,
            transport,
            quote: None,
            runs_on_this_machine: true,
            lane,
            concurrency,
            timeout,
            last_latency: Mutex::default(),
        }
    }

    fn served(
        spec: &Spec,
        keys: &Keys,
        prices: &Prices,
        timeout: Duration,
        concurrency: Option<usize>,
    ) -> Result<Self, SetupError> {
        let provider = Provider::of(spec)?;
        let own_options = match provider.api {
            Api::Chat(api) => &[CHAT_OPTIONS, api.options()].concat(),
            Api::Questions(_) => LIMIT_OPTIONS,
        };
        spec.allow_only(&[endpoint::OPTIONS, own_options, PACING_OPTIONS, PRICE_OPTIONS, BODY_OPTIONS].concat())?;
        let model = model_id(spec, provider)?;
        let url = base_url(spec, provider)?;
        let (tuning, is_local) = (Tuning::new(spec, model, is_own(provider, &url))?, is_loopback(&url));
        let is_public = !is_local && !is_private(&url);
        let service = Service { biller: provider.biller(), model, surcharge: tuning.surcharge(), is_public };
        let adapter = match provider.api {
            Api::Chat(api) => match api.objection(spec, &tuning) {
                Some(objection) => return Err(spec.error(objection)),
                None => Adapter::Chat(Chat { api, tuning, is_local }),
            },
            Api::Questions(api) => Adapter::Questions(Questions { api, tuning, limits: limits(spec, api.limits())? }),
        };
        let http = Http::new(Endpoint::new(spec, provider, model, keys)?).map_err(|why| spec.error(why))?;
        // One local server has several names, and one queue.
        let lane = match url.port_or_known_default() {
            Some(port) if is_local => format!("{}://localhost:{port}", url.scheme()),
            _ => url.origin().ascii_serialization(),
        };
        Ok(Self {
            spec: spec.clone(),
            adapter,
            transport: Transport::Http(http),
            quote: prices.quote(spec, &service)?,
            runs_on_this_machine: is_local && !prices.is_hosted(service.biller, model),
            timeout,
            last_latency: Mutex::default(),
            lane,
            concurrency: concurrency.unwrap_or(if is_local { 1 } else { REMOTE_CONCURRENCY }),
        })
    }

    /// Whether a call could be made now: the key is set, or the program is there.
    pub fn ready(&self) -> Result<(), SetupError> {
        match &self.transport {
            Transport::Http(http) => http.endpoint.lack.clone().map_or(Ok(()), Err),
            Transport::Exec(pool) => pool.ready().map_err(|why| self.spec.error(why)),
            Transport::Function(threads) => threads.ready().map_err(|why| self.spec.error(why)),
        }
    }

    /// The requests of the first try at an ask. It is an error if the ask cannot be made to fit.
    pub fn requests(&self, ask: &Ask) -> Result<Vec<Request>, SetupError> {
        match &self.adapter {
            Adapter::Chat(chat) if chat.tuning.looks && ask.picture.is_none() => {
                Err(self.spec.error("this game is not played from a picture; remove `observe=image`, or play dash"))
            }
            Adapter::Chat(chat) => Ok(vec![self.bounded(chat.first_request(ask))?]),
            Adapter::Questions(questions) => {
                let parts = questions.split(ask).map_err(|why| self.spec.error(why))?;
                Ok(parts.into_iter().map(|part| part.request).collect())
            }
        }
    }

    /// One attempt, bounded in time and size. It never retries and never follows a redirect.
    pub async fn send(&self, request: &Request) -> Response {
        self.attempt(request, self.timeout).await.response
    }

    /// Does what [`send`](Self::send) does, with a timeout of the caller's, and says more of how it went.
    pub async fn attempt(&self, request: &Request, timeout: Duration) -> Attempt {
        let started = Instant::now();
        let stopwatch = Stopwatch::start();
        let mut attempt = match &self.transport {
            Transport::Http(http) => http.send(request, timeout, &stopwatch).await,
            Transport::Exec(pool) => pool.send(request, timeout, &stopwatch).await,
            Transport::Function(threads) => threads.send(request, timeout, &stopwatch).await,
        };
        let latency = &mut attempt.response.latency;
        let mut last_latency = self.last_latency.lock().unwrap();
        if stopwatch.paused().is_some() {
            // The reply came at some unknown time in the pause. Leaving the pause out altogether would flatter the model.
            let whole_wait = Duration::from_micros(started.elapsed().as_micros() as u64);
            *latency = last_latency.min(whole_wait).max(*latency);
        } else if matches!(attempt.response.delivery, Delivery::Line | Delivery::Http(200..300)) {
            *last_latency = *latency;
        }
        attempt
    }

    /// How long it may take over a call.
    pub fn timeout(&self) -> Duration {
        self.timeout
    }

    /// Whose fault a response is, and what it cost.
    pub fn receipt(&self, _request: &Request, response: &Response) -> Receipt {
        let Transport::Http(http) = &self.transport else {
            let mend = "check the command, and a script's #! line";
            let fault = || Fault::Fatal(format!("{}; {mend}", one_line(&response.body)));
            return Receipt { fault: (response.delivery == Delivery::Unreachable).then(fault), ..Receipt::default() };
        };
        let envelope: &dyn Envelope = match &self.adapter {
            Adapter::Chat(chat) => chat.api,
            Adapter::Questions(questions) => questions.api,
        };
        let reply: Value = serde_json::from_str(&response.body).unwrap_or_default();
        let tokens = envelope.tokens(&reply);
        let was_rejected = matches!(response.delivery, Delivery::Unreachable | Delivery::Http(300..));
        let reported = reply["usage"]["cost"].as_f64().filter(|cost| *cost >= 0.0);
        let billed = |price: Price| tokens.as_ref().map(|tokens| price.bill(tokens)).or(was_rejected.then_some(0.0));
        Receipt {
            fault: classify(&http.endpoint, response, &reply, envelope.is_whole(&reply)),
            model: envelope.model(&reply).map(one_line),
            cost_usd: reported.or_else(|| self.price().and_then(billed)),
            assumed_usd: self.assumed_price().and_then(billed),
            usage: tokens.map(|tokens| tokens.usage),
            host: None,
            server_time: None,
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
    pub fn write_request(&self, prompt: &str) -> Result<Request, SetupError> {
        self.bounded(self.writer()?.write_request(prompt))
    }

    /// Asks for free text, which comes back without any think block.
    pub async fn write<L: Line>(&self, prompt: &str, line: &L) -> Result<Written, L::Error> {
        match self.writer().and_then(|chat| Ok((chat, self.write_request(prompt)?))) {
            Ok((chat, request)) => Ok(chat.written(&line.call(0, request).await?)),
            Err(why) => Ok(Written { text: Err(Failure::Empty), note: Some(why.0), latency: Duration::ZERO }),
        }
    }

    /// Its price, known or assumed, with where that came from. `None` if it has none and may well be free.
    pub fn quote(&self) -> Option<&Quote> {
        self.quote.as_ref()
    }

    /// Its price, if that is known.
    pub fn price(&self) -> Option<Price> {
        self.quote().filter(|quote| quote.source != PriceSource::Assumed).map(|quote| quote.price)
    }

    /// What the cap counts in place of its price, if it is paid for and the price is not known.
    pub fn assumed_price(&self) -> Option<Price> {
        self.quote().filter(|quote| quote.source == PriceSource::Assumed).map(|quote| quote.price)
    }

    /// The most that a request can cost, at the known or the assumed price. No token is shorter than a byte.
    pub fn worst_cost(&self, request: &Request) -> Option<f64> {
        let image_tokens = if request.image_bytes > 0 { IMAGE_TOKENS } else { 0 };
        let input_tokens = u32::try_from(request.text_bytes() + image_tokens + HIDDEN_TOKENS).unwrap_or(u32::MAX);
        Some(self.quote()?.price.dearest().cost(input_tokens, request.max_output_tokens))
    }

    /// Whether it is a program, or a server on this machine.
    pub fn is_local(&self) -> bool {
        match &self.transport {
            Transport::Http(http) => is_loopback(&http.endpoint.url),
            Transport::Exec(_) | Transport::Function(_) => true,
        }
    }

    /// Whether this machine does its thinking. A local proxy to a vendor's model is local, and does not.
    pub fn runs_on_this_machine(&self) -> bool {
        self.runs_on_this_machine
    }

    /// Whether it is a program or a function, and not a server.
    pub fn is_program(&self) -> bool {
        !matches!(self.transport, Transport::Http(_))
    }

    /// Players with the same lane share one limit on calls in flight.
    pub fn lane(&self) -> &str {
        &self.lane
    }

    pub fn concurrency(&self) -> usize {
        self.concurrency
    }

    /// Ends the player's programs, giving each a moment to finish by itself.
    pub async fn shut_down(&self) {
        if let Transport::Exec(pool) = &self.transport {
            pool.shut_down().await;
        }
    }

    fn writer(&self) -> Result<&Chat, SetupError> {
        match &self.adapter {
            Adapter::Chat(chat) => Ok(chat),
            Adapter::Questions(_) => Err(self.spec.error("it answers questions and writes no text; use a chat model")),
        }
    }

    fn bounded(&self, request: Request) -> Result<Request, SetupError> {
        match request.body.len() {
            ..=MAX_CHAT_BYTES => Ok(request),
            size => Err(self.spec.error(format!("the request takes {size} bytes; the limit is {MAX_CHAT_BYTES}"))),
        }
    }
}

/// Vets a player, and reads its timeout and any concurrency.
fn pacing(spec: &Spec, keys: &Keys) -> Result<(Duration, Option<usize>), SetupError> {
    require_no_key(spec, keys)?;
    storable(spec)?;
    let timeout = spec.duration("timeout")?.unwrap_or(DEFAULT_TIMEOUT);
    if timeout.is_zero() {
        return Err(spec.error("`timeout` must be more than 0"));
    }
    let concurrency = spec.value("concurrency", "a whole number from 1 to 4096", |n| (1..=4096).contains(n))?;
    Ok((timeout, concurrency))
}

fn model_id<'a>(spec: &'a Spec, provider: &Provider) -> Result<&'a str, SetupError> {
    let model = spec.model.as_deref().ok_or_else(|| spec.error(format!("name a model: `{}:MODEL`", provider.kind)))?;
    if !provider.path.contains("{model}") {
        return Ok(model);
    }
    let model = model.strip_prefix("models/").unwrap_or(model);
    let fits_a_path = model.chars().all(|c| c.is_ascii_alphanumeric() || "-._@".contains(c));
    fits_a_path.then_some(model).ok_or_else(|| spec.error("this model's id may hold only letters, digits and -._@"))
}

fn limits(spec: &Spec, usual: Limits) -> Result<Limits, SetupError> {
    let limit = |key, usual| Ok(spec.value(key, "a whole number from 1 up", |&n: &usize| n > 0)?.unwrap_or(usual));
    Ok(Limits {
        max_questions: limit("max_questions", usual.max_questions)?,
        max_options: limit("max_options", usual.max_options)?,
        max_bytes: limit("max_bytes", usual.max_bytes)?,
        ..usual
    })
}
