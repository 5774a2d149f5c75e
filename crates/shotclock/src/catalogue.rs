//! The tasks that the command, the page and Python offer.

use std::sync::Arc;

use shotclock_arena::Catalogue;
use shotclock_core::{BotSupport, Error, GameTask, Result, Task};
use shotclock_games::{GAMES, tetris};

/// What JavaScript bots need in order to play the one game that takes them.
pub static BOT_SUPPORT: &BotSupport = &tetris::bot::SUPPORT;

/// The catalogue of the games that come with Shotclock.
pub struct Games;

impl Catalogue for Games {
    fn task_names(&self) -> Vec<&str> {
        GAMES.iter().map(|rules| rules.name).collect()
    }

    fn task(&self, name: &str, settings: &[(String, String)]) -> Result<Arc<dyn Task>> {
        let rules = shotclock_games::find(name).map_err(Error::Input)?;
        let settings = rules
            .configure(settings.iter().map(|(key, value)| (key, value)))
            .map_err(Error::Input)?;
        Ok(Arc::new(GameTask::new(rules, settings)))
    }

    fn bot_support(&self) -> Option<&'static BotSupport> {
        Some(BOT_SUPPORT)
    }
}
