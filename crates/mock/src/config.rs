//! The settings of a mock.

use std::time::Duration;

use serde_json::Value;

/// A stand-in for the model APIs on 127.0.0.1. Prints its URL, then serves until killed; GET /log lists the requests.
#[derive(Clone, Debug, Default, clap::Parser)]
pub struct Config {
    /// 0 takes any free port
    #[arg(long, default_value_t = 0)]
    pub port: u16,
    /// How long each reply takes. Injected faults go at once
    #[arg(long, default_value = "0s", value_parser = humantime::parse_duration)]
    pub latency: Duration,
    /// How many requests are worked on at once; the others wait in line [default: all]
    #[arg(long)]
    pub slots: Option<usize>,
    /// The share of requests that get a 429, a 5xx or a dropped connection, in equal parts
    #[arg(long, default_value_t = 0.0)]
    pub faults: f64,
    /// Picks which requests those are, counting in order of arrival
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
    /// The made-up key that requests must carry
    #[arg(long)]
    pub key: Option<String>,
    /// Repeat the key in every reply, as a careless server might
    #[arg(long)]
    pub echo_key: bool,
    /// What a chat model writes when given no schema
    #[arg(long)]
    pub text: Option<String>,
    /// Leave bodies and headers out of the log
    #[arg(long)]
    pub lean_log: bool,
    /// The replies to the first valid requests, in order. After them the mock answers by itself.
    #[arg(skip)]
    pub canned: Vec<Canned>,
    /// The reply to every valid request after those.
    #[arg(skip)]
    pub always: Option<Canned>,
    /// Changes each of the mock's own answers before it is sent.
    #[arg(skip)]
    pub rewrite: Option<Rewrite>,
    /// Whose rules chat completions follow.
    #[arg(skip)]
    pub vendor: Vendor,
}

/// A rewrite takes a request's number, counting from 1, and the mock's own answer. It returns the reply to send.
pub type Rewrite = fn(usize, Value) -> Canned;

/// A server whose chat completions differ from the usual ones.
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
    /// A gateway that streams its reply unless the request says `stream: false`.
    StreamingGateway,
}

/// A reply that a test chooses.
#[derive(Clone, Debug)]
pub enum Canned {
    Raw {
        status: u16,
        headers: Vec<(String, String)>,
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
    pub fn raw(status: u16, body: impl ToString) -> Self {
        Self::Raw {
            status,
            headers: Vec::new(),
            body: body.to_string(),
        }
    }
}
