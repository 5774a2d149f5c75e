//! A pool of running copies of one of the user's programs.

use std::io;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::future::join_all;
use serde::de::IgnoredAny;
use shotclock_process::{Program, was_told_to_end};
use tokio::sync::Semaphore;

use shotclock_core::Result;
use shotclock_core::call::{Delivery, Response, Spec};
use shotclock_process::redact::Redactor;
use shotclock_wording::{Message, message};

use super::process::{Outcome, Process};
use crate::call::{Attempt, Request};
use crate::keys::Keys;
use crate::stopwatch::Stopwatch;

pub(crate) const PROGRAM_OPTIONS: &[&str] = &["startup", "dir"];
/// The least time that a program has to start, however short its timeout.
const MIN_STARTUP: Duration = Duration::from_secs(2);

pub(crate) struct Pool {
    pub program: Program,
    startup: Duration,
    redactor: Arc<Redactor>,
    /// It has a permit for each copy that may run.
    permits: Semaphore,
    idle: Mutex<Vec<Process>>,
}

impl Pool {
    pub fn new(spec: &Spec, keys: &Keys, size: usize, timeout: Duration) -> Result<Self> {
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

    pub async fn send(&self, request: &Request, timeout: Duration, stopwatch: &Stopwatch) -> Attempt {
        let _permit = self.permits.acquire().await;
        let mut process = match self.idle_or_new() {
            Ok(process) => process,
            Err(why) => {
                let why = message!("program-cannot-start", program = &self.program.name, why);
                return Response::failed(Delivery::Unreachable, why, Duration::ZERO).into();
            }
        };
        let (outcome, latency) = process.ask(&request.body, self.startup, timeout, stopwatch).await;
        if let Outcome::Line(line) = &outcome
            && line.starts_with('{')
            && serde_json::from_str::<IgnoredAny>(line).is_ok()
        {
            self.idle.lock().unwrap().push(process);
            return Response::new(Delivery::Line, self.redactor.answer(line), latency).into();
        }
        // Whatever it writes next could be taken for the answer to another ask.
        let (status, stderr) = process.end().await;
        let failed = |delivery, what, latency| match stderr.as_str() {
            "" => Response::failed(delivery, what, latency),
            stderr => Response::failed(delivery, message!("program-stderr", what, stderr), latency),
        };
        let response = match outcome {
            Outcome::Line(line) => Response::new(Delivery::Line, self.redactor.error(&line), latency),
            Outcome::TooLong(bytes) => {
                let opening = self.redactor.opening(&bytes);
                Response::new(Delivery::Oversized, opening.trim_end().to_owned(), latency)
            }
            Outcome::Exited => {
                let status = status.map_or(message!("program-no-status"), |it| Message::verbatim(it.to_string()));
                failed(Delivery::Exited, message!("program-ended", status), latency)
            }
            Outcome::TimedOut => failed(Delivery::TimedOut, message!("program-silent"), timeout),
            Outcome::NeverRead => failed(Delivery::TimedOut, message!("program-never-read"), timeout),
        };
        Attempt {
            ended_by_signal: response.delivery == Delivery::Exited && status.is_some_and(was_told_to_end),
            ..response.into()
        }
    }

    pub async fn shut_down(&self) {
        let idle = std::mem::take(&mut *self.idle.lock().unwrap());
        join_all(idle.into_iter().map(Process::shut_down)).await;
    }

    fn idle_or_new(&self) -> io::Result<Process> {
        match std::iter::from_fn(|| self.idle.lock().unwrap().pop()).find_map(Process::if_reusable) {
            Some(process) => Ok(process),
            None => Process::start(self.program.command().map_err(io::Error::other)?, self.redactor.clone()),
        }
    }
}
