//! A pool of the user's own programs.

mod process;

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use futures_util::future::join_all;
use serde::de::IgnoredAny;
use tokio::sync::Semaphore;

#[cfg(unix)]
pub(crate) use self::process::keeper;
use self::process::{Heard, Process};
use crate::redact::Redactor;
use crate::{Delivery, Keys, Request, Response, SetupError, Spec};

pub(crate) const OPTIONS: &[&str] = &["startup"];
/// The least time that a program has to start, however short its timeout.
const MIN_STARTUP: Duration = Duration::from_secs(2);
const STDERR_CHARS: usize = 300;

pub(crate) struct Pool {
    program: String,
    arguments: Vec<String>,
    timeout: Duration,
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
            timeout,
            startup: spec.duration("startup")?.unwrap_or(timeout.max(MIN_STARTUP)),
            redactor: Redactor::new(keys.secrets()),
            slots: Semaphore::new(size),
            idle: Mutex::default(),
        })
    }

    pub fn ready(&self) -> Result<(), String> {
        let program = self.program.escape_debug();
        let mend = format!("install it, or give the path of an executable file, such as ./{program}");
        which::which(&self.program).map(drop).map_err(|_| format!("cannot find the program `{program}`; {mend}"))
    }

    pub async fn send(&self, request: &Request) -> Response {
        let _slot = self.slots.acquire().await;
        let mut process = match self.take() {
            Ok(process) => process,
            Err(error) => {
                let why = format!("cannot start `{}`: {error}", self.program);
                return Response::new(Delivery::Unreachable, why, Duration::ZERO);
            }
        };
        let (heard, latency) = process.ask(&request.body, self.startup, self.timeout).await;
        if let Heard::Line(line) = &heard
            && line.starts_with('{')
            && serde_json::from_str::<IgnoredAny>(line).is_ok()
        {
            self.idle().push(process);
            return Response::new(Delivery::Line, self.redactor.answer(line), latency);
        }
        // Whatever it says next could be taken for the answer to another ask.
        let (status, stderr) = process.end().await;
        let stderr = self.redactor.error(stderr.trim());
        let tail = &stderr[stderr.char_indices().nth_back(STDERR_CHARS).map_or(0, |(at, _)| at)..];
        let stderr = if tail.is_empty() { String::new() } else { format!("Its stderr ends: {tail}") };
        let (delivery, body, latency) = match heard {
            Heard::Line(line) => (Delivery::Line, self.redactor.error(&line), latency),
            Heard::TooMuch(bytes) => (Delivery::Oversized, self.redactor.opening(&bytes), latency),
            Heard::End => (Delivery::Exited, format!("the program ended ({status}). {stderr}"), latency),
            Heard::Nothing => (Delivery::TimedOut, format!("Is the output flushed? {stderr}"), self.timeout),
            Heard::Deaf => {
                (Delivery::TimedOut, format!("It never read the ask; `startup` allows longer. {stderr}"), self.timeout)
            }
        };
        Response::new(delivery, body.trim_end().to_owned(), latency)
    }

    pub async fn shut_down(&self) {
        let idle = std::mem::take(&mut *self.idle());
        join_all(idle.into_iter().map(Process::retire)).await;
    }

    fn take(&self) -> std::io::Result<Process> {
        let in_step = std::iter::from_fn(|| self.idle().pop()).find_map(Process::if_in_step);
        in_step.map_or_else(|| Process::start(&self.program, &self.arguments), Ok)
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Process>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
