//! Kills an engine that takes too much memory, or too long over one line.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use shotclock_core::{Failure, Forfeit};
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

const MAX_REUSABLE_MEGABYTES: u64 = 192;
const INTERVAL: Duration = Duration::from_millis(25);
/// The time limit counts processor time, so that a busy machine costs a bot nothing. This limit on real time is for an
/// engine that hangs without using any.
const MAX_INTERVALS: u32 = 4800;

/// What an engine may use for one line.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    /// This counts processor time.
    pub time: Duration,
    /// This counts resident memory, since typed arrays escape an engine's own limit.
    pub megabytes: u64,
    pub line_bytes: u64,
}

pub(super) struct Watchdog {
    shared: Arc<Shared>,
    _alive: mpsc::Sender<()>,
}

#[derive(Default)]
struct Shared {
    /// Counts the starts and ends of waits, so it is odd while a line is awaited.
    messages: AtomicU64,
    megabytes: AtomicU64,
    forfeit: OnceLock<Forfeit>,
}

struct Usage {
    resident_megabytes: u64,
    processor_time: Duration,
}

impl Watchdog {
    pub fn start(id: u32, limits: Limits) -> Result<Self, String> {
        let id = Pid::from_u32(id);
        let mut system = System::new();
        measure(&mut system, id).ok_or("its memory and time cannot be measured on this system")?;
        let shared = Arc::<Shared>::default();
        let watched = shared.clone();
        let (alive, dropped) = mpsc::channel();
        let watch = move || {
            let mut last_messages = 0;
            let mut time_at_start = Duration::ZERO;
            let mut intervals = 0;
            while dropped.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                let messages = watched.messages.load(Relaxed);
                if messages == last_messages && messages % 2 == 0 {
                    continue;
                }
                let Some(usage) = measure(&mut system, id) else { return };
                watched.megabytes.store(usage.resident_megabytes, Relaxed);
                if messages == last_messages {
                    intervals += 1;
                } else {
                    last_messages = messages;
                    time_at_start = usage.processor_time;
                    intervals = 0;
                }
                let time_used = usage.processor_time.saturating_sub(time_at_start);
                let forfeit = if usage.resident_megabytes > limits.megabytes {
                    Forfeit::new(Failure::MemoryLimit, format!("it took over {} MB", limits.megabytes))
                } else if time_used > limits.time || intervals > MAX_INTERVALS {
                    Forfeit::new(
                        Failure::TimeLimit,
                        format!("one move took over {} s", limits.time.as_secs()),
                    )
                } else {
                    continue;
                };
                watched.forfeit.get_or_init(|| forfeit);
                system.process(id).map(sysinfo::Process::kill);
                return;
            }
        };
        thread::Builder::new().spawn(watch).map_err(|why| why.to_string())?;
        Ok(Self { shared, _alive: alive })
    }

    /// Call this before waiting for a line, and again once it is in.
    pub fn toggle_waiting(&self) {
        self.shared.messages.fetch_add(1, Relaxed);
    }

    /// Returns why the process was killed, if it was.
    pub fn forfeit(&self) -> Option<Forfeit> {
        self.shared.forfeit.get().cloned()
    }

    pub fn is_reusable(&self) -> bool {
        self.shared.megabytes.load(Relaxed) <= MAX_REUSABLE_MEGABYTES
    }
}

fn measure(system: &mut System, id: Pid) -> Option<Usage> {
    let wanted = ProcessRefreshKind::nothing().without_tasks().with_memory().with_cpu();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), true, wanted);
    let process = system.process(id)?;
    Some(Usage {
        resident_megabytes: process.memory() >> 20,
        processor_time: Duration::from_millis(process.accumulated_cpu_time()),
    })
}
