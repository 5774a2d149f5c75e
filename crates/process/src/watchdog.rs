//! Kills a sandbox that takes too much memory, or too long over one line.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use shotclock_wording::{Message, message};
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

const MAX_REUSABLE_MEGABYTES: u64 = 192;
const INTERVAL: Duration = Duration::from_millis(25);
/// The time limit counts processor time, so that a busy machine costs a bot nothing. This limit on real time is for an
/// engine that hangs without using any.
const MAX_INTERVALS: u32 = 4800;

/// What a sandbox may use for one line.
#[derive(Clone, Copy)]
pub struct Limits {
    /// Processor time.
    pub time: Duration,
    /// Resident memory, since typed arrays escape an engine's own limit.
    pub megabytes: u64,
    pub line_bytes: u64,
}

/// The limit for which a sandbox was killed.
#[derive(Clone, Copy)]
pub enum Breach {
    Time,
    Memory,
}

/// Its thread stops when it is dropped.
#[derive(Default)]
pub(crate) struct Watchdog(Arc<Shared>);

#[derive(Default)]
struct Shared {
    /// Counts the starts and ends of waits, so it is odd while a line is awaited.
    messages: AtomicU64,
    megabytes: AtomicU64,
    breach: OnceLock<Breach>,
}

impl Watchdog {
    pub fn watch(&self, id: u32, limits: Limits) -> Result<(), Message> {
        let id = Pid::from_u32(id);
        let mut system = System::new();
        measure(&mut system, id).ok_or_else(|| message!("sandbox-unmeasurable"))?;
        let shared = Arc::downgrade(&self.0);
        let watch = move || {
            let mut last_messages = 0;
            let mut time_at_start = Duration::ZERO;
            let mut intervals = 0;
            loop {
                thread::sleep(INTERVAL);
                let Some(shared) = shared.upgrade() else { return };
                let messages = shared.messages.load(Relaxed);
                if messages == last_messages && messages % 2 == 0 {
                    continue;
                }
                let Some(process) = measure(&mut system, id) else {
                    return;
                };
                let megabytes = process.memory() >> 20;
                let time = Duration::from_millis(process.accumulated_cpu_time());
                shared.megabytes.store(megabytes, Relaxed);
                if messages == last_messages {
                    intervals += 1;
                } else {
                    last_messages = messages;
                    time_at_start = time;
                    intervals = 0;
                }
                let breach = if megabytes > limits.megabytes {
                    Breach::Memory
                } else if time.saturating_sub(time_at_start) > limits.time || intervals > MAX_INTERVALS {
                    Breach::Time
                } else {
                    continue;
                };
                shared.breach.get_or_init(|| breach);
                process.kill();
                return;
            }
        };
        let thread = thread::Builder::new().spawn(watch);
        thread.map(drop).map_err(|why| Message::verbatim(why.to_string()))
    }

    /// Call this before waiting for a line, and again once it is in.
    pub fn toggle_waiting(&self) {
        self.0.messages.fetch_add(1, Relaxed);
    }

    pub fn breach(&self) -> Option<Breach> {
        self.0.breach.get().copied()
    }

    pub fn is_reusable(&self) -> bool {
        self.0.megabytes.load(Relaxed) <= MAX_REUSABLE_MEGABYTES
    }
}

fn measure(system: &mut System, id: Pid) -> Option<&sysinfo::Process> {
    let wanted = ProcessRefreshKind::nothing().without_tasks().with_memory().with_cpu();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), true, wanted);
    system.process(id)
}
