//! Kills an engine that takes too much memory, or too long over one question.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use shotclock_core::Failure;
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use super::Lapse;

/// Resident memory, since typed arrays escape an engine's own cap.
const MAX_MEGABYTES: u64 = 512;
const LEAN_MEGABYTES: u64 = 192;
const INTERVAL: Duration = Duration::from_millis(25);
/// Time is processor time, so that a busy machine costs a bot nothing. This is for an engine that uses none.
const MAX_INTERVALS: u32 = 4800;

pub(super) struct Watchdog {
    shared: Arc<Shared>,
    _alive: mpsc::Sender<()>,
}

#[derive(Default)]
struct Shared {
    /// Odd while a question is out.
    turn: AtomicU64,
    megabytes: AtomicU64,
    verdict: OnceLock<Lapse>,
}

impl Watchdog {
    pub fn start(id: u32, time_limit: Duration) -> Result<Self, String> {
        let (id, mut system, shared) = (Pid::from_u32(id), System::new(), Arc::<Shared>::default());
        measure(&mut system, id).ok_or("its memory and time cannot be measured on this system")?;
        let ((alive, dropped), watched) = (mpsc::channel(), shared.clone());
        let watch = move || {
            let (mut turn, mut began, mut intervals) = (0, Duration::ZERO, 0);
            while dropped.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                let now = watched.turn.load(Relaxed);
                if now == turn && now % 2 == 0 {
                    continue;
                }
                let Some((megabytes, used)) = measure(&mut system, id) else { return };
                watched.megabytes.store(megabytes, Relaxed);
                (turn, began, intervals) = if now == turn { (turn, began, intervals + 1) } else { (now, used, 0) };
                let verdict = if megabytes > MAX_MEGABYTES {
                    Lapse::new(Failure::MemoryLimit, format!("it took over {MAX_MEGABYTES} MB"))
                } else if used.saturating_sub(began) > time_limit || intervals > MAX_INTERVALS {
                    Lapse::new(Failure::TimeLimit, format!("one move took over {} s", time_limit.as_secs()))
                } else {
                    continue;
                };
                watched.verdict.get_or_init(|| verdict);
                system.process(id).map(sysinfo::Process::kill);
                return;
            }
        };
        thread::Builder::new().spawn(watch).map_err(|why| why.to_string())?;
        Ok(Self { shared, _alive: alive })
    }

    /// Call it before a question goes out, and after its reply is in.
    pub fn turn(&self) {
        self.shared.turn.fetch_add(1, Relaxed);
    }

    /// Why the process was killed.
    pub fn verdict(&self) -> Option<Lapse> {
        self.shared.verdict.get().cloned()
    }

    pub fn is_lean(&self) -> bool {
        self.shared.megabytes.load(Relaxed) <= LEAN_MEGABYTES
    }
}

/// A process's resident megabytes, and the processor time that it has used.
fn measure(system: &mut System, id: Pid) -> Option<(u64, Duration)> {
    let wanted = ProcessRefreshKind::nothing().without_tasks().with_memory().with_cpu();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), true, wanted);
    system.process(id).map(|process| (process.memory() >> 20, Duration::from_millis(process.accumulated_cpu_time())))
}
