//! A player that is a function of the program that hosts Shotclock. It reads and writes an `exec:` program's lines.

use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;
use std::{io, thread};

use tokio::sync::oneshot;
use tokio::time::Instant;

use shotclock_core::call::{Delivery, Response};
use shotclock_process::redact::Redactor;
use shotclock_wording::message;

use crate::call::{Attempt, MAX_REPLY_BYTES, Request};
use crate::keys::Keys;
use crate::stopwatch::Stopwatch;

/// A main thread has this much stack, and that is what the function was tried on.
const STACK_BYTES: usize = 16 << 20;

/// A function takes an ask, and may block.
///
/// It returns its answer or what went wrong, with the time that it took. It times itself, so that a wait for its
/// interpreter is not counted as latency.
pub type Function = Arc<dyn Fn(&str) -> Returned + Send + Sync>;

/// The answer or what went wrong, and how long that took.
type Returned = (Result<String, String>, Duration);

/// The channel to a thread, which takes each ask with the place for its result. The thread ends when this is dropped.
type Worker = mpsc::Sender<(String, oneshot::Sender<Returned>)>;

pub(crate) struct Threads {
    pub function: Option<Function>,
    redactor: Redactor,
    idle: Mutex<Vec<Worker>>,
}

impl Threads {
    pub fn new(keys: &Keys) -> Self {
        Self {
            function: None,
            redactor: keys.redactor(),
            idle: Mutex::default(),
        }
    }

    pub async fn send(&self, request: &Request, timeout: Duration, stopwatch: &Stopwatch) -> Attempt {
        let idle = self.idle.lock().unwrap().pop();
        let worker = match idle.map_or_else(|| self.start(), Ok) {
            Ok(worker) => worker,
            Err(why) => {
                let why = message!("function-no-thread", why);
                return Response::failed(Delivery::Unreachable, why, Duration::ZERO).into();
            }
        };
        let (reply, mut replied) = oneshot::channel();
        // A thread that has gone drops `reply`, which is seen below.
        let _ = worker.send((request.body.clone(), reply));
        let sent = Instant::now();
        let returned = tokio::select! {
            biased;
            returned = &mut replied => returned,
            // A function cannot be stopped, so one that overruns keeps its thread.
            () = stopwatch.sleep(sent, timeout) => return Attempt::timed_out(timeout, replied),
        };
        let Ok((answer, own_time)) = returned else {
            return Attempt::timed_out(timeout, async {});
        };
        self.idle.lock().unwrap().push(worker);
        // The function's own timing includes any pause.
        let latency = own_time.min(stopwatch.elapsed_since(sent));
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
        thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            for (ask, reply) in asks {
                // Nobody is waiting for the result of a call that timed out.
                let _ = reply.send(function(&ask));
            }
        })?;
        Ok(worker)
    }
}
