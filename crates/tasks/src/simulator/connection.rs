//! One running simulator.

use std::time::Duration;

use shotclock_core::{Scene, SimulatorDescription, Tick};
use shotclock_process::{Conversation, Silence};

use super::launch::Launch;
use super::protocol::{self, Action, Request, Started, Stepped};

const MAX_LINE_BYTES: u64 = 1 << 20;
const MAX_PICTURE_LINE_BYTES: u64 = 64 << 20;
/// How much of a line, and of the standard error, an error quotes.
const LINE_CHARS: usize = 300;
const STDERR_CHARS: usize = 1000;

/// A simulator's process. After any error it has ended, and the error has its standard error in it.
pub(super) struct Connection {
    conversation: Conversation,
    timeout: Duration,
    /// This is sent before the next request.
    preamble: String,
    renders: bool,
    pub is_broken: bool,
    /// How many bytes its last answer took.
    pub last_bytes: usize,
}

impl Connection {
    /// Starts the program, and has it describe itself.
    pub fn open(launch: &Launch) -> Result<(Self, SimulatorDescription), String> {
        let conversation = Conversation::start(launch.program.command()?)
            .map_err(|why| format!("cannot start the simulator `{}`: {why}", launch.program.name))?;
        let mut connection = Self {
            conversation,
            timeout: 2 * launch.timeout,
            preamble: launch.preamble.clone(),
            renders: false,
            is_broken: false,
            last_bytes: 0,
        };
        let description = connection.ask(&Request::Describe, protocol::read_description)?;
        connection.timeout = launch.timeout;
        connection.renders = description.renders;
        Ok((connection, description))
    }

    pub fn reset(&mut self, seed: u64) -> Result<Started, String> {
        self.ask(&Request::Reset { seed }, protocol::read_start)
    }

    pub fn step(&mut self, action: &Action, ticks: Tick) -> Result<Stepped, String> {
        self.ask(&Request::Step { action, ticks }, |line| {
            protocol::read_step(line, ticks)
        })
    }

    pub fn render(&mut self) -> Result<Scene, String> {
        if !self.renders {
            return Err(
                "the simulator draws no pictures, since its `describe` does not say `\"renders\": true`".into(),
            );
        }
        self.ask(&Request::Render, protocol::read_picture)
    }

    fn ask<T>(&mut self, request: &Request, read: impl FnOnce(&[u8]) -> Result<T, String>) -> Result<T, String> {
        let sent = serde_json::to_string(request).map_err(|why| why.to_string())?;
        let lines = std::mem::take(&mut self.preamble) + &sent + "\n";
        let max_bytes = match request {
            Request::Render => MAX_PICTURE_LINE_BYTES,
            _ => MAX_LINE_BYTES,
        };
        let what_it_did = match self.conversation.ask(lines.as_bytes(), self.timeout, max_bytes) {
            Ok(line) => match (read(&line), self.conversation.unasked_output()) {
                (Ok(answer), []) => {
                    self.last_bytes = line.len();
                    return Ok(answer);
                }
                (Ok(_), more) => format!(
                    "answered {sent} with more than one line; print anything else to stderr. The next line was: {}",
                    quote(more)
                ),
                (Err(why), _) => match protocol::read_refusal(&line) {
                    Some(reason) => format!("refused {sent}: {}", reason.trim_end_matches('.')),
                    None => format!(
                        "broke the protocol in answer to {sent}: {why}. The line was: {}",
                        quote(&line)
                    ),
                },
            },
            Err(Silence::Exited(Some(status))) => format!("ended ({status}) with no answer to {sent}"),
            Err(Silence::Exited(None)) => format!("ended with no answer to {sent}"),
            Err(Silence::TooLong) => format!("answered {sent} with a line over the limit of {} MiB", max_bytes >> 20),
            Err(Silence::TimedOut) => format!(
                "gave no answer to {sent} in {:?}; flush its output after each line, or allow longer with --sim-timeout",
                self.timeout
            ),
        };
        self.is_broken = true;
        Err(format!("the simulator {what_it_did}{}", self.describe_stderr()))
    }

    fn describe_stderr(&mut self) -> String {
        let stderr = self.conversation.last_words();
        let stderr = stderr.trim();
        let start = stderr
            .char_indices()
            .nth_back(STDERR_CHARS)
            .map_or(0, |(position, _)| position);
        if stderr.is_empty() {
            return String::new();
        }
        format!(". Its stderr ends: {}", &stderr[start..])
    }
}

fn quote(line: &[u8]) -> String {
    let line = String::from_utf8_lossy(line.trim_ascii());
    match line.char_indices().nth(LINE_CHARS) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line.into_owned(),
    }
}
