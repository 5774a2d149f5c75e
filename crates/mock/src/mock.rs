//! Starts and stops a mock.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::{io, thread};

use axum::serve::ListenerExt;
use tokio::net::TcpSocket;
use tokio::sync::oneshot;

use crate::config::Config;
use crate::log::Received;
use crate::server::Server;

/// The kinds of player whose base URL has no `/v1`.
const KINDS_WITHOUT_VERSION: [&str; 4] = ["jev", "anthropic", "gemini", "azure"];

/// A running mock, which stops when it is dropped.
pub struct Mock {
    address: SocketAddr,
    server: Arc<Server>,
    /// Dropping the sender ends the thread.
    running: Option<(oneshot::Sender<()>, thread::JoinHandle<()>)>,
}

impl Mock {
    /// Starts a mock on a thread of its own.
    ///
    /// # Panics
    /// It panics if it cannot listen.
    pub fn start(config: Config) -> Self {
        Self::try_start(config).expect("the mock could not listen on 127.0.0.1")
    }

    fn try_start(config: Config) -> io::Result<Self> {
        let socket = TcpSocket::new_v4()?;
        socket.set_reuseaddr(config.port != 0)?;
        socket.bind((Ipv4Addr::LOCALHOST, config.port).into())?;
        let address = socket.local_addr()?;
        // One thread checks the requests, so that they are logged in the order of their arrival.
        let runtime = tokio::runtime::Builder::new_current_thread()
            .max_blocking_threads(1)
            .on_thread_start(lower_priority)
            .enable_all()
            .build()?;
        let listener = {
            let _context = runtime.enter();
            socket.listen(4096)?.tap_io(|stream| drop(stream.set_nodelay(true)))
        };
        let server = Arc::new(Server::new(config));
        let router = Arc::clone(&server).router();
        runtime.spawn(async { axum::serve(listener, router).await });
        let (stop, stopped) = oneshot::channel();
        let thread = thread::spawn(move || runtime.block_on(stopped).unwrap_or_default());
        Ok(Self {
            address,
            server,
            running: Some((stop, thread)),
        })
    }

    /// Returns `http://127.0.0.1:PORT`, the base URL for `jev`, `anthropic` and `gemini`. The others add `/v1` to it.
    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    /// Adds the `url=` of this mock to a player such as `openai:gpt-6-luna`.
    pub fn player(&self, player: &str) -> String {
        let head = player.split(':').next().unwrap_or_default();
        let kind = head.rsplit('=').next().unwrap_or_default();
        let version = if KINDS_WITHOUT_VERSION.contains(&kind) {
            ""
        } else {
            "/v1"
        };
        format!("{player},url={}{version}", self.url())
    }

    /// Returns every request so far, in order of arrival. `GET /log` gives the same as JSON.
    pub fn log(&self) -> Vec<Received> {
        self.server.records().log.clone()
    }

    /// Returns the most requests that have waited for a reply at once.
    pub fn peak_in_flight(&self) -> usize {
        self.server.records().peak_in_flight
    }
}

/// Lets the thread that sends replies go first. Only Linux keeps a priority for each thread.
fn lower_priority() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(5);
}

impl Drop for Mock {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            drop(thread.join());
        }
    }
}
