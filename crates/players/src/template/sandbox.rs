//! Runs a user's template in a copy of this program.
//!
//! Jinja's fuel bounds most work, but not the printing, comparing or dropping of a value that is deeply nested or holds
//! itself. Only a process can be stopped in those, or overflow its stack and harm nothing else.

use std::collections::HashSet;
use std::sync::Mutex;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde_json::json;
use shotclock_core::Failure;

use super::jinja::{Messages, OPENING, Variables};
use crate::bot::SandboxError;
use crate::bot::process::Process;
use crate::bot::quickjs;
use crate::bot::watchdog::Limits;

const LIMITS: Limits = Limits {
    time: Duration::from_secs(5),
    megabytes: 256,
    line_bytes: 8 << 20,
};

pub(crate) struct Sandbox {
    name: String,
    source: String,
    /// The variables that the template refers to.
    pub variables: HashSet<String>,
    idle: Mutex<Option<Process>>,
}

impl Sandbox {
    pub fn new(name: &str, source: &str) -> Result<Self, String> {
        let (process, variables) = start(name, source)?;
        Ok(Self {
            name: name.to_owned(),
            source: source.to_owned(),
            variables,
            idle: Mutex::new(Some(process)),
        })
    }

    pub fn render(&self, variables: &Variables) -> Result<Messages, String> {
        let line = json!(variables).to_string();
        let mut idle = self.idle.lock().unwrap();
        let mut process = match idle.take() {
            Some(process) => process,
            None => start(&self.name, &self.source)?.0,
        };
        process.send(&line);
        let messages = receive(&mut process, &self.name)?;
        *idle = Some(process).filter(Process::is_reusable);
        Ok(messages)
    }
}

fn start(name: &str, source: &str) -> Result<(Process, HashSet<String>), String> {
    let opening = format!("{OPENING}\n{}", json!([name, source]));
    let started = quickjs::command().and_then(|command| Process::launch(command, LIMITS, &opening));
    let mut process = started.map_err(|why| format!("cannot start the process that runs {name}: {why}"))?;
    let variables = receive(&mut process, name)?;
    Ok((process, variables))
}

fn receive<T: DeserializeOwned>(process: &mut Process, name: &str) -> Result<T, String> {
    let line = process.receive().map_err(|error| match error {
        SandboxError::Bot(forfeit) if forfeit.failure == Failure::MemoryLimit => {
            format!(
                "{name} takes over {} MB; look for a text or a list that keeps growing",
                LIMITS.megabytes
            )
        }
        SandboxError::Bot(forfeit) if forfeit.failure == Failure::TimeLimit => {
            format!("{name} runs for over {} s on one ask", LIMITS.time.as_secs())
        }
        SandboxError::Bot(_) => {
            format!("{name} crashed Jinja; look for very deep nesting, or a value that holds itself")
        }
        SandboxError::Engine(_) => format!("the process that runs {name} was ended from outside"),
    })?;
    // Only a line that was cut off at the limit is not JSON.
    serde_json::from_str(line).map_err(|_| format!("{name} writes over {} MiB", LIMITS.line_bytes >> 20))?
}
