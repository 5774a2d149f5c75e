//! A player that is a function of the program that hosts Shotclock. It reads and writes an `exec:` program's lines.

use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;
use std::{io, thread};

use futures_util::FutureExt;
use tokio::sync::oneshot;
use tokio::time::Instant;

use crate::call::MAX_REPLY_BYTES;
use crate::redact::Redactor;
use crate::stopwatch::Stopwatch;
use crate::{Attempt, Delivery, Keys, Request, Response};

pub const FUNCTION_KIND: &str = "python";

/// As much as a main thread has, which is what the function was tried on.
const STACK_BYTES: usize = 16 << 20;

/// Takes an ask, and may block. It times itself, so that a wait for its interpreter is not counted as latency.
pub type Function = Arc<dyn Fn(&str) -> Returned + Send + Sync>;

/// The answer or what went wrong, and how long that took.
type Returned = (Result<String, String>, Duration);

/// The way to a thread, which ends when this is dropped.
type Worker = mpsc::Sender<(String, oneshot::Sender<Returned>)>;

pub(crate) struct Threads {
    function: Option<Function>,
    redactor: Redactor,
    idle: Mutex<Vec<Worker>>,
}

impl Threads {
    pub fn new(function: Option<Function>, keys: &Keys) -> Self {
        Self { function, redactor: Redactor::new(keys.possible_secrets()), idle: Mutex::default() }
    }

    pub fn ready(&self) -> Result<(), &'static str> {
        let lack =
            "a run cannot store a Python function; pass it in `players` to `shotclock.run` or `shotclock.resume`";
        self.function.as_ref().map(drop).ok_or(lack)
    }

    pub async fn send(&self, request: &Request, timeout: Duration, stopwatch: &Stopwatch) -> Attempt {
        let idle = self.idle.lock().unwrap().pop();
        let worker = match idle.map_or_else(|| self.start(), Ok) {
            Ok(worker) => worker,
            Err(why) => {
                return Response::new(Delivery::Unreachable, format!("no thread: {why}"), Duration::ZERO).into();
            }
        };
        let (reply, mut replied) = oneshot::channel();
        // A thread that has gone drops `reply`, which is seen below.
        let _ = worker.send((request.body.clone(), reply));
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
        let Ok((answer, own_time)) = returned else { return timed_out() };
        // The function's own timing includes any pause.
        let latency = own_time.min(stopwatch.elapsed_since(sent));
        self.idle.lock().unwrap().push(worker);
        let (delivery, body) = match answer {
            Ok(line) if line.len() <= MAX_REPLY_BYTES => (Delivery::Line, self.redactor.answer(&line)),
            Ok(line) => (Delivery::Oversized, self.redactor.opening(line.as_bytes())),
            Err(why) => (Delivery::Exited, self.redactor.error(&why)),
        };
        Response::new(delivery, body, latency).into()
    }

    fn start(&self) -> io::Result<Worker> {
        let function = self.function.clone().ok_or(io::ErrorKind::NotFound)?;
        let (worker, asks): (Worker, _) = mpsc::channel();
        let serve = move || asks.iter().for_each(|(ask, reply)| drop(reply.send(function(&ask))));
        thread::Builder::new().stack_size(STACK_BYTES).spawn(serve).map(|_| worker)
    }
}
