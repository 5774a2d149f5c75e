//! What a kind of experiment decides for itself.

use std::sync::Arc;
use std::time::Duration;

use shotclock_core::{Clock, ClockKind, Result, Task, TaskInfo};
use shotclock_players::Spec;
use shotclock_record::Setup;

use crate::request::RunRequest;

/// The choices of one kind of experiment. The defaults are a tournament's.
pub(crate) trait Design {
    /// This number goes up whenever the experiment would set other problems or grade them differently.
    fn version(&self) -> u32 {
        1
    }

    fn default_seeds(&self) -> u64 {
        20
    }

    /// Returns everyone who plays, starting with the request's own players.
    fn players(&self, request: &RunRequest, task: &TaskInfo) -> Result<Vec<Spec>> {
        if request.players.is_empty() {
            return Ok(task
                .default_players
                .iter()
                .map(|player| player.parse())
                .collect::<Result<_, _>>()?);
        }
        Ok(request.players.clone())
    }

    fn clock_kind(&self, request: &RunRequest, task: &TaskInfo) -> Result<ClockKind> {
        Ok(request.clock.unwrap_or(task.default_clock))
    }

    fn deadline(&self, request: &RunRequest) -> Option<Duration> {
        request.deadline
    }

    /// Returns the task that is played and scored, given the one that the user named.
    fn task(&self, named: Arc<dyn Task>, _clock: Clock) -> Result<Arc<dyn Task>> {
        Ok(named)
    }

    /// Refuses a setup that this kind of experiment cannot use.
    fn check(&self, _setup: &Setup) -> Result<()> {
        Ok(())
    }
}
