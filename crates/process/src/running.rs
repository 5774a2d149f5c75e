//! Starts and ends a program, whether it is a player, a simulator or a bot's engine.

use std::io::{self, Read};
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use crate::group::Group;
use crate::redact::Redactor;

const STDERR_BYTES: usize = 1 << 16;
/// A process that has left the program's group can hold the standard error open for ever.
const STDERR_WAIT: Duration = Duration::from_secs(1);
const GRACE_INTERVAL: Duration = Duration::from_millis(2);

/// A running program. Dropping this kills it, with everything that it started.
pub struct Running {
    child: Child,
    group: Option<Group>,
}

pub struct Pipes {
    /// Dropping this ends its input.
    pub stdin: ChildStdin,
    /// What is read from here has yet to be redacted.
    pub stdout: ChildStdout,
    /// Read all the time, so that it never blocks the program.
    pub stderr: Stderr,
}

/// The end of a program's standard error.
pub struct Stderr {
    kept: Mutex<Receiver<Vec<u8>>>,
    redactor: Arc<Redactor>,
}

impl Running {
    /// Starts a program that may know the redactor's keys.
    pub fn start(mut command: Command, redactor: Arc<Redactor>) -> io::Result<(Self, Pipes)> {
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut running = Self {
            group: Some(Group::new(&mut command)?),
            child: command.spawn()?,
        };
        let child = &mut running.child;
        let stderr = child.stderr.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let (sender, kept) = mpsc::channel();
        thread::Builder::new().spawn(move || sender.send(keep_end_of(stderr)))?;
        let pipes = Pipes {
            stdin: child.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?,
            stdout: child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?,
            stderr: Stderr {
                kept: kept.into(),
                redactor,
            },
        };
        Ok((running, pipes))
    }

    /// Says whether the program itself has ended. What it started may not have.
    pub fn has_exited(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    /// Gives the program this long to finish by itself, and then kills whatever is left of it.
    pub fn end(&mut self, grace: Duration) -> Option<ExitStatus> {
        let mut waited = Duration::ZERO;
        while waited < grace && !self.has_exited() {
            thread::sleep(GRACE_INTERVAL);
            waited += GRACE_INTERVAL;
        }
        self.group = None;
        let _ = self.child.kill();
        self.child.wait().ok()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.end(Duration::ZERO);
    }
}

impl Stderr {
    /// Returns up to this many of the last characters, with keys blanked out. Call it once the program has ended.
    pub fn last_words(&self, most_chars: usize) -> String {
        let kept = self.kept.lock().unwrap().recv_timeout(STDERR_WAIT).unwrap_or_default();
        let words = self.redactor.error(String::from_utf8_lossy(&kept).trim());
        let skipped = words.chars().count().saturating_sub(most_chars);
        words.chars().skip(skipped).collect()
    }
}

fn keep_end_of(mut stderr: ChildStderr) -> Vec<u8> {
    let mut kept = Vec::new();
    let mut chunk = vec![0; STDERR_BYTES];
    while let Ok(length @ 1..) = stderr.read(&mut chunk) {
        kept.extend_from_slice(&chunk[..length]);
        kept.drain(..kept.len().saturating_sub(STDERR_BYTES));
    }
    kept
}

/// Whether a program ended on a hang-up, an interrupt, a kill or a request to end. A shell adds 128 to the signal.
#[cfg(unix)]
pub fn was_told_to_end(status: ExitStatus) -> bool {
    let signal = std::os::unix::process::ExitStatusExt::signal(&status).or(status.code().map(|code| code - 128));
    matches!(signal, Some(1 | 2 | 9 | 15))
}

/// Other systems have no signals.
#[cfg(not(unix))]
pub fn was_told_to_end(_status: ExitStatus) -> bool {
    false
}
