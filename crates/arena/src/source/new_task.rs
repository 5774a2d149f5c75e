//! What a new run is to play.

use std::sync::Arc;

use shotclock_core::call::Spec;
use shotclock_core::{Clock, Task};
use shotclock_record::TaskSource;

pub(crate) struct NewTask {
    pub source: TaskSource,
    pub task: Arc<dyn Task>,
    pub clock: Clock,
    /// The request's players, and any that are added to them.
    pub players: Vec<Spec>,
}
