//! A running program that answers each line with one line.
//!
//! The caller's thread reads and writes the pipes itself, which is the fastest way. A second thread kills a program
//! that hangs, and that ends the caller's wait.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::group::join_new_group;

const STDERR_BYTES: usize = 8192;
const WATCH_INTERVAL: Duration = Duration::from_millis(50);
/// How long a program has to finish by itself once its input ends.
const GRACE: Duration = Duration::from_secs(1);
const GRACE_INTERVAL: Duration = Duration::from_millis(2);

/// A running program. Dropping this ends it, with everything that it started.
pub struct Conversation {
    stdin: Option<ChildStdin>,
    stdout: BufReader<ChildStdout>,
    /// It yields the end of the standard error, once that has closed.
    stderr: Mutex<Receiver<Vec<u8>>>,
    /// How many more milliseconds the program has to answer. It is 0 while no answer is awaited.
    patience_ms: Arc<AtomicU64>,
    /// Dropping this tells the watchdog to end the program.
    is_wanted: Option<mpsc::Sender<()>>,
    watchdog: Option<JoinHandle<Silence>>,
}

/// Why a program gave no line.
#[derive(Debug)]
pub enum Silence {
    /// It ended, with this status if that is known.
    Exited(Option<ExitStatus>),
    /// It took too long.
    TimedOut,
    /// It wrote too many bytes with no end of line.
    TooLong,
}

impl Conversation {
    /// Starts the program.
    pub fn start(mut command: Command) -> io::Result<Self> {
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let keeper = join_new_group(&mut command)?;
        let mut child = command.spawn()?;
        let stdin = child.stdin.take();
        let stdout = child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let stderr_pipe = child.stderr.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let (stderr_sender, stderr) = mpsc::channel();
        thread::Builder::new().spawn(move || stderr_sender.send(keep_end_of(stderr_pipe)))?;
        let (is_wanted, wanted) = mpsc::channel();
        let patience_ms = Arc::<AtomicU64>::default();
        let watched = Watched {
            child,
            keeper,
            patience_ms: patience_ms.clone(),
        };
        Ok(Self {
            stdin,
            stdout: BufReader::new(stdout),
            stderr: stderr.into(),
            patience_ms,
            is_wanted: Some(is_wanted),
            watchdog: Some(thread::Builder::new().spawn(move || watched.watch(&wanted))?),
        })
    }

    /// Sends `lines`, which ends with a line break, and returns the next line that is not blank.
    pub fn ask(&mut self, lines: &[u8], timeout: Duration, max_bytes: u64) -> Result<Vec<u8>, Silence> {
        let patience = timeout + WATCH_INTERVAL;
        self.patience_ms.store(patience.as_millis() as u64, Ordering::Relaxed);
        // A failed write means that the program has gone, and what it wrote first is still worth reading.
        let _ = self.stdin.as_mut().map(|stdin| stdin.write_all(lines));
        let mut bounded = (&mut self.stdout).take(max_bytes);
        let mut line = Vec::new();
        while line.trim_ascii().is_empty() && matches!(bounded.read_until(b'\n', &mut line), Ok(1..)) {}
        self.patience_ms.store(0, Ordering::Relaxed);
        if bounded.limit() == 0 {
            Err(Silence::TooLong)
        } else if line.trim_ascii().is_empty() {
            Err(self.end())
        } else {
            Ok(line)
        }
    }

    /// Returns what has come after the last answer, as far as it has been read.
    pub fn unasked_output(&self) -> &[u8] {
        self.stdout.buffer().trim_ascii()
    }

    /// Ends the program, and returns the last of what it wrote to its standard error.
    pub fn last_words(&mut self) -> String {
        self.end();
        let stderr = self.stderr.lock().unwrap().recv_timeout(GRACE);
        String::from_utf8_lossy(&stderr.unwrap_or_default()).into_owned()
    }

    fn end(&mut self) -> Silence {
        self.stdin = None;
        self.is_wanted = None;
        let ending = self.watchdog.take().and_then(|watchdog| watchdog.join().ok());
        ending.unwrap_or(Silence::Exited(None))
    }
}

impl Drop for Conversation {
    fn drop(&mut self) {
        self.end();
    }
}

/// The program as its watchdog holds it.
struct Watched {
    child: Child,
    keeper: Option<Child>,
    patience_ms: Arc<AtomicU64>,
}

impl Watched {
    /// Waits until the program ends, hangs or is no longer wanted, and then kills whatever is left of it.
    fn watch(mut self, wanted: &Receiver<()>) -> Silence {
        let mut has_hung = false;
        while !has_hung && self.is_running() && wanted.recv_timeout(WATCH_INTERVAL) == Err(RecvTimeoutError::Timeout) {
            has_hung = self.has_run_out_of_patience();
        }
        let mut waited = Duration::ZERO;
        while !has_hung && self.is_running() && waited < GRACE {
            thread::sleep(GRACE_INTERVAL);
            waited += GRACE_INTERVAL;
        }
        let _ = self.keeper.as_mut().map(Child::wait);
        let _ = self.child.kill();
        let status = self.child.wait().ok();
        if has_hung {
            Silence::TimedOut
        } else {
            Silence::Exited(status)
        }
    }

    fn is_running(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(None))
    }

    /// Time is counted in intervals, so a pause of the whole job or of the machine does not count.
    fn has_run_out_of_patience(&self) -> bool {
        let interval = WATCH_INTERVAL.as_millis() as u64;
        let count_down = |left: u64| (left > interval).then(|| left - interval);
        let counted = self
            .patience_ms
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, count_down);
        matches!(counted, Err(1..))
    }
}

/// Reads all of the standard error, so that it never blocks the program, and keeps the end.
fn keep_end_of(mut stderr: ChildStderr) -> Vec<u8> {
    let mut kept = Vec::new();
    let mut chunk = vec![0; STDERR_BYTES];
    while let Ok(length @ 1..) = stderr.read(&mut chunk) {
        kept.extend_from_slice(&chunk[..length]);
        kept.drain(..kept.len().saturating_sub(STDERR_BYTES));
    }
    kept
}
