//! What the sandboxes and their engines agree on.

use serde::{Deserialize, Serialize};
use shotclock_core::{Forfeit, unknown};

/// A JavaScript engine that can run bots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Engine {
    /// QuickJS is built into Shotclock, and limits a bot by counting its steps.
    #[default]
    QuickJs,
    /// Deno is many times faster, and limits a bot by processor time.
    Deno,
}

impl Engine {
    const ALL: [Self; 2] = [Self::QuickJs, Self::Deno];

    /// Returns the name that `--engine` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::QuickJs => "quickjs",
            Self::Deno => "deno",
        }
    }

    /// Finds the engine of this name, in any letter case.
    pub fn named(name: &str) -> Result<Self, String> {
        let found = Self::ALL
            .into_iter()
            .find(|engine| engine.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| unknown("engine", name, Self::ALL.map(Self::name)))
    }
}

/// What an engine is given before any game.
pub struct Script {
    /// This is the game's host script.
    pub host: &'static str,
    /// The host script is set up with this JSON, which includes the bot's code.
    pub setup: String,
}

/// Why a sandbox gave no answer.
#[derive(Clone, Debug)]
pub enum SandboxError {
    /// The bot broke a rule or a limit.
    Bot(Forfeit),
    /// The engine failed for a reason that is not the bot's, so it never counts against the bot.
    Engine(String),
}
