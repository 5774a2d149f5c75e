//! Turns the arguments of a Python call into a plan.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use shotclock::Games;
use shotclock_arena::{Experiment, RunPlan, RunRequest, Subject};
use shotclock_core::{Error, Result, SimulatorSource};
use shotclock_players::{Function, Spec};
use shotclock_tasks::Source;
use shotclock_wording::{Message, message};

/// What `_arguments.py` makes of a call's arguments.
#[derive(FromPyObject)]
pub struct Arguments {
    command: String,
    /// A game, a file of cases, a TOML file, or for `resume` a run file.
    subject: String,
    /// The bytes of a file of cases, which `subject` then only names.
    cases: Option<PyBackedBytes>,
    /// What the package's simulator needs in order to make an environment with a function.
    environment: Option<String>,
    /// Each player's name, which may be empty, and its spec.
    players: Vec<(String, String)>,
    /// The same for each player that is added to a resumed run.
    added: Vec<(String, String)>,
    functions: HashMap<String, Py<PyAny>>,
    options: Vec<(String, String)>,
    trust: bool,
}

impl Arguments {
    pub fn plan(self) -> Result<RunPlan> {
        let request = self.request()?;
        let mut resources = request.load_resources()?;
        resources.functions = self
            .functions
            .into_iter()
            .map(|(name, callable)| (name, function(callable)))
            .collect();
        refuse_untrusted(request.simulator_trust_needed()?)?;
        request.drop_players()?;
        let plan = RunPlan::new(&request, &Games, &resources)?;
        // An estimate starts no player.
        refuse_untrusted(
            plan.trust_needed()
                .filter(|_| !self.trust && self.command != "estimate"),
        )?;
        Ok(plan)
    }

    fn request(&self) -> Result<RunRequest> {
        let mut request = match (self.command.as_str(), &self.cases) {
            (_, Some(bytes)) => RunRequest::new(Subject::Cases(Source::Contents {
                name: self.subject.clone(),
                bytes: bytes[..].into(),
            })),
            ("resume", _) => RunRequest::new(Subject::Resume(self.subject.clone().into())),
            _ if self.environment.is_some() => RunRequest::new(Subject::Simulator(SimulatorSource::Function)),
            _ => RunRequest::from_name_or_file(&self.subject)?,
        };
        request.simulator.function.clone_from(&self.environment);
        request.simulator.is_trusted = self.trust;
        request.experiment = match self.command.as_str() {
            "drill" => Experiment::Drill,
            "sweep" => Experiment::Sweep,
            _ => Experiment::Tournament,
        };
        request.set_all(&self.options)?;
        request.players.extend(specs(&self.players)?);
        request.added = specs(&self.added)?;

        Ok(request)
    }
}

fn specs(players: &[(String, String)]) -> Result<Vec<Spec>> {
    let named = |(name, text): &(String, String)| {
        let mut spec: Spec = text.parse()?;
        if !name.is_empty() {
            spec.name.clone_from(name);
        }
        Ok(spec)
    };
    players.iter().map(named).collect()
}

/// Refuses whatever needs trust that the user has not given.
pub fn refuse_untrusted(need: Option<Message>) -> Result<()> {
    need.map_or(Ok(()), |facts| {
        Err(Error::Input(message!("trust-pass-argument", facts)))
    })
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

#[pyfunction]
pub fn is_file_of_cases(subject: &str) -> bool {
    RunRequest::from_name_or_file(subject).is_ok_and(|request| matches!(request.subject, Subject::Cases(_)))
}
