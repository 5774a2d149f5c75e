//! The settings of a mock.

use std::time::Duration;

use serde_json::Value;

/// This says how a mock behaves. By default it answers every valid request at once.
#[derive(Clone, Debug, Default)]
pub struct Config {
    /// The mock listens on this port, or on any free one if it is 0.
    pub port: u16,
    /// A reply goes this long after its request arrives. Injected faults go at once.
    pub latency: Duration,
    /// This share of requests gets a 429, a 5xx or a dropped connection, in equal parts.
    pub faults: f64,
    /// The seed picks which requests those are, counting in order of arrival.
    pub seed: u64,
    /// Every request must carry this key.
    pub key: Option<String>,
    /// If this is true, every reply repeats the key that was sent, as a careless server's might.
    pub echo_key: bool,
    /// These are the replies to the first valid requests, in order. After them the mock answers by itself.
    pub canned: Vec<Canned>,
    /// This is the reply to every valid request after those.
    pub always: Option<Canned>,
    /// This changes each of the mock's own answers before it is sent.
    pub rewrite: Option<Rewrite>,
    /// A chat model writes this when it is given no schema.
    pub text: Option<String>,
    /// Chat completions follow this vendor's rules.
    pub vendor: Vendor,
    /// If this is true, the log leaves out bodies and headers, which suits long benchmarks.
    pub lean_log: bool,
}

/// A rewrite takes a request's number, counting from 1, and the mock's own answer. It returns the reply to send.
pub type Rewrite = fn(usize, Value) -> Canned;

/// This names a server whose chat completions differ from the usual ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Vendor {
    /// The mock follows OpenAI's rules for OpenAI's models, and acts as a lenient local server for the rest.
    #[default]
    Usual,
    /// Groq rejects limits on arrays, counts the token cap against its rate limit, and reports its own time.
    Groq,
    /// Cerebras rejects limits on arrays and reports its own time.
    Cerebras,
    /// DeepSeek takes no schema, and has its own field for turning thinking off.
    DeepSeek,
    /// OpenRouter names the host that served a call, and reports its cost.
    OpenRouter,
    /// LM Studio answers an unknown path with a 200 that holds an error.
    LmStudio,
    /// This gateway streams its reply unless the request says `stream: false`.
    StreamingGateway,
}

/// This is a reply that a test chooses.
#[derive(Clone, Debug)]
pub enum Canned {
    /// The mock sends exactly this.
    Raw {
        /// This is the HTTP status.
        status: u16,
        /// These are further headers, as names and values.
        headers: Vec<(String, String)>,
        /// This is the body.
        body: String,
    },
    /// A chat model writes this, in the form of whichever API was called.
    Text(String),
    /// The mock sends its own answer.
    Answer,
    /// The mock sends a 200 of this many bytes.
    Huge(usize),
    /// The mock sends a 200 that never ends, as fast as it is read.
    Endless,
    /// The mock sends a 200 that never ends, a byte at a time.
    Trickle,
    /// The mock never replies.
    Hang,
    /// The mock drops the connection.
    Reset,
}

impl Canned {
    /// Makes a reply with this status and body, and no further headers.
    pub fn raw(status: u16, body: impl ToString) -> Self {
        Self::Raw {
            status,
            headers: Vec::new(),
            body: body.to_string(),
        }
    }
}
