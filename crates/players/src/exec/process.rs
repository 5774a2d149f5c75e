//! One running program, which is killed with everything that it started when this is dropped.

use std::future::pending;
use std::io;
use std::process::{ExitStatus, Stdio};
use std::time::Duration;

use futures_util::FutureExt;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command};
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep, timeout};

use crate::call::MAX_REPLY_BYTES;
use crate::exec::group::start_keeper;
use crate::stopwatch::Stopwatch;

const STDERR_BYTES: usize = 8192;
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

/// An outcome, and how long it took to come.
pub(super) struct TimedOutcome {
    pub outcome: Outcome,
    pub latency: Duration,
}

/// How long a program may take.
#[derive(Clone, Copy)]
pub(super) struct TimeLimits {
    /// The longest wait for a new program to read.
    pub startup: Duration,
    /// The longest wait for its answer after that.
    pub answer: Duration,
}

/// How a program ended.
pub(super) struct Ending {
    pub status: Option<ExitStatus>,
    /// The last of what it wrote to its standard error.
    pub stderr: String,
}

pub(super) struct Process {
    child: Child,
    keeper: Option<Child>,
    stdin: ChildStdin,
    stdout: BufReader<ChildStdout>,
    stderr: JoinHandle<Vec<u8>>,
    has_been_asked: bool,
}

impl Process {
    pub fn start(mut command: Command) -> io::Result<Self> {
        command.kill_on_drop(true);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let keeper = start_keeper(&mut command)?;
        let mut child = command.spawn()?;
        let stdin = child.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let stdout = BufReader::new(child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?);
        let stderr = tokio::spawn(keep_end_of(child.stderr.take().ok_or(io::ErrorKind::BrokenPipe)?));
        Ok(Self {
            child,
            keeper,
            stdin,
            stdout,
            stderr,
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
        (is_quiet && matches!(self.child.try_wait(), Ok(None))).then_some(self)
    }

    /// Sends one line and waits for one. For a new program, the time runs from when it first reads.
    pub async fn ask(&mut self, ask: &str, limits: TimeLimits, stopwatch: &Stopwatch) -> TimedOutcome {
        let Self {
            child,
            keeper,
            stdin,
            stdout,
            has_been_asked,
            ..
        } = self;
        let line = format!("{ask}\n");
        let is_new = !std::mem::replace(has_been_asked, true);
        let launched = Instant::now();
        let mut timed_from = launched;
        let write_and_wait = async {
            let written = if is_new {
                stdin.write(line.as_bytes()).await.unwrap_or(0)
            } else {
                0
            };
            while written > 0 && unread_bytes(stdin) == written {
                timed_from = Instant::now();
                if stopwatch.elapsed_since(launched) > limits.startup {
                    return Outcome::NeverRead;
                }
                sleep(Duration::from_millis(1)).await;
            }
            // A failed write means that the program has gone, which the reader will notice.
            let write_rest = stdin.write_all(&line.as_bytes()[written..]).then(|_| pending::<()>());
            tokio::select! {
                () = write_rest => {}
                () = stopwatch.sleep(timed_from, limits.answer) => {}
            }
            Outcome::TimedOut
        };
        // When the program exits, its children may hold the output open. What it wrote first is still read.
        let end_children_on_exit = async {
            let _ = child.wait().await;
            drop(keeper.as_mut().and_then(|keeper| keeper.stdin.take()));
            pending().await
        };
        let outcome = tokio::select! {
            biased;
            outcome = read_line(stdout) => outcome,
            outcome = write_and_wait => outcome,
            outcome = end_children_on_exit => outcome,
        };
        TimedOutcome {
            outcome,
            latency: stopwatch.elapsed_since(timed_from),
        }
    }

    /// Kills the program, if it is still running.
    pub async fn end(mut self) -> Ending {
        // A program closes its output a moment before it has an exit status.
        let _ = timeout(Duration::from_millis(50), self.child.wait()).await;
        let status = kill(self.child, self.keeper).await;
        let stderr = timeout(GRACE, self.stderr)
            .await
            .ok()
            .and_then(Result::ok)
            .unwrap_or_default();
        Ending {
            status,
            stderr: String::from_utf8_lossy(&stderr).into_owned(),
        }
    }

    /// Ends the program's input, so that it can finish its own files, and then ends the program.
    pub async fn shut_down(mut self) {
        drop(self.stdin);
        let _ = timeout(GRACE, self.child.wait()).await;
        kill(self.child, self.keeper).await;
    }
}

async fn kill(mut child: Child, keeper: Option<Child>) -> Option<ExitStatus> {
    if let Some(mut keeper) = keeper {
        // Waiting closes the keeper's input.
        let _ = timeout(GRACE, keeper.wait()).await;
    }
    let _ = child.start_kill();
    child.wait().await.ok()
}

/// Whether a program ended on a hang-up, an interrupt, a kill or a request to end. A shell adds 128 to the signal.
#[cfg(unix)]
pub(super) fn was_told_to_end(status: ExitStatus) -> bool {
    let signal = std::os::unix::process::ExitStatusExt::signal(&status).or(status.code().map(|code| code - 128));
    matches!(signal, Some(1 | 2 | 9 | 15))
}

#[cfg(not(unix))]
pub(super) fn was_told_to_end(_status: ExitStatus) -> bool {
    false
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

/// Reads all of the standard error, so that it never blocks the program, and keeps the end.
async fn keep_end_of(mut stderr: ChildStderr) -> Vec<u8> {
    let mut kept = Vec::new();
    let mut chunk = vec![0; STDERR_BYTES];
    while let Ok(length @ 1..) = stderr.read(&mut chunk).await {
        kept.extend_from_slice(&chunk[..length]);
        kept.drain(..kept.len().saturating_sub(STDERR_BYTES));
    }
    kept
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
