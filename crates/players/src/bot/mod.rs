//! Runs untrusted JavaScript. Each script gets processes of its own, so that none can hang, starve or crash another.
//!
//! A game supplies a host script, whose value is a function `(setup, now) => ({start, ask, settle, fail})`. An engine
//! reads that script and its setup, a line each, and then answers each line with one line: [`START`], the game's
//! questions, and [`END`], after which nothing of the game may be left.

mod deno;
mod process;
mod quickjs;
mod watchdog;

use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use shotclock_core::{Failure, unknown};

use self::process::Process;
pub use self::quickjs::{COMMAND, launch_with, serve};

const START: &str = "start";
const END: &str = "end";

/// Processes kept between games, so that a JIT stays warm.
const MAX_IDLE: usize = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Engine {
    /// Embedded, and limited by a count of steps.
    #[default]
    QuickJs,
    /// Many times faster, and limited by processor time.
    Deno,
}

/// A host script, and the JSON that it is set up with.
pub struct Script {
    pub host: &'static str,
    pub setup: String,
}

#[derive(Debug, Deserialize)]
pub struct Answer {
    pub answer: Value,
    /// The time spent in the bot's own code.
    #[serde(default)]
    pub micros: u32,
}

/// How a bot lost its game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lapse {
    pub failure: Failure,
    pub error: String,
    pub line: Option<u32>,
}

#[derive(Clone, Debug)]
pub enum Trouble {
    Bot(Lapse),
    /// Not the bot's doing, so it never counts against it.
    Engine(String),
}

/// The processes of one engine.
pub struct Sandboxes {
    engine: Engine,
    idle: Mutex<Vec<(Arc<Script>, Process)>>,
}

/// A script's process, for the length of one game.
pub struct Session<'a> {
    home: &'a Sandboxes,
    script: Arc<Script>,
    process: Process,
}

impl Engine {
    const ALL: [Self; 2] = [Self::QuickJs, Self::Deno];

    pub fn name(self) -> &'static str {
        match self {
            Self::QuickJs => "quickjs",
            Self::Deno => "deno",
        }
    }

    pub fn named(name: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|engine| engine.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| unknown("engine", name, Self::ALL.map(Self::name)))
    }

    /// Whether it is installed, and runs a script.
    pub fn ready(self) -> Result<(), String> {
        let script = Script { host: "() => ({ start: () => '{\"answer\":0}' })", setup: "0".into() };
        match Sandboxes::new(self).start(&Arc::new(script)) {
            Ok(_) => Ok(()),
            Err(Trouble::Engine(why) | Trouble::Bot(Lapse { error: why, .. })) => Err(why),
        }
    }
}

impl Lapse {
    pub fn new(failure: Failure, error: impl Into<String>) -> Self {
        Self { failure, error: error.into(), line: None }
    }
}

impl Sandboxes {
    pub fn new(engine: Engine) -> Self {
        Self { engine, idle: Mutex::default() }
    }

    /// Starts a game, and returns the host's answer to that. Like a session's methods, it blocks.
    pub fn start(&self, script: &Arc<Script>) -> Result<(Session<'_>, Answer), Trouble> {
        let kept = self.idle.lock().unwrap().extract_if(.., |(own, _)| Arc::ptr_eq(own, script)).next();
        let process = match kept {
            Some((_, process)) => process,
            None => Process::start(self.engine, script).map_err(Trouble::Engine)?,
        };
        let mut session = Session { home: self, script: script.clone(), process };
        let answer = session.ask(START)?;
        Ok((session, answer))
    }
}

impl Session<'_> {
    /// After any trouble, drop the session.
    pub fn ask(&mut self, question: &str) -> Result<Answer, Trouble> {
        let reply = self.process.exchange(question)?;
        serde_json::from_str(reply).map_err(|_| {
            let lapse = serde_json::from_str(reply).ok().filter(|lapse: &Lapse| lapse.failure.forfeits());
            Trouble::Bot(lapse.unwrap_or_else(|| Lapse::new(Failure::Threw, "it broke the built-ins that host it")))
        })
    }

    /// Keeps the process for the script's next game, if this one has left it as good as new.
    pub fn finish(mut self) {
        if self.ask(END).is_ok() && self.process.is_lean() {
            let mut idle = self.home.idle.lock().unwrap();
            if idle.len() < MAX_IDLE {
                idle.push((self.script, self.process));
            }
        }
    }
}
