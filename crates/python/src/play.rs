//! From keywords to a played run.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use shotclock::Bar;
use shotclock_arena::store::{self, Relay, RunFile};
use shotclock_arena::{Entrant, Error, Halt, Options, Result, Setup, Stop, Supplies, Tournament};
use shotclock_players::{Function, Spec, trust_needed};

use crate::{exception, json};

const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// What `_order.py` makes of a call's arguments.
#[derive(FromPyObject)]
pub struct Order {
    command: String,
    /// A game, a TOML file, or for `resume` a run.
    subject: String,
    /// Each player's name, which may be empty, and its spec.
    players: Vec<(String, String)>,
    functions: HashMap<String, Py<PyAny>>,
    options: Vec<(String, String)>,
    delays: Option<String>,
    against: Option<String>,
    trust: bool,
}

/// A run that has been checked and costed. It plays once.
#[pyclass(frozen)]
pub struct Plan {
    tournament: Mutex<Option<Tournament>>,
    setup: Setup,
    jobs: Option<usize>,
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
    fn new(py: Python, order: Order) -> PyResult<Self> {
        py.detach(|| order.plan()).map_err(exception)
    }

    /// Refuses a run that this plan is not the rest of.
    fn require_same_as(&self, path: PathBuf) -> PyResult<()> {
        let stored = RunFile::open(&path).and_then(|run| run.setup.lengthened(Some(self.setup.seeds)));
        let complaint = || format!("{} was played with other settings; choose another `out`", path.display());
        (stored.map_err(exception)? == self.setup).then_some(()).ok_or_else(|| PyValueError::new_err(complaint()))
    }

    /// Keeps this run at `path`, for a worker that cannot see it to play.
    fn replica(&self, py: Python, path: PathBuf) -> PyResult<Replica> {
        let tournament = self.take()?;
        py.detach(|| tournament.replica(&path)).map(|replica| Replica(replica.into())).map_err(exception)
    }

    /// Returns why it stopped early, if it did. With `reopen` it goes on with the run at `path`.
    /// It stops once `wanted()` is false, or on Ctrl-C, which is raised when the calls in flight are stored.
    /// `send` is to take each commit to a replica.
    #[pyo3(signature = (path, reopen, wanted, send=None))]
    fn play(
        &self,
        py: Python,
        path: PathBuf,
        reopen: bool,
        wanted: &Bound<PyAny>,
        send: Option<Py<PyAny>>,
    ) -> PyResult<Option<String>> {
        if reopen {
            self.require_same_as(path.clone())?;
        }
        let tournament = self.take()?;
        let open = || if reopen { tournament.reopen(&path) } else { tournament.create(Some(&path)) };
        let mut opened = py.detach(open).map_err(exception)?;
        if let Some(send) = send {
            opened.relay_with(relay(send));
        }
        let (halt, jobs, (done, mut finished)) = (Halt::default(), self.jobs, mpsc::channel());
        let (its_halt, bar) = (halt.clone(), Bar::new());
        thread::spawn(move || done.send(opened.play(jobs, &its_halt, move |progress| bar.show(progress))));
        let mut interruption = None;
        loop {
            let waiting = &mut finished;
            match py.detach(move || waiting.recv_timeout(SIGNAL_INTERVAL)) {
                Ok(played) => {
                    let stop = played.map_err(exception)?;
                    return interruption.map_or(Ok(stop.map(explained)), Err);
                }
                Err(RecvTimeoutError::Disconnected) => return Err(PyRuntimeError::new_err("the run's thread failed")),
                Err(RecvTimeoutError::Timeout) => {}
            }
            match py.check_signals().and_then(|()| wanted.call0()?.is_truthy()) {
                Ok(true) => continue,
                Ok(false) => {}
                // A second Ctrl-C does not wait.
                Err(again) if interruption.is_some() => return Err(again),
                Err(first) => interruption = Some(first),
            }
            halt.raise(Stop::Interrupted);
        }
    }
}

impl Plan {
    fn take(&self) -> PyResult<Tournament> {
        self.tournament.lock().unwrap().take().ok_or_else(|| PyRuntimeError::new_err("this plan has been played"))
    }
}

#[pyclass(frozen)]
pub struct Replica(Mutex<store::Replica>);

#[pymethods]
impl Replica {
    fn apply(&self, py: Python, commit: &str) -> PyResult<()> {
        py.detach(|| self.0.lock().unwrap().apply(commit)).map_err(exception)
    }
}

fn relay(send: Py<PyAny>) -> Relay {
    Box::new(move |commit| {
        let sent =
            Python::try_attach(|py| send.call1(py, (commit,)).map(drop).map_err(|why| why.value(py).to_string()));
        sent.unwrap_or_else(|| Err("Python is shutting down".into()))
    })
}

fn explained(stop: Stop) -> String {
    match stop {
        Stop::Cap { flag, why } => format!("{why}, so `{}` must be higher", flag.trim_matches('-').replace('-', "_")),
        stop => stop.to_string(),
    }
}

impl Order {
    fn plan(self) -> Result<Plan> {
        let (setup, options, from_file) = if self.command == "resume" { self.resumed()? } else { self.fresh()? };
        let wishes: Vec<String> = from_file.iter().filter_map(|entrant| trust_needed(&entrant.spec)).collect();
        if !self.trust && !wishes.is_empty() {
            let (source, wishes) = (&self.subject, wishes.join(", and "));
            return Err(Error::Input(format!("in {source}, {wishes}; pass trust=True if you mean to allow that")));
        }
        let functions = self.functions.into_iter().map(|(name, callable)| (name, function(callable))).collect();
        let supplies = Supplies { functions, ..Supplies::load(options.prices.as_deref())? };
        let tournament = match self.command.as_str() {
            "resume" => {
                Tournament::resuming(&RunFile::open(Path::new(&self.subject))?, setup, options.caps, &supplies)?
            }
            _ => Tournament::new(setup, options.caps, &supplies)?,
        };
        Ok(Plan {
            setup: tournament.setup().clone(),
            jobs: options.jobs,
            path: options.out.unwrap_or_else(|| tournament.fresh_path(Path::new("runs"))),
            estimate: json(tournament.estimate()),
            notes: tournament.vet_bots()?,
            tournament: Mutex::new(Some(tournament)),
        })
    }

    /// The setup, its options, and the entrants that came from a file.
    fn fresh(&self) -> Result<(Setup, Options, Vec<Entrant>)> {
        let mut options = self.over(Options::from_subject(&self.subject)?)?;
        let players_from_file = options.players.len();
        for (name, text) in &self.players {
            let spec: Spec = text.parse()?;
            options.players.push(if name.is_empty() { spec } else { Spec { name: name.clone(), ..spec } });
        }
        match self.command.as_str() {
            "drill" => options.make_drill()?,
            "sweep" => options.make_sweep(self.delays.as_deref(), self.against.as_deref())?,
            _ => {}
        }
        let setup = Setup::new(&options)?;
        let from_file = setup.entrants[..players_from_file].to_vec();
        Ok((setup, options, from_file))
    }

    fn resumed(&self) -> Result<(Setup, Options, Vec<Entrant>)> {
        let run = RunFile::open(Path::new(&self.subject))?;
        let options = self.over(Options { caps: run.caps, out: Some(run.path().into()), ..Options::default() })?;
        Ok((run.setup.lengthened(options.seeds)?, options, run.setup.entrants.clone()))
    }

    fn over(&self, mut options: Options) -> Result<Options> {
        self.options.iter().try_for_each(|(key, value)| options.set(key, value))?;
        Ok(options)
    }
}

/// `callable` returns whether it answered, and the answer or the traceback. The clock starts once the GIL is held.
fn function(callable: Py<PyAny>) -> Function {
    Arc::new(move |ask| {
        let call = |py: Python| {
            let start = Instant::now();
            let answer = match callable.call1(py, (ask,)).and_then(|returned| returned.extract(py)) {
                Ok((true, answer)) => Ok(answer),
                Ok((false, traceback)) => Err(traceback),
                Err(error) => Err(error.to_string()),
            };
            (answer, start.elapsed())
        };
        Python::try_attach(call).unwrap_or_else(|| (Err("Python is shutting down".into()), Duration::ZERO))
    })
}
