//! One engine process, which ends when it is dropped or when Shotclock ends.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStdin, ChildStdout, Command, ExitStatus};
use std::sync::Arc;
use std::time::Duration;

use serde_json::json;
use shotclock_core::{Failure, Forfeit};
use shotclock_process::{Running, Stderr, was_told_to_end};

use super::protocol::{Engine, SandboxError, Script};
use super::watchdog::{Limits, Watchdog};
use super::{deno, quickjs};
use crate::text::one_line;

const MAX_REPLY_BYTES: u64 = 1 << 16;
const MAX_BOT_MEGABYTES: u64 = 512;
/// An engine that has closed its output is about to exit. Killing it sooner would hide why.
const EXIT_WAIT: Duration = Duration::from_secs(30);
/// An engine needs these variables to find itself and its cache. It gets no others, so no API key reaches it.
const INHERITED: [&str; 7] = [
    "PATH",
    "LD_LIBRARY_PATH",
    "HOME",
    "XDG_CACHE_HOME",
    "DENO_DIR",
    "SYSTEMROOT",
    "LOCALAPPDATA",
];

pub(crate) struct Process {
    // Declared first, so that it stops watching before the process id is given up.
    watchdog: Watchdog,
    pipes: Pipes,
}

struct Pipes {
    running: Running,
    stdin: ChildStdin,
    stdout: BufReader<ChildStdout>,
    stderr: Stderr,
    reply: Vec<u8>,
    max_reply_bytes: u64,
}

struct Exit {
    status: Option<ExitStatus>,
    /// The status and whatever the process wrote to stderr, on one line.
    message: String,
}

impl Process {
    pub fn start(engine: Engine, script: &Script) -> Result<Self, String> {
        // On QuickJS the step limit normally comes first. The time limit catches huge steps, such as filling an array.
        let (command, time) = match engine {
            Engine::QuickJs => (quickjs::command(), Duration::from_secs(5)),
            Engine::Deno => (deno::command(), Duration::from_secs(2)),
        };
        let limits = Limits {
            time,
            megabytes: MAX_BOT_MEGABYTES,
            line_bytes: MAX_REPLY_BYTES,
        };
        let opening = format!("{}\n{}", json!([script.host, include_str!("realm.js")]), script.setup);
        let started = command.and_then(|command| Self::launch(command, limits, &opening));
        started.map_err(|why| format!("cannot start the engine `{}`: {why}", engine.name()))
    }

    /// Starts an engine and sends it its first lines. It replies with its process id, since the command may only be a
    /// launcher.
    pub fn launch(command: Command, limits: Limits, opening: &str) -> Result<Self, String> {
        let mut pipes = Pipes::open(command, limits.line_bytes).map_err(|why| why.to_string())?;
        pipes.send(opening);
        let id = pipes
            .receive()
            .and_then(|id| id.trim().parse().ok())
            .ok_or_else(|| pipes.wait_for_exit().message)?;
        Ok(Self {
            watchdog: Watchdog::start(id, limits)?,
            pipes,
        })
    }

    pub fn send(&mut self, line: &str) {
        self.pipes.send(line);
    }

    /// Waits for the next line, within the limits on time and memory.
    pub fn receive(&mut self) -> Result<&str, SandboxError> {
        self.watchdog.toggle_waiting();
        let replied = self.pipes.receive().is_some();
        self.watchdog.toggle_waiting();
        if let Some(forfeit) = self.watchdog.forfeit() {
            return Err(SandboxError::Bot(forfeit));
        }
        if replied {
            return Ok(str::from_utf8(&self.pipes.reply).unwrap_or_default());
        }
        let Exit { status, message } = self.pipes.wait_for_exit();
        if !status.is_some_and(is_crash) {
            return Err(SandboxError::Engine(format!(
                "a bot's engine was ended from outside: {message}"
            )));
        }
        let failure = if message.contains("Fatal JavaScript") {
            Failure::MemoryLimit
        } else {
            Failure::Threw
        };
        Err(SandboxError::Bot(Forfeit::new(
            failure,
            format!("it crashed the engine: {message}"),
        )))
    }

    /// Returns whether its next game would have about as much free memory as a new process has.
    pub fn is_reusable(&self) -> bool {
        self.watchdog.is_reusable()
    }
}

impl Pipes {
    fn open(mut command: Command, max_reply_bytes: u64) -> io::Result<Self> {
        let inherited = INHERITED
            .into_iter()
            .filter_map(|name| Some((name, std::env::var_os(name)?)));
        command
            .env_clear()
            .envs(inherited)
            .envs([("TZ", "UTC"), ("NO_COLOR", "1"), ("DENO_NO_UPDATE_CHECK", "1")]);
        let (running, pipes) = Running::start(command, Arc::default())?;
        Ok(Self {
            running,
            stdin: pipes.stdin,
            stdout: BufReader::new(pipes.stdout),
            stderr: pipes.stderr,
            reply: Vec::new(),
            max_reply_bytes,
        })
    }

    /// If the process has ended, the next `receive` says so.
    fn send(&mut self, line: &str) {
        let _ = self.stdin.write_all([line, "\n"].concat().as_bytes());
    }

    /// Reads a line. It returns `None` if the process has ended.
    fn receive(&mut self) -> Option<&str> {
        self.reply.clear();
        let length = self
            .stdout
            .by_ref()
            .take(self.max_reply_bytes)
            .read_until(b'\n', &mut self.reply)
            .ok()?;
        (length > 0).then(|| str::from_utf8(&self.reply).unwrap_or_default())
    }

    /// Finds out how a process that has closed its output ended.
    fn wait_for_exit(&mut self) -> Exit {
        let status = self.running.end(EXIT_WAIT);
        let status_text = status.map(|status| status.to_string()).unwrap_or_default();
        Exit {
            status,
            message: one_line(&format!("{status_text} {}", self.stderr.last_words(usize::MAX))),
        }
    }
}

/// On Windows, a process that is ended from outside exits with 1.
fn is_crash(status: ExitStatus) -> bool {
    !(was_told_to_end(status) || cfg!(windows) && status.code() == Some(1))
}
