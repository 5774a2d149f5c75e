//! Runs a user's template in a copy of this program.
//!
//! Jinja's fuel bounds most work, but not the printing, comparing or dropping of a value that is deeply nested or holds
//! itself. Only a process can be stopped in those, or overflow its stack and harm nothing else.

use std::collections::HashSet;
use std::io;
use std::sync::Mutex;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde_json::json;
use shotclock_process::{Breach, Ended, Limits, Sandbox as Process, own_copy};
use shotclock_wording::{Argument, Message, message};

use super::jinja::{self, Messages, OPENING, Variables};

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
    pub fn new(name: &str, source: &str) -> Result<Self, Message> {
        let (process, variables) = start(name, source)?;
        Ok(Self {
            name: name.to_owned(),
            source: source.to_owned(),
            variables,
            idle: Mutex::new(Some(process)),
        })
    }

    pub fn render(&self, variables: &Variables) -> Result<Messages, Message> {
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

fn start(name: &str, source: &str) -> Result<(Process, HashSet<String>), Message> {
    let opening = format!("{OPENING}\n{}", json!([name, source]));
    let started = own_copy().and_then(|command| Process::start(command, LIMITS, &opening));
    let mut process = started.map_err(|why| message!("template-cannot-start", name, why))?;
    let variables = receive(&mut process, name)?;
    Ok((process, variables))
}

fn receive<T: DeserializeOwned>(process: &mut Process, name: &str) -> Result<T, Message> {
    let line = process.receive().map_err(|error| match error {
        Ended::Killed(Breach::Memory) => {
            message!("template-memory", name, megabytes = LIMITS.megabytes)
        }
        Ended::Killed(Breach::Time) => {
            message!("template-time", name, seconds = LIMITS.time.as_secs())
        }
        Ended::Crashed(_) => {
            message!("template-crashed", name)
        }
        Ended::FromOutside(_) => message!("template-ended", name),
    })?;
    // Only a line that was cut off at the limit is not JSON.
    let reply: Result<T, Argument> =
        serde_json::from_str(line).map_err(|_| message!("template-too-long", name, size = LIMITS.line_bytes >> 20))?;
    reply.map_err(Argument::into_message)
}

/// Serves a template, if that is what a sandbox's first line asks for.
pub fn serve_template(opening: &str, template: &str, asks: impl Iterator<Item = String>) -> Option<io::Result<()>> {
    (opening == OPENING).then(|| jinja::serve(template, asks))
}
