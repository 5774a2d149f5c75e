//! A pool of the user's own programs.

mod process;

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use futures_util::future::join_all;
use serde::de::IgnoredAny;
use tokio::sync::Semaphore;

#[cfg(unix)]
pub(crate) use self::process::keeper;
use self::process::{Ending, Heard, Process};
use crate::redact::Redactor;
use crate::stopwatch::Stopwatch;
use crate::{Attempt, Delivery, Keys, Request, Response, SetupError, Spec};

pub(crate) const OPTIONS: &[&str] = &["startup", "dir"];
/// The least time that a program has to start, however short its timeout.
const MIN_STARTUP: Duration = Duration::from_secs(2);
const STDERR_CHARS: usize = 300;

pub(crate) struct Pool {
    program: String,
    arguments: Vec<String>,
    /// The program's working directory.
    folder: PathBuf,
    startup: Duration,
    redactor: Redactor,
    slots: Semaphore,
    idle: Mutex<Vec<Process>>,
}

impl Pool {
    pub fn new(spec: &Spec, keys: &Keys, size: usize, timeout: Duration) -> Result<Self, SetupError> {
        let words = shell_words::split(spec.model.as_deref().unwrap_or_default());
        let mut words = words.map_err(|why| spec.error(format!("the command has a {why}")))?.into_iter();
        Ok(Self {
            program: words.next().ok_or_else(|| spec.error("give a command, such as `exec:python3 player.py`"))?,
            arguments: words.collect(),
            folder: spec.text("dir").unwrap_or(".").into(),
            startup: spec.duration("startup")?.unwrap_or(timeout.max(MIN_STARTUP)),
            redactor: Redactor::new(keys.possible_secrets()),
            slots: Semaphore::new(size),
            idle: Mutex::default(),
        })
    }

    pub fn ready(&self) -> Result<(), String> {
        self.executable().map(drop)
    }

    fn executable(&self) -> Result<PathBuf, String> {
        let folder = self.folder.canonicalize().map_err(|why| {
            format!("cannot use the folder {}: {why}; give the command from where the run began", self.folder.display())
        })?;
        which::which_in(&self.program, std::env::var_os("PATH"), folder).map_err(|_| {
            let program = self.program.escape_debug();
            format!(
                "cannot find the program `{program}`; install it, or give the path of an executable file, such as ./{program}"
            )
        })
    }

    pub async fn send(&self, request: &Request, timeout: Duration, stopwatch: &Stopwatch) -> Attempt {
        let _slot = self.slots.acquire().await;
        let mut process = match self.take() {
            Ok(process) => process,
            Err(error) => {
                let why = format!("cannot start `{}`: {error}", self.program);
                return Response::new(Delivery::Unreachable, why, Duration::ZERO).into();
            }
        };
        let (heard, latency) = process.ask(&request.body, self.startup, timeout, stopwatch).await;
        if let Heard::Line(line) = &heard
            && line.starts_with('{')
            && serde_json::from_str::<IgnoredAny>(line).is_ok()
        {
            self.idle().push(process);
            return Response::new(Delivery::Line, self.redactor.answer(line), latency).into();
        }
        // Whatever it says next could be taken for the answer to another ask.
        let Ending { status, stderr } = process.end().await;
        let ended_by_signal = matches!(heard, Heard::End) && status.is_some_and(process::was_told_to_end);
        let status = status.map_or("no exit status".to_owned(), |status| status.to_string());
        let stderr = self.redactor.error(stderr.trim());
        let tail = &stderr[stderr.char_indices().nth_back(STDERR_CHARS).map_or(0, |(at, _)| at)..];
        let stderr = if tail.is_empty() { String::new() } else { format!("Its stderr ends: {tail}") };
        let (delivery, body, latency) = match heard {
            Heard::Line(line) => (Delivery::Line, self.redactor.error(&line), latency),
            Heard::TooMuch(bytes) => (Delivery::Oversized, self.redactor.opening(&bytes), latency),
            Heard::End => (Delivery::Exited, format!("the program ended ({status}). {stderr}"), latency),
            Heard::Nothing => (Delivery::TimedOut, format!("Is the output flushed? {stderr}"), timeout),
            Heard::Deaf => {
                (Delivery::TimedOut, format!("It never read the ask; `startup` allows longer. {stderr}"), timeout)
            }
        };
        Attempt { ended_by_signal, ..Response::new(delivery, body.trim_end().to_owned(), latency).into() }
    }

    pub async fn shut_down(&self) {
        let idle = std::mem::take(&mut *self.idle());
        join_all(idle.into_iter().map(Process::retire)).await;
    }

    fn take(&self) -> std::io::Result<Process> {
        let in_step = std::iter::from_fn(|| self.idle().pop()).find_map(Process::if_in_step);
        let start =
            || Process::start(&self.executable().map_err(std::io::Error::other)?, &self.arguments, &self.folder);
        in_step.map_or_else(start, Ok)
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Process>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
