//! Plays a planned run, while Python stays free to handle signals.

use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;
use shotclock::Bar;
use shotclock_arena::{OpenRun, RunPlan};
use shotclock_calls::{Halt, Stop};
use shotclock_core::Error;
use shotclock_record::Relay;
use shotclock_wording::{Language, message};

use crate::arguments::Arguments;
use crate::convert::{exception, json};

const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// A run that has been checked and costed. Each of its methods uses it up.
#[pyclass(frozen)]
pub struct Plan {
    plan: Mutex<Option<RunPlan>>,
    #[pyo3(get)]
    path: PathBuf,
    #[pyo3(get)]
    estimate: String,
    #[pyo3(get)]
    notes: Vec<String>,
}

#[pymethods]
impl Plan {
    #[new]
    fn new(py: Python, arguments: Arguments) -> PyResult<Self> {
        let plan = py.detach(|| arguments.plan()).map_err(exception)?;
        Ok(Self {
            path: plan.path(),
            estimate: json(plan.estimate()),
            notes: Language::English.lines(&[plan.notes(), &plan.estimate().cautions].concat()),
            plan: Some(plan).into(),
        })
    }

    /// Refuses a run that this plan is not the rest of.
    fn require_same_as(&self, path: PathBuf) -> PyResult<()> {
        self.take()?.require_rest_of(&path).map_err(exception)
    }

    /// Keeps this run at `path`, so that a worker that cannot see that path can play it.
    fn replica(&self, py: Python, path: PathBuf) -> PyResult<Replica> {
        let plan = self.take()?;
        py.detach(|| plan.replica(&path))
            .map(|replica| Replica(replica.into()))
            .map_err(exception)
    }

    /// Plays the run at `path`, which exists already if `reopen` is true. It returns why it stopped early, if it did.
    /// It stops once `wanted()` is false, or on Ctrl-C. `send` takes each commit to a replica.
    #[pyo3(signature = (path, reopen, wanted, send=None))]
    fn play(
        &self,
        py: Python,
        path: PathBuf,
        reopen: bool,
        wanted: &Bound<PyAny>,
        send: Option<Py<PyAny>>,
    ) -> PyResult<Option<String>> {
        let plan = self.take()?;
        let open = || {
            if reopen {
                plan.take_up(&path)
            } else {
                plan.create(&path)
            }
        };
        let mut run = py.detach(open).map_err(exception)?;
        if let Some(send) = send {
            run.relay_with(relay(send));
        }
        Ok(play_while_wanted(py, run, wanted)?.map(explain))
    }
}

impl Plan {
    fn take(&self) -> PyResult<RunPlan> {
        let plan = self.plan.lock().unwrap().take();
        plan.ok_or_else(|| exception(Error::Failed(message!("plan-used"))))
    }
}

#[pyclass(frozen)]
pub struct Replica(Mutex<shotclock_record::Replica>);

#[pymethods]
impl Replica {
    fn apply(&self, py: Python, commit: &str) -> PyResult<()> {
        py.detach(|| self.0.lock().unwrap().apply(commit)).map_err(exception)
    }
}

/// Plays on another thread. An exception such as Ctrl-C's is raised once the calls in flight are stored.
fn play_while_wanted(py: Python, run: OpenRun, wanted: &Bound<PyAny>) -> PyResult<Option<Stop>> {
    let halt = Halt::default();
    let (sender, mut receiver) = mpsc::channel();
    let run_halt = halt.clone();
    let bar = Bar::counting("matches");
    thread::spawn(move || sender.send(run.play(&run_halt, move |progress| bar.show(progress))));
    let mut interruption = None;
    loop {
        let receiver = &mut receiver;
        match py.detach(move || receiver.recv_timeout(SIGNAL_INTERVAL)) {
            Ok(played) => {
                let stop = played.map_err(exception)?;
                return interruption.map_or(Ok(stop), Err);
            }
            Err(RecvTimeoutError::Disconnected) => {
                return Err(exception(Error::Failed(message!("plan-thread-failed"))));
            }
            Err(RecvTimeoutError::Timeout) => {}
        }
        match py.check_signals().and_then(|()| wanted.call0()?.is_truthy()) {
            Ok(true) => continue,
            Ok(false) => {}
            // A second Ctrl-C does not wait.
            Err(second) if interruption.is_some() => return Err(second),
            Err(first) => interruption = Some(first),
        }
        halt.raise(Stop::Interrupted);
    }
}

fn relay(send: Py<PyAny>) -> Relay {
    Box::new(move |commit| {
        let sent = Python::try_attach(|py| {
            send.call1(py, (commit,))
                .map(drop)
                .map_err(|why| why.value(py).to_string())
        });
        sent.unwrap_or_else(|| Err("Python is shutting down".into()))
    })
}

/// Puts a stop in words, with a cap's keyword in place of its flag.
fn explain(stop: Stop) -> String {
    match stop {
        Stop::Cap { flag, why } => {
            let keyword = flag.trim_matches('-').replace('-', "_");
            message!("cap-keyword", why, keyword).to_string()
        }
        stop => stop.to_string(),
    }
}
