//! Finds the task of a new or a stored run. No other part of the arena asks what kind of task it has.

mod cases;
mod new_task;
mod simulator;

use std::sync::Arc;

use shotclock_core::{Clock, ClockKind, Error, Result, Task};
use shotclock_players::Keys;
use shotclock_record::{RunFile, TaskSource};
use shotclock_tasks::SimulatorOptions;
use shotclock_wording::{Message, message};

pub(crate) use self::new_task::NewTask;
pub(crate) use self::simulator::{SimulatorCheck, check_simulator};
pub use self::simulator::{simulator_trust_needed, stored_simulator};
use crate::catalogue::Catalogue;
use crate::request::{Experiment, RunRequest, Subject};
use crate::sweep;

impl NewTask {
    pub fn of(request: &RunRequest, catalogue: &dyn Catalogue, keys: &Keys) -> Result<Self> {
        let (mut source, mut task): (_, Arc<dyn Task>) = match &request.subject {
            Subject::Cases(file) => return cases::new_task(file, request),
            Subject::Task(name) => {
                let task = catalogue.task(name, &request.settings)?;
                cases::refuse_options(Message::verbatim(name), request, false)?;
                (TaskSource::Catalogue, task)
            }
            Subject::Simulator(program) => {
                cases::refuse_options(message!("a-simulator"), request, true)?;
                let task = simulator::new_task(program, request, keys)?;
                (TaskSource::Simulator(task.simulation.clone()), Arc::new(task))
            }
            _ => return Err(Error::Input(message!("request-no-task"))),
        };
        let info = task.info();
        let mut players = request.players.clone();
        let clock = match request.experiment {
            Experiment::Tournament => request.clock_of_kind(request.clock.unwrap_or(info.default_clock), info)?,
            Experiment::Drill if request.clock.is_some_and(|kind| kind != ClockKind::Paused) => {
                return Err(Error::Input(message!("drill-is-paused")));
            }
            Experiment::Drill => request.clock_of_kind(ClockKind::Paused, info)?,
            Experiment::Sweep => {
                players = sweep::players(request, info)?;
                // A sweep asks what each delay would cost, so the time that an answer really took must not make it late.
                Clock {
                    deadline: None,
                    ..request.clock_of_kind(ClockKind::Paused, info)?
                }
            }
        };
        if players.is_empty() {
            players = info
                .default_players
                .iter()
                .map(|player| player.parse())
                .collect::<Result<_>>()?;
        }
        if request.experiment == Experiment::Drill {
            source = TaskSource::Drill;
            task = task.drill(clock).map_err(Error::Input)?;
        }
        Ok(Self {
            source,
            task,
            clock,
            players,
        })
    }
}

/// Returns the task that a run's episodes come from. It fails if this build would play them differently.
///
/// It starts no program. A simulator's episodes do, and fail unless `simulator` allows that.
pub fn stored_task(run: &RunFile, catalogue: &dyn Catalogue, simulator: &SimulatorOptions) -> Result<Arc<dyn Task>> {
    let setup = &run.setup;
    let mut task = task_of_replays(run, catalogue, simulator)?;
    if setup.source == TaskSource::Drill {
        task = task.drill(setup.clock).map_err(Error::Input)?;
    }
    let info = task.info();
    if info.method_version != setup.method_version {
        return Err(Error::Failed(message!(
            "run-other-method",
            title = setup.title(),
            stored = setup.method_version.to_string(),
            version = info.method_version.to_string(),
            noun = setup.source.seed_noun()
        )));
    }
    if info.settings != setup.settings || info.seats != setup.seats {
        return Err(Error::Input(message!("run-bad-settings")));
    }
    Ok(task)
}

/// The same, with a simulator started and tried, so that a failure comes before any call or verdict.
pub(crate) fn started_task(run: &RunFile, catalogue: &dyn Catalogue, request: &RunRequest) -> Result<Arc<dyn Task>> {
    match stored_simulator(&run.setup, &request.simulator)? {
        Some(task) => Ok(Arc::new(simulator::probed_again(task, &run.setup, &request.added)?)),
        None => stored_task(run, catalogue, &request.simulator),
    }
}

/// A drill's replay is a match of its game, however its position was chosen.
pub(crate) fn task_of_replays(
    run: &RunFile,
    catalogue: &dyn Catalogue,
    simulator: &SimulatorOptions,
) -> Result<Arc<dyn Task>> {
    let setup = &run.setup;
    if let Some(task) = stored_simulator(setup, simulator)? {
        return Ok(Arc::new(task));
    }
    let find = |settings: &[(String, String)]| match &setup.source {
        TaskSource::Cases(set) => cases::stored_task(run, set, settings),
        _ => catalogue.task(&setup.task, settings),
    };
    let task = find(&setup.settings_as_typed());
    // Rules of another version may have other settings, and then the version is the cause to name.
    let version = task.clone().or_else(|_| find(&[]))?.info().version;
    if version != setup.task_version {
        let version = version.to_string();
        return Err(Error::Failed(message!(
            "run-other-rules",
            task = &setup.task,
            stored = setup.task_version.to_string(),
            version
        )));
    }
    task
}
