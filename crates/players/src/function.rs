//! A player that is a function of the program that hosts Shotclock. It reads and writes an `exec:` program's lines.

use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;
use std::{io, thread};

use futures_util::FutureExt;
use tokio::sync::oneshot;
use tokio::time::Instant;

use crate::call::{Attempt, Delivery, MAX_REPLY_BYTES, Request, Response};
use crate::keys::Keys;
use crate::redact::Redactor;
use crate::stopwatch::Stopwatch;

/// This is the kind that a player has if it is a function.
pub const FUNCTION_KIND: &str = "python";

/// A main thread has this much stack, and that is what the function was tried on.
const STACK_BYTES: usize = 16 << 20;

/// A function takes an ask, and may block.
///
/// It returns its answer or what went wrong, with the time that it took. It times itself, so that a wait for its
/// interpreter is not counted as latency.
pub type Function = Arc<dyn Fn(&str) -> Returned + Send + Sync>;

/// The answer or what went wrong, and how long that took.
type Returned = (Result<String, String>, Duration);

/// One ask for a thread, and where its result goes.
struct Job {
    ask: String,
    result: oneshot::Sender<Returned>,
}

/// The channel to a thread, which ends when this is dropped.
type Worker = mpsc::Sender<Job>;

/// The threads that run one function.
pub(crate) struct Threads {
    function: Option<Function>,
    redactor: Redactor,
    idle: Mutex<Vec<Worker>>,
}

impl Threads {
    pub fn new(function: Option<Function>, keys: &Keys) -> Self {
        Self {
            function,
            redactor: Redactor::new(keys.possible_secrets()),
            idle: Mutex::default(),
        }
    }

    pub fn ready(&self) -> Result<(), &'static str> {
        if self.function.is_some() {
            return Ok(());
        }
        Err("a run cannot store a Python function; pass it in `players` to `shotclock.run` or `shotclock.resume`")
    }

    pub async fn send(&self, request: &Request, timeout: Duration, stopwatch: &Stopwatch) -> Attempt {
        let idle = self.idle.lock().unwrap().pop();
        let worker = match idle.map_or_else(|| self.start(), Ok) {
            Ok(worker) => worker,
            Err(why) => {
                let why = format!("cannot start a thread: {why}");
                return Response::new(Delivery::Unreachable, why, Duration::ZERO).into();
            }
        };
        let (reply, mut replied) = oneshot::channel();
        // A thread that has gone drops `reply`, which is seen below.
        let _ = worker.send(Job {
            ask: request.body.clone(),
            result: reply,
        });
        let sent = Instant::now();
        let timed_out = || Attempt::from(Response::new(Delivery::TimedOut, String::new(), timeout));
        let returned = tokio::select! {
            biased;
            returned = &mut replied => returned,
            // A function cannot be stopped, so one that overruns keeps its thread.
            () = stopwatch.sleep(sent, timeout) => {
                return Attempt { abandoned: Some(replied.map(drop).boxed()), ..timed_out() };
            }
        };
        let Ok((answer, own_time)) = returned else {
            return timed_out();
        };
        // The function's own timing includes any pause.
        let latency = own_time.min(stopwatch.elapsed_since(sent));
        self.idle.lock().unwrap().push(worker);
        let response = match answer {
            Ok(line) if line.len() <= MAX_REPLY_BYTES => {
                Response::new(Delivery::Line, self.redactor.answer(&line), latency)
            }
            Ok(line) => Response::new(Delivery::Oversized, self.redactor.opening(line.as_bytes()), latency),
            Err(why) => Response::new(Delivery::Exited, self.redactor.error(&why), latency),
        };
        response.into()
    }

    fn start(&self) -> io::Result<Worker> {
        let function = self.function.clone().ok_or(io::ErrorKind::NotFound)?;
        let (worker, jobs) = mpsc::channel::<Job>();
        let serve = move || {
            for job in jobs {
                // Nobody is waiting for the result of a call that timed out.
                let _ = job.result.send(function(&job.ask));
            }
        };
        thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn(serve)
            .map(|_| worker)
    }
}
