//! A pool of engine processes, from which each game borrows one.

use std::sync::{Arc, Mutex};

use shotclock_core::{BotAnswer, Forfeit};

use super::process::Process;
use super::protocol::{END, Engine, START, SandboxError, Script};

/// This many processes are kept between games, so that their just-in-time compilers stay warm.
const MAX_IDLE: usize = 32;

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
    /// Checks that the engine is installed and can run a script.
    pub fn ready(self) -> Result<(), String> {
        let script = Script {
            host: "() => ({ start: () => '{\"answer\":0}' })",
            setup: "0".into(),
        };
        match Sandboxes::new(self).start(&Arc::new(script)) {
            Ok(_) => Ok(()),
            Err(SandboxError::Engine(why) | SandboxError::Bot(Forfeit { error: why, .. })) => Err(why),
        }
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

    /// Starts a game, and returns its session with the host's answer to `start`. It blocks, as a session's methods do.
    pub fn start(&self, script: &Arc<Script>) -> Result<(Session<'_>, BotAnswer), SandboxError> {
        let idle = self
            .idle
            .lock()
            .unwrap()
            .extract_if(.., |sandbox| Arc::ptr_eq(&sandbox.script, script))
            .next();
        let sandbox = match idle {
            Some(sandbox) => sandbox,
            None => {
                let process = Process::start(self.engine, script).map_err(SandboxError::Engine)?;
                Sandbox {
                    script: script.clone(),
                    process,
                }
            }
        };
        let mut session = Session { pool: self, sandbox };
        let answer = session.ask(START)?;
        Ok((session, answer))
    }
}

impl Session<'_> {
    /// Sends one question and waits for its answer. After any error, drop the session.
    pub fn ask(&mut self, question: &str) -> Result<BotAnswer, SandboxError> {
        BotAnswer::decode(self.sandbox.process.exchange(question)?).map_err(SandboxError::Bot)
    }

    /// Ends the game. The process is kept for the script's next game if it has not grown much.
    pub fn finish(mut self) {
        if self.ask(END).is_ok() && self.sandbox.process.is_reusable() {
            let mut idle = self.pool.idle.lock().unwrap();
            if idle.len() < MAX_IDLE {
                idle.push(self.sandbox);
            }
        }
    }
}
