//! One running simulator.

use std::borrow::Cow;
use std::sync::Arc;
use std::time::Duration;

use shotclock_core::{Scene, SimulatorDescription, Tick};
use shotclock_process::redact::Redactor;
use shotclock_process::{Conversation, Silence};
use shotclock_wording::{Message, message};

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
    /// Sent before the next request.
    preamble: String,
    renders: bool,
    pub is_broken: bool,
    /// How many bytes its last answer took.
    pub last_bytes: usize,
}

impl Connection {
    /// Starts the program, and has it describe itself.
    pub fn open(launch: &Launch) -> Result<(Self, SimulatorDescription), Message> {
        let conversation = Conversation::start(launch.program.command()?, launch.redactor.clone())
            .map_err(|why| message!("simulator-cannot-start", name = &launch.program.name, why))?;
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

    pub fn reset(&mut self, seed: u64) -> Result<Started, Message> {
        self.ask(&Request::Reset { seed }, protocol::read_start)
    }

    pub fn step(&mut self, action: &Action, ticks: Tick) -> Result<Stepped, Message> {
        self.ask(&Request::Step { action, ticks }, |line| {
            protocol::read_step(line, ticks)
        })
    }

    pub fn render(&mut self) -> Result<Scene, Message> {
        if !self.renders {
            return Err(message!("simulator-no-pictures"));
        }
        self.ask(&Request::Render, protocol::read_picture)
    }

    fn ask<T>(&mut self, request: &Request, read: impl FnOnce(&[u8]) -> Result<T, Message>) -> Result<T, Message> {
        let sent = serde_json::json!(request).to_string();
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
                (Ok(_), more) => message!("simulator-extra-line", sent, line = self.quote(more)),
                (Err(why), _) => match protocol::read_refusal(&line) {
                    Some(reason) => message!("simulator-refused", sent, reason = reason.trim_end_matches('.')),
                    None => message!("simulator-bad-line", sent, why, line = self.quote(&line)),
                },
            },
            Err(Silence::Exited(Some(status))) => message!("simulator-exited", status = status.to_string(), sent),
            Err(Silence::Exited(None)) => message!("simulator-ended", sent),
            Err(Silence::TooLong) => message!("simulator-long-line", sent, mebibytes = max_bytes >> 20),
            Err(Silence::TimedOut) => message!("simulator-hung", sent, time = format!("{:?}", self.timeout)),
        };
        self.is_broken = true;
        let what_it_did = what_it_did.map_text(&|text| self.redactor.error(text));
        Err(match self.conversation.last_words(STDERR_CHARS).as_str() {
            "" => message!("simulator-failed", what_it_did),
            stderr => message!("simulator-failed-saying", what_it_did, stderr),
        })
    }

    /// Of a picture only the pixels are kept, so its long line needs no cleaning.
    fn without_keys<'a>(&self, request: &Request, line: &'a [u8]) -> Result<Cow<'a, [u8]>, Message> {
        match (request, str::from_utf8(line)) {
            (Request::Render, _) => Ok(line.into()),
            (_, Ok(text)) => Ok(self.redactor.json(text).into_bytes().into()),
            (_, Err(_)) => Err(message!("simulator-not-utf-8")),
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
