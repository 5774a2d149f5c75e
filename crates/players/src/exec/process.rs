//! One running program, which is killed with everything that it started when this is dropped.

use std::future::pending;
use std::io;
use std::process::{Command, ExitStatus};
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use shotclock_process::{Running, Stderr};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{ChildStdin, ChildStdout};
use tokio::task::spawn_blocking;
use tokio::time::{Instant, sleep};

use shotclock_process::redact::Redactor;

use crate::call::MAX_REPLY_BYTES;
use crate::stopwatch::Stopwatch;

/// How much of a program's standard error goes in a note.
const STDERR_CHARS: usize = 300;
/// A program closes its output a moment before it has an exit status.
const EXIT_WAIT: Duration = Duration::from_millis(50);
const EXIT_CHECK_INTERVAL: Duration = Duration::from_millis(20);
/// How long a program has to finish by itself once its input ends.
const GRACE: Duration = Duration::from_millis(500);

/// What a program did with an ask.
pub(super) enum Outcome {
    Line(String),
    /// It wrote these bytes, and more, with no end of line.
    TooLong(Vec<u8>),
    Exited,
    TimedOut,
    /// It did not start to read in time.
    NeverRead,
}

pub(super) struct Process {
    running: Running,
    stdin: ChildStdin,
    stdout: BufReader<ChildStdout>,
    stderr: Stderr,
    has_been_asked: bool,
}

impl Process {
    pub fn start(command: Command, redactor: Arc<Redactor>) -> io::Result<Self> {
        let (running, pipes) = Running::start(command, redactor)?;
        Ok(Self {
            running,
            stdin: ChildStdin::from_std(pipes.stdin)?,
            stdout: BufReader::new(ChildStdout::from_std(pipes.stdout)?),
            stderr: pipes.stderr,
            has_been_asked: false,
        })
    }

    /// Returns the program if it can take another ask. One that has ended, or has written unasked, is dropped.
    pub fn if_reusable(mut self) -> Option<Self> {
        let is_quiet = match self.stdout.fill_buf().now_or_never() {
            Some(Ok(unasked)) => !unasked.is_empty() && unasked.trim_ascii().is_empty(),
            Some(Err(_)) => false,
            None => unread_bytes(self.stdout.get_ref()) == 0,
        };
        (is_quiet && !self.running.has_exited()).then_some(self)
    }

    /// Sends one line and waits for one. A new program has `startup` to read it, and its time runs from then.
    pub async fn ask(
        &mut self,
        ask: &str,
        startup: Duration,
        timeout: Duration,
        stopwatch: &Stopwatch,
    ) -> (Outcome, Duration) {
        let stdin = &mut self.stdin;
        let line = format!("{ask}\n");
        let is_new = !std::mem::replace(&mut self.has_been_asked, true);
        let launched = Instant::now();
        let mut timed_from = launched;
        let write_and_wait = async {
            let mut written = 0;
            if is_new {
                written = stdin.write(line.as_bytes()).await.unwrap_or(0);
            }
            while written > 0 && unread_bytes(stdin) == written {
                timed_from = Instant::now();
                if stopwatch.elapsed_since(launched) > startup {
                    return Outcome::NeverRead;
                }
                sleep(Duration::from_millis(1)).await;
            }
            // A failed write means that the program has gone, which the reader will notice.
            let write_rest = stdin.write_all(&line.as_bytes()[written..]).then(|_| pending::<()>());
            tokio::select! {
                () = write_rest => {}
                () = stopwatch.sleep(timed_from, timeout) => {}
            }
            Outcome::TimedOut
        };
        // When the program exits, its children may hold the output open. What it wrote first is still read.
        let end_children_on_exit = async {
            sleep(EXIT_CHECK_INTERVAL).await;
            while !self.running.has_exited() {
                sleep(EXIT_CHECK_INTERVAL).await;
            }
            self.running.end(Duration::ZERO);
            pending().await
        };
        let outcome = tokio::select! {
            biased;
            outcome = read_line(&mut self.stdout) => outcome,
            outcome = write_and_wait => outcome,
            outcome = end_children_on_exit => outcome,
        };
        (outcome, stopwatch.elapsed_since(timed_from))
    }

    /// Kills the program, if it is still running. Returns its exit status, and the last of its standard error.
    pub async fn end(mut self) -> (Option<ExitStatus>, String) {
        let end = move || (self.running.end(EXIT_WAIT), self.stderr.last_words(STDERR_CHARS));
        spawn_blocking(end).await.unwrap_or_default()
    }

    /// Ends the program's input, so that it can finish its own files, and then ends the program.
    pub async fn shut_down(mut self) {
        drop(self.stdin);
        let _ = spawn_blocking(move || self.running.end(GRACE)).await;
    }
}

/// Reads the next line that is not blank.
async fn read_line(stdout: &mut BufReader<ChildStdout>) -> Outcome {
    let mut bounded = stdout.take(MAX_REPLY_BYTES as u64);
    loop {
        let mut bytes = Vec::new();
        if bounded.read_until(b'\n', &mut bytes).await.is_err() || !bytes.ends_with(b"\n") {
            return if bounded.limit() == 0 {
                Outcome::TooLong(bytes)
            } else {
                Outcome::Exited
            };
        }
        match encoding_rs::UTF_8.decode_with_bom_removal(&bytes).0.trim() {
            "" => {}
            line => return Outcome::Line(line.to_owned()),
        }
    }
}

/// The bytes waiting in a pipe, or 0 where the system does not say.
#[cfg(unix)]
fn unread_bytes(pipe: &impl std::os::fd::AsFd) -> usize {
    rustix::io::ioctl_fionread(pipe).unwrap_or(0) as usize
}

#[cfg(not(unix))]
fn unread_bytes<T>(_pipe: &T) -> usize {
    0
}
