//! A pool of engine processes, from which each game borrows one.

use std::sync::{Arc, Mutex, OnceLock};

use serde_json::{Value, json};
use shotclock_core::BotMoves;

use super::process::Process;
use super::protocol::{Engine, SandboxError, Script};

/// This many processes are kept between games, so that their just-in-time compilers stay warm.
const MAX_IDLE: usize = 32;
/// A batch of moves ends after this long, so a batch is little longer than its slowest move.
const BATCH_MS: u32 = 40;

/// How often a host reports its moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// It reports many moves at once, which is fastest. If it is killed, its last moves are lost.
    Batches,
    /// It reports each move. QuickJS needs this, since it counts steps from one line to the next.
    Moves,
}

/// The processes of one engine.
pub struct Sandboxes {
    engine: Engine,
    idle: Mutex<Vec<Sandbox>>,
}

/// A process and the one script that it may run.
struct Sandbox {
    script: Arc<Script>,
    process: Process,
}

/// A script's process, for the length of one game.
pub struct Session<'a> {
    pool: &'a Sandboxes,
    sandbox: Sandbox,
}

impl Engine {
    /// Returns Deno if a working one is on the PATH, and otherwise QuickJS.
    pub fn fastest() -> Self {
        Self::Deno.ready().map_or(Self::QuickJs, |()| Self::Deno)
    }

    /// Checks that the engine is installed and can run a script.
    pub fn ready(self) -> Result<(), String> {
        static HAS_STARTED: [OnceLock<()>; 2] = [OnceLock::new(), OnceLock::new()];
        if HAS_STARTED[self as usize].get().is_none() {
            let script = Script {
                host: "() => {}",
                setup: "0".into(),
            };
            Process::start(self, &script)?;
            HAS_STARTED[self as usize].get_or_init(|| ());
        }
        Ok(())
    }
}

impl Sandboxes {
    /// Makes an empty pool.
    pub fn new(engine: Engine) -> Self {
        Self {
            engine,
            idle: Mutex::default(),
        }
    }

    /// Has a host start to play what it is dealt. It blocks, as a session's methods do.
    pub fn start(&self, script: &Arc<Script>, deal: &Value, pace: Pace) -> Result<Session<'_>, SandboxError> {
        let idle = self
            .idle
            .lock()
            .unwrap()
            .extract_if(.., |sandbox| Arc::ptr_eq(&sandbox.script, script))
            .next();
        let mut sandbox = match idle {
            Some(sandbox) => sandbox,
            None => {
                let process = Process::start(self.engine, script).map_err(SandboxError::Engine)?;
                Sandbox {
                    script: script.clone(),
                    process,
                }
            }
        };
        let slice_ms = if pace == Pace::Batches { BATCH_MS } else { 0 };
        sandbox
            .process
            .send(&json!({"slice_ms": slice_ms, "deal": deal}).to_string());
        Ok(Session { pool: self, sandbox })
    }
}

impl Session<'_> {
    /// Waits for the host's next line. The first says how the bot loaded. After an error, drop the session.
    pub fn receive(&mut self) -> Result<BotMoves, SandboxError> {
        self.sandbox.process.receive().map(BotMoves::decode)
    }

    /// Call this after the game's last line. The process is kept for the script's next game if it has not grown much.
    pub fn finish(mut self) {
        let is_cleared = self.sandbox.process.receive().is_ok_and(|line| line.trim_end() == "{}");
        if is_cleared && self.sandbox.process.is_reusable() {
            let mut idle = self.pool.idle.lock().unwrap();
            if idle.len() < MAX_IDLE {
                idle.push(self.sandbox);
            }
        }
    }
}
