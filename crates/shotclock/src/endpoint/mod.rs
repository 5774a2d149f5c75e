//! The HTTP server of `answer`.

mod chat;
mod guard;
mod log;
mod metrics;
mod refusal;
mod routes;

use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use shotclock_core::{Error, Result};
use shotclock_wording::{message, millis};

pub use self::guard::Guard;
pub use self::log::RequestLog;
pub use self::routes::Endpoint;
use crate::signals::halt_on_signals;
use crate::terminal::{self, say};

/// Once the last request has its answer, connections get this long to take their replies and close.
const LAST_REPLIES: Duration = Duration::from_secs(1);

/// Serves until a signal, and then finishes the requests in flight.
pub fn serve(endpoint: Endpoint, listener: TcpListener) -> Result<()> {
    let runtime = shotclock_calls::runtime(std::thread::available_parallelism().map_or(1, usize::from), || {})?;
    let endpoint = Arc::new(endpoint);
    let served = runtime.block_on(listen(&endpoint, listener));
    runtime.block_on(endpoint.decider.shut_down());
    endpoint.log.iter().for_each(RequestLog::finish);
    runtime.shutdown_timeout(LAST_REPLIES);
    served
}

async fn listen(endpoint: &Arc<Endpoint>, listener: TcpListener) -> Result<()> {
    let cannot = |why| Error::Failed(message!("server-cannot-listen", why));
    endpoint
        .decider
        .warm_up()
        .await?
        .iter()
        .for_each(|note| say(format_args!("warning: {note}")));
    let url = format!("http://{}\n", listener.local_addr().map_err(cannot)?);
    listener.set_nonblocking(true).map_err(cannot)?;
    let listener = tokio::net::TcpListener::from_std(listener).map_err(cannot)?;
    let listener = axum::serve::ListenerExt::tap_io(listener, |stream| drop(stream.set_nodelay(true)));
    let halt = halt_on_signals();
    terminal::print(&url, false)?;
    let within = endpoint
        .decider
        .deadline
        .map(|deadline| format!(" within {}", millis(deadline.as_secs_f64() * 1e3)));
    say(format_args!(
        "Answering with {}{}. Ctrl-C stops it.",
        endpoint.player,
        within.unwrap_or_default()
    ));

    let signalled = || {
        let halt = halt.clone();
        async move { drop(halt.or(std::future::pending::<()>()).await) }
    };
    let drained = async {
        signalled().await;
        endpoint.drain().await;
        tokio::time::sleep(LAST_REPLIES).await;
    };
    let server = axum::serve(listener, routes::routes(endpoint.clone())).with_graceful_shutdown(signalled());
    tokio::select! {
        served = server => served.map_err(cannot),
        () = drained => Ok(()),
        () = endpoint.decider.keep_warm() => Ok(()),
    }
}
