//! Starts threads for asynchronous work.

use shotclock_core::{Error, Result};
use shotclock_wording::message;
use tokio::runtime::{Builder, Runtime};

/// Starts this many threads. Each calls `on_start` first.
pub fn runtime(threads: usize, on_start: fn()) -> Result<Runtime> {
    raise_file_limit();
    let built = Builder::new_multi_thread()
        .worker_threads(threads)
        .on_thread_start(on_start)
        .enable_all()
        .build();
    built.map_err(|why| Error::Failed(message!("threads-cannot-start", count = threads.to_string(), why)))
}

/// Each call in flight holds a connection, and the usual limit is far under what the system allows.
fn raise_file_limit() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
        let wanted = maximum.unwrap_or(u64::MAX).min(10_240);
        let _ = setrlimit(
            Resource::Nofile,
            Rlimit {
                current: current.map(|current| current.max(wanted)),
                maximum,
            },
        );
    }
}
