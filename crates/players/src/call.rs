//! What passes between a model's adapter and whoever keeps the books on its calls.

use std::time::Duration;

use futures_util::future::BoxFuture;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use shotclock_core::{Failure, Input};

/// The longest reply that is read. A hundred thousand tokens take well under half of it.
pub(crate) const MAX_REPLY_BYTES: usize = 2 << 20;

/// Carries a model's requests. The arena's line journals, paces, retries and pays for each one, or finds its stored
/// response, so an adapter sees only responses that are the model's own doing.
pub trait Line: Sync {
    type Error: Send;

    /// `part` numbers the requests of one ask from 0: the pieces of a split ask, or the tries at a plan.
    fn call(&self, part: u32, request: Request) -> impl Future<Output = Result<Response, Self::Error>> + Send;
}

/// One request, exactly as it is stored. It holds no key.
#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    pub body: String,
    /// The most that the reply can be billed for.
    pub max_output_tokens: u32,
    /// How much of the body is an image.
    pub image_bytes: usize,
}

impl Request {
    /// The bytes that are read as text. An image is billed by its size in pixels.
    pub fn text_bytes(&self) -> usize {
        self.body.len() - self.image_bytes
    }

    /// The part of a request's body that says what is asked, without the settings that say how to answer.
    ///
    /// A resumed run finds its stored replies by this, so a release that changes those settings buys none of them again.
    pub fn words_in(body: &str) -> String {
        const WORD_FIELDS: [&str; 8] =
            ["system", "messages", "systemInstruction", "contents", "brief", "state", "input", "questions"];
        let body: Value = serde_json::from_str(body).unwrap_or_default();
        WORD_FIELDS.map(|field| body[field].to_string()).join("\n")
    }
}

/// One attempt at a request.
pub struct Attempt {
    /// What came of it.
    pub response: Response,
    /// Set if the attempt timed out, and the server or function may still be working on it.
    pub abandoned: Option<AbandonedCall>,
    /// Whether a program was ended by a signal, such as a job scheduler sends to every process of a job.
    pub ended_by_signal: bool,
}

/// Ends when the work on a call that timed out does. Dropping it closes the call's connection.
pub type AbandonedCall = BoxFuture<'static, ()>;

impl From<Response> for Attempt {
    fn from(response: Response) -> Self {
        Self { response, abandoned: None, ended_by_signal: false }
    }
}

/// What came of one attempt, exactly as it is stored. Any key in it has been blanked out.
#[derive(Clone, Debug, PartialEq)]
pub struct Response {
    pub delivery: Delivery,
    /// The raw reply, or what went wrong if there was none.
    pub body: String,
    /// From the request's first byte to the reply's last, in whole microseconds. Connecting is not part of it.
    pub latency: Duration,
    /// The wait that the reply's headers asked for.
    pub retry_after: Option<Duration>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Delivery {
    /// A line from a program.
    Line,
    TimedOut,
    /// Cut off at the size limit.
    Oversized,
    /// No connection could be made, so nothing was sent or billed.
    Unreachable,
    /// The connection broke after the request had gone.
    Dropped,
    /// The program ended.
    Exited,
    /// An HTTP reply with this status.
    #[serde(untagged)]
    Http(u16),
}

/// What a response means for the books.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Receipt {
    /// Set when the response is not the model's doing.
    pub fault: Option<Fault>,
    /// The id of the model that replied.
    pub model: Option<String>,
    pub usage: Option<Usage>,
    /// `None` when the price is unknown, or the call may have been billed and the reply does not say for what.
    pub cost_usd: Option<f64>,
    /// For a model whose price is not known, what the call cost at the price that is assumed for it.
    pub assumed_usd: Option<f64>,
    /// The host that a gateway passed the call on to.
    pub host: Option<String>,
    /// How long the server says that it worked on the call.
    pub server_time: Option<Duration>,
}

/// A failure that never counts against a player.
#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    /// Worth trying again. `throttled` means that the provider wants fewer calls at once.
    Passing { reason: String, wait: Option<Duration>, throttled: bool },
    /// Trying again cannot help. One line, with the provider's message and the mend.
    Fatal(String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    pub input_tokens: u32,
    /// Includes the reasoning tokens.
    pub output_tokens: u32,
    pub reasoning_tokens: u32,
}

/// A model's answer to one ask.
#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    pub input: Input,
    /// Parts sent side by side take as long as the slowest; tries add up.
    pub latency: Duration,
    /// For each question, the chance given to each option in the order shown. Empty where the model gave none.
    pub probabilities: Vec<Vec<f64>>,
    /// What was wrong or odd about the reply, and the mend if there is one.
    pub note: Option<String>,
}

/// A model's reply to a prompt for free text.
#[derive(Clone, Debug, PartialEq)]
pub struct Written {
    pub text: Result<String, Failure>,
    /// What was wrong with the reply, and the mend if there is one.
    pub note: Option<String>,
    pub latency: Duration,
}

impl Response {
    /// A response that asks for no wait. Its latency is cut to whole microseconds.
    pub fn new(delivery: Delivery, body: String, latency: Duration) -> Self {
        Self { delivery, body, latency: Duration::from_micros(latency.as_micros() as u64), retry_after: None }
    }
}
