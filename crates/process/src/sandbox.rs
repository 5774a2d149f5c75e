//! A process that runs untrusted code, with no keys and within limits.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{ChildStdin, ChildStdout, Command};
use std::sync::Arc;
use std::time::Duration;

use shotclock_wording::{Message, one_line};

use crate::running::{Running, Stderr, was_told_to_end};
use crate::watchdog::{Breach, Limits, Watchdog};

/// A process that has closed its output is about to exit. Killing it sooner would hide why.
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

/// A running sandbox, which ends when it is dropped or when Shotclock ends.
pub struct Sandbox {
    // Declared first, so that it stops watching before the process id is given up.
    watchdog: Watchdog,
    running: Running,
    stdin: ChildStdin,
    stdout: BufReader<ChildStdout>,
    stderr: Stderr,
    line: Vec<u8>,
    max_line_bytes: u64,
}

/// Why a sandbox gave no line. A text has its exit status, and what it wrote to its standard error.
pub enum Ended {
    Killed(Breach),
    Crashed(String),
    FromOutside(String),
}

impl Sandbox {
    /// Starts a process and sends it its first lines. It replies with its id, since the command may only be a launcher.
    pub fn start(mut command: Command, limits: Limits, opening: &str) -> Result<Self, Message> {
        let inherited = INHERITED
            .into_iter()
            .filter_map(|name| Some((name, std::env::var_os(name)?)));
        command
            .env_clear()
            .envs(inherited)
            .envs([("TZ", "UTC"), ("NO_COLOR", "1"), ("DENO_NO_UPDATE_CHECK", "1")]);
        let (running, pipes) =
            Running::start(command, Arc::default()).map_err(|why| Message::verbatim(why.to_string()))?;
        let mut sandbox = Self {
            watchdog: Watchdog::default(),
            running,
            stdin: pipes.stdin,
            stdout: BufReader::new(pipes.stdout),
            stderr: pipes.stderr,
            line: Vec::new(),
            max_line_bytes: limits.line_bytes,
        };
        sandbox.send(opening);
        let id = sandbox.read_line().and_then(|id| id.trim().parse().ok());
        let id = id.ok_or_else(|| Message::verbatim(sandbox.last_words()))?;
        sandbox.watchdog.watch(id, limits)?;
        Ok(sandbox)
    }

    /// If the process has ended, the next `receive` says so.
    pub fn send(&mut self, line: &str) {
        let _ = self.stdin.write_all([line, "\n"].concat().as_bytes());
    }

    /// Waits for the next line, within the limits.
    pub fn receive(&mut self) -> Result<&str, Ended> {
        self.watchdog.toggle_waiting();
        let has_replied = self.read_line().is_some();
        self.watchdog.toggle_waiting();
        match self.watchdog.breach() {
            Some(breach) => Err(Ended::Killed(breach)),
            None if has_replied => Ok(str::from_utf8(&self.line).unwrap_or_default()),
            None => Err(self.ending()),
        }
    }

    /// Whether it has about as much free memory as a new process has.
    pub fn is_reusable(&self) -> bool {
        self.watchdog.is_reusable()
    }

    fn read_line(&mut self) -> Option<&str> {
        self.line.clear();
        let mut bounded = self.stdout.by_ref().take(self.max_line_bytes);
        let length = bounded.read_until(b'\n', &mut self.line).ok()?;
        (length > 0).then(|| str::from_utf8(&self.line).unwrap_or_default())
    }

    fn ending(&mut self) -> Ended {
        // On Windows, a process that is ended from outside exits with 1.
        match self.running.end(EXIT_WAIT) {
            Some(status) if !(was_told_to_end(status) || cfg!(windows) && status.code() == Some(1)) => {
                Ended::Crashed(self.last_words())
            }
            _ => Ended::FromOutside(self.last_words()),
        }
    }

    fn last_words(&mut self) -> String {
        let status = self.running.end(EXIT_WAIT).map(|status| status.to_string());
        let text = format!("{} {}", status.unwrap_or_default(), self.stderr.last_words(usize::MAX));
        format!(
            "{:.400}",
            one_line(&text.split_whitespace().collect::<Vec<_>>().join(" "))
        )
    }
}
