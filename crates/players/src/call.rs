//! The values that pass between a model and the code that paces, stores and pays for its calls.

use std::time::Duration;

use futures_util::future::BoxFuture;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use shotclock_core::{Failure, Input};

use crate::json::leading_value;

/// The longest reply that is read. A hundred thousand tokens take well under half of it.
pub(crate) const MAX_REPLY_BYTES: usize = 2 << 20;

/// A line carries a model's requests.
///
/// The arena's line stores, paces, retries and pays for each request, or finds its stored response. So an adapter sees
/// only responses that are the model's own doing.
pub trait Line: Sync {
    /// This says why a request could not be carried.
    type Error: Send;

    /// Carries one request. `part` numbers an ask's requests from 0, which are its pieces or its tries at a plan.
    fn call(&self, part: u32, request: Request) -> impl Future<Output = Result<Response, Self::Error>> + Send;

    /// Makes the error for an ask that the player's template cannot put into words, which is not the model's doing.
    fn refuse(&self, why: String) -> Self::Error;

    /// Returns how long an ask took, given how long each of its parts did. By default they go side by side.
    fn latency_of_parts(&self, parts: impl Iterator<Item = Duration>) -> Duration {
        parts.max().unwrap_or_default()
    }
}

/// This is one request, exactly as it is stored. It holds no key.
#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    /// The body is the JSON that is sent.
    pub body: String,
    /// The reply can be billed for at most this many tokens.
    pub max_output_tokens: u32,
    /// This many bytes of the body are an image.
    pub image_bytes: usize,
}

impl Request {
    /// Counts the bytes that are read as text. An image is billed by its size in pixels instead.
    pub fn text_bytes(&self) -> usize {
        self.body.len() - self.image_bytes
    }

    /// Returns the part of a request's body that says what is asked, without the settings that say how to answer.
    ///
    /// A resumed run finds its stored replies by this, so a release that changes those settings buys none of them again.
    pub fn words_in(body: &str) -> String {
        let body: Value = serde_json::from_str(body).unwrap_or_default();
        let mut words = Vec::new();
        for field in ["system", "messages", "systemInstruction", "contents", "brief", "input"] {
            collect_words(&body[field], &mut words);
        }
        let state = body["state"]
            .as_str()
            .map_or_else(|| body["state"].to_string(), str::to_owned);
        format!(
            "{}\n{}\n{}",
            with_sorted_keys(&words.join("\n")),
            with_sorted_keys(&state),
            body["questions"]
        )
    }
}

/// Collects the roles, pictures and texts of messages, in an order that does not depend on the API's layout.
fn collect_words<'a>(value: &'a Value, words: &mut Vec<&'a str>) {
    const FIELDS: &[&str] = &[
        "role",
        "images",
        "image_url",
        "url",
        "source",
        "inlineData",
        "data",
        "content",
        "parts",
        "text",
    ];
    match value {
        Value::String(text) => words.push(text.trim_start_matches("data:image/png;base64,")),
        Value::Array(items) => items.iter().for_each(|item| collect_words(item, words)),
        Value::Object(_) => FIELDS.iter().for_each(|field| collect_words(&value[field], words)),
        _ => {}
    }
}

/// Sorts the keys of each JSON object in a text, since older releases ignored a template's `sort_keys`.
fn with_sorted_keys(mut text: &str) -> String {
    let mut sorted = String::new();
    while let Some(start) = text.find('{') {
        let (mut object, length) = leading_value(&text.as_bytes()[start..]).unwrap_or((Value::Null, 1));
        object.sort_all_objects();
        sorted += &format!("{}{object}", &text[..start]);
        text = &text[start + length..];
    }
    sorted + text
}

/// This describes how one attempt at a request went.
pub struct Attempt {
    /// The response is what came of the attempt.
    pub response: Response,
    /// This is set if the attempt timed out, and the server or function may still be working on it.
    pub abandoned: Option<AbandonedCall>,
    /// This is true if a program was ended by a signal, such as a job scheduler sends to every process of a job.
    pub ended_by_signal: bool,
}

/// This future ends when the work on a call that timed out does. Dropping it closes the call's connection.
pub type AbandonedCall = BoxFuture<'static, ()>;

impl From<Response> for Attempt {
    fn from(response: Response) -> Self {
        Self {
            response,
            abandoned: None,
            ended_by_signal: false,
        }
    }
}

/// This is what came of one attempt. Any key in it has been blanked out.
#[derive(Clone, Debug, PartialEq)]
pub struct Response {
    /// The delivery says how the attempt ended.
    pub delivery: Delivery,
    /// The body is the raw reply, or what went wrong if there was none.
    pub body: String,
    /// The latency runs from the request's first byte to the reply's last, so connecting is not part of it.
    pub latency: Duration,
    /// The reply's headers asked for this wait before another attempt.
    pub retry_after: Option<Duration>,
    /// The reply's headers gave this as the server's own processing time.
    pub server_time: Option<Duration>,
}

impl Response {
    /// Makes a response that has nothing from any headers, such as one that was stored.
    pub fn new(delivery: Delivery, body: String, latency: Duration) -> Self {
        Self {
            delivery,
            body,
            latency: whole_microseconds(latency),
            retry_after: None,
            server_time: None,
        }
    }
}

/// Rounds a time down to what a run file can store, so that a stored response equals the original.
pub(crate) fn whole_microseconds(time: Duration) -> Duration {
    Duration::from_micros(time.as_micros() as u64)
}

/// This says how an attempt ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub enum Delivery {
    /// A program wrote a line.
    Line,
    /// No whole reply came within the timeout.
    TimedOut,
    /// The reply was cut off at the size limit.
    Oversized,
    /// No connection could be made, so nothing was sent or billed.
    Unreachable,
    /// The connection broke after the request had gone.
    Dropped,
    /// The program ended.
    Exited,
    /// A server sent an HTTP reply with this status.
    #[serde(untagged)]
    Http(u16),
}

impl Delivery {
    /// Whether a server turned the request down in a way that may be about its content.
    pub fn is_rejection(self) -> bool {
        matches!(self, Self::Http(400 | 403 | 413 | 422))
    }
}

/// A receipt says whose doing a response was, and what it cost.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Receipt {
    /// This is set when the response is not the model's doing.
    pub fault: Option<Fault>,
    /// This is the id of the model that replied.
    pub model: Option<String>,
    /// These are the tokens that the reply reports, if its counts are plausible.
    pub usage: Option<Usage>,
    /// The cost is `None` if the price is unknown, or if the call may have been billed without saying for what.
    pub cost_usd: Option<f64>,
    /// For a model whose price is not known, this is what the call cost at the price that is assumed for it.
    pub assumed_usd: Option<f64>,
    /// A gateway passed the call on to this host.
    pub host: Option<String>,
    /// The server says that it worked on the call for this long.
    pub server_time: Option<Duration>,
}

/// A fault is a failure of the provider or of the set-up, which never counts against a player.
#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    /// The request is worth trying again.
    Passing {
        /// This says what went wrong, in one line.
        reason: String,
        /// The provider asked for this wait.
        wait: Option<Duration>,
        /// This is true if the provider wants fewer calls at once.
        throttled: bool,
    },
    /// Trying again cannot help. The text is one line with the provider's message and how to fix it.
    Fatal(String),
}

/// Usage counts the tokens of one call.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// The model read this many tokens, including any that were cached.
    pub input_tokens: u32,
    /// The model wrote this many tokens, including its reasoning.
    pub output_tokens: u32,
    /// This many of the output tokens were reasoning.
    pub reasoning_tokens: u32,
    /// This many of the input tokens were read from the provider's cache.
    pub cached_tokens: u32,
}

/// A decision is a model's answer to one ask.
#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    /// The input is the answer, or the way in which the model failed to give one.
    pub input: Input,
    /// Parts that were sent side by side take as long as the slowest. Successive parts and tries add up.
    pub latency: Duration,
    /// Each question has the chance given to each option in the order shown, or nothing if the model gave none.
    pub probabilities: Vec<Vec<f64>>,
    /// This is derived from a chat model's logprobs, if they were asked for and given.
    pub confidence: Option<f64>,
    /// A chat model gave this reason, if it was asked for one.
    pub reason: Option<String>,
    /// The note says what was wrong or odd about the reply, and how to fix it if that is known.
    pub note: Option<String>,
}

/// This is a model's reply to a prompt for free text.
#[derive(Clone, Debug, PartialEq)]
pub struct Written {
    /// This is the text without any thinking, or the way in which the model failed to write one.
    pub text: Result<String, Failure>,
    /// The note says what was wrong with the reply, and how to fix it if that is known.
    pub note: Option<String>,
    /// The reply took this long.
    pub latency: Duration,
}
