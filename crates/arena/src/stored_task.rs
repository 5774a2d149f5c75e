//! Finds the task that a stored run was played on.

use std::sync::Arc;

use shotclock_core::{Error, Result, Task};
use shotclock_record::Setup;

use crate::catalogue::Catalogue;
use crate::experiment::design_of;

/// Returns the task that a run's episodes come from. It fails if this build would play them differently.
pub fn stored_task(setup: &Setup, catalogue: &dyn Catalogue) -> Result<Arc<dyn Task>> {
    let settings: Vec<_> = setup
        .settings
        .iter()
        .map(|(key, value)| (key.to_owned(), value.to_string()))
        .collect();
    let task = catalogue.task(&setup.task, &settings);
    // Rules of another version may have other settings, and then the version is the cause to name.
    let version = task
        .as_ref()
        .map(|task| task.info().version)
        .or_else(|_| catalogue.task(&setup.task, &[]).map(|task| task.info().version))?;
    if version != setup.task_version {
        return Err(Error::Failed(format!(
            "this run was played under {} rules version {}, and this build has version {version}; \
             `report` still reads it, and the rest needs the Shotclock that made it",
            setup.task, setup.task_version
        )));
    }
    let task = design_of(&setup.experiment).task(task?, setup.clock)?;
    if task.info().settings != setup.settings || task.info().seats != setup.seats {
        return Err(Error::Input("the run's settings are damaged".into()));
    }
    Ok(task)
}
