//! One running simulator.

use std::borrow::Cow;
use std::sync::Arc;
use std::time::Duration;

use shotclock_core::{Scene, SimulatorDescription, Tick};
use shotclock_process::redact::Redactor;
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
    redactor: Arc<Redactor>,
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
        let conversation = Conversation::start(launch.program.command()?, launch.redactor.clone())
            .map_err(|why| format!("cannot start the simulator `{}`: {why}", launch.program.name))?;
        let mut connection = Self {
            conversation,
            redactor: launch.redactor.clone(),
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
            Ok(line) => match (
                self.without_keys(request, &line).and_then(|clean| read(&clean)),
                self.conversation.unasked_output(),
            ) {
                (Ok(answer), []) => {
                    self.last_bytes = line.len();
                    return Ok(answer);
                }
                (Ok(_), more) => format!(
                    "answered {sent} with more than one line; print anything else to stderr. The next line was: {}",
                    self.quote(more)
                ),
                (Err(why), _) => match protocol::read_refusal(&line) {
                    Some(reason) => format!("refused {sent}: {}", reason.trim_end_matches('.')),
                    None => format!(
                        "broke the protocol in answer to {sent}: {why}. The line was: {}",
                        self.quote(&line)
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
        let what_it_did = self.redactor.error(&what_it_did);
        Err(match self.conversation.last_words(STDERR_CHARS).as_str() {
            "" => format!("the simulator {what_it_did}"),
            stderr => format!("the simulator {what_it_did}. Its stderr ends: {stderr}"),
        })
    }

    /// Of a picture only the pixels are kept, so its long line needs no cleaning.
    fn without_keys<'a>(&self, request: &Request, line: &'a [u8]) -> Result<Cow<'a, [u8]>, String> {
        match (request, str::from_utf8(line)) {
            (Request::Render, _) => Ok(line.into()),
            (_, Ok(text)) => Ok(self.redactor.json(text).into_bytes().into()),
            (_, Err(_)) => Err("it is not UTF-8 text; write it in that encoding".into()),
        }
    }

    fn quote(&self, line: &[u8]) -> String {
        let line = self.redactor.opening(line.trim_ascii());
        match line.char_indices().nth(LINE_CHARS) {
            Some((end, _)) => format!("{}…", &line[..end]),
            None => line,
        }
    }
}
