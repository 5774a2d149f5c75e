//! A pool of running copies of one of the user's programs.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use futures_util::future::join_all;
use serde::de::IgnoredAny;
use shotclock_process::{Program, was_told_to_end};
use tokio::sync::Semaphore;

use crate::call::{Attempt, Delivery, Request, Response};
use crate::error::SetupError;
use crate::exec::process::{Ending, Outcome, Process, TimeLimits, TimedOutcome};
use crate::keys::Keys;
use crate::redact::Redactor;
use crate::spec::Spec;
use crate::stopwatch::Stopwatch;

pub(crate) const OPTIONS: &[&str] = &["startup", "dir"];
/// The least time that a program has to start, however short its timeout.
const MIN_STARTUP: Duration = Duration::from_secs(2);

pub(crate) struct Pool {
    program: Program,
    startup: Duration,
    redactor: Arc<Redactor>,
    /// It has a permit for each copy that may run.
    permits: Semaphore,
    idle: Mutex<Vec<Process>>,
}

impl Pool {
    pub fn new(spec: &Spec, keys: &Keys, size: usize, timeout: Duration) -> Result<Self, SetupError> {
        let command = spec.model.as_deref().unwrap_or_default();
        let program = Program::parse(command, spec.text("dir").unwrap_or_default(), "exec:python3 player.py");
        Ok(Self {
            program: program.map_err(|why| spec.error(why))?,
            startup: spec.duration("startup")?.unwrap_or(timeout.max(MIN_STARTUP)),
            redactor: Arc::new(keys.redactor()),
            permits: Semaphore::new(size),
            idle: Mutex::default(),
        })
    }

    pub fn ready(&self) -> Result<(), String> {
        self.program.command().map(drop)
    }

    pub async fn send(&self, request: &Request, timeout: Duration, stopwatch: &Stopwatch) -> Attempt {
        let _permit = self.permits.acquire().await;
        let mut process = match self.idle_or_new() {
            Ok(process) => process,
            Err(error) => {
                let why = format!("cannot start `{}`: {error}", self.program.name);
                return Response::new(Delivery::Unreachable, why, Duration::ZERO).into();
            }
        };
        let limits = TimeLimits {
            startup: self.startup,
            answer: timeout,
        };
        let result = process.ask(&request.body, limits, stopwatch).await;
        if let Outcome::Line(line) = &result.outcome
            && line.starts_with('{')
            && serde_json::from_str::<IgnoredAny>(line).is_ok()
        {
            self.idle().push(process);
            return Response::new(Delivery::Line, self.redactor.answer(line), result.latency).into();
        }
        // Whatever it writes next could be taken for the answer to another ask.
        let ending = process.end().await;
        self.failed_attempt(result, ending, timeout)
    }

    fn failed_attempt(&self, result: TimedOutcome, ending: Ending, timeout: Duration) -> Attempt {
        let TimedOutcome { outcome, latency } = result;
        let ended_by_signal = matches!(outcome, Outcome::Exited) && ending.status.is_some_and(was_told_to_end);
        let with_stderr = |what_happened: &str| match ending.stderr.as_str() {
            "" => what_happened.to_owned(),
            stderr => format!("{what_happened} Its stderr ends: {stderr}"),
        };
        let response = match outcome {
            Outcome::Line(line) => Response::new(Delivery::Line, self.redactor.error(&line), latency),
            Outcome::TooLong(bytes) => Response::new(
                Delivery::Oversized,
                self.redactor.opening(&bytes).trim_end().to_owned(),
                latency,
            ),
            Outcome::Exited => {
                let status = ending
                    .status
                    .map_or("no exit status".to_owned(), |status| status.to_string());
                Response::new(
                    Delivery::Exited,
                    with_stderr(&format!("the program ended ({status}).")),
                    latency,
                )
            }
            Outcome::TimedOut => Response::new(Delivery::TimedOut, with_stderr("Is the output flushed?"), timeout),
            Outcome::NeverRead => {
                let why = with_stderr("It never read the ask; `startup` allows longer.");
                Response::new(Delivery::TimedOut, why, timeout)
            }
        };
        Attempt {
            response,
            abandoned: None,
            ended_by_signal,
        }
    }

    pub async fn shut_down(&self) {
        let idle = std::mem::take(&mut *self.idle());
        join_all(idle.into_iter().map(Process::shut_down)).await;
    }

    fn idle_or_new(&self) -> io::Result<Process> {
        if let Some(process) = std::iter::from_fn(|| self.idle().pop()).find_map(Process::if_reusable) {
            return Ok(process);
        }
        Process::start(self.program.command().map_err(io::Error::other)?, self.redactor.clone())
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Process>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
