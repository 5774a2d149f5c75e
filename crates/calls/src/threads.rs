//! Starts threads for asynchronous work.

use shotclock_core::{Error, Result};
use shotclock_wording::message;
use tokio::runtime::{Builder, Runtime};

/// Starts this many threads. Each calls `on_start` first.
pub fn runtime(threads: usize, on_start: fn()) -> Result<Runtime> {
    let built = Builder::new_multi_thread()
        .worker_threads(threads)
        .on_thread_start(on_start)
        .enable_all()
        .build();
    built.map_err(|why| Error::Failed(message!("threads-cannot-start", count = threads.to_string(), why)))
}
