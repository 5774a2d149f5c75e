//! One running program, which dies with everything it started when this is dropped.

use std::future::pending;
use std::io;
use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::time::Duration;

use futures_util::FutureExt;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command};
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep, timeout};

use crate::call::MAX_REPLY_BYTES;
use crate::stopwatch::Stopwatch;

const STDERR_BYTES: usize = 8192;
/// How long a program has to finish by itself once its input ends.
const GRACE: Duration = Duration::from_millis(500);

pub(super) enum Heard {
    Line(String),
    TooMuch(Vec<u8>),
    End,
    Nothing,
    /// It did not start to read in time.
    Deaf,
}

/// How a program ended.
pub(super) struct Ending {
    pub status: Option<ExitStatus>,
    /// The last of what it wrote there.
    pub stderr: String,
}

pub(super) struct Process {
    child: Child,
    keeper: Option<Child>,
    stdin: ChildStdin,
    stdout: BufReader<ChildStdout>,
    stderr: JoinHandle<Vec<u8>>,
    has_started: bool,
}

impl Process {
    pub fn start(program: &Path, arguments: &[String], folder: &Path) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(folder);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).kill_on_drop(true);
        let keeper = keep(&mut command)?;
        let mut child = command.spawn()?;
        let (Some(stdin), Some(stdout), Some(stderr)) = (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        let (stdout, stderr) = (BufReader::new(stdout), tokio::spawn(tail(stderr)));
        Ok(Self { child, keeper, stdin, stdout, stderr, has_started: false })
    }

    /// A program that has ended, or has spoken unasked, is dropped.
    pub fn if_in_step(mut self) -> Option<Self> {
        let is_quiet = match self.stdout.fill_buf().now_or_never() {
            Some(Ok(unasked)) => !unasked.is_empty() && unasked.trim_ascii().is_empty(),
            Some(Err(_)) => false,
            None => unread(self.stdout.get_ref()) == 0,
        };
        (is_quiet && matches!(self.child.try_wait(), Ok(None))).then_some(self)
    }

    /// Sends one line and waits for one. For a new program, the time runs from when it first reads.
    pub async fn ask(
        &mut self,
        ask: &str,
        startup: Duration,
        limit: Duration,
        stopwatch: &Stopwatch,
    ) -> (Heard, Duration) {
        let Self { child, keeper, stdin, stdout, has_started, .. } = self;
        let (line, launched) = (format!("{ask}\n"), Instant::now());
        let mut began = launched;
        let speak = async {
            let mut written = 0;
            if !std::mem::replace(has_started, true) {
                written = stdin.write(line.as_bytes()).await.unwrap_or(0);
                while written > 0 && unread(stdin) == written {
                    began = Instant::now();
                    if stopwatch.elapsed_since(launched) > startup {
                        return Heard::Deaf;
                    }
                    sleep(Duration::from_millis(1)).await;
                }
            }
            // A failed write means that the program has gone, which the listener will hear.
            let rest = stdin.write_all(&line.as_bytes()[written..]).then(|_| pending::<()>());
            tokio::select! {
                () = rest => {}
                () = stopwatch.sleep(began, limit) => {}
            }
            Heard::Nothing
        };
        // Its children may hold the output open, so end them; what it wrote first is still read.
        let bury = async {
            let _ = child.wait().await;
            drop(keeper.as_mut().and_then(|keeper| keeper.stdin.take()));
            pending().await
        };
        let heard = tokio::select! {
            biased;
            heard = listen(stdout) => heard,
            heard = speak => heard,
            heard = bury => heard,
        };
        (heard, stopwatch.elapsed_since(began))
    }

    /// Kills the program, if it is still running.
    pub async fn end(mut self) -> Ending {
        // A program closes its output a moment before it has an exit status.
        let _ = timeout(Duration::from_millis(50), self.child.wait()).await;
        let status = kill(self.child, self.keeper).await;
        let stderr = timeout(GRACE, self.stderr).await.ok().and_then(Result::ok).unwrap_or_default();
        Ending { status, stderr: String::from_utf8_lossy(&stderr).into_owned() }
    }

    /// Ends the program's input, so that it can finish its own files, and then the program.
    pub async fn retire(mut self) {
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
pub(super) fn was_told_to_end(_: ExitStatus) -> bool {
    false
}

/// The next line that is not blank.
async fn listen(stdout: &mut BufReader<ChildStdout>) -> Heard {
    let (mut bounded, mut bytes) = (stdout.take(MAX_REPLY_BYTES as u64), Vec::new());
    loop {
        bytes.clear();
        if bounded.read_until(b'\n', &mut bytes).await.is_err() || !bytes.ends_with(b"\n") {
            return if bounded.limit() == 0 { Heard::TooMuch(bytes) } else { Heard::End };
        }
        match String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim() {
            "" => {}
            line => return Heard::Line(line.to_owned()),
        }
    }
}

/// Drains stderr, so that it never blocks the program, and keeps the end.
async fn tail(mut stderr: ChildStderr) -> Vec<u8> {
    let (mut kept, mut chunk) = (Vec::new(), vec![0; STDERR_BYTES]);
    while let Ok(length @ 1..) = stderr.read(&mut chunk).await {
        kept.extend_from_slice(&chunk[..length]);
        kept.drain(..kept.len().saturating_sub(STDERR_BYTES));
    }
    kept
}

/// Leads a process group, and kills it when its own input closes. The system closes that pipe however we end, so this
/// holds after `kill -9` too.
#[cfg(unix)]
pub(crate) fn keeper() -> std::process::Command {
    use std::os::unix::process::CommandExt;
    let mut keeper = std::process::Command::new("/bin/sh");
    keeper.args(["-c", "trap '' HUP INT TERM; read _; kill -s KILL 0"]).env_clear().process_group(0);
    keeper.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    keeper
}

/// Puts the command in a keeper's process group.
#[cfg(unix)]
fn keep(command: &mut Command) -> io::Result<Option<Child>> {
    let keeper = Command::from(keeper()).spawn()?;
    command.process_group(keeper.id().ok_or(io::ErrorKind::NotFound)? as i32);
    Ok(Some(keeper))
}

/// The bytes waiting in a pipe, or 0 where the system does not say.
#[cfg(unix)]
fn unread(pipe: &impl std::os::fd::AsFd) -> usize {
    rustix::io::ioctl_fionread(pipe).unwrap_or(0) as usize
}

#[cfg(not(unix))]
fn keep(_: &mut Command) -> io::Result<Option<Child>> {
    Ok(None)
}

#[cfg(not(unix))]
fn unread<T>(_: &T) -> usize {
    0
}
