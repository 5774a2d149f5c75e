//! Finds the task that a stored run was played on.

use std::sync::Arc;

use shotclock_core::{CaseSet, Error, Result, Task};
use shotclock_players::Keys;
use shotclock_record::{RunFile, Setup};
use shotclock_tasks::{CaseStore, CaseTask, SimulatorOptions, SimulatorTask};

use crate::catalogue::Catalogue;
use crate::experiment::design_of;

/// Returns the task that a run's episodes come from. It fails if this build would play them differently.
/// It starts no program. A simulator's episodes do, and fail unless `simulator` allows that.
pub fn stored_task(run: &RunFile, catalogue: &dyn Catalogue, simulator: &SimulatorOptions) -> Result<Arc<dyn Task>> {
    let setup = &run.setup;
    if let Some(task) = stored_simulator(setup, simulator)? {
        return Ok(Arc::new(task));
    }
    let find = |settings: &[(String, String)]| match &setup.cases {
        Some(set) => stored_cases(run, set, settings),
        None => catalogue.task(&setup.task, settings),
    };
    let task = find(&settings_as_typed(setup));
    // Rules of another version may have other settings, and then the version is the cause to name.
    let version = match &task {
        Ok(task) => task.info().version,
        Err(_) => find(&[])?.info().version,
    };
    if version != setup.task_version {
        return Err(Error::Failed(format!(
            "this run was played under {} rules version {}, and this build has version {version}; \
             `report` still reads it, and the rest needs the Shotclock that made it",
            setup.task, setup.task_version
        )));
    }
    let design = design_of(&setup.experiment);
    if design.version() != setup.method_version {
        return Err(Error::Failed(format!(
            "this {} was made with method version {}, and this build has version {}, which chooses other {}s; \
             `report` still reads it, and the rest needs the Shotclock that made it",
            setup.title(),
            setup.method_version,
            design.version(),
            setup.experiment.seed_noun()
        )));
    }
    let task = design.task(task?, setup.clock)?;
    if task.info().settings != setup.settings || task.info().seats != setup.seats {
        return Err(Error::Input("the run's settings are damaged".into()));
    }
    Ok(task)
}

/// Returns the run's simulator, if it has one.
pub fn stored_simulator(setup: &Setup, options: &SimulatorOptions) -> Result<Option<SimulatorTask>> {
    let Some(simulation) = &setup.simulator else {
        return Ok(None);
    };
    let keys = Keys::load()?.shared_by(setup.entrants.iter().map(|entrant| &entrant.spec));
    SimulatorTask::stored(simulation, options, &settings_as_typed(setup), keys.redactor()).map(Some)
}

fn settings_as_typed(setup: &Setup) -> Vec<(String, String)> {
    let as_typed = |(key, value): (&str, u32)| (key.to_owned(), value.to_string());
    setup.settings.iter().map(as_typed).collect()
}

fn stored_cases(run: &RunFile, set: &CaseSet, settings: &[(String, String)]) -> Result<Arc<dyn Task>> {
    let mut store = CaseStore::new().map_err(Error::Failed)?;
    let mut copied = Ok(());
    run.each_case(0..u64::MAX, |_, case| {
        if copied.is_ok() {
            copied = store.push(&case);
        }
    })?;
    copied.map_err(Error::Failed)?;
    Ok(Arc::new(CaseTask::new(
        set.clone(),
        store,
        run.setup.first_seed,
        settings,
    )?))
}
