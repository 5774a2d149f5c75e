//! A pool of engine processes, from which each game borrows one.

use std::sync::{Arc, Mutex};

use serde_json::{Value, json};
use shotclock_core::{BotMoves, Failure, Forfeit};
use shotclock_process::{Breach, Ended, Sandbox};
use shotclock_wording::{Message, message};

use super::engine::{Engine, Script};

/// Processes are kept between games, so that their just-in-time compilers stay warm.
const MAX_IDLE: usize = 32;
/// A batch of moves ends after this long, so a batch is little longer than its slowest move.
const BATCH_MS: u32 = 40;

/// The processes of one engine.
pub struct Sandboxes {
    pub engine: Engine,
    /// Each has the one script that it may run.
    idle: Mutex<Vec<(Arc<Script>, Sandbox)>>,
}

/// Why a sandbox gave no answer.
pub enum SandboxError {
    /// The bot broke a rule or a limit.
    Bot(Forfeit),
    /// The engine failed for a reason that is not the bot's, so it never counts against the bot.
    Engine(Message),
}

impl Sandboxes {
    pub fn new(engine: Engine) -> Self {
        let idle = Mutex::default();
        Self { engine, idle }
    }

    /// Has a host play what it is dealt, and blocks until its last line, or until `on_line` returns false. The first
    /// line says how the bot loaded.
    ///
    /// Batches of moves are fastest, but the one in hand is lost if the process is killed. QuickJS cannot use them,
    /// since it counts steps from one line to the next.
    pub fn play(
        &self,
        script: &Arc<Script>,
        deal: &Value,
        in_batches: bool,
        mut on_line: impl FnMut(BotMoves) -> bool,
    ) -> Result<(), SandboxError> {
        let is_its_own = |(own, _): &mut (Arc<Script>, Sandbox)| Arc::ptr_eq(own, script);
        let idle = self.idle.lock().unwrap().extract_if(.., is_its_own).next();
        let start = || {
            self.engine
                .start(script.host, &script.setup)
                .map_err(SandboxError::Engine)
        };
        let mut sandbox = idle.map_or_else(start, |(_, sandbox)| Ok(sandbox))?;
        let slice_ms = if in_batches { BATCH_MS } else { 0 };
        sandbox.send(&json!({"slice_ms": slice_ms, "deal": deal}).to_string());

        let mut is_over = false;
        while !is_over {
            let moves = BotMoves::decode(sandbox.receive().map_err(|ended| self.blame(ended))?);
            is_over = moves.is_last;
            if !on_line(moves) {
                return Ok(());
            }
        }
        let is_cleared = sandbox.receive().is_ok_and(|line| line.trim_end() == "{}");
        let mut idle = self.idle.lock().unwrap();
        if is_cleared && sandbox.is_reusable() && idle.len() < MAX_IDLE {
            idle.push((script.clone(), sandbox));
        }
        Ok(())
    }

    fn blame(&self, ended: Ended) -> SandboxError {
        let limits = self.engine.limits();
        let (failure, why) = match ended {
            Ended::Killed(Breach::Memory) => (Failure::MemoryLimit, message!("bot-memory", size = limits.megabytes)),
            Ended::Killed(Breach::Time) => (Failure::TimeLimit, message!("bot-time", time = limits.time.as_secs())),
            Ended::Crashed(words) if words.contains("Fatal JavaScript") => {
                (Failure::MemoryLimit, message!("bot-crashed", words))
            }
            Ended::Crashed(words) => (Failure::Threw, message!("bot-crashed", words)),
            Ended::FromOutside(words) => return SandboxError::Engine(message!("engine-ended", words)),
        };
        SandboxError::Bot(Forfeit::new(failure, why))
    }
}
