//! How quick a player must be in order to compete.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// What a task asks of a player's speed, in the task's own time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pacing {
    /// A player that answers within this time can play as well as its judgement allows.
    pub comfortable: Duration,
    /// A player that takes longer than this cannot compete, however good its answers are.
    pub limit: Duration,
}
