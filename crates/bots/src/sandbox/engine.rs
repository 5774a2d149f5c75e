//! The JavaScript engines, and how each is started.

use std::process::Command;
use std::sync::OnceLock;
use std::time::Duration;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize};
use serde_json::json;
use shotclock_core::unknown;
use shotclock_process::{Limits, Sandbox, own_copy};
use shotclock_wording::{Message, message};

/// They grant no permission.
const DENO_FLAGS: [&str; 8] = [
    "run",
    "--quiet",
    "--no-prompt",
    "--no-remote",
    "--no-npm",
    "--no-config",
    "--no-code-cache",
    // The heap's limit is above the watchdog's, which names the cause. Other games keep the other cores busy, so a
    // collector with helper threads would only wait for them.
    "--v8-flags=--max-old-space-size=1024,--single-threaded-gc",
];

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

    pub fn name(self) -> &'static str {
        match self {
            Self::QuickJs => "quickjs",
            Self::Deno => "deno",
        }
    }

    /// Finds the engine of this name, in any letter case.
    pub fn named(name: &str) -> Result<Self, Message> {
        let found = Self::ALL
            .into_iter()
            .find(|engine| engine.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| unknown("engine", name, Self::ALL.map(Self::name)))
    }

    /// Deno if a working one is on the PATH, and otherwise QuickJS.
    pub fn fastest() -> Self {
        Self::Deno.ready().map_or(Self::QuickJs, |()| Self::Deno)
    }

    /// Checks that the engine is installed and can run a script.
    pub fn ready(self) -> Result<(), Message> {
        static HAS_STARTED: [OnceLock<()>; 2] = [OnceLock::new(), OnceLock::new()];
        if HAS_STARTED[self as usize].get().is_none() {
            self.start("() => {}", "0")?;
            HAS_STARTED[self as usize].get_or_init(|| ());
        }
        Ok(())
    }

    pub(super) fn limits(self) -> Limits {
        Limits {
            // On QuickJS the step limit normally comes first. The time limit catches huge steps, such as filling an array.
            time: Duration::from_secs(if self == Self::QuickJs { 5 } else { 2 }),
            megabytes: 512,
            line_bytes: 1 << 16,
        }
    }

    pub(super) fn start(self, host: &str, setup: &str) -> Result<Sandbox, Message> {
        let command = if self == Self::QuickJs { own_copy() } else { deno() };
        let opening = format!("{}\n{setup}", json!([host, include_str!("realm.js")]));
        let started = command.and_then(|command| Sandbox::start(command, self.limits(), &opening));
        started.map_err(|why| message!("engine-cannot-start", engine = self.name(), why))
    }
}

fn deno() -> Result<Command, Message> {
    let mut command = Command::new(which::which("deno").map_err(|_| message!("engine-no-deno"))?);
    let driver = utf8_percent_encode(include_str!("deno.js"), NON_ALPHANUMERIC);
    command.args(DENO_FLAGS).arg(format!("data:text/javascript,{driver}"));
    Ok(command)
}

/// What an engine is given before any game.
pub struct Script {
    pub host: &'static str,
    /// The host script is set up with this JSON, which includes the bot's code.
    pub setup: String,
}
