//! Where the arena finds its tasks.

use std::sync::Arc;

use shotclock_core::{BotSupport, Result, Task};

/// The tasks that a program offers.
pub trait Catalogue {
    /// Returns the tasks' names, starting with the one to suggest first.
    fn task_names(&self) -> Vec<&str>;

    /// Returns the task of this name. Each setting is a key and a value, and a later one overrides an earlier.
    fn task(&self, name: &str, settings: &[(String, String)]) -> Result<Arc<dyn Task>>;

    /// Returns what JavaScript bots need, if any task can be played by them.
    fn bot_support(&self) -> Option<&'static BotSupport> {
        None
    }
}
