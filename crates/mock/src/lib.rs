//! A loopback server that speaks every API that Shotclock calls, and rejects what the real one is known to reject.
//!
//! Its answers come from a hash of the request. They test plumbing, and say nothing of any model's skill or speed.

mod api;
mod schema;
mod server;
mod timer;

use std::collections::BTreeMap;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;
use std::{io, thread};

use axum::serve::ListenerExt;
use serde::Serialize;
use tokio::net::TcpSocket;
use tokio::sync::oneshot;

use crate::server::Server;

#[derive(Clone, Debug, Default)]
pub struct Config {
    /// 0 takes any free port.
    pub port: u16,
    /// How long after a request arrives its reply goes. Injected faults go at once.
    pub latency: Duration,
    /// The share of requests that get a 429, a 5xx or a dropped connection, in equal parts.
    pub faults: f64,
    /// Which requests those are, counting in order of arrival.
    pub seed: u64,
    /// The key that every request must carry.
    pub key: Option<String>,
    /// Repeat the key that was sent in every reply, as a careless server might.
    pub echo_key: bool,
    /// Replies to the first valid requests, in order. After them the mock answers by itself.
    pub canned: Vec<Canned>,
    /// The reply to every valid request after those.
    pub always: Option<Canned>,
    /// What a chat model writes when it is given no schema.
    pub text: Option<String>,
    /// Leave bodies and headers out of the log, for long benchmarks.
    pub lean_log: bool,
}

#[derive(Clone, Debug)]
pub enum Canned {
    Raw {
        status: u16,
        headers: Vec<(String, String)>,
        body: String,
    },
    /// A chat model writes this, in the envelope of whichever API was called.
    Text(String),
    /// The mock's own answer.
    Answer,
    /// A 200 of this many bytes.
    Huge(usize),
    /// A 200 that never ends, as fast as it is read.
    Endless,
    /// A 200 that never ends, a byte at a time.
    Trickle,
    /// No reply.
    Hang,
    /// The connection is dropped.
    Reset,
}

impl Canned {
    pub fn raw(status: u16, body: impl ToString) -> Self {
        Self::Raw { status, headers: Vec::new(), body: body.to_string() }
    }
}

/// A request, and how it was answered.
#[derive(Clone, Debug, Serialize)]
pub struct Received {
    /// With the query.
    pub path: String,
    /// By lower-case name.
    pub headers: BTreeMap<String, String>,
    pub body: String,
    pub outcome: Outcome,
    /// From the request's arrival to the start of its reply. Zero until then.
    pub service_time: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Answered,
    /// Turned down with this status, as the real API would.
    Rejected(u16),
    /// An injected fault with this status.
    Injected(u16),
    /// An injected dropped connection.
    Reset,
    Canned,
}

/// A running mock. It stops when dropped.
pub struct Mock {
    address: SocketAddr,
    server: Arc<Server>,
    running: Option<(oneshot::Sender<()>, thread::JoinHandle<()>)>,
}

impl Mock {
    /// Starts on a thread of its own.
    ///
    /// # Panics
    /// If it cannot listen.
    pub fn start(config: Config) -> Self {
        Self::try_start(config).expect("the mock could not listen on 127.0.0.1")
    }

    pub fn try_start(config: Config) -> io::Result<Self> {
        let socket = TcpSocket::new_v4()?;
        socket.set_reuseaddr(config.port != 0)?;
        socket.bind((Ipv4Addr::LOCALHOST, config.port).into())?;
        let address = socket.local_addr()?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let listener = {
            let _context = runtime.enter();
            socket.listen(4096)?.tap_io(|stream| drop(stream.set_nodelay(true)))
        };
        let server = Arc::new(Server::new(config));
        let router = Arc::clone(&server).router();
        runtime.spawn(async { axum::serve(listener, router).await });
        let (stop, stopped) = oneshot::channel();
        let thread = thread::spawn(move || runtime.block_on(stopped).unwrap_or_default());
        Ok(Self { address, server, running: Some((stop, thread)) })
    }

    /// `http://127.0.0.1:PORT`: the base URL for `jev`, `anthropic` and `gemini`. The others take it with `/v1`.
    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    /// A player such as `openai:gpt-6-luna`, with the `url=` that points it here.
    pub fn player(&self, player: &str) -> String {
        let kind = player.split(':').next().and_then(|head| head.rsplit('=').next()).unwrap_or_default();
        let base = if ["jev", "anthropic", "gemini", "azure"].contains(&kind) { "" } else { "/v1" };
        format!("{player},url={}{base}", self.url())
    }

    /// Every request so far, in order of arrival. `GET /log` gives the same as JSON.
    pub fn log(&self) -> Vec<Received> {
        self.server.log()
    }

    /// The most requests that have waited for a reply at once.
    pub fn peak_in_flight(&self) -> usize {
        self.server.peak_in_flight()
    }
}

impl Drop for Mock {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            drop(thread.join());
        }
    }
}
