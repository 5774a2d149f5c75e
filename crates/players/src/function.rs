//! A player that is a function of the program that hosts Shotclock. It reads and writes an `exec:` program's lines.

use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;
use std::{io, thread};

use tokio::sync::oneshot;

use crate::call::MAX_REPLY_BYTES;
use crate::redact::Redactor;
use crate::{Delivery, Keys, Request, Response};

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
    timeout: Duration,
    redactor: Redactor,
    idle: Mutex<Vec<Worker>>,
}

impl Threads {
    pub fn new(function: Option<Function>, keys: &Keys, timeout: Duration) -> Self {
        Self { function, timeout, redactor: Redactor::new(keys.secrets()), idle: Mutex::default() }
    }

    pub fn ready(&self) -> Result<(), &'static str> {
        let lack =
            "a run cannot store a Python function; pass it in `players` to `shotclock.run` or `shotclock.resume`";
        self.function.as_ref().map(drop).ok_or(lack)
    }

    pub async fn send(&self, request: &Request) -> Response {
        let idle = self.idle.lock().unwrap().pop();
        let worker = match idle.map_or_else(|| self.start(), Ok) {
            Ok(worker) => worker,
            Err(why) => return Response::new(Delivery::Unreachable, format!("no thread: {why}"), Duration::ZERO),
        };
        let (reply, replied) = oneshot::channel();
        // A thread that has gone drops `reply`, which is seen below.
        let _ = worker.send((request.body.clone(), reply));
        // A function cannot be stopped, so one that overruns is left its thread.
        let Ok(Ok((answer, latency))) = tokio::time::timeout(self.timeout, replied).await else {
            return Response::new(Delivery::TimedOut, String::new(), self.timeout);
        };
        self.idle.lock().unwrap().push(worker);
        let (delivery, body) = match answer {
            Ok(line) if line.len() <= MAX_REPLY_BYTES => (Delivery::Line, self.redactor.answer(&line)),
            Ok(line) => (Delivery::Oversized, self.redactor.opening(line.as_bytes())),
            Err(why) => (Delivery::Exited, self.redactor.error(&why)),
        };
        Response::new(delivery, body, latency)
    }

    fn start(&self) -> io::Result<Worker> {
        let function = self.function.clone().ok_or(io::ErrorKind::NotFound)?;
        let (worker, asks): (Worker, _) = mpsc::channel();
        let serve = move || asks.iter().for_each(|(ask, reply)| drop(reply.send(function(&ask))));
        thread::Builder::new().stack_size(STACK_BYTES).spawn(serve).map(|_| worker)
    }
}
