//! A running program that answers each line with one line.
//!
//! The caller's thread reads and writes the pipes itself, which is the fastest way. A second thread kills a program
//! that hangs, and that ends the caller's wait.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStdin, ChildStdout, Command, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::redact::Redactor;
use crate::running::{Running, Stderr};

const WATCH_INTERVAL: Duration = Duration::from_millis(50);
/// How long a program has to finish by itself once its input ends.
const GRACE: Duration = Duration::from_secs(1);

/// A running program. Dropping this ends it, with everything that it started.
pub struct Conversation {
    stdin: Option<ChildStdin>,
    stdout: BufReader<ChildStdout>,
    stderr: Stderr,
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
    TimedOut,
    /// It wrote too many bytes with no end of line.
    TooLong,
}

impl Conversation {
    /// Starts a program that may know the redactor's keys.
    pub fn start(command: Command, redactor: Arc<Redactor>) -> io::Result<Self> {
        let (running, pipes) = Running::start(command, redactor)?;
        let (is_wanted, wanted) = mpsc::channel();
        let patience_ms = Arc::<AtomicU64>::default();
        let watched = Watched {
            running,
            patience_ms: patience_ms.clone(),
        };
        Ok(Self {
            stdin: Some(pipes.stdin),
            stdout: BufReader::new(pipes.stdout),
            stderr: pipes.stderr,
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
    pub fn last_words(&mut self, most_chars: usize) -> String {
        self.end();
        self.stderr.last_words(most_chars)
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
    running: Running,
    patience_ms: Arc<AtomicU64>,
}

impl Watched {
    /// Waits until the program ends, hangs or is no longer wanted, and then kills whatever is left of it.
    fn watch(mut self, wanted: &Receiver<()>) -> Silence {
        while !self.running.has_exited() && wanted.recv_timeout(WATCH_INTERVAL) == Err(RecvTimeoutError::Timeout) {
            if self.has_run_out_of_patience() {
                return Silence::TimedOut;
            }
        }
        Silence::Exited(self.running.end(GRACE))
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
